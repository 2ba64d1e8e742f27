//! Snapshots, and what a restore or a teleport tells of.

use super::*;

#[rstest]
#[case::a_cutscene(|game: &mut Game, _: &Snapshot| game.hero.controller.suspend())]
#[case::a_teleport(|game: &mut Game, _: &Snapshot| game.hero.controller.queue(Effect::Teleport { feet: OPEN, heading: Vec3::Z }))]
#[case::a_body_put_elsewhere(|game: &mut Game, _: &Snapshot| game.scene.bodies[game.hero.proxy().body()].set_translation(OPEN, true))]
#[case::a_saved_game(|game: &mut Game, fall: &Snapshot| game.hero.controller.restore_in_play(fall).unwrap())]
fn a_move_that_is_cut_off_tells_of_its_end_once(#[case] cut_off: fn(&mut Game, &Snapshot)) {
    let mut game = Game::new(ProxyKind::Dynamic, ABOVE_THE_HANG + Vec3::Y);
    let fall = game.hero.controller.snapshot();
    game.run(1.0);
    game.events.clear();
    cut_off(&mut game, &fall);
    game.run(0.1);
    game.events.retain(|it| !matches!(it, Event::Landed { .. }));
    assert_eq!(game.events, [Event::Released(ReleaseCause::Interrupted)]);
}

#[test]
fn a_stored_teleport_still_tells_of_the_hang_that_it_ended() {
    let stored = serde_json::from_str(include_str!("../../fixtures/cut-off.0.3.json")).unwrap();
    let mut game = Game::new(ProxyKind::Dynamic, Vec3::X * 9.0);
    game.hero.controller.restore(&stored).unwrap();
    game.tick();
    near_point(game.feet(), OPEN, 1e-3);
    assert_eq!(game.events.first(), Some(&Event::Released(ReleaseCause::Interrupted)));
}

#[rstest]
fn hands_that_are_on_a_ledge_before_and_after_a_restore_tell_of_no_release(
    #[values(Controller::restore, Controller::restore_in_play)] restore: Restore,
    #[values(false, true)] climbs: bool,
    #[values(false, true)] is_teleported: bool,
) {
    let [mut saved, mut game] = [(); 2].map(|()| Game::new(ProxyKind::Dynamic, ABOVE_THE_HANG));
    [&mut saved, &mut game].into_iter().for_each(|it| it.run(1.0));
    saved.input.climb = climbs;
    saved.run(0.1);
    if is_teleported {
        game.hero.controller.queue(Effect::Teleport { feet: OPEN, heading: Vec3::Z });
    }
    restore(&mut game.hero.controller, &saved.hero.controller.snapshot()).unwrap();
    game.events.clear();
    game.run(0.1);
    assert_eq!(game.events, []);
}

/// Part of the way through a slow climb, with a modifier on.
fn in_a_slow_climb(kind: ProxyKind) -> Game {
    let mut game = Game::new(kind, ABOVE_THE_HANG);
    game.run(1.0);
    game.hero.controller.add_modifier(Modifier::scale(|it| &mut it.walk.speed, 0.2));
    game.hero.controller.set_time_scale(0.5);
    game.input.climb = true;
    game.run(0.5);
    game
}

#[rstest]
fn a_snapshot_takes_a_new_game_to_where_the_old_one_was(
    #[values(ProxyKind::Dynamic, ProxyKind::Kinematic)] kind: ProxyKind,
) {
    let (mut old, mut new) = (in_a_slow_climb(kind), Game::new(kind, OPEN));
    let text = serde_json::to_string(&old.hero.controller.snapshot()).unwrap();
    new.hero.controller.restore(&serde_json::from_str(&text).unwrap()).unwrap();
    (old.input, new.input) = (Input::moving(Vec3::Z), Input::moving(Vec3::Z));
    for _ in 0..200 {
        [&mut old, &mut new].into_iter().for_each(Game::tick);
        near_point(new.feet(), old.feet(), 1e-4);
    }
}

#[test]
fn a_stored_controller_opens_whole() {
    let stored: Snapshot =
        serde_json::from_str(include_str!("../../fixtures/controller.format-1.json")).unwrap();
    let mut game = Game::new(ProxyKind::Dynamic, OPEN);
    game.hero.controller.restore(&stored).unwrap();
    game.run(1.4);
    assert_eq!(game.hero.controller.state(), State::Climb);
    game.input.movement = Vec3::Z;
    game.run(0.6);
    near_point(game.travel(1.0), Vec3::Z * 0.5 * 0.2 * SPEED, 0.002);
    near(game.feet().y, TOP, 0.002);
}

