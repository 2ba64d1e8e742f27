//! The rapier back end against plain geometry.

use ledge_core::glam::{Quat, Vec3, vec3};
use ledge_core::rapier::Sandbox;
use ledge_core::rapier::rapier3d::parry::shape::Cuboid;
use ledge_core::rapier::rapier3d::prelude::{
    ColliderBuilder, Group, InteractionGroups, RigidBodyBuilder, SharedShape,
};
use ledge_core::{Bounds, Capsule, Filter, World};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use rstest::rstest;

fn cube(half: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(half, half, half)
}

fn hull(half: f32) -> ColliderBuilder {
    ColliderBuilder::convex_hull(&Cuboid::new(Vec3::splat(half)).to_trimesh().0).unwrap()
}

fn mesh(half: f32) -> ColliderBuilder {
    let (points, triangles) = Cuboid::new(Vec3::splat(half)).to_trimesh();
    ColliderBuilder::trimesh(points, triangles).unwrap()
}

/// A box that stands on its end, as the one part of a compound. The reverse of its turn
/// would lay it flat.
fn compound(half: f32) -> ColliderBuilder {
    let turn = Quat::from_axis_angle(Vec3::ONE.normalize(), 120f32.to_radians());
    let long = ColliderBuilder::cuboid(2.0 * half, half, half).shape;
    let pose = ledge_core::rapier::rapier3d::math::Pose::from_parts(Vec3::NEG_Y * half, turn);
    ColliderBuilder::compound(vec![(pose, long)])
}

#[rstest]
fn queries_measure_a_tilted_face(
    #[values(cube, hull, mesh, compound)] shape: fn(f32) -> ColliderBuilder,
    #[values(1.0, 200.0)] half: f32,
) {
    // The top face passes through the origin.
    let tilt = Vec3::X * 30f32.to_radians();
    let normal = Quat::from_scaled_axis(tilt) * Vec3::Y;
    let mut scene = Sandbox::default();
    scene.colliders.insert(shape(half).rotation(tilt).translation(-normal * half));
    scene.step(0.0);
    let (world, all) = (scene.world(None, &()), Filter::solids(u32::MAX));
    let capsule = Capsule { spine: [Vec3::Y, Vec3::Y * 2.0], radius: 0.3 };

    let mut contacts = Vec::new();
    world.contacts(capsule, 1.0, &all, &mut |hit| contacts.push(hit));
    let answers = [
        (world.cast_ray(Vec3::Y, Vec3::NEG_Y, 9.0, &all), 1.0),
        (world.cast_capsule(capsule, Vec3::NEG_Y, 9.0, &all), 1.0 - 0.3 / normal.y),
        (contacts.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance)), normal.y - 0.3),
    ];
    for (hit, distance) in answers {
        let hit = hit.unwrap();
        assert!((hit.distance - distance).abs() < 1e-3, "{hit:?} is not at {distance}");
        assert!(
            hit.normal.distance(normal) < 1e-3 && hit.point.dot(normal).abs() < 1e-3,
            "{hit:?}"
        );
    }
}

#[rstest]
#[case::into_it(Vec3::NEG_Y, Some(0.0))]
#[case::along_it(Vec3::X, None)]
#[case::away_from_it(Vec3::Y, None)]
fn what_a_capsule_already_touches_only_stops_a_move(#[case] way: Vec3, #[case] want: Option<f32>) {
    let mut scene = Sandbox::default();
    scene.add_block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    scene.step(0.0);
    let sunk = Capsule::sphere(Vec3::Y * 0.29, 0.3);
    let hit = scene.world(None, &()).cast_capsule(sunk, way, 1.0, &Filter::solids(u32::MAX));
    assert_eq!(hit.map(|hit| hit.distance), want);
}

#[test]
fn a_long_slanted_needle_is_where_its_corners_are() {
    let [a, b, c] = [Vec3::ZERO, vec3(30.1, 12.3, 37.7), vec3(30.101, 12.3, 37.699)];
    let [wide, along] = [b, c].map(|it| it.as_dvec3());
    let (middle, out) = (0.45 * (b + c), wide.cross(along).normalize().as_vec3());
    let mut scene = Sandbox::default();
    scene.colliders.insert(ColliderBuilder::trimesh(vec![a, b, c], vec![[0, 1, 2]]).unwrap());
    scene.step(0.0);
    let sphere = Capsule::sphere(middle + out, 0.3);
    let hit = scene.world(None, &()).cast_capsule(sphere, -out, 2.0, &Filter::solids(u32::MAX));
    assert!((hit.unwrap().distance - 0.7).abs() < 2e-4, "{hit:?}");
}

