//! Makes the demo's generated files in `data`: the figures, their clips, the pictures, the presets, the player
//! prefab and the levels. One that has been edited is kept, unless `--overwrite` is given.

mod figure;
mod fittings;
mod glb;
mod harbour;
mod kit;
mod ledger;
mod pictures;
mod playground;
mod prefab;
mod props;
mod rooftops;
mod skyline;
mod summit;
mod swordplay;
mod town;
mod yards;

use std::error::Error;

use clap::Parser;
use demo::assets::load;
use demo::level::Level;
use demo::prelude::*;
use fyrox::scene::Scene;
use fyrox_adapter::engine::Headless;
use ledger::Ledger;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Makes the demo's generated files again.
#[derive(Parser)]
struct Cli {
    /// Overwrite the files that have been edited, too
    #[arg(long)]
    overwrite: bool,
}

fn saved(mut scene: Scene) -> Outcome<Vec<u8>> {
    scene.graph.update_hierarchical_data();
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor)?;
    Ok(visitor.save_binary_to_vec()?)
}

fn main() -> Outcome {
    demo::logging::start();
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    let mut ledger = Ledger::open("examples/assets/ledger.json".into(), Cli::parse().overwrite)?;
    ledger.write("data/figure.glb", &figure::glb(&figure::HERO))?;
    ledger.write("data/dummy.glb", &figure::glb(&figure::STRAW))?;
    ledger.write("data/swordplay.glb", &swordplay::glb())?;
    for (name, bytes) in pictures::all() {
        ledger.write(format!("data/{name}.tga"), &bytes)?;
    }
    for (name, text) in fyrox_adapter::Preset::SHIPPED {
        ledger.write(format!("data/{name}.clamber"), text.as_bytes())?;
    }

    let mut game = Headless::new(Scene::new());
    demo::scripts::register(&game.engine_mut().serialization_context);
    let resources = game.engine_mut().resource_manager.clone();
    // Each scan gives the files that are new their `.meta`.
    resources.update_or_load_registry();
    ledger.write("data/player.rgs", &saved(prefab::player(&resources)?)?)?;
    resources.update_or_load_registry();
    let kit = || kit::Kit::new(&resources);
    ledger.write(Level::Summit.path(), &saved(summit::build(kit()?))?)?;
    ledger.write(Level::Playground.path(), &saved(playground::build(kit()?))?)?;
    ledger.write(Level::Harbour.path(), &saved(harbour::build(kit()?))?)?;
    ledger.write(Level::Rooftops.path(), &saved(rooftops::build(kit()?))?)?;
    resources.update_or_load_registry();
    Ok(())
}
