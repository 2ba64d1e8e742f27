//! The first-person camera and the side camera.

use camera_core::{FirstPerson, Side, SideSettings};
use player_fsm::Lane;

use crate::stage::*;

fn subject() -> Subject {
    Subject::at(&Pose::default())
}

#[test]
fn eyes_drop_at_once_and_rise_by_degrees() {
    let (mut camera, mut crouched) = (FirstPerson::default(), subject());
    crouched.height = 1.0;
    let heights =
        [subject(), crouched, subject()].map(|it| camera.update(0.9, &it, DT).unwrap().position.y);
    near_point(heights.into(), vec3(1.62, 0.9, 1.62 - 0.72 * (-DT / 0.08).exp()), 0.005);
}

#[test]
fn a_side_camera_has_the_lane_run_to_its_right() {
    let mut subject = subject();
    subject.lane = Some(Lane::new(Vec3::ZERO, Vec3::Z));
    let eye = Side::default().update(&SideSettings::default(), &subject, DT).unwrap();
    near_point(eye.rotation * Vec3::NEG_X, Vec3::Z, 0.005);
    near_point(eye.position + eye.rotation * Vec3::Z * 10.0, vec3(0.0, 1.5, 1.5), 0.005);
}

#[rstest]
fn nonsense_never_reaches_a_pose(#[values(f32::NAN, f32::INFINITY, -1.0, 0.0, 1e30)] bad: f32) {
    let (mut eyes, mut side, mut across) =
        (FirstPerson::default(), Side::default(), SideSettings::default());
    (across.distance, across.pitch, across.smoothing_seconds) = (bad, bad, bad);
    let lost = Subject::at(&Pose { position: Vec3::splat(bad), rotation: Quat::IDENTITY });
    for (subject, dt) in [(lost, DT), (subject(), bad), (subject(), DT)] {
        eyes.view.turn(Vec2::splat(bad));
        for pose in [eyes.update(bad, &subject, dt), side.update(&across, &subject, dt)] {
            assert_eq!(pose.is_some(), subject.feet.length() < 9.0);
            assert!(
                pose.is_none_or(|it| it.position.is_finite() && it.rotation.is_normalized()),
                "{pose:?}"
            );
        }
    }
}
