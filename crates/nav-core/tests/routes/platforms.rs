//! Routes on, off and past things that keep a timetable.

use std::f32::consts::TAU;

use nav_core::PlatformError;
use nav_core::glam::Quat;
use nav_core::ledge_core::rapier::collider_id;

use crate::stage::*;

const NEAR: [f32; 2] = [-1.5, 1.5];
const DEEP: [f32; 2] = [-9.0, 0.0];

/// Goes by `travel` and back in `period` seconds.
fn shuttle(travel: Vec3, period: f32) -> impl Fn(f32) -> Pose + Copy {
    move |seconds| Pose {
        position: travel * (1.0 - (TAU * seconds / period).cos()) / 2.0,
        ..Pose::default()
    }
}

fn turntable(period: f32) -> impl Fn(f32) -> Pose + Copy {
    move |seconds| Pose {
        rotation: Quat::from_rotation_y(TAU * seconds / period),
        ..Pose::default()
    }
}

/// Runs a scenario everywhere, and from each third of a round of 9 s.
fn at_any_time(scenario: impl Fn(&mut Stage)) {
    for seconds in [0.0, 3.0, 6.0] {
        everywhere(
            |_| {},
            |stage| {
                stage.seconds = seconds;
                scenario(stage);
            },
        );
    }
}

#[rstest]
fn it_takes_a_ferry(#[values(0.1, 2.0)] gap: f32) {
    at_any_time(|stage| {
        for z in [NEAR, [20.0, 23.0]] {
            stage.block(NEAR, DEEP, z);
        }
        stage.platform(
            [NEAR, [-0.5, 0.0], [1.5 + gap, 4.5 + gap]],
            9.0,
            shuttle(Vec3::Z * (15.5 - 2.0 * gap), 9.0),
        );
        let link_kinds = stage.arrives(Vec3::ZERO, Vec3::Z * 22.0, 19.0);
        assert_eq!(stage.walkers[0].trail.iter().find(|it| it.y < -0.3), None);
        assert_eq!(link_kinds == [LinkKind::Walk], gap < 1.0, "{link_kinds:?}");
    });
}

#[rstest]
fn it_takes_a_lift_and_keeps_out_of_its_shaft(#[values(false, true)] descends: bool) {
    at_any_time(|stage| {
        stage.block([-4.0, 4.0], DEEP, [-2.0, 4.5]);
        stage.block(NEAR, [-9.0, 15.0], [4.5, 8.0]);
        stage.platform([NEAR, [-0.3, 0.1], [1.5, 4.45]], 9.0, shuttle(Vec3::Y * 14.9, 9.0));
        let ends = [Vec3::ZERO, vec3(0.0, 15.0, 7.0)];
        stage.arrives(ends[usize::from(descends)], ends[usize::from(!descends)], 24.0);
    });
}

#[test]
fn it_changes_from_one_ferry_to_another() {
    at_any_time(|stage| {
        for z in [NEAR, [28.0, 31.0]] {
            stage.block(NEAR, DEEP, z);
        }
        stage.platform([NEAR, [-0.5, 0.0], [1.6, 4.6]], 9.0, shuttle(Vec3::Z * 10.0, 9.0));
        stage.platform([NEAR, [-0.5, 0.0], [24.9, 27.9]], 9.0, shuttle(Vec3::Z * -10.0, 9.0));
        stage.arrives(Vec3::ZERO, Vec3::Z * 30.0, 33.0);
    });
}

#[test]
fn it_hangs_from_a_lift_that_has_no_room_on_top() {
    at_any_time(|stage| {
        stage.block(NEAR, DEEP, NEAR);
        stage.block(NEAR, [9.0, 9.5], [-4.0, -0.5]);
        stage.block([-3.0, 3.0], [-9.0, 30.0], [2.15, 4.0]);
        stage.platform([[-1.0, 1.0], [2.3, 2.6], [2.0, 2.14]], 9.0, shuttle(Vec3::Y * 9.0, 9.0));
        assert!(stage.arrives(Vec3::ZERO, vec3(0.0, 9.5, -3.0), 24.0).contains(&LinkKind::Hop));
    });
}

/// Sends a walker over an arm that turns round a pillar once in 18 s.
fn crosses_by_the_arm(stage: &mut Stage, seconds: f32) {
    for z in [NEAR, [14.5, 17.5]] {
        stage.block(NEAR, DEEP, z);
    }
    stage.block([-2.0, 2.0], [0.2, 9.0], [6.0, 10.0]);
    stage.platform([[-1.0, 1.0], [-0.5, 0.0], [2.0, 14.0]], 18.0, turntable(18.0));
    stage.arrives(Vec3::ZERO, Vec3::Z * 16.0, seconds);
}

