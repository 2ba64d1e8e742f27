//! Taking, leaving and asking about the parent: what the character stands on or hangs from.

use glam::Vec3;
use ledge_core::{BodyId, Carrier, Carry, Frame, Mobility, Pose, Surface};

use super::context::Motor;
use super::memory::Parent;

impl Motor<'_> {
    /// Makes `surface` the parent, and returns its pose.
    #[inline]
    pub(crate) fn attach(&mut self, surface: &Surface) -> Pose {
        if let Some(parent) =
            self.memory.parent.as_ref().filter(|parent| parent.carrier.frame() == surface.frame)
        {
            return *parent.carrier.pose();
        }
        // Until it can be measured, what may move is taken to move like the last parent.
        let last_body = self.parent_body().or(self.memory.drifts_with);
        let may_move = surface.mobility == Mobility::Driven || last_body == Some(surface.body);
        let guess = match &self.memory.parent {
            _ if !may_move => Vec3::ZERO,
            Some(parent) => parent.carrier.velocity_at(self.feet),
            None if last_body.is_some() => self.memory.drift,
            None => Vec3::ZERO,
        };
        self.frame = self.probes.frame(surface.frame).unwrap_or_default();
        let carrier = Carrier::new(surface, &self.frame, guess);
        self.memory.is_carried = self.frame.carry != Carry::Never;
        self.memory.parent = Some(Parent { carrier, assumed: self.frame.pose });
        (self.memory.drift, self.memory.drifts_with) = (Vec3::ZERO, None);
        self.frame.pose
    }

    /// Leaves the parent, and keeps its velocity as drift.
    pub(crate) fn leave_parent(&mut self) {
        let belt = if self.support.is_ground() { self.frame.belt } else { Vec3::ZERO };
        let carried = self.carried_velocity();
        if let Some(parent) = self.memory.parent.take() {
            self.memory.drift = (carried + belt) * self.settings.contact.inherit_factor;
            self.memory.drifts_with = (carried != Vec3::ZERO).then(|| parent.carrier.body());
            self.frame = Frame::default();
        }
    }

    /// The velocity that the parent gives the soles.
    pub(crate) fn carried_velocity(&self) -> Vec3 {
        let parent = self.memory.parent.as_ref().filter(|_| self.memory.is_carried);
        parent.map_or(Vec3::ZERO, |parent| parent.carrier.velocity_at(self.feet))
    }

    /// Whether the parent or something nearby moves. Without that, a tight spot is no squeeze.
    pub(crate) fn is_among_movers(&self) -> bool {
        let dt = self.memory.last.map_or(self.dt, |last| last.dt);
        self.carried_velocity() != Vec3::ZERO
            || self.memory.neighbour.is_some_and(|near| near.velocity(&self.probes, dt).is_some())
    }

    /// The frame that holds and routes are kept in.
    pub(crate) fn parent_pose(&self) -> Pose {
        self.memory.parent.as_ref().map(|parent| *parent.carrier.pose()).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn parent_body(&self) -> Option<BodyId> {
        self.memory.parent.as_ref().map(|parent| parent.carrier.body())
    }

    /// Whether queries see the parent at a rotation that is not believed.
    #[inline]
    pub(crate) fn parent_is_glitching(&self) -> bool {
        self.memory.parent.as_ref().is_some_and(|parent| parent.carrier.is_glitching())
    }
}
