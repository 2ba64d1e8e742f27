//! Followers on awkward ground, and those whose character, goal or world changes on the way.

use fyrox_adapter::nav_core::News;

use crate::loose_bodies::cargo;
use crate::saving::reloaded;
use crate::stage::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Gap,
    Ledge,
    Ladder,
    ZipLine,
    Ferry,
    Turntable,
    River,
    Slab,
    Ice,
}

impl Stage {
    pub fn follower(&mut self) -> &mut Follower {
        self.script(self.player.body)
    }

    /// Returns how many ticks it takes to get there, if that is under `seconds`.
    pub fn gets_to(&mut self, goal: Vec3, seconds: f32) -> Option<u32> {
        (0..(seconds / DT) as u32).find(|_| {
            self.run(DT);
            assert!(!self.character().has_respawned(), "it fell on its way to {goal}");
            self.feet().distance(goal) < 0.3 && self.character().is_grounded()
        })
    }

    pub fn ice(&mut self, min: [f32; 3], max: [f32; 3]) {
        let mut ice = SurfaceMarker::default();
        *ice.grip = 0.08;
        self.prop(false, min, max, ice);
    }

    pub fn mover(&mut self, min: [f32; 3], max: [f32; 3], mover: PlatformMover) {
        let body = self.prop(false, min, max, mover).body;
        self.graph()[body].as_rigid_body_mut().set_body_type(RigidBodyType::KinematicPositionBased);
    }
}

/// A follower on an island with nothing below, and the goal that it has been sent to.
fn course(way: Way) -> (Stage, Vec3) {
    let island = |graph: &mut Graph, z: f32, top: f32| {
        block(graph, Stuff::Box, [-2.0, -5.0, z - 2.0], [2.0, top, z + 2.0])
    };
    let goal = match way {
        Way::Gap => Vec3::Z * 7.0,
        Way::Ledge => vec3(0.0, 2.6, 4.0),
        Way::Ladder => vec3(0.0, 6.0, 4.0),
        Way::ZipLine => vec3(0.0, -3.0, 15.5),
        Way::Slab => vec3(0.0, 2.4, 4.0),
        Way::Ice => vec3(7.0, 0.0, 9.0),
        Way::Ferry | Way::Turntable | Way::River => Vec3::Z * 14.0,
    };
    let (mut stage, _) =
        Stage::new(npc().with_follower(Follower::default()), |graph| island(graph, 0.0, 0.0));
    if !matches!(way, Way::Slab | Way::Ice) {
        island(stage.graph(), goal.z, goal.y);
    }
    match way {
        Way::Ladder => {
            _ = stage.prop(
                false,
                [-0.35, 0.0, 1.92],
                [0.35, 6.0, 2.0],
                SurfaceMarker::with_climbing(Climbing::Ladder),
            )
        }
        Way::ZipLine => {
            let sensor = block(stage.graph(), Stuff::Box, [-0.1; 3], [0.1; 3]).collider;
            stage.graph()[sensor]
                .add_script(Rail::zip_line([vec3(0.0, 2.6, 1.0), vec3(0.0, -0.6, 14.0)]));
        }
        Way::Ferry => stage.mover(
            [-1.0, -0.5, 2.1],
            [1.0, 0.0, 4.1],
            PlatformMover::through([Vec3::Z * 7.8], 3.0),
        ),
        Way::Turntable => {
            stage.mover([-3.2, -0.5, 3.8], [3.2, 0.3, 10.2], PlatformMover::turning(45.0))
        }
        Way::River => {
            let mut river = Volume::water();
            *river.flow = (Vec3::X * 2.0).into();
            stage.prop(true, [-3.0, -4.0, 2.0], [3.0, -0.3, 12.0], river);
        }
        Way::Slab => {
            _ = [[-1.0, 0.0], [2.2, 2.4]].map(|[low, top]| {
                block(stage.graph(), Stuff::Mesh, [-2.0, low, 2.0], [2.0, top, 6.0])
            })
        }
        Way::Ice => {
            stage.ice([-1.0, -1.0, 2.0], [1.0, 0.0, 10.0]);
            stage.ice([1.0, -1.0, 8.0], [7.8, 0.0, 10.0]);
        }
        Way::Gap | Way::Ledge => {}
    }
    stage.run(0.1);
    stage.follower().go_to(goal);
    (stage, goal)
}

fn hasten(mut stage: Stage, _: Vec3) -> Stage {
    stage.character().add_modifier(Modifier::scale(|it| &mut it.walk.speed, 1.1));
    stage
}

