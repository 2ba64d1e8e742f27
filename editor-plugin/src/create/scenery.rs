//! Ready-made ground, volumes, and things to climb, ride and carry.

use fyrox_adapter::{Climbing, LedgeRule, Pull, Rail, SurfaceMarker, Volume};
use glam::vec3;

use super::parts::{Form, Part, Site, cube, standing};
use crate::prelude::*;

pub(super) const STONE: Color = Color::opaque(205, 175, 135);
pub(super) const WOOD: Color = Color::opaque(150, 100, 55);
const GRASS: Color = Color::opaque(120, 150, 110);
pub(super) const STEEL: Color = Color::opaque(110, 116, 130);
const WATER: Color = Color::from_rgba(8, 70, 150, 130);

fn centred(size: [f32; 3]) -> Part {
    Part(Form::Cube, Vec3::ZERO, size.into())
}

/// A box whose origin is its middle, standing on the ground.
fn slab(site: &mut Site, size: [f32; 3], color: Color) -> Handle<Node> {
    let body = site.body(size[1] / 2.0);
    site.solid(body, centred(size), color);
    body
}

pub(super) fn floor(site: &mut Site) -> Handle<Node> {
    let body = site.body_at(Vec3::NEG_Y * 0.5);
    site.solid(body, centred([30.0, 1.0, 30.0]), GRASS);
    body
}

pub(super) fn block(site: &mut Site) -> Handle<Node> {
    slab(site, [4.0, 2.5, 4.0], STONE)
}

pub(super) fn moving_platform(site: &mut Site) -> Handle<Node> {
    let body = slab(site, [3.0, 0.4, 3.0], Color::opaque(80, 170, 220));
    site.set_type(body, RigidBodyType::KinematicPositionBased);
    site.with(body, PlatformMover::through([Vec3::Y * 3.0], 1.5))
}

pub(super) fn volume_without_ledges(site: &mut Site) -> Handle<Node> {
    let body = site.body_at(Vec3::ZERO);
    site.sensor(body, centred([3.0; 3]));
    site.with(body, SurfaceMarker::with_ledges(LedgeRule::NoHold))
}

/// It stands on the ground, which cannot be dug into. Its near wall is where a block's face is.
pub(super) fn pool(site: &mut Site) -> Handle<Node> {
    const SIDE: f32 = 7.0;
    const RIM: f32 = 2.0;
    let body = site.body_at(Vec3::Z * (2.5 + SIDE / 2.0));
    for sign in [-1.0, 1.0] {
        let far = sign * (SIDE / 2.0 + 0.25);
        site.solid(body, cube([0.0, 0.0, far], [SIDE + 1.0, RIM, 0.5]), STONE);
        site.solid(body, cube([far, 0.0, 0.0], [0.5, RIM, SIDE]), STONE);
    }
    for step in (1..=5u8).map(f32::from) {
        site.solid(
            body,
            cube([-4.25 + 0.5 * step, 0.0, -SIDE / 2.0 - 1.0], [0.5, RIM * step / 5.0, 1.0]),
            STONE,
        );
    }
    let inside = cube([0.0; 3], [SIDE, RIM - 0.25, SIDE]);
    site.sensor(body, inside);
    site.mesh(body, inside, WATER);
    site.with(body, Volume::water())
}

fn volume(site: &mut Site, part: Part, color: Color, volume: Volume) -> Handle<Node> {
    let body = site.body(0.0);
    site.sensor(body, part);
    site.mesh(body, part, color);
    site.with(body, volume)
}

pub(super) fn water(site: &mut Site) -> Handle<Node> {
    volume(site, cube([0.0; 3], [6.0, 2.0, 6.0]), WATER, Volume::water())
}

pub(super) fn wind(site: &mut Site) -> Handle<Node> {
    let column = standing(Form::Cylinder, [0.0; 3], [3.0, 8.0, 3.0]);
    volume(site, column, Color::from_rgba(255, 255, 255, 40), Volume::wind(Vec3::Y * 18.0))
}

