//! Going back, and snapshots in scenes that were built in other orders.

use crate::stage::*;

const HERO: PlayerId = PlayerId(0);

fn alone(order: u64) -> Machine {
    let mut machine = Machine::new(order, false);
    machine.cast(&[HERO]);
    machine.level.scene.step(0.0);
    machine
}

fn plain_step(machine: &mut Machine, input: &Input) {
    machine.step(DT, |_, controller, world, _, _| _ = controller.step(input, world, DT));
}

fn shared(machine: &Machine) -> player_fsm::Snapshot {
    let controller = &machine.heroes[&HERO].controller;
    controller.shared(controller.snapshot(), &machine.level.names)
}

#[rstest]
fn going_back_on_every_tick_changes_nothing(
    #[values(1, 2, 3)] seed: u64,
    #[values(1, 12)] depth: usize,
) {
    let (mut plain, mut rolled, mut rollback, mut masher) =
        (alone(0), alone(0), Rollback::new(depth), Masher::new(seed));
    for tick in 0..3000 {
        let input = masher.next(DT);
        let effects = [
            Effect::Knockback(vec3(3.0, 4.0, 0.0)),
            Effect::Push(Vec3::Z),
            Effect::Teleport { feet: TURNTABLE, heading: Vec3::X },
        ];
        for machine in [&mut plain, &mut rolled].into_iter().filter(|_| tick % 170 == 0) {
            let controller = &mut machine.heroes.get_mut(&HERO).unwrap().controller;
            controller.queue(effects[tick % 3]);
            controller.confirm_placement();
        }
        plain_step(&mut plain, &input);
        rolled.step(DT, |_, controller, world, cache, _| {
            let jump = rollback.go_back(depth, None, controller, world.scene(), Some(cache));
            assert_eq!(jump, (tick >= depth).then_some(Vec3::ZERO));
            rollback.step(controller, &input, world.scene(), Some(cache), DT);
        });
        assert_eq!(shared(&plain), shared(&rolled), "at tick {tick}");
    }
    assert_eq!(plain.heroes[&HERO].events, rolled.heroes[&HERO].events);
}

#[test]
fn a_floor_that_has_gone_since_is_there_in_the_past() {
    let (mut machine, mut rollback) = (alone(0), Rollback::new(30));
    let floor = machine.level.scene.add_block([-1.0, 4.0, -1.0], [1.0, 5.0, 1.0]);
    machine.level.scene.step(0.0);
    machine
        .heroes
        .get_mut(&HERO)
        .unwrap()
        .controller
        .queue(Effect::Teleport { feet: Vec3::Y * 5.0, heading: Vec3::Z });
    for tick in 0..50 {
        if tick == 30 {
            machine.level.scene.remove(floor);
        }
        machine.step(DT, |_, controller, world, _, _| {
            assert_eq!(
                rollback.go_back(30, None, controller, world.scene(), None),
                (tick >= 30).then_some(Vec3::ZERO)
            );
            rollback.step(controller, &Input::default(), world.scene(), None, DT);
        });
    }
    // It has fallen for a third of a second, at 25 m/s².
    assert!((machine.heroes[&HERO].controller.feet().y - (5.0 - 25.0 / 18.0)).abs() < 0.15);
}

#[test]
fn the_order_in_which_a_scene_was_built_changes_nothing() {
    let mut names = std::collections::BTreeSet::new();
    for seed in 0..8 {
        let (mut first, mut second, mut masher) =
            (alone(seed), alone(seed + 100), Masher::new(seed));
        // Half of the runs begin on the rope.
        for machine in [&mut first, &mut second].into_iter().filter(|_| seed % 2 == 0) {
            let controller = &mut machine.heroes.get_mut(&HERO).unwrap().controller;
            controller.queue(Effect::Teleport { feet: vec3(4.0, 2.0, -5.0), heading: Vec3::Z });
            controller.confirm_placement();
        }
        for tick in 0..3000 {
            let input = masher.next(DT);
            if tick % 7 == 0 {
                let (text, names) =
                    (serde_json::to_string(&shared(&first)).unwrap(), &second.level.names);
                let controller = &mut second.heroes.get_mut(&HERO).unwrap().controller;
                controller
                    .rewind(&controller.localized(serde_json::from_str(&text).unwrap(), names))
                    .unwrap();
            }
            for it in [&mut first, &mut second] {
                plain_step(it, &input);
            }
            let [a, b] = [&first, &second].map(|it| it.heroes[&HERO].controller.command().unwrap());
            assert_eq!(
                (a.feet, a.velocity, a.heading),
                (b.feet, b.velocity, b.heading),
                "at tick {tick} of {seed}"
            );
            assert_eq!(shared(&first), shared(&second), "at tick {tick} of {seed}");
            names.insert(first.heroes[&HERO].controller.move_name().to_owned());
        }
    }
    assert!(
        ["hang", "roll", "swing", "wall_run"].iter().all(|it| names.contains(*it)),
        "{names:?}"
    );
}

#[test]
fn a_button_that_is_held_through_a_cutscene_is_pressed_once_though_there_are_rules() {
    let (mut machine, mut rollback, skip) = (alone(0), Rollback::new(5), player_fsm::GameButton(0));
    let rules = std::sync::Arc::new(std::sync::Mutex::new(()));
    machine.heroes.get_mut(&HERO).unwrap().controller.rules_mut().add("lenient", rules);
    let (mut input, mut presses) = (Input::default(), 0);
    for tick in 0..40 {
        input.set(skip, tick >= 20);
        machine.step(DT, |_, controller, world, _, _| {
            if tick == 10 {
                controller.suspend();
            }
            rollback.go_back(5, None, controller, world.scene(), None);
            rollback.step(controller, &input, world.scene(), None, DT);
            presses += u8::from(controller.command().unwrap().was_pressed(skip));
        });
    }
    assert_eq!(presses, 1);
}

#[test]
fn a_button_that_was_held_into_a_hit_stop_is_no_press_in_a_replay() {
    let (mut machine, mut rollback, attack) =
        (alone(0), Rollback::new(20), player_fsm::GameButton(0));
    let rules = std::sync::Arc::new(std::sync::Mutex::new(()));
    machine.heroes.get_mut(&HERO).unwrap().controller.rules_mut().add("lenient", rules);
    let (mut input, mut presses) = (Input::default(), 0);
    for tick in 0..50 {
        input.set(attack, (20..28).contains(&tick));
        machine.step(DT, |_, controller, world, _, _| {
            controller.set_time_scale(f32::from(!(25..32).contains(&tick)));
            rollback.go_back(20, None, controller, world.scene(), None);
            rollback.step(controller, &input, world.scene(), None, DT);
            presses += u8::from(controller.command().unwrap().was_pressed(attack));
        });
    }
    assert_eq!(presses, 1);
}
