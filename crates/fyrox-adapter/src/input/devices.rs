//! Reading the real keyboard and gamepads.

use fyrox::engine::GraphicsContext;
use fyrox::event::{Event, WindowEvent};
use fyrox::gui::message::KeyCode;
use fyrox::keyboard::PhysicalKey;

use super::gamepad::{Gamepad, PadChoice};
use crate::prelude::*;

impl Gamepad {
    /// The real gamepads now. Without the `gamepad` feature, or without one, it is at rest.
    pub fn poll() -> Self {
        PadChoice::All.poll().0
    }
}

impl PadChoice {
    /// Whether there is such a pad now.
    pub fn is_connected(self) -> bool {
        self.poll().1
    }

    fn poll(self) -> (Gamepad, bool) {
        #[cfg(feature = "gamepad")]
        return super::gilrs_source::poll(self);
        #[cfg(not(feature = "gamepad"))]
        Default::default()
    }
}

/// The key that an event presses or releases, if it is a fresh one.
pub(crate) fn key_change(event: &Event<()>) -> Option<(KeyCode, bool)> {
    let Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. } = event else {
        return None;
    };
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    (!event.repeat).then(|| (fyrox::utils::translate_key_to_ui(code), event.state.is_pressed()))
}

/// The real gamepads, in a game with a window. Tests and servers must not be steered by them.
pub(crate) fn real_gamepad(context: &ScriptContext, choice: PadChoice) -> Option<Gamepad> {
    matches!(context.graphics_context, GraphicsContext::Initialized(_)).then(|| choice.poll().0)
}
