//! A character that finds its own way.

mod survey;

use gameplay_core::lookout::Lookout;
use ledge_core::collision::QueryCache;
use nav_core::{Agenda, Agent, Budget, Confines, Errands, Kind, Leg, Map, News};
use survey::Survey;

use crate::prelude::*;
use crate::{Character, CharacterInput};

/// Drives its character to a point, after an entity, or round a patrol, in that order. It needs nothing baked or marked.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default)]
#[require(Character)]
pub struct Follower {
    /// The entity to keep up with.
    #[entities]
    pub target: Option<Entity>,
    /// It stops this far from that.
    pub distance: f32,
    /// Left behind with no route, it appears just behind that.
    pub catches_up: bool,
    /// Points in the world to go round, for ever.
    pub patrol: Vec<Vec3>,
    /// How long it waits at each.
    pub pause_seconds: f32,
    /// It runs where it could walk.
    pub runs: bool,
    /// How far from itself it looks for a route. To find that there is none takes all that area.
    pub range: f32,
    #[reflect(ignore)]
    live: Live,
}

#[derive(Clone, Debug, Default)]
struct Live {
    pilot: nav_core::Follower,
    errands: Errands,
    agenda: Agenda,
    /// The number of its map.
    atlas: Option<u64>,
    is_steering: bool,
}

/// A [`Follower`] has arrived, or has found no way.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct FollowerNews {
    /// The follower.
    pub entity: Entity,
    /// Which.
    pub news: News,
}

/// Tells followers to try a way from this entity to another. If it works, it counts as half as long as it is.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component)]
#[require(Transform)]
pub struct RouteLink {
    /// Where the soles are to end.
    #[entities]
    pub to: Entity,
    /// The name of a move that is not built in. With none, the way is a jump.
    pub by: Option<String>,
}

/// The maps of all followers. Those of one kind share one.
#[derive(Resource, Debug)]
pub struct Routes {
    /// How many ticks all followers together may rehearse in one.
    pub budget: u32,
    shares: Budget,
    atlases: Vec<(u64, Map, Lookout)>,
    count: u64,
    cache: QueryCache,
}

impl Default for Routes {
    fn default() -> Self {
        Self { budget: 300, shares: default(), atlases: Vec::new(), count: 0, cache: default() }
    }
}

impl Default for Follower {
    fn default() -> Self {
        Self {
            target: None,
            distance: 2.0,
            catches_up: false,
            patrol: Vec::new(),
            pause_seconds: 1.0,
            runs: false,
            range: 50.0,
            live: default(),
        }
    }
}

impl Follower {
    /// One that runs after a `target`, and is never left behind.
    pub fn companion(target: Entity) -> Self {
        Self { target: Some(target), catches_up: true, runs: true, range: 20.0, ..default() }
    }

    /// Sends it to a `goal`, or with `None` back to its target or its patrol.
    pub fn go_to(&mut self, goal: impl Into<Option<Vec3>>) {
        self.live.agenda.goal = goal.into().filter(|it| it.is_finite()).map(Vec3::to_core);
        self.live.errands.begin_again();
    }

    /// What is left of its route.
    pub fn route(&self) -> impl Iterator<Item = Leg> {
        self.live.pilot.route()
    }
}

impl Live {
    /// Keeps the pilot up to date with its character. Between searches, it takes a map for that, and returns its index.
    fn choose_atlas(
        &mut self,
        routes: &mut Routes,
        character: &Character,
        is_holding: bool,
        survey: &Survey,
    ) -> usize {
        let kind = Kind::of(
            character,
            is_holding,
            character.lane().map_or(Confines::Free, Confines::Plane),
        );
        let agent = self.pilot.keep_up_with(kind, character);
        let own = routes.atlases.iter().position(|it| Some(it.0) == self.atlas);
        let index = own
            .filter(|&it| self.pilot.can_keep(&routes.atlases[it].1))
            .or_else(|| {
                let other = routes.atlases.iter().position(|it| self.pilot.is_suited_by(&it.1));
                other.inspect(|_| self.pilot.plan_again())
            })
            .unwrap_or_else(|| {
                let (map, lookout) = match own.map(|it| routes.atlases[it].clone()) {
                    Some((_, mut map, lookout)) => {
                        map.retune(Agent::clone(&agent));
                        (map, lookout)
                    }
                    None => Lookout::begin(Agent::clone(&agent), survey),
                };
                routes.count += 1;
                routes.atlases.push((routes.count, map, lookout));
                routes.atlases.len() - 1
            });
        self.atlas = Some(routes.atlases[index].0);
        index
    }
}

pub(crate) fn drive(
    (mut commands, survey, clock, mut routes): (Commands, Survey, Clock, ResMut<Routes>),
    mut followers: Query<(Entity, &mut Follower, &mut CharacterInput)>,
    mut characters: Query<&mut Character>,
) {
    let routes = &mut *routes;
    routes.atlases.retain(|atlas| followers.iter().any(|it| it.1.live.atlas == Some(atlas.0)));
    for (_, map, lookout) in &mut routes.atlases {
        lookout.update(map, &survey, clock.dt());
    }
    for (entity, mut follower, mut input) in &mut followers {
        let Some(character) = characters
            .get(entity)
            .ok()
            .filter(|it| it.command().is_some() && it.time_scale() > 0.0)
        else {
            continue;
        };
        let Follower { target, distance, catches_up, patrol, pause_seconds, runs, range, live } =
            &mut *follower;
        let (feet, core, dt) =
            (character.feet(), character.character(), clock.dt() * character.time_scale());
        let leader = target.filter(|_| live.agenda.goal.is_none()).and_then(|it| {
            Some((
                survey.places.get(it).ok()?.translation().to_core(),
                characters.get(it).ok().map(|it| it.character()),
            ))
        });
        match leader {
            Some(leader) => live.errands.keep_up(&mut live.pilot, feet, leader, *distance, dt),
            None => live.errands.run(&mut live.pilot, &mut live.agenda, patrol, *pause_seconds, dt),
        }
        if character.has_just_appeared() && live.is_steering {
            live.pilot.plan_again();
        }
        let index = live.choose_atlas(routes, character, input.holding, &survey);
        let (map, pilot) = (&mut routes.atlases[index].1, &mut live.pilot);
        (pilot.range, pilot.runs) = (*range, *runs);
        routes.shares.enter(pilot, routes.budget);
        routes.shares.spend(pilot, |pilot, ticks| {
            pilot.plan(
                map,
                &mut survey.level.scenery(entity, Some(&routes.cache)),
                core,
                feet,
                ticks,
            )
        });
        let (steered, is_steering, news) =
            (pilot.steer(map, core, feet, dt), pilot.is_steering(), pilot.take_news());
        if std::mem::replace(&mut live.is_steering, is_steering) || is_steering {
            input.take(steered);
        }
        if let Some(news) = news {
            commands.trigger(FollowerNews { entity, news });
        }
        if let Some((feet, heading)) = leader
            .filter(|_| *catches_up)
            .and_then(|it| live.errands.catch_up(pilot, news, feet, it.0))
            && let Ok(mut character) = characters.get_mut(entity)
        {
            character.teleport(feet.to_bevy(), heading.to_bevy());
        }
    }
}
