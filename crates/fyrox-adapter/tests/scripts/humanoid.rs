//! The Humanoid script.

use pose_core::{Extremity, Joint, Motion, Side};

use crate::copies::copy_into;
use crate::puppet::*;
use crate::saving::reloaded;
use crate::stage::*;

/// The height of the puppet's head joint, as a share of its own.
const HEAD: f32 = 78.0 / PUPPET_HEIGHT;

/// How far a figure that stands moves its head, and turns it, as it shifts its weight.
const IDLE_SWAY: f32 = 0.05;
const IDLE_GLANCE: f32 = 0.1;

/// An NPC at `feet` by the usual wall, whose model is made by `make`.
fn dressed(feet: Vec3, make: impl FnOnce(&mut Graph) -> Handle<Node>) -> (Stage, Block) {
    fyrox::core::log::Log::set_log_info(false);
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let (_, wall, model) = (floor(graph), wall(graph, Stuff::Box), make(graph));
    let player = npc().at(feet).with_humanoid(model).build(graph);
    (Stage { game: Headless::new(scene), player }, wall)
}

fn standing(make: impl FnOnce(&mut Graph) -> Handle<Node>) -> Stage {
    dressed(Vec3::Z * -9.0, make).0
}

fn hanging() -> (Stage, Block) {
    let (mut stage, wall) = dressed(HANGING + Vec3::Y * 0.4, puppet);
    stage.until(State::Hang);
    stage.run(1.5);
    (stage, wall)
}

fn with_clips(graph: &mut Graph) -> Handle<Node> {
    let model = puppet(graph);
    let head = graph.find_by_name(model, "head").unwrap().0;
    add_clips(graph, model, head, &[("Attack", 1.0), ("Idle_Loop", 0.6), ("Mope", -0.6)]);
    model
}

#[test]
fn one_call_makes_a_player_where_the_model_stood_and_shows_its_guesses() {
    let graph = &mut Graph::new();
    let model = with_clips(graph);
    graph[model].set_position_xyz(1.0, 2.0, 3.0);
    let player = make_playable(graph, model);
    near_point(world_pose(graph, player.body).position, vec3(1.0, 2.0, 3.0), 1e-5);
    assert!(graph[player.body].has_script::<PlayerInput>() && graph[model].parent() == player.skin);
    let script = graph.try_get_script_of::<Humanoid>(player.body).unwrap();
    assert_eq!(script.found, "Found all 15 joints. Picked 1 of 3 clips.");
    assert_eq!(
        (graph[*script.bones.left_elbow].name(), script.clips.idle.name.as_str()),
        ("forearm.l", "Idle_Loop")
    );
    near_point(
        world_pose(graph, *script.bones.left_shoulder).position,
        vec3(1.18, 3.46, 3.0),
        1e-3,
    );
}

#[rstest]
#[case(Fit::ModelToBody, 1.8, 1.8)]
#[case(Fit::BodyToModel, 1.35, 1.35)]
#[case(Fit::Neither, 1.35, 1.8)]
fn the_model_or_the_body_is_fitted(#[case] fit: Fit, #[case] drawn: f32, #[case] body: f32) {
    let mut stage = standing(puppet);
    let model = *stage.humanoid().model;
    stage.graph()[model].set_uniform_scale(1.35 / PUPPET_HEIGHT);
    *stage.humanoid().fit = fit;
    for _ in 0..2 {
        stage.run(0.5);
        near(stage.drawn(Joint::Head).y, HEAD * drawn, 0.02);
        near(stage.character().effective_settings().body.height, body, 1e-3);
        stage = reloaded(stage);
    }
}

#[test]
fn it_is_never_shown_in_a_t() {
    let mut stage = standing(puppet);
    stage.watch(0.2, |stage| {
        assert!(
            stage.drawn(Joint::Wrist(Side::Left)).y
                < stage.drawn(Joint::Shoulder(Side::Left)).y - 0.4
        );
    });
}

#[rstest]
fn hands_stay_put_on_a_ledge_that_moves_and_turns(#[values(false, true)] is_by_transform: bool) {
    let (mut stage, wall) = hanging();
    if !is_by_transform {
        stage.graph()[wall.body].add_script(PlatformMover::turning(25.0));
    }
    let mut places = Vec::new();
    stage.watch(2.5, |stage| {
        let (wrist, graph) = (stage.drawn(Joint::Wrist(Side::Left)), stage.graph());
        let drawn = glam::Mat4::from(graph[wall.body].global_transform());
        places.push(drawn.inverse().transform_point3(wrist));
        if is_by_transform {
            graph[wall.body].local_transform_mut().offset((Vec3::X * 2.0 * DT).into());
        }
    });
    near_point(places[30], vec3(0.22, TOP, FACE), 0.1);
    for &place in &places[30..] {
        near_point(place, places[30], 0.005);
    }
    assert!(stage.feet().x.abs() > 0.05);
}

