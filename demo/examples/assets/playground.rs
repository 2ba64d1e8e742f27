//! The playground: a ring of things to try each move on.

use demo::prelude::*;
use demo::scripts::{Patrol, Sparring};
use fyrox::resource::model::{Model, ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::pivot::PivotBuilder;
use fyrox_adapter::{Hazard, Humanoid, LedgeRule, PlatformMover, PlayerBuilder, Pull, Volume};

use crate::kit::{FRAIL, Form, GRIP, Kit, MOVING, PAVING, ROCK, Style, WOOD};
use crate::props::BARK;
use crate::{Outcome, load, yards};

type Side = fn(&mut Kit);

pub fn build(mut kit: Kit) -> Scene {
    kit.add_player(Some("acrobat"));
    kit.rock([-30.0, 30.0], 0.0, [-30.0, 30.0]);
    kit.checkpoint("The Playground", false);
    kit.begin_group("Sparring");
    sparring(&mut kit).expect("the dummy and its clips are in `data`");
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

/// A ring beside the start, with a sword and a dummy.
fn sparring(kit: &mut Kit) -> Outcome {
    const MIDDLE: [f32; 3] = [-4.6, 0.0, -3.6];
    const RADIUS: f32 = 3.4;
    let [steel, brass] = [[214, 222, 232], [226, 176, 64]].map(|color| Style::plain(color, 0));
    let ring = kit.marker(BaseBuilder::new().with_name("Ring"), MIDDLE);
    for (style, width, height) in
        [(BARK, RADIUS, 0.02), (Style::plain([226, 200, 150], 0), RADIUS - 0.15, 0.03)]
    {
        kit.mesh(ring, Form::Cylinder, style, vec3(2.0 * width, height, 2.0 * width), Vec3::ZERO);
    }
    let stand = kit.marker(
        BaseBuilder::new().with_name("Sword Stand"),
        [MIDDLE[0] + 2.2, 0.8, MIDDLE[2] + 2.2],
    );
    kit.graph()[stand].set_rotation(Quat::from_rotation_z(3.0).into());
    let sword =
        PivotBuilder::new(BaseBuilder::new().with_name("Sword")).build(kit.graph()).transmute();
    kit.graph().link_nodes(sword, stand);
    for (form, style, size, height) in [
        (Form::Cylinder, BARK, vec3(0.036, 0.2, 0.036), 0.0),
        (Form::Sphere, brass, Vec3::splat(0.06), -0.11),
        (Form::Cube, brass, vec3(0.036, 0.034, 0.22), 0.11),
        (Form::Cube, steel, vec3(0.014, 0.66, 0.066), 0.45),
        (Form::Cone, steel, vec3(0.014, 0.12, 0.066), 0.84),
    ] {
        kit.mesh(sword, form, style, size, Vec3::Y * height);
    }

    let clips: ModelResource = load(&kit.resources, "data/swordplay.glb")?;
    let figure = load::<Model>(&kit.resources, "data/dummy.glb")?.instantiate(&mut kit.scene);
    let dummy = PlayerBuilder::new()
        .npc()
        .at(MIDDLE.into())
        .with_yaw(50.0)
        .with_humanoid(figure)
        .build(kit.graph())
        .body;
    kit.graph()[dummy].set_name("Dummy");
    let humanoid = kit.graph().try_get_script_of_mut::<Humanoid>(dummy)?;
    (*humanoid.clip_files, *humanoid.manner.weight) = (vec![Some(clips.clone())], 0.6);
    let mut script = Sparring::default();
    (script.radius, script.sword, script.stand, script.dummy, script.clips) =
        (RADIUS + 0.6, sword, stand, dummy, Some(clips));
    kit.graph()[ring].add_script(script);
    kit.hint(MIDDLE, RADIUS + 0.6, "{attack} swings the sword, and again for a combo. Hold {lock on} to face the dummy. {limp} goes limp, and gets up.");
    Ok(())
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
