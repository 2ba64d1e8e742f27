//! Turning a view with the mouse and the right stick.

use fyrox::engine::GraphicsContext;
use fyrox::event::{DeviceEvent, Event, WindowEvent};
use fyrox::gui::message::KeyCode;
use glam::Vec2;

use super::{Target, cursor};
use crate::input::{PadChoice, devices};
use crate::prelude::*;

/// How a camera answers the mouse and the right stick.
#[derive(Clone, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Look {
    /// Whether it answers at all. Switching it off, as for a menu, also frees the cursor.
    pub enabled: InheritableVariable<bool>,
    /// The turn for each unit of mouse motion (°).
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01)]
    pub mouse_sensitivity: InheritableVariable<f32>,
    /// The turn at full stick (°/s), and for a finger that crosses the screen's shorter side (°).
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 10.0)]
    pub stick_speed: InheritableVariable<f32>,
    /// Pushing away looks down.
    pub invert_y: InheritableVariable<bool>,
    /// Hides and holds the cursor. Escape frees it, and a click takes it back.
    pub capture_cursor: InheritableVariable<bool>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            enabled: true.into(),
            mouse_sensitivity: 0.15.into(),
            stick_speed: 180.0.into(),
            invert_y: false.into(),
            capture_cursor: true.into(),
        }
    }
}

/// The mouse, and the cursor that it holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Pointer {
    /// Fyrox keeps only the last mouse event of a tick, so they are added up here.
    mouse: Vec2,

    is_freed: bool,
    /// Since the cursor was last freed.
    was_clicked: bool,

    holds_cursor: bool,
}

impl Pointer {
    pub(super) fn take_event(&mut self, event: &Event<()>) {
        match event {
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } => {
                self.mouse += Vec2::new(delta.0 as f32, delta.1 as f32)
            }
            Event::WindowEvent { event: WindowEvent::MouseInput { .. }, .. } => {
                (self.is_freed, self.was_clicked) = (false, true);
                cursor::take_again();
            }
            Event::WindowEvent { event: WindowEvent::Focused(focused), .. } => {
                self.is_freed = !focused
            }
            _ if devices::key_change(event) == Some((KeyCode::Escape, true)) => self.escape(),
            _ => {}
        }
        self.was_clicked &= !self.is_freed;
    }

    /// An Escape that comes while it holds no cursor is the game's, to close its menu with.
    fn escape(&mut self) {
        (self.is_freed, self.was_clicked) = (self.is_freed || self.holds_cursor, false);
    }

    /// How many degrees the player has turned the view since the last update.
    pub(super) fn take_turn(
        &mut self,
        look: &Look,
        target: &Target,
        context: &ScriptContext,
    ) -> Vec2 {
        if self.holds_cursor && cursor::was_taken_back() {
            (self.is_freed, self.was_clicked) = (true, false);
        }
        let wants_cursor = *look.enabled && *look.capture_cursor && target.has_mouse;
        self.is_freed &= wants_cursor;
        let is_free = self.is_freed || (wants_cursor && cursor::NEEDS_A_CLICK && !self.was_clicked);
        self.hold_cursor(wants_cursor && !is_free, context.graphics_context);
        let mouse = std::mem::take(&mut self.mouse)
            * if is_free || !target.has_mouse { 0.0 } else { *look.mouse_sensitivity };
        let pad = target.pad.or_else(|| devices::real_gamepad(context, PadChoice::All));
        let stick = pad.unwrap_or_default().right_stick();
        let turn =
            mouse + (Vec2::new(stick.x, -stick.y) * context.dt + target.drag) * *look.stick_speed;
        turn * Vec2::new(1.0, if *look.invert_y { -1.0 } else { 1.0 }) * f32::from(*look.enabled)
    }

    pub(super) fn hold_cursor(&mut self, hold: bool, graphics: &GraphicsContext) {
        match (std::mem::replace(&mut self.holds_cursor, hold), hold) {
            (_, true) => cursor::hold(graphics),
            (true, false) => cursor::free(graphics),
            (false, false) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    fn escape_frees_only_a_cursor_that_is_held(#[values(false, true)] holds_cursor: bool) {
        let mut view = Pointer { holds_cursor, ..Pointer::default() };
        view.escape();
        assert_eq!(view.is_freed, holds_cursor);
    }
}
