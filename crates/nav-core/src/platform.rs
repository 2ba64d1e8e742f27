//! Bodies that move by a timetable.
//!
//! A map keeps the places on a platform where they are at its time 0, which is its *home*.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use glam::Vec3;
use ledge_core::{BodyId, Bounds, ColliderId, Pose};

/// How many moments of a round are looked through for stations.
const MOMENTS: u16 = 512;
/// How far it moves from one station to the next, in metres, unless that makes too many.
const STATION_GAP: f32 = 0.5;
const MOST_STATIONS: f32 = 128.0;
/// Motion is measured over this many seconds.
const INSTANT: f32 = 1.0 / 60.0;

/// A body that goes round by a timetable, as a lift, a ferry or a turntable does.
#[derive(Clone)]
pub struct Platform {
    pub(crate) body: BodyId,
    pub(crate) colliders: Vec<ColliderId>,
    pub(crate) period: f32,
    pub(crate) clock: f64,
    pub(crate) stations: Vec<Station>,
    /// Holds it at home, and at all times.
    pub(crate) bounds: Bounds,
    pub(crate) swept: Bounds,
    timetable: Arc<dyn Fn(f64) -> Pose + Send + Sync>,
    home: Pose,
}

/// Why a body cannot be a [`Platform`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlatformError {
    /// The list of colliders is empty.
    #[error("a platform needs a collider")]
    NoCollider,
    /// The period is not a finite time above 0.
    #[error("a platform's period must be a finite time above 0")]
    Period,
    /// The bounds, or a pose of the timetable, are not finite.
    #[error("a platform's bounds and every pose of its timetable must be finite")]
    NotFinite,
}

/// A moment of a round, at which it has moved on since the one before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Station {
    pub seconds: f32,
    /// From home to there.
    pub shift: Pose,
    pub bounds: Bounds,
    /// It stops or turns back there.
    pub is_stop: bool,
}

impl Platform {
    /// A `body` with these `colliders`, whose round takes `period` seconds. The `timetable` gives the
    /// pose of the first collider at any time, and `bounds` holds them all at time 0.
    ///
    /// # Errors
    /// Which argument is at fault.
    pub fn new(
        body: BodyId,
        colliders: Vec<ColliderId>,
        bounds: Bounds,
        period: f32,
        timetable: impl Fn(f64) -> Pose + Send + Sync + 'static,
    ) -> Result<Self, PlatformError> {
        if colliders.is_empty() {
            return Err(PlatformError::NoCollider);
        } else if !(period > 0.0 && period.is_finite()) {
            return Err(PlatformError::Period);
        }
        let (home, timetable) = (timetable(0.0), Arc::new(timetable));
        let mut platform = Self {
            body,
            colliders,
            period,
            clock: 0.0,
            stations: Vec::new(),
            bounds,
            swept: bounds,
            timetable,
            home,
        };
        platform.stations = platform.find_stations().ok_or(PlatformError::NotFinite)?;
        platform.swept = platform
            .stations
            .iter()
            .fold(bounds, |all, it| all.joined(&it.bounds))
            .inflated(STATION_GAP);
        Ok(platform)
    }

    fn find_stations(&self) -> Option<Vec<Station>> {
        let moments = Vec::from_iter((0..=MOMENTS).map(|index| {
            let seconds = self.period * f32::from(index) / f32::from(MOMENTS);
            (seconds, self.shift_at(seconds.into()))
        }));
        let (low, high) = (self.bounds.min(), self.bounds.max());
        let corners = [low, high, low.with_x(high.x), low.with_y(high.y), low.with_z(high.z)];
        let travel = |a: &Pose, b: &Pose| {
            corners.iter().map(|&it| a.to_world(it).distance(b.to_world(it))).sum::<f32>() / 5.0
        };
        let steps = Vec::from_iter(moments.windows(2).map(|pair| travel(&pair[0].1, &pair[1].1)));
        let whole = Some(steps.iter().sum::<f32>()).filter(|it| it.is_finite())?;
        let (gap, mut since, mut stations) =
            (STATION_GAP.max(whole / MOST_STATIONS), f32::MAX, Vec::new());
        for (index, (&step, &(seconds, shift))) in steps.iter().zip(&moments).enumerate() {
            let [before, after] = [steps.len() - 1, 1].map(|by| steps[(index + by) % steps.len()]);
            let is_stop = step < before && step <= after && step < 0.5 * whole / f32::from(MOMENTS);
            if is_stop || since >= gap {
                stations.push(Station {
                    seconds,
                    shift,
                    bounds: self.bounds.transformed(&shift),
                    is_stop,
                });
                since = 0.0;
            }
            since += step;
        }
        Some(stations)
    }

