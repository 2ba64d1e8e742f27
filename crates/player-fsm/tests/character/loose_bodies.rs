//! Loose bodies in water, wind, local gravity and lanes.

use crate::harness::*;
use crate::places::*;

const RATES: [f32; 3] = [20.0, 60.0, 240.0];

fn at_sea(hz: f32, half: Vec3, density: f32) -> (Sim, RigidBodyHandle) {
    let mut sim = Sim::sea(Conditions { hz, ..USUAL }, 6.0);
    sim.place(vec3(30.0, -FLOATING, 30.0));
    let body = sim.loose(Vec3::Y, ColliderBuilder::cuboid(half.x, half.y, half.z).density(density));
    (sim, body)
}

#[rstest]
fn a_plank_floats_level_at_the_draught_of_its_density(#[values(2.0, 300.0, 900.0)] density: f32) {
    for hz in RATES {
        let (mut sim, body) = at_sea(hz, vec3(1.5, 0.2, 0.6), density);
        sim.scene.bodies[body].set_rotation(Quat::from_rotation_x(0.4), true);
        sim.run(12.0);
        sim.watch(1.0, |sim| {
            near(sim.place_of(body).y, 0.2 - 0.4 * density.max(100.0) / 1000.0, 0.01)
        });
        near((*sim.scene.bodies[body].rotation() * Vec3::Y).y.abs(), 1.0, 1e-3);
    }
}

#[test]
fn a_stone_sinks() {
    let (mut sim, body) = at_sea(60.0, Vec3::splat(0.2), 2500.0);
    sim.run(5.0);
    near(sim.place_of(body).y, 0.2 - 6.0, 0.01);
}

#[test]
fn a_raft_takes_up_the_current_and_bears_a_rider_along() {
    for hz in RATES {
        let (mut sim, raft) = at_sea(hz, vec3(1.5, 0.25, 1.5), 300.0);
        sim.notes.volumes.values_mut().for_each(|it| it.flow = Vec3::X);
        sim.run(3.0);
        sim.place(sim.place_of(raft) + Vec3::Y * 0.5);
        sim.character.teleport(Vec3::Z);
        sim.run(4.0);
        near_point(sim.pace(1.0), Vec3::X, 0.02);
        let weight = Settings::default().contact.weight / 9.81;
        near(sim.feet().y, 0.5 - 0.5 * 0.3 - weight / 9000.0, 0.01);
    }
}

#[rstest]
#[case::upward(Gravity::Along(Vec3::Y), 1.0, Vec3::Y)]
#[case::weak(Gravity::Along(Vec3::NEG_Y), 0.25, Vec3::NEG_Y)]
#[case::to_a_planet(Gravity::Toward(vec3(30.0, 20.0, 0.0)), 2.0, Vec3::X)]
fn it_falls_by_the_local_gravity(
    #[case] gravity: Gravity,
    #[case] factor: f32,
    #[case] down: Vec3,
) {
    let (mut sim, mut volume) = (Sim::new(USUAL), Volume::with_gravity(gravity));
    volume.gravity_factor = factor;
    sim.volume([-40.0, 5.0, -40.0], [40.0; 3], volume);
    let body = sim.loose(Vec3::Y * 20.0, ColliderBuilder::ball(0.2));
    sim.run(1.0);
    near_point(sim.place_of(body), Vec3::Y * 20.0 + down * factor * 9.81 / 2.0, 0.05);
}

#[rstest]
#[case::a_crate(15.0, false)]
#[case::a_carton(0.3, true)]
fn a_wind_moves_only_what_is_light(#[case] mass: f32, #[case] moves: bool) {
    let mut sim = Sim::new(USUAL);
    sim.volume([2.0, -1.0, -40.0], [40.0; 3], Volume::wind(Vec3::Z * 8.0));
    let body = sim.loose(vec3(5.0, 0.3, 0.0), ColliderBuilder::cuboid(0.3, 0.3, 0.3).mass(mass));
    sim.run(2.0);
    assert_eq!(sim.place_of(body).z > 0.01, moves);
}

