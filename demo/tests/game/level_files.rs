//! `--level FILE`, on files that are made here as exporters make them.

use std::path::Path;

use base64::prelude::*;
use demo::import::LevelFile;
use demo::scripts::{Referee, nodes_with};
use fyrox::scene::Scene;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{CUBE, SurfaceBuilder};
use fyrox_adapter::ledge_core::rapier::rapier3d::parry::shape::Cuboid;
use fyrox_adapter::ledge_core::{Filter, World};
use fyrox_adapter::scenery_of;
use serde_json::{Value, json};

use crate::commands::clamber;
use crate::stage::*;

fn cube() -> (Vec<Vec3>, Vec<[u32; 3]>) {
    Cuboid::new(Vec3::splat(0.5)).to_trimesh()
}

fn buffer() -> Vec<u8> {
    let (points, triangles) = cube();
    let numbers = points.iter().flat_map(Vec3::to_array).map(f32::to_le_bytes);
    numbers.chain(triangles.concat().into_iter().map(u32::to_le_bytes)).flatten().collect()
}

/// A floor 20 m square with its top at 1 m, a tower in its middle, and a step. They share the second
/// of two meshes, which has no material and no normals. A roof is in a scene that is not shown.
fn yard(uri: Option<String>) -> Value {
    let mut buffer = json!({"byteLength": 240});
    if let Some(uri) = uri {
        buffer["uri"] = uri.into();
    }
    json!({
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_materials_unlit"], "extensionsRequired": ["KHR_materials_unlit"],
        "scene": 0, "scenes": [{"nodes": [0, 1, 2]}, {"nodes": [3]}],
        "nodes": [
            {"mesh": 1, "translation": [0, 0.5, 0], "scale": [20, 1, 20]},
            {"mesh": 1, "translation": [0, 3, 0], "scale": [4, 4, 4], "rotation": [0, 1, 0, 0]},
            {"mesh": 1, "translation": [8, 1, 8]},
            {"mesh": 1, "translation": [0, 30, 0], "scale": [50, 1, 50]},
        ],
        "meshes": [
            {"primitives": [{"attributes": {"POSITION": 0}, "mode": 0}]},
            {"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]},
        ],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3", "min": [-0.5, -0.5, -0.5], "max": [0.5, 0.5, 0.5]},
            {"bufferView": 1, "componentType": 5125, "count": 36, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 144}],
        "buffers": [buffer],
    })
}

fn glb(root: &Value, buffer: Vec<u8>) -> Vec<u8> {
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    gltf::Glb { header, json: root.to_string().into_bytes().into(), bin: Some(buffer.into()) }
        .to_vec()
        .unwrap()
}

pub fn changed(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut root = yard(None);
    change(&mut root);
    glb(&root, buffer())
}

/// The places and sizes of the same yard's boxes.
const BOXES: [[[f32; 3]; 2]; 3] = [
    [[0.0, 0.5, 0.0], [20.0, 1.0, 20.0]],
    [[0.0, 3.0, 0.0], [4.0; 3]],
    [[8.0, 1.0, 8.0], [1.0; 3]],
];

/// The yard as one mesh, in inches with +Z up.
fn fbx() -> Vec<u8> {
    let (mut numbers, mut corners) = (Vec::new(), Vec::new());
    for ([at, size], first) in BOXES.into_iter().zip([0, 8, 16]) {
        let (points, triangles) = cube();
        let inches = points.iter().map(|it| (it * Vec3::from(size) + Vec3::from(at)) / 0.0254);
        numbers.extend(inches.flat_map(|it| [it.x, -it.z, it.y]).map(|it| it.to_string()));
        let indices = triangles.iter().map(|triangle| triangle.map(|index| index as i32 + first));
        corners.extend(indices.flat_map(|[a, b, c]| [a, b, !c]).map(|it| it.to_string()));
    }
    let (numbers, corners) = (numbers.join(","), corners.join(","));
    format!(
        r#"; FBX 7.4.0 project file
FBXHeaderExtension:  {{
    FBXVersion: 7400
}}
GlobalSettings:  {{
    Properties70:  {{
        P: "UpAxis", "int", "Integer", "",2
        P: "UnitScaleFactor", "double", "Number", "",2.54
    }}
}}
Objects:  {{
    Geometry: 1, "Geometry::Yard", "Mesh" {{
        Vertices: *72 {{
            a: {numbers}
        }}
        PolygonVertexIndex: *108 {{
            a: {corners}
        }}
    }}
    Model: 2, "Model::Yard", "Mesh" {{
        Properties70:  {{
            P: "Lcl Scaling", "Lcl Scaling", "", "A",1,1,1
        }}
    }}
}}
Connections:  {{
    C: "OO",2,0
    C: "OO",1,2
}}
"#
    )
    .into_bytes()
}

