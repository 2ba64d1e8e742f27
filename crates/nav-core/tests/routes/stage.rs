//! Characters with followers, in a rapier scene.

pub use nav_core::glam::{Vec3, vec3};
use nav_core::ledge_core::rapier::rapier3d::prelude::{
    Collider, ColliderBuilder, ColliderHandle, Pose as RapierPose, RigidBodyBuilder,
    RigidBodyHandle, SharedShape,
};
use nav_core::ledge_core::rapier::{Labels, Sandbox, body_id, collider_id};
pub use nav_core::ledge_core::{Bounds, Pose};
use nav_core::ledge_core::{Capsule, ColliderState, Handholds, Polyline, Rail, Surface, Volume};
pub use nav_core::player_fsm::Settings;
use nav_core::player_fsm::{Character, Moment, Tuning};
pub use nav_core::*;
pub use rstest::rstest;

/// A collider's user data.
pub const LADDER: u128 = 1;
pub const WATER: u128 = 2;
pub const POLE: u128 = 3;
const CHARACTER: u128 = 4;

/// What rapier does not know.
#[derive(Default)]
pub struct Notes {
    /// A map's world has no characters, so there they are on no layer.
    hides_characters: bool,
    /// The velocities of a belt and of a launch.
    pub carriers: Vec<(ColliderHandle, [Vec3; 2])>,
    /// In the space of the one sensor that has no user data, and whether it is a zip line.
    pub rail: Option<([Vec3; 2], bool)>,
}

impl Labels for Notes {
    fn surface(&self, _: ColliderHandle, collider: &Collider, surface: &mut Surface) {
        match collider.user_data {
            LADDER => surface.marks.handholds = Some(Handholds::Ladder),
            POLE => surface.marks.handholds = Some(Handholds::Pole),
            CHARACTER if self.hides_characters => surface.layers = 0,
            _ => {}
        }
    }

    fn collider_state(&self, handle: ColliderHandle, _: &Collider, state: &mut ColliderState) {
        if let Some((_, velocities)) = self.carriers.iter().find(|it| it.0 == handle) {
            [state.belt, state.launch] = *velocities;
        }
    }

    fn rail(&self, _: ColliderHandle, sensor: &Collider) -> Option<Rail<'_>> {
        let (points, by_hands) = self.rail.as_ref().filter(|_| sensor.user_data == 0)?;
        Some(Rail::new(Polyline::new(points, false), *by_hands))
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
    /// Every kind of link of the routes that it has had, and everywhere that it has been.
    pub link_kinds: Vec<LinkKind>,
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
    pub notes: Notes,
    pub scale: f32,
    /// The platforms' clock.
    pub seconds: f64,
    movers: Vec<(RigidBodyHandle, Timetable)>,
    tuning: Tuning,
    hz: f32,
}

