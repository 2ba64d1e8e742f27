//! The lock of a side-scroller.

use crate::harness::*;

fn locked(conditions: Conditions) -> Sim {
    let mut sim = Sim::new(conditions);
    sim.lane = Some(Lane::new(Vec3::ZERO, Vec3::Z));
    sim
}

#[test]
fn neither_input_nor_a_blow_takes_it_off_the_plane() {
    everywhere(|conditions| {
        let mut sim = locked(conditions);
        sim.input.movement = vec3(0.6, 0.0, 0.8);
        sim.run(0.5);
        near_point(sim.pace(0.5), Vec3::Z * 4.0, 0.005);
        sim.character.knock_back(vec3(9.0, 4.0, 0.0) * conditions.scale);
        sim.watch(1.0, |sim| near(sim.feet().x, 0.0, 0.001));
    });
}

#[test]
fn one_that_starts_off_the_plane_comes_to_it_without_a_pop() {
    let mut sim = locked(USUAL);
    sim.place(Vec3::X * 2.0);
    sim.watch(1.0, |sim| assert!(sim.velocity().length() < 4.01));
    near(sim.feet().x, 0.0, 0.001);
}

#[rstest]
fn a_slanting_wall_stops_it_rather_than_leading_it_aside(#[values(20.0, 45.0, 75.0)] degrees: f32) {
    everywhere(|conditions| {
        let mut sim = locked(conditions);
        sim.add(
            cuboid(conditions.stuff, vec3(9.0, 5.0, 0.1))
                .translation(Vec3::Z * 3.0)
                .rotation(Vec3::Y * degrees.to_radians()),
        );
        sim.input.movement = Vec3::Z;
        sim.watch(2.0, |sim| near(sim.feet().x, 0.0, 0.02));
        near_point(sim.pace(0.5), Vec3::ZERO, 0.02);
    });
}

#[test]
fn it_follows_a_bend_at_full_speed() {
    let mut sim = Sim::new(USUAL);
    sim.place(Vec3::X * 6.0);
    let mut steer = |sim: &mut Sim| {
        let out = sim.feet().with_y(0.0).normalize();
        (sim.lane, sim.input.movement) =
            (Some(Lane::new(out * 6.0, out.cross(Vec3::Y))), out.cross(Vec3::Y));
    };
    sim.watch(0.5, &mut steer);
    sim.watch(4.0, |sim| {
        steer(sim);
        near(sim.feet().length(), 6.0, 0.005);
        near(sim.velocity().length(), 5.0, 0.02);
    });
}

#[test]
fn a_lip_across_the_plane_is_climbed_and_not_shimmied_along() {
    let mut sim = Sim::hanging(USUAL, [-5.0, 5.0]);
    (sim.lane, sim.input.shimmy) = (Some(Lane::new(Vec3::ZERO, Vec3::Z)), 1.0);
    sim.stay(State::Hang, 0.5);
    sim.tap(|input| &mut input.climb);
    sim.until(State::Idle);
    near_point(sim.feet(), vec3(0.0, TOP, FACE + RADIUS), 0.005);
}

#[test]
fn a_lane_at_an_absurd_place_is_no_lane() {
    let mut sim = Sim::new(USUAL);
    sim.lane = Some(Lane::new(vec3(3e38, 0.0, 3e38), vec3(1.0, 0.0, -1.0)));
    sim.input.movement = Vec3::Z;
    sim.run(0.5);
    near_point(sim.pace(0.5), Vec3::Z * 5.0, 0.01);
}
