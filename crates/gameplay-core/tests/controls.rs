//! A player's controls on rapier, with no engine.

use std::f32::consts::PI;

use camera_core::{Lens, Orbit, OrbitSettings, Shot, Subject};
use gameplay_core::{Action, Controls, Reading};
use glam::{Quat, Vec2, Vec3, vec3};
use player_fsm::ledge_core::Volume;
use player_fsm::ledge_core::rapier::rapier3d::prelude::{
    Collider, ColliderBuilder, ColliderHandle,
};
use player_fsm::ledge_core::rapier::{Labels, Sandbox};
use player_fsm::{Controller, GameButton, Profile, Tuning};
use rstest::rstest;

const DT: f32 = 1.0 / 60.0;

#[rstest]
#[case::away(Vec2::Y, Vec3::X)]
#[case::to_the_right(Vec2::X / 2.0, Vec3::Z / 2.0)]
#[case::too_far(Vec2::Y * 9.0, Vec3::X)]
#[case::no_number(Vec2::NAN, Vec3::ZERO)]
fn a_stick_is_relative_to_a_camera_that_looks_down_along_x(#[case] stick: Vec2, #[case] way: Vec3) {
    let mut reading =
        Reading::new(Quat::from_rotation_y(90f32.to_radians()) * Quat::from_rotation_x(0.5));
    reading.stick = stick;
    let input = Controls::default().read(&reading, &Controller::default(), DT);
    assert!(input.movement.abs_diff_eq(way, 1e-6), "{}", input.movement);
}

#[test]
fn two_taps_between_ticks_are_both_seen() {
    let (mut controls, attack) = (Controls::default(), GameButton(15));
    controls.press(Action::Jump, 2);
    controls.press_game_button(attack, 2);
    controls.press_game_button(GameButton(16), 1);
    let inputs =
        [(); 4].map(|()| controls.read(&Reading::new(Quat::IDENTITY), &Controller::default(), DT));
    assert_eq!(inputs.map(|it| it.jump), [true, false, true, false]);
    assert_eq!(inputs.map(|it| it.game_buttons), [1 << 15, 0, 1 << 15, 0]);
}

#[test]
fn forward_alone_catches_a_lip_and_climbs_it() {
    let mut scene = Sandbox::default();
    scene.add_block([-9.0, 0.0, 0.4], [9.0, 4.0, 90.0]);
    scene.step(DT);
    let (mut controls, mut reading) = (Controls::default(), Reading::new(Quat::IDENTITY));
    let mut controller = Controller::new(vec3(0.0, 2.6, 0.0), Vec3::Z, Profile::default());
    reading.hold(Action::Forward, true);
    for _ in 0..120 {
        let input = controls.read(&reading, &controller, DT);
        controller.step(&input, &mut scene.world(None, &()), DT);
    }
    assert!((controller.feet().y - 4.0).abs() < 1e-3, "{}", controller.feet());
}

/// The way that a `stick` walks after half a second, with the camera turned by itself by `own` degrees, and by the player by `steered`.
fn walked(controls: &mut Controls, stick: Vec2, own: f32, steered: f32) -> Vec3 {
    let mut reading = Reading::new(Quat::from_rotation_y((own + steered).to_radians()));
    (reading.stick, reading.own_turn) = (stick, own);
    (0..30).map(|_| controls.read(&reading, &Controller::default(), DT).movement).last().unwrap()
}

#[rstest]
#[case::held(Vec2::X, 0.0, Vec3::NEG_X)]
#[case::steered_a_little(Vec2::from_angle(0.3), 0.0, vec3(-0.3f32.cos(), 0.0, 0.3f32.sin()))]
#[case::held_as_the_player_looks(Vec2::X, 90.0, Vec3::Z)]
#[case::pushed_another_way(Vec2::Y, 0.0, Vec3::NEG_X)]
fn a_held_stick_keeps_its_meaning_as_the_camera_comes_round(
    #[case] then: Vec2,
    #[case] steered: f32,
    #[case] way: Vec3,
) {
    let controls = &mut Controls::default();
    for own in [0.0, -30.0, -90.0] {
        assert!(walked(controls, Vec2::X, own, 0.0).abs_diff_eq(Vec3::NEG_X, 1e-4));
    }
    let got = walked(controls, then, -90.0, steered);
    assert!(got.abs_diff_eq(way, 0.02), "{got}");
    walked(controls, Vec2::ZERO, -90.0, 0.0);
    assert!(walked(controls, Vec2::X, -90.0, 0.0).abs_diff_eq(Vec3::NEG_Z, 1e-4));
}

#[derive(Clone, Copy, PartialEq)]
enum Going {
    Walking,
    Swimming,
}

