//! Every edge of a scene, with what a character can do there.

mod approach;
mod edges;
mod fingerprint;
mod stops;
mod verdict;

use std::time::Duration;

pub use approach::Approach;
use edges::{Edge, EdgeFinder};
pub(crate) use fingerprint::{Bakery, fingerprint, fingerprint_with_scripts};
use fyrox::scene::collider::InteractionGroups;
use fyrox_adapter::ledge_core::{Bounds, Probes, World};
use fyrox_adapter::{FyroxWorld, Settings, Triangles, triangles_of};
pub use stops::Stop;
use stops::Stops;
pub use verdict::Verdict;

use crate::prelude::*;

/// An edge is judged in pieces of at most this length, for the default body...
const PIECE_LENGTH: f32 = 0.5;
/// ...unless that would make more than this many.
const MOST_PIECES: f32 = 500.0;
/// Triangles take far less time than verdicts, so a unit of work is this many.
const TRIANGLES_PER_UNIT: usize = 256;

/// The character that a map is made for.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub(crate) tuning: Tuning,
    pub(crate) up: Vec3,
    can_hang: bool,
    can_climb: bool,
    can_mantle: bool,
    can_turn_corners: bool,
    body: Handle<Node>,
    /// Its collision and solver groups. The world reads them itself; a change must restart the map.
    groups: Option<[InteractionGroups; 2]>,
}

impl Subject {
    /// The character on `body`, or one with the default settings if there is none.
    pub fn of(graph: &Graph, body: Handle<Node>) -> Self {
        let character = graph.try_get_script_of::<Character>(body).ok();
        let collider = character.and_then(|character| character.find_collider(graph, body).ok());
        let settings = character.map_or_else(Settings::default, Character::effective_settings);
        Self {
            tuning: character
                .map_or_else(Tuning::default, |character| character.tuning(graph, body)),
            up: character
                .map_or(Vec3::Y, |character| Vec3::from(*character.up).normalize_or(Vec3::Y)),
            can_hang: settings.hang.enabled,
            can_climb: settings.climb.enabled,
            can_mantle: settings.climb.enabled && settings.mantle.enabled,
            can_turn_corners: settings.corners.enabled,
            body: character.map_or(Handle::NONE, |_| body),
            groups: collider.map(|it| [graph[it].collision_groups(), graph[it].solver_groups()]),
        }
    }
}

/// A short stretch of an edge, judged at its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Its ends.
    pub ends: [Vec3; 2],
    /// The level way out from it.
    pub outward: Vec3,
    /// What it allows.
    pub verdict: Verdict,
    /// It is too low to hang from, but a jump gets onto it by a mantle.
    pub can_mantle: bool,
    /// A ladder or water under it.
    pub approach: Option<Approach>,
}

impl std::fmt::Display for Piece {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some(approach) = self.approach {
            return approach.fmt(formatter);
        }
        match self.verdict {
            Verdict::Refused(Some(why)) if self.can_mantle => {
                write!(formatter, "Mantle only: {why}.")
            }
            verdict => verdict.fmt(formatter),
        }
    }
}

/// The colliders under `root` that physics has, other than characters'.
fn colliders(
    graph: &Graph,
    root: Handle<Node>,
) -> impl Iterator<Item = (Handle<Collider>, &Collider)> {
    let is_scenery =
        |body: &RigidBody| !body.has_script::<Character>() && !body.has_script::<FloatingBody>();
    let all = descendants(graph, root)
        .filter_map(|(handle, node)| Some((handle.transmute(), node.component_ref::<Collider>()?)));
    all.filter(move |(_, collider)| {
        collider.is_globally_enabled()
            && graph.try_get_of_type(collider.parent()).is_ok_and(is_scenery)
    })
}

/// A map that is worked out a slice at a time: first the edges of every collider, then their verdicts.
pub struct LedgeMap {
    subject: Subject,
    colliders: Vec<Handle<Collider>>,
    all_colliders: usize,
    reading: Option<(Triangles, EdgeFinder)>,
    edges: Vec<Edge>,
    /// The edge being judged, and the next piece of it.
    cursor: (usize, u16),
    pieces: Vec<Piece>,
    stops: Stops,
}

