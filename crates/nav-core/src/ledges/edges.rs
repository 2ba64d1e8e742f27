//! Finding the edges that look like lips: where something like a top meets something like a wall.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

/// Corners within this distance, in metres, are one.
const WELD: f32 = 0.001;
/// Tops up to 70 degrees are listed, so that one which is too steep can say so.
const LEAST_TOP_COSINE: f32 = 0.34;
/// Faces within 12 degrees of each other are one surface.
const SMOOTH_COSINE: f32 = 0.978;

/// An edge, and the level way out from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub ends: [Vec3; 2],
    pub outward: Vec3,
}

#[derive(Clone, Copy)]
struct Side {
    ends: [Vec3; 2],
    normal: Vec3,
    far_corner: Vec3,
}

impl Side {
    /// The same face, taken to look up whichever way it is wound.
    fn looking(self, up: Vec3) -> Self {
        Self { normal: self.normal * self.normal.dot(up).signum(), ..self }
    }
}

/// An edge by its welded ends.
type Key = [[i32; 3]; 2];

fn welded(point: Vec3) -> [i32; 3] {
    (point / WELD).round().as_ivec3().to_array()
}

/// Pairs up the triangles of one collider along their shared edges.
pub(super) struct EdgeFinder {
    up: Vec3,
    /// The cosine of the steepest top that holds. Anything steeper can be a wall.
    top_cosine: f32,
    /// A tree never stalls to grow, as a hash map of this size does.
    unpaired: BTreeMap<Key, Side>,
    /// Doubled faces would give an edge twice.
    listed: BTreeSet<Key>,
}

impl EdgeFinder {
    pub(super) fn new(up: Vec3, top_cosine: f32) -> Self {
        Self { up, top_cosine, unpaired: BTreeMap::new(), listed: BTreeSet::new() }
    }

    pub(super) fn add(&mut self, [a, b, c]: [Vec3; 3], found: &mut Vec<Edge>) {
        let (normal, double_area) = (b - a).cross(c - a).normalize_and_length();
        // A sliver's normal is noise.
        if double_area <= WELD * a.distance(b).max(a.distance(c)) {
            return;
        }
        for [start, end, far_corner] in [[a, b, c], [b, c, a], [c, a, b]] {
            let side = Side { ends: [start, end], normal, far_corner };
            let mut key = side.ends.map(welded);
            key.sort_unstable();
            match self.unpaired.remove(&key) {
                Some(twin) if welded(twin.far_corner) == welded(far_corner) => {
                    let upper = if normal.dot(self.up) > 0.0 { side } else { twin };
                    self.unpaired.insert(key, upper);
                }
                Some(other) => {
                    found.extend(self.between(side, other).filter(|_| self.listed.insert(key)))
                }
                None => drop(self.unpaired.insert(key, side)),
            }
        }
    }

    /// Takes one edge that has a face on one side only. Returns `false` when there are none left.
    pub(super) fn take_open_edge(&mut self, found: &mut Vec<Edge>) -> bool {
        let Some((key, side)) = self.unpaired.pop_first() else { return false };
        found.extend(self.of_top(side).filter(|_| !self.listed.contains(&key)));
        true
    }

    fn between(&self, a: Side, b: Side) -> Option<Edge> {
        // Faces that are wound alike run along their edge in opposite ways. Of two that do not,
        // one is flipped, so neither is believed.
        let agree = welded(a.ends[0]) != welded(b.ends[0]);
        let [a, b] = [a, b].map(|side| if agree { side } else { side.looking(self.up) });
        let (top, wall) =
            if a.normal.dot(self.up) > b.normal.dot(self.up) { (a, b) } else { (b, a) };
        let is_convex = (wall.far_corner - top.ends[0]).dot(top.normal) < 0.0;
        let is_a_lip = is_convex
            && wall.normal.dot(self.up) < self.top_cosine
            && top.normal.dot(wall.normal) < SMOOTH_COSINE;
        self.of_top(top).filter(|_| is_a_lip)
    }

    fn of_top(&self, top: Side) -> Option<Edge> {
        let across = self.up.cross(top.ends[1] - top.ends[0]).try_normalize()?;
        let outward = across * (top.ends[0] - top.far_corner).dot(across).signum();
        (top.normal.dot(self.up) > LEAST_TOP_COSINE).then_some(Edge { ends: top.ends, outward })
    }
}
