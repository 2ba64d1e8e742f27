//! A player that is given the level's goals, and finds its own way to each.

use fyrox_adapter::nav_core::{self, Follower};
use fyrox_adapter::parkour_moves::Push;
use fyrox_adapter::player_fsm::settings::Tunable;
use fyrox_adapter::{SceneMap, scenery_of};

use super::{Deed, Waypoint};
use crate::prelude::*;
use crate::scripts::{News, Referee, nodes_with};

/// A goal that takes longer than this has failed.
const PATIENCE_SECONDS: f32 = 120.0;
/// The ticks that it rehearses in a second of play, and how far from itself it looks, in metres.
const BUDGET: f32 = 400_000.0;
const RANGE: f32 = 60.0;
/// It reaches for a load from this near, and goes up to it at this share of its speed.
const REACH: f32 = 1.4;
const CAUTION: f32 = 0.4;
/// How long it lets a load lie, before it counts on that as a step.
const SETTLE_SECONDS: f32 = 2.0;

/// The tour's player.
#[derive(Debug)]
pub struct Bot {
    goals: Vec<(Handle<Node>, Deed)>,
    next: usize,
    /// When it set out for that goal, if it has.
    began: Option<f32>,
    follower: Follower,
    scene: Option<SceneMap>,
    /// The states used since the last checkpoint, in order of first use.
    states: Vec<String>,
    /// Others may be in its way or take the floor from under it, so it tries again when it fails.
    is_persistent: bool,
}

impl Bot {
    /// A bot for the waypoints in `graph`.
    pub fn new(graph: &Graph, is_persistent: bool) -> Self {
        let mut goals =
            Vec::from_iter(nodes_with::<Waypoint>(graph).filter(|it| it.1.deed.is_goal()));
        goals.sort_by_key(|(_, waypoint)| waypoint.order);
        let goals = goals.into_iter().map(|(node, waypoint)| (node, waypoint.deed)).collect();
        let mut follower = Follower::default();
        follower.range = RANGE;
        Self {
            goals,
            next: 0,
            began: None,
            follower,
            scene: None,
            states: Vec::new(),
            is_persistent,
        }
    }

    /// Skips to the goal that is nearest to `place`.
    pub fn skip_to(&mut self, graph: &Graph, place: Vec3) {
        let far = |goal: usize| world_position(graph, self.goals[goal].0).distance(place);
        self.next = (0..self.goals.len()).min_by(|&a, &b| far(a).total_cmp(&far(b))).unwrap_or(0);
    }

    /// Prints a line for a checkpoint that has just been reached.
    pub fn narrate(&mut self, character: &Character, referee: &Referee) {
        if referee.run().ticks > 0 && !self.states.iter().any(|it| it == character.move_name()) {
            self.states.push(character.move_name().to_owned());
        }
        for news in &referee.run().news {
            if let News::Reached(title) | News::Finished(title) = news {
                let states = std::mem::take(&mut self.states);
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
        let (feet, run) = (world_position(graph, body), referee.run());
        if self.is_persistent && character.was_teleported() {
            self.skip_to(graph, feet);
            self.began = None;
        }
        let &(waypoint, deed) =
            self.goals.get(self.next).ok_or("the waypoints end before the level does")?;
        let place = world_position(graph, waypoint);
        if self.began.is_none() && !matches!(deed, Deed::PickUp | Deed::PutDown | Deed::Push) {
            self.follower.go_to(place);
        }
        let seconds = run.seconds - *self.began.get_or_insert(run.seconds);
        let mut input = self.follow(graph, body, character, run.dt);
        let news = self.follower.take_news();
        let fate = match news {
            Some(nav_core::News::NoWay(why)) if !self.is_persistent => {
                Some(format!("gave up ({why})"))
            }
            _ if run.falls > 0 && !self.is_persistent => Some("fell".to_owned()),
            _ => (seconds > PATIENCE_SECONDS).then(|| "is stuck".to_owned()),
        };
        if let Some(fate) = fate {
            return Err(format!(
                "the bot {fate} on its way to \"{}\", at {feet:.1}",
                graph[waypoint].name()
            ));
        }
        let (is_laden, offset) = (character.load().is_some(), (place - feet).with_y(0.0));
        let is_done = match deed {
            Deed::PickUp => {
                input.movement = offset.normalize_or_zero() * CAUTION;
                input.carry = offset.length() < REACH && !is_laden && !character.input().carry;
                is_laden
            }
            Deed::PutDown => {
                input.carry = is_laden && !character.input().carry;
                !is_laden && seconds > SETTLE_SECONDS
            }
            Deed::Push => {
                let (is_pushing, is_there) =
                    (character.move_name() == Push::NAME, offset.length() < REACH / 4.0);
                input.movement = offset.normalize_or_zero() * f32::from(!is_there);
                input.carry = is_pushing == is_there && !character.input().carry;
                self.began = self.began.filter(|_| !(is_pushing && is_there));
                is_there && !is_pushing && seconds > SETTLE_SECONDS / 2.0
            }
            _ if matches!(news, Some(nav_core::News::NoWay(_))) => {
                self.follower.go_to(place);
                false
            }
            _ => news.is_some(),
        };
        if is_done {
            (self.next, self.began) = (self.next + 1, None);
        }
        Ok(input)
    }

    /// What the follower makes of a tick of `dt`.
    fn follow(
        &mut self,
        graph: &Graph,
        body: Handle<Node>,
        character: &Character,
        dt: f32,
    ) -> Input {
        if self.scene.is_none() && character.command().is_some() {
            self.scene = SceneMap::new(graph, body);
        }
        if self.scene.as_mut().is_some_and(|it| it.retune(graph, body)) {
            self.follower.plan_again();
        }
        let Some((scene, core)) = self.scene.as_mut().zip(character.core()) else {
            return Input::default();
        };
        let (feet, mut world) = (world_position(graph, body), scenery_of(graph, body));
        scene.update(graph, dt);
        self.follower.plan(&mut scene.map, &mut world, core, feet, (BUDGET * dt) as u32);
        self.follower.steer(&scene.map, core, feet, dt)
    }
}
