//! Pushing loose bodies, and standing on them.

use glam::Vec3;
use ledge_core::{Ground, Hit, Mobility};

use super::context::Motor;
use crate::command::Push;

/// A push at a corner moves that corner several times as fast as the body, so each takes only
/// this share of what would bring the whole body up to speed.
const CATCH_UP_SHARE: f32 = 0.35;
/// The most acceleration, in metres per second squared, that the weight gives a body. A full
/// weight would drive a light one through the floor.
const HARDEST_PRESS: f32 = 20.0;

impl Motor<'_> {
    /// Pushes a loose body that is in the way, up to the character's own speed.
    pub(crate) fn push(&mut self, hit: &Hit) {
        let Some(frame) = self.probes.frame(hit.surface.frame) else { return };
        let speed = frame.velocity_at(hit.point);
        let short = (speed - self.memory.velocity).dot(hit.normal).max(0.0);
        let impulse =
            (frame.mass * short * CATCH_UP_SHARE).min(self.settings.contact.push_force * self.dt);
        self.add_push(Push {
            frame: hit.surface.frame,
            point: hit.point,
            impulse: -hit.normal * impulse,
        });
    }

    /// Presses down on loose ground.
    #[inline]
    pub(crate) fn weigh_on(&mut self, ground: &Ground) {
        if ground.surface.mobility == Mobility::Loose {
            let force = self.settings.contact.weight.min(self.frame.mass * HARDEST_PRESS);
            self.add_push(Push {
                frame: ground.surface.frame,
                point: ground.point,
                impulse: -self.up * force * self.dt,
            });
        }
    }

    /// A body does not respond between the steps of one tick, so it is pushed only once in it.
    fn add_push(&mut self, push: Push) {
        let pushes = &mut self.command.pushes;
        let is_new = pushes.iter().all(|known| known.frame != push.frame);
        if is_new && !pushes.is_full() && push.impulse != Vec3::ZERO && push.impulse.is_finite() {
            pushes.push(push);
        }
    }
}
