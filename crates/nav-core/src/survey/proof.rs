//! Rehearsing a leap, and keeping it only if it works with a margin.

use std::ops::ControlFlow;

use glam::Vec3;
use player_fsm::State;

use super::{Survey, Task};
use crate::attempt::Attempt;
use crate::graph::Link;
use crate::input_plan::{InputPlan, NEAR};
use crate::job::{Landing, Proof, Trial};
use crate::link_kind::LinkKind;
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
/// The same for a leap that needs its moment. It would rather wait for a ferry to dock.
const TIMED_RISK_SECONDS: f32 = 2.5;
/// A link that was placed by hand costs this share of its time.
const PLACED_SHARE: f32 = 0.5;
/// For how long a leap with a platform must work.
const MOMENT_SECONDS: f32 = 0.25;
/// The time in which a plunge comes to rest.
const PLUNGE_SECONDS: f32 = 1.5;

impl Survey<'_, '_> {
    pub(super) fn attempt(&mut self, written: InputPlan, lowest: f32) {
        let input_plan = written.at_home(|deck| self.stage.world.motion(deck));
        let trials = vec![Trial::new(input_plan, self.site)];
        self.prove(Box::new(Proof {
            written,
            input_plan,
            lowest,
            trials,
            rehearsal: None,
            first: None,
        }));
    }

    /// Links by a plan if it gets somewhere new, and does so from a little to either side too.
    pub(super) fn prove(&mut self, mut proof: Box<Proof>) {
        let Some(works) = self.work_on(&mut proof) else { return self.plan(Task::Prove(proof)) };
        let (agent, input_plan) = (self.stage.agent, proof.written);
        let is_far =
            agent.horizontal(input_plan.aim - input_plan.take_off).length() > agent.sized(NEAR);
        let bolder = match input_plan.link_kind {
            _ if works => None,
            LinkKind::Walk | LinkKind::Drop => Some(LinkKind::Jump),
            LinkKind::Jump if is_far && agent.settings.run.enabled => Some(LinkKind::RunningJump),
            LinkKind::Jump | LinkKind::RunningJump if is_far && agent.settings.glide.enabled => {
                Some(LinkKind::Glide)
            }
            _ => None,
        };
        if let Some(link_kind) = bolder {
            self.plan(Task::Try(InputPlan { link_kind, ..input_plan }, proof.lowest));
        }
    }

    /// Whether its plan works, unless the budget has ended first.
    fn work_on(&mut self, proof: &mut Proof) -> Option<bool> {
        let view = self.stage.world.view();
        while let Some(trial) = proof.trials.last_mut() {
            self.stage.world.show(view.delayed(trial.delay));
            proof.rehearsal = proof.rehearsal.or_else(|| {
                let actor = self.actor(&trial.start, trial.input_plan.way)?;
                Some(self.stage.begin(Attempt::default(), &trial.input_plan, actor, proof.lowest))
            });
            let Some(rehearsal) = &mut proof.rehearsal else {
                proof.trials.pop();
                continue;
            };
            let outcome = self.stage.resume(rehearsal, |actor| {
                if actor.character.state() == State::Fall {
                    actor.feet += std::mem::take(&mut trial.setback);
                }
                false
            })?;
            let landing = Landing { site: self.stage.site_of(&outcome.actor), outcome };
            let done = *trial;
            proof.trials.pop();
            proof.rehearsal = None;
            match &proof.first {
                Some((first, _)) if done.delay < 0.0 && self.differs(first, &landing) => {
                    proof.trials.push(Trial { delay: -done.delay, ..done })
                }
                Some((first, _)) if self.differs(first, &landing) => {
                    self.aim_at_lip(proof.written, proof.lowest, [&first.outcome, &outcome]);
                    return Some(false);
                }
                Some(_) => {}
                None => match self.judge(&landing, proof.input_plan.is_placed) {
                    ControlFlow::Break(works) => return Some(works),
                    ControlFlow::Continue(site) => {
                        (proof.first, proof.trials) =
                            (Some((landing, site)), self.variants(&proof.input_plan))
                    }
                },
            }
        }
        self.stage.world.show(view);
        Some(
            proof
                .first
                .is_some_and(|(first, site)| self.link(&proof.input_plan, &first.outcome, site)),
        )
    }

    /// The steady place of a `landing` that is worth proving, or else whether it has a link already.
    fn judge(&mut self, landing: &Landing, is_placed: bool) -> ControlFlow<bool, Site> {
        let (agent, actor, offset) =
            (self.stage.agent, landing.outcome.actor, landing.site.feet - self.site.feet);
        let is_new = landing.site.deck() != self.site.deck()
            || landing.site.facing.is_some() != self.site.facing.is_some()
            || offset.dot(agent.up).abs() > agent.tuning.body().step_height
            || offset.length() > 2.0 * agent.cell();
        if landing.outcome.ending != Ending::Done || !is_new {
            return ControlFlow::Break(false);
        }
        let place = if actor.character.is_grounded() {
            self.steady(actor.feet, false)
        } else {
            Some(actor.feet)
        };
        let Some(site) = place.map(|it| self.stage.site(it, actor.hanging())) else {
            return ControlFlow::Break(false);
        };
        let known = self.graph.find(agent, &site);
        if !is_placed && self.graph.spots[self.id].links.iter().any(|link| Some(link.to) == known) {
            return ControlFlow::Break(true);
        }
        let is_exposed = self.when.is_some() && !site.is_frail() && !self.stage.can_wait_at(&site);
        if is_exposed || !self.stage.can_stop(&actor) {
            ControlFlow::Break(false)
        } else {
            ControlFlow::Continue(site)
        }
    }

