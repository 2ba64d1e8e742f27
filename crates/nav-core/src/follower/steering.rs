//! The part of a follower's tick that turns its route into input.

use glam::Vec3;
use player_fsm::{Character, Input, State};

use super::{Follower, Jam, News, Stretch};
use crate::agent::Agent;
use crate::attempt::{Attempt, Step};
use crate::found::NoWay;
use crate::link_kind::LinkKind;
use crate::map::Map;
use crate::site::{Base, Site};

/// It gives up after this many failures on the way to one goal.
const MOST_FAILURES: usize = 30;
/// A leap that goes on within 35 degrees of the walk before it needs no stop.
const ONWARD_COSINE: f32 = 0.82;
/// On ice, nor does a bend of under 8 degrees.
const ICY_COSINE: f32 = 0.99;
const ICY_SLIP: f32 = 0.4;
/// How far a goal may have moved and still be got to, for the default body.
const NEAR_ENOUGH: f32 = 0.2;
/// One that runs walks this last part of a stretch, for the default body.
const WALK_UP: f32 = 2.0;

impl Follower {
    /// The input for the coming tick, of a `character` whose soles are at `feet`.
    pub fn steer(&mut self, map: &Map, character: &Character, feet: Vec3, dt: f32) -> Input {
        self.gives_way &= !self.route.is_empty();
        (self.dt, self.plan_age, self.trust) = (dt, self.plan_age + dt, self.trust - dt);
        if let Some(it) = &mut self.doubted {
            *it += dt;
        }
        if self.is_rooted(character) || (self.pause > 0.0 && !self.gives_way) {
            self.pause -= dt;
            return self.tread_water(map, character, feet);
        }
        for stretch in self.route.iter_mut().filter(|it| it.to.deck().is_some()) {
            stretch.end = stretch.to.feet_now(&map.fleet);
        }
        while let Some(&stretch) = self.route.front() {
            if let Some(input) = self.follow(map, &stretch, character, feet, dt) {
                self.last_aim = Some(stretch.end);
                return input;
            }
        }
        let is_left_behind = self.drift.length() > map.agent.sized(NEAR_ENOUGH);
        self.needs_plan |= is_left_behind && self.leads_to_goal && self.search.is_none();
        let is_over = !self.needs_plan && self.search.is_none() && self.goal.take().is_some();
        if is_over && self.leads_to_goal {
            self.news = Some(News::Arrived);
        }
        self.tread_water(map, character, feet)
    }

    /// The input that keeps it where it is while it waits, which in a current is not none.
    fn tread_water(&mut self, map: &Map, character: &Character, feet: Vec3) -> Input {
        if self.goal.is_none() || character.state() != State::Swim {
            return Input::default();
        }
        let speed = map.agent.tuning.swim_speed().max(f32::EPSILON);
        let current = map.agent.horizontal(character.velocity() - character.own_velocity());
        self.last_aim = Some(feet);
        Input::moving(
            (-current / speed).clamp_length_max(1.0) * f32::from(current.length() > speed / 10.0),
        )
    }

    /// The input for the first `stretch`, unless that is over.
    fn follow(
        &mut self,
        map: &Map,
        stretch: &Stretch,
        character: &Character,
        feet: Vec3,
        dt: f32,
    ) -> Option<Input> {
        if stretch.needs_check() && !self.gate.is_open {
            if self.gate.wait(stretch, &map.fleet, dt) {
                return Some(self.tread_water(map, character, feet));
            }
            self.fail(stretch);
            return None;
        }
        let own = self.agent.clone();
        let agent = own.as_deref().unwrap_or(&map.agent);
        self.attempt = self.attempt_at(stretch, agent, feet);
        let slowness = (map.agent.speed(false) / agent.speed(false)).max(1.0)
            / (1.0 - self.attempt.slip).sqrt();
        let is_late = self.attempt.seconds > slowness * (2.0 * stretch.seconds + 2.0);
        let cue = stretch.input_plan.cue(agent, |deck| map.fleet.motion_now(deck));
        match self.attempt.step(&cue, agent, character, feet, dt) {
            Step::Go(input) if !is_late => return Some(input),
            Step::Done if stretch.has_ended(agent, character, stretch.end - feet) => {
                self.advance(map, stretch, feet)
            }
            _ if self.gives_way || stretch.is_recovery => self.drop_route(),
            Step::Done => self.fail(stretch),
            _ => {
                self.fail(stretch);
                let is_firm = matches!(stretch.from.base, Base::Firm | Base::Movable)
                    && !stretch.input_plan.is_timed;
                self.jam = is_firm.then_some(Jam { input_plan: stretch.input_plan, feet });
            }
        }
        None
    }