impl LedgeMap {
    /// How long the editor works on a map in one update. It may update twice for one frame.
    pub const SLICE: Duration = Duration::from_millis(12);

    /// Starts a map of what is under `root`. Physics must have seen those nodes for two steps.
    pub fn new(graph: &Graph, root: Handle<Node>, subject: Subject) -> Self {
        let colliders: Vec<_> = colliders(graph, root)
            .filter(|(_, collider)| !collider.is_sensor())
            .map(|(handle, _)| handle)
            .collect();
        Self {
            subject,
            all_colliders: colliders.len(),
            colliders,
            reading: None,
            edges: Vec::new(),
            cursor: (0, 0),
            pieces: Vec::new(),
            stops: Stops::default(),
        }
    }

    /// Works for as long as `has_time` allows. It is asked after every few hundred microseconds.
    pub fn work(&mut self, graph: &Graph, mut has_time: impl FnMut() -> bool) {
        while !self.is_done() {
            if self.is_reading() {
                self.read(graph);
            } else {
                self.judge(graph);
            }
            if !has_time() {
                break;
            }
        }
    }

    fn is_reading(&self) -> bool {
        self.reading.is_some() || !self.colliders.is_empty()
    }

    /// Whether every edge has been judged.
    pub fn is_done(&self) -> bool {
        !self.is_reading() && self.cursor.0 == self.edges.len()
    }

    /// How far it has got, from 0 to 1.
    pub fn progress(&self) -> f32 {
        const READING_SHARE: f32 = 0.1;
        let share = |done: usize, all: usize| if all == 0 { 1.0 } else { done as f32 / all as f32 };
        if self.is_reading() {
            READING_SHARE * share(self.all_colliders - self.colliders.len(), self.all_colliders)
        } else {
            READING_SHARE + (1.0 - READING_SHARE) * share(self.cursor.0, self.edges.len())
        }
    }

    /// The pieces judged so far.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The places found so far at which a shimmy cannot go on.
    pub fn stops(&self) -> &[Stop] {
        self.stops.as_slice()
    }

    /// The character that it is for.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    fn read(&mut self, graph: &Graph) {
        let Some((triangles, finder)) = &mut self.reading else {
            let finder = EdgeFinder::new(self.subject.up, self.subject.tuning.reach().top_cosine);
            self.reading = self.colliders.pop().map(|collider| {
                (Box::new(triangles_of(graph, collider).fuse()) as Triangles, finder)
            });
            return;
        };
        for _ in 0..TRIANGLES_PER_UNIT {
            match triangles.next() {
                Some(triangle) => finder.add(triangle, &mut self.edges),
                None if finder.take_open_edge(&mut self.edges) => {}
                None => return self.reading = None,
            }
        }
    }

    fn judge(&mut self, graph: &Graph) {
        let ((index, piece), Edge { ends: [start, end], outward }) =
            (self.cursor, self.edges[self.cursor.0]);
        let count = (start.distance(end) / (PIECE_LENGTH * self.subject.tuning.body().scale))
            .ceil()
            .clamp(1.0, MOST_PIECES);
        let ends = [piece, piece + 1].map(|piece| start.lerp(end, f32::from(piece) / count));
        let (middle, subject) = (ends[0].midpoint(ends[1]), &self.subject);
        let mut world = FyroxWorld::new(graph, subject.body).without_characters();
        let body = subject.tuning.body();
        world.focus(
            Bounds::between(middle, middle - subject.up * body.crown).inflated(0.7 * body.crown),
        );
        let probes = Probes::new(&world, body, subject.up);
        if let Some(verdict) = Verdict::at(&probes, subject, middle, outward) {
            let can_mantle = verdict.leaves_a_mantle(&probes, subject, middle, outward);
            let approach = Approach::at(&probes, subject, middle, outward);
            self.pieces.push(Piece { ends, outward, verdict, can_mantle, approach });
            if let Some(hold) = verdict.hold() {
                self.stops.seek(&probes, subject, hold, ends[0].distance(ends[1]));
            }
        }
        self.cursor =
            if f32::from(piece + 1) < count { (index, piece + 1) } else { (index + 1, 0) };
    }
}

impl std::fmt::Debug for LedgeMap {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("LedgeMap")
            .field("progress", &self.progress())
            .finish_non_exhaustive()
    }
}
