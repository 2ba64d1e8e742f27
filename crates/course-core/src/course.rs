//! The course file.

use serde::Deserialize;

use crate::capped;

const MOST_SOLIDS: usize = 100_000;
/// In all of a course's meshes together.
pub(crate) const MOST_TRIANGLES: usize = 2_000_000;
const MOST_KEYFRAMES: usize = 1_000_000;

/// A scene, a player and what it presses.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a course object")]
pub struct Course {
    pub(crate) format: serde_json::Number,
    /// Its ticks in a second.
    pub hz: f64,
    pub(crate) seconds: f64,
    /// Who plays it.
    #[serde(default)]
    pub player: Player,
    /// What it is made of.
    #[serde(default, deserialize_with = "capped::list::<_, _, MOST_SOLIDS>")]
    pub solids: Vec<Solid>,
    #[serde(default, deserialize_with = "capped::list::<_, _, MOST_KEYFRAMES>")]
    pub(crate) input: Vec<Keyframe>,
}

/// What is left out has the product's default.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a player object")]
pub struct Player {
    /// Where its soles begin.
    pub feet: [f32; 3],
    /// How far it is turned from +Z toward +X, in degrees.
    pub yaw: f32,
    pub(crate) height: Option<f32>,
    pub(crate) radius: Option<f32>,
    pub(crate) step_height: Option<f32>,
    pub(crate) reach: Option<f32>,
    pub(crate) speed: Option<f32>,
    pub(crate) shimmy_speed: Option<f32>,
    pub(crate) jump_height: Option<f32>,
    pub(crate) gravity: Option<f32>,
    pub(crate) max_slope: Option<f32>,
    pub(crate) climb_seconds: Option<f32>,
    pub(crate) moves: Vec<Move>,
    /// The way along the plane that it is held to.
    pub(crate) lane: Option<[f32; 2]>,
    /// Where it finds its own way to.
    pub goal: Option<[f32; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Move {
    Corners,
    Lower,
    Hops,
    Vault,
    Run,
    Crouch,
    AirJump,
    Spin,
    Dash,
    WallJump,
    Swim,
    Ladder,
    Pole,
    Rail,
    Glide,
    Stomp,
    Bounce,
    Carry,
    Crawl,
    WallRun,
    PowerSlide,
    Roll,
    Swing,
    Ceiling,
    Push,
}

/// One collider, on a body of its own.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a solid object")]
pub struct Solid {
    pub(crate) shape: Shape,
    /// Every shape has one, except those of `vertices`.
    pub(crate) size: Option<[f32; 3]>,
    pub(crate) vertices: Option<Vec<[f32; 3]>>,
    pub(crate) triangles: Option<Vec<[u32; 3]>>,
    pub(crate) at: [f32; 3],
    #[serde(default)]
    pub(crate) turn: [f32; 3],
    #[serde(default)]
    pub(crate) mesh: bool,
    #[serde(default)]
    pub(crate) sensor: bool,
    #[serde(default)]
    pub(crate) ledge: Ledge,
    /// When it is deleted.
    pub until: Option<f64>,
    pub(crate) motion: Option<Motion>,
    /// Makes it a loose body.
    pub mass: Option<f32>,
    #[serde(default)]
    pub(crate) ladder: bool,
    #[serde(default)]
    pub(crate) climbable: bool,
    #[serde(default)]
    pub(crate) pole: bool,
    #[serde(default)]
    pub(crate) bounce: bool,
    #[serde(default)]
    pub(crate) monkey_bars: bool,
    #[serde(default)]
    pub(crate) pushable: bool,
    pub(crate) grip: Option<f32>,
    pub(crate) speed_factor: Option<f32>,
    #[serde(default)]
    pub(crate) water: bool,
    pub(crate) flow: Option<[f32; 3]>,
    pub(crate) gravity: Option<Gravity>,
    pub(crate) gravity_factor: Option<f32>,
}

impl Solid {
    /// Whether it is filled with something, and so blocks nothing.
    pub(crate) fn is_volume(&self) -> bool {
        self.water
            || self.flow.is_some()
            || self.gravity.is_some()
            || (self.sensor && self.speed_factor.is_some())
    }

    /// Its points and triangles, if it has any.
    pub(crate) fn mesh(&self) -> (&[[f32; 3]], &[[u32; 3]]) {
        (
            self.vertices.as_deref().unwrap_or_default(),
            self.triangles.as_deref().unwrap_or_default(),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shape {
    Box,
    Sphere,
    Cylinder,
    Capsule,
    Triangles,
    Rail,
    ZipLine,
    Rope,
}

impl Shape {
    pub(crate) fn is_line(self) -> bool {
        matches!(self, Self::Rail | Self::ZipLine | Self::Rope)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Gravity {
    Down,
    Centre,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ledge {
    #[default]
    Climb,
    Hang,
    None,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a motion object")]
pub(crate) struct Motion {
    pub(crate) velocity: [f32; 3],
    pub(crate) sway: [f32; 3],
    pub(crate) period: f64,
    pub(crate) spin: f64,
    pub(crate) start: f64,
    pub(crate) ease: f64,
    pub(crate) drive: Drive,
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            velocity: [0.0; 3],
            sway: [0.0; 3],
            period: 4.0,
            spin: 0.0,
            start: 0.0,
            ease: 0.5,
            drive: Drive::Velocity,
        }
    }
}

/// How a platform is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Drive {
    /// As a kinematic body, whose velocity physics knows.
    Velocity,
    /// By overwriting its pose, as an animation does.
    Transform,
}

/// A value that is left out holds from the keyframe before.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a keyframe object")]
pub(crate) struct Keyframe {
    pub(crate) t: f64,
    #[serde(rename = "move")]
    pub(crate) movement: Option<[f32; 2]>,
    pub(crate) shimmy: Option<f32>,
    pub(crate) jump: Option<bool>,
    pub(crate) climb: Option<bool>,
    pub(crate) release: Option<bool>,
    pub(crate) holding: Option<bool>,
    pub(crate) run: Option<bool>,
    pub(crate) crouch: Option<bool>,
    pub(crate) spin: Option<bool>,
    pub(crate) dash: Option<bool>,
    pub(crate) ascend: Option<f32>,
    pub(crate) glide: Option<bool>,
    pub(crate) stomp: Option<bool>,
    pub(crate) carry: Option<bool>,
    pub(crate) throw: Option<bool>,
    pub(crate) roll: Option<bool>,
}
