//! Every parry shape, as the convex parts that a query may meet.

use glam::{Vec3, Vec3A};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, TraversalAction};
use rapier3d::parry::shape::{self, HeightField, Shape, ShapeType, TypedShape, Voxels};

use super::convex::{Block, Convex, Frustum, Hull, Probe, Projected, Rounded, Segment, Triangle};
use super::placement::Placement;
use crate::{Bounds, Pose};

/// Slack in a query's bounds, so that what it only touches is still asked.
const TOUCH: f32 = 1e-3;
/// A long cast crosses a grid in stretches of this many cells, rather than in one vast box.
const CELLS_PER_STRETCH: f32 = 16.0;

/// A triangle's corners, in its mesh's space.
pub(super) type Corners = [Vec3A; 3];

/// What a collider is made of.
#[derive(Clone, Copy)]
pub struct Geometry<'a>(pub(super) Kind<'a>);

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    /// Boxes are most of most levels, so they skip parry altogether.
    Block(Vec3),
    /// The part of a mesh that is near a character.
    Triangles(&'a [Corners]),
    Other(&'a dyn Shape),
}

impl<'a> Geometry<'a> {
    /// Any parry shape.
    #[inline]
    pub fn of(shape: &'a dyn Shape) -> Self {
        match shape.as_typed_shape() {
            TypedShape::Cuboid(cuboid) => Self::block(cuboid.half_extents),
            _ => Self(Kind::Other(shape)),
        }
    }

    /// A box.
    #[inline]
    pub fn block(half_extents: Vec3) -> Self {
        Self(Kind::Block(half_extents))
    }

    /// Whether it is a sphere or a capsule.
    #[inline]
    pub fn is_round(&self) -> bool {
        let Kind::Other(shape) = self.0 else { return false };
        matches!(shape.shape_type(), ShapeType::Ball | ShapeType::Capsule)
    }

    /// Visits the triangles in `bounds` for as long as `visit` asks for more. Returns `false` if it
    /// is no mesh or height field.
    pub(super) fn triangles_in(
        &self,
        bounds: &Bounds,
        mut visit: impl FnMut(Corners) -> bool,
    ) -> bool {
        let Kind::Other(shape) = self.0 else { return false };
        let bounds = bounds.inflated(2.0 * TOUCH);
        match shape.as_typed_shape() {
            TypedShape::TriMesh(mesh) => mesh.bvh().traverse(|node| {
                if !Bounds::from_corners(node.mins(), node.maxs()).meets(&bounds) {
                    TraversalAction::Prune
                } else if node.leaf_data().is_none_or(|index| visit(corners(&mesh.triangle(index))))
                {
                    TraversalAction::Continue
                } else {
                    TraversalAction::EarlyExit
                }
            }),
            TypedShape::HeightField(field) => _ = triangles_of_field(field, bounds).all(visit),
            _ => return false,
        }
        true
    }
}

impl std::fmt::Debug for Geometry<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Geometry").finish_non_exhaustive()
    }
}

/// A capsule, a ray or a point and its motion, in one shape's space.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub probe: Probe,
    pub direction: Vec3A,
    /// A query shortens this once it has a hit.
    pub range: f32,
}

impl Sweep {
    /// The box that it covers between two distances.
    #[inline]
    fn bounds(&self, from: f32, to: f32) -> Bounds {
        let start = self.probe.start + self.direction * from;
        Bounds::between(start.into(), (start + self.probe.axis).into())
            .inflated(self.probe.radius + TOUCH)
            .swept((self.direction * (to - from)).into())
    }

    /// The distances between which it may touch a box.
    #[inline]
    fn crossing(&self, min: Vec3, max: Vec3) -> Option<(f32, f32)> {
        let start = self.bounds(0.0, 0.0);
        let is_moving = self.direction.abs().cmpgt(Vec3A::splat(1e-20));
        let slope = Vec3A::select(is_moving, self.direction, Vec3A::splat(1e-20));
        let [a, b] = [min - start.max(), max - start.min()].map(|side| Vec3A::from(side) / slope);
        let (entry, exit) =
            (a.min(b).max_element().max(0.0), a.max(b).min_element().min(self.range));
        (entry <= exit).then_some((entry, exit))
    }

