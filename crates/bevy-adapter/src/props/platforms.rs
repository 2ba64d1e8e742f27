//! Platforms that keep a timetable, and those that give way.

use gameplay_core::props::{Collapse, CollapsePhase};
use gameplay_core::{PathEnd, Platform, Timetable};

use crate::prelude::*;

/// Moves a kinematic body along waypoints, and spins it. Its fields may change while it runs.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default)]
#[require(RigidBody::Kinematic, SleepingDisabled, TransformInterpolation)]
pub struct PlatformMover {
    /// Its stops after the first, as offsets from where it begins.
    pub waypoints: Vec<Vec3>,
    /// Its mean speed between two of them.
    pub speed: f32,
    /// How long it waits at each, in seconds.
    pub wait_seconds: f32,
    /// It speeds up and slows down gently.
    pub is_eased: bool,
    /// What it does at the last.
    pub mode: PathMode,
    /// Degrees a second about each axis of the world.
    pub spin: Vec3,
    /// It stands still while this is off.
    pub is_running: bool,
    #[reflect(ignore)]
    pub(crate) core: Option<Platform>,
}

/// What a platform does at its last waypoint.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PathMode {
    /// It goes back the way it came.
    #[default]
    BackAndForth,
    /// It goes straight back to its start.
    Loop,
    /// It stays there.
    Once,
}

impl Default for PlatformMover {
    fn default() -> Self {
        Self::through([], Timetable::USUAL_SPEED)
    }
}

impl PlatformMover {
    /// One that goes to and fro through these `waypoints`.
    pub fn through(waypoints: impl Into<Vec<Vec3>>, speed: f32) -> Self {
        Self {
            waypoints: waypoints.into(),
            speed,
            wait_seconds: Timetable::USUAL_WAIT,
            is_eased: true,
            mode: default(),
            spin: Vec3::ZERO,
            is_running: true,
            core: None,
        }
    }

    pub(crate) fn timetable(&self) -> Timetable {
        let end = match self.mode {
            PathMode::BackAndForth => PathEnd::Return,
            PathMode::Loop => PathEnd::Loop,
            PathMode::Once => PathEnd::Stop,
        };
        let mut timetable = Timetable::new(
            self.waypoints.iter().map(|it| it.to_core()),
            end,
            self.speed,
            self.wait_seconds,
        );
        (timetable.is_eased, timetable.spin) = (self.is_eased, self.spin.to_core());
        timetable
    }
}

/// A platform that shakes once a character is on it, falls, and later comes back.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default)]
#[require(RigidBody::Kinematic, Visibility, SleepingDisabled, TransformInterpolation)]
pub struct FallingPlatform {
    /// How long it holds.
    pub hold_seconds: f32,
    /// How long it falls before it is gone.
    pub fall_seconds: f32,
    /// How long it stays gone. At 0 that is for good.
    pub gone_seconds: f32,
    /// How fast its fall speeds up.
    pub acceleration: f32,
    /// A child with no collider, which is drawn shaking.
    #[entities]
    pub model: Option<Entity>,
    /// The seconds since it was touched, and where it then was.
    #[reflect(ignore)]
    pub(super) touched: Option<(f32, Pose)>,
    #[reflect(ignore)]
    shake: Vec3,
}

impl Default for FallingPlatform {
    fn default() -> Self {
        let Collapse { hold_seconds, fall_seconds, gone_seconds, acceleration } = default();
        Self {
            hold_seconds,
            fall_seconds,
            gone_seconds,
            acceleration,
            model: None,
            touched: None,
            shake: Vec3::ZERO,
        }
    }
}

/// The velocities that take a kinematic body to a `target` in `dt` seconds. Avian turns a body about its centre of mass, and not its origin.
pub fn velocities_to(
    (position, rotation, centre): (&Position, &Rotation, &ComputedCenterOfMass),
    target: &Pose,
    dt: f32,
) -> (LinearVelocity, AngularVelocity) {
    let (now, centre) = (pose_of(position, rotation), centre.0.to_core());
    let turn = now.turn_to(target);
    // The angle from a quaternion's `w` alone is coarse for a small turn.
    let (axis, sine) = (turn.xyz() * turn.w.signum()).normalize_and_length();
    let spin = if sine > 0.0 { axis * 2.0 * sine.atan2(turn.w.abs()) } else { default() };
    (
        LinearVelocity(((target.to_world(centre) - now.to_world(centre)) / dt).to_bevy()),
        AngularVelocity((spin / dt).to_bevy()),
    )
}

type Place<'a> = (&'a Position, &'a Rotation, &'a ComputedCenterOfMass);

pub(crate) fn move_platforms(
    clock: Clock,
    mut platforms: Query<(&mut PlatformMover, Place, &mut LinearVelocity, &mut AngularVelocity)>,
) {
    for (mut mover, place, mut velocity, mut spin) in &mut platforms {
        let (timetable, is_running, is_new) =
            (mover.timetable(), mover.is_running, mover.core.is_none());
        let core = mover.core.get_or_insert_default();
        // Physics knows where a new body is only after a step.
        (*velocity, *spin) = if is_new || !is_running {
            default()
        } else {
            if core.reached.is_none() {
                core.put_at(&pose_of(place.0, place.1));
            }
            velocities_to(place, &core.advance(&timetable, clock.dt()), clock.dt())
        };
    }
}

pub(crate) fn collapse(
    (mut commands, clock): (Commands, Clock),
    mut platforms: Query<(
        &mut FallingPlatform,
        &mut Position,
        &mut LinearVelocity,
        &mut Visibility,
        &RigidBodyColliders,
    )>,
    mut models: Query<&mut Transform>,
) {
    for (mut platform, mut position, mut velocity, mut visibility, colliders) in &mut platforms {
        let FallingPlatform {
            hold_seconds,
            fall_seconds,
            gone_seconds,
            acceleration,
            model,
            touched: Some((before, home)),
            ..
        } = *platform
        else {
            continue;
        };
        let (seconds, home_place) = (before + clock.dt(), home.position.to_bevy());
        let phase = Collapse { hold_seconds, fall_seconds, gone_seconds, acceleration }
            .phase(seconds, clock.dt());
        platform.touched = (phase != CollapsePhase::Back).then_some((seconds, home));
        let shake =
            if let CollapsePhase::Shaking(offset) = phase { offset.to_bevy() } else { Vec3::ZERO };
        let change = shake - std::mem::replace(&mut platform.shake, shake);
        if let Some(mut model) = model.and_then(|it| models.get_mut(it).ok()) {
            model.translation += change;
        }
        match phase {
            CollapsePhase::Shaking(_) => {}
            CollapsePhase::Falling(depth) => {
                velocity.0 = (home_place - Vec3::Y * depth - position.0) / clock.dt()
            }
            CollapsePhase::Gone => {
                (position.0, velocity.0) = (home_place, Vec3::ZERO);
                visibility.set_if_neq(Visibility::Hidden);
                for collider in colliders.iter() {
                    commands.entity(collider).try_insert_if_new(ColliderDisabled);
                }
            }
            CollapsePhase::Back => {
                *visibility = Visibility::Inherited;
                for it in colliders.iter() {
                    commands.entity(it).try_remove::<ColliderDisabled>();
                }
            }
        }
    }
}
