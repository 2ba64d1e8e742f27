//! Water, wind, handholds and rails for test scenes.

pub use player_fsm::ledge_core::{Gravity, Volume};

use player_fsm::ledge_core::rapier::collider_of;
use player_fsm::ledge_core::rapier::rapier3d::prelude::RigidBody;

use crate::harness::*;

/// How far under the surface the soles float.
pub const FLOATING: f32 = 1.35;

impl Sim {
    pub fn fill(&mut self, sensor: ColliderHandle, mut volume: Volume) {
        volume.flow *= self.conditions.scale;
        if let Some(Gravity::Toward(centre)) = &mut volume.gravity {
            *centre *= self.conditions.scale;
        }
        self.notes.volumes.insert(sensor, volume);
    }

    pub fn volume(&mut self, min: [f32; 3], max: [f32; 3], volume: Volume) -> ColliderHandle {
        let sensor = self.add(sensor_between(min, max));
        self.fill(sensor, volume);
        sensor
    }

    /// Water up to height 0, over a bed `depth` down.
    pub fn sea(conditions: Conditions, depth: f32) -> Self {
        let mut sim = Self::empty(conditions);
        sim.block([-40.0, -depth - 1.0, -40.0], [40.0, -depth, 40.0]);
        sim.volume([-40.0, -depth, -40.0], [40.0, 0.0, 40.0], Volume::water());
        sim.place(Vec3::NEG_Y * FLOATING.min(depth));
        sim
    }

    pub fn tagged(&mut self, tag: u128, min: [f32; 3], max: [f32; 3]) -> ColliderHandle {
        self.add(self.box_between(min, max).user_data(tag))
    }

    pub fn rail(&mut self, points: &[Vec3], by_hands: bool) -> ColliderHandle {
        let sensor = self.add(sensor_between([-40.0; 3], [40.0; 3]));
        self.string(sensor, points, by_hands);
        sensor
    }

    pub fn string(&mut self, sensor: ColliderHandle, points: &[Vec3], by_hands: bool) {
        let points = points.iter().map(|point| point * self.conditions.scale).collect();
        self.notes.rails.insert(sensor, (points, false, by_hands));
    }

    /// Lets volumes and the lane act on all that is loose, but for the load.
    pub fn tend_loose_bodies(&mut self, dt: f32) {
        let load = self
            .character
            .load()
            .and_then(|it| self.scene.colliders.get(collider_of(it))?.parent());
        let is_loose = |it: &RigidBody| it.is_dynamic() && !it.is_rotation_locked()[0];
        let loose =
            Vec::from_iter(self.scene.bodies.iter().filter(|it| is_loose(it.1)).map(|it| it.0));
        for body in loose {
            let groove = self.grooves.entry(body).or_default();
            if load == Some(body) {
                groove.carry();
                self.scene.bodies[body].reset_forces(false);
                continue;
            }
            let (up, radius) = (self.up, self.tuning.body().radius);
            let held = self
                .lane
                .and_then(|lane| groove.hold(&self.scene.loose_body(body)?, &lane, up, radius, dt));
            if let Some([linear, angular]) = held {
                self.scene.bodies[body].set_linvel(linear, false);
                self.scene.bodies[body].set_angvel(angular, false);
            }
            if !self.notes.volumes.is_empty() {
                self.scene.immerse(body, &self.notes, dt);
            }
        }
    }

    pub fn place_of(&self, body: RigidBodyHandle) -> Vec3 {
        self.scene.bodies[body].translation() / self.conditions.scale
    }

    /// The names of the events so far that are among `wanted`, in order.
    pub fn told(&self, wanted: &[&str]) -> Vec<&'static str> {
        self.events.iter().map(|event| event.name()).filter(|name| wanted.contains(name)).collect()
    }

    /// Its mean velocity over the next `seconds`.
    pub fn pace(&mut self, seconds: f32) -> Vec3 {
        let (feet, time) = (self.feet(), self.time);
        self.run(seconds);
        (self.feet() - feet) / (self.time - time)
    }
}

pub fn sensor_between(min: [f32; 3], max: [f32; 3]) -> ColliderBuilder {
    let (min, max) = (Vec3::from(min), Vec3::from(max));
    cuboid(Stuff::Boxes, (max - min) / 2.0).translation(min.midpoint(max)).sensor(true)
}
