//! Measuring a glTF model and sampling its clips, once for all who wear it.

use std::sync::Arc;

use bevy::animation::{AnimationTargetId, animated_field};
use bevy::ecs::system::SystemParam;
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use player_fsm::glam;
use pose_core::{
    Bone, Clip, Figure, FigureError, Motion, Repertoire, Retarget, Skeleton, Style, Surface,
};

use crate::prelude::*;

#[derive(Debug)]
pub(super) struct Study {
    pub repertoire: Arc<Repertoire>,
    /// Those of the clip files, and then the model's own.
    pub clips: Vec<(String, Arc<Clip>)>,
}

#[derive(SystemParam)]
pub(super) struct Files<'w> {
    pub gltfs: Res<'w, Assets<Gltf>>,
    scenes: Res<'w, Assets<WorldAsset>>,
    meshes: Res<'w, Assets<Mesh>>,
    bind_poses: Res<'w, Assets<SkinnedMeshInverseBindposes>>,
    clips: Res<'w, Assets<AnimationClip>>,
}

/// The skeleton of one file.
pub(super) struct Rig<'a> {
    file: &'a Gltf,
    figure: Figure,
    /// Each node as the file saved it, and what its clips call that.
    nodes: Vec<(Transform, Option<AnimationTargetId>)>,
}

pub(super) fn scene_of(file: &Gltf) -> Option<&Handle<WorldAsset>> {
    file.default_scene.as_ref().or(file.scenes.first())
}

/// The `roots` and all that is under them, parents first, each with the index of its parent.
pub(super) fn nodes_under<'a>(
    roots: impl Iterator<Item = Entity>,
    children: impl Fn(Entity) -> Option<&'a Children>,
) -> Vec<(Entity, Option<usize>)> {
    let (mut nodes, mut next) = (Vec::from_iter(roots.map(|it| (it, None))), 0);
    while let Some(&(node, _)) = nodes.get(next) {
        nodes.extend(children(node).into_iter().flatten().map(|&it| (it, Some(next))));
        next += 1;
    }
    nodes
}

fn to_core(it: Transform) -> pose_core::Transform {
    pose_core::Transform {
        translation: it.translation.to_core(),
        rotation: it.rotation.to_core(),
        scale: it.scale.to_core(),
    }
}

