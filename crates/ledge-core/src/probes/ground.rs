//! What is under the soles.

use glam::Vec3;

use super::Probes;
use crate::surface::Role;
use crate::{Capsule, Hit, Surface};

/// The foot's radius as a share of the body's: wide enough to bridge a grate, and narrow enough
/// that the capsule meets a kerb before the foot can sense one that is too high.
const FOOT_SHARE: f32 = 0.5;
/// A normal this near to up needs no ray to confirm it.
const FLAT_COSINE: f32 = 0.99999;
/// How far past an edge its top is sampled.
const EDGE_INSET: f32 = 0.004;

/// A surface under the soles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// How far the soles are above it. It is negative when they have sunk in.
    pub gap: f32,
    /// Where the foot touches it.
    pub point: Vec3,
    /// The normal of its face, even where the foot is on an edge.
    pub normal: Vec3,
    /// The collider.
    pub surface: Surface,
}

/// What the ground probe found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footing {
    /// Ground to stand on.
    Walkable(Ground),
    /// A slope over the limit, straight under the body.
    Steep(Ground),
    /// Nothing in range.
    Air,
}

impl Footing {
    /// The ground, if it can be stood on.
    #[inline]
    pub fn walkable(self) -> Option<Ground> {
        if let Self::Walkable(ground) = self { Some(ground) } else { None }
    }
}

impl Probes<'_> {
    /// Looks for ground from a step above the soles to `range` below them, with the foot's width.
    #[inline(always)]
    pub fn ground(&self, feet: Vec3, range: f32) -> Footing {
        let (origin, depth) = self.foot_path(feet, range);
        let foot = Capsule::sphere(origin, self.foot_radius());
        let Some(touch) = self.cast(Role::Ground, foot, -self.up, depth) else {
            return Footing::Air;
        };
        let under_foot = if touch.normal.dot(self.up) > FLAT_COSINE {
            Some(Ground { normal: self.up, ..self.ground_at(feet, &touch) })
        } else {
            self.face_at(feet, &touch)
        };
        match under_foot {
            Some(ground) if self.is_in_range(&ground, range) && self.is_walkable(ground.normal) => {
                Footing::Walkable(ground)
            }
            // The side of the foot met a wall or a high kerb, which may hide a floor.
            _ => match self.ground_straight_below(feet, range) {
                walkable @ Footing::Walkable(_) => walkable,
                other => self.across_a_gap(feet, &touch, range).map_or(other, Footing::Walkable),
            },
        }
    }

    /// The first ground that is as near as the body's width to the soles, down to `range` below them.
    pub fn ground_rim(&self, feet: Vec3, range: f32) -> Option<Hit> {
        let (origin, depth) = self.foot_path(feet, range);
        let body = Capsule::sphere(origin, self.body.radius + self.body.margin());
        self.cast(Role::Ground, body, -self.up, depth)
    }

    /// How far past an edge the soles still find it.
    #[inline]
    pub fn foot_radius(&self) -> f32 {
        self.body.radius * FOOT_SHARE
    }

    /// The ground of a foot that is wedged in a gap, as between the bars of a grate.
    fn across_a_gap(&self, feet: Vec3, touch: &Hit, range: f32) -> Option<Ground> {
        let side = self.ground_at(feet, touch);
        let width = 2.0 * self.foot_radius() + self.body.margin();
        (self.is_in_range(&side, range) && self.is_a_trough(&side, 0.0, width))
            .then_some(Ground { normal: self.up, ..side })
    }

    /// Where the foot starts, and how far down it goes.
    #[inline]
    fn foot_path(&self, feet: Vec3, range: f32) -> (Vec3, f32) {
        let start = self.body.underside + self.body.radius;
        (feet + self.up * start, start + range)
    }

    fn ground_straight_below(&self, feet: Vec3, range: f32) -> Footing {
        let (origin, depth) = self.foot_path(feet, range);
        let below = self.ray(Role::Ground, origin, -self.up, depth);
        let ground = below.map(|hit| self.ground_at(feet, &hit));
        match ground.filter(|ground| self.is_in_range(ground, range)) {
            Some(ground) if self.is_walkable(ground.normal) => Footing::Walkable(ground),
            Some(ground)
                if self.is_a_trough(&ground, self.body.margin(), self.foot_radius())
                    || self.is_low(&ground) =>
            {
                Footing::Walkable(Ground { normal: self.up, ..ground })
            }
            Some(ground) => Footing::Steep(ground),
            None => Footing::Air,
        }
    }

    #[inline]
    fn is_in_range(&self, ground: &Ground, range: f32) -> bool {
        (-self.body.step_height - self.body.margin()..=range).contains(&ground.gap)
    }

    #[inline]
    fn is_walkable(&self, normal: Vec3) -> bool {
        normal.dot(self.up) >= self.body.slope_cosine
    }

    #[inline]
    fn ground_at(&self, feet: Vec3, hit: &Hit) -> Ground {
        let gap = (feet - hit.point).dot(self.up);
        Ground { gap, point: hit.point, normal: hit.normal, surface: hit.surface }
    }

    /// The face that the foot touched. On an edge the cast's normal is not the face's.
    fn face_at(&self, feet: Vec3, touch: &Hit) -> Option<Ground> {
        let inset = self.sized(EDGE_INSET);
        let above = touch.point - self.horizontal(touch.normal).normalize_or_zero() * inset;
        let face = self.ray(Role::Ground, above + self.up * 4.0 * inset, -self.up, 8.0 * inset)?;
        let mut ground = self.ground_at(feet, &face);
        // On a slope the foot touches uphill of the soles, which belong on the plane itself.
        let over_plane = (feet - face.point).dot(face.normal) / face.normal.dot(self.up).max(0.1);
        ground.gap = ground.gap.max(over_plane);
        (face.distance > 0.0).then_some(ground)
    }

    /// Whether a steep face has an opposite one within `width`, `height` above it. There is nowhere
    /// to slide from there, so it is ground.
    fn is_a_trough(&self, slope: &Ground, height: f32, width: f32) -> bool {
        let downhill = self.horizontal(slope.normal).normalize_or_zero();
        let origin = slope.point + self.up * height + downhill * self.body.margin() / 10.0;
        self.ray(Role::Ground, origin, downhill, width).is_some_and(|far| {
            far.distance > 0.0 && self.horizontal(far.normal).dot(downhill) < 0.0
        })
    }

    /// Whether a steep face ends within a step of the level ground below it, as the bevel of a
    /// step or the side of a low ridge does.
    fn is_low(&self, slope: &Ground) -> bool {
        let step = self.body.step_height;
        let (downhill, sine) = self.horizontal(slope.normal).normalize_and_length();
        let run = step * slope.normal.dot(self.up) / sine.max(0.1) + self.body.margin();
        let surface_toward = |way: Vec3| {
            let origin = slope.point + way * run + self.up * step;
            let hit = self.ray(Role::Ground, origin, -self.up, 2.0 * step)?;
            (hit.distance > 0.0).then_some((step - hit.distance, hit.normal))
        };
        let Some((foot, _)) = surface_toward(downhill).filter(|it| self.is_walkable(it.1)) else {
            return false;
        };
        // A mesh has no inside, so a ray from within a taller bank would find whatever lies under that.
        let over = slope.point + self.up * (step + foot.min(0.0) + self.body.margin() / 2.0);
        self.ray(Role::Ground, over, -downhill, run).is_none()
            && surface_toward(-downhill).is_none_or(|(top, normal)| {
                match self.is_walkable(normal) {
                    true => top - foot <= step,
                    false => normal.dot(downhill) <= 0.0,
                }
            })
    }
}
