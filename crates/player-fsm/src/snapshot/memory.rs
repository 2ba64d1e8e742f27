//! A character, as it is stored.

use glam::Vec3;
use ledge_core::{BodyId, ColliderId, PlatformTracker, Pose, Refusal};
use serde::{Deserialize, Serialize};

use super::mode;
use crate::character::Character;
use crate::input;
use crate::motor::{self, Count, Launch, Memory, Timer};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Memory", deny_unknown_fields)]
pub(super) struct Stored {
    mode: mode::Stored,
    velocity: Vec3,
    drift: Vec3,
    heading: Vec3,
    up: Vec3,
    crouched: bool,
    crushed: bool,
    parent: Option<Parent>,
    is_carried: bool,
    /// Only whether there is one matters.
    drifts_with: Option<BodyId>,
    neighbour: Option<Neighbour>,
    last: Option<LastTick>,
    buttons: Buttons,
    timers: Timers,
    spent: Spent,
    wall: Vec3,
    drop_before_grab: f32,
    blow: Option<Blow>,
    refusal: Option<Refusal>,
    #[serde(default)]
    can_mantle: bool,
    #[serde(default)]
    second_neighbour: Option<Neighbour>,
    #[serde(default)]
    carrier_is_fixed: bool,
    #[serde(default)]
    wall_has_handholds: bool,
    #[serde(default)]
    local_up: Vec3,
    #[serde(default)]
    water_depth: f32,
    #[serde(default)]
    is_submerged: bool,
    #[serde(default)]
    load: Option<Load>,
    #[serde(default)]
    recall: Option<Recall>,
    #[serde(default)]
    own_drift: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Recall {
    pressed: Buttons,
    seconds_pressed: f32,
    coasts: bool,
    /// The id of a move, its memory, and the seconds since.
    ended: Option<(u32, motor::Packed, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Load {
    #[serde(rename = "frame")]
    collider: ColliderId,
    is_being_put_down: bool,
    #[serde(default)]
    is_lost: bool,
    /// Release 0.2 lifted a load at once.
    #[serde(default = "lifted")]
    seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Parent {
    /// `ledge-core` stores this itself, and has promised its form too.
    carrier: PlatformTracker,
    /// The carrier's prediction for the end of the last tick. It is worked out again.
    assumed: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Neighbour {
    #[serde(rename = "frame")]
    collider: ColliderId,
    local: Vec3,
    seen_at: Vec3,
    /// Without it, the neighbour is known by its collider alone.
    #[serde(default)]
    body: Option<BodyId>,
    #[serde(default)]
    is_new: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct LastTick {
    feet: Vec3,
    velocity: Vec3,
    dt: f32,
    touching: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Buttons {
    jump: bool,
    climb: bool,
    release: bool,
    spin: bool,
    dash: bool,
    #[serde(default)]
    stomp: bool,
    #[serde(default)]
    carry: bool,
    #[serde(default)]
    throw: bool,
    #[serde(default)]
    game: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Timers {
    jump_buffer: f32,
    climb_buffer: f32,
    coyote: f32,
    wall: f32,
    no_steering: f32,
    no_dash: f32,
    /// In 0.1.0, `no_steering` meant this too.
    #[serde(default)]
    stunned: Option<f32>,
    #[serde(default)]
    no_mounting: f32,
    #[serde(default)]
    no_corner_search: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Spent {
    jumps: u8,
    spins: u8,
    dashes: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Blow {
    velocity: Vec3,
    stuns: bool,
}

impl From<&Character> for Stored {
    fn from(Character { mode, memory }: &Character) -> Self {
        let dt = memory.last.map_or(0.0, |last| last.dt);
        Self {
            mode: (*mode).into(),
            velocity: memory.velocity,
            drift: memory.drift,
            own_drift: memory.own_drift,
            heading: memory.heading,
            up: memory.up,
            crouched: memory.crouched,
            crushed: memory.crushed,
            parent: memory.parent.map(|carrier| Parent { carrier, assumed: carrier.predict(dt) }),
            is_carried: memory.is_carried,
            drifts_with: memory.drifts_aboard.then(BodyId::default),
            neighbour: memory.neighbours[0].map(Into::into),
            second_neighbour: memory.neighbours[1].map(Into::into),
            carrier_is_fixed: memory.carrier_is_fixed,
            last: memory.last.map(|motor::LastTick { feet, velocity, dt, touching }| LastTick {
                feet,
                velocity,
                dt,
                touching,
            }),
            buttons: memory.buttons.into(),
            recall: Some(memory.recall)
                .filter(|it| *it != motor::Recall::default())
                .map(Into::into),
            timers: memory.timers.into(),
            spent: memory.spent.into(),
            wall: memory.wall,
            drop_before_grab: memory.drop_before_grab,
            blow: memory.launch.map(|it| Blow { velocity: it.velocity, stuns: it.is_knockback }),
            refusal: memory.refusal,
            can_mantle: memory.can_mantle,
            wall_has_handholds: memory.wall_has_handholds,
            local_up: memory.local_up,
            water_depth: memory.water_depth,
            is_submerged: memory.is_submerged,
            load: memory.load.map(
                |motor::Load { collider, is_being_put_down, is_lost, seconds }| Load {
                    collider,
                    is_being_put_down,
                    is_lost,
                    seconds,
                },
            ),
        }
    }
}

impl From<&Stored> for Character {
    fn from(stored: &Stored) -> Self {
        let memory = Memory {
            velocity: stored.velocity,
            drift: stored.drift,
            own_drift: stored.own_drift,
            heading: stored.heading,
            up: if stored.up.is_normalized() { stored.up } else { stored.up.normalize_or_zero() },
            crouched: stored.crouched,
            crushed: stored.crushed,
            parent: stored.parent.map(|it| it.carrier),
            is_carried: stored.is_carried,
            drifts_aboard: stored.drifts_with.is_some(),
            neighbours: [stored.neighbour, stored.second_neighbour].map(|it| it.map(Into::into)),
            carrier_is_fixed: stored.carrier_is_fixed,
            last: stored.last.map(|LastTick { feet, velocity, dt, touching }| motor::LastTick {
                feet,
                velocity,
                dt,
                touching,
            }),
            buttons: stored.buttons.into(),
            recall: stored.recall.map(Into::into).unwrap_or_default(),
            timers: stored.timers.into(),
            spent: stored.spent.into(),
            wall: stored.wall,
            drop_before_grab: stored.drop_before_grab,
            launch: stored.blow.map(|it| Launch { velocity: it.velocity, is_knockback: it.stuns }),
            refusal: stored.refusal,
            can_mantle: stored.can_mantle,
            wall_has_handholds: stored.wall_has_handholds,
            local_up: stored.local_up,
            water_depth: stored.water_depth,
            is_submerged: stored.is_submerged,
            load: stored.load.map(|Load { collider, is_being_put_down, is_lost, seconds }| {
                motor::Load { collider, is_being_put_down, is_lost, seconds }
            }),
        };
        Self { mode: stored.mode.into(), memory }
    }
}

impl From<input::Buttons> for Buttons {
    fn from(
        input::Buttons { jump, climb, release, spin, dash, stomp, carry, throw, game }: input::Buttons,
    ) -> Self {
        Self { jump, climb, release, spin, dash, stomp, carry, throw, game }
    }
}

impl From<Buttons> for input::Buttons {
    fn from(
        Buttons { jump, climb, release, spin, dash, stomp, carry, throw, game }: Buttons,
    ) -> Self {
        Self { jump, climb, release, spin, dash, stomp, carry, throw, game }
    }
}

impl From<motor::Recall> for Recall {
    fn from(motor::Recall { pressed, seconds_pressed, coasts, ended }: motor::Recall) -> Self {
        Self {
            pressed: pressed.into(),
            seconds_pressed,
            coasts,
            ended: ended.map(|it| (it.id, it.memory, it.seconds)),
        }
    }
}

impl From<Recall> for motor::Recall {
    fn from(Recall { pressed, seconds_pressed, coasts, ended }: Recall) -> Self {
        let ended = ended.map(|(id, memory, seconds)| motor::Ended { id, memory, seconds });
        Self { pressed: pressed.into(), seconds_pressed, coasts, ended }
    }
}

impl From<motor::Neighbour> for Neighbour {
    fn from(motor::Neighbour { collider, body, local, seen_at, is_new }: motor::Neighbour) -> Self {
        Self { collider, local, seen_at, body: Some(body), is_new }
    }
}

impl From<Neighbour> for motor::Neighbour {
    fn from(Neighbour { collider, local, seen_at, body, is_new }: Neighbour) -> Self {
        Self { collider, body: body.unwrap_or(BodyId(u64::MAX)), local, seen_at, is_new }
    }
}

impl From<motor::Timers> for Timers {
    fn from(timers: motor::Timers) -> Self {
        Self {
            jump_buffer: timers[Timer::JumpBuffer],
            climb_buffer: timers[Timer::ClimbBuffer],
            coyote: timers[Timer::Coyote],
            wall: timers[Timer::WallContact],
            no_steering: timers[Timer::NoSteering],
            no_dash: timers[Timer::DashCooldown],
            stunned: Some(timers[Timer::Stunned]),
            no_mounting: timers[Timer::NoMounting],
            no_corner_search: timers[Timer::NoCornerSearch],
        }
    }
}

impl From<Timers> for motor::Timers {
    fn from(stored: Timers) -> Self {
        let mut timers = Self::default();
        timers[Timer::JumpBuffer] = stored.jump_buffer;
        timers[Timer::ClimbBuffer] = stored.climb_buffer;
        timers[Timer::Coyote] = stored.coyote;
        timers[Timer::WallContact] = stored.wall;
        timers[Timer::NoSteering] = stored.no_steering;
        timers[Timer::DashCooldown] = stored.no_dash;
        timers[Timer::Stunned] = stored.stunned.unwrap_or(stored.no_steering);
        timers[Timer::NoMounting] = stored.no_mounting;
        timers[Timer::NoCornerSearch] = stored.no_corner_search;
        timers
    }
}

impl From<motor::Counts> for Spent {
    fn from(spent: motor::Counts) -> Self {
        Self {
            jumps: spent[Count::AirJumps],
            spins: spent[Count::Spins],
            dashes: spent[Count::Dashes],
        }
    }
}

impl From<Spent> for motor::Counts {
    fn from(stored: Spent) -> Self {
        let mut spent = Self::default();
        spent[Count::AirJumps] = stored.jumps;
        spent[Count::Spins] = stored.spins;
        spent[Count::Dashes] = stored.dashes;
        spent
    }
}

fn lifted() -> f32 {
    1.0
}
