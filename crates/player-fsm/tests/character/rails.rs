//! Rails and zip lines.

use player_fsm::ledge_core::Pose;

use crate::harness::*;
use crate::places::*;

/// From the soles to hands on a line.
const HANDS: f32 = HEIGHT + 0.2;

/// Dropped onto the first point of a rail that has no drag.
fn riding(conditions: Conditions, points: &[Vec3], by_hands: bool) -> Sim {
    let mut sim = Sim::new(conditions);
    sim.tune(|settings| settings.rail.drag = 0.0);
    sim.rail(points, by_hands);
    sim.place(points[0] + Vec3::Y * (0.1 - HANDS * f32::from(by_hands)));
    sim.until(if by_hands { State::ZipLine } else { State::Rail });
    sim
}

#[rstest]
fn gravity_gives_the_speed_of_the_height_lost_and_it_flies_off_the_end(
    #[values(false, true)] by_hands: bool,
) {
    everywhere(|conditions| {
        let points = [vec3(0.0, 9.0, 0.0), vec3(0.0, 6.0, 8.0), vec3(6.0, 6.0, 8.0)];
        let mut sim = riding(conditions, &points, by_hands);
        while sim.feet().x < 2.0 {
            assert!(sim.time < 8.0, "stalled at {}", sim.feet());
            sim.stay(sim.state(), 0.0);
        }
        let speed = (2.0 * 0.7 * GRAVITY * 3.0).sqrt();
        near_point(sim.velocity(), Vec3::X * speed, 0.25);
        near(sim.feet().y, 6.0 - HANDS * f32::from(by_hands), 0.002);
        sim.input.movement = Vec3::X;
        sim.until(State::Fall);
        near(sim.pace(0.3).x, speed, 0.3);
        assert_eq!(sim.told(&["mounted", "dismounted"]), ["mounted", "dismounted"]);
    });
}

#[test]
fn momentum_carries_it_uphill_and_it_comes_back() {
    everywhere(|conditions| {
        let mut sim = riding(
            conditions,
            &[vec3(0.0, 4.0, 0.0), vec3(0.0, 2.0, 4.0), vec3(0.0, 8.0, 16.0)],
            false,
        );
        while sim.feet().z < 4.0 {
            assert!(sim.time < 8.0, "stalled at {}", sim.feet());
            sim.tick();
        }
        near(sim.peak(1.5), 4.0, 0.15);
        assert!(sim.velocity().z < 0.0 && sim.character.heading().z < -0.99);
    });
}

#[test]
fn it_jumps_on_at_its_own_speed_and_off_and_on_again() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.tune(|settings| settings.rail.drag = 0.0);
        sim.block([-0.05, 0.0, 3.0], [0.05, 0.7, 30.0]);
        sim.rail(&[vec3(0.0, 0.7, 3.0), vec3(0.0, 0.7, 30.0)], false);
        sim.place(Vec3::X * 0.2);
        sim.input.movement = Vec3::Z;
        sim.run(0.3);
        sim.input.jump = true;
        sim.until(State::Rail);
        sim.input.jump = false;
        sim.stay(State::Rail, 0.5);
        near_point(sim.feet().with_z(0.0), Vec3::Y * 0.7, 0.002);
        near(sim.velocity().z, 5.0, 0.25);
        sim.input.jump = true;
        near(sim.peak(0.5), 0.7 + 1.2, 0.02);
        sim.until(State::Rail);
        assert_eq!(
            sim.told(&["mounted", "jumped", "landed"])[1..],
            ["jumped", "mounted", "jumped", "mounted"]
        );
    });
}

#[test]
fn a_zip_line_ends_where_the_feet_meet_the_ground() {
    everywhere(|conditions| {
        let mut sim = riding(conditions, &[vec3(0.0, 5.0, 0.0), vec3(0.0, 1.0, 20.0)], true);
        sim.until(State::Walk);
        near(sim.feet().z, 15.0, 0.6);
    });
}

#[test]
fn a_wall_knocks_it_off() {
    everywhere(|conditions| {
        let mut sim = riding(conditions, &[vec3(0.0, 9.0, 0.0), vec3(0.0, 5.0, 20.0)], false);
        sim.block([-5.0, 0.0, 12.0], [5.0, 20.0, 12.02]);
        sim.until(State::Idle);
        near(sim.feet().z, 12.0 - RADIUS, 0.5);
    });
}

#[test]
fn release_full_hands_and_a_rail_that_goes_all_let_go() {
    let changes: [fn(&mut Sim); 3] = [
        |sim| sim.input.release = true,
        |sim| sim.input.holding = true,
        |sim| sim.notes.rails.clear(),
    ];
    for change in changes {
        let mut sim = riding(USUAL, &[vec3(0.0, 9.0, 0.0), vec3(0.0, 9.0, 20.0)], true);
        change(&mut sim);
        sim.until(State::Idle);
        assert_eq!(sim.told(&["mounted", "dismounted"]), ["mounted", "dismounted"]);
    }
}

