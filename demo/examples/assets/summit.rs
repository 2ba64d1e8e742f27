//! The climb to the summit. Each part starts on a plaza at the cursor, teaches a move, and
//! leaves the cursor at the next plaza.

use demo::pilot::Deed;
use demo::prelude::*;
use demo::scripts::Ember;
use fyrox::scene::Scene;
use fyrox_adapter::{LedgeRule, PlatformMover};

use crate::kit::{Form, GRIP, Kit, MOVING, PAVING, SHEER, SNOW, WOOD};
use crate::props::FIRE;

type Part = fn(&mut Kit);

const PARTS: [(&str, Part); 10] = [
    ("The Meadow", meadow),
    ("First Hold", first_hold),
    ("The Bastion", bastion),
    ("The Shelves", shelves),
    ("Moving Stones", moving_stones),
    ("Rotten Rock", rotten_rock),
    ("The Mill", mill),
    ("The Ember", ember),
    ("The Long Gap", long_gap),
    ("The Chimney", chimney),
];
const PLAZA: [f32; 2] = [-3.0, 3.0];
const PATH: [f32; 2] = [-2.0, 2.0];

pub fn build(mut kit: Kit) -> Scene {
    kit.add_player(None);
    for (title, part) in PARTS {
        plaza(&mut kit, title, false);
        kit.tree([2.4, 0.0, 2.1], 3.2 + (title.len() % 4) as f32 * 0.4);
        part(&mut kit);
    }
    plaza(&mut kit, "The Summit", true);
    kit.horizon(vec3(32.0, 0.0, 34.0), 62.0, 60.0);
    kit.scene
}

fn plaza(kit: &mut Kit, title: &str, is_summit: bool) {
    kit.begin_group(title);
    kit.rock(PLAZA, 0.0, PLAZA);
    kit.checkpoint(title, is_summit);
    kit.goal(Deed::Walk, [0.0; 3]);
}

fn meadow(kit: &mut Kit) {
    kit.hint(
        [0.0; 3],
        4.0,
        "Move with {move}, and hold {run} to run. The summit is a long way up!",
    );
    kit.rock([-5.0, 5.0], -0.4, [3.0, 16.0]);
    kit.stairs(PATH, 2.0, [3.0, 7.0], 10);
    kit.block("Landing", PAVING, PATH, [-0.5, 2.0], [7.0, 10.0]);
    kit.ramp(PAVING, PATH, [2.0, 4.2], [10.0, 16.0]);
    for (place, height) in
        [([3.7, -0.4, 6.0], 4.5), ([-3.8, -0.4, 8.5], 5.2), ([3.6, -0.4, 12.5], 5.8)]
    {
        kit.tree(place, height);
    }
    kit.gem([0.0, 3.0, 8.5]);
    kit.gem([-3.8, 0.6, 14.0]);
    kit.rock(PATH, 4.2, [16.0, 19.0]);
    kit.hint([0.0, 4.2, 17.5], 3.0, "{jump} jumps. Hold it to jump higher.");

    kit.rock(PATH, 4.2, [21.0, 33.0]);
    kit.block("Fence", WOOD, PATH, [4.2, 5.2], [24.0, 24.25]);
    kit.hint([0.0, 4.2, 22.5], 2.0, "Walk into a low wall to vault it.");
    kit.sheer(PATH, [5.45, 9.0], [28.0, 31.0]);
    for x in [[-2.0, -1.4], [1.4, 2.0]] {
        kit.sheer(x, [4.2, 5.45], [28.0, 31.0]);
    }
    kit.hint([0.0, 4.2, 27.0], 2.2, "Hold {crouch} to get under.");
    kit.gem([0.0, 4.8, 29.5]);
    kit.advance([0.0, 4.2, 36.0], 0);
}

fn first_hold(kit: &mut Kit) {
    for (start, top) in [(3.0, 2.6), (7.0, 5.4)] {
        kit.rock(PLAZA, top, [start, start + 4.0]);
    }
    kit.hint(
        [0.0, 0.0, 1.5],
        3.2,
        "Jump at the wall to catch its edge, then push {forward} to climb.",
    );
    kit.hint([0.0, 2.6, 5.0], 2.4, "Any edge will do. {release} lets go, or lowers you over one.");
    kit.hint([0.0, 5.4, 9.5], 2.6, "Too far? Press {jump} again in the air.");
    kit.gem([3.4, 4.6, 9.0]);
    kit.advance([0.0, 7.4, 18.4], 1);
}

