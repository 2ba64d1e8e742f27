//! A button that loses no press between ticks.

/// More presses than this between two ticks are a stuck key, and would play out for too long.
const MOST_WAITING: u8 = 2;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Latch {
    waiting: u8,
    reported: bool,
}

impl Latch {
    pub(super) fn press(&mut self, times: u8) {
        self.waiting = self.waiting.saturating_add(times).min(MOST_WAITING);
    }

    /// Whether to report the button as down on this tick. Each press shows as up, then down.
    pub(super) fn tick(&mut self, is_held: bool) -> bool {
        self.reported = match self.waiting {
            0 => is_held,
            _ if self.reported => false,
            _ => {
                self.waiting -= 1;
                true
            }
        };
        self.reported
    }
}
