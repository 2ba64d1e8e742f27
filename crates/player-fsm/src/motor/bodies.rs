//! Pushing loose bodies, and standing on them.

use glam::Vec3;
use ledge_core::{Frame, Ground, Hit, Mobility, Surface};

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
/// In radians per second, and in metres per second for the default body.
const TUMBLING_SPEED: f32 = 2.0;
const FALLING_SPEED: f32 = 3.0;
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

    /// Meets the loose bodies of `movers` that would come into it in this tick of `dt`. The solver would see
    /// them only once they had.
    #[inline]
    pub(crate) fn fend_off(&mut self, movers: &[Hit], dt: f32) {
        if movers.iter().any(|hit| hit.surface.mobility == Mobility::Loose) {
            self.collide(dt);
        }
    }

    #[cold]
    fn collide(&mut self, dt: f32) {
        for hit in &self.probes.movers(self.feet, self.probes.body().radius) {
            let frame = self.probes.frame(hit.surface.frame);
            let Some(frame) = frame.filter(|_| hit.surface.mobility == Mobility::Loose) else {
                continue;
            };
            let approach = frame.velocity_at(hit.point).dot(hit.normal);
            let depth = approach * dt - hit.distance.max(0.0);
            if depth > self.skin() {
                let share = frame.mass / (frame.mass + self.mass()).max(f32::EPSILON);
                let impulse = -hit.normal * frame.mass * (1.0 - share) * depth / dt;
                self.add_push(
                    Push { frame: hit.surface.frame, point: frame.pose.position, impulse },
                    f32::MAX,
                );
                let shove = self.probes.level(hit.normal) * share * depth;
                self.probes.slide_level(&mut self.feet, shove);
                self.memory.velocity += shove / dt * f32::from(!self.support.is_attached());
            }
        }
    }

    /// Whether `frame` is a loose body that is lighter than the character, and so crushes nobody.
    #[inline]
    pub(crate) fn is_light(&self, frame: &Frame) -> bool {
        frame.mass > 0.0 && frame.mass < self.mass()
    }

    /// How far a rider goes along with such a body that tumbles or falls under its feet: not round, and not down.
    /// It may be stopped at any moment, and the rider must not be carried on into it.
    #[inline]
    pub(crate) fn tumbling(&self, frame: &Frame, last_spin: Vec3) -> Option<Frame> {
        let (spin, rising) =
            (frame.angular_velocity.length().max(last_spin.length()), frame.velocity.dot(self.up));
        let is_astir = spin > TUMBLING_SPEED || rising < -FALLING_SPEED * self.probes.body().scale;
        (self.is_light(frame) && is_astir && !self.support.is_attached()).then(|| {
            let mut frame = *frame;
            frame.velocity -= self.up * rising.min(0.0);
            frame
        })
    }

    fn mass(&self) -> f32 {
        self.settings.contact.weight / EARTH_GRAVITY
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
            let impulse = -self.up * speed * self.mass();
            let most = frame.mass * HARDEST_POUND * self.probes.body().scale;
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
