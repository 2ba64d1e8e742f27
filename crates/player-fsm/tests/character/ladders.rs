//! Ladders, climbable walls and poles.

use player_fsm::ledge_core::Pose;

use crate::harness::*;
use crate::places::*;

/// The ladder's face is at this Z, a little before its wall.
const RUNGS: f32 = 1.0;
const CLINGING: f32 = RUNGS - RADIUS - 0.01;

/// A wall with a ladder up to `top`, and the character walking at it.
fn at_a_ladder(mut sim: Sim, top: f32) -> Sim {
    sim.block([-5.0, -5.0, RUNGS + 0.1], [5.0, top, 30.0]);
    sim.tagged(LADDER, [-0.3, -5.0, RUNGS], [0.3, top, RUNGS + 0.1]);
    sim.input.movement = Vec3::Z;
    sim
}

fn up_a_ladder(conditions: Conditions) -> Sim {
    let mut sim = at_a_ladder(Sim::new(conditions), 12.0);
    sim.until(State::Ladder);
    sim.input = Input::default();
    sim.input.climb = true;
    sim.stay(State::Ladder, 3.0);
    sim.input.climb = false;
    sim.stay(State::Ladder, 0.2);
    sim
}

#[rstest]
fn it_goes_up_and_tops_out_through_a_climb(#[values(1.5, 2.2, 5.0)] top: f32) {
    everywhere(|conditions| {
        let mut sim = at_a_ladder(Sim::new(conditions), top);
        sim.input.climb = true;
        sim.until(State::Climb);
        sim.input = Input::default();
        sim.until(State::Idle);
        near(sim.feet().y, top, 0.002);
        let all = ["mounted", "dismounted", "climbing", "climbed"];
        assert_eq!(sim.told(&all), all);
    });
}

#[rstest]
#[case(1.0, false, 2.0)]
#[case(0.5, false, 1.0)]
#[case(0.0, false, 0.0)]
#[case(-1.0, false, -2.0)]
#[case(-1.0, true, -6.0)]
fn its_speed_follows_the_input(#[case] ascend: f32, #[case] run: bool, #[case] speed: f32) {
    everywhere(|conditions| {
        let mut sim = up_a_ladder(conditions);
        (sim.input.ascend, sim.input.run, sim.input.shimmy) = (ascend, run, 1.0);
        sim.run(0.3);
        near_point(sim.pace(0.4), Vec3::Y * speed, 0.01);
        near(sim.feet().z, CLINGING, 0.003);
    });
}

#[rstest]
fn at_the_foot_it_steps_off_and_stays_off(#[values(false, true)] slides: bool) {
    everywhere(|conditions| {
        let mut sim = up_a_ladder(conditions);
        (sim.input.crouch, sim.input.run, sim.input.movement) = (true, slides, Vec3::Z);
        sim.until(State::Crouch);
        sim.stay(State::Crouch, 1.0);
        near(sim.feet().y, 0.0, 0.002);
    });
}

#[rstest]
fn it_comes_to_the_middle_and_turns_square(#[values(-0.25, 0.25)] x: f32) {
    everywhere(|conditions| {
        let mut sim = at_a_ladder(Sim::new(conditions), 9.0);
        sim.place(vec3(x - 0.7 * 0.4, 0.0, 0.0));
        sim.input.movement = vec3(0.4, 0.0, 1.0).normalize();
        sim.until(State::Ladder);
        sim.stay(State::Ladder, 1.0);
        near(sim.feet().x, 0.0, 0.1);
        near_point(sim.character.heading(), Vec3::Z, 0.001);
        near_point(sim.pace(0.3), Vec3::ZERO, 0.001);
    });
}

