//! The debug overlay.

use fyrox::gui::message::KeyCode::{self, F3, F5, F6, F7};

use crate::stage::*;

fn press(stage: &mut Stage, key: KeyCode) {
    stage.script::<DebugOverlay>(stage.player.body).feed_key(key);
}

fn add_overlay(stage: &mut Stage) {
    let body = stage.player.body;
    stage.graph()[body].add_script(DebugOverlay::default());
    press(stage, F3);
}

#[test]
fn it_pauses_steps_and_slows_without_disturbing_the_motion() {
    let mut stage = Stage::on_floor(npc());
    add_overlay(&mut stage);
    stage.input().movement = Vec3::X;
    stage.run(0.5);
    for (key, ticks) in [(F5, 0.0), (F6, 1.0), (F6, 1.0), (F5, 30.0), (F7, 6.0), (F7, 30.0)] {
        let before = stage.feet();
        press(&mut stage, key);
        stage.run(30.0 * DT);
        near_point(stage.feet() - before, Vec3::X * 5.0 * DT * ticks, 0.001);
    }
}

#[test]
fn it_shows_the_refusal_and_cleans_up_after_itself() {
    let (mut stage, _) = Stage::hanging(npc());
    add_overlay(&mut stage);
    block(stage.graph(), Stuff::Box, [-3.0, TOP + 1.005, -3.0], [3.0, 9.0, 3.0]);
    stage.run(0.1);
    stage.input().climb = true;
    stage.run(0.1);
    let (graph, body) = (stage.game.graph(), &stage.game.graph()[stage.player.body]);
    let text = body
        .try_get_script::<DebugOverlay>()
        .unwrap()
        .describe(graph, body.try_get_script().unwrap());
    assert!(
        text.contains("state  hang") && text.contains("the way is clear for 1.05 m of 1.85 m"),
        "{text}"
    );
    assert!(!stage.game.scene_mut().drawing_context.lines.is_empty());

    press(&mut stage, F5);
    stage.run(DT);
    press(&mut stage, F3);
    stage.run(DT);
    assert!(
        stage.game.scene_mut().drawing_context.lines.is_empty() && *stage.graph().physics.enabled
    );
    assert_eq!(stage.game.engine_mut().user_interfaces.iter().count(), 0);
}

#[rstest]
fn its_pause_and_the_games_own_do_not_undo_each_other(#[values(false, true)] game_resumes: bool) {
    let mut stage = Stage::on_floor(npc());
    add_overlay(&mut stage);
    *stage.graph().physics.enabled = false;
    press(&mut stage, F5);
    stage.run(DT);
    *stage.graph().physics.enabled = game_resumes;
    stage.run(DT);
    assert!(!*stage.graph().physics.enabled);
    press(&mut stage, F5);
    stage.run(DT);
    assert_eq!(*stage.graph().physics.enabled, game_resumes);
}

#[rstest]
fn it_cleans_up_when_it_or_its_character_is_deleted(#[values(0, 1)] deleted: usize) {
    let mut stage = Stage::on_floor(npc());
    let mut overlay = DebugOverlay::default();
    (*overlay.character, *overlay.shown) = (stage.player.body, true);
    let host = PivotBuilder::new(BaseBuilder::new().with_script(overlay)).build(stage.graph());
    stage.run(0.1);
    assert_eq!(stage.game.engine().user_interfaces.iter().count(), 1);
    let node = [host.to_base(), stage.player.body][deleted];
    stage.graph().remove_node(node);
    stage.run(0.1);
    assert_eq!(stage.game.engine().user_interfaces.iter().count(), 0);
    assert!(stage.game.scene().drawing_context.lines.is_empty());
}
