//! Ways round the traps of Fyrox 1.0, each in one place. Game code that moves or reads physics
//! bodies meets the same traps, so they are public.

mod after_updates;
mod clock;
mod copy;
mod direct;
mod fitted;
mod headless;
mod height_field;
mod plain;
mod pose;
mod read_only_io;
mod reloads;
mod rotation;
mod scripts;
mod side_manager;
mod turns;
mod unheard;
mod unmarked;

pub(crate) use after_updates::AfterUpdates;
pub(crate) use clock::WarmUp;
pub use clock::step_seconds;
#[cfg(feature = "net")]
pub(crate) use copy::copy_to;
pub use copy::duplicate;
pub(crate) use direct::{Direct, catch_up, set_global_transform};
pub(crate) use fitted::Fitted;
pub use headless::Headless;
pub use height_field::height_field_pose;
pub(crate) use plain::{freshen_matrix, plain_transform, set_plain_transform, write_plain};
pub(crate) use pose::{ancestry, collider_offset, local_pose, set_local_pose};
pub use pose::{
    collider_pose, set_world_pose, world_matrix, world_pose, world_position, world_scale,
};
pub use read_only_io::{FileSource, ReadOnlyIo};
pub use reloads::Reloads;
pub use rotation::body_pose_in_physics;
pub use rotation::{is_garbled, move_kinematic, ungarbled};
pub(crate) use rotation::{misreads, stand_unturned};
pub use scripts::remove_scripts;
pub(crate) use side_manager::side_manager;
pub(crate) use turns::Turns;
pub(crate) use unheard::hush;
pub(crate) use unmarked::{resend_groups, resend_shape, show_groups};
