//! Getting a character to a goal, by its input alone.

use std::collections::VecDeque;

use glam::Vec3;
use ledge_core::{Bounds, World};
use player_fsm::{Character, Input, State};

use crate::deed::Deed;
use crate::found::{Found, NoWay};
use crate::graph::{Link, SpotId};
use crate::map::Map;
use crate::recipe::{Attempt, Recipe, Step, is_settled};
use crate::search::Search;
use crate::survey::SCATTER;
use crate::traffic::Jam;

/// It gives up after this many failures on the way to one goal.
const MOST_FAILURES: usize = 30;
/// A leap that goes on within 35 degrees of the walk before it needs no stop.
const ONWARD_COSINE: f32 = 0.82;

/// What a follower has to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum News {
    /// It is at its goal.
    Arrived,
    /// It cannot get there. It goes as near as it can come back from.
    NoWay(NoWay),
}

impl News {
    /// `arrived` or `no_way`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Arrived => "arrived",
            Self::NoWay(_) => "no_way",
        }
    }
}

/// One part of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// What the character does.
    pub deed: Deed,
    /// Where that takes the soles.
    pub end: Vec3,
}

#[derive(Clone, Copy, Debug)]
struct Stretch {
    ends: [SpotId; 2],
    recipe: Recipe,
    end: Vec3,
    ends_hanging: bool,
    seconds: f32,
}

/// Steers one character to a goal. On each tick, call [`Follower::plan`] and then [`Follower::steer`].
#[derive(Clone, Debug)]
pub struct Follower {
    /// It looks no further than this many metres from where it is.
    pub range: f32,
    /// Whether it runs where it could walk.
    pub runs: bool,
    goal: Option<Vec3>,
    needs_plan: bool,
    /// With the edition of the map that it began in.
    search: Option<(Search, u32)>,
    route: VecDeque<Stretch>,
    leads_to_goal: bool,
    attempt: Attempt,
    failed: Vec<[SpotId; 2]>,
    jam: Option<Jam>,
    /// The seconds that it waits, to let another character by.
    pause: f32,
    /// Its route only takes it out of the way, before that pause.
    gives_way: bool,
    news: Option<News>,
}

impl Default for Follower {
    fn default() -> Self {
        Self {
            range: f32::INFINITY,
            runs: false,
            goal: None,
            needs_plan: false,
            search: None,
            route: VecDeque::new(),
            leads_to_goal: false,
            attempt: Attempt::default(),
            failed: Vec::new(),
            jam: None,
            pause: 0.0,
            gives_way: false,
            news: None,
        }
    }
}

impl Follower {
    /// Sets the place for the soles to get to. It keeps to its old route until it has the new one.
    pub fn go_to(&mut self, goal: Vec3) {
        (self.goal, self.needs_plan, self.search, self.leads_to_goal) =
            (Some(goal).filter(|it| it.is_finite()), true, None, false);
        self.failed.clear();
    }

    /// Forgets its goal. It finishes a leap that it is in.
    pub fn stop(&mut self) {
        (self.goal, self.search, self.leads_to_goal) = (None, None, false);
        self.route.truncate(usize::from(self.is_committed()));
    }

    /// Drops its route, and finds another to the same goal. Call it after a teleport, and before it is
    /// given another map.
    pub fn plan_again(&mut self) {
        self.drop_route();
        self.jam = None;
        self.failed.clear();
    }

    /// Where it is going, until it is there or as near as it gets.
    pub fn goal(&self) -> Option<Vec3> {
        self.goal
    }

    /// Whether a search is under way.
    pub fn is_planning(&self) -> bool {
        self.search.is_some()
    }

    /// What is left of its route.
    pub fn route(&self) -> impl Iterator<Item = Leg> {
        self.route.iter().map(|it| Leg { deed: it.recipe.name(), end: it.end })
    }

