//! The game's sounds, synthesised as it starts.

use std::f32::consts::TAU;

use fyrox::engine::GraphicsContext;
use fyrox::scene::sound::{DataSource, Sound, SoundBuffer, SoundBufferResource, SoundBuilder};
use fyrox_adapter::{Humanoid, MaterialId};

use super::{News, Referee};
use crate::prelude::*;

const SAMPLE_RATE: f32 = 44_100.0;
const ICE: MaterialId = MaterialId::named("ice");

/// A pitch that glides from one frequency to another, mixed with soft noise, and dies away.
#[derive(Clone, Copy)]
struct Note {
    start: f32,
    seconds: f32,
    hertz: [f32; 2],
    noise: f32,
    gain: f32,
}

const fn thud(seconds: f32, hertz: [f32; 2], noise: f32, gain: f32) -> Note {
    Note { start: 0.0, seconds, hertz, noise, gain }
}

const fn chime(start: f32, hertz: f32) -> Note {
    Note { start, seconds: 0.7, hertz: [hertz; 2], noise: 0.0, gain: 0.22 }
}

#[derive(Clone, Copy)]
enum Cue {
    Step,
    Jump,
    Land,
    Grab,
    Whoosh,
    Gem,
    Checkpoint,
    Summit,
    Fall,
    Splash,
    Clink,
}

/// The notes of each cue, in the order of [`Cue`].
const SCORES: [&[Note]; 11] = [
    &[thud(0.08, [130.0, 80.0], 0.6, 0.16)],
    &[thud(0.18, [230.0, 480.0], 0.15, 0.22)],
    &[thud(0.2, [110.0, 45.0], 0.5, 0.5)],
    &[thud(0.1, [330.0, 190.0], 0.55, 0.35)],
    &[thud(0.3, [500.0, 200.0], 0.93, 0.5)],
    &[chime(0.0, 1318.5), chime(0.07, 1975.5)],
    &[chime(0.0, 523.3), chime(0.1, 659.3), chime(0.2, 784.0)],
    &[
        chime(0.0, 523.3),
        chime(0.15, 659.3),
        chime(0.3, 784.0),
        chime(0.5, 1046.5),
        chime(0.8, 1318.5),
        chime(0.8, 784.0),
    ],
    &[thud(0.4, [440.0, 130.0], 0.05, 0.25)],
    &[thud(0.55, [260.0, 90.0], 0.9, 0.6)],
    &[thud(0.09, [1500.0, 1250.0], 0.25, 0.08)],
];

fn render(notes: &[Note]) -> Vec<f32> {
    let samples = |seconds: f32| (seconds * SAMPLE_RATE) as usize;
    let mut wave =
        vec![
            0.0;
            notes.iter().map(|note| samples(note.start) + samples(note.seconds)).max().unwrap_or(0)
        ];
    for note in notes {
        let (mut phase, mut random, mut hiss) = (0.0f32, 1u32, 0.0);
        for (index, sample) in
            wave[samples(note.start)..].iter_mut().take(samples(note.seconds)).enumerate()
        {
            let share = index as f32 / samples(note.seconds) as f32;
            phase += TAU * (note.hertz[0] + (note.hertz[1] - note.hertz[0]) * share) / SAMPLE_RATE;
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            hiss += (random as i32 as f32 / i32::MAX as f32 - hiss) * 0.15;
            // The short attack keeps the start from clicking.
            let envelope = (index as f32 / 150.0).min(1.0) * (1.0 - share).powi(3);
            *sample +=
                note.gain * envelope * (phase.sin() * (1.0 - note.noise) + 3.0 * hiss * note.noise);
        }
    }
    wave
}

/// Plays a sound for the player's events and the referee's news. It goes on the player's body.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f2b80c46-9d17-4ea5-8c39-73a6e1d5b02e")]
pub struct Sounds {
    #[reflect(hidden)]
    #[visit(skip)]
    voices: Vec<Handle<Sound>>,
}

impl ScriptTrait for Sounds {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        if !matches!(context.graphics_context, GraphicsContext::Initialized(_))
            || !super::is_local(graph, context.handle)
        {
            return Ok(());
        }
        for notes in &SCORES[self.voices.len()..] {
            let source = DataSource::Raw {
                sample_rate: SAMPLE_RATE as usize,
                channel_count: 1,
                samples: render(notes),
            };
            let voice = SoundBuilder::new(BaseBuilder::new().with_name("Voice"))
                .with_spatial_blend_factor(0.0);
            self.voices.push(
                voice
                    .with_buffer(
                        SoundBuffer::raw_generic(source)
                            .ok()
                            .map(SoundBufferResource::new_embedded),
                    )
                    .build(graph),
            );
        }
        let character = graph.try_get_script_of::<Character>(context.handle)?;
        let of_events = character.latest_events().iter().filter_map(|event| match event {
            Event::Jumped(_) | Event::Hopped | Event::Launched => Some(Cue::Jump),
            Event::Landed { speed, .. } if *speed > 3.0 => Some(Cue::Land),
            Event::KnockedBack | Event::Stomped(_) | Event::PutDown(_) => Some(Cue::Land),
            Event::EnteredWater { speed, .. } if *speed > 1.0 => Some(Cue::Splash),
            Event::Entered(_) if character.controller().character().is_holding_on() => {
                Some(Cue::Grab)
            }
            Event::Entered(_) => Some(Cue::Whoosh),
            Event::Grabbed
            | Event::Vaulting
            | Event::Climbing
            | Event::Mounted
            | Event::PickedUp(_) => Some(Cue::Grab),
            Event::Dashed | Event::Spun | Event::Gliding | Event::Stomping | Event::Threw(_) => {
                Some(Cue::Whoosh)
            }
            _ => None,
        });
        let of_news =
            graph.try_get_script_of::<Referee>(context.handle)?.run().news.iter().map(|news| {
                match news {
                    News::Reached(_) => Cue::Checkpoint,
                    News::Finished(_) => Cue::Summit,
                    News::Collected => Cue::Gem,
                    News::Respawned => Cue::Fall,
                }
            });
        let mut cues: Vec<_> = of_events.chain(of_news).collect();
        let humanoid = graph.try_get_script_of::<Humanoid>(context.handle);
        let plant = humanoid.ok().and_then(|it| it.plants().first());
        cues.extend(plant.map(|it| if it.material == ICE { Cue::Clink } else { Cue::Step }));
        for cue in cues {
            let voice = graph.try_get_mut(self.voices[cue as usize])?;
            voice.set_playback_time(0.0);
            voice.play();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cue_is_audible_and_neither_clips_nor_clicks() {
        for wave in SCORES.map(render) {
            let peak = wave.iter().fold(0.0f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.05..1.0).contains(&peak), "{peak}");
            assert!(wave[0].abs() < 0.001 && wave[wave.len() - 1].abs() < 0.001);
        }
    }
}
