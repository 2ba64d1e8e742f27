//! The body in the middle of a tick.

use std::cell::Cell;

use glam::Vec3;
use ledge_core::{ColliderState, Ledge, Medium, Probes, Refusal, Surface, Vault, World};

use super::memory::Memory;
use super::neighbour::{Measured, WATCHED};
use super::support::Support;
use crate::command::Command;
use crate::input::{Buttons, Input};
use crate::settings::Tuning;
use crate::settings::resolved::Settings;
use crate::state::State;

/// What a [`Move`](crate::Move) moves the body with. Every motion is swept, so none can enter a solid.
///
/// Call one of [`walk`](Self::walk), [`fly`](Self::fly), [`fall`](Self::fall) and [`follow`](Self::follow) in a step.
/// Each returns what the body met. Return that from the step, and the character answers it as in a built-in move.
pub struct Motor<'a> {
    pub(crate) memory: &'a mut Memory,
    /// The state of the current move. The machine keeps this and `support` up to date.
    pub(crate) state: State,
    pub(crate) support: Support,
    pub(crate) tuning: &'a Tuning,
    pub(crate) settings: &'a Settings,
    pub(crate) probes: Probes<'a>,
    /// The input to obey on this step.
    pub(crate) input: Input,
    /// The buttons that went down. They are cleared after the first step.
    pub(crate) pressed: Buttons,
    /// Where the soles have got to, in the world as it is before the physics step. Platforms add their motion last.
    pub(crate) feet: Vec3,
    /// The body's up.
    pub(crate) up: Vec3,
    /// The length of the current step.
    pub(crate) dt: f32,
    /// What the parent is like, if there is one.
    pub(crate) parent_state: ColliderState,
    /// The water, wind and gravity round the body, as the step began.
    pub(crate) medium: Medium,
    /// The share of its top speed that those and its load leave it.
    pub(crate) speed_factor: f32,
    pub(crate) notes: Notes,
    pub(crate) tick: TickData<'a>,
}

/// What a check, which cannot change the character, has to say when it declines.
pub(crate) struct Notes {
    pub refusal: Cell<Option<Refusal>>,
    /// A climb cannot begin yet, so its press must not run out.
    pub keeps_climb_press: Cell<bool>,
    /// A press of climb would have begun a mantle.
    pub offers_mantle: Cell<bool>,
}

/// What the parts of a tick pass to each other. It is no business of a move's.
pub(crate) struct TickData<'a> {
    pub command: &'a mut Command,
    /// The game's rules, if it has any.
    pub referee: Option<&'a dyn Referee>,
    /// The states that they forbid on this step, a bit for each by its index.
    pub forbidden: u32,
    /// The input that the game gave.
    pub wanted: Input,
    /// The up that was asked for, which differs from the body's while that turns over.
    pub gravity_up: Vec3,
    /// The length of the tick, in the world's time.
    pub dt: f32,
    /// How fast the character's own time runs.
    pub time_scale: f32,
    /// How much of the tick the moves have covered, counting the step that is being taken.
    pub elapsed: f32,
    /// The part of this tick's drift that the moves covered while it was still their own velocity.
    pub coasted: Vec3,
    /// How fast it was falling by itself as the step began.
    pub falling_speed: f32,
    /// Whether it has been in water, wind or local gravity in this tick, or carries a load.
    pub has_felt_anything: bool,
    /// The neighbours that were watched on the last tick.
    pub measured: [Option<Measured>; WATCHED],
    pub game_move: GameMove,
}

/// What the motor keeps for a move of the game's own.
#[derive(Clone, Copy, Default)]
pub(crate) struct GameMove {
    /// How long the move has lasted.
    pub seconds: f32,
    /// It has moved the body in this step.
    pub has_moved: bool,
    pub met: Option<Met>,
    /// It keeps the body crouched.
    pub crouches: bool,
}

/// What a flight has met, which its move may ignore.
#[derive(Clone, Copy)]
pub(crate) enum Met {
    /// It is this far below the soles.
    Ground { gap: f32 },
    /// The hands have taken it, which has ended this drift.
    Lip { drift: Vec3, own_drift: Vec3, drifts_aboard: bool },
}

/// Something that a character would like to do.
#[derive(Clone, Copy)]
pub(crate) enum Request<'a> {
    Grab(&'a Ledge),
    Climb(&'a Ledge),
    Vault(&'a Vault),
    PickUp(&'a Surface),
    Begin(State),
    Continue(State),
}

/// A game's rules, as the motor sees them.
pub(crate) trait Referee {
    fn allows(&self, request: Request, motor: &Motor) -> bool;

    fn adjust_input(&self, input: &mut Input, motor: &Motor);
}

impl<'a> Motor<'a> {
    #[inline]
    pub(crate) fn new(
        memory: &'a mut Memory,
        tuning: &'a Tuning,
        world: &'a dyn World,
        input: Input,
        command: &'a mut Command,
        feet: Vec3,
        gravity_up: Vec3,
    ) -> Self {
        let (settings, up) = (&tuning.settings, memory.up);
        let motion = memory.last.map_or(Vec3::ZERO, |last| last.velocity * last.dt);
        let probes =
            Probes::new(world, &tuning.posture(memory.crouched).body, up).expecting(feet, motion);
        Self {
            notes: Notes {
                refusal: Cell::new(memory.refusal),
                keeps_climb_press: Cell::new(false),
                offers_mantle: Cell::new(false),
            },
            memory,
            state: State::Fall,
            support: Support::Air,
            tuning,
            settings,
            probes,
            input,
            pressed: Buttons::default(),
            feet,
            up,
            dt: 0.0,
            parent_state: ColliderState::default(),
            medium: Medium::STILL_AIR,
            speed_factor: 1.0,
            tick: TickData {
                command,
                referee: None,
                forbidden: 0,
                wanted: input,
                gravity_up,
                dt: 0.0,
                time_scale: 1.0,
                elapsed: 0.0,
                coasted: Vec3::ZERO,
                falling_speed: 0.0,
                has_felt_anything: false,
                measured: [None; WATCHED],
                game_move: GameMove::default(),
            },
        }
    }
}
