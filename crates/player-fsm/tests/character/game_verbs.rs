//! What each of a motor's verbs promises to a move of the game's own.

use player_fsm::ledge_core::{Objection, Refusal};
use player_fsm::{CustomState, Motor, Move, Order, Outcome, Situation, Snapshot, Start};

use crate::harness::*;

/// Takes its step from a press of spin until that is let go of.
struct Trick(fn(&mut Motor) -> Outcome);

impl Move for Trick {
    type Memory = ();

    fn check(&self, now: &Situation) -> Option<Start<()>> {
        now.recent_presses(0.2).spin.then(|| Start::new(()))
    }

    fn step(&self, _: &mut (), motor: &mut Motor) -> Outcome {
        if motor.now().input.spin { self.0(motor) } else { Outcome::Finished }
    }

    fn end_event(&self, cause: Option<ReleaseCause>) -> Option<Event> {
        cause.map(Event::Released)
    }

    fn yields_to(&self, name: &str) -> bool {
        name == "combo"
    }
}

/// A character at rest on a floor, that knows a trick.
fn knowing(step: fn(&mut Motor) -> Outcome) -> Sim {
    let mut sim = Sim::new(USUAL);
    sim.moves.add("trick", Trick(step));
    sim.run(0.1);
    sim
}

#[test]
fn a_jump_on_another_button_has_its_whole_height() {
    let mut sim = knowing(|motor| motor.jump(2.0));
    sim.input.spin = true;
    near(sim.peak(1.0), 2.0, 0.01);
}

#[rstest]
fn a_hover_ends_a_launch(#[values(false, true)] is_at_a_lip: bool) {
    let mut sim = knowing(|motor| {
        _ = motor.fly(Vec3::ZERO);
        Outcome::Continued
    });
    if is_at_a_lip {
        sim.wall([-20.0, 20.0]);
    }
    sim.place(HANGING);
    sim.character.launch(vec3(6.0, 1.0, 0.0));
    sim.tick();
    let place = sim.feet();
    sim.input.spin = true;
    sim.run(1.0);
    near_point(sim.feet(), place, 1e-3);
}

#[test]
fn dashes_that_keep_their_speed_do_not_add_up() {
    let mut sim = knowing(|motor| {
        _ = motor.fly(Vec3::X * 20.0);
        motor.keep_speed();
        Outcome::Finished
    });
    sim.place(Vec3::Y * 30.0);
    for _ in 0..3 {
        sim.tap(|it| &mut it.spin);
        sim.run(0.1);
        near(sim.velocity().x, 20.0, 0.01);
    }
}

#[test]
fn a_walk_takes_nothing_from_a_push() {
    let mut sim = knowing(|motor| {
        let now = motor.now();
        if let Some(hit) = now.probes.solid_ray(now.feet + Vec3::Y, Vec3::Z * 7.0, f32::INFINITY) {
            motor.push(&hit, Vec3::Z * 100.0);
        }
        motor.walk(Vec3::Z * 5.0)
    });
    let block = sim.loose(vec3(0.0, 1.0, 1.32), ColliderBuilder::cuboid(1.0, 1.0, 1.0).mass(10.0));
    sim.run(0.1);
    sim.input.spin = true;
    sim.tick();
    near(sim.scene.bodies[block].linvel().z, 10.0, 0.5);
}

#[test]
fn a_check_knows_how_long_the_move_before_it_has_lasted() {
    struct Combo;
    impl Move for Combo {
        type Memory = ();

        fn check(&self, now: &Situation) -> Option<Start<()>> {
            (now.seconds() > 0.29).then(|| Start::new(()).firing(Event::Custom("combo")))
        }

        fn step(&self, _: &mut (), _: &mut Motor) -> Outcome {
            Outcome::Finished
        }
    }
    let mut sim = knowing(|_| Outcome::Continued);
    sim.moves.add_at("combo", Combo, Order::Before("trick")).unwrap();
    sim.input.spin = true;
    let combos = [0.25, 0.1].map(|seconds| {
        sim.run(seconds);
        sim.count(Event::Custom("combo"))
    });
    assert_eq!(combos, [0, 1]);
}

#[test]
fn a_fall_that_goes_on_at_the_ground_comes_down_to_it() {
    let mut sim = knowing(|motor| {
        _ = motor.fall(1.0);
        Outcome::Continued
    });
    sim.place(Vec3::Y * 5.0);
    sim.input.spin = true;
    sim.run(3.0);
    near(sim.feet().y, 0.0, 0.002);
    near(sim.character.own_velocity().y, 0.0, 0.5);
}

#[test]
fn a_throw_is_kept_past_a_lip_that_is_not_taken() {
    let mut sim = knowing(|motor| {
        _ = motor.fall(1.0);
        Outcome::Continued
    });
    sim.wall([-20.0, 20.0]);
    sim.place(HANGING + Vec3::Y);
    sim.character.launch(vec3(4.0, 0.1, 0.0));
    sim.tick();
    sim.input.spin = true;
    sim.run(0.35);
    assert!(sim.feet().y < HANGING.y - 0.3);
    near(sim.velocity().x, 4.0, 0.01);
}

#[test]
fn a_landing_in_a_move_gives_the_air_jumps_back() {
    let mut sim = knowing(|motor| match motor.now().is_grounded {
        true => motor.jump(3.0),
        false => {
            _ = motor.walk(Vec3::ZERO);
            Outcome::Continued
        }
    });
    sim.tune(|it| it.air_jump.enabled = true);
    sim.place(Vec3::Y * 2.0);
    sim.run(0.2);
    sim.tap(|it| &mut it.jump);
    sim.input.spin = true;
    sim.run(0.1);
    sim.until(State::Jump);
    sim.until(State::Fall);
    let before = sim.count(Event::Jumped(JumpKind::Air));
    sim.tap(|it| &mut it.jump);
    assert_eq!((before, sim.count(Event::Jumped(JumpKind::Air))), (1, 2));
}

#[test]
fn it_is_told_when_what_it_holds_has_gone() {
    let mut sim = knowing(|motor| {
        let now = motor.now();
        if let Some(wall) = now.probes.sweep(now.feet, Vec3::Z * 0.5, 1.0) {
            motor.hold_on(&wall.surface);
        }
        Outcome::Continued
    });
    let wall = sim.wall([-2.0, 2.0]);
    sim.input.spin = true;
    sim.run(0.2);
    sim.scene.remove(wall);
    sim.run(0.2);
    assert_eq!(sim.count(Event::Released(ReleaseCause::Lost)), 1);
}

#[test]
fn a_press_at_a_knockback_begins_no_move() {
    let mut sim = knowing(|motor| motor.walk(Vec3::ZERO));
    sim.character.knock_back(Vec3::X * 8.0);
    sim.input.spin = true;
    sim.run(0.1);
    assert_eq!(sim.count(Event::Entered(CustomState::named("trick"))), 0);
}

#[test]
fn no_number_from_a_move_spoils_a_saved_game() {
    let mut sim = knowing(|motor| {
        motor.lock_steering(f32::INFINITY);
        motor.refuse(Objection("too far").raise(f32::INFINITY, f32::NAN));
        Outcome::Finished
    });
    sim.tap(|it| &mut it.spin);
    assert!(matches!(sim.character.refusal(), Some(Refusal::Custom { .. })));
    let text = serde_json::to_string(&sim.character.snapshot()).unwrap();
    assert_eq!(serde_json::from_str::<Snapshot>(&text).unwrap(), sim.character.snapshot());
}
