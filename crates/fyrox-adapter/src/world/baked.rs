//! Queries against triangle meshes, height fields and polyhedra, whose geometry only Fyrox holds.
//!
//! Its shape casts come back centimetres short on large triangles, and can miss one that starts
//! very near. Its rays are exact. So a cast only finds the face, and rays then measure it.

use std::cmp::Ordering;

use fyrox::core::algebra::Isometry3;
use fyrox::scene::collider::InteractionGroups;
use fyrox::scene::graph::physics::{
    Intersection, QueryFilter, QueryResultsStorage, RayCastOptions,
};
use ledge_core::rapier::rapier3d::parry::shape::Capsule as ParryCapsule;
use ledge_core::{Capsule, Hit, Surface};

use crate::prelude::*;

/// The share of the radius by which a second cast is thinner or fatter, to get clear of the band
/// in which the first is unreliable.
const DOUBT_SHARE: f32 = 0.08;
/// A move that closes on a surface more slowly than this runs along it.
const GRAZING: f32 = 5e-4;
/// The same on an edge, whose normal is only as good as the cast.
const GRAZING_AN_EDGE: f32 = 0.02;
/// A face this near to the cast's normal may be what it hit.
const LIKELY_FACE_COSINE: f32 = 0.9;

/// One collider of those kinds.
pub(super) struct Baked<'a> {
    pub graph: &'a Graph,
    pub collider: Handle<Node>,
    pub surface: Surface,
}

/// What Fyrox's cast said.
struct Rough {
    distance: f32,
    point: Vec3,
    normal: Vec3,
    /// How far the capsule was from the point at `distance`: zero, or negative in an overlap.
    gap: f32,
}

