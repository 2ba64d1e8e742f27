//! What is kept from tick to tick changes no answer.

use std::cell::Cell;

use ledge_core::glam::{Quat, Vec3, vec3};
use ledge_core::rapier::rapier3d::parry::shape::HeightField;
use ledge_core::rapier::rapier3d::parry::utils::Array2;
use ledge_core::rapier::rapier3d::prelude::{Collider, ColliderBuilder, SharedShape};
use ledge_core::rapier::{RapierWorld, Sandbox};
use ledge_core::{Body, Bounds, Capsule, Filter, Hit, Probes, World};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use rstest::rstest;

/// Six metres of hills, cut into terraces so that many triangles share a plane.
fn field(cells: usize) -> HeightField {
    let mut heights = Array2::zeros(cells + 1, cells + 1);
    for (row, column) in (0..=cells).flat_map(|row| (0..=cells).map(move |it| (row, it))) {
        let [x, z] = [row, column].map(|it| 7.0 * it as f32 / cells as f32);
        heights[(row, column)] = (x.sin() * z.cos()).clamp(-0.3, 0.3);
    }
    HeightField::new(heights, vec3(6.0, 1.0, 6.0))
}

fn mesh(cells: usize) -> SharedShape {
    let (points, triangles) = field(cells).to_trimesh();
    SharedShape::trimesh(points, triangles).unwrap()
}

/// Every seventh triangle of that, so that few or none are near a body.
fn shards(cells: usize) -> SharedShape {
    let (points, triangles) = field(cells).to_trimesh();
    SharedShape::trimesh(points, triangles.into_iter().step_by(7).collect()).unwrap()
}

/// The hills, with each triangle's last corner pulled to this `share` of its distance from the line of the others.
fn needles(cells: usize, share: f32) -> SharedShape {
    let points = Vec::from_iter(
        field(cells)
            .triangles()
            .flat_map(|it| [it.a, it.b, it.a.lerp(it.b, 0.3).lerp(it.c, share)]),
    );
    let triangles = (0..points.len() as u32).step_by(3).map(|it| [it, it + 1, it + 2]).collect();
    SharedShape::trimesh(points, triangles).unwrap()
}

/// One slope whose corners are kilometres away.
fn vast() -> SharedShape {
    let corners = [[-9e3, -9e3], [9e3, -9e3], [0.0, 9e3]].map(|[x, z]| vec3(x, 0.2 * x + 0.2, z));
    SharedShape::trimesh(corners.into(), vec![[0, 1, 2]]).unwrap()
}

fn runner(cases: u32) -> TestRunner {
    TestRunner::new_with_rng(
        Config::with_cases(cases),
        TestRng::deterministic_rng(RngAlgorithm::ChaCha),
    )
}

fn within(far: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-far..far).prop_map(Vec3::from)
}

/// What a body at `feet` might ask in a tick.
fn questions(probes: Probes, feet: Vec3, way: Vec3) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut contacts = Vec::new();
    probes.each_contact(feet, 0.05, |hit| contacts.push(hit));
    let ray = probes.solid_ray(feet + Vec3::Y * 0.5, way, 0.4);
    (
        probes.ground(feet, 0.3),
        probes.sweep(feet, way, 0.1),
        probes.contacts(feet, 0.02),
        contacts,
        ray,
    )
}

