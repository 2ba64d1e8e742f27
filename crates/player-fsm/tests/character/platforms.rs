//! Riding, hanging from and leaving things that move.

use player_fsm::ledge_core::rapier::collider_id;
use player_fsm::ledge_core::{Carry, ColliderState, Pose};

use crate::harness::*;

/// Sways and turns, starting gently.
fn dance(time: f32) -> Pose {
    let clock = time * time / (time + 0.5);
    Pose { position: vec3(1.0, 0.5, 0.3) * (1.2 * clock).sin(), rotation: yawed(40.0 * clock) }
}

fn deck(sim: &Sim) -> ColliderBuilder {
    sim.box_between([-4.0, -0.4, -4.0], [4.0, 0.0, 4.0])
}

#[rstest]
fn a_rider_keeps_its_spot_and_heading(
    #[values(Drive::Velocity, Drive::Transform, Drive::StaticTransform)] drive: Drive,
) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        let deck = sim.platform(drive, deck(&sim), dance);
        sim.place(Vec3::X * 2.0);
        sim.watch(5.0, |sim| {
            assert_eq!(
                (sim.state(), sim.character.parent()),
                (State::Idle, Some(collider_id(deck)))
            );
            near_point(dance(sim.time).to_local(sim.feet()), Vec3::X * 2.0, 0.025);
            near_point(sim.character.heading(), dance(sim.time).rotation * Vec3::Z, 0.01);
        });
    });
}

#[rstest]
fn the_parent_is_kept_from_hang_through_climb(
    #[values(Drive::Velocity, Drive::Transform, Drive::StaticTransform)] drive: Drive,
) {
    everywhere(|conditions| {
        let (mut sim, pose) = (Sim::dropped(conditions), |time: f32| dance((time - 0.6).max(0.0)));
        sim.allowed_overlap = 0.02;
        let deck =
            sim.platform(drive, sim.box_between([-2.0, TOP - 2.0, FACE], [2.0, TOP, 4.0]), pose);
        sim.hang();
        sim.watch(3.0, |sim| {
            near_point(pose(sim.time).to_local(sim.feet()), HANGING, 0.02);
            near_point(
                pose(sim.time).to_local(sim.hands()[0]),
                vec3(0.22, TOP, FACE + 0.035),
                0.02,
            );
        });
        sim.input.climb = true;
        sim.watch(1.5, |sim| assert_eq!(sim.character.parent(), Some(collider_id(deck))));
        near_point(pose(sim.time).to_local(sim.feet()), vec3(0.0, TOP, FACE + RADIUS), 0.02);
    });
}

#[rstest]
fn a_wall_jump_owes_no_height_to_the_lift_that_was_left(#[values(3.0, -3.0)] speed: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.tune(|settings| settings.wall_jump.enabled = true);
        sim.block([-5.0, -50.0, FACE], [5.0, 50.0, 4.0]);
        let lift = sim.box_between([-4.0, -0.4, -4.0], [4.0, 0.0, FACE - 0.05]);
        sim.platform(Drive::Velocity, lift, move |time| at(Vec3::Y * speed * time));
        sim.input.movement = Vec3::Z;
        sim.run(0.5);
        sim.input.jump = true;
        sim.run(0.2);
        sim.input.jump = false;
        sim.run(0.1);
        let start = sim.feet();
        sim.input.jump = true;
        near(sim.peak(0.35), start.y + 1.1, 0.01);
    });
}

#[rstest]
fn a_jump_inherits_the_set_share_of_velocity(
    #[values(Drive::Velocity, Drive::Transform)] drive: Drive,
    #[values(1.0, 0.0)] share: f32,
) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.tune(|settings| settings.contact.inherit_factor = share);
        sim.platform(drive, deck(&sim), |time| at(Vec3::X * 3.0 * time));
        sim.run(0.5);
        sim.input.jump = true;
        sim.stay(State::Jump, 0.2);
        near(sim.feet().x, 3.0 * (0.5 + share * 0.2), 0.005);
        sim.run(1.0);
        if share == 1.0 {
            near(sim.feet().x, 3.0 * sim.time, 0.005);
        }
    });
}

#[rstest]
fn a_fast_lift_neither_throws_nor_drops_its_rider(#[values(6.0, -6.0)] speed: f32) {
    everywhere(|conditions| {
        let height = move |time: f32| speed * (1.0 - time.cos());
        let mut sim = Sim::empty(conditions);
        sim.platform(Drive::Transform, deck(&sim), move |time| at(Vec3::Y * height(time)));
        sim.watch(4.0, |sim| near(sim.feet().y, height(sim.time), 0.02));
        assert_eq!(sim.events.len(), 1);
    });
}

#[rstest]
#[case::without_turning(|state: &mut ColliderState| state.carry = Carry::WithoutTurning, Vec3::NEG_Z * 2.0)]
#[case::never(|state: &mut ColliderState| state.carry = Carry::Never, Vec3::X * 2.0)]
fn a_marker_limits_the_carrying(#[case] mark: fn(&mut ColliderState), #[case] ends_at: Vec3) {
    let mut sim = Sim::empty(USUAL);
    let deck = sim.platform(Drive::Velocity, deck(&sim), |time| Pose {
        rotation: yawed(45.0 * time),
        ..Pose::default()
    });
    sim.amend(deck, mark);
    sim.place(Vec3::X * 2.0);
    sim.stay(State::Idle, 2.0);
    near_point(sim.feet(), ends_at, 0.005);
    near_point(sim.character.heading(), Vec3::Z, 1e-5);
}

