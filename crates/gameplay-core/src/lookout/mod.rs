//! Telling a [`Map`] what a level's queries cannot: its hazards, its springs, its platforms, and what has changed.

mod turntable;
mod watch;

use std::collections::{BTreeMap, HashMap};

use glam::{Quat, Vec3};
use nav_core::{Agent, Map, Mark, PlacedLink, Platform};
use player_fsm::Tuning;
use player_fsm::ledge_core::{BodyId, Bounds, ColliderId, Pose};
use turntable::Turntable;
use watch::Watch;

use crate::Timetable;

/// No route leads further than this from the origin, in metres.
const FURTHEST: f32 = 1e5;
/// The whole level is looked through in this time, unless that takes too many slots in one update.
const REVIEW_SECONDS: f32 = 0.4;
const MOST_SLOTS: f32 = 256.0;

/// An engine's scene, as a row of slots. Each may hold a node or an entity, which keeps its slot for as long as it lives.
pub trait Level {
    /// How many slots there are.
    fn slots(&self) -> u32;

    /// The collider in a `slot`, unless that is switched off or is a character's. A spring's mark depends on the `tuning`.
    fn sight(&self, slot: u32, tuning: &Tuning) -> Option<Sight>;

    /// The link that has been placed there.
    fn link(&self, slot: u32) -> Option<PlacedLink>;

    /// The id that a body there would have.
    fn body(&self, slot: u32) -> BodyId;

    /// How long a `body` has kept to its timetable, while it does.
    fn clock(&self, body: BodyId) -> Option<f64>;

    /// That timetable, and the body's pose at its start.
    fn timetable(&self, body: BodyId) -> Option<(Timetable, Pose)>;

    /// The first solid collider of a kinematic `body` that the game moves by itself, with its pose.
    fn free_solid(&self, body: BodyId) -> Option<(ColliderId, Pose)>;

    /// The pose of a `body`, and its colliders.
    fn parts(&self, body: BodyId) -> (Pose, Vec<Part>);

    /// The box round a `collider`, were that at this `pose`.
    fn bounds_at(&self, collider: ColliderId, pose: &Pose) -> Option<Bounds>;
}

/// A collider as it is now.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    /// Which.
    pub collider: ColliderId,
    /// Its body.
    pub body: BodyId,
    /// What it does to a character.
    pub mark: Option<Mark>,
    /// The box round it.
    pub bounds: Bounds,
    /// How it is turned.
    pub rotation: Quat,
    /// It is a solid that only the game moves, and not physics.
    pub is_placed: bool,
}

/// One of a body's colliders.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// Its slot.
    pub slot: u32,
    /// Which.
    pub collider: ColliderId,
    /// Its pose in the world.
    pub pose: Pose,
    /// It only senses.
    pub is_sensor: bool,
}

/// Keeps one map up to date with a [`Level`].
#[derive(Clone, Debug, Default)]
pub struct Lookout {
    /// By their slots.
    watches: Vec<Watch>,
    /// All that each platform will do, for as long as its timetable stays as it is.
    rounds: HashMap<BodyId, (Timetable, Pose)>,
    /// Each kinematic body that has no timetable, by the number of its id.
    turntables: BTreeMap<u64, Turntable>,
    /// The next slot to look at, and the time.
    next: u32,
    seconds: f64,
}

impl Lookout {
    /// An empty map of a `level` for an `agent`, and its lookout.
    pub fn begin(agent: Agent, level: &impl Level) -> (Map, Self) {
        let (mut map, mut new) =
            (Map::of(agent, Bounds::at(Vec3::ZERO).inflated(FURTHEST)), Self::default());
        for slot in 0..level.slots() {
            new.review(&mut map, level, slot);
        }
        new.watches.iter_mut().for_each(Watch::accept);
        new.set_clocks(&mut map, level);
        (map, new)
    }

    /// Keeps up with the `level`, `dt` seconds after the last call. The `map` forgets round each collider that has come, gone or come to rest somewhere new.
    pub fn update(&mut self, map: &mut Map, level: &impl Level, dt: f32) {
        self.seconds += f64::from(dt);
        let slots = level.slots().max(self.watches.len() as u32);
        for _ in 0..(slots as f32 * dt / REVIEW_SECONDS).ceil().min(MOST_SLOTS) as u32 {
            self.next = (self.next + 1) % slots;
            self.review(map, level, self.next);
        }
        self.set_clocks(map, level);
        self.watch_turntables(map, level, dt);
    }

