//! Ways on from where a stride ends: drops, jumps, vaults and ladders.

use glam::Vec3;
use player_fsm::{Character, State};

use super::{Survey, Task};
use crate::deed::Deed;
use crate::graph::Link;
use crate::recipe::Recipe;
use crate::rehearsal::{DT, Ending, Outcome};

/// For the default body: the longest drop, how far onto a floor a leap aims, and how far from the
/// rehearsed start it must still work.
pub(super) const LONGEST_DROP: f32 = 12.0;
const AIM_INSET: f32 = 0.6;
const MARGIN: f32 = 0.12;
/// How far from the foot of a fence a leap over it aims.
const PAST_A_FENCE: f32 = 1.6;
/// How far above the soles of a hang a leap at its lip aims.
const CATCH_RISE: f32 = 0.5;
/// How far from the rehearsed end it may then land.
pub(crate) const SCATTER: f32 = 1.0;
const MOST_FLOORS: usize = 4;
/// What any leap costs beyond its time, so that a walk wins where it is nearly as quick.
const RISK_SECONDS: f32 = 0.4;

impl Survey<'_, '_> {
    pub(super) fn look(&mut self, way: Vec3, take_off: Vec3, is_at_wall: bool) {
        let (agent, feet) = (self.stage.agent, self.feet());
        let (crown, height) = (agent.tuning.body().crown, feet.dot(agent.up));
        let range = if is_at_wall { agent.sized(2.5) } else { agent.longest_leap() };
        let recipe = |deed, aim| Recipe { way, take_off, ..Recipe::new(deed, feet, aim, agent) };
        let floors = self.floors(take_off, way, range);
        for &aim in &floors {
            let rise = (aim - feet).dot(agent.up);
            // The rays can miss a thin fence, and take the floors on its two sides for one.
            let is_past_fence = is_at_wall && rise.abs() < agent.tuning.body().step_height;
            let short = (agent.sized(PAST_A_FENCE) - (aim - take_off).dot(way)).max(0.0);
            let aim = aim + way * short * f32::from(is_past_fence);
            let is_walked = if is_at_wall {
                rise < crown
            } else {
                rise < 0.0 && agent.level(aim - take_off).length() < agent.sized(2.5)
            };
            self.plan(Task::Try(
                recipe(if is_walked { Deed::Drop } else { Deed::Jump }, aim),
                aim.dot(agent.up).min(height) - 1.3 * crown,
            ));
        }
        let probes = agent.probes(self.stage.world);
        let wall = [0.6, 1.3, 1.8]
            .into_iter()
            .find_map(|share| probes.solid_ray(take_off + agent.up * crown * share, way, range));
        let beyond = wall.map(|wall| {
            take_off + way * (wall.distance + agent.cell()) + agent.up * agent.highest_reach()
        });
        let has_handholds = match is_at_wall {
            true => wall.is_some_and(|wall| probes.handholds(&wall).is_some()),
            false => probes
                .feel_face(
                    take_off + way * agent.cell() - agent.up * crown,
                    way,
                    0.0,
                    agent.tuning.reach(),
                )
                .is_some_and(|it| probes.handholds(&it).is_some()),
        };
        let is_chimney = is_at_wall
            && agent.settings.wall_jump.enabled
            && probes.solid_ray(feet + agent.up * 1.5 * crown, -way, agent.sized(3.5)).is_some();
        let lowest = height - agent.sized(LONGEST_DROP);
        if has_handholds {
            self.plan(Task::Try(
                recipe(Deed::Ladder, take_off + way * 2.0 * agent.cell()),
                lowest - agent.sized(LONGEST_DROP),
            ));
        }
        // A lip with no room to stand on is no floor, and is found by jumping at its wall.
        if let Some(beyond) = beyond.filter(|_| !(is_at_wall && has_handholds)) {
            self.plan(Task::Try(recipe(Deed::Jump, beyond), height - 2.0 * crown));
            if is_chimney {
                self.plan(Task::Try(recipe(Deed::WallJump, beyond), height - crown));
            }
        }
        if !is_at_wall && agent.settings.lower.enabled {
            self.plan(Task::Try(
                recipe(Deed::Lower, take_off + way * agent.cell()),
                height - 2.0 * crown,
            ));
        }
    }

