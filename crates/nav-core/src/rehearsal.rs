//! Playing a recipe with the real tick and no physics. Its commands are swept, so it needs none.

use glam::Vec3;
use ledge_core::{Bounds, FrameId, Mobility, World};
use player_fsm::{Character, Event, Moment, State};

use crate::agent::Agent;
use crate::deed::Deed;
use crate::recipe::{Attempt, Recipe, Step};

pub(crate) const DT: f32 = 1.0 / 30.0;
/// The longest that one may take, in ticks. A ladder of 20 m fits.
pub(crate) const MOST_TICKS: u32 = 330;

/// Where rehearsals are held.
pub(crate) struct Stage<'a> {
    pub agent: &'a Agent,
    pub world: &'a mut dyn World,
    pub bounds: Bounds,
    pub hazards: &'a [FrameId],
    /// How many ticks have been played, and round where.
    pub ticks: u32,
    pub extent: Bounds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    Done,
    Blocked,
    /// It left the ground, the bounds or the safe part of the world.
    Lost,
}

pub(crate) struct Outcome {
    pub ending: Ending,
    pub character: Character,
    pub feet: Vec3,
    /// Where it last stood.
    pub last_footing: Vec3,
    pub seconds: f32,
    /// A move that happened of itself, and says more than the recipe's deed.
    pub happened: Option<Deed>,
}

impl Outcome {
    pub(crate) fn hanging(&self) -> Option<&Character> {
        Some(&self.character).filter(|it| it.state() == State::Hang)
    }
}

impl Stage<'_> {
    /// Plays `recipe` from `feet`. It is over once the soles fall to the height `lowest`, or `is_over` says so.
    pub(crate) fn play(
        &mut self,
        recipe: &Recipe,
        mut character: Character,
        mut feet: Vec3,
        lowest: f32,
        is_over: impl Fn(&Character, Vec3) -> bool,
    ) -> Outcome {
        let (agent, mut attempt) = (self.agent, Attempt::default());
        let (mut last_footing, mut happened, mut ending) = (feet, None, Ending::Lost);
        for _ in 0..MOST_TICKS {
            let input = match attempt.step(recipe, agent, &character, feet, DT) {
                _ if is_over(&character, feet) => {
                    ending = Ending::Done;
                    break;
                }
                Step::Go(input) => input,
                Step::Done => {
                    ending = Ending::Done;
                    break;
                }
                Step::Failed => {
                    let is_held_up = !attempt.has_left
                        || matches!(character.state(), State::Vault | State::Ladder | State::Pole);
                    ending = if is_held_up { Ending::Blocked } else { Ending::Lost };
                    break;
                }
            };
            let command = character.tick(
                &Moment::new(feet, character.velocity(), agent.up, DT),
                &input,
                &agent.tuning,
                self.world,
            );
            (feet, self.ticks) = (command.feet, self.ticks + 1);
            self.extent = Bounds::between(self.extent.min().min(feet), self.extent.max().max(feet));
            let is_forced =
                command.events().iter().any(|it| matches!(it, Event::Freed | Event::Crushed));
            // What can move may be elsewhere by the time that a follower comes.
            let is_unsteady = command.ground.is_some_and(|it| {
                it.surface.mobility != Mobility::Fixed && character.is_grounded()
            }) || character
                .parent()
                .and_then(|it| self.world.frame(it))
                .is_some_and(|it| it.velocity_at(feet) != Vec3::ZERO);
            if is_forced
                || is_unsteady
                || feet.dot(agent.up) < lowest
                || !self.is_safe(feet, character.parent())
            {
                break;
            }
            match character.state() {
                State::Vault => happened = Some(Deed::Vault),
                State::Ladder => happened = Some(Deed::Ladder),
                _ if character.is_grounded() && !attempt.has_left => last_footing = feet,
                _ => {}
            }
        }
        Outcome { ending, character, feet, last_footing, seconds: attempt.seconds, happened }
    }

    /// Lets a character be for some `ticks`.
    pub(crate) fn wait(
        &mut self,
        mut character: Character,
        mut feet: Vec3,
        ticks: u32,
    ) -> (Character, Vec3) {
        for _ in 0..ticks {
            let moment = Moment::new(feet, character.velocity(), self.agent.up, DT);
            feet = character
                .tick(&moment, &player_fsm::Input::default(), &self.agent.tuning, self.world)
                .feet;
        }
        self.ticks += ticks;
        (character, feet)
    }

    fn is_safe(&self, feet: Vec3, parent: Option<FrameId>) -> bool {
        let mut is_safe = self.bounds.contains(&Bounds::between(feet, feet));
        if !self.hazards.is_empty() {
            is_safe &= parent.is_none_or(|parent| !self.hazards.contains(&parent));
            self.agent.probes(self.world).triggers(feet, self.agent.sized(0.25), |hit| {
                is_safe &= !self.hazards.contains(&hit.surface.frame)
            });
        }
        is_safe
    }

    /// Walks a character that is put down at `from` straight to `to`.
    pub(crate) fn stride(&mut self, deed: Deed, from: Vec3, to: Vec3) -> (Recipe, Outcome) {
        let recipe = Recipe::new(deed, from, to, self.agent);
        (recipe, self.play(&recipe, self.standing(from, recipe.way), from, f32::MIN, |_, _| false))
    }

    /// A character at rest at `feet`, crouched if there is no room to stand there.
    pub(crate) fn standing(&self, feet: Vec3, heading: Vec3) -> Character {
        let is_cramped =
            self.agent.settings.crouch.enabled && self.agent.probes(self.world).overlap(feet) > 0.0;
        if is_cramped { Character::crouched(heading) } else { Character::new(heading) }
    }
}
