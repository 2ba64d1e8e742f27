//! A whole character in one value: what a game holds.

mod effect;
mod replay;
mod saving;
mod sharing;
mod tuned;
mod vessel;
mod visual;

pub use effect::{Arrival, Effect};
use float_core::FloatingCapsule;
use glam::Vec3;
use ledge_core::{ColliderId, PlatformTracker, Probes, World};
pub use replay::{Baseline, Orders};
use tuned::Tuned;
use visual::Stance;
pub use visual::{Visual, facing};

use crate::character::Character;
use crate::command::Command;
use crate::event::Event;
use crate::game::{MoveSet, RuleSet};
use crate::input::{Buttons, Input, Lane, Moment, usable_time_scale};
use crate::machine::Mode;
use crate::settings::Profile;
use crate::state::State;
use crate::triggers::Triggers;

/// A character with all that belongs to it: its position, settings, modifiers, triggers, moves and rules.
///
/// Call [`step`](Self::step) once before each physics step, and make the engine's body follow the [`Command`]. If
/// physics can push that body, first tell the controller where it got to with [`observe`](Self::observe).
#[derive(Clone, Debug)]
pub struct Controller {
    character: Character,
    /// The body before the next step, and what the game has set for that.
    moment: Moment,
    /// The controller has moved itself, and the engine's body has yet to follow.
    is_displaced: bool,
    is_suspended: bool,
    /// It has been restored, and its platform may have moved since.
    seeks_platform: bool,
    /// It has found that platform, and has yet to see whether it moves.
    measures_platform: bool,
    /// It knows that platform by name, so no other collider can be taken for it.
    knows_platform: bool,
    /// What moves, and carries it or is below it.
    vessel: Option<PlatformTracker>,
    /// The buttons that were pressed while its time stood still.
    kept_presses: Option<Input>,
    /// A move that the game has cut off, whose end the next step tells of.
    cut_off: Option<Box<Mode>>,
    /// The game's own move that is under way and the event of its end, in case it is removed.
    ending: Option<(u32, Event)>,
    arrival: Arrival,
    /// The game has put it somewhere, so its next step is another arrival.
    has_arrived: bool,
    tuned: Tuned,
    triggers: Triggers,
    rules: RuleSet,
    /// From where it is to where it is drawn.
    visual_offset: Vec3,
    /// How it stood at the start of the latest step, and that step's result.
    latest: Option<(Stance, Command)>,
}

impl Controller {
    /// A character at rest with its soles at `feet`, facing `heading`.
    pub fn new(feet: Vec3, heading: Vec3, profile: Profile) -> Self {
        let feet = if feet.is_finite() { feet } else { Vec3::ZERO };
        Self {
            character: Character::new(heading),
            moment: Moment::new(feet, Vec3::ZERO, Vec3::Y, 0.0),
            is_displaced: false,
            is_suspended: false,
            seeks_platform: false,
            measures_platform: false,
            knows_platform: false,
            vessel: None,
            kept_presses: None,
            cut_off: None,
            ending: None,
            arrival: Arrival::default(),
            has_arrived: false,
            tuned: Tuned::new(profile),
            triggers: Triggers::default(),
            rules: RuleSet::default(),
            visual_offset: Vec3::ZERO,
            latest: None,
        }
    }

    /// Tells it where physics, or a cutscene, has left its body. A velocity that it did not command is a push
    /// from outside, and is kept. A place that no velocity explains is a teleport.
    #[inline]
    pub fn observe(&mut self, feet: Vec3, velocity: Vec3) {
        if !self.is_displaced && feet.is_finite() {
            (self.moment.feet, self.moment.velocity) = (feet, velocity);
        }
    }

    /// Tells it that the engine has itself put the body where a teleport or a restore asked. Until this or the next
    /// step, what it is told to [`observe`](Self::observe) is out of date, and is ignored.
    pub fn confirm_placement(&mut self) {
        self.is_displaced = false;
    }

    /// Makes a clone fit for another body: it is at rest, and carries, holds and is in nothing. Its profile,
    /// modifiers, moves and rules stay.
    pub fn detach(&mut self) {
        let memory = &mut self.character.memory;
        (memory.load, memory.water_depth, memory.is_submerged) = (None, 0.0, false);
        self.start_over(self.character.heading());
        (self.triggers, self.is_displaced, self.cut_off, self.ending) = Default::default();
        self.vessel = None;
    }

