//! Ready-made things for the parkour moves.

use fyrox_adapter::parkour_moves::{Ceiling, Push};
use fyrox_adapter::{LedgeRule, PickUp, Rope, SurfaceMarker};

use super::parts::{Site, cube};
use super::scenery::{STEEL, WOOD};
use crate::prelude::*;

/// Its end is just over a standing character's head.
pub(super) fn rope(site: &mut Site) -> Handle<Node> {
    let (body, rope) = (site.body(7.0), Rope::new(5.0));
    site.mesh(body, cube([0.0; 3], [1.2, 0.2, 0.2]), WOOD);
    let sensor = site.sensor(body, cube([0.0, -0.5, 0.0], [1.0; 3]));
    rope.fit(&mut site.graph[sensor.transmute::<Collider>()]);
    site.with(sensor, rope);
    body
}

/// One plain box is behind all the rungs, so the hands find no gap.
pub(super) fn monkey_bars(site: &mut Site) -> Handle<Node> {
    const LENGTH: f32 = 6.0;
    let (body, mut marker) = (site.body(2.8), SurfaceMarker::with_tag(Ceiling::TAG));
    site.collider(body, cube([0.0; 3], [1.3, 0.08, LENGTH]));
    for x in [-0.62, 0.62] {
        site.mesh(body, cube([x, 0.0, 0.0], [0.08, 0.08, LENGTH]), STEEL);
    }
    for rung in (0..20u8).map(f32::from) {
        site.mesh(
            body,
            cube([0.0, 0.0, (rung + 0.5) * 0.3 - LENGTH / 2.0], [1.2, 0.04, 0.04]),
            STEEL,
        );
    }
    *marker.ledges = LedgeRule::NoHold;
    site.with(body, marker)
}

pub(super) fn pushable_block(site: &mut Site) -> Handle<Node> {
    let (body, mut marker) = (site.body(0.7), SurfaceMarker::with_tag(Push::TAG));
    site.solid(body, cube([0.0, -0.7, 0.0], [1.4; 3]), WOOD);
    site.set_type(body, RigidBodyType::Dynamic);
    site.graph[body.transmute::<RigidBody>()].set_mass(200.0);
    (*marker.ledges, *marker.pick_up) = (LedgeRule::Climb, PickUp::Never);
    site.with(body, marker)
}
