//! Generated skeletons, posed on real physics.

mod clip_names;
mod clips;
mod ground;
mod hostile;
mod ledges;
mod places;
mod recognition;
mod rig;
mod schemes;
mod stage;
mod two_bones;
