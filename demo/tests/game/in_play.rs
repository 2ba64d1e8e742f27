//! One game, as each release saved it in the middle of everything. They are never made again.

use std::path::Path;

use demo::scripts::nodes_with;
use fyrox_adapter::engine::world_pose;
use fyrox_adapter::*;

use crate::commands::{clamber, trace};
use crate::second_release::opened_whole;
use crate::stage::*;

fn opened(release: &str) -> Stage {
    opened_scene(release, "in-play.rgs")
}

fn opened_scene(release: &str, scene: &str) -> Stage {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let game = opened_whole(&fixtures.join(release).join(scene));
    Stage { player: game.graph().find_by_name_from_root("Hero").unwrap().0, game }
}

impl Stage {
    fn place_of(&self, name: &str) -> Vec3 {
        world_pose(self.game.graph(), self.named(name)).position
    }
}

#[rstest]
fn all_that_was_under_way_comes_to_its_end(#[values("release-0.2", "release-0.3")] release: &str) {
    let mut stage = opened(release);
    assert_eq!(
        stage.character().effective_settings().walk.speed,
        6.5,
        "its preset is in the scene"
    );
    assert_eq!(
        nodes_with::<Checkpoint>(stage.game.graph()).next().unwrap().1.guests(),
        [stage.player]
    );
    assert!(
        stage.place_of("Slab").y < 8.4
            && stage.game.graph()[stage.named("Pad")].local_transform().scale().y != 1.0
    );
    stage.run(0.5);
    assert_eq!(stage.game.graph()[stage.named("Pad")].local_transform().scale().y, 1.0);
    stage.run(4.0);
    assert!((stage.place_of("Slab").y - 8.5).abs() < 1e-4, "{}", stage.place_of("Slab"));
    assert!(stage.place_of("Walker").distance(vec3(15.0, 0.0, 12.0)) < 0.3);
    // It was saved in a low lunge. Standing, its head is at 78 of its 90 units.
    assert!(
        (stage.place_of("head").y - 1.8 * 78.0 / 90.0).abs() < 0.02,
        "{}",
        stage.place_of("head")
    );
}

#[test]
fn the_third_release_keeps_the_lunge_the_view_and_the_teleport_too() {
    let mut stage = opened("release-0.3");
    stage.run(1.5);
    assert!((stage.place_of("Hero").z - 3.0).abs() < 0.2, "{}", stage.place_of("Hero"));
    assert!(stage.place_of("Victim").distance(vec3(20.0, 0.0, 9.0)) < 0.01);
    let view = world_pose(stage.game.graph(), stage.named("Camera")).rotation * Vec3::Z;
    assert!(view.distance(Quat::from_rotation_z(-40f32.to_radians()) * Vec3::X) < 1e-3, "{view}");
}

#[test]
fn the_third_release_keeps_a_kinematic_body_a_time_scale_and_a_mouse_button() {
    let stage = opened("release-0.3");
    let graph = stage.game.graph();
    let walker = graph.try_get_script_of::<Character>(stage.named("Walker")).unwrap();
    assert_eq!((*walker.kinematic, walker.time_scale()), (true, 1.5));
    let controls = graph.try_get_script_of::<PlayerInput>(stage.player).unwrap();
    assert_eq!(*controls.bindings.game[0].mouse, input::MouseButton::Left);
}

/// The hero is 0.2 s into a clip that it plays at half speed, with another to follow, and the victim lies limp.
#[test]
fn the_third_release_keeps_actions_targets_and_a_ragdoll() {
    let mut stage = opened_scene("release-0.3", "acting.rgs");
    let mut hits = Vec::new();
    stage.watch(2.5, |stage| hits.push(stage.script::<Humanoid>().has_fired("hit")));
    let hits = Vec::from_iter((0u8..).zip(hits).filter(|it| it.1).map(|it| f32::from(it.0) * DT));
    assert!(hits.len() == 1 && (hits[0] - 0.8).abs() < 0.1, "{hits:?}");
    let humanoid = stage.script::<Humanoid>();
    assert!(humanoid.is_playing("Parry"));
    let wrist = humanoid.bone(Joint::Wrist(Side::Left)).unwrap();
    assert!(world_pose(stage.game.graph(), wrist).position.distance(vec3(0.3, 1.3, 0.4)) < 0.02);
    assert!(
        stage.game.graph().try_get_script_of::<Humanoid>(stage.named("Victim")).unwrap().is_limp()
    );
}

