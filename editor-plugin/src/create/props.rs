//! Ready-made props.

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::pivot::PivotBuilder;
use fyrox_adapter::{
    CameraZone, Checkpoint, FallingPlatform, Hazard, RouteLink, Spring, Teleporter, Trigger,
    ZoneView,
};

use super::parts::{Form, Site, cube, standing};
use super::scenery::{STONE, WOOD};
use crate::prelude::*;

const RED: Color = Color::opaque(225, 70, 60);
const PURPLE: Color = Color::opaque(170, 90, 240);

/// The script is on the sensor, whose origin and +Z are then where a character respawns.
pub(super) fn checkpoint(site: &mut Site) -> Handle<Node> {
    let (body, mut checkpoint) = (site.body_at(Vec3::ZERO), Checkpoint::default());
    let sensor = site.sensor(body, cube([0.0, -1.0, 0.0], [2.0; 3]));
    site.mesh(body, standing(Form::Cylinder, [0.0; 3], [2.0, 0.02, 2.0]), STONE);
    site.mesh(body, standing(Form::Cylinder, [1.1, 0.0, 0.0], [0.07, 2.4, 0.07]), WOOD);
    *checkpoint.flag = site.mesh(body, cube([1.5, 1.85, 0.0], [0.8, 0.5, 0.02]), RED);
    site.graph[*checkpoint.flag].set_name("Flag");
    site.graph[*checkpoint.flag].set_visibility(false);
    site.with(sensor, checkpoint);
    body
}

pub(super) fn hazard(site: &mut Site) -> Handle<Node> {
    let body = site.body(0.0);
    site.sensor(body, cube([0.0; 3], [1.5, 0.4, 1.5]));
    for (x, z) in [-0.5, 0.0, 0.5].into_iter().flat_map(|x| [-0.5, 0.0, 0.5].map(|z| (x, z))) {
        site.mesh(body, standing(Form::Cone, [x, 0.0, z], [0.4, 0.5, 0.4]), RED);
    }
    site.with(body, Hazard::default())
}

pub(super) fn spring(site: &mut Site) -> Handle<Node> {
    let (body, mut spring) = (site.body(0.0), Spring::default());
    *spring.model = site.solid(body, standing(Form::Cylinder, [0.0; 3], [1.4, 0.25, 1.4]), PURPLE);
    site.with(body, spring)
}

pub(super) fn falling_platform(site: &mut Site) -> Handle<Node> {
    let (body, mut platform) = (site.body(1.0), FallingPlatform::default());
    *platform.model =
        site.solid(body, cube([0.0, -0.2, 0.0], [2.5, 0.4, 2.5]), Color::opaque(232, 104, 84));
    site.with(body, platform)
}

pub(super) fn teleporter(site: &mut Site) -> Handle<Node> {
    let (body, booth) = (site.body(0.0), standing(Form::Cylinder, [0.0; 3], [1.2, 2.2, 1.2]));
    site.sensor(body, booth);
    site.mesh(body, booth, Color { a: 90, ..PURPLE });
    let destination =
        PivotBuilder::new(BaseBuilder::new().with_name("Destination")).build(site.graph);
    let destination = site.attach(destination.transmute(), body, Vec3::Z * 6.0);
    site.with(body, Teleporter::to(destination))
}

pub(super) fn trigger(site: &mut Site) -> Handle<Node> {
    let body = site.body(0.0);
    site.sensor(body, cube([0.0; 3], [2.0; 3]));
    site.with(body, Trigger::sending("trigger"))
}

/// The viewpoint is above one side, and looks at the middle.
pub(super) fn camera_zone(site: &mut Site) -> Handle<Node> {
    const VIEWPOINT: Vec3 = Vec3::new(0.0, 4.5, -6.0);
    let body = site.body(0.0);
    site.sensor(body, cube([0.0; 3], [6.0, 3.0, 6.0]));
    let viewpoint = PivotBuilder::new(BaseBuilder::new().with_name("Viewpoint")).build(site.graph);
    let viewpoint = site.attach(viewpoint.transmute(), body, VIEWPOINT);
    let aim = site.turn * Quat::from_rotation_arc(Vec3::Z, (Vec3::Y - VIEWPOINT).normalize());
    site.graph[viewpoint].set_rotation(aim.into());
    site.with(body, CameraZone::new(ZoneView::Tracking, viewpoint))
}

pub(super) fn route_link(site: &mut Site) -> Handle<Node> {
    let [start, end] = ["", "End"].map(|name| {
        PivotBuilder::new(BaseBuilder::new().with_name(name)).build(site.graph).to_base::<Node>()
    });
    site.graph[start].set_position(site.spot.into());
    site.attach(end, start, Vec3::Z * 4.0);
    site.with(start, RouteLink::new(end, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    fn a_camera_zone_is_in_the_view_of_its_viewpoint(
        #[values(Vec3::Z, Vec3::NEG_Z, Vec3::X)] ahead: Vec3,
    ) {
        let graph = &mut Graph::new();
        let zone = camera_zone(&mut Site::new(graph, Vec3::ZERO, ahead));
        let (viewpoint, _) = graph.find_by_name(zone, "Viewpoint").unwrap();
        let pose = world_pose(graph, viewpoint);
        assert!((pose.rotation * Vec3::Z).abs_diff_eq(
            (world_pose(graph, zone).position + Vec3::Y - pose.position).normalize(),
            1e-4
        ));
    }
}
