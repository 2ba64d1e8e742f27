//! The jointed figure: a skeleton and a skin of rounded parts. It needs no clips.

use std::f32::consts::{PI, TAU};

use demo::prelude::*;
use glam::Mat4;
use serde_json::{Value, json};

use crate::glb::Glb;

/// Each bone's name, parent and place at rest. The figure faces +Z, so its left is +X.
pub const BONES: [(&str, Option<usize>, Vec3); 15] = [
    ("Hips", None, vec3(0.0, 0.92, 0.0)),
    ("Chest", Some(0), vec3(0.0, 1.05, 0.0)),
    ("Head", Some(1), vec3(0.0, 1.48, 0.0)),
    ("LeftShoulder", Some(1), vec3(0.23, 1.4, 0.0)),
    ("LeftElbow", Some(3), vec3(0.23, 1.09, 0.0)),
    ("LeftWrist", Some(4), vec3(0.23, 0.79, 0.0)),
    ("RightShoulder", Some(1), vec3(-0.23, 1.4, 0.0)),
    ("RightElbow", Some(6), vec3(-0.23, 1.09, 0.0)),
    ("RightWrist", Some(7), vec3(-0.23, 0.79, 0.0)),
    ("LeftHip", Some(0), vec3(0.1, 0.9, 0.0)),
    ("LeftKnee", Some(9), vec3(0.1, 0.49, 0.0)),
    ("LeftAnkle", Some(10), vec3(0.1, 0.09, 0.0)),
    ("RightHip", Some(0), vec3(-0.1, 0.9, 0.0)),
    ("RightKnee", Some(12), vec3(-0.1, 0.49, 0.0)),
    ("RightAnkle", Some(13), vec3(-0.1, 0.09, 0.0)),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Coat,
    Trousers,
    Skin,
    Leather,
    Wool,
    Dark,
}

/// The colour of each paint.
pub type Colors = [(Paint, [u8; 3]); 6];

pub const STRAW: Colors = [
    (Paint::Coat, [214, 178, 104]),
    (Paint::Trousers, [176, 140, 84]),
    (Paint::Skin, [226, 204, 156]),
    (Paint::Leather, [122, 78, 48]),
    (Paint::Wool, [190, 66, 52]),
    (Paint::Dark, [34, 30, 44]),
];

pub const HERO: Colors = [
    (Paint::Coat, [232, 84, 52]),
    (Paint::Trousers, [52, 72, 122]),
    (Paint::Skin, [246, 200, 160]),
    (Paint::Leather, [122, 78, 48]),
    (Paint::Wool, [255, 204, 72]),
    (Paint::Dark, [34, 30, 44]),
];

/// An ellipsoid of `radii`, drawn out downward by `length`, placed relative to its bone.
struct Part {
    bone: usize,
    paint: Paint,
    centre: Vec3,
    radii: Vec3,
    length: f32,
}

fn parts() -> Vec<Part> {
    let part = |bone, paint, centre: [f32; 3], radii: [f32; 3], length| Part {
        bone,
        paint,
        centre: centre.into(),
        radii: radii.into(),
        length,
    };
    let mut parts = vec![
        part(0, Paint::Trousers, [0.0, 0.02, 0.0], [0.18, 0.13, 0.135], 0.02),
        part(1, Paint::Coat, [0.0, 0.28, 0.0], [0.2, 0.14, 0.145], 0.24),
        part(1, Paint::Leather, [0.0, 0.27, -0.17], [0.14, 0.09, 0.085], 0.16),
        part(1, Paint::Wool, [0.0, 0.43, 0.0], [0.14, 0.055, 0.135], 0.0),
        part(2, Paint::Skin, [0.0, 0.13, 0.01], [0.15, 0.15, 0.15], 0.0),
        part(2, Paint::Skin, [0.0, 0.11, 0.16], [0.028, 0.025, 0.028], 0.0),
        part(2, Paint::Coat, [0.0, 0.21, -0.015], [0.156, 0.105, 0.156], 0.0),
        part(2, Paint::Wool, [0.0, 0.32, -0.04], [0.045, 0.045, 0.045], 0.0),
    ];
    for (side, arm, leg) in [(1.0, 3, 9), (-1.0, 6, 12)] {
        parts.extend([
            part(2, Paint::Dark, [side * 0.058, 0.145, 0.142], [0.018, 0.026, 0.014], 0.0),
            part(arm, Paint::Coat, [0.0; 3], [0.068; 3], 0.3),
            part(arm + 1, Paint::Coat, [0.0; 3], [0.058; 3], 0.24),
            part(arm + 2, Paint::Wool, [0.0, -0.05, 0.0], [0.056, 0.08, 0.04], 0.0),
            part(leg, Paint::Trousers, [0.0; 3], [0.088; 3], 0.4),
            part(leg + 1, Paint::Trousers, [0.0; 3], [0.072; 3], 0.32),
            part(leg + 2, Paint::Leather, [0.0, -0.02, 0.04], [0.078, 0.07, 0.135], 0.0),
        ]);
    }
    parts
}

