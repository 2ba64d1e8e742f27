//! A client's things: what it has made of each, and what the server has.

use std::collections::{BTreeMap, HashMap, VecDeque};

use ledge_core::{Name, Pose};

use super::{BodyState, Dated, Thing};
use crate::puppet::Times;
use crate::terms::{Terms, Tick};

/// It remembers its own changes for this many seconds.
const MEMORY_SECONDS: f32 = 4.0;
/// The most things that it takes from a server, and the most changes of one that wait for their time.
const MOST_THINGS: usize = 1 << 16;
const MOST_WAITING: usize = 32;
/// A body that is off by less than this, in metres and radians, is left alone.
const TOLERANCE: f32 = 0.02;

#[derive(Debug, Default)]
pub(crate) struct Mirror {
    /// The numbers that neither machine has changed.
    untouched: HashMap<Name, Dated>,
    pairs: BTreeMap<Name, Pair>,
    /// The tick up to which it has been told of every change.
    whole: Tick,
}

#[derive(Debug, Default)]
struct Pair {
    /// Its own changes, oldest first.
    own: VecDeque<Dated>,
    /// The server's. The first is the latest that is due.
    told: VecDeque<Dated>,
    /// The tick at which the two were last compared.
    compared: Option<Tick>,
}

impl Mirror {
    pub(crate) fn share(&mut self, name: Name, thing: Thing, tick: Tick, terms: &Terms) {
        let now = Dated(tick, thing);
        if matches!(thing, Thing::Number(_))
            && !self.pairs.contains_key(&name)
            && self.untouched.entry(name).or_insert(Dated(0, thing)).1 == thing
        {
            return;
        }
        let own = &mut self.pair(name).own;
        own.retain(|it| it.0 < tick);
        if own.back().is_none_or(|it| !it.leads_to(now, terms.dt())) {
            own.push_back(now);
        }
        while own.get(1).is_some_and(|it| it.0 < tick - terms.ticks(MEMORY_SECONDS)) {
            own.pop_front();
        }
    }

    pub(crate) fn forget(&mut self, name: Name) {
        self.untouched.remove(&name);
        self.pairs.remove(&name);
    }

    fn pair(&mut self, name: Name) -> &mut Pair {
        self.pairs.entry(name).or_insert_with(|| {
            let first = VecDeque::from_iter(self.untouched.remove(&name));
            Pair { own: first.clone(), told: first, compared: None }
        })
    }

    /// Takes the `things` of the report of a `tick`.
    pub(crate) fn take(&mut self, things: Vec<(Name, u32, Thing)>, tick: Tick, is_whole: bool) {
        if self.pairs.len() + things.len() > MOST_THINGS {
            // What only the server has ever had must not crowd out what both have.
            self.pairs.retain(|_, it| !it.own.is_empty());
        }
        for (name, changed, thing) in things {
            let is_welcome = self.pairs.len() < MOST_THINGS || self.pairs.contains_key(&name);
            let is_sound = !matches!(thing, Thing::Body(it) if !it.pose.rotation.is_normalized());
            if is_welcome && is_sound {
                let (told, changed) = (&mut self.pair(name).told, Tick::from(changed).min(tick));
                if told.back().is_none_or(|it| it.0 < changed || it.0 == 0) {
                    told.drain(..usize::from(told.len() >= MOST_WAITING));
                    told.push_back(Dated(changed, thing));
                }
            }
        }
        self.whole = if is_whole { tick } else { self.whole };
    }

    /// Each thing that differs from the server's, as it should now be.
    pub(crate) fn corrections(&mut self, times: Times, dt: f32) -> Vec<(Name, Thing)> {
        Vec::from_iter(
            self.pairs
                .iter_mut()
                .filter_map(|(&name, pair)| Some((name, pair.correction(self.whole, times, dt)?))),
        )
    }
}

impl Pair {
    fn correction(&mut self, whole: Tick, times: Times, dt: f32) -> Option<Thing> {
        // Another player may be what moves a body, so that is compared as late as those are shown.
        let due =
            if matches!(self.own.back()?.1, Thing::Body(_)) { times.shown } else { times.now };
        while self.told.get(1).is_some_and(|it| it.0 <= due) {
            self.told.pop_front();
        }
        let told = self.told.front().copied().filter(|it| it.0 <= due)?;
        let is_lasting =
            self.told.len() == 1 && !matches!(told.1, Thing::Body(it) if !it.is_still());
        let tick = if is_lasting { told.0.max(whole.min(due)) } else { told.0 };
        if self.compared.replace(tick) == Some(tick) {
            return None;
        }
        let since = self.own.iter().rposition(|it| it.0 <= tick).unwrap_or(0);
        if let Thing::Body(body) = told.1 {
            return self.move_body(&body, since);
        }
        let truth = Dated(tick, told.at(tick, dt));
        (!self.own[since].leads_to(truth, dt)).then(|| {
            self.own = VecDeque::from([truth]);
            truth.at(times.now, dt)
        })
    }

    /// Moves all of its own path so that this passes through the server's `body`. Only the part `since` a change counts.
    fn move_body(&mut self, body: &BodyState, since: usize) -> Option<Thing> {
        let state = |it: &Dated| if let Thing::Body(it) = it.1 { Some(it) } else { None };
        let nearest = self
            .own
            .range(since..)
            .filter_map(state)
            .min_by(|a, b| a.distance(body).total_cmp(&b.distance(body)))?;
        if state(self.own.back()?)?.is_held || nearest.distance(body) < TOLERANCE {
            return None;
        }
        if body.is_still() {
            self.own = VecDeque::from([Dated(self.own[since].0, Thing::Body(*body))]);
            return Some(Thing::Body(*body));
        }
        let (shift, turn) =
            (body.pose.position - nearest.pose.position, nearest.pose.turn_to(&body.pose));
        for Dated(_, thing) in &mut self.own {
            if let Thing::Body(it) = thing {
                it.pose = Pose {
                    position: it.pose.position + shift,
                    rotation: (turn * it.pose.rotation).normalize(),
                };
                (it.velocity, it.spin) = (
                    it.velocity + body.velocity - nearest.velocity,
                    it.spin + body.spin - nearest.spin,
                );
            }
        }
        self.own.back().map(|it| it.1)
    }
}
