//! Playing a plan with the real tick and no physics. Its commands are swept, so it needs none.

use std::collections::BTreeMap;

use glam::Vec3;
use ledge_core::{Bounds, ColliderId, ColliderState, Probes, World};
use player_fsm::{Character, Event, Input, Moment, State};

use crate::agent::Agent;
use crate::attempt::{Attempt, Step};
use crate::forecast::{Forecast, View};
use crate::input_plan::InputPlan;
use crate::link_kind::LinkKind;
use crate::mark::Mark;
use crate::placed_link::PlacedLink;
use crate::platform::Deck;
use crate::site::Site;
use crate::usage::Usage;

/// The tick of a survey.
pub(crate) const DT: f32 = 1.0 / 30.0;
/// The longest that one may take, in seconds. A ladder of 20 m fits.
const LONGEST: f32 = 11.0;
/// The time in which a body comes to rest where it was put or has landed.
pub(crate) const SETTLING_SECONDS: f32 = 0.2;
/// What moves faster than this without a timetable bears no route, in m/s. A loose body may tip and sink
/// as it likes, and drift a little.
const RESTLESS_SPEED: f32 = 0.01;
const DRIFTING_SPEED: f32 = 1.0;

/// A plain tick of a walk makes about this many queries. One that feels for a lip makes dozens.
const QUERIES_A_TICK: u32 = 3;
/// A body that has not got this far in this many seconds is blocked, however it shakes. The distance is for the
/// default body.
const DITHER: f32 = 0.2;
const DITHER_SECONDS: f32 = 0.8;
/// The longest slide that is waited for, in seconds.
const LONGEST_SKID: f32 = 4.0;

/// Where rehearsals are held.
pub(crate) struct Stage<'a> {
    pub agent: &'a Agent,
    pub world: Forecast<'a>,
    pub bounds: Bounds,
    pub dt: f32,
    /// The work after which a rehearsal that can be put off is.
    pub budget: u32,
    /// By the number of a collider.
    pub marks: &'a BTreeMap<u64, Mark>,
    pub links: &'a BTreeMap<u64, PlacedLink>,
    /// How many ticks have been played, round where and through what.
    pub ticks: u32,
    pub extent: Bounds,
    pub usage: Usage,
}

/// A character in a rehearsal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Actor {
    pub character: Character,
    pub feet: Vec3,
    /// Since the start of the view.
    pub seconds: f32,
    is_on_spring: bool,
}

impl Actor {
    pub(crate) fn new(character: Character, feet: Vec3) -> Self {
        Self { character, feet, seconds: 0.0, is_on_spring: false }
    }

    pub(crate) fn hanging(&self) -> Option<&Character> {
        Some(&self.character).filter(|it| it.state() == State::Hang)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    Done,
    Blocked,
    /// It left the ground, the bounds or the safe part of the world.
    Lost,
    /// It came into the path of a platform.
    Exposed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub ending: Ending,
    pub actor: Actor,
    /// Where it last stood.
    pub last_footing: Vec3,
    pub seconds: f32,
    /// A move that happened of itself, and says more than the plan's kind of link.
    pub happened: Option<LinkKind>,
    /// It glanced off a rim or a steep face on its way.
    pub has_slipped: bool,
}

impl Outcome {
    pub(crate) fn is_lost(&self) -> bool {
        matches!(self.ending, Ending::Lost | Ending::Exposed)
    }
}

/// One that is under way, and can be put off after any tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rehearsal {
    attempt: Attempt,
    input_plan: InputPlan,
    lowest: f32,
    so_far: Outcome,
    keeps_clear: bool,
    floor: Option<ColliderId>,
    /// A place that it has been near since some time of its attempt.
    anchor: (Vec3, f32),
}

impl Rehearsal {
    fn outcome(&self, ending: Ending) -> Outcome {
        Outcome { ending, seconds: self.attempt.seconds, ..self.so_far }
    }
}

