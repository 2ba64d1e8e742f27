//! `--model FILE`, and the repair of glTF files in anybody's game.

#[path = "../../examples/assets/glb.rs"]
mod glb;

use std::path::Path;

use demo::import::Imports;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::mesh::Mesh;
use glam::Mat4;
use serde_json::{Value, json};

use crate::commands::{clamber, trace};
use crate::level_files::{changed, folder_with};
use crate::stage::*;

const COURSE: &str = r#"{"format": 1, "hz": 60, "seconds": 1.5, "player": {"feet": [0, 2.6, 0]},
    "solids": [{"shape": "box", "size": [4, 4, 2], "at": [0, 2, 1.4]}]}"#;

/// How a skinned model is saved.
#[derive(Clone, Copy, Default)]
struct Export {
    /// How many more joints its skin lists before its own, and whether they move any vertex.
    controls: u16,
    are_controls_used: bool,
    /// Its nodes are saved with the knees bent, and only its skin tells the bind pose.
    is_posed: bool,
}

/// Each bone's name, parent and place, in centimetres with +Z up.
fn bones() -> Vec<(String, Option<usize>, Vec3)> {
    let mut bones = Vec::new();
    let mut chain = |side: &str, mut parent: Option<usize>, links: [(&str, [f32; 2]); 3]| {
        for (name, [out, up]) in links {
            let x = if side == "Right" { -out } else { out };
            bones.push((format!("rig:{side}{name}"), parent, vec3(x, 0.0, up)));
            parent = Some(bones.len() - 1);
        }
    };
    chain("", None, [("Hips", [0.0, 95.0]), ("Spine", [0.0, 120.0]), ("Head", [0.0, 160.0])]);
    for side in ["Left", "Right"] {
        chain(
            side,
            Some(1),
            [("Arm", [18.0, 146.0]), ("ForeArm", [46.0, 146.0]), ("Hand", [74.0, 146.0])],
        );
        chain(
            side,
            Some(0),
            [("UpLeg", [10.0, 92.0]), ("Leg", [10.0, 50.0]), ("Foot", [10.0, 8.0])],
        );
    }
    bones
}

impl Export {
    fn file(self) -> Vec<u8> {
        let (mut bones, mut data) = (bones(), glb::Glb::default());
        let own = bones.len();
        bones.extend(
            (0..self.controls).map(|it| (format!("{it} is a control"), Some(0), Vec3::Z * 95.0)),
        );
        let node = |(index, (name, parent, place)): (usize, &(String, Option<usize>, Vec3))| {
            let children =
                Vec::from_iter((0..bones.len()).filter(|&it| bones[it].1 == Some(index)));
            let bend = 1.4 * f32::from(self.is_posed && name.ends_with("tLeg"));
            let translation = place - parent.map_or(Vec3::ZERO, |it| bones[it].2);
            json!({"name": name, "children": children, "translation": translation, "rotation": Quat::from_rotation_x(bend)})
        };
        let mut nodes: Vec<_> = bones.iter().enumerate().map(node).collect();
        nodes.push(json!({"mesh": 0, "skin": 0}));

        let joints = Vec::from_iter((0..bones.len()).rev());
        let unbinds = Vec::from_iter(
            joints.iter().map(|&it| Mat4::from_translation(-bones[it].2).to_cols_array()),
        );
        let (mut points, mut slots) = (Vec::new(), Vec::new());
        for (slot, &bone) in
            (0..).zip(&joints).filter(|(_, bone)| **bone < own || self.are_controls_used)
        {
            points.extend(
                [
                    vec3(0.0, 0.0, -8.0),
                    vec3(4.0, -4.0, 0.0),
                    Vec3::Z * if bone == 2 { 20.0 } else { 4.0 },
                ]
                .map(|it| (bones[bone].2 + it).to_array()),
            );
            slots.extend([[slot, 0, 0, 0]; 3]);
        }
        let weights = data.floats(&vec![[1.0, 0.0, 0.0, 0.0]; points.len()]);
        let attributes = json!({"POSITION": data.floats(&points), "JOINTS_0": data.shorts(&slots), "WEIGHTS_0": weights});
        let skin = json!({"joints": joints, "inverseBindMatrices": data.floats(&unbinds)});
        data.finish(json!({"nodes": nodes, "skins": [skin], "meshes": [{"primitives": [{"attributes": attributes}]}]}))
    }
}

