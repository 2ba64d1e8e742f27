//! Moving the capsule without entering anything.

use glam::Vec3;

use super::{Hits, Probes, usable};
use crate::surface::Role;
use crate::{Capsule, Hit, Refusal};

const MOST_BOUNCES: usize = 4;
/// Shorter moves are rounding noise.
const SHORTEST_MOVE: f32 = 1e-7;
/// Each bounce leans this much away from its surface, so that a noisy normal cannot snag it.
const OVERCLIP: f32 = 1.001;

impl Probes<'_> {
    /// The first solid that the body would come within its skin of.
    #[inline(always)]
    pub fn sweep(&self, feet: Vec3, direction: Vec3, distance: f32) -> Option<Hit> {
        let (direction, distance) = usable(direction, distance);
        if self.has_room(feet, direction * distance, self.body.margin()) {
            return None;
        }
        self.cast_body(feet, direction, distance)
    }

    #[inline(never)]
    fn cast_body(&self, feet: Vec3, direction: Vec3, distance: f32) -> Option<Hit> {
        self.cast(Role::Solid, self.capsule(feet).inflated(self.body.margin()), direction, distance)
    }

    /// Moves `feet` by `motion`, sliding along whatever is in the way. Returns what was, in the
    /// order met, with the normals that it slid along.
    #[inline]
    pub fn slide(&self, feet: &mut Vec3, motion: Vec3) -> Hits {
        self.slide_by(feet, motion, |hit| hit.normal)
    }

    /// Like [`Probes::slide`], but everything except walkable ground acts as an upright wall, so
    /// the move gains no height on steep slopes and rims.
    #[inline]
    pub fn slide_horizontally(&self, feet: &mut Vec3, motion: Vec3) -> Hits {
        self.slide_by(feet, motion, |hit| {
            if self.is_walkable_face(hit) {
                hit.normal
            } else {
                self.horizontal(hit.normal).normalize_or(hit.normal)
            }
        })
    }

    /// The capsule meets an edge with a normal that can pass for a floor's; a ray tells them apart.
    fn is_walkable_face(&self, hit: &Hit) -> bool {
        let skin = self.body.margin();
        let beside = hit.point + self.horizontal(hit.normal).normalize_or_zero() * skin;
        hit.normal.dot(self.up) >= self.body.slope_cosine
            && self
                .ray(Role::Solid, beside + hit.normal * skin, -hit.normal, 2.0 * skin)
                .is_some_and(|face| face.normal.dot(hit.normal) > 0.999)
    }

    #[inline]
    fn slide_by(&self, feet: &mut Vec3, motion: Vec3, plane: impl Fn(&Hit) -> Vec3) -> Hits {
        if motion.length_squared() < SHORTEST_MOVE * SHORTEST_MOVE {
            return Hits::default();
        }
        if self.has_room(*feet, motion, self.body.margin()) {
            *feet += motion;
            return Hits::default();
        }
        self.bounce(self.capsule(Vec3::ZERO), feet, motion, plane)
    }

    #[inline(never)]
    pub(super) fn bounce(
        &self,
        shape: Capsule,
        feet: &mut Vec3,
        wanted: Vec3,
        plane: impl Fn(&Hit) -> Vec3,
    ) -> Hits {
        let mut blocked = Hits::default();
        let mut motion = wanted;
        while blocked.len() < MOST_BOUNCES {
            let (direction, distance) = motion.normalize_and_length();
            if distance < SHORTEST_MOVE || motion.dot(wanted) <= 0.0 {
                break;
            }
            let capsule = shape.moved(*feet).inflated(self.body.margin());
            let Some(mut hit) = self.cast(Role::Solid, capsule, direction, distance) else {
                *feet += motion;
                break;
            };
            *feet += direction * hit.distance;
            hit.normal = plane(&hit);
            motion = deflect(direction * (distance - hit.distance), hit.normal, &blocked);
            blocked.push(hit);
        }
        blocked.finish()
    }

    /// Whether the body can go straight from `from` to `to`.
    ///
    /// # Errors
    /// How far it gets.
    pub fn clearance(&self, from: Vec3, to: Vec3) -> Result<(), Refusal> {
        let (direction, allowed) = (to - from).normalize_and_length();
        // Half the skin lets the body pass along what it rests against.
        let capsule = self.capsule(from).inflated(self.body.margin() / 2.0);
        match self.cast(Role::Solid, capsule, direction, allowed) {
            Some(hit) => Err(Refusal::PathBlocked { measured: hit.distance, allowed }),
            None => Ok(()),
        }
    }

    /// Whether the body can follow a curve, given as its place at a progress from 0 to 1.
    ///
    /// # Errors
    /// How far it gets on the part that is blocked.
    pub fn clearance_along(&self, place_at: impl Fn(f32) -> Vec3) -> Result<(), Refusal> {
        const PARTS: u8 = 12;
        let place = |part: u8| place_at(f32::from(part) / f32::from(PARTS));
        (0..PARTS).try_for_each(|part| self.clearance(place(part), place(part + 1)))
    }

    /// The nearest solids within `margin` of the capsule.
    #[inline]
    pub fn contacts(&self, feet: Vec3, margin: f32) -> Hits {
        self.gather(Role::Solid, feet, margin)
    }

    /// The nearest solids within `margin` that are not fixed.
    #[inline]
    pub fn movers(&self, feet: Vec3, margin: f32) -> Hits {
        self.gather(Role::Mover, feet, margin)
    }

    #[inline]
    fn gather(&self, role: Role, feet: Vec3, margin: f32) -> Hits {
        if self.has_room(feet, Vec3::ZERO, margin) {
            return Hits::default();
        }
        self.ask_contacts(role, feet, margin)
    }

    #[inline(never)]
    fn ask_contacts(&self, role: Role, feet: Vec3, margin: f32) -> Hits {
        let mut found = Hits::default();
        self.visit_contacts(role, feet, margin, |hit| found.keep_nearest(hit));
        found.finish()
    }

    /// Calls `visit` for every solid within `margin`, however many, and perhaps often for each.
    pub fn each_contact(&self, feet: Vec3, margin: f32, visit: impl FnMut(Hit)) {
        self.visit_contacts(Role::Solid, feet, margin, visit);
    }

    #[inline]
    fn visit_contacts(&self, role: Role, feet: Vec3, margin: f32, mut visit: impl FnMut(Hit)) {
        let capsule = self.capsule(feet);
        if capsule.inflated(margin).is_finite() {
            self.world.contacts(capsule, margin, &self.filter(role), &mut |hit| {
                if hit.is_sound() {
                    visit(hit);
                }
            });
        }
    }
}

/// What is left of `motion` along a plane, or along its crease with a plane met earlier.
fn deflect(motion: Vec3, normal: Vec3, earlier: &[Hit]) -> Vec3 {
    let along = motion - normal * (motion.dot(normal).min(0.0) * OVERCLIP);
    let enters = |hit: &&Hit| along.dot(hit.normal) < 0.0 && hit.normal.dot(normal) < 0.999;
    match earlier.iter().find(enters) {
        Some(other) => {
            let crease = normal.cross(other.normal).normalize_or_zero();
            crease * motion.dot(crease)
        }
        None => along,
    }
}
