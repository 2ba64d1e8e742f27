//! Air jumps, spins, dashes and walls.

use crate::harness::*;

type Button = fn(&mut Input) -> &mut bool;

fn with_air_moves(settings: &mut Settings) {
    (settings.air_jump.enabled, settings.spin.enabled, settings.dash.enabled) = (true, true, true);
    (settings.air_jump.count, settings.spin.count, settings.dash.count) = (2, 2, 2);
    (settings.dash.distance, settings.dash.cooldown_seconds) = (Some(0.5), 0.0);
}

#[rstest]
#[case::air_jump((|input| &mut input.jump) as Button, Event::Jumped(JumpKind::Air))]
#[case::spin((|input| &mut input.spin) as Button, Event::Spun)]
#[case::dash((|input| &mut input.dash) as Button, Event::Dashed)]
fn the_ground_and_a_grab_refill_the_count(
    #[case] button: Button,
    #[case] event: Event,
    #[values(State::Idle, State::Hang)] refill: State,
) {
    let mut sim = Sim::empty(USUAL);
    sim.tune(with_air_moves);
    let use_all = |sim: &mut Sim| {
        for _ in 0..4 {
            sim.run(0.3);
            sim.tap(button);
        }
    };
    use_all(&mut sim);
    assert_eq!(sim.count(event), 2);

    let below = sim.feet() - Vec3::Y * 5.0;
    let front = if refill == State::Hang { below.z + FACE } else { below.z - 5.0 };
    let support = sim.block([-5.0, below.y - 1.0, front], [5.0, below.y, below.z + 5.0]);
    sim.until(refill);
    sim.scene.remove(support);
    use_all(&mut sim);
    assert_eq!(sim.count(event), 4);
}

#[test]
fn they_are_off_by_default() {
    let mut sim = Sim::empty(USUAL);
    (sim.input.jump, sim.input.spin, sim.input.dash) = (true, true, true);
    sim.stay(State::Fall, 0.3);
}

#[rstest]
#[case::air_jump((|input| &mut input.jump) as Button, 1.0)]
#[case::spin((|input| &mut input.spin) as Button, 0.3)]
fn it_adds_its_height_however_fast_the_fall(#[case] button: Button, #[case] height: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.tune(with_air_moves);
        sim.run(0.5);
        let start = sim.feet().y;
        *button(&mut sim.input) = true;
        near(sim.peak(0.6) - start, height, 0.01);
    });
}

#[rstest]
fn a_spin_adds_its_height_to_a_jump_at_any_moment(#[values(0.02, 0.15, 0.3)] seconds: f32) {
    let mut sim = Sim::new(USUAL);
    sim.tune(|settings| (settings.spin.enabled, settings.spin.seconds) = (true, 1.0));
    sim.until(State::Idle);
    sim.input.jump = true;
    sim.run(seconds);
    sim.input.spin = true;
    near(sim.peak(1.0), 1.2 + 0.3, 0.01);
}

#[rstest]
#[case::air_jump((|input| &mut input.jump) as Button, 1.0)]
#[case::spin((|input| &mut input.spin) as Button, 0.3)]
fn it_adds_its_height_after_a_sinking_lift(#[case] button: Button, #[case] height: f32) {
    let mut sim = Sim::empty(USUAL);
    sim.tune(with_air_moves);
    let slab = sim.box_between([-1.0, -1.0, -1.0], [1.0, 0.0, 1.0]);
    sim.platform(Drive::Velocity, slab, |time| at(Vec3::NEG_Y * 3.0 * time));
    sim.until(State::Idle);
    sim.input.movement = Vec3::X;
    sim.until(State::Fall);
    sim.run(0.3);
    let start = sim.feet().y;
    *button(&mut sim.input) = true;
    near(sim.peak(0.6) - start, height, 0.01);
}

#[rstest]
#[case::air_jump((|input| &mut input.jump) as Button)]
#[case::spin((|input| &mut input.spin) as Button)]
#[case::dash((|input| &mut input.dash) as Button)]
fn none_of_them_cancels_a_knockback(#[case] button: Button) {
    let mut sim = Sim::empty(USUAL);
    sim.tune(with_air_moves);
    sim.character.knock_back(vec3(3.0, -5.0, 0.0));
    sim.tick();
    sim.tap(button);
    sim.stay(State::Fall, 0.5);
}

#[test]
fn a_press_that_was_kept_for_a_landing_jumps_in_the_air_if_the_ground_goes() {
    let mut sim = Sim::empty(USUAL);
    sim.tune(with_air_moves);
    let floor = sim.block([-5.0, -3.0, -5.0], [5.0, -2.0, 5.0]);
    sim.run(0.35);
    sim.input.jump = true;
    sim.stay(State::Fall, 0.01);
    sim.scene.remove(floor);
    sim.tick();
    assert_eq!(sim.events, [Event::Jumped(JumpKind::Air)]);
}