/// The finest mesh has more triangles round a body than a cache holds.
#[rstest]
#[case::a_coarse_mesh(mesh(6))]
#[case::a_fine_mesh(mesh(24))]
#[case::a_dense_mesh(mesh(90))]
#[case::shards(shards(6))]
#[case::needles(needles(12, 1e-4))]
#[case::lines(needles(12, 0.0))]
#[case::a_vast_triangle(vast())]
#[case::a_height_field(SharedShape::new(field(40)))]
fn a_walk_has_the_same_answers_with_a_cache_and_without(
    #[case] shape: SharedShape,
    #[values(0.0, 900.0)] far: f32,
) {
    let steps = prop::collection::vec((within(0.15), within(1.0), 1..4), 25);
    let (body, touches) = (Body::default(), Cell::new(0));
    let outcome = runner(12).run(&(within(0.4), within(1.0), steps), |(tilt, start, steps)| {
        let (mut scene, origin) = (Sandbox::default(), Vec3::X * far);
        // Two colliders share the shape, and nearly the place.
        for lift in [0.0, 0.02] {
            let collider = ColliderBuilder::new(shape.clone()).rotation(tilt * lift * 50.0);
            scene.colliders.insert(collider.translation(origin + Vec3::Y * lift));
        }
        scene.step(0.0);
        let mut feet = origin + start.with_y(-0.1);
        for (stride, way, ticks) in steps {
            let way = way.normalize_or(Vec3::Y);
            feet += stride * vec3(1.0, 0.4, 1.0);
            let plain = RapierWorld::new(&scene.queries(), None, &());
            let plain = Probes::new(&plain, &body, Vec3::Y);
            touches.set(touches.get() + u32::from(plain.sweep(feet, way, 0.1).is_some()));
            for _ in 0..ticks {
                let mut world = scene.world(None, &());
                world.focus(plain.capsule(feet).bounds().swept(Vec3::NEG_Y).inflated(0.2));
                let quick = Probes::new(&world, &body, Vec3::Y).expecting(feet, Vec3::ZERO);
                prop_assert_eq!(questions(quick, feet, way), questions(plain, feet, way));
            }
        }
        Ok(())
    });
    outcome.unwrap();
    assert!((20..280).contains(&touches.get()), "{touches:?} of 300 sweeps met something");
}

#[test]
fn a_height_field_answers_as_its_triangles_do() {
    let scenes = [SharedShape::new(field(40)), mesh(40)].map(|shape| {
        let mut scene = Sandbox::default();
        scene.colliders.insert(ColliderBuilder::new(shape));
        scene.step(0.0);
        scene
    });
    let cases = (within(3.5), within(1.0), within(0.5), 0.01f32..0.4);
    let outcome = runner(400).run(&cases, |(start, way, axis, radius)| {
        let (start, way) = (start * vec3(1.0, 0.3, 1.0), way.normalize_or(Vec3::Y));
        let [of_field, of_mesh] = scenes.each_ref().map(|scene| {
            let (world, all) = (scene.world(None, &()), Filter::solids(u32::MAX));
            let cast = |axis| {
                world.cast_capsule(Capsule { spine: [start, start + axis], radius }, way, 5.0, &all)
            };
            [world.cast_ray(start, way, 5.0, &all), cast(Vec3::ZERO), cast(axis)]
        });
        prop_assert_eq!(of_field, of_mesh);
        Ok(())
    });
    outcome.unwrap();
}

fn floor(height: f32) -> SharedShape {
    let corners = [[-9.0, -9.0], [9.0, -9.0], [0.0, 9.0]].map(|[x, z]| vec3(x, height, z));
    SharedShape::trimesh(corners.into(), vec![[0, 1, 2]]).unwrap()
}

/// Each leaves a floor at a height of 0.25 under the origin.
#[rstest]
#[case::moved(|it: &mut Collider| it.set_translation(Vec3::Y * 0.25), None)]
#[case::replaced(|it: &mut Collider| it.set_shape(floor(0.25)), None)]
#[case::edited_in_place(|it: &mut Collider| {
    let up = ledge_core::rapier::rapier3d::math::Pose::from_parts(Vec3::Y * 0.25, Quat::IDENTITY);
    it.shape_mut().as_trimesh_mut().unwrap().transform_vertices(&up);
}, None)]
#[case::covered(|_: &mut Collider| {}, Some(floor(0.25)))]
fn a_body_at_rest_notices_that_its_floor_was(
    #[case] change: fn(&mut Collider),
    #[case] newcomer: Option<SharedShape>,
) {
    let mut scene = Sandbox::default();
    let handle = scene.colliders.insert(ColliderBuilder::new(floor(0.0)));
    let height = |scene: &mut Sandbox| {
        scene.step(0.0);
        let mut world = scene.world(None, &());
        world.focus(Bounds::at(Vec3::ZERO).inflated(2.0));
        let foot = Capsule::sphere(Vec3::Y, 0.25);
        world
            .cast_capsule(foot, Vec3::NEG_Y, 1.5, &Filter::solids(u32::MAX))
            .map(|hit: Hit| hit.point.y)
    };
    assert_eq!([(); 3].map(|()| height(&mut scene)), [Some(0.0); 3]);
    change(&mut scene.colliders[handle]);
    if let Some(shape) = newcomer {
        scene.colliders.insert(ColliderBuilder::new(shape));
    }
    assert_eq!(height(&mut scene), Some(0.25));
}
