//! Rules from several scripts, modifiers and root motion.

use std::sync::{Arc, Mutex};

use fyrox_adapter::ledge_core::Ledge;
use pose_core::{Joint, Motion};

use crate::puppet::*;
use crate::saving::reloaded;
use crate::stage::*;

/// Flies at its velocity once `release` is down.
struct Flight(Vec3);

impl Rules for Flight {
    fn enter(&mut self, now: &Situation) -> Option<CustomState> {
        now.input.release.then_some(CustomState(1))
    }

    fn step(&mut self, _: CustomState, now: &Situation) -> CustomStep {
        CustomStep::moving(self.0, now.heading)
    }
}

struct Butterfingers;

impl Rules for Butterfingers {
    fn allows_grab(&mut self, _: &Ledge, _: &Situation) -> bool {
        false
    }
}

fn shared(rules: impl Rules + Send + 'static) -> Arc<Mutex<dyn Rules + Send>> {
    Arc::new(Mutex::new(rules))
}

#[test]
fn rules_add_up_and_set_rules_replaces_only_its_own() {
    let mut stage = Stage::dropped(npc(), Stuff::Box).0;
    stage.character().add_rules("hands", shared(Butterfingers));
    stage.character().set_rules(shared(Flight(Vec3::X)));
    stage.character().set_rules(shared(Flight(Vec3::Y)));
    stage.until(State::Idle);
    stage.input().release = true;
    stage.run(3.0);
    near_point(stage.feet(), Vec3::Y * 3.0, 0.02);
    assert!(stage.character().remove_rules("") && stage.character().remove_rules("hands"));
    stage.input().release = false;
    stage.until(State::Hang);
}

#[test]
fn a_saved_state_goes_on_with_the_rules_that_began_it() {
    let mut stage = Stage::on_floor(npc());
    stage.character().add_rules("wings", shared(Flight(Vec3::Y)));
    stage.input().release = true;
    stage.run(0.5);
    let mut stage = reloaded(stage);
    stage.character().add_rules("other", shared(Flight(Vec3::X)));
    stage.character().add_rules("wings", shared(Flight(Vec3::Y)));
    stage.run(0.5);
    near_point(stage.character().velocity(), Vec3::Y, 0.001);
}

#[test]
fn modifiers_come_off_in_any_order_survive_a_save_and_touch_no_field() {
    let mut stage = Stage::on_floor(npc());
    let boost = stage.character().add_modifier(Modifier::scale(|it| &mut it.walk.speed, 1.5));
    stage.character().add_modifier(Modifier::set_named("walk.speed", 2.0).unwrap().lasting(2.0));
    let mut stage = reloaded(stage);
    let speed_after = |stage: &mut Stage, seconds| {
        stage.input().movement = Vec3::Z;
        stage.run(seconds);
        stage.character().velocity().z
    };
    near(speed_after(&mut stage, 1.0), 3.0, 0.01);
    assert!(stage.character().remove_modifier(boost));
    near(speed_after(&mut stage, 0.5), 2.0, 0.01);
    near(speed_after(&mut stage, 1.0), 5.0, 0.01);
    assert_eq!(stage.character().effective_settings(), Settings::default());
}

fn lunging() -> Stage {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let (_, model) = (floor(graph), puppet(graph));
    add_lunge(graph, model);
    let player = npc().with_yaw(90.0).with_humanoid(model).build(graph);
    graph[player.body].add_script(RootMotion::new("Lunge", CustomState(7)));
    let mut stage = Stage { game: Headless::new(scene), player };
    stage.run(0.3);
    stage
}

#[rstest]
#[case::in_the_open(30.0, 150.0 * 1.8 / PUPPET_HEIGHT)]
#[case::at_a_wall(2.0, 2.0 - 0.31)]
fn a_clip_moves_the_body_as_far_as_there_is_room(#[case] wall: f32, #[case] end: f32) {
    let mut stage = lunging();
    let body = stage.player.body;
    block(stage.graph(), Stuff::Mesh, [wall, 0.0, -3.0], [wall + 0.01, 9.0, 3.0]);
    stage.script::<RootMotion>(body).play();
    stage.until(State::Custom(CustomState(7)));
    stage.run(0.5);
    let humanoid = stage.script::<Humanoid>(body);
    let hips = humanoid.bone(Joint::Hips).unwrap();
    assert_eq!(humanoid.clip(), Some(Motion::Custom));
    near_point(stage.place(hips), stage.feet() + Vec3::Y * 26.0 * 1.8 / PUPPET_HEIGHT, 0.15);
    while stage.character().state() == State::Custom(CustomState(7)) {
        stage.run(DT);
    }
    near_point(stage.feet(), Vec3::X * end, 0.06);
    assert!(stage.character().is_grounded());
}

#[test]
fn a_clip_that_is_missing_is_told() {
    let mut stage = lunging();
    let script = stage.script::<RootMotion>(stage.player.body);
    *script.clip = "Leap".into();
    script.play();
    let lines = logged(|| stage.run(0.2));
    assert!(lines.len() == 1 && lines[0].contains("finds no clip"), "{lines:?}");
}

#[test]
fn another_custom_state_gets_the_humanoids_own_clip_back() {
    struct Always;
    impl Rules for Always {
        fn enter(&mut self, _: &Situation) -> Option<CustomState> {
            Some(CustomState(8))
        }
        fn step(&mut self, _: CustomState, _: &Situation) -> CustomStep {
            CustomStep::moving(Vec3::ZERO, Vec3::Z)
        }
    }
    let mut stage = lunging();
    let body = stage.player.body;
    stage.script::<RootMotion>(body).play();
    stage.run(2.5);
    stage.character().add_rules("Always", Arc::new(Mutex::new(Always)));
    stage.run(0.1);
    assert_eq!(*stage.script::<Humanoid>(body).clips.custom.name, "");
}
