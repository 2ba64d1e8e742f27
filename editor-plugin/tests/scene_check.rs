//! The scene check, and its fixes with their undo.

use editor_plugin::check::{Finding, findings};
use fyrox::core::algebra::Vector3;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::GeometrySource;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{CUBE, SurfaceBuilder};
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox::scene::terrain::TerrainBuilder;
use fyrox_adapter::engine::Headless;
use fyrox_adapter::{
    Character, Humanoid, PlatformMover, Player, PlayerBuilder, Rail, Rope, RouteLink, SideScroller,
    Spring, SurfaceMarker, Teleporter, Trigger, TriggerEffect, Volume,
};
use fyroxed_base::command::CommandTrait;
use fyroxed_base::message::MessageSender;
use fyroxed_base::scene::commands::GameSceneContext;
use rstest::rstest;

/// A sound scene: a player, and a box under a pivot with a child that stands for its mesh.
struct Parts {
    player: Player,
    pivot: Handle<Node>,
    body: Handle<Node>,
    collider: Handle<Node>,
    mesh: Handle<Node>,
}

fn sound_scene() -> (Scene, Parts) {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let mesh: Handle<Node> = PivotBuilder::new(BaseBuilder::new()).build(graph).transmute();
    graph[mesh].set_position_xyz(1.0, 2.0, 3.0);
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Shape"))
        .with_shape(ColliderShape::cuboid(1.0, 1.0, 1.0))
        .build(graph)
        .transmute();
    let body = RigidBodyBuilder::new(
        BaseBuilder::new().with_name("Box").with_child(collider).with_child(mesh),
    );
    let body = body.with_body_type(RigidBodyType::Static).build(graph).transmute();
    let pivot = PivotBuilder::new(BaseBuilder::new().with_name("Arm").with_child(body))
        .build(graph)
        .transmute();
    let player = PlayerBuilder::new().build(graph);
    (scene, Parts { player, pivot, body, collider, mesh })
}

fn check(scene: &Scene) -> Vec<Finding> {
    findings(&scene.graph, scene.graph.get_root())
}

fn in_editor(scene: &mut Scene, act: impl FnOnce(&mut GameSceneContext)) {
    let (mut game, (sender, _receiver)) = (Headless::new(Scene::new()), std::sync::mpsc::channel());
    let (mut root, engine) = (scene.graph.get_root(), game.engine_mut());
    let (resources, types) =
        (engine.resource_manager.clone(), engine.serialization_context.clone());
    GameSceneContext::exec(
        &mut Default::default(),
        scene,
        &mut root,
        &mut Default::default(),
        MessageSender(sender),
        resources,
        types,
        act,
    );
}

#[test]
fn a_sound_scene_has_no_findings() {
    let (mut scene, parts) = sound_scene();

    scene.graph[parts.player.body].set_uniform_scale(2.0);
    scene.graph[parts.player.body].set_rotation_y(std::f32::consts::PI);
    assert!(check(&scene).is_empty(), "{:?}", check(&scene));
}

fn character<'a>(graph: &'a mut Graph, parts: &Parts) -> &'a mut Character {
    graph.try_get_script_of_mut(parts.player.body).unwrap()
}

