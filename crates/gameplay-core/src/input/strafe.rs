//! What a stick means while the camera is locked on: forward goes to the target, and sideways goes round it.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use player_fsm::{Controller, State, math};

/// By how many radians a swimmer steers inward for each metre that it has strayed, for the default body.
const LEAN_RATE: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strafe {
    /// The radians by which it steers to the left of the stick. A swimmer's course trails its strokes, so one that only
    /// swam square to its target would spiral away.
    lean: f32,
}

impl Strafe {
    /// The `stick` as the camera sees it, for a tick of `dt`. The camera has `seen` a vector as right and forward.
    pub(super) fn read(
        &mut self,
        stick: Vec2,
        target: Vec3,
        controller: &Controller,
        seen: impl Fn(Vec3) -> Vec2,
        dt: f32,
    ) -> Vec2 {
        let (velocity, dt) =
            (seen(controller.character().own_velocity()), controller.time_scale() * dt);
        let target = seen(target - controller.feet());
        let (inward, far) = target.normalize_and_length();
        let (tuning, across) = (controller.tuning(), velocity.perp_dot(inward));
        let strayed = (stick.normalize_or_zero().y * velocity.length() - velocity.dot(inward)) * dt;
        // No more than the drag can account for, or it would stall against a bank that turns it aside.
        let most = math::atan2(across.abs(), far * tuning.swim_drag());
        let lean = self.lean.abs() + LEAN_RATE * strayed / tuning.body().scale;
        let is_lagging = controller.state() == State::Swim && across * stick.x > 0.0 && lean > 0.0;
        self.lean = if is_lagging { lean.min(most).copysign(across) } else { 0.0 };

        // A strafe that is square to its target at the middle of the step keeps its distance.
        let target = target - velocity * dt / 2.0;
        // A camera that is locked on stands aside and lags. For one that looks elsewhere, its own axes count more and more.
        let angle = math::atan2(-target.x, target.y);
        let turn = angle.abs().min((PI - angle.abs()) / 2.0).copysign(angle) + self.lean;
        if turn.is_finite() { Vec2::from_angle(turn).rotate(stick) } else { stick }
    }
}
