//! What the body is inside, and getting it out.

use glam::Vec3;

use super::Probes;
use crate::Hit;

const PUSH_ROUNDS: usize = 8;
/// Places to escape to lie this many times further out each, so that a mountain takes no more
/// queries than a room.
const WIDENING: f32 = 1.3;
const MOST_DISTANCES: usize = 28;
/// The most places at which a way out is checked to be still inside.
const MOST_SAMPLES: f32 = 32.0;

impl Probes<'_> {
    /// Visits each sensor on a solid layer that is within `margin` of the whole body, down to its
    /// soles. One of many parts is visited many times.
    #[inline]
    pub fn triggers(&self, feet: Vec3, margin: f32, mut visit: impl FnMut(&Hit)) {
        let mut whole = self.capsule(feet);
        whole.spine[0] -= self.up * self.body.underside;
        if whole.inflated(margin).is_finite() {
            self.world.sensors(whole, margin, &mut |hit| {
                if hit.surface.layers & self.body.layers.solid != 0 {
                    visit(&hit);
                }
            });
        }
    }

    /// How deep the capsule is inside anything.
    pub fn overlap(&self, feet: Vec3) -> f32 {
        self.contacts(feet, 0.0).iter().fold(0.0, |deepest, hit| deepest.max(-hit.distance))
    }

    /// A short move that restores the skin's gap to all of `contacts`, as far as they allow it.
    pub fn push_out(&self, contacts: &[Hit]) -> Vec3 {
        let mut push = Vec3::ZERO;
        for _ in 0..PUSH_ROUNDS {
            for hit in contacts {
                let short = self.body.margin() - hit.distance - push.dot(hit.normal);
                push += hit.normal * short.max(0.0);
            }
        }
        push
    }

    /// The nearest place where a buried body is free, searched upward and all around. The way there
    /// only ever leaves solids: it crosses no wall or floor that the body is not inside.
    pub fn escape(&self, feet: Vec3) -> Option<Vec3> {
        let (a, b) = self.up.any_orthonormal_pair();
        let (c, d) = ((a + b).normalize(), (a - b).normalize());
        let directions = [self.up, a, -a, b, -b, c, -c, d, -d];
        let distances = std::iter::successors(Some(self.body.radius), |last| Some(last * WIDENING));
        let [low, high] = self.capsule(feet).spine;
        let mut moves =
            distances.take(MOST_DISTANCES).flat_map(|far| directions.map(|way| (way, far)));
        let (way, far) = moves.find(|&(way, far)| {
            self.contacts(feet + way * far, 0.0).is_empty()
                && self.only_leaves(low.midpoint(high), way, far)
        })?;
        Some(feet + way * far)
    }

    /// Whether a line from `start` is inside solids for a while, or not at all, and then meets nothing.
    fn only_leaves(&self, start: Vec3, way: Vec3, distance: f32) -> bool {
        let skin = self.body.margin();
        let is_inside = |far: f32| {
            self.solid_ray(start + way * far, way, skin).is_some_and(|hit| hit.distance == 0.0)
        };
        if !is_inside(0.0) {
            return self.solid_ray(start, way, distance).is_none();
        }
        // Seen from its free end, the line must run straight into what the body is buried in.
        let entry = self.solid_ray(start + way * distance, -way, distance);
        let buried = entry.map_or(0.0, |entry| distance - entry.distance - skin).max(0.0);
        let samples = (buried / self.body.radius).ceil().clamp(1.0, MOST_SAMPLES);
        (1..=samples as u8).all(|sample| is_inside(buried * f32::from(sample) / samples))
    }
}