    /// Returns whether it comes to rest.
    fn link(&mut self, input_plan: &InputPlan, outcome: &Outcome, site: Site) -> bool {
        let (site, actor) = if outcome.actor.character.is_grounded() {
            (site, outcome.actor)
        } else {
            let Some(actor) = self.settled(outcome.actor) else { return false };
            // A current has taken a swimmer on meanwhile, which a follower does not wait for.
            let drift = self.stage.agent.horizontal(actor.feet - outcome.actor.feet)
                * f32::from(actor.hanging().is_none());
            (self.stage.site(actor.feet - drift, actor.hanging()), actor)
        };
        let to = self.graph.find_or_add(self.stage.agent, site, actor.hanging());
        let input_plan = InputPlan { turns_into: outcome.happened, ..*input_plan };
        let risk = if input_plan.is_timed && input_plan.link_kind != LinkKind::Walk {
            TIMED_RISK_SECONDS
        } else {
            RISK_SECONDS
        };
        let seconds = if input_plan.is_placed {
            outcome.seconds * PLACED_SHARE
        } else {
            outcome.seconds + risk
        };
        self.graph.link(self.id, Link { to, input_plan, seconds, when: self.when });
        true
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
    fn aim_at_lip(&mut self, input_plan: InputPlan, lowest: f32, outcomes: [&Outcome; 2]) {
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
        if (input_plan.aim - aim).dot(agent.up) > agent.tuning.body().step_height {
            self.plan(Task::Try(
                InputPlan { aim, ..input_plan },
                lowest.min(aim.dot(agent.up) - agent.cell() * 2.0),
            ));
        }
    }

    /// Whether the landing from an `other` start is not that of the `first`.
    fn differs(&self, first: &Landing, other: &Landing) -> bool {
        let (agent, offset) = (self.stage.agent, other.site.feet - first.site.feet);
        let body = agent.tuning.body();
        let slack = if first.site.facing.is_some() { body.crown } else { body.step_height };
        other.outcome.ending != Ending::Done
            || other.site.facing.is_some() != first.site.facing.is_some()
            || other.site.deck() != first.site.deck()
            || agent.horizontal(offset).length() >= agent.sized(SCATTER)
            || offset.dot(agent.up).abs() >= slack
    }

    /// The slightly different starts from which `plan` must work too, last first.
    fn variants(&mut self, input_plan: &InputPlan) -> Vec<Trial> {
        let (agent, site) = (self.stage.agent, self.site);
        let (margin, aside) = (agent.sized(MARGIN), agent.up.cross(input_plan.way));
        // A follower looks for its moment only now and then, so that must last: from before, or else until after.
        let sooner = input_plan
            .is_timed
            .then_some(Trial { delay: -MOMENT_SECONDS, ..Trial::new(*input_plan, site) });
        if site.facing.is_some() {
            // A hand's place on a lip is exact, and a long flight from it is not.
            let is_long = matches!(
                input_plan.link_kind,
                LinkKind::Jump | LinkKind::RunningJump | LinkKind::Glide
            );
            let setback = -(input_plan.way * 2.0 + agent.up) * margin;
            return sooner
                .into_iter()
                .chain(is_long.then_some(Trial { setback, ..Trial::new(*input_plan, site) }))
                .collect();
        }
        // A rehearsal may have jumped half a tick late.
        let too_soon = margin + agent.speed(input_plan.link_kind != LinkKind::Jump) * DT / 2.0;
        // A follower that comes at speed flies further than one that starts from rest.
        self.stage.world.turn_to(0.0);
        let behind = (!input_plan.is_timed)
            .then(|| self.steady(self.feet - input_plan.way * agent.cell(), false));
        let run_up = behind.flatten().map_or(Vec3::ZERO, |it| agent.horizontal(it - self.feet));
        let starts =
            [(-aside * margin, run_up), (aside * margin - input_plan.way * too_soon, Vec3::ZERO)];
        let shifted = starts.map(|(shift, run_up)| {
            let (deck, mut start) = (self.stage.world.motion(site.deck()).shift, self.feet);
            self.stage.probes().slide_horizontally(&mut start, deck.rotation * (shift + run_up));
            Trial::new(
                InputPlan { take_off: input_plan.take_off + shift, ..*input_plan },
                Site { feet: deck.to_local(start), ..site },
            )
        });
        sooner.into_iter().chain(shifted).collect()
    }
}
