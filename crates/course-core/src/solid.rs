//! What a course's solid is, in the cores' terms.

use std::borrow::Cow;
use std::f64::consts::TAU;

use glam::{EulerRot, Quat, Vec3};
use parkour_moves::{Ceiling, Push};
use player_fsm::ledge_core::{self, Handholds, Marks, Pose, Volume};

use crate::course::{Drive, Gravity, Ledge, Motion, Shape, Solid};

const LOOSE_FRICTION: f32 = 0.6;
/// The faces of a box. The bits of a corner's number tell its sides along X, Y and Z.
const BOX: [[u32; 3]; 12] = [
    [0, 4, 6],
    [0, 6, 2],
    [1, 3, 7],
    [1, 7, 5],
    [0, 1, 5],
    [0, 5, 4],
    [2, 6, 7],
    [2, 7, 3],
    [0, 2, 3],
    [0, 3, 1],
    [4, 5, 7],
    [4, 7, 6],
];

/// A solid's shape about its own origin. Round ones stand along Y.
#[derive(Clone, Debug, PartialEq)]
pub enum Form<'a> {
    /// A box with these half extents.
    Box(Vec3),
    /// A sphere with this radius.
    Sphere(f32),
    /// A cylinder with this half height and radius.
    Cylinder(f32, f32),
    /// A capsule with this half length of its spine and radius.
    Capsule(f32, f32),
    /// Points, and triangles of them.
    Mesh(Cow<'a, [[f32; 3]]>, &'a [[u32; 3]]),
    /// A rail through these points.
    Rail(&'a [[f32; 3]]),
    /// A zip line through them.
    ZipLine(&'a [[f32; 3]]),
    /// A rope that hangs from this point, and is this long.
    Rope(Vec3, f32),
}

impl Solid {
    /// Its shape.
    pub fn form(&self) -> Form<'_> {
        let (half, (points, triangles)) =
            (Vec3::from(self.size.unwrap_or_default()) / 2.0, self.mesh());
        let corner = |number: u8| {
            [0, 1, 2].map(|axis| if number >> axis & 1 == 1 { half[axis] } else { -half[axis] })
        };
        match (self.shape, points) {
            (Shape::Box, _) if self.mesh => Form::Mesh((0..8).map(corner).collect(), &BOX),
            (Shape::Box, _) => Form::Box(half),
            (Shape::Sphere, _) => Form::Sphere(half.x),
            (Shape::Cylinder, _) => Form::Cylinder(half.y, half.x),
            (Shape::Capsule, _) => Form::Capsule((half.y - half.x).max(0.0), half.x),
            (Shape::Triangles, _) => Form::Mesh(points.into(), triangles),
            (Shape::Rope, &[anchor, end]) => Form::Rope(anchor.into(), anchor[1] - end[1]),
            (Shape::Rail | Shape::Rope, _) => Form::Rail(points),
            (Shape::ZipLine, _) => Form::ZipLine(points),
        }
    }

    /// Whether it blocks nothing.
    pub fn is_sensor(&self) -> bool {
        self.sensor || self.is_volume() || self.shape.is_line()
    }

    /// Its coefficient of friction, which physics should average with that of what it touches.
    pub fn friction(&self) -> f32 {
        if self.mass.is_some() { LOOSE_FRICTION } else { 0.0 }
    }

    /// How it is moved, if it is a platform.
    pub fn drive(&self) -> Option<Drive> {
        self.motion.map(|it| it.drive)
    }

    /// Its rotation before any spin.
    pub fn turn(&self) -> Quat {
        let [yaw, pitch, roll] = self.turn.map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
    }

    /// The centre at `time`, and the spin so far.
    pub fn travel(&self, time: f64) -> Pose {
        let (at, motion) = (Vec3::from(self.at), self.motion.unwrap_or_default());
        let clock = motion.clock(time);
        let sway = Vec3::from(motion.sway) * (TAU * clock / motion.period).sin() as f32;
        Pose {
            position: at + Vec3::from(motion.velocity) * clock as f32 + sway,
            rotation: Quat::from_rotation_y((motion.spin * clock % 360.0).to_radians() as f32),
        }
    }

    /// Its exceptions. A block's lip can be climbed, though it is loose.
    pub fn marks(&self) -> Marks {
        let mut marks = Marks::default();
        (marks.hang, marks.climb) = match self.ledge {
            Ledge::Climb => (self.pushable.then_some(true), self.pushable.then_some(true)),
            Ledge::Hang => (Some(true), Some(false)),
            Ledge::None => (Some(false), Some(false)),
        };
        let ways = [
            (self.ladder, Handholds::Ladder),
            (self.climbable, Handholds::Wall),
            (self.pole, Handholds::Pole),
        ];
        marks.handholds = ways.into_iter().find_map(|(is, way)| is.then_some(way));
        marks.bounce = self.bounce.then_some(true);
        marks
    }

    /// The word that marks it for a move, if any.
    pub fn tag(&self) -> Option<&'static str> {
        self.monkey_bars.then_some(Ceiling::TAG).or(self.pushable.then_some(Push::TAG))
    }

    /// Its grip, and the share of its speed that a character on it keeps.
    pub fn footing(&self) -> [f32; 2] {
        [self.grip, self.speed_factor].map(|it| it.unwrap_or(1.0))
    }

    /// What it is filled with, in its own space.
    pub fn volume(&self) -> Option<Volume> {
        let mut volume = Volume::wind(self.flow.unwrap_or_default().into());
        (volume.is_water, volume.speed_factor) = (self.water, self.speed_factor.unwrap_or(1.0));
        volume.gravity_factor = self.gravity_factor.unwrap_or(1.0);
        volume.gravity = self.gravity.map(|it| match it {
            Gravity::Down => ledge_core::Gravity::Along(Vec3::NEG_Y),
            Gravity::Centre => ledge_core::Gravity::Toward(Vec3::ZERO),
        });
        self.is_volume().then_some(volume)
    }
}

impl Motion {
    /// The motion's own time, which speeds up evenly over `ease` seconds.
    fn clock(&self, time: f64) -> f64 {
        let since = (time - self.start).max(0.0);
        if since < self.ease { since * since / (2.0 * self.ease) } else { since - self.ease / 2.0 }
    }
}
