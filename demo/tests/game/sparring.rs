//! The playground's ring.

use demo::level::Level;
use demo::scripts::{Sparring, nodes_with};
use fyrox_adapter::engine::world_position;
use fyrox_adapter::{GameButton, Humanoid, Joint};

use crate::stage::*;

/// The player in the ring with its back to the dummy, and the ring's script.
fn in_the_ring() -> (Stage, Sparring) {
    let mut stage = Stage::new(Level::Playground);
    let ring = nodes_with::<Sparring>(stage.game.graph()).next().unwrap().1.clone();
    stage.put(world_position(stage.game.graph(), ring.dummy) + Vec3::X, Vec3::X, 0.5);
    (stage, ring)
}

fn press(stage: &mut Stage, button: GameButton, then_seconds: f32) {
    stage.character().input_mut().set(button, true);
    stage.run(0.05);
    stage.character().input_mut().set(button, false);
    stage.run(then_seconds);
}

fn head_height(stage: &Stage, body: Handle<Node>) -> f32 {
    let graph = stage.game.graph();
    world_position(
        graph,
        graph.try_get_script_of::<Humanoid>(body).unwrap().bone(Joint::Head).unwrap(),
    )
    .y
}

#[test]
fn the_sword_is_held_in_the_ring_alone() {
    let (mut stage, ring) = in_the_ring();
    let holder = |stage: &Stage| stage.game.graph()[ring.sword].parent();
    assert_eq!(
        Some(holder(&stage)),
        stage.script::<Humanoid>().bone(Joint::Wrist(fyrox_adapter::Side::Right))
    );
    stage.put(stage.feet() + Vec3::X * 2.0 * ring.radius, Vec3::Z, 0.1);
    assert_eq!(holder(&stage), ring.stand);
}

#[rstest]
fn three_blows_fell_the_dummy_if_they_face_it(#[values(false, true)] locks_on: bool) {
    let (mut stage, ring) = in_the_ring();
    stage.character().input_mut().set(Sparring::LOCK_ON, locks_on);
    stage.run(0.5);
    for _ in 0..3 {
        press(&mut stage, Sparring::ATTACK, 0.45);
    }
    stage.run(2.0);
    assert_eq!(head_height(&stage, ring.dummy) < 0.6, locks_on);
    stage.run(6.0);
    assert!(head_height(&stage, ring.dummy) > 1.3);
}

#[test]
fn one_button_goes_limp_and_gets_up() {
    let (mut stage, _) = in_the_ring();
    for is_down in [true, false] {
        press(&mut stage, Sparring::GO_LIMP, 3.0);
        assert_eq!(head_height(&stage, stage.player) < 0.6, is_down);
    }
}
