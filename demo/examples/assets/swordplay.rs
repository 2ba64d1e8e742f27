//! A file of clips for a sword and for whoever it hits. It has the figure's skeleton and no mesh, and plays on any humanoid.

use demo::prelude::*;
use fyrox_adapter::pose_core::TwoBones;
use glam::{EulerRot, Mat3};
use serde_json::{Value, json};

use crate::figure::{BONES, bone_nodes};
use crate::glb::Glb;

const FRAMES_EACH_SECOND: f32 = 30.0;
/// Where the left and the right ankle stand, and how far the toes turn to the left.
const FEET: [(Vec3, f32); 2] = [(vec3(0.16, 0.09, 0.17), 5.0), (vec3(-0.16, 0.09, -0.15), -30.0)];

/// A pose, as six vectors: how far the hips have moved; the pelvis's turn to the left, the chest's, and its lean, in degrees;
/// the right and the left wrist, from their shoulders; where the blade points; and where the knuckles do.
type Key = (f32, [[f32; 3]; 6]);

#[rustfmt::skip]
mod keys {
    use super::Key;
    const GUARD: [[f32; 3]; 6] = [[0.0, -0.06, 0.0], [-15.0, -10.0, 6.0], [-0.08, -0.42, 0.22], [0.1, -0.42, 0.16], [0.1, 0.8, 0.6], [0.0, -0.6, 0.8]];
    pub const SLASH: &[Key] = &[
        (0.0, GUARD),
        (0.16, [[-0.03, -0.07, -0.06], [-30.0, -58.0, 0.0], [-0.36, 0.08, -0.12], [0.0, -0.2, 0.42], [0.2, 0.7, -0.7], [-0.9, 0.3, 0.1]]),
        (0.27, [[0.02, -0.13, 0.09], [-2.0, 6.0, 16.0], [0.04, -0.12, 0.56], [0.3, -0.36, 0.0], [-0.5, 0.25, 0.85], [0.8, -0.3, 0.5]]),
        (0.38, [[0.04, -0.15, 0.12], [14.0, 52.0, 22.0], [0.42, -0.34, 0.2], [0.16, -0.4, -0.26], [0.9, -0.35, 0.2], [0.1, -0.4, -0.9]]),
        (0.52, [[0.03, -0.12, 0.09], [10.0, 44.0, 17.0], [0.36, -0.36, 0.2], [0.16, -0.44, -0.18], [0.9, -0.2, 0.1], [0.1, -0.6, -0.8]]),
        (0.8, GUARD),
    ];
    pub const BACKHAND: &[Key] = &[
        (0.0, [[0.03, -0.12, 0.08], [10.0, 44.0, 15.0], [0.34, -0.3, 0.2], [0.16, -0.44, -0.18], [0.9, 0.1, -0.2], [0.2, -0.2, 0.9]]),
        (0.13, [[0.04, -0.11, 0.04], [14.0, 60.0, 10.0], [0.36, -0.08, 0.1], [0.1, -0.44, -0.24], [0.4, 0.25, -0.9], [0.9, 0.0, 0.4]]),
        (0.24, [[0.0, -0.12, 0.08], [-12.0, 0.0, 12.0], [0.0, -0.06, 0.57], [0.26, -0.4, 0.06], [0.6, 0.1, 0.8], [-0.8, 0.0, 0.6]]),
        (0.35, [[-0.03, -0.1, 0.02], [-30.0, -56.0, 6.0], [-0.54, 0.02, 0.02], [0.06, -0.28, 0.36], [-0.85, 0.2, 0.45], [-0.45, 0.0, -0.9]]),
        (0.48, [[-0.03, -0.08, 0.0], [-27.0, -48.0, 5.0], [-0.48, -0.08, 0.02], [0.06, -0.32, 0.3], [-0.8, 0.5, 0.3], [-0.5, -0.4, -0.7]]),
        (0.75, GUARD),
    ];
    pub const CHOP: &[Key] = &[
        (0.0, GUARD),
        (0.28, [[0.0, -0.03, -0.08], [-22.0, -32.0, -12.0], [0.0, 0.44, -0.06], [0.08, -0.02, 0.46], [0.1, 0.05, -1.0], [0.0, 1.0, 0.05]]),
        (0.42, [[0.0, -0.15, 0.12], [0.0, 14.0, 24.0], [0.12, 0.0, 0.56], [0.24, -0.4, -0.06], [0.0, 0.55, 0.85], [0.0, -0.85, 0.55]]),
        (0.52, [[0.0, -0.24, 0.16], [6.0, 26.0, 42.0], [0.14, -0.48, 0.28], [0.18, -0.26, -0.36], [0.05, -0.35, 0.95], [0.0, -0.95, -0.35]]),
        (0.72, [[0.0, -0.21, 0.14], [5.0, 22.0, 36.0], [0.12, -0.48, 0.26], [0.18, -0.32, -0.3], [0.05, -0.25, 0.95], [0.0, -0.95, -0.25]]),
        (1.05, GUARD),
    ];
    pub const FLINCH: &[Key] = &[
        (0.0, GUARD),
        (0.1, [[0.0, -0.08, -0.06], [-10.0, -28.0, -22.0], [-0.22, -0.2, 0.3], [0.2, -0.14, 0.34], [0.3, 0.9, 0.2], [0.0, -0.2, 0.9]]),
        (0.28, [[0.0, -0.12, -0.08], [-10.0, -14.0, 16.0], [0.04, -0.3, 0.24], [-0.02, -0.3, 0.24], [0.6, 0.8, 0.0], [0.3, -0.2, 0.9]]),
        (0.6, GUARD),
    ];
}

