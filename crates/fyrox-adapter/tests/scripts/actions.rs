//! Clips that a game plays on top of a humanoid's pose.

use std::f32::consts::FRAC_PI_2;

use fyrox::plugin::error::GameResult;
use fyrox::scene::animation::prelude::*;

use crate::puppet::*;
use crate::saving::reloaded;
use crate::stage::*;

const RIGHT_WRIST: Joint = Joint::Wrist(Side::Right);
const ATTACK: GameButton = GameButton(0);

/// A puppet whose "Slash" holds its right arm straight ahead, and whose "Glance" and "Shun" turn its head.
fn fencer(graph: &mut Graph) -> Handle<Node> {
    let model = puppet(graph);
    let [arm, head] = ["upperarm.r", "head"].map(|it| graph.find_by_name(model, it).unwrap().0);
    add_clips(graph, model, arm, &[("Slash", FRAC_PI_2)]);
    add_clips(graph, model, head, &[("Glance", 0.6), ("Shun", -0.6)]);
    add_lunge(graph, model);
    model
}

impl Stage {
    /// How far the right wrist is ahead of its shoulder, as a share of the arm.
    fn thrust(&mut self) -> f32 {
        (self.drawn(RIGHT_WRIST) - self.drawn(Joint::Shoulder(Side::Right))).normalize().z
    }

    fn press(&mut self, button: GameButton) {
        for is_down in [true, false] {
            self.input().set(button, is_down);
            self.run(DT);
        }
    }

    /// The actions whose events come within so many `seconds`, and when.
    fn fired(&mut self, seconds: f32) -> Vec<(String, f32)> {
        let (mut fired, mut now) = (Vec::new(), 0.0);
        self.watch(seconds, |stage| {
            now += DT;
            fired.extend(stage.humanoid().events().iter().map(|it| (it.action.to_string(), now)));
        });
        fired
    }
}

#[test]
fn an_attack_plays_over_a_run_and_lands_once() -> GameResult {
    let mut stage = Stage::wearing(fencer);
    *stage.input() = Input::moving(Vec3::Z);
    stage.run(0.5);
    let (body, from) = (stage.player.body, stage.feet());
    let graph = stage.graph();

    let humanoid = graph.try_get_script_of_mut::<Humanoid>(body)?;
    humanoid.actions.push(ClipAction::new("Slash").with_event("hit", 0.4));
    humanoid.play("Slash");

    let (mut hits, mut steps) = (Vec::new(), 0);
    stage.watch(1.5, |stage| {
        steps += stage.humanoid().plants().len();
        if stage.humanoid().has_fired("hit") {
            hits.push((stage.feet().z - from.z, stage.thrust()));
        }
    });
    let [(travel, thrust)] = hits[..] else { panic!("{hits:?}") };
    near(travel, 0.4 * 5.0, 0.1);
    assert!(thrust > 0.9 && steps >= 4, "{thrust}, {steps}");
    assert!(!stage.humanoid().is_playing("Slash"));
    near(stage.feet().z - from.z, 1.5 * 5.0, 0.02);
    Ok(())
}

#[rstest]
#[case::once(1, &["Glance"])]
#[case::twice(2, &["Glance", "Shun"])]
#[case::mashed(5, &["Glance", "Shun"])]
fn actions_with_one_button_are_a_combo(#[case] presses: u8, #[case] played: &[&str]) {
    let mut stage = Stage::wearing(fencer);
    let action = |clip| ClipAction::new(clip).with_event("hit", 0.5).with_button(ATTACK);
    stage.humanoid().actions.extend(["Glance", "Shun"].map(action));
    (0..presses).for_each(|_| stage.press(ATTACK));
    assert_eq!(Vec::from_iter(stage.fired(3.0).into_iter().map(|it| it.0)), played);
}

#[test]
fn an_action_that_is_stopped_lands_no_blow() {
    let mut stage = Stage::wearing(fencer);
    stage.humanoid().actions.push(ClipAction::new("Slash").with_event("hit", 0.4));
    stage.humanoid().play("Slash");
    stage.run(0.3);
    stage.humanoid().stop("Slash");
    assert!(!stage.humanoid().is_playing("Slash") && stage.fired(1.0).is_empty());
    assert!(stage.thrust() < 0.3);
}

