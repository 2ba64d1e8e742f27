//! The clips of a glTF file. Fyrox refuses the whole file for a channel that names no node.

use serde_json::{Value, json};

use super::json::{list, objects};

const PATHS: [&str; 4] = ["translation", "rotation", "scale", "weights"];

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
        clip["channels"].as_array_mut().into_iter().for_each(|it| it.retain(moves_a_node));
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
