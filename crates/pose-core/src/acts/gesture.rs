//! Bending a posture to what a game asks for: in a move of its own, or by sending a hand to a point.

use glam::{Quat, Vec3};
use ledge_core::Pose;
use player_fsm::{Grip, MovePose};

use super::contact::{hand_on_wall, hand_round};
use crate::figure::{Build, Figure};
use crate::math::{arc, follow, ramp, wrapped};
use crate::posture::{End, Posture, Spot};
use crate::senses::Senses;
use crate::skeleton::{Extremity, Side};

/// How long the hips or a limb take to get to their goal, and to come back from it.
const REACH_SECONDS: f32 = 0.15;
/// How fast, per second, the trunk comes to its lean, and comes upright after a turn.
const LEAN_RATE: f32 = 14.0;
/// The height of the hips that a game's pose is written for.
const USUAL_HIPS: f32 = 0.95;
/// The share of its length to which an arm that grips is stretched.
const STRETCH: f32 = 0.96;
/// The shares of a bow that the pelvis, the chest and the head take.
const BOW_SHARES: [f32; 3] = [-0.5, 0.5, 1.0];
/// A figure that is turned by more radians than this is tumbling.
const TUMBLE: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gesture {
    /// The axis of the lean and that of the whole turn, each times its angle.
    lean: Vec3,
    turn: Vec3,
    bow: f32,
    /// The latest goal of the hips and of each limb, and how much that counts.
    hips: (Vec3, f32),
    goals: [(End, f32); 4],
    /// How far the hands have drawn the body toward what they grip.
    drawn: Vec3,
    is_shown: bool,
}

/// Brings a `presence` up or down, and returns its weight.
fn fade(presence: &mut f32, is_wanted: bool, dt: f32) -> f32 {
    *presence =
        (*presence + dt / if is_wanted { REACH_SECONDS } else { -REACH_SECONDS }).clamp(0.0, 1.0);
    ramp(0.0, 1.0, *presence)
}

/// What is left to do of the pose that a move asks for, for a figure of this `build` that `has_clip` for the move or not.
fn suited(pose: MovePose, build: &Build, has_clip: bool) -> MovePose {
    let (is_whole, grips) = (pose.hips.is_some(), pose.grip != Grip::Free);
    let lowered =
        |it: Vec3| it.with_y((it.y * build.hips_height / USUAL_HIPS).max(build.ankle_height));
    // A palm on an upright face goes down that face with the shoulder.
    let is_on_face = is_whole && matches!(pose.grip, Grip::Flat(normal) if normal.y.abs() < 0.1);
    let gripped = pose.hands.map(|it| it.map(|it| if is_on_face { lowered(it) } else { it }));
    let hands = |other: [Option<Vec3>; 2]| if grips { gripped } else { other };
    match (is_whole, has_clip) {
        (true, true) => {
            MovePose { grip: pose.grip, hands: hands([None; 2]), ..MovePose::default() }
        }
        (true, false) => MovePose {
            hips: pose.hips.map(lowered),
            hands: hands(pose.hands.map(|it| it.map(lowered))),
            feet: pose.feet.map(|it| it.map(lowered)),
            ..pose
        },
        (false, true) => MovePose { turn: Vec3::ZERO, ..pose },
        (false, false) => pose,
    }
}

/// A hand that has this `grip` at a `point`.
fn gripping(build: &Build, side: Side, grip: Grip, point: Vec3) -> End {
    let spot =
        |normal: Vec3| Spot { point, normal: normal.normalize_or(Vec3::NEG_Z), ..Spot::default() };
    let end = match grip {
        Grip::Flat(normal) => hand_on_wall(build, &spot(normal)),
        // A rope is taken from the side, and a bar from behind.
        Grip::Round(axis) if axis.y.abs() > axis.x.abs() => {
            hand_round(build, &spot((Vec3::X * side.sign()).reject_from(axis)), Vec3::Z + axis)
        }
        Grip::Round(axis) => hand_round(build, &spot(Vec3::NEG_Z.reject_from(axis)), Vec3::Y),
        _ => End { place: point, hold: 1.0, ..End::default() },
    };
    End { on: None, ..end }
}

impl Gesture {
    /// Whether one is asked for, or is still fading out.
    pub(crate) fn is_active(&self, senses: &Senses) -> bool {
        self.is_shown || senses.is_in_game_move() || senses.targets.hands != [None; 2]
    }

    pub(crate) fn is_tumbling(&self) -> bool {
        self.turn.length_squared() > TUMBLE * TUMBLE
    }

    /// `has_clip` tells that the game's move is shown by a clip of the model's.
    pub(crate) fn apply(
        &mut self,
        figure: &Figure,
        senses: &Senses,
        has_clip: bool,
        posture: &mut Posture,
    ) {
        if !self.is_active(senses) {
            return;
        }
        let pose = suited(senses.move_pose, &figure.build, has_clip);
        self.bend_trunk(figure, &pose, senses.dt, posture);
        let hands = Side::BOTH.map(|side| {
            let own =
                pose.hands[side as usize].map(|it| gripping(&figure.build, side, pose.grip, it));
            own.or(senses.targets.hands[side as usize]
                .map(|it| gripping(&figure.build, side, Grip::Free, it)))
        });
        self.draw_to_hands(figure, hands.map(|it| it.filter(|it| it.aim > 0.0)), senses, posture);
        let feet =
            pose.feet.map(|it| Some(End { place: it? + self.drawn, hold: 1.0, ..End::default() }));
        self.send_limbs(figure, [hands, feet].as_flattened(), senses.dt, posture);

        // A whole turn is none, so one that is cut short comes upright by the nearer way.
        let (axis, angle) = self.turn.normalize_and_length();
        self.turn = axis * wrapped(angle);
        follow(&mut self.turn, Vec3::ZERO, LEAN_RATE, senses.dt);
        self.turn = if pose.turn == Vec3::ZERO { self.turn } else { pose.turn };
        let rotation = Quat::from_scaled_axis(self.turn);
        posture.carry(&Pose { position: posture.hips - rotation * posture.hips, rotation });

        if let Some(normal) = senses.ground_normal().filter(|_| self.hips.1 > 0.0) {
            self.rest_on(figure, normal, posture);
        }

        let presence = self.goals.iter().map(|it| it.1).sum::<f32>() + self.hips.1;
        self.is_shown = presence
            + self.bow.abs()
            + self.lean.length()
            + self.turn.length()
            + self.drawn.length()
            > 1e-4;
    }