#[rstest]
#[case::no_collider(|graph: &mut Graph, parts: &Parts| graph.remove_node(parts.player.collider), "\"Player\" has no collider", true)]
#[case::no_skin(|graph: &mut Graph, parts: &Parts| *character(graph, parts).skin = Handle::NONE, "\"Player\" has no skin", true)]
#[case::a_bad_setting(|graph: &mut Graph, parts: &Parts| *character(graph, parts).settings.walk.speed = -1.0, "`walk.speed` is -1", false)]
#[case::no_camera(|graph: &mut Graph, parts: &Parts| graph.remove_node(parts.player.camera), "has no Camera", false)]
#[case::under_a_platform(|graph: &mut Graph, parts: &Parts| graph.link_nodes(parts.player.body, parts.body), "is under the body \"Box\"", false)]
#[case::solid_water(|graph: &mut Graph, parts: &Parts| graph[parts.body].add_script(Volume::water()), "needs a sensor", true)]
#[case::a_spring_on_a_pivot(|graph: &mut Graph, parts: &Parts| graph[parts.pivot].add_script(Spring::default()), "has no collider to work with", false)]
#[case::a_rail_of_no_points(|graph: &mut Graph, parts: &Parts| graph[parts.collider].add_script(Rail::default()), "has no length", false)]
#[case::a_rail_on_a_body(|graph: &mut Graph, parts: &Parts| graph[parts.body].add_script(Rail::through([glam::Vec3::ZERO, glam::Vec3::X])), "is not a collider", false)]
#[case::a_rope_of_no_length(|graph: &mut Graph, parts: &Parts| graph[parts.collider].add_script(Rope::new(0.0)), "has no length", false)]
#[case::a_tilted_rope(|graph: &mut Graph, parts: &Parts| { graph[parts.collider].add_script(Rope::new(5.0)); graph[parts.pivot].set_rotation_x(0.5) }, "straight down", false)]
#[case::a_fixed_block(|graph: &mut Graph, parts: &Parts| graph[parts.body].add_script(SurfaceMarker::with_tag("block")), "Make its body dynamic", false)]
#[case::bars_of_air(|graph: &mut Graph, parts: &Parts| { graph[parts.collider].as_collider_mut().set_is_sensor(true); graph[parts.body].add_script(SurfaceMarker::with_tag("bars")) }, "nothing to hold", false)]
#[case::a_link_to_nowhere(|graph: &mut Graph, parts: &Parts| graph[parts.pivot].add_script(RouteLink::default()), "leads nowhere", false)]
#[case::a_link_by_no_move(|graph: &mut Graph, parts: &Parts| graph[parts.pivot].add_script(RouteLink::new(parts.mesh, "Rol")), "\"rol\", which is not registered", false)]
#[case::a_teleporter_to_nowhere(|graph: &mut Graph, parts: &Parts| { graph[parts.collider].as_collider_mut().set_is_sensor(true); graph[parts.body].add_script(Teleporter::default()) }, "leads nowhere", false)]
#[case::hollow_water(|graph: &mut Graph, parts: &Parts| { add_mesh(graph, parts); graph[parts.collider].as_collider_mut().set_is_sensor(true); graph[parts.body].add_script(Volume::water()) }, "no inside", false)]
#[case::a_switch_for_nothing(|graph: &mut Graph, parts: &Parts| { let mut it = Trigger::default(); *it.effect = TriggerEffect::SwitchOn; graph[parts.body].add_script(it) }, "no Target", false)]
#[case::a_lock_on_scenery(|graph: &mut Graph, parts: &Parts| graph[parts.body].add_script(SideScroller::default()), "finds no character", false)]
#[case::a_mover_on_a_pivot(|graph: &mut Graph, parts: &Parts| graph[parts.pivot].add_script(PlatformMover::default()), "\"Arm\" is not a rigid body", false)]
#[case::a_loose_collider(|graph: &mut Graph, parts: &Parts| graph.link_nodes(parts.collider, parts.pivot), "\"Shape\" does nothing", false)]
#[case::a_scaled_body(|graph: &mut Graph, parts: &Parts| graph[parts.body].set_scale_xyz(2.0, 3.0, 4.0), "is drawn at [2.00, 3.00, 4.00] times", true)]
#[case::a_height_field_off_its_terrain(|graph: &mut Graph, parts: &Parts| add_terrain(graph, parts), "from where it is drawn", true)]
#[case::a_scaled_ancestor(|graph: &mut Graph, parts: &Parts| { graph[parts.pivot].set_name("Props"); graph[parts.pivot].set_uniform_scale(2.0) }, "\"Props\" is scaled", false)]
#[case::a_mesh_body_under_a_scaled_parent(
    |graph: &mut Graph, parts: &Parts| {
        add_mesh(graph, parts);
        graph[parts.body].set_position_xyz(5.0, 0.0, 0.0);
        graph[parts.pivot].set_uniform_scale(2.0);
    },
    "up to 5.00 m from where it is drawn, since \"Arm\" is scaled",
    false
)]
#[case::a_stretched_and_tilted_mesh_body(
    |graph: &mut Graph, parts: &Parts| {
        add_mesh(graph, parts);
        graph[parts.body].set_scale_xyz(12.0, 0.3, 1.0);
        graph[parts.body].set_rotation_x(0.5);
    },
    "since \"Box\" is scaled",
    true
)]
#[case::a_terrain_under_a_scaled_node(
    |graph: &mut Graph, parts: &Parts| {
        add_terrain(graph, parts);
        let (terrain, _) = graph.find_by_name_from_root("Hills").unwrap();
        graph.link_nodes(terrain, parts.pivot);
        graph[parts.pivot].set_scale_xyz(1.0, 3.0, 1.0);
    },
    "the terrain \"Hills\" is drawn at another size",
    false
)]
#[case::a_half_turn(|graph: &mut Graph, parts: &Parts| graph[parts.body].set_rotation_y(std::f32::consts::PI), "garbles the rotation of the body \"Box\"", true)]
#[case::a_half_turned_checkpoint(|graph: &mut Graph, parts: &Parts| { graph[parts.body].add_script(fyrox_adapter::Checkpoint::default()); graph[parts.body].set_rotation_y(std::f32::consts::PI) }, "garbles the rotation", false)]
fn a_mistake_is_found_and_its_fix_can_be_undone(
    #[case] spoil: fn(&mut Graph, &Parts),
    #[case] message: &str,
    #[case] has_fix: bool,
) {
    let (mut scene, parts) = sound_scene();
    spoil(&mut scene.graph, &parts);
    let drawn = |scene: &mut Scene| {
        scene.graph.update_hierarchical_data();
        scene.graph[parts.mesh].global_transform()
    };
    let ([finding], before) = (<[Finding; 1]>::try_from(check(&scene)).unwrap(), drawn(&mut scene));
    assert!(finding.message.contains(message) && finding.fix.is_some() == has_fix, "{finding:?}");
    let Some(mut fix) = finding.fix.map(|fix| fix.into_command()) else { return };

    in_editor(&mut scene, |context| fix.execute(context));
    assert!(check(&scene).is_empty(), "{:?}", check(&scene));
    assert!((drawn(&mut scene) - before).amax() < 1e-5, "the fix moved what is drawn");
    in_editor(&mut scene, |context| fix.revert(context));
    assert_eq!(check(&scene)[0].message, finding.message);
    in_editor(&mut scene, |context| fix.finalize(context));
}

