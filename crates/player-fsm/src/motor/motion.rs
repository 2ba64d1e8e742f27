//! The smallest changes to the body, which every way of moving is made of.

use float_core::math;
use glam::Vec3;

use super::context::Motor;
use crate::event::Event;

impl Motor<'_> {
    /// Fires an event, such as an [`Event::Custom`].
    pub fn emit(&mut self, event: Event) {
        tracing::debug!(?event);
        if self.tick.command.events.try_push(event).is_err() {
            tracing::warn!(?event, "too many events in one tick; this one is dropped");
        }
    }

    pub(crate) fn crush(&mut self) {
        if !std::mem::replace(&mut self.memory.crushed, true) {
            self.emit(Event::Crushed);
        }
    }

    pub(crate) fn set_rising_speed(&mut self, speed: f32) {
        self.memory.velocity = self.probes.horizontal(self.memory.velocity) + self.up * speed;
    }

    /// Takes away the part of its velocity that goes into a surface.
    pub(crate) fn stop_against(&mut self, normal: Vec3) {
        self.memory.velocity -= normal * self.memory.velocity.dot(normal).min(0.0);
    }

    /// Moves straight up or down as far as there is room, and returns how far that was.
    #[inline]
    pub(crate) fn rise(&mut self, height: f32) -> f32 {
        let blocked = self.probes.sweep(self.feet, self.up * height.signum(), height.abs());
        let risen = blocked.map_or(height, |hit| hit.distance.copysign(height));
        self.feet += self.up * risen;
        risen
    }

    /// Turns the heading toward the horizontal part of a `direction`, by at most `angle` radians.
    #[inline]
    pub fn turn_toward(&mut self, direction: Vec3, angle: f32) {
        let (heading, left) = (self.memory.heading, self.up.cross(self.memory.heading));
        let (along, across) = (direction.dot(heading), direction.dot(left));
        let is_there = across.abs() < 1e-6 * along;
        if angle > 0.0 && !is_there && direction.try_normalize().is_some() {
            let turn = math::atan2(across, along).min(angle).max(-angle);
            let (sine, cosine) = (math::sin(turn), math::cos(turn));
            self.memory.heading = (heading * cosine + left * sine).normalize_or(heading);
        }
    }
}
