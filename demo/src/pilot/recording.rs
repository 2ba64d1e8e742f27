//! The recording file: what was pressed on every tick.

use std::ops::RangeInclusive;
use std::path::Path;

use fyrox_adapter::gameplay_core::files::{self, FileError};
use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::prelude::*;

const MOST_BYTES: usize = 256 << 20;
/// Two days at 240 ticks a second.
const MOST_TICKS: u64 = 40_000_000;
/// In seconds. Characters sit out a shorter step.
const TICK: RangeInclusive<f32> = 1e-6..=10.0;

/// Recorded play. Each start of a level begins a take.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a recording object")]
pub struct Recording {
    format: u32,
    /// The takes, in order.
    pub takes: Vec<Take>,
}

/// One attempt at a level.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a take object")]
pub struct Take {
    /// The level.
    pub level: Level,
    /// What was pressed, in order.
    pub spans: Vec<Span>,
    /// Where the last tick took the soles, so that a playback can tell if it went the same way.
    pub end: Vec3,
}

/// Ticks in a row that are alike.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a span object")]
pub struct Span {
    /// How many.
    pub ticks: u32,
    /// The length of each, in seconds.
    pub dt: f32,
    /// The input, if it differs from the span before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<Input>,
    /// The player asked to go back to the checkpoint.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub recall: bool,
}

impl Default for Recording {
    fn default() -> Self {
        Self { format: files::FORMAT, takes: Vec::new() }
    }
}

impl Recording {
    /// Reads and checks a recording.
    ///
    /// # Errors
    /// The first fault, with its field.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let text = files::read(path, MOST_BYTES)?;
        let recording: Self = files::from_versioned_json(&text)?;
        files::check_format(recording.format)?;
        if recording.takes.is_empty() {
            return Err(FileError::in_field("takes", "there are none"));
        }
        let mut ticks = 0;
        for (number, take) in recording.takes.iter().enumerate() {
            for (index, span) in take.spans.iter().enumerate() {
                let field = |name| format!("takes[{number}].spans[{index}].{name}");
                ticks += u64::from(span.ticks);
                if span.ticks == 0 || ticks > MOST_TICKS {
                    let reason = format!(
                        "it is {}, but a span needs one and a recording may have {MOST_TICKS}",
                        span.ticks
                    );
                    return Err(FileError::in_field(field("ticks"), reason));
                }
                if !TICK.contains(&span.dt) {
                    let reason = format!(
                        "it is {:?}, but must be from {} to {}",
                        span.dt,
                        TICK.start(),
                        TICK.end()
                    );
                    return Err(FileError::in_field(field("dt"), reason));
                }
            }
        }
        Ok(recording)
    }

    /// Replaces the file at `path`, unless the result would be too large to read again.
    pub(super) fn write(&self, path: &Path) -> Result<(), FileError> {
        let bytes = serde_json::to_vec(self).map_err(FileError::new)?;
        let spans = self.takes.iter().flat_map(|take| &take.spans);
        let ticks: u64 = spans.map(|span| u64::from(span.ticks)).sum();
        if bytes.len() > MOST_BYTES || ticks > MOST_TICKS {
            return Err(FileError::new("it has outgrown the limits, so the file ends sooner"));
        }
        files::replace(path, &bytes).map_err(FileError::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recording_that_outgrows_the_limits_leaves_a_file_that_opens() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let span = Span { ticks: MOST_TICKS as u32, dt: 0.01, input: None, recall: false };
        let take = Take { level: Level::Summit, spans: vec![span], end: Vec3::ZERO };
        let mut recording = Recording { takes: vec![take.clone()], ..Recording::default() };
        recording.write(file.path()).unwrap();
        recording.takes.push(take);
        assert!(recording.write(file.path()).is_err());
        assert_eq!(Recording::read(file.path()).unwrap().takes.len(), 1);
    }
}
