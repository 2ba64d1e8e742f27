//! Laying the actions that are playing over a posture.

use glam::Vec3;
use ledge_core::Pose;
use player_fsm::State;

use super::action::BodyPart;
use super::actions::{Actions, Slot};
use super::base::Base;
use super::lock::Locks;
use crate::acts::Kind;
use crate::figure::{Figure, Region};
use crate::math::{arc, ramp};
use crate::posture::{End, Posture};
use crate::senses::Senses;
use crate::skeleton::Side;

/// A character that is slower than this stands.
const STILL_SPEED: f32 = 0.3;
/// How long an action takes to get the legs, or the back, and to give them up.
const HANDOVER_SECONDS: f32 = 0.16;
/// As it fades out, the feet go by this power of its weight.
const FEET_HASTE: i32 = 8;

/// What the actions have done to a posture.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overlaid {
    /// The most that any shows.
    pub weight: f32,
    /// One of them places the feet on the ground.
    pub has_feet: bool,
    /// How much shows of one that is the clip of the game's move.
    pub of_move: f32,
}

impl Actions {
    /// Lays each action over a `posture` of this `kind`, and over its `base`.
    pub(crate) fn lay_over(
        &mut self,
        figure: &Figure,
        senses: &Senses,
        kind: Kind,
        posture: &mut Posture,
        base: &mut Base,
    ) -> Overlaid {
        let mut overlaid = Overlaid::default();
        for slot in
            self.slots.iter_mut().filter(|it| it.weight() > 0.0 && it.action.clip.suits(figure))
        {
            let weights = slot.weights(senses, kind, posture);
            let mut own = slot.action.clip.posture(slot.share());
            if weights[Region::Legs as usize] > 0.0 {
                slot.stand(figure, senses, kind, &mut own, posture);
            } else {
                slot.overlay.locks = Locks::default();
            }
            // The gait has taken the feet over where they stand, and they would slide if they were kept from stepping.
            let legs = weights[Region::Legs as usize];
            let feet =
                if slot.is_leaving() && kind == Kind::Gait { legs.powi(FEET_HASTE) } else { legs };
            blend(figure, senses, &own, (weights, feet), posture);
            base.blend(
                &slot.action.clip,
                slot.share(),
                figure.regions().map(|it| weights[it as usize]),
            );
            overlaid.weight = overlaid.weight.max(slot.weight());
            overlaid.of_move = overlaid.of_move.max(slot.weight() * f32::from(slot.is_carried()));
            overlaid.has_feet |= weights[Region::Legs as usize] >= 1.0 && !slot.is_leaving();
        }
        overlaid
    }
}

impl Slot {
    /// How much of each region it has, over a `posture` of this `kind`.
    fn weights(&mut self, senses: &Senses, kind: Kind, posture: &Posture) -> [f32; 5] {
        let (part, is_free) = (self.action.part, matches!(kind, Kind::Gait | Kind::Air(_)));
        let is_standing = kind == Kind::Gait
            && senses.state != State::Crouch
            && senses.velocity.with_y(0.0).length() < STILL_SPEED;
        let has_legs =
            self.is_carried() || if part == BodyPart::WholeBody { is_free } else { is_standing };
        let wanted = [has_legs, is_free || self.is_carried()].map(f32::from);
        let (shares, most) =
            (self.overlay.shares.get_or_insert(wanted), senses.dt / HANDOVER_SECONDS);
        *shares = [0, 1].map(|it| shares[it] + (wanted[it] - shares[it]).clamp(-most, most));
        let [legs, back] = shares.map(|share| ramp(0.0, 1.0, share));
        let lets_go = matches!(part, BodyPart::LeftArm | BodyPart::RightArm) || self.is_carried();
        let arm = |side: Side| {
            if lets_go { 1.0 } else { 1.0 - tie(senses, &posture.hands[side as usize]) }
        };
        let weight = if kind.is_ragdoll() { 0.0 } else { self.weight() };
        Region::ALL.map(|region| {
            let share = match region {
                Region::LeftArm => arm(Side::Left),
                Region::RightArm => arm(Side::Right),
                Region::Head => 1.0,
                Region::Back => back,
                Region::Legs => legs,
            };
            weight * share * f32::from(part.has(region))
        })
    }

    /// Puts the clip's `own` posture on the ground, or else where the one `under` it is.
    fn stand(
        &mut self,
        figure: &Figure,
        senses: &Senses,
        kind: Kind,
        own: &mut Posture,
        under: &Posture,
    ) {
        let (clip, share) = (&self.action.clip, self.share());
        if !self.action.stays_in_place {
            own.carry(&Pose {
                position: clip.travel(share) * f32::from(!clip.is_path_implied),
                ..Pose::default()
            });
        }
        if kind == Kind::Gait {
            let planted = clip.planted(share).unwrap_or_default();
            self.overlay.locks.apply(figure, senses, own, under, (planted, false));
            for foot in &mut own.feet {
                foot.hold = 1.0;
            }
        } else {
            self.overlay.locks = Locks::default();
        }
    }
}

/// How firmly a `hand` stays where it is. One on a load bears none of the body, and stays all the same.
fn tie(senses: &Senses, hand: &End) -> f32 {
    if senses.load().is_some() { 1.0 } else { hand.hold }
}

/// Takes each region of `posture` toward a clip's `own` by its weight.
fn blend(
    figure: &Figure,
    senses: &Senses,
    own: &Posture,
    (weights, feet): ([f32; 5], f32),
    posture: &mut Posture,
) {
    let [left, right, head, back, legs] = weights;
    if weights == [1.0; 5] {
        return *posture = *own;
    }
    let (chest, hands, shoulders) = (posture.chest, posture.hands, figure.rough_shoulders(posture));
    // Without the legs, the back leans as those do, but faces as it does in the clip, so that a blow goes where it was aimed.
    let lean = arc(Vec3::Y, posture.pelvis * Vec3::Y)
        .lerp(glam::Quat::IDENTITY, legs / back.max(f32::EPSILON));
    if legs > 0.0 {
        (posture.hips, posture.pelvis) =
            (posture.hips.lerp(own.hips, legs), posture.pelvis.lerp(own.pelvis, legs));
        posture.feet = [0, 1].map(|side| posture.feet[side].lerp(&own.feet[side], feet));
    }
    posture.chest = posture.chest.lerp(lean * own.chest, back);
    let carried = posture.chest * own.chest.conjugate();
    posture.head = posture.head.lerp(carried * own.head, head);

    // A hand that holds nothing goes with its shoulder.
    let [moved, own_shoulders] = [posture as &Posture, own].map(|it| figure.rough_shoulders(it));
    for (side, weight) in [left, right].into_iter().enumerate() {
        let (mut hand, mut wanted) = (hands[side], own.hands[side]);
        let turned = posture.chest * chest.conjugate() * (hand.place - shoulders[side]);
        hand.place = (moved[side] + turned).lerp(hand.place, tie(senses, &hand));
        wanted.place = moved[side] + carried * (wanted.place - own_shoulders[side]);
        posture.hands[side] = hand.lerp(&wanted, weight);
    }
}
