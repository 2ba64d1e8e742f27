//! Rails, zip lines and ropes.

use gameplay_core::Cord;
use ledge_core::Polyline;
use player_fsm::glam;

use crate::prelude::*;

/// A rail that is ridden on the feet, or a zip line that is hung from. It gets a sensor of its own, and may be under a body that moves.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
#[require(Transform, Sensor)]
pub struct Rail {
    /// The path, from this entity and along its axes. Scale does not stretch it. At most 4,096 count.
    pub points: Vec<Vec3>,
    /// It goes on from the last point to the first.
    pub is_loop: bool,
    /// It is a zip line.
    pub by_hands: bool,
}

/// A rope of this length, which hangs from its entity along -Y. It gets a sensor in the same way.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
#[require(Transform, Sensor)]
pub struct Rope(pub f32);

/// Either of those, as the cores read it.
#[derive(Component)]
pub(crate) enum Line {
    Rail { points: Vec<glam::Vec3>, is_loop: bool, by_hands: bool },
    Rope([glam::Vec3; 2]),
}

impl Line {
    pub(crate) fn path(&self) -> ledge_core::Rail<'_> {
        match self {
            Self::Rail { points, is_loop, by_hands } => {
                ledge_core::Rail::new(Polyline::new(points, *is_loop), *by_hands)
            }
            Self::Rope(ends) => ledge_core::Rail::rope(ends),
        }
    }
}

pub(crate) fn fit_lines(
    mut commands: Commands,
    lines: Query<
        (Entity, AnyOf<(&Rail, &Rope)>, Option<&Collider>),
        Or<(Changed<Rail>, Changed<Rope>, Changed<Collider>)>,
    >,
) {
    for (entity, parts, old) in &lines {
        let line = match parts {
            (Some(&Rail { ref points, is_loop, by_hands }), _) => {
                let points = points.iter().filter(|it| it.is_finite()).take(Polyline::MOST_POINTS);
                Line::Rail { points: points.map(|it| it.to_core()).collect(), is_loop, by_hands }
            }
            (_, rope) => Line::Rope([glam::Vec3::ZERO, Cord::end_of(rope.map_or(0.0, |it| it.0))]),
        };
        // Avian scales the sensor, though the line is not scaled.
        let scale = old.map_or(Vec3::ONE, Collider::scale);
        let half = ledge_core::Rail::sensor_for(line.path().line.pieces().flatten()).to_bevy()
            / scale.abs().max(Vec3::splat(1e-4));
        commands.entity(entity).try_insert(line);
        if old.and_then(|it| it.shape().as_cuboid()).is_none_or(|it| it.half_extents != half) {
            let mut sensor = Collider::cuboid(2.0 * half.x, 2.0 * half.y, 2.0 * half.z);
            sensor.set_scale(scale, 0);
            commands.entity(entity).try_insert(sensor);
        }
    }
}