fn send_away_and_back(mut stage: Stage, goal: Vec3) -> Stage {
    stage.follower().go_to(Vec3::ZERO);
    stage.run(DT);
    stage.follower().go_to(goal);
    stage
}

#[rstest]
fn nothing_on_the_way_strands_it(
    #[values(
        Way::Gap,
        Way::Ledge,
        Way::Ladder,
        Way::ZipLine,
        Way::Ferry,
        Way::Turntable,
        Way::River,
        Way::Slab,
        Way::Ice
    )]
    way: Way,
    #[values(|stage, _| reloaded(stage), hasten, send_away_and_back)] disturb: fn(
        Stage,
        Vec3,
    ) -> Stage,
) {
    let (mut twin, goal) = course(way);
    let waited = (0..3600)
        .take_while(|_| {
            twin.run(DT);
            twin.feet().y < 0.01 && twin.feet().length() < 0.05
        })
        .count() as u32;
    let ticks = twin.gets_to(goal, 40.0).expect("undisturbed, it gets there");
    for tick in (0..ticks).step_by(ticks as usize / 9) {
        let (mut stage, _) = course(way);
        stage.run((waited + tick) as f32 * DT);
        let before = (stage.character().state(), stage.feet());
        let mut stage = disturb(stage, goal);
        stage.watch(1.0, |stage| assert!(stage.feet().y > -4.0));
        assert!(stage.gets_to(goal, 40.0).is_some(), "from {before:?} to {}", stage.feet());
    }
}

#[rstest]
#[case::its_speed(|it: &mut Character, share: f32| *it.settings.walk.speed = 5.0 * share)]
#[case::one_that_does_not_matter(|it: &mut Character, share: f32| *it.settings.swim.drag = 3.0 * share)]
#[case::its_up(|it: &mut Character, share: f32| *it.up = vec3(0.01 * (share - 1.0), 1.0, 0.0).into())]
fn a_setting_may_change_on_every_tick(#[case] change: fn(&mut Character, f32)) {
    let ((mut stage, goal), mut seconds) = (course(Way::Gap), 0.0f32);
    stage.watch(8.0, |stage| {
        seconds += DT;
        change(stage.character(), 1.0 + 0.1 * seconds.sin());
    });
    near_point(stage.feet(), goal, 0.15);
}

#[test]
fn a_goal_may_be_set_on_every_tick() {
    let ((mut stage, goal), mut seconds) = (course(Way::Gap), 0.0f32);
    stage.watch(8.0, |stage| {
        seconds += DT;
        stage.follower().go_to(goal + Vec3::X * 1.5 * (seconds.min(6.0) * 2.0).sin());
    });
    near_point(stage.feet(), goal + Vec3::X * 1.5 * 12f32.sin(), 0.25);
}

#[test]
fn a_spell_that_roots_it_only_makes_it_wait() {
    let (mut stage, goal) = course(Way::Ledge);
    stage.until(State::Walk);
    stage.character().add_modifier(Modifier::scale(|it| &mut it.walk.speed, 0.0).lasting(10.0));
    stage.watch(10.0, |stage| assert_eq!(stage.follower().latest_news(), None));
    assert!(stage.gets_to(goal, 10.0).is_some());
}

#[test]
fn it_waits_on_a_ladder_for_one_who_stands_at_the_top() {
    let (mut stage, goal) = course(Way::Ladder);
    let other = npc().at(vec3(0.0, 6.0, 2.1)).build(stage.graph()).body;
    stage.until(State::Ladder);
    stage.run(20.0);
    stage.graph().remove_node(other);
    assert!(
        stage.gets_to(goal, 10.0).is_some(),
        "{} at {}",
        stage.character().state(),
        stage.feet()
    );
}

#[rstest]
fn it_stops_short_of_a_bridge_that_has_just_gone(#[values(false, true)] runs: bool) {
    let (mut stage, _) = course(Way::Gap);
    block(stage.graph(), Stuff::Box, [-2.0, -5.0, 25.0], [2.0, 0.0, 29.0]);
    let bridge = block(stage.graph(), Stuff::Box, [-1.0, -0.3, 9.0], [1.0, 0.0, 25.0]).body;
    *stage.follower().runs = runs;
    stage.character().teleport(Vec3::Z * 5.5, Vec3::Z);
    stage.run(1.0);
    stage.follower().go_to(Vec3::Z * 27.0);
    assert!(stage.gets_to(Vec3::Z * 8.2, 20.0).is_some());
    stage.graph().remove_node(bridge);
    stage.watch(10.0, |stage| assert!(stage.feet().y > -0.1));
}