/// The pose at `time`, on a smooth curve through the `keys`.
fn pose_at(keys: &[Key], time: f32) -> [Vec3; 6] {
    let next = keys.iter().position(|key| key.0 > time).unwrap_or(keys.len() - 1).max(1);
    let span = keys[next].0 - keys[next - 1].0;
    let t = ((time - keys[next - 1].0) / span).min(1.0);
    std::array::from_fn(|part| {
        let value = |key: usize| Vec3::from(keys[key].1[part]);
        let slope = |key: usize| match key == 0 || key == keys.len() - 1 {
            true => Vec3::ZERO,
            false => (value(key + 1) - value(key - 1)) * span / (keys[key + 1].0 - keys[key - 1].0),
        };
        value(next - 1).lerp(value(next), t * t * (3.0 - 2.0 * t))
            + (slope(next - 1) * (1.0 - t) - slope(next) * t) * t * (1.0 - t)
    })
}

/// The turn that takes -Y along `down`, and +Z as near to `ahead` as that allows.
fn hanging(down: Vec3, ahead: Vec3) -> Quat {
    let up = -down.normalize();
    let ahead = ahead.reject_from_normalized(up).normalize();
    Quat::from_mat3(&Mat3::from_cols(up.cross(ahead), up, ahead))
}

/// The hips' place, and each bone's turn in the model's space.
fn solve([moved, angles, right, left, blade, knuckles]: [Vec3; 6]) -> (Vec3, [Quat; BONES.len()]) {
    let turned = |yaw: f32, lean: f32| {
        Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), lean.to_radians(), 0.0)
    };
    let (mut turns, hips) = ([Quat::IDENTITY; BONES.len()], BONES[0].2 + moved);
    [turns[0], turns[1], turns[2]] = [
        turned(angles.x, angles.z / 2.0),
        turned(angles.y, angles.z),
        turned(angles.y / 5.0, angles.z / 4.0),
    ];
    let chest = hips + turns[0] * (BONES[1].2 - BONES[0].2);
    let mut limb = |upper: usize, root: Vec3, end: Vec3, bend: Vec3, fold: f32| {
        let rest =
            TwoBones { joints: [0, 1, 2].map(|it| BONES[upper + it].2 - BONES[upper].2 + root) };
        let [root, middle, end] = rest.reaching(end, bend).joints;
        let hinge = bend.cross(end - root) * fold;
        [turns[upper], turns[upper + 1]] =
            [middle - root, end - middle].map(|bone| hanging(bone, hinge.cross(bone)));
        turns[upper + 2] = turns[upper + 1];
    };
    let (pelvis, back) = (turned(angles.x, angles.z / 2.0), turned(angles.y, angles.z));
    for (upper, wrist, outward) in [(3, left, 1.0), (6, right, -1.0)] {
        let shoulder = chest + back * (BONES[upper].2 - BONES[1].2);
        limb(upper, shoulder, shoulder + wrist, back * vec3(0.6 * outward, -0.8, -0.5), 1.0);
    }
    for (upper, (ankle, yaw)) in [9, 12].into_iter().zip(FEET) {
        limb(
            upper,
            hips + pelvis * (BONES[upper].2 - BONES[0].2),
            ankle,
            turned(yaw, 0.0) * Vec3::Z,
            -1.0,
        );
    }
    [turns[8], turns[11], turns[14]] =
        [hanging(knuckles, blade), turned(FEET[0].1, 0.0), turned(FEET[1].1, 0.0)];
    (hips, turns)
}

fn animation(glb: &mut Glb, name: &str, keys: &[Key]) -> Value {
    let seconds = keys[keys.len() - 1].0;
    let last = (seconds * FRAMES_EACH_SECOND).ceil();
    let times = Vec::from_iter((0..=last as u8).map(|frame| [seconds * f32::from(frame) / last]));
    let frames = Vec::from_iter(times.iter().map(|&[time]| solve(pose_at(keys, time))));
    let (input, mut outputs) = (glb.floats(&times), Vec::new());
    outputs.push((
        0,
        "translation",
        glb.floats(&Vec::from_iter(frames.iter().map(|it| it.0.to_array()))),
    ));
    for (bone, (_, parent, _)) in BONES.iter().enumerate() {
        let own = |(_, turns): &(_, [Quat; BONES.len()])| {
            (parent.map_or(Quat::IDENTITY, |it| turns[it].conjugate()) * turns[bone]).to_array()
        };
        outputs.push((bone, "rotation", glb.floats(&Vec::from_iter(frames.iter().map(own)))));
    }
    let samplers = Vec::from_iter(outputs.iter().map(|it| json!({"input": input, "output": it.2})));
    let channel = |(index, &(node, path, _)): (usize, &(usize, &str, usize))| json!({"sampler": index, "target": {"node": node, "path": path}});
    json!({"name": name, "samplers": samplers, "channels": Vec::from_iter(outputs.iter().enumerate().map(channel))})
}

pub fn glb() -> Vec<u8> {
    let mut glb = Glb::default();
    let clips = [
        ("Slash", keys::SLASH),
        ("Backhand", keys::BACKHAND),
        ("Chop", keys::CHOP),
        ("Flinch", keys::FLINCH),
    ];
    let animations = clips.map(|(name, keys)| animation(&mut glb, name, keys));
    glb.finish(json!({"scene": 0, "scenes": [{"nodes": [0]}], "nodes": bone_nodes(), "animations": animations}))
}
