//! Any moment is a good one to save, clone, pause, copy or delete. Each is done to each play at many
//! moments, and what follows is held against a twin that was left alone.

pub mod plays;

use std::collections::BTreeSet;

use plays::Play;

use crate::copies::copy_into;
use crate::props::Ear;
use crate::saving::{load, saved};
use crate::stage::*;

/// How long the twins are compared for after the last moment, in ticks.
const AFTERMATH: u32 = 60;

/// A play that is under way, with what its character has been told.
struct Run {
    play: Play,
    tick: u32,
    ear: Ear,
}

impl Run {
    fn new(make: fn() -> Play) -> Self {
        let mut play = make();
        let types = &play.stage.game.engine().serialization_context;
        types.script_constructors.add::<Ear>("Ear");
        let body = play.stage.player.body;
        let ear = Ear::on(&mut play.stage, body);
        play.stage.game.warm_up(DT);
        let mut run = Self { play, tick: 0, ear };
        run.give_cues();
        run
    }

    fn give_cues(&mut self) {
        let Play { stage, cues, .. } = &mut self.play;
        cues.iter().filter(|it| it.0 == self.tick).for_each(|it| it.1(stage));
    }

    /// Plays on until the cues of `tick` have just been given.
    fn until(&mut self, tick: u32) -> &mut Self {
        while self.tick < tick {
            self.play.stage.game.step(DT);
            self.tick += 1;
            self.give_cues();
        }
        self
    }

    /// Where each of `nodes` is, and the tip of its +Z.
    fn picture(&self, nodes: &[Handle<Node>]) -> Vec<[Vec3; 2]> {
        let pose = |&node| world_pose(self.play.stage.game.graph(), node);
        nodes
            .iter()
            .map(pose)
            .map(|it| [it.position, it.position + it.rotation * Vec3::Z])
            .collect()
    }

    fn nodes(&self, has: fn(&Node) -> bool) -> Vec<Handle<Node>> {
        self.play.stage.game.graph().pair_iter().filter(|it| has(it.1)).map(|it| it.0).collect()
    }
}

fn is_moving_part(node: &Node) -> bool {
    node.is_rigid_body() || node.is_camera() || node.name() == "Skin"
}

fn is_limb(node: &Node) -> bool {
    ["head", "hand.l", "foot.r"].contains(&node.name())
}

/// How far apart two pictures are.
fn parting(a: &[[Vec3; 2]], b: &[[Vec3; 2]], ends: usize) -> f32 {
    a.iter()
        .zip(b)
        .flat_map(|(a, b)| (0..ends).map(|end| a[end].distance(b[end])))
        .fold(0.0, f32::max)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Upset {
    Save,
    Clone,
    PhysicsOff,
    SceneOff,
    RootOff,
    Copy,
}

impl Upset {
    fn strike(self, run: &mut Run) {
        let (limbs, ear) = (run.nodes(is_limb), run.ear.clone());
        let (before, Stage { game, player }) = (run.picture(&limbs), &mut run.play.stage);
        let mut pause = |switch: fn(&mut Scene, bool)| {
            switch(game.scene_mut(), false);
            (0..20).for_each(|_| game.step(DT));
            switch(game.scene_mut(), true);
        };
        match self {
            Self::PhysicsOff => return pause(|it, on| *it.graph.physics.enabled = on),
            Self::SceneOff => return pause(|it, on| *it.enabled = on),
            Self::RootOff => {
                return pause(|it, on| {
                    let root = it.graph.get_root();
                    it.graph[root].set_enabled(on);
                });
            }
            Self::Copy => return copy_far_away(game),
            Self::Save => {
                let text = saved(game);
                load(game, &text);
                *game.graph_mut().try_get_script_of_mut(player.body).unwrap() = ear;
            }
            Self::Clone => game.play(game.scene().clone_one_to_one().0),
        }
        let was_at = run.play.stage.feet();
        run.play.stage.game.warm_up(DT);
        if run.play.stage.feet().distance(was_at) < 1.0 {
            let jump = parting(&before, &run.picture(&limbs), 1);
            assert!(
                jump < 0.01,
                "at tick {} the first frames are {jump} m from the last",
                run.tick
            );
        }
    }
}

/// Copies each body that has a script on or under it.
fn copy_far_away(game: &mut Headless) {
    let source = game.scene().clone_one_to_one().0.graph;
    let has_script =
        |&body: &Handle<Node>| source.traverse_iter(body).any(|it| it.1.has_scripts_assigned());
    for body in source[source.get_root()].children().iter().copied().filter(has_script) {
        let graph = game.graph_mut();
        let copy = copy_into(&source, body, graph);
        graph[copy]
            .local_transform_mut()
            .offset((Vec3::X * 300.0 + Vec3::Z * 30.0 * body.index() as f32).into());
        let place = world_pose(graph, copy).position;
        // It has the original's orders, a teleport among them.
        if let Some(it) = graph[copy].try_get_script_mut::<Character>() {
            it.teleport(place, Vec3::Z);
        }
        if let Some(ear) = graph[copy].try_get_script_mut::<Ear>() {
            *ear = Ear::default();
        }
    }
}

#[rstest]
fn the_game_goes_on_as_its_twin_does(
    #[values(
        Upset::Save,
        Upset::Clone,
        Upset::PhysicsOff,
        Upset::SceneOff,
        Upset::RootOff,
        Upset::Copy
    )]
    upset: Upset,
) {
    for (index, &make) in plays::ALL.iter().enumerate() {
        println!("play {index}");
        goes_on_as_its_twin_does(make, upset);
    }
}