    /// Its attempt at the first `stretch`, as that stands for the coming tick.
    pub(super) fn attempt_at(&self, stretch: &Stretch, agent: &Agent, feet: Vec3) -> Attempt {
        let mut attempt = self.attempt;
        attempt.passes = self.leads_on()
            && (!self.route[1].needs_check() || self.gate.is_next_open == Some(true));
        attempt.crosses_cracks = true;
        let next =
            self.route.get(1).filter(|it| attempt.passes && it.input_plan.link_kind.is_stride());
        attempt.slip = next.map_or(0.0, Stretch::slip).max(stretch.slip());
        attempt.run_out =
            next.filter(|_| attempt.slip > 0.0).map(|it| it.end.distance(stretch.end));
        // The pace must stay as it was rehearsed.
        if self.gate.is_next_open != Some(true) {
            attempt.runs = self.runs
                && stretch.is_casual()
                && agent.horizontal(stretch.end - feet).length() > agent.sized(WALK_UP);
        }
        attempt
    }

    /// Whether the second stretch goes on so nearly straight that the first needs no stop.
    pub(super) fn leads_on(&self) -> bool {
        let (Some(first), Some(next)) = (self.route.front(), self.route.get(1)) else {
            return false;
        };
        let (is_icy, [first, next]) =
            (first.slip().max(next.slip()) > ICY_SLIP, [first.input_plan, next.input_plan]);
        let least = if next.link_kind.is_stride() { 0.0 } else { ONWARD_COSINE };
        next.way.dot(first.way) > if is_icy { ICY_COSINE } else { least }
            && next.link_kind != LinkKind::Lower
            && (next.link_kind.is_stride() || !is_icy)
            && !next.is_timed
            && !first.is_timed
    }

    fn advance(&mut self, map: &Map, done: &Stretch, feet: Vec3) {
        self.route.pop_front();
        (self.attempt, self.gate) = (Attempt::default(), self.gate.next());
        if done.is_casual() {
            return;
        }
        if self.needs_plan && !done.to.is_frail() {
            self.route.clear();
        }
        self.lead_in(map, done.to, feet);
    }

    /// Walks to the `site` that the route goes on from, unless it goes on by a walk from near there.
    pub(super) fn lead_in(&mut self, map: &Map, site: Site, feet: Vec3) {
        let Some(next) = self.route.front() else { return };
        let walks_on = next.is_casual() && self.failed.is_empty();
        let link_kind = if next.input_plan.link_kind == LinkKind::Crouch {
            LinkKind::Crouch
        } else {
            LinkKind::Walk
        };
        let walk = Stretch::stride(map, link_kind, feet, site);
        if site.facing.is_none()
            && !walks_on
            && map.agent.horizontal(walk.end - feet).length() > map.agent.sized(0.15)
        {
            self.route.push_front(walk);
        }
    }

    pub(super) fn fail(&mut self, stretch: &Stretch) {
        self.failed.push(stretch.ends);
        self.trust = 0.0;
        self.drop_route();
        if self.failed.len() > MOST_FAILURES && self.goal.take().is_some() {
            self.news = Some(News::NoWay(NoWay::Stuck));
        }
    }
}