impl Files<'_> {
    pub(super) fn rig<'a>(&self, file: &'a Gltf) -> Result<Rig<'a>, FigureError> {
        let empty = World::new();
        let world =
            scene_of(file).and_then(|it| self.scenes.get(it)).map_or(&empty, |it| &it.world);
        let roots = world
            .iter_entities()
            .filter(|it| it.contains::<Transform>() && !it.contains::<ChildOf>());
        let nodes = nodes_under(roots.map(|it| it.id()), |it| world.get(it));
        let saved = |node| world.get::<Transform>(node).copied().unwrap_or_default();
        // Bevy names a primitive after its mesh, so it would pass for a second bone of that name.
        let name = |node| world.get::<Name>(node).filter(|_| world.get::<Mesh3d>(node).is_none());
        let bones = nodes.iter().map(|&(node, parent)| {
            Bone::new(name(node).map_or("", Name::as_str), parent, to_core(saved(node)))
        });
        let surfaces = (0..nodes.len()).filter_map(|mesh| self.surface(world, &nodes, mesh));
        let skeleton = Skeleton::of_model(bones.collect(), &Vec::from_iter(surfaces))?;
        let nodes = nodes.iter().map(|it| (saved(it.0), world.get(it.0).copied())).collect();
        Ok(Rig { file, figure: Figure::new(&skeleton, &skeleton.recognize())?, nodes })
    }

    /// Bevy puts each primitive on an entity of its own, under the node of its mesh.
    fn surface(
        &self,
        world: &World,
        nodes: &[(Entity, Option<usize>)],
        index: usize,
    ) -> Option<Surface> {
        let (entity, parent) = nodes[index];
        let data = self.meshes.get(world.get::<Mesh3d>(entity)?)?;
        let skin = world.get::<SkinnedMesh>(entity).and_then(|it| {
            Some(it.joints.iter().zip(self.bind_poses.get(&it.inverse_bindposes)?.iter()))
        });
        let joint = |(joint, unbind): (&Entity, &Mat4)| {
            Some((
                nodes.iter().position(|it| it.0 == *joint)?,
                glam::Affine3A::from_mat4(glam::Mat4::from_cols_array(&unbind.to_cols_array())),
            ))
        };
        let attributes = [Mesh::ATTRIBUTE_JOINT_INDEX, Mesh::ATTRIBUTE_JOINT_WEIGHT]
            .map(|it| data.try_attribute(it).ok());
        let heaviest = |vertex: usize| match attributes {
            [
                Some(VertexAttributeValues::Uint16x4(joints)),
                Some(VertexAttributeValues::Float32x4(weights)),
            ] => Some(usize::from(
                joints.get(vertex)?[Vec4::from(*weights.get(vertex)?).max_position()],
            )),
            _ => None,
        };
        let points = data.try_attribute(Mesh::ATTRIBUTE_POSITION).ok()?.as_float3()?;
        let vertices = points
            .iter()
            .enumerate()
            .map(|(vertex, &point)| (point.into(), heaviest(vertex)))
            .collect();
        Some(Surface {
            mesh: parent.unwrap_or(index),
            skin: skin.into_iter().flatten().map(joint).collect(),
            vertices,
        })
    }

    /// The clips of a `rig`, in the order of its file, since that settles a tie between two names.
    fn clips<'a>(&'a self, rig: &'a Rig) -> Vec<(&'a str, &'a AnimationClip)> {
        let name =
            |clip| rig.file.named_animations.iter().find(|it| it.1 == clip).map_or("", |it| it.0);
        rig.file.animations.iter().filter_map(|it| Some((name(it), self.clips.get(it)?))).collect()
    }

    /// The study of a `model`, which has the clips of some `libraries` before its own.
    pub(super) fn study(&self, model: &Rig, libraries: &[Rig]) -> Study {
        let (mut repertoire, mut clips, mut picked) =
            (Repertoire::new(model.figure.clone()), Vec::new(), Vec::new());
        for source in libraries.iter().chain([model]) {
            let own = self.clips(source);
            for &(name, clip) in &own {
                let (seconds, sample) = sampler(source, model, clip);
                clips.push((name.to_owned(), Arc::new(Clip::new(&model.figure, seconds, sample))));
            }
            let names = Vec::from_iter(own.iter().map(|it| it.0));
            for &motion in Motion::ALL {
                if let Some(index) = motion.pick(&names).filter(|_| !picked.contains(&motion)) {
                    let (seconds, sample) = sampler(source, model, own[index].1);
                    repertoire.set_clip(motion, Style::Automatic, seconds, sample);
                    picked.push(motion);
                }
            }
        }
        Study { repertoire: Arc::new(repertoire), clips }
    }
}

/// The length of a `clip` of a `source`, and what writes the bones of the `model` at a time in that.
fn sampler<'a>(
    source: &'a Rig,
    model: &'a Rig,
    clip: &'a AnimationClip,
) -> (f32, impl FnMut(f32, &mut [pose_core::Transform]) + 'a) {
    // Many clips begin a frame before their first key, which would be a hitch in every loop.
    let starts = clip
        .curves()
        .values()
        .flatten()
        .map(|it| it.0.domain().start())
        .filter(|it| it.is_finite());
    let start = starts.reduce(f32::min).unwrap_or(0.0).max(0.0);
    let mut retarget =
        (!std::ptr::eq(source, model)).then(|| Retarget::new(&source.figure, &model.figure));
    let sample = move |seconds: f32, bones: &mut [pose_core::Transform]| {
        let posed = Vec::from_iter(source.nodes.iter().map(|&(saved, target)| {
            let translation = target.and_then(|it| {
                clip.sample_clamped(animated_field!(Transform::translation), it, start + seconds)
            });
            let rotation = target.and_then(|it| {
                clip.sample_clamped(animated_field!(Transform::rotation), it, start + seconds)
            });
            to_core(Transform {
                translation: translation.unwrap_or(saved.translation),
                rotation: rotation.unwrap_or(saved.rotation),
                ..saved
            })
        }));
        match &mut retarget {
            Some(retarget) => retarget.apply(&posed, bones),
            None => bones.copy_from_slice(&posed),
        }
    };
    (clip.duration() - start, sample)
}
