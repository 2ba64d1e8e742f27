//! Pushing loose bodies, and standing on them.

use glam::{Quat, Vec3};
use ledge_core::{BodyKind, ColliderState, Ground, Hit, Surface};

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
/// In radians per second, and in metres per second for the default body.
const TUMBLING_SPEED: f32 = 2.0;
const FALLING_SPEED: f32 = 3.0;
/// Pushes on one body that are within this many radians of each other are one push.
const ALIKE_ANGLE: f32 = 1.0;

impl Motor<'_> {
    /// Pushes a loose body that is in the way, up to the character's own speed.
    pub(crate) fn push_aside(&mut self, hit: &Hit) {
        let Some(state) = self.probes.collider_state(hit.surface.collider) else { return };
        let speed = state.velocity_at(hit.point);
        let short = (speed - self.memory.velocity).dot(hit.normal).max(0.0);
        let impulse = -hit.normal * self.settings.contact.push_force * self.dt;
        // The body does not respond between the steps of one tick, so this holds for them all.
        let most = state.mass * short * CATCH_UP_SHARE;
        self.add_push(Push { collider: hit.surface.collider, point: hit.point, impulse }, most);
    }

    /// Meets the loose bodies of `movers` that would come into it in this tick of `dt`. The solver would see
    /// them only once they had.
    #[inline]
    pub(crate) fn fend_off(&mut self, movers: &[Hit], dt: f32) {
        if movers.iter().any(|hit| hit.surface.body_kind == BodyKind::Dynamic) {
            self.collide(dt);
        }
    }

    #[cold]
    fn collide(&mut self, dt: f32) {
        for hit in &self.probes.movers(self.feet, self.probes.body().radius) {
            let state = self.probes.collider_state(hit.surface.collider);
            let Some(state) = state.filter(|_| hit.surface.body_kind == BodyKind::Dynamic) else {
                continue;
            };
            let (normal, depth) = self.coming_overlap(hit, &state, dt);
            if depth > self.margin() {
                let room = self.room_behind(hit, -normal * depth);
                let share = (state.mass / (state.mass + self.tuning.mass()).max(f32::EPSILON))
                    .max(1.0 - room);
                let impulse = -normal * state.mass * (1.0 - share) * depth / dt;
                self.add_push(
                    Push { collider: hit.surface.collider, point: state.pose.position, impulse },
                    f32::MAX,
                );
                let shove = self.probes.horizontal(normal) * share * depth;
                self.probes.slide_horizontally(&mut self.feet, shove);
                // In slow time it is met again and again, for the speed that it has been given does not take it away.
                let (way, speed) = (shove / dt).normalize_and_length();
                let unused = self.memory.velocity.dot(way) * (1.0 - self.tick.time_scale).max(0.0);
                let given = shove / dt - way * unused.max(0.0).min(speed);
                self.memory.velocity += given * f32::from(!self.support.is_attached());
            }
        }
    }

    /// The share of a `shove` that the scenery leaves room for, behind the loose body that is `nearest` there.
    fn room_behind(&self, nearest: &Hit, shove: Vec3) -> f32 {
        let Some(bulk) = self.probes.bulk(nearest.surface.collider) else { return 1.0 };
        let (moved, _) = self.probes.ignoring(Some(bulk.body)).slide_bulk(&bulk, shove);
        (moved.dot(shove) / shove.length_squared()).clamp(0.0, 1.0)
    }

    /// The way out of the loose body that is `nearest` there, and how deep it will have come after `dt`.
    fn coming_overlap(&self, nearest: &Hit, state: &ColliderState, dt: f32) -> (Vec3, f32) {
        let approach = state.velocity_at(nearest.point).dot(nearest.normal) * dt;
        let (straight, rebound) =
            (approach - nearest.distance.max(0.0), self.rebound(nearest, state.velocity * dt));

        // The nearest point of a body that spins is not the one that hits. So the character is put where
        // it will be as that body sees it.
        let (origin, spin) =
            (state.pose.position, Quat::from_scaled_axis(state.angular_velocity * dt));
        let feet = origin + spin.conjugate() * (self.feet - origin - state.velocity * dt);
        let probes = self.probes.only(nearest.surface.body).tilted(spin.conjugate() * self.up);
        let later = probes.contacts(feet, rebound);
        let later =
            later.nearest().map(|it| (spin * it.normal, nearest.distance.min(0.0) - it.distance));
        let (normal, depth) =
            later.filter(|&(_, depth)| depth > straight).unwrap_or((nearest.normal, straight));
        (normal, depth + rebound)
    }

    /// How far the loose body that is `nearest` there may be thrown aside by what it strikes on its `way`:
    /// as far as it would have gone into that. Only the solver will know to which side.
    fn rebound(&self, nearest: &Hit, way: Vec3) -> f32 {
        let could_reach = way.length() > nearest.distance.max(0.0) + self.margin();
        let bulk = could_reach.then(|| self.probes.bulk(nearest.surface.collider)).flatten();
        let Some(bulk) = bulk else { return 0.0 };
        let (_, struck) = self.probes.ignoring(Some(bulk.body)).slide_bulk(&bulk, way);
        struck.iter().map(|hit| -way.dot(hit.normal)).fold(0.0, f32::max)
    }

    /// How far a rider goes along with a light body that tumbles or falls under its feet: not round, and not down.
    /// It may be stopped at any moment, and the rider must not be carried on into it.
    #[inline]
    pub(crate) fn tumbling(&self, state: &ColliderState, last_spin: Vec3) -> Option<ColliderState> {
        let (spin, rising) =
            (state.angular_velocity.length().max(last_spin.length()), state.velocity.dot(self.up));
        let is_astir = spin > TUMBLING_SPEED || rising < -FALLING_SPEED * self.probes.body().scale;
        (self.tuning.outweighs(state) && is_astir && !self.support.is_attached()).then(|| {
            let mut state = *state;
            state.velocity -= self.up * rising.min(0.0);
            state
        })
    }

    /// Presses down on loose ground for some `seconds` of the world's time.
    #[inline]
    pub(crate) fn weigh_on(&mut self, ground: &Ground, seconds: f32) {
        if ground.surface.body_kind == BodyKind::Dynamic {
            let force = self.settings.contact.weight.min(self.parent_state.mass * HARDEST_PRESS);
            let impulse = -self.up * force * seconds;
            self.add_push(
                Push { collider: ground.surface.collider, point: ground.point, impulse },
                f32::MAX,
            );
        }
    }

    /// Hits a loose body from above at `speed`.
    pub(crate) fn pound(&mut self, surface: &Surface, point: Vec3, speed: f32) {
        if let Some(state) = self.probes.collider_state(surface.collider) {
            let impulse = -self.up * speed * self.tuning.mass();
            let most = state.mass * HARDEST_POUND * self.probes.body().scale;
            self.add_push(Push { collider: surface.collider, point, impulse }, most);
        }
    }

    /// Adds to what earlier steps of this tick gave the same body the same way, up to `most`.
    pub(super) fn add_push(&mut self, push: Push, most: f32) {
        if !push.impulse.is_finite() || push.impulse == Vec3::ZERO || most <= 0.0 {
            return;
        }
        let pushes = &mut self.tick.command.pushes;
        let is_alike = |known: &&mut Push| {
            known.collider == push.collider
                && known.impulse.angle_between(push.impulse) < ALIKE_ANGLE
        };
        match pushes.iter_mut().find(is_alike) {
            Some(known) => {
                let most = most.max(known.impulse.length());
                known.impulse = (known.impulse + push.impulse).clamp_length_max(most)
            }
            None => {
                _ = pushes.try_push(Push { impulse: push.impulse.clamp_length_max(most), ..push })
            }
        }
    }
}
