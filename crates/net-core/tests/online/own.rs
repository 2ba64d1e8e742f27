//! A client's own character.

use crate::stage::*;

#[rstest]
fn alone_among_platforms_it_is_hardly_ever_corrected(
    #[values(30, 60, 144)] hz: u16,
    #[values(1, 2)] seed: u64,
) {
    let mut stage = Stage::of(Terms::new("yard", hz), POOR, 1, seed, false);
    stage.guests[0].masher = Some(Masher::new(seed));
    stage.run(120.0);
    let corrections = &stage.guests[0].corrections;
    let felt = corrections.iter().filter(|&&it| it > 0.01).count();
    assert!(felt * 1000 < corrections.len(), "{felt} of {}", corrections.len());
    assert!(stage.real(0).count("jumped") > 50);
}

#[test]
fn a_press_is_answered_on_its_own_tick_and_the_server_agrees() {
    let mut stage = Stage::new(POOR, 1);
    stage.put(0, Vec3::Z * 4.5, Vec3::Z);
    stage.guests[0].input.jump = true;
    stage.run(DT);
    assert_eq!(stage.guests[0].own().controller.state(), State::Jump);
    stage.run(1.5);
    assert_eq!(stage.real(0).controller.state(), State::Hang);
    stage.guests[0].input.climb = true;
    stage.run(2.0);
    let feet = stage.real(0).controller.feet();
    near_point(feet, vec3(0.0, 2.8, 5.3), 0.02);
    assert_eq!(stage.guests[0].own().controller.feet(), feet);
}

#[rstest]
fn a_blow_on_the_server_moves_it_at_once_and_the_picture_gently(
    #[values(STEADY, POOR)] conditions: Conditions,
) {
    let mut stage = Stage::new(conditions, 1);
    stage.guests[0].own().events.clear();
    stage.real(0).controller.queue(Effect::Knockback(vec3(3.0, 5.0, 0.0)));
    let mut last = Vec3::ZERO;
    stage.watch(2.0, |stage| {
        let drawn = stage.guests[0].own().drawn();
        assert!(std::mem::replace(&mut last, drawn).distance(drawn) < 0.25);
    });
    assert!(stage.guests[0].corrections.iter().any(|&it| it > 0.6));
    near_point(last, stage.real(0).controller.feet(), 0.001);
    assert_eq!(["knocked_back", "landed"].map(|it| stage.guests[0].own().count(it)), [1, 1]);
}

#[test]
fn a_blow_that_both_foresee_needs_no_correction() {
    let (mut stage, blow) = (Stage::new(POOR, 1), Effect::Launch(vec3(2.0, 9.0, 0.0)));
    let tick = stage.guests[0].client.tick();
    stage.guests[0].own().controller.queue(blow);
    stage.watch(2.0, |stage| {
        if stage.server.tick() == tick {
            stage.real(0).controller.queue(blow);
        }
    });
    assert!(
        stage.real(0).controller.feet().x > 1.0
            && stage.guests[0].corrections.iter().all(|&it| it == 0.0)
    );
}

#[test]
fn no_event_fires_twice_however_often_it_is_corrected() {
    let mut stage = Stage::new(POOR, 1);
    stage.put(0, vec3(0.0, 0.0, 2.0), Vec3::Z);
    stage.guests[0].own().events.clear();
    let mut ticks = 0;
    stage.watch(20.0, |stage| {
        ticks += 1;
        stage.guests[0].input.jump = ticks % 120 < 30 && ticks < 1080;
        if ticks % 5 == 0 {
            let push = vec3(0.5, 0.4, 0.0) * if ticks % 240 < 120 { 1.0 } else { -1.0 };
            stage.real(0).controller.queue(Effect::Push(push));
        }
    });
    assert!(stage.guests[0].corrections.iter().filter(|&&it| it > 0.001).count() > 50);
    assert_eq!(["jumped", "landed"].map(|it| stage.guests[0].own().count(it)), [9, 9]);
}

#[test]
fn it_takes_a_modifier_and_a_time_scale_from_the_server() {
    let mut stage = Stage::new(POOR, 1);
    stage
        .real(0)
        .controller
        .add_modifier(player_fsm::settings::Modifier::scale(|it| &mut it.walk.speed, 0.4));
    stage.real(0).controller.set_time_scale(0.5);
    stage.run(1.0);
    let guest = &mut stage.guests[0];
    (guest.input.movement, guest.corrections) = (Vec3::Z, Vec::new());
    stage.run(2.0);
    near_point(stage.guests[0].own().controller.character().velocity(), Vec3::Z, 0.001);
    assert!(stage.guests[0].corrections.iter().all(|&it| it == 0.0));
}

#[rstest]
#[case::a_blackout(Conditions { loss: 1.0, ..POOR }, 3.0, POOR)]
#[case::a_slower_route(POOR, 0.0, Conditions { round_trip: 0.9, ..POOR })]
#[case::a_quicker_route(Conditions { round_trip: 1.6, ..POOR }, 6.0, STEADY)]
fn it_settles_again_after_a_change_of_the_link(
    #[case] first: Conditions,
    #[case] seconds: f32,
    #[case] then: Conditions,
) {
    let mut stage = Stage::of(terms(), POOR, 1, 3, false);
    stage.guests[0].masher = Some(Masher::new(3));
    stage.net.set_conditions(first);
    stage.run(seconds);
    stage.net.set_conditions(then);
    stage.run(30.0);
    stage.guests[0].corrections.clear();
    stage.run(5.0);
    assert!(stage.guests[0].corrections.iter().all(|&it| it < 0.01));
    let lead =
        (stage.guests[0].client.tick() - stage.server.tick()) as f32 * DT - then.round_trip / 2.0;
    assert!((0.0..0.3).contains(&lead), "{lead}");
}
