//! How a follower plans, and plans again.

use nav_core::ledge_core::rapier::collider_id;

use crate::stage::*;

fn yard() -> Stage {
    let mut stage = Stage::new(60.0, 1.0, |_| {});
    stage.block([-9.0, 9.0], [-1.0, 0.0], [-9.0, 9.0]);
    stage
}

#[test]
fn it_goes_straight_across_open_ground_and_never_slows() {
    let (mut stage, start, goal) = (yard(), vec3(-6.1, 0.0, -2.2), vec3(6.3, 0.0, 3.1));
    stage.arrives(start, goal, start.distance(goal) / 5.0 + 0.5);
    for feet in &stage.walkers[0].trail {
        assert!((*feet - start).reject_from(goal - start).length() < 0.3, "{feet}");
    }
}

#[test]
fn it_goes_round_a_hazard() {
    let mut stage = yard();
    let lava = stage.block([-9.0, 6.0], [0.0, 9.0], [-1.0, 1.0]);
    stage.scene.colliders[lava].set_sensor(true);
    stage.map.mark(collider_id(lava), Some(Mark::Hazard));
    stage.arrives(Vec3::Z * -4.0, Vec3::Z * 4.0, 6.0);
    assert!(stage.walkers[0].trail.iter().all(|feet| feet.z.abs() > 1.0 || feet.x > 6.3));
}

#[test]
fn with_no_way_it_goes_as_near_as_it_can_come_back_from() {
    let mut stage = yard();
    stage.block([-2.0, 2.0], [-9.0, -8.0], [9.0, 24.0]);
    stage.block([-2.0, 2.0], [-9.0, 0.0], [24.0, 27.0]);
    stage.send(Vec3::ZERO, Vec3::Z * 25.0);
    stage.run(5.0);
    assert_eq!(stage.walkers[0].news, [News::NoWay(NoWay::NotFound)]);
    assert!(stage.feet().distance(Vec3::Z * 9.0) < 0.7, "{}", stage.feet());
}

#[rstest]
fn it_plans_again_round_a_wall_that_appears(#[values(false, true)] is_told: bool) {
    let mut stage = yard();
    stage.send(Vec3::Z * -8.0, Vec3::Z * 8.0);
    stage.run(0.3);
    stage.block([-3.0, 3.0], [0.0, 9.0], [0.0, 0.3]);
    stage.run(0.02);
    if is_told {
        stage.map.forget(&Bounds::between(vec3(-3.0, 0.0, 0.0), vec3(3.0, 9.0, 0.3)));
        stage.walkers[0].follower.go_to(Vec3::Z * 8.0);
    }
    stage.run(if is_told { 3.8 } else { 12.0 });
    assert_eq!(stage.walkers[0].news, [News::Arrived], "{}", stage.feet());
}

#[test]
fn it_plans_again_after_a_knock_and_for_a_new_goal() {
    let mut stage = yard();
    stage.send(Vec3::Z * -8.0, Vec3::Z * 8.0);
    stage.run(1.0);
    stage.walkers[0].character.knock_back(vec3(7.0, 6.0, 0.0));
    stage.run(1.0);
    stage.walkers[0].follower.go_to(Vec3::X * -5.0);
    stage.run(3.0);
    assert!(
        stage.walkers[0].news == [News::Arrived] && stage.feet().distance(Vec3::X * -5.0) < 0.15
    );
}

#[test]
fn slices_keep_to_their_budget_and_find_the_same_route() {
    let [whole, sliced] = [u32::MAX, 100].map(|budget| {
        let mut stage = yard();
        stage.budget = budget;
        stage.block([-3.0, 9.0], [0.0, 2.5], [0.0, 3.0]);
        stage.arrives(Vec3::Z * -4.0, vec3(4.0, 2.5, 2.0), 12.0);
        stage
    });
    assert!(
        sliced.rehearsed[0] < 400 && whole.rehearsed[0] > 1000,
        "{:?} {:?}",
        sliced.rehearsed,
        whole.rehearsed
    );
    assert!(whole.map.places().eq(sliced.map.places()));
    assert_eq!(whole.walkers[0].link_kinds, sliced.walkers[0].link_kinds);
}

#[test]
fn a_second_follower_rehearses_far_less() {
    let mut stage = yard();
    stage.block([-6.0, 9.0], [0.0, 9.0], [0.0, 0.3]);
    stage.arrives(Vec3::Z * -4.0, Vec3::Z * 4.0, 5.0);
    let first = stage.rehearsed[1];
    stage.send(Vec3::Z * -4.0, vec3(-1.0, 0.0, 4.0));
    stage.run(5.0);
    assert!(stage.walkers[1].news == [News::Arrived] && stage.rehearsed[1] - first < first / 5);
}

