//! The narrow phase over shapes that are made from plain numbers, with no physics engine.

use ledge_core::collision::{
    Geometry, QueryCache, Scene, SceneCollider, SceneWorld, Shape, ShapeError, Solid, bulk_of,
};
use ledge_core::conformance::{self, Fixture, Purpose};
use ledge_core::glam::{Quat, Vec3, vec3};
use ledge_core::{Body, BodyId, Bounds, ColliderId, Pose, Probes, Surface};
use rstest::rstest;

struct Collider {
    id: u64,
    shape: Shape,
    fixture: Fixture,
}

impl SceneCollider for &Collider {
    fn id(&self) -> ColliderId {
        ColliderId(self.id)
    }

    fn geometry(&self) -> Geometry<'_> {
        self.shape.geometry()
    }

    fn pose(&self) -> Pose {
        self.fixture.pose
    }

    fn is_sensor(&self) -> bool {
        self.fixture.purpose == Purpose::Sensor
    }
}

struct List<'a>(&'a [Collider]);

impl<'a> Scene for List<'a> {
    type Collider = &'a Collider;

    fn colliders_in(&self, _: &Bounds, visit: impl FnMut(&'a Collider)) {
        self.0.iter().for_each(visit);
    }

    fn collider(&self, id: ColliderId) -> Option<&'a Collider> {
        self.0.iter().find(|it| it.id == id.0)
    }

    fn surface(&self, collider: &&Collider) -> Surface {
        let mut surface = Surface::new(collider.id(), BodyId(collider.id));
        surface.layers = collider.fixture.layers;
        surface
    }
}

fn shape(fixture: &Fixture) -> Result<Shape, ShapeError> {
    use conformance::Shape::*;
    let plain = |points: &[Vec3]| Vec::from_iter(points.iter().map(Vec3::to_array));
    match fixture.shape.clone() {
        Cuboid { half_extents } => Shape::cuboid(half_extents.into()),
        Sphere { radius } => Shape::sphere(radius),
        Capsule { half_height: half, radius } => {
            Shape::capsule([[0.0, -half, 0.0], [0.0, half, 0.0]], radius)
        }
        Cylinder { half_height, radius } => Shape::cylinder(half_height, radius),
        Cone { half_height, radius } => Shape::cone(half_height, radius),
        Hull { points, .. } => Shape::convex_hull(&plain(&points)),
        Mesh { points, triangles } => Shape::mesh(&plain(&points), &triangles),
        HeightField { side, heights } => {
            Shape::height_field(&heights.concat(), heights.len(), [side; 2])
        }
        other => panic!("{other:?} has no shape yet"),
    }
}

#[rstest]
fn a_list_of_shapes_keeps_every_promise(
    #[values(None, Some(QueryCache::default()))] cache: Option<QueryCache>,
) {
    for case in conformance::cases() {
        let others = (0..).zip(case.fixtures()).filter(|it| it.1.purpose != Purpose::Own);
        let colliders = Vec::from_iter(others.map(|(id, it)| Collider {
            id,
            shape: shape(it).unwrap(),
            fixture: it.clone(),
        }));
        let outcome = case.check(&mut SceneWorld::over(List(&colliders), cache.as_ref()));
        outcome.unwrap_or_else(|violation| panic!("{violation}"));
    }
}

fn at(position: Vec3) -> Pose {
    Pose { position, ..Pose::default() }
}

#[rstest]
#[case::an_oblong_field(Shape::height_field(&[0.0, 0.0, 0.0, 0.0, 2.0, 4.0], 3, [4.0, 2.0]), vec3(1.0, 2.998, 0.999))]
#[case::a_compound(Shape::compound(&[(at(vec3(5.0, 1.0, 0.0)), Shape::sphere(0.5).unwrap())]), vec3(5.0, 1.5, 0.0))]
fn a_shape_is_where_its_numbers_say(#[case] shape: Result<Shape, ShapeError>, #[case] top: Vec3) {
    let (shape, surface) = (shape.unwrap(), Surface::new(ColliderId(0), BodyId(0)));
    let hit = Solid::new(shape.geometry(), &Pose::default(), surface).cast_ray(
        top.with_y(9.0),
        Vec3::NEG_Y,
        20.0,
    );
    assert!(hit.is_some_and(|it| it.point.distance(top) < 0.002), "{hit:?}");
}

const FLAT: [[f32; 3]; 4] = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0]];

