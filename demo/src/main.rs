//! The `clamber` command.

use std::io::{self, BufWriter};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use demo::game::{self, Launch, Timing};
use demo::import::{Imports, OutfitFlags};
use demo::level::Level;
use demo::online::{self, Online};
use demo::pilot::{Pilot, Recorder, Recording, Session, Tape};
use demo::{Failure, logging, reach, replay};
use fyrox_adapter::net_core::Terms;
use fyrox_adapter::net_core::udp::{HostLink, Invitation};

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
    /// Split the screen between N players. The first has the keys, and the others take a gamepad each
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=4), conflicts_with_all = ["record", "playback"])]
    players: u8,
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
    /// Start a game that others can join, and print its invitation
    Host {
        /// Listen at this address and port in place of loopback, such as 192.168.1.5:7777
        #[arg(long, value_name = "IP:PORT")]
        address: Option<SocketAddr>,
        /// Where others reach that address, if it is 0.0.0.0 or behind a router
        #[arg(long, value_name = "IP:PORT")]
        public: Option<SocketAddr>,
        #[command(flatten)]
        game: OnlineGame,
    },
    /// Join the game of a host
    Join {
        /// What the host has printed
        invitation: String,
        #[command(flatten)]
        game: OnlineGame,
    },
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

#[derive(Args)]
struct OnlineGame {
    /// `summit`, `harbour`, `rooftops`, `playground`, or a file that every player has. A guest needs this only for a file
    #[arg(long)]
    level: Option<PathBuf>,
    /// Scale a level that is a model file
    #[arg(long, value_name = "FACTOR", value_parser = scale, requires = "level")]
    scale: Option<f32>,
    #[command(flatten)]
    outfit: OutfitFlags,
    /// Let the tour's bot play
    #[arg(long)]
    tour: bool,
    /// The same, without a window. A host stays until it has finished and has been alone for 15 seconds
    #[arg(long, conflicts_with = "OutfitFlags")]
    headless: bool,
}

fn scale(text: &str) -> Result<f32, &'static str> {
    let factor = text.parse().ok().filter(|it| (1e-6..=1e6).contains(it));
    factor.ok_or("it must be a number from 0.000001 to 1000000")
}

impl Play {
    fn run(self) -> Result<(), Failure> {
        let mut imports = Imports { level: None, outfit: self.outfit.open()? };
        let Some(path) = self.playback else {
            if self.record.is_some()
                && Level::from_str(&self.level.to_string_lossy(), false).is_err()
            {
                let reason = "only the game's own levels can be recorded, since a recording does not hold its level";
                return Err(Failure::Usage(reason.to_owned()));
            }
            let level;
            (level, imports.level) = demo::level::find(&self.level, self.scale)?;
            let session = Session::new(Pilot::Person, self.record.map(Recorder::new).transpose()?);
            let is_shown = |own: &&Level| {
                self.override_scene.as_ref().is_some_and(|scene| scene.ends_with(own.path()))
            };
            let level = Level::value_variants().iter().find(is_shown).copied().unwrap_or(level);
            return game::run(Launch {
                scene: self.override_scene,
                has_companion: self.companion,
                players: self.players.into(),
                ..Launch::new(session, level, imports, Timing::PerFrame)
            });
        };
        let tape =
            Tape::new(Recording::read(&path).map_err(|error| Failure::BadFile(path, error))?);
        let (level, dt) = (tape.level().unwrap_or_default(), tape.mean_dt().unwrap_or(1.0 / 60.0));
        let session = Session::new(Pilot::Tape(tape), None);
        if self.headless {
            session.run_headless(level, &imports, dt)
        } else {
            game::run(Launch::new(session, level, imports, Timing::Fixed(dt)))
        }
    }
}

impl OnlineGame {
    /// Plays the level that was given, or else the `usual` one.
    fn run(
        self,
        usual: Level,
        connect: impl FnOnce(Terms) -> Result<Online, Failure>,
    ) -> Result<(), Failure> {
        let (level, file) =
            self.level.map_or(Ok((usual, None)), |it| demo::level::find(&it, self.scale))?;
        let is_toured = self.tour || self.headless;
        if is_toured && level == Level::Playground {
            return Err(Failure::Usage(
                "only the summit, the harbour and the rooftops have a tour".to_owned(),
            ));
        }
        let terms = online::terms(level, file.as_ref())?;
        let (dt, imports) = (terms.dt(), Imports { level: file, outfit: self.outfit.open()? });
        let pilot = if is_toured { Pilot::Bot(None) } else { Pilot::Person };
        let session = Session::new(pilot, None).with_company(connect(terms)?);
        if self.headless {
            return session.run_headless(level, &imports, dt);
        }
        game::run(Launch::new(session, level, imports, Timing::Online(dt)))
    }

    fn join(self, invitation: &str) -> Result<(), Failure> {
        let invitation =
            invitation.parse::<Invitation>().map_err(|it| Failure::Usage(it.to_string()))?;
        let level = Level::from_str(invitation.terms().title(), false).unwrap_or_default();
        self.run(level, |terms| Online::join(&invitation, terms))
    }
}

impl Tour {
    fn run(self) -> Result<(), Failure> {
        let imports = Imports { level: None, outfit: self.outfit.open()? };
        let session =
            Session::new(Pilot::Bot(self.from), self.record.map(Recorder::new).transpose()?);
        let dt = f32::from(self.hz).recip();
        if self.headless {
            return session.run_headless(self.level, &imports, dt);
        }
        let timing =
            self.ticks_per_frame.map_or(Timing::Fixed(dt), |ticks| Timing::Film { dt, ticks });
        game::run(Launch::new(session, self.level, imports, timing))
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
        Some(Command::Host { address, public, game }) => game.run(Level::default(), |terms| {
            Online::host(address.unwrap_or(HostLink::LOOPBACK), public, terms)
        }),
        Some(Command::Join { invitation, game }) => game.join(&invitation),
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
