//! Draws a contact sheet of a model's moves, without a window.

mod canvas;
mod scenes;

use std::path::PathBuf;

use canvas::{Canvas, View};
use clap::Parser;
use demo::import::OutfitFlags;
use demo::prelude::*;
use demo::replay::Replay;
use fyrox_adapter::Humanoid;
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
    #[command(flatten)]
    outfit: OutfitFlags,
    /// The moves to show. A clip to play begins with each, and `act` shows all of one
    #[arg(long, value_delimiter = ',', default_value = "walk,catch,shimmy,corner,climb", value_parser = SCENES.map(|it| it.name))]
    moves: Vec<String>,
    /// The views, in degrees round from behind: 90 is the side and 180 the front
    #[arg(long, value_delimiter = ',', default_value = "90,20", allow_negative_numbers = true)]
    views: Vec<f32>,
    /// The width of a frame, in pixels
    #[arg(long, default_value_t = 150, value_parser = clap::value_parser!(u32).range(16..=1000))]
    width: u32,
}

/// Each frame of `scene`, in each view.
fn film(scene: &Scene, cli: &Cli) -> Outcome<Vec<Vec<RgbImage>>> {
    let course = tempfile::NamedTempFile::new()?;
    std::fs::write(&course, scene.course().to_string())?;
    let model = cli.outfit.model.clone().or(Some(FIGURE.into()));
    let outfit = OutfitFlags { model, ..cli.outfit.clone() }.open()?;
    let (mut replay, mut frames, mut now) = (Replay::new(course.path(), outfit)?, Vec::new(), 0.0);
    for frame in 0..FRAMES {
        let [start, end] = scene.seconds;
        while now < start + (end - start) * f64::from(frame) / f64::from(FRAMES - 1) {
            now = replay.step()?;
        }
        let humanoid = replay.game.graph_mut().try_get_script_of_mut::<Humanoid>(replay.body)?;
        match (scene.name, frame) {
            ("limp", 0) => humanoid.go_limp(),
            ("limp", 5) => humanoid.get_up(),
            (_, 0) => {
                for clip in &cli.outfit.play {
                    humanoid.play_next(clip);
                }
            }
            _ => {}
        }
        let graph = replay.game.graph();
        let feet = Vec3::from(graph[replay.body].global_position());
        let centre = scene.height.map_or(feet + Vec3::Y, |height| feet.with_y(height));
        frames.push(Vec::from_iter(cli.views.iter().map(|&yaw| {
            let mut canvas = Canvas::new(cli.width, View::new(centre, yaw, scene.span));
            canvas.draw_meshes(graph, replay.body);
            canvas.finish()
        })));
    }
    Ok(frames)
}

fn main() -> Outcome {
    let cli = Cli::parse();
    demo::logging::start();
    let (width, height) = (cli.width + 2, Canvas::height_for(cli.width) + 2);
    let mut sheet = RgbImage::from_pixel(
        FRAMES * width,
        (cli.views.len() * cli.moves.len()) as u32 * height,
        [255; 3].into(),
    );
    let scenes = cli.moves.iter().filter_map(|name| SCENES.iter().find(|scene| scene.name == name));
    for (row, scene) in (0..).step_by(cli.views.len()).zip(scenes) {
        for (column, views) in (0..).zip(film(scene, &cli)?) {
            for (row, view) in (row..).zip(views) {
                sheet.copy_from(&view, column * width + 1, row * height + 1)?;
            }
        }
    }
    Ok(sheet.save(&cli.picture)?)
}
