//! The character that a ledge map is made for.

use glam::Vec3;
use ledge_core::{Ledge, Probes, Refusal};
use player_fsm::{Settings, Tuning};

/// What a character is like, and what it can do on ledges.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Climber {
    /// Its tuning.
    pub tuning: Tuning,
    /// Its direction against gravity.
    pub up: Vec3,
    pub(super) can_hang: bool,
    pub(super) can_climb: bool,
    pub(super) can_mantle: bool,
    pub(super) can_turn_corners: bool,
}

impl Climber {
    /// One with these `settings`, at a `scale`.
    pub fn new(settings: &Settings, scale: f32, up: Vec3) -> Self {
        Self {
            tuning: Tuning::scaled(settings, scale),
            up: up.normalize_or(Vec3::Y),
            can_hang: settings.hang.enabled,
            can_climb: settings.climb.enabled,
            can_mantle: settings.climb.enabled && settings.mantle.enabled,
            can_turn_corners: settings.corners.enabled,
        }
    }

    /// Whether one at `feet` gets onto a `ledge`, upright or crawling.
    pub(super) fn climb(&self, probes: &Probes, feet: Vec3, ledge: &Ledge) -> Result<(), Refusal> {
        let climb = |probes: Probes| probes.climb(feet, &ledge.hold, &ledge.surface).map(drop);
        climb(*probes)
            .or_else(|refusal| climb(probes.shaped(self.tuning.crawling_body().ok_or(refusal)?)))
    }
}
