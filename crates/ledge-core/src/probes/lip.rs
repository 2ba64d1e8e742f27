//! Finding the edge between a wall and its top.

use glam::Vec3;

use super::{Body, Probes};
use crate::refusal::degrees;
use crate::surface::Role;
use crate::{Capsule, Hit, Lip, Refusal};

/// How far behind the wall a top is sought: first a fence's depth, then past bevels and leans.
const TOP_INSETS: [f32; 4] = [0.03, 0.08, 0.16, 0.26];
/// Sideways tries that get a probe out of a crack between two colliders.
const CRACK_OFFSETS: [f32; 3] = [0.0, 0.06, -0.06];
/// How far under the top the wall is measured. Thinner shelves keep their first estimate.
const UNDER_TOP: f32 = 0.015;
/// The wall probe's radius as a share of the body's.
const WALL_PROBE_SHARE: f32 = 0.8;
/// A face turned further than 60 degrees from the expected wall is the side of something else.
const SAME_WALL_COSINE: f32 = 0.5;

/// What the hands can do. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// How far beyond the body's radius a wall can be.
    pub distance: f32,
    /// How far below the crown a lip is caught.
    pub depth: f32,
    /// How far above the crown a lip is caught.
    pub assist: f32,
    /// The distance between the hands.
    pub hand_spread: f32,
    /// The highest step in a lip that a shimmy crosses.
    pub lip_step: f32,
    /// The cosine of the steepest top.
    pub top_cosine: f32,
    /// The cosine of the widest angle between the heading and the wall.
    pub facing_cosine: f32,
}

impl Reach {
    /// The usual reach for a body of this size.
    pub fn of(body: &Body) -> Self {
        Self {
            distance: 0.2 * body.scale,
            depth: 0.25 * body.scale,
            assist: 0.12 * body.scale,
            hand_spread: 0.44 * body.scale,
            lip_step: 0.15 * body.scale,
            top_cosine: 40f32.to_radians().cos(),
            facing_cosine: 65f32.to_radians().cos(),
        }
    }
}

impl Probes<'_> {
    /// The lip ahead of `origin`, at most `drop` below it and `distance` away.
    ///
    /// `origin` must be in free space: a triangle mesh has no inside, so every later probe is
    /// proved clear from there.
    ///
    /// # Errors
    /// Why the nearest wall has no lip at those heights.
    pub(super) fn lip_ahead(
        &self,
        origin: Vec3,
        facing: Vec3,
        distance: f32,
        drop: f32,
        reach: &Reach,
    ) -> Result<Lip, Refusal> {
        let out_of_reach = Refusal::OutOfReach { allowed: distance };
        let radius = self.body.radius * WALL_PROBE_SHARE;
        // An upright spine meets even a thin or a sloping edge with a level normal.
        let probe = Capsule { spine: [origin - self.up * drop, origin], radius };
        let wall = self.cast(Role::Hand, probe, facing, distance - radius).ok_or(out_of_reach)?;
        let normal = self.level(wall.normal).try_normalize().ok_or(out_of_reach)?;
        let outside = origin + facing * wall.distance;
        let lip = self
            .lip_behind(outside, normal, (outside - wall.point).dot(normal), drop, reach)
            .map_err(|refusal| if wall.surface.round { Refusal::Round } else { refusal })?;
        let facing_cosine = -lip.normal.dot(facing);
        if facing_cosine < reach.facing_cosine {
            let (measured, allowed) = (degrees(facing_cosine), degrees(reach.facing_cosine));
            return Err(Refusal::FacingAway { measured, allowed });
        }
        Ok(lip)
    }

    /// The real lip near `guess`, on a wall that faces about along `normal`.
    ///
    /// # Errors
    /// Why there is none within a lip step of that height.
    pub(super) fn lip_near(
        &self,
        guess: Vec3,
        normal: Vec3,
        reach: &Reach,
    ) -> Result<Lip, Refusal> {
        let (out, rise) = (self.body.radius, self.hand_room(reach));
        self.lip_behind(guess + normal * out + self.up * rise, normal, out, 2.0 * rise, reach)
    }

    /// The height that a hand needs above a top.
    pub(super) fn hand_room(&self, reach: &Reach) -> f32 {
        reach.lip_step + self.sized(0.03)
    }

    /// The lip of a wall that is `wall` metres from `outside`, against `normal`.
    fn lip_behind(
        &self,
        outside: Vec3,
        normal: Vec3,
        wall: f32,
        drop: f32,
        reach: &Reach,
    ) -> Result<Lip, Refusal> {
        let along = self.up.cross(normal);
        let mut refusal = Refusal::NoTop { allowed: drop };
        for offset in CRACK_OFFSETS {
            let outside = outside + along * self.sized(offset);
            match self.top_behind(outside, normal, wall, drop, reach) {
                Ok(top) => {
                    let mut lip = self.edge_of(&top, outside, normal, wall);
                    let along = self.up.cross(lip.normal);
                    lip.point -= along * self.sized(offset);
                    return Ok(lip);
                }
                // Only a probe that found nothing at all can have fallen into a crack.
                Err(Refusal::NoTop { .. }) => {}
                Err(other) if offset == 0.0 => return Err(other),
                Err(other) => refusal = other,
            }
        }
        Err(refusal)
    }

    fn top_behind(
        &self,
        outside: Vec3,
        normal: Vec3,
        wall: f32,
        drop: f32,
        reach: &Reach,
    ) -> Result<Hit, Refusal> {
        let deepest = wall + self.sized(TOP_INSETS[TOP_INSETS.len() - 1]);
        let room = self.ray(Role::Hand, outside, -normal, deepest).map(|hit| hit.distance - wall);
        let mut refusal = None;
        for inset in TOP_INSETS.map(|inset| self.sized(inset)) {
            if let Some(room) = room.filter(|&room| room <= inset) {
                let shallow = Refusal::TopTooShallow { measured: room.max(0.0), allowed: inset };
                return Err(refusal.unwrap_or(shallow));
            }
            match self.ray(Role::Hand, outside - normal * (wall + inset), -self.up, drop) {
                Some(top) if top.normal.dot(self.up) < reach.top_cosine => {
                    let measured = degrees(top.normal.dot(self.up));
                    refusal =
                        Some(Refusal::TooSteep { measured, allowed: degrees(reach.top_cosine) });
                }
                Some(top) if top.distance > 0.0 => return Ok(top),
                _ => {}
            }
        }
        Err(refusal.unwrap_or(Refusal::NoTop { allowed: drop }))
    }

    /// Where `top` ends, measured by a level ray just beneath it.
    fn edge_of(&self, top: &Hit, outside: Vec3, normal: Vec3, wall: f32) -> Lip {
        let onto_top = |point: Vec3| {
            point + self.up * ((top.point - point).dot(top.normal) / top.normal.dot(self.up))
        };
        let estimate = onto_top(outside - normal * wall);
        let lowest = (estimate - outside).dot(self.up).min((top.point - outside).dot(self.up));
        let origin = outside + self.up * (lowest - self.sized(UNDER_TOP));
        let face = self.ray(Role::Hand, origin, -normal, (outside - top.point).dot(normal));
        let (point, normal) = face
            .map(|face| {
                (onto_top(face.point), self.level(face.normal).normalize_or(normal), face.distance)
            })
            .filter(|&(_, level, distance)| distance > 0.0 && level.dot(normal) > SAME_WALL_COSINE)
            .map_or((estimate, normal), |(point, level, _)| (point, level));
        Lip { point, normal, surface: top.surface }
    }
}