    /// A place on each of the nearest floors and waters that lie along `way`.
    fn floors(&mut self, from: Vec3, way: Vec3, range: f32) -> Vec<Vec3> {
        let agent = self.stage.agent;
        let (probes, body, spacing) =
            (agent.probes(self.stage.world), agent.tuning.body(), agent.cell() * 0.8);
        let (low, high) = (0.9 * body.crown, agent.highest_reach());
        let range = probes
            .solid_ray(from + agent.up * high, way, range)
            .map_or(range, |wall| wall.distance.max(body.crown).min(range));
        let count = (range / spacing) as u16;
        self.stage.ticks += u32::from(count) / 2 + 1;
        let far = from + way * range;
        self.stage.extent = ledge_core::Bounds::between(
            from.min(far) - agent.up.abs() * agent.sized(LONGEST_DROP),
            from.max(far) + agent.up.abs() * high,
        );
        let mut floors: Vec<(Vec3, Vec3)> = Vec::new();
        for (top, depth) in [(low, low + agent.sized(LONGEST_DROP)), (high, high - low)] {
            let mut is_on_one = false;
            for over in
                (1..=count).map(|step| from + way * spacing * f32::from(step) + agent.up * top)
            {
                let hit = probes
                    .solid_ray(over, -agent.up, depth)
                    .filter(|it| it.distance > 0.0 && it.normal.dot(agent.up) >= body.slope_cosine);
                let was_on_one = std::mem::replace(&mut is_on_one, hit.is_some());
                match (hit, floors.last_mut()) {
                    (Some(hit), Some((aim, last)))
                        if was_on_one
                            && (hit.point - *last).dot(agent.up).abs() < body.step_height =>
                    {
                        // The aim goes inward for as long as the floor does, up to the inset.
                        if aim.distance(hit.point) < agent.sized(AIM_INSET) && aim == last {
                            *aim = hit.point;
                            *last = hit.point + agent.up * 1e-3;
                        } else {
                            *last = hit.point;
                        }
                    }
                    (Some(hit), _) => floors.push((hit.point, hit.point)),
                    (None, _) => {}
                }
            }
        }
        let is_own = |aim: &Vec3| {
            (*aim - from).dot(agent.up).abs() < body.step_height
                && aim.distance(from) < 1.5 * spacing
        };
        let mut aims: Vec<_> =
            floors.into_iter().map(|floor| floor.0).filter(|aim| !is_own(aim)).collect();
        aims.sort_by(|a, b| (*a - from).dot(way).total_cmp(&(*b - from).dot(way)));
        aims.truncate(MOST_FLOORS);
        aims
    }

    pub(super) fn attempt(&mut self, recipe: Recipe, lowest: f32) {
        let settings = &self.stage.agent.settings;
        let is_far = self.stage.agent.level(recipe.aim - recipe.take_off).length()
            > self.stage.agent.sized(2.5);
        let bolder = match recipe.deed {
            _ if self.prove(recipe, lowest) => None,
            Deed::Drop => Some(Deed::Jump),
            Deed::Jump if is_far && settings.run.enabled => Some(Deed::RunningJump),
            Deed::Jump | Deed::RunningJump if is_far && settings.glide.enabled => Some(Deed::Glide),
            _ => None,
        };
        bolder.into_iter().for_each(|deed| self.plan(Task::Try(Recipe { deed, ..recipe }, lowest)));
    }

    /// Links by `recipe` if it gets somewhere new, and does so from a little to either side too.
    fn prove(&mut self, mut recipe: Recipe, lowest: f32) -> bool {
        let (agent, feet) = (self.stage.agent, self.feet());
        let hanging = self.graph.spots[self.id].hanging.as_deref().copied();
        let start = hanging.unwrap_or_else(|| self.stage.standing(feet, recipe.way));
        let outcome = self.stage.play(&recipe, start, feet, lowest, |_, _| false);
        let (offset, is_alike) =
            (outcome.feet - feet, outcome.hanging().is_some() == hanging.is_some());
        let is_new = !is_alike
            || offset.dot(agent.up).abs() > agent.tuning.body().step_height
            || offset.length() > 2.0 * agent.cell();
        if outcome.ending != Ending::Done || !is_new {
            return false;
        }
        let place = match outcome.hanging() {
            Some(_) => Some(outcome.feet),
            None if outcome.character.state() == State::Swim => Some(outcome.feet),
            None => self.steady(outcome.feet, false),
        };
        let known = place.and_then(|place| self.graph.find(agent, place, outcome.hanging()));
        if self.graph.spots[self.id].links.iter().any(|link| Some(link.to) == known) {
            return true;
        }
        let Some(place) = place.filter(|_| self.can_stop(&outcome)) else { return false };
        if let Some(other) =
            hanging.is_none().then(|| self.deviant(&recipe, lowest, &outcome)).flatten()
        {
            self.aim_at_lip(recipe, lowest, [&outcome, &other]);
            return false;
        }
        let (hang, place) = self.settled(&outcome, place);
        recipe.turns_into = outcome.happened;
        let to = self.graph.find_or_add(agent, place, hang.as_ref());
        self.graph.link(self.id, Link { to, recipe, seconds: outcome.seconds + RISK_SECONDS });
        true
    }