    /// What has happened since the last call.
    pub fn take_news(&mut self) -> Option<News> {
        self.news.take()
    }

    /// Searches, if it needs to, for about `budget` rehearsed ticks. It stops between tasks, and so may
    /// run over by up to a thousand. Returns how many it took.
    pub fn plan(
        &mut self,
        map: &mut Map,
        world: &mut dyn World,
        character: &Character,
        feet: Vec3,
        budget: u32,
    ) -> u32 {
        let Some(goal) =
            self.goal.filter(|_| feet.is_finite() && !self.gives_way && self.pause <= 0.0)
        else {
            return 0;
        };
        if let Some(jam) = self.jam.take() {
            return self.resolve(&jam, map, world);
        }
        self.needs_plan |= self.search.take_if(|search| search.1 != map.edition).is_some();
        if self.needs_plan
            && is_settled(character)
            && !character.is_cornering()
            && !self.is_committed()
        {
            let hanging = Some(character).filter(|it| it.state() == State::Hang);
            let start = map.graph.find_or_add(&map.agent, feet, hanging);
            (self.search, self.needs_plan) =
                (Some((Search::new(start, Some(goal), self.range), map.edition)), false);
            // It may walk on meanwhile, and must not leap away from where the new route starts.
            self.route.truncate(usize::from(
                self.route.front().is_some_and(|it| it.recipe.deed == Deed::Walk),
            ));
        }
        let Some((search, _)) = &mut self.search else { return 0 };
        let (graph, mut stage) = map.open(world);
        let (found, ticks, start) =
            (search.work(graph, &mut stage, budget, &self.failed), stage.ticks, search.start);
        found.into_iter().for_each(|found| self.adopt(map, start, found, feet));
        ticks
    }

    fn adopt(&mut self, map: &Map, start: SpotId, found: Found, feet: Vec3) {
        self.route = found.links.iter().map(|(from, link)| Stretch::of(map, *from, link)).collect();
        (self.search, self.attempt, self.leads_to_goal) =
            (None, Attempt::default(), found.no_way.is_none());
        self.news = found.no_way.map(News::NoWay).or(self.news);
        self.lead_in(map, start, feet);
    }

    /// Walks to the spot that the route goes on from, unless it goes on by a walk from near there.
    fn lead_in(&mut self, map: &Map, id: SpotId, feet: Vec3) {
        let (Some(spot), Some(next)) = (map.graph.spots.get(id), self.route.front()) else {
            return;
        };
        let (far, walks_on) =
            (map.agent.level(spot.feet - feet).length(), next.recipe.deed.is_stride());
        if spot.hanging.is_none()
            && far > map.agent.sized(0.15)
            && (!walks_on || !self.failed.is_empty())
        {
            let deed = if next.recipe.deed == Deed::Crouch { Deed::Crouch } else { Deed::Walk };
            self.route.push_front(Stretch::stride(
                map,
                id,
                Recipe::new(deed, feet, spot.feet, &map.agent),
            ));
        }
    }

    /// Whether it is in the middle of something other than a walk.
    fn is_committed(&self) -> bool {
        self.route.front().is_some_and(|it| {
            !it.recipe.deed.is_stride()
                && it.recipe.deed != Deed::Shimmy
                && self.attempt.seconds > 0.0
        })
    }

