//! Rehearsing a leap, and keeping it only if it works with a margin.

use glam::Vec3;
use player_fsm::State;

use super::{Survey, Task};
use crate::deed::Deed;
use crate::graph::Link;
use crate::recipe::{NEAR, Recipe};
use crate::rehearsal::{Actor, DT, Ending, Outcome, SETTLING_SECONDS};
use crate::site::Site;

/// For the default body: how far from the rehearsed start a leap must still work, and how far from the
/// rehearsed end it may then land.
const MARGIN: f32 = 0.12;
pub(crate) const SCATTER: f32 = 1.0;
/// How far above the soles of a hang a leap at its lip aims.
const CATCH_RISE: f32 = 0.5;
/// What any leap costs beyond its time, so that a walk wins where it is nearly as quick.
const RISK_SECONDS: f32 = 0.4;
/// The time in which a plunge comes to rest.
const PLUNGE_SECONDS: f32 = 1.5;

/// The end of a rehearsal, and the site of that.
struct Landing {
    outcome: Outcome,
    site: Site,
}

impl Survey<'_, '_> {
    pub(super) fn attempt(&mut self, recipe: Recipe, lowest: f32) {
        let agent = self.stage.agent;
        let is_far = agent.level(recipe.aim - recipe.take_off).length() > agent.sized(NEAR);
        let bolder = match recipe.deed {
            _ if self.prove(&recipe, lowest) => None,
            Deed::Walk | Deed::Drop => Some(Deed::Jump),
            Deed::Jump if is_far && agent.settings.run.enabled => Some(Deed::RunningJump),
            Deed::Jump | Deed::RunningJump if is_far && agent.settings.glide.enabled => {
                Some(Deed::Glide)
            }
            _ => None,
        };
        bolder.into_iter().for_each(|deed| self.plan(Task::Try(Recipe { deed, ..recipe }, lowest)));
    }

    /// Links by a recipe if it gets somewhere new, and does so from a little to either side too.
    fn prove(&mut self, written: &Recipe, lowest: f32) -> bool {
        let (agent, recipe) =
            (self.stage.agent, written.at_home(|deck| self.stage.world.motion(deck)));
        let Some(first) = self.rehearse(&recipe, self.site, lowest, Vec3::ZERO) else {
            return false;
        };
        let (actor, offset) = (first.outcome.actor, first.site.feet - self.site.feet);
        let is_new = first.site.deck() != self.site.deck()
            || first.site.facing.is_some() != self.site.facing.is_some()
            || offset.dot(agent.up).abs() > agent.tuning.body().step_height
            || offset.length() > 2.0 * agent.cell();
        if first.outcome.ending != Ending::Done || !is_new {
            return false;
        }
        let place = if actor.character.is_grounded() {
            self.steady(actor.feet, false)
        } else {
            Some(actor.feet)
        };
        let Some(site) = place.map(|it| self.stage.site(it, actor.hanging())) else { return false };
        let known = self.graph.find(agent, &site);
        if self.graph.spots[self.id].links.iter().any(|link| Some(link.to) == known) {
            return true;
        }
        let is_exposed = self.when.is_some() && !site.is_frail() && !self.stage.can_wait_at(&site);
        if is_exposed || !self.stage.can_stop(&actor) {
            return false;
        }
        if let Some(other) = self.deviant(&recipe, lowest, &first) {
            self.aim_at_lip(*written, lowest, [&first.outcome, &other.outcome]);
            return false;
        }
        let (site, actor) = if actor.character.is_grounded() {
            (site, actor)
        } else {
            let Some(actor) = self.settled(actor) else { return false };
            (self.stage.site_of(&actor), actor)
        };
        let fleet = self.stage.world.fleet;
        let platform =
            fleet.get(self.site.deck()).or(fleet.get(site.deck())).filter(|_| recipe.is_timed);
        let wait = if recipe.is_timed { platform.map_or(2.0, |it| it.period / 4.0) } else { 0.0 };
        let to = self.graph.find_or_add(agent, site, actor.hanging());
        let recipe = Recipe { turns_into: first.outcome.happened, ..recipe };
        self.graph.link(
            self.id,
            Link { to, recipe, seconds: first.outcome.seconds + RISK_SECONDS + wait },
        );
        true
    }

