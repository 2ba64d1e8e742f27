//! Steps, effects, rules and pictures.

use super::*;

#[rstest]
fn it_hangs_and_climbs(#[values(ProxyKind::Dynamic, ProxyKind::Kinematic)] kind: ProxyKind) {
    let mut game = Game::new(kind, ABOVE_THE_HANG);
    game.run(1.0);
    near_point(game.feet(), HANGING, 0.002);
    game.input.climb = true;
    game.run(1.2);
    near_point(game.feet(), vec3(0.0, TOP, FACE + RADIUS), 0.02);
    near_point(game.hero.controller.feet(), game.feet(), 1e-4);
}

#[test]
fn it_needs_no_body_at_all() {
    let mut scene = Sandbox::default();
    scene.add_block([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0]);
    scene.add_block([-9.0, 0.0, 3.0], [9.0, 9.0, 4.0]);
    scene.step(DT);
    let mut controller = Controller::new(Vec3::Y, Vec3::Z, Profile::default());
    for _ in 0..120 {
        controller.step(&Input::moving(Vec3::Z), &mut scene.world(None, &()), DT);
    }
    near_point(controller.feet(), Vec3::Z * (3.0 - RADIUS - 0.01), 0.002);
}

#[rstest]
fn effects_take_hold_in_their_order(
    #[values(ProxyKind::Dynamic, ProxyKind::Kinematic)] kind: ProxyKind,
) {
    let mut game = Game::new(kind, ABOVE_THE_HANG);
    game.run(1.0);
    game.hero.controller.queue(Effect::Knockback(Vec3::X * 30.0));
    game.hero.controller.queue(Effect::Teleport { feet: OPEN, heading: Vec3::X });
    game.hero.controller.queue(Effect::Launch(Vec3::Y * 10.0));
    game.run(0.4);
    near_point(game.feet(), OPEN + Vec3::Y * 10.0 * 10.0 / (2.0 * GRAVITY), 0.002);
    near_point(game.hero.controller.character().heading(), Vec3::X, 1e-6);
}

#[test]
fn a_push_adds_to_the_launch_before_it() {
    let mut game = Game::new(ProxyKind::Dynamic, OPEN);
    game.run(0.1);
    game.hero.controller.queue(Effect::Launch(Vec3::Y * 6.0));
    game.hero.controller.queue(Effect::Push(Vec3::Y * 4.0));
    near(game.travel(0.4).y, 10.0 * 10.0 / (2.0 * GRAVITY), 0.002);
}

#[test]
fn its_body_has_the_mass_of_its_latest_weight() {
    let mut game = Game::new(ProxyKind::Dynamic, OPEN);
    let mass = |game: &Game| game.scene.bodies[game.hero.proxy().body()].mass();
    let before = mass(&game);
    game.hero.controller.add_modifier(Modifier::scale(|it| &mut it.contact.weight, 2.0));
    game.tick();
    near(mass(&game), 2.0 * before, 0.01);
}

#[test]
fn a_move_that_is_removed_under_way_tells_of_its_end_once() {
    let mut game = Game::new(ProxyKind::Dynamic, OPEN);
    game.hero.controller.moves_mut().add("jetpack", crate::game_moves::Jetpack(Vec3::Y));
    game.input.climb = true;
    game.run(0.5);
    game.hero.controller.moves_mut().remove("jetpack");
    game.events.clear();
    game.run(0.1);
    assert_eq!(game.events, [Event::Custom("went_out")]);
}

#[rstest]
fn a_push_is_kept_even_on_the_tick_after_a_teleport(
    #[values(ProxyKind::Dynamic, ProxyKind::Kinematic)] kind: ProxyKind,
) {
    let mut game = Game::new(kind, OPEN);
    game.hero.controller.queue(Effect::Teleport { feet: OPEN + Vec3::Y * 9.0, heading: Vec3::Z });
    game.tick();
    game.hero.controller.queue(Effect::Push(Vec3::Y * 5.0));
    game.run(0.2 - DT);
    near(game.hero.controller.character().own_velocity().y, 5.0 - GRAVITY * 0.2, 0.01);
}

#[rstest]
#[case(Effect::Push(Vec3::NAN))]
#[case(Effect::Launch(Vec3::INFINITY))]
#[case(Effect::Teleport { feet: Vec3::NAN, heading: Vec3::Z })]
#[case(Effect::Teleport { feet: OPEN, heading: Vec3::NAN })]
fn an_effect_of_nonsense_changes_nothing(#[case] effect: Effect) {
    let mut game = Game::new(ProxyKind::Dynamic, OPEN);
    game.hero.controller.queue(effect);
    game.run(0.5);
    near_point(game.feet(), OPEN, 1e-3);
    assert!(game.hero.controller.visual(f32::NAN).rotation.is_normalized());
}