#[test]
fn it_rides_the_arm_of_a_turntable() {
    at_any_time(|stage| crosses_by_the_arm(stage, 40.0));
}

#[test]
fn it_leaps_onto_an_arm_that_is_leaving_at_a_short_tick() {
    let mut stage = Stage::new(120.0, 2.0, |_| {});
    stage.seconds = 0.5;
    crosses_by_the_arm(&mut stage, 18.0);
}

#[test]
fn it_times_a_dash_past_a_saw() {
    at_any_time(|stage| {
        stage.block([-1.0, 1.0], DEEP, [-1.5, 9.0]);
        let saw =
            stage.platform([[-1.2, 1.2], [0.0, 9.0], [3.8, 4.2]], 4.5, shuttle(Vec3::X * 6.0, 4.5));
        stage.scene.colliders[saw].set_sensor(true);
        stage.map.mark(collider_id(saw), Some(Mark::Hazard));
        let began = stage.seconds as f32;
        stage.arrives(Vec3::ZERO, Vec3::Z * 8.0, 9.0);
        let trail = &stage.walkers[0].trail;
        for (tick, feet) in trail.iter().enumerate().filter(|it| (it.1.z - 4.0).abs() < 0.5) {
            let saw = shuttle(Vec3::X * 6.0, 4.5)(began + 9.0 * tick as f32 / trail.len() as f32);
            assert!(saw.position.x - feet.x > 1.5, "{feet}");
        }
    });
}

#[test]
fn a_goal_on_a_platform_moves_with_it() {
    at_any_time(|stage| {
        let (ferry, aboard) = (shuttle(Vec3::Z * 12.0, 9.0), vec3(0.6, 0.0, 3.5));
        stage.block(NEAR, DEEP, NEAR);
        stage.platform([NEAR, [-0.5, 0.0], [1.6, 4.6]], 9.0, ferry);
        stage.send(Vec3::ZERO, aboard + ferry(stage.seconds as f32).position);
        stage.run(13.0);
        assert_eq!(stage.walkers[0].news, [News::Arrived]);
        assert!(
            stage.feet().distance(aboard + ferry(stage.seconds as f32).position) < 0.2,
            "{}",
            stage.feet()
        );
    });
}

#[rstest]
#[case::no_collider(0, 9.0, 1.0, PlatformError::NoCollider)]
#[case::no_period(1, 0.0, 1.0, PlatformError::Period)]
#[case::an_endless_one(1, f32::INFINITY, 1.0, PlatformError::Period)]
#[case::no_place(1, 9.0, f32::NAN, PlatformError::NotFinite)]
fn a_body_that_is_no_platform_is_refused_with_the_cause(
    #[case] colliders: usize,
    #[case] period: f32,
    #[case] far: f32,
    #[case] cause: PlatformError,
) {
    let timetable = move |seconds| shuttle(Vec3::X * far, 9.0)(seconds as f32);
    let (colliders, bounds) = (vec![Default::default(); colliders], Bounds::at(Vec3::ZERO));
    let made = Platform::new(Default::default(), colliders, bounds, period, timetable);
    assert_eq!(made.err(), Some(cause));
}

/// The gaps go from an easy one to one that is too wide, so some are at the very limit.
#[rstest]
fn its_longest_leap_from_a_platform_holds_at_a_short_tick(
    #[values(12, 14, 15, 16, 17, 22)] gap: u8,
) {
    let mut stage = Stage::new(240.0, 1.0, |it| {
        (it.air_jump.enabled, it.spin.enabled, it.dash.enabled) = (true, true, true)
    });
    let far = 1.0 + f32::from(gap);
    stage.platform([[-1.0, 1.0], [-0.5, 0.0], [-1.0, 1.0]], 4.0, shuttle(Vec3::X * 2.0, 4.0));
    stage.block([-3.0, 3.0], DEEP, [far, far + 3.0]);
    stage.send(Vec3::ZERO, Vec3::Z * (far + 2.0));
    stage.run(15.0);
    let Walker { trail, news, .. } = &stage.walkers[0];
    assert!(trail.iter().all(|feet| feet.y > -2.5), "{news:?}");
    assert!(gap > 12 || news == &[News::Arrived], "{news:?} at {}", stage.feet());
}
