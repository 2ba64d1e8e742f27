//! Sizing what is drawn to the window. Fyrox's widgets count in the display's own pixels, and one that
//! is scaled as a whole is clipped to the wrong size, so each length is scaled.

use fyrox::core::math::Rect;
use fyrox::engine::GraphicsContext;
use fyrox::gui::widget::WidgetBuilder;
use fyrox::gui::{HorizontalAlignment, Thickness, VerticalAlignment};
use glam::Vec2;

/// The size of a window, or of a part of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    /// Its width and its height.
    pub pixels: Vec2,
    /// From the window's top left corner to its own.
    corner: Vec2,
    /// Pixels for each of a plain display's.
    density: f32,
}

impl Default for Screen {
    fn default() -> Self {
        Self { pixels: Vec2::new(1280.0, 720.0), corner: Vec2::ZERO, density: 1.0 }
    }
}

impl Screen {
    /// That of the game's window, once it has one.
    pub fn of(graphics: &GraphicsContext) -> Self {
        let GraphicsContext::Initialized(graphics) = graphics else { return Self::default() };
        let size = graphics.window.inner_size();
        Self {
            pixels: Vec2::new(size.width as f32, size.height as f32).max(Vec2::ONE),
            corner: Vec2::ZERO,
            density: graphics.window.scale_factor() as f32,
        }
    }

    /// The part of it with these `shares` of its width and its height.
    pub fn part(self, shares: Rect<f32>) -> Self {
        let [corner, pixels] =
            [shares.position, shares.size].map(|it| self.pixels * Vec2::from(it));
        Self { pixels, corner, ..self }
    }

    /// A widget that covers it.
    pub(super) fn cover(self) -> WidgetBuilder {
        WidgetBuilder::new()
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_margin(Thickness { left: self.corner.x, top: self.corner.y, ..Thickness::zero() })
            .with_width(self.pixels.x)
            .with_height(self.pixels.y)
    }

    /// The scale for something that needs this much `room`: the display's, or less where that would not fit.
    pub(super) fn scale(self, room: Vec2) -> f32 {
        (self.pixels / room).min_element().min(self.density)
    }

    /// Its width, at that scale.
    pub(super) fn width(self, room: Vec2) -> f32 {
        self.pixels.x / self.scale(room)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    #[case::plain([1280.0, 720.0], 1.0, 1.0)]
    #[case::dense([2560.0, 1440.0], 2.0, 2.0)]
    #[case::low([1280.0, 250.0], 1.0, 0.5)]
    #[case::narrow_and_dense([600.0, 1440.0], 2.0, 1.5)]
    fn it_has_the_displays_scale_where_that_fits(
        #[case] pixels: [f32; 2],
        #[case] density: f32,
        #[case] want: f32,
    ) {
        assert_eq!(
            Screen { pixels: pixels.into(), density, ..Screen::default() }
                .scale(Vec2::new(400.0, 500.0)),
            want
        );
    }
}
