//! Several cameras in one window. Fyrox 1.0 garbles a camera whose viewport is less than the whole picture, so each draws into a
//! texture of its own, and those are shown side by side.

use fyrox::core::algebra::Vector2;
use fyrox::core::math::Rect;
use fyrox::gui::image::ImageBuilder;
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{UiNode, UserInterface};
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};
use fyrox::scene::camera::Camera;

use crate::prelude::*;

/// Shares a window out among the cameras of several players. Keep one in your plugin.
#[derive(Debug, Default)]
pub struct SplitScreen {
    window: Vector2<f32>,
    views: Vec<(TextureResource, Handle<UiNode>)>,
}

impl SplitScreen {
    /// The part of the window for the camera with this `index` among so `many`, as shares of it from the top left corner.
    pub fn part(index: usize, many: usize) -> Rect<f32> {
        let columns = many.saturating_sub(1).isqrt() + 1;
        let (row, rows) = (index / columns, many.div_ceil(columns).max(1));
        let in_row = many.saturating_sub(row * columns).clamp(1, columns);
        let (width, height) = ((in_row as f32).recip(), (rows as f32).recip());
        Rect::new((index % columns) as f32 * width, row as f32 * height, width, height)
    }

    /// Shows each of the `cameras` in its part of a `window` of so many pixels, under all else in the `ui`. Call it on each update.
    pub fn show(
        &mut self,
        graph: &mut Graph,
        cameras: &[Handle<Node>],
        ui: &mut UserInterface,
        window: Vector2<f32>,
    ) {
        let many = if cameras.len() > 1 { cameras.len() } else { 0 };
        let old = if (window, many) == (self.window, self.views.len()) {
            Vec::new()
        } else {
            self.window = window;
            std::mem::replace(
                &mut self.views,
                (0..many).map(|it| view(ui, Self::part(it, many), window)).collect(),
            )
        };
        for it in &old {
            ui.send(it.1, WidgetMessage::Remove);
        }
        for (index, &camera) in cameras.iter().enumerate() {
            let wanted = self.views.get(index).map(|it| &it.0);
            if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(camera)
                && (wanted.is_some() || old.iter().any(|it| camera.render_target() == Some(&it.0)))
            {
                camera.set_render_target(wanted.cloned());
            }
        }
    }
}

fn view(
    ui: &mut UserInterface,
    part: Rect<f32>,
    window: Vector2<f32>,
) -> (TextureResource, Handle<UiNode>) {
    let [corner, size] = [part.position, part.size].map(|it| it.component_mul(&window));
    let size = size.map(|it| it.ceil().max(1.0));
    let picture = TextureResource::new_render_target(size.x as u32, size.y as u32);
    let widget = WidgetBuilder::new()
        .with_desired_position(corner.map(f32::floor))
        .with_width(size.x)
        .with_height(size.y)
        .with_hit_test_visibility(false);
    let image = ImageBuilder::new(widget)
        .with_flip(true)
        .with_texture(picture.clone())
        .with_keep_aspect_ratio(false)
        .with_sync_with_texture_size(false)
        .build(&mut ui.build_ctx());
    ui.send(image, WidgetMessage::Lowermost);
    (picture, image.to_base())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PlayerBuilder;

    #[rstest::rstest]
    #[case(&[])]
    #[case(&[[640, 720], [640, 720]])]
    #[case(&[[640, 360], [640, 360], [1280, 360]])]
    #[case(&[[640, 360]; 4])]
    fn each_camera_draws_a_picture_of_its_own_size(#[case] sizes: &[[u32; 2]]) {
        let (graph, window) = (&mut Graph::new(), Vector2::new(1280.0, 720.0));
        let (mut split, mut ui) = (SplitScreen::default(), UserInterface::new(window));
        let cameras = [(); 4].map(|()| PlayerBuilder::new().build(graph).camera);
        split.show(graph, &cameras, &mut ui, window / 2.0);
        let cameras = &cameras[..sizes.len().max(1)];
        split.show(graph, cameras, &mut ui, window);
        let size = |&it: &Handle<Node>| {
            graph
                .try_get_of_type::<Camera>(it)
                .unwrap()
                .render_target()?
                .data_ref()
                .kind()
                .rectangle_size()
        };
        assert_eq!(Vec::from_iter(cameras.iter().filter_map(size).map(<[u32; 2]>::from)), sizes);
    }
}
