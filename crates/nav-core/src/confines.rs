//! What holds a character in a side-scroller, which its routes must keep to.

use glam::Vec3;
use player_fsm::Lane;

/// Planes that are within 11 degrees and this many metres of each other have the same routes.
const SAME_WAY: f32 = 0.98;
const SAME_PLACE: f32 = 0.25;

/// Where a character is free to go, as seen from above.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Confines {
    /// Anywhere.
    #[default]
    Free,
    /// Along one plane.
    Plane(Lane),
    /// Along a path, as [`Lane::on_path`] has it.
    Path {
        /// Its points.
        points: Vec<Vec3>,
        /// It goes on from the last to the first.
        is_loop: bool,
    },
}

impl Confines {
    /// Whether routes that keep to one keep to the `other`.
    pub(crate) fn are_like(&self, other: &Self, up: Vec3) -> bool {
        let (Self::Plane(own), Self::Plane(new)) = (self, other) else { return self == other };
        let [own_side, new_side] = [own, new].map(|it| up.cross(it.along).normalize_or_zero());
        own == new
            || (own_side.dot(new_side).abs() > SAME_WAY
                && (new.point - own.point).dot(own_side).abs() < SAME_PLACE)
    }

    /// The lane that holds what is at `feet`.
    pub fn lane_at(&self, feet: Vec3, up: Vec3) -> Option<Lane> {
        match self {
            Self::Free => None,
            Self::Plane(lane) => Some(*lane),
            Self::Path { points, is_loop } => {
                Lane::on_path(&mut points.clone(), *is_loop, feet, up)
            }
        }
    }
}
