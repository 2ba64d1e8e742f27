//! Climbs and lowerings under a roof that only a crouch fits.

use crate::harness::*;

fn under_a_roof(mut sim: Sim, top: f32, gap: f32, crawls: bool) -> Sim {
    sim.tune(|settings| settings.crawl.enabled = crawls);
    sim.block([-5.0, top + gap, FACE], [5.0, 9.0, 4.0]);
    sim
}

#[rstest]
fn a_climb_ends_in_a_crouch_and_a_lowering_starts_from_it(#[values(1.15, 1.7)] gap: f32) {
    everywhere(|conditions| {
        let mut sim = under_a_roof(Sim::hanging(conditions, [-5.0, 5.0]), TOP, gap, true);
        sim.tick();
        sim.tap(|input| &mut input.climb);
        sim.until(State::Crouch);
        sim.stay(State::Crouch, 0.5);
        near_point(sim.feet(), vec3(0.0, TOP, FACE + RADIUS), 0.01);
        sim.tap(|input| &mut input.release);
        sim.hang();
        near_point(sim.feet(), HANGING, 0.01);
        let told = sim.told(&["crouched", "climbing", "climbed", "lowering", "stood_up"]);
        assert_eq!(told, ["crouched", "climbing", "climbed", "lowering", "stood_up"]);
    });
}

#[rstest]
#[case::switched_off(1.4, false)]
#[case::too_low(1.0, true)]
fn otherwise_the_way_is_blocked(#[case] gap: f32, #[case] crawls: bool) {
    let mut sim = under_a_roof(Sim::hanging(USUAL, [-5.0, 5.0]), TOP, gap, crawls);
    sim.tick();
    sim.input.climb = true;
    sim.stay(State::Hang, 0.5);
    assert!(matches!(sim.character.refusal(), Some(Refusal::PathBlocked { .. })));
}

#[test]
fn a_mantle_crawls_too() {
    let mut sim = under_a_roof(Sim::new(USUAL), 1.75, 1.3, true);
    sim.block([-5.0, 0.0, FACE], [5.0, 1.75, 4.0]);
    sim.run(0.1);
    (sim.input.movement, sim.input.jump, sim.input.climb) = (Vec3::Z, true, true);
    sim.until(State::Crouch);
    near(sim.feet().y, 1.75, 0.002);
}
