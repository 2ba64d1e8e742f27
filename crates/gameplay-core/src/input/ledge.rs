//! What a stick means on a ledge.

use glam::{Vec2, Vec3};

/// A stick must lean this far to count as a push.
const PUSH: f32 = 0.5;
/// Less sideways lean than this is a resting stick.
const REST: f32 = 0.2;
/// A camera that is nearly side-on gives no left and right, so the character's own are used.
const SIDE_ON: f32 = -0.2;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LedgeStick {
    /// Turns screen-right into the character's right. It holds for as long as the stick does, so
    /// that a corner never reverses the controls.
    latched: Option<f32>,
    /// How long forward has been held on the ledge. A push begun there counts as long enough.
    forward_seconds: Option<f32>,
}

impl LedgeStick {
    /// The shimmy, given the screen's right and the character's.
    pub(super) fn shimmy(
        &mut self,
        stick: Vec2,
        is_hanging: bool,
        screen_right: Vec3,
        own_right: Vec3,
    ) -> f32 {
        if !is_hanging || stick.x.abs() < REST {
            self.latched = None;
            return 0.0;
        }
        stick.x
            * *self.latched.get_or_insert(if screen_right.dot(own_right) < SIDE_ON {
                -1.0
            } else {
                1.0
            })
    }

    /// Whether to climb: on a fresh push forward, or on one held for `delay` since the grab.
    pub(super) fn climb(&mut self, stick: Vec2, is_hanging: bool, delay: f32, dt: f32) -> bool {
        let is_forward = stick.y > PUSH && stick.y > 1.2 * stick.x.abs();
        self.forward_seconds = is_forward.then_some(match self.forward_seconds {
            _ if !is_hanging => 0.0,
            Some(seconds) => seconds + dt,
            None => f32::INFINITY,
        });
        is_hanging && self.forward_seconds.is_some_and(|seconds| seconds >= delay)
    }
}
