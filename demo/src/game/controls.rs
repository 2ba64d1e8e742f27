//! The keys and buttons that work the menu.

use fyrox::event::{Event, TouchPhase, WindowEvent};
use fyrox::keyboard::{KeyCode, PhysicalKey};
use fyrox_adapter::input::{Gamepad, PadButton};

use crate::ui::Press;

/// A stick must lean this far to count as a press.
const PUSH: f32 = 0.6;

/// What a key or a button means to the game itself, rather than to the character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Signal {
    ToggleMenu,
    /// A finger has left the screen at this pixel.
    Tap(glam::Vec2),
    InMenu(Press),
}

pub(super) fn of_event(event: &Event<()>) -> Option<Signal> {
    if let Event::WindowEvent { event: WindowEvent::Touch(touch), .. } = event {
        let place = glam::Vec2::new(touch.location.x as f32, touch.location.y as f32);
        return (touch.phase == TouchPhase::Ended).then_some(Signal::Tap(place));
    }
    let Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. } = event else {
        return None;
    };
    let (PhysicalKey::Code(key), true) = (event.physical_key, event.state.is_pressed()) else {
        return None;
    };
    Some(match key {
        KeyCode::Escape if !event.repeat => Signal::ToggleMenu,
        KeyCode::ArrowUp | KeyCode::KeyW => Signal::InMenu(Press::Up),
        KeyCode::ArrowDown | KeyCode::KeyS => Signal::InMenu(Press::Down),
        KeyCode::ArrowLeft | KeyCode::KeyA => Signal::InMenu(Press::Left),
        KeyCode::ArrowRight | KeyCode::KeyD => Signal::InMenu(Press::Right),
        KeyCode::Enter if !event.repeat => Signal::InMenu(Press::Confirm),
        _ => return None,
    })
}

pub(super) fn of_gamepad(now: &Gamepad, before: &Gamepad) -> Option<Signal> {
    let pressed = |button| now.presses_since(before, button) > 0;
    let pushed =
        |way: glam::Vec2| now.left_stick().dot(way) > PUSH && before.left_stick().dot(way) <= PUSH;
    let signals = [
        (pressed(PadButton::Start), Signal::ToggleMenu),
        (pressed(PadButton::South), Signal::InMenu(Press::Confirm)),
        (pressed(PadButton::Up) || pushed(glam::Vec2::Y), Signal::InMenu(Press::Up)),
        (pressed(PadButton::Down) || pushed(glam::Vec2::NEG_Y), Signal::InMenu(Press::Down)),
        (pressed(PadButton::Left) || pushed(glam::Vec2::NEG_X), Signal::InMenu(Press::Left)),
        (pressed(PadButton::Right) || pushed(glam::Vec2::X), Signal::InMenu(Press::Right)),
    ];
    signals.into_iter().find_map(|(happened, signal)| happened.then_some(signal))
}
