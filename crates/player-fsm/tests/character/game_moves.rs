//! Moves of a game's own, written on the public interface.

use player_fsm::ledge_core::Pose;
use player_fsm::{CustomState, Motor, Move, MovePose, Order, Outcome, Situation, Snapshot, Start};

use crate::harness::*;
use crate::places::Volume;

const JETPACK: State = State::Custom(CustomState::named("jetpack"));
const ROLL: State = State::Custom(CustomState::named("roll"));
const SUCKERS: State = State::Custom(CustomState::named("suckers"));

/// Flies at its velocity while climb is held.
pub struct Jetpack(pub Vec3);

impl Move for Jetpack {
    type Memory = ();

    fn check(&self, now: &Situation) -> Option<Start<()>> {
        (now.input.climb && now.state != State::Hang)
            .then(|| Start::new(()).firing(Event::Custom("lit")))
    }

    fn step(&self, _: &mut (), motor: &mut Motor) -> Outcome {
        let now = motor.now();
        if now.input.climb {
            motor.fly(self.0 * now.probes.body().scale)
        } else {
            Outcome::Finished
        }
    }

    fn end_event(&self, _: Option<ReleaseCause>) -> Option<Event> {
        Some(Event::Custom("went_out"))
    }
}

/// Rolls ahead in a crouch at 4 m/s while dash is held, and turns at some rate.
struct Roll(f32);

impl Move for Roll {
    type Memory = ();

    fn check(&self, now: &Situation) -> Option<Start<()>> {
        (now.input.dash && now.is_grounded).then(|| Start::new(()))
    }

    fn step(&self, _: &mut (), motor: &mut Motor) -> Outcome {
        let Situation { input, dt, probes, .. } = motor.now();
        if !input.dash {
            return Outcome::Finished;
        }
        let velocity = motor.root_motion(Vec3::Z * 4.0 * probes.body().scale * dt, self.0 * dt);
        motor.crouch(true);
        motor.walk(velocity)
    }

    fn yields_to(&self, name: &str) -> bool {
        matches!(name, "jump" | "swim" | "jetpack")
    }
}

/// Sticks to the wall ahead while run is held, and climbs at up to 1 m/s. It remembers the spot that it took.
struct Suckers;

impl Move for Suckers {
    type Memory = Vec3;

    fn check(&self, now: &Situation) -> Option<Start<Vec3>> {
        let wall = now
            .input
            .run
            .then(|| now.probes.sweep(now.feet, now.heading, now.probes.body().radius))??;
        let spot = now.local_to(&wall.surface, wall.point);
        Some(Start::new(spot).holding(&wall.surface))
    }

    fn step(&self, _: &mut Vec3, motor: &mut Motor) -> Outcome {
        let Situation { input, probes, jump_pressed, .. } = motor.now();
        match () {
            _ if jump_pressed => motor.jump(probes.body().scale),
            _ if !input.run || motor.seconds() > 5.0 => Outcome::Finished,
            _ => motor.follow(probes.up() * input.ascend * probes.body().scale),
        }
    }

    fn pose(&self, spot: &Vec3, now: &Situation) -> MovePose {
        MovePose { hands: [Some(now.to_world(*spot)), None], ..MovePose::default() }
    }
}

pub fn add_all(moves: &mut MoveSet) {
    moves.add("jetpack", Jetpack(vec3(3.0, -1.0, 0.0)));
    moves.add("roll", Roll(1.0));
    moves.add_at("suckers", Suckers, Order::After("ladder")).unwrap();
}

#[test]
fn a_move_is_swept_and_fires_its_own_events() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([-2.0, 5.0, -2.0], [2.0, 5.1, 2.0]);
        sim.moves.add("jetpack", Jetpack(Vec3::Y * 2.0));
        sim.input.climb = true;
        sim.stay(JETPACK, 1.0);
        near(sim.feet().y, 2.0, 0.001);
        near(sim.peak(2.0), 5.0 - HEIGHT - 0.01, 0.001);
        sim.input.climb = false;
        sim.until(State::Idle);
        assert_eq!(sim.told(&["entered", "lit", "went_out"]), ["entered", "lit", "went_out"]);
    });
}

#[test]
fn it_goes_on_from_a_move_without_a_stop() {
    let mut sim = Sim::empty(USUAL);
    sim.tune(|settings| settings.air.control = 0.0);
    sim.moves.add("jetpack", Jetpack(Vec3::X));
    sim.input.climb = true;
    sim.run(0.5);
    sim.input.climb = false;
    sim.watch(0.2, |sim| near(sim.velocity().x, 1.0, 0.001));
}

