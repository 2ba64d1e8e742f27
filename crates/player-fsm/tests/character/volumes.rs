//! Ice and mud, wind, gravity and speed shares, and the glide that rides the wind.

use player_fsm::ledge_core::{ColliderState, MaterialId};

use crate::harness::*;
use crate::places::*;

const ALL_ROUND: [[f32; 3]; 2] = [[-40.0, -1.0, -40.0], [40.0, 60.0, 40.0]];

fn on_ground(conditions: Conditions, amend: fn(&mut ColliderState)) -> Sim {
    let mut sim = Sim::empty(conditions);
    let floor = sim.block([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]);
    sim.amend(floor, amend);
    sim.run(0.1);
    sim
}

fn filled(conditions: Conditions, volumes: &[Volume]) -> Sim {
    let mut sim = Sim::new(conditions);
    sim.tune(|settings| settings.glide.enabled = true);
    for &volume in volumes {
        sim.volume(ALL_ROUND[0], ALL_ROUND[1], volume);
    }
    sim
}

#[test]
fn grip_scales_braking_and_leaves_the_top_speed() {
    everywhere(|conditions| {
        let mut sim = on_ground(conditions, |state| state.grip = 0.1);
        sim.input.movement = Vec3::Z;
        sim.run(1.3);
        near(sim.pace(0.2).z, 5.0, 0.005);
        let start = sim.feet().z;
        sim.input.movement = Vec3::ZERO;
        sim.until(State::Idle);
        near(sim.feet().z - start, 5.0 * 0.08 / 2.0 / 0.1, 0.01);
    });
}

#[rstest]
#[case::mud(|state: &mut ColliderState| state.speed_factor = 0.4, 2.0)]
#[case::no_grip(|state: &mut ColliderState| state.grip = -1.0, 0.3)]
#[case::no_number(|state: &mut ColliderState| (state.grip, state.speed_factor) = (f32::NAN, f32::NAN), 0.0)]
fn a_surface_sets_the_pace(#[case] amend: fn(&mut ColliderState), #[case] speed: f32) {
    let mut sim = on_ground(USUAL, amend);
    sim.input.movement = Vec3::Z;
    sim.run(1.0);
    near(sim.pace(1.0).z, speed, 0.02);
}

#[test]
fn a_landing_names_the_material() {
    let sim = on_ground(USUAL, |state| state.material = MaterialId::named("Wood "));
    let Event::Landed { material, .. } = sim.events[0] else { panic!("{:?}", sim.events) };
    assert_eq!(material, MaterialId::named("wood"));
    assert_ne!(material, MaterialId::named("wool"));
    assert_eq!(MaterialId::named(" "), MaterialId::NONE);
}

#[rstest]
#[case(&[0.5], 2.5)]
#[case(&[0.5, 0.8, 0.5], 2.5)]
#[case(&[0.5, 3.0, 2.0], 7.5)]
fn speed_shares_that_overlap_do_not_pile_up(#[case] shares: &[f32], #[case] speed: f32) {
    let mire = |&share: &f32| {
        let mut volume = Volume::default();
        volume.speed_factor = share;
        volume
    };
    let mut sim = filled(USUAL, &shares.iter().map(mire).collect::<Vec<_>>());
    sim.input.movement = Vec3::Z;
    sim.run(0.5);
    near(sim.pace(0.5).z, speed, 0.005);
}

#[test]
fn winds_add_up_push_a_walker_and_take_a_faller_along() {
    everywhere(|conditions| {
        let mut sim =
            filled(conditions, &[Volume::wind(Vec3::X * 4.0), Volume::wind(Vec3::Z * 2.0)]);
        sim.run(0.2);
        near_point(sim.pace(0.5), vec3(4.0, 0.0, 2.0) * 0.25, 0.005);
        sim.place(Vec3::Y * 50.0);
        sim.run(1.0);
        near_point(sim.velocity().with_y(0.0), vec3(4.0, 0.0, 2.0) * (1.0 - (-1.5f32).exp()), 0.03);
    });
}

#[rstest]
#[case::still_air(Vec3::ZERO, Vec3::ZERO, vec3(0.0, -2.0, 0.0))]
#[case::steered(Vec3::ZERO, Vec3::X, vec3(6.5, -2.0, 0.0))]
#[case::updraught(Vec3::Y * 7.0, Vec3::ZERO, vec3(0.0, 5.0, 0.0))]
#[case::into_the_wind(Vec3::NEG_X * 4.0, Vec3::X, vec3(2.5, -2.0, 0.0))]
fn a_glide_sinks_steers_and_rides_the_wind(
    #[case] wind: Vec3,
    #[case] stick: Vec3,
    #[case] velocity: Vec3,
) {
    everywhere(|conditions| {
        let mut sim = filled(conditions, &[Volume::wind(wind)]);
        sim.place(Vec3::Y * 30.0);
        sim.run(0.5);
        (sim.input.glide, sim.input.movement) = (true, stick);
        sim.stay(State::Glide, 1.5);
        near_point(sim.pace(0.5), velocity, 0.01);
        sim.input.glide = false;
        sim.stay(State::Fall, 0.2);
    });
}

