//! What goes into a tick.

use glam::Vec3;
use ledge_core::Polyline;
use serde::{Deserialize, Serialize};

/// A place that is further than this many metres from the origin is a mistake.
pub(crate) const FARTHEST: f32 = 1e9;

/// Time that runs slower than this stands still, since its steps would be lost in rounding.
const SLOWEST_TIME: f32 = 0.01;
const FASTEST_TIME: f32 = 10.0;

/// What a player, an AI or a test wants. Buttons say whether they are down; the character finds
/// the presses itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Input {
    /// Where to go, in world space, of length 1 at most. On a ledge it only aims a hop backward.
    pub movement: Vec3,
    /// Where to face, in world space. `None` faces the way of `movement`.
    pub face: Option<Vec3>,
    /// Along a ledge or a wall, or round a pole, from -1 (the character's left) to 1 (its right).
    pub shimmy: f32,
    /// Jumps. Holding it jumps higher.
    pub jump: bool,
    /// Climbs from a hang or the water, mantles from the air, or vaults. It is also full `ascend`.
    pub climb: bool,
    /// Lets go of what it hangs from or rides, or lowers into a hang from its top.
    pub release: bool,
    /// Runs while held.
    pub run: bool,
    /// Crouches while held. It is also `ascend` at -1, whatever else is asked.
    pub crouch: bool,
    /// Spins in the air.
    pub spin: bool,
    /// Dashes.
    pub dash: bool,
    /// The hands are full, so they hold no ledge.
    pub holding: bool,
    /// Up a ladder, a wall or a pole, or in water, from -1 (down) to 1.
    pub ascend: f32,
    /// Glides while held, in the air.
    pub glide: bool,
    /// Pounds the ground, from the air.
    pub stomp: bool,
    /// Picks up a loose body, or puts down the one that it has.
    pub carry: bool,
    /// Throws what it carries.
    pub throw: bool,
    /// The game's own buttons that are down, a bit for each. [`Input::set`] changes one.
    pub game_buttons: u16,
}

/// A button of the game's own, as for an attack or a lock-on. It is bound, recorded and replayed like the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameButton(pub u8);

impl GameButton {
    /// How many there are. One with this number or a higher one is never down.
    pub const COUNT: u8 = u16::BITS as u8;

    pub(crate) fn bit(self) -> u16 {
        1u16.checked_shl(self.0.into()).unwrap_or(0)
    }
}

impl Input {
    /// Whether one of the game's own buttons is down.
    pub fn is_down(&self, button: GameButton) -> bool {
        self.game_buttons & button.bit() != 0
    }

    /// Holds or lets go of one of the game's own buttons.
    pub fn set(&mut self, button: GameButton, down: bool) {
        self.game_buttons = self.game_buttons & !button.bit() | if down { button.bit() } else { 0 };
    }

    /// Going toward `movement`, with no button down.
    pub fn moving(movement: Vec3) -> Self {
        Self { movement, ..Self::default() }
    }

    /// How much it wants to go up, from -1 to 1, by the buttons or else by `ascend`.
    pub fn ascent(&self) -> f32 {
        match (self.crouch, self.climb) {
            (true, _) => -1.0,
            (_, true) => 1.0,
            _ => self.ascend,
        }
    }

    /// The same input, level, in range and finite.
    #[inline]
    pub(crate) fn sanitized(&self, up: Vec3) -> Self {
        let movement = self.movement.reject_from_normalized(up).clamp_length_max(1.0);
        let axis = |lean: f32| if lean.is_nan() { 0.0 } else { lean.clamp(-1.0, 1.0) };
        Self {
            movement: if movement.element_sum().is_finite() { movement } else { Vec3::ZERO },
            face: self.face.and_then(|face| face.reject_from_normalized(up).try_normalize()),
            shimmy: axis(self.shimmy),
            ascend: axis(self.ascend),
            ..*self
        }
    }
}

/// The buttons whose presses matter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Buttons {
    pub jump: bool,
    pub climb: bool,
    pub release: bool,
    pub spin: bool,
    pub dash: bool,
    pub stomp: bool,
    pub carry: bool,
    pub throw: bool,
    pub game: u16,
}

impl Buttons {
    /// Holds these down in `input`, beside any that are down already.
    pub(crate) fn hold_down(self, input: &mut Input) {
        input.jump |= self.jump;
        input.climb |= self.climb;
        input.release |= self.release;
        input.spin |= self.spin;
        input.dash |= self.dash;
        input.stomp |= self.stomp;
        input.carry |= self.carry;
        input.throw |= self.throw;
        input.game_buttons |= self.game;
    }