#[test]
fn it_takes_a_load_over_a_gap_that_it_can_still_jump() {
    for (far, expected) in [(4.0, true), (6.3, false)] {
        let (mut stage, _) = Stage::new(npc().with_follower(Follower::default()), |graph| {
            [-2.0, far].map(|z| block(graph, Stuff::Box, [-2.0, -5.0, z], [2.0, 0.0, z + 4.0]))
        });
        *stage.character().settings.carry.enabled = true;
        cargo(stage.graph(), vec3(0.0, 0.25, 0.8), 0.5, 50.0);
        stage.run(0.3);
        stage.input().carry = true;
        stage.run(0.5);
        stage.follower().go_to(Vec3::Z * (far + 2.0));
        assert_eq!(stage.gets_to(Vec3::Z * (far + 2.0), 20.0).is_some(), expected);
        assert!(stage.character().load().is_some() && stage.feet().y > -0.1);
    }
}

#[rstest]
#[case::on_it(1.5)]
#[case::above_it(2.2)]
fn a_goal_on_a_table_is_not_reached_from_under_it(#[case] height: f32) {
    let mut stage = Stage::on_floor(npc().with_follower(Follower::default()));
    block(stage.graph(), Stuff::Box, [-3.0, 1.35, 4.0], [3.0, 1.5, 8.0]);
    stage.follower().go_to(vec3(0.0, height, 6.0));
    assert!((0..1200).any(|_| {
        stage.run(DT);
        stage.follower().latest_news() == Some(News::Arrived)
    }));
    near_point(stage.feet(), vec3(0.0, 1.5, 6.0), 0.15);
}

#[rstest]
fn those_with_no_way_starve_nobody(#[values(false, true)] come_first: bool) {
    let [alone, beside] = [0, 3].map(|count| {
        let lost = |graph: &mut Graph| {
            for index in 0..count {
                let mut follower = Follower::default();
                follower.go_to(Vec3::Y * 20.0);
                npc().at(vec3(20.0, 0.0, 3.0 * index as f32)).with_follower(follower).build(graph);
            }
        };
        let mut stage = Stage::on_floor(npc());
        block(stage.graph(), Stuff::Box, [-13.0, 0.0, 5.0], [-7.0, 5.0, 6.0]);
        if come_first {
            lost(stage.graph());
        }
        let body =
            npc().at(Vec3::X * -10.0).with_follower(Follower::default()).build(stage.graph()).body;
        if !come_first {
            lost(stage.graph());
        }
        stage.run(3.0);
        stage.script::<Follower>(body).go_to(vec3(-10.0, 0.0, 12.0));
        (1..9999)
            .find(|_| {
                stage.run(DT);
                stage.script::<Follower>(body).route().next().is_some()
            })
            .unwrap()
    });
    assert!(beside <= 3 * alone, "{beside} updates, and {alone} alone");
}

#[rstest]
fn it_crosses_a_disc_that_the_game_turns(#[values(20.0, -60.0)] degrees: f32) {
    let (mut stage, goal) = course(Way::Gap);
    let goal = goal + Vec3::Z * 13.0;
    block(stage.graph(), Stuff::Box, [-2.0, -5.0, 18.0], [2.0, 0.0, 22.0]);
    let disc = block(stage.graph(), Stuff::Box, [-3.0, -0.5, -3.0], [3.0, 0.0, 3.0]);
    stage.graph()[disc.collider].set_shape(ColliderShape::cylinder(0.25, 3.5));
    stage.graph()[disc.body].set_position((Vec3::Z * 13.5).into());
    stage.graph()[disc.body]
        .as_rigid_body_mut()
        .set_body_type(RigidBodyType::KinematicPositionBased);
    let mut seconds = 0.0;
    stage.watch(50.0, |stage| {
        if (seconds - 1.0f32).abs() < DT / 2.0 {
            stage.follower().go_to(goal);
        }
        seconds += DT;
        stage.graph()[disc.body]
            .set_rotation(Quat::from_rotation_y((degrees * seconds).to_radians()).into());
        assert!(stage.feet().y > -2.0);
    });
    near_point(stage.feet(), goal, 0.15);
}

#[test]
fn from_the_air_it_steers_to_a_floor_beside_it() {
    let (mut stage, _) = course(Way::Gap);
    stage.character().teleport(vec3(-3.4, 3.0, -1.0), Vec3::Z);
    assert!(stage.gets_to(Vec3::Z * 7.0, 10.0).is_some());
}
