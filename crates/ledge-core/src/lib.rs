//! Ground, wall and ledge probes for ordinary, unmarked geometry.
//!
//! Implement [`World`] for a physics engine, or enable the `rapier` feature for a ready one. Then
//! ask [`Probes`] what a [`Body`] can stand on, slide along, hang from and climb. A probe that
//! says no gives a [`Refusal`] with the measured and the allowed value. A [`Carrier`] keeps places
//! fixed to a moving collider.
//!
//! The [`conformance`] suite tells whether a `World` of your own keeps the trait's promises.
//!
//! No probe allocates, reads a clock, or assumes which way is up.

mod bounds;
mod bulk;
mod carrier;
pub mod conformance;
mod hold;
mod loose;
mod material;
mod polyline;
mod probes;
#[cfg(feature = "rapier")]
pub mod rapier;
mod refusal;
mod route;
mod surface;
mod volume;
mod world;

pub use bounds::Bounds;
pub use bulk::Bulk;
pub use carrier::{Carrier, Pose};
pub use glam;
pub use hold::{Hold, Ledge, Lip, Touch};
pub use loose::{Influence, LooseBody};
pub use material::MaterialId;
pub use polyline::{Polyline, Rail};
pub use probes::{Body, Cornice, Footing, Grasp, Ground, Hits, LadderTop, Probes, Reach, Vault};
pub use refusal::Refusal;
pub use route::{Route, Turn};
pub use surface::{BodyId, Filter, FrameId, Handholds, Layers, Marks, Mobility, Surface};
pub use volume::{Gravity, Medium, Volume};
pub use world::{Capsule, Carry, Frame, Hit, World};
