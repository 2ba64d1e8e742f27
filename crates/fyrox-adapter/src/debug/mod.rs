//! Seeing what a character sees.

mod overlay;

mod sketch;

pub use overlay::DebugOverlay;

pub use sketch::Sketch;
