//! A place with a view of its own.

use camera_core::Shot;
use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::prelude::*;
use crate::{Character, engine, rig};

/// What a camera zone shows.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "0c5d7e21-8f43-4b9a-a6d2-71e3b94c58f0")]
#[non_exhaustive]
pub enum ZoneView {
    /// From the Viewpoint, turning to the character.
    #[default]
    Tracking,
    /// From the Viewpoint, along its +Z.
    Fixed,
    /// The character, as seen along the Viewpoint's +Z from the Distance.
    Angle,
    /// The usual view, from the Distance.
    Distance,
}

/// Changes the view of an Orbit Camera while its character is in a sensor. Put it on the sensor, or on a body for all its sensors.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a61f0b4-3d7c-4e28-b5a9-c2e84d06f137")]
#[visit(optional)]
#[non_exhaustive]
pub struct CameraZone {
    /// What is shown.
    pub view: InheritableVariable<ZoneView>,
    /// The node that gives the place and the direction. Every view but Distance needs one.
    pub viewpoint: InheritableVariable<Handle<Node>>,
    /// How far the camera is from the character, for an Angle or a Distance (m).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub distance: InheritableVariable<f32>,
    /// Where zones overlap, the highest wins.
    pub priority: InheritableVariable<i32>,
}

impl Default for CameraZone {
    fn default() -> Self {
        Self::new(ZoneView::default(), Handle::NONE)
    }
}

impl CameraZone {
    /// One that shows `view` by this `viewpoint`.
    pub fn new(view: ZoneView, viewpoint: Handle<Node>) -> Self {
        Self {
            view: view.into(),
            viewpoint: viewpoint.into(),
            distance: 8.0.into(),
            priority: 0.into(),
        }
    }

    /// Its shot, unless it lacks a viewpoint that it needs.
    pub fn shot(&self, graph: &Graph) -> Option<Shot> {
        let view = match *self.view {
            ZoneView::Tracking => camera_core::ZoneView::Tracking,
            ZoneView::Fixed => camera_core::ZoneView::Fixed,
            ZoneView::Angle => camera_core::ZoneView::Angle(*self.distance),
            ZoneView::Distance => camera_core::ZoneView::Distance(*self.distance),
        };
        let viewpoint = Some(*self.viewpoint).filter(|&it| graph.is_valid_handle(it));
        view.shot(viewpoint.map(|it| engine::world_pose(graph, it)))
    }

    /// The priority and the shot of each zone that the character on `body` is in.
    pub(super) fn around(graph: &Graph, body: Handle<Node>) -> impl Iterator<Item = (i32, Shot)> {
        let character = graph.try_get_script_of::<Character>(body);
        let sensors = character.into_iter().flat_map(Character::triggers);
        let zones = sensors.filter_map(|sensor| rig::script_of::<Self>(graph, sensor));
        zones.filter_map(|zone| Some((*zone.priority, zone.shot(graph)?)))
    }
}

impl ScriptTrait for CameraZone {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &context.scene.graph;
        if self.shot(graph).is_none() {
            crate::report::error(crate::SetupError::new(
                graph,
                context.handle,
                crate::Missing::Viewpoint,
            ));
        }
        Ok(())
    }
}
