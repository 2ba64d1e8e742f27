//! Keys and gamepads.

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy_adapter::player_fsm::{GameButton, JumpKind};

use crate::stage::*;

impl Stage {
    fn key(&mut self, key_code: KeyCode, state: ButtonState) {
        let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }
}

#[rstest]
#[case(KeyCode::KeyW, Vec3::X)]
#[case(KeyCode::KeyS, Vec3::NEG_X)]
#[case(KeyCode::KeyD, Vec3::Z)]
fn keys_go_by_the_camera(
    #[case] key: KeyCode,
    #[case] way: Vec3,
    #[values(false, true)] is_orbit: bool,
) {
    let looking = Transform::default().looking_to(Vec3::X, Vec3::Y);
    let mut stage = Stage::on_floor((PlayerInput::default(), looking));
    let camera = stage.spawn((Camera3d::default(), looking));
    if is_orbit {
        stage.add(camera, OrbitCamera::new(stage.hero));
    }
    stage.run(0.2);
    stage.key(key, ButtonState::Pressed);
    stage.run(0.6);
    at(stage.get::<LinearVelocity>(stage.hero).0, way * WALK_SPEED, 0.05);
}

#[test]
fn a_tap_between_two_ticks_counts_once() {
    let mut stage = Stage::on_floor(PlayerInput::default());
    stage.run(0.2);
    stage.key(KeyCode::Space, ButtonState::Pressed);
    stage.key(KeyCode::Space, ButtonState::Released);
    let mut frames = 0..3;
    headless::wait(&mut stage.app, |_| frames.next().is_none());
    stage.run(2.0);
    assert_eq!(stage.count(Event::Jumped(JumpKind::Ground)), 1);
}

#[test]
fn a_button_of_the_games_own_is_bound_like_any() {
    let mut input = PlayerInput::default();
    input.game_bindings.push((0, Binding::Key(KeyCode::KeyJ)));
    let mut stage = Stage::on_floor(input);
    stage.key(KeyCode::KeyJ, ButtonState::Pressed);
    stage.run(0.2);
    assert!(stage.input().is_down(GameButton(0)));
}

#[test]
fn a_pad_that_a_player_has_named_drives_no_other() {
    let mut stage = Stage::on_floor(PlayerInput::default());
    let (pad, mut second) = (stage.spawn(Gamepad::default()), PlayerInput::default());
    (second.gamepad, second.uses_keys) = (Some(pad), false);
    let second = stage.spawn((second, Transform::from_xyz(0.0, 0.0, 5.0)));
    stage.edit::<Gamepad>(pad).analog_mut().set(GamepadAxis::LeftStickX, 1.0);
    stage.key(KeyCode::KeyW, ButtonState::Pressed);
    stage.run(1.0);
    at(stage.get::<LinearVelocity>(stage.hero).0, Vec3::NEG_Z * WALK_SPEED, 0.05);
    at(stage.get::<LinearVelocity>(second).0, Vec3::X * WALK_SPEED, 0.05);
}

#[test]
fn a_stick_that_rests_off_centre_moves_nothing() {
    let mut stage = Stage::on_floor(PlayerInput::default());
    let (pad, camera) =
        (stage.spawn(Gamepad::default()), stage.spawn(OrbitCamera::new(stage.hero)));
    stage.run(0.5);
    let before = stage.get::<Transform>(camera).rotation;
    for axis in [GamepadAxis::LeftStickX, GamepadAxis::RightStickX] {
        stage.edit::<Gamepad>(pad).analog_mut().set(axis, 0.1);
    }
    stage.run(1.0);
    at(stage.feet(), Vec3::ZERO, 0.001);
    near(stage.get::<Transform>(camera).rotation.angle_between(before), 0.0, 0.01);
}

#[test]
fn keys_do_not_go_by_a_camera_that_is_off() {
    let mut stage = Stage::on_floor(PlayerInput::default());
    stage.spawn((Camera3d::default(), Transform::default().looking_to(Vec3::X, Vec3::Y)));
    stage.spawn((OrbitCamera::new(stage.hero), Camera { is_active: false, ..default() }));
    stage.run(0.2);
    stage.key(KeyCode::KeyW, ButtonState::Pressed);
    stage.run(0.6);
    at(stage.get::<LinearVelocity>(stage.hero).0, Vec3::X * WALK_SPEED, 0.05);
}

#[rstest]
fn a_character_stops_when_what_drove_it_goes(#[values(false, true)] is_player: bool) {
    let (mut stage, mut follower) = (Stage::on_floor(()), Follower::default());
    follower.go_to(Vec3::X * 8.0);
    if is_player {
        stage.add(stage.hero, PlayerInput::default());
        stage.key(KeyCode::KeyD, ButtonState::Pressed);
    } else {
        stage.add(stage.hero, follower);
    }
    stage.until(10.0, |it| it.feet().x > 1.0);
    stage.app.world_mut().entity_mut(stage.hero).remove::<(PlayerInput, Follower)>();
    stage.run(2.0);
    assert!(stage.feet().x < 2.0, "{}", stage.feet());
}
