//! Whatever a jump's hands reach can be got onto.

use crate::harness::*;

/// Too high to land on and too low to hang from.
const CHEST_OF_A_JUMP: f32 = 1.78;

/// A character that jumps at a block, pushing toward it, with climb down if it `climbs`.
fn leap_at(conditions: Conditions, top: f32, tag: u128, climbs: bool) -> Sim {
    let mut sim = Sim::new(conditions);
    sim.add(sim.box_between([-5.0, 0.0, FACE], [5.0, top, 30.0]).user_data(tag));
    sim.tune(|settings| settings.hang.enabled = false);
    sim.until(State::Idle);
    sim.tune(|_| {});
    sim.events.clear();
    (sim.input.movement, sim.input.jump, sim.input.climb) = (Vec3::Z, true, climbs);
    sim
}

#[test]
fn no_height_in_reach_is_a_dead_one() {
    everywhere(|conditions| {
        for top in (50..=300).step_by(5).map(|centimetres| centimetres as f32 / 100.0) {
            let mut sim = leap_at(conditions, top, 0, true);
            sim.run(2.2);
            near(sim.feet().y, top, 0.005);
        }
    });
}

#[test]
fn a_mantle_is_a_climb_that_starts_from_the_air() {
    everywhere(|conditions| {
        let mut sim = leap_at(conditions, CHEST_OF_A_JUMP, 0, true);
        sim.until(State::Climb);
        sim.input = Input::default();
        near(sim.until(State::Idle), Settings::default().mantle.seconds, 1.01 / conditions.hz);
        assert_eq!(sim.events, [Event::Jumped(JumpKind::Ground), Event::Climbing, Event::Climbed]);
    });
}

#[rstest]
#[case::as_it_comes(0, true, true, true)]
#[case::not_asked_for(0, false, true, false)]
#[case::switched_off(0, true, false, false)]
#[case::marked_no_hold(NO_HOLD, true, true, false)]
#[case::marked_hang_only(HANG_ONLY, true, true, false)]
fn a_mantle_obeys_the_input_the_switch_and_the_marks(
    #[case] tag: u128,
    #[case] climbs: bool,
    #[case] is_enabled: bool,
    #[case] gets_up: bool,
) {
    let mut sim = leap_at(USUAL, CHEST_OF_A_JUMP, tag, climbs);
    sim.tune(|settings| settings.mantle.enabled = is_enabled);
    sim.run(1.5);
    near(sim.feet().y, if gets_up { CHEST_OF_A_JUMP } else { 0.0 }, 0.005);
}

#[rstest]
#[case::a_lip_to_mantle(CHEST_OF_A_JUMP, 0, true)]
#[case::a_marked_one(CHEST_OF_A_JUMP, NO_HOLD, false)]
#[case::one_to_hang_from(2.6, 0, false)]
fn a_mantle_is_offered_where_it_would_work(
    #[case] top: f32,
    #[case] tag: u128,
    #[case] is_offered: bool,
) {
    let mut sim = leap_at(USUAL, top, tag, false);
    sim.watch(1.5, |sim| sim.input.climb = sim.character.can_mantle());
    assert_eq!(sim.count(Event::Climbed), usize::from(is_offered));
}

#[test]
fn a_jump_that_clears_the_lip_is_not_cut_short_by_a_mantle() {
    let mut sim = leap_at(USUAL, 1.0, 0, true);
    near(sim.peak(1.0), 1.2, 0.01);
    assert_eq!(sim.count(Event::Climbing), 0);
}

#[rstest]
fn a_leap_that_clips_a_lip_lands_on_it_or_catches_it(
    #[values(20.0, 45.0, 60.0, 144.0)] hz: f32,
    #[values(Stuff::Boxes, Stuff::Meshes)] stuff: Stuff,
) {
    // It has come 1.7 m when its hands pass the lip, and reaches 0.5 m further.
    for gap in (0..56).map(|step| 0.5 + 0.03 * step as f32) {
        let mut sim = Sim::empty(Conditions { hz, stuff, ..USUAL });
        sim.block([-5.0, -20.0, gap], [5.0, -1.0, 30.0]);
        sim.input.movement = Vec3::Z;
        sim.run(1.2);
        assert!(sim.feet().y > -3.0, "fell from {gap} m away: {:?}", sim.events);
    }
}