impl Labels for Going {
    fn volume(&self, _: ColliderHandle, _: &Collider) -> Option<Volume> {
        (*self == Self::Swimming).then(Volume::water)
    }
}

/// The level places of a player who holds each stick for so many seconds, while the camera is locked on to the origin
/// from so `far` off.
fn locked_on(going: Going, far: f32, sticks: &[(Vec2, f32)]) -> Vec<Vec3> {
    let (mut scene, mut controls, mut orbit) =
        (Sandbox::default(), Controls::default(), Orbit::default());
    scene.add_block([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0]);
    scene.colliders.insert(ColliderBuilder::cuboid(90.0, 2.0, 90.0).sensor(true));
    scene.step(DT);
    let mut hero = Controller::new(Vec3::Z * -far, Vec3::Z, Profile::default());
    orbit.shot = Shot::LockOn(Vec3::Y);
    let mut tick = |stick| {
        let (mut reading, world) = (Reading::through(&orbit), &mut scene.world(None, &going));
        reading.stick = stick;
        hero.step(&controls.read(&reading, &hero, DT), world, DT);
        let subject = Subject::of(&hero, 1.0);
        orbit.update(&OrbitSettings::default(), &Lens::default(), &subject, world, DT);
        hero.feet().with_y(0.0)
    };
    (0..60).for_each(|_| _ = tick(Vec2::ZERO));
    let ticks =
        |&(stick, seconds): &(Vec2, f32)| std::iter::repeat_n(stick, (seconds / DT) as usize);
    sticks.iter().flat_map(ticks).map(tick).collect()
}

#[rstest]
fn a_strafe_goes_round_what_the_camera_is_locked_on_to(#[values(-1.0, 1.0)] side: f32) {
    // Half a turn at 5 m/s. The time to turn onto each chord widens it a little.
    let path = locked_on(Going::Walking, 6.0, &[(Vec2::X * side, 6.0 * PI / 5.0)]);
    assert!(path.iter().all(|it| (6.0..6.05).contains(&(it.length() + 1e-3))), "{path:?}");
    assert!(path[60].x * side < -4.0 && path[path.len() - 1].z > 5.8, "{path:?}");
}

#[rstest]
fn a_swimmer_keeps_its_distance_too(
    #[values(1.5, 3.0, 8.0)] far: f32,
    #[values(-1.0, 1.0)] side: f32,
) {
    let path = locked_on(Going::Swimming, far, &[(Vec2::X * side, 20.0)]);
    let strayed = path.iter().fold(0.0, |most, it| (it.length() - far).abs().max(most));
    let swept: f32 = path.windows(2).map(|it| it[0].angle_between(it[1])).sum();
    // It strays by less than its own width while it gets going, and then no further.
    let later = path[path.len() - 1].length() - path[path.len() / 4].length();
    assert!(strayed < 0.6 && later.abs() < 0.03, "{strayed}, {later}");
    assert!(swept * far / 20.0 > 2.0, "{swept}");
}

#[test]
fn it_keeps_the_distance_to_which_it_has_backed_off() {
    let path =
        locked_on(Going::Swimming, 2.0, &[(Vec2::X, 2.0), (Vec2::NEG_Y, 2.0), (Vec2::X, 8.0)]);
    // It glides on for its speed over the drag.
    let tuning = Tuning::default();
    let (far, end) = (path[239].length(), path[path.len() - 1].length());
    assert!(
        far > 6.0 && (far..far + tuning.swim_speed() / tuning.swim_drag()).contains(&end),
        "{far}, {end}"
    );
}

#[test]
fn forward_goes_straight_to_it() {
    let path = locked_on(Going::Walking, 6.0, &[(Vec2::Y, 1.01)]);
    assert!(path.iter().all(|it| it.x.abs() < 1e-3) && path[59].z > -1.5, "{path:?}");
}

#[rstest]
#[case::behind(Vec3::NEG_Z)]
#[case::underfoot(Vec3::ZERO)]
#[case::nowhere(Vec3::NAN)]
fn a_stick_goes_by_the_picture_if_that_cannot_show_the_target(#[case] target: Vec3) {
    let mut reading = Reading::new(Quat::IDENTITY);
    (reading.stick, reading.target) = (Vec2::Y, Some(target));
    let input = Controls::default().read(&reading, &Controller::default(), DT);
    assert!(input.movement.abs_diff_eq(Vec3::Z, 1e-6), "{}", input.movement);
}

#[test]
fn an_aim_is_a_part_of_the_input() {
    let mut reading = Reading::new(Quat::IDENTITY);
    reading.aim = Some(Vec3::new(4.0, 3.0, 0.0));
    let input = Controls::default().read(&reading, &Controller::default(), DT);
    assert_eq!((input.face, input.ascend), (Some(Vec3::new(0.8, 0.6, 0.0)), 0.6));
}