fn replay(name: &str, model: Option<Vec<u8>>) -> crate::commands::Outcome {
    let (home, art) = (
        folder_with(&[("course.json", COURSE.into())]),
        folder_with(&Vec::from_iter(model.map(|it| (name, it)))),
    );
    let (count, path) = (art.path().read_dir().unwrap().count(), art.path().join(name));
    let outcome =
        clamber(home.path(), &["replay", "course.json", "--model", path.to_str().unwrap()]);
    assert_eq!(art.path().read_dir().unwrap().count(), count, "it left a file");
    outcome
}

fn joint(line: &Value, name: &str) -> Vec3 {
    serde_json::from_value(line["joints"][name].clone()).unwrap()
}

#[rstest]
#[case::saved_in_a_pose(Export { is_posed: true, ..Export::default() })]
#[case::with_its_controls(Export { controls: 400, ..Export::default() })]
fn a_model_hangs_alike_however_it_was_exported(#[case] export: Export) {
    let [clean, other] = [Export::default(), export]
        .map(|it| trace(&replay("hero.glb", Some(it.file()))).pop().unwrap());
    assert!(joint(&clean, "left_wrist").distance(vec3(0.22, 4.0, 0.4)) < 0.1, "{clean}");
    assert!(
        (joint(&clean, "left_knee").distance(joint(&clean, "left_ankle")) - 0.42).abs() < 0.002
    );
    for name in clean["joints"].as_object().unwrap().keys() {
        assert!(joint(&clean, name).distance(joint(&other, name)) < 0.002, "{name}");
    }
}

#[test]
fn what_is_no_humanoid_plays_with_one_warning() {
    let outcome = replay("yard.glb", Some(changed(|_| {})));
    assert_eq!((outcome.status, outcome.error.lines().count()), (0, 1), "{}", outcome.error);
    assert!(
        outcome.error.contains("is not posed as a humanoid, since no bone was found for its hips")
    );
    assert!(outcome.out.contains("\"hang\""));
}

#[rstest]
#[case::missing("gone.glb", None, "a model is a .glb, .gltf, .vrm, .obj or .fbx file")]
#[case::a_scene("hero.rgs", Some(b"FTAX".to_vec()), "not a file that can be played")]
#[case::cut("hero.glb", Some(Export::default().file()[..2000].to_vec()), "damaged")]
#[case::no_mesh("hero.gltf", Some(br#"{"asset": {"version": "2.0"}, "nodes": [{}]}"#.to_vec()), "it has no mesh")]
#[case::too_many_bones("hero.glb", Some(Export { controls: 400, are_controls_used: true, is_posed: false }.file()), "export only the bones that deform")]
fn a_bad_model_is_refused_with_its_cause(
    #[case] name: &str,
    #[case] bytes: Option<Vec<u8>>,
    #[case] cause: &str,
) {
    let outcome = replay(name, bytes);
    assert!(outcome.status == 2 && outcome.out.is_empty(), "{}", outcome.error);
    assert!(outcome.error.contains(name) && outcome.error.contains(cause), "{}", outcome.error);
}

/// As any game that has registered Clamber loads it.
fn meshes(path: &Path) -> Vec<Mesh> {
    let (game, mut scene) = (Imports::default().headless(), Scene::new());
    let model =
        demo::assets::load::<Model>(&game.engine().resource_manager, path.to_str().unwrap());
    model.unwrap().instantiate(&mut scene);
    scene.graph.linear_iter().filter_map(|node| node.cast::<Mesh>().cloned()).collect()
}

#[test]
fn any_game_gets_shared_meshes_and_pictures_from_other_files_and_keeps_every_scene() {
    let file = changed(|root| {
        (root["images"], root["textures"]) =
            (json!([{"uri": "red%20paint.png"}]), json!([{"source": 0}]));
        root["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
        root["meshes"][1]["primitives"][0]["material"] = 0.into();
    });
    let folder = folder_with(&[("yard.glb", file)]);
    image::RgbImage::from_pixel(2, 2, [200, 0, 0].into())
        .save(folder.path().join("red paint.png"))
        .unwrap();
    let meshes = meshes(&folder.path().join("yard.glb"));
    assert_eq!(meshes.len(), 4);
    for surface in meshes.iter().map(|mesh| &mesh.surfaces()[0]) {
        assert_eq!(surface.data_ref().data_ref().geometry_buffer.len(), 12);
        let picture = surface.material().data_ref().texture("diffuseTexture").unwrap();
        assert_eq!(picture.data_ref().data()[..3], [200, 0, 0]);
    }
}

#[test]
fn a_damaged_file_of_clips_is_named_with_no_display() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cut.glb"), &Export::default().file()[..2000]).unwrap();
    let outcome = crate::commands::clamber(folder.path(), &["--clips", "cut.glb"]);
    assert!(outcome.status == 2 && outcome.error.contains("damaged"), "{}", outcome.error);
}
