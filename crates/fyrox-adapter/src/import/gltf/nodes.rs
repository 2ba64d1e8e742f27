//! The tree of a glTF file, as Fyrox must be given it.

use std::collections::HashSet;

use glam::{Mat3, Mat4};
use serde_json::{Value, json};

use super::Document;
use super::json::{append, index, list, numbers, objects, remove};
use crate::import::{damaged, names};
use crate::prelude::*;

/// Fyrox walks a tree by recursion.
const DEEPEST_NODE: usize = 256;
const MOST_NODES: usize = 200_000;
/// What ends the name of a mesh, or of a namesake, that is in none but the file's other scenes.
pub(in crate::import) const OTHER_SCENE: &str = " (other scene)";

/// Repairs the nodes, and returns whether each is hidden. None gets a `reserved` name.
pub(super) fn repair(document: &mut Document, reserved: &[&str]) -> Result<Vec<bool>, String> {
    spell_out_instances(document)?;
    let root = &mut document.root;
    if !list(root, "nodes").iter().all(Value::is_object) {
        return Err(damaged("a node is no object"));
    }
    let (in_scene, mut hidden, mut names) = (in_own_scene(root)?, Vec::new(), Vec::new());
    let own = list(root, "nodes").iter().zip(&in_scene).filter(|it| *it.1);
    let own_names: HashSet<_> = own.map(|it| it.0["name"].clone()).collect();
    for (node, is_in_scene) in objects(root, "nodes").zip(in_scene) {
        let is_elsewhere = !is_in_scene && node.get("mesh").is_some();
        let is_marked = is_elsewhere || (!is_in_scene && own_names.contains(&node["name"]));
        let extensions = remove(node, "extensions");
        hidden.push(is_elsewhere || extensions["KHR_node_visibility"]["visible"] == false);
        let name = node["name"].as_str().unwrap_or_default();
        names.push(if is_marked { format!("{name}{OTHER_SCENE}") } else { name.to_owned() });
        remove(node, "camera");
        settle_transform(node);
    }
    for (node, name) in objects(root, "nodes").zip(names::unique(&names, reserved)) {
        node["name"] = name.into();
    }
    Ok(hidden)
}

/// Gives a node whose mesh is drawn many times a child for each time.
fn spell_out_instances(document: &mut Document) -> Result<(), String> {
    let too_many = || format!("it has over {MOST_NODES} nodes and instances");
    let count = list(&document.root, "nodes").len();
    (count <= MOST_NODES).then_some(()).ok_or_else(too_many)?;
    for parent in 0..count {
        let node = &document.root["nodes"][parent];
        let attributes = &node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        let Some(attributes) = attributes.as_object().filter(|_| node["mesh"].is_u64()) else {
            continue;
        };
        let mut copies = Vec::new();
        for (attribute, table) in attributes {
            let (key, rows) = (attribute.to_lowercase(), document.table(table)?.rows());
            let room = MOST_NODES - list(&document.root, "nodes").len();
            (rows.len() <= room).then_some(()).ok_or_else(too_many)?;
            copies.resize(rows.len(), json!({ "name": node["name"], "mesh": node["mesh"] }));
            if ["translation", "rotation", "scale"].contains(&&*key) {
                for (copy, row) in copies.iter_mut().zip(rows) {
                    copy[&key] = row.into();
                }
            }
        }
        remove(&mut document.root["nodes"][parent], "mesh");
        for copy in copies {
            let child = append(&mut document.root, "nodes", copy);
            append(&mut document.root["nodes"][parent], "children", child.into());
        }
    }
    Ok(())
}

/// Whether each node is in the scene that the file asks to show.
fn in_own_scene(root: &Value) -> Result<Vec<bool>, String> {
    let nodes = list(root, "nodes");
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for child in list(node, "children").iter().filter_map(index) {
            let missing =
                || damaged(format_args!("node {parent} has the child {child}, which is missing"));
            *parents.get_mut(child).ok_or_else(missing)? = Some(parent);
        }
    }
    let scene = &root["scenes"][index(&root["scene"]).unwrap_or(0)];
    let mut is_top = vec![scene.is_null(); nodes.len()];
    for top in list(scene, "nodes").iter().filter_map(index) {
        if let Some(it) = is_top.get_mut(top) {
            *it = true;
        }
    }
    let is_in_scene = |node: usize| {
        let line = || std::iter::successors(Some(node), |&below| parents[below]);
        match line().nth(DEEPEST_NODE) {
            Some(_) => Err(damaged(format_args!(
                "node {node} is its own ancestor, or has more than {DEEPEST_NODE}"
            ))),
            None => Ok(line().any(|above| is_top[above])),
        }
    };
    (0..nodes.len()).map(is_in_scene).collect()
}

/// Fyrox gets a rotation that is no number from a matrix which flattens, and from four zeros.
fn settle_transform(node: &mut Value) {
    if let Some(matrix) = numbers(&remove(node, "matrix")).map(|it| Mat4::from_cols_array(&it)) {
        let mut axes = [0, 1, 2].map(|axis| matrix.col(axis).truncate());
        let mut scale = Vec3::from(axes.map(Vec3::length));
        if matrix.determinant() < 0.0 {
            (scale.x, axes[0]) = (-scale.x, -axes[0]);
        }
        let [x, y, z] = axes.map(Vec3::normalize_or_zero);
        let [x, y, z] =
            [(x, y, z), (y, z, x), (z, x, y)].map(|(own, a, b)| own.normalize_or(a.cross(b)));
        node["rotation"] = json!(Quat::from_mat3(&Mat3::from_cols(x, y, z)).to_array());
        node["scale"] = json!(scale.to_array());
        node["translation"] = json!(matrix.w_axis.truncate().to_array());
    }
    if numbers(&node["rotation"]).is_none_or(|it| !Quat::from_array(it).length().is_normal()) {
        remove(node, "rotation");
    }
}
