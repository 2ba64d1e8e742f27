//! A posed character in a rapier scene. The joints are worked out from the transforms that an engine
//! would be given, and every tick checks that they are those of a sound body.

use player_fsm::{Character, Command, Moment, MoveSet, Settings, Tuning};
pub use player_fsm::{Input, State};
use pose_core::glam::Affine3A;
pub use pose_core::glam::{Quat, Vec3, vec3};
use pose_core::ledge_core::Capsule;
use pose_core::ledge_core::rapier::Sandbox;

use crate::places::Notes;
use pose_core::ledge_core::rapier::rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, Pose, RigidBodyBuilder, RigidBodyHandle, SharedShape,
};
use pose_core::{Cue, Plant, Poser, Repertoire};
pub use pose_core::{Extremity, Joint, Side};
pub use rstest::rstest;

pub use crate::rig::*;

/// The usual wall has its face at this Z and its lip at this height.
pub const FACE: f32 = 0.4;
pub const TOP: f32 = 4.0;
/// A kicker's foot goes about this fast against the body, in metres per second.
const FASTEST_JOINT: f32 = 20.0;
/// A joint that moves more slowly than this is still.
const STILL: f32 = 0.15;

pub struct Stage {
    pub scene: Sandbox,
    pub notes: Notes,
    /// The one body that all the scenery is on. Places are given and read in its space.
    scenery: RigidBodyHandle,
    pub scenery_at: Box<dyn Fn(f32) -> Pose>,
    pub model: Model,
    pub poser: Poser,
    pub character: Character,
    pub input: Input,
    pub moves: MoveSet,
    pub tuning: Tuning,
    pub up: Vec3,
    pub hz: f32,
    pub time: f32,
    pub body: RigidBodyHandle,
    collider: ColliderHandle,
    pub command: Option<Command>,
    pub plants: Vec<Plant>,
    /// How deep in the scenery a joint may be.
    pub allowed_depth: f32,
    pub is_far: bool,
    /// Each bone and the soles, after this tick and after the last.
    bones: [Vec<Affine3A>; 2],
    feet: [Vec3; 2],
}

#[track_caller]
pub fn near(got: f32, want: f32, within: f32) {
    assert!((got - want).abs() <= within, "got {got}, want {want} within {within}");
}

impl Stage {
    /// A floor at height 0, with the character on the origin, facing +Z.
    pub fn new(rig: Rig, hz: f32) -> Self {
        let (model, tuning, mut scene) = (rig.model(), Tuning::default(), Sandbox::default());
        let capsule = tuning.capsule();
        let capsule = Capsule { spine: capsule.spine(Vec3::ZERO, Vec3::Y), radius: capsule.radius };
        let (body, collider) = scene.add_character(Vec3::ZERO, capsule);
        let mut stage = Self {
            scenery: scene.bodies.insert(RigidBodyBuilder::kinematic_position_based()),
            scenery_at: Box::new(|_| Pose::IDENTITY),
            poser: Poser::new(Repertoire::new(model.figure())),
            character: Character::default(),
            input: Input::default(),
            moves: MoveSet::new(),
            notes: Notes::default(),
            up: Vec3::Y,
            time: 0.0,
            command: None,
            plants: Vec::new(),
            allowed_depth: 0.025,
            is_far: false,
            bones: Default::default(),
            feet: Default::default(),
            scene,
            model,
            tuning,
            hz,
            body,
            collider,
        };
        stage.block([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]);
        stage
    }

    pub fn tune(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = Settings::default();
        change(&mut settings);
        self.tuning = Tuning::scaled(&settings, 1.0);
    }

    pub fn add(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        self.scene.colliders.insert_with_parent(collider, self.scenery, &mut self.scene.bodies)
    }

    pub fn block(&mut self, min: [f32; 3], max: [f32; 3]) -> ColliderHandle {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        let half = (max - min) / 2.0;
        self.add(ColliderBuilder::cuboid(half.x, half.y, half.z).translation(min + half))
    }

    pub fn hull(&mut self, points: &[Vec3]) -> ColliderHandle {
        self.add(ColliderBuilder::convex_hull(points).unwrap())
    }

    pub fn place(&mut self, feet: Vec3) {
        let feet = (self.scenery_at)(self.time) * feet;
        self.scene.bodies[self.body].set_translation(feet, true);
        self.bones = Default::default();
    }

