//! The playground: a ring of things to try each move on.

use demo::prelude::*;
use demo::scripts::Patrol;
use fyrox::scene::Scene;
use fyrox_adapter::{Hazard, LedgeRule, PlatformMover, PlayerBuilder, Pull, Volume};

use crate::kit::{FRAIL, Form, GRIP, Kit, MOVING, PAVING, ROCK, Style, WOOD};
use crate::yards;

type Side = fn(&mut Kit);

pub fn build(mut kit: Kit) -> Scene {
    kit.add_player(Some("acrobat"));
    kit.rock([-30.0, 30.0], 0.0, [-30.0, 30.0]);
    kit.checkpoint("The Playground", false);
    let sides = [
        ("Ledges", ledges as Side),
        ("Platforms", platforms),
        ("Oddities", oddities),
        ("Ground", ground),
    ];
    let corners = [
        ("Pool", yards::pool as Side),
        ("Heights", yards::heights),
        ("Props", yards::props),
        ("Odd Ground", yards::odd_ground),
    ];
    for parts in sides.into_iter().zip(corners) {
        for (name, part) in <[_; 2]>::from(parts) {
            kit.begin_group(name);
            part(&mut kit);
        }
        kit.tree([29.0, 0.0, 29.0], 7.0);
        kit.advance([0.0; 3], 1);
    }
    kit.horizon(Vec3::ZERO, 55.0, 30.0);
    kit.scene
}

fn ledges(kit: &mut Kit) {
    for (index, top) in [0.4, 1.0, 2.0, 2.6, 3.1].into_iter().enumerate() {
        let x = 7.5 - 3.0 * index as f32;
        kit.block("Ledge", PAVING, [x - 3.0, x], [0.0, top], [10.0, 14.0]);
    }
    kit.hint(
        [0.0, 0.0, 8.5],
        5.0,
        "A step, a vault, and three hangs. On top, {release} lowers you over an edge.",
    );
    kit.sheer([-12.0, -9.0], [0.0, 2.6], [12.0, 14.0]);
    kit.hint(
        [-10.5, 0.0, 11.0],
        2.5,
        "This wall is marked to give no hold. F3 shows why a ledge is refused.",
    );
    kit.shape("Tower", Form::Cylinder, GRIP, [[10.0, 14.0], [0.0, 2.7], [12.0, 16.0]]);
    kit.block("Fence", WOOD, [3.0, 8.0], [0.0, 2.5], [19.0, 19.2]);
    kit.block("Low Fence", WOOD, [9.5, 13.0], [0.0, 1.0], [19.0, 19.2]);
    kit.block("Cliff", ROCK, [-12.0, 1.0], [0.0, 6.8], [22.0, 26.0]);
    for (x, top) in [
        ([-3.0, 0.0], 2.6),
        ([-3.0, 0.0], 4.0),
        ([-6.5, -4.5], 4.2),
        ([-10.0, -8.0], 4.2),
        ([-10.0, -8.0], 5.5),
    ] {
        kit.block("Shelf", GRIP, x, [top - 0.15, top], [21.85, 22.0]);
    }
    kit.block("Thin Shelf", GRIP, [-12.0, -4.0], [2.55, 2.6], [17.0, 18.0]);
    kit.block("Prop", WOOD, [-12.0, -11.7], [0.0, 2.55], [17.0, 18.0]);
    kit.block("Prop", WOOD, [-4.3, -4.0], [0.0, 2.55], [17.0, 18.0]);
    kit.hint(
        [-1.5, 0.0, 21.0],
        3.0,
        "Hang, then {jump} hops up, or sideways with {left} or {right} held.",
    );
    kit.block("Corner", GRIP, [4.0, 10.0], [0.0, 2.6], [25.0, 27.0]);
    kit.block("Corner", GRIP, [8.0, 10.0], [0.0, 2.6], [22.0, 25.0]);
}

fn ground(kit: &mut Kit) {
    kit.stairs([5.0, 8.0], 2.4, [10.0, 14.0], 12);
    kit.ramp(PAVING, [1.0, 4.0], [0.0, 2.4], [8.5, 14.0]);
    kit.ramp(PAVING, [-3.0, 0.0], [0.0, 2.4], [11.4, 14.0]);
    kit.ramp(FRAIL, [-7.0, -4.0], [0.0, 2.4], [12.3, 14.0]);
    kit.block("Terrace", PAVING, [-8.0, 9.0], [0.0, 2.4], [14.0, 17.0]);
    kit.hint(
        [0.0, 0.0, 9.0],
        6.0,
        "Stairs, then slopes of 24°, 43° and 55°. The last is too steep.",
    );
    kit.block("Tunnel", WOOD, [-1.0, 3.0], [1.25, 1.6], [21.0, 25.0]);
    for x in [[-1.0, -0.6], [2.6, 3.0]] {
        kit.block("Tunnel", WOOD, x, [0.0, 1.25], [21.0, 25.0]);
    }
    kit.hint([1.0, 0.0, 20.0], 2.5, "{crouch} crouches. You stay down while there is no room.");
    for x in [[-10.0, -9.0], [-6.4, -5.4]] {
        kit.block("Chimney", ROCK, x, [0.0, 7.0], [21.0, 25.0]);
    }
    kit.hint([-7.7, 0.0, 22.0], 2.5, "Push against a wall to slide, and {jump} to kick off it.");
    for z in [20.0, 28.0] {
        kit.block("Pier", PAVING, [7.0, 10.0], [0.0, 1.0], [z - 1.0, z + 1.0]);
    }
    kit.hint([8.5, 1.0, 20.0], 2.0, "In the air: {jump} again, {spin} to spin, {dash} to dash.");
}

