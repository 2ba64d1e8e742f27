//! A model on a character.

use bevy_adapter::pose_core::{BodyPart, Joint, Poser, Side};

use serde_json::json;

use crate::stage::*;

fn dressed() -> Stage {
    let mut stage = Stage::on_floor(());
    let [model, clips] = ["figure.glb", "swordplay.glb"]
        .map(|it| headless::load(&mut stage.app, &data(it)).unwrap());
    stage.add(stage.hero, Humanoid::new(model).with_clips(clips));
    stage.run(1.0);
    stage
}

impl Stage {
    fn joint(&self, joint: Joint) -> Vec3 {
        self.get::<GlobalTransform>(self.get::<Humanoid>(self.hero).bone(joint).unwrap())
            .translation()
    }
}

#[test]
fn it_fits_the_body_and_faces_its_way() {
    let stage = dressed();
    near(stage.joint(Joint::Head).y, 1.55, 0.15);
    assert!(
        stage.joint(Joint::Wrist(Side::Left)).x < -0.1
            && stage.joint(Joint::Wrist(Side::Right)).x > 0.1
    );
}

#[test]
fn its_hands_are_on_the_lip() {
    let mut stage = dressed();
    stage.wall([-2.0, 0.0, -6.0], [2.0, 2.6, -0.5]);
    stage.input().jump = true;
    stage.until_state(2.0, State::Hang);
    stage.run(1.0);
    for hand in [Joint::Wrist(Side::Left), Joint::Wrist(Side::Right)] {
        at(stage.joint(hand).with_x(0.0), vec3(0.0, 2.6, -0.5), 0.12);
    }
}

#[test]
fn a_clip_of_another_file_plays_over_a_walk_and_tells_of_its_event() {
    fn slash(humanoid: &mut Humanoid) {
        if let Some(mut action) = humanoid.action("Slash") {
            action.part = BodyPart::UpperBody;
            action.events.push(("hit".into(), 0.2));
            humanoid.play(action);
        }
    }

    let [plain, slashing] = [false, true].map(|slashes| {
        let mut stage = dressed();
        stage.listen::<ClipEvent>();
        stage.listen::<Footstep>();
        stage.walk(Vec3::NEG_Z);
        stage.run(1.0);
        if slashes {
            slash(&mut stage.edit(stage.hero));
        }
        stage.run(0.3);
        stage
    });
    assert!(
        plain.joint(Joint::Wrist(Side::Right)).distance(slashing.joint(Joint::Wrist(Side::Right)))
            > 0.2
    );
    at(slashing.joint(Joint::Ankle(Side::Left)), plain.joint(Joint::Ankle(Side::Left)), 0.03);
    assert_eq!(
        Vec::from_iter(slashing.heard::<ClipEvent>().iter().map(|it| &*it.event.name)),
        ["hit"]
    );
    assert!(slashing.heard::<Footstep>().len() > 2);
}

#[test]
fn a_sword_stays_in_its_hand() {
    let mut stage = dressed();
    let sword = stage.spawn(stage.get::<Humanoid>(stage.hero).in_hand(Side::Right).unwrap());
    stage.walk(Vec3::X);
    stage.run(1.0);
    at(
        stage.get::<GlobalTransform>(sword).translation(),
        stage.joint(Joint::Wrist(Side::Right)),
        0.15,
    );
}

#[test]
fn it_goes_limp_and_gets_up() {
    let mut stage = dressed();
    for (order, height) in [(Poser::go_limp as fn(&mut Poser), 0.2), (Poser::get_up, 1.55)] {
        order(stage.edit::<Humanoid>(stage.hero).poser_mut().unwrap());
        stage.run(4.0);
        near(stage.joint(Joint::Head).y, height, 0.2);
    }
}

#[test]
fn the_model_goes_with_its_component() {
    let mut stage = dressed();
    let head = stage.get::<Humanoid>(stage.hero).bone(Joint::Head).unwrap();
    stage.app.world_mut().entity_mut(stage.hero).remove::<Humanoid>();
    stage.run(0.1);
    assert!(stage.app.world().get_entity(head).is_err());
    assert_eq!(stage.character().state(), State::Idle);
}