#[test]
fn a_ladder_of_rails_and_rungs_is_marked_by_a_volume() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([-5.0, 0.0, 1.15], [5.0, 5.0, 30.0]);
        for x in [-0.25, 0.25] {
            sim.block([x - 0.025, 0.0, 0.97], [x + 0.025, 5.0, 1.05]);
        }
        for y in (1..17u8).map(|rung| 0.3 * f32::from(rung)) {
            sim.block([-0.25, y - 0.02, 0.99], [0.25, y + 0.02, 1.03]);
        }
        sim.add(sensor_between([-0.35, 0.0, 0.9], [0.35, 5.0, 1.2]).user_data(LADDER));
        sim.place(Vec3::X * 0.1);
        (sim.input.movement, sim.input.climb) = (Vec3::Z, true);
        sim.until(State::Ladder);
        sim.run(0.4);
        sim.watch(0.8, |sim| near_point(sim.velocity(), Vec3::Y * 2.0, 0.05));
        near_point(sim.character.heading(), Vec3::Z, 0.02);
        sim.until(State::Walk);
        near(sim.feet().y, 5.0, 0.01);
    });
}

#[test]
fn it_takes_hold_from_the_air_and_from_the_water() {
    everywhere(|conditions| {
        let mut falling = at_a_ladder(Sim::new(conditions), 12.0);
        falling.place(Vec3::Y * 8.0);
        falling.until(State::Ladder);
        assert!(falling.feet().y > 6.0);

        let mut sim = at_a_ladder(Sim::sea(conditions, 5.0), 6.0);
        sim.until(State::Ladder);
        sim.input.climb = true;
        sim.stay(State::Ladder, 1.0);
        sim.input.crouch = true;
        sim.until(State::Swim);
        near(sim.feet().y, -1.3, 0.15);
    });
}

#[rstest]
#[case::walking(false, false, State::Lower)]
#[case::running(true, false, State::Fall)]
#[case::on_release(false, true, State::Lower)]
fn it_takes_hold_from_the_top(#[case] run: bool, #[case] release: bool, #[case] next: State) {
    everywhere(|conditions| {
        let mut sim = at_a_ladder(Sim::new(conditions), 6.0);
        sim.place(vec3(0.0, 6.0, if release { 1.3 } else { 3.0 }));
        sim.input = Input::default();
        sim.run(0.2);
        (sim.input.movement, sim.input.run, sim.input.release) =
            (Vec3::NEG_Z * f32::from(!release), run, release);
        sim.until(next);
        sim.input = Input::default();
        sim.run(1.5);
        assert_eq!(sim.state(), if run { State::Idle } else { State::Ladder });
    });
}

#[test]
fn it_jumps_off_backward_and_lets_go_on_release_or_with_full_hands() {
    everywhere(|conditions| {
        let mut sim = up_a_ladder(conditions);
        let height = sim.feet().y;
        sim.input.jump = true;
        near(sim.peak(0.6), height + 1.2, 0.02);
        assert!(sim.feet().z < 0.0 && sim.count(Event::Jumped(JumpKind::Ladder)) == 1);

        for button in [(|it| &mut it.release) as fn(&mut Input) -> &mut bool, |it| &mut it.holding]
        {
            let mut sim = up_a_ladder(conditions);
            sim.tap(button);
            sim.until(State::Idle);
            assert_eq!(sim.told(&["mounted", "dismounted"]), ["mounted", "dismounted"]);
        }
    });
}

#[test]
fn full_hands_are_told_why_and_a_bare_wall_is_not_climbed() {
    let mut sim = at_a_ladder(Sim::new(USUAL), 9.0);
    sim.input.holding = true;
    sim.run(1.0);
    assert_eq!((sim.count(Event::Mounted), sim.character.refusal()), (0, Some(Refusal::HandsFull)));
    sim.place(Vec3::X * 3.0);
    (sim.input.holding, sim.input.climb) = (false, true);
    sim.run(1.0);
    assert_eq!(sim.count(Event::Mounted), 0);
}

