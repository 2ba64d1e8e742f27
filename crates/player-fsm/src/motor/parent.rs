//! Taking, leaving and asking about the parent: what the character stands on or hangs from.

use glam::Vec3;
use ledge_core::{BodyId, BodyKind, Carry, ColliderState, PlatformTracker, Pose, Surface};

use super::context::Motor;

impl Motor<'_> {
    /// Makes `surface` the parent, and returns its pose.
    #[inline]
    pub(crate) fn attach(&mut self, surface: &Surface) -> Pose {
        match &self.memory.parent {
            Some(parent) if parent.collider() == surface.collider => *parent.pose(),
            _ => self.change_parent(surface),
        }
    }

    /// Takes the world into the space that `surface` will have as the parent.
    pub(crate) fn space_of(&self, surface: &Surface) -> Pose {
        match &self.memory.parent {
            Some(parent) if parent.collider() == surface.collider => *parent.pose(),
            _ => self.probes.collider_state(surface.collider).unwrap_or_default().pose,
        }
        .inverse()
    }

    #[inline(never)]
    fn change_parent(&mut self, surface: &Surface) -> Pose {
        let guess = self.velocity_of(surface, self.feet);
        self.parent_state = self.probes.collider_state(surface.collider).unwrap_or_default();
        let mut carrier = PlatformTracker::new(surface, &self.parent_state, guess);
        if let Some(state) = self.tumbling(&self.parent_state, Vec3::ZERO) {
            carrier.follow_without_spin(&state);
        }
        self.memory.is_carried = self.parent_state.carry != Carry::Never;
        self.memory.carrier_is_fixed = surface.body_kind == BodyKind::Fixed;
        self.memory.parent = Some(carrier);
        self.drift_with(Vec3::ZERO);
        self.memory.drifts_aboard = false;
        self.parent_state.pose
    }

    /// Leaves the parent, and keeps its velocity as drift.
    pub(crate) fn leave_parent(&mut self) {
        let belt = if self.support.is_ground() { self.parent_state.belt } else { Vec3::ZERO };
        let carried = self.carried_velocity();
        if self.memory.parent.take().is_some() {
            self.drift_with((carried + belt) * self.settings.contact.inherit_factor);
            self.memory.drifts_aboard = carried != Vec3::ZERO;
            self.parent_state = ColliderState::default();
        }
    }

    /// Makes the level speed that the input would not keep up into drift, which steering cannot brake.
    pub(crate) fn coast(&mut self) {
        let level = self.probes.horizontal(self.memory.velocity);
        let steered =
            self.input.movement.dot(level.normalize_or_zero()).max(0.0) * self.settings.walk.speed;
        let excess = level - level.clamp_length_max(steered);
        self.memory.velocity -= excess;
        self.add_drift(excess);
        self.tick.coasted = excess * self.tick.elapsed;
    }

    /// The velocity that the soles are given by what the character stands on or holds.
    pub fn carried_velocity(&self) -> Vec3 {
        let parent = self.memory.parent.as_ref().filter(|_| self.memory.is_carried);
        parent.map_or(Vec3::ZERO, |parent| parent.velocity_at(self.feet))
    }

    /// Whether the parent or something nearby moves. Without that, a tight spot is no squeeze.
    pub(crate) fn is_among_movers(&self) -> bool {
        (self.carried_velocity() != Vec3::ZERO && !self.tuning.outweighs(&self.parent_state))
            || self.sees_motion()
    }

    /// The space that holds and routes are kept in.
    pub(crate) fn parent_pose(&self) -> Pose {
        self.memory.parent.as_ref().map(|parent| *parent.pose()).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn parent_body(&self) -> Option<BodyId> {
        self.memory.parent.as_ref().map(|parent| parent.body())
    }

    /// Whether queries see the parent at a rotation that is not believed.
    #[inline]
    pub(crate) fn parent_is_glitching(&self) -> bool {
        self.memory.parent.as_ref().is_some_and(|parent| parent.is_glitching())
    }
}
