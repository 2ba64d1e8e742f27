//! A controller as a game holds it, on rapier with each kind of body.

use std::sync::{Arc, Mutex};

use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::rapier::{Proxy, RapierCharacter};
use player_fsm::settings::Modifier;
use player_fsm::{
    Controller, Effect, GameButton, Profile, Rules, Situation, Snapshot, SnapshotError,
};

use crate::harness::*;

const DT: f32 = 1.0 / 60.0;
const SPEED: f32 = 5.0;

type Restore = fn(&mut Controller, &Snapshot) -> Result<(), SnapshotError>;

struct Game {
    scene: Sandbox,
    hero: RapierCharacter,
    input: Input,
    events: Vec<Event>,
}

impl Game {
    /// A floor with the usual wall, and a character with its soles at `feet`.
    fn new(kind: ProxyKind, feet: Vec3) -> Self {
        let mut scene = Sandbox::default();
        let controller = Controller::new(feet, Vec3::Z, Profile::default());
        let hero = RapierCharacter::new(controller, kind, &mut scene.bodies, &mut scene.colliders);
        scene.add_block([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0]);
        scene.add_block([-2.0, 0.0, FACE], [2.0, TOP, FACE + 4.0]);
        scene.step(DT);
        Self { scene, hero, input: Input::default(), events: Vec::new() }
    }

    /// The same, on a deck that moves at `velocity`.
    fn aboard(kind: ProxyKind, velocity: Vec3) -> (Self, RigidBodyHandle) {
        let mut game = Self::new(kind, vec3(0.0, 1.0, -20.0));
        let deck = RigidBodyBuilder::kinematic_velocity_based().translation(vec3(0.0, 0.8, -20.0));
        let (deck, _) = game.scene.add_body(deck, ColliderBuilder::cuboid(9.0, 0.2, 9.0));
        game.scene.step(DT);
        game.scene.bodies[deck].set_linvel(velocity, true);
        game.run(0.3);
        (game, deck)
    }

    fn tick(&mut self) {
        let command = self.hero.step(&self.input, &self.scene.queries(), &(), DT);
        self.events.extend(command.events());
        self.hero.apply(&mut self.scene.bodies, &mut self.scene.colliders);
        self.scene.step(DT);
    }

    fn run(&mut self, seconds: f32) {
        (0..(seconds / DT).round() as u32).for_each(|_| self.tick());
    }

    /// Where the engine's body is.
    fn feet(&self) -> Vec3 {
        self.scene.bodies[self.hero.proxy().body()].translation()
    }

    /// How far the body goes in `seconds`.
    fn travel(&mut self, seconds: f32) -> Vec3 {
        let start = self.feet();
        self.run(seconds);
        self.feet() - start
    }

    fn landings(&self) -> Vec<f32> {
        let speed = |event: &Event| {
            if let Event::Landed { speed, .. } = event { Some(*speed) } else { None }
        };
        self.events.iter().filter_map(speed).collect()
    }
}

const OPEN: Vec3 = vec3(0.0, 0.0, -20.0);
const ABOVE_THE_HANG: Vec3 = vec3(0.0, HANGING.y + 0.5, 0.0);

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
    let stored = serde_json::from_str(include_str!("../fixtures/thrown.0.3.json")).unwrap();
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
    let stored = serde_json::from_str(include_str!("../fixtures/cut-off.0.3.json")).unwrap();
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
        serde_json::from_str(include_str!("../fixtures/controller.format-1.json")).unwrap();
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
    let stored = serde_json::from_str(include_str!("../fixtures/climbing.format-1.json")).unwrap();
    let mut game = Game::new(ProxyKind::Dynamic, OPEN);
    game.hero.controller.restore(&stored).unwrap();
    game.run(1.0);
    near_point(game.feet(), vec3(0.0, TOP, FACE + RADIUS), 0.002);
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
