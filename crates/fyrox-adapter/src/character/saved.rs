//! What a running character puts into a saved game.

use gameplay_core::props::Settling;
use player_fsm::{Controller, Effect, Input, Settings, Snapshot};
use serde::{Deserialize, Serialize};

use crate::prelude::*;
use crate::saved::Saved;
use crate::{profiles, report};

/// The controller. A scene that is saved from the editor stores nothing of it.
#[derive(Clone, Debug)]
pub(super) struct Core {
    pub controller: Controller,
    /// It has been given its body's place and heading.
    pub has_started: bool,
}

impl Default for Core {
    fn default() -> Self {
        let profile = profiles::shared(Settings::default(), 1.0);
        Self { controller: Controller::new(Vec3::ZERO, Vec3::Z, profile), has_started: false }
    }
}

impl Visit for Core {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let is_reading = visitor.is_reading();
        let is_news =
            |it: &Snapshot| self.has_started || *it != Self::default().controller.snapshot();
        let mut snapshot = Saved((!is_reading).then(|| self.controller.snapshot()).filter(is_news));
        snapshot.visit(name, visitor)?;

        // A scene may lack either field, and an old one has its modifiers only here.
        let mut modifiers = Saved(self.controller.modifiers().clone());

        let mut awaits_start = !(self.has_started || is_reading);
        let outcomes =
            [modifiers.visit("Modifiers", visitor), awaits_start.visit("AwaitsStart", visitor)];
        if !is_reading {
            return outcomes.into_iter().collect();
        }

        self.controller.set_modifiers(modifiers.0);

        let tell = |error: &_| {
            report::error(format_args!("A saved character starts at rest, since {error}."))
        };
        let is_restored =
            snapshot.0.is_some_and(|it| self.controller.restore(&it).inspect_err(tell).is_ok());
        self.has_started = is_restored && !awaits_start;
        // The body was saved with it.
        self.controller.confirm_placement();
        Ok(())
    }
}

/// What the game has asked of it. A copy keeps these.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Orders {
    pub input: Input,

    pub teleport: Option<(Vec3, Vec3)>,
    /// Those that must wait for the first set-up, a teleport or the end of a cutscene, which would wipe them.
    pub blows: Vec<Effect>,
    /// The body is to go where a snapshot has put the controller.
    pub is_restored: bool,
    /// The names in that snapshot are yet to be looked up.
    pub awaits_names: bool,
    /// A cutscene is to end.
    pub resumes: bool,
}

/// What it has told the scene of where it is, which must not be told again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Presence {
    /// The parent that was last told of an encounter.
    pub boarded: Option<Handle<Collider>>,
    pub was_teleported: bool,
    /// Since the start or a teleport, up to 2.
    pub ticks_here: u8,
    pub settling: Settling,
    /// How fast it was falling at its latest catch.
    pub caught_speed: f32,
}
