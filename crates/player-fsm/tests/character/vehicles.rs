//! Aboard a fast vehicle of many bodies, everything is as on still ground.

use player_fsm::ledge_core::Pose;

use crate::harness::*;

/// Reaches `velocity` evenly in two seconds.
fn voyage(velocity: Vec3) -> impl Fn(f32) -> Pose + Copy {
    move |time| at(velocity * if time < 2.0 { time * time / 4.0 } else { time - 1.0 })
}

/// A deck in two halves, a cabin, a thin bulkhead behind and a row of posts, each a body.
fn ship(conditions: Conditions, drive: Drive, pose: impl Fn(f32) -> Pose + Copy + 'static) -> Sim {
    let mut sim = Sim::empty(conditions);
    sim.tune(|it| {
        (it.air_jump.enabled, it.dash.enabled, it.spin.enabled) = (true, true, true);
        (it.wall_jump.enabled, it.wall_slide.enabled) = (true, true);
    });
    let parts = [
        ([-9.0, -1.0, -9.0], [9.0, 0.0, 1.0]),
        ([-9.0, -1.0, 1.0], [9.0, 0.0, 9.0]),
        ([-3.0, 0.0, 2.0], [3.0, 2.6, 6.0]),
        ([-9.0, 0.0, -0.7], [9.0, 9.0, -0.5]),
    ];
    let posts = (0..6).map(|at| at as f32 * 0.3).map(|z| ([-0.9, 0.0, z], [-0.8, 1.0, z + 0.1]));
    for (min, max) in parts.into_iter().chain(posts) {
        sim.platform(drive, sim.box_between(min, max), pose);
    }
    sim
}

/// What is pressed, by the seconds since the play began.
type Play = fn(f32, &mut Input);

fn during(time: f32, from: f32, seconds: f32) -> bool {
    (from..from + seconds).contains(&time)
}

const JUMP_BY_THE_BULKHEAD: Play = |time, input| {
    input.movement = if time < 0.3 { Vec3::NEG_Z } else { Vec3::ZERO };
    input.jump = during(time, 0.5, 0.5);
};
const CLIMB_THE_CABIN: Play = |time, input| {
    input.movement = if time < 1.4 { Vec3::Z } else { Vec3::ZERO };
    (input.jump, input.climb) = (during(time, 0.6, 0.7), during(time, 1.6, 0.3));
};
const AIR_MOVES: Play = |time, input| {
    input.movement = if time < 1.0 { Vec3::X } else { Vec3::ZERO };
    input.jump = during(time, 0.1, 0.2) || during(time, 0.4, 0.3);
    (input.dash, input.spin) = (during(time, 0.7, 0.1), during(time, 1.1, 0.1));
};
const WALL_JUMP: Play = |time, input| {
    input.movement = if time < 0.9 { Vec3::NEG_Z } else { Vec3::ZERO };
    input.jump = during(time, 0.3, 0.4) || during(time, 0.8, 0.3);
};

/// The places on the ship that a play passes, and its events.
fn sail(
    conditions: Conditions,
    drive: Drive,
    velocity: Vec3,
    play: Play,
) -> (Vec<Vec3>, Vec<Event>) {
    let mut sim = ship(conditions, drive, voyage(velocity));
    sim.run(2.5);
    let (start, mut places) = (sim.time, Vec::new());
    sim.watch(3.0, |sim| {
        places.push(voyage(velocity)(sim.time).to_local(sim.feet()));
        play(sim.time - start + 0.001, &mut sim.input);
    });
    let without_figures = |event: &Event| match event {
        Event::Landed { .. } => None,
        event => Some(*event),
    };
    (places, sim.events.iter().filter_map(without_figures).collect())
}

#[rstest]
fn a_play_goes_as_it_does_in_harbour(
    #[values(JUMP_BY_THE_BULKHEAD, CLIMB_THE_CABIN, AIR_MOVES, WALL_JUMP)] play: Play,
    #[values(Drive::Velocity, Drive::Transform, Drive::StaticTransform)] drive: Drive,
) {
    let velocities = [Vec3::Z * 50.0, Vec3::Z * -50.0, vec3(21.0, 0.0, 9.0), vec3(-4.0, 9.0, 3.0)];
    for (hz, stuff) in [(60.0, Stuff::Boxes), (50.0, Stuff::Meshes), (240.0, Stuff::Meshes)] {
        let conditions = Conditions { hz, stuff, ..USUAL };
        let (still, events) = sail(conditions, drive, Vec3::ZERO, play);
        for velocity in velocities {
            println!("{conditions:?} at {velocity}");
            let (under_way, events_under_way) = sail(conditions, drive, velocity, play);
            assert_eq!(events_under_way, events);
            under_way.iter().zip(&still).for_each(|(got, want)| near_point(*got, *want, 0.05));
        }
    }
}

