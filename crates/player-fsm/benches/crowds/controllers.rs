//! The ways to move a character that are compared.

use std::sync::LazyLock;

use player_fsm::glam::Vec3;
use player_fsm::ledge_core::Capsule;
use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::ledge_core::rapier::rapier3d::control::{
    CharacterAutostep, CharacterLength, KinematicCharacterController,
};
use player_fsm::ledge_core::rapier::rapier3d::prelude::*;
use player_fsm::rapier::{ProxyKind, RapierCharacter};
use player_fsm::{Character, Input, Moment, Profile, Tuning};

use crate::lanes::DT;

pub trait Controller: Sized {
    /// Adds a body whose origin is at its soles.
    fn spawn(scene: &mut Sandbox, tuning: &Tuning, feet: Vec3) -> (Self, RigidBodyHandle);

    fn drive(&mut self, scene: &mut Sandbox, body: RigidBodyHandle, tuning: &Tuning, input: &Input);
}

fn floating_body(scene: &mut Sandbox, tuning: &Tuning, feet: Vec3) -> RigidBodyHandle {
    let capsule = tuning.capsule();
    scene
        .add_character(
            feet,
            Capsule { spine: capsule.spine(Vec3::ZERO, Vec3::Y), radius: capsule.radius },
        )
        .0
}

/// A whole controller with the default settings, and a dynamic or a kinematic body.
pub struct Clamber<const IS_KINEMATIC: bool>(RapierCharacter);

impl<const IS_KINEMATIC: bool> Controller for Clamber<IS_KINEMATIC> {
    fn spawn(scene: &mut Sandbox, _: &Tuning, feet: Vec3) -> (Self, RigidBodyHandle) {
        static PROFILE: LazyLock<Profile> = LazyLock::new(Profile::default);
        let controller = player_fsm::Controller::new(feet, Vec3::Z, PROFILE.clone());
        let kind = if IS_KINEMATIC { ProxyKind::Kinematic } else { ProxyKind::Dynamic };
        let character =
            RapierCharacter::new(controller, kind, &mut scene.bodies, &mut scene.colliders);
        let body = character.proxy().body();
        (Self(character), body)
    }

    fn drive(&mut self, scene: &mut Sandbox, _: RigidBodyHandle, _: &Tuning, input: &Input) {
        self.0.step(input, &scene.queries(), &(), DT);
        self.0.apply(&mut scene.bodies, &mut scene.colliders);
    }
}

/// The tick alone, with a dynamic body. It looks for no triggers, and only sets the velocity.
pub struct BareTick(Character);

impl Controller for BareTick {
    fn spawn(scene: &mut Sandbox, tuning: &Tuning, feet: Vec3) -> (Self, RigidBodyHandle) {
        (Self(Character::default()), floating_body(scene, tuning, feet))
    }

    fn drive(
        &mut self,
        scene: &mut Sandbox,
        body: RigidBodyHandle,
        tuning: &Tuning,
        input: &Input,
    ) {
        let moment =
            Moment::new(scene.bodies[body].translation(), scene.bodies[body].linvel(), Vec3::Y, DT);
        let command = self.0.tick(&moment, input, tuning, &mut scene.world(Some(body), &()));
        scene.bodies[body].set_linvel(command.velocity, true);
    }
}

/// One ray down, the classic lift law, and no other rule.
pub struct Limit;

impl Controller for Limit {
    fn spawn(scene: &mut Sandbox, tuning: &Tuning, feet: Vec3) -> (Self, RigidBodyHandle) {
        (Self, floating_body(scene, tuning, feet))
    }

    fn drive(
        &mut self,
        scene: &mut Sandbox,
        body: RigidBodyHandle,
        tuning: &Tuning,
        input: &Input,
    ) {
        let centre = tuning.capsule().centre;
        let ray = Ray::new(scene.bodies[body].translation() + Vec3::Y * centre, Vec3::NEG_Y);
        let queries = scene
            .queries()
            .with_filter(QueryFilter::new().exclude_rigid_body(body).exclude_sensors());
        let lift = match queries.cast_ray(&ray, centre + tuning.ground_range(), true) {
            Some((_, distance)) => 25.0 * (centre - distance),
            None => scene.bodies[body].linvel().y - 25.0 * DT,
        };
        scene.bodies[body].set_linvel(input.movement * tuning.walk_speed() + Vec3::Y * lift, true);
    }
}

/// Rapier's own, with autostep and ground snap.
pub struct Kinematic {
    controller: KinematicCharacterController,
    collider: ColliderHandle,
    falling_speed: f32,
}

impl Controller for Kinematic {
    fn spawn(scene: &mut Sandbox, tuning: &Tuning, feet: Vec3) -> (Self, RigidBodyHandle) {
        let (height, radius, step) = (
            tuning.body().crown,
            tuning.body().radius,
            CharacterLength::Absolute(tuning.body().step_height),
        );
        let shape = ColliderBuilder::capsule_y(height / 2.0 - radius, radius)
            .translation(Vec3::Y * height / 2.0);
        let (body, collider) = scene.add_body(
            RigidBodyBuilder::kinematic_position_based().translation(feet + Vec3::Y * 0.03),
            shape,
        );
        let autostep = CharacterAutostep {
            max_height: step,
            min_width: CharacterLength::Absolute(0.1),
            include_dynamic_bodies: false,
        };
        let controller = KinematicCharacterController {
            autostep: Some(autostep),
            snap_to_ground: Some(step),
            ..Default::default()
        };
        (Self { controller, collider, falling_speed: 0.0 }, body)
    }

    fn drive(
        &mut self,
        scene: &mut Sandbox,
        body: RigidBodyHandle,
        tuning: &Tuning,
        input: &Input,
    ) {
        self.falling_speed += 25.0 * DT;
        let wanted = (input.movement * tuning.walk_speed() - Vec3::Y * self.falling_speed) * DT;
        let (queries, collider) = (
            scene
                .queries()
                .with_filter(QueryFilter::new().exclude_rigid_body(body).exclude_sensors()),
            &scene.colliders[self.collider],
        );
        let moved = self.controller.move_shape(
            DT,
            &queries,
            collider.shape(),
            collider.position(),
            wanted,
            |_| {},
        );
        if moved.grounded {
            self.falling_speed = 0.0;
        }
        let body = &mut scene.bodies[body];
        body.set_next_kinematic_translation(body.translation() + moved.translation);
    }
}