    /// Plays `recipe` from a `start`. Once it falls, it is moved by `setback`.
    fn rehearse(
        &mut self,
        recipe: &Recipe,
        start: Site,
        lowest: f32,
        mut setback: Vec3,
    ) -> Option<Landing> {
        let actor = self.actor(&start, recipe.way)?;
        let outcome = self.stage.play(recipe, actor, lowest, |actor| {
            if actor.character.state() == State::Fall {
                actor.feet += std::mem::take(&mut setback);
            }
            false
        });
        Some(Landing { site: self.stage.site_of(&outcome.actor), outcome })
    }

    pub(super) fn actor(&mut self, site: &Site, heading: Vec3) -> Option<Actor> {
        let hanging =
            self.graph.spots[self.id].hanging.as_deref().map(|it| Actor::new(*it, site.feet));
        hanging.or_else(|| self.stage.put(site, heading))
    }

    /// Lets a catch or a plunge come to rest.
    fn settled(&mut self, actor: Actor) -> Option<Actor> {
        let seconds = if actor.hanging().is_some() { SETTLING_SECONDS } else { PLUNGE_SECONDS };
        self.stage.wait(actor, seconds)
    }

    /// Between a leap that lands and one that hangs, there is one that glances off the rim. Where both
    /// happened, it tries one that is meant to hang.
    fn aim_at_lip(&mut self, recipe: Recipe, lowest: f32, outcomes: [&Outcome; 2]) {
        let agent = self.stage.agent;
        let caught = outcomes
            .into_iter()
            .find(|it| it.actor.hanging().is_some() && it.ending == Ending::Done);
        let Some(hanging) =
            caught.filter(|_| self.when.is_none()).and_then(|it| self.settled(it.actor))
        else {
            return;
        };
        let aim = hanging.feet + agent.up * agent.sized(CATCH_RISE);
        if (recipe.aim - aim).dot(agent.up) > agent.tuning.body().step_height {
            self.plan(Task::Try(
                Recipe { aim, ..recipe },
                lowest.min(aim.dot(agent.up) - agent.cell() * 2.0),
            ));
        }
    }

    /// The landing of a slightly different start that ends otherwise than the `first`, if any does.
    fn deviant(&mut self, recipe: &Recipe, lowest: f32, first: &Landing) -> Option<Landing> {
        let (agent, site) = (self.stage.agent, self.site);
        let (margin, aside, body) =
            (agent.sized(MARGIN), agent.up.cross(recipe.way), agent.tuning.body());
        let slack = if first.site.facing.is_some() { body.crown } else { body.step_height };
        let differs = |other: &Landing| {
            let offset = other.site.feet - first.site.feet;
            other.outcome.ending != Ending::Done
                || other.site.facing.is_some() != first.site.facing.is_some()
                || other.site.deck() != first.site.deck()
                || agent.level(offset).length() >= agent.sized(SCATTER)
                || offset.dot(agent.up).abs() >= slack
        };
        if site.facing.is_some() {
            // A hand's place on a lip is exact, and a long flight from it is not.
            let is_long = matches!(recipe.deed, Deed::Jump | Deed::RunningJump | Deed::Glide);
            let setback = -(recipe.way * 2.0 + agent.up) * margin;
            return is_long
                .then(|| self.rehearse(recipe, site, lowest, setback))
                .flatten()
                .filter(differs);
        }
        // A rehearsal may have jumped half a tick late.
        let too_soon = margin + agent.speed(recipe.deed != Deed::Jump) * DT / 2.0;
        // A follower that comes at speed flies further than one that starts from rest.
        self.stage.world.turn_to(0.0);
        let behind =
            (!recipe.is_timed).then(|| self.steady(self.feet - recipe.way * agent.cell(), false));
        let run_up = behind.flatten().map_or(Vec3::ZERO, |it| agent.level(it - self.feet));
        let starts =
            [(aside * margin - recipe.way * too_soon, Vec3::ZERO), (-aside * margin, run_up)];
        starts.into_iter().find_map(|(shift, run_up)| {
            self.stage.world.turn_to(0.0);
            let (deck, mut start) = (self.stage.world.motion(site.deck()).shift, self.feet);
            self.stage.probes().slide_level(&mut start, deck.rotation * (shift + run_up));
            let (recipe, start) = (
                Recipe { take_off: recipe.take_off + shift, ..*recipe },
                Site { feet: deck.to_local(start), ..site },
            );
            self.rehearse(&recipe, start, lowest, Vec3::ZERO).filter(differs)
        })
    }
}
