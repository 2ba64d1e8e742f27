//! The rooftops: one run through every parkour move, to the clock tower.

use demo::pilot::Deed;
use demo::prelude::*;
use fyrox::scene::Scene;
use fyrox::scene::collider::Collider;
use fyrox_adapter::ledge_core::Pose;
use fyrox_adapter::parkour_moves::{Ceiling, PowerSlide, Push, Roll};
use fyrox_adapter::player_fsm::settings::Tunable;
use fyrox_adapter::{LedgeRule, PickUp, Rope, RouteLink, SurfaceMarker};

use crate::kit::{Form, GRIP, Kit, Style, WOOD};
use crate::skyline::{BRICK, PLASTERS, STREET};
use crate::town::{CANVAS, IRON, LAMP, TILES};

/// The width of each street that is crossed. A running jump to a lip makes about 8 m.
const GAP: f32 = 9.0;
const YELLOW: Style = Style::plain(GRIP.0, 0);

type Part = fn(&mut Kit);

/// Each part leaves the cursor where the next begins.
pub fn build(mut kit: Kit) -> Scene {
    kit.add_player(Some("runner"));
    let parts = [
        ("Billboard", billboard as Part),
        ("Long Wall", long_wall),
        ("Crane", crane),
        ("Drop", drop),
        ("Gantry", gantry),
        ("Crate", cargo),
        ("Clock Tower", clock_tower),
        ("Town", town),
    ];
    for (name, part) in parts {
        kit.begin_group(name);
        part(&mut kit);
    }
    kit.horizon(vec3(25.0, 10.0, 25.0), 100.0, 30.0);
    kit.scene
}

fn stage(kit: &mut Kit, title: &str) {
    kit.checkpoint(title, false);
    kit.goal(Deed::Walk, [0.0; 3]);
}

/// Has the tour and the companion go between two places by the move `M`.
fn link<M: Tunable>(kit: &mut Kit, from: [f32; 3], to: [f32; 3]) {
    let end = kit.marker(BaseBuilder::new().with_name("End of Link"), to);
    kit.marker(
        BaseBuilder::new().with_name("Route Link").with_script(RouteLink::new(end, M::NAME)),
        from,
    );
}

fn billboard(kit: &mut Kit) {
    kit.tower(PLASTERS[0], [-3.0, 5.0], 0.0, [-8.0, 24.0], 4);
    kit.checkpoint("The Billboard", false);
    kit.washing(4.0, [-2.0, 4.0]);
    kit.chimney(-2.2, 6.0);
    kit.chimney(4.2, 19.0);
    let board = kit.block(
        "Billboard",
        Style::plain([52, 96, 150], 0),
        [-3.6, 5.6],
        [1.3, 4.2],
        [12.0, 12.3],
    );
    kit.mark(board, LedgeRule::NoHold);
    let face = [11.96, 12.34];
    kit.decor(board.body, Form::Cube, YELLOW, [[-3.6, 5.6], [1.28, 1.5], face]);
    kit.decor(board.body, Form::Sphere, LAMP, [[3.0, 4.2], [2.7, 3.9], face]);
    for (x, height) in [(-2.8, 3.2), (-1.4, 3.9), (0.6, 3.0)] {
        kit.decor(board.body, Form::Cone, CANVAS, [[x, x + 2.8], [1.7, height], face]);
    }
    for x in [-2.8, 4.8] {
        kit.post(x, [0.0, 1.3], 12.15);
    }
    kit.hint([0.5, 0.0, 5.0], 5.0, "Hold {run} to run, then {crouch} to slide.");
    kit.gem([0.5, 0.6, 12.1]);
    link::<PowerSlide>(kit, [0.0, 0.0, 8.0], [0.0, 0.0, 15.0]);
    kit.advance([0.0, 0.0, 17.0], 0);
}

fn long_wall(kit: &mut Kit) {
    stage(kit, "The Long Wall");
    let wall = kit.tower(BRICK, [-12.0, -3.0], 10.0, [1.0, 22.0], 2);
    for height in [0.9, 1.4, 1.9] {
        kit.decor(
            wall.body,
            Form::Cube,
            YELLOW,
            [[-3.0, -2.98], [height, height + 0.12], [6.0 + height, 15.0 + height]],
        );
    }
    kit.hint([-1.0, 0.0, 3.0], 4.5, "Run, and {jump} slantwise at the striped wall.");
    kit.gem([-2.5, 2.2, 12.0]);
    kit.tower(PLASTERS[1], [-3.0, 9.0], 0.0, [7.0 + GAP, 28.0], 4);
    kit.water_tank(-1.0, 26.0);
    kit.advance([1.0, 0.0, 22.0], 1);
}