    /// Advances the character by `dt` seconds of the world's time, and returns what its body should do meanwhile.
    ///
    /// It only reads the `world`, so many controllers can be stepped at once on several threads.
    #[inline]
    pub fn step(&mut self, input: &Input, world: &mut dyn World, dt: f32) -> &Command {
        self.advance::<false>(input, world, dt)
    }

    #[inline]
    fn advance<const IS_REPLAY: bool>(
        &mut self,
        input: &Input,
        world: &mut dyn World,
        dt: f32,
    ) -> &Command {
        self.moment.dt = dt;
        if !IS_REPLAY && std::mem::take(&mut self.has_arrived) {
            let (number, heading) = (self.arrival.number.wrapping_add(1), self.character.heading());
            self.arrival = Arrival { number, heading };
        }
        if self.moment.is_usable() {
            if std::mem::take(&mut self.seeks_platform) {
                self.rejoin_platform(world);
            } else if std::mem::take(&mut self.measures_platform) {
                self.measure_platform(world);
            }
        }
        let is_stopped = self.moment.time_scale == 0.0 || self.kept_presses.is_some();
        let input = if is_stopped && !self.is_suspended {
            &self.with_kept_presses(input, IS_REPLAY)
        } else {
            input
        };
        let (before, tuning) = (self.stance(), self.tuned.tuning());
        let last_dt = self.character.memory.last.map_or(dt, |it| it.dt);
        // A command is large, so the tick fills it where it will stay.
        let (stance, command) =
            self.latest.get_or_insert_with(|| (before, self.character.rest(&self.moment, tuning)));
        *stance = before;
        let capsule = tuning.posture(self.character.memory.crouched).capsule;
        command.reset(
            self.moment.feet,
            self.character.heading(),
            self.character.up(&self.moment),
            capsule,
        );
        if let Some(mode) = self.cut_off.take() {
            command.events.extend(mode.cut_off(&self.tuned.moves));
        }
        if let Some((_, event)) = self.ending.take().filter(|it| !self.tuned.moves.has(it.0)) {
            command.events.extend([event]);
        }
        let (mut has_vetoed, mut vetoes) = (false, None);
        let rules = match self.rules.is_empty() {
            true => None,
            false if IS_REPLAY => Some(vetoes.insert(self.rules.rehearsal(&mut has_vetoed)) as _),
            false => Some(&mut self.rules as _),
        };
        let (character, moment, game) =
            (&mut self.character, &self.moment, (&self.tuned.moves, rules));
        match self.is_suspended {
            true => character.wait(command, moment, input, tuning, world, &mut self.vessel),
            false => character.run_tick(command, moment, input, tuning, world, game),
        }
        if let Some(member) = character.mode.games_move(&self.tuned.moves) {
            self.ending = character.mode.cut_off(&self.tuned.moves).map(|it| (member.id, it));
        }
        if self.moment.is_usable() {
            if !self.is_suspended {
                let probes = Probes::new(world, tuning.body(), command.up);
                vessel::follow(&mut self.vessel, &character.memory, &probes, moment.feet, last_dt);
                if !IS_REPLAY {
                    self.triggers.update(&self.moment, tuning, world, command);
                }
                self.tuned.advance(self.moment.own_dt());
            }
            (self.moment.feet, self.moment.push) = (command.feet, Vec3::ZERO);
            self.moment.velocity = command.velocity;
        }
        if std::mem::take(&mut self.is_displaced) {
            (command.relocate, command.velocity) = (true, Vec3::ZERO);
            self.character.forget_body_velocity();
        }
        command
    }

    /// Keeps each press that comes while its time stands still, and holds that button down once time runs again.
    #[cold]
    fn with_kept_presses(&mut self, input: &Input, is_replay: bool) -> Input {
        let mut input = *input;
        if self.moment.own_dt() == 0.0 {
            let given = self.rules.given.filter(|_| !is_replay);
            let mut buttons = given.unwrap_or(self.character.memory.buttons);
            buttons.update(&input).hold_down(self.kept_presses.get_or_insert_default());
        } else if let Some(kept) = self.kept_presses.take() {
            Buttons::default().update(&kept).hold_down(&mut input);
        }
        input
    }

    /// Lets go of the body, as for a cutscene. The character drops what it holds and forgets its speed. Until it is
    /// [resumed](Self::resume), a step only takes it along with the vehicle that it is aboard, and tells of the game's own
    /// buttons. Move the body as you like, and [`observe`](Self::observe) it.
    pub fn suspend(&mut self) {
        if !std::mem::replace(&mut self.is_suspended, true) {
            self.start_over(self.character.heading());
            self.rules.forget_input();
        }
    }

