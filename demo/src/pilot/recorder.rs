//! Making a recording.

use std::path::PathBuf;

use fyrox_adapter::gameplay_core::files::{self, FileError};

use super::recording::{Recording, Span, Take};
use crate::Failure;
use crate::level::Level;
use crate::prelude::*;
use crate::scripts::Referee;

/// The file is rewritten this often, so that even a killed game leaves most of its play...
const SAVE_SECONDS: f64 = 10.0;
/// ...or once it has grown by this share, so that the work of saving keeps in line with its length.
const SAVE_SHARE: f64 = 0.1;

/// Notes every tick, and keeps a file up to date with them.
#[derive(Debug)]
pub struct Recorder {
    path: PathBuf,
    recording: Recording,
    ticks: u64,
    input: Input,
    seconds: f64,
    saved_seconds: f64,
}

impl Recorder {
    /// A recorder that will write to `path`.
    ///
    /// # Errors
    /// If nothing can be written there, which is better learnt before the glitch than after.
    pub fn new(path: PathBuf) -> Result<Self, Failure> {
        files::check_writable(&path)
            .map_err(|error| Failure::BadFile(path.clone(), FileError::new(error)))?;
        Ok(Self {
            path,
            recording: Recording::default(),
            ticks: 0,
            input: Input::default(),
            seconds: 0.0,
            saved_seconds: 0.0,
        })
    }

    /// Begins a take.
    pub fn begin(&mut self, level: Level) {
        self.recording.takes.push(Take { level, spans: Vec::new(), end: Vec3::ZERO });
        (self.ticks, self.input) = (0, Input::default());
    }

    /// Notes the latest tick, if it is a new one.
    pub fn note(&mut self, character: &Character, referee: &Referee) {
        let run = referee.run();
        let (Some(take), Some(command)) = (self.recording.takes.last_mut(), character.command())
        else {
            return;
        };
        if std::mem::replace(&mut self.ticks, run.ticks) == run.ticks {
            return;
        }
        // Full hands are the game's doing, and it will fill them again.
        let mut input = *character.input();
        input.holding = false;
        let change = (std::mem::replace(&mut self.input, input) != input).then_some(input);
        match take.spans.last_mut() {
            Some(last)
                if change.is_none() && last.dt == run.dt && !last.recall && !run.was_recalled =>
            {
                last.ticks += 1
            }
            _ => take.spans.push(Span {
                ticks: 1,
                dt: run.dt,
                input: change,
                recall: run.was_recalled,
            }),
        }
        take.end = command.feet;
        self.seconds += f64::from(run.dt);
        if self.seconds - self.saved_seconds > SAVE_SECONDS.max(self.saved_seconds * SAVE_SHARE) {
            self.save_or_log();
        }
    }

    /// Saves for the last time.
    ///
    /// # Errors
    /// If the file could not be written.
    pub fn finish(mut self) -> Result<(), Failure> {
        let saved = self.save();
        self.recording.takes.clear();
        saved
    }

    fn save(&mut self) -> Result<(), Failure> {
        self.saved_seconds = self.seconds;
        self.recording.write(&self.path).map_err(|error| {
            let path = self.path.display();
            Failure::Other(format!("{path}: the recording could not be saved: {error}"))
        })
    }

    fn save_or_log(&mut self) {
        if let Err(failure) = self.save() {
            tracing::error!("{failure}");
        }
    }
}

/// A game that fails is the one most worth a recording.
impl Drop for Recorder {
    fn drop(&mut self) {
        if !self.recording.takes.is_empty() {
            self.save_or_log();
        }
    }
}
