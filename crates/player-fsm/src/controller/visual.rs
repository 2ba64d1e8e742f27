//! Interpolation: where to draw a character between two ticks.

use glam::{Mat3, Quat, Vec3};

use ledge_core::Pose;

use super::Controller;
use crate::event::Event;

/// Where to draw a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Visual {
    /// The centre of the soles.
    pub feet: Vec3,
    /// The rotation of a model that faces +Z and stands along +Y.
    pub rotation: Quat,
}

/// The rotation that takes +Z to `heading` and +Y to a unit `up`.
pub fn facing(heading: Vec3, up: Vec3) -> Quat {
    let left = up.cross(heading).try_normalize().unwrap_or_else(|| up.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(left, up, left.cross(up))).normalize()
}

/// A place, a heading and an up. Most steps are never drawn, so the rotation waits until one is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stance([Vec3; 3]);

impl Stance {
    pub(super) fn moved(self, by: &Pose) -> Self {
        let Self([feet, heading, up]) = self;
        Self([by.to_world(feet), by.rotation * heading, up])
    }
}

impl Controller {
    /// Where to draw it when a share `alpha` of the latest step has passed, from 0 to 1.
    ///
    /// Draw platforms between their poses before and after that step by the same `alpha`, and a rider stays put on
    /// them. A character that has been teleported or freed is drawn where it has got to.
    pub fn visual(&self, alpha: f32) -> Visual {
        let draw = |Stance([feet, heading, up])| Visual {
            feet: feet + self.visual_offset,
            rotation: facing(heading, up),
        };
        let after = draw(self.stance());
        match &self.latest {
            Some((before, command)) if alpha < 1.0 && !command.events().contains(&Event::Freed) => {
                let (before, alpha) = (draw(*before), alpha.max(0.0));
                Visual {
                    feet: before.feet.lerp(after.feet, alpha),
                    rotation: before.rotation.slerp(after.rotation, alpha),
                }
            }
            _ => after,
        }
    }

    /// Has it drawn this far from where it is, as while a correction is eased out.
    pub fn set_visual_offset(&mut self, offset: Vec3) {
        self.visual_offset = if offset.is_finite() { offset } else { Vec3::ZERO };
    }

    /// From where it is to where it is drawn.
    pub fn visual_offset(&self) -> Vec3 {
        self.visual_offset
    }

    #[inline]
    pub(super) fn stance(&self) -> Stance {
        Stance([self.moment.feet, self.character.heading(), self.body_up()])
    }
}
