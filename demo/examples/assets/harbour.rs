//! The harbour: out by water, across by rope, and home by air.

use demo::pilot::Deed;
use demo::prelude::*;
use fyrox::scene::Scene;
use fyrox_adapter::ledge_core::Pose;
use fyrox_adapter::{PlatformMover, Rail};

use crate::kit::{Form, GRIP, Kit, ROCK, SNOW, Style, WOOD};
use crate::props::BARK;
use crate::town::{CANVAS, HULL, LAMP, QUAY};

/// Heights above the quay.
const SEA: f32 = -0.7;
const BED: f32 = -3.4;
const DECK: f32 = 1.9;
const NEST: f32 = 8.5;
/// It is too high to climb from the water.
const SHORE: f32 = 2.0;
/// Above the shore. A jump reaches 3.4 m, and 0.9 m more from the cargo.
const TERRACE: f32 = 3.9;
const RED: Style = Style::plain([214, 72, 60], 0);

type Part = fn(&mut Kit);

pub fn build(mut kit: Kit) -> Scene {
    kit.add_player(Some("sailor"));
    kit.deepest_fall = 30.0;
    let parts = [
        ("Sea", sea as Part),
        ("Quay", quay),
        ("Ship", ship),
        ("Beacon", beacon),
        ("Shore", shore),
        ("Lighthouse", lighthouse),
        ("Home", home),
    ];
    for (name, part) in parts {
        kit.begin_group(name);
        kit.cursor = Pose::default();
        part(&mut kit);
    }
    kit.horizon(vec3(15.0, 14.0, 15.0), 75.0, 26.0);
    kit.scene
}

fn sea(kit: &mut Kit) {
    kit.block(
        "Sea Bed",
        Style([84, 160, 164], [80, 154, 160], 0),
        [-400.0, 400.0],
        [BED - 2.0, BED],
        [-400.0, 400.0],
    );
    kit.water([[-400.0, 400.0], [BED - 0.5, SEA], [-400.0, 400.0]], Vec3::ZERO, 120.0);
    kit.block("Breakwater", QUAY, [-30.0, -26.0], [BED, 0.0], [-12.0, 40.0]);
    kit.block("Breakwater", QUAY, [-26.0, -12.0], [BED, 0.0], [36.0, 40.0]);
    kit.lamp(-13.5, 38.0);
    kit.dinghy([60, 120, 180], [-8.0, SEA, 7.5]);
    kit.dinghy([70, 150, 110], [-17.0, SEA, 12.0]);
    kit.dinghy([220, 170, 60], [21.0, SEA, 14.0]);
    kit.gem([-13.0, BED + 0.8, 17.0]);
    kit.gem([-16.0, 1.0, 38.0]);
}

fn quay(kit: &mut Kit) {
    kit.block("Quay", QUAY, [-26.0, 17.0], [BED, 0.0], [-40.0, 5.0]);
    kit.checkpoint("The Quay", false);
    kit.block("Jetty", WOOD, [-1.2, 1.2], [-0.3, 0.0], [5.0, 11.0]);
    for (x, z) in [-1.3, 1.3].into_iter().flat_map(|x| [5.4, 8.1, 10.8].map(|z| (x, z))) {
        kit.post(x, [BED, 0.6], z);
    }
    let colors =
        [[226, 180, 96], [120, 160, 196], [236, 226, 206], [206, 112, 96], [136, 176, 140]];
    for (index, color) in colors.into_iter().enumerate() {
        let x = -25.0 + 6.2 * index as f32;
        kit.house(color, [x, x + 5.6], 4.9 + 2.3 * (index % 2) as f32, [-15.0, -9.0]);
        kit.tree([x + 2.0, 0.0, -20.0 - 3.0 * (index % 3) as f32], 11.0);
    }
    for x in [-20.0, -11.0, -3.5, 5.0, 15.5] {
        kit.lamp(x, 4.2);
    }
    for (x, z) in [(3.0, 3.4), (3.8, 3.0), (-6.0, -7.9), (-6.9, -8.1), (-14.0, 3.6)] {
        kit.barrel(x, 0.0, z);
    }
    kit.hint([0.0, 0.0, 8.0], 4.5, "Swim out to the ship. {crouch} dives, and {jump} leaps out.");
}

