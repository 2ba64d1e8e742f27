//! Every edge of a level with what a character can do there, for a level editor to draw.

mod approach;
mod climber;
mod edges;
mod stops;
mod verdict;

pub use approach::Approach;
pub use climber::Climber;
use edges::{Edge, EdgeFinder};
use glam::Vec3;
use ledge_core::{Bounds, Probes, World};
pub use stops::Stop;
use stops::Stops;
pub use verdict::Verdict;

/// An edge is judged in pieces of at most this length, for the default body...
const PIECE_LENGTH: f32 = 0.5;
/// ...unless that would make more than this many.
const MOST_PIECES: f32 = 500.0;
/// Triangles take far less time than verdicts, so a unit of work is this many.
const TRIANGLES_PER_UNIT: usize = 256;

type Triangles = Box<dyn Iterator<Item = [Vec3; 3]>>;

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

/// A map that is worked out a little at a time. Add each collider's triangles, and call [`work`](Self::work) until it is done.
pub struct LedgeSurvey {
    climber: Climber,
    reading: Vec<(Triangles, EdgeFinder)>,
    edges: Vec<Edge>,
    /// The edge being judged, and the next piece of it.
    cursor: (usize, u16),
    pieces: Vec<Piece>,
    stops: Stops,
}

impl LedgeSurvey {
    /// An empty one.
    pub fn new(climber: Climber) -> Self {
        Self {
            climber,
            reading: Vec::new(),
            edges: Vec::new(),
            cursor: (0, 0),
            pieces: Vec::new(),
            stops: Stops::default(),
        }
    }

    /// Adds the `triangles` of one collider, in world space. They are read as the work goes on.
    pub fn add(&mut self, triangles: impl Iterator<Item = [Vec3; 3]> + 'static) {
        let finder = EdgeFinder::new(self.climber.up, self.climber.tuning.reach().top_cosine);
        self.reading.push((Box::new(triangles.fuse()), finder));
    }

    /// Does a few hundred microseconds of work, in a `world` without characters.
    pub fn work(&mut self, world: &mut dyn World) {
        let Some((triangles, finder)) = self.reading.last_mut() else { return self.judge(world) };
        for _ in 0..TRIANGLES_PER_UNIT {
            match triangles.next() {
                Some(triangle) => finder.add(triangle, &mut self.edges),
                None if finder.take_open_edge(&mut self.edges) => {}
                None => return drop(self.reading.pop()),
            }
        }
    }

    /// Whether there are triangles left to read. Edges are judged once there are none.
    pub fn is_reading(&self) -> bool {
        !self.reading.is_empty()
    }

    /// How many edges have been judged, and how many have been found.
    pub fn progress(&self) -> [usize; 2] {
        [self.cursor.0, self.edges.len()]
    }

    /// Whether all that was added has been judged.
    pub fn is_done(&self) -> bool {
        !self.is_reading() && self.cursor.0 == self.edges.len()
    }

    /// The pieces judged so far.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The places found so far at which a shimmy cannot go on.
    pub fn stops(&self) -> &[Stop] {
        self.stops.as_slice()
    }

    fn judge(&mut self, world: &mut dyn World) {
        let ((index, piece), climber) = (self.cursor, &self.climber);
        let Some(&Edge { ends: [start, end], outward }) = self.edges.get(index) else { return };
        let body = climber.tuning.body();
        let count =
            (start.distance(end) / (PIECE_LENGTH * body.scale)).ceil().clamp(1.0, MOST_PIECES);
        let ends = [piece, piece + 1].map(|piece| start.lerp(end, f32::from(piece) / count));
        let middle = ends[0].midpoint(ends[1]);
        world.focus(
            Bounds::between(middle, middle - climber.up * body.crown).inflated(0.7 * body.crown),
        );
        let probes = Probes::new(world, body, climber.up);
        if let Some(verdict) = Verdict::at(&probes, climber, middle, outward) {
            let can_mantle = verdict.leaves_a_mantle(&probes, climber, middle, outward);
            let approach = Approach::at(&probes, climber, middle, outward);
            self.pieces.push(Piece { ends, outward, verdict, can_mantle, approach });
            if let Some(hold) = verdict.hold() {
                self.stops.seek(&probes, climber, hold, ends[0].distance(ends[1]));
            }
        }
        self.cursor =
            if f32::from(piece + 1) < count { (index, piece + 1) } else { (index + 1, 0) };
    }
}

impl std::fmt::Debug for LedgeSurvey {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("LedgeSurvey")
            .field("progress", &self.progress())
            .finish_non_exhaustive()
    }
}
