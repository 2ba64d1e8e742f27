//! Getting to a footing from the middle of a move, where no link of a map begins.

use glam::Vec3;
use player_fsm::{Character, State};

use super::{Follower, Stretch};
use crate::agent::all_round;
use crate::attempt::{Attempt, is_settled};
use crate::forecast::View;
use crate::graph::SpotId;
use crate::input_plan::InputPlan;
use crate::link_kind::LinkKind;
use crate::rehearsal::{Actor, DT, Ending, SETTLING_SECONDS, Stage};

/// For the default body: how far off a floor is sought from the air, how far below, and how far a diver swims.
const DISTANCES: [f32; 6] = [0.7, 1.5, 2.5, 3.5, 5.0, 7.0];
const DEEPEST: f32 = 30.0;
const SWIMS: [f32; 2] = [3.0, 9.0];
/// A metre down counts as this many away from the goal, since there may be no way up again.
const DROP_WEIGHT: f32 = 3.0;
/// The most tries that are rehearsed.
const MOST_TRIES: usize = 26;
const MOST_LATE_JUMPS: usize = 6;
/// How long a diver is given to come up, in seconds.
const RISING_SECONDS: f32 = 8.0;

/// Whether a route can begin where `character` is.
pub(super) fn has_footing(character: &Character) -> bool {
    is_settled(character) && !(character.state() == State::Swim && character.is_submerged())
}

impl Follower {
    /// Gives a follower that has neither a route nor a footing the stretch that leads to the best one.
    pub(super) fn recover(&mut self, actor: Actor, stage: &mut Stage) {
        if !self.route.is_empty() {
            return;
        } else if has_footing(&actor.character) {
            self.last_aim = None;
            return;
        }
        // A game's own move that cannot be steered is the game's to end.
        let is_bound = matches!(actor.character.state(), State::Custom(own) if stage.agent.routing(own).is_none());
        let is_free = !is_bound && self.trust <= 0.0;
        let Some(goal) = self.goal.or(self.last_aim).filter(|_| is_free) else { return };
        stage.set(View::Later(0.0), actor.feet, None);
        stage.dt = self.rehearsal_dt();
        match choose(actor, goal, self.last_aim, stage) {
            Some((stretch, attempt)) => {
                self.drop_route();
                (self.attempt, self.gate.is_open, self.pause) = (attempt, true, 0.0);
                self.route.push_back(stretch);
            }
            None => self.trust = SETTLING_SECONDS,
        }
        stage.dt = DT;
    }
}

/// What to do, unless it comes to a footing of itself.
fn choose(
    actor: Actor,
    goal: Vec3,
    last_aim: Option<Vec3>,
    stage: &mut Stage,
) -> Option<(Stretch, Attempt)> {
    let (agent, feet) = (stage.agent, actor.feet);
    if settled(actor, stage).is_some() {
        return None;
    }
    let cost = |place: Vec3| {
        place.distance(goal)
            + DROP_WEIGHT * (feet - place).dot(agent.up).min((goal - place).dot(agent.up)).max(0.0)
    };
    let mut tries = tries(&actor, goal, last_aim, stage);
    tries.sort_by(|a, b| cost(a.0.aim).total_cmp(&cost(b.0.aim)));
    let mut best: Option<(f32, Stretch, Attempt)> = None;
    for (input_plan, attempt) in tries.into_iter().take(MOST_TRIES) {
        let outcome = stage.play_on(
            attempt,
            &input_plan,
            actor,
            feet.dot(agent.up) - agent.sized(DEEPEST),
            |_| false,
        );
        let end = Some(outcome.actor)
            .filter(|_| outcome.ending == Ending::Done)
            .and_then(|it| settled(it, stage));
        // With nothing safe, the first try is still better than none.
        let price = end.map_or(f32::MAX, |it| {
            cost(it.feet + agent.up * it.hanging().map_or(0.0, |_| agent.tuning.body().crown))
        });
        if best.is_none_or(|it| price < it.0) {
            let [from, to] = [&actor, &outcome.actor].map(|it| stage.site_of(it));
            let stretch = Stretch {
                ends: [SpotId::MAX; 2],
                input_plan,
                from,
                to,
                end: outcome.actor.feet,
                seconds: outcome.seconds,
                is_recovery: true,
            };
            best = Some((price, stretch, attempt));
        }
        if price < cost(input_plan.aim) + agent.sized(1.0) {
            break;
        }
    }
    best.map(|it| (it.1, it.2))
}

