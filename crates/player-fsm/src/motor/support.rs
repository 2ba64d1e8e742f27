//! What holds the body up.

use glam::Vec3;
use ledge_core::Hold;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Support {
    Ground(Standing),
    Air,
    /// Its place is fixed by a ledge, rather than by its velocity. The hands may be in a hold,
    /// which is given in the parent's space.
    Ledge(Option<Hold>),
    /// Its place is fixed by a ladder, a wall, a pole or a rail.
    Mount,
    Water,
}

impl Support {
    #[inline]
    pub(crate) fn standing(&self) -> Option<Standing> {
        if let Self::Ground(standing) = self { Some(*standing) } else { None }
    }

    #[inline]
    pub(crate) fn is_ground(&self) -> bool {
        matches!(self, Self::Ground(_))
    }

    /// Whether its place is fixed by its parent, rather than by its velocity.
    #[inline]
    pub(crate) fn is_attached(&self) -> bool {
        matches!(self, Self::Ledge(_) | Self::Mount)
    }

    /// Whether it has something to push off from, which refills the air moves.
    pub(crate) fn is_firm(&self) -> bool {
        !matches!(self, Self::Air | Self::Ledge(None))
    }

    #[inline]
    pub(crate) fn hold(&self) -> Option<&Hold> {
        if let Self::Ledge(hold) = self { hold.as_ref() } else { None }
    }
}

/// How the body stands on walkable ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// How far the soles are above the ground, which the lift has yet to close.
    pub(crate) gap: f32,
    pub(crate) normal: Vec3,
    pub(crate) lift_speed: f32,
    pub(crate) gait: Gait,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gait {
    Idle,
    Walk,
    Run,
}
