//! `clamber replay`: plays a course in real Fyrox without a window, and prints its trace.

mod check;
mod course;
mod stage;

use std::io::{self, Write};
use std::path::Path;

use course::{Course, Keyframe};
use fyrox::scene::Scene;
use fyrox_adapter::engine::{self, Headless};
use fyrox_adapter::{Character, Input, PlayerBuilder};
use glam::Vec3;
use serde::Serialize;
use stage::Stage;

use crate::Failure;

/// A time this share of a tick after the tick's start still counts as that tick's.
const ROUNDING: f64 = 1e-3;

/// The world after one tick.
#[derive(Serialize)]
struct Line {
    t: f64,
    state: &'static str,
    grounded: bool,
    feet: [f32; 3],
    yaw: f32,
    hands: Option<[[f32; 3]; 2]>,
    velocity: [f32; 3],
    events: Vec<&'static str>,
    refusal: Option<String>,
}

/// Plays the course at `path`, and writes one line of JSON for each tick to `trace`.
///
/// # Errors
/// If the course is bad, or the trace cannot be written.
pub fn run(path: &Path, trace: &mut impl Write) -> Result<(), Failure> {
    let course = Course::read(path).map_err(|error| Failure::BadFile(path.to_owned(), error))?;
    let mut scene = Scene::new();
    let mut stage = Stage::build(&course.solids, &mut scene.graph);
    let player =
        PlayerBuilder::new().npc().at(course.player.feet.into()).with_yaw(course.player.yaw);
    let body = player.with_settings(course.player.settings()).build(&mut scene.graph).body;

    let dt = course.hz.recip() as f32;
    let mut game = Headless::new(scene);
    game.warm_up(dt);
    let mut keyframes = course.input.iter().peekable();
    for tick in 1..=(course.seconds * course.hz).round() as u64 {
        let has_come = |time: f64| time * course.hz <= (tick - 1) as f64 + ROUNDING;
        let t = tick as f64 / course.hz;
        stage.advance(game.graph_mut(), has_come, t);
        while let Some(keyframe) = keyframes.next_if(|keyframe| has_come(keyframe.t)) {
            keyframe.apply(game.graph_mut().try_get_script_of_mut::<Character>(body)?.input_mut());
        }
        game.step(dt);
        let line = Line::new(
            t,
            engine::world_pose(game.graph(), body).position,
            game.graph().try_get_script_of(body)?,
        );
        serde_json::to_writer(&mut *trace, &line).map_err(io::Error::from)?;
        trace.write_all(b"\n")?;
    }
    Ok(trace.flush()?)
}

impl Line {
    fn new(t: f64, feet: Vec3, character: &Character) -> Self {
        let (state, heading) = (character.state(), character.heading());
        let hands = character.hands().filter(|_| state == fyrox_adapter::State::Hang);
        Self {
            t,
            state: state.name(),
            grounded: character.is_grounded(),
            feet: feet.into(),
            yaw: heading.x.atan2(heading.z).to_degrees(),
            hands: hands.map(|hands| hands.map(|hand| hand.point.into())),
            velocity: character.velocity().into(),
            events: character.latest_events().iter().map(|event| event.name()).collect(),
            refusal: character.refusal().map(|refusal| refusal.to_string()),
        }
    }
}

impl Keyframe {
    fn apply(&self, input: &mut Input) {
        input.movement = self.movement.map_or(input.movement, |[x, z]| Vec3::new(x, 0.0, z));
        input.shimmy = self.shimmy.unwrap_or(input.shimmy);
        let buttons = [
            (&mut input.jump, self.jump),
            (&mut input.climb, self.climb),
            (&mut input.release, self.release),
            (&mut input.holding, self.holding),
            (&mut input.run, self.run),
            (&mut input.crouch, self.crouch),
            (&mut input.spin, self.spin),
            (&mut input.dash, self.dash),
        ];
        for (button, change) in buttons {
            *button = change.unwrap_or(*button);
        }
    }
}