#[test]
fn a_sphere_within_rounding_of_a_box_touches_it() {
    let mut scene = Sandbox::default();
    scene.colliders.insert(cube(1.0));
    scene.step(0.0);
    let (sphere, way) = (Capsule::sphere(Vec3::Y * 1.50004, 0.5), vec3(1.0, -0.001, 0.0));
    let hit = scene.world(None, &()).cast_capsule(sphere, way, 0.02, &Filter::solids(u32::MAX));
    assert_eq!(hit.map(|hit| hit.distance), Some(0.0));
}

/// The sphere has a radius of 0.5, and the box reaches 1 from the origin along each axis.
#[rstest]
#[case::face([0.2, 3.0, 0.3], [0.2, 1.5, 0.3], [0.2, 1.0, 0.3])]
#[case::face_aslant([-0.9, 3.0, 0.0], [0.8, 1.5, 0.5], [0.8, 1.0, 0.5])]
#[case::edge([1.3, 3.0, 0.0], [1.3, 1.4, 0.0], [1.0, 1.0, 0.0])]
#[case::edge_lengthwise([-1.3, 3.0, -0.7], [-1.3, 1.4, 0.6], [-1.0, 1.0, 0.6])]
#[case::corner([1.18, 3.0, -1.24], [1.18, 1.4, -1.24], [1.0, 1.0, -1.0])]
#[case::from_an_edge_to_a_face([3.0, 3.0, 0.0], [0.0, 1.5, 0.0], [0.0, 1.0, 0.0])]
#[case::from_a_face_to_an_edge([0.9, 3.0, 0.0], [1.3, 1.4, 0.0], [1.0, 1.0, 0.0])]
#[case::from_an_edge_to_the_opposite([1.1, 9.0, 0.0], [-1.3, 1.4, 0.0], [-1.0, 1.0, 0.0])]
fn a_sphere_stops_where_it_first_touches_a_box(
    #[case] from: [f32; 3],
    #[case] to: [f32; 3],
    #[case] touch: [f32; 3],
) {
    let mut scene = Sandbox::default();
    scene.colliders.insert(cube(1.0));
    scene.step(0.0);
    let [from, to, touch] = [from, to, touch].map(Vec3::from);
    let (way, distance) = (to - from).normalize_and_length();
    let (world, all) = (scene.world(None, &()), Filter::solids(u32::MAX));
    let cast = |way, range| world.cast_capsule(Capsule::sphere(from, 0.5), way, range, &all);

    let hit = cast(way, distance + 0.01).unwrap();
    assert!((hit.distance - distance).abs() < 1e-3, "{hit:?} is not at {distance}");
    assert!(hit.point.distance(touch) < 1e-3, "{hit:?}");
    assert!(hit.normal.distance((to - touch) / 0.5) < 1e-3, "{hit:?}");
    assert_eq!((cast(way, distance - 0.01), cast(-way, 9.0)), (None, None));
}

/// The counts lie on both sides of how many colliders a focus keeps.
#[rstest]
fn a_focus_changes_no_answer(#[values(6, 60)] count: usize) {
    let place = || prop::array::uniform3(-2f32..2.0).prop_map(Vec3::from);
    let cases = (prop::collection::vec(place(), count), place(), place(), 0f32..4.0);
    let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let outcome = TestRunner::new_with_rng(Config::with_cases(200), rng).run(
        &cases,
        |(cubes, from, to, focus)| {
            let mut scene = Sandbox::default();
            for centre in cubes {
                scene.colliders.insert(cube(0.3).translation(centre).rotation(centre));
            }
            scene.step(0.0);
            let (way, range) = (to - from).normalize_and_length();
            let capsule = Capsule { spine: [from, from + vec3(0.0, 0.5, 0.0)], radius: 0.2 };
            let all = Filter::solids(u32::MAX);
            let ask = |world: &dyn World| {
                // Their order counts too, since it settles ties.
                let mut contacts = Vec::new();
                world.contacts(capsule, 0.3, &all, &mut |hit| contacts.push(hit));
                let ray = world.cast_ray(from, way, range, &all);
                (contacts, ray, world.cast_capsule(capsule, way, range, &all))
            };
            let mut world = scene.world(None, &());
            let plain = ask(&world);
            world.focus(Bounds::at(from).inflated(focus));
            prop_assert_eq!(ask(&world), plain);
            Ok(())
        },
    );
    outcome.unwrap();
}