/// The hero has just come into a zone, whose fixed view the camera is blending to.
#[test]
fn the_third_release_keeps_a_camera_its_preset_and_its_zone() {
    let mut stage = opened_scene("release-0.3", "filming.rgs");
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-0.3");
    let text = std::fs::read_to_string(fixtures.join("camera.clamber")).unwrap();
    let preset = Preset::parse(text.as_bytes()).unwrap();
    assert!(preset.to_text().unwrap().ends_with(text.trim_start_matches("format = 1\n")));
    let camera =
        stage.game.graph().try_get_script_of::<OrbitCamera>(stage.named("Camera")).unwrap();
    assert_eq!(Some(&camera.effective_settings()), preset.camera());
    let viewpoint = vec3(7.0, 2.0, 6.0);
    stage.run(0.2);
    assert!(stage.place_of("Camera").distance(viewpoint) > 1.0);
    stage.run(2.0);
    assert!(stage.place_of("Camera").distance(viewpoint) < 1e-3);
    assert!(demo::options::Options::read(&fixtures.join("options.toml")).unwrap().reduce_motion);
}

/// The hero swings on a rope that hangs from 7 m. A modifier doubles the distance of its roll.
#[test]
fn the_third_release_keeps_a_rope_a_link_a_tag_and_the_settings_of_moves() {
    let mut stage = opened_scene("release-0.3", "swinging.rgs");
    let roll = stage.character().effective_settings().moves.get::<parkour_moves::Roll>().unwrap();
    assert_eq!((roll.enabled, roll.button, roll.distance), (true, 3, 5.0));
    let graph = stage.game.graph();
    assert_eq!(*graph.try_get_script_of::<SurfaceMarker>(stage.named("Bars")).unwrap().tag, "bars");
    let link = RouteLink::of(graph, stage.named("Link")).unwrap();
    assert_eq!((link.to, link.by), (Vec3::X * 8.0, Some(CustomState::named("roll"))));
    stage.watch(2.0, |stage| assert_eq!(stage.character().move_name(), "swing"));
}

#[test]
fn the_third_release_reads_the_moves_in_a_preset_and_in_a_course() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-0.3");
    let text = std::fs::read_to_string(fixtures.join("moves.clamber")).unwrap();
    let kept = Preset::parse(text.as_bytes()).unwrap().to_text().unwrap();
    assert_eq!(text.split("\n\n").find(|it| !kept.contains(it.trim())), None);
    let lines = trace(&clamber(&fixtures, &["replay", "parkour.json"]));
    for state in ["roll", "power_slide", "swing", "ceiling", "wall_run", "push"] {
        assert!(lines.iter().any(|line| line["state"] == state), "it was never in {state}");
    }
}

/// The snapshot is of the hero at rest on the ferry, 1 m from its middle, in a scene that was built in another order.
#[test]
fn the_third_release_keeps_a_network_a_pad_and_a_snapshot_that_names_its_platform() {
    let mut stage = opened_scene("release-0.3", "together.rgs");
    let hero = stage.player;
    let network = stage.script::<Network>();
    assert_eq!((*network.player, *network.is_dedicated), (hero, true));
    let controls = stage.script::<PlayerInput>();
    assert_eq!((*controls.uses_keys, *controls.gamepad), (false, input::PadChoice::Second));
    stage.run(3.0);
    let snapshot = serde_json::from_str(include_str!("../fixtures/release-0.3/riding.json"));
    stage.character().restore(&snapshot.unwrap()).unwrap();
    stage.run(1.0);
    let aboard = stage.feet() - stage.place_of("Ferry");
    assert!(aboard.distance(vec3(1.0, 0.25, 0.0)) < 0.01, "{aboard}");
}
