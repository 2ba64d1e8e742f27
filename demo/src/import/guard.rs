//! Fyrox's loaders panic on some damaged files. On a loading thread, that would leave the game
//! waiting for ever, so here it becomes an error.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;

use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, ResourceLoader};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::state::LoadError;
use fyrox::core::Uuid;
use fyrox::core::futures::FutureExt;
use fyrox::resource::model::loader::ModelLoader;
use fyrox_adapter::engine::gltf::{RepairingLoader, repair_on_load};

/// Makes a panic in a model's loader that model's error.
pub(super) fn model_loaders(resources: &ResourceManager) {
    repair_on_load(resources);
    guard::<RepairingLoader>(resources);
    guard::<ModelLoader>(resources);
}

fn guard<L: ResourceLoader>(resources: &ResourceManager) {
    let state = resources.state();
    let mut loaders = state.loaders.lock();
    if let Some(loader) = loaders.try_replace::<L, _>(Guarded::<L>(None)) {
        loaders.set(Guarded(Some(loader)));
    }
}

/// Runs `load`. A panic in it is an error, and none on any thread is printed meanwhile.
pub(super) fn quietly<T>(load: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(load));
    panic::set_hook(usual);
    outcome.unwrap_or_else(|panic| Err(cause(&*panic)))
}

fn cause(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
    text.unwrap_or("its loader gave up").to_owned()
}

/// It is empty only while it is swapped for the loader that it then wraps.
struct Guarded<L>(Option<L>);

impl<L: ResourceLoader> ResourceLoader for Guarded<L> {
    fn extensions(&self) -> &[&str] {
        self.0.as_ref().map_or(&[], L::extensions)
    }

    fn data_type_uuid(&self) -> Uuid {
        self.0.as_ref().map(L::data_type_uuid).unwrap_or_default()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let loading = self.0.as_ref().map(|loader| AssertUnwindSafe(loader.load(path, io)));
        Box::pin(async move {
            let outcome = loading.ok_or(LoadError::new("there is no loader"))?.catch_unwind().await;
            outcome.unwrap_or_else(|panic| Err(LoadError::new(cause(&*panic))))
        })
    }
}
