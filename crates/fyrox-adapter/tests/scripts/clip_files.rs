//! Clips that were made for another model.

use std::f32::consts::{FRAC_PI_2, PI};

use fyrox::graph::NodeMapping;
use fyrox::resource::model::{Model, ModelResource};
use pose_core::Motion;

use crate::puppet::*;
use crate::stage::*;

/// A file whose puppet faces the other way, is a third of the size and has other names. Each of its `clips` holds its right arm ahead.
fn file(name: &str, clips: &[&str]) -> Option<ModelResource> {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let (model, root) = (puppet(graph), graph.get_root());
    let arm = graph.find_by_name(model, "upperarm.r").unwrap().0;
    add_clips(graph, model, arm, &Vec::from_iter(clips.iter().map(|&it| (it, FRAC_PI_2))));
    graph[model].set_uniform_scale(1.0 / 3.0);
    graph[model].set_rotation(Quat::from_rotation_y(PI).into());
    for node in graph.linear_iter_mut() {
        if let Some((part, side)) = node.name_owned().split_once('.') {
            node.set_name(format!("rig:{}{part}", if side == "l" { "Left_" } else { "Right_" }));
        }
    }
    graph[root].set_name(name);
    graph.update_hierarchical_data();
    Some(ModelResource::new_embedded(Model::new(NodeMapping::UseNames, scene)))
}

#[rstest]
#[case::by_its_own_name("library.glb", &["Slash", "Parry"])]
#[case::by_that_of_a_file_which_has_no_other("Slash.fbx", &["Take 001"])]
fn a_clip_of_another_model_is_played(#[case] name: &str, #[case] clips: &[&str]) {
    let mut stage = Stage::wearing(puppet);
    stage.humanoid().clip_files.push(file(name, clips));
    stage.humanoid().play("Slash");
    stage.run(0.5);
    let arm = stage.drawn(Joint::Wrist(Side::Right)) - stage.drawn(Joint::Shoulder(Side::Right));
    near_point(arm, Vec3::Z * 28.0 * 1.8 / PUPPET_HEIGHT, 0.04);
}

#[test]
fn a_files_clips_are_picked_for_motions_by_their_names() {
    let mut stage = Stage::wearing(puppet);
    stage.humanoid().clip_files.extend([None, file("library.glb", &["Parry", "Idle_Loop"])]);
    stage.run(0.5);
    assert_eq!(stage.humanoid().clip(), Some(Motion::Idle));
    assert_eq!(Vec::from_iter(stage.humanoid().clip_names()), ["Parry", "Idle_Loop"]);
}

#[rstest]
#[case(file("statue.glb", &[]), "it has no clips")]
#[case(
    Some(ModelResource::new_embedded(Model::new(NodeMapping::UseNames, Scene::new()))),
    "its skeleton is no humanoid"
)]
fn a_file_that_is_of_no_use_is_told_once(#[case] file: Option<ModelResource>, #[case] cause: &str) {
    let mut stage = Stage::wearing(puppet);
    stage.humanoid().clip_files.push(file);
    let lines = logged(|| stage.run(0.5));
    assert!(
        lines.len() == 1 && lines[0].contains("Clip file 1") && lines[0].contains(cause),
        "{lines:?}"
    );
}
