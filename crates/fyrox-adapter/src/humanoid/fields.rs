//! The guesses that the inspector shows, and that can be corrected there.

use pose_core::{Joint, Motion, Side, Style};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::prelude::*;

/// What is resized, so that the model and the body are of one height.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "a85d20c3-6f17-4e9b-b342-08c7e1f45d31")]
#[non_exhaustive]
pub enum Fit {
    /// The model is scaled to the body's height.
    #[default]
    ModelToBody,
    /// The body takes the model's height at the start, and a radius in proportion.
    BodyToModel,
    /// Each keeps its size.
    Neither,
}

/// How a motion is shown.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "e4197b6a-38c5-4d20-a9f8-5b62d3c07e32")]
#[non_exhaustive]
pub enum ClipStyle {
    /// Its clip with IK, unless that would be played far from its own pace. Otherwise it is posed.
    #[default]
    Automatic,
    /// Its clip at any pace, with feet locked to the ground and hands to the lip.
    ClipWithIk,
    /// Its clip as it is, but for its pace and any travel.
    Clip,
    /// It is posed, whatever clip there is.
    Posed,
}

impl From<ClipStyle> for Style {
    fn from(style: ClipStyle) -> Self {
        match style {
            ClipStyle::Automatic => Self::Automatic,
            ClipStyle::ClipWithIk => Self::ClipWithIk,
            ClipStyle::Clip => Self::Clip,
            ClipStyle::Posed => Self::Posed,
        }
    }
}

/// The clip for one motion.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct ClipChoice {
    /// The name of one of the model's clips. If empty, it is guessed.
    pub name: InheritableVariable<String>,
    /// How it is played.
    pub style: InheritableVariable<ClipStyle>,
}

/// How a figure carries itself wherever it is posed. All at 0 is an ordinary person's manner.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Manner {
    /// From -1, which is light on its feet, to 1, which is heavy: a wide, slow and rolling gait, and deep landings.
    #[reflect(min_value = -1.0, max_value = 1.0, step = 0.1)]
    pub weight: InheritableVariable<f32>,
    /// From -1, which is weary and stooped, to 1, which is brisk and upright, with swinging arms.
    #[reflect(min_value = -1.0, max_value = 1.0, step = 0.1)]
    pub energy: InheritableVariable<f32>,
    /// From 0 to 1, which sneaks on bent knees and on the balls of its feet.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
    pub stealth: InheritableVariable<f32>,
}

impl From<&Manner> for pose_core::Manner {
    fn from(manner: &Manner) -> Self {
        Self { weight: *manner.weight, energy: *manner.energy, stealth: *manner.stealth }
    }
}

/// Declares a struct with a field for each value of a key, and a way to go through them.
macro_rules! table {
    ($(#[$doc:meta])* $Name:ident: $Key:ty => $Value:ty { $($(#[$about:meta])* $field:ident: $key:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
        #[visit(optional)]
        #[non_exhaustive]
        pub struct $Name { $($(#[$about])* pub $field: $Value,)* }

        impl $Name {
            pub(super) fn each(&self) -> impl Iterator<Item = ($Key, &$Value)> {
                [$(($key, &self.$field),)*].into_iter()
            }

            pub(super) fn each_mut(&mut self) -> impl Iterator<Item = ($Key, &mut $Value)> {
                [$(($key, &mut self.$field),)*].into_iter()
            }
        }
    };
}

table! {
    /// The bone of each joint.
    Bones: Joint => InheritableVariable<Handle<Node>> {
        /// The pelvis.
        hips: Joint::Hips,
        /// The top of the spine, which carries the arms.
        chest: Joint::Chest,
        /// The head.
        head: Joint::Head,
        /// The left upper arm.
        left_shoulder: Joint::Shoulder(Side::Left),
        /// The right upper arm.
        right_shoulder: Joint::Shoulder(Side::Right),
        /// The left forearm.
        left_elbow: Joint::Elbow(Side::Left),
        /// The right forearm.
        right_elbow: Joint::Elbow(Side::Right),
        /// The left hand.
        left_wrist: Joint::Wrist(Side::Left),
        /// The right hand.
        right_wrist: Joint::Wrist(Side::Right),
        /// The left thigh.
        left_hip: Joint::Hip(Side::Left),
        /// The right thigh.
        right_hip: Joint::Hip(Side::Right),
        /// The left shin.
        left_knee: Joint::Knee(Side::Left),
        /// The right shin.
        right_knee: Joint::Knee(Side::Right),
        /// The left foot.
        left_ankle: Joint::Ankle(Side::Left),
        /// The right foot.
        right_ankle: Joint::Ankle(Side::Right),
    }
}

table! {
    /// The clip for each motion.
    Clips: Motion => ClipChoice {
        /// Standing still.
        idle: Motion::Idle,
        /// The slowest of three gaits. The one nearest to the real speed is played.
        walk: Motion::Walk,
        /// The middle gait.
        run: Motion::Run,
        /// The fastest gait.
        sprint: Motion::Sprint,
        /// Crouching still.
        crouch: Motion::Crouch,
        /// Walking in a crouch.
        crouch_walk: Motion::CrouchWalk,
        /// Slipping down a steep slope.
        slide: Motion::Slide,
        /// Rising from a jump.
        jump: Motion::Jump,
        /// Being in the air otherwise.
        fall: Motion::Fall,
        /// Hanging from a lip.
        hang: Motion::Hang,
        /// A climb or a mantle.
        climb: Motion::Climb,
        /// Lowering into a hang.
        lower: Motion::Lower,
        /// Hopping from ledge to ledge.
        hop: Motion::Hop,
        /// Vaulting.
        vault: Motion::Vault,
        /// Spinning.
        spin: Motion::Spin,
        /// Dashing.
        dash: Motion::Dash,
        /// Sliding down a wall.
        wall_slide: Motion::WallSlide,
        /// Any state of the game's own.
        custom: Motion::Custom,
        /// Swimming along.
        swim: Motion::Swim,
        /// Swimming on the spot.
        tread_water: Motion::TreadWater,
        /// Climbing a ladder or a wall. One loop is a body's half height.
        ladder: Motion::Ladder,
        /// Climbing a pole, at the same pace.
        pole: Motion::Pole,
        /// Riding a rail.
        rail: Motion::Rail,
        /// Riding a zip line.
        zip_line: Motion::ZipLine,
        /// Gliding.
        glide: Motion::Glide,
        /// A ground pound.
        stomp: Motion::Stomp,
        /// Walking backward.
        walk_back: Motion::WalkBack,
        /// Walking to the left while facing ahead.
        walk_left: Motion::WalkLeft,
        /// Walking to the right.
        walk_right: Motion::WalkRight,
        /// Running backward.
        run_back: Motion::RunBack,
        /// Running to the left while facing ahead.
        run_left: Motion::RunLeft,
        /// Running to the right.
        run_right: Motion::RunRight,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inspector_has_every_joint_and_every_motion() {
        assert!(Bones::default().each().map(|it| it.0).eq(Joint::ALL.iter().copied()));
        assert!(Clips::default().each().map(|it| it.0).eq(Motion::ALL.iter().copied()));
    }
}
