//! The rapier back end against plain geometry.

use std::cell::Cell;

use ledge_core::glam::{Quat, Vec3, vec3};
use ledge_core::rapier::Sandbox;
use ledge_core::rapier::rapier3d::parry::shape::Cuboid;
use ledge_core::rapier::rapier3d::prelude::ColliderBuilder;
use ledge_core::{Body, Bounds, Capsule, Filter, Probes, World};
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

#[rstest]
#[case::a_floor([-9.0, -9.0, -9.0], [9.0, -2.0, 9.0], Some(([-5.0, -2.0, -5.0], [5.0; 3])))]
#[case::a_far_kerb([4.0, -9.0, -9.0], [9.0, -2.0, 9.0], Some(([-5.0; 3], [4.0, 5.0, 5.0])))]
#[case::a_near_kerb([1.5, -9.0, -9.0], [9.0, -2.0, 9.0], Some(([-5.0, -2.0, -5.0], [5.0; 3])))]
#[case::beyond_the_box([7.0; 3], [9.0; 3], Some(([-5.0; 3], [5.0; 3])))]
#[case::in_the_core([0.5; 3], [9.0; 3], None)]
fn a_box_is_cut_back_where_an_obstacle_is_furthest(
    #[case] min: [f32; 3],
    #[case] max: [f32; 3],
    #[case] want: Option<([f32; 3], [f32; 3])>,
) {
    let between = |(min, max): ([f32; 3], [f32; 3])| Bounds::between(min.into(), max.into());
    let core = between(([-1.0; 3], [1.0; 3]));
    assert_eq!(core.inflated(4.0).short_of(&between((min, max)), &core), want.map(between));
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
                let mut contacts = 0;
                world.contacts(capsule, 0.3, &all, &mut |_| contacts += 1);
                let ray = world.cast_ray(from, way, range, &all);
                (contacts, ray, world.cast_capsule(capsule, way, range, &all))
            };
            let mut world = scene.world(None, &());
            let plain = ask(&world);
            world.focus(Bounds::between(from, from).inflated(focus));
            prop_assert_eq!(ask(&world), plain);
            Ok(())
        },
    );
    outcome.unwrap();
}

#[test]
fn knowing_the_open_space_changes_no_answer() {
    let within = |far: f32| prop::array::uniform3(-far..far).prop_map(Vec3::from);
    let up = within(1.0).prop_map(|up| up.normalize_or(Vec3::Y));
    let cases = (prop::collection::vec(within(2.0), 8), up, within(0.3), within(0.8), 0f32..0.5);
    let blocked_in_the_open = Cell::new(0);
    let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let outcome = TestRunner::new_with_rng(Config::with_cases(3000), rng).run(
        &cases,
        |(cubes, up, feet, motion, margin)| {
            let mut scene = Sandbox::default();
            for centre in cubes {
                scene.colliders.insert(cube(0.3).translation(centre));
            }
            scene.step(0.0);
            let (mut world, body) = (scene.world(None, &()), Body::default());
            let core = Probes::new(&world, &body, up).capsule(Vec3::ZERO).bounds();
            world.focus(core.inflated(0.7));
            let ask = |probes: Probes| {
                let (mut end, (way, distance)) = (feet, motion.normalize_and_length());
                let met = probes.slide(&mut end, motion);
                (probes.sweep(feet, way, distance), probes.contacts(feet, margin), met, end)
            };
            let probes = Probes::new(&world, &body, up);
            let answers = ask(probes);
            if answers.0.is_some() && world.open_space(core).is_some() {
                blocked_in_the_open.set(blocked_in_the_open.get() + 1);
            }
            prop_assert_eq!(ask(probes.expecting(Vec3::ZERO, Vec3::ZERO)), answers);
            Ok(())
        },
    );
    outcome.unwrap();
    assert!(blocked_in_the_open.get() > 100, "only {blocked_in_the_open:?} sweeps left the space");
}

#[rstest]
fn a_senseless_move_in_the_open_goes_nowhere(#[values(f32::NAN, f32::INFINITY, 1e-9)] far: f32) {
    let (scene, body) = (Sandbox::default(), Body::default());
    let mut world = scene.world(None, &());
    world.focus(Bounds::between(Vec3::splat(-9.0), Vec3::splat(9.0)));
    let mut feet = Vec3::ZERO;
    let probes = Probes::new(&world, &body, Vec3::Y).expecting(feet, Vec3::ZERO);
    probes.slide(&mut feet, vec3(far, 0.0, 0.0));
    assert_eq!(feet, Vec3::ZERO);
}