    fn in_part(&self, part: &Placement) -> Self {
        let Probe { start, axis, radius } = self.probe;
        let probe = Probe { start: part.point(start), axis: part.vector(axis), radius };
        Self { probe, direction: part.vector(self.direction), range: self.range }
    }
}

/// One question, asked of each convex part of a shape.
pub(super) trait Query {
    fn ask(&mut self, part: &impl Convex, sweep: &mut Sweep, placement: &Placement);
}

/// Puts `query` to the parts of `geometry` that `sweep` may meet.
pub(super) fn ask_parts(
    geometry: Geometry,
    sweep: &mut Sweep,
    placement: &Placement,
    query: &mut impl Query,
) {
    let mut asker = Asker { sweep, placement, query };
    match geometry.0 {
        Kind::Block(half_extents) => asker.ask(&Block(half_extents.into())),
        Kind::Triangles(triangles) => {
            let bounds = asker.sweep.bounds(0.0, asker.sweep.range);
            let near = triangles.iter().filter(|corners| bounds_of(corners).meets(&bounds));
            near.for_each(|&corners| asker.ask(&Triangle::new(corners)));
        }
        Kind::Other(shape) => asker.ask_shape(shape),
    }
}

struct Asker<'a, Q> {
    sweep: &'a mut Sweep,
    placement: &'a Placement,
    query: &'a mut Q,
}

impl<Q: Query> Asker<'_, Q> {
    #[inline]
    fn ask(&mut self, part: &impl Convex) {
        self.query.ask(part, self.sweep, self.placement);
    }

    fn ask_rounded(&mut self, core: impl Convex, border: f32) {
        self.ask(&Rounded { core, border });
    }

    /// Asks a part that has a pose of its own.
    fn ask_placed(&mut self, geometry: Geometry, pose: &Pose) {
        let part = Placement::new(pose);
        let mut sweep = self.sweep.in_part(&part);
        ask_parts(geometry, &mut sweep, &self.placement.of_part(&part), self.query);
        self.sweep.range = sweep.range;
    }

    fn ask_shape(&mut self, shape: &dyn Shape) {
        match shape.as_typed_shape() {
            TypedShape::Cuboid(it) => self.ask(&Block(it.half_extents.into())),
            TypedShape::Segment(it) => self.ask(&segment(it)),
            TypedShape::Triangle(it) => self.ask(&Triangle::new(corners(it))),
            TypedShape::ConvexPolyhedron(it) => self.ask(&Hull::new(it)),
            TypedShape::Cylinder(it) => self.ask(&cylinder(it)),
            TypedShape::Cone(it) => self.ask(&cone(it)),
            TypedShape::Capsule(it) => self.ask_rounded(segment(&it.segment), it.radius),
            TypedShape::RoundCuboid(it) => {
                self.ask_rounded(Block(it.inner_shape.half_extents.into()), it.border_radius)
            }
            TypedShape::RoundTriangle(it) => {
                self.ask_rounded(Triangle::new(corners(&it.inner_shape)), it.border_radius)
            }
            TypedShape::RoundConvexPolyhedron(it) => {
                self.ask_rounded(Hull::new(&it.inner_shape), it.border_radius)
            }
            TypedShape::RoundCylinder(it) => {
                self.ask_rounded(cylinder(&it.inner_shape), it.border_radius)
            }
            TypedShape::RoundCone(it) => self.ask_rounded(cone(&it.inner_shape), it.border_radius),
            TypedShape::TriMesh(it) => self.each_leaf(it.bvh(), |asker, index| {
                asker.ask(&Triangle::new(corners(&it.triangle(index))))
            }),
            TypedShape::Polyline(it) => {
                self.each_leaf(it.bvh(), |asker, index| asker.ask(&segment(&it.segment(index))))
            }
            TypedShape::Compound(it) => self.each_leaf(it.bvh(), |asker, index| {
                let (pose, part) = &it.shapes()[index as usize];
                let pose = Pose { position: pose.translation, rotation: pose.rotation };
                asker.ask_placed(Geometry::of(&*part.0), &pose);
            }),
            TypedShape::HeightField(it) => self.ask_field(it),
            TypedShape::Voxels(it) => self.ask_voxels(it),
            TypedShape::Ball(_) | TypedShape::HalfSpace(_) | TypedShape::Custom(_) => {
                self.ask(&Projected(shape))
            }
        }
    }

    fn ask_field(&mut self, field: &HeightField) {
        let cell = field.cell_width().abs().max(field.cell_height().abs());
        self.each_stretch(field.root_aabb(), cell, |asker, bounds| {
            triangles_of_field(field, *bounds)
                .for_each(|corners| asker.ask(&Triangle::new(corners)));
        });
    }

    fn ask_voxels(&mut self, voxels: &Voxels) {
        let (cube, cell) = (Geometry::block(voxels.voxel_size() / 2.0), voxels.voxel_size());
        self.each_stretch(&voxels.local_aabb(), cell.min_element(), |asker, bounds| {
            let near = voxels.voxels_intersecting_local_aabb(&aabb(bounds));
            for voxel in near.filter(|voxel| !voxel.state.is_empty()) {
                asker.ask_placed(cube, &Pose { position: voxel.center, ..Pose::default() });
            }
        });
    }

    fn each_leaf(&mut self, tree: &Bvh, mut visit: impl FnMut(&mut Self, u32)) {
        let bounds = self.sweep.bounds(0.0, self.sweep.range);
        tree.traverse(|node| {
            let (min, max) = (node.mins(), node.maxs());
            if !Bounds::from_corners(min, max).meets(&bounds)
                || self.sweep.crossing(min, max).is_none()
            {
                return TraversalAction::Prune;
            }
            node.leaf_data().into_iter().for_each(|index| visit(self, index));
            TraversalAction::Continue
        });
    }

    /// Visits boxes that cover the sweep's way across a grid, nearest first, until it has a hit.
    fn each_stretch(&mut self, grid: &Aabb, cell: f32, mut visit: impl FnMut(&mut Self, &Bounds)) {
        let Some((entry, exit)) = self.sweep.crossing(grid.mins, grid.maxs) else { return };
        let count = ((exit - entry) / (cell * CELLS_PER_STRETCH)).ceil().max(1.0) as u16;
        let start_of = |index: u16| entry + (exit - entry) * f32::from(index) / f32::from(count);
        for index in 0..count {
            if start_of(index) > self.sweep.range {
                break;
            }
            visit(self, &self.sweep.bounds(start_of(index), start_of(index + 1)));
        }
    }
}

