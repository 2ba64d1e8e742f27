//! The playground's corners.

use demo::prelude::*;
use fyrox_adapter::{
    FallingPlatform, PlatformMover, Rail, Spring, SurfaceMarker, Teleporter, Trigger, TriggerEffect,
};

use crate::kit::{FRAIL, Form, GRIP, Kit, MOVING, PAVING, Style, WOOD};

const MAGIC: Style = Style::plain([180, 90, 240], 3);

pub fn pool(kit: &mut Kit) {
    for (x, z) in [
        ([17.0, 28.0], [17.0, 18.0]),
        ([17.0, 28.0], [27.0, 28.0]),
        ([17.0, 18.0], [18.0, 27.0]),
        ([27.0, 28.0], [18.0, 27.0]),
    ] {
        kit.block("Rim", PAVING, x, [0.0, 3.2], z);
    }
    kit.stairs([21.0, 24.0], 3.2, [12.2, 17.0], 14);
    kit.ramp(PAVING, [18.0, 20.0], [2.8, 0.3], [18.0, 25.0]);
    kit.water([[18.0, 27.0], [0.0, 2.8], [18.0, 27.0]], Vec3::X * 0.4, 1.0);
    kit.hint(
        [22.5, 2.0, 20.0],
        6.5,
        "{crouch} dives, {jump} leaps out, and a push at the rim climbs it.",
    );
}

pub fn heights(kit: &mut Kit) {
    kit.ivy([23.0, 27.0], [0.0, 8.0], [23.0, 27.0]);
    kit.pole(21.4, [0.0, 10.5], 26.0);
    kit.hint(
        [22.0, 0.0, 23.5],
        4.0,
        "Climb the ivy any way you like, or the pole. {jump} leaps off.",
    );
    kit.line(
        "Zip Line",
        Rail::zip_line([vec3(26.4, 10.6, 26.0), vec3(26.4, 10.3, 22.0), vec3(28.5, 2.0, 2.0)]),
    );
    kit.post(26.4, [8.0, 10.8], 26.2);
    kit.post(28.55, [0.0, 2.2], 1.6);
    let bends = [
        [23.5, 8.1, 23.3],
        [21.5, 7.2, 20.0],
        [18.5, 5.2, 18.0],
        [16.2, 3.2, 19.5],
        [15.5, 1.6, 23.0],
        [15.5, 1.4, 27.0],
    ];
    kit.line("Rail", Rail::through(bends.map(Vec3::from)));
    kit.hint(
        [25.0, 8.0, 25.0],
        3.5,
        "Jump onto the rail or up to the rope, or hold {glide} to glide.",
    );
    kit.updraught([22.0, 0.0, 15.5], 11.0, 8.0);
    kit.hint([22.0, 0.0, 15.5], 2.5, "Jump and hold {glide} to ride the rising air.");
}

pub fn props(kit: &mut Kit) {
    let (pad, mut spring) = (
        kit.shape("Spring", Form::Cylinder, MAGIC, [[16.3, 17.7], [0.0, 0.25], [16.3, 17.7]]),
        Spring::default(),
    );
    *spring.model = pad.mesh;
    kit.graph()[pad.body].add_script(spring);
    for z in [19.0, 22.0] {
        let (slab, mut falls) = (
            kit.block("Falling Platform", FRAIL, [16.0, 18.0], [3.7, 4.0], [z, z + 2.0]),
            FallingPlatform::default(),
        );
        (*falls.model, *falls.fall_seconds) = (slab.mesh, 0.6);
        kit.graph()[slab.body].add_script(falls);
    }
    kit.block("Perch", PAVING, [16.0, 24.0], [0.0, 4.0], [25.0, 28.0]);
    let arrival = kit.marker(BaseBuilder::new().with_name("Arrival"), [21.0, 4.0, 26.0]);
    let booth = kit.sensor(
        "Teleporter",
        Form::Cylinder,
        [[26.0, 27.0], [0.0, 2.0], [16.0, 17.0]],
        Teleporter::to(arrival),
    );
    for height in [0.0, 2.2] {
        kit.decor(
            booth.body,
            Form::Cylinder,
            MAGIC,
            [[25.8, 27.2], [height, height + 0.06], [15.8, 17.2]],
        );
    }
    let lift = kit.shuttle("Lift", [[24.1, 26.6], [-0.1, 0.2], [25.0, 27.5]], [0.0, 3.8, 0.0], 1.5);
    if let Ok(it) = kit.graph().try_get_script_of_mut::<PlatformMover>(lift.body) {
        *it.running = false;
    }
    let mut switch = Trigger::sending("lift");
    (*switch.target, *switch.effect) = (lift.body, TriggerEffect::StartPlatform);
    let plate = kit.sensor("Plate", Form::Cube, [[24.8, 25.8], [0.0, 0.6], [22.5, 23.5]], switch);
    kit.decor(plate.body, Form::Cube, MOVING, [[24.8, 25.8], [0.0, 0.04], [22.5, 23.5]]);
    for x in [20.5, 23.0] {
        let (ball, mut marker) = (
            kit.shape(
                "Bouncer",
                Form::Sphere,
                Style::plain([250, 130, 170], 0),
                [[x, x + 1.2], [-0.2, 1.0], [19.0, 20.2]],
            ),
            SurfaceMarker::default(),
        );
        *marker.bounces = true;
        kit.graph()[ball.body].add_script(marker);
    }
    kit.hint([22.0, 0.0, 19.5], 3.5, "Land on a pink ball to bounce. {stomp} in the air stomps.");
    kit.hint([25.3, 0.0, 23.0], 2.0, "The blue plate starts the lift.");
}

pub fn odd_ground(kit: &mut Kit) {
    kit.ice([15.0, 22.0], [15.0, 22.0]);
    kit.patch(
        "Mud",
        Style([120, 88, 56], [110, 80, 50], 0),
        [[23.0, 28.0], [15.0, 20.0]],
        [2.0, 0.45],
    );
    kit.hint([21.0, 0.0, 17.0], 5.0, "Ice gives little grip, and mud slows.");
    kit.block("Loft", GRIP, [15.0, 19.0], [0.0, 2.6], [25.0, 28.0]);
    kit.block("Loft Roof", WOOD, [15.0, 19.0], [3.9, 4.2], [25.0, 28.0]);
    kit.block("Loft Back", WOOD, [15.0, 19.0], [0.0, 4.2], [28.0, 28.3]);
    kit.hint([17.0, 0.0, 24.0], 2.5, "A climb can end in a crouch.");
    for (x, z, side) in [(23.0, 24.0, 0.5), (24.5, 25.5, 0.7), (26.0, 23.5, 0.9)] {
        kit.cargo(x, z, side);
    }
    kit.hint([24.5, 0.0, 24.0], 3.5, "{carry} picks up and puts down, and {throw} throws.");
}
