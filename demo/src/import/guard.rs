//! Fyrox panics on some damaged files. The user is told of the file, and not of the panic.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

/// Runs `load`. A panic in it is an error, and none on any thread is printed meanwhile.
pub(super) fn quietly<T>(load: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    // The hook is the whole process's, so loads take turns.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(load));
    panic::set_hook(usual);
    outcome.unwrap_or_else(|_| Err("the file is damaged".to_owned()))
}
