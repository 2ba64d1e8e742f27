//! Standing, walking, stairs and slopes.

use crate::harness::*;

fn stays_grounded(sim: &mut Sim, seconds: f32) {
    sim.watch(seconds, |sim| {
        assert!(sim.character.is_grounded(), "{} at {}", sim.state(), sim.feet())
    });
}

#[rstest]
fn it_rests_at_its_exact_height(#[values(false, true)] use_spring: bool) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.tune(|settings| settings.lift.use_spring = use_spring);
        sim.place(vec3(0.0, 2.0, 0.0));
        sim.run(2.0);
        sim.watch(0.5, |sim| near_point(sim.feet(), Vec3::ZERO, 0.001));
        assert_eq!(sim.state(), State::Idle);
    });
}

#[test]
fn it_speeds_up_and_brakes_in_the_set_times() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.tune(|settings| {
            (settings.walk.acceleration_seconds, settings.walk.braking_seconds) = (0.4, 0.2)
        });
        sim.until(State::Idle);
        sim.input.movement = Vec3::X;
        sim.stay(State::Walk, 1.0);
        near(sim.feet().x, 5.0 * (1.0 - 0.4 / 2.0), 0.005);
        near_point(sim.character.heading(), Vec3::X, 1e-4);
        sim.input.movement = Vec3::ZERO;
        sim.run(0.5);
        near(sim.feet().x, 4.0 + 5.0 * 0.2 / 2.0, 0.005);
    });
}

#[test]
fn it_turns_at_the_set_speed() {
    let mut sim = Sim::new(USUAL);
    sim.tune(|settings| settings.walk.turn_speed = 90.0);
    sim.input.movement = Vec3::X;
    sim.run(0.5);
    near_point(sim.character.heading(), yawed(45.0) * Vec3::Z, 1e-3);
}

#[rstest]
fn it_glides_over_stairs(#[values(0.2, -0.2, 0.28)] riser: f32, #[values(0.1, 1.0)] stick: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        for step in 0..=6 {
            let (start, end) =
                (0.35 * step as f32, if step == 6 { 40.0 } else { 0.35 * (step + 1) as f32 });
            sim.block([-2.0, -5.0, start - 0.15], [2.0, riser * step as f32, end - 0.15]);
        }
        sim.until(State::Idle);
        sim.input.movement = Vec3::Z * stick;
        stays_grounded(&mut sim, 0.8 / stick);
        assert!(sim.feet().z > 3.5, "{}", sim.feet());
        near(sim.feet().y, 6.0 * riser, 0.005);
    });
}

#[rstest]
#[case::under_the_step_height(0.98 * STEP, true)]
#[case::over_it(1.1 * STEP, false)]
fn it_takes_a_kerb_up_to_its_step_height(#[case] rise: f32, #[case] takes_it: bool) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([-20.0, 0.0, 1.0], [20.0, rise, 20.0]);
        sim.input.movement = yawed(30.0) * Vec3::Z;
        near(sim.peak(1.5), if takes_it { rise } else { 0.0 }, 0.002);
    });
}

#[test]
fn it_takes_a_bevelled_kerb_at_a_crawl() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.ramp(0.5, 55.0, 0.4);
        sim.until(State::Idle);
        sim.input.movement = Vec3::Z * 0.1;
        stays_grounded(&mut sim, 3.0);
        near(sim.feet().y, 0.4, 0.002);
    });
}

#[test]
fn it_does_not_step_up_under_a_ceiling_that_is_too_low() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([-5.0, 0.0, 1.0], [5.0, 0.4, 9.0]);
        sim.block([-5.0, HEIGHT + 0.1, -5.0], [5.0, 3.0, 9.0]);
        sim.input.movement = Vec3::Z;
        sim.run(1.0);
        assert!(sim.feet().z < 1.0 && sim.feet().y.abs() < 0.002, "{}", sim.feet());
    });
}

