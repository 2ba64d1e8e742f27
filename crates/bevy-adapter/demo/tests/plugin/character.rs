//! The character as a component.

use bevy::reflect::TypeRegistry;
use bevy::time::TimeUpdateStrategy;
use bevy_adapter::player_fsm::settings::MoveKind;
use bevy_adapter::player_fsm::{GameButton, Motor, Move, Outcome, Situation, Start, move_settings};

use crate::stage::*;

#[rstest]
fn it_catches_a_ledge_and_climbs_it(
    #[values(RigidBody::Kinematic, RigidBody::Dynamic)] body: RigidBody,
) {
    let mut stage = Stage::on_floor(body);
    stage.wall([-2.0, 0.0, -6.0], [2.0, 2.6, -1.0]);
    stage.walk(Vec3::NEG_Z);
    stage.run(0.5);
    stage.input().jump = true;
    stage.until_state(2.0, State::Hang);
    *stage.input() = default();
    stage.run(0.5);
    stage.input().climb = true;
    stage.until_state(3.0, State::Idle);
    near(stage.feet().y, 2.6, 0.01);
    assert_eq!([Event::Grabbed, Event::Climbed].map(|it| stage.count(it)), [1, 1]);
}

#[test]
fn a_server_needs_no_assets_no_devices_and_no_renderer() {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        PhysicsPlugins::default(),
        ClamberPlugin::default(),
    ));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).finish();
    let mut stage = Stage::in_app(app, Transform::from_xyz(0.0, 2.0, 0.0));
    stage.wall([-1.0, -1.0, -1.0], [1.0, 0.5, 1.0]);
    stage.until_state(1.0, State::Idle);
    stage.run(0.5);
    at(stage.feet(), Vec3::Y * 0.5, 0.005);
}

#[test]
fn an_event_is_a_message_too() {
    let mut stage = Stage::on_floor(Transform::from_xyz(0.0, 1.0, 0.0));
    stage.until_state(1.0, State::Idle);
    let messages = stage.app.world().resource::<Messages<CharacterEvent>>();
    assert_eq!(
        Vec::from_iter(messages.iter_current_update_messages().copied()),
        stage.heard::<CharacterEvent>()
    );
    assert!(matches!(stage.heard(), [CharacterEvent { event: Event::Landed { .. }, .. }]));
}

#[test]
fn a_system_drives_it() {
    #[derive(Component)]
    struct Guard;

    fn march(mut guards: Query<&mut CharacterInput, With<Guard>>) {
        for mut input in &mut guards {
            input.movement = Vec3::X.to_core();
        }
    }

    fn thud(it: On<CharacterEvent>) {
        if let player_fsm::Event::Landed { speed, .. } = it.event().event {
            info!("{} landed at {speed} m/s", it.entity);
        }
    }

    let mut stage = Stage::on_floor(Guard);
    stage.app.add_systems(FixedUpdate, march).add_observer(thud);
    stage.run(1.0);
    near(stage.get::<LinearVelocity>(stage.hero).x, WALK_SPEED, 0.01);
    at(*stage.get::<Transform>(stage.hero).forward(), Vec3::X, 0.01);
}

#[rstest]
fn it_takes_the_size_of_its_entity(#[values(0.5, 1.0, 2.0)] scale: f32) {
    let mut stage = Stage::on_floor(Transform::from_scale(Vec3::splat(scale)));
    stage.run(0.5);
    let crown = stage.get::<Collider>(stage.hero).aabb(stage.feet(), Quat::IDENTITY).max.y;
    near(crown, 1.8 * scale, 0.01);
}

/// Avian takes one more step after a pause, and one each time that a game advances its clock.
#[rstest]
fn it_steps_when_physics_does(#[values(false, true)] is_by_hand: bool) {
    let [mut plain, mut paused] =
        [(); 2].map(|()| Stage::on_floor(Transform::from_xyz(0.0, 9.0, 0.0)));
    plain.run(if is_by_hand { 21.0 } else { 20.0 } / HZ);
    paused.run(19.0 / HZ);
    paused.app.world_mut().resource_mut::<Time<Physics>>().pause();
    paused.run(0.5);
    if is_by_hand {
        let tick = paused.app.world().resource::<Time<Fixed>>().timestep();
        paused.app.world_mut().resource_mut::<Time<Physics>>().advance_by(tick);
    }
    paused.run(0.5);
    assert_eq!(paused.feet(), plain.feet());
    paused.app.world_mut().resource_mut::<Time<Physics>>().unpause();
    paused.until_state(2.0, State::Idle);
}

#[test]
fn it_is_drawn_evenly_on_a_fast_screen() {
    let mut stage = Stage::on_floor(());
    stage.walk(Vec3::X);
    stage.run(1.0);
    stage.app.insert_resource(TimeUpdateStrategy::ManualDuration(
        std::time::Duration::from_secs(1) / 144,
    ));
    let places = [(); 40].map(|()| {
        stage.app.update();
        stage.get::<GlobalTransform>(stage.hero).translation().x
    });
    places[1..].windows(2).for_each(|it| near(it[1] - it[0], WALK_SPEED / 144.0, 1e-3));
}

#[rstest]
fn a_game_can_move_it(#[values(false, true)] by_transform: bool) {
    let mut stage = Stage::on_floor(());
    stage.run(0.2);
    let (hero, there) = (stage.hero, vec3(9.0, 0.0, 3.0));
    if by_transform {
        stage.edit::<Transform>(hero).translation = there;
    } else {
        stage.edit::<Character>(hero).teleport(there, Vec3::X);
    }
    stage.run(0.2);
    at(stage.feet(), there, 0.01);
    assert_eq!(stage.character().state(), State::Idle);
}