fn bastion(kit: &mut Kit) {
    kit.block("Sill", GRIP, PLAZA, kit.depth_to(2.6), [3.3, 11.0]);
    kit.sheer([-2.86, 2.86], [2.6, 9.0], [3.44, 11.0]);
    kit.block("Wing", GRIP, [-8.0, -3.0], kit.depth_to(2.6), [8.0, 11.0]);
    kit.sheer([-5.5, -2.86], [2.6, 9.0], [8.14, 11.0]);
    kit.rock([-8.0, -2.0], 2.6, [11.0, 15.0]);
    kit.hint(
        [0.0, 0.5, 2.5],
        3.4,
        "No room to climb here. Hang on, and shimmy with {left} and {right}.",
    );
    kit.hint([-3.3, 0.7, 5.5], 2.4, "Keep holding, and you go round corners.");
    kit.gem([-3.4, 1.9, 5.5]);
    kit.gem([3.4, 1.9, 9.5]);
    kit.advance([-5.0, 2.6, 18.0], 0);
}

fn shelves(kit: &mut Kit) {
    kit.rock([-1.2, 3.0], 0.0, [3.0, 5.0]);
    kit.rock([-9.0, 3.0], 8.2, [5.0, 9.0]);
    for (x, top) in [
        ([-1.0, 1.0], 2.6),
        ([-1.0, 1.0], 4.0),
        ([-4.0, -2.4], 4.3),
        ([-7.0, -5.4], 4.3),
        ([-7.0, -5.4], 5.7),
    ] {
        kit.block("Shelf", GRIP, x, [top - 0.2, top], [4.85, 5.0]);
    }
    kit.rock([-7.5, -5.0], 5.9, [0.0, 2.3]);
    kit.hint([0.0, 0.7, 4.0], 2.2, "While you hang, {jump} hops to a ledge above.");
    kit.hint([-1.5, 2.3, 4.4], 2.2, "Hold {right} and press {jump} to hop sideways.");
    kit.hint([-6.2, 3.8, 4.4], 1.2, "Hold {back} and press {jump} to hop to the ledge behind you.");
    kit.gem([-4.7, 3.8, 4.4]);
    kit.gem([-6.2, 6.9, 0.8]);
    kit.advance([-6.0, 8.2, 12.0], 0);
}

fn moving_stones(kit: &mut Kit) {
    kit.shuttle("Ferry", [[-1.5, 1.5], [-0.5, 0.0], [3.1, 6.1]], [0.0, 0.0, 11.8], 3.0);
    kit.hint([0.0, 0.0, 2.0], 2.5, "Blue stones move, and take you along.");
    kit.gem([0.0, 2.6, 10.5]);
    kit.rock(PATH, 0.0, [18.0, 21.0]);

    let drum = kit.shape("Drum", Form::Cylinder, MOVING, [[-2.5, 2.5], [-3.0, 2.6], [21.8, 26.8]]);
    kit.drive(drum, PlatformMover::turning(32.0));
    let cap =
        kit.shape("Cap", Form::Cylinder, SHEER, [[-2.36, 2.36], kit.depth_to(7.0), [21.94, 26.66]]);
    kit.mark(cap, LedgeRule::NoHold);
    kit.hint([0.0, 0.0, 20.0], 2.5, "Catch the drum's edge, and ride it round.");
    kit.hint([0.0, 0.7, 27.0], 2.5, "Hold {back} and press {jump} to leap off.");
    kit.gem([2.9, 1.9, 24.3]);
    kit.rock([-3.0, 3.0], 0.0, [28.2, 32.0]);

    kit.shuttle("Rising Ledge", [[-1.5, 1.5], [2.0, 2.6], [32.0, 34.95]], [0.0, 4.0, 0.0], 1.5);
    kit.hint([0.0, 0.0, 31.0], 2.0, "Catch it when it comes down.");
    kit.advance([0.0, 6.6, 38.0], 1);
}

fn rotten_rock(kit: &mut Kit) {
    kit.hint([0.0, 0.0, 1.5], 3.0, "Red stone crumbles. Keep moving!");
    for start in [5.0, 9.0, 13.0] {
        kit.frail([-1.0, 1.0], [-0.5, 0.0], [start, start + 2.0]);
    }
    kit.gem([0.0, 2.0, 8.0]);
    kit.frail([-1.0, 1.0], [2.35, 2.6], [16.85, 17.0]);
    kit.advance([0.0, 4.0, 20.0], 0);
}

