//! The work: each character has a lane of its own.

use player_fsm::glam::{Vec3, vec3};
use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::ledge_core::rapier::rapier3d::prelude::RigidBodyHandle;
use player_fsm::{Input, Tuning};

use crate::controllers::Controller;
use crate::scenery::{FLIGHT_END, FLIGHT_HEIGHT, LIP, SPACING, Scenery};
use crate::timing::Timed;

pub const DT: f32 = 1.0 / 60.0;
const TURN_AT: f32 = FLIGHT_END + 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    /// Up a flight and down again.
    Walking(Scenery),
    /// At the foot of one.
    Standing(Scenery),
    /// Down past a wall that is within reach.
    Falling,
    Hanging,
    Shimmying,
}

struct Runner<C> {
    controller: C,
    body: RigidBodyHandle,
    lane: Vec3,
    way: f32,
    /// The lowest and the highest corner of where it has been in this round.
    range: [Vec3; 2],
}

impl<C> Runner<C> {
    /// Turns back beyond either end.
    fn way_between(&mut self, start: f32, end: f32, along: f32) -> f32 {
        if !(start..=end).contains(&along) {
            self.way = (start - along).signum();
        }
        self.way
    }
}

pub struct Crowd<C> {
    scene: Sandbox,
    work: Work,
    tuning: Tuning,
    runners: Vec<Runner<C>>,
}

impl<C: Controller> Crowd<C> {
    pub fn new(work: Work, size: usize) -> Self {
        let (mut scene, tuning, across) = (Sandbox::default(), Tuning::default(), size.isqrt());
        let place =
            |index: usize| SPACING * vec3((index % across) as f32, 0.0, (index / across) as f32);
        let lanes: Vec<_> = (0..size).map(place).collect();
        let scenery = match work {
            Work::Walking(scenery) | Work::Standing(scenery) => scenery,
            Work::Falling | Work::Hanging | Work::Shimmying => Scenery::Wall,
        };
        scenery.build(&mut scene, &lanes);
        let runner = |(index, lane): (usize, Vec3)| {
            let start = match scenery {
                Scenery::Wall => Vec3::Y * (LIP - 1.7),
                // Out of step with each other, as a real crowd is.
                _ => Vec3::Z * (index % 7) as f32 * -0.02,
            };
            let (controller, body) = C::spawn(&mut scene, &tuning, lane + start);
            Runner { controller, body, lane, way: 1.0, range: [Vec3::MAX, Vec3::MIN] }
        };
        let runners = lanes.into_iter().enumerate().map(runner).collect();
        scene.step(DT);
        let mut crowd = Self { scene, work, tuning, runners };
        crowd.restart();
        crowd
    }

    fn restart(&mut self) {
        for runner in &mut self.runners {
            runner.range = [Vec3::MAX, Vec3::MIN];
            if self.work == Work::Falling {
                self.scene.bodies[runner.body]
                    .set_translation(runner.lane + Vec3::Y * (LIP - 3.0), true);
            }
        }
    }
}

impl<C: Controller> Timed for Crowd<C> {
    fn size(&self) -> usize {
        self.runners.len()
    }

    fn drive(&mut self) {
        for runner in &mut self.runners {
            let place = self.scene.bodies[runner.body].translation() - runner.lane;
            runner.range = [runner.range[0].min(place), runner.range[1].max(place)];
            let mut input = Input::default();
            match self.work {
                Work::Walking(_) => input.movement.z = runner.way_between(0.0, TURN_AT, place.z),
                Work::Shimmying => input.shimmy = runner.way_between(-0.7, 0.7, -place.x),
                Work::Standing(_) | Work::Falling | Work::Hanging => {}
            }
            runner.controller.drive(&mut self.scene, runner.body, &self.tuning, &input);
        }
    }

    fn step(&mut self) {
        self.scene.step(DT);
    }

    /// Panics unless everyone really did the work in the last round.
    fn end_round(&mut self) {
        for Runner { range: [least, most], .. } in &self.runners {
            let worked = match self.work {
                Work::Standing(_) => least.y.abs() < 0.1 && most.distance(*least) < 0.1,
                Work::Walking(_) => {
                    most.y > FLIGHT_HEIGHT - 0.1
                        && least.y.abs() < 0.1
                        && most.z > TURN_AT - 0.2
                        && least.z < 0.2
                }
                Work::Falling => most.y - least.y > 50.0,
                Work::Hanging => least.y > LIP - 2.0,
                Work::Shimmying => least.y > LIP - 2.0 && most.x - least.x > 1.3,
            };
            assert!(
                worked,
                "{} only got from {least} to {most} in {:?}",
                std::any::type_name::<C>(),
                self.work
            );
        }
        self.restart();
    }
}
