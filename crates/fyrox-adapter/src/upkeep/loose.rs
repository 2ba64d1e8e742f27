//! Letting volumes and lanes act on loose bodies.

use std::collections::{BTreeSet, HashMap};

use fyrox::scene::joint::Joint;
use fyrox::scene::rigidbody::RigidBodyType;
use player_fsm::Groove;

use crate::prelude::*;
use crate::{Character, SideScroller, engine, rig, world, world_of};

#[derive(Default)]
pub(super) struct Loose {
    /// The nodes whose Volume has run in this tick.
    pub volumes: Vec<Handle<Node>>,
    pub joints: Vec<Handle<Joint>>,
    /// The characters that are in a lane in this tick, and the bodies that any character carries.
    walkers: Vec<Handle<Node>>,
    loads: Vec<Handle<Node>>,
    /// By a character and a body.
    grooves: HashMap<[Handle<Node>; 2], Groove>,
}

impl Loose {
    pub(super) fn begin_tick(&mut self) {
        self.walkers.clear();
        self.loads.clear();
    }

    pub(super) fn note_character(&mut self, graph: &Graph, body: &RigidBody) {
        let Some(character) = body.try_get_script::<Character>() else { return };
        self.walkers.extend(character.lane().map(|_| body.handle()));
        self.loads.extend(character.load().and_then(|it| Some(graph.try_get(it).ok()?.parent())));
    }

    /// Readies those of `bodies` that are loose for a step of `dt` seconds.
    pub(super) fn update(
        &mut self,
        graph: &mut Graph,
        bodies: impl Iterator<Item = Handle<Node>> + Clone,
        dt: f32,
    ) {
        self.joints.retain(|&it| graph.is_valid_handle(it));
        let volumes = std::mem::take(&mut self.volumes);
        if dt == 0.0 || (self.walkers.is_empty() && volumes.is_empty()) {
            return;
        }
        self.grooves.retain(|[walker, body], _| {
            self.walkers.contains(walker) && graph.is_valid_handle(*body)
        });
        for index in 0..self.walkers.len() {
            self.hold_to_lane(graph, self.walkers[index], bodies.clone(), dt);
        }
        for body in immersed(graph, &volumes).into_iter().filter(|it| !self.loads.contains(it)) {
            let feel = |it: ledge_core::LooseBody| it.influence(&world_of(graph, body), dt);
            let Some(influence) = world::loose_body(graph, body).and_then(feel) else { continue };
            let body = graph[body].as_rigid_body_mut();
            body.wake_up();
            body.apply_force(influence.force.into());
            body.set_ang_vel(influence.angular_velocity.into());
        }
    }

    fn hold_to_lane(
        &mut self,
        graph: &mut Graph,
        walker: Handle<Node>,
        bodies: impl Iterator<Item = Handle<Node>>,
        dt: f32,
    ) {
        let Ok(character) = graph.try_get_script_of::<Character>(walker) else { return };
        let (up, radius) = (character.present_up(), character.live_tuning().body().radius);
        let confines = SideScroller::confines(graph, walker, character);

        // A door or a pendulum goes where its joint lets it.
        let jointed = BTreeSet::from_iter(
            self.joints.iter().flat_map(|&it| [graph[it].body1(), graph[it].body2()]),
        );
        for body in bodies.filter(|it| !jointed.contains(&it.transmute())) {
            let is_known = self.grooves.contains_key(&[walker, body]);
            if !is_loose(graph, body) || (is_known && graph[body].as_rigid_body().is_sleeping()) {
                continue;
            }
            let groove = self.grooves.entry([walker, body]).or_default();
            if self.loads.contains(&body) {
                groove.carry();
                continue;
            }
            let held = world::loose_body(graph, body).and_then(|it| {
                groove.hold(&it, &confines.lane_at(it.bulk.pose.position, up)?, up, radius, dt)
            });
            if let Some([linear, angular]) = held {
                let body = graph[body].as_rigid_body_mut();
                body.set_lin_vel(linear.into());
                body.set_ang_vel(angular.into());
            }
        }
    }
}

fn is_loose(graph: &Graph, body: Handle<Node>) -> bool {
    graph
        .try_get_of_type::<RigidBody>(body)
        .is_ok_and(|it| it.body_type() == RigidBodyType::Dynamic && !rig::is_a_character(it))
}

/// The loose bodies that may be in a sensor of `volumes`.
fn immersed(graph: &Graph, volumes: &[Handle<Node>]) -> BTreeSet<Handle<Node>> {
    let nodes = volumes.iter().filter_map(|&it| graph.try_get_node(it).ok());
    let candidates = nodes.flat_map(|it| it.children().iter().copied().chain([it.handle()]));
    let mut bodies = BTreeSet::new();
    for sensor in candidates
        .filter(|&it| graph.try_get_of_type::<Collider>(it).is_ok_and(|it| it.is_sensor()))
    {
        let pose = engine::collider_pose(graph, sensor.transmute());
        if let Some(bounds) = world::bounds_at(graph, sensor.transmute(), &pose) {
            world::bodies_in(graph, &bounds, |body| {
                bodies.extend(is_loose(graph, body).then_some(body))
            });
        }
    }
    bodies
}
