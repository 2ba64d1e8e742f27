//! Who is at the controls: a person, the tour's bot or a recording.

mod bot;
mod company;
mod recorder;
mod recording;
mod tape;
mod waypoint;

use std::io::Write;

use bot::Bot;
pub use company::Company;
use fyrox_adapter::PlayerInput;
pub use recorder::Recorder;
pub use recording::Recording;
pub use tape::Tape;
pub use waypoint::{Deed, Waypoint};

use crate::Failure;
use crate::import::Imports;
use crate::level::Level;
use crate::prelude::*;
use crate::scripts::{Checkpoint, Referee, nodes_with};

/// Who plays.
#[derive(Debug)]
pub enum Pilot {
    /// Whoever is at the keyboard.
    Person,
    /// The tour's bot, from the start or from a checkpoint with this title.
    Bot(Option<String>),
    /// A recording.
    Tape(Tape),
}

/// What the game should do after the pilot has had its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Take the tick.
    Tick,
    /// Start a level.
    Start(Level),
    /// Stop, with success.
    Quit,
}

/// A pilot in a level, and the recorder that watches it.
#[derive(Debug)]
pub struct Session {
    pilot: Pilot,
    recorder: Option<Recorder>,
    bot: Option<Bot>,
    company: Option<Box<dyn Company>>,
    /// The player's body.
    pub player: Handle<Node>,
    /// What has yet to be shown to the player.
    pub notice: Option<String>,
}

impl Session {
    /// A session that has not started a level yet.
    pub fn new(pilot: Pilot, recorder: Option<Recorder>) -> Self {
        Self { pilot, recorder, bot: None, company: None, player: Handle::NONE, notice: None }
    }

    /// The same, online. It can play only one level.
    pub fn with_company(self, company: impl Company + 'static) -> Self {
        Self { company: Some(Box::new(company)), ..self }
    }

    /// Whether it plays with other machines.
    pub fn is_online(&self) -> bool {
        self.company.is_some()
    }

    /// Whether a person is at the controls.
    pub fn is_live(&self) -> bool {
        matches!(self.pilot, Pilot::Person)
    }

    /// Takes the controls in a scene that has just been loaded.
    ///
    /// # Errors
    /// If the bot is to start at a checkpoint that the level lacks.
    pub fn begin(&mut self, graph: &mut Graph, level: Level) -> Result<(), Failure> {
        let refereed = nodes_with::<Referee>(graph).next().map(|it| it.0);
        self.player =
            refereed.or_else(|| PlayerInput::find_player(graph).map(|it| it.0)).unwrap_or_default();
        if let Some(recorder) = &mut self.recorder {
            recorder.begin(level);
        }
        if let Ok(input) = graph.try_get_script_of_mut::<PlayerInput>(self.player) {
            *input.enabled &= self.is_live();
        }
        if let Some(it) = &mut self.company {
            it.begin(graph, self.player);
        }
        let Pilot::Bot(from) = &self.pilot else { return Ok(()) };
        let bot = self.bot.insert(Bot::new(graph, self.company.is_some()));
        if let Some(title) = from {
            let Some((node, _)) = nodes_with::<Checkpoint>(graph)
                .find(|(_, checkpoint)| checkpoint.title.eq_ignore_ascii_case(title))
            else {
                let titles: Vec<_> = nodes_with::<Checkpoint>(graph)
                    .map(|(_, checkpoint)| &*checkpoint.title)
                    .collect();
                return Err(Failure::Usage(format!(
                    "no checkpoint is called \"{title}\"; there are: {}",
                    titles.join(", ")
                )));
            };
            let pose = world_pose(graph, node);
            bot.skip_to(graph, pose.position);
            fyrox_adapter::engine::set_world_pose(graph, self.player, &pose);
        }
        Ok(())
    }

    /// Looks at the last tick, and sets the input for the next.
    ///
    /// # Errors
    /// If the bot has fallen or is stuck, or an online game has failed.
    pub fn steer(&mut self, graph: &mut Graph) -> Result<Next, Failure> {
        let is_live = self.is_live();
        if let Some(company) = &mut self.company {
            for news in company.update(graph, is_live)? {
                tell(format_args!("{news}"));
                self.notice = Some(news);
            }
        }
        let (Ok(character), Ok(referee)) = (
            graph.try_get_script_of::<Character>(self.player),
            graph.try_get_script_of::<Referee>(self.player),
        ) else {
            return if self.is_live() {
                Ok(Next::Tick)
            } else {
                Err(Failure::Other("the level has no player".to_owned()))
            };
        };
        if let Some(recorder) = &mut self.recorder {
            recorder.note(character, referee);
        }
        let holding = character.input().holding;
        let mut input = match (&mut self.pilot, &mut self.bot) {
            (Pilot::Bot(_), Some(bot)) => {
                bot.narrate(character, referee);
                let company = self.company.as_ref();
                if referee.run().is_finished && company.is_none_or(|it| it.may_leave()) {
                    return Ok(Next::Quit);
                }
                if referee.run().is_finished || company.is_some_and(|it| !it.has_begun()) {
                    Input::default()
                } else {
                    bot.steer(graph, self.player, character, referee).map_err(Failure::Other)?
                }
            }
            (Pilot::Tape(tape), _) => {
                let Some((span, input)) = tape.after(referee.run().ticks) else {
                    tape.finish_take(character.command().map(|command| command.feet));
                    return Ok(tape.level().map_or(Next::Quit, Next::Start));
                };
                graph.physics.integration_parameters.dt = Some(span.dt);
                if span.recall {
                    graph.try_get_script_of_mut::<Referee>(self.player)?.recall();
                }
                input
            }
            _ => return Ok(Next::Tick),
        };
        input.holding = holding;
        *graph.try_get_script_of_mut::<Character>(self.player)?.input_mut() = input;
        Ok(Next::Tick)
    }

    /// Ends the session.
    ///
    /// # Errors
    /// If its recording could not be saved.
    pub fn finish(self) -> Result<(), Failure> {
        self.recorder.map_or(Ok(()), Recorder::finish)
    }

    /// Plays without a window in ticks of `dt`, as fast as it can unless it is online.
    ///
    /// # Errors
    /// If a level cannot be loaded, the bot fails, or a recording is lost.
    pub fn run_headless(mut self, level: Level, imports: &Imports, dt: f32) -> Result<(), Failure> {
        let (mut game, mut next) = (imports.headless(), Next::Start(level));
        loop {
            match next {
                Next::Start(level) => {
                    let engine = game.engine();
                    game.play(imports.scene(
                        level.path(),
                        &engine.serialization_context,
                        &engine.resource_manager,
                    )?);
                    self.begin(game.graph_mut(), level)?;
                }
                Next::Tick => {
                    if let Some(it) = &mut self.company {
                        it.wait(game.graph_mut(), dt);
                    }
                    game.step(dt);
                }
                Next::Quit => return self.finish(),
            }
            next = self.steer(game.graph_mut())?;
        }
    }
}

/// Prints a line. The outcome is in the exit status, so play goes on if nobody is reading.
pub(crate) fn tell(line: std::fmt::Arguments) {
    writeln!(std::io::stdout(), "{line}").ok();
}