    /// Drops it past the lip of the usual wall, and waits until it has settled.
    #[track_caller]
    pub fn hang(&mut self) {
        self.place(Vec3::Y * (TOP - 1.3));
        self.until(State::Hang);
        self.run(1.5);
        assert_eq!(self.character.state(), State::Hang);
    }

    pub fn tick(&mut self) {
        let dt = 1.0 / self.hz;
        if self.command.is_none() {
            self.scene.bodies[self.scenery].set_position((self.scenery_at)(0.0), true);
            self.scene.step(0.0);
        }
        let body = &self.scene.bodies[self.body];
        let moment = Moment::new(body.translation(), body.linvel(), self.up, dt);
        let command = self.character.tick_with_moves(
            &moment,
            &self.input,
            &self.tuning,
            &mut self.scene.world(Some(self.body), &self.notes),
            &mut (),
            &self.moves,
        );
        let ([a, b], radius) =
            (command.capsule.spine(Vec3::ZERO, command.up), command.capsule.radius);
        self.scene.colliders[self.collider].set_shape(SharedShape::capsule(a, b, radius));
        self.scene.bodies[self.body].set_linvel(command.velocity, true);
        if command.relocate {
            self.scene.bodies[self.body].set_translation(command.feet, true);
        }
        if let Some(load) = command.load {
            let body = self.scene.colliders
                [pose_core::ledge_core::rapier::collider_of(load.collider)]
            .parent()
            .unwrap();
            self.scene.bodies[body].set_linvel(load.velocity, true);
            self.scene.bodies[body].set_angvel(load.angular_velocity, true);
        }
        self.time += dt;
        self.scene.bodies[self.scenery].set_next_kinematic_position((self.scenery_at)(self.time));
        self.scene.step(dt);

        let mut cue = Cue::new(&self.character, &command, &self.tuning, dt);
        cue.is_far = self.is_far;
        self.poser.pose(&cue, &mut self.scene.world(Some(self.body), &self.notes));
        self.poser.drive(&mut self.moves, self.character.state());
        self.plants.extend(self.poser.plants());
        self.measure(&command);
        self.command = Some(command);
        self.check();
    }

    fn measure(&mut self, command: &Command) {
        let scenery = self.scene.bodies[self.scenery].position().inverse();
        let into_scenery =
            Affine3A::from_rotation_translation(scenery.rotation, scenery.translation);
        let placed = self.poser.model_transform().expect("it has been posed");
        let bones = self.model.matrices(placed, self.poser.transforms());
        let (bones, feet): (Vec<_>, _) =
            (bones.into_iter().map(|it| into_scenery * it).collect(), scenery * command.feet);
        if self.bones[0].is_empty() {
            (self.bones[0], self.feet[0]) = (bones.clone(), feet);
        }
        self.bones = [bones, std::mem::take(&mut self.bones[0])];
        self.feet = [feet, self.feet[0]];
    }

    fn check(&self) {
        let when =
            || format!("in {} at {} at t = {}", self.character.state(), self.feet(), self.time);
        assert!(self.bones[0].iter().all(Affine3A::is_finite), "NaN {}", when());
        for joint in self.joints() {
            let depth = -self.clearance(self.joint(joint));
            assert!(depth <= self.allowed_depth, "the {joint} is {depth} m deep {}", when());
            let (own, carried) = (self.velocity(joint), (self.feet[0] - self.feet[1]) * self.hz);
            // It may go with the capsule, stay where it is, or do anything between.
            let share = own.dot(carried) / carried.length_squared().max(1e-9);
            let speed = own.distance(carried * share.clamp(0.0, 1.0));
            assert!(
                speed < FASTEST_JOINT || self.is_far,
                "the {joint} snaps at {speed} m/s {}",
                when()
            );
        }
        for side in Side::BOTH.into_iter().filter(|_| self.model.rig.limbs != Limbs::Rigid) {
            let arm = [Joint::Shoulder(side), Joint::Elbow(side), Joint::Wrist(side)];
            let leg = [Joint::Hip(side), Joint::Knee(side), Joint::Ankle(side)];
            for (limb, fold) in [(arm, Vec3::Z), (leg, Vec3::NEG_Z)] {
                let [bend, aside] = self.hinge(limb, fold);
                let is_human = (-1.0..155.0).contains(&bend) && aside.abs() < 2.0;
                assert!(is_human, "the {} bends {bend} and {aside} aside {}", limb[1], when());
                let [root, middle, end] = limb.map(|it| self.joint(it));
                let [top, _, bottom] = limb.map(|it| self.model.bind[self.bone(it)].0);
                let whole = root.distance(middle) + middle.distance(end);
                near(whole / top.distance(bottom), 1.0, 0.03);
            }
        }
    }