#[rstest]
fn a_wall_that_leans_over_a_kerb_does_not_press_it_into_the_edge(
    #[values(5.0, 10.0, 20.0)] degrees: f32,
) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([-5.0, 0.0, -5.0], [0.0, 0.35, 9.0]);
        let overhang = 4.0 * degrees.to_radians().tan();
        sim.prism(&[[3.0, 0.0], [3.0 - overhang, 4.0], [6.0, 4.0], [6.0, 0.0]]);
        // The foot is on the kerb, and the body's centre is over the floor.
        sim.place(vec3(0.05, 0.35, 0.0));
        sim.until(State::Idle);
        sim.input.movement = Vec3::Z;
        sim.watch(1.0, |sim| near(sim.feet().y, 0.35, 0.015));
        assert!(sim.feet().z > 1.5, "{}", sim.feet());
    });
}

#[rstest]
fn it_walks_a_slope_at_its_speed_and_rests_on_it(#[values(20.0, 46.0)] degrees: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.ramp(1.0, degrees, 10.0);
        sim.input.movement = Vec3::Z;
        sim.run(1.0);
        stays_grounded(&mut sim, 0.5);
        near(sim.velocity().length(), 5.0, 0.05);
        sim.input.movement = Vec3::ZERO;
        sim.run(0.5);
        let on_slope = vec3(0.0, (sim.feet().z - 1.0) * degrees.to_radians().tan(), sim.feet().z);
        sim.watch(1.0, |sim| near_point(sim.feet(), on_slope, 0.002));
    });
}

#[test]
fn it_neither_walks_nor_steers_up_a_slope_over_the_limit() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.ramp(1.0, 50.0, 10.0);
        sim.input.movement = Vec3::Z;
        near(sim.peak(1.0), 0.0, 0.002);
        sim.input.jump = true;
        near(sim.peak(2.5), 1.2, 0.03);
        near(sim.feet().y, 0.0, 0.002);
    });
}

#[test]
fn it_slides_down_a_steep_slope_as_if_without_friction() {
    everywhere(|conditions| {
        let (mut sim, angle) = (Sim::new(conditions), 55f32.to_radians());
        sim.ramp(0.0, 55.0, 20.0);
        sim.place(vec3(0.0, 15.0, 15.0 / angle.tan()));
        sim.input.movement = Vec3::Z;
        sim.until(State::Slide);
        sim.stay(State::Slide, 0.8);
        near(
            sim.character.own_velocity().length() / conditions.scale,
            GRAVITY * angle.sin() * sim.time,
            1.0,
        );
    });
}

#[test]
fn it_stands_on_a_grate_and_ignores_sensors() {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        for plank in -3..30 {
            sim.block(
                [-2.0, -0.05, 0.2 * plank as f32 + 0.06],
                [2.0, 0.0, 0.2 * plank as f32 + 0.14],
            );
        }
        sim.add(sim.box_between([-2.0, 0.0, 1.0], [2.0, 0.3, 2.0]).sensor(true));
        sim.add(sim.box_between([-2.0, 0.0, 2.0], [2.0, 3.0, 3.0]).sensor(true));
        sim.input.movement = Vec3::Z * 0.4;
        sim.watch(2.0, |sim| near(sim.feet().y, 0.0, 0.002));
        assert!(sim.feet().z > 3.5);
    });
}

#[rstest]
fn it_follows_rolling_terrain(#[values(false, true)] as_mesh: bool) {
    let height = |x: f32, z: f32| 0.5 * (z * 0.9).sin() + 0.3 * (x * 1.1).sin();
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.add(terrain(as_mesh, 24.0, 48, height));
        sim.run(0.3);
        sim.input.movement = yawed(30.0) * Vec3::Z;
        sim.watch(2.0, |sim| {
            assert!(sim.character.is_grounded());
            near(sim.feet().y, height(sim.feet().x, sim.feet().z), 0.06);
        });
        assert!(sim.feet().length() > 8.0);
    });
}

#[test]
fn it_slides_along_a_huge_wall_at_the_tangential_speed() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([1.0, 0.0, -500.0], [400.0, 300.0, 500.0]);
        sim.input.movement = yawed(40.0) * Vec3::Z;
        sim.run(1.5);
        sim.watch(0.5, |sim| near(sim.feet().x, 1.0 - RADIUS - 0.01, 0.003));
        near(sim.velocity().z, 5.0 * 40f32.to_radians().cos(), 0.05);
    });
}

