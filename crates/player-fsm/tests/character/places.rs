//! Water, wind, handholds and rails for test scenes.

pub use player_fsm::ledge_core::{Gravity, Volume};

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
