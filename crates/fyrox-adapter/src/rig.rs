//! The bodies and the colliders that scripts need, and how they must be set.

use float_core::FloatingCapsule;
use fyrox::scene::base::Base;
use fyrox::scene::collider::{CapsuleShape, ColliderShape};
use fyrox::scene::graph::physics::CoefficientCombineRule;
use fyrox::scene::rigidbody::RigidBodyType;

use crate::piece::Piece;
use crate::prelude::*;
use crate::{Missing, SetupError};

/// The collider of the script on `body`: the `chosen` one, or else its first solid child.
pub(crate) fn find_collider(
    graph: &Graph,
    body: Handle<Node>,
    chosen: Handle<Collider>,
) -> Result<Handle<Collider>, SetupError> {
    graph
        .try_get_of_type::<RigidBody>(body)
        .map_err(|_| SetupError::new(graph, body, Missing::Body))?;
    solid_collider(graph, body, chosen)
        .ok_or_else(|| SetupError::new(graph, body, Missing::Collider))
}

/// The same for any node, which need not have one.
fn solid_collider(
    graph: &Graph,
    body: Handle<Node>,
    chosen: Handle<Collider>,
) -> Option<Handle<Collider>> {
    let is_usable = |handle: &Handle<Node>| {
        let collider = graph.try_get_of_type::<Collider>(*handle);
        collider.is_ok_and(|collider| {
            collider.parent() == body && collider.is_enabled() && !collider.is_sensor()
        })
    };
    let children = graph.try_get_node(body).ok()?.children().iter().copied();
    std::iter::once(chosen.transmute()).chain(children).find(is_usable).map(|it| it.transmute())
}

/// Whether `body` is a character's, and so neither scenery nor a loose body, whatever its type.
pub(crate) fn is_a_character(body: &Base) -> bool {
    body.try_get_script_component::<Controlled>().is_some()
}

/// The component by which the layers under the Character and Floating Body scripts know them. Each also has the
/// collider that it was told to size as a component.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Controlled;

/// The capsule of the character on `body`, or else the first solid child of any node.
pub(crate) fn capsule_of(graph: &Graph, body: Handle<Node>) -> Option<Handle<Collider>> {
    let node = graph.try_get_node(body).ok()?;
    let chosen = node
        .try_get_script_component::<InheritableVariable<Handle<Collider>>>()
        .filter(|_| is_a_character(node));
    solid_collider(graph, body, chosen.map_or(Handle::NONE, |it| **it))
}

/// Makes a body of this `kind`, awake, unturning and undamped.
pub(crate) fn prepare_body(body: &mut RigidBody, kind: RigidBodyType) {
    if body.body_type() != kind {
        body.set_body_type(kind);
    }
    body.lock_rotations(true);
    body.set_ang_vel(Vector3::zeros());
    // Fyrox drops a force on a sleeping body, and no script can see that one was given.
    body.set_can_sleep(false);
    body.set_lin_damping(0.0);
}

/// Gives a collider the shape of `capsule`, with its origin at the soles and no friction. It
/// writes only what differs, since each write makes physics rebuild the collider. Returns whether
/// anything did.
pub fn fit_collider(collider: &mut Collider, capsule: &FloatingCapsule) -> bool {
    let [begin, end] = capsule.spine(Vec3::ZERO, Vec3::Y).map(Vector3::from);
    let shape = ColliderShape::Capsule(CapsuleShape { begin, end, radius: capsule.radius });
    let fits = *collider.shape() == shape
        && **collider.local_transform().position() == Vector3::zeros()
        && collider.friction() == 0.0
        && collider.friction_combine_rule() == CoefficientCombineRule::Min;
    if !fits {
        collider.set_shape(shape);
        collider.set_position(Vector3::zeros());
        collider.set_friction(0.0);
        collider.set_friction_combine_rule(CoefficientCombineRule::Min);
    }
    !fits
}

/// Stands a collider along `up`. The body never turns, so this is what follows gravity.
pub(crate) fn tilt(collider: &mut Collider, up: Vec3) {
    let tilt = Quat::from_rotation_arc(Vec3::Y, up).into();
    if **collider.local_transform().rotation() != tilt {
        collider.set_rotation(tilt);
    }
}

/// The script that applies to a collider: its own, or else its body's.
pub(crate) fn script_of<T: ScriptTrait>(graph: &Graph, collider: Handle<Collider>) -> Option<&T> {
    let collider = graph.try_get(Piece::owner_of(graph, collider)).ok()?;
    script_on(collider, graph.try_get_node(collider.parent()).ok().map(|body| &**body as &Base))
}

/// The same for nodes that are already at hand.
pub(crate) fn script_on<'a, T: ScriptTrait>(
    collider: &'a Base,
    body: Option<&'a Base>,
) -> Option<&'a T> {
    collider.try_get_script().or_else(|| body?.try_get_script())
}
