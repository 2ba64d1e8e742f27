//! What one hand finds. It comes in level until it meets an edge, then comes down on the top.
//!
//! The hand is as wide as a real one, so it never enters a groove or a crack that is narrower.

use glam::Vec3;

use super::{Probes, Reach};
use crate::refusal::degrees;
use crate::surface::Role;
use crate::{Capsule, Hit, Refusal};

/// Half of the hand's width.
const HAND_RADIUS: f32 = 0.05;
/// How far above a top the hand's middle comes in, so that it meets the edge and not a bevel.
const HAND_LIFT: f32 = 0.015;
/// How far behind the edge a top is sought: first where fingers rest, then past bevels and leans.
const TOP_INSETS: [f32; 7] = [0.035, 0.075, 0.11, 0.15, 0.185, 0.22, 0.26];
/// A hand that meets something at more than 60 degrees from head on has only brushed its side.
const HEAD_ON_COSINE: f32 = 0.5;
/// One that meets it from more than 45 degrees above has only brushed its top.
const FROM_ABOVE_COSINE: f32 = 0.707;

/// Where a hand feels for a lip.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    /// Where the edge is expected.
    pub edge: Vec3,
    /// The level way out from there. The hand comes in against it.
    pub normal: Vec3,
    /// How far in front of `edge` the hand starts, and how far behind it the hand gives up.
    pub depths: [f32; 2],
    /// How far below and above `edge` a top may be.
    pub heights: [f32; 2],
}

/// One hand on a lip.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grip {
    /// Where the top ends.
    pub edge: Vec3,
    /// The level way out from the edge, just there.
    pub normal: Vec3,
    /// Where the fingers rest.
    pub top: Hit,
}

impl Probes<'_> {
    /// The outermost lip in `window`. One at the expected height or above wins over a lower one.
    ///
    /// `free` must be in free space: a triangle mesh has no inside, so each move of the hand is
    /// proved clear from there.
    ///
    /// # Errors
    /// Why what the hand met gives no grip.
    pub(super) fn grip(&self, free: Vec3, window: &Window, reach: &Reach) -> Result<Grip, Refusal> {
        let Window { edge, normal, depths: [out, _], heights: [below, above] } = *window;
        let start = edge + normal * out + self.up * above;
        let (way, allowed) = (start - free).normalize_and_length();
        if let Some(hit) = self.ray(Role::Hand, free, way, allowed) {
            return Err(Refusal::NoRoomForHands { measured: hit.distance, allowed });
        }
        let feel = |drop: f32| self.feel(start, drop, window, reach);
        let (grip, drop) = match feel(above) {
            Err(first) if below > 0.0 => {
                let lower = feel(above + below);
                let is_a_miss = matches!(first, Refusal::NoTop { .. });
                (lower.map_err(|second| if is_a_miss { second } else { first })?, above + below)
            }
            found => (found?, above),
        };
        // Lower down, the hand met a bevel or a leaning wall, so it comes in again at the top.
        let to_top = (start - grip.top.point).dot(self.up);
        let is_set_back =
            (grip.edge - grip.top.point).dot(normal) > self.sized(TOP_INSETS[0]) * 1.5;
        let is_higher = to_top < drop - self.sized(HAND_LIFT);
        Ok(if is_set_back && is_higher { feel(to_top).unwrap_or(grip) } else { grip })
    }

    /// What a hand finds at a wall that goes on upward.
    pub(super) fn no_room_for_fingers(&self) -> Refusal {
        Refusal::TopTooShallow { measured: 0.0, allowed: self.sized(TOP_INSETS[0]) }
    }

    /// The height that a hand needs above a top.
    pub(super) fn hand_room(&self, reach: &Reach) -> f32 {
        reach.lip_step + self.sized(0.03)
    }

    /// Half of the hand's width.
    pub(super) fn hand_radius(&self) -> f32 {
        self.sized(HAND_RADIUS)
    }

    /// Brings in a hand that fills the heights from `start` down by `drop`.
    fn feel(
        &self,
        start: Vec3,
        drop: f32,
        window: &Window,
        reach: &Reach,
    ) -> Result<Grip, Refusal> {
        let Window { normal, depths, heights, .. } = *window;
        let no_top = Refusal::NoTop { allowed: heights[0] + heights[1] };
        let (radius, lowest) = (self.hand_radius(), drop - self.sized(HAND_LIFT));
        let spine = [lowest, radius.min(lowest)].map(|under| start - self.up * under);
        let wall = self
            .cast(Role::Hand, Capsule { spine, radius }, -normal, depths[0] + depths[1])
            .filter(|wall| wall.normal.dot(self.up) < reach.top_cosine.max(FROM_ABOVE_COSINE))
            .ok_or(no_top)?;
        let outward = self.horizontal(wall.normal).normalize_or(normal);
        if wall.distance == 0.0 || outward.dot(normal) < HEAD_ON_COSINE {
            return Err(no_top);
        }
        // At a crack or a lip's end, the fingers turn in from the corner that stopped the hand.
        let inward = -(outward + normal).normalize_or(normal);
        let over_edge = wall.point + self.up * (start - wall.point).dot(self.up);
        let top = self
            .top_behind(
                start - normal * wall.distance,
                over_edge,
                inward,
                heights[0] + heights[1],
                reach,
            )
            .map_err(|refusal| if wall.surface.round { Refusal::Round } else { refusal })?;
        // A hand that sets out in a top slides through it, and is stopped by the next seam.
        let to_level = (start - top.point).dot(self.up) + self.sized(HAND_LIFT);
        if self.ray(Role::Hand, start, -self.up, to_level).is_some() {
            return Err(no_top);
        }
        let to_top = (top.point - over_edge).dot(top.normal) / top.normal.dot(self.up);
        Ok(Grip { edge: over_edge + self.up * to_top, normal: outward, top })
    }

    /// The first top that holds, `inward` of a point `over_edge` and at most `drop` below it.
    fn top_behind(
        &self,
        wrist: Vec3,
        over_edge: Vec3,
        inward: Vec3,
        drop: f32,
        reach: &Reach,
    ) -> Result<Hit, Refusal> {
        let (mut steep, mut aside) = (None, Vec3::ZERO);
        for inset in TOP_INSETS.map(|inset| self.sized(inset)) {
            let fingers = over_edge + inward * inset + aside;
            let (way, distance) = (fingers - wrist).normalize_and_length();
            if let Some(wall) = self.ray(Role::Hand, wrist, way, distance) {
                let measured = (wall.point - over_edge).dot(inward).max(0.0);
                return Err(steep.unwrap_or(Refusal::TopTooShallow { measured, allowed: inset }));
            }
            match self.ray(Role::Hand, fingers, -self.up, drop) {
                Some(top) if top.normal.dot(self.up) < reach.top_cosine => {
                    let measured = degrees(top.normal.dot(self.up));
                    steep =
                        Some(Refusal::TooSteep { measured, allowed: degrees(reach.top_cosine) });
                    // At the end of a lip, the fingers would go on and on along the bevel of its side.
                    let uphill = -self.horizontal(top.normal).normalize_or_zero();
                    match uphill.dot(inward) < HEAD_ON_COSINE {
                        true if aside != Vec3::ZERO => break,
                        true => aside = uphill * self.sized(TOP_INSETS[0]),
                        false => {}
                    }
                }
                Some(top) if top.distance > 0.0 => return Ok(top),
                _ => {}
            }
        }
        Err(steep.unwrap_or(Refusal::NoTop { allowed: drop }))
    }
}
