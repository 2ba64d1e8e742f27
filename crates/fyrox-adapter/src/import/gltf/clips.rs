//! The clips of a glTF file. Fyrox refuses the whole file for a channel that names no node.

use std::collections::HashSet;

use fyrox::core::math::curve::{Curve, CurveKeyKind};
use fyrox::generic_animation::value::ValueBinding;
use fyrox::scene::animation::AnimationPlayer;
use serde_json::{Value, json};

use super::Document;
use super::json::{append, index, list, numbers, objects, remove};
use crate::prelude::*;

const PATHS: [&str; 4] = ["translation", "rotation", "scale", "weights"];

/// A power of two, so that nothing is lost by it.
const MAGNIFICATION: f32 = 4096.0;

/// Keeps the channels that move a node, and the clips that have any.
pub(super) fn repair(root: &mut Value) {
    for clip in objects(root, "animations") {
        for channel in objects(clip, "channels") {
            if let Some(target) = pointed_at(&channel["target"]) {
                channel["target"] = target;
            }
        }
        let moves_a_node = |channel: &Value| {
            let target = &channel["target"];
            target["node"].is_u64() && PATHS.iter().any(|&path| target["path"] == path)
        };
        if let Some(it) = clip["channels"].as_array_mut() {
            it.retain(moves_a_node);
        }
    }
    if let Some(clips) = root["animations"].as_array_mut() {
        clips.retain(|clip| !list(clip, "channels").is_empty());
    }
}

/// The plain form of a target that is given as a pointer to a part of a node.
fn pointed_at(target: &Value) -> Option<Value> {
    let pointer = target["extensions"]["KHR_animation_pointer"]["pointer"].as_str()?;
    let (node, path) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
    Some(json!({ "node": node.parse::<u64>().ok()?, "path": path }))
}

/// Fyrox drops a change of scale of under 0.1. So the scales of each node that has a change are magnified
/// for it. Returns those nodes.
pub(super) fn magnify_scales(document: &mut Document) -> Result<HashSet<usize>, String> {
    let mut own = json!({ "clips": remove(&mut document.root, "animations") });
    let scaled = |channel: &Value| {
        index(&channel["target"]["node"]).filter(|_| channel["target"]["path"] == "scale")
    };
    let sampler = |clip: &Value, channel: &Value| {
        clip["samplers"][index(&channel["sampler"]).unwrap_or(usize::MAX)].clone()
    };
    let mut changing = HashSet::new();
    for clip in list(&own, "clips") {
        for (node, channel) in
            list(clip, "channels").iter().filter_map(|it| Some((scaled(it)?, it)))
        {
            let Some(described) = list(&document.root, "nodes").get(node) else { continue };
            let rest = numbers(&described["scale"]).unwrap_or([1.0; 3]);
            let keys = document.table(&sampler(clip, channel)["output"])?.numbers.iter();
            if keys
                .zip(rest.iter().cycle())
                .any(|(key, rest)| (key - rest).abs() > 1e-3 * rest.abs())
            {
                changing.insert(node);
            }
        }
    }
    for clip in objects(&mut own, "clips") {
        let mut channels = remove(clip, "channels");
        for channel in channels
            .as_array_mut()
            .into_iter()
            .flatten()
            .filter(|it| scaled(it).is_some_and(|it| changing.contains(&it)))
        {
            let mut sampler = sampler(clip, channel);
            let table = document.table(&sampler["output"])?;
            let (width, keys) =
                (table.width, Vec::from_iter(table.numbers.iter().map(|it| it * MAGNIFICATION)));
            document.reserve(keys.len(), size_of::<f32>())?;
            sampler["output"] = document.add_table(width, keys);
            channel["sampler"] = append(clip, "samplers", sampler).into();
        }
        clip["channels"] = channels;
    }
    document.root["animations"] = own["clips"].take();
    Ok(changing)
}

/// Undoes [`magnify_scales`] in what Fyrox has made of those `nodes`.
pub(super) fn restore_scales(graph: &Graph, nodes: &HashSet<Handle<Node>>) {
    let players = graph.linear_iter().filter_map(|it| it.cast::<AnimationPlayer>());
    for clip in players.flat_map(|it| it.animations().iter()) {
        let mut state = clip.tracks_data().state();
        let tracks = state.data().into_iter().flat_map(|it| &mut it.tracks).filter(|track| {
            *track.value_binding() == ValueBinding::Scale
                && clip
                    .track_bindings()
                    .get(&track.id())
                    .is_some_and(|it| nodes.contains(&it.target()))
        });
        for curve in tracks.flat_map(|it| it.data_container_mut().curves_mut()) {
            let mut keys = curve.keys().to_vec();
            for key in &mut keys {
                key.value /= MAGNIFICATION;
                if let CurveKeyKind::Cubic { left_tangent, right_tangent } = &mut key.kind {
                    for it in [left_tangent, right_tangent] {
                        *it /= MAGNIFICATION;
                    }
                }
            }
            *curve = Curve::from(keys);
        }
    }
}
