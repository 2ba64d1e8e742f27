//! Being pushed, pushing, never sticking, and any way up.

use player_fsm::ledge_core::Capsule;
use player_fsm::ledge_core::rapier::rapier3d::prelude::RevoluteJointBuilder;

use crate::harness::*;

#[test]
fn an_outside_push_is_kept() {
    let mut sim = Sim::new(USUAL);
    sim.tune(|settings| settings.air.control = 0.0);
    sim.until(State::Idle);
    sim.scene.bodies[sim.body].apply_impulse(vec3(3.0, 10.0, 0.0) * 70.0, true);
    sim.stay(State::Fall, 0.4);
    near_point(sim.feet(), vec3(3.0 * 0.4, 10.0 * 10.0 / (2.0 * GRAVITY), 0.0), 0.005);
}

#[test]
fn a_knockback_breaks_a_grip_and_takes_control() {
    everywhere(|conditions| {
        let mut sim = Sim::hanging(conditions, [-5.0, 5.0]);
        sim.character.knock_back(vec3(0.0, 3.0, -4.0) * conditions.scale);
        sim.input.movement = Vec3::Z;
        sim.stay(State::Fall, 0.2);
        near(sim.feet().z, HANGING.z - 4.0 * 0.2, 0.005);
        assert_eq!(
            sim.events[1..],
            [Event::Released(ReleaseCause::Interrupted), Event::KnockedBack]
        );
    });
}

#[rstest]
#[case::known_to_physics(Drive::Velocity, 0.01)]
#[case::moved_by_its_transform(Drive::Transform, 0.01)]
#[case::static_and_so_unforeseen(Drive::StaticTransform, 0.2)]
fn a_moving_wall_pushes(#[case] drive: Drive, #[case] first_overlap: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.platform(drive, sim.box_between([-3.0, 0.0, 1.5], [3.0, 3.0, 1.6]), |time| {
            at(Vec3::NEG_Z * 2.0 * time)
        });
        sim.allowed_overlap = first_overlap;
        sim.run(1.0);
        sim.allowed_overlap = 0.01;
        sim.run(1.0);
        near(sim.feet().z, 1.5 - 2.0 * sim.time - RADIUS - 0.01, 0.01);
        assert_eq!(sim.count(Event::Crushed), 0);
    });
}

#[rstest]
#[case::against_a_wall([-3.0, 0.0, 1.0], [3.0, 3.0, 2.0], Vec3::NEG_Z * 1.6)]
#[case::under_a_press([-3.0, 2.5, -0.9], [3.0, 3.0, 3.0], Vec3::NEG_Y * 1.2)]
fn a_squeeze_fires_crushed_once(
    #[case] min: [f32; 3],
    #[case] max: [f32; 3],
    #[case] travel: Vec3,
) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.allowed_overlap = RADIUS;
        sim.block([-3.0, 0.0, -2.0], [3.0, 3.0, -1.0]);
        sim.platform(Drive::Velocity, sim.box_between(min, max), move |time| {
            at(travel * time.min(1.0))
        });
        sim.run(0.6);
        assert_eq!(sim.count(Event::Crushed), 0);
        sim.run(1.0);
        assert_eq!(sim.count(Event::Crushed), 1);
    });
}

#[rstest]
#[case::a_light_crate(1.0, true)]
#[case::a_heavy_crate(40.0, true)]
#[case::too_heavy(1000.0, false)]
fn it_pushes_loose_bodies_within_a_tenth_of_its_speed(#[case] mass: f32, #[case] moves: bool) {
    let mut sim = Sim::new(USUAL);
    sim.allowed_overlap = 0.03;
    let crate_ =
        sim.loose(vec3(0.0, 0.45, 2.0), ColliderBuilder::cuboid(1.5, 0.45, 1.0).mass(mass));
    sim.input.movement = Vec3::Z;
    sim.watch(2.0, |sim| assert!(sim.scene.bodies[crate_].linvel().z < 5.5));
    assert_eq!(sim.scene.bodies[crate_].translation().z > 4.0, moves);
}

#[test]
fn it_weighs_down_a_see_saw_and_stays_on_it() {
    let mut sim = Sim::new(USUAL);
    let plank = sim.loose(Vec3::Y, ColliderBuilder::cuboid(0.6, 0.05, 3.0).mass(30.0));
    let stand = sim.scene.bodies.insert(RigidBodyBuilder::fixed().translation(Vec3::Y));
    sim.scene.joints.insert(stand, plank, RevoluteJointBuilder::new(Vec3::X), true);
    sim.place(vec3(0.0, 1.05, 2.0));
    sim.stay(State::Idle, 3.0);
    let low_end = sim.scene.bodies[plank].position() * vec3(0.0, -0.05, 3.0);
    near(low_end.y, 0.0, 0.02);
}

