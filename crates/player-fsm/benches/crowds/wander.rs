//! A crowd that wanders over a level, which is one mesh.

use std::f32::consts::TAU;

use fastrand::Rng;
use player_fsm::glam::{Quat, Vec3};
use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::ledge_core::rapier::rapier3d::prelude::*;
use player_fsm::ledge_core::{Footing, Probes};
use player_fsm::{Input, Tuning};

use crate::controllers::Controller;
use crate::lanes::DT;
use crate::timing::Timed;

/// No floor is chosen more often than one of so many square metres, or a vast plain would take the whole crowd.
const LARGEST_FLOOR: f32 = 4.0;
/// One that has fallen this many metres goes home, or empty air would be timed.
const DEEPEST_FALL: f32 = 4.0;

/// The triangles of an OBJ file.
pub fn level(path: &str) -> SharedShape {
    let (models, _) = tobj::load_obj(path, &tobj::GPU_LOAD_OPTIONS).expect("it is an OBJ file");
    let corners = models.iter().flat_map(|model| {
        let point = |&at: &u32| Vec3::from_slice(&model.mesh.positions[3 * at as usize..]);
        model.mesh.indices.iter().map(point)
    });
    let points = Vec::from_iter(corners);
    let triangles = (0..points.len() as u32).step_by(3).map(|it| [it, it + 1, it + 2]).collect();
    SharedShape::trimesh(points, triangles).expect("it has triangles")
}

struct Wanderer<C> {
    controller: C,
    body: RigidBodyHandle,
    home: Vec3,
    way: Vec3,
}

pub struct Wanderers<C> {
    scene: Sandbox,
    tuning: Tuning,
    all: Vec<Wanderer<C>>,
    rng: Rng,
}

impl<C: Controller> Wanderers<C> {
    /// Every such crowd has the same homes, and the same turns.
    pub fn new(level: &SharedShape, size: usize) -> Self {
        let (mut scene, tuning, mut rng) =
            (Sandbox::default(), Tuning::default(), Rng::with_seed(0));
        scene.colliders.insert(ColliderBuilder::new(level.clone()));
        scene.step(DT);
        let faces = level.as_trimesh().expect("it is a mesh").triangles();
        let floors = Vec::from_iter(faces.filter(|it| it.normal().is_some_and(|it| it.y > 0.9)));
        let mut all = Vec::new();
        while all.len() < size {
            let floor = rng.choice(&floors).expect("the level has a floor");
            let home = floor.a.lerp(floor.b.lerp(floor.c, rng.f32()), rng.f32().sqrt());
            if floor.area() > LARGEST_FLOOR * rng.f32() && has_room(&scene, &tuning, home) {
                let (controller, body) = C::spawn(&mut scene, &tuning, home);
                all.push(Wanderer { controller, body, home, way: Vec3::Z });
                scene.step(DT);
            }
        }
        Self { scene, tuning, all, rng }
    }
}

fn has_room(scene: &Sandbox, tuning: &Tuning, feet: Vec3) -> bool {
    let world = scene.world(None, &());
    let probes = Probes::new(&world, tuning.body(), Vec3::Y);
    probes.contacts(feet, 0.05).is_empty()
        && matches!(probes.ground(feet, 0.05), Footing::Walkable(it) if it.gap > -0.05)
}

impl<C: Controller> Timed for Wanderers<C> {
    fn size(&self) -> usize {
        self.all.len()
    }

    /// Each takes a new way about once a second.
    fn drive(&mut self) {
        for Wanderer { controller, body, home, way } in &mut self.all {
            if self.rng.f32() < DT {
                *way = Quat::from_rotation_y(TAU * self.rng.f32()) * Vec3::Z;
            }
            if self.scene.bodies[*body].translation().y < home.y - DEEPEST_FALL {
                self.scene.bodies[*body].set_translation(*home, true);
            }
            controller.drive(&mut self.scene, *body, &self.tuning, &Input::moving(*way));
        }
    }

    fn step(&mut self) {
        self.scene.step(DT);
    }

    /// In time all would drift down to the plainest part of the level.
    fn end_round(&mut self) {
        for it in &self.all {
            self.scene.bodies[it.body].set_translation(it.home, true);
        }
    }
}
