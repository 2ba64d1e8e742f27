//! Jumping, falling and landing.

use crate::harness::*;

#[rstest]
fn a_held_jump_reaches_its_height_once(#[values(0.8, 2.5)] height: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.tune(|settings| settings.jump.height = height);
        sim.input.jump = true;
        // The apex can fall half a tick from the nearest sample.
        near(sim.peak(2.0), height, GRAVITY / 8.0 / conditions.hz.powi(2) + 0.001);
        assert_eq!((sim.state(), sim.count(Event::Jumped(JumpKind::Ground))), (State::Idle, 1));
    });
}

#[test]
fn letting_go_early_jumps_lower() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.until(State::Idle);
        sim.input.jump = true;
        sim.run(0.1);
        sim.input.jump = false;
        let risen = sim.feet().y;
        near(sim.peak(1.0), risen + (1.2 - risen) * 0.5 * 0.5, 0.01);
    });
}

#[rstest]
fn a_jump_on_a_ramp_gains_the_same_height(#[values(1.0, -1.0)] way: f32) {
    let mut sim = Sim::new(USUAL);
    sim.ramp(-20.0, 20.0, 20.0);
    sim.place(vec3(0.0, 7.4, 0.0));
    sim.input.movement = Vec3::Z * way;
    sim.run(0.6);
    let start = sim.feet().y;
    sim.input.jump = true;
    near(sim.peak(0.35) - start, 1.2, 0.005);
}

#[rstest]
#[case::in_time(0.05, true)]
#[case::too_late(0.2, false)]
fn coyote_time_forgives_a_late_press(#[case] late: f32, #[case] jumps: bool) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        let floor = sim.block([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]);
        sim.run(0.3);
        sim.scene.remove(floor);
        sim.run(late);
        sim.input.jump = true;
        sim.run(0.1);
        assert_eq!(sim.count(Event::Jumped(JumpKind::Ground)), usize::from(jumps));
    });
}

#[rstest]
#[case::in_time(0.06, true)]
#[case::too_early(0.25, false)]
fn the_buffer_keeps_an_early_press(#[case] early: f32, #[case] jumps: bool) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.place(vec3(0.0, GRAVITY * 0.5 * 0.5 / 2.0, 0.0));
        sim.run(0.5 - early);
        sim.input.jump = true;
        sim.run(0.6);
        assert_eq!(sim.count(Event::Jumped(JumpKind::Ground)), usize::from(jumps));
    });
}

#[rstest]
#[case::short_drop(2.0, 10.0)]
#[case::terminal_speed(150.0, 55.0)]
fn a_landing_on_a_thin_slab_reports_its_speed(#[case] drop: f32, #[case] want: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.block([-2.0, -0.02, -2.0], [2.0, 0.0, 2.0]);
        sim.place(Vec3::Y * drop);
        sim.until(State::Idle);
        let [Event::Landed { speed, .. }] = sim.events[..] else { panic!("{:?}", sim.events) };
        near(speed / conditions.scale, want, 0.02);
        sim.watch(0.3, |sim| near(sim.feet().y, 0.0, 0.002));
    });
}

#[test]
fn a_drop_of_more_than_a_step_is_a_free_fall() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([-2.0, 0.0, -2.0], [2.0, 1.0, 1.0]);
        sim.place(Vec3::Y);
        sim.input.movement = Vec3::Z;
        sim.until(State::Walk);
        sim.until(State::Fall);
        near(sim.until(State::Walk), (2.0 / GRAVITY).sqrt(), 1.0 / conditions.hz + 0.001);
    });
}

#[rstest]
fn air_control_scales_the_steering(#[values(0.0, 0.25)] control: f32) {
    let mut sim = Sim::empty(USUAL);
    sim.tune(|settings| settings.air.control = control);
    sim.input.movement = Vec3::X;
    sim.run(0.2);
    near(sim.feet().x, control * 5.0 / 0.12 * 0.2 * 0.2 / 2.0, 0.001);
}

#[rstest]
#[case::under_a_ceiling(-3.0, 0.3 - 0.01)]
#[case::clipping_a_corner(RADIUS - 0.1, 1.2)]
fn a_head_stops_at_a_ceiling_but_slips_past_a_corner(#[case] edge: f32, #[case] apex: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([edge, HEIGHT + 0.3, -3.0], [3.0, 9.0, 3.0]);
        sim.input.jump = true;
        near(sim.peak(1.0), apex, 0.02);
    });
}

#[test]
fn one_long_tick_follows_the_arc() {
    let mut sim = Sim::new(USUAL);
    sim.until(State::Idle);
    sim.input.jump = true;
    sim.tick_for(0.5);
    near(sim.feet().y, (2.0 * GRAVITY * 1.2).sqrt() * 0.5 - GRAVITY * 0.25 / 2.0, 0.002);
    sim.tick_for(0.5);
    near(sim.feet().y, 0.0, 0.002);
}

#[test]
fn a_tick_of_no_length_changes_nothing() {
    let flight = |pauses: bool| {
        let mut sim = Sim::new(USUAL);
        sim.input.movement = Vec3::Z;
        sim.run(0.5);
        sim.input.jump = true;
        sim.run(0.1);
        if pauses {
            sim.tick_for(0.0);
        }
        sim.run(0.3);
        (sim.feet(), sim.events)
    };
    assert_eq!(flight(true), flight(false));
}
