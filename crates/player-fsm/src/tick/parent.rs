//! Moving with whatever the character stands on or hangs from.
//!
//! The moves run in the world as it is before the step. [`ride`] then adds the parent's predicted
//! motion, and on the next tick [`catch_up`] makes good the error of that prediction.

use glam::Vec3;
use ledge_core::{BodyId, Carrier, Carry, Frame, Mobility, Pose, Surface};
use serde::{Deserialize, Serialize};

use super::Tick;
use crate::ReleaseCause;
use crate::moves::hang;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Parent {
    pub carrier: Carrier,
    /// The pose that the last command assumed for the end of its step.
    pub assumed: Pose,
}

/// Measures the parent, and moves the character by the error in its predicted pose.
#[inline]
pub(super) fn catch_up(tick: &mut Tick) {
    let (Some(parent), Some(last)) = (&mut tick.me.parent, tick.me.last) else { return };
    match tick.probes.frame(parent.carrier.frame()) {
        Some(frame) if parent.carrier.observe(frame.pose, last.dt) => {
            tick.frame = frame;
            let now = *parent.carrier.pose();
            if parent.assumed != now {
                let assumed = parent.assumed;
                carry(tick, &assumed, &now);
            }
        }
        _ => {
            tick.me.parent = None;
            if tick.me.mode.is_on_ledge() {
                tick.me.mode = hang::let_go(tick, ReleaseCause::Lost);
            }
        }
    }
}

/// Adds the motion that is not the character's own: its parent's, or else its drift.
#[inline]
pub(super) fn ride(tick: &mut Tick, dt: f32) {
    if let Some(parent) = &mut tick.me.parent {
        tick.me.is_carried = tick.frame.carry != Carry::Never || tick.me.mode.is_on_ledge();
        parent.assumed = parent.carrier.predict(dt);
        if !parent.carrier.is_still() {
            let (now, next) = (*parent.carrier.pose(), parent.assumed);
            carry(tick, &now, &next);
        }
    } else if tick.me.drift != Vec3::ZERO {
        let probes = tick.probes.ignoring(tick.me.drifts_with);
        for hit in &probes.slide(&mut tick.feet, tick.me.drift * dt) {
            let into = tick.me.drift.dot(hit.normal).min(0.0);
            // Against a floor or a ceiling, the drift must become its own for a landing to see it.
            let kept = if hit.normal.dot(tick.up) > 0.0 {
                tick.up * tick.me.drift.dot(tick.up)
            } else {
                hit.normal * into
            };
            tick.me.drift -= kept;
            tick.me.velocity += tick.up * kept.dot(tick.up).min(0.0);
        }
    }
}

/// Moves the character as its parent moves between two poses. Nothing is swept against the
/// parent, since relative to it nothing moves.
fn carry(tick: &mut Tick, from: &Pose, to: &Pose) {
    if !tick.me.is_carried {
        return;
    }
    let motion = from.carry_to(to, tick.feet) - tick.feet;
    tick.probes.ignoring(tick.parent_body()).slide(&mut tick.feet, motion);
    let turns = tick.frame.carry == Carry::Fully || tick.me.mode.is_on_ledge();
    if turns && from.rotation != to.rotation {
        let heading = tick.probes.level(from.turn_to(to) * tick.me.heading);
        tick.me.heading = heading.normalize_or(tick.me.heading);
    }
}

impl Tick<'_> {
    /// Makes `surface` the parent, and returns its pose.
    #[inline]
    pub(crate) fn attach(&mut self, surface: &Surface) -> Pose {
        if let Some(parent) =
            self.me.parent.as_ref().filter(|parent| parent.carrier.frame() == surface.frame)
        {
            return *parent.carrier.pose();
        }
        // Until it can be measured, what may move is taken to move like the last parent.
        let last_body = self.parent_body().or(self.me.drifts_with);
        let may_move = surface.mobility == Mobility::Driven || last_body == Some(surface.body);
        let guess = match &self.me.parent {
            _ if !may_move => Vec3::ZERO,
            Some(parent) => parent.carrier.velocity_at(self.feet),
            None if last_body.is_some() => self.me.drift,
            None => Vec3::ZERO,
        };
        self.frame = self.probes.frame(surface.frame).unwrap_or_default();
        let carrier = Carrier::new(surface, &self.frame, guess);
        self.me.is_carried = self.frame.carry != Carry::Never;
        self.me.parent = Some(Parent { carrier, assumed: self.frame.pose });
        (self.me.drift, self.me.drifts_with) = (Vec3::ZERO, None);
        self.frame.pose
    }

    /// Leaves the parent, and keeps its velocity as drift.
    pub(crate) fn leave_parent(&mut self) {
        let belt = if self.me.mode.standing().is_some() { self.frame.belt } else { Vec3::ZERO };
        let carried = self.carried_velocity();
        if let Some(parent) = self.me.parent.take() {
            self.me.drift = (carried + belt) * self.settings.contact.inherit_factor;
            self.me.drifts_with = (carried != Vec3::ZERO).then(|| parent.carrier.body());
            self.frame = Frame::default();
        }
    }

    /// The velocity that the parent gives the soles.
    pub(crate) fn carried_velocity(&self) -> Vec3 {
        let parent = self.me.parent.as_ref().filter(|_| self.me.is_carried);
        parent.map_or(Vec3::ZERO, |parent| parent.carrier.velocity_at(self.feet))
    }

    /// The frame that holds and routes are kept in.
    pub(crate) fn parent_pose(&self) -> Pose {
        self.me.parent.as_ref().map(|parent| *parent.carrier.pose()).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn parent_body(&self) -> Option<BodyId> {
        self.me.parent.as_ref().map(|parent| parent.carrier.body())
    }

    /// Whether queries see the parent at a rotation that is not believed.
    #[inline]
    pub(crate) fn parent_is_glitching(&self) -> bool {
        self.me.parent.as_ref().is_some_and(|parent| parent.carrier.is_glitching())
    }
}
