//! Keys and gamepads.

use fyrox::gui::message::KeyCode::{self, *};
use fyrox_adapter::glam::Vec2;
use fyrox_adapter::input::{Action, Binding, Bindings, Gamepad, MouseButton, PadButton};

use crate::stage::*;

impl Stage {
    pub fn controls(&mut self) -> &mut PlayerInput {
        self.script(self.player.body)
    }

    pub fn look(&mut self, forward: Vec3) {
        self.script::<OrbitCamera>(self.player.camera).aim(forward, 20.0);
        self.run(DT);
    }
}

#[rstest]
#[case(&[KeyW], Vec3::X)]
#[case(&[ArrowDown], Vec3::NEG_X)]
#[case(&[KeyD], Vec3::Z)]
#[case(&[KeyW, KeyA], vec3(1.0, 0.0, -1.0).normalize())]
fn movement_is_relative_to_the_camera(#[case] keys: &[KeyCode], #[case] way: Vec3) {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    stage.look(Vec3::X);
    for &key in keys {
        stage.controls().feed_key(key, true);
    }
    stage.run(0.5);
    near_point(stage.character().velocity(), way * 5.0, 0.01);
}

#[rstest]
#[case::a_tap(&[true, false], [true, false, false, false])]
#[case::two_taps(&[true, false, true, false], [true, false, true, false])]
#[case::a_tap_and_a_hold(&[true, false, true], [true, false, true, true])]
fn no_press_is_lost_between_ticks(#[case] changes: &[bool], #[case] seen: [bool; 4]) {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    stage.controls().bindings.jump = Binding::new(&[KeyJ], PadButton::Unbound);
    for &down in changes {
        stage.controls().feed_key(KeyJ, down);
    }
    let ticked = seen.map(|_| {
        stage.run(DT);
        stage.input().jump
    });
    assert_eq!(ticked, seen);
}

#[test]
fn a_gamepad_steers_by_degrees_and_loses_no_press() {
    let (mut stage, mut pad) = (Stage::on_floor(PlayerBuilder::new()), Gamepad::default());
    stage.controls().feed_gamepad(pad);
    pad.set_sticks(Vec2::Y * (0.15 + 0.85 / 2.0), Vec2::ZERO);
    for down in [true, false] {
        pad.set_button(PadButton::South, down);
    }
    stage.controls().feed_gamepad(pad);
    stage.run(DT);
    assert_eq!(stage.character().state(), State::Jump);
    near_point(stage.input().movement, Vec3::Z / 2.0, 1e-5);
}

#[test]
fn the_first_reading_of_a_fed_gamepad_presses_nothing() {
    let (mut stage, mut pad) = (Stage::on_floor(PlayerBuilder::new()), Gamepad::default());
    for down in [true, false] {
        pad.set_button(PadButton::South, down);
    }
    stage.controls().feed_gamepad(pad);
    stage.watch(0.1, |stage| assert_eq!(stage.character().state(), State::Idle));
}

#[rstest]
fn a_fed_gamepad_turns_its_own_players_camera_alone(
    #[values(PlayerBuilder::new(), PlayerBuilder::new().first_person())] player: PlayerBuilder,
) {
    let (mut stage, other) = Stage::new(player, |graph| {
        floor(graph);
        PlayerBuilder::new().at(Vec3::X * 9.0).build(graph)
    });
    stage.until(State::Idle);
    let mut pad = Gamepad::default();
    pad.set_sticks(Vec2::ZERO, Vec2::X);
    stage.controls().feed_gamepad(pad);
    stage.run(0.5);
    for (camera, heading) in [(stage.player.camera, Vec3::NEG_X), (other.camera, Vec3::Z)] {
        let view = world_pose(stage.graph(), camera).rotation * Vec3::Z;
        near_point(view.with_y(0.0).normalize(), heading, 1e-3);
    }
}

#[rstest]
#[case::from_behind(Vec3::Z, -1.0)]
#[case::from_the_front(Vec3::NEG_Z, 1.0)]
fn on_a_ledge_right_is_the_screens(#[case] view: Vec3, #[case] way: f32) {
    let (mut stage, _) = Stage::hanging(PlayerBuilder::new());
    stage.look(view);
    stage.controls().feed_key(KeyD, true);
    stage.run(0.5);
    near(stage.character().velocity().x, 1.5 * way, 0.01);
}