#[rstest]
fn a_character_that_appears_on_deck_stays_there(
    #[values(Drive::Velocity, Drive::Transform, Drive::StaticTransform)] drive: Drive,
    #[values(0.0, 1.0)] height: f32,
    #[values(Vec3::Z * 50.0, Vec3::X * -20.0)] velocity: Vec3,
) {
    let (pose, spot) = (voyage(velocity), vec3(6.0, 0.0, 4.0));
    let mut sim = ship(USUAL, drive, pose);
    sim.run(2.5);
    sim.place(pose(sim.time).to_world(spot + Vec3::Y * height));
    sim.character.teleport(Vec3::Z);
    sim.run(1.5);
    near_point(pose(sim.time).to_local(sim.feet()), spot, 0.01);
}

#[rstest]
fn a_thin_wall_ashore_stops_a_rider(
    #[values(Drive::Velocity, Drive::Transform, Drive::StaticTransform)] drive: Drive,
    #[values(false, true)] is_kinematic: bool,
) {
    let mut sim = Sim::empty(Conditions { stuff: Stuff::Meshes, ..USUAL });
    let deck = sim.box_between([-2.0, -1.0, -60.0], [2.0, 0.0, 2.0]);
    sim.platform(drive, deck, voyage(Vec3::Z * 40.0));
    let gantry = sim.box_between([-3.0, 0.2, 60.0], [3.0, 4.0, 60.05]);
    let moored = if is_kinematic { Drive::Transform } else { Drive::StaticTransform };
    sim.platform(moored, gantry, |_| Pose::default());
    sim.run(3.0);
    near(sim.feet().z, 60.0 - RADIUS - 0.01, 0.005);
}

#[rstest]
fn a_fast_hollow_body_pushes_and_does_not_swallow(
    #[values(Drive::Velocity, Drive::Transform, Drive::StaticTransform)] drive: Drive,
    #[values(5.0, 20.0, 35.0)] speed: f32,
    #[values(0.0, 0.11, 0.23, 0.37, 0.49)] phase: f32,
) {
    let mut sim = Sim::empty(Conditions { stuff: Stuff::Meshes, ..USUAL });
    sim.block([-40.0, -1.0, -40.0], [40.0, 0.0, 90.0]);
    let front = move |time: f32| speed * time - 4.0 - phase;
    let lorry = sim.box_between([-3.0, 0.05, -4.0], [3.0, 3.0, 0.0]);
    sim.platform(drive, lorry, move |time| at(Vec3::Z * front(time)));
    sim.allowed_overlap = RADIUS;
    sim.run(1.2);
    sim.allowed_overlap = 0.01;
    sim.run(0.2);
    assert!(sim.feet().z > front(sim.time), "at {}, behind {}", sim.feet(), front(sim.time));
    assert_eq!(sim.count(Event::Crushed), 0);
}

#[test]
fn a_fast_hollow_body_crushes_against_a_wall() {
    let mut sim = Sim::new(Conditions { stuff: Stuff::Meshes, ..USUAL });
    sim.block([-9.0, 0.0, 5.0], [9.0, 4.0, 5.1]);
    let lorry = sim.box_between([-3.0, 0.05, -4.0], [3.0, 3.0, 0.0]);
    sim.platform(Drive::Transform, lorry, |time| at(Vec3::Z * (20.0 * time - 4.0).min(4.9)));
    sim.allowed_overlap = RADIUS;
    sim.watch(1.0, |sim| assert!(sim.feet().z < 5.0, "through the wall, to {}", sim.feet()));
    assert!(sim.count(Event::Crushed) > 0);
}

#[rstest]
fn a_jump_far_from_the_origin_lands_where_it_left(#[values(60.0, 144.0, 240.0)] hz: f32) {
    let far = vec3(5000.0, 100.0, -5000.0);
    let mut sim = Sim::empty(Conditions { hz, ..USUAL });
    let pose = move |time| at(far + voyage(vec3(1.28, 0.35, 3.3))(time).position);
    sim.platform(Drive::Velocity, sim.box_between([-4.0, -0.4, -4.0], [4.0, 0.0, 4.0]), pose);
    sim.place(far);
    sim.run(2.5);
    let spot = pose(sim.time).to_local(sim.feet());
    sim.input.jump = true;
    sim.run(1.5);
    // The deck's speed is only known to the spacing of floats out there, in each tick of flight.
    let (spacing, flight) = (4096.0 * f32::EPSILON, 2.0 * (2.0 * 1.2 / GRAVITY).sqrt());
    near_point(pose(sim.time).to_local(sim.feet()), spot, spacing * flight * hz);
}