#[rstest]
fn it_slips_off_a_rim_even_while_pushing_at_it(#[values(0.16, 0.2, 0.28)] off: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.tune(|settings| settings.hang.enabled = false);
        sim.block([-5.0, 0.0, off], [5.0, 3.0, 5.0]);
        sim.place(Vec3::Y * 3.0);
        sim.run(0.3);
        sim.input.movement = Vec3::Z;
        assert!(sim.until(State::Idle) < 1.0);
    });
}

#[rstest]
#[case::a_wide_trough(50.0, 50.0)]
#[case::a_narrow_one(78.0, 78.0)]
#[case::a_slope_against_a_wall(60.0, 90.0)]
fn it_walks_and_jumps_in_a_wedge(#[case] near_side: f32, #[case] far_side: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        for run in [-9.0 / near_side.to_radians().tan(), 9.0 / far_side.to_radians().tan() + 1e-3] {
            sim.prism(&[
                [0.0, 0.0],
                [run, 9.0],
                [20f32.copysign(run), 9.0],
                [20f32.copysign(run), 0.0],
            ]);
        }
        sim.place(vec3(0.0, 3.0, -0.32));
        sim.run(2.0);
        let bottom = sim.feet();
        sim.watch(0.5, |sim| near_point(sim.feet(), bottom, 0.01));
        sim.input.movement = Vec3::X;
        sim.run(0.6);
        assert!(sim.feet().x > 1.5, "{}", sim.feet());
        sim.input.jump = true;
        near(sim.peak(0.5), bottom.y + 1.2, 0.1);
    });
}

#[test]
fn it_slips_off_another_character() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.add(
            ColliderBuilder::capsule_y(0.375, RADIUS)
                .translation(Vec3::Y * 1.125)
                .user_data(CHARACTER),
        );
        sim.place(Vec3::Y * 2.5);
        assert!(sim.until(State::Idle) < 1.5);
        near(sim.feet().y, 0.0, 0.002);
    });
}

#[test]
fn two_characters_that_meet_head_on_do_not_overlap() {
    let mut sim = Sim::new(Conditions { hz: 30.0, ..USUAL });
    let capsule =
        Capsule { spine: sim.tuning.capsule().spine(Vec3::ZERO, Vec3::Y), radius: RADIUS };
    let (body, _) = sim.scene.add_character(Vec3::Z * 4.1, capsule);
    let mut other = Character::default();
    sim.input.movement = Vec3::Z;
    sim.watch(2.0, |sim| {
        let moment = Moment::new(
            sim.scene.bodies[body].translation(),
            sim.scene.bodies[body].linvel(),
            Vec3::Y,
            1.0 / 30.0,
        );
        let command = other.tick(
            &moment,
            &Input::moving(Vec3::NEG_Z),
            &sim.tuning,
            &mut sim.scene.world(Some(body), &sim.notes),
        );
        sim.scene.bodies[body].set_linvel(command.velocity, true);
    });
    near(sim.scene.bodies[body].translation().z - sim.feet().z, 2.0 * RADIUS + 0.01, 0.01);
}

#[rstest]
#[case::in_the_floor(vec3(9.0, -1.2, 0.0))]
#[case::in_a_block(vec3(1.0, 0.0, 0.0))]
#[case::between_two_blocks(vec3(0.0, 0.0, 0.0))]
fn it_gets_out_when_spawned_inside(
    #[case] feet: Vec3,
    #[values(Stuff::Boxes, Stuff::Hulls)] stuff: Stuff,
) {
    let mut sim = Sim::new(Conditions { stuff, ..USUAL });
    sim.block([-3.0, 0.0, -3.0], [0.0, 3.0, 3.0]);
    sim.block([0.0, 0.0, -3.0], [3.0, 3.0, 3.0]);
    sim.place(feet);
    sim.until(State::Idle);
    sim.run(0.5);
    assert_eq!(sim.count(Event::Freed), 1);
    assert!(sim.feet().y > -0.001);
}

