//! Making what is drawn solid.

use fyrox_adapter::engine::world_matrix;

use crate::stage::*;

fn group(graph: &mut Graph, child: Handle<Node>) -> Handle<Node> {
    PivotBuilder::new(BaseBuilder::new().with_name("Group").with_child(child))
        .build(graph)
        .transmute()
}

fn pose(graph: &mut Graph, node: Handle<Node>, scale: [f32; 3], [yaw, pitch]: [f32; 2]) {
    let rotation =
        Quat::from_rotation_y(yaw.to_radians()) * Quat::from_rotation_x(pitch.to_radians());
    graph[node]
        .local_transform_mut()
        .set_position(vec3(5.0, 1.0, -2.0).into())
        .set_scale(scale.into())
        .set_rotation(rotation.into());
}

fn played(scene: Scene) -> Headless {
    let mut game = Headless::new(scene);
    game.warm_up(DT);
    game
}

#[rstest]
fn it_is_solid_just_where_it_is_drawn(
    #[values(([1.0; 3], [0.0, 0.0]), ([2.0; 3], [180.0, 0.0]), ([3.0, 0.5, 1.0], [40.0, 25.0]), ([-1.0, 1.0, 1.0], [0.0; 2]))]
    own: ([f32; 3], [f32; 2]),
    #[values(([1.0; 3], [30.0, 0.0]), ([1.0; 3], [180.0, 0.0]), ([2.0, 1.0, 0.5], [70.0, 10.0]))]
    above: ([f32; 3], [f32; 2]),
) {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let mesh = cube(graph, Vec3::splat(2.0));
    let model = group(graph, mesh);
    let parent = group(graph, model);
    pose(graph, model, own.0, own.1);
    pose(graph, parent, above.0, above.1);
    let drawn = world_matrix(graph, mesh);
    make_solid(graph, model).unwrap();
    assert!(world_matrix(graph, mesh).abs_diff_eq(drawn, 1e-4));
    let game = played(scene);
    for [x, z] in [[0.9, 0.8], [-0.9, 0.8], [0.8, -0.9]] {
        is_solid_at(game.graph(), drawn.transform_point3(vec3(x, 1.0, z)));
    }
}

#[test]
fn the_model_moves_with_its_body() {
    let mut scene = Scene::new();
    let mesh = cube(&mut scene.graph, Vec3::splat(2.0));
    let body = make_solid(&mut scene.graph, mesh).unwrap();
    let mut game = played(scene);
    game.graph_mut()[body].set_position_xyz(9.0, 3.0, 0.0);
    game.warm_up(DT);
    assert_eq!(world_pose(game.graph(), mesh).position, vec3(9.0, 3.0, 0.0));
    is_solid_at(game.graph(), vec3(9.3, 4.0, 0.1));
}

#[test]
fn a_terrain_is_solid_just_where_it_is_drawn() {
    let mut scene = Scene::new();
    let hills = terrain(&mut scene.graph, 2, 8.0, 8, |x, z| 0.1 * x + 0.2 * z);
    pose(&mut scene.graph, hills, [2.0, 3.0, 0.5], [180.0, 0.0]);
    let drawn = world_matrix(&scene.graph, hills);
    make_solid(&mut scene.graph, hills).unwrap();
    let game = played(scene);
    for [x, z] in [[0.3, 0.4], [15.5, 1.2], [3.3, 15.6]] {
        is_solid_at(game.graph(), drawn.transform_point3(vec3(x, 0.1 * x + 0.2 * z, z)));
    }
}

#[test]
fn only_what_is_not_solid_yet_is_added() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let (old, new, root) = (cube(graph, Vec3::ONE), cube(graph, Vec3::ONE), graph.get_root());
    make_solid(graph, old).unwrap();
    PlayerBuilder::new().build(graph);
    let body = make_solid(graph, root).unwrap();
    let (_, collider) = graph.find_component::<Collider>(body).unwrap();
    assert_eq!(sources_of(collider.shape()), [GeometrySource(new)]);
}

#[test]
fn the_picture_of_water_is_left_out() {
    let mut stage = Stage::on_floor(npc());
    let pool = stage.prop(true, [2.0; 3], [4.0; 3], Volume::default()).body;
    let graph = stage.graph();
    let (picture, wall, root) = (cube(graph, Vec3::ONE), cube(graph, Vec3::ONE), graph.get_root());
    graph.link_nodes(picture, pool);
    let body = make_solid(graph, root).unwrap();
    let (_, collider) = graph.find_component::<Collider>(body).unwrap();
    assert_eq!(sources_of(collider.shape()), [GeometrySource(wall)]);
}

#[rstest]
#[case::no_node(|_: &mut Graph| Handle::NONE, SolidError::NoNode)]
#[case::no_triangles(|graph: &mut Graph| mesh(graph, &[Vec3::X], &[]), SolidError::NoGeometry("Mesh".into()))]
#[case::solid(|graph: &mut Graph| floor(graph).body, SolidError::AlreadySolid("Block".into()))]
#[case::a_bad_index(|graph: &mut Graph| mesh(graph, &Vec3::AXES, &[[0, 1, 3]]), SolidError::DamagedMesh("Mesh".into()))]
#[case::no_number(|graph: &mut Graph| mesh(graph, &[Vec3::X, Vec3::Y, Vec3::NAN], &[[0, 1, 2]]), SolidError::DamagedMesh("Mesh".into()))]
#[case::scaled_terrain(
    |graph: &mut Graph| {
        let hills = terrain(graph, 1, 8.0, 8, |_, _| 0.0);
        let parent = group(graph, hills);
        graph[parent].set_uniform_scale(2.0);
        parent
    },
    SolidError::ScaledTerrain("Hills".into())
)]
fn a_refusal_names_its_cause_and_changes_nothing(
    #[case] build: fn(&mut Graph) -> Handle<Node>,
    #[case] error: SolidError,
) {
    let mut graph = Graph::new();
    let node = build(&mut graph);
    let before = graph.node_count();
    assert_eq!((make_solid(&mut graph, node), graph.node_count()), (Err(error), before));
}
