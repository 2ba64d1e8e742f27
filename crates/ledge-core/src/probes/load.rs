//! Moving a carried box. Casts take the capsule inside it, and contacts look after its corners.

use glam::Vec3;

use super::{Hits, Probes};
use crate::surface::Role;
use crate::{Bulk, Hit};

/// For the default body: how far apart the heights are at which a load is tried, and the gap that it then
/// keeps above and below.
const HEIGHT_STEP: f32 = 0.12;
const LEEWAY: f32 = 0.03;
const MOST_HEIGHTS: u8 = 24;
const MOST_PARTS: f32 = 8.0;
/// How often the step to the first height that fits is halved.
const HALVINGS: u8 = 4;
/// What faces up or down by more than this sine lifts or lowers a load, and does not hold it back.
const FLOOR_SINE: f32 = 0.5;
/// A side of the box that faces a surface by less than this sine lies along it.
const FLUSH_SINE: f32 = 0.05;

impl Probes<'_> {
    /// How far a loose body gets of a `motion`, which is up or down first and then level, and what stopped it.
    pub fn slide_bulk(&self, bulk: &Bulk, motion: Vec3) -> (Vec3, Hits) {
        let (capsule, mut moved, level) = (bulk.capsule(), Vec3::ZERO, self.horizontal(motion));
        let rise = motion - level;
        let mut blocked = self.bounce(capsule, &mut moved, rise, |_| -rise.normalize());
        // A corner must not jump over what is in its way.
        let parts =
            (level.length() / bulk.half_extents.min_element()).ceil().clamp(1.0, MOST_PARTS);
        for _ in 0..parts as u8 {
            for hit in &self.bounce(capsule, &mut moved, level / parts, |hit| hit.normal) {
                blocked.push(*hit);
            }
            let mut out = Vec3::ZERO;
            for hit in &self.intrusions(&bulk.moved(moved)) {
                let (depth, sine) = (-hit.distance - out.dot(hit.normal), hit.normal.dot(self.up));
                out += depth.max(0.0)
                    * if sine.abs() > FLOOR_SINE { self.up / sine } else { hit.normal };
                blocked.push(*hit);
            }
            self.bounce(capsule, &mut moved, out, |hit| hit.normal);
        }
        (moved, blocked)
    }

    /// The rise, nearest to the `wanted` one and at most `highest`, after which a loose body can go the level `way`.
    pub fn rise_to_pass(&self, bulk: &Bulk, way: Vec3, wanted: f32, highest: f32) -> Option<f32> {
        let (step, skin) = (self.sized(HEIGHT_STEP), self.body.margin());
        let is_free = |from: Vec3, motion: Vec3| {
            let (direction, distance) = motion.normalize_and_length();
            let capsule = bulk.capsule().moved(from).inflated(skin / 2.0);
            self.cast(Role::Solid, capsule, direction, distance).is_none()
        };
        let fits = |rise: f32| {
            let (place, leeway) = (self.up * rise, self.up * self.sized(LEEWAY));
            rise <= highest
                && is_free(place, way)
                && is_free(Vec3::ZERO, place)
                && [leeway, -leeway]
                    .into_iter()
                    .all(|by| self.bulk_overlap(&bulk.moved(place + way + by)) < skin / 2.0)
        };
        if fits(wanted) {
            return Some(wanted);
        }
        let mut offsets =
            (1..=MOST_HEIGHTS).flat_map(|steps| [step, -step].map(|by| by * f32::from(steps)));
        let mut good = offsets.find(|offset| fits(wanted + offset))?;
        let mut bad = good - step.copysign(good);
        for _ in 0..HALVINGS {
            let middle = good.midpoint(bad);
            *if fits(wanted + middle) { &mut good } else { &mut bad } = middle;
        }
        Some(wanted + good)
    }

    /// How deep a loose body is inside anything. It is down to minus a skin if that is clear.
    pub fn bulk_overlap(&self, bulk: &Bulk) -> f32 {
        self.intrusions(bulk).iter().fold(0.0, |deepest: f32, hit| deepest.max(-hit.distance))
            - self.body.margin()
    }

    /// What is within a skin of the box. Each distance is the negative of the depth.
    fn intrusions(&self, bulk: &Bulk) -> Hits {
        let (capsule, mut near, mut found) = (bulk.capsule(), Hits::default(), Hits::default());
        let margin = bulk.half_extents.length() - capsule.radius + self.body.margin();
        if capsule.is_finite() {
            self.world.contacts(capsule, margin, &self.filter(Role::Solid), &mut |hit| {
                if hit.is_sound() {
                    near.keep_nearest(hit);
                }
            });
        }
        for hit in near.iter().filter_map(|hit| self.intrusion(bulk, hit)) {
            found.push(hit);
        }
        found
    }

    /// The nearest point of a surface does not tell whether that goes on to a corner of the box. A ray does.
    fn intrusion(&self, bulk: &Bulk, nearest: &Hit) -> Option<Hit> {
        let (pose, skin) = (&bulk.pose, self.body.margin());
        let toward = pose.rotation.conjugate() * -nearest.normal;
        let sides = toward.map(|it| if it.abs() < FLUSH_SINE { 0.0 } else { it.signum() });
        let (way, far) =
            (pose.rotation * (sides * (bulk.half_extents + skin))).normalize_and_length();
        let face = self.solid_ray(pose.position, way, far).filter(|it| it.distance > 0.0);
        let (normal, depth) = match face {
            Some(Hit { normal, point, .. }) => {
                (normal, bulk.extent(normal) + skin - (pose.position - point).dot(normal))
            }
            None => {
                let point = pose.to_local(nearest.point);
                let depths = bulk.half_extents + skin - point.abs();
                let side = Vec3::AXES[depths.min_position()];
                (pose.rotation * side * -point.dot(side).signum(), depths.min_element())
            }
        };
        (depth > 0.0).then_some(Hit { distance: -depth, normal, ..*nearest })
    }
}
