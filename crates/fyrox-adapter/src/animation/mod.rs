//! Making a model follow its character.

mod animator;

mod limb;
mod limb_ik;
mod parameters;
mod root_motion;

pub use animator::Animator;
pub use limb_ik::LimbIk;
pub use root_motion::RootMotion;
