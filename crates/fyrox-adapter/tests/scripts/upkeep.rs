//! In a running game, what is drawn is solid, whatever moves, turns, scales or hides it.

use fyrox::scene::animation::prelude::Track;

use crate::puppet::add_clip;
use crate::saving::reloaded;
use crate::stage::*;

/// A solid level with a floor at 0, and a part named `name` whose top is at 1 about the origin.
fn yard(
    name: &str,
    player: PlayerBuilder,
    prepare: impl FnOnce(&mut Graph, [Handle<Node>; 2]),
) -> (Stage, Handle<Node>) {
    let (mut stage, part) = Stage::new(player, |graph| {
        let (floor, part) = (cube(graph, vec3(40.0, 2.0, 40.0)), cube(graph, Vec3::splat(2.0)));
        graph[floor].set_position_xyz(0.0, -1.0, 0.0);
        graph[part].set_name(name);
        let level = PivotBuilder::new(BaseBuilder::new().with_child(floor).with_child(part))
            .build(graph)
            .to_base();
        prepare(graph, [level, part]);
        make_solid(graph, level).unwrap();
        part
    });
    stage.run(0.1);
    (stage, part)
}

fn aside() -> PlayerBuilder {
    npc().at(Vec3::X * 15.0)
}

#[rstest]
#[case::plain("Crate", true, true, 1.0)]
#[case::hidden("Crate", false, false, 0.0)]
#[case::only_for_collision("Crate-colonly", true, false, 1.0)]
#[case::as_unreal_names_that("UCX_Crate_01", true, false, 1.0)]
#[case::with_no_collision("Grass-nocol", true, true, 0.0)]
fn a_part_is_solid_if_it_is_drawn_or_its_name_says_so(
    #[case] name: &str,
    #[case] is_shown: bool,
    #[case] is_drawn: bool,
    #[case] top: f32,
) {
    let (mut stage, part) =
        yard(name, aside(), |graph, [_, part]| _ = graph[part].set_visibility(is_shown));
    is_solid_at(stage.graph(), vec3(0.3, top, 0.1));
    assert_eq!(stage.graph()[part].visibility(), is_drawn);
}

#[rstest]
#[case::moved(|it: &mut Node| it.set_position_xyz(0.0, 3.0, 0.0), 4.0)]
#[case::scaled(|it: &mut Node| it.set_uniform_scale(2.5), 2.5)]
#[case::hidden(|it: &mut Node| _ = it.set_visibility(false), 0.0)]
#[case::switched_off(|it: &mut Node| _ = it.set_enabled(false), 0.0)]
fn a_part_that_the_game_changes_is_solid_as_it_now_is(
    #[case] change: fn(&mut Node),
    #[case] top: f32,
) {
    let (mut stage, part) = yard("Crate", aside(), |_, _| {});
    change(&mut stage.graph()[part]);
    for _ in 0..2 {
        stage.run(0.1);
        is_solid_at(stage.graph(), vec3(0.3, top, 0.1));
        stage = reloaded(stage);
    }
    let node = &mut stage.graph()[part];
    node.set_local_transform(Default::default());
    node.set_visibility(true);
    node.set_enabled(true);
    stage.run(0.1);
    is_solid_at(stage.graph(), vec3(0.3, 1.0, 0.1));
}

#[rstest]
fn a_part_that_moves_carries_the_character(#[values(false, true)] is_animated: bool) {
    let (mut stage, part) = yard("Raft", npc().at(Vec3::Y), |graph, [level, part]| {
        if is_animated {
            add_clip(
                graph,
                level,
                "Drift",
                (part, Track::new_position()),
                &[[0.0, 1.5], [0.0, 0.5], [0.0; 2]],
            );
        }
    });
    let mut seats = Vec::new();
    stage.watch(0.8, |stage| {
        if !is_animated {
            stage.graph()[part].local_transform_mut().offset((vec3(1.5, 0.5, 0.0) * DT).into());
        }
        seats.push(stage.feet() - stage.place(part));
    });
    near(seats[47].y, 1.0, 0.02);
    near_point(seats[47], seats[10], 0.01);
    assert!(stage.feet().x > 0.9, "{}", stage.feet());
}

