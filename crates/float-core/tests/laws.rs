//! Sizing against the geometry, and the lift laws against their differential equations.

use float_core::{BodySize, Lift};
use proptest::{num::f32::ANY, prelude::*, test_runner::*};
use rstest::rstest;

fn spring(damping_ratio: f32) -> Lift {
    Lift::Spring { frequency: 3.0, damping_ratio }
}

/// The error left after closing 0.3 m for `ticks` ticks of `dt`.
fn error_after(lift: Lift, ticks: u32, dt: f32) -> f32 {
    let advance = |(error, speed), _| {
        let step = lift.step(error, speed, dt);
        (error - step.rise, step.speed)
    };
    (0..ticks).fold((0.3, 0.0), advance).0
}

#[rstest]
#[case::default_step(1.6, 0.3, None, None, [0.4, 1.6, 0.3])]
#[case::set_step(1.8, 0.3, None, Some(0.2), [0.2, 1.8, 0.3])]
#[case::raised_centre(1.6, 0.3, Some(0.9), None, [0.5, 1.7, 0.3])]
#[case::capped_radius(1.6, 2.0, None, None, [0.4, 1.6, 0.6])]
fn the_capsule_floats_a_step_above_the_soles(
    #[case] height: f32,
    #[case] radius: f32,
    #[case] centre_height: Option<f32>,
    #[case] step_height: Option<f32>,
    #[case] want: [f32; 3],
) {
    let mut size = BodySize::new(height, radius);
    (size.centre_height, size.step_height) = (centre_height, step_height);
    let capsule = size.capsule();
    let got = [capsule.underside(), capsule.crown(), capsule.radius];
    assert!(got.iter().zip(want).all(|(got, want)| (got - want).abs() < 1e-6), "{got:?}");
}

#[rstest]
#[case::crouch(1.2, 1.2)]
#[case::no_shorter_than_a_ball(0.1, 1.05)]
#[case::never_taller(3.0, 1.8)]
fn lowering_moves_the_crown_alone(#[case] asked: f32, #[case] crown: f32) {
    let capsule = BodySize::default().capsule().lowered_to(asked);
    assert!((capsule.crown() - crown).abs() < 1e-6);
    assert!((capsule.underside() - 0.45).abs() < 1e-6);
}

#[rstest]
fn the_classic_law_decays_exponentially(#[values(1, 2, 6, 24)] ticks: u32) {
    let got = error_after(Lift::default(), ticks, 0.1 / ticks as f32);
    assert!((got - 0.3 * (-2.5f32).exp()).abs() < 1e-6);
}

#[rstest]
fn the_spring_follows_its_equation(
    #[values(0.0, 0.3, 1.0, 2.5)] damping_ratio: f32,
    #[values(1, 10, 120)] ticks: u32,
) {
    let (omega, dt) = (3.0 * std::f64::consts::TAU, 1e-6);
    let (mut error, mut speed) = (0.3, 0.0);
    for _ in 0..500_000 {
        speed += (omega * omega * error - 2.0 * f64::from(damping_ratio) * omega * speed) * dt;
        error -= speed * dt;
    }
    let got = error_after(spring(damping_ratio), ticks, 0.5 / ticks as f32);
    assert!((f64::from(got) - error).abs() < 1e-4, "{got} against {error}");
}

#[rstest]
fn a_huge_tick_settles(
    #[values(Lift::default(), spring(0.5), spring(1.0), spring(9.0))] lift: Lift,
) {
    assert!(error_after(lift, 1, 1000.0).abs() < 1e-6);
}

#[test]
fn any_numbers_give_finite_answers() {
    let seeded = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut runner = TestRunner::new_with_rng(Config::with_cases(5000), seeded);
    let outcome = runner.run(&[ANY; 5], |[a, b, c, d, e]| {
        for lift in [Lift::Classic { gain: a }, Lift::Spring { frequency: a, damping_ratio: b }] {
            let step = lift.step(c, d, e);
            prop_assert!(step.rise.is_finite() && step.speed.is_finite());
        }
        let mut size = BodySize::new(a, b);
        (size.centre_height, size.step_height) = (Some(c), Some(d));
        let capsule = size.capsule().lowered_to(e);
        prop_assert!(capsule.crown().is_finite() && capsule.radius > 0.0);
        prop_assert!(capsule.half_spine >= 0.0);
        Ok(())
    });
    outcome.unwrap();
}