fn goes_on_as_its_twin_does(make: fn() -> Play, upset: Upset) {
    let mut twin = Run::new(make);
    let (parts, ticks) = (twin.nodes(is_moving_part), twin.play.ticks);
    let pictures =
        Vec::from_iter((0..=ticks + AFTERMATH).map(|tick| twin.until(tick).picture(&parts)));
    let cued = twin.play.cues.iter().flat_map(|it| [it.0, it.0 + 1]);
    for moment in BTreeSet::from_iter((1..ticks).step_by(13).chain(cued)) {
        let mut run = Run::new(make);
        upset.strike(run.until(moment));
        // A camera goes on easing in a pause, and a follower plans again after a load.
        let is_eased =
            upset == Upset::PhysicsOff || !run.nodes(|it| it.has_script::<Follower>()).is_empty();
        let first = if is_eased { ticks + AFTERMATH } else { moment + 3 };
        for tick in first..=ticks + AFTERMATH {
            let far = parting(&pictures[tick as usize], &run.until(tick).picture(&parts), 2);
            assert!(
                far < if is_eased { 0.1 } else { 0.01 },
                "upset at tick {moment}, it is {far} m from its twin at tick {tick}"
            );
        }
        assert_eq!(run.ear.heard(), twin.ear.heard(), "upset at tick {moment}");
    }
}

#[test]
fn whatever_is_deleted_signals_pair_up_and_the_rest_plays_on() {
    for make in plays::ALL {
        let ticks = make().ticks;
        for moment in (1..ticks).step_by(23) {
            for victim in
                Run::new(*make).nodes(|it| it.has_scripts_assigned() && it.parent().is_some())
            {
                let mut run = Run::new(*make);
                let listener = run.until(0).play.stage.named("Block");
                let ear = Ear::on(&mut run.play.stage, listener);
                run.until(moment).play.cues.clear();
                run.play.stage.graph().remove_node(victim);
                run.until(ticks + AFTERMATH);
                assert!(
                    run.picture(&run.nodes(|_| true)).iter().flatten().all(|it| it.is_finite())
                );
                for name in ["sensor", "plate"] {
                    let count = |word| {
                        ear.heard().iter().filter(|it| **it == format!("{name} {word}")).count()
                    };
                    assert_eq!(
                        count(true),
                        count(false),
                        "{name}, with a node deleted at tick {moment}"
                    );
                }
            }
        }
    }
}

#[test]
fn every_script_has_a_part_in_some_play() {
    let mut missing = Headless::new(Scene::new())
        .engine()
        .serialization_context
        .script_constructors
        .map()
        .iter()
        .map(|(id, it)| (*id, it.name.clone()))
        .collect::<Vec<_>>();
    for make in plays::ALL {
        let mut run = Run::new(*make);
        let graph = run.until(20).play.stage.graph();
        missing.retain(|(id, _)| {
            !graph.linear_iter().flat_map(|it| it.scripts()).any(|it| it.id() == *id)
        });
    }
    assert_eq!(missing, []);
}

#[rstest]
fn a_copy_of_a_running_platform_goes_on_from_where_it_is_put() {
    let mut run = Run::new(plays::ferry);
    let original = run.until(40).nodes(|it| it.has_script::<PlatformMover>())[0];
    let (stage, offset) = (&mut run.play.stage, Vec3::X * 30.0);
    let copy = copy_into(&stage.game.scene().clone_one_to_one().0.graph, original, stage.graph());
    stage.graph()[copy].local_transform_mut().offset(offset.into());
    // It waits two ticks, at no more than 4.5 m/s.
    stage.watch(2.0, |stage| near_point(stage.place(copy) - stage.place(original), offset, 0.25));
}

#[rstest]
#[case::first_point_removed(|points: &mut Vec<_>| _ = points.remove(0))]
#[case::point_put_first(|points: &mut Vec<_>| points.insert(0, vec3(0.0, 9.0, -9.0).into()))]
#[case::reversed(|points: &mut Vec<_>| points.reverse())]
fn a_rider_keeps_its_place_on_a_rail_that_is_edited(
    #[case] edit: fn(&mut Vec<fyrox::core::algebra::Vector3<f32>>),
) {
    let [mut run, mut twin] = [(); 2].map(|()| Run::new(plays::rail));
    let rail = run.until(90).nodes(|it| it.has_script::<Rail>())[0];
    assert!(run.play.stage.character().state() == State::Rail && run.play.stage.feet().z > 3.0);
    edit(&mut run.play.stage.script::<Rail>(rail).points);
    near_point(run.until(110).play.stage.feet(), twin.until(110).play.stage.feet(), 0.01);
}

#[test]
fn a_character_stops_when_its_follower_is_taken_off() {
    let mut run = Run::new(plays::patrol);
    let Stage { game, player } = &mut run.until(15).play.stage;
    game.graph_mut()[player.body].remove_script(0);
    assert!(run.until(200).play.stage.feet().z < 2.5, "{}", run.play.stage.feet());
}