#[test]
fn a_humanoid_with_a_bone_from_elsewhere_is_told_and_can_be_filled_in() {
    let (mut scene, parts) = sound_scene();
    let mut script = Humanoid::default();
    *script.bones.head = parts.mesh;
    scene.graph[parts.player.body].add_script(script);
    let mut found = check(&scene);
    assert!(
        found.len() == 2 && found[1].message.contains("is not posed as a humanoid"),
        "{found:?}"
    );
    assert!(found[0].message.contains("The bone for the head is no part"), "{found:?}");
    let mut fix = found.remove(0).fix.unwrap().into_command();
    in_editor(&mut scene, |context| fix.execute(context));
    assert_eq!(check(&scene).len(), 1);
    in_editor(&mut scene, |context| fix.revert(context));
    assert_eq!(check(&scene).len(), 2);
}

#[test]
fn a_baked_scale_sizes_the_shape() {
    let (mut scene, parts) = sound_scene();
    scene.graph[parts.body].set_scale_xyz(2.0, 3.0, 4.0);
    scene.graph[parts.collider].set_position_xyz(0.0, 1.0, 0.0);
    let mut fix = check(&scene).remove(0).fix.unwrap().into_command();
    in_editor(&mut scene, |context| fix.execute(context));
    let collider = scene.graph[parts.collider].as_collider();
    assert_eq!(
        (collider.shape(), **collider.local_transform().position()),
        (&ColliderShape::cuboid(2.0, 3.0, 4.0), Vector3::y() * 3.0)
    );
}

/// Gives the box's collider the shape of a terrain whose middle is elsewhere.
fn add_terrain(graph: &mut Graph, parts: &Parts) {
    let terrain = TerrainBuilder::new(BaseBuilder::new().with_name("Hills"))
        .with_width_chunks(0..1)
        .with_length_chunks(0..1)
        .build(graph);
    let (collider, _) = graph.find_by_name(parts.body, "Shape").unwrap();
    let shape = ColliderShape::heightfield(GeometrySource(terrain.to_base()));
    graph[collider].as_collider_mut().set_shape(shape);
}

/// Gives the box's collider the shape of a mesh under its body.
fn add_mesh(graph: &mut Graph, parts: &Parts) {
    let surfaces = vec![SurfaceBuilder::new(CUBE.resource()).build()];
    let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(surfaces).build(graph);
    graph.link_nodes(mesh, parts.body);
    let shape = ColliderShape::trimesh(vec![GeometrySource(mesh.to_base())]);
    graph[parts.collider].as_collider_mut().set_shape(shape);
}

#[test]
fn a_scale_that_physics_gets_right_is_no_mistake() {
    let (mut scene, parts) = sound_scene();
    add_mesh(&mut scene.graph, &parts);
    scene.graph[parts.body].set_scale_xyz(2.0, 3.0, 4.0);
    assert!(check(&scene).is_empty(), "{:?}", check(&scene));
}
