//! Characters that are copied while they run, and prefabs.

use fyrox::graph::NodeMapping;
use fyrox::resource::model::{Model, ModelResource, ModelResourceExtension};

use crate::stage::*;

impl Stage {
    fn skin_front(&mut self, body: Handle<Node>) -> Vec3 {
        let skin = *self.script::<Character>(body).skin;
        world_pose(self.graph(), skin).rotation * Vec3::Z
    }
}

pub fn copy_into(source: &Graph, node: Handle<Node>, graph: &mut Graph) -> Handle<Node> {
    source.copy_node(node, graph, false, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {}).0
}

fn walking_along_x() -> Stage {
    let mut stage = Stage::on_floor(npc());
    stage.input().movement = Vec3::X;
    stage.run(0.5);
    stage
}

#[rstest]
fn a_prefab_faces_its_heading_at_any_yaw(#[values(90.0, 179.99, 180.0, -180.0)] yaw: f32) {
    let mut prefab = Scene::new();
    npc().build(&mut prefab.graph);
    let prefab = ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, prefab));
    let (mut stage, turn) = (Stage::on_floor(npc()), Quat::from_rotation_y(yaw.to_radians()));
    let root = prefab.instantiate_at(stage.game.scene_mut(), (Vec3::X * 5.0).into(), turn.into());
    let body = stage.graph()[root].children()[0];
    stage.run(0.5);
    near_point(stage.skin_front(body), turn * Vec3::Z, 0.005);
    stage.script::<Character>(body).input_mut().movement = Vec3::X;
    stage.run(2.0);
    near_point(stage.skin_front(body), Vec3::X, 0.005);
}

#[rstest]
fn a_character_carried_into_another_scene_takes_none_of_its_nodes(#[values(0, 6)] blocks: u8) {
    let (mut stage, mut next) = (walking_along_x(), Scene::new());
    floor(&mut next.graph);
    for x in (10..10 + blocks).map(f32::from) {
        block(&mut next.graph, Stuff::Box, [x, 0.0, 0.0], [x + 1.0, 1.0, 1.0]);
    }
    let copy = copy_into(stage.game.graph(), stage.player.body, &mut next.graph);
    let links = |graph: &Graph| Vec::from_iter(graph.pair_iter().map(|(at, it)| (at, it.parent())));
    let before = links(&next.graph);
    stage.game.play(next);
    stage.player.body = copy;
    stage.input().movement = Vec3::Z;
    stage.watch(1.0, |stage| near(stage.feet().y, 0.0, 0.005));
    near_point(stage.skin_front(copy), Vec3::Z, 0.001);
    assert_eq!(links(stage.graph()), before);
}

#[test]
fn a_twin_in_the_same_scene_is_its_own() {
    let mut stage = walking_along_x();
    let original = stage.player.body;
    // Fyrox's `copy_node_inplace` copies each child twice, and remaps handles to the stray copy.
    let source = stage.game.scene().clone_one_to_one().0;
    let twin = copy_into(&source.graph, original, stage.graph());
    stage.graph()[twin].set_position((Vec3::Z * 5.0).into());
    stage.script::<Character>(twin).input_mut().movement = Vec3::Z;
    stage.run(1.0);
    for (body, heading) in [(original, Vec3::X), (twin, Vec3::Z)] {
        near_point(stage.skin_front(body), heading, 0.001);
        let anchor = stage.script::<Character>(body).anchor();
        assert_eq!(stage.graph()[anchor].parent(), body);
    }
}

#[test]
fn a_copy_of_the_whole_scene_goes_on_with_a_climb() {
    let (mut stage, _) = Stage::hanging(npc());
    stage.input().climb = true;
    stage.run(0.4);
    let copy = stage.game.scene().clone_one_to_one().0;
    stage.game.play(copy);
    stage.watch(0.4, |stage| assert_eq!(stage.character().state(), State::Climb));
    stage.until(State::Idle);
    near_point(stage.feet(), ON_TOP, 0.01);
}

#[rstest]
fn a_crowd_that_appears_on_one_spot_spreads_out_on_the_ground(
    #[values(2, 12, 30)] count: usize,
    #[values(false, true)] is_terrain: bool,
) {
    let spot = vec3(16.0, 0.0, 16.0);
    let (mut stage, ()) = Stage::new(npc().at(Vec3::ONE.with_y(0.0)), |graph| {
        let corners = [[0.0, 0.0], [0.0, 32.0], [32.0, 32.0], [32.0, 0.0]];
        let ground = if is_terrain {
            terrain(graph, 1, 32.0, 32, |_, _| 0.0)
        } else {
            mesh(graph, &corners.map(|[x, z]| vec3(x, 0.0, z)), &[[0, 1, 2], [0, 2, 3]])
        };
        make_solid(graph, ground).unwrap();
    });
    stage.run(0.2);
    let crowd: Vec<_> = (0..count).map(|_| npc().at(spot).build(stage.graph()).body).collect();
    stage.run(6.0);
    let places: Vec<_> = crowd.iter().map(|&body| stage.place(body)).collect();
    for (index, place) in places.iter().enumerate() {
        near(place.y, 0.0, 0.01);
        let nearest = places[..index].iter().map(|it| it.distance(*place)).fold(9.0, f32::min);
        assert!(nearest > 0.59, "{place} is {nearest} m from another");
        let mut events = stage.script::<Character>(crowd[index]).take_events();
        assert!(!events.any(|event| event == Event::Crushed));
    }
}
