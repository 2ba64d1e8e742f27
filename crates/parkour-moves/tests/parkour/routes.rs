//! Followers that use the moves.

use std::sync::{Arc, Mutex};

use nav_core::{Agent, Follower, Map, News, PlacedLink};
use parkour_moves::Ceiling;
use player_fsm::ledge_core::Bounds;
use player_fsm::{CustomState, Rules, Situation, State};

use crate::stage::*;

const GOAL: Vec3 = vec3(-1.5, 0.0, 13.0);

/// No jump crosses from z = 0 to 9.5, but the move with this `name` does.
fn chasm(hz: f32, name: &str) -> Stage {
    let mut stage = Stage::new(
        hz,
        vec3(-1.5, 0.0, -2.0),
        &[[[-3.0, -9.0, -4.0], [0.0, 0.0, 0.0]], [[-3.0, -9.0, 9.5], [0.0, 0.0, 15.0]]],
    );
    match name {
        "wall_run" => {
            stage.add(RigidBodyBuilder::fixed(), [[0.0, -9.0, -4.0], [1.0, 12.0, 15.0]], "")
        }
        "swing" => stage.add_rope(RigidBodyBuilder::fixed().translation(vec3(-2.0, 7.5, 4.0)), 7.0),
        _ => stage.add(
            RigidBodyBuilder::fixed(),
            [[-2.5, 2.8, -1.0], [-0.5, 9.0, 10.5]],
            Ceiling::TAG,
        ),
    };
    stage
}

fn map_for(stage: &Stage) -> Map {
    let hero = &stage.hero.controller;
    let agent =
        Agent::new(hero.profile().settings(), 1.0, Vec3::Y).extended(hero.moves(), hero.rules());
    Map::of(agent, Bounds::at(Vec3::ZERO).inflated(30.0))
}

fn go(stage: &mut Stage, map: &mut Map, goal: Vec3) -> News {
    let mut follower = Follower::default();
    follower.go_to(goal);
    for _ in 0..(30.0 / stage.dt) as u32 {
        stage.tick();
        let (character, feet) = (stage.hero.controller.character(), stage.feet());
        follower.plan(
            map,
            &mut stage.hero.world(&stage.scene.queries(), &stage.marks),
            character,
            feet,
            u32::MAX,
        );
        stage.input = follower.steer(map, character, feet, stage.dt);
        if let Some(news) = follower.take_news() {
            stage.input = Input::default();
            return news;
        }
    }
    panic!("it is at {} after {:?}", stage.feet(), stage.moves);
}

#[rstest]
fn a_follower_crosses_a_chasm_by_the_move_that_suggests_itself(
    #[values(30.0, 120.0)] hz: f32,
    #[values("wall_run", "swing", "ceiling")] name: &str,
) {
    let mut stage = chasm(hz, name);
    let mut map = map_for(&stage);
    assert_eq!((go(&mut stage, &mut map, GOAL), stage.count(name)), (News::Arrived, 1));
}

#[rstest]
fn it_follows_bars_that_run_aslant(#[values(-19.0, 11.0, 20.0)] degrees: f32) {
    let banks = [[[-6.0, -9.0, -4.0], [6.0, 0.0, 0.0]], [[-6.0, -9.0, 9.5], [6.0, 0.0, 15.0]]];
    let mut stage = Stage::new(60.0, Vec3::NEG_Z * 2.0, &banks);
    let body = RigidBodyBuilder::fixed().rotation(Vec3::Y * degrees.to_radians());
    stage.add(body, [[-0.7, 2.8, -1.2], [0.7, 9.0, 11.5]], Ceiling::TAG);
    let mut map = map_for(&stage);
    assert_eq!((go(&mut stage, &mut map, GOAL), stage.count("ceiling")), (News::Arrived, 1));
}

/// It counts the ticks that are real.
struct Lock {
    is_locked: bool,
    ticks: u32,
}

impl Rules for Lock {
    fn allows_state(&mut self, _: State, now: &Situation) -> bool {
        self.ticks += u32::from(!now.is_rehearsal);
        !self.is_locked
    }
}

#[test]
fn it_obeys_a_veto_for_as_long_as_that_lasts() {
    let (mut stage, lock) =
        (chasm(60.0, "swing"), Arc::new(Mutex::new(Lock { is_locked: true, ticks: 0 })));
    stage.hero.controller.rules_mut().add("lock", lock.clone());
    let mut map = map_for(&stage);
    assert!(matches!(go(&mut stage, &mut map, GOAL), News::NoWay(_)));
    assert_eq!(lock.lock().unwrap().ticks, 0);
    lock.lock().unwrap().is_locked = false;
    assert_eq!(go(&mut stage, &mut map, GOAL), News::Arrived);
}

#[rstest]
#[case("power_slide", 0.0)]
#[case("roll", 0.0)]
#[case("roll", 4.0)]
fn it_prefers_a_link_that_was_placed_by_hand(#[case] name: &str, #[case] height: f32) {
    let mut stage = Stage::new(
        60.0,
        vec3(0.0, height, -2.0),
        &[[[-2.0, -1.0, -3.0], [2.0, 0.0, 14.0]], [[-2.0, -1.0, -3.0], [2.0, height, 1.0]]],
    );
    if height == 0.0 {
        stage.scene.add_block([-2.0, 1.3, 4.4], [2.0, 5.0, 4.7]);
    }
    let mut map = map_for(&stage);
    map.place_link(
        7,
        Some(PlacedLink {
            from: Vec3::Y * height,
            to: Vec3::Z * 7.0,
            by: Some(CustomState::named(name)),
        }),
    );
    assert_eq!((go(&mut stage, &mut map, Vec3::Z * 12.0), stage.count(name)), (News::Arrived, 1));
}