#[test]
fn one_held_key_goes_all_the_way_round_a_pillar() {
    let (mut stage, _) = Stage::new(PlayerBuilder::new().at(HANGING), |graph| {
        block(graph, Stuff::Box, [-0.6, 0.0, FACE], [0.6, TOP, FACE + 1.2])
    });
    stage.until(State::Hang);
    stage.controls().feed_key(KeyD, true);
    stage.watch(5.0, |stage| assert_eq!(stage.input().shimmy, 1.0));
    assert!(
        stage.character().take_events().filter(|&event| event == Event::Cornering).count() >= 4
    );
}

#[rstest]
#[case::held_since_before_the_grab(true, 0.3)]
#[case::pushed_afresh(false, 0.0)]
fn forward_climbs(#[case] is_held: bool, #[case] delay: f32) {
    let (mut stage, _) = Stage::dropped(PlayerBuilder::new(), Stuff::Box);
    stage.controls().feed_key(KeyW, is_held);
    stage.until(State::Hang);
    stage.controls().feed_key(KeyW, true);
    let mut hung = 0.0;
    stage.watch(0.6, |stage| hung += DT * f32::from(stage.character().state() == State::Hang));
    near(hung, delay, 1.5 * DT);
}

#[test]
fn switching_input_off_lets_go_of_the_stick_and_then_of_the_character() {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    stage.controls().feed_key(KeyW, true);
    stage.run(0.2);
    *stage.controls().enabled = false;
    stage.until(State::Idle);
    stage.input().movement = Vec3::X;
    stage.run(0.5);
    near_point(stage.character().velocity(), Vec3::X * 5.0, 0.01);
}

#[test]
fn in_first_person_it_strafes_facing_the_view() {
    let mut stage = Stage::on_floor(PlayerBuilder::new().first_person());
    stage.script::<FirstPersonCamera>(stage.player.camera).aim(Vec3::X, 40.0);
    stage.controls().feed_key(KeyD, true);
    stage.run(0.6);
    near_point(stage.character().heading(), Vec3::X, 1e-3);
    near_point(stage.character().velocity(), Vec3::Z * 5.0, 0.01);
}

#[rstest]
#[case::the_scene(|stage: &mut Stage, on| *stage.game.scene_mut().enabled = on)]
#[case::the_player(|stage: &mut Stage, on| _ = stage.game.graph_mut()[stage.player.body].set_enabled(on))]
#[case::physics(|stage: &mut Stage, on| *stage.graph().physics.enabled = on)]
fn a_tap_during_a_pause_is_no_jump_after_it(#[case] enable: fn(&mut Stage, bool)) {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    enable(&mut stage, false);
    stage.run(0.1);
    for down in [true, false] {
        stage.controls().feed_key(Space, down);
    }
    stage.run(DT);
    enable(&mut stage, true);
    stage.watch(0.2, |stage| assert!(!stage.input().jump));
}

#[test]
fn a_push_forward_is_all_that_a_mantle_takes() {
    let (mut stage, _) = Stage::new(PlayerBuilder::new(), |graph| {
        (floor(graph), block(graph, Stuff::Mesh, [-3.0, 0.0, FACE], [3.0, 1.78, 30.0]))
    });
    stage.until(State::Idle);
    for key in [KeyW, Space] {
        stage.controls().feed_key(key, true);
    }
    stage.until(State::Climb);
    stage.until(State::Walk);
    near(stage.feet().y, 1.78, 0.005);
}

const ATTACK: GameButton = GameButton(1);

fn armed() -> Stage {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    let attack = Binding::new(&[KeyJ], PadButton::West).with_mouse(MouseButton::Left);
    *stage.controls().bindings.game = vec![Binding::default(), attack];
    stage.controls().feed_gamepad(Gamepad::default());
    stage
}

