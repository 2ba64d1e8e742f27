//! A game's own states and vetoes.

use std::sync::{Arc, Mutex};

use player_fsm::ledge_core::{Ledge, Vault};
use player_fsm::{CustomState, CustomStep, RuleSet, Situation};

use crate::harness::*;

struct Veto {
    grabs_below_x: f32,
}

impl Rules for Veto {
    fn allows_grab(&mut self, ledge: &Ledge, _: &Situation) -> bool {
        ledge.hold.lip.x >= self.grabs_below_x
    }

    fn allows_climb(&mut self, _: &Ledge, _: &Situation) -> bool {
        false
    }

    fn allows_vault(&mut self, _: &Vault, now: &Situation) -> bool {
        now.input.run
    }
}

#[test]
fn a_game_can_veto_a_grab() {
    let mut sim = Sim::dropped(USUAL);
    sim.wall([-5.0, 5.0]);
    sim.rules = Box::new(Veto { grabs_below_x: 9.0 });
    sim.until(State::Idle);
    assert_eq!((sim.count(Event::Grabbed), sim.character.refusal()), (0, Some(Refusal::Vetoed)));
}

#[test]
fn a_game_can_veto_a_shimmy_and_a_climb() {
    let mut sim = Sim::hanging(USUAL, [-5.0, 5.0]);
    sim.rules = Box::new(Veto { grabs_below_x: -1.0 });
    (sim.input.shimmy, sim.input.climb) = (1.0, true);
    sim.stay(State::Hang, 2.0);
    near(sim.feet().x, -1.0, 0.03);
    assert_eq!(sim.character.refusal(), Some(Refusal::Vetoed));
}

#[rstest]
fn a_game_can_veto_a_vault_by_the_situation(#[values(false, true)] runs: bool) {
    let mut sim = Sim::new(USUAL);
    sim.tune(|settings| settings.vault.enabled = true);
    sim.block([-5.0, 0.0, 1.0], [5.0, 1.0, 40.0]);
    sim.rules = Box::new(Veto { grabs_below_x: 9.0 });
    (sim.input.movement, sim.input.run) = (Vec3::Z, runs);
    sim.run(2.0);
    near(sim.feet().y, f32::from(runs), 0.002);
    assert_eq!(sim.character.refusal(), (!runs).then_some(Refusal::Vetoed));
}

/// Rises at 2 m/s while climb is held.
struct Jetpack;

impl Rules for Jetpack {
    fn enter(&mut self, situation: &Situation) -> Option<CustomState> {
        situation.input.climb.then_some(CustomState(7))
    }

    fn step(&mut self, _: CustomState, situation: &Situation) -> CustomStep {
        match situation.input.climb {
            true => CustomStep::moving(Vec3::Y * 2.0, Vec3::X),
            false => CustomStep::leaving(Vec3::X * situation.input.movement.x),
        }
    }
}

#[test]
fn a_state_of_the_games_own_is_entered_swept_and_left() {
    let mut sim = Sim::new(USUAL);
    sim.block([-2.0, 5.0, -2.0], [2.0, 5.1, 2.0]);
    (sim.rules, sim.input.climb) = (Box::new(Jetpack), true);
    sim.stay(State::Custom(CustomState(7)), 1.0);
    near(sim.feet().y, 2.0, 0.001);
    near(sim.peak(2.0), 5.0 - HEIGHT - 0.01, 0.001);
    sim.input.climb = false;
    sim.until(State::Idle);
    assert_eq!(sim.count(Event::Entered(CustomState(7))), 1);
}

#[test]
fn it_leaves_a_state_of_the_games_own_without_a_stop() {
    let mut sim = Sim::empty(USUAL);
    sim.tune(|settings| settings.air.control = 0.0);
    (sim.rules, sim.input.climb) = (Box::new(Jetpack), true);
    sim.run(0.5);
    sim.input = Input::moving(Vec3::X);
    sim.watch(0.2, |sim| near(sim.velocity().x, 1.0, 0.001));
}

/// Rolls ahead at 4 m/s, turning at some rate, while dash is held. Its number is the jetpack's.
struct Roll(f32);

impl Rules for Roll {
    fn allows_state(&mut self, state: State, _: &Situation) -> bool {
        state != State::Swim
    }

    fn enter(&mut self, situation: &Situation) -> Option<CustomState> {
        situation.input.dash.then_some(CustomState(7))
    }

    fn step(&mut self, _: CustomState, now: &Situation) -> CustomStep {
        let travel = Vec3::Z * 4.0 * now.probes.body().scale * now.dt;
        match now.input.dash {
            true => CustomStep::root_motion(travel, self.0 * now.dt, now).on_ground(),
            false => CustomStep::leaving(Vec3::ZERO),
        }
    }
}

fn set_of_three() -> RuleSet {
    let mut set = RuleSet::default();
    set.add("jetpack", Arc::new(Mutex::new(Jetpack)));
    set.add("roll", Arc::new(Mutex::new(Roll(0.0))));
    set.add("veto", Arc::new(Mutex::new(Veto { grabs_below_x: 9.0 })));
    set
}