    /// Keeps a figure that is turning over on the ground with this `normal`, and the feet of any other out of that.
    fn rest_on(&self, figure: &Figure, normal: Vec3, posture: &mut Posture) {
        let (build, torso) = (&figure.build, figure.torso(posture));
        let trunk = [
            (posture.hips, build.trunk_radius),
            (torso.shoulders(), build.trunk_radius),
            (torso.head, build.head_radius),
        ];
        let ends = posture.ends().map(|it| (it.place, build.ankle_height));
        let lowest =
            ends.chain(trunk).map(|(it, radius)| it.dot(normal) - radius).fold(f32::MAX, f32::min);
        let position = -normal * lowest * ramp(0.0, TUMBLE, wrapped(self.turn.length()).abs());
        posture.carry(&Pose { position, ..Pose::default() });
        for foot in posture.feet.iter_mut().filter(|it| it.on.is_none()) {
            foot.place += normal * (build.ankle_height - foot.place.dot(normal)).max(0.0);
        }
    }

    fn bend_trunk(&mut self, figure: &Figure, pose: &MovePose, dt: f32, posture: &mut Posture) {
        self.hips.0 = pose.hips.unwrap_or(self.hips.0);
        posture
            .shift((self.hips.0 - posture.hips) * fade(&mut self.hips.1, pose.hips.is_some(), dt));
        follow(&mut self.bow, pose.bow, LEAN_RATE, dt);
        for (turn, share) in
            [&mut posture.pelvis, &mut posture.chest, &mut posture.head].into_iter().zip(BOW_SHARES)
        {
            *turn = Quat::from_rotation_x(self.bow * share) * *turn;
        }
        let own = figure.torso(posture).shoulders() - posture.hips;
        follow(
            &mut self.lean,
            pose.spine.map_or(Vec3::ZERO, |spine| arc(own, spine).to_scaled_axis()),
            LEAN_RATE,
            dt,
        );
        lean_about_hips(posture, self.lean);
    }

    /// Moves the body by as much as an arm is too short for what it grips, but neither off its feet nor into a ceiling.
    fn draw_to_hands(
        &mut self,
        figure: &Figure,
        hands: [Option<End>; 2],
        senses: &Senses,
        posture: &mut Posture,
    ) {
        let (torso, mut short) = (figure.torso(posture), Vec3::ZERO);
        for (side, hand) in
            Side::BOTH.into_iter().zip(hands).filter_map(|(side, it)| Some((side, it?)))
        {
            let way = hand.place - torso.root(Extremity::Hand, side).0 - short;
            short += way - way.clamp_length_max(STRETCH * figure.build.arm);
        }
        if senses.ground().is_some() {
            short.y = short.y.min(0.0);
        }
        if short.y > 0.0
            && let Some(ceiling) =
                senses.ray(torso.head, Vec3::Y, short.y + figure.build.head_radius)
        {
            short.y = (ceiling.point.y - torso.head.y - figure.build.head_radius).max(0.0);
        }
        follow(
            &mut self.drawn,
            short.clamp_length_max(figure.build.hips_height),
            2.0 * LEAN_RATE,
            senses.dt,
        );
        posture.shift(self.drawn);
    }

    fn send_limbs(
        &mut self,
        figure: &Figure,
        wanted: &[Option<End>],
        dt: f32,
        posture: &mut Posture,
    ) {
        let torso = figure.torso(posture);
        let limbs = figure.limbs().iter().zip(posture.ends_mut()).zip(&mut self.goals);
        for (((limb, end), (goal, presence)), wanted) in limbs.zip(wanted) {
            // A limb points at what it cannot reach.
            let root = torso.root(limb.kind, limb.side).0;
            *goal = wanted.map_or(*goal, |it| End {
                place: root.move_towards(it.place, limb.length()),
                ..it
            });
            let weight = fade(presence, wanted.is_some(), dt);
            if weight > 0.0 {
                let own = if goal.aim > 0.0 {
                    *goal
                } else {
                    End { swivel: end.swivel, curl: end.curl, ..*goal }
                };
                *end = End { on: None, ..end.lerp(&own, weight) };
            }
        }
    }
}

/// What is planted on the ground or a wall stays where it is.
fn lean_about_hips(posture: &mut Posture, lean: Vec3) {
    let (before, rotation) = (*posture, Quat::from_scaled_axis(lean));
    posture.carry(&Pose { position: before.hips - rotation * before.hips, rotation });
    for (end, before) in posture.ends_mut().zip(before.ends()) {
        *end = end.lerp(before, before.hold);
    }
}