fn crane(kit: &mut Kit) {
    const HOOK: f32 = 7.6;
    stage(kit, "The Crane");
    let (middle, orange) = (8.0 + GAP * 0.45, Style::plain([232, 130, 50], 0));
    let mast = kit.block(
        "Crane",
        orange,
        [-9.4, -8.6],
        [STREET, HOOK + 3.0],
        [middle - 0.4, middle + 0.4],
    );
    kit.decor(
        mast.body,
        Form::Cube,
        orange,
        [[-13.0, 2.0], [HOOK, HOOK + 0.5], [middle - 0.25, middle + 0.25]],
    );
    kit.decor(
        mast.body,
        Form::Cube,
        IRON,
        [[-13.2, -11.6], [HOOK - 1.2, HOOK + 0.6], [middle - 0.6, middle + 0.6]],
    );
    kit.decor(
        mast.body,
        Form::Cube,
        CANVAS,
        [[-8.6, -7.2], [HOOK - 1.5, HOOK], [middle - 0.6, middle + 0.6]],
    );
    let rope = Rope::new(6.5);
    let sensor = kit.sensor(
        "Rope",
        Form::Cube,
        [[-0.5, 0.5], [HOOK - 0.5, HOOK + 0.5], [middle - 0.5, middle + 0.5]],
        rope.clone(),
    );
    rope.fit(&mut kit.graph()[sensor.collider.transmute::<Collider>()]);
    kit.hint([0.0, 0.0, 4.0], 4.5, "Run, and {jump} at the rope. Jump again as it swings up.");
    kit.gem([0.0, 3.4, 8.0 + GAP]);
    kit.tower(PLASTERS[2], [-5.0, 5.0], 0.0, [8.0 + GAP, 30.0], 4);
    kit.chimney(4.0, 20.0);
    kit.washing(-4.2, [19.0, 24.0]);
    kit.advance([0.0, 0.0, 25.0], 0);
}

fn drop(kit: &mut Kit) {
    const DROP: f32 = 4.0;
    stage(kit, "The Drop");
    kit.hint([0.0, 0.0, 3.0], 3.5, "Jump down, and press {dash} just before you land, to roll.");
    link::<Roll>(kit, [0.0, 0.0, 4.0], [0.0, -DROP, 16.0]);
    kit.advance([0.0, -DROP, 7.0], 0);
    kit.tower(PLASTERS[4], [-5.0, 6.0], 0.0, [0.0, 17.0], 3);
    kit.water_tank(-3.0, 15.0);
    kit.gem([0.0, 0.6, 8.0]);
    kit.advance([0.5, 0.0, 13.0], 1);
}

fn gantry(kit: &mut Kit) {
    const HIGH: f32 = 2.8;
    stage(kit, "The Gantry");
    let z = [4.0, 7.0 + GAP];
    let bars = kit.block("Monkey Bars", YELLOW, [-0.8, 0.8], [HIGH, HIGH + 0.08], z);
    kit.graph().remove_node(bars.mesh);
    let mut marker = SurfaceMarker::with_tag(Ceiling::TAG);
    *marker.ledges = LedgeRule::NoHold;
    kit.graph()[bars.body].add_script(marker);
    for x in [-0.9, 0.9] {
        kit.decor(
            bars.body,
            Form::Cube,
            IRON,
            [[x - 0.06, x + 0.06], [HIGH - 0.02, HIGH + 0.14], z],
        );
        for end in z {
            _ = kit.decor(
                bars.body,
                Form::Cube,
                IRON,
                [[x - 0.06, x + 0.06], [0.0, HIGH], [end - 0.06, end + 0.06]],
            );
        }
    }
    for rung in (0..=40u8).map(|it| z[0] + 0.3 * f32::from(it)) {
        kit.decor(
            bars.body,
            Form::Cube,
            YELLOW,
            [[-0.9, 0.9], [HIGH, HIGH + 0.05], [rung - 0.025, rung + 0.025]],
        );
    }
    kit.hint([0.0, 0.0, 3.5], 3.0, "{jump} up to the bars. {release} lets go.");
    kit.gem([0.0, 1.6, 10.0]);
    kit.tower(PLASTERS[0], [-5.0, 5.0], 0.0, [5.5 + GAP, 31.0], 3);
    kit.chimney(-4.0, 17.0);
    kit.advance([0.0, 0.0, 19.0], 0);
}

