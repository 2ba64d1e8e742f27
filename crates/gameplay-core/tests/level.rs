//! Platforms and props, with no engine.

use gameplay_core::player_fsm::Controller;
use gameplay_core::player_fsm::glam::{Quat, Vec3, vec3};
use gameplay_core::player_fsm::ledge_core::Pose;
use gameplay_core::props::{Blow, Collapse, CollapsePhase, Strikes, Visitors};
use gameplay_core::{PathEnd, Platform, Timetable};
use rstest::rstest;

const DT: f32 = 1.0 / 64.0;

fn shuttle(end: PathEnd, speed: f32) -> Timetable {
    let mut timetable = Timetable::new([Vec3::X * 4.0, vec3(4.0, 3.0, 0.0)], end, speed, 0.0);
    timetable.is_eased = false;
    timetable
}

#[rstest]
#[case(PathEnd::Return, vec3(4.0, 1.0, 0.0), Some(14.0))]
#[case(PathEnd::Loop, vec3(2.4, 1.8, 0.0), Some(12.0))]
#[case(PathEnd::Stop, vec3(4.0, 3.0, 0.0), None)]
fn a_timetable_goes_on_from_its_last_waypoint(
    #[case] end: PathEnd,
    #[case] after_nine_seconds: Vec3,
    #[case] period: Option<f32>,
) {
    let timetable = shuttle(end, 1.0);
    assert!(timetable.place_at(9.0).offset.distance(after_nine_seconds) < 1e-5);
    assert_eq!(timetable.period(), period);
}

#[test]
fn a_platform_goes_on_from_where_it_is_when_its_speed_changes() {
    let mut platform = Platform::default();
    platform.put_at(&Pose { position: Vec3::Z, rotation: Quat::IDENTITY });
    let mut run = |speed| {
        (0..64)
            .map(|_| platform.advance(&shuttle(PathEnd::Return, speed), DT).position)
            .last()
            .unwrap()
    };
    assert!(run(1.0).distance(vec3(1.0, 0.0, 1.0)) < 1e-4);
    assert!(run(2.0).distance(vec3(3.0, 0.0, 1.0)) < 1e-4);
}

#[test]
fn one_that_is_halted_on_its_way_back_goes_on_that_way() {
    let mut platform = Platform::default();
    let mut run = |speed, ticks| {
        let timetable = Timetable::new([Vec3::X * 2.0], PathEnd::Return, speed, 0.0);
        (0..ticks).fold(0.0, |_, _| platform.advance(&timetable, DT).position.x)
    };
    let places = [run(1.0, 3 * 64), run(0.0, 64), run(1.0, 8)];
    assert!((places[0] - 1.0).abs() < 1e-3 && places[1] == places[0], "{places:?}");
    assert!(places[2] < 0.95, "{places:?}");
}

#[rstest]
#[case(0.0, CollapsePhase::Shaking(Vec3::ZERO))]
#[case(2.0, CollapsePhase::Falling(5.0))]
#[case(3.0, CollapsePhase::Gone)]
#[case(5.0, CollapsePhase::Back)]
fn a_collapse_goes_through_its_phases(#[case] seconds: f32, #[case] phase: CollapsePhase) {
    let collapse =
        Collapse { hold_seconds: 1.0, fall_seconds: 1.5, gone_seconds: 2.0, acceleration: 10.0 };
    assert_eq!(collapse.phase(seconds, DT), phase);
}

#[rstest]
#[case(vec3(-2.0, 5.0, 0.0), vec3(8.0, 5.0, 0.0))]
#[case(Vec3::ZERO, vec3(0.0, 5.0, -8.0))]
fn a_hazard_knocks_away_from_itself_or_else_backward(#[case] origin: Vec3, #[case] velocity: Vec3) {
    assert_eq!(Blow::default().knockback(&Controller::default(), origin), velocity);
}

#[test]
fn a_hazard_strikes_once_in_each_interval_however_often_one_arrives() {
    let (mut strikes, victim) = (Strikes::default(), player_fsm::Controller::default());
    let tick = |_| {
        strikes.add('a');
        strikes.advance(DT, 0.5, |_| Some((&victim, Some(true)))).len()
    };
    assert_eq!((0..80).map(tick).sum::<usize>(), 3);
}

#[test]
fn a_visitor_has_left_only_once_it_is_at_none_of_the_colliders() {
    let mut visitors = Visitors::default();
    let changes = [(1, true), (2, true), (1, false), (2, false)]
        .map(|(collider, arrives)| visitors.note('a', collider, arrives));
    assert_eq!(changes, [true, false, false, true]);
}
