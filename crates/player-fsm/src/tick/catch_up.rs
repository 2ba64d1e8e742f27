//! Corrects the position when a platform or a nearby body did not move as predicted.

use glam::Vec3;
use ledge_core::{Footing, Pose};

use super::ride::turn_with;
use super::space::CRUSH_SHARE;
use super::traffic::Traffic;
use crate::command::STEP_ROUNDING;
use crate::machine::Machine;
use crate::motor::{LastTick, Measured, Motor, Outcome};

/// A character that appears up to this many of its heights above a vehicle is aboard it.
const HIGHEST_SPAWN: f32 = 2.0;
/// A neighbour that came this many radii in a tick may have got past the body's surface unseen.
const UNSEEN_RADII: f32 = 0.4;

#[inline]
pub(super) fn catch_up(machine: &mut Machine, motor: &mut Motor) {
    let Some(last) = motor.memory.last else { return board(motor) };
    undo_rounding(motor, &last);
    match motor.memory.neighbours[0] {
        None => follow_parent(machine, motor, last.dt),
        Some(_) => follow_parent_and_neighbours(machine, motor, &last),
    }
}

#[cold]
fn follow_parent_and_neighbours(machine: &mut Machine, motor: &mut Motor, last: &LastTick) {
    let watched = std::mem::take(&mut motor.memory.neighbours);
    motor.tick.measured = watched.map(|it| it?.measure(&motor.probes, last.dt));
    let (parent, measured) = (motor.parent_body(), motor.tick.measured);
    let newcomers = |underfoot| {
        let all = measured.iter().flatten().filter(|it| it.neighbour.is_new);
        all.filter(move |it| (parent == Some(it.neighbour.body)) == underfoot)
    };
    for newcomer in newcomers(true) {
        if meet(motor, newcomer, Vec3::ZERO, last) {
            motor.memory.parent = None;
        }
    }
    follow_parent(machine, motor, last.dt);
    for newcomer in newcomers(false) {
        meet(motor, newcomer, motor.inherited_velocity(), last);
    }
}

/// A new character takes what lies beneath it as its parent, for as long as measuring that takes.
fn board(motor: &mut Motor) {
    let range = HIGHEST_SPAWN * motor.probes.body().crown;
    if let Footing::Walkable(ground) = motor.probes.ground(motor.feet, range) {
        motor.attach(&ground.surface);
    }
}

/// Far from the origin, physics rounds each step to the same side, and a rider would creep.
#[inline]
fn undo_rounding(motor: &mut Motor, last: &LastTick) {
    if motor.is_aboard() {
        let rounding = motor.feet.abs() * STEP_ROUNDING;
        let is_rounding = (last.feet - motor.feet).abs().cmple(rounding);
        motor.feet = Vec3::select(is_rounding, last.feet, motor.feet);
    }
}

/// Measures the parent, and moves the character by the error in its predicted pose.
#[inline(always)]
fn follow_parent(machine: &mut Machine, motor: &mut Motor, dt: f32) {
    let Some(parent) = &motor.memory.parent else { return };
    let state = motor.probes.collider_state(parent.collider());
    let turned = |to: &Pose| parent.pose().turn_to(to).to_scaled_axis() / dt;
    let tumbling =
        state.filter(|it| it.mass > 0.0).and_then(|it| motor.tumbling(&it, turned(&it.pose)));
    let Some(parent) = &mut motor.memory.parent else { return };
    let (before, assumed) = (*parent.pose(), parent.predict(dt));
    if let Some(it) = &tumbling {
        parent.follow_without_spin(it);
    }
    match state {
        Some(state) if tumbling.is_some() || parent.observe(state.pose, dt) => {
            // Physics garbles no rotation of its own, so a loose body has really been spun.
            if state.mass > 0.0 && parent.is_glitching() {
                parent.follow_without_spin(&state);
            }
            motor.parent_state = state;
            let now = *parent.pose();
            if assumed != now && motor.memory.is_carried && tumbling.is_none() {
                let velocity = (motor.feet - now.carry_to(&before, motor.feet)) / dt;
                correct_prediction(motor, &assumed, &now, velocity);
            }
            if !(motor.support.is_ground() || motor.support.is_attached()) {
                motor.leave_parent();
            }
        }
        _ => {
            motor.memory.parent = None;
            if motor.support.is_attached() {
                machine.react(motor, &Outcome::LostLedge);
            }
        }
    }
}

/// Moves the character from the parent's `assumed` pose to its true one. What went along with the
/// parent, at its `velocity`, is there already, and so is not in the way.
fn correct_prediction(motor: &mut Motor, assumed: &Pose, now: &Pose, velocity: Vec3) {
    let (start, error) = (motor.feet, assumed.carry_to(now, motor.feet) - motor.feet);
    if !motor.probes.ignoring(motor.parent_body()).slide(&mut motor.feet, error).is_empty() {
        motor.feet = start;
        let traffic = Traffic::gather(motor, velocity, error.length() + 2.0 * motor.margin());
        motor.feet += traffic.pass(motor, error, |it| (!it.is_along).then_some(Vec3::ZERO)).motion;
    }
    turn_with(motor, assumed, now);
}

/// It takes two ticks to learn that a body is fast, and by then a hollow one may have closed round
/// a character that was carried at the velocity `carried`. Those ticks are swept again in its
/// frame, and the push is made up. Returns whether there was any.
fn meet(motor: &mut Motor, newcomer: &Measured, carried: Vec3, last: &LastTick) -> bool {
    let (body, radius) = (newcomer.neighbour.body, motor.probes.body().radius);
    if newcomer.velocity.distance(carried) * last.dt < UNSEEN_RADII * radius {
        return false;
    }
    // The last tick's move is no guide to the one before, as it holds the pushes of getting free.
    let steady = motor.memory.velocity + carried;
    let last_move = motor.feet - (last.feet - last.velocity * last.dt);
    let way = last_move + (steady - 2.0 * newcomer.velocity) * last.dt;
    let (probes, mut feet) = (motor.probes.only(body), motor.feet - way);
    if probes.overlap(feet) > 0.0 || probes.slide(&mut feet, way).is_empty() {
        return false;
    }
    let push = feet - motor.feet;
    if push.length() <= motor.margin() {
        return false;
    }
    motor.probes.ignoring(Some(body)).slide(&mut motor.feet, push);
    motor.tick.command.relocate = true;
    if motor.feet.distance(feet) > CRUSH_SHARE * radius {
        motor.crush();
    }
    true
}
