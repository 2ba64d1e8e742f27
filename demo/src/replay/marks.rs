//! The scripts that make a course's solid what it says it is.

use fyrox::scene::base::BaseBuilder;
use fyrox_adapter::parkour_moves::{Ceiling, Push};
use fyrox_adapter::{Climbing, LedgeRule, Pull, Rail, Rope, SurfaceMarker, Volume};

use super::course::{Gravity, Ledge, Shape, Solid};

impl Solid {
    /// `collider` with them on it.
    pub(super) fn marked(&self, mut collider: BaseBuilder) -> BaseBuilder {
        if let Some(marker) = self.marker() {
            collider = collider.with_script(marker);
        }
        if self.is_volume() {
            collider = collider.with_script(self.volume());
        }
        if let (Shape::Rope, [anchor, end]) = (self.shape, self.mesh().0) {
            collider = collider.with_script(Rope::new(anchor[1] - end[1]));
        } else if self.shape.is_line() {
            let mut rail = Rail::through(self.mesh().0.iter().map(|&point| point.into()));
            *rail.by_hands = self.shape == Shape::ZipLine;
            collider = collider.with_script(rail);
        }
        collider
    }

    fn marker(&self) -> Option<SurfaceMarker> {
        let mut marker = SurfaceMarker::with_ledges(match self.ledge {
            Ledge::Climb => LedgeRule::ByLayers,
            Ledge::Hang => LedgeRule::HangOnly,
            Ledge::None => LedgeRule::NoHold,
        });
        let ways = [
            (self.ladder, Climbing::Ladder),
            (self.climbable, Climbing::Wall),
            (self.pole, Climbing::Pole),
        ];
        *marker.climbing =
            ways.into_iter().find_map(|(is, way)| is.then_some(way)).unwrap_or_default();
        (*marker.bounces, *marker.grip, *marker.speed_factor) =
            (self.bounce, self.grip.unwrap_or(1.0), self.speed_factor.unwrap_or(1.0));
        if self.monkey_bars {
            *marker.tag = Ceiling::TAG.to_owned();
        }
        if self.pushable {
            *marker.tag = Push::TAG.to_owned();
            *marker.ledges =
                if self.ledge == Ledge::Climb { LedgeRule::Climb } else { *marker.ledges };
        }
        let is_plain = marker.tag.is_empty()
            && self.ledge == Ledge::Climb
            && *marker.climbing == Climbing::No
            && !self.bounce
            && self.grip.or(self.speed_factor).is_none();
        (!is_plain).then_some(marker)
    }

    fn volume(&self) -> Volume {
        let mut volume = Volume::wind(self.flow.unwrap_or_default().into());
        (*volume.is_water, *volume.speed_factor) = (self.water, self.speed_factor.unwrap_or(1.0));
        *volume.gravity_factor = self.gravity_factor.unwrap_or(1.0);
        *volume.gravity = match self.gravity {
            None => Pull::Unchanged,
            Some(Gravity::Down) => Pull::Down,
            Some(Gravity::Centre) => Pull::TowardCentre,
        };
        volume
    }
}
