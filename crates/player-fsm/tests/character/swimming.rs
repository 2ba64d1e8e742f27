//! Wading, swimming, diving and getting out.

use player_fsm::ledge_core::Pose;

use crate::harness::*;
use crate::places::*;

const SPEED: f32 = 3.0;

#[rstest]
fn shallow_water_is_waded_and_slows_by_its_depth(#[values(0.3, 0.9)] depth: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::sea(conditions, depth);
        sim.input.movement = Vec3::Z;
        sim.run(0.5);
        near(sim.pace(0.5).z, 5.0 * (1.0 - 0.45 * depth / FLOATING), 0.01);
        assert_eq!(sim.state(), State::Walk);
    });
}

#[test]
fn it_floats_still_and_swims_at_its_speed() {
    everywhere(|conditions| {
        let mut sim = Sim::sea(conditions, 5.0);
        sim.stay(State::Swim, 1.0);
        near_point(sim.feet(), Vec3::NEG_Y * FLOATING, 0.002);
        sim.input.movement = Vec3::X;
        sim.stay(State::Swim, 1.5);
        near_point(sim.pace(0.5), Vec3::X * SPEED, 0.01);
        near_point(sim.character.heading(), Vec3::X, 0.001);
    });
}

#[rstest]
fn a_plunge_slows_and_comes_back_up(#[values(0.0, 5.0, 60.0)] height: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::sea(conditions, 8.0);
        sim.place(Vec3::Y * height);
        sim.until(State::Swim);
        sim.watch(5.0, |sim| assert!(sim.feet().y > -7.5 && sim.state() == State::Swim));
        near(sim.feet().y, -FLOATING, 0.005);
        let told = sim.told(&["entered_water", "left_water", "submerged", "surfaced"]);
        assert_eq!(told, ["entered_water", "submerged", "surfaced"]);
    });
}

#[test]
fn it_dives_to_the_bed_and_surfaces_when_it_stops_diving() {
    everywhere(|conditions| {
        let mut sim = Sim::sea(conditions, 6.0);
        sim.input.crouch = true;
        sim.stay(State::Swim, 1.0);
        near(sim.pace(0.4).y, -SPEED, 0.02);
        sim.stay(State::Swim, 1.5);
        near(sim.feet().y, -6.0, 0.01);
        assert!(sim.character.is_submerged());
        sim.input.crouch = false;
        sim.run(1.0);
        near(sim.pace(0.4).y, 2.0, 0.02);
        sim.run(3.0);
        assert_eq!(sim.told(&["submerged", "surfaced"]), ["submerged", "surfaced"]);
    });
}

#[rstest]
fn a_beach_is_crossed_both_ways_with_one_change_each(
    #[values(5.0, 20.0, 40.0)] degrees: f32,
    #[values(0.1, 1.0)] lean: f32,
) {
    everywhere(|conditions| {
        let mut sim = Sim::sea(conditions, 2.0);
        let crest = 2.5 / degrees.to_radians().tan();
        sim.prism(&[[1.0, -2.0], [1.0 + crest, 0.5], [39.0, 0.5], [39.0, -2.0]]);
        let start = crest * 0.2;
        sim.place(vec3(0.0, -FLOATING, start));
        sim.run(0.1);
        let mut changes = 0;
        for way in [1.0, -1.0] {
            sim.input.movement = Vec3::Z * way * lean;
            while if way > 0.0 { sim.feet().y < -0.6 } else { sim.feet().z > start } {
                let was_swimming = sim.state() == State::Swim;
                sim.tick();
                changes += usize::from(was_swimming != (sim.state() == State::Swim));
                assert!(
                    sim.time < 120.0 && sim.state() != State::Fall,
                    "{} at {}",
                    sim.state(),
                    sim.feet()
                );
            }
        }
        assert_eq!((changes, sim.count(Event::Submerged)), (2, 0));
    });
}

#[rstest]
fn no_depth_makes_it_flicker(
    #[values(1.05, 1.1, 1.15, 1.2, 1.24, 1.25, 1.3, 1.35, 1.4)] depth: f32,
) {
    let mut sim = Sim::sea(USUAL, depth);
    sim.run(0.5);
    let is_swimming = sim.state() == State::Swim;
    sim.input.movement = Vec3::Z;
    sim.watch(2.0, |sim| assert_eq!(sim.state() == State::Swim, is_swimming));
    near(sim.feet().y, -depth.min(FLOATING), 0.01);
}

#[test]
fn a_crouch_does_not_walk_along_the_bed() {
    let mut sim = Sim::sea(USUAL, 3.0);
    sim.prism(&[[-5.0, -3.0], [-5.0, 0.0], [1.0, 0.0], [9.0, -3.0]]);
    sim.place(Vec3::ZERO);
    (sim.input.movement, sim.input.crouch) = (Vec3::Z, true);
    sim.until(State::Swim);
    near(sim.feet().y, -1.24, 0.06);
}

