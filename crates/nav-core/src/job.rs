//! The work that is still to be done at a spot of a map, as data.

use glam::Vec3;

use crate::forecast::View;
use crate::input_plan::InputPlan;
use crate::platform::{Fleet, Platform, PlatformId};
use crate::rehearsal::{Outcome, Rehearsal};
use crate::site::Site;

/// A time on a platform's clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct When {
    pub platform: PlatformId,
    pub seconds: f32,
}

impl When {
    /// How long it is until the next such moment, some `seconds` from now.
    pub(crate) fn wait(&self, fleet: &Fleet, seconds: f32) -> f32 {
        let until = |it: &Platform| {
            (f64::from(self.seconds - seconds) - it.clock).rem_euclid(it.period.into())
        };
        fleet.get(Some(self.platform)).map_or(0.0, until) as f32
    }

    pub(crate) fn view(&self, fleet: &Fleet) -> Option<View> {
        Some(View::Later(f64::from(self.seconds) - fleet.get(Some(self.platform))?.clock))
    }
}

/// Something to try from a spot. Its places are in the view that it is tried in.
#[derive(Clone, Debug)]
pub(crate) enum Task {
    /// A step to each of this many more of the eight cells round it.
    Strides(u8),
    /// Looking along a level way for somewhere to leap to, from a place where a stride ended.
    Look { way: Vec3, take_off: Vec3, is_at_wall: bool },
    /// The same, for what is there only at some times.
    Peer { way: Vec3, take_off: Vec3 },
    /// Looking from the top of the pole that is this way.
    Pole(Vec3),
    /// A plan, which has failed once the soles are down at a height. If it fails, a bolder one may follow.
    Try(InputPlan, f32),
    /// The rest of one.
    Prove(Box<Proof>),
    /// All the ways on from a hang.
    Lip,
    /// A shimmy to the side of a hop, and that hop if the lip ends there.
    Shimmy(InputPlan, f32),
}

/// A task, and the moment that it is for if it has to do with a platform.
#[derive(Clone, Debug)]
pub(crate) struct Job(pub Task, pub Option<When>);

impl Job {
    pub(crate) fn first(site: &Site) -> Vec<Self> {
        vec![Self(if site.facing.is_some() { Task::Lip } else { Task::Strides(8) }, None)]
    }
}

/// The rehearsals of one plan, which may take several slices.
#[derive(Clone, Debug)]
pub(crate) struct Proof {
    /// In the view, and at home.
    pub written: InputPlan,
    pub input_plan: InputPlan,
    pub lowest: f32,
    /// What is still to be rehearsed, last first, and the rehearsal of the last.
    pub trials: Vec<Trial>,
    pub rehearsal: Option<Rehearsal>,
    /// How the plan itself ended, and the steady place there.
    pub first: Option<(Landing, Site)>,
}

/// A plan from a start. Once it falls, it is moved by the setback.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trial {
    pub input_plan: InputPlan,
    pub start: Site,
    pub setback: Vec3,
    /// How long after the task's moment it starts.
    pub delay: f32,
}

impl Trial {
    pub(crate) fn new(input_plan: InputPlan, start: Site) -> Self {
        Self { input_plan, start, setback: Vec3::ZERO, delay: 0.0 }
    }
}

/// The end of a rehearsal, and the site of that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    pub outcome: Outcome,
    pub site: Site,
}
