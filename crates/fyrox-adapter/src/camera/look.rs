//! Turning a view with the mouse and the right stick.

use fyrox::engine::GraphicsContext;
use fyrox::event::{DeviceEvent, Event, WindowEvent};
use fyrox::gui::message::KeyCode;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Subject, cursor};
use crate::character::skin::facing;
use crate::input;
use crate::prelude::*;

/// The steepest view, in degrees. Straight up or down would have no heading.
const STEEPEST: f32 = 85.0;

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
    /// The turn at full stick (°/s).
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

/// Where a camera looks.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct View {
    /// The level heading. It is carried along as up changes, so a planet has no poles.
    pub forward: Vec3,
    /// Degrees below the horizon.
    pub pitch: f32,
    /// Seconds since the player last turned it.
    pub idle_seconds: f32,
    /// Fyrox keeps only the last mouse event of a tick, so they are added up here.
    #[serde(skip)]
    mouse: Vec2,
    #[serde(skip)]
    is_freed: bool,
    /// Since the cursor was last freed.
    #[serde(skip)]
    was_clicked: bool,
    #[serde(skip)]
    holds_cursor: bool,
}

impl View {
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
            _ if input::key_change(event) == Some((KeyCode::Escape, true)) => self.escape(),
            _ => {}
        }
        self.was_clicked &= !self.is_freed;
    }

    /// An Escape that comes while it holds no cursor is the game's, to close its menu with.
    fn escape(&mut self) {
        (self.is_freed, self.was_clicked) = (self.is_freed || self.holds_cursor, false);
    }

    /// Applies what the player did since the last update.
    pub(super) fn steer(&mut self, look: &Look, subject: &Subject, context: &ScriptContext) {
        let up = subject.up;
        if self.holds_cursor && cursor::was_taken_back() {
            (self.is_freed, self.was_clicked) = (true, false);
        }
        let wants_cursor = *look.enabled && *look.capture_cursor;
        self.is_freed &= wants_cursor;
        let is_free = self.is_freed || (wants_cursor && cursor::NEEDS_A_CLICK && !self.was_clicked);
        self.hold_cursor(wants_cursor && !is_free, context.graphics_context);
        let mouse =
            std::mem::take(&mut self.mouse) * if is_free { 0.0 } else { *look.mouse_sensitivity };
        let pad = subject.pad.or_else(|| input::real_gamepad(context));
        let stick = pad.unwrap_or_default().right_stick();
        let mut turn = mouse + Vec2::new(stick.x, -stick.y) * *look.stick_speed * context.dt;
        if !*look.enabled || !turn.is_finite() {
            turn = Vec2::ZERO;
        }
        self.idle_seconds = if turn == Vec2::ZERO { self.idle_seconds + context.dt } else { 0.0 };
        let turned = Quat::from_axis_angle(up, -turn.x.to_radians()) * self.forward;
        self.forward = turned.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
        self.aim(self.forward, self.pitch + if *look.invert_y { -turn.y } else { turn.y });
    }

    pub(super) fn aim(&mut self, forward: Vec3, pitch: f32) {
        self.forward = forward.normalize_or(self.forward);
        self.pitch = if pitch.is_nan() { 0.0 } else { pitch.clamp(-STEEPEST, STEEPEST) };
    }

    pub(super) fn rotation(&self, up: Vec3) -> Quat {
        facing(self.forward, up) * Quat::from_rotation_x(self.pitch.to_radians())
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
        let mut view = View { holds_cursor, ..View::default() };
        view.escape();
        assert_eq!(view.is_freed, holds_cursor);
    }
}