#[rstest]
fn a_crowd_gets_through_a_doorway_from_both_sides(
    #[values(2.0, 2.3, 2.6, 3.0, 3.3, 3.6, 4.0, 4.5)] far: f32,
) {
    let mut stage = yard();
    for x in [[-30.0, -0.55], [0.55, 30.0]] {
        stage.block(x, [0.0, 9.0], [0.0, 0.3]);
    }
    for (x, side) in [-2.0, 0.0, 2.0].into_iter().flat_map(|x| [(x, -1.0), (x, 1.0)]) {
        stage.send(vec3(x, 0.0, far * side), vec3(x * 2.0, 0.0, -6.0 * side));
    }
    stage.run(45.0);
    assert!(
        stage.walkers.iter().all(|it| it.news == [News::Arrived]),
        "{:?}",
        Vec::from_iter(stage.walkers.iter().map(|it| &it.news))
    );
}

#[rstest]
fn a_goal_that_is_no_place_is_ignored(#[values(f32::NAN, f32::INFINITY)] number: f32) {
    let mut stage = yard();
    stage.send(Vec3::ZERO, Vec3::splat(number));
    stage.run(0.5);
    assert!(stage.feet() == Vec3::ZERO && stage.walkers[0].follower.goal().is_none());
}

#[test]
fn reach_finds_a_top_and_a_pit_and_not_a_tower() {
    let mut stage = Stage::new(60.0, 1.0, |_| {});
    for (top, z) in
        [(9.0, [-9.0, -6.0]), (2.8, [-6.0, -2.0]), (0.0, [-2.0, 2.0]), (-6.0, [2.0, 6.0])]
    {
        stage.block([-2.0, 2.0], [-9.0, top], z);
    }
    stage.scene.step(0.0);
    let mut reach = Reach::new(stage.map.clone(), Vec3::ZERO, 30.0);
    while !reach.is_done() {
        reach.work(&mut stage.scene.world(None, &()), 100);
    }
    let at = |feet: Vec3| reach.places().find(|it| it.feet.distance(feet) < 0.4);
    let [tower, top, pit] =
        [vec3(0.0, 9.0, -7.5), vec3(0.0, 2.8, -4.0), vec3(0.0, -6.0, 4.0)].map(at);
    assert_eq!(
        [tower, top, pit].map(|it| Some(it?.has_no_way_back)),
        [None, Some(false), Some(true)]
    );
    assert!(reach.route_to(&top.unwrap()).iter().any(|leg| leg.link_kind == LinkKind::Climb));
}

#[rstest]
#[case::a_wall(20.0, 0.1, News::NoWay(NoWay::NotFound))]
#[case::a_post_that_it_is_in(0.05, 0.0, News::Arrived)]
fn a_goal_just_behind_a_thin_wall_is_not_reached(
    #[case] half_width: f32,
    #[case] goal: f32,
    #[case] news: News,
) {
    let mut stage = yard();
    stage.block([-half_width, half_width], [-9.0, 9.0], [-0.03, 0.03]);
    stage.send(Vec3::Z * -3.0, Vec3::Z * goal);
    stage.run(3.0);
    assert_eq!(stage.walkers[0].news, [news]);
}

#[test]
fn a_goal_with_no_way_may_be_set_on_every_tick() {
    let mut stage = Stage::new(60.0, 1.0, |_| {});
    for z in [[-1.5, 1.5], [4.0, 7.0]] {
        stage.block([-1.5, 1.5], [-9.0, 0.0], z);
    }
    stage.send(Vec3::ZERO, Vec3::Z * 30.0);
    for _ in 0..300 {
        stage.walkers[0].follower.go_to(Vec3::Z * 30.0);
        stage.run(1.0 / 60.0);
    }
    assert!(stage.feet().z > 6.0, "{}", stage.feet());
}

#[test]
fn another_steepest_slope_makes_a_map_start_over() {
    let (mut stage, mut settings) = (yard(), player_fsm::Settings::default());
    stage.arrives(Vec3::ZERO, Vec3::Z * 4.0, 2.0);
    settings.walk.max_slope = 20.0;
    stage.map.retune(nav_core::Agent::new(&settings, 1.0, Vec3::Y));
    assert_eq!(stage.map.places().len(), 0);
}

#[rstest]
fn a_companion_does_not_stop_under_its_leader(#[values(Vec3::Y, Vec3::X)] up: Vec3) {
    let (mut follower, mut chase) = (nav_core::Follower::default(), nav_core::Chase::default());
    follower.set_agent(nav_core::Agent::new(&player_fsm::Settings::default(), 1.0, up));
    chase.watch(up * 1.5, None, 0.0);
    chase.lead(&mut follower, Vec3::ZERO, 2.0);
    assert_eq!(follower.goal(), Some(up * 1.5));
}
