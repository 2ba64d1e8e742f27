//! An FBX file, in metres and upright.

mod embedded;
mod pictures;
mod settings;

use fyrox::asset::options::try_get_import_settings;
use fyrox::resource::fbx::load_to_scene;
use fyrox::resource::model::{MaterialSearchOptions, ModelImportOptions};
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::pivot::PivotBuilder;
use settings::Settings;

use super::{File, damaged, names, surfaces};
use crate::engine;
use crate::prelude::*;

/// The model's root is empty, and has one child that applies the file's unit and axes. The root
/// cannot do that, since the editor and `instantiate_at` give an instance's root a transform of their own.
///
/// That child has the file's name, as the root has in Fyrox's own import. So an instance that was saved
/// without the units finds its root there, and keeps the scale that its maker gave it.
pub(super) async fn import(file: &File, mut bytes: Vec<u8>) -> Result<Scene, String> {
    // Fyrox takes a byte-order mark for the start of a name.
    if bytes.starts_with("\u{feff}".as_bytes()) {
        bytes.drain(..3);
    }
    let settings = Settings::read(&bytes).map_err(damaged)?;
    embedded::hide_unreadable(&mut bytes).map_err(damaged)?;
    let mut scene = Scene::new();
    let (name, outer) = (file.name(), scene.graph.get_root());
    let outer_name = format!("{} (FBX)", file.path.file_stem().unwrap_or_default().display());
    scene.graph[outer].set_name(&outer_name);
    let units = PivotBuilder::new(BaseBuilder::new().with_name(&name)).build(&mut scene.graph);

    let asked = engine::side_manager(&file.resources, &file.path, bytes);
    asked.add_loader(pictures::NameTaker);
    let as_written =
        ModelImportOptions { material_search_options: MaterialSearchOptions::UsePathDirectly };
    load_to_scene(&mut scene, asked.clone(), &*asked.resource_io(), &file.path, &as_written)
        .await
        .map_err(damaged)?;
    let options: Option<ModelImportOptions> = try_get_import_settings(&file.path, &*file.io).await;
    let uses = pictures::uses(&scene.graph, &asked);
    pictures::bind(file, &options.unwrap_or_default().material_search_options, uses).await;

    let graph = &mut scene.graph;
    let own =
        Vec::from_iter(graph.pair_iter().map(|it| it.0).filter(|&it| it != outer && it != units));
    for &node in &own {
        if graph[node].parent() == outer {
            graph.link_nodes(node, units);
        }
    }
    let given = Vec::from_iter(own.iter().map(|&it| graph[it].name_owned()));
    for (node, name) in own.into_iter().zip(names::unique(&given, &[&name, &outer_name])) {
        graph[node].set_name(name);
    }
    graph[units]
        .local_transform_mut()
        .set_scale(Vector3::repeat(settings.metres_per_unit()))
        .set_rotation(settings.turn().into());
    if !settings.has_normals {
        surfaces::forget_normals(graph);
    }
    Ok(scene)
}
