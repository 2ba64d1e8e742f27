//! The controller's step, with the body before and after it.

use ledge_core::{ColliderId, Recorder};
use player_fsm::{Command, Event};

use super::Character;

use crate::prelude::*;
use crate::{collider_of, engine, rig, world};

const MOST_EVENTS_KEPT: usize = 64;
/// A kinematic body that is off by more than this many metres and rounding, or metres a second, has been moved by the game.
const LEAST_MOVE: f32 = 1e-3;

impl Character {
    /// Tells the controller what has become of its body. A kinematic one only follows, so its rounding is left out, and a step can be taken again exactly.
    pub(super) fn observe(&mut self, graph: &Graph, body: Handle<Node>) {
        let (controller, mut place) = (self.controller(), engine::world_position(graph, body));
        let commanded = controller.character().velocity();
        // A body that was held still for a load or a fault has not been pushed.
        let moving =
            graph.try_get_of_type::<RigidBody>(body).ok().filter(|_| self.live.shown.is_some());
        let mut velocity = moving.map_or(commanded, |it| it.lin_vel().into());
        if self.is_kinematic() && moving.is_some() {
            let is_moved =
                place.distance(controller.feet()) > LEAST_MOVE + 4.0 * Command::rounding_at(place);
            if !is_moved && velocity.distance(self.live.given) < LEAST_MOVE {
                return;
            }
            (place, velocity) = (
                if is_moved { place } else { controller.feet() },
                commanded + velocity - self.live.given,
            );
        }
        self.saved.controller.observe(place, velocity);
    }

    pub(super) fn step(
        &mut self,
        graph: &Graph,
        body: Handle<Node>,
        collider: Handle<Collider>,
        dt: f32,
    ) {
        // The lane may be about to follow a teleport.
        let lane = self.lane();
        self.set_lane(lane.filter(|_| !self.presence.was_teleported));
        let (controller, live, input) =
            (&mut self.saved.controller, &mut self.live, &mut self.orders.0.input);
        live.has_command = true;
        if let Some(driven) = &live.driven {
            let scene = world::scene_seen_by(graph, body, collider);
            live.has_command = driven.step(controller, input, scene, &live.cache, dt);
        } else {
            let mut world = world::world_seen_by(graph, body, collider, Some(&live.cache));
            match &mut live.probes {
                Some(probes) => controller.step(input, &mut Recorder::new(&mut world, probes), dt),
                None => controller.step(input, &mut world, dt),
            };
        }
        self.set_lane(lane);
    }

    pub(super) fn apply_command(
        &mut self,
        graph: &mut Graph,
        body: Handle<Node>,
        collider: Handle<Collider>,
        dt: f32,
    ) {
        let velocity = self.move_body(graph, body, dt);
        if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(body) {
            body.set_lin_vel(velocity.into());
        }
        self.live.given = velocity;
        let Some(command) = self.saved.controller.command().filter(|_| self.live.has_command)
        else {
            return;
        };
        rig::fit_collider(&mut graph[collider], &command.capsule);
        rig::tilt(&mut graph[collider], command.up);
        for push in command.pushes() {
            if let Some(pushed) = woken(graph, push.collider) {
                pushed.apply_impulse_at_point(push.impulse.into(), push.point.into());
            }
        }
        if let Some(load) = command.load
            && let Some(carried) = woken(graph, load.collider)
        {
            carried.set_lin_vel(load.velocity.into());
            carried.set_ang_vel(load.angular_velocity.into());
            // A throw must not pass through a thin wall, and a dash must not be stopped by its own carrier.
            if carried.is_ccd_enabled() != load.hands.is_none() {
                carried.enable_ccd(load.hands.is_none());
            }
        }
        self.keep_events();
    }

    /// Keeps what the latest step has told, for the game to take.
    pub(super) fn keep_events(&mut self) {
        let Some(command) = self.saved.controller.command() else { return };
        let events = &mut self.live.events;
        events.extend(command.events());
        events.drain(..events.len().saturating_sub(MOST_EVENTS_KEPT));
        self.live.ticked = true;
        if command.events().iter().any(|it| {
            matches!(it, Event::Grabbed | Event::Mounted | Event::Climbing | Event::Vaulting)
        }) {
            self.presence.caught_speed = command.caught_speed;
        }
    }

    /// Puts the body where the latest step needs it, and returns the velocity to give it. The picture does not jump with it.
    fn move_body(&mut self, graph: &mut Graph, body: Handle<Node>, dt: f32) -> Vec3 {
        let Some(command) = self.command() else { return Vec3::ZERO };
        if command.relocate {
            engine::stand_unturned(graph, body, command.feet);
            // A ride stays in the picture, since what is moved by its node is drawn a tick early too.
            self.hold_picture_back(graph, body, -self.own_velocity() * self.time_scale() * dt);
            return Vec3::ZERO;
        }
        if !self.is_kinematic() {
            return command.velocity;
        }
        let (place, velocity) = (engine::world_position(graph, body), command.velocity);
        let Some(start) = command.fresh_start(place, dt) else {
            return command.velocity_from(place, dt);
        };
        engine::stand_unturned(graph, body, start);
        // A correction that is too long to be eased out is a teleport.
        let is_eased = self.controller().visual_offset() != Vec3::ZERO;
        if is_eased || place.distance(start) <= command.capsule.crown() {
            self.hold_picture_back(graph, body, place - start);
        }
        velocity
    }
}

/// Wakes the body of a collider, to be moved.
fn woken(graph: &mut Graph, collider: ColliderId) -> Option<&mut RigidBody> {
    let body = graph.try_get(collider_of(collider)).ok()?.parent();
    let body = graph.try_get_mut_of_type::<RigidBody>(body).ok()?;
    body.wake_up();
    Some(body)
}
