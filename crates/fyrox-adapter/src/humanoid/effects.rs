//! The tracks of a clip that are no part of a pose: scales, morphs and other properties.

use std::ops::Range;

use fyrox::generic_animation::container::TrackDataContainer;
use fyrox::generic_animation::value::{BoundValue, TrackValue, ValueBinding};
use fyrox::scene::animation::prelude::Track;

use super::model::Model;
use crate::prelude::*;

/// A value that stays this near to the authored one changes nothing. Exporters key every channel.
const SAME: f32 = 1e-4;

/// All those of one clip.
#[derive(Debug)]
pub(super) struct Effects {
    each: Vec<Effect>,
    /// The times of its start and its end.
    span: Range<f32>,
}

impl Effects {
    /// Those of some bones' `tracks`, if they have any.
    pub(super) fn of(model: &Model, tracks: &[(usize, &Track)], span: Range<f32>) -> Option<Self> {
        let each = Vec::from_iter(
            tracks.iter().filter_map(|&(bone, track)| Effect::of(model, bone, track)),
        );
        (!each.is_empty()).then_some(Self { each, span })
    }

    /// Shows them at a `share` of the clip's length, by a `weight` from 0 to 1.
    pub(super) fn show(&self, graph: &mut Graph, model: &Model, share: f32, weight: f32) {
        let time = self.span.start + share * (self.span.end - self.span.start);
        for effect in &self.each {
            _ = effect.apply(graph, model, time, weight);
        }
    }
}

#[derive(Debug)]
struct Effect {
    bone: usize,
    binding: ValueBinding,
    track: TrackDataContainer,
    /// What it fades from and back to, where that is known.
    authored: Option<TrackValue>,
}

impl Effect {
    /// That of a `track` on `bone`, if it has one.
    fn of(model: &Model, bone: usize, track: &Track) -> Option<Self> {
        let (node, binding) = (model.bone(bone), track.value_binding());
        let (authored, numbers) = match binding {
            ValueBinding::Position | ValueBinding::Rotation => return None,
            ValueBinding::Scale => {
                let scale = node.transform().scale;
                (Some(TrackValue::Vector3(scale.into())), scale.to_array().to_vec())
            }
            ValueBinding::Property { name, .. } => {
                let weight = morph_index(name).and_then(|it| node.morph_weights.get(it).copied());
                (weight.map(TrackValue::Real), Vec::from_iter(weight))
            }
        };
        let mut curves = track.data_container().curves_ref().iter().zip(numbers);
        let is_idle = authored.is_some()
            && curves.all(|(curve, own)| {
                curve.keys().iter().all(|key| (key.value - own).abs() <= SAME * own.abs().max(1.0))
            });
        (!is_idle).then(|| Self {
            bone,
            binding: binding.clone(),
            track: track.data_container().clone(),
            authored,
        })
    }

    /// Shows it at `time`, by a `weight` from 0 to 1. With nothing to fade from, it shows from a half up.
    fn apply(&self, graph: &mut Graph, model: &Model, time: f32, weight: f32) -> Option<()> {
        let keyed = self.track.fetch(time)?;
        let mut value = self.authored.clone().or((weight >= 0.5).then(|| keyed.clone()))?;
        value.blend_with(&keyed, weight);
        let (node, bound) = (
            model.node_mut(graph, self.bone)?,
            BoundValue { binding: self.binding.clone(), value },
        );
        match (&self.binding, &bound.value) {
            (ValueBinding::Scale, TrackValue::Vector3(scale)) => node.set_scale(*scale),
            (ValueBinding::Property { name, value_type }, _) => {
                bound.apply_to_object(node, name, *value_type)
            }
            _ => {}
        }
        Some(())
    }
}

fn morph_index(property: &str) -> Option<usize> {
    property.strip_prefix("blend_shapes[")?.strip_suffix("].weight")?.parse().ok()
}
