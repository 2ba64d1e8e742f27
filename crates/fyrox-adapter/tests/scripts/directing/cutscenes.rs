//! A character that has let go of its body and its model.

use super::*;

#[rstest]
#[case::on_the_ground(0.0, &[])]
#[case::a_metre_up(1.0, &[(2.0 * GRAVITY).sqrt()])]
fn a_cutscene_leaves_no_speed_behind(
    #[case] height: f32,
    #[case] landings: &[f32],
    #[values(false, true)] moves_the_skin: bool,
    #[values(false, true)] is_saved_meanwhile: bool,
) {
    let mut stage = Stage::on_floor(npc());
    stage.input().movement = Vec3::Z;
    stage.run(0.5);
    stage.character().suspend();
    stage.run(DT);
    let (start, _) = (stage.feet(), stage.landing_speeds());
    let node = if moves_the_skin { *stage.character().skin } else { stage.player.body };
    stage.direct(node, vec3(3.0, height, 0.0), std::f32::consts::FRAC_PI_2);
    let mut stage = if is_saved_meanwhile { reloaded(stage) } else { stage };
    stage.run(1.0);
    near_point(stage.place(node), start + vec3(3.0, height, 0.0), 1e-3);

    stage.input().movement = Vec3::ZERO;
    stage.character().resume();
    stage.run(1.0);
    near_point(stage.feet(), start + Vec3::X * 3.0, 0.002);
    near_point(stage.character().heading(), Vec3::X, 1e-3);
    let speeds = stage.landing_speeds();
    assert_eq!(speeds.len(), landings.len());
    speeds.into_iter().zip(landings).for_each(|(got, want)| near(got, *want, 0.1));
}

#[rstest]
fn a_lift_carries_it_through_a_cutscene(
    #[values(npc(), npc().kinematic())] player: PlayerBuilder,
    #[values(0.005, 2.5)] speed: f32,
    #[values(false, true)] is_saved_meanwhile: bool,
) {
    let (mut stage, lift) = on_a_lift(player, speed);
    let aboard = stage.drawn_on(lift);
    let mut stays_aboard = |stage: &mut Stage| near_point(stage.drawn_on(lift), aboard, 2e-3);
    stage.character().suspend();
    stage.watch(1.0, &mut stays_aboard);
    let mut stage = if is_saved_meanwhile { reloaded(stage) } else { stage };
    stage.watch(1.0, &mut stays_aboard);
    stage.character().resume();
    stage.watch(1.0, &mut stays_aboard);
    assert!(stage.feet().y > 3.0 * speed);
    assert_eq!(stage.character().take_events().collect::<Vec<_>>(), []);
}

#[test]
fn a_slow_cutscene_is_not_undone() {
    let mut stage = Stage::on_floor(npc());
    stage.character().suspend();
    stage.run(DT);
    stage.direct(stage.player.body, Vec3::X * 0.05, 0.0);
    stage.character().resume();
    stage.run(0.2);
    near_point(stage.feet(), Vec3::X * 0.05, 2e-3);
}

#[test]
fn a_game_can_open_with_a_cutscene_that_moves_the_skin() {
    let mut scene = fyrox::scene::Scene::new();
    let (_, player) = (floor(&mut scene.graph), npc().build(&mut scene.graph));
    let mut stage = Stage { game: Headless::new(scene), player };
    stage.character().suspend();
    stage.run(DT);
    stage.direct(player.skin, Vec3::X * 3.0, std::f32::consts::FRAC_PI_2);
    stage.character().resume();
    stage.run(0.5);
    near_point(stage.feet(), Vec3::X * 3.0, 0.002);
    near_point(stage.place(player.skin), stage.feet(), 0.002);
    near_point(stage.character().heading(), Vec3::X, 1e-3);
}

#[test]
fn a_cutscene_can_move_it_while_physics_is_paused() {
    let mut stage = Stage::on_floor(npc());
    *stage.graph().physics.enabled = false;
    stage.character().suspend();
    stage.direct(stage.player.body, Vec3::X * 3.0, 0.0);
    stage.run(DT);
    *stage.graph().physics.enabled = true;
    stage.character().resume();
    stage.run(0.5);
    near_point(stage.feet(), Vec3::X * 3.0, 0.002);
}

