//! Moves and rules from several scripts, modifiers and root motion.

use std::sync::{Arc, Mutex};

use fyrox_adapter::ledge_core::Ledge;

use crate::puppet::*;
use crate::saving::reloaded;
use crate::stage::*;

/// Flies at its velocity once `release` is down.
struct Flight(Vec3);

impl Move for Flight {
    type Memory = ();

    fn check(&self, now: &Situation) -> Option<Start<()>> {
        now.input.release.then(|| Start::new(()))
    }

    fn step(&self, _: &mut (), motor: &mut Motor) -> Outcome {
        motor.fly(self.0)
    }

    fn clip(&self) -> Option<&str> {
        (self.0.x > 0.0).then_some("Lunge")
    }
}

struct Butterfingers;

impl Rules for Butterfingers {
    fn allows_grab(&mut self, _: &Ledge, _: &Situation) -> bool {
        false
    }
}

#[test]
fn rules_and_moves_add_up_and_a_name_replaces_only_its_own() {
    let mut stage = Stage::dropped(npc(), Stuff::Box).0;
    stage.character().add_rules("hands", Arc::new(Mutex::new(Butterfingers)));
    stage.character().add_move("wings", Flight(Vec3::X));
    stage.character().add_move("wings", Flight(Vec3::Y));
    stage.until(State::Idle);
    stage.input().release = true;
    stage.run(3.0);
    near_point(stage.feet(), Vec3::Y * 3.0, 0.02);
    assert_eq!(stage.character().move_name(), "wings");
    assert!(
        stage.character().moves_mut().remove("wings") && stage.character().remove_rules("hands")
    );
    stage.input().release = false;
    stage.until(State::Hang);
}

#[test]
fn a_saved_move_goes_on_once_it_has_been_added_again() {
    let mut stage = Stage::on_floor(npc());
    stage.character().add_move("wings", Flight(Vec3::Y));
    stage.input().release = true;
    stage.run(0.5);
    let mut stage = reloaded(stage);
    stage.character().add_move("other", Flight(Vec3::X));
    stage.character().add_move("wings", Flight(Vec3::Y));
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
    assert_eq!(stage.character().effective_settings(), Character::default().effective_settings());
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

    near_point(stage.place(hips), stage.feet() + Vec3::Y * 26.0 * 1.8 / PUPPET_HEIGHT, 0.15);
    while stage.character().state() == State::Custom(CustomState(7)) {
        stage.run(DT);
    }
    near_point(stage.feet(), Vec3::X * end, 0.06);
    assert!(stage.character().is_grounded());
}

#[test]
fn a_clip_that_is_played_in_a_hit_stop_waits_for_its_end() {
    let mut stage = lunging();
    stage.character().set_time_scale(0.0);
    stage.script::<RootMotion>(stage.player.body).play();
    stage.run(0.2);
    stage.character().set_time_scale(1.0);
    stage.until(State::Custom(CustomState(7)));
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
fn a_lunge_that_is_saved_goes_on_to_its_end() {
    let mut stage = lunging();
    stage.script::<RootMotion>(stage.player.body).play();
    stage.run(0.4);
    let mut stage = reloaded(stage);
    stage.until(State::Idle);
    near_point(stage.feet(), Vec3::X * 150.0 * 1.8 / PUPPET_HEIGHT, 0.3);
}

#[test]
fn a_humanoid_plays_the_clip_of_each_move_and_keeps_its_fields() {
    let mut stage = lunging();
    stage.input().release = true;
    // The lunge holds its hips at 26 of its units, which stand at 46.
    for (velocity, is_low) in [(vec3(1.0, 1.0, 0.0), true), (Vec3::Y, false)] {
        stage.character().add_move("wings", Flight(velocity));
        stage.run(0.5);
        let hips = (stage.drawn(Joint::Hips) - stage.feet()).y * PUPPET_HEIGHT / 1.8;
        assert_eq!((hips < 36.0, stage.humanoid().clips.custom.name.as_str()), (is_low, ""));
    }
}
