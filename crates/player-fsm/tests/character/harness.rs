//! One character in a rapier scene, so that a scenario takes a few lines.
//!
//! Scenes are written for the default body. A larger or smaller one gets the scene scaled to
//! match, and its results scaled back. Every tick checks that the body is inside nothing.

pub use player_fsm::glam::{Quat, Vec3, vec3};
pub use player_fsm::ledge_core::Refusal;
use player_fsm::ledge_core::rapier::Sandbox;
pub use player_fsm::ledge_core::rapier::rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, Group, InteractionGroups, RigidBodyBuilder, RigidBodyHandle,
};
use player_fsm::ledge_core::rapier::rapier3d::{parry, prelude as rapier};
use player_fsm::ledge_core::{Capsule, ColliderState, Pose};
use player_fsm::rapier::Proxy;
pub use player_fsm::rapier::ProxyKind;
pub use player_fsm::{
    Character, Command, Event, Input, JumpKind, Lane, Moment, MoveSet, ReleaseCause, Rules,
    Settings, State, Triggers, Tuning,
};
pub use rstest::rstest;

pub use crate::scenery::*;

pub const HEIGHT: f32 = 1.8;
pub const RADIUS: f32 = 0.3;
pub const STEP: f32 = 0.45;
pub const GRAVITY: f32 = 25.0;
/// The usual wall has its face at this Z and its lip at this height.
pub const FACE: f32 = 0.4;
pub const TOP: f32 = 4.0;
/// The soles of a body that hangs from the usual wall.
pub const HANGING: Vec3 = vec3(0.0, TOP - HEIGHT - 0.05, FACE - RADIUS - 0.02);

/// A tick rate, a size and a kind of body, and what the scene is made of.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub hz: f32,
    pub scale: f32,
    pub stuff: Stuff,
    pub body: ProxyKind,
}

pub const USUAL: Conditions =
    Conditions { hz: 60.0, scale: 1.0, stuff: Stuff::Boxes, body: ProxyKind::Dynamic };

/// Runs `scenario` at 20 to 240 Hz, for bodies from a third to three times the default, on boxes
/// and on meshes, and with both kinds of body.
pub fn everywhere(scenario: impl Fn(Conditions)) {
    for (hz, scale) in
        [(60.0, 1.0), (20.0, 1.0), (240.0, 1.0), (30.0, 1.0 / 3.0), (120.0, 3.0), (20.0, 3.0)]
    {
        for (stuff, body) in [
            (Stuff::Boxes, ProxyKind::Dynamic),
            (Stuff::Meshes, ProxyKind::Dynamic),
            (Stuff::Meshes, ProxyKind::Kinematic),
        ] {
            let conditions = Conditions { hz, scale, stuff, body };
            println!("{conditions:?}");
            scenario(conditions);
        }
    }
}

#[track_caller]
pub fn near(got: f32, want: f32, within: f32) {
    assert!((got - want).abs() <= within, "got {got}, want {want} within {within}");
}

#[track_caller]
pub fn near_point(got: Vec3, want: Vec3, within: f32) {
    assert!(got.distance(want) <= within, "got {got}, want {want} within {within}");
}

/// How a platform is moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drive {
    Velocity,
    Transform,
    StaticTransform,
}

struct Platform {
    body: RigidBodyHandle,
    drive: Drive,
    pose_at: Box<dyn Fn(f32) -> Pose>,
}

pub struct Sim {
    pub conditions: Conditions,
    pub scene: Sandbox,
    pub notes: Notes,
    pub character: Character,
    pub triggers: Triggers,
    pub input: Input,
    pub up: Vec3,
    pub lane: Option<Lane>,
    pub grooves: std::collections::HashMap<RigidBodyHandle, player_fsm::Groove>,
    pub rules: Box<dyn Rules>,
    pub moves: MoveSet,
    pub tuning: Tuning,
    proxy: Proxy,
    pub body: RigidBodyHandle,
    pub collider: ColliderHandle,
    pub command: Option<Command>,
    pub events: Vec<Event>,
    pub time: f32,
    /// The deepest overlap that passes, for the default body.
    pub allowed_overlap: f32,
    /// Whether that holds for loose bodies too.
    pub minds_loose_bodies: bool,
    platforms: Vec<Platform>,
}

