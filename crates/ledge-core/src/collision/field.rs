//! The cells of a height field, read straight from its heights.

use std::ops::Range;

use glam::{Vec3, Vec3A};
use parry3d::shape::HeightField;

use crate::Bounds;

/// A row and a column.
pub(super) type Cell = (usize, usize);

/// Visits the cells that reach into `bounds`, each with its box.
#[inline]
pub(super) fn cells_in(field: &HeightField, bounds: &Bounds, mut visit: impl FnMut(Cell, Bounds)) {
    let (rows, columns) = span(field, bounds);
    let (scale, per_cell) = (Vec3A::from(field.scale()), field.unit_cell_height());
    for column in columns {
        let [left, right] = [column, column + 1].map(|column| heights(field, column, &rows));
        let [x0, x1] = [column, column + 1].map(|it| it as f32 * field.unit_cell_width() - 0.5);
        for ((row, left), right) in rows.clone().zip(left.windows(2)).zip(right.windows(2)) {
            let [low, high] = extremes([left[0], left[1], right[0], right[1]].into_iter(), scale.y);
            if low <= bounds.max().y && bounds.min().y <= high {
                let [z0, z1] = [row, row + 1].map(|it| it as f32 * per_cell - 0.5);
                let a = Vec3::new(x0 * scale.x, low, z0 * scale.z);
                visit(
                    (row, column),
                    Bounds::between(a, Vec3::new(x1 * scale.x, high, z1 * scale.z)),
                );
            }
        }
    }
}

/// The cell over or under `point`. Off the field, it is one at the border or one that is not there.
pub(super) fn cell_at(field: &HeightField, point: Vec3A) -> Cell {
    let (rows, columns) = span(field, &Bounds::at(point.into()));
    (rows.start, columns.start)
}

/// By how much `core` can grow, up to `most`, and stay clear of the field.
pub(super) fn clearance(field: &HeightField, core: &Bounds, most: f32) -> f32 {
    let (rows, columns) = span(field, &core.inflated(most));
    let near = (columns.start..=columns.end).flat_map(|column| heights(field, column, &rows));
    let [low, high] = extremes(near.copied(), field.scale().y);
    (core.min().y - high).max(low - core.max().y).min(most)
}

/// The rows and the columns of the cells over or under `bounds`.
#[inline]
fn span(field: &HeightField, bounds: &Bounds) -> (Range<usize>, Range<usize>) {
    // A mirrored field has its cells in the opposite order.
    let [a, b] = [bounds.min(), bounds.max()].map(|corner| corner / field.scale() + 0.5);
    let cells = |a: f32, b: f32, count: usize| {
        let place = |share: f32| share * count as f32;
        (place(a.min(b)) as usize).min(count)..(place(a.max(b)).ceil() as usize).min(count)
    };
    (cells(a.z, b.z, field.nrows()), cells(a.x, b.x, field.ncols()))
}

/// The unscaled heights down one side of a column's `rows`.
#[inline]
fn heights<'a>(field: &'a HeightField, column: usize, rows: &Range<usize>) -> &'a [f32] {
    let (all, first) = (field.heights(), field.heights().flat_index(0, column));
    all.data().get(first + rows.start..=first + rows.end).unwrap_or_default()
}

/// The lowest and the highest of `heights`, once scaled.
#[inline]
fn extremes(heights: impl Iterator<Item = f32>, scale: f32) -> [f32; 2] {
    // Unlike `min` and `max`, these comparisons are one instruction each.
    heights.map(|it| it * scale).fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], it| {
        [if it < low { it } else { low }, if it > high { it } else { high }]
    })
}
