//! The keys that are down.

use fyrox::engine::input::InputState;

use fyrox::keyboard::PhysicalKey;
use fyrox::utils::translate_key_to_ui;

use super::bindings::Key;

/// Who says that a key is down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    Window,
    Game,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Keys(Vec<(Key, Source)>);

impl Keys {
    pub(super) fn is_down(&self, key: Key) -> bool {
        self.0.iter().any(|&(held, _)| held == key)
    }

    pub(super) fn set(&mut self, key: Key, down: bool, source: Source) {
        self.0.retain(|&(held, _)| held != key);
        self.0.extend(down.then_some((key, source)));
    }

    pub(super) fn release_all(&mut self) {
        self.0.clear();
    }

    /// Releases the window's keys that are up by the engine's own record. A script hears no events
    /// while its node or scene is disabled.
    pub(super) fn agree_with(&mut self, engine: &InputState) {
        let is_down = |key| {
            engine.keyboard.keys.iter().any(|(physical, state)| {
                state.is_pressed()
                    && matches!(*physical, PhysicalKey::Code(code) if translate_key_to_ui(code) == key)
            })
        };
        self.0.retain(|held| !matches!(*held, (Key::Board(key), Source::Window) if !is_down(key)));
    }

    /// Releases the window's mouse buttons. The engine's record of those is by numbers that differ between systems.
    pub(super) fn release_mouse(&mut self) {
        self.0.retain(|held| !matches!(held, (Key::Mouse(_), Source::Window)));
    }
}

#[cfg(test)]
mod tests {
    use fyrox::event::ElementState::{Pressed, Released};
    use fyrox::gui::message::KeyCode;
    use fyrox::keyboard::KeyCode as Code;

    use super::*;

    #[test]
    fn a_key_that_was_let_go_unheard_is_up_unless_the_game_holds_it() {
        let (mut keys, mut engine) = (Keys::default(), InputState::default());
        keys.set(Key::Board(KeyCode::KeyW), true, Source::Window);
        keys.set(Key::Board(KeyCode::KeyA), true, Source::Window);
        keys.set(Key::Board(KeyCode::KeyD), true, Source::Game);
        let record = [(Code::KeyW, Released), (Code::KeyA, Pressed)];
        engine.keyboard.keys.extend(record.map(|(code, state)| (PhysicalKey::Code(code), state)));
        keys.agree_with(&engine);
        let down =
            [KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyD].map(|key| keys.is_down(Key::Board(key)));
        assert_eq!(down, [false, true, true]);
    }
}
