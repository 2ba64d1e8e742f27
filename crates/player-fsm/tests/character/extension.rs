//! A game's own states and vetoes.

use player_fsm::ledge_core::{Ledge, Vault};
use player_fsm::{CustomState, CustomStep, Situation};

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
