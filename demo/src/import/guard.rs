//! Fyrox panics on some damaged files. The user is told of the file, and not of the panic.

use std::panic::{self, AssertUnwindSafe};

/// Runs `load`. A panic in it is an error, and none on any thread is printed meanwhile.
pub(super) fn quietly<T>(load: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(load));
    panic::set_hook(usual);
    outcome.unwrap_or_else(|_| Err("the file is damaged".to_owned()))
}
