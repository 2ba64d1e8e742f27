//! How the bodies round a character move, and which of them it is aboard.
//!
//! A vehicle is whatever moves as the parent does, or as it did when the character left it. Nothing
//! marks one, so it may be made of any number of bodies.

use glam::Vec3;
use ledge_core::{BodyKind, Footing, Hit, Surface};

use super::context::Motor;

/// A character in the air is aboard what lies up to this many of its heights beneath it.
const HIGHEST_ABOARD: f32 = 3.0;

impl Motor<'_> {
    /// Whether it moves with something that moves: its parent, or the one that it leapt from.
    #[inline]
    pub(crate) fn is_aboard(&self) -> bool {
        match &self.memory.parent {
            Some(parent) => self.memory.is_carried && !parent.is_still(),
            None => self.memory.drifts_aboard,
        }
    }

    /// The velocity that is not the character's own.
    pub(crate) fn inherited_velocity(&self) -> Vec3 {
        self.carried_velocity() + self.memory.drift
    }

    /// The velocity of `surface` at `point`, as well as it can be told.
    pub(crate) fn velocity_of(&self, surface: &Surface, point: Vec3) -> Vec3 {
        self.known_velocity(surface, point).unwrap_or_else(|| {
            if self.is_presumed_aboard(surface) { self.inherited_velocity() } else { Vec3::ZERO }
        })
    }

    /// The same, if it was measured or physics knows it.
    pub(crate) fn known_velocity(&self, surface: &Surface, point: Vec3) -> Option<Vec3> {
        let parent = self.memory.parent.as_ref().filter(|it| it.body() == surface.body);
        parent
            .map(|parent| parent.velocity_at(point))
            .or_else(|| self.simulated_velocity(surface, point))
            .or_else(|| self.measured_velocity(surface))
    }

    /// The velocity that the physics solver sees. A body that is moved by its transform has none.
    pub(crate) fn simulated_velocity(&self, surface: &Surface, point: Vec3) -> Option<Vec3> {
        let velocity = || Some(self.probes.collider_state(surface.collider)?.velocity_at(point));
        match surface.body_kind {
            BodyKind::Kinematic => velocity().filter(|velocity| *velocity != Vec3::ZERO),
            BodyKind::Dynamic => velocity(),
            _ => None,
        }
    }

    pub(crate) fn measured_velocity(&self, surface: &Surface) -> Option<Vec3> {
        self.tick
            .measured
            .iter()
            .flatten()
            .find(|it| it.neighbour.is(surface))
            .map(|it| it.velocity)
    }

    /// Until it is measured, what could be a part of the vehicle is taken for one.
    pub(crate) fn is_presumed_aboard(&self, surface: &Surface) -> bool {
        self.is_aboard() && (surface.body_kind != BodyKind::Fixed || self.memory.carrier_is_fixed)
    }

    /// Whether a neighbour was seen to move.
    #[inline]
    pub(crate) fn sees_motion(&self) -> bool {
        self.tick.measured.iter().flatten().any(|it| it.velocity != Vec3::ZERO)
    }

    /// The velocity of the vehicle beneath a character in the air, or zero if there is none.
    pub(crate) fn deck_velocity(&self) -> Vec3 {
        if !self.is_aboard() {
            return Vec3::ZERO;
        }
        match self.probes.ground(self.feet, HIGHEST_ABOARD * self.probes.body().crown) {
            // A loose body may be falling, or rolling by.
            Footing::Walkable(deck) | Footing::Steep(deck)
                if deck.surface.body_kind == BodyKind::Dynamic =>
            {
                self.inherited_velocity()
            }
            Footing::Walkable(deck) | Footing::Steep(deck) => {
                self.velocity_of(&deck.surface, self.feet)
            }
            Footing::Air => Vec3::ZERO,
        }
    }

    /// The same for the wall that it last pushed against.
    pub(crate) fn wall_velocity(&self) -> Vec3 {
        let reach = self.probes.body().radius;
        let wall = self.probes.sweep(self.feet, -self.memory.wall, reach);
        wall.map_or(Vec3::ZERO, |Hit { surface, point, .. }| self.velocity_of(&surface, point))
    }

    /// Makes it drift with a vehicle, or with water, at this `velocity` alone.
    #[inline]
    pub(crate) fn drift_with(&mut self, velocity: Vec3) {
        (self.memory.drift, self.memory.own_drift) = (velocity, Vec3::ZERO);
    }

    /// Adds a level `velocity` of its own to the drift.
    pub(crate) fn add_drift(&mut self, velocity: Vec3) {
        self.memory.drift += velocity;
        self.memory.own_drift += velocity;
    }

    /// Makes the drift rise or fall with `velocity`, for a move that sets its own rising speed.
    pub(crate) fn rise_with(&mut self, velocity: Vec3) {
        self.memory.drift =
            self.probes.horizontal(self.memory.drift) + self.up * velocity.dot(self.up);
    }
}
