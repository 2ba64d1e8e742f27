//! Saving and loading scenes.

use fyrox::core::futures::executor::block_on;
use fyrox::core::visitor::Visitor;
use fyrox::scene::SceneLoader;

use crate::stage::*;

pub fn saved(game: &mut Headless) -> String {
    let mut visitor = Visitor::new();
    game.scene_mut().save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_string()
}

pub fn load(game: &mut Headless, text: &str) {
    let mut visitor = Visitor::load_from_memory(text.as_bytes()).unwrap();
    let (types, resources) =
        (game.engine().serialization_context.clone(), game.engine().resource_manager.clone());
    let loader =
        SceneLoader::load("Scene", types, Default::default(), resources, &mut visitor, None);
    game.play(block_on(loader.unwrap().finish()));
}

/// The same stage in a new engine, by way of a saved game.
pub fn reloaded(mut stage: Stage) -> Stage {
    let mut game = Headless::new(Scene::new());
    load(&mut game, &saved(&mut stage.game));
    Stage { game, ..stage }
}

#[test]
fn a_scene_keeps_its_settings_and_plays() {
    let mut settings = Character::default().effective_settings();
    settings.moves.insert(parkour_moves::Roll {
        enabled: true,
        distance: 2.0,
        ..Default::default()
    });
    (settings.hang.shimmy_speed, settings.hang.reach, settings.layers.climb, settings.dash.count) =
        (2.5, Some(0.3), 5, 3);
    let mut stage = reloaded(
        Stage::dropped(PlayerBuilder::new().with_settings(settings.clone()), Stuff::Box).0,
    );
    assert_eq!(stage.character().effective_settings(), settings);
    stage.until(State::Hang);
}

#[rstest]
#[case::in_a_hang(0.0, State::Hang)]
#[case::on_the_way_up(0.3, State::Climb)]
#[case::on_the_way_in(0.7, State::Climb)]
fn a_saved_game_resumes_where_it_was(
    #[case] climbed: f32,
    #[case] state: State,
    #[values(0.0, 25.0)] spin: f32,
) {
    let play = |saves: bool| {
        let (mut stage, wall) = Stage::hanging(npc());
        stage.character().hang_offset.y = 0.2;
        stage.graph()[wall.body].add_script(PlatformMover::turning(spin));
        stage.run(0.5);
        stage.input().climb = true;
        stage.run(climbed);
        if saves {
            stage = reloaded(stage);
            stage.game.warm_up(DT);
        }
        stage.input().climb = false;
        stage.run(0.2);
        assert_eq!(stage.character().state(), state);
        let midway = stage.feet();
        stage.run(1.0);
        ([midway, stage.feet(), stage.place(stage.player.skin)], stage.graph().node_count())
    };
    let ((got, nodes), (want, wanted_nodes)) = (play(true), play(false));
    got.into_iter().zip(want).for_each(|(got, want)| near_point(got, want, 0.002));
    assert_eq!(nodes, wanted_nodes);
}

#[test]
fn a_launch_just_before_saving_still_happens() {
    let mut stage = Stage::on_floor(npc());
    stage.character().launch(Vec3::Y * 10.0);
    let mut stage = reloaded(stage);
    stage.game.warm_up(DT);
    stage.run(0.4);
    near(stage.feet().y, 10.0 * 10.0 / (2.0 * 25.0), 0.01);
}
