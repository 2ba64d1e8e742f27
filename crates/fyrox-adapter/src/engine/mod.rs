//! Ways round the traps of Fyrox 1.0, each in one place. Game code that moves or reads physics
//! bodies meets the same traps, so they are public.

mod after_updates;
mod clock;
mod headless;
mod pose;
mod rotation;

pub(crate) use after_updates::AfterUpdates;
pub(crate) use clock::WarmUp;
pub use clock::step_seconds;
pub use headless::Headless;
pub(crate) use pose::set_local_pose;
pub use pose::{collider_pose, set_world_pose, world_pose, world_scale};
pub use rotation::{is_garbled, move_kinematic, ungarbled};
