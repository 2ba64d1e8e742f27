//! Keyboard, mouse and gamepad.

use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow};
use gameplay_core::{Action, Controls, Reading, without_dead_zone};
use player_fsm::GameButton;

use crate::prelude::*;
use crate::{Character, CharacterInput, OrbitCamera, SideCamera};

/// Drives its character by a player's keys and gamepad, relative to the camera that follows it, and turns that camera.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default)]
#[require(Character)]
pub struct PlayerInput {
    /// Which buttons do what.
    #[reflect(ignore, default = "usual_bindings")]
    pub bindings: Vec<(Action, Binding)>,
    /// Which are the game's own, by their numbers. Read them from the [`CharacterInput`].
    pub game_bindings: Vec<(u8, Binding)>,
    /// It has the keyboard and the mouse. Of several players on one machine, only one should.
    pub uses_keys: bool,
    /// The gamepad that it has. With `None` it has all that no other player has.
    #[entities]
    pub gamepad: Option<Entity>,
    /// How far the view turns for each count of the mouse, in degrees.
    pub mouse_sensitivity: f32,
    /// How fast the right stick turns it, in degrees a second.
    pub stick_speed: f32,
    /// Pushing up looks down.
    pub inverts_y: bool,
    /// A click captures the cursor, and Escape frees it. The mouse turns the view only while the cursor is captured, by this or by the game.
    pub captures_cursor: bool,
    #[reflect(ignore)]
    controls: Controls,
}

/// Something to press, on any device.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// A key, by its place on a US keyboard.
    Key(KeyCode),
    /// One of the mouse.
    Mouse(MouseButton),
    /// One of a gamepad.
    Pad(GamepadButton),
}

fn usual_bindings() -> Vec<(Action, Binding)> {
    use {GamepadButton::*, KeyCode::*};
    let rows: [(Action, &[KeyCode], GamepadButton); 14] = [
        (Action::Forward, &[KeyW, ArrowUp], DPadUp),
        (Action::Back, &[KeyS, ArrowDown], DPadDown),
        (Action::Left, &[KeyA, ArrowLeft], DPadLeft),
        (Action::Right, &[KeyD, ArrowRight], DPadRight),
        (Action::Jump, &[Space], South),
        (Action::Release, &[KeyQ], East),
        (Action::Run, &[ShiftLeft], RightTrigger2),
        (Action::Crouch, &[KeyC], LeftTrigger2),
        (Action::Spin, &[KeyR], LeftTrigger),
        (Action::Dash, &[KeyF], West),
        (Action::Glide, &[KeyG], RightTrigger),
        (Action::Stomp, &[KeyX], LeftTrigger2),
        (Action::Carry, &[KeyE], North),
        (Action::Throw, &[KeyT], RightTrigger),
    ];
    Vec::from_iter(rows.into_iter().flat_map(|(action, keys, pad)| {
        keys.iter()
            .map(|&it| Binding::Key(it))
            .chain([Binding::Pad(pad)])
            .map(move |it| (action, it))
    }))
}

impl Default for PlayerInput {
    fn default() -> Self {
        Self {
            bindings: usual_bindings(),
            game_bindings: Vec::new(),
            uses_keys: true,
            gamepad: None,
            mouse_sensitivity: 0.15,
            stick_speed: 180.0,
            inverts_y: false,
            captures_cursor: true,
            controls: default(),
        }
    }
}

/// A server has none of these.
#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct Devices<'w, 's> {
    keys: Option<Res<'w, ButtonInput<KeyCode>>>,
    mouse: Option<Res<'w, ButtonInput<MouseButton>>>,
    gamepads: Query<'w, 's, (Entity, &'static Gamepad)>,
}

impl Devices<'_, '_> {
    /// The pads of a `player`. Some are `taken` by players who have named them.
    fn pads<'a>(&'a self, player: &PlayerInput, taken: &[Entity]) -> Vec<&'a Gamepad> {
        self.gamepads
            .iter()
            .filter(|it| player.gamepad.map_or(!taken.contains(&it.0), |own| own == it.0))
            .map(|it| it.1)
            .collect()
    }

    /// Whether a `button` is down, and whether it has gone down in this frame.
    fn read(&self, button: Binding, uses_keys: bool, pads: &[&Gamepad]) -> (bool, bool) {
        match button {
            Binding::Key(key) => self
                .keys
                .as_ref()
                .filter(|_| uses_keys)
                .map(|it| (it.pressed(key), it.just_pressed(key))),
            Binding::Mouse(key) => self
                .mouse
                .as_ref()
                .filter(|_| uses_keys)
                .map(|it| (it.pressed(key), it.just_pressed(key))),
            Binding::Pad(key) => Some((
                pads.iter().any(|it| it.pressed(key)),
                pads.iter().any(|it| it.just_pressed(key)),
            )),
        }
        .unwrap_or_default()
    }
}