#[test]
fn it_goes_round_a_loop_and_over_points_that_are_doubled() {
    let corners = [[0.0, 0.0], [0.0, 0.0], [0.0, 3.0], [3.0, 3.0], [3.0, 3.0], [3.0, 0.0]];
    let mut sim = riding(USUAL, &corners.map(|[x, z]| vec3(x, 2.0, z)), false);
    sim.notes.rails.values_mut().for_each(|rail| rail.1 = true);
    sim.input.movement = Vec3::Z;
    sim.run(0.6);
    sim.input.movement = Vec3::ZERO;
    let (start, speed) = (sim.feet(), sim.character.own_velocity().length());
    sim.stay(State::Rail, 12.0 / speed);
    near_point(sim.feet(), start, 0.1);
}

#[rstest]
fn a_rail_aboard_a_ship_takes_its_rider_along(
    #[values(Drive::Velocity, Drive::Transform)] drive: Drive,
) {
    let mut sim = Sim::empty(USUAL);
    let pose = |t: f32| Pose { position: Vec3::X * 3.0 * t, rotation: yawed(20.0 * t) };
    let sensor = sim.platform(drive, sensor_between([-9.0; 3], [9.0; 3]), pose);
    sim.string(sensor, &[Vec3::NEG_Z * 8.0, Vec3::Z * 8.0], false);
    sim.place(Vec3::Y * 0.1);
    sim.stay(State::Rail, 0.7);
    sim.watch(1.0, |sim| {
        near_point(pose(sim.time).to_local(sim.feet()).with_z(0.0), Vec3::ZERO, 0.005)
    });
}

#[rstest]
#[case::none(&[])]
#[case::one(&[Vec3::Y])]
#[case::no_length(&[Vec3::Y; 3])]
#[case::no_number(&[Vec3::Y, Vec3::NAN])]
fn a_path_that_is_none_is_fallen_past(#[case] points: &[Vec3]) {
    let mut sim = Sim::new(USUAL);
    sim.rail(points, false);
    sim.place(Vec3::Y * 2.0);
    sim.until(State::Idle);
    assert_eq!(sim.count(Event::Mounted), 0);
}

#[rstest]
fn lines_that_are_laid_end_to_end_are_ridden_as_one(#[values(false, true)] by_hands: bool) {
    everywhere(|conditions| {
        let mut sim = riding(conditions, &[vec3(0.0, 8.0, 0.0), vec3(0.0, 7.0, 5.0)], by_hands);
        let state = sim.state();
        sim.rail(&[vec3(0.0, 7.0, 5.0), vec3(0.0, 5.0, 15.0)], by_hands);
        while sim.feet().z < 10.0 && sim.state() != State::Idle {
            assert!(sim.time < 8.0, "stalled at {}", sim.feet());
            sim.tick();
        }
        assert_eq!(sim.state(), state);
        near(sim.velocity().length(), (2.0 * 0.7 * GRAVITY * 2.0).sqrt(), 0.7);
    });
}

#[test]
fn a_rail_ends_where_it_goes_into_the_ground() {
    everywhere(|conditions| {
        let mut sim = riding(conditions, &[vec3(0.0, 2.0, 0.0), vec3(0.0, -1.0, 15.0)], false);
        sim.watch(4.0, |sim| assert!(sim.feet().y > -0.2, "{}", sim.feet()));
        assert_eq!(sim.state(), State::Idle);
    });
}

#[rstest]
fn a_jump_off_keeps_the_speed_with_or_without_the_stick(#[values(0.0, 1.0)] stick: f32) {
    everywhere(|conditions| {
        let mut sim = riding(conditions, &[vec3(0.0, 20.0, 0.0), vec3(0.0, 10.0, 30.0)], false);
        sim.run(1.5);
        let speed = sim.velocity().z;
        (sim.input.movement, sim.input.jump) = (Vec3::Z * stick, true);
        sim.run(0.3);
        near(sim.pace(0.1).z, speed, 0.4);
    });
}

#[rstest]
fn it_leaves_the_end_with_no_lurch(
    #[values(false, true)] by_hands: bool,
    #[values(14.0, 14.1, 14.25)] end: f32,
) {
    everywhere(|conditions| {
        let points = [vec3(0.0, 20.0, 0.0), vec3(0.0, 16.0, 6.0), vec3(0.0, 16.0, end)];
        let mut sim = riding(conditions, &points, by_hands);
        while sim.feet().z < 12.0 {
            assert!(sim.time < 8.0, "stalled at {}", sim.feet());
            sim.tick();
        }
        let speed = (2.0 * 0.7 * GRAVITY * 4.0).sqrt();
        sim.watch(0.4, |sim| near(sim.velocity().z, speed, 0.5));
        assert_eq!(sim.state(), State::Fall);
    });
}
