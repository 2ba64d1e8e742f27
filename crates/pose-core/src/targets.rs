//! What a figure looks at, aims at and reaches for.

use glam::Vec3;

/// The points in the world that a figure attends to. Each is kept until it is changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Targets {
    /// What the eyes and the head turn to, with a little of the chest. Without it, they look where the figure aims.
    pub look: Option<Vec3>,
    /// What the chest turns to, so that a clip that aims straight ahead aims there.
    pub aim: Option<Vec3>,
    /// Where the left and the right wrist are sent, as to a lever or a second grip.
    pub hands: [Option<Vec3>; 2],
}
