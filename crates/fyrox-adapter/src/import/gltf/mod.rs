//! A glTF file is unpacked, rewritten into one that Fyrox reads rightly, and then given what Fyrox
//! would have lost.

mod clips;
mod compression;
mod document;
pub(super) mod json;
mod materials;
mod meshes;
mod nodes;
mod pictures;
mod plain;
mod reading;
mod skins;
mod table;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

pub(super) use document::Document;
use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, ResourceLoader};
use fyrox::resource::gltf::GltfLoader;
use fyrox::resource::model::Model;
use fyrox::scene::Scene;
use fyrox::scene::mesh::Mesh;
use json::{index, list};
pub(super) use nodes::OTHER_SCENE;
use pictures::Pictures;
use serde_json::Value;

use super::names::identity;
use super::{File, damaged, guarded};
use crate::engine;
use crate::prelude::*;

/// What Fyrox takes the rewritten file to be called, and what it calls the node with the clips.
const PLAIN_FILE: &str = "rewritten.glb";
const PLAYER: &str = "AnimationPlayer";
/// The beginnings of the extensions that are read, or whose loss changes nothing but the shading.
const UNDERSTOOD: [&str; 9] = [
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "KHR_lights_",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_animation_pointer",
    "EXT_mesh_gpu_instancing",
    "VRM",
];

/// A node, and the material of each primitive of its mesh.
struct Part {
    name: String,
    is_hidden: bool,
    materials: Vec<Option<usize>>,
}

pub(super) async fn import(file: &File, mut document: Document) -> Result<Scene, String> {
    for name in list(&document.root, "extensionsRequired").iter().filter_map(Value::as_str) {
        if !compression::packs_meshes(name) && !UNDERSTOOD.iter().any(|it| name.starts_with(it)) {
            file.warn(format_args!("it is shown without {name}, which Clamber does not know"));
        }
    }
    let hidden = nodes::repair(&mut document, &[&file.name(), PLAIN_FILE, PLAYER])?;
    materials::repair(&mut document.root);
    meshes::repair(&mut document)?;
    let copies = meshes::deal_out(&mut document.root)?;
    skins::prune(&mut document)?;
    clips::repair(&mut document.root);
    let magnified = clips::magnify_scales(&mut document)?;
    let (slots, parts) =
        (materials::take_pictures(&mut document.root), parts(&document.root, hidden));

    let mut scene = by_fyrox(file, plain::glb(&mut document)?).await?;
    let (graph, mut pictures) = (&mut scene.graph, Pictures::default());
    let by_name: HashMap<_, _> =
        graph.pair_iter().map(|(it, node)| (identity(node.name()), it)).collect();
    let handles: Option<Vec<_>> =
        parts.iter().map(|it| by_name.get(&identity(&it.name)).copied()).collect();
    let handles = handles.ok_or_else(|| damaged("its nodes cannot be told apart"))?;
    clips::restore_scales(graph, &magnified.into_iter().map(|it| handles[it]).collect());
    let mut painted = Vec::new();
    for (part, &handle) in parts.iter().zip(&handles) {
        graph[handle].set_visibility(!part.is_hidden);
        let surfaces = graph[handle].cast::<Mesh>().map_or(&[][..], Mesh::surfaces);
        painted.extend(surfaces.iter().map(|it| it.material().clone()).zip(&part.materials));
    }
    for (material, number) in painted {
        for &(slot, texture) in number.and_then(|it| slots.get(it)).into_iter().flatten() {
            let texture = pictures.texture(file, &document, texture).await;
            material.data_ref().bind(slot, texture);
        }
    }
    for [copy, first] in
        copies.into_iter().map(|pair| pair.map(|it| handles[it].transmute::<Mesh>()))
    {
        let surfaces = graph[first].surfaces().to_vec();
        graph[copy].set_surfaces(surfaces);
    }
    let root = graph.get_root();
    graph[root].set_name(file.name());
    Ok(scene)
}

fn parts(root: &Value, hidden: Vec<bool>) -> Vec<Part> {
    let part = |(node, is_hidden): (&Value, bool)| {
        let mesh = &root["meshes"][index(&node["mesh"]).unwrap_or(usize::MAX)];
        let materials = list(mesh, "primitives").iter().map(|it| index(&it["material"])).collect();
        Part { name: node["name"].as_str().unwrap_or_default().to_owned(), is_hidden, materials }
    };
    list(root, "nodes").iter().zip(hidden).map(part).collect()
}

/// What Fyrox's importer makes of a `plain` file.
async fn by_fyrox(file: &File, plain: Vec<u8>) -> Result<Scene, String> {
    let manager = engine::side_manager(&file.resources, PLAIN_FILE.as_ref(), plain);
    let resource_manager = file.resources.clone();
    manager.add_loader(Guarded(GltfLoader {
        resource_manager,
        default_import_options: Default::default(),
    }));
    let model = manager
        .request::<Model>(PLAIN_FILE)
        .await
        .map_err(|it| damaged(it.to_string().trim_start_matches(&damaged(""))))?;
    Ok(model.data_ref().get_scene().clone_one_to_one().0)
}

struct Guarded(GltfLoader);

impl ResourceLoader for Guarded {
    fn extensions(&self) -> &[&str] {
        self.0.extensions()
    }

    fn data_type_uuid(&self) -> Uuid {
        self.0.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(guarded(self.0.load(path, io)))
    }
}