#[rstest]
#[case::a_key(|it: &mut PlayerInput| it.feed_key(KeyJ, true))]
#[case::the_mouse(|it: &mut PlayerInput| it.feed_mouse_button(MouseButton::Left, true))]
#[case::a_pad(|it: &mut PlayerInput| {
    let mut pad = Gamepad::default();
    pad.set_button(PadButton::West, true);
    it.feed_gamepad(pad);
})]
fn a_button_of_the_games_own_is_held_and_pressed_once(#[case] hold: fn(&mut PlayerInput)) {
    let mut stage = armed();
    hold(stage.controls());
    let mut presses = 0;
    stage.watch(0.1, |stage| {
        assert_eq!(stage.input().game_buttons, 0b10);
        presses += u8::from(stage.character().was_pressed(ATTACK));
    });
    assert_eq!(presses, 1);
}

#[test]
fn a_mouse_button_can_jump_and_has_a_label() {
    let mut stage = armed();
    stage.controls().bindings.jump = Binding::default().with_mouse(MouseButton::Right);
    stage.controls().feed_mouse_button(MouseButton::Right, true);
    near(stage.peak(1.0), 1.2, 0.01);
    assert_eq!(stage.controls().label(Action::Jump), "Right mouse button");
    assert_eq!(stage.controls().game_button_label(ATTACK), "J");
}

#[test]
fn bindings_come_back_from_their_file() {
    let (folder, mut bindings) =
        (tempfile::tempdir().unwrap(), armed().controls().bindings.clone());
    *bindings.of_mut(Action::Dash) =
        Binding::new(&[Digit1, Tab], PadButton::Unbound).with_mouse(MouseButton::Middle);
    let (path, mut loaded) = (folder.path().join("controls.toml"), Bindings::default());
    bindings.save(&path).unwrap();
    loaded.load(&path).unwrap();
    assert_eq!(loaded, bindings);
}

#[test]
fn stored_bindings_open_whole_and_leave_the_others_alone() {
    let mut bindings = armed().controls().bindings.clone();
    bindings.apply_text(include_str!("../fixtures/bindings.format-1.toml")).unwrap();
    assert_eq!(
        bindings.jump,
        Binding::new(&[KeyK, Space], PadButton::North).with_mouse(MouseButton::Right)
    );
    assert_eq!(bindings.game[0], Binding::new(&[Tab], PadButton::Unbound));
    assert_eq!(
        (&bindings.run, &*bindings.game[1].mouse),
        (&Bindings::default().run, &MouseButton::Left)
    );
}

#[test]
fn a_binding_keeps_what_its_entry_leaves_out() {
    let mut bindings = Bindings::default();
    bindings
        .apply_text("format = 1\n[actions.jump]\nmouse = 'Right'\n[actions.run]\nkeys = []")
        .unwrap();
    assert_eq!(bindings.jump, Bindings::default().jump.with_mouse(MouseButton::Right));
    assert_eq!(bindings.run, Binding::new(&[], *Bindings::default().run.button));
}

#[test]
fn a_file_of_bindings_that_cannot_be_used_is_named() {
    let (path, mut bindings) =
        (std::path::Path::new("Cargo.toml/controls.toml"), Bindings::default());
    for error in [bindings.save(path), bindings.load(path)].map(Result::unwrap_err) {
        assert!(error.to_string().starts_with("Cargo.toml/controls.toml: "), "{error}");
    }
}

#[rstest]
#[case("[actions.jupm]", "line 2: `actions.jupm`: there is no such action")]
#[case(
    "[actions.jump]\nkeys = ['Spacebar']",
    "line 3: `actions.jump.keys[0]`: unknown variant `Spacebar`"
)]
#[case(
    "[actions.jump]\nkeys = ['KeyA', 'KeyB', 'KeyC']",
    "line 3: `actions.jump.keys`: there are 3"
)]
#[case(&"[[game]]\n".repeat(17), "`game`: there are 17")]
fn bad_bindings_are_named_and_change_nothing(#[case] text: &str, #[case] message: &str) {
    let mut bindings = Bindings::default();
    let error = bindings.apply_text(&format!("format = 1\n{text}\n[actions.run]\n")).unwrap_err();
    assert!(error.to_string().contains(message), "{error}");
    assert_eq!(bindings, Bindings::default());
}

#[test]
fn a_player_without_the_keys_is_told_of_its_pad() {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    *stage.controls().uses_keys = false;
    assert_eq!(stage.controls().label(Action::Jump), "A");
}
