//! Holding the cursor for only as long as a camera keeps asking.
//!
//! Fyrox does not tell a script that its node or scene was disabled, or that its scene was removed.
//! So a camera's hold runs out after one update, and the game's plugin then frees the cursor.

use std::cell::RefCell;

use fyrox::engine::GraphicsContext;
use fyrox::window::CursorGrabMode;

/// A browser gives the cursor only after a click, and takes it back without a word.
pub(super) const NEEDS_A_CLICK: bool = cfg!(target_arch = "wasm32");

thread_local! {
    /// A game has one window, and uses it from one thread.
    static LEASE: RefCell<Lease> = RefCell::default();
}

/// Holds the cursor until the next update.
pub(super) fn hold(graphics: &GraphicsContext) {
    LEASE.with_borrow_mut(|lease| lease.renew(|hold| grab(graphics, hold)));
}

/// Makes the next hold ask for the cursor, in case a browser refused it the last time.
pub(super) fn take_again() {
    LEASE.with_borrow_mut(|lease| lease.must_ask = NEEDS_A_CLICK);
}

/// Whether a browser has freed it since the last call, as one does on an Escape that it keeps to itself.
pub(super) fn was_taken_back() -> bool {
    LEASE.with_borrow_mut(|lease| lease.notice(is_locked_by_browser()))
}

#[cfg(target_arch = "wasm32")]
fn is_locked_by_browser() -> bool {
    fyrox::core::web_sys::window()
        .and_then(|window| window.document()?.pointer_lock_element())
        .is_some()
}

#[cfg(not(target_arch = "wasm32"))]
fn is_locked_by_browser() -> bool {
    false
}

/// Frees the cursor now.
pub(super) fn free(graphics: &GraphicsContext) {
    LEASE.with_borrow_mut(|lease| lease.end(|hold| grab(graphics, hold)));
}

/// Frees the cursor if no camera has held it since the last call.
pub(crate) fn free_if_abandoned(graphics: &GraphicsContext) {
    LEASE.with_borrow_mut(|lease| lease.expire(|hold| grab(graphics, hold)));
}

#[derive(Default)]
struct Lease {
    is_held: bool,
    is_renewed: bool,
    must_ask: bool,
    was_locked_by_browser: bool,
    /// The plugin looks after the lease, or the user has been told that it does not.
    is_minded: bool,
}

/// Each method is given a way to grab or free the cursor, which returns whether it is then held.
impl Lease {
    fn renew(&mut self, grab: impl FnOnce(bool) -> bool) {
        if self.is_held && !std::mem::replace(&mut self.is_minded, true) {
            crate::report::warning(
                "Call `fyrox_adapter::update` from your plugin's `update`, or the cursor will stay \
                 captured when the game pauses or leaves its scene.",
            );
        }
        let must_ask = std::mem::take(&mut self.must_ask) || !self.is_held;
        (self.is_held, self.is_renewed) = (!must_ask || grab(true), true);
    }

    /// Returns whether a browser's lock has ended under it.
    fn notice(&mut self, is_locked: bool) -> bool {
        std::mem::replace(&mut self.was_locked_by_browser, is_locked && self.is_held)
            && !is_locked
            && self.is_held
    }

    fn end(&mut self, grab: impl FnOnce(bool) -> bool) {
        (self.is_held, self.was_locked_by_browser) = (self.is_held && grab(false), false);
    }

    fn expire(&mut self, grab: impl FnOnce(bool) -> bool) {
        self.is_minded = true;
        if !std::mem::take(&mut self.is_renewed) {
            self.end(grab);
        }
    }
}

fn grab(graphics: &GraphicsContext, hold: bool) -> bool {
    let GraphicsContext::Initialized(graphics) = graphics else { return false };
    let grab = |mode| graphics.window.set_cursor_grab(mode).is_ok();
    // Each platform has only one of the two ways to hold it, and none before the window shows.
    // A camera that is made anew, as in a hot reload, has not heard that the window lost its focus.
    let is_held = hold
        && graphics.window.has_focus()
        && (grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined));
    if !hold {
        grab(CursorGrabMode::None);
    }
    graphics.window.set_cursor_visible(!is_held);
    is_held
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_that_a_browser_ends_is_noticed_once_and_the_cursor_is_still_freed() {
        let (mut lease, mut is_freed) = (Lease::default(), false);
        lease.renew(|hold| hold);
        assert_eq!(
            [false, true, false, false].map(|it| lease.notice(it)),
            [false, false, true, false]
        );
        lease.end(|hold| {
            is_freed = !hold;
            hold
        });
        assert!(is_freed);
    }

    #[test]
    fn a_lock_that_the_game_has_ended_is_not_missed_while_the_next_is_on_its_way() {
        let mut lease = Lease::default();
        lease.renew(|hold| hold);
        lease.notice(true);
        lease.end(|hold| hold);
        lease.renew(|hold| hold);
        assert!(!lease.notice(false));
    }

    #[test]
    fn the_cursor_is_freed_one_update_after_the_camera_stops_and_taken_again_when_it_goes_on() {
        let (mut lease, mut grabs) = (Lease::default(), Vec::new());
        for (update, camera_runs) in [true, true, false, false, false, true].into_iter().enumerate()
        {
            let mut grab = |hold| {
                grabs.push((update, hold));
                hold
            };
            lease.expire(&mut grab);
            if camera_runs {
                lease.renew(&mut grab);
            }
        }
        assert_eq!(grabs, [(0, true), (3, false), (5, true)]);
    }
}
