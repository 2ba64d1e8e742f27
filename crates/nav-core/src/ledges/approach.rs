//! Getting to an edge from a ladder or from the water, by the character's own probes.

use std::fmt;

use glam::Vec3;
use ledge_core::{Handholds, Probes, Refusal};

use super::climber::Climber;

/// Handholds are followed down in steps of this, for the default body, and no more than so many.
const STEP: f32 = 0.25;
const MOST_STEPS: u8 = 240;

/// What leads up to an edge, other than a jump.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Approach {
    /// Handholds that go this far down, and why the top cannot be got onto from them, if it cannot.
    Handholds(Handholds, f32, Option<Refusal>),
    /// It is a bank, this high above the water, that a swimmer climbs out onto.
    Bank(f32),
}

impl Approach {
    pub(super) fn at(
        probes: &Probes,
        climber: &Climber,
        point: Vec3,
        outward: Vec3,
    ) -> Option<Self> {
        let body = probes.body();
        let axis = point + outward * (body.radius + 2.0 * body.margin());
        handholds(probes, climber, axis, outward).or_else(|| bank(probes, climber, axis, outward))
    }
}

fn climb(
    probes: &Probes,
    climber: &Climber,
    feet: Vec3,
    outward: Vec3,
    highest: f32,
) -> Result<(), Refusal> {
    let ledge = probes.ledge_at_hand(feet, -outward, [0.0, highest], climber.tuning.reach())?;
    climber.climb(probes, feet, &ledge)
}

fn handholds(probes: &Probes, climber: &Climber, axis: Vec3, outward: Vec3) -> Option<Approach> {
    let (body, reach) = (probes.body(), climber.tuning.reach());
    let feet = |steps: u8| axis - climber.up * (body.crown + f32::from(steps) * STEP * body.scale);
    let felt = |steps| probes.handholds(&probes.feel_face(feet(steps), outward, 0.0, reach)?);
    let kind = felt(0).filter(|&kind| climber.tuning.climbs(kind))?;
    let steps = (1..MOST_STEPS).take_while(|&steps| felt(steps) == Some(kind)).count();
    let top = climb(probes, climber, feet(0) + climber.up * STEP * body.scale, outward, body.crown);
    Some(Approach::Handholds(kind, (steps + 1) as f32 * STEP * body.scale, top.err()))
}

fn bank(probes: &Probes, climber: &Climber, axis: Vec3, outward: Vec3) -> Option<Approach> {
    let (highest, floating) = (
        climber.tuning.highest_bank().filter(|_| climber.can_climb)?,
        climber.tuning.floating_depth(),
    );
    let lowest = highest + floating;
    // The depth is felt only as far as the crown, so it is asked for from near the surface.
    let height = highest
        - Some(probes.medium(axis - climber.up * highest)?.depth).filter(|&depth| depth > 0.0)?;
    let feet = axis - climber.up * (height + floating);
    let is_deep = probes.solid_ray(axis, -climber.up, height + floating).is_none();
    (is_deep && climb(probes, climber, feet, outward, lowest).is_ok())
        .then_some(Approach::Bank(height))
}

impl fmt::Display for Approach {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Handholds(Handholds::Pole, ..) => write!(formatter, "The top of a pole."),
            Self::Handholds(.., None) => write!(formatter, "Handholds lead up and over."),
            Self::Handholds(.., Some(why)) => {
                write!(formatter, "Handholds lead up, but not over: {why}.")
            }
            Self::Bank(height) => {
                write!(formatter, "A bank that is climbed from the water, {height:.2} m below.")
            }
        }
    }
}
