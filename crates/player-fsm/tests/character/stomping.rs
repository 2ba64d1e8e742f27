//! Ground pounds and bounces.

use player_fsm::ledge_core::rapier::collider_id;

use crate::harness::*;

fn over(conditions: Conditions, height: f32) -> Sim {
    let mut sim = Sim::new(conditions);
    sim.tune(|settings| (settings.stomp.enabled, settings.air_jump.enabled) = (true, true));
    sim.place(Vec3::Y * height);
    sim
}

#[test]
fn a_stomp_hovers_plunges_past_a_lip_and_names_what_it_hits() {
    everywhere(|conditions| {
        let mut sim = over(conditions, 6.0);
        let lid = sim.block([-1.0, 0.0, -1.0], [1.0, 0.2, FACE]);
        sim.wall([-5.0, 5.0]);
        sim.input.stomp = true;
        sim.watch(0.15, |sim| near(sim.feet().y, 6.0, 1e-4));
        near(sim.until(State::Idle), 0.03 + 5.8 / 18.0, 0.06);
        assert_eq!(
            sim.told(&["stomping", "grabbed", "stomped", "landed"]),
            ["stomping", "stomped", "landed"]
        );
        assert_eq!(sim.count(Event::Stomped(collider_id(lid))), 1);
    });
}

#[test]
fn too_near_the_ground_it_says_so() {
    let mut sim = over(USUAL, 0.3);
    sim.tap(|input| &mut input.stomp);
    let Some(Refusal::TooLow { measured, allowed: 0.5 }) = sim.character.refusal() else {
        panic!("no refusal")
    };
    near(measured, 0.3, 0.001);
}

#[rstest]
#[case::plain(false, false, 0.8)]
#[case::with_jump_held(true, false, 2.0)]
#[case::out_of_a_stomp(false, true, 2.0)]
fn it_bounces_off_what_is_marked(#[case] jump: bool, #[case] stomp: bool, #[case] height: f32) {
    everywhere(|conditions| {
        let mut sim = over(conditions, 4.0);
        sim.tune(|settings| settings.stomp.enabled = true);
        let head = sim.tagged(BOUNCY, [-0.5, 0.0, -0.5], [0.5, 1.0, 0.5]);
        (sim.input.jump, sim.input.stomp) = (jump, stomp);
        sim.until(State::Jump);
        near(sim.peak(0.45), 1.0 + height, 0.02);
        assert_eq!(sim.count(Event::Bounced(collider_id(head))), 1);
        assert_eq!(sim.told(&["stomped", "landed"]).len(), usize::from(stomp));
    });
}

#[rstest]
fn the_side_of_a_round_head_counts_and_refills_an_air_jump(#[values(0.0, 0.5)] aside: f32) {
    let mut sim = over(USUAL, 4.0);
    let head = sim.add(
        ColliderBuilder::capsule_y(0.5, 0.3).translation(vec3(aside, 0.8, 0.0)).user_data(BOUNCY),
    );
    sim.tap(|input| &mut input.jump);
    while sim.count(Event::Bounced(collider_id(head))) == 0 {
        assert!(sim.time < 3.0);
        sim.tick();
    }
    sim.tap(|input| &mut input.jump);
    assert_eq!(sim.count(Event::Jumped(JumpKind::Air)), 2);
}

#[test]
fn a_stomp_into_water_swims() {
    let mut sim = Sim::sea(USUAL, 9.0);
    sim.tune(|settings| settings.stomp.enabled = true);
    sim.place(Vec3::Y * 3.0);
    sim.tap(|input| &mut input.stomp);
    sim.until(State::Swim);
    assert_eq!(sim.told(&["stomping", "stomped"]), ["stomping"]);
}
