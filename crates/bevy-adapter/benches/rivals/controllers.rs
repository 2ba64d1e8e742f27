//! The ways to move a character that are compared. All have the same capsule and the same speed.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_adapter::player_fsm::Tuning;
use bevy_adapter::{Character, CharacterInput, ClamberPlugin, ToCore};
use bevy_tnua::builtins::TnuaBuiltinWalkConfig;
use bevy_tnua::prelude::*;
use bevy_tnua_avian3d::prelude::*;

use crate::stairs::FLIGHT_END;

const TURN_AT: f32 = FLIGHT_END + 0.3;

#[derive(Clone, Copy, Debug)]
pub enum Rival {
    /// With its default body.
    Clamber,
    ClamberDynamic,
    /// With its default sensor.
    TnuaWithRay,
    /// With the sensor that its manual recommends.
    TnuaWithShape,
    /// One ray down, the classic lift law, and no other rule.
    OneRay,
}

#[derive(TnuaScheme)]
#[scheme(basis = TnuaBuiltinWalk)]
enum Scheme {
    #[expect(dead_code, reason = "A scheme needs an action, and nobody jumps.")]
    Jump(TnuaBuiltinJump),
}

#[derive(Resource, Default, Deref)]
struct Usual(Tuning);

#[derive(Component)]
struct OneRay;

/// Goes to and fro in its lane, and keeps proof of that.
#[derive(Component, Debug)]
pub struct Runner {
    /// Where its body is when it stands at the foot.
    home: Vec3,
    pub turns: u8,
    pub highest: f32,
}

impl Runner {
    fn way(&self) -> Vec3 {
        if self.turns.is_multiple_of(2) { Vec3::Z } else { Vec3::NEG_Z }
    }
}

impl Rival {
    pub const ALL: [Self; 5] =
        [Self::Clamber, Self::ClamberDynamic, Self::TnuaWithRay, Self::TnuaWithShape, Self::OneRay];

    pub fn spawn(self, world: &mut World, feet: Vec3) -> Entity {
        let (capsule, speed) =
            (*world.resource::<Usual>().capsule(), world.resource::<Usual>().walk_speed());
        let runner =
            |home| (Transform::from_translation(home), Runner { home, turns: 0, highest: 0.0 });
        let floating = || {
            let shape = Collider::capsule(
                capsule.radius,
                2.0 * (capsule.crown() - capsule.centre - capsule.radius),
            );
            (
                runner(feet + Vec3::Y * capsule.centre),
                RigidBody::Dynamic,
                shape,
                LockedAxes::ROTATION_LOCKED,
                TransformInterpolation,
            )
        };
        match self {
            Self::Clamber => world.spawn((runner(feet), Character::default())).id(),
            Self::ClamberDynamic => {
                world.spawn((runner(feet), Character::default(), RigidBody::Dynamic)).id()
            }
            Self::OneRay => world.spawn((floating(), OneRay, GravityScale(0.0))).id(),
            Self::TnuaWithRay | Self::TnuaWithShape => {
                let basis =
                    TnuaBuiltinWalkConfig { speed, float_height: capsule.centre, ..default() };
                let config =
                    TnuaConfig::<Scheme>(world.add_asset(SchemeConfig { basis, jump: default() }));
                let mut entity =
                    world.spawn((floating(), TnuaController::<Scheme>::default(), config));
                if matches!(self, Self::TnuaWithShape) {
                    entity.insert(TnuaAvian3dSensorShape(Collider::cylinder(
                        capsule.radius - 0.01,
                        0.0,
                    )));
                }
                entity.id()
            }
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        ClamberPlugin::default(),
        TnuaControllerPlugin::<Scheme>::new(FixedUpdate),
        TnuaAvian3dPlugin::new(FixedUpdate),
    ))
    .init_resource::<Usual>()
    .add_systems(
        FixedUpdate,
        (turn, drive_clamber, drive_tnua, drive_one_ray).chain().in_set(TnuaUserControlsSystems),
    );
}

fn turn(mut runners: Query<(&mut Runner, &Position)>) {
    for (mut runner, position) in &mut runners {
        let place = position.0 - runner.home;
        let is_past = if runner.way() == Vec3::Z { place.z > TURN_AT } else { place.z < 0.0 };
        (runner.turns, runner.highest) =
            (runner.turns + u8::from(is_past), runner.highest.max(place.y));
    }
}

fn drive_clamber(mut runners: Query<(&Runner, &mut CharacterInput)>) {
    for (runner, mut input) in runners.iter_mut() {
        input.movement = runner.way().to_core();
    }
}

fn drive_tnua(mut runners: Query<(&Runner, &mut TnuaController<Scheme>)>) {
    for (runner, mut it) in runners.iter_mut() {
        it.basis.desired_motion = runner.way();
    }
}

fn drive_one_ray(
    (tuning, space): (Res<Usual>, SpatialQuery),
    mut runners: Query<(Entity, &Runner, &Position, &mut LinearVelocity), With<OneRay>>,
) {
    let (centre, anything) = (tuning.capsule().centre, SpatialQueryFilter::default());
    runners.par_iter_mut().for_each(|(own, runner, position, mut velocity)| {
        let hit = space.cast_ray_predicate(
            position.0,
            Dir3::NEG_Y,
            centre + tuning.ground_range(),
            true,
            &anything,
            &|it| it != own,
        );
        velocity.0 = runner.way() * tuning.walk_speed()
            + Vec3::Y * hit.map_or(0.0, |it| 25.0 * (centre - it.distance));
    });
}