#[test]
fn hit_stop_holds_an_action_back() {
    let mut stage = Stage::wearing(fencer);
    stage.humanoid().actions.push(ClipAction::new("Slash").with_event("hit", 0.4));
    stage.character().set_time_scale(0.5);
    stage.run(0.1);
    stage.humanoid().play("Slash");
    near(stage.fired(2.0)[0].1, 0.8, 2.0 * DT);
}

#[test]
fn a_game_that_is_saved_in_a_combo_goes_on_with_it() {
    let mut stage = Stage::wearing(fencer);
    stage
        .humanoid()
        .actions
        .extend(["Glance", "Shun"].map(|it| ClipAction::new(it).with_event("hit", 0.6)));
    stage.humanoid().play("Glance");
    stage.run(0.4);
    stage.humanoid().play_next("Shun");
    stage.run(DT);
    let mut stage = reloaded(stage);
    let mut fired = Vec::new();
    stage.watch(0.3, |stage| {
        fired.extend(stage.humanoid().events().iter().map(|it| it.action.to_string()));
        near(stage.gaze(), 0.6, 0.05);
    });
    fired.extend(stage.fired(2.0).into_iter().map(|it| it.0));
    assert_eq!(fired, ["Glance", "Shun"]);
}

#[rstest]
fn a_dodge_cuts_an_attack_short_with_no_pop(#[values(false, true)] is_by_script: bool) {
    let mut stage = Stage::wearing(|graph| {
        let model = fencer(graph);
        let hips = (graph.find_by_name(model, "hips").unwrap().0, Track::new_position());
        add_clip(graph, model, "Thrust", hips, &[[0.0; 2], [30.0; 2], [0.0, -20.0]]);
        model
    });
    let body = stage.player.body;
    stage.graph()[body].add_script(RootMotion::new("Thrust", CustomState(7)));
    let play = |stage: &mut Stage, clip: &str| {
        if is_by_script {
            *stage.script::<RootMotion>(body).clip = clip.into();
            stage.script::<RootMotion>(body).play();
        } else {
            stage.humanoid().play(clip);
        }
    };
    play(&mut stage, "Thrust");
    stage.run(0.4);
    assert!(stage.humanoid().is_playing("Thrust"));
    let from = stage.feet().z;
    play(&mut stage, "Lunge");
    let unit = 1.8 / PUPPET_HEIGHT;
    stage.watch(0.8, |stage| near(stage.drawn(Joint::Hips).y, 28.0 * unit, 4.0 * unit));
    stage.run(1.0);
    near(stage.feet().z - from, 150.0 * unit, 0.15);
}

#[test]
fn a_clip_that_the_game_enables_in_fyrox_is_drawn_until_it_is_disabled() {
    let mut stage = Stage::wearing(fencer);
    for (is_enabled, gaze) in [(true, 0.6), (false, 0.0)] {
        let players =
            stage.graph().linear_iter_mut().filter_map(|it| it.cast_mut::<AnimationPlayer>());
        let clips = players.flat_map(|it| it.animations_mut().iter_mut());
        clips.filter(|it| it.name() == "Glance").for_each(|it| _ = it.set_enabled(is_enabled));
        stage.run(0.5);
        near(stage.gaze(), gaze, 0.1);
        assert!(stage.drawn(RIGHT_WRIST).y < 1.1, "the rest of it is still posed");
    }
}

#[test]
fn a_clip_that_is_missing_is_told_once_with_those_that_there_are() {
    let mut stage = Stage::wearing(fencer);
    let lines = logged(|| stage.watch(0.2, |stage| stage.humanoid().play("shun")));
    assert!(
        lines.len() == 1 && lines[0].contains("no clip \"shun\" to play. It has Shun, "),
        "{lines:?}"
    );
    assert!(!stage.humanoid().is_playing("Shun"));
}

#[test]
fn a_clip_plays_though_a_node_that_it_moves_has_been_removed() {
    let mut stage = Stage::wearing(fencer);
    let head = stage.named("head");
    stage.graph().remove_node(head);
    stage.humanoid().play("Glance");
    stage.run(0.1);
    assert!(stage.humanoid().is_playing("Glance"));
    stage.humanoid().stop_all();
    stage.run(0.5);
    assert!(!stage.humanoid().is_playing("Glance"));
}
