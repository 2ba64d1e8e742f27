//! Mistakes in how volumes, rails and props are set up.

use fyrox_adapter::ledge_core::Polyline;
use fyrox_adapter::*;

use super::Report;
use super::fix::{Edit, Fix};
use crate::prelude::*;

pub(super) fn check(report: &mut Report, graph: &Graph, node: &Node) {
    let (handle, name) = (node.handle(), node.name());
    let needs_sensor = [
        ("Volume", node.has_script::<Volume>()),
        ("Teleporter", node.has_script::<Teleporter>()),
        ("Camera Zone", node.has_script::<CameraZone>()),
    ];
    let needs_collider = [
        ("Checkpoint", node.has_script::<Checkpoint>()),
        ("Hazard", node.has_script::<Hazard>()),
        ("Spring", node.has_script::<Spring>()),
        ("Trigger", node.has_script::<Trigger>()),
        ("Falling Platform", node.has_script::<FallingPlatform>()),
    ];
    for (script, _) in needs_sensor
        .iter()
        .chain(&needs_collider)
        .filter(|it| it.1 && colliders(graph, node).is_empty())
    {
        report.add(format!("The {script} on \"{name}\" has no collider to work with. Move it to a collider, or to a rigid body that has one."), None);
    }
    for (script, _) in needs_sensor.into_iter().filter(|it| it.1) {
        let colliders = colliders(graph, node);
        if !colliders.is_empty() && colliders.iter().all(|it| !it.is_sensor()) {
            let fix = Fix::new("Make it a sensor", [Edit::Sensor(colliders[0].handle(), true)])
                .filter(|_| colliders.len() == 1);
            report.add(format!("The {script} on \"{name}\" needs a sensor, for characters to come into. Tick Is Sensor on a collider."), fix);
        }
    }
    if node.has_script::<FallingPlatform>() && node.has_component::<Collider>() {
        report.add(SetupError::new(graph, handle, Missing::Body), None);
    }
    if node.try_get_script::<Teleporter>().is_some_and(|it| !graph.is_valid_handle(*it.destination))
    {
        report.add(SetupError::new(graph, handle, Missing::Destination), None);
    }
    if node.try_get_script::<CameraZone>().is_some_and(|it| it.shot(graph).is_none()) {
        report.add(SetupError::new(graph, handle, Missing::Viewpoint), None);
    }
    if let Some(it) = node.try_get_script() {
        volume(report, graph, node, it);
    }
    if let Some(it) = node.try_get_script() {
        rail(report, graph, node, it);
    }
    if let Some(it) = node.try_get_script() {
        trigger(report, graph, node, it);
    }
}

/// Those that a script on `node` applies to.
pub(super) fn colliders<'a>(graph: &'a Graph, node: &'a Node) -> Vec<&'a Collider> {
    let children = node
        .children()
        .iter()
        .filter(|_| node.has_component::<RigidBody>())
        .map(|&child| &graph[child]);
    children.chain([node]).filter_map(|it| it.component_ref()).collect()
}

fn volume(report: &mut Report, graph: &Graph, node: &Node, volume: &Volume) {
    let name = node.name();
    let is_hollow = |it: &&Collider| {
        it.is_sensor()
            && matches!(
                it.shape(),
                ColliderShape::Trimesh(_)
                    | ColliderShape::Heightfield(_)
                    | ColliderShape::Triangle(_)
                    | ColliderShape::Segment(_)
            )
    };
    if colliders(graph, node).iter().any(is_hollow) {
        report.add(format!("The sensor of \"{name}\" is a surface with no inside. Give it a box, a ball, a cylinder or a polyhedron, or several."), None);
    }
    if *volume.gravity == Pull::Unchanged && *volume.gravity_factor != 1.0 {
        report.add(format!("The Gravity Factor of \"{name}\" does nothing while its Gravity is Unchanged. Set that to Down."), None);
    }
}

fn rail(report: &mut Report, graph: &Graph, node: &Node, rail: &Rail) {
    let name = node.name();
    if !(node.has_component::<Collider>()
        && graph.try_get_of_type::<RigidBody>(node.parent()).is_ok())
    {
        report.add(SetupError::new(graph, node.handle(), Missing::OwnCollider), None);
    }
    if rail.points.windows(2).all(|pair| pair[0] == pair[1]) {
        report.add(
            format!("The Rail on \"{name}\" has no length. Give it two or more Points."),
            None,
        );
    } else if rail.points.len() > Polyline::MOST_POINTS {
        report.add(
            format!(
                "The Rail on \"{name}\" ends after {} of its points. Split it in two.",
                Polyline::MOST_POINTS
            ),
            None,
        );
    }
}

fn trigger(report: &mut Report, graph: &Graph, node: &Node, trigger: &Trigger) {
    let name = node.name();
    match (*trigger.effect, graph.try_get_node(*trigger.target)) {
        (TriggerEffect::OnlyMessage, _) => {}
        (_, Err(_)) => report.add(
            format!(
                "The Trigger on \"{name}\" has an Effect and no Target. Set its Target to a node."
            ),
            None,
        ),
        (TriggerEffect::StartPlatform, Ok(target)) if !target.has_script::<PlatformMover>() => {
            report.add(
                format!(
                    "The Trigger on \"{name}\" is to start \"{}\", which has no Platform Mover.",
                    target.name()
                ),
                None,
            );
        }
        _ => {}
    }
}