impl Sim {
    /// An empty scene, with the character at the origin, facing +Z.
    pub fn empty(conditions: Conditions) -> Self {
        let tuning = Tuning::scaled(&Settings::default(), conditions.scale);
        let mut scene = Sandbox::default();
        let capsule = Capsule {
            spine: tuning.capsule().spine(Vec3::ZERO, Vec3::Y),
            radius: tuning.capsule().radius,
        };
        let (body, collider) = scene.add_character(Vec3::ZERO, capsule);
        if conditions.body == ProxyKind::Kinematic {
            scene.bodies[body].set_body_type(rapier::RigidBodyType::KinematicVelocityBased, true);
        }
        scene.colliders[collider].user_data = CHARACTER;
        scene.colliders[collider].set_mass(70.0);
        Self {
            conditions,
            scene,
            notes: Notes::default(),
            character: Character::default(),
            triggers: Triggers::default(),
            input: Input::default(),
            up: Vec3::Y,
            lane: None,
            grooves: Default::default(),
            rules: Box::new(()),
            moves: MoveSet::new(),
            tuning,
            proxy: Proxy::adopt(body, collider),
            body,
            collider,
            command: None,
            events: Vec::new(),
            time: 0.0,
            allowed_overlap: 0.01,
            minds_loose_bodies: true,
            platforms: Vec::new(),
        }
    }

    /// The same with a floor at height 0.
    pub fn new(conditions: Conditions) -> Self {
        let mut sim = Self::empty(conditions);
        sim.block([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]);
        sim
    }

    /// The floor, with the character in the air just above where it would hang from the usual wall.
    pub fn dropped(conditions: Conditions) -> Self {
        let mut sim = Self::new(conditions);
        sim.place(vec3(0.0, HANGING.y + 0.5, 0.0));
        sim
    }

    /// The character hanging from the usual wall, which spans `x`.
    pub fn hanging(conditions: Conditions, x: [f32; 2]) -> Self {
        let mut sim = Self::dropped(conditions);
        sim.wall(x);
        sim.hang();
        sim
    }

    pub fn tune(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = Settings::default();
        change(&mut settings);
        self.tuning = Tuning::scaled(&settings, self.conditions.scale);
    }

    pub fn place(&mut self, feet: Vec3) {
        self.scene.bodies[self.body].set_translation(feet * self.conditions.scale, true);
    }

    pub fn add(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        self.scene.colliders.insert(self.scaled(collider))
    }

    fn scaled(&self, mut collider: ColliderBuilder) -> ColliderBuilder {
        let scale = self.conditions.scale;
        collider.shape =
            rapier::SharedShape(collider.shape.scale_dyn(Vec3::splat(scale), 8).unwrap().into());
        collider.position.translation *= scale;
        collider
    }

    pub fn box_between(&self, min: [f32; 3], max: [f32; 3]) -> ColliderBuilder {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        cuboid(self.conditions.stuff, (max - min).abs() / 2.0).translation((min + max) / 2.0)
    }

    pub fn block(&mut self, min: [f32; 3], max: [f32; 3]) -> ColliderHandle {
        self.add(self.box_between(min, max))
    }

    pub fn wall(&mut self, x: [f32; 2]) -> ColliderHandle {
        self.block([x[0], 0.0, FACE], [x[1], TOP, FACE + 4.0])
    }

    pub fn prism(&mut self, profile: &[[f32; 2]]) -> ColliderHandle {
        self.add(prism(self.conditions.stuff, profile, 12.0))
    }

    /// A slope that starts on the floor at `z` and rises toward +Z to `height`, with a level top.
    pub fn ramp(&mut self, z: f32, degrees: f32, height: f32) {
        let crest = z + height / degrees.to_radians().tan();
        self.prism(&[[z, 0.0], [crest, height], [crest + 30.0, height], [crest + 30.0, 0.0]]);
    }

