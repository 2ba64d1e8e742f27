//! Exceptions for one surface.

use ledge_core::{Carry, ColliderState, Handholds, MaterialId, Surface, Tag};

use crate::prelude::*;

/// Overrides what characters make of a surface. Nothing needs one: use it for exceptions. Where a field is `None`, the character's layers decide.
///
/// Put it on a collider, or on a body for all its colliders. On a sensor, its ledges and its climbing apply to every surface inside.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default)]
pub struct SurfaceMarker {
    /// Whether its edges can be hung from.
    pub can_hang: Option<bool>,
    /// Whether its top can be climbed onto from a hang.
    pub can_climb: Option<bool>,
    /// Whether it can be stood on.
    pub is_ground: Option<bool>,
    /// Whether it can be picked up, if it is a loose body. With `None`, its mass and its size decide.
    pub can_pick_up: Option<bool>,
    /// Makes its sides a ladder, a climbable wall or a pole.
    pub climbing: Option<Climbing>,
    /// How it carries a character when it moves. With `None` a loose body does not turn one, and any other does.
    pub carrying: Option<Carrying>,
    /// A character that comes down on it bounces off, as from an enemy's head.
    pub bounces: bool,
    /// Makes it a conveyor: the velocity of its surface along its own axes.
    pub belt_velocity: Vec3,
    /// Makes it a launch pad: the velocity that it gives, along its own axes.
    pub launch_velocity: Vec3,
    /// Scales how fast a character on it speeds up and brakes. Ice is about 0.1.
    pub grip: f32,
    /// The share of its top speed that a character on it keeps. Mud is about 0.5.
    pub speed_factor: f32,
    /// What it is made of, in a word of your choice. Footsteps and landings carry it.
    pub material: String,
    /// A word that marks it for a move which is not built in.
    pub tag: String,
}

/// How the sides of a surface are climbed.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Climbing {
    /// Straight up and down the middle.
    Ladder,
    /// In any direction, and round corners.
    Wall,
    /// Up, down and round.
    Pole,
}

/// How a platform carries its rider.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carrying {
    /// In place and in heading.
    Fully,
    /// In place alone.
    WithoutTurning,
    /// Not at all.
    Never,
}

impl Default for SurfaceMarker {
    fn default() -> Self {
        Self {
            can_hang: None,
            can_climb: None,
            is_ground: None,
            can_pick_up: None,
            climbing: None,
            carrying: None,
            bounces: false,
            belt_velocity: Vec3::ZERO,
            launch_velocity: Vec3::ZERO,
            grip: 1.0,
            speed_factor: 1.0,
            material: String::new(),
            tag: String::new(),
        }
    }
}

impl SurfaceMarker {
    pub(super) fn mark(&self, surface: &mut Surface) {
        let marks = &mut surface.marks;
        (marks.hang, marks.climb, marks.pick_up, marks.bounce) =
            (self.can_hang, self.can_climb, self.can_pick_up, self.bounces.then_some(true));
        marks.ground = self.is_ground;
        marks.handholds = self.climbing.map(|it| match it {
            Climbing::Ladder => Handholds::Ladder,
            Climbing::Wall => Handholds::Wall,
            Climbing::Pole => Handholds::Pole,
        });
        surface.tag = Tag::named(&self.tag);
    }

    pub(super) fn amend(&self, state: &mut ColliderState) {
        let in_world = |own: Vec3| {
            Some(state.pose.rotation * own.to_core())
                .filter(|it| it.is_finite())
                .unwrap_or_default()
        };
        [state.belt, state.launch] = [self.belt_velocity, self.launch_velocity].map(in_world);
        (state.grip, state.speed_factor, state.material) =
            (self.grip, self.speed_factor, MaterialId::named(&self.material));
        state.carry = self.carrying.map_or(state.carry, |it| match it {
            Carrying::Fully => Carry::Fully,
            Carrying::WithoutTurning => Carry::WithoutTurning,
            Carrying::Never => Carry::Never,
        });
    }
}
