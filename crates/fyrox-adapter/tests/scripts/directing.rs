//! What a game does to a character from outside: cutscenes, slow motion, saved games and a kinematic body.

use pose_core::{Joint, Side};

use crate::puppet::*;
use crate::saving::reloaded;
use crate::stage::*;

const GRAVITY: f32 = 25.0;

impl Stage {
    fn joints(&mut self) -> [Vec3; 4] {
        [Joint::Head, Joint::Wrist(Side::Left), Joint::Ankle(Side::Left), Joint::Ankle(Side::Right)]
            .map(|joint| {
                let bone = self.script::<Humanoid>(self.player.body).bone(joint).unwrap();
                self.place(bone)
            })
    }

    fn landing_speeds(&mut self) -> Vec<f32> {
        let speed =
            |event| if let Event::Landed { speed, .. } = event { Some(speed) } else { None };
        self.character().take_events().filter_map(speed).collect()
    }

    /// Moves and turns `node` evenly for a second, as a cutscene would.
    fn direct(&mut self, node: Handle<Node>, travel: Vec3, turn: f32) {
        let (start, mut share) = (world_pose(self.game.graph(), node), 0.0);
        self.watch(1.0, |stage| {
            share += DT;
            let (position, rotation) = (
                start.position + travel * share,
                Quat::from_rotation_y(turn * share) * start.rotation,
            );
            engine::set_world_pose(stage.graph(), node, &Pose { position, rotation });
        });
    }
}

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

/// A character that has ridden a slanted lift for a second.
fn on_a_lift(player: PlayerBuilder, speed: f32) -> (Stage, Handle<Node>) {
    let (mut stage, lift) = Stage::new(player, |graph| {
        let mut mover = PlatformMover::default();
        (*mover.waypoints, *mover.speed, *mover.eased, *mover.wait_seconds) =
            (vec![vec3(30.0, 40.0, 0.0).into()], speed, false, 0.0);
        let lift = block(graph, Stuff::Box, [-3.0, -0.3, -3.0], [3.0, 0.0, 3.0]).body;
        graph[lift].add_script(mover);
        lift
    });
    stage.run(1.0);
    stage.landing_speeds();
    (stage, lift)
}

impl Stage {
    /// Where the model is drawn, from where `deck` is.
    fn drawn_on(&self, deck: Handle<Node>) -> Vec3 {
        let graph = self.game.graph();
        (graph[self.player.skin].global_position() - graph[deck].global_position()).into()
    }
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

#[test]
fn blows_that_follow_a_teleport_add_up() {
    let mut stage = Stage::on_floor(npc());
    stage.character().teleport(Vec3::Y * 20.0, Vec3::Z);
    for it in [Vec3::Y * 4.0, Vec3::Y * 6.0] {
        stage.character().push(it);
    }
    near(stage.peak(1.0), 20.0 + 10.0 * 10.0 / (2.0 * GRAVITY), 0.01);
}

#[test]
fn it_tells_how_fast_it_fell_into_a_hang() {
    let mut stage = Stage::dropped(npc(), Stuff::Box).0;
    stage.character().teleport(HANGING + Vec3::Y * 18.0, Vec3::Z);
    stage.until(State::Hang);
    stage.run(0.5);
    near(stage.character().caught_speed(), (2.0 * GRAVITY * 18.0).sqrt(), 1.0);
}

#[rstest]
fn the_body_can_become_kinematic_and_dynamic_again_in_a_stride(
    #[values(false, true)] ends_dynamic: bool,
) {
    let mut stage = Stage::on_floor(npc());
    stage.input().movement = Vec3::Z;
    stage.run(0.5);
    let start = stage.feet();
    for is_kinematic in [true, !ends_dynamic] {
        stage.character().kinematic.set_value_and_mark_modified(is_kinematic);
        stage.run(0.5);
    }
    near_point(stage.feet(), start + Vec3::Z * 5.0, 0.002);
    let body = stage.game.graph()[stage.player.body].as_rigid_body();
    assert_eq!(body.body_type() == RigidBodyType::Dynamic, ends_dynamic);
}

#[test]
fn a_kinematic_character_is_no_platform_to_another() {
    let mut stage = Stage::on_floor(npc());
    let other = npc().kinematic().at(Vec3::Z * -3.0).build(stage.graph()).body;
    stage.script::<Character>(other).input_mut().movement = Vec3::Z;
    stage.run(2.0);
    near_point(stage.feet(), Vec3::ZERO, 0.05);
    assert!(stage.place(other).distance(stage.feet()) > 0.59);
}

/// The usual wall on a deck that travels and turns, with a character that starts at `feet`.
fn aboard(player: PlayerBuilder, feet: Vec3) -> (Stage, Handle<Node>) {
    let (mut stage, deck) = Stage::new(player.at(feet), |graph| {
        let (deck, wall) = (floor(graph), wall(graph, Stuff::Box));
        graph.link_nodes(wall.collider, deck.body);
        let mut mover = PlatformMover::default();
        (*mover.waypoints, *mover.speed, *mover.spin) =
            (vec![(Vec3::X * 900.0).into()], 3.0, (Vec3::Y * 40.0).into());
        (*mover.eased, *mover.wait_seconds) = (false, 0.0);
        graph[deck.body].add_script(mover);
        deck.body
    });
    stage.run(1.5);
    (stage, deck)
}

impl Stage {
    /// Where `node` is in the space of a `deck`.
    fn pose_on(&self, deck: Handle<Node>, node: Handle<Node>) -> Pose {
        world_pose(self.game.graph(), deck).inverse().place(&world_pose(self.game.graph(), node))
    }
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
fn a_mantle_tells_the_speed_of_the_fall_that_it_ends() {
    let mut stage = Stage::on_floor(npc());
    block(stage.graph(), Stuff::Box, [-3.0, 0.0, FACE], [3.0, 1.4, 9.0]);
    stage.character().teleport(Vec3::Y * 19.0, Vec3::Z);
    stage.watch(1.5, |stage| {
        if stage.feet().y < 1.4 {
            (stage.input().movement, stage.input().climb) = (Vec3::Z, true);
        }
    });
    assert_eq!(stage.character().state(), State::Climb);
    near(stage.character().caught_speed(), (2.0 * GRAVITY * 18.0).sqrt(), 1.0);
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
    crate::saving::load(&mut stage.game, include_str!("../fixtures/lift.0.3.rgs"));
    stage.run(1.0);
    let saved = serde_json::from_str(include_str!("../fixtures/on-the-lift.0.3.json")).unwrap();
    stage.character().restore(&saved).unwrap();
    stage.run(0.5);
    near_point(stage.drawn_on(lift), Vec3::ZERO, 2e-3);
}