#[rstest]
#[case(Shape::cuboid([1.0, 0.0, 1.0]), ShapeError::BadSize)]
#[case(Shape::cylinder(1.0, -1.0), ShapeError::BadSize)]
#[case(Shape::sphere(f32::NAN), ShapeError::BadSize)]
#[case(Shape::capsule([[f32::INFINITY; 3]; 2], 1.0), ShapeError::BadCoordinate)]
#[case(Shape::convex_hull(&[]), ShapeError::Empty)]
#[case(Shape::convex_hull(&[[1.0; 3]; 5]), ShapeError::Empty)]
#[case(Shape::convex_hull(&FLAT), ShapeError::Empty)]
#[case(Shape::mesh(&FLAT, &[]), ShapeError::Empty)]
#[case(Shape::mesh(&FLAT, &[[0, 1, 4]]), ShapeError::BadIndex(4))]
#[case(Shape::height_field(&[0.0; 5], 2, [1.0; 2]), ShapeError::BadGrid)]
#[case(Shape::height_field(&[0.0; 4], 0, [1.0; 2]), ShapeError::BadGrid)]
#[case(Shape::height_field(&[f32::NAN; 4], 2, [1.0; 2]), ShapeError::BadCoordinate)]
#[case(Shape::compound(&[]), ShapeError::Empty)]
#[case(Shape::compound(&[(Pose::default(), Shape::mesh(&FLAT, &[[0, 1, 2]]).unwrap())]), ShapeError::NotConvex)]
fn numbers_that_make_no_shape_are_refused(
    #[case] shape: Result<Shape, ShapeError>,
    #[case] error: ShapeError,
) {
    assert_eq!(shape.err(), Some(error));
}

/// People type a quarter turn as 0.7 or 0.71, and engines let rotations drift.
#[rstest]
fn a_rotation_need_not_have_unit_length(
    #[values(0.7, 0.71, 1.0)] sine: f32,
    #[values(0, 1, 2)] kind: usize,
) {
    let quarter = Pose { position: Vec3::ZERO, rotation: Quat::from_xyzw(0.0, sine, 0.0, sine) };
    let block = || Shape::cuboid([3.0, 1.0, 1.0]);
    let end = [[-3.0, -1.0, -1.0], [-3.0, -1.0, 1.0], [-3.0, 2.0, 0.0]];
    let (shape, pose) = match kind {
        0 => (block(), quarter),
        1 => (Shape::mesh(&end, &[[0, 1, 2]]), quarter),
        _ => (Shape::compound(&[(quarter, block().unwrap())]), Pose::default()),
    };
    let mut fixture = conformance::cases()[0].fixtures()[0].clone();
    (fixture.pose, fixture.purpose) = (pose, Purpose::Solid);
    let colliders = [Collider { id: 0, shape: shape.unwrap(), fixture }];
    let world = SceneWorld::over(List(&colliders), None);
    let body = Body::new(0.45, 1.8, 0.3);
    let probes = Probes::new(&world, &body, Vec3::Y);
    let hit = probes.solid_ray(Vec3::Z * 9.0, Vec3::NEG_Z, 6.001).unwrap();
    assert!(hit.point.abs_diff_eq(Vec3::Z * 3.0, 1e-3), "{hit:?}");
    assert!(hit.normal.abs_diff_eq(Vec3::Z, 1e-4), "{hit:?}");
    assert!(probes.collider_state(ColliderId(0)).unwrap().pose.rotation.is_normalized());
}

/// The part is turned by a quarter on a body that is turned by another.
#[rstest]
fn the_rotations_of_a_bulk_need_not_have_unit_length(#[values(0.7, 0.71, 1.0)] sine: f32) {
    let quarter = Pose { position: Vec3::X, rotation: Quat::from_xyzw(0.0, sine, 0.0, sine) };
    let part = (Geometry::block(vec3(3.0, 2.0, 1.0)), quarter);
    let bulk = bulk_of(BodyId(0), &quarter, [part].into_iter()).unwrap();
    let extents = Vec3::from(Vec3::AXES.map(|it| bulk.extent(it)));
    assert!(extents.abs_diff_eq(vec3(3.0, 2.0, 1.0), 1e-4), "{bulk:?}");
    assert!(bulk.pose.position.abs_diff_eq(vec3(1.0, 0.0, -1.0), 1e-4), "{bulk:?}");
}
