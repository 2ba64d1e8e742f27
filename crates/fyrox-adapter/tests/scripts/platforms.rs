//! Platform parenting, in any script order and however the platform is driven.

use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::plugin::error::GameResult;
use fyrox::script::{ScriptContext, ScriptTrait};

use crate::stage::*;

const VELOCITY: Vec3 = vec3(2.0, 0.5, -1.0);

/// A user's own platform script.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "00000000-0000-4000-8000-000000000001")]
struct Slide {
    by_velocity: bool,
    seconds: f32,
}

impl ScriptTrait for Slide {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.seconds += context.dt;
        let (node, moving) =
            (&mut context.scene.graph[context.handle], (self.seconds - 1.0).max(0.0));
        if self.by_velocity {
            node.as_rigid_body_mut().set_lin_vel((VELOCITY * moving.min(1.0)).into());
        } else {
            node.set_position((VELOCITY * moving * moving / (moving + 0.3)).into());
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
enum Drive {
    Mover,
    Velocity,
    Transform,
    PivotOverStatic,
}

fn platform(graph: &mut Graph, drive: Drive) -> Block {
    let deck = wall(graph, Stuff::Box);
    let body = graph[deck.body].as_rigid_body_mut();
    match drive {
        Drive::Mover => {
            let mut mover = PlatformMover::through([VELOCITY * 3.0], 2.0);
            mover.spin.y = 20.0;
            body.add_script(mover);
        }
        Drive::Velocity | Drive::Transform => {
            let by_velocity = matches!(drive, Drive::Velocity);
            body.set_body_type(if by_velocity {
                RigidBodyType::KinematicVelocityBased
            } else {
                RigidBodyType::KinematicPositionBased
            });
            body.set_can_sleep(false);
            body.add_script(Slide { by_velocity, seconds: 0.0 });
        }
        Drive::PivotOverStatic => {
            PivotBuilder::new(
                BaseBuilder::new().with_child(deck.body).with_script(Slide::default()),
            )
            .build(graph);
        }
    }
    deck
}

#[rstest]
fn it_hangs_climbs_and_stands_without_slipping(
    #[values(Drive::Mover, Drive::Velocity, Drive::Transform, Drive::PivotOverStatic)] drive: Drive,
    #[values(true, false)] platform_runs_first: bool,
) {
    let (mut stage, early) =
        Stage::new(npc().at(HANGING), |graph| platform_runs_first.then(|| platform(graph, drive)));
    let deck = early.unwrap_or_else(|| platform(stage.graph(), drive));
    let on_deck = |stage: &mut Stage| world_pose(stage.graph(), deck.body).to_local(stage.feet());
    stage.run(0.5);
    stage.watch(2.5, |stage| near_point(on_deck(stage), HANGING, 0.015));
    stage.input().climb = true;
    stage.until(State::Idle);
    stage.watch(2.0, |stage| near_point(on_deck(stage), ON_TOP, 0.015));
    assert_eq!(stage.character().parent(), Some(deck.collider));
}

#[test]
fn a_turntable_carries_its_rider_through_every_angle() {
    let (mut stage, deck) =
        Stage::new(npc().at(vec3(2.0, TOP, 3.0)), |graph| wall(graph, Stuff::Box));
    stage.graph()[deck.body].add_script(PlatformMover::turning(30.0));
    // Nothing foretells the first tick of a sudden start; the second makes up for it.
    stage.run(3.0 * DT);
    let mut seconds = DT;
    stage.watch(25.0, |stage| {
        seconds += DT;
        near_point(
            stage.feet(),
            Quat::from_rotation_y((30.0f32 * seconds).to_radians()) * vec3(2.0, TOP, 3.0),
            0.02,
        );
    });
}

#[rstest]
#[case::waits(PathMode::BackAndForth, 0.5, 0.0)]
#[case::outward(PathMode::BackAndForth, 2.0, 2.0)]
#[case::back(PathMode::BackAndForth, 5.5, 1.0)]
#[case::again(PathMode::Loop, 8.0, 2.0)]
#[case::stays(PathMode::Once, 60.0, 4.0)]
fn a_mover_keeps_its_timetable(#[case] mode: PathMode, #[case] seconds: f64, #[case] x: f32) {
    let mut mover = PlatformMover::through([Vec3::X * 4.0], 2.0);
    (*mover.mode, *mover.eased) = (mode, false);
    near_point(mover.offset_at(seconds), Vec3::X * x, 1e-5);
}

#[test]
fn a_mover_works_at_a_crawl() {
    let (mut stage, deck) = Stage::new(npc().at(ON_TOP), |graph| wall(graph, Stuff::Box));
    let mut mover = PlatformMover::through([Vec3::Y], 0.02);
    (*mover.eased, *mover.wait_seconds) = (false, 0.0);
    stage.graph()[deck.body].add_script(mover);
    stage.run(5.0);
    near(stage.feet().y, TOP + 0.1, 0.002);
}

#[test]
fn an_adopted_anchor_is_unlinked_on_leaving_and_made_again_if_lost() {
    let (mut stage, wall) = Stage::hanging(npc());
    let mut marker = SurfaceMarker::default();
    *marker.adopts_anchor = true;
    stage.graph()[wall.body].add_script(marker);
    let anchor_parent = |stage: &mut Stage| {
        let anchor = stage.character().anchor();
        stage.graph()[anchor].parent()
    };
    stage.run(0.1);
    assert_eq!(anchor_parent(&mut stage), wall.body);
    stage.input().jump = true;
    stage.run(0.1);
    assert_eq!(anchor_parent(&mut stage), stage.player.body);
    stage.until(State::Hang);
    stage.run(0.1);
    stage.graph().remove_node(wall.body);
    stage.until(State::Idle);
    assert_eq!(anchor_parent(&mut stage), stage.player.body);
}

/// A platform that has shuttled 20 m along X and spun for so long that it is halfway back.
fn shuttle() -> (Stage, Handle<Node>) {
    let (mut stage, deck) = Stage::new(npc().at(ON_TOP + Vec3::Z), |graph| wall(graph, Stuff::Box));
    let mut mover = PlatformMover::through([Vec3::X * 20.0], 2.0);
    mover.spin.y = 10.0;
    stage.graph()[deck.body].add_script(mover);
    stage.run(22.0 + 16.0);
    (stage, deck.body)
}

#[rstest]
#[case::speed(|it: &mut PlatformMover| *it.speed = 2.5)]
#[case::no_speed(|it: &mut PlatformMover| *it.speed = 0.0)]
#[case::speed_on_every_tick(|it: &mut PlatformMover| *it.speed += 0.001)]
#[case::wait(|it: &mut PlatformMover| *it.wait_seconds = 5.0)]
#[case::easing(|it: &mut PlatformMover| *it.eased = false)]
#[case::mode(|it: &mut PlatformMover| *it.mode = PathMode::Once)]
#[case::waypoint(|it: &mut PlatformMover| it.waypoints[0] = (Vec3::Z * 9.0).into())]
#[case::no_waypoints(|it: &mut PlatformMover| it.waypoints.clear())]
#[case::spin(|it: &mut PlatformMover| it.spin.y = -20.0)]
fn a_running_mover_goes_on_from_where_it_is(#[case] change: fn(&mut PlatformMover)) {
    let (mut stage, deck) = shuttle();
    let mut last = world_pose(stage.graph(), deck);
    stage.watch(9.0, |stage| {
        let (now, mover) = (world_pose(stage.graph(), deck), stage.script::<PlatformMover>(deck));
        // Eased, it peaks at one and a half times its mean speed.
        near_point(now.position, last.position, 1.6 * mover.speed.max(2.0) * DT);
        near_point(now.rotation * Vec3::Z, last.rotation * Vec3::Z, 0.02);
        last = now;
        change(mover);
    });
    assert!(stage.character().is_grounded());
}

#[test]
fn a_mover_keeps_its_direction_at_a_new_speed() {
    let (mut stage, deck) = shuttle();
    let mover = stage.script::<PlatformMover>(deck);
    (*mover.speed, *mover.eased) = (4.0, false);
    stage.run(DT);
    let before = stage.place(deck);
    stage.run(1.0);
    near_point(stage.place(deck), before - Vec3::X * 4.0, 0.01);
}

#[test]
fn a_mover_takes_up_a_new_path() {
    let (mut stage, deck) = shuttle();
    let mover = stage.script::<PlatformMover>(deck);
    (mover.waypoints[0], *mover.mode) = ((Vec3::Z * 4.0).into(), PathMode::Once);
    stage.run(12.0);
    near_point(stage.place(deck), Vec3::Z * 4.0, 0.001);
}
