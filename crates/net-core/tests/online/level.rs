//! A yard with ledges, moving platforms, a rope and a crate, which each machine builds in an order of its own.

use gameplay_core::{PathEnd, Platform, Timetable};
use glam::{Quat, Vec3, vec3};
use ledge_core::rapier::rapier3d::prelude::{
    Collider, ColliderBuilder, ColliderHandle, RigidBodyBuilder, RigidBodyHandle,
};
use ledge_core::rapier::{Labels, Sandbox, names_of};
use ledge_core::{Name, Names, Pose, Rail};
use net_core::{BodyState, Thing};
use parkour_moves::{Roll, Swing, WallRun};
use player_fsm::{Input, Profile, Settings, math};

/// The top of each of these, at the start.
pub const FERRY: Vec3 = vec3(-8.0, 0.4, 0.0);
pub const TURNTABLE: Vec3 = vec3(8.0, 0.4, 0.0);
pub const LIFT: Vec3 = vec3(0.0, 3.0, -9.0);
pub const CRATE: Vec3 = vec3(0.0, 0.5, -3.0);
const ROPE: [Vec3; 2] = [Vec3::ZERO, vec3(0.0, -5.0, 0.0)];
const CRATE_NAME: Name = Name(99);

pub fn profile() -> Profile {
    let mut settings = Settings::default();
    (settings.carry.enabled, settings.dash.enabled) = (true, true);
    settings.moves.insert(Roll { enabled: true, ..Roll::default() });
    settings.moves.insert(WallRun { enabled: true, ..WallRun::default() });
    settings.moves.insert(Swing::default());
    Profile::new(settings)
}

/// Every sensor is a rope.
pub struct Marks;

impl Labels for Marks {
    fn rail(&self, _: ColliderHandle, _: &Collider) -> Option<Rail<'_>> {
        Some(Rail::rope(&ROPE))
    }
}

pub struct Mover {
    pub body: RigidBodyHandle,
    timetable: Timetable,
    platform: Platform,
    pub runs: bool,
}

pub struct Level {
    pub scene: Sandbox,
    pub names: Names,
    /// The ferry, the turntable and the lift.
    pub movers: Vec<Mover>,
    pub crate_body: Option<RigidBodyHandle>,
}