    /// Takes the body back where it was last observed, at rest and facing `heading`.
    pub fn resume(&mut self, heading: Vec3) {
        if self.is_suspended {
            self.start_over(heading);
            self.is_suspended = false;
            // It looks for its platform afresh, as a new character does.
            (self.character.memory.parent, self.character.memory.last) = (None, None);
            self.vessel = None;
        }
    }

    /// Forgets all motion. A suspended character stands, so that ground under it will be no landing.
    fn start_over(&mut self, heading: Vec3) {
        self.cut_off = self.told_move();
        match self.is_suspended {
            true => self.character.stand_still(heading),
            false => self.character.teleport(heading),
        }
        (self.moment.velocity, self.moment.push) = (Vec3::ZERO, Vec3::ZERO);
        (self.latest, self.kept_presses) = (None, None);
    }

    /// The move that the game takes it to be in, if the end of that has an event.
    fn told_move(&self) -> Option<Box<Mode>> {
        let mode = self.cut_off.as_deref().unwrap_or(&self.character.mode);
        mode.cut_off(&self.tuned.moves).map(|_| Box::new(*mode))
    }

    /// Whether it has let go of its body.
    pub fn is_suspended(&self) -> bool {
        self.is_suspended
    }

    /// Its latest teleport or saved game, from the step after that.
    pub fn arrival(&self) -> Arrival {
        self.arrival
    }

    /// Where the soles are once the latest step is done.
    pub fn feet(&self) -> Vec3 {
        self.moment.feet
    }

    /// The axis of its body, which follows the direction against gravity at a limited speed.
    #[inline]
    pub fn body_up(&self) -> Vec3 {
        self.character.up(&self.moment)
    }

    /// Its collider, which is lower in a crouch.
    pub fn capsule(&self) -> &FloatingCapsule {
        &self.tuning().posture(self.character.memory.crouched).capsule
    }

    /// What it is doing.
    pub fn state(&self) -> State {
        self.character.state()
    }

    /// All else that there is to know of its state.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// The result of the latest step. There is none after a teleport, a restore or a suspension.
    pub fn command(&self) -> Option<&Command> {
        self.latest.as_ref().map(|(_, command)| command)
    }

    /// The sensors that it is in, oldest first.
    pub fn triggers(&self) -> &[ColliderId] {
        self.triggers.as_slice()
    }

    /// The game's own moves.
    pub fn moves(&self) -> &MoveSet {
        &self.tuned.moves
    }

    /// The same, to add or remove one.
    pub fn moves_mut(&mut self) -> &mut MoveSet {
        &mut self.tuned.moves
    }

    /// The name of the game's own move that is under way, or else that of its [state](State::name).
    pub fn move_name(&self) -> &str {
        self.character.mode.games_move(&self.tuned.moves).map_or(self.state().name(), |it| &it.name)
    }

    /// The [clip](crate::Move::clip) that the game's own move wants, while that is under way.
    pub fn move_clip(&self) -> Option<&str> {
        self.character.mode.games_move(&self.tuned.moves)?.behaviour.clip()
    }

    /// Why the last move that was tried did not happen, in words. Unlike those of the refusal itself, they are right for a move of the game's own.
    pub fn explain_refusal(&self) -> Option<String> {
        self.character.refusal().map(|it| self.moves().explain(it))
    }

    /// The game's own vetoes and changes of input.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// The same, to add or remove some.
    pub fn rules_mut(&mut self) -> &mut RuleSet {
        &mut self.rules
    }

    /// Sets the direction against gravity, outside any volume that has its own. It begins as +Y.
    pub fn set_up(&mut self, up: Vec3) {
        self.moment.up = up;
    }

    /// The direction that was last set.
    pub fn up(&self) -> Vec3 {
        self.moment.up
    }

    /// Holds it to a plane, as in a side-scroller, or frees it.
    pub fn set_lane(&mut self, lane: Option<Lane>) {
        self.moment.lane = lane;
    }

    /// The plane that it is held to.
    pub fn lane(&self) -> Option<Lane> {
        self.moment.lane
    }

    /// Makes its own time run at `scale` times the world's, up to 10. Below 0.01 it stands still, as in a hit-stop, and
    /// a press waits for its end. Platforms carry it at their own speed all the same.
    pub fn set_time_scale(&mut self, scale: f32) {
        self.moment.time_scale = usable_time_scale(scale);
    }

    /// How fast its own time runs.
    pub fn time_scale(&self) -> f32 {
        self.moment.time_scale
    }
}

impl Default for Controller {
    fn default() -> Self {
        Self::new(Vec3::ZERO, Vec3::Z, Profile::default())
    }
}
