//! What goes into the third-person camera beside its subject, and what comes out.

use glam::Vec3;
use ledge_core::Pose;

use crate::easing::within;

/// The projection of the engine's camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The vertical field of view in degrees, before any zoom.
    pub fov: f32,
    /// The picture's width over its height.
    pub aspect: f32,
    /// The distance of the near plane, in metres.
    pub near: f32,
}

impl Default for Lens {
    fn default() -> Self {
        Self { fov: 60.0, aspect: 16.0 / 9.0, near: 0.1 }
    }
}

impl Lens {
    /// The limits of a field of view, in degrees.
    const FOV: [f32; 2] = [1.0, 170.0];

    pub(super) fn checked(self) -> Self {
        Self {
            fov: self.zoomed(0.0),
            aspect: within(self.aspect, 0.1, 10.0),
            near: within(self.near, 0.0, 10.0),
        }
    }

    pub(super) fn zoomed(&self, degrees: f32) -> f32 {
        within(self.fov + degrees, Self::FOV[0], Self::FOV[1])
    }

    /// The distance from the eye to a corner of the near plane, when it is so many `degrees` wider.
    pub(super) fn near_radius(&self, degrees: f32) -> f32 {
        let half = (self.zoomed(degrees).to_radians() / 2.0).tan();
        self.near * Vec3::new(half * self.aspect, half, 1.0).length()
    }
}

/// What the engine's camera should show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// It looks along its own +Z, with +Y up.
    pub pose: Pose,
    /// The vertical field of view, in degrees.
    pub fov: f32,
    /// It has jumped here, so it must not be blended with the last one.
    pub is_cut: bool,
    /// How much of the subject's model to draw, from 0 to 1.
    pub opacity: f32,
    /// It is all under water. It is never half in and half out.
    pub is_underwater: bool,
}

/// Why the camera is moving, or is not where it would be in the open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`describe` says what each means")]
pub enum Reason {
    #[default]
    Resting,
    Steered,
    Directed,
    Following,
    FacingWall,
    Falling,
    Cliff,
    Shortening,
    Swinging,
    Ducking,
    Rising,
    Catching,
    Hinted,
}

impl Reason {
    /// A few words, as for an overlay.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Resting => "has a clear view",
            Self::Steered => "goes where the player looks",
            Self::Directed => "shows the game's shot",
            Self::Following => "comes round behind a run",
            Self::FacingWall => "faces the wall",
            Self::Falling => "looks down at the landing",
            Self::Cliff => "looks down a cliff",
            Self::Shortening => "comes in before a wall",
            Self::Swinging => "swings round a wall",
            Self::Ducking => "ducks under a roof",
            Self::Rising => "rises over a wall",
            Self::Hinted => "looks the way that the move asks",
            Self::Catching => "has lost sight, and is catching up",
        }
    }
}
