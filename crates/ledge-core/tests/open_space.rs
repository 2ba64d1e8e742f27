//! Skipping the queries that can find nothing.

use std::cell::Cell;

use ledge_core::glam::{Vec3, vec3};
use ledge_core::rapier::Sandbox;
use ledge_core::rapier::rapier3d::prelude::ColliderBuilder;
use ledge_core::{Body, Bounds, Capsule, ColliderId, ColliderState, Filter, Hit, Probes, World};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use rstest::rstest;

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

#[test]
fn a_box_that_is_cut_away_is_none() {
    let along_x = |from, to| Bounds::between(vec3(from, 0.0, 0.0), vec3(to, 1.0, 1.0));
    assert_eq!(along_x(0.0, 1.0).short_of(&along_x(-1.0, 3.0), &along_x(5.0, 6.0)), None);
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
                scene.colliders.insert(ColliderBuilder::cuboid(0.3, 0.3, 0.3).translation(centre));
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

/// An empty world that vouches for the space within `open` of the origin, and counts its queries.
struct Void {
    open: f32,
    queries: Cell<u32>,
}

impl Void {
    fn miss(&self) -> Option<Hit> {
        self.queries.set(self.queries.get() + 1);
        None
    }
}

impl World for Void {
    fn cast_ray(&self, _: Vec3, _: Vec3, _: f32, _: &Filter) -> Option<Hit> {
        self.miss()
    }

    fn cast_capsule(&self, _: Capsule, _: Vec3, _: f32, _: &Filter) -> Option<Hit> {
        self.miss()
    }

    fn contacts(&self, _: Capsule, _: f32, _: &Filter, _: &mut dyn FnMut(Hit)) {
        self.miss();
    }

    fn collider_state(&self, _: ColliderId) -> Option<ColliderState> {
        None
    }

    fn open_space(&self, _: Bounds) -> Option<Bounds> {
        Some(Bounds::between(Vec3::ZERO, Vec3::ZERO).inflated(self.open))
    }
}

/// The body and its skin reach 0.31 from the feet.
#[rstest]
#[case::inside(5.0, 4.68, 0)]
#[case::to_the_very_end(5.0, 4.69, 2)]
#[case::beyond(5.0, 6.0, 2)]
#[case::endless(f32::INFINITY, 1.0, 2)]
#[case::no_number(f32::NAN, 1.0, 2)]
fn only_queries_well_inside_are_skipped(#[case] open: f32, #[case] far: f32, #[case] made: u32) {
    let (world, body, mut feet) =
        (Void { open, queries: Cell::new(0) }, Body::default(), Vec3::ZERO);
    let probes = Probes::new(&world, &body, Vec3::Y).expecting(feet, Vec3::ZERO);
    probes.slide(&mut feet, Vec3::X * far);
    probes.contacts(feet, body.margin());
    assert_eq!((feet.x, world.queries.get()), (far, made));
}

#[rstest]
fn a_senseless_move_goes_nowhere(
    #[values(f32::NAN, f32::INFINITY, 1e-9)] far: f32,
    #[values(9.0, f32::INFINITY)] open: f32,
) {
    let (world, body, mut feet) =
        (Void { open, queries: Cell::new(0) }, Body::default(), Vec3::ZERO);
    let probes = Probes::new(&world, &body, Vec3::Y).expecting(feet, Vec3::ZERO);
    probes.slide(&mut feet, vec3(far, 0.0, 0.0));
    assert_eq!(feet, Vec3::ZERO);
}
