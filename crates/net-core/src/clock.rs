//! A client's clock. It runs just far enough ahead of the server's for its input to be there in time.

use std::collections::VecDeque;

use crate::terms::{Terms, Tick};
use crate::wire::Lead;

/// The lead that it sets its clock to, and the most that it grows that to, in seconds.
const FIRST_LEAD: f32 = 0.15;
pub(crate) const LONGEST_LEAD: f32 = 0.3;
/// A clock that is this many seconds ahead is set back at once.
pub(crate) const TOO_FAR_AHEAD: f32 = 0.8;
/// Its latest input should have this many seconds to spare, and no fewer ticks than the second number.
const SPARE: (f32, Tick) = (0.035, 2);
/// It gives up some of its lead after this many seconds in which it had no need of that.
const CALM_SECONDS: f32 = 8.0;
/// The most by which it runs fast or slow, as a share of the time.
const HASTE: f32 = 0.05;

#[derive(Debug, Default)]
pub(crate) struct Clock {
    pub tick: Tick,
    /// Reports about an earlier one tell of a clock that has since been changed.
    pub epoch: u8,
    pub is_set: bool,
    /// The ticks that it has yet to gain.
    behind: f32,
    /// The share of a tick that the engine should gain on this one.
    pub haste: f32,
    /// The worst lead of each recent report.
    leads: VecDeque<Tick>,
}

impl Clock {
    pub(crate) fn advance(&mut self) {
        self.tick += 1;
        self.haste = self.behind.clamp(-HASTE, HASTE);
        self.behind -= self.haste;
        if self.haste != 0.0 && self.behind == 0.0 {
            self.begin_epoch();
        }
    }

    /// Takes in how early its inputs have been. Returns whether that has made it jump.
    pub(crate) fn heed(&mut self, lead: Lead, terms: &Terms) -> bool {
        let ([best, worst], spare) =
            ([lead.best, lead.worst].map(Tick::from), terms.ticks(SPARE.0).max(SPARE.1));
        if lead.epoch != self.epoch {
            return false;
        }
        if !(self.is_set && (0..terms.ticks(TOO_FAR_AHEAD)).contains(&best)) {
            self.tick = (self.tick + terms.ticks(FIRST_LEAD) - best).clamp(0, u32::MAX.into());
            (self.is_set, self.behind) = (true, 0.0);
            self.begin_epoch();
            return true;
        }
        self.leads.push_back(worst);
        let is_calm = self.leads.len() as Tick * terms.period() > terms.ticks(CALM_SECONDS);
        if self.behind == 0.0 && worst < spare && best < terms.ticks(LONGEST_LEAD) {
            self.behind = (spare - worst).min(spare) as f32;
        } else if self.behind == 0.0 && is_calm {
            let least = self.leads.iter().min().map_or(0, |it| it.min(&best) - 2 * spare);
            self.behind = -least.max(0) as f32;
        }
        self.leads.drain(..usize::from(is_calm));
        false
    }

    fn begin_epoch(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
        self.leads.clear();
    }
}

/// How many ticks behind its clock a client shows other players. That is enough for what it is told of them to have come.
#[derive(Debug, Default)]
pub(crate) struct Delay {
    pub ticks: Tick,
    /// The oldest that a packet has been, in the last stretch of time and in this one.
    oldest: [Tick; 2],
}

impl Delay {
    const STRETCH_SECONDS: f32 = 3.0;
    /// It changes by a tick at most this often.
    const CHANGE_SECONDS: f32 = 0.4;
    const LONGEST_SECONDS: f32 = 2.5;

    /// Notes a packet that has come at this `age`.
    pub(crate) fn note(&mut self, age: Tick, terms: &Terms) {
        self.oldest[1] = self.oldest[1].max(age).min(terms.ticks(Self::LONGEST_SECONDS));
        if self.ticks == 0 {
            self.ticks = self.wanted(terms) + terms.period() / 2;
        }
    }

    pub(crate) fn advance(&mut self, tick: Tick, terms: &Terms) {
        if tick % terms.ticks(Self::STRETCH_SECONDS) == 0 && self.oldest[1] > 0 {
            self.oldest = [self.oldest[1], 0];
        }
        if tick % terms.ticks(Self::CHANGE_SECONDS) == 0 && self.ticks > 0 {
            let lack = self.wanted(terms) - self.ticks;
            self.ticks += Tick::from(lack > 0) - Tick::from(lack < -terms.period());
        }
    }

    fn wanted(&self, terms: &Terms) -> Tick {
        self.oldest[0].max(self.oldest[1]) + 2 * terms.period()
    }
}
