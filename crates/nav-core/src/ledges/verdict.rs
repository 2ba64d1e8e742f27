//! What a character would do at one place on an edge, by the character's own probes.

use std::fmt;

use glam::Vec3;
use ledge_core::{Hold, Ledge, Probes, Refusal};

use super::climber::Climber;

/// What an edge allows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It can be hung from, like this, and climbed.
    Climbable(Hold),
    /// It can be hung from, but not climbed: for a reason, or because climbing is switched off.
    HangOnly(Hold, Option<Refusal>),
    /// It cannot be caught: for a reason, or because hanging is switched off.
    Refused(Option<Refusal>),
}

impl Verdict {
    /// How the body would hang.
    pub fn hold(&self) -> Option<&Hold> {
        match self {
            Self::Climbable(hold) | Self::HangOnly(hold, _) => Some(hold),
            Self::Refused(_) => None,
        }
    }

    /// The verdict at `point` of an edge that faces `outward`. An edge that is buried in, or flush
    /// with, another surface is no edge, and has none.
    pub(super) fn at(
        probes: &Probes,
        climber: &Climber,
        point: Vec3,
        outward: Vec3,
    ) -> Option<Self> {
        let (body, up) = (probes.body(), climber.up);
        let rise = 3.0 * body.margin();
        let beside = probes.solid_ray(point + outward * rise + up * rise, -up, 2.0 * rise);
        if beside.is_some_and(|hit| hit.normal.dot(up) >= body.slope_cosine) {
            return None;
        }
        if !climber.can_hang {
            return Some(Self::Refused(None));
        }
        Some(match catch(probes, climber, point, outward) {
            Err(refusal) => Self::Refused(Some(refusal)),
            Ok(Ledge { hold, .. }) if !climber.can_climb => Self::HangOnly(hold, None),
            Ok(ledge) => match climber.climb(probes, probes.hanging_feet(&ledge.hold), &ledge) {
                Ok(()) => Self::Climbable(ledge.hold),
                Err(refusal) => Self::HangOnly(ledge.hold, Some(refusal)),
            },
        })
    }

    /// Whether a body that has just left the floor would mantle at the place of this verdict.
    pub(super) fn leaves_a_mantle(
        &self,
        probes: &Probes,
        climber: &Climber,
        point: Vec3,
        outward: Vec3,
    ) -> bool {
        let Self::Refused(Some(Refusal::FeetOnFloor { measured, .. })) = *self else {
            return false;
        };
        let feet = before_wall(climber, point, outward) - climber.up * measured;
        climber.can_mantle && probes.mantle(feet, -outward, climber.tuning.reach()).is_ok()
    }
}

/// Where the axis of a body is that is close to the wall under `point`, at that height.
fn before_wall(climber: &Climber, point: Vec3, outward: Vec3) -> Vec3 {
    let radius = climber.tuning.body().radius;
    point + outward * (radius + climber.tuning.reach().distance.min(radius) / 4.0)
}

/// The grab of a body that falls past `point`, close to the wall.
fn catch(probes: &Probes, climber: &Climber, point: Vec3, outward: Vec3) -> Result<Ledge, Refusal> {
    let (body, reach, up) = (probes.body(), climber.tuning.reach(), climber.up);
    let crown = before_wall(climber, point, outward);
    // Over a floor that is too near, the body could not be there to ask.
    if let Some(floor) = probes
        .solid_ray(crown, -up, probes.lowest_hang())
        .filter(|hit| hit.distance > 0.0 && hit.normal.dot(up) >= body.slope_cosine)
    {
        return Err(Refusal::FeetOnFloor {
            measured: floor.distance,
            allowed: probes.lowest_hang(),
        });
    }
    let from = |above: f32| {
        let mut feet = crown + up * (above - body.crown);
        feet +=
            outward * probes.push_out(&probes.contacts(feet, body.margin())).dot(outward).max(0.0);
        probes.grab(feet, -outward, reach)
    };
    // A falling body asks at each height. From higher up, it finds a hold beside a sloping piece.
    let others = [0.0, 1.2 * reach.depth];
    from(0.8 * reach.depth)
        .or_else(|refusal| others.into_iter().find_map(|above| from(above).ok()).ok_or(refusal))
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Climbable(_) => write!(formatter, "Climbable."),
            Self::HangOnly(_, Some(refusal)) => write!(formatter, "Hang only: {refusal}."),
            Self::HangOnly(_, None) => write!(formatter, "Hang only: climbing is switched off."),
            Self::Refused(Some(refusal)) => write!(formatter, "Refused: {refusal}."),
            Self::Refused(None) => write!(formatter, "Refused: hanging is switched off."),
        }
    }
}