#[test]
fn a_flight_catches_a_ledge_as_a_fall_does() {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        sim.wall([-5.0, 5.0]);
        sim.tune(|it| it.climb.enabled = false);
        sim.moves.add("jetpack", Jetpack(Vec3::NEG_Y * 3.0));
        sim.input.climb = true;
        sim.until(JETPACK);
        sim.until(State::Hang);
        sim.input.climb = false;
        sim.stay(State::Hang, 0.5);
        near_point(sim.feet(), HANGING, 0.003);
    });
}

#[test]
fn a_flight_lands_at_its_speed() {
    let mut sim = Sim::dropped(USUAL);
    sim.moves.add("jetpack", Jetpack(Vec3::NEG_Y * 3.0));
    sim.input.climb = true;
    sim.until(State::Idle);
    assert!(
        sim.events
            .iter()
            .any(|it| matches!(it, Event::Landed { speed, .. } if (speed - 3.0).abs() < 1e-3))
    );
}

#[test]
fn a_roll_goes_up_stairs_and_under_a_beam_and_ends_without_a_fall() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        for step in 1..=4u8 {
            sim.block([-2.0, 0.0, 0.5 * f32::from(step)], [2.0, 0.2 * f32::from(step), 9.0]);
        }
        sim.block([-2.0, 2.3, 3.0], [2.0, 5.0, 3.2]);
        sim.block([-2.0, 0.0, 5.0], [2.0, 5.0, 5.01]);
        sim.run(0.1);
        sim.moves.add("roll", Roll(0.0));
        sim.input.dash = true;
        sim.stay(ROLL, 2.0);
        near_point(sim.feet(), vec3(0.0, 0.8, 5.0 - RADIUS - 0.01), 0.003);
        sim.input.dash = false;
        sim.watch(0.2, |sim| assert!(sim.character.is_grounded()));
        assert_eq!(sim.told(&["crouched", "stood_up"]), ["crouched", "stood_up"]);
    });
}

#[test]
fn a_roll_turns_rides_a_platform_and_falls_off_its_end() {
    let mut sim = Sim::empty(USUAL);
    sim.platform(Drive::Transform, sim.box_between([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]), |t| {
        at(Vec3::X * 7.0 * t)
    });
    sim.run(0.3);
    let start = sim.feet() - Vec3::X * 7.0 * sim.time;
    sim.moves.add("roll", Roll(std::f32::consts::PI));
    sim.input.dash = true;
    sim.run(2.0);
    near_point(sim.feet() - Vec3::X * 7.0 * sim.time, start, 0.01);
    sim.moves.add("roll", Roll(0.0));
    sim.until(State::Fall);
    near(sim.feet().z, 9.0, 0.3);
}

#[rstest]
#[case::a_jump(|sim: &mut Sim| sim.input.jump = true, State::Jump)]
#[case::deep_water(|sim: &mut Sim| _ = sim.volume([-9.0, -1.0, 2.0], [9.0, 3.0, 9.0], Volume::water()), State::Swim)]
#[case::another_of_its_own(|sim: &mut Sim| sim.input.climb = true, JETPACK)]
#[case::a_launch(|sim: &mut Sim| sim.character.launch(Vec3::Y * 5.0), State::Fall)]
fn a_move_yields_to_those_that_it_names_and_to_launches(
    #[case] change: fn(&mut Sim),
    #[case] next: State,
) {
    let mut sim = Sim::new(USUAL);
    sim.moves.add("roll", Roll(0.0));
    sim.moves.add("jetpack", Jetpack(Vec3::Y));
    sim.input.dash = true;
    sim.until(ROLL);
    change(&mut sim);
    sim.until(next);
}

#[test]
fn a_move_yields_to_no_other() {
    let mut sim = Sim::new(USUAL);
    sim.tune(|it| (it.air_jump.enabled, it.dash.enabled) = (true, true));
    sim.moves.add("jetpack", Jetpack(Vec3::Y));
    sim.input.climb = true;
    sim.until(JETPACK);
    (sim.input.jump, sim.input.dash) = (true, true);
    sim.stay(JETPACK, 0.5);
}

#[rstest]
#[case(Order::Before("jump"), JETPACK)]
#[case(Order::After("vault"), JETPACK)]
#[case(Order::After("jump"), State::Jump)]
#[case(Order::After("rail_jump"), State::Jump)]
fn the_order_says_which_of_two_begins(#[case] order: Order, #[case] first: State) {
    let mut sim = Sim::new(USUAL);
    sim.run(0.1);
    sim.moves.add_at("jetpack", Jetpack(Vec3::Y), order).unwrap();
    (sim.input.jump, sim.input.climb) = (true, true);
    sim.tick();
    assert_eq!(sim.state(), first);
    sim.stay(JETPACK, 0.1);
}

