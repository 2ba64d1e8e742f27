//! How a move of the game's own takes part in pathfinding.

use float_core::math;
use glam::Vec3;
use ledge_core::Probes;

use crate::input::Input;
use crate::settings::Tuning;

/// Lets followers use a move. They rehearse what it suggests, and keep only what works, so a guess is good enough.
pub trait Routing {
    /// Whether the move is worth trying from a place where a walk ends, and how.
    fn suggest(&self, _edge: &Edge) -> Option<Suggestion> {
        None
    }

    /// The input for the next tick. This is asked all through a link that was suggested for the move, and whenever the move is under way.
    /// With `None`, the follower runs up and jumps before the move, and makes for its aim during and after it.
    fn steer(&self, passage: &Passage) -> Option<Input>;
}

/// A place where a walk ends, at a drop or a wall.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Edge<'a> {
    /// The soles, on the last of the ground.
    pub feet: Vec3,
    /// The level way that the walk went. Eight ways are tried, so one is always within 23° of any other direction.
    pub way: Vec3,
    /// A wall has ended the walk.
    pub is_at_wall: bool,
    /// The character's own rays and sweeps.
    pub probes: Probes<'a>,
    /// Its tuning.
    pub tuning: &'a Tuning,
}

impl<'a> Edge<'a> {
    /// Makes one, as a pathfinder does.
    pub fn new(
        feet: Vec3,
        way: Vec3,
        is_at_wall: bool,
        probes: Probes<'a>,
        tuning: &'a Tuning,
    ) -> Self {
        Self { feet, way, is_at_wall, probes, tuning }
    }

    /// Whether its way is the one of the eight that is nearest to a level unit `direction`.
    pub fn faces(&self, direction: Vec3) -> bool {
        self.way.dot(direction) > math::cos(std::f32::consts::FRAC_PI_8) - 0.01
    }
}

/// How to try a move from an [`Edge`], and where it may lead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suggestion {
    /// The level way to set off.
    pub way: Vec3,
    /// The ends of a level line at the height of the edge. Floors are sought above and below that.
    pub landing: [Vec3; 2],
    /// How far above it they may be.
    pub rise: f32,
}

/// A follower on one tick of a link.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Passage<'a> {
    /// Its own velocity.
    pub velocity: Vec3,
    /// Whether it stands on walkable ground.
    pub is_grounded: bool,
    /// Its tuning.
    pub tuning: &'a Tuning,
    /// The centre of its soles.
    pub feet: Vec3,
    /// Which way is up.
    pub up: Vec3,
    /// Where its soles are to end.
    pub aim: Vec3,
    /// How long the move has been under way, if it is.
    pub seconds: Option<f32>,
    /// The move has been under way on this link, and may be over.
    pub has_begun: bool,
}

impl<'a> Passage<'a> {
    /// One that stands still, and whose move has not begun.
    pub fn new(tuning: &'a Tuning, feet: Vec3, up: Vec3, aim: Vec3) -> Self {
        Self {
            velocity: Vec3::ZERO,
            is_grounded: true,
            tuning,
            feet,
            up,
            aim,
            seconds: None,
            has_begun: false,
        }
    }

    /// The level way to the aim, and how far that is.
    pub fn ahead(&self) -> (Vec3, f32) {
        (self.aim - self.feet).reject_from_normalized(self.up).normalize_and_length()
    }

    /// How long a flight that begins at this `rising` speed takes to come down to the height of the aim, if it gets that high.
    pub fn flight_seconds(&self, rising: f32) -> Option<f32> {
        let gravity = self.tuning.gravity();
        let squared = rising * rising - 2.0 * gravity * (self.aim - self.feet).dot(self.up);
        (squared >= 0.0).then(|| (rising + squared.sqrt()) / gravity)
    }
}
