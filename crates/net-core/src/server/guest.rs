//! One client, as the server knows it. It gets one input for each tick, whatever it sends.

use crate::clock::TOO_FAR_AHEAD;
use crate::sticks::{self, Sticks};
use crate::terms::{PlayerId, Terms, Tick};
use crate::things::Reader;
use crate::wire::{Inputs, Lead};

/// For this many seconds, an input that has not come is taken to be the last one. After that the character stands.
const LONGEST_GUESS: f32 = 0.5;

#[derive(Debug)]
pub(super) struct Guest {
    pub player: PlayerId,
    pub last_heard: Tick,
    pub reader: Reader,
    pub lead: Option<Lead>,
    /// The inputs of the coming ticks, each in the place of its tick.
    inputs: Vec<Option<(Tick, Sticks)>>,
    /// The epoch and the tick of the newest of those, and the report that it last said it had.
    newest: Option<(u8, Tick)>,
    heard: u32,
    /// The input that was last taken, and how long that is kept to.
    last: (Tick, Sticks),
    longest_guess: Tick,
}

impl Guest {
    pub(super) fn new(player: PlayerId, terms: &Terms) -> Self {
        let (inputs, longest_guess) =
            (vec![None; terms.ticks(2.0 * TOO_FAR_AHEAD) as usize], terms.ticks(LONGEST_GUESS));
        Self {
            player,
            last_heard: 0,
            reader: Reader::default(),
            lead: None,
            inputs,
            newest: None,
            heard: 0,
            last: Default::default(),
            longest_guess,
        }
    }

    /// Takes a `packet` that has come just before the tick `now`.
    pub(super) fn receive(&mut self, packet: &Inputs, now: Tick) {
        self.last_heard = now;
        if std::mem::replace(&mut self.heard, packet.heard) != packet.heard {
            self.reader.note_heard(packet.heard.into());
        }
        let (epoch, tick, count) =
            (packet.epoch, Tick::from(packet.tick), self.inputs.len() as Tick);
        let first_new = match self.newest {
            Some((own, newest)) if own == epoch => newest + 1,
            Some((own, _)) if own.wrapping_sub(epoch) == 1 => return,
            _ => tick,
        };
        if tick < first_new {
            return;
        }
        let [best, worst] =
            [tick, first_new].map(|it| (it - now).clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        let so_far =
            self.lead.filter(|it| it.epoch == epoch).unwrap_or(Lead { epoch, best, worst });
        self.lead =
            Some(Lead { epoch, best: best.max(so_far.best), worst: worst.min(so_far.worst) });
        let is_same_epoch = self.newest.replace((epoch, tick)).is_some_and(|it| it.0 == epoch);
        if tick < now + count {
            let oldest = if is_same_epoch { first_new.max(now) } else { now };
            for (tick, sticks) in (oldest..=tick).rev().zip(sticks::play(packet.tape)) {
                self.inputs[(tick % count) as usize] = Some((tick, sticks));
            }
        }
    }

    pub(super) fn take_input(&mut self, tick: Tick) -> Sticks {
        let place = (tick % self.inputs.len() as Tick) as usize;
        self.last = self.inputs[place].take().filter(|it| it.0 == tick).unwrap_or(self.last);
        if tick - self.last.0 > self.longest_guess { Sticks::default() } else { self.last.1 }
    }
}