    /// How far the middle joint of a `limb` is bent toward `fold`, and aside, in degrees.
    pub fn hinge(&self, limb: [Joint; 3], fold: Vec3) -> [f32; 2] {
        let [root, middle, _] = limb.map(|it| self.model.bind[self.bone(it)].0);
        let lower = self.turn(limb[0]).conjugate() * (self.joint(limb[2]) - self.joint(limb[1]));
        let (straight, lower) = ((middle - root).normalize(), lower.normalize());
        [lower.dot(fold).atan2(lower.dot(straight)), lower.dot(straight.cross(fold)).asin()]
            .map(f32::to_degrees)
    }

    /// The distance to the scenery, which is negative inside it.
    pub fn clearance(&self, point: Vec3) -> f32 {
        let gaps = self.scene.bodies[self.scenery]
            .colliders()
            .iter()
            .filter(|&&it| !self.scene.colliders[it].is_sensor())
            .map(|&handle| {
                let collider = &self.scene.colliders[handle];
                collider.shape().distance_to_point(
                    collider.position_wrt_parent().unwrap(),
                    point,
                    false,
                )
            });
        gaps.fold(f32::MAX, f32::min)
    }

    /// Those that it has.
    pub fn joints(&self) -> impl Iterator<Item = Joint> {
        Joint::ALL.iter().copied().filter(|&it| self.model.joints.get(it).is_some())
    }

    pub fn bone(&self, joint: Joint) -> usize {
        self.model.joints.get(joint).unwrap()
    }

    pub fn place_of(&self, bone: usize) -> Vec3 {
        self.bones[0][bone].translation.into()
    }

    pub fn joint(&self, joint: Joint) -> Vec3 {
        self.place_of(self.bone(joint))
    }

    /// How the bone of `joint` is turned from the bind pose.
    pub fn turn(&self, joint: Joint) -> Quat {
        let now = self.bones[0][self.bone(joint)].to_scale_rotation_translation().1;
        now * self.model.bind[self.bone(joint)].1.conjugate()
    }

    /// Of a point that is `offset` from `joint` in the bind pose.
    pub fn velocity_at(&self, joint: Joint, offset: Vec3) -> Vec3 {
        let (bone, own) =
            (self.bone(joint), self.model.bind[self.bone(joint)].1.conjugate() * offset);
        (self.bones[0][bone].transform_point3(own) - self.bones[1][bone].transform_point3(own))
            * self.hz
    }

    pub fn velocity(&self, joint: Joint) -> Vec3 {
        self.velocity_at(joint, Vec3::ZERO)
    }

    pub fn is_still(&self, joint: Joint) -> bool {
        self.velocity(joint).length() < STILL
    }

    /// Whether the heel or the ball of a foot is on the scenery, and slips no faster than `slip`.
    pub fn is_planted(&self, side: Side, slip: f32) -> bool {
        let ankle = Joint::Ankle(side);
        [-0.06, 0.13].map(|ahead| vec3(0.0, -ANKLE, ahead)).into_iter().any(|offset| {
            self.clearance(self.joint(ankle) + self.turn(ankle) * offset).abs() < 0.03
                && self.velocity_at(ankle, offset).length() < slip
        })
    }

    pub fn feet(&self) -> Vec3 {
        self.feet[0]
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    /// Runs, and looks after every tick.
    pub fn watch(&mut self, seconds: f32, mut look: impl FnMut(&Self)) {
        for _ in 0..(seconds * self.hz).round() as u32 {
            self.tick();
            look(self);
        }
    }

    /// Runs, and returns the share of the ticks after which something `holds`.
    pub fn share(&mut self, seconds: f32, mut holds: impl FnMut(&Self) -> bool) -> f32 {
        let mut count = 0.0;
        self.watch(seconds, |stage| count += f32::from(holds(stage)));
        count / (seconds * self.hz).round()
    }

    /// Runs until `state`.
    #[track_caller]
    pub fn until(&mut self, state: State) {
        let start = self.time;
        while self.character.state() != state || self.time == start {
            assert!(
                self.time < start + 8.0,
                "never got to {state}: {} at {}",
                self.character.state(),
                self.feet()
            );
            self.tick();
        }
    }

    /// Holds a button for one tick.
    pub fn tap(&mut self, button: fn(&mut Input) -> &mut bool) {
        *button(&mut self.input) = true;
        self.tick();
        *button(&mut self.input) = false;
    }
}
