//! The cameras on rapier, with no engine.

use camera_core::{FirstPerson, Orbit, OrbitSettings, Side, SideSettings, Subject};
use glam::{Quat, Vec2, Vec3, vec3};
use ledge_core::Pose;
use ledge_core::rapier::Sandbox;
use player_fsm::Lane;
use rstest::rstest;

const DT: f32 = 1.0 / 60.0;
const FOCUS: Vec3 = vec3(0.0, 0.85 * 1.8, 0.0);

fn subject() -> Subject {
    Subject::at(&Pose::default())
}

#[track_caller]
fn near(got: Vec3, want: Vec3) {
    assert!(got.distance(want) < 0.005, "got {got}, want {want}");
}

#[rstest]
#[case::behind(0.0, Vec3::NEG_Z)]
#[case::turned_right(90.0, Vec3::X)]
fn an_orbit_is_at_its_distance_and_looks_at_its_focus(#[case] turn: f32, #[case] side: Vec3) {
    let (scene, mut orbit) = (Sandbox::default(), Orbit::default());
    orbit.view.turn(Vec2::X * turn);
    let eye =
        orbit.update(&OrbitSettings::default(), &subject(), &scene.world(None, &()), DT).unwrap();
    let (sine, cosine) = 16f32.to_radians().sin_cos();
    near(eye.position, FOCUS + 5.0 * (side * cosine + Vec3::Y * sine));
    near(eye.position + eye.rotation * Vec3::Z * 5.0, FOCUS);
}

#[test]
fn an_orbit_keeps_its_margin_from_a_wall() {
    let (mut scene, mut orbit) = (Sandbox::default(), Orbit::default());
    scene.add_block([-9.0, 0.0, -3.0], [9.0, 9.0, -2.0]);
    scene.step(DT);
    orbit.view.aim(Vec3::Z, 0.0);
    let eye =
        orbit.update(&OrbitSettings::default(), &subject(), &scene.world(None, &()), DT).unwrap();
    near(eye.position, FOCUS - Vec3::Z * 1.8);
}

#[test]
fn eyes_drop_at_once_and_rise_by_degrees() {
    let (mut camera, mut crouched) = (FirstPerson::default(), subject());
    crouched.height = 1.0;
    let heights =
        [subject(), crouched, subject()].map(|it| camera.update(0.9, &it, DT).unwrap().position.y);
    near(heights.into(), vec3(1.62, 0.9, 1.62 - 0.72 * (-DT / 0.08).exp()));
}

#[test]
fn a_side_camera_has_the_lane_run_to_its_right() {
    let mut subject = subject();
    subject.lane = Some(Lane::new(Vec3::ZERO, Vec3::Z));
    let eye = Side::default().update(&SideSettings::default(), &subject, DT).unwrap();
    near(eye.rotation * Vec3::NEG_X, Vec3::Z);
    near(eye.position + eye.rotation * Vec3::Z * 10.0, vec3(0.0, 1.5, 1.5));
}

#[rstest]
fn nonsense_never_reaches_a_pose(#[values(f32::NAN, f32::INFINITY, -1.0, 0.0, 1e30)] bad: f32) {
    let scene = Sandbox::default();
    let (mut orbit, mut eyes, mut side) =
        (Orbit::default(), FirstPerson::default(), Side::default());
    let (mut around, mut across) = (OrbitSettings::default(), SideSettings::default());
    (around.distance, around.start_pitch, around.smoothing_seconds, around.wall_margin) =
        (bad, bad, bad, bad);
    (across.distance, across.pitch, across.smoothing_seconds) = (bad, bad, bad);
    let lost = Subject::at(&Pose { position: Vec3::splat(bad), rotation: Quat::IDENTITY });
    for (subject, dt) in [(lost, DT), (subject(), bad), (subject(), DT)] {
        orbit.view.turn(Vec2::splat(bad));
        let poses = [
            orbit.update(&around, &subject, &scene.world(None, &()), dt),
            eyes.update(bad, &subject, dt),
            side.update(&across, &subject, dt),
        ];
        for pose in poses {
            assert_eq!(pose.is_some(), subject.feet.is_finite());
            assert!(
                pose.is_none_or(|it| it.position.is_finite() && it.rotation.is_normalized()),
                "{pose:?}"
            );
        }
    }
}