fn rgs(boxes: &[[[f32; 3]; 2]]) -> Vec<u8> {
    let (mut scene, mut visitor) = (Scene::new(), Visitor::new());
    for &[at, size] in boxes {
        let surfaces = vec![SurfaceBuilder::new(CUBE.resource()).build()];
        let mesh =
            MeshBuilder::new(BaseBuilder::new()).with_surfaces(surfaces).build(&mut scene.graph);
        scene.graph[mesh].local_transform_mut().set_position(at.into()).set_scale(size.into());
    }
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_string().into_bytes()
}

pub fn folder_with(files: &[(&str, Vec<u8>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn play(path: &Path) -> Stage {
    fyrox::core::log::Log::set_log_info(false);
    let game = LevelFile::open(path)
        .and_then(|file| file.headless())
        .unwrap_or_else(|failure| panic!("{failure}"));
    let (player, _) = nodes_with::<Referee>(game.graph()).next().unwrap();
    let mut stage = Stage { game, player };
    stage.run(0.5);
    stage
}

#[rstest]
#[case::glb(&[("yard.glb", changed(|_| {}))])]
#[case::in_capitals(&[("YARD.GLB", changed(|_| {}))])]
#[case::gltf_with_its_data(&[("yard.gltf", yard(Some(format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode([buffer(), vec![0xff; 4]].concat())))).to_string().into())])]
#[case::gltf_beside_its_data(&[("my yard.gltf", format!("\u{feff}{:#}", yard(Some("my%20yard.bin".into()))).into()), ("my yard.bin", buffer())])]
#[case::with_a_picture_missing(&[("yard.glb", changed(|root| (root["images"], root["textures"]) = (json!([{"uri": "gone.png"}]), json!([{"source": 0}]))))])]
#[case::fbx(&[("yard.fbx", fbx())])]
#[case::rgs(&[("yard.rgs", rgs(&BOXES))])]
fn a_file_is_solid_and_the_player_stands_in_the_open(#[case] files: &[(&str, Vec<u8>)]) {
    let folder = folder_with(files);
    let mut stage = play(&folder.path().join(files[0].0));
    let feet = stage.feet();
    assert!(stage.character().state() == State::Idle && (feet.y - 1.0).abs() < 0.01, "{feet}");
    assert!(
        (2.3..9.0).contains(&feet.with_y(0.0).abs().max_element()),
        "in the tower or at the edge: {feet}"
    );
    let world = scenery_of(stage.game.graph(), Handle::NONE);
    for top in [vec3(1.9, 5.0, -1.8), vec3(8.4, 1.5, 7.7), vec3(-9.9, 1.0, 9.8)] {
        let hit = world.cast_ray(top.with_y(99.0), Vec3::NEG_Y, 99.0, &Filter::solids(u32::MAX));
        assert!(hit.is_some_and(|hit| hit.point.distance(top) < 0.002), "{hit:?} is not at {top}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), files.len());
}

#[test]
fn a_marked_start_is_used_and_only_a_fall_off_the_level_returns_to_it() {
    let marked = changed(|root| {
        root["nodes"][1]["scale"][1] = 40.into();
        root["nodes"][3] = json!({"name": "Player_Start", "translation": [1, 23.5, 0]});
    });
    let folder = folder_with(&[("yard.glb", marked)]);
    let (mut stage, start) = (play(&folder.path().join("yard.glb")), vec3(1.0, 23.0, 0.0));
    assert!(stage.feet().distance(start) < 0.01, "{}", stage.feet());
    stage.put(vec3(6.0, 23.0, 0.0), Vec3::Z, 3.0);
    assert!(stage.feet().distance(vec3(6.0, 1.0, 0.0)) < 0.01, "{}", stage.feet());
    stage.put(vec3(30.0, 1.0, 0.0), Vec3::Z, 3.0);
    assert!(stage.feet().distance(start) < 0.01, "{}", stage.feet());
}

#[test]
fn a_scene_with_a_player_is_played_as_it_is_with_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    demo::assets::unpack(folder.path()).unwrap();
    let (data, built_in) = (folder.path().join("data"), Stage::new(demo::level::Level::Playground));
    let count = data.read_dir().unwrap().count();
    let stage = play(&data.join("playground.rgs"));
    assert_eq!(nodes_with::<Referee>(stage.game.graph()).count(), 1);
    assert!(stage.feet().distance(built_in.feet()) < 0.1);
    assert_eq!(data.read_dir().unwrap().count(), count);
}

#[rstest]
#[case::missing("gone.glb", None, "a level is `summit`, `harbour`, `rooftops`, `playground`, or")]
#[case::another_kind("yard.blend", Some(b"BLENDER".to_vec()), "not a file that can be played")]
#[case::empty("yard.fbx", Some(Vec::new()), "the file is empty")]
#[case::a_pointer("yard.glb", Some(b"version https://git-lfs.github.com/spec/v1".to_vec()), "git lfs pull")]
#[case::cut("yard.glb", Some(changed(|_| {})[..900].to_vec()), "damaged")]
#[case::a_cut_scene("yard.rgs", Some(rgs(&BOXES)[..900].to_vec()), "damaged")]
#[case::noise("yard.fbx", Some(b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0 noise".to_vec()), "damaged")]
#[case::no_json("yard.gltf", Some(b"<html>".to_vec()), "is no glTF: line 1")]
#[case::no_buffer("yard.gltf", Some(yard(Some("gone.bin".into())).to_string().into()), "gone.bin")]
#[case::a_circle("yard.glb", Some(changed(|root| root["nodes"][0]["children"] = json!([0]))), "its own ancestor")]
#[case::a_bad_index("yard.glb", Some(changed(|root| root["accessors"][0]["count"] = 5.into())), "damaged")]
#[case::a_picture_out_of_range(
    "yard.glb",
    Some(changed(|root| {
        root["bufferViews"][1]["byteLength"] = 9999.into();
        root["images"] = json!([{"bufferView": 1, "mimeType": "image/png"}]);
    })),
    "damaged"
)]
#[case::only_points("yard.glb", Some(changed(|root| root["meshes"][1] = root["meshes"][0].clone())), "no geometry")]
#[case::an_empty_scene("yard.rgs", Some(rgs(&[])), "no geometry")]
fn a_file_that_cannot_be_played_is_refused_with_its_cause(
    #[case] name: &str,
    #[case] bytes: Option<Vec<u8>>,
    #[case] cause: &str,
) {
    let files = Vec::from_iter(bytes.map(|bytes| (name, bytes)));
    let folder = folder_with(&files);
    let outcome = clamber(folder.path(), &["--level", name]);
    let told = outcome.error.lines().last().unwrap();
    assert!(
        told.starts_with(&format!("clamber: {name}: ")) && told.contains(cause),
        "{}",
        outcome.error
    );
    assert!(outcome.status == 2 && !outcome.error.contains("panicked"), "{}", outcome.error);
    assert_eq!(folder.path().read_dir().unwrap().count(), files.len());
}

#[cfg(target_os = "linux")]
#[rstest]
fn the_games_own_levels_win_over_files_of_their_names(
    #[values("summit", "playground")] name: &str,
) {
    let outcome = clamber(folder_with(&[(name, Vec::new())]).path(), &["--level", name]);
    assert!(outcome.status == 1 && outcome.error.contains("no display"), "{}", outcome.error);
}