#[test]
fn a_snapshot_of_a_bare_character_puts_it_where_that_was() {
    let stored =
        serde_json::from_str(include_str!("../../fixtures/climbing.format-1.json")).unwrap();
    let mut game = Game::new(ProxyKind::Dynamic, OPEN);
    game.hero.controller.restore(&stored).unwrap();
    game.run(1.0);
    near_point(game.feet(), vec3(0.0, TOP, FACE + RADIUS), 0.002);
}

/// In a jump, 0.2 s after it has left a deck that has risen at 2 m/s for ten seconds.
fn over_a_lift(kind: ProxyKind) -> Game {
    let (mut game, _) = Game::aboard(kind, Vec3::Y * 2.0);
    game.run(10.0);
    game.input.jump = true;
    game.run(0.2);
    game
}

#[rstest]
fn a_jump_that_was_saved_over_a_lift_ends_on_it_wherever_that_is(
    #[values(ProxyKind::Dynamic, ProxyKind::Kinematic)] kind: ProxyKind,
    #[values(Vec3::ZERO, Vec3::Y * 2.0, vec3(8.0, 3.0, 0.0))] velocity: Vec3,
    #[values(false, true)] is_stored: bool,
) {
    let saved = match is_stored {
        true => serde_json::from_str(include_str!("../../fixtures/over-a-lift.0.3.json")).unwrap(),
        false => over_a_lift(kind).hero.controller.snapshot(),
    };
    let (mut game, deck) = Game::aboard(kind, velocity);
    game.hero.controller.restore_in_play(&saved).unwrap();
    (game.input.jump, game.events) = (true, Vec::new());
    game.run(1.0);
    near_point(game.feet() - game.scene.bodies[deck].translation(), Vec3::Y * 0.2, 0.01);
    // A jump of 1.2 m under a gravity of 25.
    near(game.landings()[0], 60f32.sqrt(), 0.5);
}

#[test]
fn a_jump_that_has_left_its_deck_behind_is_saved_in_the_world() {
    let (mut game, deck) = Game::aboard(ProxyKind::Dynamic, Vec3::X);
    game.input.movement = Vec3::NEG_Z;
    while game.hero.controller.state() != State::Fall {
        game.tick();
    }
    game.run(0.1);
    let (saved, feet) = (game.hero.controller.snapshot(), game.feet());
    game.scene.bodies[deck].set_translation(vec3(50.0, 0.8, 50.0), true);
    game.run(1.0);
    game.hero.controller.restore_in_play(&saved).unwrap();
    game.tick();
    near_point(game.feet(), feet, 0.2);
}

/// The JSON pointer of each number in `value`.
fn numbers(value: &serde_json::Value, path: &str) -> Vec<String> {
    use serde_json::Value::{Array, Number, Object};
    let within = |(key, it): (String, _)| numbers(it, &format!("{path}/{key}"));
    match value {
        Number(_) => vec![path.to_owned()],
        Array(all) => (0..).map(|it: u32| it.to_string()).zip(all).flat_map(within).collect(),
        Object(all) => all.keys().cloned().zip(all.values()).flat_map(within).collect(),
        _ => Vec::new(),
    }
}

#[rstest]
fn no_number_in_a_damaged_snapshot_yields_nan(
    #[values(in_a_slow_climb, over_a_lift)] make: fn(ProxyKind) -> Game,
    #[values(Controller::restore, Controller::restore_in_play)] restore: Restore,
    #[values(0.0, -1.0, 1e19, -3e38)] number: f64,
) {
    let game = make(ProxyKind::Kinematic);
    let whole = serde_json::to_value(game.hero.controller.snapshot()).unwrap();
    for path in numbers(&whole, "") {
        let (mut damaged, mut controller) = (whole.clone(), game.hero.controller.clone());
        *damaged.pointer_mut(&path).unwrap() = number.into();
        let Ok(snapshot) = serde_json::from_value(damaged) else { continue };
        restore(&mut controller, &snapshot).unwrap();
        for _ in 0..5 {
            let drawn = controller.visual(0.5);
            assert!(drawn.feet.is_finite() && drawn.rotation.is_finite(), "{path}");
            let mut world = game.scene.world(Some(game.hero.proxy().body()), &());
            let command = controller.step(&game.input, &mut world, DT);
            assert!((command.feet + command.velocity + command.up).is_finite(), "{path}");
        }
    }
}
