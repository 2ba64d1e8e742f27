//! Feeding an animation state machine.

use fyrox::scene::animation::absm::prelude::{self as absm, Parameter};

use crate::stage::*;

/// A machine whose transitions read `rules`, on the player's skin.
fn animate(
    stage: &mut Stage,
    rules: &[&str],
    animator: Animator,
) -> Handle<absm::AnimationBlendingStateMachine> {
    let mut machine = absm::Machine::new();
    let layer = &mut machine.layers_mut()[0];
    let blend = layer
        .add_node(absm::PoseNode::make_blend_animations_by_index("state".to_owned(), Vec::new()));
    let state = layer.add_state(absm::State::new("Any", blend));
    for rule in rules {
        layer.add_transition(absm::Transition::new(rule, state, state, 0.1, rule));
    }
    let machine = absm::AnimationBlendingStateMachineBuilder::new(
        BaseBuilder::new().with_name("Machine").with_script(animator),
    )
    .with_machine(machine)
    .build(stage.graph());
    let skin = stage.player.skin;
    stage.graph().link_nodes(machine, skin);
    machine
}

#[test]
fn it_feeds_state_speed_and_events() {
    let (mut stage, mut animator) = (Stage::on_floor(npc()), Animator::default());
    *animator.speed = "pace".to_owned();
    let machine = animate(&mut stage, &["is_jump", "on_jumped", "pace"], animator);
    let values = |stage: &mut Stage| {
        ["state", "pace", "is_jump", "on_jumped"]
            .map(|name| *stage.graph()[machine].machine().parameters().get(name).unwrap())
    };
    stage.input().movement = Vec3::Z * 0.5;
    stage.run(0.5);
    assert_eq!(
        values(&mut stage),
        [
            Parameter::Index(1),
            Parameter::Weight(0.5),
            Parameter::Rule(false),
            Parameter::Rule(false)
        ]
    );
    stage.input().jump = true;
    stage.run(0.15);
    assert_eq!(
        values(&mut stage),
        [Parameter::Index(5), Parameter::Weight(0.5), Parameter::Rule(true), Parameter::Rule(true)]
    );
    stage.run(0.1);
    assert_eq!(values(&mut stage)[2..], [Parameter::Rule(true), Parameter::Rule(false)]);
}

#[test]
fn it_feeds_the_names_of_a_games_own_moves_and_events() {
    struct Bow;
    impl Move for Bow {
        type Memory = ();
        fn check(&self, now: &Situation) -> Option<Start<()>> {
            now.was_pressed(GameButton(0)).then(|| Start::new(()).firing(Event::Custom("bowed")))
        }
        fn step(&self, (): &mut (), motor: &mut Motor) -> Outcome {
            if motor.seconds() < 0.5 { Outcome::Continued } else { Outcome::Finished }
        }
    }
    let mut stage = Stage::on_floor(npc());
    stage.character().add_move("bow", Bow);
    let machine = animate(&mut stage, &["is_bow", "on_bowed"], Animator::default());
    stage.run(0.1);
    stage.input().set(GameButton(0), true);
    for (seconds, rules) in [(0.1, [true, true]), (0.2, [true, false]), (0.4, [false, false])] {
        stage.run(seconds);
        let parameters = stage.graph()[machine].machine().parameters();
        let values = ["is_bow", "on_bowed"].map(|name| *parameters.get(name).unwrap());
        assert_eq!(values, rules.map(Parameter::Rule));
    }
}

#[test]
fn it_warns_once_of_a_name_that_nothing_reads() {
    let (mut stage, mut animator) = (Stage::on_floor(npc()), Animator::default());
    *animator.grounded = "gronded".to_owned();
    animate(&mut stage, &["grounded"], animator);
    let log = logged(|| stage.run(0.5));
    assert!(
        log.len() == 1 && log[0].contains("\"Machine\" reads the parameter \"gronded\""),
        "{log:?}"
    );
}
