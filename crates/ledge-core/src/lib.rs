//! Ground, wall and ledge probes for ordinary, unmarked geometry.
//!
//! Probes ask a [`World`]. The `rapier` feature has a ready one, and the `collision` feature makes one from a list of
//! any engine's colliders. You can also implement the trait with an engine's own queries. Then
//! ask [`Probes`] what a [`Body`] can stand on, slide along, hang from and climb. A probe that
//! says no gives a [`Refusal`] with the measured and the allowed value. A [`PlatformTracker`] keeps places
//! fixed to a moving collider.
//!
//! The [`conformance`] suite tells whether a `World` of your own keeps the trait's promises.
//!
//! No probe allocates, reads a clock, or assumes which way is up.

mod bounds;
mod bulk;
mod capsule;
mod climb_path;
#[cfg(feature = "collision")]
pub mod collision;
pub mod conformance;
mod hold;
mod loose;
mod material;
mod names;
mod polyline;
mod pose;
mod probes;
#[cfg(feature = "rapier")]
pub mod rapier;
mod recorder;
mod refusal;

mod surface;
mod tag;
mod tracker;
mod volume;
mod world;

pub use bounds::Bounds;
pub use bulk::Bulk;
pub use capsule::Capsule;
pub use climb_path::{ClimbPath, Turn};
pub use glam;
pub use hold::{Hold, Ledge, Lip, Touch};
pub use loose::{Influence, LooseBody};
pub use material::MaterialId;
pub use names::{Name, Names, Renaming};
pub use polyline::{Polyline, Rail};
pub use pose::Pose;
pub use probes::{
    Body, Cornice, Footing, Grasp, Ground, Hits, LadderTop, Probes, Reach, Rope, Vault,
};
pub use recorder::{Cast, Recorder};
pub use refusal::{Objection, Refusal};
pub use surface::{BodyId, BodyKind, ColliderId, Filter, Handholds, Layers, Marks, Surface};
pub use tag::Tag;
pub use tracker::PlatformTracker;
pub use volume::{Gravity, Medium, Volume};
pub use world::{Carry, ColliderState, Hit, World};