#[test]
fn plants_tell_each_hand_and_step_once_with_its_collider() {
    let (mut stage, wall) = dressed(HANGING + Vec3::Y * 0.4, puppet);
    let mut plants = Vec::new();
    stage.watch(1.5, |stage| plants.extend_from_slice(stage.humanoid().plants()));
    let hands: Vec<_> = plants.iter().filter(|it| it.extremity == Extremity::Hand).collect();
    assert_eq!((hands.len(), plants.len()), (2, 4));
    assert!(plants.iter().all(|it| collider_of(it.collider) == wall.collider));
    near_point(hands[0].point, vec3(0.22, TOP, FACE), 0.05);
}

#[rstest]
#[case::guessed("", ClipStyle::Automatic, 0.6)]
#[case::corrected("Mope", ClipStyle::Clip, -0.6)]
#[case::turned_off("Mope", ClipStyle::Posed, 0.0)]
fn a_clip_can_be_corrected_or_turned_off(
    #[case] name: &str,
    #[case] style: ClipStyle,
    #[case] look: f32,
) {
    let mut stage = standing(with_clips);
    let idle = &mut stage.humanoid().clips.idle;
    (*idle.name, *idle.style) = (name.to_owned(), style);
    stage.run(1.0);
    near(stage.gaze(), look, IDLE_GLANCE);
    assert_eq!(stage.humanoid().clip(), (look != 0.0).then_some(Motion::Idle));
}

#[rstest]
#[case::a_clip_that_it_lacks(|it: &mut Humanoid, _| *it.clips.run.name = "Dart".into(), "has no clip \"Dart\"")]
#[case::a_bone_of_another(|it: &mut Humanoid, other| *it.bones.head = other, "The bone for the head is no part")]
fn a_bad_correction_is_told_once_and_guessed(
    #[case] spoil: fn(&mut Humanoid, Handle<Node>),
    #[case] told: &str,
) {
    let mut stage = standing(puppet);
    let body = stage.player.body;
    spoil(stage.humanoid(), body);
    let lines = logged(|| stage.run(0.5));
    assert!(lines.len() == 1 && lines[0].contains(told), "{lines:?}");
    near(stage.drawn(Joint::Head).y, HEAD * 1.8, 0.02);
}

#[test]
fn what_is_no_humanoid_gets_one_message_and_plays_its_own_clips() {
    let mut stage = standing(|graph| {
        let slime = cube(graph, Vec3::splat(10.0));
        let model =
            PivotBuilder::new(BaseBuilder::new().with_name("Slime").with_child(slime)).build(graph);
        add_clips(graph, model.transmute(), slime, &[("idle", 0.5), ("run", -0.5)]);
        model.transmute()
    });
    let slime = stage.game.graph().find_by_name(stage.player.skin, "Mesh").unwrap().0;
    let lines = logged(|| {
        for (movement, turn) in [(Vec3::ZERO, 0.5), (Vec3::Z, -0.5)] {
            stage.input().movement = movement;
            stage.run(0.5);
            near(world_pose(stage.graph(), slime).rotation.to_scaled_axis().y, turn, 0.01);
        }
    });
    assert!(
        lines.len() == 1 && lines[0].contains("\"Slime\" is not posed as a humanoid"),
        "{lines:?}"
    );
    near_point(stage.place(slime), stage.feet() + Vec3::Y * 0.9, 0.01);
}

#[test]
fn a_model_that_is_removed_is_told_once_and_another_can_be_put_on() {
    let mut stage = standing(puppet);
    stage.run(0.3);
    let (model, skin) = (*stage.humanoid().model, stage.player.skin);
    stage.graph().remove_node(model);
    assert_eq!(logged(|| stage.run(0.3)).len(), 1);
    let other = with_clips(stage.graph());
    stage.graph().link_nodes(other, skin);
    *stage.humanoid() = Humanoid::new(other);
    stage.run(0.5);
    near(stage.gaze(), 0.6, 0.04);
}

#[test]
fn a_game_that_is_saved_in_a_hang_keeps_the_models_bind_pose() {
    let mut stage = reloaded(hanging().0);
    stage.run(0.2);
    near(stage.drawn(Joint::Wrist(Side::Left)).y, TOP, 0.06);
    stage.input().climb = true;
    stage.run(2.0);
    near_point(stage.drawn(Joint::Head), ON_TOP + Vec3::Y * HEAD * 1.8, IDLE_SWAY);
}

#[test]
fn a_copy_poses_its_own_model() {
    let (mut stage, _) = hanging();
    let original = stage.player.body;
    let source = stage.game.scene().clone_one_to_one().0;
    stage.player.body = copy_into(&source.graph, original, stage.graph());
    stage.character().teleport(Vec3::Z * -9.0, Vec3::Z);
    stage.run(1.0);
    near_point(stage.drawn(Joint::Head), vec3(0.0, HEAD * 1.8, -9.0), IDLE_SWAY);
    stage.player.body = original;
    near(stage.drawn(Joint::Wrist(Side::Left)).y, TOP, 0.06);
}

#[test]
fn posing_does_not_change_how_it_moves() {
    let feet = vec3(0.0, HANGING.y + 0.4, 0.0);
    let [posed, bare] =
        [dressed(feet, puppet).0, Stage::dropped(npc(), Stuff::Box).0].map(|mut stage| {
            stage.input().shimmy = 1.0;
            stage.run(1.0);
            stage.input().climb = true;
            stage.run(0.8);
            stage.feet()
        });
    assert_eq!(posed, bare);
}
