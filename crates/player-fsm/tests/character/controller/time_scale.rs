//! Slow motion, fast time and a hit-stop.

use super::*;

#[test]
fn a_modifier_runs_out_in_the_characters_own_time() {
    let mut game = Game::new(ProxyKind::Dynamic, OPEN);
    game.hero.controller.add_modifier(Modifier::scale(|it| &mut it.walk.speed, 0.5).lasting(1.0));
    game.hero.controller.set_time_scale(0.5);
    game.input.movement = Vec3::X;
    game.run(1.0);
    near(game.travel(0.9).x, 0.9 * SPEED / 4.0, 0.002);
    game.run(1.0);
    near(game.travel(1.0).x, SPEED / 2.0, 0.002);
}

#[rstest]
fn a_jump_in_slow_or_fast_time_has_its_height_and_keeps_to_its_deck(
    #[values(ProxyKind::Dynamic, ProxyKind::Kinematic)] kind: ProxyKind,
    #[values(0.1, 0.5, 2.0)] scale: f32,
) {
    let (mut game, deck) = Game::aboard(kind, Vec3::X * 6.0);
    let on_deck = |game: &Game| game.feet() - game.scene.bodies[deck].translation();
    let start = on_deck(&game);
    game.hero.controller.set_time_scale(scale);
    game.input.jump = true;
    let rising = (2.0 * 1.2 / GRAVITY).sqrt();
    game.run(rising / scale);
    near_point(on_deck(&game), start + Vec3::Y * 1.2, 0.01);
    game.run(1.2 * rising / scale);
    near_point(on_deck(&game), start, 0.01);
}

#[rstest]
fn a_throw_on_a_deck_has_its_range_at_any_time_scale(#[values(0.25, 1.0, 2.0)] scale: f32) {
    let (mut game, deck) = Game::aboard(ProxyKind::Dynamic, Vec3::X * 6.0);
    let on_deck = |game: &Game| game.feet() - game.scene.bodies[deck].translation();
    let start = on_deck(&game);
    game.hero.controller.set_time_scale(scale);
    game.hero.controller.queue(Effect::Launch(vec3(0.0, 10.0, 4.0)));
    game.run(0.4 / scale);
    let top = start + vec3(0.0, 2.0, 1.6);
    near_point(on_deck(&game), top, 0.01);
    game.hero.controller.set_time_scale(0.0);
    game.run(0.5);
    near_point(on_deck(&game), top, 0.01);
}

#[test]
fn a_wall_that_stops_a_leap_from_a_deck_does_not_throw_it_back_in_fast_time() {
    let (mut game, _) = Game::aboard(ProxyKind::Dynamic, Vec3::X * 6.0);
    let face = game.feet().x + 1.0;
    game.scene.add_block([face, 1.5, -30.0], [face + 1.0, 30.0, -10.0]);
    game.hero.controller.set_time_scale(2.0);
    game.hero.controller.queue(Effect::Launch(Vec3::Y * 20.0));
    game.run(0.5);
    near(game.feet().x, face - RADIUS, 0.02);
}

#[test]
fn a_stored_throw_on_a_deck_still_goes_by_its_own_time() {
    let stored = serde_json::from_str(include_str!("../../fixtures/thrown.0.3.json")).unwrap();
    let mut game = Game::new(ProxyKind::Dynamic, OPEN);
    game.hero.controller.restore(&stored).unwrap();
    game.tick();
    near_point(game.travel(0.5), Vec3::X * 3.0, 0.002);
}

#[rstest]
fn a_boulder_gives_it_no_more_than_its_own_speed_in_slow_time(#[values(0.0, 0.1)] scale: f32) {
    let mut game = Game::new(ProxyKind::Kinematic, OPEN);
    game.run(0.2);
    game.hero.controller.set_time_scale(scale);
    let boulder = RigidBodyBuilder::dynamic().translation(OPEN + vec3(-1.0, 1.0, 0.0));
    let boulder = boulder.gravity_scale(0.0).linvel(Vec3::X * 3.0);
    game.scene.add_body(boulder, ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(500.0));
    for _ in 0..20 {
        game.tick();
        assert!(game.hero.controller.character().own_velocity().x < 3.0);
    }
    assert!(game.feet().x > 0.2);
}

