//! Stairs and slopes at a run, in a jump and in a dash.

use crate::harness::*;

const RUN: f32 = 8.0;
const TREAD: f32 = 0.29;
/// Where a flight of stairs begins.
const FOOT: f32 = 3.0;

/// A character that runs at a flight of stairs, with a landing at each end.
fn at_stairs(conditions: Conditions, riser: f32, steps: u8) -> Sim {
    let mut sim = Sim::empty(conditions);
    sim.tune(|settings| (settings.run.enabled, settings.vault.enabled) = (true, true));
    sim.block([-2.0, -9.0, -2.0], [2.0, 0.0, FOOT]);
    for step in 1..=steps {
        let end = if step == steps { 40.0 } else { FOOT + TREAD * f32::from(step) };
        let start = FOOT + TREAD * f32::from(step - 1);
        sim.block([-2.0, -9.0, start], [2.0, riser * f32::from(step), end]);
    }
    (sim.input.movement, sim.input.run) = (Vec3::Z, true);
    sim
}

fn run_to(sim: &mut Sim, z: f32, mut look: impl FnMut(&mut Sim)) {
    while sim.feet().z < z {
        assert!(sim.time < 4.0, "stopped in {} at {}", sim.state(), sim.feet());
        sim.tick();
        look(sim);
    }
}

#[rstest]
fn it_keeps_its_pace_on_stairs_under_a_low_roof(#[values(0.18, -0.18)] riser: f32) {
    everywhere(|conditions| {
        let mut sim = at_stairs(conditions, riser, 16);
        let (length, roof) = (16.0 * TREAD, 2.0 + riser.max(0.0));
        let (end, far_roof) = (FOOT + length, roof + 16.0 * riser);
        sim.prism(&[[FOOT, roof], [end, far_roof], [end, far_roof + 0.2], [FOOT, roof + 0.2]]);
        run_to(&mut sim, FOOT, |_| {});
        let (start, from) = (sim.time, sim.feet().z);
        run_to(&mut sim, end, |sim| assert_eq!(sim.state(), State::Run));
        let pace = (sim.feet().z - from) / (sim.time - start);
        assert!(pace > 0.9 * RUN, "{pace} m/s");
    });
}

#[rstest]
fn a_running_jump_lands_on_stairs_and_goes_on(#[values(-1.5, -0.6, 0.4)] leaps_at: f32) {
    everywhere(|conditions| {
        let mut sim = at_stairs(conditions, 0.18, 30);
        run_to(&mut sim, FOOT + leaps_at, |_| {});
        sim.input.jump = true;
        run_to(&mut sim, FOOT + 7.0, |sim| {
            assert!(sim.velocity().z > RUN / 2.0, "{} at {}", sim.velocity(), sim.feet());
            assert_ne!(sim.state(), State::Vault);
        });
        assert_eq!((sim.state(), sim.count(Event::Jumped(JumpKind::Ground))), (State::Run, 1));
    });
}

#[rstest]
fn a_jump_uphill_leaves_the_slope_at_the_same_level_speed(#[values(25.0, 40.0)] degrees: f32) {
    everywhere(|conditions| {
        let (mut sim, slope) = (Sim::new(conditions), degrees.to_radians());
        sim.tune(|settings| settings.run.enabled = true);
        sim.ramp(1.0, degrees, 20.0);
        (sim.input.movement, sim.input.run) = (Vec3::Z, true);
        sim.run(1.0);
        sim.input.jump = true;
        let rising = (2.0 * GRAVITY * 1.2).sqrt() - RUN * slope.sin();
        let mut clearance = 0.0f32;
        sim.watch(1.5 * rising / GRAVITY, |sim| {
            near(sim.velocity().z, RUN * slope.cos(), 0.05);
            clearance = clearance.max(sim.feet().y - (sim.feet().z - 1.0) * slope.tan());
        });
        near(clearance, rising * rising / (2.0 * GRAVITY), 0.02);
    });
}

#[rstest]
fn an_air_dash_keeps_the_soles_out_of_rising_ground(#[values(10.0, 25.0, 40.0)] degrees: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.tune(|settings| settings.dash.enabled = true);
        sim.ramp(0.5, degrees, 20.0);
        sim.place(Vec3::Y * 0.3);
        sim.input.dash = true;
        sim.watch(0.6, |sim| {
            let ground = (sim.feet().z - 0.5) * degrees.to_radians().tan();
            assert!(sim.feet().y > ground - 0.02, "{} under {ground}", sim.feet());
        });
        assert!(sim.character.is_grounded() && sim.feet().z > 2.0, "{}", sim.feet());
    });
}

#[rstest]
#[case::too_low(1.03, false)]
#[case::just_high_enough(1.12, true)]
fn a_crouch_takes_a_step_under_a_roof_only_if_it_fits(#[case] gap: f32, #[case] fits: bool) {
    for hz in [20.0, 50.0, 60.0, 144.0, 240.0] {
        for stuff in [Stuff::Boxes, Stuff::Meshes] {
            let mut sim = Sim::new(Conditions { hz, stuff, ..USUAL });
            sim.tune(|settings| settings.crouch.enabled = true);
            sim.block([-5.0, 0.29 + gap, 1.0], [5.0, 3.0, 9.0]);
            sim.block([-5.0, 0.0, 3.0], [5.0, 0.29, 9.0]);
            (sim.input.crouch, sim.input.movement) = (true, Vec3::Z);
            sim.run(3.0);
            assert_eq!(sim.feet().z > 3.0, fits, "{} at {hz} Hz on {stuff:?}", sim.feet());
            near(sim.feet().y, if fits { 0.29 } else { 0.0 }, 0.005);
        }
    }
}

#[rstest]
fn a_jump_from_any_stair_keeps_its_pace(#[values(20.0, 30.0, 60.0)] hz: f32) {
    for leaps_at in (0..24).map(|step| 1.5 + 0.13 * step as f32) {
        let mut sim = at_stairs(Conditions { hz, ..USUAL }, 0.19, 40);
        run_to(&mut sim, FOOT + leaps_at, |_| {});
        sim.input.jump = true;
        sim.watch(0.6, |sim| {
            assert!(sim.velocity().z > RUN / 2.0, "from {leaps_at}, at {}", sim.feet())
        });
    }
}

#[rstest]
fn a_bevel_does_not_add_to_the_drop_of_a_stair(#[values(0.0, 0.1, 0.2, 0.3)] start: f32) {
    let fastest_drop = |bevel: f32| {
        let (mut sim, side, mut fastest) = (Sim::empty(USUAL), 0.44, 0.0_f32);
        sim.tune(|settings| settings.dash.enabled = true);
        sim.block([-2.0, -9.0, -2.0], [2.0, 0.0, start + 0.1]);
        let outline = [[0.0, 0.0], [side - bevel, 0.0], [side, -bevel], [side, -1.0], [0.0, -1.0]];
        for step in (0..12).map(|step| step as f32 * side) {
            let corners = |x| outline.map(|[z, y]| vec3(x, y - step, start + z + step));
            sim.add(ColliderBuilder::convex_hull(&[corners(-2.0), corners(2.0)].concat()).unwrap());
        }
        sim.until(State::Idle);
        (sim.input.movement, sim.input.dash) = (Vec3::Z, true);
        sim.watch(0.22, |sim| fastest = fastest.max(-sim.velocity().y));
        fastest
    };
    let [square, bevelled] = [0.0, 0.1].map(fastest_drop);
    assert!(bevelled < 1.05 * square, "{bevelled} m/s against {square}");
}
