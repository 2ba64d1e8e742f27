//! The bind pose. Many files are saved in the pose of some clip, but their skins still tell it.

use glam::{Mat3, Quat, Vec3};

use super::{Bone, Surface, Transform};

/// A skin is believed if it makes a bone between these multiples of its saved length. The hips of a
/// crouch are far nearer to their root, and a skin in other units is off by far more.
const LENGTHS: [f32; 2] = [0.3, 3.3];
/// No saved pose is taken to turn a whole model by more than this, in radians.
const WIDEST_TILT: f32 = 1.2;

/// Puts those of a model's `bones` that move one of its `surfaces` back as they were bound.
pub(super) fn restore(bones: &mut [Bone], surfaces: &[&Surface]) {
    let mut skins = surfaces.to_vec();
    skins.sort_by_key(|it| std::cmp::Reverse(it.skin.len()));
    let unbind = |skin: &Surface, bone: usize| {
        skin.skin.iter().flatten().find(|it| it.0 == bone).map(|it| it.1)
    };
    for index in 0..bones.len() {
        let (parent, saved) = (bones[index].parent, bones[index].rest);
        let mut own = skins.iter().filter_map(|&skin| Some((skin, unbind(skin, index)?)));
        let Some((first, inverse)) = own.clone().next().filter(|_| saved.scale.min_element() > 0.0)
        else {
            continue;
        };
        let bound = if let Some(local) =
            own.find_map(|(skin, inverse)| Some(unbind(skin, parent?)? * inverse.inverse()))
        {
            let (_, rotation, translation) = local.to_scale_rotation_translation();
            let stretch = translation.length() / saved.translation.length();
            let is_alike = (LENGTHS[0]..LENGTHS[1]).contains(&stretch);
            Transform {
                translation: if is_alike { translation } else { saved.translation },
                rotation,
                ..saved
            }
        } else {
            // The top of a skin has no bound parent to go by, but a mesh is bound square to the axes.
            let (above, inverse) =
                (turn_of(bones, parent), inverse.to_scale_rotation_translation().1);
            let square =
                squared(above * saved.rotation * inverse, turn_of(bones, Some(first.mesh)));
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