/// The actor once it has come to a footing and stays there, if that takes no input and next to no time.
fn settled(actor: Actor, stage: &mut Stage) -> Option<Actor> {
    let mut actor = stage.wait(actor, SETTLING_SECONDS)?;
    let end = actor.seconds + RISING_SECONDS;
    while actor.character.state() == State::Swim
        && actor.character.is_submerged()
        && actor.seconds < end
    {
        actor = stage.wait(actor, SETTLING_SECONDS)?;
    }
    (has_footing(&actor.character) && stage.can_stop(&actor)).then_some(actor)
}

fn tries(
    actor: &Actor,
    goal: Vec3,
    last_aim: Option<Vec3>,
    stage: &Stage,
) -> Vec<(InputPlan, Attempt)> {
    let (agent, feet, heading) = (stage.agent, actor.feet, actor.character.heading());
    let to = |link_kind, aim| InputPlan::new(link_kind, feet, aim, agent);
    let along = |link_kind, descends: bool| {
        let rise = agent.up * agent.sized(if descends { -1.0 } else { 1.0 });
        (to(link_kind, feet + heading * 2.0 * agent.cell() + rise), Attempt::under_way(descends))
    };
    match actor.character.state() {
        State::Ladder => vec![along(LinkKind::Ladder, false), along(LinkKind::Ladder, true)],
        State::Pole => vec![along(LinkKind::Pole, true)],
        State::Rail | State::ZipLine => vec![along(LinkKind::Rail, false)],
        State::Swim => {
            let ways = all_round(heading, agent.up);
            let aims = ways.flat_map(|way| SWIMS.map(|far| feet + way * agent.sized(far)));
            aims.map(|aim| (to(LinkKind::Walk, aim), Attempt::default())).collect()
        }
        _ => {
            let link_kind =
                if agent.settings.glide.enabled { LinkKind::Glide } else { LinkKind::RunningJump };
            let floors = floors(actor, stage).into_iter();
            let leap = |link_kind, aim| {
                (
                    InputPlan { turns_into: Some(LinkKind::Drop), ..to(link_kind, aim) },
                    Attempt::under_way(false),
                )
            };
            let mut tries =
                Vec::from_iter(floors.chain(last_aim).map(|aim| leap(LinkKind::RunningJump, aim)));
            // An edge that has only just been left can still be jumped from.
            let late = tries
                .iter()
                .filter(|_| actor.character.own_velocity().dot(agent.up) <= 0.0)
                .take(MOST_LATE_JUMPS);
            let late = Vec::from_iter(late.map(|&(input_plan, mut attempt)| {
                attempt.has_left = false;
                (input_plan, attempt)
            }));
            tries.extend(late);
            tries.push(leap(link_kind, tries.first().map_or(goal, |it| it.0.aim)));
            tries
        }
    }
}

/// The floors round a body in the air that it may still come down on.
fn floors(actor: &Actor, stage: &Stage) -> Vec<Vec3> {
    let (agent, body) = (stage.agent, stage.agent.tuning.body());
    let floor = |offset: Vec3| {
        // From above any lip that it could catch.
        let (over, depth) =
            (actor.feet + offset + agent.up * 1.5 * body.crown, agent.sized(DEEPEST));
        let hit = stage
            .probes()
            .solid_ray(over, -agent.up, depth)
            .or_else(|| stage.water_under(over, depth))?;
        let range = agent.longest_leap() / 2.0
            + agent.speed(true) * (2.0 * hit.distance / agent.gravity()).sqrt() / 2.0;
        (hit.distance > 0.0
            && hit.normal.dot(agent.up) >= body.slope_cosine
            && offset.length() < range)
            .then_some(hit.point)
    };
    let ahead =
        agent.horizontal(actor.character.velocity()).normalize_or(actor.character.heading());
    let along = |(way, most): (Vec3, usize)| {
        DISTANCES.into_iter().filter_map(move |far| floor(way * agent.sized(far))).take(most)
    };
    all_round(ahead, agent.up)
        .zip([4].into_iter().chain([2; 7]))
        .flat_map(along)
        .chain(floor(Vec3::ZERO))
        .collect()
}
