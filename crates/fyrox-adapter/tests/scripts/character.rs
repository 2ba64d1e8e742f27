//! The character script, and the marker.

use fyrox::core::algebra::{Vector2, Vector3};
use fyrox::scene::terrain::TerrainBuilder;
use fyrox_adapter::ledge_core::Refusal;

use crate::stage::*;

#[rstest]
fn it_grabs_shimmies_and_climbs(
    #[values(Stuff::Box, Stuff::Mesh, Stuff::Polyhedron)] stuff: Stuff,
) {
    let (mut stage, wall) = Stage::dropped(npc(), stuff);
    // A polyhedron is rebuilt from voxels, and only about the size of its mesh.
    let slack = if stuff == Stuff::Polyhedron { 0.1 } else { 0.003 };
    stage.until(State::Hang);
    stage.input().shimmy = 1.0;
    stage.run(1.0);
    stage.input().shimmy = 0.0;
    stage.run(0.5);
    near_point(stage.feet(), HANGING.with_x(-1.5), slack);
    near_point(stage.character().hands().unwrap()[1].point, vec3(-1.72, TOP, FACE + 0.035), slack);
    let anchor = stage.character().anchor();
    near_point(stage.place(anchor), vec3(-1.5, TOP, FACE), slack);
    stage.input().climb = true;
    stage.until(State::Idle);
    stage.run(0.1);
    near_point(stage.feet(), ON_TOP.with_x(-1.5), slack);
    assert_eq!(stage.character().parent(), Some(wall.collider));
    assert_eq!(
        stage.character().take_events().collect::<Vec<_>>(),
        [Event::Grabbed, Event::Climbing, Event::Climbed]
    );
    assert_eq!(stage.character().take_events().count(), 0);
}

#[test]
fn it_walks_up_to_and_climbs_a_cliff_of_terrain() {
    let (mut stage, _) = Stage::new(npc().at(vec3(8.0, 0.0, 5.0)), |graph| {
        let terrain = TerrainBuilder::new(BaseBuilder::new())
            .with_width_chunks(0..1)
            .with_length_chunks(0..1)
            .with_chunk_size(Vector2::new(16.0, 16.0));
        let terrain = terrain
            .with_height_map_size(Vector2::new(67, 67))
            .with_block_size(Vector2::new(33, 33))
            .build(graph);
        graph[terrain].for_each_height_map_pixel(|height, place| {
            *height = if place.y > 8.0 { 2.6 } else { 0.0 }
        });
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::heightfield(GeometrySource(terrain.transmute())))
            .build(graph);
        RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
            .with_body_type(RigidBodyType::Static)
            .build(graph)
    });
    stage.input().movement = Vec3::Z;
    stage.run(1.0);
    near(stage.feet().y, 0.0, 0.003);
    (stage.input().jump, stage.input().climb) = (true, true);
    stage.until(State::Climb);
    stage.until(State::Walk);
    near(stage.feet().y, 2.6, 0.003);
}

#[rstest]
fn a_nodes_scale_applies_to_every_length(#[values(0.5, 2.0)] scale: f32) {
    let (mut stage, _) =
        Stage::new(npc().at(vec3(0.0, TOP - 1.6 * scale, FACE - 0.4 * scale)), |graph| {
            wall(graph, Stuff::Box)
        });
    let Player { body, collider, .. } = stage.player;
    stage.graph()[body].set_uniform_scale(scale);
    stage.until(State::Hang);
    stage.run(0.5);
    near_point(stage.feet(), vec3(0.0, TOP - 1.85 * scale, FACE - 0.32 * scale), 0.003);
    let ColliderShape::Capsule(capsule) = stage.graph()[collider].shape().clone() else { panic!() };
    near_point(
        vec3(capsule.radius, capsule.begin.y, capsule.end.y),
        vec3(0.3, 0.75, 1.5) * scale,
        1e-5,
    );
}

#[test]
fn the_collider_follows_settings_that_change() {
    let mut stage = Stage::on_floor(npc());
    *stage.character().settings.body.height = 1.6;
    stage.run(0.1);
    let collider = stage.player.collider;
    let ColliderShape::Capsule(capsule) = stage.graph()[collider].shape().clone() else { panic!() };
    near_point(vec3(capsule.radius, capsule.begin.y, capsule.end.y), vec3(0.3, 0.7, 1.3), 1e-5);
}

#[test]
fn a_change_to_one_of_two_equal_characters_leaves_the_other() {
    let (mut stage, twin) = Stage::new(npc(), |graph| {
        floor(graph);
        npc().at(Vec3::X * 5.0).build(graph).body
    });
    stage.until(State::Idle);
    *stage.character().settings.walk.speed = 2.0;
    for body in [stage.player.body, twin] {
        stage.script::<Character>(body).input_mut().movement = Vec3::Z;
    }
    stage.run(1.0);
    near(stage.character().velocity().z, 2.0, 1e-3);
    near(stage.script::<Character>(twin).velocity().z, Settings::default().walk.speed, 1e-3);
}

#[test]
fn rounding_does_not_stir_the_anchor_of_a_steady_shimmy() {
    let (mut stage, _) = Stage::hanging(npc());
    stage.input().shimmy = 1.0;
    stage.run(0.6);
    let anchor = stage.character().anchor();
    let place = |stage: &mut Stage| **stage.graph()[anchor].local_transform().position();
    let steady = place(&mut stage);
    stage.watch(0.6, |stage| assert_eq!(place(stage), steady));
}

