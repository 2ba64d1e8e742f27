//! A whole player, made in code.

use std::sync::{Arc, Mutex, PoisonError};

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::CameraBuilder;
use fyrox::scene::collider::ColliderBuilder;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use player_fsm::{Settings, Tuning};

use crate::prelude::*;
use crate::{
    Character, FirstPersonCamera, Follower, Humanoid, OrbitCamera, PlayerInput, SideCamera,
    SideScroller, engine, rig, stand_in, sun,
};

/// The body's mass in kilograms, which decides who wins when a loose body runs into it.
const MASS: f32 = 70.0;

/// The nodes of a character that [`PlayerBuilder`] made. The others are children of `body`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// The rigid body, with the [`Character`] script and any [`PlayerInput`].
    pub body: Handle<Node>,
    /// Its collider.
    pub collider: Handle<Collider>,
    /// The node that holds the model.
    pub skin: Handle<Node>,
    /// The camera. An NPC has none.
    pub camera: Handle<Node>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Driver {
    #[default]
    ThirdPerson,
    FirstPerson,
    SideOn,
    GameCode,
}

/// Makes a body, a collider, a skin, input and a camera, wired together.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PlayerBuilder {
    feet: Vec3,
    yaw: f32,
    settings: Settings,
    model: Handle<Node>,
    is_posed: bool,
    is_kinematic: bool,
    /// The node that it stands in the place of, and what is left of that one's turn once the body has its yaw.
    stands_for: Option<(Handle<Node>, Quat)>,
    driver: Driver,
    /// A script's fields are not `Sync`, and the builder must be.
    follower: Option<Arc<Mutex<Follower>>>,
}

/// Makes `model` a third-person player where it stands. [`PlayerBuilder::with_humanoid`] does the
/// same with other settings, or for an NPC.
///
/// A scene with no light gets a sun, which goes again when the game adds one of its own.
pub fn make_playable(graph: &mut Graph, model: Handle<Node>) -> Player {
    sun::add_stand_in(graph);
    PlayerBuilder::new().at_node(graph, model).with_humanoid(model).build(graph)
}

impl PlayerBuilder {
    /// A third-person player at the origin, with the default settings and a stand-in model.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives it a [kinematic](Character::kinematic) body.
    pub fn kinematic(self) -> Self {
        Self { is_kinematic: true, ..self }
    }

    /// Puts the soles at `feet`.
    pub fn at(self, feet: Vec3) -> Self {
        Self { feet, ..self }
    }

    /// Turns it about +Y: 0 degrees faces +Z, and 90 faces +X.
    pub fn with_yaw(self, degrees: f32) -> Self {
        Self { yaw: degrees, ..self }
    }

    /// Uses `settings` in place of the defaults.
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Shows `model`, a node of the same graph with its soles at its origin and its front to +Z.
    pub fn with_model(self, model: Handle<Node>) -> Self {
        Self { model, is_posed: false, ..self }
    }

    /// Shows `model`, a node of the same graph of any size and facing any way, and has a
    /// [`Humanoid`] script pose it.
    pub fn with_humanoid(self, model: Handle<Node>) -> Self {
        Self { model, is_posed: true, ..self }
    }

    /// Stands it where `node` is, facing along that node's +Z.
    pub fn at_node(self, graph: &Graph, node: Handle<Node>) -> Self {
        let pose = engine::world_pose(graph, node);
        let ahead = pose.rotation * Vec3::Z;
        // A model that was stood up from +Z has that axis upright, where it tells no heading.
        let yaw = if ahead.y.abs() < 0.99 { ahead.x.atan2(ahead.z).to_degrees() } else { 0.0 };
        let rest = Quat::from_rotation_y(-yaw.to_radians()) * pose.rotation;
        Self { stands_for: Some((node, rest)), ..self.at(pose.position).with_yaw(yaw) }
    }

    /// Puts the camera in its head. Without a model of yours, it shows none.
    pub fn first_person(self) -> Self {
        Self { driver: Driver::FirstPerson, ..self }
    }

