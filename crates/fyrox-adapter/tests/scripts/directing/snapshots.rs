//! A small saved game: one character's snapshot.

use super::*;

#[test]
fn a_snapshot_in_a_cutscene_takes_it_back_to_its_place_on_a_lift() {
    let (mut stage, lift) = on_a_lift(npc(), 2.5);
    stage.character().suspend();
    let skin = stage.player.skin;
    stage.graph()[skin].set_position(Vec3::Z.into());
    stage.run(0.1);
    let (aboard, saved) = (stage.drawn_on(lift), stage.character().snapshot().unwrap());
    stage.character().resume();
    stage.input().movement = Vec3::X * 0.2;
    stage.run(1.5);
    stage.character().restore(&saved).unwrap();
    stage.watch(1.0, |stage| near_point(stage.drawn_on(lift), aboard, 2e-3));
}

#[rstest]
fn a_snapshot_takes_it_back_into_its_climb(#[values(false, true)] in_a_new_game: bool) {
    let mut stage = Stage::hanging(npc()).0;
    stage.character().add_modifier(Modifier::scale(|it| &mut it.walk.speed, 0.2));
    stage.input().climb = true;
    stage.run(0.3);
    let text = serde_json::to_string(&stage.character().snapshot().unwrap()).unwrap();
    *stage.input() = Input::default();
    stage.character().clear_modifiers();
    stage.character().teleport(Vec3::Z * -9.0, Vec3::X);
    stage.run(0.5);

    let mut stage = if in_a_new_game { Stage::dropped(npc(), Stuff::Box).0 } else { stage };
    stage.character().restore(&serde_json::from_str(&text).unwrap()).unwrap();
    stage.watch(0.6, |stage| assert_eq!(stage.character().state(), State::Climb));
    stage.run(0.3);
    near_point(stage.feet(), ON_TOP, 0.002);
    near(stage.character().effective_settings().walk.speed, 1.0, 1e-6);
}

#[rstest]
fn a_snapshot_takes_it_back_to_its_place_on_a_deck_that_has_gone_on(
    #[values(Vec3::Z * -2.0, HANGING + Vec3::Y * 0.1)] feet: Vec3,
    #[values(0.2, 5.0)] later: f32,
    #[values(npc(), npc().kinematic())] player: PlayerBuilder,
) {
    let (mut stage, deck) = aboard(player, feet);
    let (skin, state) = (stage.player.skin, stage.character().state());
    let (saved, before) = (stage.character().snapshot().unwrap(), stage.pose_on(deck, skin));
    assert_eq!(state, if feet.y > 1.0 { State::Hang } else { State::Idle });
    stage.input().release = true;
    stage.run(later);
    stage.character().restore(&saved).unwrap();
    stage.input().release = false;
    stage.watch(0.5, |stage| {
        assert_eq!(stage.character().state(), state);
        assert!(stage.character().velocity().length() < 5.0);
    });
    let after = stage.pose_on(deck, skin);
    near_point(after.position, before.position, 0.01);
    near_point(after.rotation * Vec3::Z, before.rotation * Vec3::Z, 0.01);
}

#[test]
fn a_snapshot_as_a_cutscene_ends_has_its_place_and_is_free_to_move() {
    let mut stage = Stage::on_floor(npc());
    stage.character().suspend();
    stage.direct(stage.player.skin, Vec3::X * 3.0, std::f32::consts::FRAC_PI_2);
    stage.run(DT);
    stage.character().resume();
    let (saved, mut next) = (stage.character().snapshot().unwrap(), Stage::on_floor(npc()));
    next.character().restore(&saved).unwrap();
    next.run(0.1);
    near_point(next.feet(), Vec3::X * 3.0, 0.002);
    near_point(next.character().heading(), Vec3::X, 1e-3);
    next.input().jump = true;
    near(next.peak(1.0), 1.2, 0.01);
    next.character().respawn();
    assert_eq!(next.character().snapshot(), None);
}

#[test]
fn a_restore_tells_of_the_water_and_the_trigger_that_it_leaves() {
    let mut stage = Stage::on_floor(npc());
    let saved = stage.character().snapshot().unwrap();
    let pool = stage.prop(true, [5.0, -1.0, -2.0], [9.0, 0.5, 2.0], Volume::water());
    stage.character().teleport(Vec3::X * 7.0, Vec3::Z);
    stage.run(0.5);
    stage.character().take_events().for_each(drop);
    stage.character().restore(&saved).unwrap();
    stage.run(0.1);
    let events = Vec::from_iter(stage.character().take_events());
    assert_eq!(events, [Event::LeftWater, Event::TriggerLeft(collider_id(pool.collider))]);
}

#[test]
fn what_is_done_after_an_early_restore_is_kept() {
    let mut old = Stage::hanging(npc()).0;
    old.character().set_time_scale(0.0);
    let mut stage = reloaded(Stage::dropped(npc(), Stuff::Box).0);
    stage.character().restore(&old.character().snapshot().unwrap()).unwrap();
    stage.character().set_time_scale(0.5);
    stage.watch(0.5, |stage| assert_eq!(stage.character().state(), State::Hang));
    assert_eq!(stage.character().time_scale(), 0.5);
}

#[test]
fn a_snapshot_takes_it_back_to_a_lift_that_was_waiting_and_is_moved_by_its_node() {
    let (mut stage, lift) =
        Stage::new(npc(), |graph| block(graph, Stuff::Box, [-2.0; 3], [2.0, 0.0, 2.0]).body);
    stage.run(0.5);
    let saved = stage.character().snapshot().unwrap();
    stage.direct(lift, Vec3::Y * 8.0, 0.0);
    stage.run(0.5);
    stage.character().restore(&saved).unwrap();
    stage.run(0.5);
    near(stage.feet().y, 8.0, 0.002);
}

#[test]
fn a_snapshot_holds_once_its_level_has_been_built_again() {
    let (mut stage, ledge) = Stage::hanging(npc());
    let saved = stage.character().snapshot().unwrap();
    // The copy comes first, so that it takes no index of the original's.
    wall(stage.graph(), Stuff::Box);
    stage.graph().remove_node(ledge.body);
    stage.run(1.0);
    stage.character().restore(&saved).unwrap();
    stage.watch(0.5, |stage| assert_eq!(stage.character().state(), State::Hang));
}

/// The snapshot is of a character at the middle of a lift, and the scene was saved two seconds after it.
#[test]
fn a_snapshot_holds_in_a_scene_that_was_saved_later() {
    let (mut stage, lift) = on_a_lift(npc(), 2.5);
    crate::saving::load(&mut stage.game, include_str!("../../fixtures/lift.0.3.rgs"));
    stage.run(1.0);
    let saved = serde_json::from_str(include_str!("../../fixtures/on-the-lift.0.3.json")).unwrap();
    stage.character().restore(&saved).unwrap();
    stage.run(0.5);
    near_point(stage.drawn_on(lift), Vec3::ZERO, 2e-3);
}
