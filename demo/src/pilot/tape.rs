//! Playing a recording back.

use std::collections::VecDeque;

use super::recording::{Recording, Span, Take};
use crate::level::Level;
use crate::prelude::*;

/// A recording, and how far it has been played.
#[derive(Debug)]
pub struct Tape {
    takes: VecDeque<Take>,
    span: usize,
    /// The ticks in the spans before that one.
    ticks_before: u64,
    input: Input,
}

impl Tape {
    /// The start of `recording`.
    pub fn new(recording: Recording) -> Self {
        Self { takes: recording.takes.into(), span: 0, ticks_before: 0, input: Input::default() }
    }

    /// The level of the present take, unless all have been played.
    pub fn level(&self) -> Option<Level> {
        self.takes.front().map(|take| take.level)
    }

    /// The mean length of a tick in the present take.
    pub fn mean_dt(&self) -> Option<f32> {
        let spans = || self.takes.iter().take(1).flat_map(|take| &take.spans);
        let seconds: f32 = spans().map(|span| span.dt * span.ticks as f32).sum();
        Some(seconds / spans().map(|span| span.ticks as f32).sum::<f32>())
            .filter(|dt| dt.is_normal())
    }

    /// The span and the input of the tick that follows `ticks` others, unless the take is over.
    pub(super) fn after(&mut self, ticks: u64) -> Option<(Span, Input)> {
        loop {
            let span = *self.takes.front()?.spans.get(self.span)?;
            self.input = span.input.unwrap_or(self.input);
            if ticks < self.ticks_before + u64::from(span.ticks) {
                return Some((span, self.input));
            }
            (self.span, self.ticks_before) =
                (self.span + 1, self.ticks_before + u64::from(span.ticks));
        }
    }

    /// Goes on to the next take, and says how the one that ended with the soles at `feet` went.
    pub(super) fn finish_take(&mut self, feet: Option<Vec3>) {
        let ticks = std::mem::take(&mut self.ticks_before);
        (self.span, self.input) = (0, Input::default());
        let (Some(take), Some(feet)) = (self.takes.pop_front(), feet) else { return };
        let verdict = match feet.distance(take.end) {
            0.0 => "exactly as recorded".to_owned(),
            off => format!("{off:.3} m from where the recording did"),
        };
        super::tell(format_args!(
            "{:?}: {ticks} ticks, ending at {feet:.2}, {verdict}",
            take.level
        ));
    }
}
