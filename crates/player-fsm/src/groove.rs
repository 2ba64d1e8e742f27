//! Keeping loose bodies in a side-scroller's lane.

use glam::Vec3;
use ledge_core::LooseBody;

use crate::input::Lane;

/// A body that goes across the lane faster than this, in metres per second, is only passing.
const PASSING_SPEED: f32 = 0.2;
/// The fastest that one is brought back, in radii of the character a second, and the share of the way that it comes in a tick.
const RETURN_SPEED: f32 = 3.0;
const RETURN_SHARE: f32 = 0.5;
/// One that is this many metres out has been put there by the game.
const FURTHEST: f32 = 2.0;

/// Holds one loose body to a [`Lane`], once it is in the way of whoever walks there.
///
/// What stands in the background is left alone, and so is what flies or rolls across.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Groove {
    /// How far the body is kept from the lane's plane.
    depth: Option<f32>,
}

impl Groove {
    /// Call this in place of [`hold`](Self::hold) while its body is carried. One that was in the lane is let go into its middle.
    pub fn carry(&mut self) {
        self.depth = self.depth.map(|_| 0.0);
    }

    /// The velocity and the angular velocity to give `body` for a step of `dt` seconds, if it is in the `lane` of
    /// a character with this `up` and `radius`.
    pub fn hold(
        &mut self,
        body: &LooseBody,
        lane: &Lane,
        up: Vec3,
        radius: f32,
        dt: f32,
    ) -> Option<[Vec3; 2]> {
        let normal = up.cross(lane.along).try_normalize()?;
        let (off, across) =
            ((body.bulk.pose.position - lane.point).dot(normal), body.velocity.dot(normal));
        let is_in_the_way =
            off.abs() < body.bulk.extent(normal) + radius && across.abs() < PASSING_SPEED;
        self.depth =
            self.depth.filter(|it| (it - off).abs() < FURTHEST).or(is_in_the_way.then_some(off));
        let back = ((self.depth? - off) * RETURN_SHARE / dt)
            .max(-RETURN_SPEED * radius)
            .min(RETURN_SPEED * radius);
        let velocities = [
            body.velocity + normal * (back - across),
            body.angular_velocity.project_onto_normalized(normal),
        ];
        velocities.iter().all(|it| it.is_finite()).then_some(velocities)
    }
}
