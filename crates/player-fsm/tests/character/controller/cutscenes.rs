//! A controller that has let go of its body.

use super::*;

#[rstest]
#[case::on_the_ground(0.0, &[])]
#[case::a_metre_up(1.0, &[(2.0 * GRAVITY).sqrt()])]
fn it_comes_out_of_a_cutscene_at_rest(
    #[values(ProxyKind::Dynamic, ProxyKind::Kinematic)] kind: ProxyKind,
    #[case] height: f32,
    #[case] landings: &[f32],
) {
    let mut game = Game::new(kind, OPEN + Vec3::Y * 30.0);
    game.input.movement = Vec3::X;
    game.run(1.0);
    game.hero.controller.suspend();
    game.hero.controller.queue(Effect::Launch(Vec3::Y * 9.0));
    assert_eq!(game.travel(1.0), Vec3::ZERO);
    let (body, end) = (game.hero.proxy().body(), vec3(30.0, height, 30.0));
    game.scene.bodies[body].set_translation(end, true);
    game.input = Input::default();
    game.hero.controller.resume(Vec3::NEG_X);
    game.run(1.0);
    near_point(game.feet(), end.with_y(0.0), 0.002);
    assert_eq!(game.landings().len(), landings.len());
    game.landings().into_iter().zip(landings).for_each(|(got, want)| near(got, *want, 0.1));
}

#[rstest]
fn a_deck_carries_it_through_a_cutscene(
    #[values(ProxyKind::Dynamic, ProxyKind::Kinematic)] kind: ProxyKind,
    #[values(Vec3::Y * 2.0, vec3(-6.0, 1.0, 0.0))] velocity: Vec3,
) {
    let (mut game, deck) = Game::aboard(kind, velocity);
    game.hero.controller.suspend();
    game.input.movement = Vec3::Z;
    near_point(game.travel(1.0), velocity, 1e-3);
    // The cutscene moves it on the deck, and the deck turns back.
    let (body, place) = (game.hero.proxy().body(), game.feet() + Vec3::Z);
    game.scene.bodies[body].set_translation(place, true);
    game.scene.bodies[deck].set_linvel(-velocity / 2.0, true);
    game.run(1.0);
    (game.input, game.events) = Default::default();
    game.hero.controller.resume(Vec3::Z);
    game.run(0.5);
    near_point(game.feet(), place - velocity * 0.75, 2e-3);
    assert_eq!(game.events, []);
}

#[test]
fn one_that_a_cutscene_takes_off_a_deck_stays_where_it_is_put() {
    let (mut game, _) = Game::aboard(ProxyKind::Dynamic, Vec3::X);
    game.hero.controller.suspend();
    game.run(0.2);
    game.hero.controller.queue(Effect::Teleport { feet: Vec3::X * 40.0, heading: Vec3::Z });
    game.run(1.0);
    assert_eq!(game.feet(), Vec3::X * 40.0);
}

#[test]
fn a_button_that_skips_a_cutscene_is_told_once_and_is_no_jump() {
    let (mut game, skip) = (Game::new(ProxyKind::Dynamic, OPEN), GameButton(3));
    game.hero.controller.suspend();
    game.input.jump = true;
    game.input.set(skip, true);
    let presses = [(); 2].map(|()| {
        game.tick();
        game.hero.controller.command().unwrap().was_pressed(skip)
    });
    assert_eq!(presses, [true, false]);
    game.hero.controller.resume(Vec3::Z);
    near_point(game.travel(0.2), Vec3::ZERO, 1e-3);
}

#[test]
fn a_cutscene_that_was_saved_on_a_deck_goes_on_wherever_that_has_got_to() {
    let (mut game, deck) = Game::aboard(ProxyKind::Dynamic, Vec3::Y * 2.0);
    game.hero.controller.suspend();
    game.run(0.2);
    let feet = game.feet() + Vec3::X;
    game.hero.controller.queue(Effect::Teleport { feet, heading: Vec3::Z });
    let aboard = feet - game.scene.bodies[deck].translation();
    let saved = game.hero.controller.snapshot();
    game.run(1.5);
    game.hero.controller.restore_in_play(&saved).unwrap();
    game.run(0.5);
    near_point(game.feet() - game.scene.bodies[deck].translation(), aboard, 2e-3);
}

#[test]
fn a_game_can_open_with_a_cutscene_on_a_lift() {
    let (mut game, deck) = Game::aboard(ProxyKind::Dynamic, Vec3::Y * 2.0);
    let feet = game.feet();
    game.hero.controller = Controller::new(feet, Vec3::Z, Profile::default());
    game.hero.controller.suspend();
    game.run(1.0);
    assert_eq!(game.hero.controller.body_up(), Vec3::Y);
    near(game.feet().y, game.scene.bodies[deck].translation().y + 0.2, 1e-3);
}

#[test]
fn a_ball_under_its_feet_takes_it_along_in_a_cutscene_and_not_round() {
    let (mut game, deck) = Game::aboard(ProxyKind::Kinematic, Vec3::Y);
    let centre = game.feet() + Vec3::Y * 0.5;
    let ball = RigidBodyBuilder::dynamic().translation(centre).linvel(vec3(0.0, 1.0, 0.5));
    let ball = game.scene.add_body(ball.angvel(Vec3::X), ColliderBuilder::ball(0.5).mass(5.0)).0;
    game.hero.controller.suspend();
    game.hero.controller.queue(Effect::Teleport { feet: centre + Vec3::Y * 0.5, heading: Vec3::Z });
    game.scene.bodies[game.hero.proxy().body()].set_translation(centre + Vec3::Y * 0.5, true);
    game.run(2.0);
    let top = game.scene.bodies[ball].translation() + Vec3::Y * 0.5;
    near(top.y, game.scene.bodies[deck].translation().y + 1.2, 0.01);
    near_point(game.feet(), top, 0.05);
}

#[rstest]
fn a_cutscene_that_begins_in_a_hang_or_a_jump_goes_along_with_the_deck(
    #[values(ProxyKind::Dynamic, ProxyKind::Kinematic)] kind: ProxyKind,
    #[values(State::Hang, State::Jump)] state: State,
) {
    let (mut game, deck) = Game::aboard(kind, vec3(3.0, 1.0, 0.0));
    if state == State::Hang {
        let cabin = ColliderBuilder::cuboid(2.0, 1.3, 1.0).translation(vec3(0.0, 1.5, 1.4));
        game.scene.colliders.insert_with_parent(cabin, deck, &mut game.scene.bodies);
    }
    game.input.jump = true;
    game.run(if state == State::Hang { 1.5 } else { 0.2 });
    assert_eq!(game.hero.controller.state(), state);
    game.hero.controller.suspend();
    near_point(game.travel(2.0), vec3(6.0, 2.0, 0.0), 0.01);
}

#[test]
fn one_that_a_cutscene_puts_far_from_its_deck_at_once_stays_there() {
    let (mut game, _) = Game::aboard(ProxyKind::Dynamic, Vec3::X * 3.0);
    game.hero.controller.suspend();
    game.scene.bodies[game.hero.proxy().body()].set_translation(Vec3::Y * 30.0, true);
    game.run(1.0);
    near_point(game.feet(), Vec3::Y * 30.0, 1e-3);
}
