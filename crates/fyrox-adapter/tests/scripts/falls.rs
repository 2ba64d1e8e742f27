//! Falls out of the level, and ways down that are none.

use crate::stage::*;

/// A character that has reached a checkpoint at the origin, at the top of a ramp that goes down 60 m along +Z.
fn on_a_hill() -> (Stage, Block) {
    let (mut stage, _) = Stage::new(npc(), |graph| {
        let corners = [[-3.0, -2.0], [-3.0, 120.0], [3.0, 120.0], [3.0, -2.0]];
        let ramp =
            mesh(graph, &corners.map(|[x, z]| vec3(x, -0.5 * z, z)), &[[0, 1, 2], [0, 2, 3]]);
        make_solid(graph, ramp).unwrap()
    });
    let checkpoint = stage.prop(true, [-1.0, 0.0, -1.0], [1.0, 2.0, 1.0], Checkpoint::default());
    stage.run(0.5);
    assert_eq!(stage.character().checkpoint(), checkpoint.body);
    (stage, checkpoint)
}

/// The height from which it is put back, if that happens in 10 s.
fn end_of_fall(stage: &mut Stage) -> Option<f32> {
    (0..600).find_map(|_| {
        let height = stage.feet().y;
        stage.run(DT);
        stage.character().has_respawned().then_some(height)
    })
}

#[rstest]
fn a_way_down_on_foot_is_no_fall(#[values(false, true)] jumps: bool) {
    let (mut stage, _) = on_a_hill();
    stage.input().movement = Vec3::Z;
    stage.watch(20.0, |stage| {
        stage.input().jump = jumps && !stage.input().jump;
        assert!(!stage.character().has_respawned());
    });
    assert!(stage.feet().y < -40.0, "{}", stage.feet());
}

#[rstest]
#[case::from_the_checkpoint(0.0, -30.0)]
#[case::from_above_it(50.0, -30.0)]
#[case::from_below_it(-45.0, -75.0)]
fn a_fall_ends_once_it_is_long_and_far_below_the_checkpoint(#[case] from: f32, #[case] end: f32) {
    let (mut stage, _) = on_a_hill();
    stage.character().teleport(vec3(9.0, from, 0.0), Vec3::Z);
    near(end_of_fall(&mut stage).unwrap(), end - 0.5, 0.6);
}

#[rstest]
#[case::none_is_set(|stage: &mut Stage, _| stage.character().set_checkpoint(Handle::NONE))]
#[case::it_is_gone(|stage: &mut Stage, it| stage.graph().remove_node(it))]
#[case::it_is_a_plain_node(|stage: &mut Stage, it: Handle<Node>| stage.graph()[it].remove_all_scripts())]
fn with_no_checkpoint_a_fall_ends_in_the_void_under_the_level(
    #[case] lose: fn(&mut Stage, Handle<Node>),
) {
    let (mut stage, checkpoint) = on_a_hill();
    lose(&mut stage, checkpoint.body);
    // Its own sword falls with it, and is no bottom.
    let (sword, body) = (block(stage.graph(), Stuff::Box, [0.5; 3], [0.6; 3]), stage.player.body);
    stage.graph()[sword.collider].set_is_sensor(true);
    stage.graph().link_nodes(sword.body, body);
    stage.character().teleport(Vec3::X * 9.0, Vec3::Z);
    near(end_of_fall(&mut stage).unwrap(), -160.5, 0.6);
    near_point(stage.feet(), Vec3::ZERO, 0.1);
}

#[test]
fn a_long_dive_to_the_ground_is_no_void() {
    let mut stage = Stage::on_floor(npc());
    stage.character().teleport(Vec3::Y * 300.0, Vec3::Z);
    assert_eq!(end_of_fall(&mut stage), None);
    assert!(stage.character().is_grounded());
}
