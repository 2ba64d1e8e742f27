//! Marks that several drawings use.

use fyrox_adapter::gameplay_core::overlay::Pen;
use fyrox_adapter::ledge_core::Capsule;
use fyrox_adapter::{Pose, Sketch};

use super::BODY;
use crate::prelude::*;

pub(super) fn arrow(sketch: &mut Sketch, from: Vec3, span: Vec3, color: Color) {
    let Some(way) = span.try_normalize() else { return };
    let (tip, size, (a, b)) =
        (from + span, (0.3 * span.length()).min(0.3), way.any_orthonormal_pair());
    sketch.line(from, tip, color);
    for side in [a, -a, b, -b] {
        sketch.line(tip, tip + (side * 0.4 - way) * size, color);
    }
}

/// Where a character would stand, and which way it would face.
pub(super) fn arrival(sketch: &mut Sketch, pose: &Pose) {
    sketch.capsule(
        Capsule { spine: [0.3, 1.5].map(|up| pose.position + Vec3::Y * up), radius: 0.3 },
        BODY,
    );
    arrow(sketch, pose.position + Vec3::Y * 0.05, pose.rotation * Vec3::Z, BODY);
}