#[rstest]
fn it_holds_still_on_a_ship_that_sails_and_turns(
    #[values(Drive::Velocity, Drive::Transform)] drive: Drive,
) {
    let mut sim = Sim::empty(USUAL);
    let pose = |t: f32| Pose { position: vec3(6.0, 0.0, 3.0) * t, rotation: yawed(15.0 * t) };
    sim.platform(drive, sim.box_between([-5.0, -1.0, -5.0], [5.0, 0.0, 5.0]), pose);
    sim.platform(
        drive,
        sim.box_between([-0.3, 0.0, RUNGS], [0.3, 9.0, 2.0]).user_data(LADDER),
        pose,
    );
    sim.run(0.3);
    sim.input.climb = true;
    sim.watch(2.0, |sim| sim.input.movement = pose(sim.time).rotation * Vec3::Z);
    sim.input = Input::default();
    sim.stay(State::Ladder, 0.5);
    let place = pose(sim.time).to_local(sim.feet());
    sim.watch(2.0, |sim| near_point(pose(sim.time).to_local(sim.feet()), place, 0.005));
    near_point(place, vec3(0.0, 3.5, CLINGING), 0.3);
}

#[test]
fn it_climbs_with_any_up() {
    let (mut sim, turn) = (Sim::empty(USUAL), Quat::from_rotation_z(2.0) * yawed(30.0));
    for (tag, min, max) in
        [(0, [-5.0, -1.0, -5.0], [5.0, 0.0, 5.0]), (LADDER, [-0.4, 0.0, 1.0], [0.4, 4.0, 9.0])]
    {
        let mut collider = sim.box_between(min, max).user_data(tag).rotation(turn.to_scaled_axis());
        collider.position.translation = turn * collider.position.translation;
        sim.add(collider);
    }
    (sim.up, sim.input.movement, sim.input.climb) = (turn * Vec3::Y, turn * Vec3::Z, true);
    sim.until(State::Climb);
    sim.until(State::Walk);
    near(sim.feet().dot(sim.up), 4.0, 0.002);
}

fn on_ivy(mut sim: Sim) -> Sim {
    sim.place(Vec3::Y * 3.0);
    sim.input.movement = Vec3::Z;
    sim.until(State::Ladder);
    sim.input = Input::default();
    sim.stay(State::Ladder, 0.3);
    sim
}

#[test]
fn a_wall_is_climbed_in_any_direction_and_to_the_end_of_its_mark() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([-9.0, 0.0, RUNGS], [9.0, 12.0, 3.0]);
        sim.add(sensor_between([-2.0, 0.0, 0.9], [2.0, 8.0, 1.1]).user_data(IVY));
        let mut sim = on_ivy(sim);
        (sim.input.shimmy, sim.input.ascend) = (1.0, 1.0);
        sim.run(0.2);
        near_point(sim.pace(0.5), vec3(-1.0, 1.0, 0.0).normalize() * 1.4, 0.01);
        sim.stay(State::Ladder, 6.0);
        near(sim.feet().x, -2.0 + 0.22, 0.08);
        near(sim.feet().y + HEIGHT, 8.0, 0.35);
    });
}

#[rstest]
fn a_wall_is_followed_round_outer_corners(#[values(-1.0, 1.0)] side: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.tagged(IVY, [-1.0, 0.0, RUNGS], [1.0, 9.0, RUNGS + 2.0]);
        let mut sim = on_ivy(sim);
        let start = sim.feet();
        sim.input.shimmy = side;
        // Four sides, and four quarter circles of the body's radius.
        sim.stay(State::Ladder, (8.0 + std::f32::consts::TAU * 0.31) / 1.4);
        near_point(sim.feet(), start, 0.35);
    });
}

#[rstest]
#[case(IVY, Vec3::NEG_X)]
#[case(0, Vec3::Z)]
fn an_inner_corner_is_turned_if_the_next_wall_is_marked(#[case] tag: u128, #[case] heading: Vec3) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.tagged(IVY, [-9.0, 0.0, RUNGS], [9.0, 9.0, 3.0]);
        sim.tagged(tag, [-3.0, 0.0, -9.0], [-1.0, 9.0, RUNGS]);
        let mut sim = on_ivy(sim);
        sim.input.shimmy = 1.0;
        sim.stay(State::Ladder, 2.0);
        near_point(sim.character.heading(), heading, 0.01);
        assert_eq!(sim.feet().z < -0.5, tag == IVY);
    });
}

