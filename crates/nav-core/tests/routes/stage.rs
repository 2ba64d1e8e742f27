//! Characters with followers, in a rapier scene.

pub use nav_core::glam::{Vec3, vec3};
pub use nav_core::ledge_core::Bounds;
use nav_core::ledge_core::rapier::rapier3d::prelude::{
    Collider, ColliderHandle, RigidBodyHandle, SharedShape,
};
use nav_core::ledge_core::rapier::{Labels, Sandbox};
use nav_core::ledge_core::{Capsule, Handholds, Mobility, Surface, Volume};
pub use nav_core::player_fsm::Settings;
use nav_core::player_fsm::{Character, Moment, Tuning};
pub use nav_core::*;
pub use rstest::rstest;

/// A collider's user data.
pub const LADDER: u128 = 1;
pub const WATER: u128 = 2;
const CHARACTER: u128 = 3;

/// A map's world has no characters, so there they are on no layer.
struct Notes {
    hides_characters: bool,
}

impl Labels for Notes {
    fn surface(&self, _: ColliderHandle, collider: &Collider, surface: &mut Surface) {
        match collider.user_data {
            LADDER => surface.marks.handholds = Some(Handholds::Ladder),
            CHARACTER if self.hides_characters => surface.layers = 0,
            CHARACTER => surface.mobility = Mobility::Character,
            _ => {}
        }
    }

    fn volume(&self, _: ColliderHandle, sensor: &Collider) -> Option<Volume> {
        (sensor.user_data == WATER).then(Volume::water)
    }
}

pub struct Walker {
    pub body: RigidBodyHandle,
    collider: ColliderHandle,
    pub character: Character,
    pub follower: Follower,
    pub news: Vec<News>,
    /// Every deed of the routes that it has had, and everywhere that it has been.
    pub deeds: Vec<Deed>,
    pub trail: Vec<Vec3>,
}

/// Places are written for the default body, and scaled for another.
pub struct Stage {
    pub scene: Sandbox,
    pub map: Map,
    pub walkers: Vec<Walker>,
    pub budget: u32,
    /// The most ticks that one slice has taken, and all that were taken.
    pub rehearsed: [u32; 2],
    tuning: Tuning,
    hz: f32,
    scale: f32,
}

impl Stage {
    pub fn new(hz: f32, scale: f32, tune: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings::default();
        tune(&mut settings);
        let map = Map::new(
            &settings,
            scale,
            Vec3::Y,
            Bounds::between(Vec3::splat(-40.0 * scale), Vec3::splat(40.0 * scale)),
        );
        Self {
            scene: Sandbox::default(),
            map,
            walkers: Vec::new(),
            budget: u32::MAX,
            rehearsed: [0; 2],
            tuning: Tuning::scaled(&settings, scale),
            hz,
            scale,
        }
    }

    pub fn block(&mut self, x: [f32; 2], y: [f32; 2], z: [f32; 2]) -> ColliderHandle {
        self.scene
            .add_block(vec3(x[0], y[0], z[0]) * self.scale, vec3(x[1], y[1], z[1]) * self.scale)
    }

    pub fn send(&mut self, from: Vec3, to: Vec3) {
        let capsule = Capsule {
            spine: self.tuning.capsule().spine(Vec3::ZERO, Vec3::Y),
            radius: self.tuning.capsule().radius,
        };
        let ((body, collider), mut follower) =
            (self.scene.add_character(from * self.scale, capsule), Follower::default());
        self.scene.colliders[collider].user_data = CHARACTER;
        follower.go_to(to * self.scale);
        self.walkers.push(Walker {
            body,
            collider,
            character: Character::default(),
            follower,
            news: Vec::new(),
            deeds: Vec::new(),
            trail: Vec::new(),
        });
        self.scene.step(0.0);
    }

    pub fn run(&mut self, seconds: f32) {
        let dt = 1.0 / self.hz;
        for _ in 0..(seconds * self.hz).round() as u32 {
            for walker in &mut self.walkers {
                let (body, Walker { follower, character, .. }) = (walker.body, &mut *walker);
                let moment = Moment::new(
                    self.scene.bodies[body].translation(),
                    self.scene.bodies[body].linvel(),
                    Vec3::Y,
                    dt,
                );
                let ticks = follower.plan(
                    &mut self.map,
                    &mut self.scene.world(None, &Notes { hides_characters: true }),
                    character,
                    moment.feet,
                    self.budget,
                );
                self.rehearsed = [self.rehearsed[0].max(ticks), self.rehearsed[1] + ticks];
                let input = follower.steer(&self.map, character, moment.feet, dt);
                let command = character.tick(
                    &moment,
                    &input,
                    &self.tuning,
                    &mut self.scene.world(Some(body), &Notes { hides_characters: false }),
                );
                let [low, high] = command.capsule.spine(Vec3::ZERO, Vec3::Y);
                self.scene.colliders[walker.collider].set_shape(SharedShape::capsule(
                    low,
                    high,
                    command.capsule.radius,
                ));
                self.scene.bodies[body].set_linvel(command.velocity, true);
                walker.news.extend(walker.follower.take_news());
                walker.deeds.extend(
                    walker
                        .follower
                        .route()
                        .next()
                        .map(|leg| leg.deed)
                        .filter(|it| walker.deeds.last() != Some(it)),
                );
                walker.trail.push(command.feet / self.scale);
            }
            self.scene.step(dt);
        }
    }

    pub fn feet(&self) -> Vec3 {
        *self.walkers[0].trail.last().unwrap()
    }

    /// Sends one walker, and checks that it arrives within `seconds`. Returns its deeds.
    #[track_caller]
    pub fn arrives(&mut self, from: Vec3, to: Vec3, seconds: f32) -> Vec<Deed> {
        self.send(from, to);
        self.run(seconds);
        let Walker { news, deeds, .. } = &self.walkers[0];
        assert!(
            news == &[News::Arrived] && self.feet().distance(to) < 0.15,
            "{news:?} at {} by {deeds:?}, at {} Hz and size {}",
            self.feet(),
            self.hz,
            self.scale
        );
        deeds.clone()
    }
}

/// Runs `scenario` at three tick rates and three sizes.
pub fn everywhere(tune: impl Fn(&mut Settings), scenario: impl Fn(&mut Stage)) {
    for (hz, scale) in [(60.0, 1.0), (30.0, 0.5), (120.0, 2.0)] {
        scenario(&mut Stage::new(hz, scale, &tune));
    }
}