fn mill(kit: &mut Kit) {
    kit.hint([0.0, 0.0, 2.0], 2.8, "The plank tips under your weight.");
    kit.see_saw(0.0, 0.0, [3.15, 11.15], 0.1);
    kit.rock(PATH, -0.2, [11.3, 13.0]);
    kit.belt([-1.5, 1.5], -0.2, [13.0, 21.0], -3.5);
    kit.hint([0.0, 0.0, 13.5], 2.5, "The belt runs against you. Hold {run}.");
    kit.rock(PATH, -0.2, [21.0, 25.0]);
    kit.launch_pad([0.0, -0.2, 23.2], 17.5);
    kit.gem([0.0, 0.8, 17.0]);
    kit.gem([0.0, 6.6, 24.0]);
    kit.ground = SNOW;
    kit.advance([0.0, 4.5, 28.0], 1);
}

fn ember(kit: &mut Kit) {
    kit.rock([-3.0, 8.0], 0.0, [3.0, 11.0]);
    kit.rock([-3.0, 8.0], 3.0, [11.0, 17.0]);
    kit.ramp(PAVING, [5.5, 7.9], [0.0, 3.0], [4.5, 11.0]);
    let crate_ = kit.block("Crate", WOOD, [2.0, 3.0], [0.0, 1.0], [8.0, 9.0]);
    kit.loosen(crate_, 15.0);
    kit.shape("Pedestal", Form::Cylinder, PAVING, [[-1.3, -0.7], [0.0, 0.8], [5.7, 6.3]]);
    kit.shape("Brazier", Form::Cylinder, SHEER, [[1.6, 2.4], [3.0, 3.8], [14.6, 15.4]]);
    let lift = kit.shuttle("Lift", [[-1.5, 1.5], [2.5, 3.0], [17.05, 19.95]], [0.0, 6.5, 0.0], 2.0);
    if let Ok(mover) = kit.graph().try_get_script_of_mut::<PlatformMover>(lift.body) {
        *mover.running = false;
    }

    let mut ember = Ember::default();
    (ember.brazier, ember.platform) =
        (kit.marker(BaseBuilder::new().with_name("Ember's Place"), [2.0, 4.0, 15.0]), lift.body);
    let ember =
        kit.marker(BaseBuilder::new().with_name("Ember").with_script(ember), [-1.0, 1.05, 6.0]);
    kit.mesh(ember, Form::Sphere, FIRE, Vec3::splat(0.42), Vec3::ZERO);
    kit.hint(
        [-0.5, 0.0, 4.5],
        3.5,
        "Carry the ember to the brazier above, and the lift will wake.",
    );
    kit.hint([1.0, 0.0, 10.0], 3.0, "Full hands cannot grab. Find another way up.");
    kit.gem([7.0, 4.0, 16.0]);
    // Beside the ember, and beside the brazier.
    kit.goal(Deed::Walk, [-0.3, 0.0, 5.6]);
    kit.goal(Deed::Walk, [2.8, 3.0, 14.4]);
    kit.advance([0.0, 9.5, 23.0], 1);
}

fn long_gap(kit: &mut Kit) {
    kit.rock([-1.5, 1.5], 0.0, [3.0, 9.0]);
    kit.block("Needle", GRIP, [-0.9, 0.9], kit.depth_to(1.5), [20.0, 21.8]);
    kit.sheer([-0.77, 0.77], [1.5, 7.0], [20.13, 21.67]);
    kit.hint(
        [0.0, 0.0, 4.5],
        4.5,
        "Run, then {jump}, {jump} again, {spin} to spin and {dash} to dash. Catch the needle.",
    );
    kit.hint(
        [0.0, -0.3, 20.9],
        2.4,
        "A grab gives your air moves back. Shimmy round, hold {back} and leap.",
    );
    kit.gem([-1.3, 0.8, 20.9]);
    kit.advance([0.0, 1.5, 34.0], 1);
}

fn chimney(kit: &mut Kit) {
    kit.rock([-1.3, 1.3], 0.0, [3.0, 8.0]);
    for x in [[-3.0, -1.3], [1.3, 3.0]] {
        kit.rock(x, 7.0, [4.0, 8.0]);
    }
    kit.rock(PLAZA, 7.0, [8.0, 13.0]);
    kit.hint(
        [0.0, 0.0, 4.5],
        3.5,
        "Push against a wall in the air, and press {jump} to kick off it.",
    );
    kit.gem([0.0, 5.0, 6.0]);
    kit.advance([0.0, 7.0, 10.0], 0);
    kit.stairs([-1.5, 1.5], 1.6, [0.0, 3.0], 8);
    kit.advance([0.0, 1.6, 6.0], 0);
}
