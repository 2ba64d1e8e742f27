//! Scripts that only the scenes of release 0.1.0 use. Clamber's own do their jobs in newer ones.

mod crumble;
mod ladder;
mod markers;
mod stride;

pub use crumble::Crumble;
pub use ladder::Ladder;
pub use markers::{Planet, Puncher};
pub use stride::Stride;
