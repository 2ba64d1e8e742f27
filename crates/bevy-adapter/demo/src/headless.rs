//! An app with no window and no renderer, which is stepped by hand.

use std::path::Path;
use std::time::Duration;

use avian3d::prelude::*;
use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_adapter::ClamberPlugin;

use crate::{Failure, files};

/// One whose each update is one tick, of which there are `hz` in a second.
pub fn app(hz: f64) -> App {
    app_with(ClamberPlugin::default(), hz)
}

/// The same, with a `plugin` that knows more moves.
pub fn app_with(plugin: ClamberPlugin, hz: f64) -> App {
    let mut app = App::new();
    // A renderer would say which it has.
    app.insert_resource(bevy::image::CompressedImageFormatSupport(default()));
    app.add_plugins((
        (
            MinimalPlugins,
            TransformPlugin,
            bevy::input::InputPlugin,
            files::asset_plugin(),
            ImagePlugin::default(),
            bevy::mesh::MeshPlugin,
        ),
        (
            bevy::world_serialization::WorldSerializationPlugin,
            AnimationPlugin,
            bevy::gltf::GltfPlugin::default(),
        ),
        (PhysicsPlugins::default(), plugin),
    ))
    .insert_resource(Time::<Fixed>::from_hz(hz))
    .insert_resource(Time::<Virtual>::from_max_delta(Duration::MAX))
    .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app.cleanup();
    // The first update only starts the clock.
    app.update();
    app
}

/// Loads the file at `path`, while the `app`'s time stands still.
///
/// # Errors
/// If it cannot be read.
pub fn load<A: Asset>(app: &mut App, path: &Path) -> Result<Handle<A>, Failure> {
    let server = app.world().resource::<AssetServer>().clone();
    let handle = server.load(files::find(path)?);
    wait(app, |_| !matches!(server.load_state(&handle), LoadState::NotLoaded | LoadState::Loading));
    match server.load_state(&handle) {
        LoadState::Failed(cause) => Err(Failure::BadFile(path.to_owned(), cause.to_string())),
        _ => Ok(handle),
    }
}

/// Updates the `app` with no tick, until it `is_done`.
pub fn wait(app: &mut App, mut is_done: impl FnMut(&mut World) -> bool) {
    let usual = std::mem::replace(
        &mut *app.world_mut().resource_mut(),
        TimeUpdateStrategy::FixedTimesteps(0),
    );
    while !is_done(app.world_mut()) {
        app.update();
        std::thread::yield_now();
    }
    app.insert_resource::<TimeUpdateStrategy>(usual);
}
