//! The conformance suite on rapier, and on back ends that each break one promise.

use ledge_core::conformance::{self, Case, Fixture, Purpose, Shape};
use ledge_core::glam::{Vec3, vec3};
use ledge_core::rapier::rapier3d::parry::utils::Array2;
use ledge_core::rapier::rapier3d::prelude::*;
use ledge_core::rapier::{RapierWorld, Sandbox};
use ledge_core::{Bounds, Capsule, ColliderId, ColliderState, Filter, Hit, World};
use rstest::rstest;

fn collider(fixture: &Fixture) -> ColliderBuilder {
    let collider = match fixture.shape.clone() {
        Shape::Cuboid { half_extents: half } => ColliderBuilder::cuboid(half.x, half.y, half.z),
        Shape::Sphere { radius } => ColliderBuilder::ball(radius),
        Shape::Capsule { half_height, radius } => ColliderBuilder::capsule_y(half_height, radius),
        Shape::Cylinder { half_height, radius } => ColliderBuilder::cylinder(half_height, radius),
        Shape::Cone { half_height, radius } => ColliderBuilder::cone(half_height, radius),
        Shape::Hull { points, .. } => ColliderBuilder::convex_hull(&points).unwrap(),
        Shape::Mesh { points, triangles } => ColliderBuilder::trimesh(points, triangles).unwrap(),
        Shape::HeightField { side, heights } => ColliderBuilder::heightfield(
            Array2::from_fn(heights.len(), heights.len(), |z, x| heights[z][x]),
            vec3(side, 1.0, side),
        ),
        other => panic!("{other:?} has no collider yet"),
    };
    let groups = InteractionGroups::all().with_memberships(Group::from_bits_retain(fixture.layers));
    collider
        .position(Pose::from_parts(fixture.pose.position, fixture.pose.rotation))
        .collision_groups(groups)
        .sensor(fixture.purpose == Purpose::Sensor)
}

fn scene(case: &Case) -> (Sandbox, Option<RigidBodyHandle>) {
    let (mut scene, mut own) = (Sandbox::default(), None);
    for fixture in case.fixtures() {
        let (body, _) = scene.add_body(RigidBodyBuilder::fixed(), collider(fixture));
        own = own.or((fixture.purpose == Purpose::Own).then_some(body));
    }
    scene.step(0.0);
    (scene, own)
}

#[test]
fn rapier_keeps_every_promise() {
    for case in conformance::cases() {
        let (scene, own) = scene(&case);
        let outcome = case.check(&mut scene.world(own, &()));
        outcome.unwrap_or_else(|violation| panic!("{violation}"));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    SeesItself,
    IgnoresTheFilter,
    OvershootsByACentimetre,
    FlipsNormals,
    MisplacesPoints,
    LosesLayers,
    MissesFromInside,
    PassesWhatItTouches,
    SticksToWhatItTouches,
    HasNoMargin,
    SensesSolids,
    LosesColliders,
    InventsColliders,
    IsBlindOutsideItsFocus,
    CallsEverywhereOpen,
}

struct Flawed<'a> {
    world: RapierWorld<'a>,
    flaw: Flaw,
    focus: Option<Bounds>,
}

impl Flawed<'_> {
    fn filter(&self, filter: &Filter) -> Filter {
        if self.flaw == Flaw::IgnoresTheFilter { Filter::solids(u32::MAX) } else { *filter }
    }
}

impl World for Flawed<'_> {
    fn cast_ray(&self, origin: Vec3, way: Vec3, range: f32, filter: &Filter) -> Option<Hit> {
        let mut hit = self.world.cast_ray(origin, way, range, &self.filter(filter))?;
        match self.flaw {
            Flaw::OvershootsByACentimetre if hit.distance > 0.0 => hit.distance += 0.01,
            Flaw::FlipsNormals => hit.normal = -hit.normal,
            Flaw::MisplacesPoints => hit.point = origin,
            Flaw::LosesLayers => hit.surface.layers = u32::MAX,
            Flaw::MissesFromInside if hit.distance == 0.0 => return None,
            _ => {}
        }
        Some(hit)
    }

    fn cast_capsule(
        &self,
        capsule: Capsule,
        way: Vec3,
        range: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        let cast = |way| self.world.cast_capsule(capsule, way, range, filter);
        match self.flaw {
            Flaw::PassesWhatItTouches => cast(way).filter(|hit| hit.distance > 0.0),
            Flaw::SticksToWhatItTouches => {
                cast(way).or(cast(-way).filter(|hit| hit.distance == 0.0))
            }
            Flaw::IsBlindOutsideItsFocus => {
                cast(way).filter(|hit| self.focus.is_none_or(|it| it.meets(&Bounds::at(hit.point))))
            }
            _ => cast(way),
        }
    }

    fn contacts(&self, capsule: Capsule, margin: f32, filter: &Filter, visit: &mut dyn FnMut(Hit)) {
        let margin = if self.flaw == Flaw::HasNoMargin { 0.0 } else { margin };
        self.world.contacts(capsule, margin, filter, visit);
    }

    fn sensors(&self, capsule: Capsule, margin: f32, visit: &mut dyn FnMut(Hit)) {
        if self.flaw == Flaw::SensesSolids {
            self.world.contacts(capsule, margin, &Filter::solids(u32::MAX), visit);
        }
    }

    fn collider_state(&self, id: ColliderId) -> Option<ColliderState> {
        match self.flaw {
            Flaw::LosesColliders => None,
            Flaw::InventsColliders => Some(ColliderState::default()),
            _ => self.world.collider_state(id),
        }
    }

    fn focus(&mut self, bounds: Bounds) {
        self.focus = Some(bounds);
    }

    fn open_space(&self, _: Bounds) -> Option<Bounds> {
        self.focus.filter(|_| self.flaw == Flaw::CallsEverywhereOpen)
    }
}

#[rstest]
#[case(Flaw::SeesItself, "must stop at the first solid")]
#[case(Flaw::IgnoresTheFilter, "that its filter accepts")]
#[case(Flaw::OvershootsByACentimetre, "must stop at the first solid")]
#[case(Flaw::FlipsNormals, "normal")]
#[case(Flaw::MisplacesPoints, "on the surface")]
#[case(Flaw::LosesLayers, "layers")]
#[case(Flaw::MissesFromInside, "starts inside")]
#[case(Flaw::PassesWhatItTouches, "a move into it")]
#[case(Flaw::SticksToWhatItTouches, "a move away")]
#[case(Flaw::HasNoMargin, "contacts must give the gap")]
#[case(Flaw::SensesSolids, "`sensors`")]
#[case(Flaw::LosesColliders, "must have a state")]
#[case(Flaw::InventsColliders, "an unknown collider")]
#[case(Flaw::IsBlindOutsideItsFocus, "a focus")]
#[case(Flaw::CallsEverywhereOpen, "open space")]
fn the_suite_names_a_broken_promise(#[case] flaw: Flaw, #[case] promise: &str) {
    let case = conformance::cases().into_iter().find(|case| case.fixtures().len() > 1).unwrap();
    let (scene, own) = scene(&case);
    let world = scene.world(own.filter(|_| flaw != Flaw::SeesItself), &());
    let violation = case.check(&mut Flawed { world, flaw, focus: None }).unwrap_err();
    assert!(violation.promise.contains(promise), "{violation}");
}
