//! Holding the character to a plane, for a side-scroller.

use glam::Vec3;

use crate::input::{FARTHEST, Input, Lane};
use crate::motor::Motor;

/// The least speed at which it is brought back, in metres per second for the default body.
const RETURN_SPEED: f32 = 4.0;
const BEND_SHARE: f32 = 0.5;
/// A lip that runs within 45 degrees of the plane can be shimmied along.
const ALONG_COSINE: f32 = 0.707;

/// A lane that is known to be one.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    point: Vec3,
    normal: Vec3,
}

impl Plane {
    #[inline]
    pub(super) fn of(lane: Option<&Lane>, up: Vec3) -> Option<Self> {
        let Lane { point, along } =
            *lane.filter(|lane| lane.point.abs().element_sum() < FARTHEST)?;
        Some(Self { point, normal: up.cross(along).try_normalize()? })
    }

    /// Takes out of `input` what would leave the plane, for a character with this `heading`.
    pub(super) fn narrow(&self, input: &mut Input, heading: Vec3) {
        input.movement = input.movement.reject_from_normalized(self.normal);
        input.shimmy *= f32::from(heading.dot(self.normal).abs() > ALONG_COSINE);
    }

    /// Brings back a body that has moved from `start` in a tick of `dt`. What it hangs from has the
    /// last word.
    #[inline(never)]
    pub(super) fn hold(&self, motor: &mut Motor, start: Vec3, dt: f32) {
        if motor.support.is_attached() {
            return;
        }
        // Its pushes go through the middle of a body, and turn none out of the plane.
        for push in &mut motor.tick.command.pushes {
            let middle = motor.probes.bulk(push.collider).map_or(push.point, |it| it.pose.position);
            push.point += (middle - push.point).project_onto_normalized(self.normal);
            push.impulse = push.impulse.reject_from_normalized(self.normal);
        }
        let off = |feet: Vec3| (feet - self.point).dot(self.normal);
        let level = motor.probes.horizontal(motor.memory.velocity);
        let along = level.reject_from_normalized(self.normal);
        motor.memory.velocity += along - level;
        for drift in [&mut motor.memory.drift, &mut motor.memory.own_drift] {
            *drift = drift.reject_from_normalized(self.normal);
        }

        // What this tick took it out by is undone at once. A bend takes a share of the stride.
        let (strayed, stride) = (
            (off(motor.feet) - off(start)).abs(),
            motor.probes.horizontal(motor.feet - start).length(),
        );
        let most =
            strayed + (RETURN_SPEED * motor.probes.body().scale * dt).max(BEND_SHARE * stride);
        let back = -self.normal * off(motor.feet).clamp(-most, most);
        let walls = motor.probes.slide_horizontally(&mut motor.feet, back);
        if !walls.is_empty() && off(motor.feet).abs() > off(start).abs() + motor.margin() / 100.0 {
            // A slanting wall has led it aside, so that stride is taken back.
            let stride = motor.probes.horizontal(start - motor.feet);
            motor.probes.slide_horizontally(&mut motor.feet, stride);
            motor.memory.velocity -= along;
        }
    }
}