#[rstest]
#[case(Order::Before("a"), r#"["c", "a", "b"]"#)]
#[case(Order::After("a"), r#"["a", "c", "b"]"#)]
#[case(Order::After("launch_pad"), r#"["c", "a", "b"]"#)]
#[case(Order::Before("swim"), r#"["a", "b", "c"]"#)]
fn a_move_can_be_placed_beside_any_other(#[case] order: Order, #[case] names: &str) {
    let mut moves = MoveSet::new();
    for name in ["c", "a", "b"] {
        moves.add(name, Suckers);
    }
    moves.add_at("c", Suckers, order).unwrap();
    assert_eq!(format!("{moves:?}"), names);
    let error = moves.add_at("a", Suckers, Order::Before("wall_run")).unwrap_err().to_string();
    assert!(error.contains("\"wall_run\"") && error.contains("wall_slide"), "{error}");
    assert_eq!(format!("{moves:?}"), names);
}

/// The pose of a tall wall that drifts and turns.
fn ferry(time: f32) -> Pose {
    Pose { position: vec3(1.0, 0.5, -2.0) * time, rotation: yawed(40.0 * time) }
}

fn stuck_to_a_ferry(drive: Drive) -> Sim {
    let mut sim = Sim::empty(USUAL);
    sim.platform(drive, sim.box_between([-3.0, -9.0, FACE], [3.0, 9.0, 1.0]), ferry);
    sim.moves.add("suckers", Suckers);
    sim.input.run = true;
    sim.stay(SUCKERS, 0.5);
    sim
}

#[rstest]
fn a_move_that_holds_on_rides_its_platform_and_so_does_its_pose(
    #[values(Drive::Velocity, Drive::Transform)] drive: Drive,
) {
    let mut sim = stuck_to_a_ferry(drive);
    let hand = |sim: &Sim| {
        ferry(sim.time).to_local(sim.command.as_ref().unwrap().pose.unwrap().hands[0].unwrap())
    };
    let (start, spot) = (ferry(sim.time).to_local(sim.feet()), hand(&sim));
    near(spot.z, FACE, 0.002);
    sim.input.ascend = 1.0;
    sim.watch(2.0, |sim| near_point(hand(sim), spot, 0.002));
    near_point(ferry(sim.time).to_local(sim.feet()), start + Vec3::Y * 2.0, 0.005);
}

#[test]
fn a_move_ends_when_what_it_holds_has_gone() {
    let mut sim = Sim::dropped(USUAL);
    let wall = sim.block([-3.0, 0.0, FACE], [3.0, 9.0, 1.0]);
    sim.moves.add("suckers", Suckers);
    sim.input.run = true;
    sim.stay(SUCKERS, 0.5);
    sim.scene.remove(wall);
    sim.tick();
    assert_eq!(sim.state(), State::Fall);
}

#[test]
fn a_move_that_holds_on_comes_down_to_the_floor_and_jumps_as_high_as_it_asks() {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        sim.block([-3.0, 0.0, FACE], [3.0, 9.0, 1.0]);
        sim.moves.add("suckers", Suckers);
        (sim.input.run, sim.input.ascend) = (true, -1.0);
        sim.until(State::Idle);
        near(sim.feet().y, 0.0, 0.002);
        sim.input.ascend = 0.0;
        sim.stay(SUCKERS, 0.2);
        (sim.input.jump, sim.input.run) = (true, false);
        near(sim.peak(1.0), 1.0, 0.01);
    });
}

#[test]
fn a_move_lasts_as_long_as_it_counts_and_a_removed_one_ends() {
    let mut sim = stuck_to_a_ferry(Drive::Velocity);
    near(sim.until(State::Fall), 4.5, 0.04);
    sim.stay(SUCKERS, 0.1);
    assert!(sim.moves.remove("suckers"));
    sim.stay(State::Fall, 0.1);
}

struct Grounded;

impl Rules for Grounded {
    fn forbids(&mut self, state: State, now: &Situation) -> bool {
        state == JETPACK && now.feet.y > 1.0
    }
}

#[test]
fn a_veto_ends_a_move_and_refuses_it() {
    let mut sim = Sim::new(USUAL);
    sim.moves.add("jetpack", Jetpack(Vec3::Y));
    (sim.rules, sim.input.climb) = (Box::new(Grounded), true);
    sim.until(JETPACK);
    near(sim.until(State::Fall), 1.0, 0.04);
    sim.tick();
    assert_eq!((sim.state(), sim.character.refusal()), (State::Fall, Some(Refusal::Vetoed)));
}

fn stored() -> &'static str {
    include_str!("../fixtures/game-move.format-1.json")
}