fn in_a_lane(conditions: Conditions) -> Sim {
    let mut sim = Sim::new(conditions);
    sim.lane = Some(Lane::new(Vec3::ZERO, Vec3::Z));
    sim
}

#[rstest]
fn what_is_pushed_off_centre_keeps_to_the_lane(#[values(false, true)] is_a_ball: bool) {
    for hz in RATES {
        let mut sim = in_a_lane(Conditions { hz, ..USUAL });
        let shape = if is_a_ball {
            ColliderBuilder::ball(0.5)
        } else {
            ColliderBuilder::cuboid(0.5, 0.5, 0.5)
        };
        let body = sim.loose(vec3(0.2, 0.5, 2.0), shape.mass(20.0));
        sim.input.movement = Vec3::Z;
        sim.watch(4.0, |sim| near(sim.place_of(body).x, 0.2, 0.01));
        assert!(sim.place_of(body).z > 8.0);
        near_point(*sim.scene.bodies[body].rotation() * Vec3::X, Vec3::X, 0.03);
    }
}

#[test]
fn what_rolls_across_the_lane_goes_on() {
    let mut sim = in_a_lane(USUAL);
    let body = sim.loose(vec3(-3.0, 0.3, 4.0), ColliderBuilder::ball(0.3));
    sim.scene.bodies[body].set_linvel(Vec3::X * 4.0, true);
    sim.run(3.0);
    assert!(sim.place_of(body).x > 3.0);
}

#[test]
fn a_load_that_is_thrown_in_a_turn_comes_back_to_the_lane() {
    let mut sim = in_a_lane(USUAL);
    sim.tune(|it| it.carry.enabled = true);
    let body = sim.loose(vec3(0.0, 0.25, 0.9), ColliderBuilder::cuboid(0.25, 0.25, 0.25).mass(5.0));
    sim.run(0.2);
    sim.tap(|it| &mut it.carry);
    sim.input.movement = Vec3::NEG_Z;
    while sim.character.heading().z > 0.0 {
        assert!(sim.time < 8.0, "stalled at {}", sim.feet());
        sim.tick();
    }
    sim.input.throw = true;
    sim.run(2.0);
    assert_eq!(sim.told(&["threw"]).len(), 1);
    near(sim.place_of(body).x, 0.0, 0.01);
}

#[rstest]
#[case::a_raft(1.5, true)]
#[case::a_crate(0.2, false)]
fn a_swimmer_boards_what_is_heavier_than_it_is(#[case] half: f32, #[case] boards: bool) {
    let (mut sim, _) = at_sea(60.0, vec3(half, 0.25, half), 300.0);
    sim.run(4.0);
    sim.place(vec3(0.0, -FLOATING, -half - 1.0));
    (sim.input.movement, sim.input.climb) = (Vec3::Z, true);
    sim.run(2.0);
    assert_eq!(sim.count(Event::Climbed) == 1, boards);
}

#[test]
fn a_load_with_no_room_to_go_round_leaves_its_carrier_in_the_lane() {
    let mut sim = in_a_lane(USUAL);
    sim.tune(|it| it.carry.enabled = true);
    for x in [-0.7, 0.6] {
        sim.block([x, 0.0, -30.0], [x + 0.1, 4.0, 30.0]);
    }
    let body = sim.loose(vec3(0.0, 0.35, 0.9), ColliderBuilder::cuboid(0.35, 0.35, 0.35).mass(5.0));
    sim.run(0.2);
    sim.tap(|it| &mut it.carry);
    sim.input.movement = Vec3::NEG_Z;
    sim.watch(3.0, |sim| near(sim.feet().x, 0.0, 0.02));
    near(sim.place_of(body).y, 0.58 * HEIGHT, 0.02);
}