    /// Whether one that has landed stays up there, with the speed that it has.
    fn can_stop(&mut self, outcome: &Outcome) -> bool {
        !outcome.character.is_grounded()
            || self.stage.wait(outcome.character, outcome.feet, 6).0.is_grounded()
    }

    /// Lets a catch or a plunge come to rest.
    fn settled(&mut self, outcome: &Outcome, place: Vec3) -> (Option<Character>, Vec3) {
        if outcome.character.is_grounded() {
            return (None, place);
        }
        let (character, feet) = self.stage.wait(
            outcome.character,
            outcome.feet,
            if outcome.hanging().is_some() { 6 } else { 45 },
        );
        (Some(character).filter(|it| it.state() == State::Hang), feet)
    }

    /// Between a leap that lands and one that hangs, there is one that glances off the rim. Where both
    /// happened, it tries one that is meant to hang.
    fn aim_at_lip(&mut self, recipe: Recipe, lowest: f32, outcomes: [&Outcome; 2]) {
        let agent = self.stage.agent;
        let is_new =
            |aim: &Vec3| (recipe.aim - *aim).dot(agent.up) > agent.tuning.body().step_height;
        let Some(caught) =
            outcomes.into_iter().find(|it| it.hanging().is_some() && it.ending == Ending::Done)
        else {
            return;
        };
        let aim = self.settled(caught, caught.feet).1 + agent.up * agent.sized(CATCH_RISE);
        if is_new(&aim) {
            self.plan(Task::Try(
                Recipe { aim, ..recipe },
                lowest.min(aim.dot(agent.up) - agent.cell() * 2.0),
            ));
        }
    }

    /// The outcome of a slightly different start that ends otherwise than the `first`, if any does.
    fn deviant(&mut self, recipe: &Recipe, lowest: f32, first: &Outcome) -> Option<Outcome> {
        let (agent, feet) = (self.stage.agent, self.feet());
        let (margin, aside, body) =
            (agent.sized(MARGIN), agent.up.cross(recipe.way), agent.tuning.body());
        // A rehearsal may have jumped half a tick late.
        let too_soon = margin + agent.speed(recipe.deed != Deed::Jump) * DT / 2.0;
        // A follower that comes at speed flies further than one that starts from rest.
        let run_up = self
            .steady(feet - recipe.way * agent.cell(), false)
            .map_or(Vec3::ZERO, |it| agent.level(it - feet));
        let slack = if first.hanging().is_some() { body.crown } else { body.step_height };
        let is_alike = |other: &Outcome| {
            let offset = other.feet - first.feet;
            other.ending == Ending::Done
                && other.hanging().is_some() == first.hanging().is_some()
                && agent.level(offset).length() < agent.sized(SCATTER)
                && offset.dot(agent.up).abs() < slack
        };
        let starts =
            [(aside * margin - recipe.way * too_soon, Vec3::ZERO), (-aside * margin, run_up)];
        let mut others = starts.into_iter().map(|(shift, run_up)| {
            let (mut start, recipe) =
                (feet, Recipe { take_off: recipe.take_off + shift, ..*recipe });
            agent.probes(self.stage.world).slide_level(&mut start, shift + run_up);
            self.stage.play(
                &recipe,
                self.stage.standing(start, recipe.way),
                start,
                lowest,
                |_, _| false,
            )
        });
        others.find(|other| !is_alike(other))
    }
}
