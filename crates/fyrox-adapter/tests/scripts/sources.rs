//! Mesh and terrain colliders, whose shapes are baked from other nodes.

use fyrox::scene::terrain::Terrain;

use crate::stage::*;

/// A mesh box with its top at a height of 1 about the origin, and the node that it is baked from.
fn baked() -> (Stage, Block, Handle<Node>) {
    let (mut stage, solid) = Stage::new(npc().at(Vec3::X * 500.0), |graph| {
        block(graph, Stuff::Mesh, [-1.0; 3], [1.0; 3])
    });
    stage.run(0.1);
    let source = stage.graph()[solid.collider].children()[0];
    (stage, solid, source)
}

#[rstest]
fn a_shape_follows_a_source_that_moves_and_outlasts_one_that_goes(
    #[values(false, true)] goes: bool,
) {
    let (mut stage, _, source) = baked();
    if goes {
        stage.graph().remove_node(source);
    } else {
        stage.graph()[source].set_position_xyz(0.0, 3.0, 0.0);
    }
    stage.run(0.1);
    is_solid_at(stage.graph(), vec3(0.3, if goes { 1.0 } else { 4.0 }, 0.1));
}

#[test]
fn a_hole_in_terrain_is_open() {
    let (mut stage, _) = Stage::new(npc().at(Vec3::X * 500.0), |graph| {
        let hills = terrain(graph, 2, 8.0, 8, |x, z| 0.1 * x + 0.2 * z);
        let terrain = graph.try_get_mut_of_type::<Terrain>(hills).unwrap();
        terrain.set_holes_enabled(true);
        let chunk = terrain
            .chunks_ref()
            .iter()
            .find(|chunk| chunk.position() == Vec3::X.with_x(8.0).into());
        // The cell from x = 10 and z = 5.
        chunk.unwrap().hole_mask().unwrap().data_ref().modify().data_mut()[5 * 8 + 2] = 0;
        make_solid(graph, hills).unwrap()
    });
    stage.run(0.1);
    assert_eq!(heights_at(stage.graph(), 10.4, 5.5), [None; 2]);
    is_solid_at(stage.graph(), vec3(11.4, 2.24, 5.5));
}

#[rstest]
fn the_orbit_camera_stays_above_hills(#[values(-20.0, 0.0, 10.0)] pitch: f32) {
    let height = |x: f32, z: f32| 2.5 * (0.4 * x).sin() * (0.3 * z).cos();
    let start = vec3(30.0, height(30.0, 20.0) + 0.2, 20.0);
    let (mut stage, _) = Stage::new(PlayerBuilder::new().at(start), |graph| {
        let hills = terrain(graph, 2, 32.0, 64, height);
        make_solid(graph, hills).unwrap()
    });
    let Player { body, camera, .. } = stage.player;
    *stage.script::<PlayerInput>(body).enabled = false;
    stage.input().movement = Vec3::Z;
    stage.run(0.1);
    stage.watch(4.0, |stage| {
        stage.script::<OrbitCamera>(camera).aim(Vec3::Z, pitch);
        let eye = stage.place(camera);
        assert!(eye.y > height(eye.x, eye.z), "{eye}");
    });
    assert!(stage.feet().z > 30.0, "{}", stage.feet());
}
