//! Makes the demo's generated files in `data`: the figure, the pictures, the presets, the player
//! prefab and the levels. It overwrites changes made to them in the editor.

mod figure;
mod fittings;
mod glb;
mod harbour;
mod kit;
mod pictures;
mod playground;
mod prefab;
mod props;
mod summit;
mod town;
mod yards;

use std::error::Error;

use demo::assets::load;
use demo::level::Level;
use demo::prelude::*;
use fyrox::scene::Scene;
use fyrox_adapter::engine::Headless;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn save(mut scene: Scene, path: impl AsRef<std::path::Path>) -> Outcome {
    scene.graph.update_hierarchical_data();
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor)?;
    Ok(visitor.save_binary_to_file(path)?)
}

fn main() -> Outcome {
    demo::logging::start();
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    std::fs::write("data/figure.glb", figure::glb())?;
    pictures::write()?;
    for (name, text) in fyrox_adapter::Preset::SHIPPED {
        std::fs::write(format!("data/{name}.clamber"), text)?;
    }

    let mut game = Headless::new(Scene::new());
    demo::scripts::register(&game.engine_mut().serialization_context);
    let resources = game.engine_mut().resource_manager.clone();
    // Each scan gives the files that are new their `.meta`.
    resources.update_or_load_registry();
    save(prefab::player(&resources)?, "data/player.rgs")?;
    resources.update_or_load_registry();
    save(summit::build(kit::Kit::new(&resources)?), Level::Summit.path())?;
    save(playground::build(kit::Kit::new(&resources)?), Level::Playground.path())?;
    save(harbour::build(kit::Kit::new(&resources)?), Level::Harbour.path())?;
    resources.update_or_load_registry();
    Ok(())
}