#[test]
fn two_characters_do_not_pass_through_each_other() {
    let mut stage = Stage::on_floor(());
    let other = stage.spawn((Character::default(), Transform::from_xyz(2.0, 0.0, 0.0)));
    stage.walk(Vec3::X);
    for _ in 0..60 {
        stage.app.update();
        assert!(
            stage.feet().distance(stage.place(other))
                > 2.0 * stage.character().capsule().radius - 0.01
        );
    }
}

#[test]
fn a_crowd_walks_as_one_does() {
    let mut stage = Stage::on_floor(());
    let lanes = (1..200u8).map(|it| vec3(f32::from(it % 20) * 2.0, 0.0, f32::from(it / 20) * 2.0));
    let input = CharacterInput(Input::moving(Vec3::NEG_X.to_core()));
    let crowd = Vec::from_iter(lanes.map(|it| {
        (it, stage.spawn((Character::default(), input, Transform::from_translation(it))))
    }));
    stage.walk(Vec3::NEG_X);
    stage.run(1.0);
    assert!(stage.feet().x < -4.0);
    for (start, it) in crowd {
        at(stage.place(it), start + stage.feet(), 1e-3);
    }
}

move_settings! {
    /// Straight up, on a button.
    pub struct Rocket as "rocket" {
        /// Whether it flies.
        enabled: bool = true;
        /// How fast.
        speed: f32 = 2.0, 0.0, 100.0, "m/s";
    }
}

impl Move for Rocket {
    type Memory = ();

    fn check(&self, now: &Situation) -> Option<Start<()>> {
        now.input.is_down(GameButton(0)).then(|| Start::new(()))
    }

    fn step(&self, (): &mut (), motor: &mut Motor) -> Outcome {
        motor.fly((Vec3::Y * self.speed).to_core())
    }
}

#[test]
fn a_move_of_the_games_own_takes_its_settings_from_a_preset() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rocket.clamber");
    std::fs::write(&file, "format = 1\n[moves.rocket]\nspeed = 7.0\n").unwrap();
    let plugin = ClamberPlugin::default().with_move(MoveKind::of::<Rocket>());
    let mut app = headless::app_with(plugin, HZ.into());
    let preset = UsePreset(headless::load(&mut app, &file).unwrap());
    let mut stage = Stage::in_app(app, preset);
    stage.input().set(GameButton(0), true);
    stage.run(0.2);
    assert_eq!(stage.character().move_name(), "rocket");
    near(stage.get::<LinearVelocity>(stage.hero).y, 7.0, 1e-3);
}

#[test]
fn its_components_are_reflected() {
    let mut stage = Stage::on_floor(());
    let registry = stage.app.world().resource::<AppTypeRegistry>().clone();
    let component = |registry: &TypeRegistry, name| {
        registry.get_with_type_path(name)?.data::<ReflectComponent>().cloned()
    };
    for name in [
        PlayerInput::type_path(),
        OrbitCamera::type_path(),
        SurfaceMarker::type_path(),
        Follower::type_path(),
        Humanoid::type_path(),
    ] {
        assert!(component(&registry.read(), name).is_some(), "{name}");
    }
    let reflect = component(&registry.read(), Character::type_path()).unwrap();
    let mut hero = reflect.reflect_mut(stage.app.world_mut().entity_mut(stage.hero)).unwrap();
    *hero.path_mut::<f32>("void_depth").unwrap() = 7.0;
    assert_eq!(stage.character().void_depth, 7.0);
}

#[test]
fn a_teleport_after_a_respawn_wins() {
    let mut stage = Stage::on_floor(());
    stage.run(0.1);
    stage.edit::<Character>(stage.hero).respawn();
    stage.edit::<Character>(stage.hero).teleport(Vec3::X * 5.0, Vec3::Z);
    stage.run(0.1);
    at(stage.feet(), Vec3::X * 5.0, 0.001);
}

#[test]
fn a_saved_game_after_a_respawn_wins() {
    let mut stage = Stage::on_floor(());
    stage.edit::<Character>(stage.hero).teleport(Vec3::X * 5.0, Vec3::Z);
    stage.run(0.1);
    let saved = stage.character().snapshot();
    stage.edit::<Character>(stage.hero).respawn();
    stage.edit::<Character>(stage.hero).restore_in_play(&saved).unwrap();
    stage.run(0.1);
    at(stage.feet(), Vec3::X * 5.0, 0.001);
}

#[test]
fn a_game_that_is_loaded_before_the_start_wins_and_is_no_place_to_respawn() {
    let saved = bevy_adapter::player_fsm::Controller::new(
        [5.0, 0.0, 0.0].into(),
        [0.0, 0.0, 1.0].into(),
        default(),
    );
    let mut character = Character::default();
    character.restore_in_play(&saved.snapshot()).unwrap();
    let mut stage = Stage::on_floor(());
    let other = stage.spawn((character, Transform::from_xyz(-3.0, 0.0, 0.0)));
    stage.run(0.3);
    at(stage.place(other), Vec3::X * 5.0, 0.001);
    stage.edit::<Character>(other).respawn();
    stage.run(0.3);
    at(stage.place(other), Vec3::X * -3.0, 0.001);
}