#[rstest]
fn a_one_tick_jump_in_rotation_is_not_motion(#[values(State::Idle, State::Hang)] state: State) {
    let pose = |time: f32| Pose { rotation: yawed(20.0 * time), ..Pose::default() };
    let glitched =
        move |time: f32| if (time - 1.0).abs() < 0.005 { pose(time - 3.0) } else { pose(time) };
    let mut sim = Sim::dropped(USUAL);
    sim.platform(
        Drive::Transform,
        sim.box_between([-0.5, TOP - 0.1, FACE], [0.5, TOP, 4.0]),
        glitched,
    );
    if state == State::Idle {
        sim.place(vec3(0.0, TOP, 3.0));
    }
    sim.allowed_overlap = RADIUS;
    sim.run(0.8);
    let spot = pose(sim.time).to_local(sim.feet());
    sim.stay(state, 0.6);
    near_point(pose(sim.time).to_local(sim.feet()), spot, 0.005);
}

#[test]
fn one_long_tick_keeps_the_rider_on_board() {
    let mut sim = Sim::empty(USUAL);
    sim.platform(Drive::Velocity, deck(&sim), |time| at(vec3(20.0, -4.0, 0.0) * time));
    sim.run(0.5);
    let spot = sim.feet() - vec3(20.0, -4.0, 0.0) * sim.time;
    sim.tick_for(0.5);
    sim.stay(State::Idle, 0.2);
    near_point(sim.feet() - vec3(20.0, -4.0, 0.0) * sim.time, spot, 0.005);
}

#[test]
fn a_wall_scrapes_a_rider_off() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.platform(
            Drive::Velocity,
            sim.box_between([-1.0, 0.0, -1.0], [1.0, 1.0, 1.0]),
            |time| at(Vec3::X * 2.0 * time),
        );
        sim.block([1.5, 1.1, -3.0], [1.55, 5.0, 3.0]);
        sim.place(Vec3::Y);
        sim.run(3.0);
        assert!(sim.feet().x < 1.5 && sim.feet().y < 0.01, "{}", sim.feet());
    });
}

#[test]
fn a_conveyor_carries_and_a_pad_launches() {
    let mut sim = Sim::empty(USUAL);
    let belt = sim.block([-1.0, -1.0, -1.0], [1.0, 0.0, 3.0]);
    let pad = sim.block([-1.0, -1.0, 3.0], [1.0, 0.0, 4.0]);
    sim.amend(belt, |state| state.belt = Vec3::Z * 2.0);
    sim.amend(pad, |state| state.launch = vec3(4.0, 15.0, 0.0));
    sim.run(1.0);
    near_point(sim.velocity(), Vec3::Z * 2.0, 0.001);
    sim.until(State::Fall);
    near(sim.peak(1.0), 15.0 * 15.0 / (2.0 * GRAVITY), 0.01);
    near(sim.velocity().x, 4.0, 0.001);
    assert_eq!(sim.count(Event::Launched), 1);
}

#[test]
fn a_wall_stops_a_rider_where_neither_collider_has_a_body() {
    let mut sim = Sim::empty(USUAL);
    let floor = sim.block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    sim.block([-9.0, 0.1, 1.0], [9.0, 3.0, 1.1]);
    sim.until(State::Idle);
    sim.watch(1.0, |sim| {
        let floor = &mut sim.scene.colliders[floor];
        floor.set_translation(floor.translation() + Vec3::Z * 0.05);
        assert!(sim.feet().z < 1.0 - RADIUS - 0.005, "at {}", sim.feet());
    });
    near(sim.feet().z, 1.0 - RADIUS - 0.01, 0.002);
}

#[rstest]
#[case::with_a_jump_kept(vec3(0.0, 2.0, 2.0), |sim: &mut Sim| sim.input.jump = sim.feet().y < 0.4)]
#[case::in_a_dash(Vec3::ZERO, |sim: &mut Sim| sim.input.dash = sim.time > 0.1)]
fn a_pad_fires_whatever_the_character_is_doing(#[case] start: Vec3, #[case] press: fn(&mut Sim)) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.tune(|settings| (settings.dash.enabled, settings.air_jump.enabled) = (true, true));
        sim.block([-1.0, -1.0, -1.0], [1.0, 0.0, 1.5]);
        let pad = sim.block([-1.0, -1.0, 1.5], [1.0, 0.0, 2.5]);
        sim.amend(pad, |state| state.launch = Vec3::Y * 15.0);
        sim.place(start);
        while sim.count(Event::Launched) == 0 {
            assert!(sim.time < 0.6, "{:?}", sim.events);
            press(&mut sim);
            sim.tick();
        }
        let throw = 15.0 / conditions.scale;
        near(sim.peak(throw / GRAVITY + 0.1), throw * throw / (2.0 * GRAVITY), 0.04);
    });
}