impl Level {
    /// The `seed` only shuffles the order in which it is built.
    pub fn new(seed: u64, has_crate: bool) -> Self {
        let solid = |top: Vec3, size: Vec3, body: RigidBodyBuilder| {
            (
                body.translation(top - Vec3::Y * size.y / 2.0),
                ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
            )
        };
        let (fixed, moving) = (RigidBodyBuilder::fixed, RigidBodyBuilder::kinematic_position_based);
        let mut parts = vec![
            solid(FERRY, vec3(4.0, 0.3, 4.0), moving()),
            solid(TURNTABLE, vec3(5.0, 0.3, 5.0), moving()),
            solid(LIFT, vec3(3.0, 0.6, 3.0), moving()),
            solid(
                CRATE,
                Vec3::splat(0.5),
                if has_crate { RigidBodyBuilder::dynamic() } else { fixed() },
            ),
            solid(vec3(-100.0, 0.0, 0.0), vec3(200.0, 1.0, 400.0), fixed()),
            solid(vec3(100.0, 0.0, 0.0), vec3(200.0, 1.0, 400.0), fixed()),
            (
                fixed().translation(vec3(4.0, 7.0, -5.0)),
                ColliderBuilder::cuboid(2.0, 7.0, 2.0).sensor(true),
            ),
        ];
        parts
            .extend((-2..3i8).map(|it| {
                solid(vec3(2.0 * f32::from(it), 2.8, 7.0), vec3(2.0, 2.8, 4.0), fixed())
            }));
        for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            parts.push(solid(
                way * 14.5 + Vec3::Y * 30.0,
                vec3(30.0, 30.0, 30.0) - way.abs() * 29.0,
                fixed(),
            ));
        }
        let (mut scene, mut order) = (Sandbox::default(), Vec::from_iter(0..parts.len()));
        fastrand::Rng::with_seed(seed).shuffle(&mut order);
        let mut bodies = vec![RigidBodyHandle::invalid(); parts.len()];
        for index in order {
            let (body, collider) = parts[index].clone();
            bodies[index] = scene.add_body(body, collider.mass(10.0)).0;
        }
        scene.step(0.0);
        let paths = [(Vec3::Z * 6.0, 0.0), (Vec3::ZERO, 45.0), (Vec3::Y * 3.0, 0.0)];
        let movers = Vec::from_iter(bodies.iter().zip(paths).map(|(&body, (end, spin))| {
            let (mut timetable, mut platform) =
                (Timetable::new([end], PathEnd::Return, 2.0, 0.5), Platform::default());
            timetable.spin = Vec3::Y * spin;
            platform
                .put_at(&Pose { position: scene.bodies[body].translation(), ..Pose::default() });
            Mover { body, timetable, platform, runs: true }
        }));
        Self {
            names: names_of(&scene.colliders),
            scene,
            movers,
            crate_body: has_crate.then_some(bodies[3]),
        }
    }

    pub fn pose_of(&self, body: RigidBodyHandle) -> Pose {
        Pose {
            position: self.scene.bodies[body].translation(),
            rotation: *self.scene.bodies[body].rotation(),
        }
    }

    pub fn step(&mut self, dt: f32) {
        for Mover { body, timetable, platform, runs } in &mut self.movers {
            let pose = platform.advance(timetable, dt * f32::from(*runs));
            self.scene.bodies[*body].set_next_kinematic_translation(pose.position);
            self.scene.bodies[*body].set_next_kinematic_rotation(pose.rotation);
        }
        self.scene.step(dt);
    }

    pub fn things(&self, is_crate_held: bool) -> impl Iterator<Item = (Name, Thing)> {
        let timers = (0..).zip(&self.movers).map(|(index, it)| {
            (Name(index), Thing::Timer { seconds: it.platform.clock, runs: it.runs })
        });
        timers.chain(self.crate_body.map(|it| {
            let (pose, body) = (self.pose_of(it), &self.scene.bodies[it]);
            (
                CRATE_NAME,
                Thing::Body(BodyState {
                    pose,
                    velocity: body.linvel(),
                    spin: body.angvel(),
                    is_held: is_crate_held,
                }),
            )
        }))
    }

    pub fn correct(&mut self, name: Name, thing: Thing) {
        match (thing, self.movers.get_mut(name.0 as usize), self.crate_body) {
            (Thing::Timer { seconds, runs }, Some(mover), _) => {
                (mover.platform.clock, mover.platform.reached, mover.runs) = (seconds, None, runs)
            }
            (Thing::Body(state), _, Some(body)) => {
                let body = &mut self.scene.bodies[body];
                body.set_translation(state.pose.position, true);
                body.set_rotation(state.pose.rotation, true);
                body.set_linvel(state.velocity, true);
                body.set_angvel(state.spin, true);
            }
            _ => {}
        }
    }
}

/// A player who never rests: the stick turns on every tick, as a thumb's does, and the buttons are mashed.
pub struct Masher {
    rng: fastrand::Rng,
    pub input: Input,
    yaw: f32,
    turning: f32,
}

impl Masher {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: fastrand::Rng::with_seed(seed),
            input: Input::default(),
            yaw: 0.0,
            turning: 1.0,
        }
    }

    pub fn next(&mut self, dt: f32) -> Input {
        let Self { rng, input, .. } = self;
        if rng.f32() < 1.2 * dt {
            (self.yaw, self.turning, input.run) =
                (rng.f32() * 6.3, rng.f32() * 3.0 - 1.5, rng.bool());
        }
        self.yaw += self.turning * dt;
        (input.movement, input.shimmy) =
            (Quat::from_rotation_y(self.yaw) * Vec3::Z, math::sin(self.yaw) * f32::from(input.run));
        let mut rolls = input.game_buttons != 0;
        let buttons = [
            (&mut input.jump, 1.5),
            (&mut input.climb, 0.4),
            (&mut input.release, 0.2),
            (&mut input.dash, 0.15),
            (&mut rolls, 0.15),
        ];
        for (button, rate) in buttons {
            *button ^= rng.f32() < if *button { 4.0 } else { rate } * dt;
        }
        input.game_buttons = u16::from(rolls) << 15;
        *input
    }
}
