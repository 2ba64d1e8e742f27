//! The server's things, and which of them each client has.

use std::collections::{HashMap, VecDeque};

use ledge_core::Name;

use super::{Dated, Thing};
use crate::terms::Tick;

/// The most bytes that one thing takes in a report.
const LARGEST_ENTRY: [usize; 2] = [28, 72];
/// How many of a client's latest reports are remembered, for it to say that it has one.
const MOST_REMEMBERED: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    /// The latest change of each, and its place among the `changed` if it has one.
    all: HashMap<Name, (Dated, Option<usize>)>,
    /// Those that a level does not have when it has just been loaded.
    changed: Vec<Option<(Name, Dated)>>,
    /// The places there of those that have been forgotten.
    vacant: Vec<usize>,
}

/// What one client has of a ledger.
#[derive(Debug, Default)]
pub(crate) struct Reader {
    /// The tick of the change that it has of each.
    known: Vec<Option<Tick>>,
    /// The changes in each recent report.
    sent: VecDeque<(Tick, Vec<(usize, Tick)>)>,
    /// Where the next report begins, so that each has its turn when there are too many.
    next: usize,
}

impl Ledger {
    pub(crate) fn share(&mut self, name: Name, thing: Thing, tick: Tick, dt: f32) {
        let now = Dated(tick, thing);
        let (last, place) = self.all.entry(name).or_insert((now, None));
        if last.leads_to(now, dt) && (place.is_some() || matches!(thing, Thing::Number(_))) {
            return;
        }
        *last = now;
        let place = *place.get_or_insert_with(|| self.vacant.pop().unwrap_or(self.changed.len()));
        self.changed.resize(self.changed.len().max(place + 1), None);
        self.changed[place] = Some((name, now));
    }

    /// Frees a thing's place. What takes that has changed later than all that any reader knows of it.
    pub(crate) fn forget(&mut self, name: Name) {
        if let Some((_, Some(place))) = self.all.remove(&name) {
            self.changed[place] = None;
            self.vacant.push(place);
        }
    }

    /// What a `reader` lacks, as far as there is `room` for that, and whether that is all.
    pub(crate) fn report(
        &self,
        reader: &mut Reader,
        tick: Tick,
        room: &mut usize,
    ) -> (Vec<(Name, u32, Thing)>, bool) {
        reader.known.resize(self.changed.len(), None);
        let (mut things, mut sent, mut is_whole) = (Vec::new(), Vec::new(), true);
        for place in (reader.next..self.changed.len()).chain(0..reader.next) {
            let Some((name, Dated(changed, thing))) = self.changed[place] else { continue };
            if reader.known[place] >= Some(changed) {
                continue;
            }
            let Some(left) =
                room.checked_sub(LARGEST_ENTRY[usize::from(matches!(thing, Thing::Body(_)))])
            else {
                (reader.next, is_whole) = (place, false);
                break;
            };
            *room = left;
            things.push((name, changed as u32, thing));
            sent.push((place, changed));
        }
        if !sent.is_empty() {
            reader.sent.truncate(MOST_REMEMBERED - 1);
            reader.sent.push_front((tick, sent));
        }
        (things, is_whole)
    }
}

impl Reader {
    /// Notes that it has the report of this `tick`.
    pub(crate) fn note_heard(&mut self, tick: Tick) {
        let report =
            self.sent.iter().position(|it| it.0 == tick).and_then(|it| self.sent.remove(it));
        for (place, changed) in report.into_iter().flat_map(|it| it.1) {
            self.known[place] = self.known[place].max(Some(changed));
        }
    }
}
