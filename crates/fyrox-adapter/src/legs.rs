//! A sensor that fills the gap under a floating capsule, so that Fyrox's own triggers see a body
//! that stands in them, however low they are.
//!
//! It is made when it is first needed, and meets nothing while the capsule itself is in every
//! trigger that the body is in. So a trigger counts the body once.

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{BitMask, ColliderBuilder, ColliderShape, InteractionGroups};
use ledge_core::{Probes, World};

use crate::prelude::*;
use crate::rig;

/// The sensor's name, and the tag by which it is known in a saved game.
const LEGS: &str = "Clamber Legs";

/// Whether `collider` is some body's legs, which are no trigger.
pub(crate) fn are(collider: &Collider) -> bool {
    collider.is_sensor() && collider.tag() == LEGS
}

/// Whether a body at `feet` is in a trigger that its capsule misses.
pub(crate) fn are_needed(world: &dyn World, probes: &Probes, feet: Vec3) -> bool {
    let mut is_missed = false;
    probes.triggers(feet, 0.0, |trigger| {
        let mut is_met = is_missed;
        world.sensors(probes.capsule(feet), 0.0, &mut |hit| {
            is_met |= hit.surface.collider == trigger.surface.collider;
        });
        is_missed |= !is_met;
    });
    is_missed
}

/// Fits the legs under `capsule` if they are needed, to meet what it meets on the `solid` layers.
/// Otherwise they meet nothing.
pub(crate) fn fit(graph: &mut Graph, capsule: Handle<Collider>, solid: u32, are_needed: bool) {
    let (body, mut groups) = (graph[capsule].parent(), graph[capsule].collision_groups());
    let is_legs = |child: &&Handle<Node>| graph.try_get_of_type(**child).is_ok_and(are);
    let legs = match graph[body].children().iter().find(is_legs) {
        Some(legs) => legs.transmute(),
        None if are_needed => build(graph, body),
        None => return,
    };
    let ColliderShape::Capsule(above) = graph[capsule].shape() else { return };
    let shape = ColliderShape::capsule(Vector3::y() * above.radius, above.begin, above.radius);
    let up = Quat::from(**graph[capsule].local_transform().rotation()) * Vec3::Y;
    groups = InteractionGroups::new(
        BitMask(if are_needed { groups.memberships.0 } else { 0 }),
        BitMask(groups.filter.0 & solid),
    );
    let legs = &mut graph[legs];
    if *legs.shape() != shape {
        legs.set_shape(shape);
    }
    if legs.collision_groups() != groups {
        legs.set_collision_groups(groups);
    }
    rig::tilt(legs, up);
}

fn build(graph: &mut Graph, body: Handle<Node>) -> Handle<Collider> {
    let base = BaseBuilder::new().with_name(LEGS).with_tag(LEGS.to_owned());
    let legs = ColliderBuilder::new(base).with_sensor(true).with_density(Some(0.0)).build(graph);
    graph.link_nodes(legs, body);
    legs
}