impl Baked<'_> {
    pub(super) fn cast_ray(&self, origin: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        let options = RayCastOptions {
            ray_origin: Vector3::from(origin).into(),
            ray_direction: direction.into(),
            max_len: range,
            groups: InteractionGroups::default(),
            sort_results: false,
        };
        let mut only = OnlyOn { collider: self.collider, hit: None };
        self.graph.physics.cast_ray(options, &mut only);
        let hit = only.hit?;
        let normal = if hit.toi > 0.0 {
            Vec3::from(hit.normal).normalize_or(-direction)
        } else {
            -direction
        };
        Some(Hit::new(hit.toi, origin + direction * hit.toi, normal, self.surface))
    }

    pub(super) fn cast_capsule(
        &self,
        capsule: Capsule,
        direction: Vec3,
        range: f32,
    ) -> Option<Hit> {
        let doubt = capsule.radius * DOUBT_SHARE;
        let attempt = |fatter: f32, range: f32| {
            let rough = self.rough_cast(capsule.inflated(fatter), direction, range, false)?;
            Some(self.measure(capsule, direction, &rough, fatter))
        };
        let hit = match attempt(0.0, range) {
            Some(Some(hit)) => Some(hit),
            // It reported a face that the capsule only runs along, which may hide a real hit.
            Some(None) => attempt(-doubt, range + 4.0 * doubt).flatten(),
            None => attempt(doubt, range).flatten(),
        };
        hit.filter(|hit| hit.distance <= range)
    }

    /// Fyrox names one triangle of an overlap, not the deepest, so a real overlap is sought first.
    pub(super) fn contacts(&self, capsule: Capsule, margin: f32, visit: &mut dyn FnMut(Hit)) {
        let doubt = capsule.radius * DOUBT_SHARE;
        let touch = |fatter: f32| {
            let rough = self.rough_cast(capsule.inflated(fatter), Vec3::NEG_Y, 1e-6, true)?;
            let face = self.face_touched(capsule, &rough, fatter);
            Some(face.unwrap_or(Hit::new(
                rough.gap + fatter,
                rough.point,
                rough.normal,
                self.surface,
            )))
        };
        let Some(near) = touch(margin + doubt) else { return };
        let others =
            [margin, 0.0].into_iter().take(if margin > 0.0 { 2 } else { 1 }).filter_map(touch);
        others.chain([near]).filter(|hit| hit.distance < margin).for_each(visit);
    }

    /// The true hit behind a rough one by a capsule that was `fatter`, unless it is a false alarm.
    fn measure(
        &self,
        capsule: Capsule,
        direction: Vec3,
        rough: &Rough,
        fatter: f32,
    ) -> Option<Hit> {
        let arrived = capsule.moved(direction * rough.distance);
        if let Some(face) = self.face_touched(arrived, rough, fatter) {
            let closing = -direction.dot(face.normal);
            let distance = (rough.distance + face.distance / closing).max(0.0);
            let point =
                face.point + (direction + face.normal * closing) * (distance - rough.distance);
            return (closing > GRAZING)
                .then(|| Hit::new(distance, point, face.normal, self.surface));
        }
        let closing = -direction.dot(rough.normal);
        let distance = (rough.distance + (rough.gap + fatter) / closing).max(0.0);
        // A fatter capsule also meets edges that the true one would pass, unless it heads at them.
        let least_closing = if fatter > 0.0 { LIKELY_FACE_COSINE } else { GRAZING_AN_EDGE };
        (closing > least_closing)
            .then(|| Hit::new(distance, rough.point, rough.normal, self.surface))
    }

    /// The contact with the face at a rough hit's point, if that face is what was hit: it agrees
    /// with the rough normal, or it is so near that the rough normal must be wrong.
    fn face_touched(&self, capsule: Capsule, rough: &Rough, fatter: f32) -> Option<Hit> {
        let from = nearest_on_spine(&capsule, rough.point);
        let (direction, distance) = (rough.point - from).normalize_and_length();
        let face = self
            .cast_ray(from, direction, distance + capsule.radius / 4.0)
            .filter(|face| face.distance > 0.0)?;
        let contact = self.gap_to(capsule, &face)?;
        let is_touching = contact.distance < fatter + capsule.radius * DOUBT_SHARE;
        (is_touching || face.normal.dot(rough.normal) > LIKELY_FACE_COSINE).then_some(contact)
    }

    /// The gap to a face, if the capsule is squarely in front of it rather than off its edge.
    fn gap_to(&self, capsule: Capsule, face: &Hit) -> Option<Hit> {
        let [a, b] = capsule.spine;
        let lean = (b - a).dot(face.normal);
        let from = match lean {
            _ if lean.abs() < capsule.radius * 1e-3 => nearest_on_spine(&capsule, face.point),
            _ if lean > 0.0 => a,
            _ => b,
        };
        let (height, slack) = ((from - face.point).dot(face.normal), capsule.radius * 5e-3);
        let square = self
            .cast_ray(from, -face.normal, height + slack)
            .filter(|hit| hit.distance > height - slack)?;
        Some(Hit::new(square.distance - capsule.radius, square.point, face.normal, self.surface))
    }

    fn rough_cast(
        &self,
        capsule: Capsule,
        direction: Vec3,
        range: f32,
        stop_in_overlap: bool,
    ) -> Option<Rough> {
        let [start, end] = capsule.spine;
        let shape = ParryCapsule::new(Vec3::ZERO, end - start, capsule.radius);
        // The flags are off by one bit and the body exclusion is ignored, so a predicate filters.
        let predicate = |handle: Handle<Node>, _: &Collider| handle == self.collider;
        let filter = QueryFilter { predicate: Some(&predicate), ..QueryFilter::default() };
        let pose = Isometry3::translation(start.x, start.y, start.z);
        let physics = &self.graph.physics;
        let (_, hit) = physics.cast_shape(
            self.graph,
            &shape,
            &pose,
            &direction.into(),
            range,
            stop_in_overlap,
            filter,
        )?;
        let (point, normal) =
            (Vec3::from(hit.witness1.coords), Vec3::from(hit.normal1.into_inner()));
        let on_capsule = start + Vec3::from(hit.witness2.coords);
        let gap = if hit.toi < 1e-5 { (on_capsule - point).dot(normal).min(0.0) } else { 0.0 };
        (point + normal + gap).is_finite().then_some(Rough {
            distance: hit.toi,
            point,
            normal,
            gap,
        })
    }
}

fn nearest_on_spine(capsule: &Capsule, point: Vec3) -> Vec3 {
    let [a, b] = capsule.spine;
    let share = (point - a).dot(b - a) / (b - a).length_squared().max(f32::MIN_POSITIVE);
    a.lerp(b, share.clamp(0.0, 1.0))
}

/// Keeps the hit on one collider. Fyrox's rays report every collider that they cross.
struct OnlyOn {
    collider: Handle<Node>,
    hit: Option<Intersection>,
}

impl QueryResultsStorage for OnlyOn {
    fn push(&mut self, intersection: Intersection) -> bool {
        if intersection.collider.transmute() == self.collider {
            self.hit = Some(intersection);
        }
        true
    }

    fn clear(&mut self) {
        self.hit = None;
    }

    fn sort_intersections_by<C: FnMut(&Intersection, &Intersection) -> Ordering>(&mut self, _: C) {}
}
