//! Line drawings in a scene.

use fyrox::core::color::Color;
use fyrox::scene::debug::{Line, SceneDrawingContext};
use gameplay_core::overlay::Pen;
use glam::Vec3;

/// A [`Pen`] for a scene's drawing context.
#[derive(Debug)]
pub struct Sketch<'a>(pub &'a mut SceneDrawingContext);

impl Pen for Sketch<'_> {
    type Color = Color;

    fn color([red, green, blue]: [u8; 3]) -> Color {
        Color::opaque(red, green, blue)
    }

    fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        self.0.add_line(Line { begin: from.into(), end: to.into(), color });
    }
}
