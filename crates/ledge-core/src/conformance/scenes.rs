//! The scenes of the suite. All lie about the origin.

use glam::{Quat, Vec3, vec3};

use super::{Fixture, Purpose, Shape};
use crate::Pose;

pub(super) fn all() -> Vec<(&'static str, Vec<Fixture>)> {
    let (half_height, radius) = (0.8, 1.0);
    let (points, triangles) = octahedron();
    vec![
        ("box", vec![tilted(block(1.2, 0.6, 0.9))]),
        ("huge box", vec![upright(block(200.0, 50.0, 200.0), Vec3::NEG_Y * 50.0)]),
        ("sphere", vec![tilted(Shape::Sphere { radius })]),
        ("capsule", vec![tilted(Shape::Capsule { half_height, radius: 0.6 })]),
        ("cylinder", vec![tilted(Shape::Cylinder { half_height, radius })]),
        ("cone", vec![tilted(Shape::Cone { half_height, radius })]),
        (
            "hull",
            vec![tilted(Shape::Hull { points: points.clone(), triangles: triangles.clone() })],
        ),
        ("mesh", vec![tilted(Shape::Mesh { points, triangles })]),
        ("dirty open mesh", vec![tilted(dirty_mesh())]),
        ("height field", vec![upright(hills(), Vec3::ZERO)]),
        ("layers, a sensor and the own collider", crowd()),
    ]
}

fn block(x: f32, y: f32, z: f32) -> Shape {
    Shape::Cuboid { half_extents: vec3(x, y, z) }
}

fn upright(shape: Shape, position: Vec3) -> Fixture {
    let pose = Pose { position, rotation: Quat::IDENTITY };
    Fixture { shape, pose, layers: u32::MAX, purpose: Purpose::Solid }
}

fn tilted(shape: Shape) -> Fixture {
    let rotation = Quat::from_scaled_axis(vec3(0.3, 0.7, -0.4));
    Fixture {
        pose: Pose { position: vec3(0.2, -0.1, 0.3), rotation },
        ..upright(shape, Vec3::ZERO)
    }
}

fn octahedron() -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let tips = [Vec3::X * 1.6, Vec3::Y * 1.2, Vec3::Z * 1.4];
    let upper = [[0, 1, 2], [2, 1, 3], [3, 1, 5], [5, 1, 0]];
    let lower = upper.map(|[a, _, c]| [a, c, 4]);
    ([tips, tips.map(|tip| -tip)].concat(), [upper, lower].concat())
}

/// Six faces of the eight: one flipped, one doubled, and one split with a T-junction. Three more
/// triangles have no area.
fn dirty_mesh() -> Shape {
    let (mut points, mut triangles) = octahedron();
    points.push(points[0].midpoint(points[1]));
    triangles.truncate(6);
    triangles[0] = [0, 6, 2];
    triangles[1].reverse();
    triangles.extend([[6, 1, 2], triangles[2], [0, 6, 1], [3, 3, 1], [2, 2, 2]]);
    Shape::Mesh { points, triangles }
}

fn hills() -> Shape {
    let (along_x, along_z) = ([0.0, 0.4, -0.2, 0.3, 0.1], [0.2, -0.3, 0.1, 0.5, -0.1]);
    let heights = along_z.iter().map(|z| along_x.iter().map(|x| x + z).collect()).collect();
    Shape::HeightField { side: 5.0, heights }
}

fn crowd() -> Vec<Fixture> {
    let part = |x: f32, z: f32, layers, purpose| Fixture {
        layers,
        purpose,
        ..upright(block(0.6, 1.0, 0.6), vec3(x, 0.0, z))
    };
    vec![
        part(-0.8, -0.8, 0b01, Purpose::Solid),
        part(0.8, -0.8, 0b10, Purpose::Solid),
        part(-0.8, 0.8, u32::MAX, Purpose::Sensor),
        part(0.8, 0.8, u32::MAX, Purpose::Own),
    ]
}
