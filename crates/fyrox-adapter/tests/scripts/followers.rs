//! Characters that find their own way.

use fyrox_adapter::ledge_core::Bounds;
use fyrox_adapter::nav_core::{News, NoWay};

use crate::saving::reloaded;
use crate::stage::*;

fn sent_to(goal: Vec3) -> Stage {
    let mut follower = Follower::default();
    *follower.range = 12.0;
    follower.go_to(goal);
    Stage::on_floor(npc().with_follower(follower))
}

/// The first news within 20 s.
fn news(stage: &mut Stage) -> Option<News> {
    let body = stage.player.body;
    (0..1200).find_map(|_| {
        stage.run(DT);
        stage.script::<Follower>(body).latest_news()
    })
}

#[rstest]
fn it_climbs_to_its_goal_and_stays(#[values(false, true)] saves: bool) {
    let goal = vec3(1.0, 2.8, 6.0);
    let mut stage = sent_to(goal);
    block(stage.graph(), Stuff::Mesh, [-3.0, 0.0, 4.0], [3.0, 2.8, 8.0]);
    stage.until(State::Hang);
    if saves {
        stage = reloaded(stage);
    }
    assert_eq!(news(&mut stage), Some(News::Arrived));
    stage.run(1.0);
    near_point(stage.feet(), goal, 0.15);
}

#[test]
fn it_works_after_the_character_too() {
    let (mut stage, mut follower) = (Stage::on_floor(npc()), Follower::default());
    block(stage.graph(), Stuff::Box, [-3.0, 0.0, 4.0], [3.0, 2.8, 8.0]);
    follower.go_to(vec3(1.0, 2.8, 6.0));
    let body = stage.player.body;
    stage.graph()[body].add_script(follower);
    assert_eq!(news(&mut stage), Some(News::Arrived));
}

#[test]
fn it_keeps_out_of_a_hazard() {
    let mut stage = sent_to(Vec3::Z * 8.0);
    stage.prop(true, [-3.0, 0.0, 3.0], [3.0, 5.0, 5.0], Hazard::deadly());
    stage.watch(6.0, |stage| assert!(!stage.character().has_respawned()));
    near_point(stage.feet(), Vec3::Z * 8.0, 0.15);
}

#[rstest]
fn a_way_that_opens_is_found(#[values(false, true)] is_told: bool) {
    let mut stage = sent_to(Vec3::Z * 8.0);
    let (min, max) = ([-30.0, 0.0, 3.0], [30.0, 9.0, 3.5]);
    let (body, door) = (stage.player.body, block(stage.graph(), Stuff::Box, min, max).body);
    assert_eq!(news(&mut stage), Some(News::NoWay(NoWay::NotFound)));
    stage.run(1.5);
    stage.graph().remove_node(door);
    if is_told {
        stage.run(2.0 * DT);
        Follower::forget(stage.graph(), &Bounds::between(min.into(), max.into()));
    } else {
        stage.run(1.0);
    }
    stage.script::<Follower>(body).go_to(Vec3::Z * 8.0);
    assert_eq!(news(&mut stage), Some(News::Arrived));
}

#[test]
fn it_gets_to_a_target_that_stands_still_once_a_door_has_gone() {
    let mut stage = Stage::on_floor(npc().with_follower(Follower::default()));
    let door = block(stage.graph(), Stuff::Box, [-30.0, 0.0, 3.0], [30.0, 9.0, 3.5]).body;
    let (body, target) = (stage.player.body, cube(stage.graph(), Vec3::ONE));
    stage.graph()[target].set_position((Vec3::Z * 8.0).into());
    let follower = stage.script::<Follower>(body);
    (*follower.target, *follower.range, *follower.catches_up) = (target, 12.0, false);
    assert_eq!(news(&mut stage), Some(News::NoWay(NoWay::NotFound)));
    stage.graph().remove_node(door);
    stage.run(12.0);
    assert!(stage.feet().z > 5.0, "{}", stage.feet());
}

/// Two banks with nothing below, from z = 1 to z = `far`, and a follower sent across.
fn chasm(far: f32) -> (Stage, Vec3) {
    let (goal, mut follower) = (Vec3::Z * (far + 1.0), Follower::default());
    follower.go_to(goal);
    let banks = |graph: &mut Graph| {
        [-1.0, far].map(|z| block(graph, Stuff::Box, [-1.0, -1.0, z], [1.0, 0.0, z + 2.0]))
    };
    (Stage::new(npc().with_follower(follower), banks).0, goal)
}

#[rstest]
#[case::running(true, 1.0, News::Arrived)]
#[case::stopped(false, 1.0, News::NoWay(NoWay::NotFound))]
#[case::in_slow_motion(true, 0.5, News::Arrived)]
#[case::in_haste(true, 2.0, News::Arrived)]
fn it_takes_a_ferry(#[case] is_running: bool, #[case] time_scale: f32, #[case] expected: News) {
    let (mut stage, goal) = chasm(17.0);
    stage.character().set_time_scale(time_scale);
    let mut mover = PlatformMover::through([Vec3::Z * 12.5], 4.0);
    *mover.running = is_running;
    let ferry = stage.prop(false, [-1.5, -0.5, 1.25], [1.5, 0.0, 4.25], mover).body;
    stage.graph()[ferry].as_rigid_body_mut().set_body_type(RigidBodyType::KinematicPositionBased);
    assert_eq!(news(&mut stage), Some(expected));
    stage.run(3.0);
    near(stage.feet().y, 0.0, 0.01);
    assert_eq!(stage.feet().distance(goal) < 0.15, is_running);
}