#[test]
fn a_press_just_before_landing_saves_the_air_jump() {
    let mut sim = Sim::new(USUAL);
    sim.tune(with_air_moves);
    sim.place(Vec3::Y * 2.0);
    sim.run(0.35);
    sim.input.jump = true;
    sim.run(0.2);
    assert_eq!(sim.events.last(), Some(&Event::Jumped(JumpKind::Ground)));
}

#[rstest]
fn a_dash_covers_its_distance_on_the_level(#[values(0.0, 9.0)] height: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.tune(|settings| (settings.dash.enabled, settings.dash.seconds) = (true, 0.2));
        sim.place(Vec3::Y * height);
        sim.tick();
        let start = sim.feet();
        (sim.input.movement, sim.input.dash) = (Vec3::X, true);
        sim.run(0.2);
        near_point(sim.feet(), start + Vec3::X * 3.0, 0.005);
    });
}

#[test]
fn a_dash_stops_at_a_thin_wall() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.tune(|settings| (settings.dash.enabled, settings.dash.distance) = (true, Some(30.0)));
        sim.block([-5.0, 0.0, 2.0], [5.0, 5.0, 2.01]);
        sim.input.dash = true;
        sim.run(0.5);
        near(sim.feet().z, 2.0 - RADIUS - 0.01, 0.002);
    });
}

#[rstest]
#[case::slides(true, State::WallSlide, 2.5)]
#[case::switched_off(false, State::Fall, GRAVITY)]
fn pushing_against_a_wall_slows_the_fall(
    #[case] enabled: bool,
    #[case] state: State,
    #[case] speed: f32,
) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.tune(|settings| settings.wall_slide.enabled = enabled);
        sim.block([-5.0, -50.0, FACE], [5.0, 9.0, 4.0]);
        sim.input.movement = Vec3::Z;
        sim.run(1.0);
        assert_eq!((sim.state(), sim.count(Event::WallSliding)), (state, usize::from(enabled)));
        near(-sim.character.own_velocity().y / conditions.scale, speed, 0.01);
    });
}

#[test]
fn a_wall_jump_kicks_away_whatever_the_input() {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.tune(|settings| settings.wall_jump.enabled = true);
        sim.block([-5.0, -50.0, FACE], [5.0, 9.0, 4.0]);
        sim.input.movement = Vec3::Z;
        sim.run(0.3);
        let start = sim.feet();
        sim.input.jump = true;
        sim.stay(State::Jump, 0.2);
        near(sim.feet().z, start.z - 5.0 * 0.2, 0.005);
        near(sim.peak(0.3), start.y + 1.1, 0.01);
    });
}

/// Slides down whatever wall the scene has, from 11 m up, and checks that it does so evenly.
fn slides_evenly(mut sim: Sim, yaw: f32) {
    sim.tune(|settings| settings.wall_slide.enabled = true);
    sim.place(Vec3::Y * 11.0);
    sim.input.movement = yawed(yaw) * Vec3::Z;
    sim.until(State::WallSlide);
    sim.stay(State::WallSlide, 0.3);
    sim.watch(1.5, |sim| near(-sim.velocity().y, 2.5, 0.1));
    assert_eq!(sim.events, [Event::WallSliding]);
}

#[rstest]
fn a_slide_is_even_on_a_wall_that_is_off_plumb(
    #[values(-4.0, 3.0, 6.0)] degrees: f32,
    #[values(0.0, 40.0)] yaw: f32,
) {
    everywhere(|conditions| {
        let (mut sim, lean) = (Sim::empty(conditions), degrees.to_radians().tan());
        sim.prism(&[[FACE - 11.0 * lean, 0.0], [FACE + 9.0 * lean, 20.0], [5.0, 20.0], [5.0, 0.0]]);
        slides_evenly(sim, yaw);
    });
}

#[rstest]
fn a_slide_is_even_on_a_wall_of_pieces(#[values(0.0, 40.0)] yaw: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        for row in (0..17u8).map(f32::from) {
            sim.block([-15.0, row, FACE], [15.0, row + 1.0, FACE + 1.0]);
        }
        slides_evenly(sim, yaw);
    });
}

#[rstest]
#[case::air_jump((|input| &mut input.jump) as Button, Event::Jumped(JumpKind::Air))]
#[case::spin((|input| &mut input.spin) as Button, Event::Spun)]
#[case::dash((|input| &mut input.dash) as Button, Event::Dashed)]
fn a_wall_jump_takes_only_the_steering(#[case] button: Button, #[case] event: Event) {
    let mut sim = Sim::empty(USUAL);
    sim.tune(|settings| {
        with_air_moves(settings);
        settings.wall_jump.enabled = true;
    });
    sim.block([-5.0, -50.0, FACE], [5.0, 9.0, 4.0]);
    sim.input.movement = Vec3::Z;
    sim.run(0.3);
    sim.tap(|input| &mut input.jump);
    sim.run(0.05);
    sim.tap(button);
    assert_eq!(sim.events, [Event::Jumped(JumpKind::Wall), event]);
}
