//! Pushing loose bodies, and standing on them.

use glam::Vec3;
use ledge_core::{Ground, Hit, Mobility, Surface};

use super::context::Motor;
use crate::command::Push;

/// A push at a corner moves that corner several times as fast as the body, so each takes only
/// this share of what would bring the whole body up to speed.
const CATCH_UP_SHARE: f32 = 0.35;
/// The most acceleration, in metres per second squared, that the weight gives a body. A full
/// weight would drive a light one through the floor.
const HARDEST_PRESS: f32 = 20.0;
/// The most speed, in metres per second, that a stomp gives one, for the same reason.
const HARDEST_POUND: f32 = 4.0;
/// What a weight is divided by to give a mass.
const EARTH_GRAVITY: f32 = 9.81;
/// Pushes on one body that are within this many radians of each other are one push.
const ALIKE_ANGLE: f32 = 1.0;

impl Motor<'_> {
    /// Pushes a loose body that is in the way, up to the character's own speed.
    pub(crate) fn push(&mut self, hit: &Hit) {
        let Some(frame) = self.probes.frame(hit.surface.frame) else { return };
        let speed = frame.velocity_at(hit.point);
        let short = (speed - self.memory.velocity).dot(hit.normal).max(0.0);
        let impulse = -hit.normal * self.settings.contact.push_force * self.dt;
        // The body does not respond between the steps of one tick, so this holds for them all.
        let most = frame.mass * short * CATCH_UP_SHARE;
        self.add_push(Push { frame: hit.surface.frame, point: hit.point, impulse }, most);
    }

    /// Presses down on loose ground.
    #[inline]
    pub(crate) fn weigh_on(&mut self, ground: &Ground) {
        if ground.surface.mobility == Mobility::Loose {
            let force = self.settings.contact.weight.min(self.frame.mass * HARDEST_PRESS);
            let impulse = -self.up * force * self.dt;
            self.add_push(
                Push { frame: ground.surface.frame, point: ground.point, impulse },
                f32::MAX,
            );
        }
    }

    /// Hits a loose body from above at `speed`.
    pub(crate) fn pound(&mut self, surface: &Surface, point: Vec3, speed: f32) {
        if let Some(frame) = self.probes.frame(surface.frame) {
            let impulse = -self.up * speed * self.settings.contact.weight / EARTH_GRAVITY;
            let most = frame.mass * HARDEST_POUND;
            self.add_push(Push { frame: surface.frame, point, impulse }, most);
        }
    }

    /// Adds to what earlier steps of this tick gave the same body the same way, up to `most`.
    fn add_push(&mut self, push: Push, most: f32) {
        if !push.impulse.is_finite() || push.impulse == Vec3::ZERO || most <= 0.0 {
            return;
        }
        let pushes = &mut self.command.pushes;
        let is_alike = |known: &&mut Push| {
            known.frame == push.frame && known.impulse.angle_between(push.impulse) < ALIKE_ANGLE
        };
        match pushes.iter_mut().find(is_alike) {
            Some(known) => known.impulse = (known.impulse + push.impulse).clamp_length_max(most),
            None => {
                _ = pushes.try_push(Push { impulse: push.impulse.clamp_length_max(most), ..push })
            }
        }
    }
}