    pub fn loose(&mut self, at: Vec3, collider: ColliderBuilder) -> RigidBodyHandle {
        let collider = self.scaled(collider);
        self.scene
            .add_body(RigidBodyBuilder::dynamic().translation(at * self.conditions.scale), collider)
            .0
    }

    /// A collider on a body whose pose is a function of time.
    pub fn platform(
        &mut self,
        drive: Drive,
        collider: ColliderBuilder,
        pose_at: impl Fn(f32) -> Pose + 'static,
    ) -> ColliderHandle {
        let body = if drive == Drive::StaticTransform {
            RigidBodyBuilder::fixed()
        } else {
            RigidBodyBuilder::kinematic_position_based()
        };
        let (body, collider) = self
            .scene
            .add_body(body.pose(self.in_scene(pose_at(self.time))), self.scaled(collider));
        self.platforms.push(Platform { body, drive, pose_at: Box::new(pose_at) });
        collider
    }

    fn in_scene(&self, pose: Pose) -> rapier::Pose {
        rapier::Pose::from_parts(pose.position * self.conditions.scale, pose.rotation)
    }

    pub fn amend(&mut self, collider: ColliderHandle, amend: fn(&mut ColliderState)) {
        self.notes.amendments.insert(collider, amend);
    }

    pub fn tick(&mut self) {
        self.tick_for(1.0 / self.conditions.hz);
    }

    pub fn tick_for(&mut self, dt: f32) {
        if self.command.is_none() {
            self.shape(*self.tuning.capsule(), self.up);
            self.scene.step(0.0);
        }
        let body = &self.scene.bodies[self.body];
        let mut moment = Moment::new(body.translation(), body.linvel(), self.up, dt);
        moment.lane = self.lane;
        let mut world = self.scene.world(Some(self.body), &self.notes);
        let mut command = self.character.tick_with_moves(
            &moment,
            &self.input,
            &self.tuning,
            &mut world,
            &mut *self.rules,
            &self.moves,
        );
        self.triggers.update(&moment, &self.tuning, &world, &mut command);
        drop(world);
        self.proxy.apply(&command, &mut self.scene.bodies, &mut self.scene.colliders);
        self.tend_loose_bodies(dt);
        self.time += dt;
        for platform in &self.platforms {
            let pose = self.in_scene((platform.pose_at)(self.time));
            match platform.drive {
                Drive::Velocity => {
                    self.scene.bodies[platform.body].set_next_kinematic_position(pose)
                }
                Drive::Transform | Drive::StaticTransform => {
                    self.scene.bodies[platform.body].set_position(pose, true)
                }
            }
        }
        self.scene.step(dt);
        self.events.extend(command.events());
        self.command = Some(command);
        let depth = self.overlap();
        assert!(
            depth <= self.allowed_overlap,
            "{depth} m inside a solid at {} in {} at t = {}",
            self.feet(),
            self.state(),
            self.time
        );
    }

    fn shape(&mut self, capsule: player_fsm::float_core::FloatingCapsule, up: Vec3) {
        let [a, b] = capsule.spine(Vec3::ZERO, up);
        self.scene.colliders[self.collider].set_shape(rapier::SharedShape::capsule(
            a,
            b,
            capsule.radius,
        ));
    }

    /// How deep the capsule is in any solid, by parry's own point queries along its spine.
    pub fn overlap(&self) -> f32 {
        self.overlap_with(self.minds_loose_bodies)
    }