    /// The input for the coming tick, of a `character` whose soles are at `feet`.
    pub fn steer(&mut self, map: &Map, character: &Character, feet: Vec3, dt: f32) -> Input {
        self.gives_way &= !self.route.is_empty();
        if self.pause > 0.0 && !self.gives_way {
            self.pause -= dt;
            return Input::default();
        }
        while let Some(&stretch) = self.route.front() {
            let (agent, next) = (&map.agent, self.route.get(1).map(|it| it.recipe));
            self.attempt.passes = next.is_some_and(|it| {
                it.way.dot(stretch.recipe.way)
                    > if it.deed.is_stride() { 0.0 } else { ONWARD_COSINE }
                    && it.deed != Deed::Lower
            });
            self.attempt.crosses_cracks = true;
            self.attempt.runs =
                self.runs && agent.level(stretch.end - feet).length() > 3.0 * agent.cell();
            let is_late = self.attempt.seconds > 2.0 * stretch.seconds + 2.0;
            match self.attempt.step(&stretch.recipe, agent, character, feet, dt) {
                Step::Go(input) if !is_late => return input,
                Step::Done if stretch.has_ended(map, character, feet) => {
                    self.advance(map, &stretch, feet)
                }
                _ if self.gives_way => self.drop_route(),
                Step::Done => self.fail(&stretch),
                _ => {
                    self.fail(&stretch);
                    self.jam = Some(Jam { recipe: stretch.recipe, feet });
                }
            }
        }
        let is_over = !self.needs_plan && self.search.is_none() && self.goal.take().is_some();
        if is_over && self.leads_to_goal {
            self.news = Some(News::Arrived);
        }
        Input::default()
    }

    fn advance(&mut self, map: &Map, done: &Stretch, feet: Vec3) {
        self.route.pop_front();
        self.attempt = Attempt::default();
        if self.needs_plan && !done.recipe.deed.is_stride() {
            self.route.clear();
        }
        if !done.recipe.deed.is_stride() {
            self.lead_in(map, done.ends[1], feet);
        }
    }

    fn drop_route(&mut self) {
        (self.attempt, self.needs_plan, self.search, self.leads_to_goal) =
            (Attempt::default(), true, None, false);
        self.route.clear();
    }

    /// Gives way to another character, or else has the map looked at again.
    fn resolve(&mut self, jam: &Jam, map: &mut Map, world: &mut dyn World) -> u32 {
        let (_, mut stage) = map.open(world);
        let is_traffic = jam.is_of_characters(&mut stage);
        let retreat = is_traffic.then(|| jam.retreat(&mut stage)).flatten();
        let ticks = stage.ticks;
        if !is_traffic {
            map.forget(&Bounds::between(jam.feet, jam.feet).inflated(map.agent.cell()));
        }
        self.route.extend(retreat.map(|recipe| Stretch::stride(map, SpotId::MAX, recipe)));
        (self.pause, self.gives_way) = (jam.pause(self.failed.len()), retreat.is_some());
        ticks
    }

    fn fail(&mut self, stretch: &Stretch) {
        self.failed.push(stretch.ends);
        self.drop_route();
        if self.failed.len() > MOST_FAILURES && self.goal.take().is_some() {
            self.news = Some(News::NoWay(NoWay::Stuck));
        }
    }
}

impl Stretch {
    fn of(map: &Map, from: SpotId, link: &Link) -> Self {
        let spot = &map.graph.spots[link.to];
        Self {
            ends: [from, link.to],
            recipe: link.recipe,
            end: if link.recipe.deed.is_stride() { link.recipe.aim } else { spot.feet },
            ends_hanging: spot.hanging.is_some(),
            seconds: link.seconds,
        }
    }

    /// One that is no link of the map.
    fn stride(map: &Map, near: SpotId, recipe: Recipe) -> Self {
        let seconds = recipe.take_off.distance(recipe.aim) / map.agent.speed(false);
        Self { ends: [near; 2], recipe, end: recipe.aim, ends_hanging: false, seconds }
    }

    fn has_ended(&self, map: &Map, character: &Character, feet: Vec3) -> bool {
        let (agent, offset) = (&map.agent, self.end - feet);
        let slack = if character.state() == State::Swim {
            2.0 * agent.tuning.body().crown
        } else {
            1.5 * agent.cell()
        };
        (character.state() == State::Hang) == self.ends_hanging
            && offset.dot(agent.up).abs() < slack
            && agent.level(offset).length() < 1.5 * agent.sized(SCATTER)
    }
}