impl Stage<'_> {
    pub(crate) fn probes(&self) -> Probes<'_> {
        self.agent.probes(&self.world)
    }

    /// The work so far, in plain ticks.
    pub(crate) fn spent(&self) -> u32 {
        self.ticks.saturating_add(self.world.queries.get()) / (1 + QUERIES_A_TICK)
    }

    /// Makes the queries blind to what `character` carries.
    pub(crate) fn leave_out_load(&mut self, character: &Character) {
        self.world.load =
            character.load().and_then(|it| self.world.actual().bulk(it)).map(|it| it.body);
    }

    /// The grip of a collider.
    pub(crate) fn grip(&self, collider: ColliderId) -> f32 {
        self.probes().collider_state(collider).map_or(1.0, |it| it.grip)
    }

    pub(crate) fn mark(&self, collider: ColliderId) -> Option<Mark> {
        self.marks.get(&collider.0).copied()
    }

    /// Readies it for rehearsals that start at `feet` on a `deck`.
    pub(crate) fn set(&mut self, view: View, feet: Vec3, deck: Deck) {
        if !self.world.fleet.is_empty() {
            let starts = self.world.fleet.get(deck).map_or(Bounds::at(feet), |it| it.swept);
            self.world
                .attend_to(starts.inflated(self.agent.longest_leap() + self.agent.sized(16.0)));
            self.world.show(view);
        }
    }

    /// Plays `plan` until it is done, the soles fall to the height `lowest`, or `is_over` says so.
    pub(crate) fn play(
        &mut self,
        input_plan: &InputPlan,
        actor: Actor,
        lowest: f32,
        is_over: impl FnMut(&mut Actor) -> bool,
    ) -> Outcome {
        self.play_on(Attempt::default(), input_plan, actor, lowest, is_over)
    }

    /// The same for an `attempt` that may be under way.
    pub(crate) fn play_on(
        &mut self,
        attempt: Attempt,
        input_plan: &InputPlan,
        actor: Actor,
        lowest: f32,
        mut is_over: impl FnMut(&mut Actor) -> bool,
    ) -> Outcome {
        let mut rehearsal = self.begin(attempt, input_plan, actor, lowest);
        loop {
            if let Some(ending) = self.advance(&mut rehearsal, &mut is_over) {
                return rehearsal.outcome(ending);
            }
        }
    }

    pub(crate) fn begin(
        &mut self,
        attempt: Attempt,
        input_plan: &InputPlan,
        actor: Actor,
        lowest: f32,
    ) -> Rehearsal {
        // One that is in a platform's path already must be able to leave it.
        let keeps_clear = self.world.view() == View::Scenery && !self.is_in_a_path(actor.feet);
        self.world.turn_to(actor.seconds);
        let so_far = Outcome {
            ending: Ending::Lost,
            actor,
            last_footing: actor.feet,
            seconds: 0.0,
            happened: None,
            has_slipped: false,
        };
        Rehearsal {
            attempt,
            input_plan: *input_plan,
            lowest,
            so_far,
            keeps_clear,
            floor: None,
            anchor: (actor.feet, 0.0),
        }
    }

    /// Goes on with a `rehearsal` to its end, or else for as long as the budget lasts.
    pub(crate) fn resume(
        &mut self,
        rehearsal: &mut Rehearsal,
        mut is_over: impl FnMut(&mut Actor) -> bool,
    ) -> Option<Outcome> {
        self.world.turn_to(rehearsal.so_far.actor.seconds);
        loop {
            match self.advance(rehearsal, &mut is_over) {
                Some(ending) => return Some(rehearsal.outcome(ending)),
                None if self.spent() >= self.budget => return None,
                None => {}
            }
        }
    }

    /// Takes one tick of a rehearsal, and returns how that has ended if it has.
    fn advance(
        &mut self,
        rehearsal: &mut Rehearsal,
        mut is_over: impl FnMut(&mut Actor) -> bool,
    ) -> Option<Ending> {
        let Rehearsal { attempt, input_plan, so_far, floor, anchor, .. } = rehearsal;
        let (agent, actor) = (self.agent, &mut so_far.actor);
        if let Some(new) = actor.character.parent().filter(|&it| floor.replace(it) != Some(it)) {
            attempt.slip = attempt.slip.max(1.0 - self.grip(new));
        }
        if actor.feet.distance(anchor.0) > agent.sized(DITHER)
            || actor.character.hold().is_some()
            || actor.character.route().is_some()
        {
            *anchor = (actor.feet, so_far.seconds);
        }
        so_far.seconds += self.dt;
        let dithers = (so_far.seconds - anchor.1) * (1.0 - attempt.slip) > DITHER_SECONDS;
        let cue = input_plan.cue(agent, |deck| self.world.motion(deck));
        let input = match attempt.step(&cue, agent, &actor.character, actor.feet, self.dt) {
            Step::Go(_) if is_over(actor) => return Some(Ending::Done),
            Step::Done => return Some(Ending::Done),
            Step::Go(input) if !dithers => input,
            Step::Go(_) | Step::Failed => {
                let clings =
                    matches!(actor.character.state(), State::Vault | State::Ladder | State::Pole);
                return Some(if !attempt.has_left || clings {
                    Ending::Blocked
                } else {
                    Ending::Lost
                });
            }
        };
        let is_safe = self.tick(actor, input, &mut so_far.happened);
        so_far.has_slipped |= actor.character.state() == State::Slide;
        if !is_safe || actor.feet.dot(agent.up) < rehearsal.lowest || so_far.seconds > LONGEST {
            return Some(Ending::Lost);
        } else if rehearsal.keeps_clear && self.is_in_a_path(actor.feet) {
            return Some(Ending::Exposed);
        } else if actor.character.is_grounded() && !attempt.has_left {
            so_far.last_footing = actor.feet;
        }
        None
    }

    fn ticks_in(&self, seconds: f32) -> u32 {
        (seconds / self.dt).round() as u32
    }

    /// Takes one tick, and returns whether the character is safe after it.
    fn tick(
        &mut self,
        actor: &mut Actor,
        mut input: Input,
        happened: &mut Option<LinkKind>,
    ) -> bool {
        let Actor { character, feet, seconds, .. } = actor;
        input.holding = self.agent.has_full_hands;
        let was_on_lip = matches!(character.state(), State::Hang | State::Climb);
        let mut moment = Moment::new(*feet, character.velocity(), self.agent.up, self.dt);
        moment.lane = self.agent.confines.lane_at(*feet, self.agent.up);
        let (Agent { tuning, moves, rules, .. }, mut has_vetoed) = (self.agent, false);
        let command = match rules.is_empty() && moves == tuning.moves() {
            true => character.tick(&moment, &input, tuning, &mut self.world),
            false => character.tick_with_moves(
                &moment,
                &input,
                tuning,
                &mut self.world,
                &mut rules.rehearsal(&mut has_vetoed),
                moves,
            ),
        };
        (*feet, *seconds, self.ticks) = (command.feet, *seconds + self.dt, self.ticks + 1);
        self.extent = self.extent.joined(&Bounds::at(*feet));
        self.usage = self.usage.or(Usage::of(character)).or(Usage::VETO.only_if(has_vetoed));
        self.world.turn_to(*seconds);
        *happened = match character.state() {
            _ if command.events().contains(&Event::Launched) => Some(LinkKind::Launch),
            State::Custom(own) => Some(LinkKind::Custom(own)),
            _ if matches!(happened, Some(LinkKind::Custom(_))) => *happened,
            State::Vault => Some(LinkKind::Vault),
            State::Climb if happened.is_none() && !was_on_lip => Some(LinkKind::Mantle),
            State::Ladder => Some(LinkKind::Ladder),
            State::Rail | State::ZipLine => Some(LinkKind::Rail),
            _ => *happened,
        };
        !command.events().iter().any(|it| matches!(it, Event::Freed | Event::Crushed))
            && self.bounds.contains(&Bounds::at(*feet))
            && !character.parent().is_some_and(|it| self.is_restless(it, *feet))
            && self.meet_marks(actor)
    }

    /// Whether a collider moves at `point`, with no timetable to say where to.
    pub(crate) fn is_restless(&self, collider: ColliderId, point: Vec3) -> bool {
        let moves = |state: ColliderState| match state.velocity_at(point) {
            velocity if state.mass > 0.0 => {
                self.agent.horizontal(velocity).length() > DRIFTING_SPEED
            }
            velocity => velocity.length() > RESTLESS_SPEED,
        };
        self.world.holder_of(collider).is_none()
            && self.world.collider_state(collider).is_some_and(moves)
    }

    /// Has any spring throw it, and returns whether it is clear of hazards.
    fn meet_marks(&self, actor: &mut Actor) -> bool {
        if self.marks.is_empty() {
            return true;
        }
        let (mut is_safe, mut spring) = (true, None);
        let mut meet = |collider, gap: f32| match self.mark(collider) {
            Some(Mark::Hazard) => is_safe = false,
            Some(Mark::Spring(velocity)) if gap <= 0.0 => spring = Some(velocity),
            _ => {}
        };
        if let Some(parent) = actor.character.parent() {
            meet(parent, 0.0);
        }
        self.probes().triggers(actor.feet, self.agent.sized(0.25), |hit| {
            meet(hit.surface.collider, hit.distance)
        });
        let was_on_one = std::mem::replace(&mut actor.is_on_spring, spring.is_some());
        if let Some(it) = spring.filter(|_| !was_on_one) {
            actor.character.launch(it);
        }
        is_safe
    }

    /// Lets a character be for some `seconds`, unless it comes to harm.
    pub(crate) fn wait(&mut self, mut actor: Actor, seconds: f32) -> Option<Actor> {
        self.world.turn_to(actor.seconds);
        (0..self.ticks_in(seconds))
            .all(|_| self.tick(&mut actor, Input::default(), &mut None))
            .then_some(actor)
    }

    /// Whether one that has landed stays up there, with the speed that it has.
    pub(crate) fn can_stop(&mut self, actor: &Actor) -> bool {
        let mut actor = *actor;
        if !actor.character.is_grounded() {
            return true;
        }
        for _ in 0..(LONGEST_SKID / SETTLING_SECONDS) as u8 {
            let Some(later) =
                self.wait(actor, SETTLING_SECONDS).filter(|it| it.character.is_grounded())
            else {
                return false;
            };
            if later.character.state() != State::Walk {
                break;
            }
            actor = later;
        }
        true
    }

    /// Walks a character that is put down at `from` straight to `to`.
    pub(crate) fn stride(
        &mut self,
        link_kind: LinkKind,
        from: Vec3,
        to: Vec3,
    ) -> (InputPlan, Outcome) {
        let mut input_plan = InputPlan::new(link_kind, from, to, self.agent);
        if let View::Alone(id) = self.world.view() {
            input_plan.decks = [Some(id); 2];
        }
        (
            input_plan,
            self.play(&input_plan, self.standing(from, input_plan.way), f32::MIN, |_| false),
        )
    }

    /// A character at rest at `feet`, crouched if there is no room to stand there.
    fn standing(&self, feet: Vec3, heading: Vec3) -> Actor {
        let is_cramped = self.agent.settings.crouch.enabled && self.probes().overlap(feet) > 0.0;
        Actor::new(
            if is_cramped { Character::crouched(heading) } else { Character::new(heading) },
            feet,
        )
    }

    /// A character at rest at `site` at the start of the view. Unless it hangs, it faces `heading` there.
    pub(crate) fn put(&mut self, site: &Site, heading: Vec3) -> Option<Actor> {
        let rides = site.deck().is_some() && matches!(self.world.view(), View::Later(_));
        let seconds = -SETTLING_SECONDS * f32::from(rides || site.facing.is_some());
        self.world.turn_to(seconds);
        let shift = self.world.motion(site.deck()).shift;
        let (feet, heading) =
            (shift.to_world(site.feet), shift.rotation * site.facing.unwrap_or(heading));
        let actor = if site.facing.is_some() {
            self.catching(feet, heading, seconds)?
        } else {
            self.standing(feet, heading)
        };
        self.wait(Actor { seconds, ..actor }, -seconds)
    }

    /// Drops a character onto the lip that it would hang from at `feet`, while time stands at `seconds`.
    fn catching(&mut self, feet: Vec3, heading: Vec3, seconds: f32) -> Option<Actor> {
        let mut actor = Actor::new(Character::new(heading), feet);
        (0..self.ticks_in(SETTLING_SECONDS)).find_map(|_| {
            actor.seconds = seconds - self.dt;
            self.tick(&mut actor, Input::moving(heading), &mut None);
            actor.hanging().map(|_| actor)
        })
    }
}