    /// Holds it to the plane that it faces along, and gives it a camera from the side.
    pub fn side_scroller(self) -> Self {
        Self { driver: Driver::SideOn, ..self }
    }

    /// Leaves out the input and the camera, for a character that game code drives.
    pub fn npc(self) -> Self {
        Self { driver: Driver::GameCode, ..self }
    }

    /// Makes it an NPC that `follower` drives.
    pub fn with_follower(self, follower: Follower) -> Self {
        Self { follower: Some(Arc::new(Mutex::new(follower))), ..self.npc() }
    }

    /// Adds the nodes to `graph`.
    pub fn build(self, graph: &mut Graph) -> Player {
        let tuning = Tuning::scaled(&self.settings, 1.0);
        let mut skin = BaseBuilder::new().with_name("Skin");
        if graph.is_valid_handle(self.model) {
            skin = skin.with_child(self.model);
        } else if self.driver != Driver::FirstPerson {
            let is_npc = self.driver == Driver::GameCode;
            skin = skin.with_child(stand_in::build(graph, &tuning, is_npc));
        }
        let skin = PivotBuilder::new(skin).build(graph).transmute();
        let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Collider")).build(graph);
        rig::fit_collider(&mut graph[collider], tuning.capsule());

        let name = if self.driver == Driver::GameCode { "NPC" } else { "Player" };
        let mut base = BaseBuilder::new().with_name(name).with_child(collider).with_child(skin);
        let camera = self.camera(graph, &tuning);
        if camera.is_some() {
            let mut input = PlayerInput::default();
            *input.camera = camera;
            // Input goes first, so that the character sees a press on the same tick.
            base = base.with_child(camera).with_script(input);
        }
        let turn = Quat::from_rotation_y(self.yaw.to_radians());
        if self.driver == Driver::SideOn {
            let mut lock = SideScroller::default();
            *lock.along = (turn * Vec3::Z).into();
            base = base.with_script(lock);
        }
        if let Some(follower) = self.follower {
            base =
                base.with_script(follower.lock().unwrap_or_else(PoisonError::into_inner).clone());
        }
        let mut character = Character::new(&self.settings);
        (*character.skin, *character.collider) = (skin, collider);
        character.kinematic = self.is_kinematic.into();
        let body = RigidBodyBuilder::new(base.with_script(character))
            .with_mass(MASS)
            .with_gravity_scale(0.0)
            .build(graph);
        rig::prepare_body(&mut graph[body], RigidBodyType::Dynamic);
        graph[body].local_transform_mut().set_position(self.feet.into()).set_rotation(turn.into());
        if self.is_posed && graph.is_valid_handle(self.model) {
            if let Some((model, rest)) = self.stands_for.filter(|it| it.0 == self.model) {
                graph[model].set_rotation(rest.into());
            }
            Humanoid::dress(graph, body.transmute(), self.model, tuning.body().crown);
        }
        Player { body: body.transmute(), collider, skin, camera }
    }

    fn camera(&self, graph: &mut Graph, tuning: &Tuning) -> Handle<Node> {
        let (base, height) = (BaseBuilder::new().with_name("Camera"), tuning.body().crown);
        let (camera, place) = match self.driver {
            Driver::ThirdPerson => {
                (OrbitCamera::default().into_node(base), Vec3::new(0.0, 1.2, -2.5) * height)
            }
            Driver::FirstPerson => (
                CameraBuilder::new(base.with_script(FirstPersonCamera::default())).build_node(),
                Vec3::Y * 0.93 * height,
            ),
            Driver::SideOn => (
                CameraBuilder::new(base.with_script(SideCamera::default())).build_node(),
                Vec3::new(-5.5, 1.5, 0.0) * height,
            ),
            Driver::GameCode => return Handle::NONE,
        };
        let camera = graph.add_node(camera);
        graph[camera].set_position(place.into());
        camera
    }
}
