//! A rope that hangs loose.

mod update;

use gameplay_core::Cord;

use crate::line;
use crate::prelude::*;
use crate::report::Once;

/// A rope that hangs from this node, along its -Y.
///
/// Put it on a collider of its own, under any rigid body, which may move. The script makes that collider a sensor and sizes it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b7e04c19-52da-4a36-9f81-3d6c0a85e2f4")]
#[visit(optional)]
#[non_exhaustive]
pub struct Rope {
    /// How long it is (m). Scale does not stretch it.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.25)]
    pub length: InheritableVariable<f32>,
    /// How thick it is drawn in the game (m). At 0 it is left to a model of your own.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub thickness: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Live,
}

#[derive(Clone, Debug, Default)]
struct Live {
    ends: [Vec3; 2],
    /// How thick it has been drawn, its shape, and the node of each piece.
    drawn: Option<(f32, Cord, Vec<Handle<Node>>)>,
    fault: Once,
}

impl Default for Rope {
    fn default() -> Self {
        Self::new(5.0)
    }
}

impl Rope {
    /// One of this `length`.
    pub fn new(length: f32) -> Self {
        Self { length: length.into(), thickness: 0.05.into(), live: Live::default() }
    }

    /// Its free end at rest, from its node.
    pub fn end(&self) -> Vec3 {
        Cord::end_of(*self.length)
    }

    /// Makes `sensor` a weightless box that holds it.
    pub fn fit(&self, sensor: &mut Collider) {
        line::fit(sensor, [self.end()].into_iter());
    }

    pub(crate) fn path(&self) -> ledge_core::Rail<'_> {
        ledge_core::Rail::rope(&self.live.ends)
    }
}