fn triangles_of_field(field: &HeightField, bounds: Bounds) -> impl Iterator<Item = Corners> {
    // A mirrored field has its cells in the opposite order.
    let [a, b] = [bounds.min(), bounds.max()].map(|corner| corner / field.scale() + 0.5);
    let cells = |a: f32, b: f32, count: usize| {
        let place = |share: f32| share * count as f32;
        place(a.min(b)) as usize..(place(a.max(b)).ceil() as usize).min(count)
    };
    cells(a.z, b.z, field.nrows())
        .flat_map(move |row| cells(a.x, b.x, field.ncols()).map(move |column| (row, column)))
        .flat_map(|(row, column)| <[_; 2]>::from(field.triangles_at(row, column)))
        .filter_map(|triangle| triangle.as_ref().map(corners))
        .filter(move |corners| bounds_of(corners).meets(&bounds))
}

#[inline]
fn bounds_of(&[a, b, c]: &Corners) -> Bounds {
    Bounds::from_corners(a.min(b).min(c), a.max(b).max(c))
}

fn aabb(bounds: &Bounds) -> Aabb {
    Aabb::new(bounds.min(), bounds.max())
}

#[inline]
fn corners(triangle: &shape::Triangle) -> Corners {
    triangle.vertices().map(Vec3A::from)
}

fn segment(segment: &shape::Segment) -> Segment {
    Segment(segment.a.into(), segment.b.into())
}

fn cylinder(&shape::Cylinder { half_height, radius }: &shape::Cylinder) -> Frustum {
    Frustum { half_height, bottom_radius: radius, top_radius: radius }
}

fn cone(&shape::Cone { half_height, radius }: &shape::Cone) -> Frustum {
    Frustum { half_height, bottom_radius: radius, top_radius: 0.0 }
}