    pub fn overlap_with(&self, loose_bodies: bool) -> f32 {
        let is_loose = |it: &rapier::Collider| {
            it.parent().is_some_and(|it| self.scene.bodies[it].is_dynamic())
        };
        let own = &self.scene.colliders[self.collider];
        let (capsule, solid) = (own.shape().as_capsule().unwrap(), self.tuning.body().layers.solid);
        let near =
            self.solids().filter(|other| other.collision_groups().memberships.bits() & solid != 0);
        let near = near.filter(|it| loose_bodies || !is_loose(it)).filter(|other| {
            parry::bounding_volume::BoundingVolume::intersects(
                &other.compute_aabb(),
                &own.compute_aabb(),
            )
        });
        let depth = |other: &rapier::Collider, share: f32| {
            let point = own.position() * capsule.segment.a.lerp(capsule.segment.b, share);
            capsule.radius - distance(other, point, capsule.radius)
        };
        let depths =
            near.flat_map(|other| (0..=6).map(move |part| depth(other, part as f32 / 6.0)));
        depths.fold(0.0, f32::max) / self.conditions.scale
    }

    /// How far a point is from the nearest solid, up to 1 m.
    pub fn distance_to_solids(&self, point: Vec3) -> f32 {
        let scale = self.conditions.scale;
        self.solids().map(|other| distance(other, point * scale, scale) / scale).fold(1.0, f32::min)
    }

    fn solids(&self) -> impl Iterator<Item = &rapier::Collider> {
        self.scene
            .colliders
            .iter()
            .filter(|(handle, other)| *handle != self.collider && !other.is_sensor())
            .map(|(_, other)| other)
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    /// Runs, and looks after every tick.
    pub fn watch(&mut self, seconds: f32, mut look: impl FnMut(&mut Self)) {
        for _ in 0..(seconds * self.conditions.hz).round().max(1.0) as u32 {
            self.tick();
            look(self);
        }
    }

    /// Runs, and checks that the state stays the same.
    #[track_caller]
    pub fn stay(&mut self, state: State, seconds: f32) {
        self.watch(seconds, |sim| {
            assert_eq!(sim.state(), state, "at {}: {:?}", sim.feet(), sim.character.refusal())
        });
    }

    /// Runs until `state`, and returns how long that took.
    #[track_caller]
    pub fn until(&mut self, state: State) -> f32 {
        let start = self.time;
        while self.state() != state || self.time == start {
            assert!(
                self.time < start + 8.0,
                "never got to {state}: {} at {}, {:?}",
                self.state(),
                self.feet(),
                self.character.refusal()
            );
            self.tick();
        }
        self.time - start
    }

    /// Runs until it hangs and has settled.
    #[track_caller]
    pub fn hang(&mut self) {
        self.until(State::Hang);
        self.stay(State::Hang, 0.5);
    }

    /// Runs, and returns the greatest height of the soles.
    pub fn peak(&mut self, seconds: f32) -> f32 {
        let mut peak = f32::MIN;
        self.watch(seconds, |sim| peak = peak.max(sim.feet().y));
        peak
    }

    /// Holds a button for one tick.
    pub fn tap(&mut self, button: fn(&mut Input) -> &mut bool) {
        *button(&mut self.input) = true;
        self.tick();
        *button(&mut self.input) = false;
    }

    pub fn feet(&self) -> Vec3 {
        self.scene.bodies[self.body].translation() / self.conditions.scale
    }

    pub fn velocity(&self) -> Vec3 {
        self.character.velocity() / self.conditions.scale
    }

    pub fn state(&self) -> State {
        self.character.state()
    }

    #[track_caller]
    pub fn hands(&self) -> [Vec3; 2] {
        self.command.as_ref().unwrap().hands.unwrap().map(|hand| hand.point / self.conditions.scale)
    }

    pub fn count(&self, event: Event) -> usize {
        self.events.iter().filter(|&&seen| seen == event).count()
    }
}

fn distance(collider: &rapier::Collider, point: Vec3, most: f32) -> f32 {
    // Parry takes a triangle of no area to contain every point.
    let has_inside = collider.shape().as_trimesh().is_none();
    let nearest =
        collider.shape().project_point_with_max_dist(collider.position(), point, has_inside, most);
    nearest.map_or(most, |nearest| nearest.point.distance(point))
}

pub fn at(position: Vec3) -> Pose {
    Pose { position, rotation: Quat::IDENTITY }
}
