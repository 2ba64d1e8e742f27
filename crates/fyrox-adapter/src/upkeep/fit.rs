//! Giving a collider the size and the place that it is drawn with.

use fyrox::scene::collider::ColliderShape;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::node::NodeTrait;
use glam::{Mat3, Mat4};
use ledge_core::Pose;
use ledge_core::rapier::rapier3d::prelude::Pose as ParryPose;

use crate::engine::{self, Fitted};
use crate::prelude::*;
use crate::{Rail, Rope, report, world};

const SAME: f32 = 1e-4;

/// Fits a collider that is no mesh and no terrain. Returns whether physics must be told its offset.
pub(super) fn primitive(graph: &mut Graph, collider: Handle<Collider>, is_new: bool) -> bool {
    let (node, body) = (&graph[collider], graph[collider].parent());
    let mut scales =
        [engine::world_scale(graph, body), Vec3::from(**node.local_transform().scale())];
    let is_unscaled = scales.iter().all(|it| it.abs_diff_eq(Vec3::ONE, SAME));
    if (is_unscaled && !node.has_script::<Fitted>()) || !scales.iter().all(|it| it.is_finite()) {
        return false;
    }
    let mut fitted = node.try_get_script().cloned().unwrap_or_else(|| {
        let mut fitted = Fitted::new(node.shape());
        let has_size = scales.iter().all(|it| it.abs().min_element() >= SAME);
        fitted.sized_for = (is_new && has_size && is_sized_by_hand(graph, body))
            .then(|| scales.map(Vector3::from));
        fitted
    });
    for (scale, sized_for) in scales.iter_mut().zip(fitted.sized_for.into_iter().flatten()) {
        *scale /= Vec3::from(sized_for);
    }
    let (offset, mut scale) = stretched(node, scales);
    // A rail sizes its own sensor.
    if node.has_script::<Rail>() || node.has_script::<Rope>() {
        scale = Vec3::ONE;
    } else if is_new && !Fitted::can_stretch(node.shape(), scale) {
        report::warning(format_args!(
            "The round collider of \"{}\" is scaled unevenly, and physics has no such shape. It is solid at its widest; use a mesh collider instead.",
            graph[body].name()
        ));
    }
    let shape = fitted.stretch(node.shape(), scale);
    if *node.shape() != shape {
        graph[collider].set_shape(shape);
    }
    keep(&mut graph[collider], fitted, &offset);
    true
}

/// A collider's offset and its scale along its own axes, given the `scales` of its body and itself.
fn stretched(collider: &Collider, [body, own]: [Vec3; 2]) -> (Pose, Vec3) {
    let Pose { position, rotation } = engine::local_pose(collider);
    let axes = Mat3::from_diagonal(body) * Mat3::from_quat(rotation);
    let scale = Vec3::from([0, 1, 2].map(|it| axes.col(it).length())) * own * body.signum();
    // A mirror turns the other way.
    let axis = rotation.xyz() * body.signum() * body.signum().element_product();
    (Pose { position: position * body, rotation: Quat::from_vec4(axis.extend(rotation.w)) }, scale)
}

/// Whether the colliders of a scaled `body` fit its meshes better as they are than scaled. Their maker
/// has then made up for the scale that Fyrox ignores.
fn is_sized_by_hand(graph: &Graph, body: Handle<Node>) -> bool {
    let pose = engine::world_pose(graph, body).inverse();
    let to_body = Mat4::from_rotation_translation(pose.rotation, pose.position);
    let meshes = graph
        .traverse_iter(body)
        .filter_map(|(node, it)| Some((node, it.component_ref::<Mesh>()?)));
    let drawn = size(meshes.filter(|it| !it.1.surfaces().is_empty()).flat_map(|(node, mesh)| {
        let matrix = to_body * engine::world_matrix(graph, node);
        mesh.local_bounding_box().corners().map(|it| matrix.transform_point3(it.into()))
    }));
    let misfit = |is_scaled: bool| {
        let colliders = graph[body]
            .children()
            .iter()
            .filter_map(|&it| graph.try_get_of_type::<Collider>(it).ok());
        let boxes = colliders.filter_map(|it| {
            let scales =
                [engine::world_scale(graph, body), Vec3::from(**it.local_transform().scale())];
            let (offset, scale) = stretched(it, if is_scaled { scales } else { [Vec3::ONE; 2] });
            let own = it.try_get_script().map_or(it.shape(), Fitted::own_shape);
            let shape = world::primitive(&Fitted::stretched(own, scale))?;
            let bounds =
                shape.compute_aabb(&ParryPose::from_parts(offset.position, offset.rotation));
            Some([bounds.mins, bounds.maxs])
        });
        Some((size(boxes.flatten())?.length() / drawn?.length()).ln().abs())
    };
    misfit(false).zip(misfit(true)).is_some_and(|(plain, scaled)| plain < scaled)
}

fn size(points: impl Iterator<Item = Vec3>) -> Option<Vec3> {
    let corners =
        points.map(|it| [it; 2]).reduce(|[low, high], [it, _]| [low.min(it), high.max(it)]);
    corners.map(|[low, high]| high - low)
}

/// How far from its true place the body of a mesh collider is taken to be while that is baked. Fyrox
/// leaves out the scales above it then.
pub(super) fn baking_shift(graph: &Graph, body: Handle<Node>) -> Vec3 {
    let unscaled = Mat4::from(graph.isometric_global_transform(body)).w_axis.truncate();
    let shift = engine::world_pose(graph, body).to_local(unscaled);
    if shift.length() > SAME * (1.0 + unscaled.length() / 100.0) { shift } else { Vec3::ZERO }
}

/// Fits a mesh collider that was baked with this `shift`, or a terrain's. Returns whether physics must be
/// told its offset.
pub(super) fn baked(graph: &mut Graph, collider: Handle<Collider>, shift: Vec3) -> bool {
    let (node, own) = (&graph[collider], engine::local_pose(&graph[collider]));
    let offset = match node.shape() {
        ColliderShape::Heightfield(it) if graph.is_valid_handle(it.geometry_source.0) => {
            let body = engine::world_pose(graph, node.parent());
            body.inverse().place(&engine::height_field_pose(graph, it.geometry_source.0))
        }
        _ => Pose { position: own.position + shift, ..own },
    };
    let is_there = offset.position.abs_diff_eq(own.position, 10.0 * SAME)
        && (offset.rotation * own.rotation.conjugate()).xyz().length() < SAME / 10.0;
    let is_needed = (!is_there || node.has_script::<Fitted>()) && offset.position.is_finite();
    if is_needed {
        keep(&mut graph[collider], Fitted::default(), &offset);
    }
    is_needed
}

fn keep(collider: &mut Collider, mut fitted: Fitted, offset: &Pose) {
    fitted.set_offset(offset);
    match collider.try_get_script_mut() {
        Some(kept) => *kept = fitted,
        None => collider.add_script(fitted),
    }
}
