//! FyroxEd with Clamber's plugin and the demo's scripts.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use demo::game::Game;
use demo::level::Level;
use demo::{Failure, assets};

use fyrox::event_loop::EventLoop;
use fyroxed_base::settings::build::BuildSettings;
use fyroxed_base::{Editor, StartupData};

/// Opens the demo's levels in the Fyrox editor.
#[derive(Parser)]
#[command(name = "clamber-editor", version)]
struct Cli {
    /// The folder to work in. The demo's files that it lacks are written there.
    #[arg(default_value = default_folder())]
    folder: PathBuf,
}

/// The demo's own folder while its source is at hand.
fn default_folder() -> &'static str {
    let source = env!("CARGO_MANIFEST_DIR");
    let runs_from_cargo =
        std::env::var_os("CARGO_MANIFEST_DIR").is_some_and(|folder| folder == source);
    if runs_from_cargo { source } else { "clamber-demo" }
}

/// Makes Play, in every profile, start the `clamber` beside this program, which is built already.
fn play_with_clamber(build: &mut BuildSettings) -> std::io::Result<()> {
    let game =
        std::env::current_exe()?.with_file_name(format!("clamber{}", std::env::consts::EXE_SUFFIX));
    *build = BuildSettings::default();

    for profile in &mut build.profiles {
        let run = &mut profile.run_command;
        (run.command, run.args, run.skip_passthrough_marker) =
            (game.to_string_lossy().into_owned(), Vec::new(), true);
        // Play never starts without a build command.
        let mut nothing_to_build = run.clone();
        nothing_to_build.args.push("--version".to_owned());
        profile.build_commands = vec![nothing_to_build];
    }
    Ok(())
}

fn run(folder: PathBuf) -> Result<(), Failure> {
    let event_loop = EventLoop::new().map_err(|_| Failure::NoDisplay)?;
    assets::unpack(&folder)
        .map_err(|error| Failure::Other(format!("{}: {error}", folder.display())))?;
    // The editor scans for resources before it changes folder itself.
    std::env::set_current_dir(&folder)?;
    let startup = StartupData {
        working_directory: PathBuf::new(),
        scenes: vec![Level::Summit.path().into()],
        named_objects: false,
    };
    let mut editor = Editor::new(Some(startup));
    play_with_clamber(&mut editor.settings.build)?;
    editor.settings.force_save();
    editor.add_game_plugin(Game::default());
    editor.add_editor_plugin(editor_plugin::ClamberPlugin::default());
    editor.run(event_loop);
    Ok(())
}

fn main() -> ExitCode {
    run(Cli::parse().folder)
        .map_or_else(|failure| failure.report("clamber-editor"), |()| ExitCode::SUCCESS)
}
