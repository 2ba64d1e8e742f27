//! Fingers on a screen of 800 by 400 pixels, where the stick's travel is 55.

use gameplay_core::{Action, Control, Controls, Reading, Touchpad};
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::{Controller, GameButton, Input, Profile};
use rstest::rstest;

const DT: f32 = 1.0 / 60.0;
const SIZE: Vec2 = vec2(800.0, 400.0);

fn laid_out(controller: &Controller) -> Touchpad {
    let mut pad = Touchpad::default();
    pad.lay_out(SIZE, 1.0, controller, [GameButton(4)].into_iter());
    pad
}

fn input(pad: &Touchpad) -> Input {
    let mut reading = Reading::new(Quat::IDENTITY);
    pad.add_to(&mut reading);
    Controls::default().read(&reading, &Controller::default(), DT)
}

#[rstest]
#[case::resting(vec2(3.0, 0.0), Vec3::ZERO, false)]
#[case::up(vec2(0.0, -55.0), Vec3::Z, false)]
#[case::far_to_the_right(vec2(300.0, 0.0), Vec3::NEG_X, true)]
#[case::to_nowhere(Vec2::NAN, Vec3::ZERO, false)]
fn the_stick_is_wherever_the_left_thumb_comes_down(
    #[case] travel: Vec2,
    #[case] way: Vec3,
    #[case] runs: bool,
) {
    let (mut pad, start) = (laid_out(&Controller::default()), vec2(250.0, 120.0));
    pad.touch(7, start);
    pad.drag(7, start + travel);
    assert!(
        input(&pad).movement.abs_diff_eq(way, 1e-5) && input(&pad).run == runs,
        "{:?}",
        input(&pad)
    );
    pad.lift(7);
    assert_eq!(input(&pad).movement, Vec3::ZERO);
}

#[test]
fn three_fingers_walk_jump_and_look_at_once() {
    let mut pad = laid_out(&Controller::default());
    let (jump, button) = pad.buttons()[0];
    for (id, from, to) in [
        (1, vec2(100.0, 300.0), vec2(100.0, 245.0)),
        (2, button.centre, Vec2::ZERO),
        (3, vec2(500.0, 100.0), vec2(600.0, 60.0)),
    ] {
        assert_eq!(pad.touch(id, from), (id == 2).then_some(jump));
        pad.drag(id, to);
    }
    assert!(input(&pad).jump && input(&pad).movement.z > 0.99);
    assert_eq!([pad.take_look(), pad.take_look()], [vec2(0.25, -0.1), Vec2::ZERO]);
}

#[rstest]
#[case::standing(vec3(0.0, 4.0, 2.0), &[Action::Jump, Action::Crouch, Action::Release])]
#[case::hanging(vec3(0.0, 2.6, 0.0), &[Action::Jump, Action::Release])]
fn only_the_buttons_that_are_of_use_show(#[case] feet: Vec3, #[case] actions: &[Action]) {
    let (mut scene, mut controller) =
        (Sandbox::default(), Controller::new(feet, Vec3::Z, Profile::default()));
    scene.add_block([-9.0, 0.0, 0.4], [9.0, 4.0, 90.0]);
    scene.step(DT);
    (0..40).for_each(|_| _ = controller.step(&Input::default(), &mut scene.world(None, &()), DT));
    let shown = Vec::from_iter(laid_out(&controller).buttons().iter().map(|it| it.0));
    assert_eq!(
        shown,
        Vec::from_iter(
            actions.iter().map(|&it| Control::Action(it)).chain([Control::Game(GameButton(4))])
        )
    );
}

#[rstest]
fn no_button_is_off_the_screen_or_over_another(
    #[values(SIZE, vec2(390.0, 844.0), vec2(2400.0, 1600.0))] size: Vec2,
) {
    let mut settings = player_fsm::Settings::default();
    (
        settings.glide.enabled,
        settings.spin.enabled,
        settings.stomp.enabled,
        settings.dash.enabled,
    ) = (true, true, true, true);
    let mut pad = Touchpad::default();
    pad.lay_out(
        size,
        2.0,
        &Controller::new(Vec3::ZERO, Vec3::Z, Profile::new(settings)),
        (0..6).map(GameButton),
    );
    let discs = Vec::from_iter(pad.buttons().iter().map(|it| it.1).chain([pad.stick()[0]]));
    assert_eq!(discs.len(), 5 + 6 + 1);
    for (index, disc) in discs.iter().enumerate() {
        assert!(disc.centre.min(size - disc.centre).min_element() > disc.radius, "{disc:?}");
        assert!(
            discs[..index]
                .iter()
                .all(|it| it.centre.distance(disc.centre) > it.radius + disc.radius),
            "{disc:?}"
        );
    }
}
