//! Line drawings in a scene.

use std::f32::consts::{PI, TAU};

use fyrox::core::color::Color;
use fyrox::scene::debug::{Line, SceneDrawingContext};
use glam::Vec3;
use ledge_core::Capsule;

/// Draws lines into a scene's drawing context, in the cores' types.
#[derive(Debug)]
pub struct Sketch<'a>(pub &'a mut SceneDrawingContext);

impl Sketch<'_> {
    /// A straight line.
    pub fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        self.0.add_line(Line { begin: from.into(), end: to.into(), color });
    }

    /// Lines through `points` in turn.
    pub fn path(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        let mut last = None;
        for point in points {
            if let Some(last) = last.replace(point) {
                self.line(last, point, color);
            }
        }
    }

    /// A small star that marks a point.
    pub fn mark(&mut self, point: Vec3, size: f32, color: Color) {
        for axis in Vec3::AXES {
            self.line(point - axis * size, point + axis * size, color);
        }
    }

    /// A circle about `axis`, which has length 1.
    pub fn circle(&mut self, centre: Vec3, axis: Vec3, radius: f32, color: Color) {
        let (a, b) = axis.any_orthonormal_pair();
        self.arc(centre, a * radius, b * radius, TAU, color);
    }

    /// The outline of a capsule or a sphere.
    pub fn capsule(&mut self, capsule: Capsule, color: Color) {
        let Capsule { spine: [low, high], radius } = capsule;
        let axis = (high - low).normalize_or(Vec3::Y);
        let (a, b) = axis.any_orthonormal_pair();
        for (centre, outward) in [(low, -axis), (high, axis)] {
            self.circle(centre, axis, radius, color);
            for side in [a, b] {
                self.arc(centre, side * radius, outward * radius, PI, color);
            }
        }
        for side in [a, -a, b, -b] {
            self.line(low + side * radius, high + side * radius, color);
        }
    }

    fn arc(&mut self, centre: Vec3, from: Vec3, toward: Vec3, angle: f32, color: Color) {
        const PARTS: u8 = 20;
        let angles = (0..=PARTS).map(|part| angle * f32::from(part) / f32::from(PARTS));
        self.path(angles.map(|angle| centre + from * angle.cos() + toward * angle.sin()), color);
    }
}
