//! Clamber's demo game and its tools, built on the adapter's public API alone.

mod failure;
pub mod logging;
pub mod replay;

pub use failure::Failure;
use failure::format_error;
