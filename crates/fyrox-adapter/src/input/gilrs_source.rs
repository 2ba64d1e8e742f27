//! Gamepads through gilrs.

use std::cell::RefCell;

use gilrs::{Axis, Button, EventType, Gilrs};
use glam::Vec2;

use super::{Gamepad, PadButton};

const BUTTONS: [(Button, PadButton); PadButton::COUNT - 1] = [
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::LeftTrigger, PadButton::LeftBumper),
    (Button::RightTrigger, PadButton::RightBumper),
    (Button::LeftTrigger2, PadButton::LeftTrigger),
    (Button::RightTrigger2, PadButton::RightTrigger),
    (Button::LeftThumb, PadButton::LeftStick),
    (Button::RightThumb, PadButton::RightStick),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
    (Button::Start, PadButton::Start),
    (Button::Select, PadButton::Select),
];

thread_local! {
    /// Gilrs has one event queue and cannot cross threads everywhere, so scripts share it here.
    static SOURCE: RefCell<(Option<Gilrs>, Gamepad)> = RefCell::new((connect(), Gamepad::default()));
}

fn connect() -> Option<Gilrs> {
    Gilrs::new().inspect_err(|error| tracing::warn!("gamepads are not available: {error}")).ok()
}

pub(super) fn poll() -> Gamepad {
    SOURCE.with_borrow_mut(|(gilrs, pad)| {
        let Some(gilrs) = gilrs else { return *pad };
        while let Some(event) = gilrs.next_event() {
            for (theirs, ours) in BUTTONS {
                match event.event {
                    EventType::ButtonPressed(button, _) if button == theirs => {
                        pad.set_button(ours, true)
                    }
                    EventType::ButtonReleased(button, _) if button == theirs => {
                        pad.set_button(ours, false)
                    }
                    EventType::Disconnected => pad.set_button(ours, false),
                    _ => {}
                }
            }
        }
        let stick =
            |x, y| gilrs.gamepads().map(|(_, one)| Vec2::new(one.value(x), one.value(y))).sum();
        pad.set_sticks(
            stick(Axis::LeftStickX, Axis::LeftStickY),
            stick(Axis::RightStickX, Axis::RightStickY),
        );
        *pad
    })
}
