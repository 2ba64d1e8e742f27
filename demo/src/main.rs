//! The `clamber` command.

use std::io::{self, BufWriter};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use demo::game::{self, Launch, Timing};
use demo::import::{Imports, LevelFile, OutfitFlags};
use demo::level::Level;
use demo::options::OptionsFile;
use demo::pilot::{Pilot, Recorder, Recording, Session, Tape};
use demo::{Failure, logging, reach, replay};

/// Clamber's demo: a climb to a summit, a harbour, a rooftop run and a playground.
#[derive(Parser)]
#[command(name = "clamber", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: Play,
}

#[derive(Args)]
struct Play {
    /// The level to start in: `summit`, `harbour`, `rooftops`, `playground`, or any .glb, .gltf, .vrm, .obj, .fbx or .rgs file
    #[arg(long, default_value = "summit")]
    level: PathBuf,
    /// Scale a level that is a model file: 0.01 if it is in centimetres
    #[arg(long, value_name = "FACTOR", value_parser = scale, requires = "level")]
    scale: Option<f32>,
    #[command(flatten)]
    outfit: OutfitFlags,
    /// Bring a companion, which finds its own way after you
    #[arg(long, conflicts_with_all = ["record", "playback", "override_scene"])]
    companion: bool,
    /// Record everything that is pressed into FILE
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a recording back
    #[arg(long, value_name = "FILE", conflicts_with_all = ["level", "record"])]
    playback: Option<PathBuf>,
    /// Play it back without a window, as fast as possible
    #[arg(long, requires = "playback", conflicts_with = "OutfitFlags")]
    headless: bool,
    /// Play a scene under the current folder, with that folder's files, as the editor does
    #[arg(long, value_name = "SCENE", conflicts_with_all = ["level", "record", "playback", "OutfitFlags"])]
    override_scene: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a course without a window, and print one line of JSON for each tick, with the joints of any model
    Replay {
        /// The course file
        course: PathBuf,
        #[command(flatten)]
        outfit: OutfitFlags,
        #[command(flatten)]
        flags: replay::ReplayFlags,
    },
    /// Let a bot play a level; the exit status is 0 only if it gets to the end
    Tour(Tour),
    /// List the places that a level's player can get to; the exit status is 0 only if that is all of them
    Reach {
        /// `summit`, `harbour`, `rooftops`, `playground`, or any .glb, .gltf, .vrm, .obj, .fbx or .rgs file
        level: PathBuf,
        /// Scale a level that is a model file: 0.01 if it is in centimetres
        #[arg(long, value_name = "FACTOR", value_parser = scale)]
        scale: Option<f32>,
        /// Look for the node with this name, in place of the checkpoints; may be given again
        #[arg(long, value_name = "NAME")]
        to: Vec<String>,
        /// How much further from the start than the place itself a route may lead, in metres
        #[arg(long, value_name = "METRES", default_value_t = 30)]
        detour: u16,
        /// Print JSON, with each leg of each route
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args)]
struct Tour {
    /// The level
    #[arg(long, default_value = "summit", value_parser = PossibleValuesParser::new(["summit", "harbour", "rooftops"]).try_map(|name| Level::from_str(&name, false)))]
    level: Level,
    /// Play without a window, as fast as possible
    #[arg(long, conflicts_with = "OutfitFlags")]
    headless: bool,
    /// Ticks in a second
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u16).range(20..=1000))]
    hz: u16,
    /// Start at the checkpoint with this title
    #[arg(long, value_name = "TITLE")]
    from: Option<String>,
    /// Record the tour into FILE
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    record: Option<PathBuf>,
    #[command(flatten)]
    outfit: OutfitFlags,
    /// Take N ticks for each frame however slowly frames are drawn, for filming
    #[arg(long, value_name = "N", conflicts_with = "headless", value_parser = value_parser!(u32).range(1..))]
    ticks_per_frame: Option<u32>,
}

fn scale(text: &str) -> Result<f32, &'static str> {
    let factor = text.parse().ok().filter(|it| (1e-6..=1e6).contains(it));
    factor.ok_or("it must be a number from 0.000001 to 1000000")
}

impl Play {
    fn run(self) -> Result<(), Failure> {
        let mut imports = Imports { level: None, outfit: self.outfit.open()? };
        let Some(path) = self.playback else {
            let level = match Level::from_str(&self.level.to_string_lossy(), false) {
                Ok(_) if self.scale.is_some() => return Err(LevelFile::cannot_be_scaled()),
                Ok(level) => level,
                Err(_) if self.record.is_some() => {
                    let reason = "only the game's own levels can be recorded, since a recording does not hold its level";
                    return Err(Failure::Usage(reason.to_owned()));
                }
                Err(_) => {
                    imports.level = Some(LevelFile::open(&self.level)?.scaled(self.scale)?);
                    // It is a place to try moves in, as the playground is.
                    Level::Playground
                }
            };
            let session = Session::new(Pilot::Person, self.record.map(Recorder::new).transpose()?);
            let is_shown = |own: &&Level| {
                self.override_scene.as_ref().is_some_and(|scene| scene.ends_with(own.path()))
            };
            let level = Level::value_variants().iter().find(is_shown).copied().unwrap_or(level);
            return game::run(Launch {
                session,
                level,
                scene: self.override_scene,
                imports,
                timing: Timing::PerFrame,
                has_companion: self.companion,
                options: OptionsFile::of_user,
                on_level: drop,
            });
        };
        let tape =
            Tape::new(Recording::read(&path).map_err(|error| Failure::BadFile(path, error))?);
        let (level, dt) = (tape.level().unwrap_or_default(), tape.mean_dt().unwrap_or(1.0 / 60.0));
        let session = Session::new(Pilot::Tape(tape), None);
        if self.headless {
            session.run_headless(level, dt)
        } else {
            game::run(Launch {
                session,
                level,
                scene: None,
                imports,
                timing: Timing::Fixed(dt),
                has_companion: false,
                options: OptionsFile::of_user,
                on_level: drop,
            })
        }
    }
}

impl Tour {
    fn run(self) -> Result<(), Failure> {
        let imports = Imports { level: None, outfit: self.outfit.open()? };
        let session =
            Session::new(Pilot::Bot(self.from), self.record.map(Recorder::new).transpose()?);
        let dt = f32::from(self.hz).recip();
        if self.headless {
            return session.run_headless(self.level, dt);
        }
        let timing =
            self.ticks_per_frame.map_or(Timing::Fixed(dt), |ticks| Timing::Film { dt, ticks });
        game::run(Launch {
            session,
            level: self.level,
            scene: None,
            imports,
            timing,
            has_companion: false,
            options: OptionsFile::of_user,
            on_level: drop,
        })
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    logging::start();
    let outcome = match cli.command {
        Some(Command::Replay { course, outfit, flags }) => outfit.open().and_then(|outfit| {
            replay::run(&course, outfit, flags, &mut BufWriter::new(io::stdout().lock()))
        }),
        Some(Command::Reach { level, scale, to, detour, json }) => {
            reach::run(&level, scale, &to, detour.into(), json, &mut io::stdout().lock())
        }
        Some(Command::Tour(tour)) => tour.run(),
        None => cli.play.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever read the trace, such as `head`, has seen enough.
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => failure.report("clamber"),
    }
}
