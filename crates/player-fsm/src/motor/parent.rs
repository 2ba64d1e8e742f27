//! Taking, leaving and asking about the parent: what the character stands on or hangs from.

use glam::Vec3;
use ledge_core::{BodyId, Carrier, Carry, Frame, Mobility, Pose, Surface};

use super::context::Motor;

impl Motor<'_> {
    /// Makes `surface` the parent, and returns its pose.
    #[inline]
    pub(crate) fn attach(&mut self, surface: &Surface) -> Pose {
        match &self.memory.parent {
            Some(parent) if parent.frame() == surface.frame => *parent.pose(),
            _ => self.change_parent(surface),
        }
    }

    /// Takes the world into the space that `surface` will have as the parent.
    pub(crate) fn space_of(&self, surface: &Surface) -> Pose {
        match &self.memory.parent {
            Some(parent) if parent.frame() == surface.frame => *parent.pose(),
            _ => self.probes.frame(surface.frame).unwrap_or_default().pose,
        }
        .inverse()
    }

    #[inline(never)]
    fn change_parent(&mut self, surface: &Surface) -> Pose {
        let guess = self.velocity_of(surface, self.feet);
        self.frame = self.probes.frame(surface.frame).unwrap_or_default();
        let mut carrier = Carrier::new(surface, &self.frame, guess);
        if let Some(frame) = self.tumbling(&self.frame, Vec3::ZERO) {
            carrier.follow_without_spin(&frame);
        }
        self.memory.is_carried = self.frame.carry != Carry::Never;
        self.memory.carrier_is_fixed = surface.mobility == Mobility::Fixed;
        self.memory.parent = Some(carrier);
        (self.memory.drift, self.memory.drifts_aboard) = (Vec3::ZERO, false);
        self.frame.pose
    }

    /// Leaves the parent, and keeps its velocity as drift.
    pub(crate) fn leave_parent(&mut self) {
        let belt = if self.support.is_ground() { self.frame.belt } else { Vec3::ZERO };
        let carried = self.carried_velocity();
        if self.memory.parent.take().is_some() {
            self.memory.drift = (carried + belt) * self.settings.contact.inherit_factor;
            self.memory.drifts_aboard = carried != Vec3::ZERO;
            self.frame = Frame::default();
        }
    }

    /// Makes the level speed that the input would not keep up into drift, which steering cannot brake.
    pub(crate) fn coast(&mut self) {
        let level = self.probes.level(self.memory.velocity);
        let steered =
            self.input.movement.dot(level.normalize_or_zero()).max(0.0) * self.settings.walk.speed;
        let excess = level - level.clamp_length_max(steered);
        (self.memory.velocity, self.memory.drift) =
            (self.memory.velocity - excess, self.memory.drift + excess);
        self.tick.coasted = excess * self.tick.elapsed;
    }

    /// The velocity that the parent gives the soles.
    pub(crate) fn carried_velocity(&self) -> Vec3 {
        let parent = self.memory.parent.as_ref().filter(|_| self.memory.is_carried);
        parent.map_or(Vec3::ZERO, |parent| parent.velocity_at(self.feet))
    }

    /// Whether the parent or something nearby moves. Without that, a tight spot is no squeeze.
    pub(crate) fn is_among_movers(&self) -> bool {
        (self.carried_velocity() != Vec3::ZERO && !self.is_light(&self.frame)) || self.sees_motion()
    }

    /// The frame that holds and routes are kept in.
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