#[test]
fn a_glide_waits_for_the_apex_and_catches_a_lip() {
    everywhere(|conditions| {
        let mut sim = filled(conditions, &[]);
        sim.block([-5.0, 0.0, 4.0], [5.0, 2.4, 9.0]);
        sim.run(0.1);
        (sim.input.jump, sim.input.glide, sim.input.movement) = (true, true, Vec3::Z);
        near(sim.peak(0.5), 1.2, 0.02);
        sim.hang();
        assert_eq!(sim.told(&["gliding", "grabbed"]), ["gliding", "grabbed"]);
    });
}

#[test]
fn there_is_no_glide_by_default_or_with_full_hands() {
    for (mut sim, refusal) in
        [(Sim::new(USUAL), None), (filled(USUAL, &[]), Some(Refusal::HandsFull))]
    {
        sim.place(Vec3::Y * 5.0);
        (sim.input.glide, sim.input.holding) = (true, true);
        sim.until(State::Idle);
        assert_eq!((sim.count(Event::Gliding), sim.character.refusal()), (0, refusal));
    }
}

#[test]
fn weak_gravity_makes_the_same_jump_higher() {
    let mut moon = Volume::with_gravity(Gravity::Along(Vec3::NEG_Y));
    moon.gravity_factor = 0.25;
    let mut sim = filled(USUAL, &[moon]);
    sim.run(0.1);
    sim.input.jump = true;
    near(sim.peak(2.0), 4.0 * 1.2, 0.01);
}

#[test]
fn a_volume_turns_gravity_and_the_higher_priority_wins() {
    let mut sideways = Volume::with_gravity(Gravity::Along(Vec3::X));
    sideways.priority = 1;
    let mut sim = Sim::new(USUAL);
    sim.block([6.0, 0.0, -9.0], [7.0, 20.0, 9.0]);
    sim.volume(
        [-9.0, 0.0, -9.0],
        [9.0, 20.0, 9.0],
        Volume::with_gravity(Gravity::Along(Vec3::NEG_Y)),
    );
    let sensor = sim.volume([-9.0, 0.0, -9.0], [9.0, 8.0, 9.0], sideways);
    sim.place(Vec3::Y * 9.0);
    sim.until(State::Idle);
    near(sim.feet().x, 6.0, 0.02);
    sim.scene.remove(sensor);
    sim.run(3.0);
    assert_eq!(sim.command.as_ref().unwrap().up, Vec3::Y);
    near(sim.feet().y, 0.0, 0.002);
}

#[test]
fn it_walks_round_the_nearer_of_two_planets() {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.add(ColliderBuilder::ball(5.0));
        for centre in [Vec3::Y * 30.0, Vec3::ZERO] {
            sim.volume([-40.0; 3], [40.0; 3], Volume::with_gravity(Gravity::Toward(centre)));
        }
        sim.place(Vec3::X * 5.0);
        sim.run(0.2);
        sim.watch(std::f32::consts::PI, |sim| {
            sim.input.movement = sim.character.heading();
            assert!(sim.character.is_grounded());
        });
        near_point(sim.feet(), Vec3::NEG_X * 5.0, 0.7);
    });
}

#[test]
fn a_volume_of_nonsense_changes_nothing() {
    let mut volume = Volume::with_gravity(Gravity::Toward(Vec3::NAN));
    (volume.flow, volume.speed_factor, volume.gravity_factor) =
        (Vec3::INFINITY, f32::NAN, f32::NAN);
    let mut sim = filled(USUAL, &[volume]);
    sim.input.movement = Vec3::Z;
    sim.run(0.5);
    near_point(sim.pace(0.5), Vec3::Z * 5.0, 0.005);
}

#[rstest]
#[case::apart(0.1, 0.1)]
#[case::joined(1.4, HEIGHT)]
fn water_overhead_counts_only_if_it_rests_on_water(#[case] surface: f32, #[case] depth: f32) {
    let mut sim = Sim::new(USUAL);
    sim.volume([-5.0, -1.0, -5.0], [5.0, surface, 5.0], Volume::water());
    sim.volume([-5.0, 1.4, -5.0], [5.0, 5.0, 5.0], Volume::water());
    sim.tick();
    near(sim.character.water_depth(), depth, 0.01);
}
