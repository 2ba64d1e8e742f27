//! What a running character puts into a saved game.

use ledge_core::FrameId;
use player_fsm::{Input, Lane, Snapshot, Triggers};
use serde::{Deserialize, Serialize};

use crate::prelude::*;
use crate::report;
use crate::saved::Saved;

/// The core's state, from the first tick on. A scene saved from the editor has none.
#[derive(Clone, Debug, Default)]
pub(super) struct Core(pub Option<player_fsm::Character>);

impl Visit for Core {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut snapshot = Saved::<Option<Snapshot>>(self.0.map(|core| core.snapshot()));
        snapshot.visit(name, visitor)?;
        if visitor.is_reading() {
            let tell = |error: &_| {
                report::error(format_args!("A saved character starts at rest, since {error}."))
            };
            self.0 = snapshot
                .0
                .and_then(|it| player_fsm::Character::restore(&it).inspect_err(tell).ok());
        }
        Ok(())
    }
}

/// What the game has asked of it. A copy keeps these.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Orders {
    pub input: Input,
    pub lane: Option<Lane>,
    pub teleport: Option<(Vec3, Vec3)>,
    /// One that must wait for the first set-up or a teleport, which would wipe it.
    pub blow: Option<Blow>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Blow {
    Launch(Vec3),
    Knockback(Vec3),
}

/// What it has told the scene of where it is, which must not be told again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Presence {
    #[serde(serialize_with = "write_triggers", deserialize_with = "read_triggers")]
    pub triggers: Triggers,
    /// The parent that was last told of an encounter.
    pub boarded: Option<Handle<Collider>>,
    pub was_teleported: bool,
    /// Since the start or a teleport, up to 2.
    pub ticks_here: u8,
    pub stance: Option<Stance>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Stance {
    pub up: Vec3,
    pub crown: f32,
}

fn write_triggers<S: serde::Serializer>(triggers: &Triggers, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(triggers.as_slice().iter().map(|frame| frame.0))
}

fn read_triggers<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Triggers, D::Error> {
    Ok(Vec::deserialize(from)?.into_iter().map(FrameId).collect())
}
