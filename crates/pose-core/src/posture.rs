//! A pose in a few numbers, which suits any skeleton and blends well.
//!
//! It is in the figure's space: the soles are at the origin, +Y is up, +Z is ahead, +X is to the
//! left, and the figure is 1.8 tall. Every turn is from the bind pose.

use glam::{Quat, Vec3};
use ledge_core::{ColliderId, Pose};

use crate::math::{mix, wrapped};
use crate::skeleton::{Extremity, Side};

/// A point on a collider.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub point: Vec3,
    pub normal: Vec3,
    pub collider: ColliderId,
}

/// Where a limb ends, and how.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct End {
    /// The wrist or the ankle.
    pub place: Vec3,
    /// From fingers or toes along +Z, with the palm or the sole down.
    pub turn: Quat,
    /// How much `turn` counts. At 0 the hand or the foot just follows its limb.
    pub aim: f32,
    /// How far the elbow or the knee is swung outward, in radians.
    pub swivel: f32,
    /// How far each joint of the fingers or the toes is bent, in radians.
    pub curl: f32,
    /// How much the place belongs to the world, rather than to the body.
    pub hold: f32,
    /// What it is planted on.
    pub on: Option<Spot>,
}

impl End {
    pub(crate) fn lerp(&self, other: &Self, share: f32) -> Self {
        let aim = mix(self.aim, other.aim, share);
        Self {
            place: self.place.lerp(other.place, share),
            turn: self.turn.lerp(other.turn, (other.aim * share / aim.max(1e-6)).min(1.0)),
            aim,
            swivel: self.swivel + wrapped(other.swivel - self.swivel) * share,
            curl: mix(self.curl, other.curl, share),
            hold: mix(self.hold, other.hold, share),
            on: if share < 0.5 { self.on } else { other.on },
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Posture {
    /// Midway between the hip joints.
    pub hips: Vec3,
    pub pelvis: Quat,
    pub chest: Quat,
    pub head: Quat,
    /// From looking the way that the head does.
    pub eyes: Quat,
    pub hands: [End; 2],
    pub feet: [End; 2],
}

impl Posture {
    /// In the order of [`Posture::ends`].
    pub(crate) const LIMBS: [(Extremity, Side); 4] = [
        (Extremity::Hand, Side::Left),
        (Extremity::Hand, Side::Right),
        (Extremity::Foot, Side::Left),
        (Extremity::Foot, Side::Right),
    ];

    pub(crate) fn ends(&self) -> impl Iterator<Item = &End> {
        self.hands.iter().chain(&self.feet)
    }

    pub(crate) fn ends_mut(&mut self) -> impl Iterator<Item = &mut End> {
        self.hands.iter_mut().chain(&mut self.feet)
    }

    pub(crate) fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            hips: self.hips.lerp(other.hips, share),
            pelvis: self.pelvis.lerp(other.pelvis, share),
            chest: self.chest.lerp(other.chest, share),
            head: self.head.lerp(other.head, share),
            eyes: self.eyes,
            hands: [0, 1].map(|side| self.hands[side].lerp(&other.hands[side], share)),
            feet: [0, 1].map(|side| self.feet[side].lerp(&other.feet[side], share)),
        }
    }

    /// Moves all of it.
    pub(crate) fn carry(&mut self, by: &Pose) {
        self.hips = by.to_world(self.hips);
        for turn in [&mut self.pelvis, &mut self.chest, &mut self.head] {
            *turn = by.rotation * *turn;
        }
        for end in self.ends_mut() {
            (end.place, end.turn) = (by.to_world(end.place), by.rotation * end.turn);
        }
    }

    /// Moves the body, and the limbs that hold nothing.
    pub(crate) fn shift(&mut self, by: Vec3) {
        self.hips += by;
        for end in self.ends_mut() {
            end.place += by * (1.0 - end.hold);
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        let ends = self.ends().map(|it| it.place.element_sum() + it.turn.w + it.swivel + it.curl);
        (ends.sum::<f32>() + self.hips.element_sum() + self.pelvis.w + self.chest.w + self.head.w)
            .is_finite()
    }
}
