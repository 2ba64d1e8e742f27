//! Ledges that change under the hands, and keep their ids.

use crate::harness::*;

type Change = fn(&mut Sim, ColliderHandle);

fn make_sensor(sim: &mut Sim, wall: ColliderHandle) {
    sim.scene.colliders[wall].set_sensor(true);
}

/// Gives the usual `wall` another height, about the same middle.
fn resize(sim: &mut Sim, wall: ColliderHandle, top: f32) {
    let model = sim.block([-5.0, TOP - top, FACE], [5.0, top, FACE + 4.0]);
    let shape = sim.scene.colliders[model].shared_shape().clone();
    sim.scene.remove(model);
    sim.scene.colliders[wall].set_shape(shape);
}

fn hanging(conditions: Conditions) -> (Sim, ColliderHandle) {
    let mut sim = Sim::dropped(conditions);
    let wall = sim.wall([-5.0, 5.0]);
    sim.hang();
    (sim, wall)
}

#[rstest]
fn a_climb_or_a_lowering_falls_at_once_when_its_ledge_is_no_more(
    #[values(make_sensor, |sim: &mut Sim, wall| resize(sim, wall, TOP / 2.0 + 0.01))]
    change: Change,
    #[values(State::Climb, State::Lower)] state: State,
) {
    everywhere(|conditions| {
        let (mut sim, wall) = hanging(conditions);
        sim.input.climb = true;
        if state == State::Lower {
            sim.until(State::Idle);
            (sim.input.climb, sim.input.release) = (false, true);
        }
        sim.until(state);
        sim.stay(state, 0.1);
        sim.events.clear();
        change(&mut sim, wall);
        assert!(sim.until(State::Fall) < 2.5 / conditions.hz);
        assert_eq!(sim.count(Event::Climbed) + sim.count(Event::Grabbed), 0);
    });
}

#[rstest]
fn hands_do_not_stay_inside_a_wall_that_has_grown(#[values(0.1, 2.0)] growth: f32) {
    everywhere(|conditions| {
        let (mut sim, wall) = hanging(conditions);
        resize(&mut sim, wall, TOP + growth);
        assert!(sim.until(State::Fall) < 2.5 / conditions.hz);
    });
}