#[test]
fn a_rule_that_takes_a_button_away_hears_of_each_press_once() {
    struct Toggle(u8);
    impl Rules for Toggle {
        fn adjust_input(&mut self, input: &mut Input, now: &Situation) {
            self.0 += u8::from(now.was_pressed(GameButton(0)) && now.jump_pressed);
            *input = Input::default();
        }
    }
    let (mut game, toggle) = (Game::new(ProxyKind::Dynamic, OPEN), Arc::new(Mutex::new(Toggle(0))));
    game.hero.controller.rules_mut().add("toggle", toggle.clone());
    let before = game.hero.controller.snapshot();
    let held_into_a_stop = [(true, 1.0), (true, 0.0), (false, 0.0), (false, 1.0)];
    for (is_down, scale) in held_into_a_stop.into_iter().chain([(true, 0.0), (true, 1.0)]) {
        game.hero.controller.set_time_scale(scale);
        game.input.jump = is_down;
        game.input.set(GameButton(0), is_down);
        game.run(0.1);
    }
    assert_eq!(toggle.lock().unwrap().0, 2);
    game.hero.controller.restore(&before).unwrap();
    game.run(0.1);
    assert_eq!(toggle.lock().unwrap().0, 3);
}

#[test]
fn an_adopted_body_is_known_for_a_characters() {
    let (mut game, spot) = (Game::new(ProxyKind::Dynamic, OPEN), OPEN + Vec3::Z * 2.0);
    let body = RigidBodyBuilder::dynamic().translation(spot).lock_rotations().gravity_scale(0.0);
    let (body, collider) = game.scene.add_body(body, ColliderBuilder::ball(0.1).mass(70.0));
    let (mut proxy, mut other) =
        (Proxy::adopt(body, collider), Controller::new(spot, Vec3::Z, Profile::default()));
    game.input = Input::moving(Vec3::Z);
    for _ in 0..90 {
        other.observe(game.scene.bodies[body].translation(), game.scene.bodies[body].linvel());
        let command = other.step(&Input::default(), &mut game.scene.world(Some(body), &()), DT);
        proxy.apply(command, &mut game.scene.bodies, &mut game.scene.colliders);
        game.tick();
    }
    near_point(other.feet(), spot, 0.01);
}

#[test]
fn pictures_between_ticks_are_evenly_spaced_and_never_cross_a_teleport() {
    let mut game = Game::new(ProxyKind::Dynamic, OPEN);
    game.input.movement = Vec3::X;
    game.run(1.0);
    let (mut last, mut lag) = (game.hero.controller.visual(0.0).feet, 0.0);
    for _ in 0..144 {
        lag += 1.0 / 144.0;
        if lag >= DT {
            game.tick();
            lag -= DT;
        }
        let seen = game.hero.controller.visual(lag / DT);
        near_point(
            seen.feet - std::mem::replace(&mut last, seen.feet),
            Vec3::X * SPEED / 144.0,
            1e-4,
        );
        near_point(seen.rotation * Vec3::Z, Vec3::X, 1e-4);
    }
    game.hero.controller.queue(Effect::Teleport { feet: OPEN, heading: Vec3::Z });
    game.tick();
    near_point(game.hero.controller.visual(0.5).feet, OPEN, 0.01);
}

#[test]
fn a_step_allocates_nothing_even_as_a_modifier_runs_out() {
    let mut game = Game::new(ProxyKind::Dynamic, OPEN);
    for seconds in [0.1, 0.2] {
        game.hero
            .controller
            .add_modifier(Modifier::scale(|it| &mut it.walk.speed, 2.0).lasting(seconds));
    }
    for _ in 0..30 {
        let step = || _ = game.hero.step(&Input::moving(Vec3::X), &game.scene.queries(), &(), DT);
        assert_eq!(allocation_counter::measure(step).count_total, 0);
        game.hero.apply(&mut game.scene.bodies, &mut game.scene.colliders);
        game.scene.step(DT);
    }
    assert!(game.hero.controller.modifiers().is_empty());
}

#[rstest]
fn a_catch_tells_the_speed_of_the_fall(#[values(2.0, 20.0)] drop: f32) {
    let mut game = Game::new(ProxyKind::Dynamic, HANGING + Vec3::Y * drop);
    while game.hero.controller.state() != State::Hang {
        assert!(game.landings().is_empty(), "it fell past the lip");
        game.tick();
    }
    let fallen = drop - (game.feet().y - HANGING.y);
    let speed = game.hero.controller.command().unwrap().caught_speed;
    near(speed, (2.0 * GRAVITY * fallen).sqrt(), 1.5 * GRAVITY * DT);
}

#[rstest]
fn one_that_is_walked_into_stays_put_with_no_labels(
    #[values(ProxyKind::Dynamic, ProxyKind::Kinematic)] kind: ProxyKind,
) {
    let (mut game, spot) = (Game::new(kind, vec3(0.0, 0.0, -9.0)), vec3(0.0, 0.0, -7.0));
    let Sandbox { bodies, colliders, .. } = &mut game.scene;
    let other = Controller::new(spot, Vec3::Z, Profile::default());
    let mut other = RapierCharacter::new(other, kind, bodies, colliders);
    game.input = Input::moving(Vec3::Z);
    for _ in 0..90 {
        other.step(&Input::default(), &game.scene.queries(), &(), DT);
        other.apply(&mut game.scene.bodies, &mut game.scene.colliders);
        game.tick();
    }
    near_point(other.controller.feet(), spot, 0.01);
    near(game.feet().z, spot.z - 2.0 * RADIUS - 0.01, 0.01);
}