#[test]
fn one_that_ends_a_cutscene_flat_on_its_back_gets_up_with_its_heading() {
    let mut stage = Stage::on_floor(npc());
    stage.character().suspend();
    let lying = Quat::from_rotation_y(1.0) * Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    let skin = stage.player.skin;
    stage.graph()[skin].set_rotation(lying.into());
    stage.character().resume();
    stage.run(0.1);
    near_point(stage.character().heading(), Quat::from_rotation_y(1.0) * Vec3::Z, 1e-3);
}

#[rstest]
fn one_that_a_cutscene_links_under_its_lift_is_not_carried_twice(
    #[values(false, true)] is_set_free: bool,
) {
    let (mut stage, lift) = on_a_lift(npc(), 2.5);
    let (aboard, body) = (stage.drawn_on(lift), stage.player.body);
    stage.character().suspend();
    stage.run(0.2);
    stage.graph().link_nodes_keep_global_transform(body, lift);
    let mut stays_aboard = |stage: &mut Stage| near_point(stage.drawn_on(lift), aboard, 2e-3);
    stage.watch(1.0, &mut stays_aboard);
    let mut stage = reloaded(stage);
    stage.watch(1.0, &mut stays_aboard);
    if is_set_free {
        let root = stage.graph().get_root();
        stage.graph().link_nodes_keep_global_transform(body, root);
    }
    *stage.script::<PlatformMover>(lift).running = is_set_free;
    stage.watch(0.5, &mut stays_aboard);
}

#[test]
fn nor_is_one_under_the_pivot_that_moves_its_deck() {
    let (mut stage, pivot) = Stage::new(npc(), |graph| {
        let deck = fyrox::scene::base::BaseBuilder::new().with_child(floor(graph).body);
        fyrox::scene::pivot::PivotBuilder::new(deck).build(graph).to_base()
    });
    stage.run(0.2);
    stage.character().suspend();
    let body = stage.player.body;
    stage.graph().link_nodes(body, pivot);
    stage.direct(pivot, Vec3::X * 3.0, 0.0);
    stage.run(0.2);
    near_point(stage.feet(), Vec3::X * 3.0, 0.002);
}

#[test]
fn a_solid_prop_waits_for_the_end_of_a_cutscene() {
    let mut stage = Stage::on_floor(npc());
    let pad = stage.prop(false, [1.0, 0.0, -1.0], [4.0, 0.02, 1.0], Spring::default());
    let ear = crate::props::Ear::on(&mut stage, pad.body);
    stage.run(0.1);
    stage.character().suspend();
    stage.direct(stage.player.body, vec3(3.0, 0.02, 0.0), 0.0);
    assert_eq!(ear.heard(), [""; 0]);
    stage.character().resume();
    assert!(stage.peak(0.5) > 1.0);
}

#[test]
fn a_cutscene_tells_of_the_hang_that_it_ends_and_of_a_button_that_would_skip_it() {
    let (mut stage, _) = Stage::hanging(npc());
    stage.character().suspend();
    stage.input().set(GameButton(0), true);
    let told = [(); 2].map(|()| {
        stage.run(DT);
        (stage.character().latest_events().to_vec(), stage.character().was_pressed(GameButton(0)))
    });
    assert_eq!(told, [(vec![Event::Released(ReleaseCause::Interrupted)], true), (vec![], false)]);
}

#[test]
fn a_cutscene_has_the_bones_to_itself_and_they_come_back_smoothly() {
    let mut stage = Stage::wearing(puppet);
    let at_ease = stage.joints();
    stage.character().suspend();
    let arm =
        stage.script::<Humanoid>(stage.player.body).bone(Joint::Shoulder(Side::Left)).unwrap();
    let pose = world_pose(stage.game.graph(), arm);
    engine::set_world_pose(
        stage.graph(),
        arm,
        &Pose { rotation: Quat::from_rotation_x(2.0) * pose.rotation, ..pose },
    );
    let raised = stage.joints();
    stage.run(0.5);
    near_point(stage.joints()[1], raised[1], 1e-4);
    let way = raised[1].distance(at_ease[1]);
    assert!(way > 0.5);

    stage.character().resume();
    let mut last = raised;
    stage.watch(1.0, |stage| {
        let before = std::mem::replace(&mut last, stage.joints());
        before.into_iter().zip(last).for_each(|(from, to)| near_point(to, from, way / 8.0));
    });
    near_point(last[1], at_ease[1], 0.05);
}