#[rstest]
fn a_turned_and_scaled_body_is_solid_where_it_is_drawn(
    #[values(Stuff::Box, Stuff::Mesh)] stuff: Stuff,
    #[values(0.0, 110.28, 180.0)] degrees: f32,
    #[values(Vec3::ONE, vec3(3.0, 2.0, 0.5))] scale: Vec3,
    #[values(false, true)] in_play: bool,
) {
    let (mut stage, Block { body, .. }) = Stage::new(npc().at(Vec3::X * 500.0), |graph| {
        block(graph, stuff, [-1.0, 0.0, 9.0], [1.0, 1.0, 11.0])
    });
    let turn = Quat::from_rotation_y(degrees.to_radians());
    stage.run(if in_play { 0.1 } else { 0.0 });
    stage.graph()[body].local_transform_mut().set_rotation(turn.into()).set_scale(scale.into());
    for _ in 0..2 {
        stage.run(0.1);
        is_solid_at(stage.graph(), turn * (vec3(0.95, 1.0, 10.95) * scale));
        let beside = turn * (vec3(1.05, 1.0, 10.0) * scale);
        assert_eq!(heights_at(stage.graph(), beside.x, beside.z), [None; 2]);
        stage = reloaded(stage);
    }
}

#[rstest]
fn a_lift_of_any_speed_takes_its_rider_up(
    #[values(0.003, 0.03, 0.3)] speed: f32,
    #[values(RigidBodyType::Static, RigidBodyType::KinematicPositionBased)] kind: RigidBodyType,
) {
    let (mut stage, lift) =
        Stage::new(npc(), |graph| block(graph, Stuff::Box, [-2.0; 3], [2.0, 0.0, 2.0]).body);
    stage.graph()[lift].as_rigid_body_mut().set_body_type(kind);
    stage.run(0.1);
    stage.watch(5.0, |stage| {
        _ = stage.graph()[lift].local_transform_mut().offset((Vec3::Y * speed * DT).into())
    });
    stage.run(0.3);
    is_solid_at(stage.graph(), vec3(1.5, 5.0 * speed, 1.5));
    near(stage.feet().y, 5.0 * speed, 0.002);
}

#[test]
fn a_kinematic_body_goes_with_an_animated_pivot() {
    let (mut stage, _) = Stage::new(aside(), |graph| {
        let lift = block(graph, Stuff::Box, [-1.0; 3], [1.0, 0.0, 1.0]).body;
        graph[lift].as_rigid_body_mut().set_body_type(RigidBodyType::KinematicPositionBased);
        let arm = PivotBuilder::new(BaseBuilder::new().with_child(lift)).build(graph).to_base();
        add_clip(
            graph,
            arm,
            "Rise",
            (arm, Track::new_position()),
            &[[0.0; 2], [0.0, 2.0], [0.0; 2]],
        );
    });
    stage.run(0.5);
    for it in heights_at(stage.graph(), 0.3, 0.1) {
        near(it.unwrap(), 1.0, 0.08);
    }
}

#[test]
fn one_number_of_a_scaled_shape_can_be_changed() {
    let (mut stage, slab) =
        Stage::new(aside(), |graph| block(graph, Stuff::Box, [-1.0; 3], [1.0; 3]));
    stage.graph()[slab.body].set_uniform_scale(2.0);
    for height in [0.5, 1.5] {
        stage.run(0.1);
        let ColliderShape::Cuboid(shape) = stage.graph()[slab.collider].shape_mut() else {
            panic!()
        };
        shape.half_extents.y = height;
    }
    stage.run(0.1);
    assert_eq!(*stage.graph()[slab.collider].shape(), ColliderShape::cuboid(2.0, 3.0, 2.0));
}

#[test]
fn a_walk_over_the_pieces_of_a_level_is_one_visit() {
    let (mut stage, part) = yard("Step", npc().at(Vec3::Z * -3.0), |_, _| {});
    let (level, body) = (stage.named("Body"), stage.player.body);
    stage.graph()[part].set_position_xyz(0.0, -0.9, 0.0);
    stage.graph()[level].add_script(Trigger::sending("level"));
    let ear = crate::props::Ear::on(&mut stage, body);
    stage.character().teleport(vec3(0.0, 0.5, -3.0), Vec3::Z);
    stage.input().movement = Vec3::Z;
    stage.run(2.0);
    assert_eq!(ear.heard(), ["level true"]);
}

#[test]
fn a_collider_that_grows_from_nothing_is_solid() {
    let (mut stage, step) = Stage::new(aside(), |graph| {
        floor(graph);
        let step = block(graph, Stuff::Box, [4.0, 0.0, -1.0], [6.0, 1.0, 1.0]);
        let picture = cube(graph, Vec3::ONE);
        graph.link_nodes(picture, step.body);
        graph[step.collider].set_uniform_scale(0.0);
        step
    });
    stage.run(0.2);
    stage.graph()[step.collider].set_uniform_scale(1.0);
    stage.run(0.2);
    is_solid_at(stage.game.graph(), vec3(5.0, 1.0, 0.0));
}
