//! Settings, modifiers, size and "up".

use parkour_moves::*;
use player_fsm::settings::Modifier;
use player_fsm::{GameButton, Profile};

use crate::stage::*;

/// How far a roll goes.
fn rolled(stage: &mut Stage) -> f32 {
    stage.run(0.3);
    let start = stage.feet();
    stage.press(|it| it.set(GameButton(15), true));
    stage.run(1.0);
    stage.feet().distance(start)
}

#[test]
fn a_modifier_changes_a_move_or_takes_it_away_for_a_while() {
    let mut stage = Stage::new(60.0, Vec3::ZERO, &[FLOOR]);
    stage
        .hero
        .controller
        .add_modifier(Modifier::scale_move(|it: &mut Roll| &mut it.distance, 2.0).lasting(1.2));
    near(rolled(&mut stage), 7.0, 0.01);
    stage
        .hero
        .controller
        .add_modifier(Modifier::set_move(|it: &mut Roll| &mut it.enabled, false).lasting(1.2));
    near(rolled(&mut stage), 0.0, 0.01);
    near(rolled(&mut stage), 3.5, 0.01);
    assert_eq!(stage.hero.controller.moves(), Profile::new(settings()).tuning().moves());
}

#[rstest]
#[case(0.9, 1.0, 1.75)]
#[case(1.8, 3.0, 10.5)]
fn lengths_grow_with_the_body(#[case] height: f32, #[case] scale: f32, #[case] far: f32) {
    let (mut stage, mut settings) = (Stage::new(60.0, Vec3::ZERO, &[FLOOR]), settings());
    (settings.body.height, settings.body.radius) = (height, height / 6.0);
    stage.hero.controller.set_profile(Profile::scaled(settings, scale));
    near(rolled(&mut stage), far, 0.01);
}

#[rstest]
#[case(f32::NAN, 3.5)]
#[case(-1.0, 0.0)]
fn a_bad_setting_is_named_and_takes_an_allowed_value(#[case] distance: f32, #[case] far: f32) {
    let (mut stage, mut settings) = (Stage::new(60.0, Vec3::ZERO, &[FLOOR]), settings());
    settings.moves.insert(Roll { enabled: true, distance, ..Roll::default() });
    assert_eq!(
        settings.errors()[0].to_string(),
        format!("`roll.distance` is {distance}, but must be from 0 to 100")
    );
    stage.hero.controller.set_profile(Profile::new(settings));
    near(rolled(&mut stage), far, 0.01);
}

#[test]
fn a_step_allocates_nothing_though_a_modifier_runs_out_in_it() {
    let mut stage = Stage::new(60.0, Vec3::ZERO, &[FLOOR]);
    stage.hero.controller.add_modifier(Modifier::scale(|it| &mut it.walk.speed, 1.1));
    stage
        .hero
        .controller
        .add_modifier(Modifier::scale_move(|it: &mut Roll| &mut it.distance, 2.0).lasting(0.5));
    stage.run(0.3);
    stage.input.set(GameButton(15), true);
    let steps = || {
        (0..30).for_each(|_| {
            _ = stage.hero.step(&stage.input, &stage.scene.queries(), &stage.marks, stage.dt)
        })
    };
    assert_eq!(allocation_counter::measure(steps).count_total, 0);
}

/// It was saved in the air, 0.25 s after it leapt from a wall at x = 1 that it had run along.
#[test]
fn a_stored_leap_keeps_its_speed_and_remembers_its_wall() {
    let wall = [FLOOR, [[1.0, 0.0, -9.0], [2.0, 9.0, 60.0]]];
    let mut stage = Stage::new(60.0, Vec3::ZERO, &wall);
    let stored = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/leap.0.3.json"
    ))
    .unwrap();
    stage.hero.controller.restore(&serde_json::from_str(&stored).unwrap()).unwrap();
    let character =
        |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap()["character"].take();
    let mut expected = character(&stored);
    // It was stored without these.
    expected["own_drift"] = [0.0; 3].into();
    expected["timers"]["no_corner_search"] = 0.0.into();
    assert_eq!(
        character(&serde_json::to_string(&stage.hero.controller.snapshot()).unwrap()),
        expected
    );
    stage.input = running(40.0);
    stage.until(Stage::is_grounded);
    assert_eq!(stage.count("wall_run"), 0);
    near(stage.feet().x, 0.7, 0.03);
}

#[test]
fn a_move_that_the_game_has_removed_stays_out_until_it_is_switched_on_again() {
    let mut stage = Stage::new(60.0, Vec3::ZERO, &[FLOOR]);
    assert!(stage.hero.controller.moves_mut().remove("roll"));
    stage.hero.controller.add_modifier(Modifier::scale_move(|it: &mut Roll| &mut it.distance, 2.0));
    near(rolled(&mut stage), 0.0, 0.01);
    let controller = &mut stage.hero.controller;
    let off = controller.add_modifier(Modifier::set_move(|it: &mut Roll| &mut it.enabled, false));
    controller.remove_modifier(off);
    near(rolled(&mut stage), 7.0, 0.01);
}
