//! What a collider has been given so that it is solid where it is drawn. Physics ignores every scale
//! over a collider, both in its shape and in its offset.

use fyrox::core::algebra::UnitQuaternion;
use fyrox::scene::collider::{ColliderShape, TriangleShape};
use ledge_core::Pose;

use crate::prelude::*;

const SAME_SCALE: f32 = 1e-3;

/// It is a script, so that it is saved and copied with its collider.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0c5b7e52-61d9-4a3f-9b84-f27a1d6c3e90")]
#[visit(optional)]
#[reflect(hide_all)]
pub(crate) struct Fitted {
    /// Where physics has the collider on its body.
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    /// The shape as its maker gave it, and as it was last stretched.
    own: ColliderShape,
    stretched: ColliderShape,
    /// The scales of the body and of the collider that its maker sized it for, if not for none.
    pub sized_for: Option<[Vector3<f32>; 2]>,
}

impl ScriptTrait for Fitted {}

impl Fitted {
    pub(crate) fn new(shape: &ColliderShape) -> Self {
        Self { own: shape.clone(), stretched: shape.clone(), ..Self::default() }
    }

    pub(crate) fn own_shape(&self) -> &ColliderShape {
        &self.own
    }

    pub(crate) fn offset(&self) -> Pose {
        Pose { position: self.position.into(), rotation: self.rotation.into() }
    }

    pub(crate) fn set_offset(&mut self, offset: &Pose) {
        (self.position, self.rotation) = (offset.position.into(), offset.rotation.into());
    }

    /// Whether the game has given the collider another shape since it was last stretched.
    pub(crate) fn is_outdated_by(&self, shape: &ColliderShape) -> bool {
        *shape != self.stretched
    }

    /// What a collider that has `shape` now should have at this `scale`.
    pub(crate) fn stretch(&mut self, shape: &ColliderShape, scale: Vec3) -> ColliderShape {
        if self.is_outdated_by(shape) {
            let [mut new, mut stretched] = [shape.clone(), self.stretched.clone()];
            // A number that the game has left alone is stretched already.
            if std::mem::discriminant(&new) == std::mem::discriminant(&stretched) {
                let earlier = numbers(&mut stretched).into_iter().zip(numbers(&mut self.own));
                for (new, it) in
                    numbers(&mut new).into_iter().zip(earlier).filter(|(new, it)| **new == *it.0)
                {
                    *new = *it.1;
                }
            }
            self.own = new;
        }
        self.stretched = Self::stretched(&self.own, scale);
        self.stretched.clone()
    }

    /// Whether physics has a shape that is just `shape` at this `scale`.
    pub(crate) fn can_stretch(shape: &ColliderShape, scale: Vec3) -> bool {
        let [x, y, z] = scale.abs().to_array();
        let are_alike = |a: f32, b: f32| (a - b).abs() <= SAME_SCALE * a.max(b);
        match shape {
            ColliderShape::Cylinder(_) | ColliderShape::Cone(_) => are_alike(x, z),
            ColliderShape::Ball(_) | ColliderShape::Capsule(_) => {
                are_alike(x, y) && are_alike(x, z)
            }
            _ => true,
        }
    }

    /// `shape` at this `scale`, or the round shape that holds that.
    pub(crate) fn stretched(shape: &ColliderShape, scale: Vec3) -> ColliderShape {
        let (size, point) = (scale.abs(), |it: Vector3<f32>| it.component_mul(&scale.into()));
        let across = size.x.max(size.z);
        match shape {
            ColliderShape::Cuboid(it) => {
                let half = point(it.half_extents).abs();
                ColliderShape::cuboid(half.x, half.y, half.z)
            }
            ColliderShape::Ball(it) => ColliderShape::ball(it.radius * size.max_element()),
            ColliderShape::Cylinder(it) => {
                ColliderShape::cylinder(it.half_height * size.y, it.radius * across)
            }
            ColliderShape::Cone(it) => {
                ColliderShape::cone(it.half_height * size.y, it.radius * across)
            }
            ColliderShape::Capsule(it) => {
                ColliderShape::capsule(point(it.begin), point(it.end), it.radius * across)
            }
            ColliderShape::Segment(it) => ColliderShape::segment(point(it.begin), point(it.end)),
            ColliderShape::Triangle(TriangleShape { a, b, c }) => {
                ColliderShape::triangle(point(*a), point(*b), point(*c))
            }
            baked => baked.clone(),
        }
    }
}

fn numbers(shape: &mut ColliderShape) -> Vec<&mut f32> {
    match shape {
        ColliderShape::Cuboid(it) => it.half_extents.iter_mut().collect(),
        ColliderShape::Cylinder(it) => vec![&mut it.half_height, &mut it.radius],
        ColliderShape::Cone(it) => vec![&mut it.half_height, &mut it.radius],
        ColliderShape::Capsule(it) => {
            it.begin.iter_mut().chain(it.end.iter_mut()).chain([&mut it.radius]).collect()
        }
        ColliderShape::Segment(it) => it.begin.iter_mut().chain(it.end.iter_mut()).collect(),
        ColliderShape::Triangle(it) => {
            [&mut it.a, &mut it.b, &mut it.c].into_iter().flat_map(|it| it.iter_mut()).collect()
        }
        _ => Vec::new(),
    }
}