pub(super) fn mire(site: &mut Site) -> Handle<Node> {
    let mut mire = Volume::default();
    *mire.speed_factor = 0.4;
    volume(site, cube([0.0; 3], [4.0, 0.3, 4.0]), Color::from_rgba(70, 50, 25, 220), mire)
}

/// A jump from under it gets into its pull.
pub(super) fn planet(site: &mut Site) -> Handle<Node> {
    let (body, ball) = (site.body(6.0), |width| Part(Form::Sphere, Vec3::ZERO, Vec3::splat(width)));
    site.solid(body, ball(4.0), Color::opaque(150, 120, 220));
    site.sensor(body, ball(8.0));
    site.with(body, Volume::with_gravity(Pull::TowardCentre))
}

pub(super) fn ice(site: &mut Site) -> Handle<Node> {
    let (body, mut marker) =
        (slab(site, [6.0, 0.1, 6.0], Color::opaque(190, 230, 250)), SurfaceMarker::default());
    (*marker.grip, *marker.material) = (0.1, "ice".to_owned());
    site.with(body, marker)
}

/// It fits the wall ahead. With none, it fits a block that is then made from the same view.
pub(super) fn ladder(site: &mut Site) -> Handle<Node> {
    let (height, face) = site.go_to_wall().map_or((2.5, 2.0), |height| (height, 0.0));
    let body = site.body_at(Vec3::Z * (face - 0.04));
    site.collider(body, cube([0.0; 3], [0.7, height, 0.08]));
    for x in [-0.32, 0.32] {
        site.mesh(body, cube([x, 0.0, 0.0], [0.06, height, 0.08]), WOOD);
    }
    for rung in (1..=(height / 0.3) as u8).map(f32::from) {
        site.mesh(body, cube([0.0, 0.3 * rung - 0.05, 0.0], [0.6, 0.05, 0.05]), WOOD);
    }
    site.with(body, SurfaceMarker::with_climbing(Climbing::Ladder))
}

pub(super) fn climbable_wall(site: &mut Site) -> Handle<Node> {
    let body = slab(site, [4.0, 6.0, 3.0], Color::opaque(80, 130, 70));
    site.with(body, SurfaceMarker::with_climbing(Climbing::Wall))
}

pub(super) fn pole(site: &mut Site) -> Handle<Node> {
    let body = site.body(0.0);
    site.solid(body, standing(Form::Cylinder, [0.0; 3], [0.14, 6.0, 0.14]), STEEL);
    site.with(body, SurfaceMarker::with_climbing(Climbing::Pole))
}

fn line(site: &mut Site, height: f32, rail: Rail) -> Handle<Node> {
    let body = site.body(height);
    let sensor = site.sensor(body, centred([1.0; 3]));
    rail.fit(&mut site.graph[sensor.transmute::<Collider>()]);
    site.graph[sensor].set_name("Path");
    site.with(sensor, rail);
    body
}

pub(super) fn rail(site: &mut Site) -> Handle<Node> {
    line(site, 0.5, Rail::through([vec3(0.0, 0.4, -2.0), vec3(0.0, 0.0, 2.0), vec3(1.5, 0.0, 6.0)]))
}

pub(super) fn zip_line(site: &mut Site) -> Handle<Node> {
    line(site, 2.7, Rail::zip_line([vec3(0.0, 0.6, -2.0), vec3(0.0, -0.6, 8.0)]))
}

pub(super) fn loose_crate(site: &mut Site) -> Handle<Node> {
    let body = slab(site, [0.7; 3], WOOD);
    site.set_type(body, RigidBodyType::Dynamic);
    site.graph[body.transmute::<RigidBody>()].set_mass(15.0);
    body
}

pub(super) fn bouncer(site: &mut Site) -> Handle<Node> {
    let (body, mut marker) = (site.body(0.4), SurfaceMarker::default());
    site.solid(
        body,
        Part(Form::Sphere, Vec3::ZERO, Vec3::splat(0.9)),
        Color::opaque(240, 110, 150),
    );
    *marker.bounces = true;
    site.with(body, marker)
}
