//! A character's memory between ticks.

use glam::Vec3;
use ledge_core::{BodyId, FrameId, Refusal};
use serde::{Deserialize, Serialize};

use crate::State;
use crate::input::Buttons;
use crate::moves::{Blow, Mode};
use crate::tick::{Neighbour, Parent};

/// The state of one character: a small value, apart from its settings and its body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character(pub(crate) Memory);

/// The field names here are the snapshot format. Add fields with a default; rename none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Memory {
    pub mode: Mode,
    /// Its own, relative to the parent or the drift.
    pub velocity: Vec3,
    /// The velocity inherited from the last parent or a launch. Steering does not wear it down.
    pub drift: Vec3,
    pub heading: Vec3,
    pub up: Vec3,
    pub crouched: bool,
    pub crushed: bool,
    pub parent: Option<Parent>,
    /// Whether the parent takes the character along. One that does not is still measured.
    pub is_carried: bool,
    /// The moving body that `drift` came from.
    pub drifts_with: Option<BodyId>,
    pub neighbour: Option<Neighbour>,
    pub last: Option<LastTick>,
    pub buttons: Buttons,
    pub timers: Timers,
    pub spent: Spent,
    /// The level normal of the wall last pushed against, while `timers.wall` runs.
    pub wall: Vec3,
    /// How far to fall before a lip can be caught, so that one let go of is not caught again.
    pub drop_before_grab: f32,
    pub blow: Option<Blow>,
    pub refusal: Option<Refusal>,
}

/// What the last command should have led to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LastTick {
    pub feet: Vec3,
    pub velocity: Vec3,
    pub dt: f32,
    /// The body was touching something, so a change in its velocity may be the solver's doing.
    pub touching: bool,
}

/// Seconds left. Each counts while it is above zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Timers {
    pub jump_buffer: f32,
    pub climb_buffer: f32,
    pub coyote: f32,
    pub wall: f32,
    pub no_steering: f32,
    pub no_dash: f32,
}

impl Timers {
    pub(crate) fn count_down(&mut self, dt: f32) {
        let Self { jump_buffer, climb_buffer, coyote, wall, no_steering, no_dash } = self;
        for timer in [jump_buffer, climb_buffer, coyote, wall, no_steering, no_dash] {
            *timer = (*timer - dt).max(0.0);
        }
    }
}

/// Air moves used since the last refill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spent {
    pub jumps: u8,
    pub spins: u8,
    pub dashes: u8,
}

impl Character {
    /// A character at rest that faces `heading`.
    pub fn new(heading: Vec3) -> Self {
        Self(Memory {
            mode: Mode::Fall,
            velocity: Vec3::ZERO,
            drift: Vec3::ZERO,
            heading: heading.normalize_or(Vec3::Z),
            up: Vec3::ZERO,
            crouched: false,
            crushed: false,
            parent: None,
            is_carried: false,
            drifts_with: None,
            neighbour: None,
            last: None,
            buttons: Buttons::default(),
            timers: Timers::default(),
            spent: Spent::default(),
            wall: Vec3::ZERO,
            drop_before_grab: 0.0,
            blow: None,
            refusal: None,
        })
    }

    /// Forgets everything transient, for a body that has been put somewhere else. A button that
    /// is still down does not count as pressed again.
    pub fn teleport(&mut self, heading: Vec3) {
        self.0 = Memory { buttons: self.0.buttons, ..Self::new(heading).0 };
    }

    /// Throws the character at `velocity` on the next tick, as a launch pad does.
    pub fn launch(&mut self, velocity: Vec3) {
        self.0.blow = Blow::new(velocity, false).or(self.0.blow);
    }

    /// Knocks the character off whatever it holds at `velocity`, and takes control away briefly.
    pub fn knock_back(&mut self, velocity: Vec3) {
        self.0.blow = Blow::new(velocity, true).or(self.0.blow);
    }

    /// What it is doing.
    pub fn state(&self) -> State {
        self.0.mode.state(self.0.crouched)
    }

    /// Whether it stands on walkable ground.
    pub fn is_grounded(&self) -> bool {
        self.0.mode.standing().is_some()
    }

    /// Its velocity in the world, as last commanded.
    pub fn velocity(&self) -> Vec3 {
        self.0.last.map_or(Vec3::ZERO, |last| last.velocity)
    }

    /// Its own velocity, without that of what carries it. Animate by this.
    pub fn own_velocity(&self) -> Vec3 {
        self.0.velocity
    }

    /// Where it faces.
    pub fn heading(&self) -> Vec3 {
        self.0.heading
    }

    /// The collider that carries it: the one that it stands on or hangs from.
    pub fn parent(&self) -> Option<FrameId> {
        self.0.parent.filter(|_| self.0.is_carried).map(|parent| parent.carrier.frame())
    }

    /// Why the last ledge move that was tried did not happen. A jump or a grab clears it.
    pub fn refusal(&self) -> Option<Refusal> {
        self.0.refusal
    }
}

impl Default for Character {
    fn default() -> Self {
        Self::new(Vec3::Z)
    }
}
