//! A project whose `data` folder is in memory, and model files to put there.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::prelude::*;
use fyrox::asset::registry::ResourceRegistry;
use fyrox::core::futures::executor::block_on;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox_adapter::engine::{FileSource, ReadOnlyIo};
pub use serde_json::{Value, json};

use crate::stage::*;

/// One model file, whose id is always the same.
#[derive(Clone)]
pub struct Export {
    path: String,
    bytes: Vec<u8>,
}

impl FileSource for Export {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        let meta = br#"(resource_id: "5b1e7c52-0d43-4f6a-9a18-c3e2f47d8b60")"#;
        let files = [(self.path.clone(), &self.bytes[..]), (format!("{}.meta", self.path), meta)];
        let file = files.into_iter().find(|it| Path::new(&it.0) == path);
        file.map(|it| it.1.to_vec()).ok_or(std::io::ErrorKind::NotFound.into())
    }

    fn has(&self, path: &Path) -> bool {
        self.read(path).is_ok()
    }

    fn list(&self) -> Vec<PathBuf> {
        vec![PathBuf::from(&self.path)]
    }
}

impl Export {
    pub fn new(extension: &str, text: impl ToString) -> Self {
        Self { path: format!("data/level.{extension}"), bytes: text.to_string().into() }
    }

    /// An engine whose project has this file, and an empty scene.
    pub fn project(&self) -> Headless {
        let (game, files) = (Headless::new(Scene::new()), Arc::new(ReadOnlyIo(self.clone())));
        let resources = &game.engine().resource_manager;
        resources.state().set_resource_io(files.clone());
        *resources.state().resource_registry.lock() = ResourceRegistry::new(files);
        resources.update_or_load_registry();
        game
    }

    /// The same with the model in the scene, made solid, before the first tick.
    pub fn made_solid(&self) -> Headless {
        let mut game = self.project();
        let model = block_on(game.engine().resource_manager.request::<Model>(&self.path)).unwrap();
        let level = model.instantiate(game.scene_mut());
        make_solid(game.graph_mut(), level).unwrap();
        game
    }
}

/// The corners of the two triangles of a square that is 2 m across and 1 m up.
pub const TILE: [[f32; 3]; 6] = [
    [-1.0, 1.0, 1.0],
    [1.0, 1.0, 1.0],
    [1.0, 1.0, -1.0],
    [1.0, 1.0, -1.0],
    [-1.0, 1.0, -1.0],
    [-1.0, 1.0, 1.0],
];

pub fn tile_bytes() -> Vec<u8> {
    TILE.iter().flatten().flat_map(|it| it.to_le_bytes()).collect()
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

pub fn buffer(bytes: &[u8]) -> Value {
    json!({"byteLength": bytes.len(), "uri": data_uri(bytes)})
}

/// A glTF file with a tile for each of `names`, 4 m apart along +X. A `-` leaves a gap. It has no normals.
pub fn tiles(names: &[&str]) -> Value {
    let placed = names.iter().zip(0..).filter(|it| *it.0 != "-");
    let nodes = Vec::from_iter(
        placed.map(|(name, at)| json!({"name": name, "mesh": 0, "translation": [4 * at, 0, 0]})),
    );
    json!({
    "asset": {"version": "2.0"},
    "buffers": [buffer(&tile_bytes())],
    "bufferViews": [{"buffer": 0, "byteLength": 72}],
    "accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 6, "min": [-1, 1, -1], "max": [1, 1, 1]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "scenes": [{"nodes": Vec::from_iter(0..nodes.len())}],
    "nodes": nodes,
    })
}

/// A tile in centimetres, whose corners are given with an `up` axis.
pub fn fbx(up: u8, corners: &str) -> Export {
    let text = format!(
        "FBXHeaderExtension: {{\nFBXVersion: 7400\n}}\n\
GlobalSettings: {{\nProperties70: {{\nP: \"UpAxis\", \"int\", \"Integer\", \"\",{up}\n\
P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n}}\n}}\n\
Objects: {{\nGeometry: 7, \"Geometry::Tile\", \"Mesh\" {{\nVertices: *12 {{\na: {corners}\n}}\n\
PolygonVertexIndex: *4 {{\na: 0,1,2,-4\n}}\n}}\n\
Model: 8, \"Model::Tile\", \"Mesh\" {{\nProperties70: {{\n}}\n}}\n}}\n\
Connections: {{\nC: \"OO\",7,8\n}}\n"
    );
    Export::new("fbx", text)
}

pub const FBX_TILE: &str = "-100,100,100,100,100,100,100,100,-100,-100,100,-100";
