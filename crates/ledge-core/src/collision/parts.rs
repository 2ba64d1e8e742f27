//! Every parry shape, as the convex parts that a query may meet.

use std::cell::RefCell;

use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhNode, TraversalAction};
use parry3d::shape::{self, HeightField, Shape, TypedShape, Voxels};

use super::batches;
use super::convex::{Block, Convex, Frustum, Hull, Projected, Rounded, Segment, Triangle};
use super::field;
use super::geometry::{Geometry, Kind};
use super::placement::Placement;
use super::sweep::{Approach, Sweep};
use crate::{Bounds, Pose};

/// A long cast crosses a grid in stretches of this many cells, rather than in one vast box.
const CELLS_PER_STRETCH: f32 = 16.0;

/// One question, asked of each convex part of a shape. If the sweep moves, they come in any order.
pub(super) trait Query {
    fn ask(&mut self, part: &impl Convex, sweep: &mut Sweep, placement: &Placement);
}

/// Puts `query` to the parts of `geometry` that `sweep` may meet.
#[inline(always)]
pub(super) fn ask_parts(
    geometry: Geometry,
    sweep: &mut Sweep,
    placement: &Placement,
    query: &mut impl Query,
) {
    let mut asker = Asker { sweep, placement, query };
    match geometry.0 {
        Kind::Block(half_extents) => asker.ask(&Block(half_extents.into())),
        Kind::Triangles(near) => batches::each_in_the_way(near, &{ *asker.sweep }, |triangle| {
            asker.ask(triangle);
            asker.sweep.range
        }),
        Kind::Other(shape) => asker.ask_shape(&*shape.0),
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

    #[inline(never)]
    fn ask_shape(&mut self, shape: &dyn Shape) {
        match shape.as_typed_shape() {
            TypedShape::Cuboid(it) => self.ask(&Block(it.half_extents.into())),
            TypedShape::Segment(it) => self.ask(&segment(it)),
            TypedShape::Triangle(it) => self.ask(&Triangle::from(*it)),
            TypedShape::ConvexPolyhedron(it) => match Hull::new(it) {
                Some(hull) => self.ask(&hull),
                None => self.ask(&Projected(it)),
            },
            TypedShape::Cylinder(it) => self.ask(&cylinder(it)),
            TypedShape::Cone(it) => self.ask(&cone(it)),
            TypedShape::Capsule(it) => self.ask_rounded(segment(&it.segment), it.radius),
            TypedShape::RoundCuboid(it) => {
                self.ask_rounded(Block(it.inner_shape.half_extents.into()), it.border_radius)
            }
            TypedShape::RoundTriangle(it) => {
                self.ask_rounded(Triangle::from(it.inner_shape), it.border_radius)
            }
            TypedShape::RoundConvexPolyhedron(it) => match Hull::new(&it.inner_shape) {
                Some(hull) => self.ask_rounded(hull, it.border_radius),
                None => self.ask_rounded(Projected(&it.inner_shape), it.border_radius),
            },
            TypedShape::RoundCylinder(it) => {
                self.ask_rounded(cylinder(&it.inner_shape), it.border_radius)
            }
            TypedShape::RoundCone(it) => self.ask_rounded(cone(&it.inner_shape), it.border_radius),
            TypedShape::TriMesh(it) => self
                .each_leaf(it.bvh(), |asker, index| asker.ask(&Triangle::from(it.triangle(index)))),
            TypedShape::Polyline(it) => {
                self.each_leaf(it.bvh(), |asker, index| asker.ask(&segment(&it.segment(index))))
            }
            TypedShape::Compound(it) => self.each_leaf(it.bvh(), |asker, index| {
                let (pose, part) = &it.shapes()[index as usize];
                let pose = Pose { position: pose.translation, rotation: pose.rotation };
                asker.ask_placed(Geometry::of(part), &pose);
            }),
            TypedShape::HeightField(it) => self.ask_field(it),
            TypedShape::Voxels(it) => self.ask_voxels(it),
            TypedShape::Ball(_) | TypedShape::HalfSpace(_) | TypedShape::Custom(_) => {
                self.ask(&Projected(shape))
            }
        }
    }

    fn ask_field(&mut self, field: &HeightField) {
        let ask_cell = |asker: &mut Self, (row, column)| {
            for half in <[_; 2]>::from(field.triangles_at(row, column)).into_iter().flatten() {
                asker.ask(&Triangle::from(half));
            }
        };
        // A foot comes down on this one or near it, and that rules out most of the others.
        let first = field::cell_at(field, self.sweep.probe.start);
        ask_cell(self, first);
        let approach = Approach::new(self.sweep);
        let size = field.cell_width().abs().max(field.cell_height().abs());
        self.each_stretch(&approach, field.root_aabb(), size, |asker, bounds| {
            field::cells_in(field, bounds, |cell, within| {
                if cell != first
                    && approach.entry(&within).is_some_and(|it| it <= asker.sweep.range)
                {
                    ask_cell(asker, cell);
                }
            });
        });
    }

    fn ask_voxels(&mut self, voxels: &Voxels) {
        let (cube, cell) = (Geometry::block(voxels.voxel_size() / 2.0), voxels.voxel_size());
        let approach = Approach::new(self.sweep);
        self.each_stretch(&approach, &voxels.local_aabb(), cell.min_element(), |asker, bounds| {
            let near = voxels.voxels_intersecting_local_aabb(&aabb(bounds));
            for voxel in near.filter(|voxel| !voxel.state.is_empty()) {
                asker.ask_placed(cube, &Pose { position: voxel.center, ..Pose::default() });
            }
        });
    }

    /// Visits the leaves that the sweep may meet: the nearest first if it moves, and else in order.
    fn each_leaf(&mut self, tree: &Bvh, visit: impl Fn(&mut Self, u32)) {
        let approach = Approach::new(self.sweep);
        let entry =
            |node: &BvhNode| approach.entry(&Bounds::from_corners(node.mins(), node.maxs()));
        if self.sweep.range == 0.0 {
            return tree.traverse(|node| {
                if entry(node).is_none_or(|entry| entry > 0.0) {
                    return TraversalAction::Prune;
                }
                if let Some(index) = node.leaf_data() {
                    visit(self, index);
                }
                TraversalAction::Continue
            });
        }
        // Parry passes over what is no nearer than the best, and that may still be a tie.
        let (beyond, asker) = (self.sweep.range.next_up(), RefCell::new(self));
        tree.find_best(
            beyond,
            |node, _| entry(node).unwrap_or(f32::MAX),
            |index, _| {
                let mut asker = asker.borrow_mut();
                visit(&mut asker, index);
                Some(asker.sweep.range.next_up())
            },
        );
    }

    /// Visits boxes that cover the sweep's way across a grid, nearest first, until it has a hit.
    fn each_stretch(
        &mut self,
        approach: &Approach,
        grid: &Aabb,
        cell: f32,
        mut visit: impl FnMut(&mut Self, &Bounds),
    ) {
        let crossing = approach.crossing(&Bounds::between(grid.mins, grid.maxs));
        let Some((entry, exit)) = crossing else { return };
        let exit = exit.min(self.sweep.range);
        let count = ((exit - entry) / (cell * CELLS_PER_STRETCH)).ceil().max(1.0) as u16;
        let start_of = |index: u16| entry + (exit - entry) * f32::from(index) / f32::from(count);
        for index in 0..count {
            if start_of(index) > self.sweep.range {
                break;
            }
            visit(
                self,
                &self.sweep.bounds(start_of(index), start_of(index + 1).min(self.sweep.range)),
            );
        }
    }
}

fn aabb(bounds: &Bounds) -> Aabb {
    Aabb::new(bounds.min(), bounds.max())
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