fn primitive(glb: &mut Glb, material: usize, parts: &[&Part]) -> Value {
    const SIDES: u16 = 14;
    const RINGS: u16 = 10;
    let (mut positions, mut normals, mut joints, mut indices) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for part in parts {
        let first = positions.len() as u16;
        for (ring, side) in (0..RINGS).flat_map(|ring| (0..SIDES).map(move |side| (ring, side))) {
            // The equator comes twice, once for each end.
            let is_lower = ring >= RINGS / 2;
            let (down, around) = (
                PI * f32::from(ring - u16::from(is_lower)) / f32::from(RINGS - 2),
                TAU * f32::from(side) / f32::from(SIDES),
            );
            let outward = vec3(down.sin() * around.sin(), down.cos(), down.sin() * around.cos());
            positions.push(
                (BONES[part.bone].2 + part.centre + outward * part.radii
                    - Vec3::Y * part.length * f32::from(is_lower))
                .to_array(),
            );
            normals.push((outward / part.radii).normalize().to_array());
            joints.push([part.bone as u16, 0, 0, 0]);
            if ring > 0 {
                let [a, b] = [side, (side + 1) % SIDES].map(|side| first + ring * SIDES + side);
                indices.extend([a - SIDES, a, b, a - SIDES, b, b - SIDES].map(|index| [index]));
            }
        }
    }
    let tangents: Vec<_> = normals
        .iter()
        .map(|&normal| Vec3::from(normal).any_orthonormal_vector().extend(1.0).to_array())
        .collect();
    let attributes = json!({
        "POSITION": glb.floats(&positions),
        "NORMAL": glb.floats(&normals),
        "TANGENT": glb.floats(&tangents),
        "TEXCOORD_0": glb.floats(&vec![[0.0; 2]; joints.len()]),
        "JOINTS_0": glb.shorts(&joints),
        "WEIGHTS_0": glb.floats(&vec![[1.0, 0.0, 0.0, 0.0]; joints.len()]),
    });
    json!({"attributes": attributes, "indices": glb.shorts(&indices), "material": material})
}

pub fn bone_nodes() -> Vec<Value> {
    let bone_node = |(index, &(name, parent, place)): (usize, &(&str, Option<usize>, Vec3))| {
        let mut node = json!({"name": name, "translation": (place - parent.map_or(Vec3::ZERO, |parent| BONES[parent].2)).to_array()});
        let children: Vec<_> =
            (0..BONES.len()).filter(|&child| BONES[child].1 == Some(index)).collect();
        if !children.is_empty() {
            node["children"] = children.into();
        }
        node
    };
    BONES.iter().enumerate().map(bone_node).collect()
}

pub fn glb(colors: &Colors) -> Vec<u8> {
    let (mut glb, parts, mut nodes) = (Glb::default(), parts(), bone_nodes());
    nodes.push(json!({"name": "Body", "mesh": 0, "skin": 0}));
    let painted = |paint| parts.iter().filter(|part| part.paint == paint).collect::<Vec<_>>();
    let primitives: Vec<_> = colors
        .iter()
        .enumerate()
        .map(|(index, &(paint, _))| primitive(&mut glb, index, &painted(paint)))
        .collect();
    let materials = colors.map(|(_, color)| {
        // The format wants linear light.
let [red, green, blue] = color.map(|channel| ((f32::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
        json!({"pbrMetallicRoughness": {"baseColorFactor": [red, green, blue, 1.0], "metallicFactor": 0.0, "roughnessFactor": 0.9}})
    });
    let binds = glb.floats(&BONES.map(|bone| Mat4::from_translation(-bone.2).to_cols_array()));
    glb.finish(json!({
        "scene": 0,
        "scenes": [{"nodes": [0, BONES.len()]}],
        "nodes": nodes,
        "meshes": [{"primitives": primitives}],
        "materials": materials,
        "skins": [{"joints": (0..BONES.len()).collect::<Vec<_>>(), "inverseBindMatrices": binds}],
    }))
}