fn platforms(kit: &mut Kit) {
    kit.shuttle("Lift", [[5.0, 8.0], [-0.2, 0.2], [11.0, 14.0]], [0.0, 4.8, 0.0], 1.8);
    kit.block("Tower", ROCK, [5.0, 8.0], [0.0, 5.0], [14.05, 17.0]);
    let table =
        kit.shape("Turntable", Form::Cylinder, MOVING, [[-3.0, 3.0], [0.0, 0.3], [9.0, 15.0]]);
    kit.drive(table, PlatformMover::turning(45.0));
    kit.shuttle("Moving Ledge", [[-9.0, -6.0], [2.0, 2.6], [10.0, 13.0]], [0.0, 0.0, 9.0], 1.8);
    kit.hint([0.0, 0.0, 9.0], 6.0, "Blue things move, and carry you whether you stand or hang.");
    kit.belt([-3.0, 0.0], 0.2, [18.0, 26.0], 3.0);
    kit.launch_pad([3.0, 0.0, 19.5], 18.0);
    kit.shuttle("Ram", [[8.0, 12.0], [0.05, 2.0], [19.0, 20.0]], [0.0, 0.0, 5.7], 2.0);
    kit.sheer([8.0, 12.0], [0.0, 2.5], [26.0, 27.0]);
    kit.hint([10.0, 0.0, 23.0], 3.5, "A moving wall pushes. Do not get squeezed!");
}

fn oddities(kit: &mut Kit) {
    kit.see_saw(6.0, 0.7, [9.0, 16.0], 0.14);
    for (x, z) in [(1.0, 10.0), (2.4, 11.5), (0.2, 12.5)] {
        let crate_ = kit.block("Crate", WOOD, [x, x + 1.0], [0.0, 1.0], [z, z + 1.0]);
        kit.loosen(crate_, 20.0);
    }
    kit.hint([3.0, 0.0, 9.0], 4.0, "Loose things can be pushed, and tip under your weight.");
    let bumper = kit.shape(
        "Bumper",
        Form::Sphere,
        Style::plain(FRAIL.0, 0),
        [[-4.6, -3.4], [0.2, 1.4], [10.4, 11.6]],
    );
    let sting = kit.sensor(
        "Sting",
        Form::Sphere,
        [[-4.7, -3.3], [0.1, 1.5], [10.3, 11.7]],
        Hazard::default(),
    );
    kit.join(bumper, sting);

    kit.block("Wall", ROCK, [-11.0, -7.0], [0.0, 5.0], [14.0, 17.0]);
    kit.ladder(-9.0, [0.0, 5.0], 14.0);
    kit.hint(
        [-9.0, 0.0, 13.0],
        2.5,
        "Push at a ladder to climb it. {back} with {run} slides down.",
    );
    let planet = kit.shape(
        "Planet",
        Form::Sphere,
        Style([150, 120, 220], [130, 104, 200], 0),
        [[-7.0, -1.0], [6.0, 12.0], [20.0, 26.0]],
    );
    let pull = kit.sensor(
        "Pull",
        Form::Sphere,
        [[-9.6, 1.6], [3.4, 14.6], [17.4, 28.6]],
        Volume::with_gravity(Pull::TowardCentre),
    );
    kit.join(planet, pull);
    kit.launch_pad([-4.0, 0.0, 23.0], 14.5);
    kit.hint(
        [-4.0, 0.0, 21.0],
        3.0,
        "Up there, down is toward the planet. A double jump escapes it.",
    );

    let wall = kit.block("Patrol Wall", PAVING, [5.0, 8.0], [0.0, 2.4], [21.0, 25.0]);
    kit.mark(wall, LedgeRule::Climb);
    let stops = [[11.5, 0.0, 23.0], [1.5, 0.0, 23.0]].map(|stop| kit.cursor.to_world(stop.into()));
    let npc = PlayerBuilder::new().npc().at(stops[0]);
    let figure = crate::prefab::figure(&mut kit.scene, &kit.resources)
        .expect("the prefab was made of the same figure");
    let npc = npc.with_humanoid(figure).build(kit.graph());
    let mut patrol = Patrol::default();
    patrol.stops = stops.map(Vector3::from).into();
    kit.graph()[npc.body].add_script(patrol);
}
