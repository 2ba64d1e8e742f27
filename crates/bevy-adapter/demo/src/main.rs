//! The `clamber-bevy` command.

use std::io::{self, BufWriter};
use std::process::ExitCode;

use bevy::app::App;
use bevy::log::{Level, LogPlugin};
use bevy_demo::{Failure, replay};
use clap::{Parser, Subcommand};

/// Clamber in Bevy: a playground, or a level and a model of your own.
#[derive(Parser)]
#[command(name = "clamber-bevy", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "window")]
    #[command(flatten)]
    play: bevy_demo::play::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Play a course without a window, and print one line of JSON for each tick
    Replay(replay::Flags),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        Some(Command::Replay(flags)) => {
            // A logger is the whole process's, so any app can start it.
            App::new().add_plugins(LogPlugin { level: Level::WARN, ..LogPlugin::default() });
            replay::run(&flags, &mut BufWriter::new(io::stdout().lock()))
        }
        #[cfg(feature = "window")]
        None => bevy_demo::play::run(cli.play),
        #[cfg(not(feature = "window"))]
        None => Err(Failure::NoDisplay),
    };
    match outcome {
        // Whoever read the trace, such as `head`, has seen enough.
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("clamber-bevy: {failure}");
            ExitCode::from(if matches!(failure, Failure::BadFile(..)) { 2 } else { 1 })
        }
        Ok(()) => ExitCode::SUCCESS,
    }
}