/// Bevy gives each primitive a node that is named after its mesh.
#[test]
fn a_model_of_rigid_parts_whose_meshes_have_their_names_is_recognised() {
    let parts = [
        ("torso", [0.0, 1.0, 0.0]),
        ("arm-left", [0.3, 0.5, 0.0]),
        ("arm-right", [-0.3, 0.5, 0.0]),
        ("leg-left", [0.1, 1.0, 0.0]),
        ("leg-right", [-0.1, 1.0, 0.0]),
    ];
    let mut nodes =
        Vec::from_iter(parts.iter().enumerate().map(
            |(mesh, (name, place))| json!({"name": name, "translation": place, "mesh": mesh}),
        ));
    nodes[0]["children"] = json!([1, 2]);
    nodes.push(json!({"name": "root", "children": [0, 3, 4]}));
    let model = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [5]}],
        "nodes": nodes,
        "meshes": parts.map(|it| json!({"name": it.0, "primitives": [{"attributes": {"POSITION": 0}}]})),
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-0.1, -1, 0], "max": [0.1, 0, 0.1]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "parts.bin", "byteLength": 36}],
    });
    let (folder, mut stage) = (tempfile::tempdir().unwrap(), Stage::on_floor(()));
    let corners = [0.0f32, 0.0, 0.0, -0.1, -1.0, 0.0, 0.1, -1.0, 0.1].map(f32::to_le_bytes);
    std::fs::write(folder.path().join("parts.bin"), corners.as_flattened()).unwrap();
    std::fs::write(folder.path().join("parts.gltf"), model.to_string()).unwrap();
    let model = headless::load(&mut stage.app, &folder.path().join("parts.gltf")).unwrap();
    stage.add(stage.hero, Humanoid::new(model));
    stage.run(0.5);
    assert!(stage.joint(Joint::Hip(Side::Left)).x < stage.joint(Joint::Hip(Side::Right)).x);
}

#[test]
fn a_game_that_opens_with_a_cutscene_shows_its_hero() {
    let mut stage = Stage::on_floor(());
    stage.edit::<Character>(stage.hero).suspend();
    let model = headless::load(&mut stage.app, &data("figure.glb")).unwrap();
    stage.add(stage.hero, Humanoid::new(model));
    stage.run(1.0);
    let shown = stage
        .get::<Children>(stage.hero)
        .iter()
        .filter_map(|it| stage.app.world().get::<Visibility>(it));
    assert_eq!(Vec::from_iter(shown), [Visibility::Inherited]);
}

#[test]
fn a_teleport_repeats_no_event_of_a_clip() {
    let mut stage = dressed();
    stage.listen::<ClipEvent>();
    let mut humanoid = stage.edit::<Humanoid>(stage.hero);
    let mut action = humanoid.action("Slash").unwrap();
    action.events.push(("hit".into(), 0.2));
    humanoid.play(action);
    stage.until(1.0, |it| !it.heard::<ClipEvent>().is_empty());
    let teleport = |mut hero: Single<&mut Character>| hero.teleport(Vec3::X, Vec3::Z);
    stage.app.add_systems(
        FixedPostUpdate,
        teleport.after(ClamberSystems::Step).before(ClamberSystems::Present),
    );
    stage.app.update();
    assert_eq!(stage.heard::<ClipEvent>().len(), 1);
}

#[test]
fn in_a_hit_stop_it_keeps_its_pose_and_rides_on() {
    let mut stage = dressed();
    let deck = block([-9.0, 0.0, -9.0], [9.0, 0.2, 9.0]);
    stage.spawn((deck, RigidBody::Kinematic, LinearVelocity(Vec3::X * 3.0)));
    stage.run(1.0);
    stage.edit::<Character>(stage.hero).set_time_scale(0.0);
    stage.run(0.1);
    let head = stage.joint(Joint::Head);
    stage.run(1.0);
    at(stage.joint(Joint::Head), head + Vec3::X * 3.0, 0.06);
}