    /// Those that are down in both.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            jump: self.jump && other.jump,
            climb: self.climb && other.climb,
            release: self.release && other.release,
            spin: self.spin && other.spin,
            dash: self.dash && other.dash,
            stomp: self.stomp && other.stomp,
            carry: self.carry && other.carry,
            throw: self.throw && other.throw,
            game: self.game & other.game,
        }
    }

    /// Records what is down in `input`, and returns what was not down before.
    #[inline]
    pub(crate) fn update(&mut self, input: &Input) -> Self {
        let Input {
            jump, climb, release, spin, dash, stomp, carry, throw, game_buttons: game, ..
        } = *input;
        let now = Self { jump, climb, release, spin, dash, stomp, carry, throw, game };
        if self.bits() == now.bits() {
            Self::default()
        } else {
            std::mem::replace(self, now).pressed_by(now)
        }
    }

    /// All of them as numbers, which are compared in one go.
    #[inline]
    fn bits(self) -> (u64, u16) {
        let Self { jump, climb, release, spin, dash, stomp, carry, throw, game } = self;
        (
            u64::from_le_bytes(
                [jump, climb, release, spin, dash, stomp, carry, throw].map(u8::from),
            ),
            game,
        )
    }

    /// Those that are up, and are down `later`.
    #[cold]
    fn pressed_by(self, later: Self) -> Self {
        later.and(Self {
            jump: !self.jump,
            climb: !self.climb,
            release: !self.release,
            spin: !self.spin,
            dash: !self.dash,
            stomp: !self.stomp,
            carry: !self.carry,
            throw: !self.throw,
            game: !self.game,
        })
    }
}

impl From<Buttons> for Input {
    fn from(buttons: Buttons) -> Self {
        let mut input = Self::default();
        buttons.hold_down(&mut input);
        input
    }
}

/// A time scale within its range. One that is no number is 1.
#[inline]
pub(crate) fn usable_time_scale(scale: f32) -> f32 {
    match scale {
        ..SLOWEST_TIME => 0.0,
        _ if scale.is_nan() => 1.0,
        _ => scale.min(FASTEST_TIME),
    }
}

/// The physics body just before a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// The centre of the soles, which is the body's origin.
    pub feet: Vec3,
    /// The body's velocity. Whatever differs from the last command is an outside push, and is kept.
    pub velocity: Vec3,
    /// The length of the coming step, in seconds.
    pub dt: f32,
    /// Against gravity, outside any volume that has its own. It may change from tick to tick.
    pub up: Vec3,
    /// What holds the character to a plane, in a side-scroller.
    pub lane: Option<Lane>,
    /// How fast the character's own time runs, from 0 to 10. Platforms carry it at their own speed all the same.
    pub time_scale: f32,
    /// A change of velocity that the game asks for, as from a blast.
    pub push: Vec3,
}

impl Moment {
    /// A body about to be stepped by `dt`.
    pub fn new(feet: Vec3, velocity: Vec3, up: Vec3, dt: f32) -> Self {
        Self { feet, velocity, dt, up, lane: None, time_scale: 1.0, push: Vec3::ZERO }
    }

    /// How much of the character's own time passes in the step.
    #[inline]
    pub(crate) fn own_dt(&self) -> f32 {
        self.dt * usable_time_scale(self.time_scale)
    }
}

/// An upright plane that a character keeps to. To follow a path, give the part of it that is nearest
/// on each tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lane {
    /// A point of the plane.
    pub point: Vec3,
    /// A direction along it. Only its level part counts.
    pub along: Vec3,
}

impl Lane {
    /// The plane through `point` that runs `along` a direction.
    pub fn new(point: Vec3, along: Vec3) -> Self {
        Self { point, along }
    }

    /// The plane of a character that has been teleported from this one to `feet`. It goes along, unless that is within a
    /// metre of it, as a checkpoint that was put a little off it is.
    #[must_use]
    pub fn after_teleport(self, feet: Vec3, up: Vec3) -> Self {
        let depth = (feet - self.point).dot(self.along.cross(up).normalize_or_zero());
        if depth.abs() > 1.0 { Self { point: feet, ..self } } else { self }
    }

    /// The part of a `path` that is nearest to `feet`, as seen along `up`. The points are flattened in place.
    pub fn on_path(path: &mut [Vec3], is_loop: bool, feet: Vec3, up: Vec3) -> Option<Self> {
        // Heights only tell apart the turns of a path that passes over itself.
        for point in path.iter_mut() {
            *point -= up * 0.9 * (*point - feet).dot(up);
        }
        let line = Polyline::new(path, is_loop);
        let (place, _) = line.nearest([feet; 2])?;
        // A chord takes the character round a corner, where the two pieces would trap it.
        let [behind, ahead] = [-0.4, 0.4].map(|far| line.at(line.advance(place, far).0));
        Some(Self::new(line.at(place)?.0, ahead?.0 - behind?.0))
    }
}