#[test]
fn in_a_set_each_takes_the_steps_of_its_own_state_and_any_can_veto() {
    let mut sim = Sim::dropped(USUAL);
    sim.wall([-5.0, 0.5]);
    sim.volume([-9.0, -1.0, -9.0], [9.0, 1.5, 9.0], crate::places::Volume::water());
    sim.rules = Box::new(set_of_three());
    sim.until(State::Idle);
    assert!(sim.told(&["grabbed", "swimming"]).is_empty());
    sim.input.climb = true;
    near_point(sim.pace(0.5), Vec3::Y * 2.0, 0.001);
    sim.input.climb = false;
    sim.until(State::Idle);
    (sim.input.dash, sim.input.climb) = (true, false);
    sim.tick();
    sim.input.climb = true;
    near_point(sim.pace(0.5), Vec3::X * 4.0, 0.001);
}

#[test]
fn a_state_ends_when_its_rules_are_taken_out() {
    let (mut sim, mut set) = (Sim::new(USUAL), set_of_three());
    (sim.rules, sim.input.dash) = (Box::new(set.clone()), true);
    sim.stay(State::Custom(CustomState(7)), 0.3);
    set.set_leader("roll");
    assert!(set.remove("roll"));
    sim.rules = Box::new(set);
    sim.until(State::Idle);
}

#[test]
fn root_motion_goes_up_stairs_stops_at_a_wall_and_ends_without_a_fall() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        for step in 1..=4u8 {
            sim.block([-2.0, 0.0, 0.5 * f32::from(step)], [2.0, 0.2 * f32::from(step), 9.0]);
        }
        sim.block([-2.0, 0.0, 4.0], [2.0, 5.0, 4.01]);
        sim.run(0.1);
        (sim.rules, sim.input.dash) = (Box::new(Roll(0.0)), true);
        sim.stay(State::Custom(CustomState(7)), 2.0);
        near_point(sim.feet(), vec3(0.0, 0.8, 4.0 - RADIUS - 0.01), 0.003);
        sim.input.dash = false;
        sim.watch(0.2, |sim| assert!(sim.character.is_grounded()));
    });
}

#[test]
fn root_motion_turns_rides_a_platform_and_falls_off_its_end() {
    let mut sim = Sim::empty(USUAL);
    sim.platform(Drive::Transform, sim.box_between([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]), |t| {
        at(Vec3::X * 7.0 * t)
    });
    sim.run(0.3);
    let start = sim.feet() - Vec3::X * 7.0 * sim.time;
    (sim.rules, sim.input.dash) = (Box::new(Roll(std::f32::consts::PI)), true);
    sim.run(2.0);
    near_point(sim.feet() - Vec3::X * 7.0 * sim.time, start, 0.01);
    sim.rules = Box::new(Roll(0.0));
    sim.run(3.0);
    assert!(sim.feet().y < -2.0);
}

/// Forbids a state from some time on.
struct Tired(State, f32);

impl Rules for Tired {
    fn adjust_input(&mut self, _: &mut Input, now: &Situation) {
        self.1 -= now.dt;
    }

    fn forbids(&mut self, state: State, _: &Situation) -> bool {
        state == self.0 && self.1 < 0.0
    }
}

#[rstest]
#[case(State::Hang, |sim: &mut Sim| _ = sim.wall([-5.0, 5.0]))]
#[case(State::Glide, |sim: &mut Sim| sim.input.glide = true)]
#[case(State::Run, |sim: &mut Sim| (sim.input.run, sim.input.movement) = (true, Vec3::X))]
#[case(State::Dash, |sim: &mut Sim| sim.input.dash = true)]
#[case(State::WallSlide, |sim: &mut Sim| { sim.block([-5.0, 0.0, FACE], [5.0, 9.0, 1.0]); sim.input.movement = Vec3::Z })]
#[case(State::Swim, |sim: &mut Sim| _ = sim.volume([-9.0, -1.0, -9.0], [9.0, 3.0, 9.0], crate::places::Volume::water()))]
#[case(State::Ladder, |sim: &mut Sim| {
    sim.add(sim.box_between([-1.0, 0.0, FACE], [1.0, 9.0, 1.0]).user_data(LADDER));
    sim.input.movement = Vec3::Z;
})]
fn a_forbidden_state_ends_and_does_not_begin_again(
    #[case] state: State,
    #[case] build: fn(&mut Sim),
) {
    let mut sim = Sim::dropped(USUAL);
    sim.tune(|it| {
        (it.glide.enabled, it.dash.enabled, it.wall_slide.enabled) =
            (true, true, state == State::WallSlide)
    });
    build(&mut sim);
    sim.until(state);
    sim.rules = Box::new(Tired(state, 0.045));
    sim.stay(state, 2.0 / 60.0);
    sim.watch(2.0, |sim| assert_ne!(sim.state(), state));
    assert!(sim.character.is_grounded());
}

/// Faces the origin, and jumps when dash is pressed.
struct LockOn;

impl Rules for LockOn {
    fn adjust_input(&mut self, input: &mut Input, now: &Situation) {
        (input.face, input.jump) = (Some(-now.feet), now.input.dash);
    }
}

#[test]
fn a_game_can_change_the_input_before_the_character_sees_it() {
    let mut sim = Sim::new(USUAL);
    sim.place(Vec3::X * 5.0);
    (sim.rules, sim.input) = (Box::new(LockOn), Input::moving(Vec3::Z));
    sim.input.jump = true;
    near(sim.peak(1.0), 0.0, 0.001);
    near_point(sim.character.heading(), -sim.feet().normalize(), 0.02);
    sim.input.dash = true;
    near(sim.peak(1.0), 1.2, 0.01);
}
