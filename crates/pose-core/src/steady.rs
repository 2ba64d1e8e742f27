//! The last word on a posture: it keeps clear of the room, and no part of it moves faster than a
//! body can, so nothing snaps whatever the acts ask for.

use glam::{Quat, Vec3};
use ledge_core::Pose;

use crate::acts::{Reach, Room};
use crate::figure::{Figure, Limb, Torso};
use crate::math::{limited, wrapped};
use crate::posture::{End, Posture};
use crate::senses::Senses;
use crate::skeleton::Extremity;

/// The speeds of the hips, and of a hand or a foot. They are a little over a sprinter's.
const FASTEST_HIPS: f32 = 7.0;
const FASTEST_END: f32 = 11.0;
/// In radians per second: the trunk, a limb, one that draws back from a solid, and an elbow or a
/// knee as it folds and as it swings round its limb.
const FASTEST_TURN: f32 = 9.0;
const FASTEST_SWING: f32 = 22.0;
const FASTEST_FLINCH: f32 = 14.0;
const FASTEST_FOLD: f32 = 24.0;
const FASTEST_SWIVEL: f32 = 14.0;
/// A sword's swing can be this many times faster.
const FREED: f32 = 8.0;
const RELEASE_SECONDS: f32 = 0.1;

/// The body as it was last shown.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Steady {
    /// The hips, and the turns of the pelvis, of the chest from that, and of the head from that.
    trunk: Option<(Vec3, [Quat; 3])>,
    limbs: [Option<Shown>; 4],
}

#[derive(Clone, Copy, Debug)]
struct Shown {
    place: Vec3,
    swivel: f32,
    hold: f32,
    /// The way from the root to the end, where the middle joint points, and how far it is bent.
    along: Vec3,
    bend: Vec3,
    fold: f32,
}

/// The nearest to `goal` that a point gets in a `step` from where it `was`. For free, it can stay
/// still in the world, go with the capsule, or do anything between.
fn approached(was: Vec3, goal: Vec3, drift: &Pose, step: f32) -> Vec3 {
    let (carried, left) = (drift.rotation * was, drift.position);
    let share = (goal - carried).dot(left) / left.length_squared().max(f32::MIN_POSITIVE);
    (carried + left * share.clamp(0.0, 1.0)).move_towards(goal, step)
}

impl Steady {
    /// A clip or a ragdoll that is on top gives it `freedom`, from 0 to 1, to move as fast as those do.
    pub(crate) fn settle(
        &mut self,
        figure: &Figure,
        senses: &Senses,
        room: Option<&Room>,
        freedom: f32,
        posture: &mut Posture,
    ) {
        let dt = senses.dt * (1.0 + FREED * freedom);
        if let Some(room) = room {
            room.fit(figure, posture);
        }
        self.limit_trunk(&senses.drift, dt, posture);
        let torso = figure.torso(posture);
        let are_arms_clear = room.is_some_and(|room| {
            Reach::are_arms_clear(room, senses, figure, &torso, &posture.hands)
        });
        for ((limb, end), shown) in
            figure.limbs().iter().zip(posture.ends_mut()).zip(&mut self.limbs)
        {
            let room = room.filter(|_| limb.kind == Extremity::Foot || !are_arms_clear);
            let mut reach = room.map(|room| Reach::new(room, senses, &figure.build, limb, &torso));
            if let Some(reach) = &mut reach {
                reach.clear_end(end);
                reach.swing_clear(end, shown.map_or(end.swivel, |it| it.swivel));
            }
            let mut bend = None;
            if let Some(shown) = shown {
                shown.limit_place(limb, &torso, (&senses.drift, dt), end);
                bend = Some(shown.limit_swivel(limb, &torso, (&senses.drift, dt), end));
                // The nearer a hand is to its shoulder, the further the same move throws the elbow.
                let far = end.place.distance(torso.root(limb.kind, limb.side).0);
                if reach.is_some_and(|reach| reach.draw_back(end, far * FASTEST_FLINCH * senses.dt))
                {
                    bend = Some(shown.limit_swivel(limb, &torso, (&senses.drift, dt), end));
                }
            }
            *shown = Some(Shown::new(limb, &torso, end, bend));
        }
    }

    fn limit_trunk(&mut self, drift: &Pose, dt: f32, posture: &mut Posture) {
        let Posture { pelvis, chest, head, .. } = *posture;
        let mut turns = [pelvis, pelvis.conjugate() * chest, chest.conjugate() * head];
        if let Some((hips, mut last)) = self.trunk {
            // For free, the pelvis can turn with the figure's space or stay as it is in the world.
            let still = drift.rotation * last[0];
            if still.dot(pelvis).abs() > last[0].dot(pelvis).abs() {
                last[0] = still;
            }
            let most = (FASTEST_TURN * dt).to_degrees();
            turns = [0, 1, 2]
                .map(|it| (limited(turns[it] * last[it].conjugate(), most) * last[it]).normalize());
            (posture.pelvis, posture.chest, posture.head) =
                (turns[0], turns[0] * turns[1], turns[0] * turns[1] * turns[2]);
            posture.shift(approached(hips, posture.hips, drift, FASTEST_HIPS * dt) - posture.hips);
        }
        self.trunk = Some((posture.hips, turns));
    }
}

impl Shown {
    fn new(limb: &Limb, torso: &Torso, end: &End, bend: Option<Vec3>) -> Self {
        let (root, frame) = torso.root(limb.kind, limb.side);
        let (along, far) = (end.place - root).normalize_and_length();
        let bend = bend.unwrap_or_else(|| limb.bends_at(root, frame, end)[0]);
        Self {
            place: end.place,
            swivel: end.swivel,
            hold: end.hold,
            along,
            bend,
            fold: limb.soft_fold(far),
        }
    }

    fn limit_place(&self, limb: &Limb, torso: &Torso, (drift, dt): (&Pose, f32), end: &mut End) {
        let root = torso.root(limb.kind, limb.side).0;
        let place = approached(self.place, end.place, drift, FASTEST_END * dt);
        // A hand that passes its shoulder, or a foot whose leg is nearly straight, would throw the
        // middle joint about with the least move.
        let (mut along, mut far) = (place - root).normalize_and_length();
        let (change, last) = (limb.soft_fold(far) - self.fold, drift.rotation * self.along);
        if !limb.is_rigid() && (change.abs() > FASTEST_FOLD * dt || far < limb.length() / 2.0) {
            far = limb.soft_span(self.fold + change.clamp(-FASTEST_FOLD * dt, FASTEST_FOLD * dt));
        }
        if along.distance(last) > FASTEST_SWING * dt {
            along = last.rotate_towards(along, FASTEST_SWING * dt);
        }
        end.place = root + along * far;
        // An arm of one piece has slid out to what it holds, and slides back.
        end.hold = end.hold.max(self.hold - dt / RELEASE_SECONDS);
    }

    /// Returns where the middle joint then points.
    fn limit_swivel(
        &self,
        limb: &Limb,
        torso: &Torso,
        (drift, dt): (&Pose, f32),
        end: &mut End,
    ) -> Vec3 {
        let ((root, frame), most) = (torso.root(limb.kind, limb.side), FASTEST_SWIVEL * dt);
        let (last, [bend, outward]) = (drift.rotation * self.bend, limb.bends_at(root, frame, end));
        // An angle is never more than its tangent.
        if last.dot(outward).abs() < most * last.dot(bend) {
            return bend;
        }
        let lag = last.dot(outward).atan2(last.dot(bend));
        end.swivel = wrapped(end.swivel + lag - lag.clamp(-most, most));
        limb.bends_at(root, frame, end)[0]
    }
}