fn ship(kit: &mut Kit) {
    let ship = kit.hull("Ship", HULL, [[-8.0, 5.0], [-2.2, DECK], [19.5, 24.5]]);
    let bulwark = |x, z| ("Bulwark", RED, [x, [DECK, DECK + 0.5], z]);
    let blocks = [
        bulwark([-5.0, -0.7], [19.5, 19.65]),
        bulwark([0.7, 5.0], [19.5, 19.65]),
        bulwark([-5.0, 5.0], [24.35, 24.5]),
        ("Cabin", Style(HULL.0, CANVAS.0, 0), [[-8.0, -5.0], [DECK, DECK + 2.1], [19.5, 24.5]]),
        ("Crow's Nest", GRIP, [[-1.0, 1.0], [NEST - 0.25, NEST], [22.9, 24.9]]),
    ];
    for (name, style, extents) in blocks {
        let part = kit.shape(name, Form::Cube, style, extents);
        kit.join(ship, part);
    }
    for part in [
        kit.ladder(0.0, [-2.0, DECK], 19.5),
        kit.pole(0.0, [DECK, NEST + 3.4], 22.0),
        kit.post(4.2, [DECK, 10.5], 22.0),
    ] {
        kit.join(ship, part);
    }
    kit.sail(ship, [1.6, 6.8], [DECK + 2.5, 10.3], 22.0);
    kit.sail(ship, [-8.2, -3.4], [DECK + 4.4, 10.8], 22.0);
    kit.decor(ship.body, Form::Cylinder, BARK, [[-5.92, -5.68], [DECK, 11.0], [21.88, 22.12]]);
    kit.decor(
        ship.body,
        Form::Cube,
        BARK,
        [[-0.08, 0.08], [NEST - 0.45, NEST - 0.25], [22.0, 24.6]],
    );
    kit.decor(ship.body, Form::Cube, BARK, [[6.0, 10.0], [DECK, DECK + 0.16], [21.92, 22.08]]);
    kit.decor(ship.body, Form::Cube, RED, [[-1.3, 0.0], [NEST + 2.8, NEST + 3.35], [21.99, 22.01]]);
    for x in [-6.5, -4.0, -2.0, 2.0, 4.0] {
        kit.decor(ship.body, Form::Sphere, LAMP, [[x - 0.22, x + 0.22], [0.7, 1.14], [19.4, 19.6]]);
    }
    let hints = [
        ([0.0, SEA - 1.0, 18.0], "Push at the ladder to climb it."),
        ([0.0, DECK, 21.5], "Climb the mast, and {jump} toward the yellow platform."),
        ([0.0, NEST, 23.9], "Wait for the beacon, then jump."),
    ];
    for (place, text) in hints {
        let hint = kit.hint(place, 2.6, text);
        kit.adopt(ship.body, hint);
    }
    let mut voyage = PlatformMover::through([Vec3::X * 6.0], 0.8);
    *voyage.wait_seconds = 2.0;
    kit.drive(ship, voyage);
    kit.goal(Deed::Walk, [0.0, SEA, 15.0]);
    for place in [[0.0, DECK, 20.6], [0.0, NEST, 24.0]] {
        let goal = kit.goal(Deed::Walk, place);
        kit.adopt(ship.body, goal);
    }
}

fn beacon(kit: &mut Kit) {
    let top = NEST - 0.5;
    kit.block("Beacon", QUAY, [2.5, 8.5], [BED, top], [26.2, 31.6]);
    kit.post(3.2, [top, top + 3.0], 28.9);
    kit.post(39.5, [SHORE, SHORE + 2.2], 28.9);
    kit.decor(kit.group, Form::Sphere, LAMP, [[2.9, 3.5], [top + 3.0, top + 3.6], [28.6, 29.2]]);
    let points = [[3.2, top + 2.9], [9.0, top + 2.5], [22.0, SHORE + 4.6], [39.5, SHORE + 1.7]];
    kit.line("Zip Line", Rail::zip_line(points.map(|[x, y]| vec3(x, y, 28.9))));
    kit.gem([20.0, SHORE + 4.2, 28.9]);
    kit.advance([5.5, top, 28.9], 1);
    kit.checkpoint("The Beacon", false);
    kit.goal(Deed::Walk, [0.0; 3]);
    kit.hint([0.0, 0.0, 1.0], 3.0, "{jump} up to the rope, and ride it ashore.");
}