/// On each frame, keeps the presses for the next tick and turns the view.
pub(crate) fn listen(
    (devices, time): (Devices, Res<Time<Real>>),
    (game_time, physics_time): (Res<Time<Virtual>>, Res<Time<Physics>>),
    motion: Option<Res<AccumulatedMouseMotion>>,
    mut cursor: Query<&mut CursorOptions, With<PrimaryWindow>>,
    mut players: Query<(Entity, &mut PlayerInput)>,
    mut cameras: Query<&mut OrbitCamera>,
) {
    let taken = Vec::from_iter(players.iter().filter_map(|it| it.1.gamepad));
    for (entity, mut player) in &mut players {
        let (player, is_paused) =
            (player.bypass_change_detection(), game_time.is_paused() || physics_time.is_paused());
        let pads = devices.pads(player, &taken);
        let was_pressed = |button| devices.read(button, player.uses_keys, &pads).1;
        for &(action, it) in &player.bindings {
            player.controls.press(action, was_pressed(it).into());
        }
        for &(number, it) in &player.game_bindings {
            player.controls.press_game_button(GameButton(number), was_pressed(it).into());
        }
        if is_paused {
            player.controls.forget_presses();
            continue;
        }
        let (captures, frees) = (
            was_pressed(Binding::Mouse(MouseButton::Left)),
            was_pressed(Binding::Key(KeyCode::Escape)),
        );
        for mut cursor in
            cursor.iter_mut().filter(|_| player.captures_cursor && (captures || frees))
        {
            (cursor.visible, cursor.grab_mode) =
                (frees, if frees { CursorGrabMode::None } else { CursorGrabMode::Locked });
        }
        let has_mouse =
            player.uses_keys && cursor.iter().all(|it| it.grab_mode != CursorGrabMode::None);
        let mouse = motion
            .as_ref()
            .filter(|_| has_mouse)
            .map_or(Vec2::ZERO, |it| it.delta * player.mouse_sensitivity);
        let stick = pads
            .iter()
            .map(|it| without_dead_zone(it.right_stick().to_core()).to_bevy() * vec2(1.0, -1.0))
            .sum::<Vec2>()
            * player.stick_speed
            * time.delta_secs();
        let turn = (mouse + stick) * vec2(1.0, if player.inverts_y { -1.0 } else { 1.0 });
        for mut it in cameras.iter_mut().filter(|it| it.target == entity) {
            it.view.turn(turn.to_core());
        }
    }
}

/// A character stops when what has been driving it is taken away.
pub(crate) fn let_go<Driver: Component>(
    gone: On<Discard, Driver>,
    mut inputs: Query<&mut CharacterInput>,
) {
    if let Ok(mut input) = inputs.get_mut(gone.entity) {
        input.take(default());
    }
}

pub(crate) fn drive(
    (devices, clock): (Devices, Clock),
    mut players: Query<(Entity, &mut PlayerInput, &Character, &mut CharacterInput)>,
    orbits: Query<(&Camera, &OrbitCamera)>,
    cameras: Query<(&GlobalTransform, Option<&SideCamera>, &Camera), With<Camera3d>>,
) {
    let taken = Vec::from_iter(players.iter().filter_map(|it| it.1.gamepad));
    for (entity, mut player, character, mut input) in &mut players {
        let other = cameras
            .iter()
            .filter(|it| it.2.is_active)
            .max_by_key(|it| it.1.is_some_and(|it| it.target == entity))
            .map_or(&GlobalTransform::IDENTITY, |it| it.0);
        let mut reading = orbits
            .iter()
            .find(|it| it.0.is_active && it.1.target == entity)
            .map_or_else(|| Reading::new(outlook(other).rotation), |it| Reading::through(it.1));
        let player = player.bypass_change_detection();
        let pads = devices.pads(player, &taken);
        let is_down = |button| devices.read(button, player.uses_keys, &pads).0;
        for it in player.bindings.iter().filter(|it| is_down(it.1)) {
            reading.hold(it.0, true);
        }
        for it in player.game_bindings.iter().filter(|it| is_down(it.1)) {
            reading.hold_game_button(GameButton(it.0), true);
        }
        reading.stick = pads.iter().map(|it| without_dead_zone(it.left_stick().to_core())).sum();
        input.take(player.controls.read(&reading, character, clock.dt()));
    }
}
