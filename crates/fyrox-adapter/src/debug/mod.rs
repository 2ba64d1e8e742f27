//! Seeing what a character sees.

mod overlay;
mod recorder;
mod sketch;

pub use overlay::DebugOverlay;
pub(crate) use recorder::{Probe, Recorder};
pub use sketch::Sketch;
