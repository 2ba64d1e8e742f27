//! A game's own vetoes and changes of input.

use std::sync::{Arc, Mutex};

use player_fsm::ledge_core::{Ledge, Vault};
use player_fsm::{RuleSet, Situation};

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

struct Dry;

impl Rules for Dry {
    fn allows_state(&mut self, state: State, _: &Situation) -> bool {
        state != State::Swim
    }
}

#[test]
fn in_a_set_any_can_veto() {
    let (mut sim, mut set) = (Sim::dropped(USUAL), RuleSet::default());
    sim.wall([-5.0, 0.5]);
    sim.volume([-9.0, -1.0, -9.0], [9.0, 1.5, 9.0], crate::places::Volume::water());
    set.add("dry", Arc::new(Mutex::new(Dry)));
    set.add("veto", Arc::new(Mutex::new(Veto { grabs_below_x: 9.0 })));
    sim.rules = Box::new(set.clone());
    sim.until(State::Idle);
    assert!(sim.told(&["grabbed", "swimming"]).is_empty());
    assert!(set.remove("dry"));
    sim.rules = Box::new(set);
    sim.until(State::Swim);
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
#[case::out_of_water(|sim: &mut Sim| {
    sim.volume([-9.0, -1.0, -9.0], [9.0, 2.6, 9.0], crate::places::Volume::water());
    sim.block([-5.0, 0.0, FACE], [5.0, 3.0, 9.0]);
})]
#[case::off_a_ladder(|sim: &mut Sim| {
    sim.add(sim.box_between([-5.0, 0.0, FACE], [5.0, 3.0, 9.0]).user_data(LADDER));
})]
fn one_that_may_not_hang_can_still_climb(#[case] build: fn(&mut Sim)) {
    let mut sim = Sim::new(USUAL);
    build(&mut sim);
    sim.rules = Box::new(Tired(State::Hang, -1.0));
    (sim.input.movement, sim.input.climb) = (Vec3::Z, true);
    sim.until(State::Climb);
    sim.until(State::Walk);
    near(sim.feet().y, 3.0, 0.01);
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

#[test]
fn a_bare_character_obeys_the_rules_that_it_is_ticked_with() {
    struct Eastward;
    impl Rules for Eastward {
        fn adjust_input(&mut self, input: &mut Input, _: &Situation) {
            input.movement = Vec3::X;
        }
    }
    let mut sim = Sim::new(USUAL);
    sim.run(0.1);
    let moment = Moment::new(sim.feet(), Vec3::ZERO, Vec3::Y, 0.5);
    let world = &mut sim.scene.world(Some(sim.body), &());
    let command =
        sim.character.tick_with(&moment, &Input::default(), &sim.tuning, world, &mut Eastward);
    near_point(command.heading, Vec3::X, 1e-3);
}
