//! Each trap of the engine, and the way round it.

use fyrox_adapter::engine::{is_garbled, move_kinematic, ungarbled};

use crate::stage::*;

#[test]
fn a_half_turn_is_garbled_and_every_yaw_has_a_safe_neighbour() {
    assert!(is_garbled(Quat::from_rotation_y(std::f32::consts::PI)));
    for rotation in (0..36_000).map(|yaw| Quat::from_rotation_y((yaw as f32 / 100.0).to_radians()))
    {
        let safe = ungarbled(rotation);
        assert!(
            !is_garbled(safe) && (safe * rotation.conjugate()).xyz().length() < 0.5f32.to_radians(),
            "{rotation}"
        );
    }
}

/// The long way round would spoil a third of the 110,000 ticks. Under a turned parent, what Fyrox
/// garbles cannot be foreseen, which may spoil one in a thousand.
#[rstest]
#[case::on_its_own(0.0, 0)]
#[case::under_a_turned_parent(1.2, 110)]
fn physics_knows_a_kinematic_spin_at_every_yaw(#[case] parent_yaw: f32, #[case] allowed: u32) {
    const STEP: f32 = std::f32::consts::TAU / 360.0;
    let mut scene = Scene::new();
    let parent = PivotBuilder::new(BaseBuilder::new()).build(&mut scene.graph);
    scene.graph[parent].set_rotation_y(parent_yaw);
    let bodies = [(); 300].map(|()| {
        let body = RigidBodyBuilder::new(BaseBuilder::new())
            .with_body_type(RigidBodyType::KinematicPositionBased)
            .with_can_sleep(false)
            .build(&mut scene.graph);
        scene.graph.link_nodes(body, parent);
        body
    });
    let (mut game, mut spoiled) = (Headless::new(scene), 0);
    for tick in (0..370u16).map(f32::from) {
        for (index, &body) in bodies.iter().enumerate() {
            let yaw = STEP * (tick + index as f32 / bodies.len() as f32);
            let turned = Vec3::from(game.graph()[body].ang_vel()) * DT;
            spoiled += u32::from(tick > 3.0 && turned.distance(Vec3::Y * STEP) > STEP / 4.0);
            let pose =
                ledge_core::Pose { position: Vec3::ZERO, rotation: Quat::from_rotation_y(yaw) };
            move_kinematic(game.graph_mut(), body, &pose);
        }
        game.step(DT);
    }
    assert!(spoiled <= allowed, "{spoiled} ticks were spoiled");
}

#[test]
fn a_global_position_is_a_step_behind_the_world_pose() {
    let mut stage = Stage::on_floor(npc());
    stage.input().movement = Vec3::X;
    stage.run(1.0);
    let body = stage.player.body;
    near_point(
        stage.feet() - Vec3::from(stage.graph()[body].global_position()),
        Vec3::X * 5.0 * DT,
        1e-4,
    );
}

#[test]
fn a_character_waits_until_queries_can_see_the_floor() {
    let (mut stage, _) = Stage::new(npc(), floor);
    stage.watch(0.2, |stage| assert_eq!(stage.feet(), Vec3::ZERO));
}

#[test]
fn a_scenes_own_step_length_is_followed() {
    let mut stage = Stage::on_floor(npc());
    stage.graph().physics.integration_parameters.dt = Some(DT / 4.0);
    stage.input().jump = true;
    stage.run(4.0 * 0.3);
    near(stage.feet().y, 60f32.sqrt() * 0.3 - 25.0 * 0.3 * 0.3 / 2.0, 0.002);
}

#[test]
fn a_stall_of_half_a_second_does_not_pass_a_wall() {
    let mut stage = Stage::on_floor(npc());
    block(stage.graph(), Stuff::Mesh, [-5.0, 0.0, 1.0], [5.0, 5.0, 1.02]);
    stage.run(0.1);
    stage.input().movement = Vec3::Z;
    stage.game.step(0.5);
    near_point(stage.feet(), Vec3::Z * (1.0 - 0.31), 0.003);
}

#[test]
fn registering_twice_changes_nothing() {
    let mut game = Headless::new(Scene::new());
    let (engine, editors) = (game.engine_mut(), Default::default());
    register(&fyrox::plugin::PluginRegistrationContext {
        serialization_context: &engine.serialization_context,
        widget_constructors: &engine.widget_constructors,
        dyn_type_constructors: &engine.dyn_type_constructors,
        resource_manager: &engine.resource_manager,
    });
    assert_eq!(engine.serialization_context.script_constructors.map().len(), 32);
    let counts = [(); 2].map(|()| {
        register_property_editors(&editors);
        editors.definitions().len()
    });
    assert_eq!(counts[0], counts[1]);
}