#[test]
fn the_skin_turns_and_the_body_does_not() {
    let mut stage = Stage::on_floor(npc().with_yaw(180.0));
    let Player { body, skin, .. } = stage.player;
    near_point(world_pose(stage.graph(), skin).rotation * Vec3::Z, Vec3::NEG_Z, 1e-4);
    stage.input().movement = Vec3::X;
    stage.run(0.5);
    near_point(world_pose(stage.graph(), skin).rotation * Vec3::Z, Vec3::X, 1e-3);
    assert_eq!(world_pose(stage.graph(), body).rotation, Quat::IDENTITY);
}

#[rstest]
fn skin_offsets_come_on_and_come_off_exactly(#[values(false, true)] stays_behind: bool) {
    let (mut stage, _) = Stage::hanging(npc());
    let (skin, character) = (stage.player.skin, stage.character());
    (*character.hang_offset, *character.climb_offset) =
        (Vector3::new(0.0, -0.2, 0.1), Vector3::new(0.0, 0.3, 0.0));
    *character.skin_stays_behind = stays_behind;
    stage.run(0.5);
    near_point(stage.place(skin), HANGING + vec3(0.0, -0.2, 0.1), 0.002);
    stage.input().climb = true;
    stage.run(0.8);
    let drawn =
        |stage: &mut Stage, node: Handle<Node>| Vec3::from(stage.graph()[node].global_position());
    let body = stage.player.body;
    let base = if stays_behind { HANGING } else { drawn(&mut stage, body) };
    near_point(drawn(&mut stage, skin), base + Vec3::Y * 0.3, 0.002);
    stage.until(State::Idle);
    stage.run(DT);
    assert_eq!(**stage.graph()[skin].local_transform().position(), Vector3::zeros());
}

#[test]
fn a_teleport_leaves_the_ledge_behind() {
    let (mut stage, _) = Stage::hanging(npc());
    stage.character().teleport(vec3(9.0, 0.0, -9.0), Vec3::X);
    stage.run(0.1);
    near_point(stage.feet(), vec3(9.0, 0.0, -9.0), 0.001);
    let character = stage.character();
    assert_eq!(
        (character.state(), character.hands(), character.heading()),
        (State::Idle, None, Vec3::X)
    );
}

#[rstest]
#[case::no_hold(LedgeRule::NoHold, State::Idle, Refusal::NotHangable)]
#[case::hang_only(LedgeRule::HangOnly, State::Hang, Refusal::NotClimbable)]
fn a_marker_rules_a_surface_or_a_volume(
    #[case] rule: LedgeRule,
    #[case] state: State,
    #[case] refusal: Refusal,
    #[values("body", "collider", "volume")] on: &str,
) {
    let (mut stage, wall) = Stage::dropped(npc(), Stuff::Box);
    let volume = block(stage.graph(), Stuff::Box, [-1.0, 3.0, -1.0], [1.0, 5.0, 1.0]).collider;
    stage.graph()[volume].set_is_sensor(true);
    let node =
        [("body", wall.body), ("collider", wall.collider.to_base()), ("volume", volume.to_base())]
            .into_iter()
            .find(|node| node.0 == on)
            .unwrap()
            .1;
    stage.graph()[node].add_script(SurfaceMarker::with_ledges(rule));
    stage.input().climb = true;
    stage.run(2.0);
    assert_eq!((stage.character().state(), stage.character().refusal()), (state, Some(refusal)));
}

#[test]
fn markers_make_conveyors_and_launch_pads() {
    let (mut stage, floor) = Stage::new(npc(), floor);
    stage.graph()[floor.body].add_script(SurfaceMarker::default());
    *stage.script::<SurfaceMarker>(floor.body).belt_velocity = Vector3::x() * 2.0;
    stage.run(0.5);
    near_point(stage.character().velocity(), Vec3::X * 2.0, 0.001);
    *stage.script::<SurfaceMarker>(floor.body).launch_velocity = Vector3::y() * 10.0;
    stage.run(0.4 + DT);
    near(stage.feet().y, 10.0 * 10.0 / (2.0 * 25.0), 0.01);
}

#[test]
fn it_pushes_a_loose_body_but_not_another_character() {
    let mut stage = Stage::on_floor(npc());
    let other = npc().at(Vec3::NEG_Z * 2.0).build(stage.graph()).body;
    let crate_ = block(stage.graph(), Stuff::Box, [-1.5, 0.0, 1.0], [1.5, 0.9, 3.0]).body;
    stage.graph()[crate_].as_rigid_body_mut().set_body_type(RigidBodyType::Dynamic);
    stage.input().movement = Vec3::Z;
    stage.run(1.0);
    assert!(stage.place(crate_).z > 2.0);
    stage.input().movement = Vec3::NEG_Z;
    stage.run(2.5);
    near_point(stage.place(other), Vec3::NEG_Z * 2.0, 0.01);
}

#[test]
fn up_tilts_the_collider_and_the_skin() {
    let mut stage = Stage::on_floor(npc());
    block(stage.graph(), Stuff::Box, [-6.0, 0.0, -9.0], [-5.0, 20.0, 9.0]);
    *stage.character().up = Vector3::x();
    stage.run(2.0);
    assert!(stage.character().is_grounded());
    near(stage.feet().x, -5.0, 0.002);
    for node in [stage.player.collider.to_base(), stage.player.skin] {
        near_point(world_pose(stage.graph(), node).rotation * Vec3::Y, Vec3::X, 1e-3);
    }
}

#[rstest]
fn a_launch_outlasts_the_start_and_a_teleport_before_it(#[values(0.0, 0.5)] seconds: f32) {
    let mut stage = Stage::new(npc(), floor).0;
    stage.run(seconds);
    stage.character().teleport(Vec3::X, Vec3::Z);
    stage.character().launch(Vec3::Y * 10.0);
    let mut peak = 0f32;
    stage.watch(1.0, |stage| peak = peak.max(stage.feet().y));
    near(peak, 10.0 * 10.0 / (2.0 * 25.0), 0.01);
}