#[test]
fn a_current_carries_a_swimmer() {
    everywhere(|conditions| {
        let (mut sim, mut river) = (Sim::empty(conditions), Volume::water());
        river.flow = Vec3::X * 2.0;
        sim.volume([-40.0, -5.0, -40.0], [40.0, 0.0, 40.0], river);
        sim.place(Vec3::NEG_Y * FLOATING);
        sim.run(1.5);
        near_point(sim.pace(0.5), Vec3::X * 2.0, 0.01);
        sim.input.movement = Vec3::NEG_X;
        sim.run(1.5);
        near_point(sim.pace(0.5), Vec3::NEG_X, 0.01);
    });
}

#[rstest]
fn a_swimmer_stays_put_in_a_pool_aboard_a_rising_ship(#[values(0.0, 12.0)] speed: f32) {
    let (mut sim, velocity) = (Sim::empty(USUAL), vec3(speed, 0.5, 0.0));
    let pool = sim.platform(
        Drive::Velocity,
        sensor_between([-9.0, -5.0, -9.0], [9.0, 0.0, 9.0]),
        move |t| at(velocity * t),
    );
    sim.fill(pool, Volume::water());
    sim.place(Vec3::NEG_Y * FLOATING);
    sim.run(2.0);
    near_point(sim.pace(1.0), velocity, 0.01);
    near(sim.feet().y - velocity.y * sim.time, -FLOATING, 0.02);
}

#[rstest]
fn a_pool_aboard_a_turning_ship_takes_a_swimmer_round(#[values(0.0, 20.0)] far: f32) {
    let mut sim = Sim::empty(USUAL);
    let turn = |time: f32| Quat::from_rotation_y(0.2 * time);
    let pool = sim.platform(
        Drive::Velocity,
        sensor_between([far - 9.0, -5.0, -9.0], [far + 9.0, 0.0, 9.0]),
        move |t| Pose { position: Vec3::ZERO, rotation: turn(t) },
    );
    sim.fill(pool, Volume::water());
    sim.place(vec3(far + 4.0, -FLOATING, 0.0));
    sim.run(3.0);
    let aboard = |sim: &Sim| [sim.feet(), sim.character.heading()].map(|it| turn(-sim.time) * it);
    let before = aboard(&sim);
    sim.stay(State::Swim, 10.0);
    // Physics tells the velocity of the pool's middle over the last step, which is half a step out of date.
    let lag = far * 0.2 * 0.2 / 60.0 / 2.0 * 10.0;
    near_point(aboard(&sim)[0], before[0], 0.01 + lag);
    near_point(aboard(&sim)[1], before[1], 0.01);
}

#[test]
fn bodies_of_water_that_overlap_or_meet_are_one() {
    let mut sim = Sim::empty(USUAL);
    sim.volume([-9.0, -9.0, -9.0], [9.0, -1.0, 9.0], Volume::water());
    sim.volume([-9.0, -1.0, -9.0], [9.0, 0.0, 1.0], Volume::water());
    sim.volume([-9.0, -2.0, 0.5], [9.0, 0.0, 9.0], Volume::water());
    sim.place(Vec3::NEG_Y * 4.0);
    sim.stay(State::Swim, 4.0);
    sim.input.movement = Vec3::Z;
    sim.watch(1.5, |sim| near(sim.feet().y, -FLOATING, 0.003));
}

#[test]
fn it_leaps_out_from_the_surface_alone() {
    everywhere(|conditions| {
        let mut sim = Sim::sea(conditions, 9.0);
        sim.run(0.5);
        sim.input.jump = true;
        near(sim.peak(1.0), 1.0 - FLOATING, 0.02);
        (sim.input.jump, sim.input.crouch) = (false, true);
        sim.run(1.5);
        sim.tap(|input| &mut input.jump);
        sim.stay(State::Swim, 0.5);
        assert_eq!(sim.count(Event::Jumped(JumpKind::Water)), 1);
    });
}

fn at_a_bank(conditions: Conditions, height: f32, tag: u128) -> Sim {
    let mut sim = Sim::sea(conditions, 5.0);
    sim.tagged(tag, [-9.0, -5.0, 1.0], [9.0, height, 30.0]);
    sim.input.movement = Vec3::Z;
    sim.stay(State::Swim, 1.0);
    sim
}

#[rstest]
fn it_climbs_a_bank_without_a_jump(#[values(-0.7, 0.0, 0.4, 0.8)] height: f32) {
    everywhere(|conditions| {
        let mut sim = at_a_bank(conditions, height, 0);
        assert!(sim.character.can_mantle());
        sim.tap(|input| &mut input.climb);
        assert_eq!(sim.state(), State::Climb);
        sim.input.movement = Vec3::ZERO;
        sim.until(State::Idle);
        near_point(sim.feet(), vec3(0.0, height, 1.0 + RADIUS), 0.03);
    });
}

