//! The game's files, carried inside the binary, and those of a level from elsewhere.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fyrox::asset::manager::ResourceManager;
use fyrox::asset::registry::{RegistryContainerExt, ResourceRegistry};
use fyrox::asset::untyped::UntypedResource;
use fyrox::asset::{Resource, TypedResourceData};
use fyrox::core::append_extension;
use fyrox::core::futures::executor::block_on;
use fyrox::core::parking_lot::Mutex;
use fyrox_adapter::engine::{FileSource, ReadOnlyIo};

use crate::Failure;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/data.rs"));

/// Makes `resources` read the built-in files, and touch no disk.
pub fn use_built_in(resources: &ResourceManager) {
    use_beside_built_in(resources, Outside::default());
}

/// Files on disk. Any can be read by its absolute path, and none is ever written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outside {
    /// Those that a scene may name by the id in their `.meta` file.
    pub listed: Vec<PathBuf>,
    /// Those that are read as these bytes instead.
    pub replaced: Vec<(PathBuf, Arc<[u8]>)>,
}

/// Makes `resources` read the built-in files and those `outside`.
pub(crate) fn use_beside_built_in(resources: &ResourceManager, outside: Outside) {
    let (files, mut state) = (Arc::new(ReadOnlyIo(outside)), resources.state());
    state.set_resource_io(files.clone());
    // The registry keeps an IO of its own, which would write `data/` into the current folder.
    state.resource_registry = Arc::new(Mutex::new(ResourceRegistry::new(files)));
}

/// Loads one of the game's resources, and waits for it.
///
/// # Errors
/// If it cannot be read.
pub fn load<T: TypedResourceData>(
    resources: &ResourceManager,
    path: &str,
) -> Result<Resource<T>, Failure> {
    block_on(resources.request::<T>(path))
        .map_err(|error| Failure::Other(format!("{path}: {error}")))
}

/// Readies `resources` for a browser, where nothing may wait: it gets the registry that Fyrox does
/// not make there, and all that the levels use. Keep what this returns, so that those stay loaded.
///
/// # Errors
/// If one cannot be read.
pub async fn load_ahead(
    resources: &ResourceManager,
    is_a_level: impl Fn(&Path) -> bool,
) -> Result<Vec<UntypedResource>, Failure> {
    let (path, loaders) = (ResourceRegistry::DEFAULT_PATH, Arc::clone(&resources.state().loaders));
    let found =
        ResourceRegistry::scan(resources.resource_io(), loaders, path, Default::default()).await;
    let text = found.serialize_to_string().map_err(|error| Failure::Other(error.to_string()))?;
    let replaced = vec![(path.into(), text.as_bytes().into())];
    use_beside_built_in(resources, Outside { replaced, ..Outside::default() });
    {
        // The executor will read that file, but only once it runs.
        let registry = Arc::clone(&resources.state().resource_registry);
        let mut registry = registry.lock();
        registry.modify().set_container(found.clone());
        registry.status_flag().mark_as_loaded();
    }

    let mut loaded = Vec::new();
    for path in found.values().filter(|path| !is_a_level(path)) {
        let resource = resources.request_untyped(path).await;
        loaded.push(
            resource.map_err(|error| Failure::Other(format!("{}: {error}", path.display())))?,
        );
    }
    Ok(loaded)
}

/// Writes the built-in files into `folder`, to be edited. A file that is there already is kept.
///
/// # Errors
/// If one cannot be written.
pub fn unpack(folder: &Path) -> std::io::Result<()> {
    for (path, bytes) in FILES
        .iter()
        .map(|(name, bytes)| (folder.join(name), bytes))
        .filter(|(path, _)| !path.exists())
    {
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(path, bytes)?;
    }
    Ok(())
}

fn find(path: &Path) -> Option<&'static [u8]> {
    FILES.iter().find(|(name, _)| Path::new(name) == path).map(|&(_, bytes)| bytes)
}

impl FileSource for Outside {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        match self.replaced.iter().find(|(replaced, _)| replaced == path) {
            Some((_, bytes)) => Ok(bytes.to_vec()),
            _ if path.is_absolute() => std::fs::read(path),
            _ => find(path).map(<[u8]>::to_vec).ok_or(std::io::ErrorKind::NotFound.into()),
        }
    }

    fn has(&self, path: &Path) -> bool {
        if path.is_absolute() { path.is_file() } else { find(path).is_some() }
    }

    fn list(&self) -> Vec<PathBuf> {
        // A level that was made from the demo's files has its own copies, under the same ids.
        let meta = |path: &Path| append_extension(path, "meta");
        let ids: HashSet<_> =
            self.listed.iter().filter_map(|it| std::fs::read(meta(it)).ok()).collect();
        let built_in = FILES.iter().map(|(name, _)| PathBuf::from(name));
        let built_in = built_in.filter(|it| find(&meta(it)).is_none_or(|id| !ids.contains(id)));
        built_in.chain(self.listed.clone()).collect()
    }
}
