//! Hand over hand: each hand stays planted until it has fallen a stride behind, then swings on.

use glam::Vec3;
use ledge_core::{ColliderId, Pose};

/// How far a hand falls behind before it moves, for the default body.
const STRIDE: f32 = 0.1;
/// A hand this near to a target that has stopped stays where it is.
const NEAR_ENOUGH: f32 = 0.015;
const SWING_SECONDS: f32 = 0.08;
/// How high a swinging hand lifts off the lip.
const SWING_LIFT: f32 = 0.035;

/// Both hands on a lip. Places are in the space of the collider that they hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hands {
    /// That collider.
    pub collider: ColliderId,
    planted: [Vec3; 2],
    targets: [Vec3; 2],
    /// The hand that is in the air, and how far it has got.
    swing: Option<(usize, f32)>,
}

impl Hands {
    /// Hands that are planted at their `targets`.
    pub(super) fn new(collider: ColliderId, targets: [Vec3; 2]) -> Self {
        Self { collider, planted: targets, targets, swing: None }
    }

    /// The same places in the world, kept in the space of another collider.
    pub(super) fn handed_over(self, from: &Pose, collider: ColliderId, to: &Pose) -> Self {
        let moved = |points: [Vec3; 2]| points.map(|point| to.to_local(from.to_world(point)));
        Self { collider, planted: moved(self.planted), targets: moved(self.targets), ..self }
    }

    /// Follows the `targets` for `dt` seconds, for a body of this `scale`.
    pub(super) fn advance(&mut self, targets: [Vec3; 2], scale: f32, dt: f32) {
        let has_stopped = self.targets[0].distance(targets[0]) < 1e-3 * scale && dt > 0.0;
        self.targets = targets;
        if let Some((hand, progress)) = &mut self.swing {
            *progress += dt / SWING_SECONDS;
            if *progress < 1.0 {
                return;
            }
            self.planted[*hand] = targets[*hand];
        }
        let behind = [0, 1].map(|hand| self.planted[hand].distance(targets[hand]) / scale);
        let hand = usize::from(behind[1] > behind[0]);
        self.swing =
            (behind[hand] > if has_stopped { NEAR_ENOUGH } else { STRIDE }).then_some((hand, 0.0));
    }

    /// Where the left and the right hand are in the world, with the collider at `pose`.
    pub(super) fn places(&self, pose: &Pose, up: Vec3, scale: f32) -> [Vec3; 2] {
        [0, 1].map(|hand| {
            let progress = self.swing.filter(|swing| swing.0 == hand).map_or(0.0, |swing| swing.1);
            let lift = up * SWING_LIFT * scale * 4.0 * progress * (1.0 - progress);
            pose.to_world(self.planted[hand].lerp(self.targets[hand], progress)) + lift
        })
    }
}