fn voxels() -> ColliderBuilder {
    let row = (-1..=1).map(|x| vec3(x as f32, 0.0, 0.0));
    ColliderBuilder::voxels_from_points(Vec3::ONE, &row.collect::<Vec<_>>())
        .translation(vec3(-0.5, 0.0, -0.5))
}

/// Each has its top at a height of 1 on the Y axis.
#[rstest]
#[case::voxels(voxels())]
#[case::a_half_space(ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)).translation(Vec3::Y))]
#[case::a_segment(ColliderBuilder::segment(vec3(-1.0, 1.0, 0.0), vec3(1.0, 1.0, 0.0)))]
#[case::a_polyline(ColliderBuilder::polyline(vec![Vec3::X * -3.0, vec3(-1.0, 1.0, 0.0), vec3(1.0, 1.0, 0.0)], None))]
#[case::a_triangle(ColliderBuilder::triangle(vec3(-1.0, 1.0, -1.0), vec3(1.0, 1.0, -1.0), vec3(0.0, 1.0, 1.0)))]
#[case::a_round_box(ColliderBuilder::round_cuboid(1.0, 0.8, 1.0, 0.2))]
#[case::a_round_cylinder(ColliderBuilder::round_cylinder(0.8, 1.0, 0.2))]
#[case::a_round_cone(ColliderBuilder::round_cone(0.8, 1.0, 0.2))]
#[case::a_round_triangle(ColliderBuilder::round_triangle(vec3(-1.0, 0.8, -1.0), vec3(1.0, 0.8, -1.0), vec3(0.0, 0.8, 1.0), 0.2))]
#[case::a_round_hull(ColliderBuilder::round_convex_hull(&Cuboid::new(Vec3::splat(0.8)).to_trimesh().0, 0.2).unwrap())]
fn every_other_shape_of_rapier_blocks(#[case] shape: ColliderBuilder) {
    let mut scene = Sandbox::default();
    scene.colliders.insert(shape);
    scene.step(0.0);
    let (world, all) = (scene.world(None, &()), Filter::solids(u32::MAX));
    let capsule = Capsule { spine: [Vec3::Y * 3.0, Vec3::Y * 4.0], radius: 0.3 };
    let mut nearest = f32::MAX;
    world.contacts(capsule, 2.0, &all, &mut |hit| nearest = nearest.min(hit.distance));
    let hit = world.cast_capsule(capsule, Vec3::NEG_Y, 9.0, &all).unwrap();
    assert!(
        (hit.distance - 1.7).abs() < 1e-3 && (nearest - 1.7).abs() < 1e-3,
        "{hit:?}, {nearest}"
    );
    assert!(hit.point.distance(Vec3::Y) < 1e-3 && hit.normal.distance(Vec3::Y) < 1e-3, "{hit:?}");
}

/// Each pair is the memberships and the filter.
#[rstest]
#[case::they_meet([1, 2], [2, 1], false, true)]
#[case::the_wall_leaves_it_out([1, 2], [2, 2], false, false)]
#[case::it_leaves_the_wall_out([1, 1], [2, 1], false, false)]
#[case::the_solver_parts_them([1, 2], [2, 2], true, false)]
fn groups_work_both_ways(
    #[case] own: [u32; 2],
    #[case] wall: [u32; 2],
    #[case] in_solver: bool,
    #[case] blocks: bool,
) {
    let grouped = |collider: ColliderBuilder, groups: [u32; 2]| {
        let [memberships, filter] = groups.map(Group::from_bits_retain);
        let groups = InteractionGroups::all().with_memberships(memberships).with_filter(filter);
        if in_solver { collider.solver_groups(groups) } else { collider.collision_groups(groups) }
    };
    let mut scene = Sandbox::default();
    let (body, _) = scene.add_body(RigidBodyBuilder::fixed(), grouped(cube(0.3), own));
    scene.colliders.insert(grouped(cube(1.0), wall).translation(Vec3::X * 3.0));
    scene.step(0.0);
    let hit =
        scene.world(Some(body), &()).cast_ray(Vec3::ZERO, Vec3::X, 9.0, &Filter::solids(u32::MAX));
    assert_eq!(hit.map(|hit| hit.distance), blocks.then_some(2.0));
}
