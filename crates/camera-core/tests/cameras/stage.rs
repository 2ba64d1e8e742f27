//! A character and its camera on rapier, filmed as they go.

pub use camera_core::{Lens, Orbit, OrbitSettings, Picture, Reason, Shot, Subject};
pub use glam::{Quat, Vec2, Vec3, vec3};
pub use ledge_core::Pose;
use ledge_core::rapier::rapier3d::prelude::{Collider, ColliderHandle};
pub use ledge_core::rapier::rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder};
use ledge_core::rapier::{Labels, Sandbox};
use ledge_core::{Handholds, Surface, Volume};
use player_fsm::rapier::{ProxyKind, RapierCharacter};
use player_fsm::{Controller, Effect, Profile};
pub use player_fsm::{Input, State};
pub use rstest::rstest;

use crate::laws::{self, Film};

pub const DT: f32 = 1.0 / 60.0;
/// From the soles to the point that the camera looks at, and to the chest.
pub const FOCUS: Vec3 = vec3(0.0, 0.85 * 1.8, 0.0);
pub const CHEST: Vec3 = vec3(0.0, 0.7 * 1.8, 0.0);

#[track_caller]
pub fn near(got: f32, want: f32, within: f32) {
    assert!((got - want).abs() <= within, "got {got}, want {want} within {within}");
}

#[track_caller]
pub fn near_point(got: Vec3, want: Vec3, within: f32) {
    assert!(got.distance(want) <= within, "got {got}, want {want} within {within}");
}

/// The level direction that is so many `degrees` from +Z toward +X.
pub fn toward(degrees: f32) -> Vec3 {
    Quat::from_rotation_y(degrees.to_radians()) * Vec3::Z
}

/// Every sensor is water.
#[derive(Default)]
pub struct Marks {
    pub ladder: Option<ColliderHandle>,
}

impl Labels for Marks {
    fn surface(&self, handle: ColliderHandle, _: &Collider, surface: &mut Surface) {
        surface.marks.handholds = (self.ladder == Some(handle)).then_some(Handholds::Ladder);
    }

    fn volume(&self, _: ColliderHandle, _: &Collider) -> Option<Volume> {
        Some(Volume::water())
    }
}

pub struct Stage {
    pub scene: Sandbox,
    pub marks: Marks,
    pub hero: RapierCharacter,
    pub input: Input,
    pub orbit: Orbit,
    pub settings: OrbitSettings,
    pub film: Film,
}

impl Stage {
    /// A character at `feet` that faces +Z, among `blocks` that are given by their corners.
    pub fn among(blocks: &[[[f32; 3]; 2]], feet: Vec3, dt: f32) -> Self {
        let mut scene = Sandbox::default();
        for &[min, max] in blocks {
            scene.add_block(min, max);
        }
        let controller = Controller::new(feet, Vec3::Z, Profile::default());
        let hero = RapierCharacter::new(
            controller,
            ProxyKind::Kinematic,
            &mut scene.bodies,
            &mut scene.colliders,
        );
        let (marks, input, orbit, settings) = Default::default();
        Self { scene, marks, hero, input, orbit, settings, film: Film::new(dt) }
    }

    /// The same, at the origin on a wide floor.
    pub fn new(blocks: &[[[f32; 3]; 2]]) -> Self {
        Self::among(
            &[&[[[-90.0, -1.0, -90.0], [90.0, 0.0, 90.0]]], blocks].concat(),
            Vec3::ZERO,
            DT,
        )
    }

    pub fn tick(&mut self) {
        let dt = self.film.dt;
        if self.film.frames.is_empty() {
            self.scene.step(0.0);
            self.shoot();
            self.film.frames.clear();
        }
        self.hero.step(&self.input, &self.scene.queries(), &self.marks, dt);
        self.hero.apply(&mut self.scene.bodies, &mut self.scene.colliders);
        self.scene.step(dt);
        self.shoot();
    }

    fn shoot(&mut self) {
        let (subject, world) = (
            Subject::of(&self.hero.controller, 1.0),
            self.hero.world(&self.scene.queries(), &self.marks),
        );
        let picture = self
            .orbit
            .update(&self.settings, &Lens::default(), &subject, &world, self.film.dt)
            .unwrap();
        self.film.shoot(
            &world,
            (subject.feet, subject.height),
            picture.pose,
            picture.fov,
            picture.is_cut,
        );
    }

    pub fn watch(&mut self, seconds: f32, mut look: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / self.film.dt).round() as u32 {
            self.tick();
            look(self);
        }
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    /// Walks straight to each of some `places` on the level in turn, and stops.
    pub fn walk(&mut self, places: &[[f32; 2]]) {
        for &[x, z] in places {
            let way = (vec3(x, 0.0, z) - self.feet()).with_y(0.0);
            self.input.movement = way.normalize();
            self.run(way.length() / 5.0);
        }
        self.input.movement = Vec3::ZERO;
    }

    pub fn teleport(&mut self, feet: Vec3, heading: Vec3) {
        self.hero.controller.queue(Effect::Teleport { feet, heading });
    }

    pub fn feet(&self) -> Vec3 {
        self.hero.controller.feet()
    }

    pub fn picture(&self) -> Picture {
        *self.orbit.picture().unwrap()
    }

    pub fn eye(&self) -> Vec3 {
        self.picture().pose.position
    }

    pub fn forward(&self) -> Vec3 {
        self.picture().pose.rotation * Vec3::Z
    }

    pub fn arm(&self) -> f32 {
        self.eye().distance(self.feet() + FOCUS)
    }

    /// The degrees from +Z toward +X, and those below the horizon.
    pub fn yaw(&self) -> f32 {
        self.forward().x.atan2(self.forward().z).to_degrees()
    }

    pub fn pitch(&self) -> f32 {
        -self.forward().y.asin().to_degrees()
    }

    pub fn sees(&self, point: Vec3) -> bool {
        let (picture, world) =
            (self.picture(), self.hero.world(&self.scene.queries(), &self.marks));
        laws::frames(&picture.pose, picture.fov, point)
            && laws::is_clear(&world, picture.pose.position, point)
    }

    #[track_caller]
    pub fn was_watchable(&self) {
        assert_eq!((self.film.faults(), self.film.cuts()), (Vec::new(), 0));
    }

    /// It comes to rest, with the head in sight.
    #[track_caller]
    pub fn settles(&mut self) {
        self.run(4.0);
        let eye = self.eye();
        self.watch(1.0, |stage| near_point(stage.eye(), eye, 0.05));
        assert!(self.sees(self.feet() + Vec3::Y * 1.65));
        self.was_watchable();
    }
}
