//! A file of clips, which may have been made for any humanoid.

use std::sync::Arc;

use fyrox::asset::untyped::UntypedResource;
use fyrox::resource::model::ModelResource;
use pose_core::BoneMap;

use super::authored::Authored;
use super::measure::Measure;
use super::model::Model;
use crate::prelude::*;

#[derive(Debug)]
pub(super) struct Library {
    /// A typed one could not be shared between threads.
    file: UntypedResource,
    pub model: Model,
    pub measure: Arc<Measure>,
}

impl Library {
    /// # Errors
    /// Why none of its clips can be played.
    pub(super) fn open(file: &ModelResource) -> Result<Self, String> {
        let state = file.state();
        let graph = &state.data_ref().ok_or("it could not be loaded")?.get_scene().graph;
        let model = Model::new(graph, graph.get_root(), &Authored::default());
        let measure = Measure::of(graph, &model, BoneMap::default());
        match &measure.figure {
            Ok(_) => Ok(Self { file: file.clone().into_untyped(), model, measure }),
            Err(cause) => Err(format!("its skeleton is no humanoid, since {cause}")),
        }
    }

    /// Lets `read` look at the file's own nodes.
    pub(super) fn read<T>(&self, read: impl FnOnce(&Graph) -> Option<T>) -> Option<T> {
        let file: ModelResource = self.file.try_cast()?;
        read(&file.state().data_ref()?.get_scene().graph)
    }

    /// The name of the file without its extension, which the loader gives to its root.
    pub(super) fn stem(&self, graph: &Graph) -> String {
        let name = std::path::Path::new(graph[self.model.root].name()).file_stem();
        name.unwrap_or_default().to_string_lossy().into_owned()
    }
}