/// The wall is too high to reach from the roof, and too far to leap to from where the crate begins.
fn cargo(kit: &mut Kit) {
    const WALL: [f32; 2] = [4.4, 12.0];
    stage(kit, "The Crate");
    let block = kit.block("Heavy Crate", WOOD, [-0.7, 0.7], [0.0, 1.4], [4.0, 5.4]);
    for x in [-0.72, 0.6] {
        kit.decor(block.body, Form::Cube, IRON, [[x, x + 0.12], [0.0, 1.41], [3.99, 5.41]]);
    }
    kit.loosen(block, 200.0);
    let mut marker = SurfaceMarker::with_tag(Push::TAG);
    (*marker.ledges, *marker.pick_up) = (LedgeRule::Climb, PickUp::Never);
    kit.graph()[block.body].add_script(marker);
    kit.hint([0.0, 0.0, 3.0], 3.0, "{carry} takes hold of the crate. Push it to the wall.");
    kit.goal(Deed::Walk, [0.0, 0.0, 3.2]);
    kit.goal(Deed::Push, [0.0, 0.0, WALL[1] - 2.0]);
    kit.washing(4.2, [2.0, 8.0]);
    kit.advance([0.0, WALL[0], WALL[1]], 0);
    kit.tower(PLASTERS[1], [-5.0, 5.0], 0.0, [0.0, 8.0], 5);
    kit.advance([0.0, 0.0, 2.5], 0);
}

fn clock_tower(kit: &mut Kit) {
    const TOP: f32 = 2.6;
    stage(kit, "The Last Leap");
    kit.hint([0.0, 0.0, 3.0], 3.0, "Jump, and catch the yellow ledge.");
    let tower = kit.tower(BRICK, [-4.0, 4.0], TOP, [8.0, 19.0], 5);
    kit.decor(tower.body, Form::Cube, YELLOW, [[-2.0, 2.0], [TOP - 0.2, TOP + 0.01], [7.97, 8.4]]);
    let belfry = kit.block(
        "Belfry",
        Style(CANVAS.0, PLASTERS[2], 0),
        [-2.4, 2.4],
        [TOP, TOP + 9.0],
        [14.0, 18.8],
    );
    kit.decor(belfry.body, Form::Cone, TILES, [[-3.7, 3.7], [TOP + 9.0, TOP + 15.0], [12.7, 20.1]]);
    let dial = TOP + 6.6;
    kit.decor(
        belfry.body,
        Form::Sphere,
        LAMP,
        [[-1.7, 1.7], [dial - 1.7, dial + 1.7], [13.9, 14.1]],
    );
    kit.decor(belfry.body, Form::Cube, IRON, [[-0.07, 0.07], [dial, dial + 1.4], [13.84, 13.9]]);
    kit.decor(
        belfry.body,
        Form::Cube,
        IRON,
        [[-0.07, 1.0], [dial - 0.08, dial + 0.08], [13.84, 13.9]],
    );
    kit.advance([0.0, TOP, 11.0], 0);
    kit.checkpoint("The Clock Tower", true);
    kit.goal(Deed::Walk, [0.0; 3]);
}

fn town(kit: &mut Kit) {
    const PLACES: [[f32; 3]; 16] = [
        [-15.0, -3.0, -4.0],
        [-14.0, -6.0, 9.0],
        [15.0, -7.0, -2.0],
        [16.0, -5.0, 12.0],
        [15.0, -8.0, 25.0],
        [28.0, -6.0, 22.0],
        [27.0, -9.0, 5.0],
        [-2.0, -2.0, 57.0],
        [-16.0, 1.0, 50.0],
        [25.0, 0.0, 58.0],
        [40.0, -5.0, 55.0],
        [57.0, -2.0, 44.0],
        [56.0, -7.0, 27.0],
        [55.0, -4.0, 10.0],
        [54.0, -3.0, -8.0],
        [26.0, -5.0, -12.0],
    ];
    kit.cursor = Pose::default();
    kit.block(
        "Streets",
        Style([128, 126, 132], [120, 118, 124], 0),
        [-400.0, 400.0],
        [STREET - 1.0, STREET],
        [-400.0, 400.0],
    );
    PLACES
        .into_iter()
        .zip(PLASTERS.into_iter().cycle())
        .for_each(|(place, color)| kit.neighbour(color, place));
}
