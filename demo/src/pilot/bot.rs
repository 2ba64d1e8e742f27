//! A player that follows the level's waypoints, through the ordinary input struct.

use super::{Deed, Waypoint};
use crate::prelude::*;
use crate::scripts::{News, Referee, nodes_with, place_of};

/// A step that takes longer than this has failed.
const PATIENCE_SECONDS: f32 = 30.0;
const ARRIVAL_RADIUS: f32 = 0.3;
const BESIDE_RADIUS: f32 = 0.5;
/// It lets a grab settle for this long, as a person would.
const SETTLE_SECONDS: f32 = 0.25;

/// The tour's player.
#[derive(Debug)]
pub struct Bot {
    steps: Vec<(Handle<Node>, Deed)>,
    next: usize,
    attempt: Attempt,
    /// The states used since the last checkpoint, in order of first use.
    states: Vec<State>,
}

/// What has happened in the present step.
#[derive(Debug, Default)]
struct Attempt {
    began: f32,
    has_left: bool,
    air_moves: u8,
    kicks: u8,
}

impl Bot {
    /// A bot for the waypoints in `graph`.
    pub fn new(graph: &Graph) -> Self {
        let mut steps: Vec<_> = nodes_with::<Waypoint>(graph).collect();
        steps.sort_by_key(|(_, waypoint)| waypoint.order);
        let steps = steps.into_iter().map(|(node, waypoint)| (node, waypoint.deed)).collect();
        Self { steps, next: 0, attempt: Attempt::default(), states: Vec::new() }
    }

    /// Skips to the step whose waypoint is nearest to `place`.
    pub fn skip_to(&mut self, graph: &Graph, place: Vec3) {
        let far = |step: usize| place_of(graph, self.steps[step].0).distance(place);
        self.next = (0..self.steps.len()).min_by(|&a, &b| far(a).total_cmp(&far(b))).unwrap_or(0);
    }

    /// Prints a line for a checkpoint that has just been reached.
    pub fn narrate(&mut self, character: &Character, referee: &Referee) {
        if referee.run().ticks > 0 && !self.states.contains(&character.state()) {
            self.states.push(character.state());
        }
        for news in &referee.run().news {
            if let News::Reached(title) | News::Finished(title) = news {
                let states: Vec<_> = self.states.drain(..).map(State::name).collect();
                super::tell(format_args!(
                    "{:6.1} s  {title:<18} {}",
                    referee.run().seconds,
                    states.join(", ")
                ));
            }
        }
    }

    /// The input for the next tick.
    ///
    /// # Errors
    /// Why the tour cannot go on.
    pub fn steer(
        &mut self,
        graph: &Graph,
        body: Handle<Node>,
        character: &Character,
        referee: &Referee,
    ) -> Result<Input, String> {
        let (feet, run) = (place_of(graph, body), referee.run());
        let &(waypoint, deed) =
            self.steps.get(self.next).ok_or("the waypoints end before the level does")?;
        let seconds = run.seconds - self.attempt.began;
        if run.falls > 0 || seconds > PATIENCE_SECONDS {
            let fate = if run.falls > 0 { "fell" } else { "is stuck" };
            let refusal =
                character.refusal().map(|refusal| format!(": {refusal}")).unwrap_or_default();
            return Err(format!(
                "the bot {fate} on its way to \"{}\" ({deed:?}), at {feet:.1}{refusal}",
                graph[waypoint].name()
            ));
        }
        let input = self.attempt.act(deed, character, place_of(graph, waypoint) - feet, seconds);
        input.map(Ok).unwrap_or_else(|| {
            // The next step begins in this very tick, which at a low rate is a long way.
            self.next += 1;
            self.attempt = Attempt { began: run.seconds, ..Attempt::default() };
            self.steer(graph, body, character, referee)
        })
    }
}

impl Attempt {
    /// The input for `deed`, or `None` once it is done. `offset` leads to its waypoint.
    fn act(
        &mut self,
        deed: Deed,
        character: &Character,
        offset: Vec3,
        seconds: f32,
    ) -> Option<Input> {
        let (state, level) = (character.state(), offset.with_y(0.0));
        let is_hanging = state == State::Hang;
        let is_settled = character.is_grounded() && state != State::Dash || is_hanging;
        let mut input = Input::moving((level * 2.0).clamp_length_max(1.0));
        if is_hanging && !self.has_left && seconds < SETTLE_SECONDS {
            return Some(Input::default());
        }
        let is_done = match deed {
            Deed::Walk | Deed::Run | Deed::Crawl => {
                (input.run, input.crouch) = (deed == Deed::Run, deed == Deed::Crawl);
                input.movement = level.normalize_or_zero();
                level.length() < ARRIVAL_RADIUS && (character.is_grounded() || state == State::Swim)
            }
            Deed::Scale => {
                input.ascend = 1.0;
                offset.y < 0.1 && (character.is_grounded() || state == State::Pole)
            }
            Deed::PickUp | Deed::PutDown => {
                let is_near = level.length() < 3.0 * ARRIVAL_RADIUS + BESIDE_RADIUS;
                input.movement *= 0.4 * f32::from(deed == Deed::PickUp);
                input.carry = (is_near || deed == Deed::PutDown) && !character.input().carry;
                character.load().is_some() == (deed == Deed::PickUp)
            }
            Deed::Await => {
                input.movement = Vec3::ZERO;
                offset.length() < BESIDE_RADIUS + if is_hanging { 0.3 } else { 0.0 }
            }
            Deed::ShimmyRight => {
                input.shimmy = 1.0;
                level.length() < ARRIVAL_RADIUS
            }
            Deed::Climb => {
                (input.movement, input.climb) = (Vec3::ZERO, is_hanging);
                character.is_grounded()
            }
            Deed::Chimney => {
                self.kicks += character
                    .latest_events()
                    .iter()
                    .filter(|event| {
                        matches!(event, Event::Jumped(fyrox_adapter::player_fsm::JumpKind::Wall))
                    })
                    .count() as u8;
                input.movement =
                    if self.kicks == 0 { level.normalize_or_zero() } else { character.heading() };
                let has_foothold = state == State::WallSlide || is_settled;
                input.jump = state == State::Jump || has_foothold && !character.input().jump;
                // The last kick may clear the lip.
                is_hanging || is_settled && offset.y < -BESIDE_RADIUS
            }
            Deed::Jump
            | Deed::Glide
            | Deed::DoubleJump
            | Deed::LongJump
            | Deed::HopUp
            | Deed::HopRight
            | Deed::HopBack => {
                self.fly(deed, character, &mut input);
                self.has_left && is_settled
            }
        };
        // Only now, so that a jump that begins just past an edge is still pressed.
        self.has_left |= !is_settled;
        (!is_done).then_some(input)
    }

    fn fly(&mut self, deed: Deed, character: &Character, input: &mut Input) {
        let state = character.state();
        input.jump = !self.has_left || state == State::Jump;
        input.run = deed == Deed::LongJump;
        input.glide = deed == Deed::Glide;
        input.shimmy = f32::from(deed == Deed::HopRight);
        if state == State::Hang && deed == Deed::HopUp {
            input.movement = Vec3::ZERO;
        }
        let air_moves = match deed {
            Deed::DoubleJump => 1,
            Deed::LongJump => 3,
            _ => 0,
        };
        // Each air move waits for the top of the one before.
        let is_past_top = self.has_left && state == State::Fall && !character.input().jump;
        if is_past_top && self.air_moves < air_moves {
            *[&mut input.jump, &mut input.spin, &mut input.dash][usize::from(self.air_moves)] =
                true;
            self.air_moves += 1;
        }
    }
}
