//! The three queries against one parry shape.

use glam::{Mat3A, Vec3, Vec3A};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::query::Ray;
use rapier3d::parry::shape::{ConvexPolyhedron, Shape, ShapeType, TypedShape};

use super::block::Block;
use super::convex::{self, Convex, Meeting, Probe, Projected};
use super::hull::Hull;
use crate::{Bounds, Capsule, Hit, Pose, Surface};

/// A parry shape in the world, with exact queries that never allocate while the spine is outside.
///
/// It is the narrow phase of [`super::RapierWorld`], and serves any other back end that can name
/// the shapes near a character.
#[derive(Clone, Copy)]
pub struct Solid<'a> {
    geometry: Geometry<'a>,
    /// From the world's axes to the shape's own, which is the way that most vectors go.
    to_local: Mat3A,
    origin: Vec3A,
    surface: Surface,
}

#[derive(Clone, Copy)]
pub(super) enum Geometry<'a> {
    /// Boxes are most of most levels, so they skip parry altogether.
    Block(Vec3A),
    Hull(&'a ConvexPolyhedron),
    Other(&'a dyn Shape),
}

impl<'a> Geometry<'a> {
    #[inline]
    pub(super) fn of(shape: &'a dyn Shape) -> Self {
        match shape.as_typed_shape() {
            TypedShape::Cuboid(cuboid) => Self::Block(cuboid.half_extents.into()),
            TypedShape::ConvexPolyhedron(hull) => Self::Hull(hull),
            _ => Self::Other(shape),
        }
    }

    #[inline]
    pub(super) fn is_round(&self) -> bool {
        let Self::Other(shape) = self else { return false };
        matches!(shape.shape_type(), ShapeType::Ball | ShapeType::Capsule)
    }
}

/// One question, asked of each convex part of a shape.
trait Question {
    fn ask(&mut self, part: &impl Convex, solid: &Solid);
}

impl<'a> Solid<'a> {
    /// `shape` at `pose`. Its hits carry `surface`.
    #[inline]
    pub fn new(shape: &'a dyn Shape, pose: &Pose, surface: Surface) -> Self {
        Self::placed(Geometry::of(shape), pose, surface)
    }

    /// A box at `pose`.
    #[inline]
    pub fn block(half_extents: Vec3, pose: &Pose, surface: Surface) -> Self {
        Self::placed(Geometry::Block(half_extents.into()), pose, surface)
    }

    #[inline]
    pub(super) fn placed(geometry: Geometry<'a>, pose: &Pose, surface: Surface) -> Self {
        Self {
            geometry,
            to_local: Mat3A::from_quat(pose.rotation.conjugate()),
            origin: pose.position.into(),
            surface,
        }
    }

    /// What its hits carry.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// Whether `point` is inside. A triangle mesh has no inside.
    pub fn contains(&self, point: Vec3) -> bool {
        let point = self.local_point(point);
        match self.geometry {
            Geometry::Block(half_extents) => point.abs().cmple(half_extents).all(),
            Geometry::Hull(hull) => Hull::new(hull).nearest(point) == point,
            Geometry::Other(shape) => shape.contains_local_point(point.into()),
        }
    }

    /// See [`crate::World::cast_ray`].
    #[inline(always)]
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        let (origin, direction) = (self.local_point(origin), self.local(direction.into()));
        let meeting = match self.geometry {
            Geometry::Block(half_extents) => Block(half_extents).cast_ray(origin, direction, range),
            Geometry::Hull(hull) => Hull::new(hull).cast_ray(origin, direction, range),
            Geometry::Other(shape) => {
                let ray = Ray::new(origin.into(), direction.into());
                shape.cast_local_ray_and_get_normal(&ray, range, true).map(|hit| {
                    let (distance, normal) = (hit.time_of_impact, Vec3A::from(hit.normal));
                    let normal =
                        if distance > 0.0 { normal.normalize_or(-direction) } else { -direction };
                    Meeting { distance, point: origin + direction * distance, normal }
                })
            }
        };
        meeting.map(|meeting| self.hit(meeting))
    }

    /// See [`crate::World::cast_capsule`].
    #[inline(always)]
    pub fn cast_capsule(&self, capsule: Capsule, direction: Vec3, range: f32) -> Option<Hit> {
        let Geometry::Block(half_extents) = self.geometry else {
            return self.cast_at_parts(capsule, direction, range);
        };
        let (block, direction) = (Block(half_extents), self.local(direction.into()));
        let [start, end] = capsule.spine;
        if start == end
            && let Some(met) = block.meet_sphere(self.local_point(start), capsule.radius, direction)
        {
            return (met.distance <= range).then(|| self.hit(met));
        }
        convex::cast(&block, &self.probe(&capsule), direction, range).map(|met| self.hit(met))
    }

    /// Out of line, so that the path for boxes stays small.
    #[inline(never)]
    fn cast_at_parts(&self, capsule: Capsule, direction: Vec3, range: f32) -> Option<Hit> {
        struct First(Capsule, Vec3A, f32, Option<Hit>);
        impl Question for First {
            #[inline]
            fn ask(&mut self, part: &impl Convex, solid: &Solid) {
                let Self(capsule, direction, range, first) = self;
                if let Some(meeting) =
                    convex::cast(part, &solid.probe(capsule), solid.local(*direction), *range)
                {
                    (*range, *first) = (meeting.distance, Some(solid.hit(meeting)));
                }
            }
        }
        let mut first = First(capsule, direction.into(), range, None);
        self.ask_parts(capsule, direction * range, &mut first);
        first.3
    }

    /// See [`crate::World::contacts`].
    #[inline]
    pub fn contacts(&self, capsule: Capsule, margin: f32, visit: &mut dyn FnMut(Hit)) {
        struct Near<'v>(Capsule, f32, &'v mut dyn FnMut(Hit));
        impl Question for Near<'_> {
            #[inline]
            fn ask(&mut self, part: &impl Convex, solid: &Solid) {
                let Self(capsule, margin, visit) = self;
                let meeting = convex::gap(part, &solid.probe(capsule));
                if meeting.distance < *margin {
                    visit(solid.hit(meeting));
                }
            }
        }
        self.ask_parts(capsule.inflated(margin), Vec3::ZERO, &mut Near(capsule, margin, visit));
    }

    /// Asks `question` of the parts that `capsule` may meet while it moves by `motion`.
    #[inline]
    fn ask_parts(&self, capsule: Capsule, motion: Vec3, question: &mut impl Question) {
        match self.geometry {
            Geometry::Block(half_extents) => question.ask(&Block(half_extents), self),
            Geometry::Hull(hull) => question.ask(&Hull::new(hull), self),
            Geometry::Other(shape) => self.ask_shape(shape, capsule, motion, question),
        }
    }

    fn ask_shape(
        &self,
        shape: &dyn Shape,
        capsule: Capsule,
        motion: Vec3,
        question: &mut impl Question,
    ) {
        let [a, b] = capsule.spine.map(|end| self.local_point(end).into());
        let bounds =
            Bounds::between(a, b).inflated(capsule.radius).swept(self.local(motion.into()).into());
        let aabb = Aabb::new(bounds.min(), bounds.max());
        match shape.as_typed_shape() {
            TypedShape::TriMesh(mesh) => {
                for index in mesh.bvh().intersect_aabb(&aabb) {
                    question.ask(&Projected(&mesh.triangle(index)), self);
                }
            }
            TypedShape::HeightField(field) => {
                field.map_elements_in_local_aabb(&aabb, &mut |_, triangle| {
                    question.ask(&Projected(triangle), self)
                });
            }
            TypedShape::Compound(compound) => {
                for index in compound.bvh().intersect_aabb(&aabb) {
                    let (pose, part) = &compound.shapes()[index as usize];
                    let to_local = Mat3A::from_quat(pose.rotation.conjugate()) * self.to_local;
                    let origin =
                        self.origin + self.to_local.transpose() * Vec3A::from(pose.translation);
                    Solid {
                        to_local,
                        origin,
                        ..Solid::new(&*part.0, &Pose::default(), self.surface)
                    }
                    .ask_parts(capsule, motion, question);
                }
            }
            _ => question.ask(&Projected(shape), self),
        }
    }

    #[inline]
    fn local(&self, vector: Vec3A) -> Vec3A {
        self.to_local * vector
    }

    #[inline]
    fn local_point(&self, point: Vec3) -> Vec3A {
        self.local(Vec3A::from(point) - self.origin)
    }

    #[inline]
    fn probe(&self, capsule: &Capsule) -> Probe {
        let [start, end] = capsule.spine;
        Probe {
            start: self.local_point(start),
            axis: self.local((end - start).into()),
            radius: capsule.radius,
        }
    }

    #[inline]
    fn hit(&self, meeting: Meeting) -> Hit {
        let to_world = self.to_local.transpose();
        let (point, normal) = (self.origin + to_world * meeting.point, to_world * meeting.normal);
        Hit::new(meeting.distance, point.into(), normal.into(), self.surface)
    }
}

impl std::fmt::Debug for Solid<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Solid").field("surface", &self.surface).finish_non_exhaustive()
    }
}