#[test]
fn one_long_tick_goes_where_many_short_ones_do() {
    let mut sim = Sim::new(USUAL);
    for step in 1..=6 {
        sim.block([-2.0, 0.0, 0.3 * step as f32], [2.0, 0.2 * step as f32, 20.0]);
    }
    sim.block([-2.0, 0.0, 4.0], [2.0, 9.0, 4.05]);
    sim.until(State::Idle);
    sim.input.movement = Vec3::Z;
    sim.tick_for(0.5);
    assert_eq!(sim.state(), State::Walk);
    near(sim.feet().z, 5.0 * (0.5 - 0.12 / 2.0), 0.01);
    sim.tick_for(0.5);
    near_point(sim.feet(), vec3(0.0, 1.2, 4.0 - RADIUS - 0.01), 0.005);
}

#[test]
fn ground_and_solid_layers_are_independent() {
    let on = |layer| InteractionGroups::all().with_memberships(layer);
    let mut sim = Sim::new(USUAL);
    sim.tune(|settings| (settings.layers.ground, settings.layers.solid) = (!2, !4));
    sim.scene.colliders[sim.collider]
        .set_collision_groups(InteractionGroups::all().with_filter(!Group::GROUP_3));
    sim.add(
        sim.box_between([-2.0, 0.0, 1.0], [2.0, 0.3, 2.0]).collision_groups(on(Group::GROUP_2)),
    );
    sim.add(
        sim.box_between([-2.0, 0.6, 3.0], [2.0, 3.0, 3.1]).collision_groups(on(Group::GROUP_3)),
    );
    sim.input.movement = Vec3::Z;
    near(sim.peak(1.0), 0.0, 0.001);
    assert!(sim.feet().z > 4.0);
}

#[rstest]
#[case::runs(true, 8.0, State::Run)]
#[case::switched_off(false, 5.0, State::Walk)]
fn running_multiplies_the_speed(#[case] enabled: bool, #[case] speed: f32, #[case] state: State) {
    let mut sim = Sim::new(USUAL);
    sim.tune(|settings| settings.run.enabled = enabled);
    (sim.input.movement, sim.input.run) = (Vec3::Z, true);
    sim.run(1.0);
    near(sim.velocity().z, speed, 0.01);
    assert_eq!((sim.state(), sim.count(Event::Running)), (state, usize::from(enabled)));
}

#[test]
fn a_crouch_passes_under_a_ceiling_and_stays_down_there() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([-2.0, 1.2, 1.0], [2.0, 3.0, 4.0]);
        sim.input.movement = Vec3::Z;
        sim.run(0.5);
        near(sim.feet().z, 1.0 - RADIUS - 0.01, 0.002);
        sim.input.crouch = true;
        sim.run(0.5);
        (sim.input.crouch, sim.input.jump) = (false, true);
        sim.stay(State::Crouch, 0.5);
        near(sim.velocity().z, 5.0 * 0.45, 0.01);
        sim.until(State::Walk);
        assert!(sim.feet().z > 4.0);
        assert_eq!([sim.count(Event::Crouched), sim.count(Event::StoodUp)], [1, 1]);
    });
}

#[rstest]
#[case::narrower_than_a_foot(0.25, true)]
#[case::narrower_than_the_body(0.55, true)]
#[case::wider_than_the_body(0.7, false)]
fn a_gap_that_the_body_cannot_fall_through_is_walked_over(#[case] gap: f32, #[case] holds: bool) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.block([-5.0, -3.0, -5.0], [5.0, 0.0, 1.0]);
        sim.block([-5.0, -3.0, 1.0 + gap], [5.0, 0.0, 9.0]);
        sim.until(State::Idle);
        sim.input.movement = Vec3::Z * 0.3;
        let mut stays_up = true;
        sim.watch(2.0, |sim| stays_up &= sim.character.is_grounded());
        assert_eq!(stays_up, holds);
    });
}
