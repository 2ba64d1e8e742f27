//! Measuring a model, once for all who wear it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fyrox::fxhash::FxHasher64;
use pose_core::{BoneMap, Figure, FigureError, Joint, Skeleton, Transform};

use super::flesh;
use super::model::Model;
use super::recent::Recent;
use crate::prelude::*;

static MEASURED: Recent<Measure> = Recent::new(64);

#[derive(Debug)]
pub(super) struct Measure {
    /// The hash of all that it was made from.
    pub key: u64,
    pub joints: BoneMap,
    /// The figure, or why there is none.
    pub figure: Result<Figure, FigureError>,
    /// The box round the model, in its own space.
    pub bounds: Option<[Vec3; 2]>,
}

impl Measure {
    /// That of `model`, some of whose joints may be `known`.
    pub(super) fn of(graph: &Graph, model: &Model, known: BoneMap) -> Arc<Self> {
        let spare = flesh::second_meshes(graph, model);
        let key = key(graph, model, &known, &spare);
        MEASURED.get(key, || Self::new(graph, model, known, spare, key))
    }

    fn new(graph: &Graph, model: &Model, known: BoneMap, mut spare: Vec<usize>, key: u64) -> Self {
        let whole = flesh::skeleton(graph, model, &[]);
        let joints = whole.as_ref().map_or(known, |skeleton| skeleton.complete(known));
        let bounds = whole.as_ref().ok().and_then(Skeleton::bounds);
        spare.retain(|&mesh| Joint::ALL.iter().all(|&it| joints.get(it) != Some(mesh)));
        let body = if spare.is_empty() { whole } else { flesh::skeleton(graph, model, &spare) };
        let figure = body.and_then(|skeleton| Figure::new(&skeleton, &joints));
        Self { key, joints: figure.as_ref().map_or(joints, |it| *it.joints()), figure, bounds }
    }
}

fn key(graph: &Graph, model: &Model, known: &BoneMap, spare: &[usize]) -> u64 {
    let hasher = &mut FxHasher64::default();
    spare.hash(hasher);
    for &joint in Joint::ALL {
        known.get(joint).hash(hasher);
    }
    for (bone, &node) in model.nodes.iter().enumerate() {
        let (authored, unbind) = (model.bone(bone), graph[node].inv_bind_pose_transform());
        let Transform { translation, rotation, scale } = authored.transform();
        let numbers = [
            &translation.to_array()[..],
            &rotation.to_array(),
            &scale.to_array(),
            unbind.as_slice(),
            &authored.morph_weights,
        ];
        for it in numbers.into_iter().flatten() {
            it.to_bits().hash(hasher);
        }
        (&authored.name, authored.parent).hash(hasher);
    }
    for (mesh, surface) in super::model::surfaces(graph, model) {
        let edits =
            surface.data_ref().state().data_ref().map(|it| it.vertex_buffer.modifications_count());
        (mesh, surface.data_ref().resource_uuid(), surface.data_ref().key(), edits).hash(hasher);
        for &bone in surface.bones() {
            model.bone_of(graph, bone).hash(hasher);
        }
    }
    hasher.finish()
}