#[test]
fn it_crosses_falling_platforms_before_they_fall() {
    let (mut stage, goal) = chasm(13.0);
    for z in [2.5, 6.0, 9.5] {
        stage.prop(false, [-1.0, -0.3, z], [1.0, 0.0, z + 2.0], FallingPlatform::default());
    }
    assert_eq!(news(&mut stage), Some(News::Arrived));
    near_point(stage.feet(), goal, 0.15);
}

#[test]
fn a_spring_takes_it_higher_than_it_can_climb() {
    let goal = vec3(0.0, 4.5, 6.0);
    let mut stage = sent_to(goal);
    block(stage.graph(), Stuff::Box, [-3.0, 0.0, 4.0], [3.0, 4.5, 8.0]);
    stage.prop(false, [-1.0, -0.5, 2.0], [1.0, 0.02, 3.5], Spring::default());
    assert_eq!(news(&mut stage), Some(News::Arrived));
    near_point(stage.feet(), goal, 0.15);
}

#[test]
fn with_its_hands_full_it_finds_no_way_up_a_lip() {
    let mut stage = sent_to(vec3(1.0, 2.8, 6.0));
    block(stage.graph(), Stuff::Box, [-3.0, 0.0, 4.0], [3.0, 2.8, 8.0]);
    stage.input().holding = true;
    assert_eq!(news(&mut stage), Some(News::NoWay(NoWay::NotFound)));
}

#[test]
fn it_goes_round_its_patrol() {
    let (points, mut follower) =
        ([Vec3::X * 4.0, Vec3::Z * 4.0, Vec3::X * -4.0], Follower::default());
    *follower.patrol = points.map(Into::into).to_vec();
    let mut stage = Stage::on_floor(npc().with_follower(follower));
    for point in points.into_iter().cycle().take(5) {
        assert_eq!(news(&mut stage), Some(News::Arrived));
        stage.run(0.8);
        near_point(stage.feet(), point, 0.15);
    }
}

#[rstest]
#[case::by_climbing(2.8, false)]
#[case::by_appearing(9.0, true)]
fn a_companion_joins_the_player_on_a_block(#[case] top: f32, #[case] appears: bool) {
    let mut stage = Stage::on_floor(npc().with_follower(Follower::companion()));
    block(stage.graph(), Stuff::Box, [-3.0, 0.0, 4.0], [3.0, top, 14.0]);
    let player = PlayerBuilder::new().at(vec3(0.0, top, 5.0)).build(stage.graph()).body;
    stage.run(0.2);
    for z in [6.5, 8.0] {
        stage.script::<Character>(player).teleport(vec3(0.0, top, z), Vec3::Z);
        stage.run(0.2);
    }
    let mut has_appeared = false;
    stage.watch(25.0, |stage| has_appeared |= stage.character().was_teleported());
    assert!(has_appeared == appears && stage.character().state() == State::Idle);
    assert!((0.7..3.0).contains(&stage.feet().distance(stage.place(player))), "{}", stage.feet());
}

/// The updates until followers with these `budgets`, in like places far apart, all have a route.
fn updates_to_plan(budgets: &[u32]) -> f32 {
    let mut stage = Stage::on_floor(npc());
    let mut waiting = Vec::from_iter(budgets.iter().zip([-16.0, 16.0]).map(|(&budget, x)| {
        let mut follower = Follower::default();
        *follower.budget = budget;
        follower.go_to(vec3(x, 2.8, 6.0));
        block(stage.graph(), Stuff::Box, [x - 3.0, 0.0, 4.0], [x + 3.0, 2.8, 8.0]);
        npc().with_follower(follower).at(Vec3::X * x).build(stage.graph()).body
    }));
    let is_done = |_: &u16| {
        stage.run(DT);
        waiting.retain(|&body| stage.script::<Follower>(body).route().next().is_none());
        waiting.is_empty()
    };
    (1..5000).find(is_done).unwrap().into()
}

#[rstest]
#[case::twice_the_work([20, 20], 2.0)]
#[case::at_the_larger_budget([10, 40], 1.0)]
#[case::whichever_has_it([40, 10], 1.0)]
fn followers_share_one_budget(#[case] budgets: [u32; 2], #[case] times_as_long: f32) {
    near(updates_to_plan(&budgets) / updates_to_plan(&[20]), times_as_long, 0.2);
}

#[test]
fn the_player_is_found_from_an_input_on_another_node() {
    let (mut stage, mut input) = (Stage::on_floor(npc()), PlayerInput::default());
    let (body, graph) = (stage.player.body, stage.graph());
    *input.character = body;
    let other = cube(graph, Vec3::ONE);
    graph[other].add_script(input);
    assert_eq!(PlayerInput::find_player(graph).map(|it| it.0), Some(body));
}

#[test]
fn a_builder_with_a_follower_can_be_shared_between_threads() {
    let builder = npc().with_follower(Follower::companion());
    let copy = std::thread::scope(|scope| scope.spawn(|| builder.clone()).join().unwrap());
    let mut stage = Stage::on_floor(copy);
    let body = stage.player.body;
    assert!(*stage.script::<Follower>(body).follows_player);
}
