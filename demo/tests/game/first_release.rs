//! Files that the first release stored. Every later version must open them whole, so they are
//! never made again. This is the one test that changes the current folder.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use demo::level;
use demo::options::{Options, Quality};
use fyrox::asset::event::ResourceEvent;
use fyrox::core::visitor::Visitor;
use fyrox::scene::Scene;
use fyrox_adapter::engine::Headless;
use fyrox_adapter::settings::Auto;
use fyrox_adapter::*;

use crate::commands::{clamber, trace};
use crate::stage::*;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

#[test]
fn the_course_the_recording_and_the_options_open() {
    let folder = Path::new(FIXTURES);
    let trace = trace(&clamber(folder, &["replay", "course.json"]));
    assert!(trace.iter().any(|line| line["state"] == "climb"));
    let played = clamber(folder, &["--headless", "--playback", "recording.json"]);
    // It goes at 5 m/s for 119/120 s, and loses 0.6 m in speeding up in the air.
    let ending = "Playground: 150 ticks, ending at [0.00, 0.00, 4.36]";
    assert!(played.status == 0 && played.out.starts_with(ending), "{}{}", played.out, played.error);
    let options = Options::read(&folder.join("options.toml")).unwrap();
    assert_eq!(
        options,
        Options {
            sensitivity: 1.5,
            invert_look: true,
            reduce_motion: false,
            volume: 0.5,
            quality: Quality::High
        }
    );
}

fn script<T: ScriptTrait>(graph: &Graph) -> &T {
    demo::scripts::nodes_with(graph).next().unwrap().1
}

fn on_node<'a, T: ScriptTrait>(graph: &'a Graph, root: &str) -> &'a T {
    graph
        .traverse_iter(graph.find_by_name_from_root(root).unwrap().0)
        .find_map(|(_, node)| node.try_get_script())
        .unwrap()
}

/// The path of every field of every script, in a scene saved as text.
fn script_fields(text: &str) -> BTreeSet<String> {
    let (mut path, mut fields) = (Vec::new(), BTreeSet::new());
    for line in text.lines() {
        let Some((name, _)) = line.split_once('[') else { continue };
        path.truncate(name.len() - name.trim_start().len());
        path.push(name.trim_start());
        if let Some(script) = path.iter().position(|&name| name == "ScriptData") {
            fields.insert(path[script..].join("."));
        }
    }
    fields
}

/// Fyrox passes over a field that it does not know, so a renamed one only shows in a new save.
fn assert_no_field_is_lost(game: &mut Headless, file: &str) {
    level::start(game, Path::new(file)).unwrap();
    let mut visitor = Visitor::new();
    game.scene_mut().save("Scene", &mut visitor).unwrap();
    let stored = script_fields(&std::fs::read_to_string(file).unwrap());
    let kept = script_fields(&visitor.save_ascii_to_string());
    assert!(stored.len() > Settings::REFERENCE.len(), "{stored:?}");
    assert_eq!(stored.difference(&kept).collect::<Vec<_>>(), [""; 0], "in {file}");
}

#[test]
fn the_scene_its_prefab_and_its_preset_open_and_the_preset_reloads() {
    // The engine writes its registry beside the files, so they are opened as a copy.
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(folder.path()).unwrap();
    std::fs::create_dir("data").unwrap();
    for file in Path::new(FIXTURES).join("data").read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), Path::new("data").join(file.file_name())).unwrap();
    }
    let mut game = Headless::new(Scene::new());
    let resources = game.engine_mut().resource_manager.clone();
    resources.update_or_load_registry();
    assert_no_field_is_lost(&mut game, "data/prefab.rgs");
    assert_no_field_is_lost(&mut game, "data/scene.rgs");

    let graph = game.graph();
    let hero = on_node::<Character>(graph, "Hero");
    // The scene overrides one leaf. The prefab was changed after the scene had been saved.
    assert_eq!(
        (*hero.settings.jump.height, *hero.settings.jump.coyote_seconds, *hero.settings.hang.reach),
        (2.0, 0.3, Auto::Exactly(0.25))
    );
    assert_eq!(
        (
            *script::<PlayerInput>(graph).climb_delay_seconds,
            *script::<PlayerInput>(graph).bindings.dash.button
        ),
        (0.5, input::PadButton::North)
    );
    assert_eq!(
        (*script::<OrbitCamera>(graph).distance, *script::<FirstPersonCamera>(graph).eye_height),
        (7.0, 0.8)
    );
    assert_eq!(
        (*script::<PlatformMover>(graph).mode, script::<PlatformMover>(graph).waypoints.len()),
        (PathMode::Loop, 2)
    );
    assert_eq!(
        (*script::<SurfaceMarker>(graph).ledges, *script::<SurfaceMarker>(graph).carrying),
        (LedgeRule::HangOnly, Carrying::WithoutTurning)
    );
    assert_eq!(
        (*script::<FloatingBody>(graph).max_slope, *script::<LimbIk>(graph).wrist_height),
        (30.0, 0.04)
    );
    assert_eq!(
        (script::<Animator>(graph).speed.as_str(), *script::<DebugOverlay>(graph).slow_factor),
        ("pace", 0.5)
    );
    (0..30).for_each(|_| game.step(DT));
    assert_eq!(on_node::<Character>(game.graph(), "Hero").state(), State::Hang);

    let preset = on_node::<Character>(game.graph(), "Extra").preset.clone_inner().unwrap();
    let (sender, events) = std::sync::mpsc::channel();
    resources.state().event_broadcaster.add(sender);
    for (text, speed) in [
        (None, 3.8),
        (Some("format = 1\n[walk]\nspeed = 7"), 7.0),
        (Some("format = 1\n[walk]\nspeed = -7"), 7.0),
    ] {
        if let Some(text) = text {
            std::fs::write("data/preset.clamber", text).unwrap();
            resources.state().reload_resource(preset.clone().into_untyped());
            // A resource stays loaded while it reloads, so only the event tells when that is over.
            let mut events =
                std::iter::from_fn(|| events.recv_timeout(Duration::from_secs(60)).ok());
            assert!(events.any(|event| matches!(event, ResourceEvent::Reloaded(_))));
        }
        assert_eq!(
            on_node::<Character>(game.graph(), "Extra").effective_settings().walk.speed,
            speed
        );
    }
    std::env::set_current_dir(FIXTURES).unwrap();
}
