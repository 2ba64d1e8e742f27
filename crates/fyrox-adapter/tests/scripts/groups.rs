//! Collision groups, which work as they do in physics.

use crate::stage::*;

const ALL: u32 = u32::MAX;

fn groups([memberships, filter]: [u32; 2]) -> InteractionGroups {
    InteractionGroups::new(BitMask(memberships), BitMask(filter))
}

/// A character that walks at a wall on layer 2.
fn walker(solid_layers: u32) -> (Stage, Block) {
    let mut settings = Settings::default();
    settings.layers.solid = solid_layers;
    let player = npc().with_settings(settings).at(Vec3::NEG_Z);
    let (mut stage, wall) = Stage::new(player, |graph| (floor(graph), wall(graph, Stuff::Box)).1);
    stage.graph()[wall.collider].set_collision_groups(groups([2, ALL]));
    stage.input().movement = Vec3::Z;
    (stage, wall)
}

#[track_caller]
fn walks(stage: &mut Stage, is_blocked: bool) {
    stage.run(2.0);
    assert_eq!(stage.feet().z < FACE, is_blocked, "at {}", stage.feet());
    assert!(is_blocked || stage.feet().z > FACE + 5.0, "slowed to {}", stage.feet());
}

#[rstest]
#[case::all_agree([1, ALL], ALL, ALL, true)]
#[case::the_wall_leaves_it_out([1, ALL], !1, ALL, false)]
#[case::its_own_filter_leaves_the_wall_out([1, !2], ALL, ALL, false)]
#[case::its_layers_leave_the_wall_out([1, ALL], ALL, !2, false)]
#[case::its_filter_counts_beside_its_layers([1, !2], ALL, !4, false)]
fn a_wall_blocks_only_if_both_sides_say_so(
    #[case] own: [u32; 2],
    #[case] filter: u32,
    #[case] solid_layers: u32,
    #[case] is_blocked: bool,
) {
    let (mut stage, wall) = walker(solid_layers);
    let collider = stage.player.collider;
    stage.graph()[collider].set_collision_groups(groups(own));
    stage.graph()[wall.collider].set_collision_groups(groups([2, filter]));
    walks(&mut stage, is_blocked);
    assert_eq!(stage.graph()[collider].collision_groups(), groups(own));
}

#[test]
fn solver_groups_count_too() {
    let (mut stage, wall) = walker(ALL);
    let collider = stage.player.collider;
    stage.graph()[collider].set_solver_groups(groups([1, ALL]));
    stage.graph()[wall.collider].set_solver_groups(groups([ALL, !1]));
    walks(&mut stage, false);
}

#[test]
fn a_filter_that_the_game_sets_later_is_kept_and_still_narrowed() {
    let (mut stage, _) = walker(!2);
    let collider = stage.player.collider;
    stage.run(0.1);
    stage.graph()[collider].set_collision_groups(groups([1, !8]));
    walks(&mut stage, false);
    assert_eq!(stage.graph()[collider].collision_groups(), groups([1, !8]));
}

#[test]
fn a_hit_box_inside_the_body_that_the_groups_rule_out_moves_nothing() {
    let mut stage = Stage::on_floor(npc());
    let Player { collider, skin, .. } = stage.player;
    let graph = stage.graph();
    let chest = block(graph, Stuff::Box, [-0.1, 1.1, -0.1], [0.2, 1.4, 0.1]);
    graph.link_nodes(chest.body, skin);
    graph[collider].set_collision_groups(groups([1, ALL]));
    graph[chest.collider].set_collision_groups(groups([2, !1]));
    stage.run(1.0);
    near_point(stage.feet(), Vec3::ZERO, 0.001);
}