fn shore(kit: &mut Kit) {
    kit.block(
        "Shore",
        Style([236, 242, 250], SNOW.1, 0),
        [30.0, 70.0],
        [BED, SHORE],
        [-30.0, 42.0],
    );
    kit.advance([38.0, SHORE, 26.0], 2);
    kit.checkpoint("The Frozen Shore", false);
    kit.goal(Deed::Walk, [0.0; 3]);
    kit.ice([-7.0, 8.0], [3.0, 17.0]);
    for (x, z) in [(0.0, 9.5), (-4.5, 6.5), (-3.0, 13.5), (6.0, 13.0)] {
        kit.spikes(x, z, Style::plain([120, 190, 240], 2));
    }
    kit.hint([0.0, 0.0, 3.5], 3.0, "Ice gives little grip. Mind the spikes!");
    kit.gem([-2.5, 1.0, 10.0]);
    for index in (0..12u8).map(f32::from) {
        kit.tree(
            [-10.0 - 9.0 * (index * 0.618).fract(), 0.0, 4.2 * index - 13.0],
            6.0 + 3.0 * (index * 0.37).fract(),
        );
    }
    kit.cargo(3.0, 20.5, 0.9);
    kit.hint(
        [2.0, 0.0, 22.0],
        4.0,
        "The wall is too high. {carry} picks the crate up, and puts it down.",
    );
    kit.goal(Deed::Walk, [3.0, 0.0, 18.6]);
    kit.goal(Deed::PickUp, [3.0, 0.0, 20.5]);
    kit.goal(Deed::Walk, [3.0, 0.0, 23.9]);
    kit.goal(Deed::PutDown, [3.0, 0.0, 24.5]);
}

fn lighthouse(kit: &mut Kit) {
    const TOWER: f32 = 9.5;
    kit.advance([35.0, SHORE + TERRACE, -1.6], 2);
    kit.block("Terrace", ROCK, [-20.0, 5.0], [-TERRACE, 0.0], [-2.6, 16.0]);
    kit.checkpoint("The Lighthouse", false);
    kit.goal(Deed::Walk, [0.0; 3]);
    for (band, color) in (0..5u8).map(f32::from).zip([CANVAS, RED].into_iter().cycle()) {
        kit.block(
            "Tower",
            Style(QUAY.0, color.1, 0),
            [-2.5, 2.5],
            [band, band + 1.0].map(|it| it * TOWER / 5.0),
            [3.0, 8.0],
        );
    }
    kit.ivy([-1.6, 1.6], [0.0, TOWER], [2.9, 3.0]);
    let lantern = kit.shape(
        "Lantern",
        Form::Cylinder,
        LAMP,
        [[-1.9, -0.3], [TOWER, TOWER + 2.2], [5.8, 7.4]],
    );
    kit.decor(lantern.body, Form::Cone, RED, [[-2.3, 0.1], [TOWER + 2.2, TOWER + 3.4], [5.4, 7.8]]);
    kit.hint([0.0, 0.0, 2.0], 2.5, "Ivy can be climbed.");
    kit.hint(
        [0.0, TOWER, 5.0],
        3.5,
        "Jump, and hold {glide} to glide home to the red flag. Steam lifts you.",
    );
    kit.goal(Deed::Walk, [1.5, TOWER, 4.2]);
}

/// The roof is out of reach from the quay.
fn home(kit: &mut Kit) {
    const ROOF: f32 = 7.2;
    kit.shape("Hot Spring", Form::Cylinder, QUAY, [[21.5, 25.5], [BED, SEA + 0.5], [-7.5, -3.5]]);
    kit.updraught([23.5, SEA + 0.5, -5.5], 16.0, 7.0);
    kit.gem([23.5, 15.0, -5.5]);
    kit.walls([214, 150, 110], [7.5, 14.5], ROOF, [-9.5, -2.5]);
    kit.advance([11.0, ROOF, -6.0], -1);
    kit.checkpoint("Home", true);
    kit.goal(Deed::Walk, [0.0; 3]);
}
