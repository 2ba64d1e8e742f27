//! Six moves that are written as a game would write its own, on the public API of `player-fsm` alone. Each is one file, for you to copy.
//!
//! A character has those that its settings list and enable:
//!
//! ```
//! use parkour_moves::WallRun;
//! use player_fsm::{Controller, Profile, Settings, glam::Vec3};
//!
//! let mut settings = Settings::default();
//! settings.moves.insert(WallRun { enabled: true, seconds: 1.5, ..WallRun::default() });
//! let hero = Controller::new(Vec3::ZERO, Vec3::Z, Profile::new(settings));
//! assert!(!hero.moves().is_empty());
//! ```

mod ceiling;
mod power_slide;
mod push;
mod roll;
#[cfg(test)]
mod stage;
mod swing;
mod wall_run;

pub use ceiling::Ceiling;
use player_fsm::Settings;
use player_fsm::settings::MoveKind;
pub use power_slide::PowerSlide;
pub use push::Push;
pub use roll::Roll;
pub use swing::Swing;
pub use wall_run::WallRun;

/// All six, in the order in which a character should try them.
pub const ALL: &[MoveKind] = &[
    MoveKind::of::<Roll>(),
    MoveKind::of::<PowerSlide>(),
    MoveKind::of::<Push>(),
    MoveKind::of::<Swing>(),
    MoveKind::of::<Ceiling>(),
    MoveKind::of::<WallRun>(),
];

/// The same `settings`, with all six. Those that they do not list have their defaults, so only those that need a marked thing are on.
pub fn added_to(mut settings: Settings) -> Settings {
    let listed = std::mem::take(&mut settings.moves);
    for &kind in ALL {
        settings.moves.insert_values(kind, []);
    }
    for (&kind, values) in listed.iter() {
        settings.moves.insert_values(kind, values.iter().copied());
    }
    settings
}