#[rstest]
fn it_weighs_the_same_at_any_time_scale(#[values(0.0, 0.25, 1.0, 3.0)] scale: f32) {
    let mut game = Game::new(ProxyKind::Dynamic, OPEN + Vec3::Y);
    let slab = RigidBodyBuilder::dynamic().translation(OPEN + Vec3::Y * 0.5);
    game.scene.add_body(slab, ColliderBuilder::cuboid(2.0, 0.5, 2.0).mass(900.0));
    game.run(0.5);
    game.hero.controller.set_time_scale(scale);
    game.tick();
    let pushes = game.hero.controller.command().unwrap().pushes().iter();
    near(pushes.map(|it| -it.impulse.y).sum::<f32>() / DT, 700.0, 1.0);
}

#[rstest]
#[case::held(false, 2.0)]
#[case::on_its_way_down(true, 0.15)]
fn a_load_stays_where_it_is_in_a_hit_stop(#[case] goes_down: bool, #[case] stop: f32) {
    let mut game = Game::new(ProxyKind::Dynamic, OPEN);
    game.hero.controller.add_modifier(Modifier::set(|it| &mut it.carry.enabled, true));
    let load = RigidBodyBuilder::dynamic().translation(OPEN + vec3(0.0, 0.25, 0.8));
    let load = game.scene.add_body(load, ColliderBuilder::cuboid(0.25, 0.25, 0.25).mass(10.0)).0;
    for (carry, seconds) in [(false, 0.2), (true, 1.5), (false, 0.1), (goes_down, DT)] {
        game.input.carry = carry;
        game.run(seconds);
    }
    let held = game.scene.bodies[load].translation();
    assert!(held.y > 0.7);
    game.hero.controller.set_time_scale(0.0);
    game.run(stop);
    near_point(game.scene.bodies[load].translation(), held, 0.02);
}

#[rstest]
fn a_hit_stop_rides_on_and_loses_neither_speed_nor_a_press(
    #[values(ProxyKind::Dynamic, ProxyKind::Kinematic)] kind: ProxyKind,
) {
    let (mut game, _) = Game::aboard(kind, Vec3::X * 6.0);
    game.input.movement = Vec3::Z;
    game.run(0.5);
    game.hero.controller.set_time_scale(0.0);
    game.input.jump = true;
    near_point(game.travel(0.5), Vec3::X * 3.0, 0.002);
    assert!(game.hero.controller.command().is_some_and(|it| it.ground.is_some()));
    game.hero.controller.set_time_scale(1.0);
    near_point(game.travel(0.1).with_y(0.0), vec3(0.6, 0.0, 0.1 * SPEED), 0.002);
    assert_eq!(game.hero.controller.state(), State::Jump);
}

#[rstest]
fn a_load_goes_round_with_a_turntable_at_any_time_scale(#[values(0.0, 1.0)] scale: f32) {
    let (mut game, deck) = Game::aboard(ProxyKind::Dynamic, Vec3::ZERO);
    let mut settings = game.hero.controller.profile().settings().clone();
    settings.carry.enabled = true;
    game.hero.controller.set_profile(Profile::new(settings));
    let cargo = RigidBodyBuilder::dynamic().translation(game.feet() + vec3(0.0, 0.2, 0.7));
    let (cargo, _) = game.scene.add_body(cargo, ColliderBuilder::cuboid(0.2, 0.2, 0.2).mass(5.0));
    game.run(0.2);
    game.input.carry = true;
    game.run(1.5);
    game.scene.bodies[deck].set_angvel(Vec3::Y * 1.5, true);
    game.run(0.5);
    game.hero.controller.set_time_scale(scale);
    game.run(1.0);
    let offset = (game.scene.bodies[cargo].translation() - game.feet()).with_y(0.0);
    near_point(offset.normalize(), game.hero.controller.character().heading(), 0.01);
}