type Timetable = Box<dyn Fn(f64) -> Pose>;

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
            notes: Notes::default(),
            seconds: 0.0,
            movers: Vec::new(),
            tuning: Tuning::scaled(&settings, scale),
            hz,
            scale,
        }
    }

    pub fn block(&mut self, x: [f32; 2], y: [f32; 2], z: [f32; 2]) -> ColliderHandle {
        self.scene
            .add_block(vec3(x[0], y[0], z[0]) * self.scale, vec3(x[1], y[1], z[1]) * self.scale)
    }

    /// A block that is moved from there, and turned about its middle, as `motion` says at each time.
    pub fn platform(
        &mut self,
        [x, y, z]: [[f32; 2]; 3],
        period: f32,
        motion: impl Fn(f32) -> Pose + Copy + Send + Sync + 'static,
    ) -> ColliderHandle {
        let (scale, [low, high]) =
            (self.scale, [0, 1].map(|end| vec3(x[end], y[end], z[end]) * self.scale));
        let timetable = move |seconds: f64| {
            let Pose { position, rotation } = motion(seconds as f32);
            Pose { position: low.midpoint(high) + position * scale, rotation }
        };
        let (half, now) = ((high - low) / 2.0, timetable(self.seconds));
        let body = RigidBodyBuilder::kinematic_position_based()
            .pose(RapierPose::from_parts(now.position, now.rotation));
        let (body, collider) =
            self.scene.add_body(body, ColliderBuilder::cuboid(half.x, half.y, half.z));
        let bounds = Bounds::between(-half, half).transformed(&timetable(0.0));
        self.map.add_platform(
            Platform::new(body_id(body), vec![collider_id(collider)], bounds, period, timetable)
                .unwrap(),
        );
        self.movers.push((body, Box::new(timetable)));
        collider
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
            link_kinds: Vec::new(),
            trail: Vec::new(),
        });
        self.scene.step(0.0);
    }

    pub fn run(&mut self, seconds: f32) {
        let dt = 1.0 / self.hz;
        for _ in 0..(seconds * self.hz).round() as u32 {
            for (body, _) in &self.movers {
                self.map.set_clock(body_id(*body), self.seconds);
            }
            for walker in &mut self.walkers {
                let (body, Walker { follower, character, .. }) = (walker.body, &mut *walker);
                let moment = Moment::new(
                    self.scene.bodies[body].translation(),
                    self.scene.bodies[body].linvel(),
                    Vec3::Y,
                    dt,
                );
                self.notes.hides_characters = true;
                let ticks = follower.plan(
                    &mut self.map,
                    &mut self.scene.world(None, &self.notes),
                    character,
                    moment.feet,
                    self.budget,
                );
                self.rehearsed = [self.rehearsed[0].max(ticks), self.rehearsed[1] + ticks];
                self.notes.hides_characters = false;
                let input = follower.steer(&self.map, character, moment.feet, dt);
                let command = character.tick(
                    &moment,
                    &input,
                    &self.tuning,
                    &mut self.scene.world(Some(body), &self.notes),
                );
                let [low, high] = command.capsule.spine(Vec3::ZERO, Vec3::Y);
                self.scene.colliders[walker.collider].set_shape(SharedShape::capsule(
                    low,
                    high,
                    command.capsule.radius,
                ));
                self.scene.bodies[body].set_linvel(command.velocity, true);
                walker.news.extend(walker.follower.take_news());
                walker.link_kinds.extend(
                    walker
                        .follower
                        .route()
                        .next()
                        .map(|leg| leg.link_kind)
                        .filter(|it| walker.link_kinds.last() != Some(it)),
                );
                walker.trail.push(command.feet / self.scale);
            }
            self.seconds += f64::from(dt);
            for (body, timetable) in &self.movers {
                let pose = timetable(self.seconds);
                self.scene.bodies[*body].set_next_kinematic_position(RapierPose::from_parts(
                    pose.position,
                    pose.rotation,
                ));
            }
            self.scene.step(dt);
        }
    }

    pub fn feet(&self) -> Vec3 {
        *self.walkers[0].trail.last().unwrap()
    }

    /// Sends one walker, and checks that it arrives within `seconds`. Returns its kinds of link.
    #[track_caller]
    pub fn arrives(&mut self, from: Vec3, to: Vec3, seconds: f32) -> Vec<LinkKind> {
        self.send(from, to);
        self.run(seconds);
        let Walker { news, link_kinds, .. } = &self.walkers[0];
        assert!(
            news == &[News::Arrived] && self.feet().distance(to) < 0.15,
            "{news:?} at {} by {link_kinds:?}, at {} Hz and size {}",
            self.feet(),
            self.hz,
            self.scale
        );
        link_kinds.clone()
    }
}

/// Runs `scenario` at three tick rates and three sizes.
pub fn everywhere(tune: impl Fn(&mut Settings), scenario: impl Fn(&mut Stage)) {
    for (hz, scale) in [(60.0, 1.0), (30.0, 0.5), (120.0, 2.0)] {
        scenario(&mut Stage::new(hz, scale, &tune));
    }
}