/// The snapshot was taken half a second after it stuck to a wall, with its soles at the origin.
fn restored(text: &str) -> Sim {
    let mut sim = Sim::empty(USUAL);
    sim.block([-3.0, -9.0, FACE], [3.0, 9.0, 1.0]);
    sim.moves.add("suckers", Suckers);
    sim.character = Character::restore(&serde_json::from_str(text).unwrap()).unwrap();
    sim.input.run = true;
    sim
}

#[test]
fn a_stored_move_goes_on_with_its_memory_and_its_clock() {
    let mut sim = restored(stored());
    sim.input.ascend = 1.0;
    sim.stay(SUCKERS, 1.0);
    let hand = sim.command.as_ref().unwrap().pose.unwrap().hands[0].unwrap();
    assert!(hand.y < HEIGHT && (hand.z - FACE).abs() < 0.002, "{hand}");
    near(sim.until(State::Fall), 3.5, 0.04);
}

#[rstest]
#[case::and_it_would_begin(true, SUCKERS)]
#[case::and_it_would_not(false, State::Fall)]
fn a_memory_that_no_longer_fits_is_made_afresh(#[case] holds: bool, #[case] state: State) {
    let mut sim = restored(&stored().replace("\"memory\": [", "\"memory\": [7,"));
    sim.input.run = holds;
    sim.stay(state, 0.2);
}

#[test]
fn a_memory_that_is_too_long_is_refused() {
    let text = stored().replace("\"memory\": [", &format!("\"memory\": [{}", "7,".repeat(200)));
    assert!(serde_json::from_str::<Snapshot>(&text).unwrap_err().to_string().contains("too long"));
}

/// Calls any verbs with any numbers, and returns the outcome of any of them.
struct Reckless(u64);

impl Move for Reckless {
    type Memory = u64;

    fn check(&self, now: &Situation) -> Option<Start<u64>> {
        Some(Start::new(self.0 ^ u64::from(now.feet.x.to_bits())))
    }

    fn step(&self, seed: &mut u64, motor: &mut Motor) -> Outcome {
        let mut draw = |count: usize| {
            *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (*seed >> 33) as usize % count
        };
        let mut outcomes =
            [Outcome::Continued, Outcome::Finished, Outcome::Airborne, Outcome::Continued];
        for _ in 0..draw(4) {
            let [x, y, z] =
                [(); 3].map(|()| [0.0, 3.0, -3.0, -9.0, 1.0, f32::NAN, f32::INFINITY][draw(7)]);
            let (vector, now) = (vec3(x, y, z), motor.now());
            match (draw(10), now.probes.sweep(now.feet, now.heading, 1.0)) {
                (0, _) => outcomes[3] = motor.walk(vector),
                (1, _) => outcomes[3] = motor.fly(vector),
                (2, _) => outcomes[3] = motor.fall(x),
                (3, _) => outcomes[3] = motor.follow(vector),
                (4, _) => outcomes[3] = motor.jump(x),
                (5, _) => motor.set_velocity(vector),
                (6, _) => motor.face(vector),
                (7, _) => motor.crouch(x > 0.0),
                (8, Some(hit)) => motor.hold_on(&hit.surface),
                (_, Some(hit)) => motor.push(&hit, vector),
                _ => motor.let_go(),
            }
        }
        outcomes[[0, 0, 0, 3, 3, 3, 1, 2][draw(8)]]
    }

    fn pose(&self, _: &u64, _: &Situation) -> MovePose {
        MovePose {
            hands: [Some(Vec3::NAN); 2],
            spine: Some(Vec3::ZERO),
            progress: Some(f32::NAN),
            ..MovePose::default()
        }
    }
}

#[rstest]
fn no_move_puts_the_body_in_a_solid_or_makes_it_absurd(
    #[values(0, 1, 2, 3, 4, 5, 6, 7)] seed: u64,
) {
    let (mut sim, _) = crate::mash::random_world(seed);
    sim.moves.add("reckless", Reckless(seed));
    sim.watch(20.0, |sim| {
        assert!(sim.feet().is_finite() && sim.feet().y > -STEP - 0.02, "{}", sim.feet());
        assert!(sim.command.as_ref().unwrap().pose.is_none_or(|it| it == MovePose::default()));
    });
}

#[test]
fn a_move_keeps_its_pose_while_its_time_stands_still() {
    let sim = stuck_to_a_ferry(Drive::Velocity);
    let mut hero =
        player_fsm::Controller::new(sim.feet(), sim.character.heading(), Default::default());
    hero.moves_mut().add("suckers", Suckers);
    let world = &mut sim.scene.world(Some(sim.body), &sim.notes);
    let [running, stopped] = [1.0, 0.0].map(|scale| {
        hero.set_time_scale(scale);
        hero.step(&sim.input, world, 1e-3).pose.unwrap().hands[0].unwrap()
    });
    near_point(stopped, running, 0.02);
}
