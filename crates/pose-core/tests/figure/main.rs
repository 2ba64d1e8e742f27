//! Generated skeletons, posed on real physics.

mod actions;
mod clip_names;
mod clips;
mod ground;
mod hostile;
mod ledges;
mod own_clips;
mod people;
mod places;
mod ragdoll;
mod recognition;
mod rig;
mod schemes;
mod stage;
mod targets;
mod two_bones;
