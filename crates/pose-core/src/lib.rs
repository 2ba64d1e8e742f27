//! Poses any humanoid for each state of a [`player_fsm::Character`], in any engine.
//!
//! Describe a model as a [`Skeleton`], let it [recognize](Skeleton::recognize) its joints, and
//! measure it into a [`Figure`]. After each tick, a [`Poser`] gives every bone's transform. A
//! model's own clips, where it has any, go into a [`Repertoire`] and are laid over the pose. A game plays
//! its own on top as [`Action`]s, and a [`Retarget`] brings them from any other humanoid. A model that only plays its own clips
//! can have [`LimbIk`] instead, and a [`Pedometer`] tells the steps of either.
//!
//! Posing allocates nothing. It moves the character only by the moves that [`Poser::drive`] gives it, for root motion and a ragdoll.

mod acts;
mod clip;
mod fade;
mod figure;
mod footsteps;
mod ik;
mod limb_ik;
mod live;
mod manner;
mod math;
mod poser;
mod posture;
mod root_move;
mod senses;
mod skeleton;
mod steady;
mod targets;

pub use clip::{
    Action, ActionEvent, Actions, BodyPart, Clip, Motion, MoveClip, Playback, Progress, Repertoire,
    Style, clip_like,
};
pub use figure::{Figure, Retarget};
pub use footsteps::{Footstep, Pace, Pedometer};
pub use ik::TwoBones;
pub use limb_ik::{LimbFit, LimbIk, Stance};
pub use manner::Manner;
pub use player_fsm::{self, glam, ledge_core};
pub use poser::{Plant, Poser};
pub use root_move::RootMove;
pub use senses::Cue;
pub use skeleton::{
    Bone, BoneMap, Extremity, FigureError, Joint, Side, Skeleton, Surface, Transform,
};
pub use targets::Targets;