#[test]
fn a_higher_bank_takes_a_leap() {
    let mut sim = at_a_bank(USUAL, 1.3, 0);
    sim.input.climb = true;
    sim.stay(State::Swim, 0.5);
    assert!(!sim.character.can_mantle());
    sim.input.jump = true;
    sim.until(State::Walk);
    near(sim.feet().y, 1.3, 0.01);
}

#[rstest]
#[case(HANG_ONLY, State::Hang, Refusal::NotClimbable)]
#[case(NO_HOLD, State::Swim, Refusal::NotHangable)]
fn a_bank_s_marks_count(#[case] tag: u128, #[case] state: State, #[case] refusal: Refusal) {
    let mut sim = at_a_bank(USUAL, 0.7, tag);
    sim.input.climb = true;
    sim.stay(state, 1.0);
    assert_eq!(sim.character.refusal(), Some(refusal));
}

#[test]
fn with_swimming_off_it_walks_on_the_bed_and_is_still_told_of_its_head() {
    let mut sim = Sim::sea(USUAL, 4.0);
    sim.tune(|settings| settings.swim.enabled = false);
    sim.until(State::Idle);
    assert_eq!(sim.told(&["swimming", "submerged"]), ["submerged"]);
}

#[test]
fn a_teleport_tells_that_it_has_left_the_water() {
    let mut sim = Sim::sea(USUAL, 9.0);
    sim.place(Vec3::NEG_Y * 6.0);
    sim.run(0.2);
    sim.place(Vec3::Y * 20.0);
    sim.run(0.2);
    let all = ["entered_water", "submerged", "surfaced", "left_water"];
    assert_eq!(sim.told(&all), all);
}

#[test]
fn it_floats_on_an_ocean_round_a_planet() {
    let (mut sim, mut ocean) = (Sim::empty(USUAL), Volume::water());
    ocean.gravity = Some(Gravity::Toward(Vec3::ZERO));
    let sensor = sim.add(ColliderBuilder::ball(10.0).sensor(true));
    sim.fill(sensor, ocean);
    sim.place(Vec3::X * (10.0 - FLOATING));
    sim.watch(8.0, |sim| sim.input.movement = sim.character.heading());
    near(sim.feet().length(), 10.0 - FLOATING, 0.05);
    // The body turns about the middle of its capsule, which goes at the speed of a swim.
    near(
        sim.feet().angle_between(Vec3::X),
        8.0 * 3.0 / (10.0 - FLOATING + STEP.midpoint(HEIGHT)),
        0.08,
    );
    assert_eq!(sim.state(), State::Swim);
}

#[rstest]
fn a_current_that_goes_down_leaves_the_soles_on_the_bed(#[values(3.0, 8.0)] speed: f32) {
    everywhere(|conditions| {
        let (mut sim, mut drain) = (Sim::new(conditions), Volume::water());
        drain.flow = Vec3::NEG_Y * speed;
        sim.volume([-40.0, 0.0, -40.0], [40.0, 6.0, 40.0], drain);
        sim.place(Vec3::Y * 2.0);
        sim.watch(3.0, |sim| assert!(sim.feet().y > -0.02, "{}", sim.feet()));
        assert!(sim.feet().y < 0.25, "{}", sim.feet());
    });
}

#[rstest]
#[case::a_crouch_fits(1.15, true)]
#[case::none_does(1.0, false)]
fn a_diver_passes_wherever_a_crouch_would(#[case] room: f32, #[case] passes: bool) {
    everywhere(|conditions| {
        let mut sim = Sim::sea(conditions, 4.0);
        sim.block([-9.0, room - 4.0, 3.0], [9.0, 4.0, 5.0]);
        (sim.input.movement, sim.input.ascend) = (Vec3::Z, -1.0);
        sim.run(5.0);
        sim.input = Input::default();
        sim.run(4.0);
        assert_eq!(sim.feet().z > 5.0, passes);
        near(sim.feet().y, -FLOATING, 0.05);
        assert_eq!(sim.count(Event::Crouched), sim.count(Event::StoodUp));
    });
}

#[test]
fn a_detached_copy_of_a_diver_is_in_no_water() {
    let mut sim = Sim::sea(USUAL, 9.0);
    sim.tick();
    let mut diver = player_fsm::Controller::new(Vec3::NEG_Y * 5.0, Vec3::Z, Default::default());
    let world = &mut sim.scene.world(Some(sim.body), &sim.notes);
    assert!(diver.step(&sim.input, world, 0.02).events().contains(&Event::Submerged));
    diver.detach();
    diver.observe(Vec3::Y * 20.0, Vec3::ZERO);
    assert_eq!(diver.step(&sim.input, world, 0.02).events(), []);
}