    fn watch_turntables(&mut self, map: &mut Map, level: &impl Level, dt: f32) {
        let mut changed = Vec::new();
        self.turntables.retain(|&number, table| {
            let (body, before) = (BodyId(number), table.spin);
            let Some((_, pose)) = level.free_solid(body).filter(|it| it.0 == table.collider) else {
                if before.is_some() {
                    map.remove_platform(body);
                }
                return false;
            };
            table.watch(pose, dt);
            if table.spin != before {
                map.remove_platform(body);
                let (own, parts) = level.parts(body);
                changed.extend(parts.iter().map(|it| it.slot));
                let back = pose.inverse().place(&own);
                let round = table.spin.and_then(|it| {
                    platform(level, body, it.period(), move |seconds| {
                        it.pose_at(seconds).place(&back)
                    })
                });
                if let Some(it) = round {
                    map.add_platform(it);
                }
            }
            if let Some(it) = table.spin {
                map.set_clock(body, it.clock(&pose));
            }
            true
        });
        for it in changed {
            self.review(map, level, it);
        }
        // In its first updates, nothing is known of what moves.
        let is_new = self.seconds < f64::from(3.0 * dt) && !self.turntables.is_empty();
        map.expect_change(is_new || self.turntables.values().any(Turntable::is_spinning_up));
    }

    fn set_clocks(&mut self, map: &mut Map, level: &impl Level) {
        self.rounds.retain(|&body, _| {
            let clock = level.clock(body);
            match clock {
                Some(seconds) => map.set_clock(body, seconds),
                None => map.remove_platform(body),
            }
            clock.is_some()
        });
    }

    fn review(&mut self, map: &mut Map, level: &impl Level, slot: u32) {
        let body = level.body(slot);
        self.schedule(map, level, body);
        map.place_link(slot.into(), level.link(slot));
        if let Some((solid, pose)) = level.free_solid(body) {
            self.turntables.entry(body.0).or_insert_with(|| Turntable::new(solid, pose));
        }
        let is_scheduled = |body: BodyId| {
            round_of(level, body).is_some()
                || self.turntables.get(&body.0).is_some_and(|it| it.spin.is_some())
        };
        let look = level.sight(slot, map.agent().tuning()).map(|it| (it, is_scheduled(it.body)));
        self.watches.resize_with(self.watches.len().max(slot as usize + 1), Watch::default);
        self.watches[slot as usize].look(look, self.seconds, map);
    }

    /// Tells the map of a body's timetable, if that is new.
    fn schedule(&mut self, map: &mut Map, level: &impl Level, body: BodyId) {
        let round = round_of(level, body);
        if round.as_ref() == self.rounds.get(&body) {
            return;
        }
        map.remove_platform(body);
        self.rounds.remove(&body);
        if let Some((timetable, start)) = round {
            self.rounds.insert(body, (timetable.clone(), start));
            let platform = timetable.period().and_then(|period| {
                platform(level, body, period, move |seconds| timetable.pose_at(&start, seconds))
            });
            if let Some(it) = platform {
                map.add_platform(it);
            }
        }
    }
}

fn round_of(level: &impl Level, body: BodyId) -> Option<(Timetable, Pose)> {
    level.timetable(body).filter(|it| it.0.period().is_some())
}

/// A `body` that has each pose of `pose_at` once in a `period`.
fn platform(
    level: &impl Level,
    body: BodyId,
    period: f32,
    pose_at: impl Fn(f64) -> Pose + Send + Sync + 'static,
) -> Option<Platform> {
    let ((pose, mut parts), home) = (level.parts(body), pose_at(0.0));
    // Queries tell the pose of a solid, and not of a sensor.
    parts.sort_by_key(|it| it.is_sensor);
    let local = |part: &Part| pose.inverse().place(&part.pose);
    let bounds = parts
        .iter()
        .filter_map(|it| level.bounds_at(it.collider, &home.place(&local(it))))
        .reduce(|all, it| all.joined(&it))?;
    let (first, colliders) = (local(parts.first()?), parts.iter().map(|it| it.collider).collect());
    Platform::new(body, colliders, bounds, period, move |seconds| pose_at(seconds).place(&first))
        .ok()
}
