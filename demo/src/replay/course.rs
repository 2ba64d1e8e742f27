//! The course file.

use serde::Deserialize;

use super::capped;

const MOST_SOLIDS: usize = 100_000;
/// In all of a course's meshes together.
pub const MOST_TRIANGLES: usize = 2_000_000;
const MOST_KEYFRAMES: usize = 1_000_000;

/// A scene, a player and what it presses.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a course object")]
pub struct Course {
    pub format: serde_json::Number,
    pub hz: f64,
    pub seconds: f64,
    #[serde(default)]
    pub player: Player,
    #[serde(default, deserialize_with = "capped::list::<_, _, MOST_SOLIDS>")]
    pub solids: Vec<Solid>,
    #[serde(default, deserialize_with = "capped::list::<_, _, MOST_KEYFRAMES>")]
    pub input: Vec<Keyframe>,
}

/// What is left out has the product's default.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a player object")]
pub struct Player {
    pub feet: [f32; 3],
    pub yaw: f32,
    pub height: Option<f32>,
    pub radius: Option<f32>,
    pub step_height: Option<f32>,
    pub reach: Option<f32>,
    pub speed: Option<f32>,
    pub shimmy_speed: Option<f32>,
    pub jump_height: Option<f32>,
    pub gravity: Option<f32>,
    pub max_slope: Option<f32>,
    pub climb_seconds: Option<f32>,
    pub moves: Vec<Move>,
    /// The way along the plane that it is held to.
    pub lane: Option<[f32; 2]>,
    /// Where it finds its own way to.
    pub goal: Option<[f32; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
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

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a solid object")]
pub struct Solid {
    pub shape: Shape,
    /// Every shape has one, except those of `vertices`.
    pub size: Option<[f32; 3]>,
    pub vertices: Option<Vec<[f32; 3]>>,
    pub triangles: Option<Vec<[u32; 3]>>,
    pub at: [f32; 3],
    #[serde(default)]
    pub turn: [f32; 3],
    #[serde(default)]
    pub mesh: bool,
    #[serde(default)]
    pub sensor: bool,
    #[serde(default)]
    pub ledge: Ledge,
    pub until: Option<f64>,
    pub motion: Option<Motion>,
    /// Makes it a loose body.
    pub mass: Option<f32>,
    #[serde(default)]
    pub ladder: bool,
    #[serde(default)]
    pub climbable: bool,
    #[serde(default)]
    pub pole: bool,
    #[serde(default)]
    pub bounce: bool,
    #[serde(default)]
    pub monkey_bars: bool,
    #[serde(default)]
    pub pushable: bool,
    pub grip: Option<f32>,
    pub speed_factor: Option<f32>,
    #[serde(default)]
    pub water: bool,
    pub flow: Option<[f32; 3]>,
    pub gravity: Option<Gravity>,
    pub gravity_factor: Option<f32>,
}

impl Solid {
    /// Whether it is filled with something, and so blocks nothing.
    pub fn is_volume(&self) -> bool {
        self.water
            || self.flow.is_some()
            || self.gravity.is_some()
            || (self.sensor && self.speed_factor.is_some())
    }

    /// Its points and triangles, if it has any.
    pub fn mesh(&self) -> (&[[f32; 3]], &[[u32; 3]]) {
        (
            self.vertices.as_deref().unwrap_or_default(),
            self.triangles.as_deref().unwrap_or_default(),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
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
    pub fn is_line(self) -> bool {
        matches!(self, Self::Rail | Self::ZipLine | Self::Rope)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gravity {
    Down,
    Centre,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ledge {
    #[default]
    Climb,
    Hang,
    None,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a motion object")]
pub struct Motion {
    pub velocity: [f32; 3],
    pub sway: [f32; 3],
    pub period: f64,
    pub spin: f64,
    pub start: f64,
    pub ease: f64,
    pub drive: Drive,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Drive {
    Velocity,
    Transform,
}

/// A value that is left out holds from the keyframe before.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a keyframe object")]
pub struct Keyframe {
    pub t: f64,
    #[serde(rename = "move")]
    pub movement: Option<[f32; 2]>,
    pub shimmy: Option<f32>,
    pub jump: Option<bool>,
    pub climb: Option<bool>,
    pub release: Option<bool>,
    pub holding: Option<bool>,
    pub run: Option<bool>,
    pub crouch: Option<bool>,
    pub spin: Option<bool>,
    pub dash: Option<bool>,
    pub ascend: Option<f32>,
    pub glide: Option<bool>,
    pub stomp: Option<bool>,
    pub carry: Option<bool>,
    pub throw: Option<bool>,
    pub roll: Option<bool>,
}