    /// From home to where it is when its clock shows `seconds`.
    pub(crate) fn shift_at(&self, seconds: f64) -> Pose {
        let seconds = if seconds < 0.0 { seconds.rem_euclid(self.period.into()) } else { seconds };
        self.shift_to(&(self.timetable)(seconds))
    }

    /// From home to where its first collider has this `pose`.
    pub(crate) fn shift_to(&self, pose: &Pose) -> Pose {
        pose.place(&self.home.inverse())
    }

    pub(crate) fn motion_at(&self, seconds: f64) -> Motion {
        Motion { shift: self.shift_at(seconds), next: self.shift_at(seconds + f64::from(INSTANT)) }
    }
}

impl std::fmt::Debug for Platform {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("Platform")
            .field("body", &self.body)
            .field("period", &self.period)
            .finish_non_exhaustive()
    }
}

/// Where a platform is at some time, and how it moves. The default is that of scenery.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    /// From home to there.
    pub shift: Pose,
    next: Pose,
}

impl Motion {
    /// The velocity of the point that is at `home` when the platform is.
    pub(crate) fn velocity_of(&self, home: Vec3) -> Vec3 {
        (self.next.to_world(home) - self.shift.to_world(home)) / INSTANT
    }

    pub(crate) fn spin(&self) -> Vec3 {
        self.shift.turn_to(&self.next).to_scaled_axis() / INSTANT
    }
}

/// Names a platform for as long as its timetable holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PlatformId(NonZeroU32);

/// What a place moves with: a platform, or nothing.
pub(crate) type Deck = Option<PlatformId>;

/// The platforms of a map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fleet {
    platforms: BTreeMap<PlatformId, Platform>,
    /// By the number of a body.
    ids: BTreeMap<u64, PlatformId>,
    added: u32,
}

impl Fleet {
    pub(crate) fn add(&mut self, platform: Platform) {
        let id = PlatformId(NonZeroU32::MIN.saturating_add(self.added));
        self.added = self.added.wrapping_add(1);
        self.ids.insert(platform.body.0, id);
        self.platforms.insert(id, platform);
    }

    pub(crate) fn remove(&mut self, body: BodyId) -> Option<Platform> {
        self.platforms.remove(&self.ids.remove(&body.0)?)
    }

    pub(crate) fn set_clock(&mut self, body: BodyId, seconds: f64) {
        if let Some(platform) = self.deck_of(body).and_then(|id| self.platforms.get_mut(&id)) {
            platform.clock = seconds;
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.platforms.is_empty()
    }

    pub(crate) fn get(&self, deck: Deck) -> Option<&Platform> {
        self.platforms.get(&deck?)
    }

    pub(crate) fn deck_of(&self, body: BodyId) -> Deck {
        self.ids.get(&body.0).copied()
    }

    /// Those that ever come into `bounds`.
    pub(crate) fn passing(&self, bounds: Bounds) -> impl Iterator<Item = (PlatformId, &Platform)> {
        self.platforms.iter().filter(move |it| it.1.swept.meets(&bounds)).map(|(id, it)| (*id, it))
    }

    pub(crate) fn motion_now(&self, deck: Deck) -> Motion {
        self.get(deck).map_or_else(Motion::default, |it| it.motion_at(it.clock))
    }

    /// The least that two places, each at home on its deck, are ever apart.
    pub(crate) fn distance(&self, [a, b]: [(Vec3, Deck); 2]) -> f32 {
        let range = |(feet, deck)| self.get(deck).map_or(Bounds::at(feet), |it| it.swept);
        if a.1 == b.1 { a.0.distance(b.0) } else { range(a).gap(&range(b)) }
    }
}
