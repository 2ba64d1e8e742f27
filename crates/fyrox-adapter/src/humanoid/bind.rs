//! The bind pose. Many files are saved in the pose of some clip, but their skins still tell it.

use glam::{Affine3A, Mat3};
use pose_core::{Bone, Transform};

use super::model::Model;
use crate::prelude::*;

/// A skin is believed if it makes a bone between these multiples of its saved length. The hips of a
/// crouch are far nearer to their root, and a skin in other units is off by far more.
const LENGTHS: [f32; 2] = [0.3, 3.3];
/// No saved pose is taken to turn a whole model by more than this, in radians.
const WIDEST_TILT: f32 = 1.2;

/// Puts those of the model's `bones` that move a skin back as they were bound.
pub(super) fn restore(graph: &Graph, model: &Model, bones: &mut [Bone]) {
    let mut skins: Vec<_> =
        super::model::surfaces(graph, model).map(|(mesh, it)| (mesh, it.bones())).collect();
    skins.sort_by_key(|(_, skin)| std::cmp::Reverse(skin.len()));
    let unbind =
        |node: Handle<Node>| Affine3A::from_mat4(graph[node].inv_bind_pose_transform().into());
    for (index, &node) in model.nodes.iter().enumerate() {
        let (parent, saved) = (graph[node].parent(), bones[index].rest);
        let mut own = skins.iter().filter(|(_, skin)| skin.contains(&node));
        let Some(&(mesh, _)) = own.clone().next().filter(|_| saved.scale.min_element() > 0.0)
        else {
            continue;
        };
        let bound = if own.any(|(_, skin)| skin.contains(&parent)) {
            let (_, rotation, translation) =
                (unbind(parent) * unbind(node).inverse()).to_scale_rotation_translation();
            let stretch = translation.length() / saved.translation.length();
            let is_alike = (LENGTHS[0]..LENGTHS[1]).contains(&stretch);
            Transform {
                translation: if is_alike { translation } else { saved.translation },
                rotation,
                ..saved
            }
        } else {
            // The top of a skin has no bound parent to go by, but a mesh is bound square to the axes.
            let (above, inverse) = (
                turn_of(bones, bones[index].parent),
                unbind(node).to_scale_rotation_translation().1,
            );
            let square = squared(above * saved.rotation * inverse, turn_of(bones, Some(mesh)));
            square.map_or(saved, |it| Transform {
                rotation: above.conjugate() * it * inverse.conjugate(),
                ..saved
            })
        };
        if bound.rotation.is_finite() {
            bones[index].rest = Transform { rotation: bound.rotation.normalize(), ..bound };
        }
    }
}

/// In the model's space.
fn turn_of(bones: &[Bone], bone: Option<usize>) -> Quat {
    let ancestry = std::iter::successors(bone, |&bone| bones[bone].parent);
    ancestry.fold(Quat::IDENTITY, |below, bone| bones[bone].rest.rotation * below)
}

/// What the `turn` of a skin is without its pose: none, or that of its `mesh`, or else whichever
/// takes axes to axes and is plainly nearest.
fn squared(turn: Quat, mesh: Quat) -> Option<Quat> {
    let nearest_axis = |axis: Vec3| {
        let (turned, nearest) = (turn * axis, Vec3::AXES[(turn * axis).abs().max_position()]);
        Some(nearest * turned.dot(nearest).signum()).filter(|it| it.dot(turned) > 0.75)
    };
    let tilt = |other: &Quat| turn.angle_between(*other);
    let usual = [Quat::IDENTITY, mesh].into_iter().min_by(|a, b| tilt(a).total_cmp(&tilt(b)));
    usual.filter(|it| tilt(it) < WIDEST_TILT).or_else(|| {
        let (x, y) = (nearest_axis(Vec3::X)?, nearest_axis(Vec3::Y)?);
        Some(Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))))
    })
}
