//! Slow motion, fast time and a hit-stop.

use super::*;

#[test]
fn a_figure_in_fast_time_goes_on_striding() {
    let mut stage = Stage::wearing(puppet);
    stage.character().set_time_scale(5.0);
    stage.input().movement = Vec3::Z;
    stage.run(0.2);
    let mut leads = Vec::new();
    stage.watch(0.3, |stage| {
        let [.., left, right] = stage.joints();
        leads.push(left.z - right.z);
    });
    assert!([-1.0, 1.0].iter().all(|side| leads.iter().any(|it| it * side > 0.3)), "{leads:?}");
}

#[test]
fn a_figure_in_slow_motion_takes_the_same_poses_and_in_a_hit_stop_none() {
    let [mut usual, mut slow] = [(); 2].map(|()| Stage::wearing(puppet));
    slow.character().set_time_scale(0.5);
    for (stage, seconds) in [(&mut usual, 1.0), (&mut slow, 2.0)] {
        stage.input().movement = Vec3::Z * 0.3;
        stage.run(seconds);
    }
    usual
        .joints()
        .into_iter()
        .zip(slow.joints())
        .for_each(|(want, got)| near_point(got, want, 0.1));

    slow.character().set_time_scale(0.0);
    slow.run(2.0 * DT);
    let stopped = slow.joints();
    slow.run(0.5);
    stopped.into_iter().zip(slow.joints()).for_each(|(want, got)| near_point(got, want, 1e-4));
}

#[test]
fn in_a_hit_stop_the_model_turns_with_its_deck() {
    let (mut stage, deck) = aboard(npc(), Vec3::Z * -2.0);
    let before = stage.pose_on(deck, stage.player.skin);
    stage.character().set_time_scale(0.0);
    stage.run(1.0);
    near_point(
        stage.pose_on(deck, stage.player.skin).rotation * Vec3::Z,
        before.rotation * Vec3::Z,
        0.002,
    );
}

#[test]
fn a_tap_in_a_hit_stop_counts_once_it_is_over() {
    let (mut stage, attack) = (Stage::on_floor(npc()), GameButton(3));
    stage.character().set_time_scale(0.0);
    for is_down in [true, false] {
        stage.input().set(attack, is_down);
        stage.watch(0.1, |stage| assert!(!stage.character().was_pressed(attack)));
    }
    stage.character().set_time_scale(1.0);
    let mut presses = 0;
    stage.watch(0.1, |stage| presses += u8::from(stage.character().was_pressed(attack)));
    assert_eq!(presses, 1);
}
