//! Fyrox's physics behind the query trait.

use fyrox_adapter::ledge_core::{Bounds, Capsule, Filter, World};

use crate::stage::*;

const ALL: u32 = u32::MAX;

#[rstest]
fn casts_are_exact_against_a_huge_wall(#[values(Stuff::Box, Stuff::Mesh)] stuff: Stuff) {
    let (mut stage, _) = Stage::new(npc().at(Vec3::NEG_X * 900.0), |graph| {
        block(graph, stuff, [0.0, -20.0, -20.0], [40.0, 20.0, 20.0])
    });
    stage.run(0.1);
    let world = world_of(stage.graph(), Handle::NONE);
    for index in (0..2000).map(|index| index as f32) {
        let scatter = |salt: f32| (index * salt).fract();
        let (gap, start) = (
            0.1 * scatter(0.618).powi(3),
            vec3(0.0, 30.0 * scatter(0.377) - 15.0, 30.0 * scatter(0.755) - 15.0),
        );
        let capsule = Capsule { spine: [start, start + Vec3::Y * 0.75], radius: 0.3 }
            .moved(Vec3::NEG_X * (0.3 + gap));
        let direction = Quat::from_rotation_y(2.4 * scatter(0.414) - 1.2) * Vec3::X;
        let hit = world
            .cast_capsule(capsule, direction, 0.5, &Filter::solids(ALL))
            .unwrap_or_else(|| panic!("missed from {gap} m"));
        near(hit.distance * direction.x, gap, 0.001);
        assert!(hit.normal.distance(Vec3::NEG_X) < 0.001, "{hit:?} for {capsule:?}");
    }
}

#[rstest]
fn queries_skip_sensors_and_the_own_body(#[values(Stuff::Box, Stuff::Mesh)] stuff: Stuff) {
    let (mut stage, floor) =
        Stage::new(npc(), |graph| block(graph, stuff, [-5.0, -1.0, -5.0], [5.0, 0.0, 5.0]));
    let sensor = block(stage.graph(), stuff, [-1.0, 2.0, -1.0], [1.0, 3.0, 1.0]).collider;
    stage.graph()[sensor].set_is_sensor(true);
    stage.run(0.1);
    let (own, all) = (stage.player.body, Filter::solids(ALL));
    let world = world_of(stage.graph(), own);
    for hit in [
        world.cast_ray(Vec3::Y * 5.0, Vec3::NEG_Y, 9.0, &all),
        world.cast_capsule(Capsule::sphere(Vec3::Y * 5.0, 0.2), Vec3::NEG_Y, 9.0, &all),
    ] {
        assert_eq!(collider_of(hit.unwrap().surface.collider), floor.collider);
    }
}

#[rstest]
fn a_frame_is_the_pose_that_physics_has_not_the_nodes(
    #[values(Stuff::Box, Stuff::Mesh)] stuff: Stuff,
) {
    let (mut stage, wall) = Stage::new(npc(), |graph| wall(graph, stuff));
    stage.graph()[wall.collider].set_rotation_y(0.3);
    stage.run(0.1);
    let seen = collider_pose(stage.graph(), wall.collider);
    stage.graph()[wall.body].set_position_xyz(50.0, 0.0, 0.0);
    let world = world_of(stage.graph(), Handle::NONE);
    let hit = world
        .cast_ray(seen.position + Vec3::Y * 9.0, Vec3::NEG_Y, 9.0, &Filter::solids(ALL))
        .unwrap();
    let pose = world.collider_state(hit.surface.collider).unwrap().pose;
    near_point(pose.to_world(Vec3::ONE), seen.to_world(Vec3::ONE), 1e-5);
}

#[test]
fn a_tilted_box_is_found_wherever_it_reaches() {
    let half = vec3(2.0, 0.1, 0.5);
    let (mut stage, plank) = Stage::new(npc().at(Vec3::X * 50.0), |graph| {
        block(graph, Stuff::Box, (-half).into(), half.into())
    });
    stage.graph()[plank.collider].set_rotation(Quat::from_scaled_axis(vec3(0.3, 0.9, 0.6)).into());
    stage.run(0.1);
    let pose = collider_pose(stage.graph(), plank.collider);
    let [plain, mut world] = [(); 2].map(|()| world_of(stage.game.graph(), Handle::NONE));
    world.focus(Bounds::between(Vec3::splat(-9.0), Vec3::splat(9.0)));
    let (mut hits, mut cast_hits) = (0, 0);
    for index in (0..3000).map(|index| index as f32) {
        let centre = (vec3(0.618, 0.377, 0.755) * index).fract() * 4.0 - 2.0;
        let gap = (pose.to_local(centre).abs() - half).max(Vec3::ZERO).length() - 0.1;
        let mut found = false;
        world.contacts(Capsule::sphere(centre, 0.1), 0.1, &Filter::solids(ALL), &mut |_| {
            found = true
        });
        assert!(found == (gap < 0.1) || (gap - 0.1).abs() < 1e-4, "at {centre}, {gap} away");
        hits += usize::from(found);

        let [unfocused, focused] = [&plain, &world].map(|world| {
            world.cast_capsule(Capsule::sphere(centre, 0.1), Vec3::X, 0.2, &Filter::solids(ALL))
        });
        assert_eq!(unfocused, focused);
        cast_hits += usize::from(focused.is_some());
    }
    assert!(cast_hits > 30, "only {cast_hits} casts met the box");
    assert!(hits > 30, "only {hits} spheres were near the box");
}

#[rstest]
fn open_space_ends_at_a_wall(#[values(Stuff::Box, Stuff::Mesh)] stuff: Stuff) {
    let (mut stage, _) = Stage::new(npc().at(Vec3::X * 50.0), |graph| wall(graph, stuff));
    stage.run(0.1);
    let mut world = world_of(stage.graph(), Handle::NONE);
    let core = Capsule::sphere(vec3(0.0, 1.0, FACE - 1.0), 0.3).bounds();
    world.focus(core.inflated(2.0));
    let end = world.open_space(core).unwrap().max().z;
    assert!((FACE - 0.01..=FACE).contains(&end), "{end}");
}

#[test]
fn a_body_that_spins_off_centre_has_the_right_velocity_at_every_point() {
    let (mut stage, deck) = Stage::new(npc().at(Vec3::X * 50.0), |graph| {
        block(graph, Stuff::Box, [1.0, -1.0, -1.0], [5.0, 0.0, 1.0])
    });
    let body = stage.graph()[deck.body].as_rigid_body_mut();
    body.set_body_type(RigidBodyType::KinematicVelocityBased);
    body.set_ang_vel(Vec3::Y.into());
    stage.run(0.2);
    let state = |stage: &mut Stage| {
        world_of(stage.graph(), Handle::NONE).collider_state(collider_id(deck.collider)).unwrap()
    };
    let before = state(&mut stage);
    stage.run(DT);
    let after = state(&mut stage);
    for point in [Vec3::ZERO, vec3(2.0, 0.5, 1.0)] {
        let measured = (after.pose.to_world(point) - before.pose.to_world(point)) / DT;
        near_point(before.velocity_at(before.pose.to_world(point)), measured, 0.05);
    }
}
