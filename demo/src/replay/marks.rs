//! The scripts that make a course's solid what it says it is.

use course_core::{Form, Solid};
use fyrox::scene::base::BaseBuilder;
use fyrox_adapter::ledge_core::{self, Gravity, Handholds, Marks};
use fyrox_adapter::{Climbing, LedgeRule, Pull, Rail, Rope, SurfaceMarker, Volume};

/// The `collider` of a `solid`, with them on it.
pub(super) fn add(solid: &Solid, mut collider: BaseBuilder) -> BaseBuilder {
    if (solid.marks(), solid.tag(), solid.footing()) != (Marks::default(), None, [1.0; 2]) {
        collider = collider.with_script(marker(solid));
    }
    if let Some(filling) = solid.volume() {
        collider = collider.with_script(volume(&filling));
    }
    match solid.form() {
        Form::Rail(points) => {
            collider.with_script(Rail::through(points.iter().map(|&it| it.into())))
        }
        Form::ZipLine(points) => {
            collider.with_script(Rail::zip_line(points.iter().map(|&it| it.into())))
        }
        Form::Rope(_, length) => collider.with_script(Rope::new(length)),
        _ => collider,
    }
}

fn marker(solid: &Solid) -> SurfaceMarker {
    let marks = solid.marks();
    let mut marker = SurfaceMarker::with_ledges(match (marks.hang, marks.climb) {
        (None, _) => LedgeRule::ByLayers,
        (_, Some(true)) => LedgeRule::Climb,
        (Some(true), _) => LedgeRule::HangOnly,
        (Some(false), _) => LedgeRule::NoHold,
    });
    *marker.climbing = match marks.handholds {
        Some(Handholds::Ladder) => Climbing::Ladder,
        Some(Handholds::Wall) => Climbing::Wall,
        Some(Handholds::Pole) => Climbing::Pole,
        _ => Climbing::No,
    };
    [*marker.grip, *marker.speed_factor] = solid.footing();
    (*marker.bounces, *marker.tag) =
        (marks.bounce.is_some(), solid.tag().unwrap_or_default().to_owned());
    marker
}

fn volume(filling: &ledge_core::Volume) -> Volume {
    let mut volume = Volume::wind(filling.flow);
    (*volume.is_water, *volume.speed_factor, *volume.gravity_factor) =
        (filling.is_water, filling.speed_factor, filling.gravity_factor);
    *volume.gravity = match filling.gravity {
        Some(Gravity::Along(_)) => Pull::Down,
        Some(Gravity::Toward(_)) => Pull::TowardCentre,
        _ => Pull::Unchanged,
    };
    volume
}
