//! Draws a contact sheet of a model's moves, from the side and from behind, without a window.

mod canvas;
mod scenes;

use std::path::PathBuf;

use canvas::{Canvas, View};
use clap::Parser;
use demo::prelude::*;
use demo::replay::Replay;
use image::{GenericImage, RgbImage};
use scenes::{SCENES, Scene};

const FRAMES: u32 = 10;
const FIGURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/figure.glb");

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Draws a contact sheet of a model's moves
#[derive(Parser)]
struct Cli {
    /// The picture to write
    picture: PathBuf,
    /// A .glb, .gltf or .fbx file
    #[arg(long, value_name = "FILE", default_value = FIGURE)]
    model: PathBuf,
    /// The moves to show
    #[arg(long, value_delimiter = ',', default_value = "walk,catch,shimmy,corner,climb", value_parser = SCENES.map(|it| it.name))]
    moves: Vec<String>,
    /// The width of a frame, in pixels
    #[arg(long, default_value_t = 150, value_parser = clap::value_parser!(u32).range(16..=1000))]
    width: u32,
}

/// Each frame of `scene`, in each of its two views.
fn film(scene: &Scene, cli: &Cli) -> Outcome<Vec<[RgbImage; 2]>> {
    let course = tempfile::NamedTempFile::new()?;
    std::fs::write(&course, scene.course().to_string())?;
    let (mut replay, mut frames, mut now) =
        (Replay::new(course.path(), Some(&cli.model))?, Vec::new(), 0.0);
    for frame in 0..FRAMES {
        let [start, end] = scene.seconds;
        while now < start + (end - start) * f64::from(frame) / f64::from(FRAMES - 1) {
            now = replay.step()?;
        }
        let graph = replay.game.graph();
        let feet = Vec3::from(graph[replay.body].global_position());
        let centre = scene.height.map_or(feet + Vec3::Y, |height| feet.with_y(height));
        frames.push([90.0, 20.0].map(|yaw| {
            let mut canvas = Canvas::new(cli.width, View::new(centre, yaw, scene.span));
            canvas.draw_meshes(graph, replay.body);
            canvas.finish()
        }));
    }
    Ok(frames)
}

fn main() -> Outcome {
    let cli = Cli::parse();
    demo::logging::start();
    let (width, height) = (cli.width + 2, Canvas::height_for(cli.width) + 2);
    let mut sheet =
        RgbImage::from_pixel(FRAMES * width, 2 * cli.moves.len() as u32 * height, [255; 3].into());
    let scenes = cli.moves.iter().filter_map(|name| SCENES.iter().find(|scene| scene.name == name));
    for (row, scene) in (0..).step_by(2).zip(scenes) {
        for (column, views) in (0..).zip(film(scene, &cli)?) {
            for (row, view) in (row..).zip(views) {
                sheet.copy_from(&view, column * width + 1, row * height + 1)?;
            }
        }
    }
    Ok(sheet.save(&cli.picture)?)
}
