//! The manual's Rust snippets. Each must stand, word for word, in a file that is compiled.

use std::path::Path;
use std::sync::Arc;

use fyrox::core::reflect::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::engine::executor::Executor;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::plugin::error::GameResult;
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext};

use crate::stage::*;

/// The contents of each file under `folder` that has this `extension`.
fn texts(folder: &Path, extension: &str) -> Vec<String> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let within = |path: std::path::PathBuf| match path.extension() {
        _ if path.is_dir() => texts(&path, extension),
        Some(own) if own == extension => vec![std::fs::read_to_string(path).unwrap()],
        _ => Vec::new(),
    };
    paths.flat_map(within).collect()
}

/// Code without what the formatter may change, or the marks of a doc test.
fn bare(code: &str) -> String {
    code.replace("//!", "").chars().filter(|&it| !it.is_whitespace() && it != ',').collect()
}

#[test]
fn every_snippet_is_compiled() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let sources =
        ["crates", "demo", "editor-plugin"].map(|it| texts(&root.join(it), "rs").concat());
    let (code, pages) = (bare(&sources.concat()), texts(&root.join("docs"), "md").concat());
    let snippets =
        Vec::from_iter(pages.split("```rust").skip(1).filter_map(|it| it.split("```").next()));
    assert!(snippets.len() > 10);
    assert_eq!(
        Vec::from_iter(snippets.into_iter().filter(|it| !code.contains(&bare(it)))),
        [""; 0]
    );
}

#[test]
fn a_level_and_a_player_are_made_and_driven_in_code() -> GameResult {
    let mut scene = Scene::new();
    let model = cube(&mut scene.graph, Vec3::new(40.0, 1.0, 40.0));
    let body = fyrox_adapter::make_solid(&mut scene.graph, model)?;
    let player = PlayerBuilder::new().at(Vec3::new(0.0, 1.0, 0.0)).build(&mut scene.graph);
    *scene.graph.try_get_script_of_mut::<PlayerInput>(player.body)?.enabled = false;

    let character = scene.graph.try_get_script_of_mut::<Character>(player.body)?;
    *character.input_mut() = Input::moving(Vec3::Z);
    character.input_mut().jump = true;
    for event in character.take_events() {
        if let Event::Landed { speed, .. } = event {
            println!("landed at {speed} m/s");
        }
    }

    let mut game = Headless::new(scene);
    game.warm_up(1.0 / 60.0);
    for _ in 0..120 {
        game.step(1.0 / 60.0);
    }
    let mut stage = Stage { game, player };
    near(stage.feet().y, 0.5, 0.002);
    let floor = stage.character().parent().unwrap();
    assert_eq!(stage.graph()[floor].parent(), body);
    Ok(())
}

#[rstest]
fn a_shot_comes_before_a_lock_on(#[values(false, true)] is_aiming: bool) -> GameResult {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    let (player, graph) = (stage.player, stage.graph());
    let enemy = npc().at(Vec3::X * 9.0).build(graph).body;
    let camera = graph.try_get_script_of_mut::<OrbitCamera>(player.camera)?;
    camera.set_shot(if is_aiming { Shot::Shoulder } else { Shot::Follow });
    *camera.lock_on = enemy;
    camera.shake(0.6);
    stage.run(0.2);
    let shot = stage.script::<OrbitCamera>(player.camera).core().shot;
    assert_eq!((shot == Shot::Shoulder, matches!(shot, Shot::LockOn(_))), (is_aiming, !is_aiming));
    Ok(())
}

#[test]
fn a_modifier_is_put_on_and_taken_off() -> Result<(), Box<dyn std::error::Error>> {
    let mut character = Character::default();
    let boost = character.add_modifier(Modifier::scale(|it| &mut it.walk.speed, 1.5));
    character.add_modifier(Modifier::set_named("air.gravity", 8.0)?.lasting(5.0));
    character.remove_modifier(boost);
    let settings = character.effective_settings();
    assert_eq!((settings.walk.speed, settings.air.gravity), (5.0, 8.0));
    Ok(())
}

#[derive(Clone, Debug, Reflect, Visit)]
struct Game;

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        fyrox_adapter::register(&context);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        fyrox_adapter::register_property_editors(&editors);
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        fyrox_adapter::update(context);
        Ok(())
    }
}

#[test]
fn the_plugin_registers_the_scripts() {
    let mut executor = Executor::new(None);
    executor.add_plugin(Game);
    let scripts = executor.serialization_context.script_constructors.map();
    assert!(scripts.values().any(|it| it.name == "Clamber Character"));
}

#[test]
#[should_panic(expected = "no-such-game")]
fn the_loader_names_a_library_that_is_missing() {
    let (mut executor, file_name) = (Executor::new(None), "no-such-game");
    fyrox_adapter::add_reloading_plugin(&mut executor, file_name).unwrap();
}
