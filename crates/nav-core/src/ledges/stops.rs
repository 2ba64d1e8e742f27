//! Where a shimmy stops, found by shimmying with the character's own probes.

use std::collections::BTreeSet;
use std::fmt;

use glam::{IVec3, Vec3};
use ledge_core::{Hold, Probes, Refusal};

use super::climber::Climber;

/// How far the default body goes between probes: its usual pace at 30 ticks a second.
const STRIDE: f32 = 0.05;
/// Stops in neighbouring cells of this size, for the default body, are one.
const CELL: f32 = 0.15;

/// A place that a shimmy does not get past.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stop {
    /// The last hold.
    pub hold: Hold,
    /// The lip at the leading hand.
    pub point: Vec3,
    /// Why it goes no further.
    pub refusal: Refusal,
}

#[derive(Default)]
pub(super) struct Stops {
    found: Vec<Stop>,
    cells: BTreeSet<[i32; 3]>,
}

impl Stops {
    pub(super) fn as_slice(&self) -> &[Stop] {
        &self.found
    }

    /// Shimmies `distance` each way from `hold`, which is as far as the next piece's middle.
    pub(super) fn seek(&mut self, probes: &Probes, climber: &Climber, hold: &Hold, distance: f32) {
        let scale = probes.body().scale;
        let strides = (distance / (STRIDE * scale)).ceil().min(f32::from(u8::MAX)) as u8;
        for side in [-1.0, 1.0] {
            let Some(stop) = shimmy(probes, climber, *hold, side * STRIDE * scale, strides) else {
                continue;
            };
            let cell = (stop.point / (CELL * scale)).round().as_ivec3();
            let mut near =
                (0..27).map(|at| cell.saturating_add(IVec3::new(at % 3, at / 3 % 3, at / 9) - 1));
            if !near.any(|near| self.cells.contains(&near.to_array())) {
                self.cells.insert(cell.to_array());
                self.found.push(stop);
            }
        }
    }
}

fn shimmy(
    probes: &Probes,
    climber: &Climber,
    start: Hold,
    stride: f32,
    strides: u8,
) -> Option<Stop> {
    let reach = climber.tuning.reach();
    let step = |hold: Hold, _| {
        probes.shimmy(&hold, stride, reach).map(|ledge| ledge.hold).map_err(|why| (hold, why))
    };
    let (hold, mut refusal) = (0..=strides).try_fold(start, step).err()?;
    if climber.can_turn_corners {
        let no_corner = probes.corner(&hold, stride, stride.abs(), reach).err()?;
        if let Refusal::TurnTooSharp { .. } = refusal {
            refusal = no_corner;
        }
    }
    let point = hold.lip + hold.right(climber.up) * stride.signum() * reach.hand_spread / 2.0;
    Some(Stop { hold, point, refusal })
}

impl fmt::Display for Stop {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "A shimmy stops here: {}.", self.refusal)
    }
}