#[test]
fn it_walks_round_a_small_planet() {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.add(ColliderBuilder::ball(4.0));
        sim.place(Vec3::Y * 4.0);
        sim.run(0.2);
        sim.watch(std::f32::consts::PI * 4.0 / 5.0, |sim| {
            (sim.up, sim.input.movement) =
                (sim.feet().normalize(), Vec3::X.cross(sim.feet().normalize()));
            assert!(sim.character.is_grounded());
            near(sim.feet().length(), 4.0, 0.02);
        });
        near_point(sim.feet(), Vec3::NEG_Y * 4.0, 0.7);
    });
}

#[test]
fn a_gravity_switch_lands_it_on_the_ceiling() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([-9.0, 6.0, -9.0], [9.0, 7.0, 9.0]);
        sim.until(State::Idle);
        sim.up = Vec3::NEG_Y;
        sim.run(2.0);
        assert_eq!(sim.state(), State::Idle);
        near_point(sim.feet(), Vec3::Y * 6.0, 0.3);
        near_point(sim.character.heading(), Vec3::Z, 0.001);
    });
}

#[rstest]
fn a_gravity_switch_does_not_swing_it_through_a_post(#[values(-1.0, 1.0)] side: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([side * 0.33, 0.0, -0.05], [side * 0.38, 6.0, 0.05]);
        sim.until(State::Idle);
        sim.up = vec3(side, 1.5, 0.0);
        sim.watch(0.15, |sim| assert!(sim.feet().x * side < 0.0, "{}", sim.feet()));
    });
}

#[test]
fn it_climbs_with_any_way_up() {
    let turn = Quat::from_axis_angle(vec3(1.0, 2.0, 3.0).normalize(), 2.2);
    let mut sim = Sim::empty(USUAL);
    sim.add(
        ColliderBuilder::cuboid(5.0, 2.0, 2.0)
            .translation(turn * vec3(0.0, TOP - 2.0, FACE + 2.0))
            .rotation(turn.to_scaled_axis()),
    );
    sim.place(turn * vec3(0.0, HANGING.y + 0.5, 0.0));
    (sim.up, sim.character) = (turn * Vec3::Y, Character::new(turn * Vec3::Z));
    sim.hang();
    sim.input.climb = true;
    sim.until(State::Idle);
    near_point(sim.feet(), turn * vec3(0.0, TOP, FACE + RADIUS), 0.005);
}

#[rstest]
#[case::weight(vec3(0.0, -0.5, 0.0), Vec3::ZERO)]
#[case::push(vec3(0.0, 1.0, 2.32), Vec3::Z)]
fn it_bears_on_a_loose_body_as_hard_at_any_rate(
    #[case] place: Vec3,
    #[case] movement: Vec3,
    #[values(20.0, 60.0, 240.0)] hz: f32,
) {
    let mut sim = Sim::empty(Conditions { hz, ..USUAL });
    sim.block([-9.0, -2.0, -9.0], [9.0, if movement == Vec3::ZERO { -1.0 } else { 0.0 }, 9.0]);
    sim.loose(place, ColliderBuilder::cuboid(2.0, place.y.abs(), 2.0).mass(5000.0));
    sim.input.movement = movement;
    sim.run(1.0);
    let mut impulse = Vec3::ZERO;
    sim.watch(1.0, |sim| {
        impulse += sim.command.as_ref().unwrap().pushes().iter().map(|it| it.impulse).sum::<Vec3>()
    });
    let contact = Settings::default().contact;
    let force = if movement == Vec3::ZERO { contact.weight } else { contact.push_force };
    near_point(impulse, movement.normalize_or(Vec3::NEG_Y) * force, 0.01 * force);
}

#[test]
fn release_does_not_cancel_a_knockback() {
    let mut sim = Sim::empty(USUAL);
    sim.character.knock_back(vec3(0.0, 3.0, -4.0));
    (sim.input.movement, sim.input.release) = (Vec3::Z, true);
    sim.run(0.2);
    near(sim.feet().z, -4.0 * 0.2, 0.005);
}

#[test]
fn a_body_deep_in_a_large_solid_is_freed() {
    let mut sim = Sim::empty(USUAL);
    sim.block([-9.0, 0.0, -9.0], [9.0, 10.0, 9.0]);
    sim.place(Vec3::Y * 6.0);
    sim.allowed_overlap = f32::INFINITY;
    sim.run(1.0);
    assert_eq!(sim.count(Event::Freed), 1);
    near_point(sim.feet(), Vec3::Y * 10.0, 0.01);
}
