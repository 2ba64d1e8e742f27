//! A jointed model, made in code.

use fyrox::asset::Resource;
use fyrox::core::math::curve::{Curve, CurveKey, CurveKeyKind};
use fyrox::generic_animation::track::TrackBinding;
use fyrox::scene::animation::prelude::*;

use crate::stage::*;

/// In its own units. It stands in a T, and faces -Z.
pub const PUPPET_HEIGHT: f32 = 90.0;

/// A node at `place` under `parent`, with a box of `size` whose middle is `offset` from it.
fn bone(
    graph: &mut Graph,
    parent: Handle<Node>,
    name: &str,
    [place, offset, size]: [Vec3; 3],
) -> Handle<Node> {
    let flesh = cube(graph, size);
    graph[flesh].set_position(offset.into());
    let bone = PivotBuilder::new(BaseBuilder::new().with_name(name).with_child(flesh)).build(graph);
    graph[bone].set_position(place.into());
    graph.link_nodes(bone, parent);
    bone.transmute()
}

pub fn puppet(graph: &mut Graph) -> Handle<Node> {
    let model = PivotBuilder::new(BaseBuilder::new().with_name("Puppet")).build(graph).transmute();
    let trunk = |height: f32, length: f32| {
        [Vec3::Y * height, Vec3::Y * length / 2.0, vec3(12.0, length, 10.0)]
    };
    let hips = bone(graph, model, "hips", trunk(46.0, 12.0));
    let chest = bone(graph, hips, "chest", trunk(12.0, 18.0));
    bone(graph, chest, "head", trunk(20.0, 12.0));
    for (side, left) in [("l", -1.0), ("r", 1.0)] {
        let mut limb = |mut parent, mut place: Vec3, parts: [(&str, Vec3); 3]| {
            for (name, span) in parts {
                let size = span.abs().max(Vec3::splat(4.0));
                parent = bone(graph, parent, &format!("{name}.{side}"), [place, span / 2.0, size]);
                place = span;
            }
        };
        let (out, down) = (Vec3::X * left, Vec3::NEG_Y);
        limb(
            chest,
            out * 9.0 + Vec3::Y * 15.0,
            [("upperarm", out * 14.0), ("forearm", out * 14.0), ("hand", out * 7.0)],
        );
        limb(
            hips,
            out * 5.0,
            [("thigh", down * 21.0), ("shin", down * 21.0), ("foot", vec3(0.0, -4.0, -9.0))],
        );
    }
    model
}

/// Gives `model` a clip of a second, in which each curve of a `track` on `node` goes from one value to another.
pub fn add_clip(
    graph: &mut Graph,
    model: Handle<Node>,
    name: &str,
    (node, mut track): (Handle<Node>, Track),
    ends: &[[f32; 2]],
) {
    for (curve, ends) in track.data_container_mut().curves_mut().iter_mut().zip(ends) {
        *curve = Curve::from(
            [0, 1].map(|at| CurveKey::new(at as f32, ends[at], CurveKeyKind::Linear)).to_vec(),
        );
    }
    let (mut clip, mut clips) = (Animation::default(), AnimationContainer::new());
    clip.set_tracks_data(Resource::new_embedded(Default::default()));
    clip.add_track_with_binding(TrackBinding::new(node), track);
    clip.set_time_slice(0.0..1.0);
    clip.set_name(name);
    clips.add(clip);
    let player =
        AnimationPlayerBuilder::new(BaseBuilder::new()).with_animations(clips).build(graph);
    graph.link_nodes(player, model);
}

/// Gives `model` clips, each of which holds the node `turned` at some radians about +Y.
pub fn add_clips(
    graph: &mut Graph,
    model: Handle<Node>,
    turned: Handle<Node>,
    clips: &[(&str, f32)],
) {
    for &(name, radians) in clips {
        add_clip(
            graph,
            model,
            name,
            (turned, Track::new_rotation()),
            &[[0.0; 2], [radians; 2], [0.0; 2]],
        );
    }
}

/// Gives a puppet the clip "Lunge", which takes its hips 150 of its units ahead in a second, and holds them 20 down.
pub fn add_lunge(graph: &mut Graph, puppet: Handle<Node>) {
    let hips = (graph.find_by_name(puppet, "hips").unwrap().0, Track::new_position());
    add_clip(graph, puppet, "Lunge", hips, &[[0.0; 2], [26.0; 2], [0.0, -150.0]]);
}

impl Stage {
    pub fn humanoid(&mut self) -> &mut Humanoid {
        self.script(self.player.body)
    }

    /// Where the picture has `joint`.
    pub fn drawn(&mut self, joint: Joint) -> Vec3 {
        let bone = self.humanoid().bone(joint).unwrap();
        self.graph()[bone].global_position().into()
    }

    /// How far to the left of +Z the head looks, in radians.
    pub fn gaze(&mut self) -> f32 {
        let head = self.humanoid().bone(Joint::Head).unwrap();
        let ahead = world_pose(self.graph(), head).rotation * Vec3::NEG_Z;
        ahead.x.atan2(ahead.z)
    }
}