#[rstest]
fn a_leaning_wall_is_climbed_to_its_top(#[values(-0.8, 1.5)] lean: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        let profile = [[RUNGS, 0.0], [RUNGS + lean, 6.0], [30.0, 6.0], [30.0, 0.0]];
        sim.add(prism(conditions.stuff, &profile, 5.0).user_data(IVY));
        (sim.input.movement, sim.input.climb) = (Vec3::Z, true);
        sim.until(State::Climb);
        sim.until(State::Walk);
        near(sim.feet().y, 6.0, 0.002);
        assert_eq!(sim.count(Event::Mounted), 1);
    });
}

fn up_a_pole(conditions: Conditions) -> Sim {
    let mut sim = Sim::new(conditions);
    sim.add(ColliderBuilder::cylinder(4.0, 0.08).translation(vec3(0.0, 4.0, 1.0)).user_data(POLE));
    (sim.input.movement, sim.input.climb) = (Vec3::Z, true);
    sim.until(State::Pole);
    sim.stay(State::Pole, 1.0);
    sim.input = Input::default();
    sim.stay(State::Pole, 0.2);
    sim
}

#[test]
fn a_pole_is_climbed_to_its_top_circled_and_slid_down() {
    everywhere(|conditions| {
        let mut sim = up_a_pole(conditions);
        sim.input.climb = true;
        sim.stay(State::Pole, 4.0);
        near(sim.feet().y + HEIGHT, 8.0, 0.35);
        (sim.input.climb, sim.input.shimmy) = (false, 1.0);
        sim.watch(std::f32::consts::PI * 0.39 / 1.2, |sim| {
            near((sim.feet() - Vec3::Z).with_y(0.0).length(), 0.39, 0.02)
        });
        near_point(sim.feet().with_y(0.0), Vec3::Z * 1.39, 0.12);
        (sim.input.crouch, sim.input.run, sim.input.shimmy) = (true, true, 0.0);
        assert!(sim.until(State::Crouch) < 1.4);
    });
}

#[rstest]
fn a_pole_is_jumped_off_in_any_direction(#[values(0.0, 20.0, 90.0, 180.0, 250.0)] degrees: f32) {
    everywhere(|conditions| {
        let (mut sim, way) = (up_a_pole(conditions), yawed(degrees) * Vec3::Z);
        sim.input.movement = way;
        sim.tap(|input| &mut input.jump);
        sim.until(State::Walk);
        assert!((sim.feet() - Vec3::Z).dot(way) > 3.0, "{}", sim.feet());
        assert_eq!(sim.count(Event::Jumped(JumpKind::Pole)), 1);
    });
}

#[rstest]
fn it_tops_out_round_a_cornice(#[values(0.1, 0.25)] jut: f32, #[values(0.1, 0.4)] thickness: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.add(sim.box_between([-3.0, 0.0, FACE], [3.0, TOP, FACE + 4.0]).user_data(IVY));
        sim.add(
            sim.box_between([-3.0, TOP - thickness, FACE - jut], [3.0, TOP, FACE]).user_data(IVY),
        );
        (sim.input.movement, sim.input.ascend) = (Vec3::Z, 1.0);
        sim.until(State::Ladder);
        sim.until(State::Walk);
        near(sim.feet().y, TOP, 0.01);
    });
}

#[rstest]
fn a_ladder_that_leans_is_topped_out(#[values(10.0, 15.0, 20.0, 25.0)] degrees: f32) {
    everywhere(|conditions| {
        let (mut sim, foot) = (Sim::new(conditions), 3.0 - 4.8 * degrees.to_radians().tan());
        sim.block([-5.0, 0.0, 3.0], [5.0, 4.8, 30.0]);
        let ladder = sim.prism(&[[foot, 0.0], [foot + 0.06, 0.0], [3.06, 4.8], [3.0, 4.8]]);
        sim.scene.colliders[ladder].user_data = LADDER;
        (sim.input.movement, sim.input.ascend) = (Vec3::Z, 1.0);
        sim.until(State::Climb);
        sim.input = Input::default();
        sim.until(State::Idle);
        near(sim.feet().y, 4.8, 0.002);
    });
}
