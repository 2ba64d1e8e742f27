//! The last look before a leap. A link was proved from one start, at one length of tick and at one
//! time, so it is rehearsed again from just where the character is.

use glam::Vec3;
use ledge_core::{Bounds, World};

use super::Follower;
use super::stretch::Stretch;

use crate::forecast::View;
use crate::link_kind::LinkKind;
use crate::platform::Fleet;
use crate::rehearsal::{Actor, DT, Ending, Outcome, Stage};
use crate::site::Base;

/// A link with a platform must work from this many seconds before the moment to as many after it. That is
/// also the time between two looks.
const LEEWAY_SECONDS: f32 = 0.1;
/// How long it waits for a leap to look good, and beyond two rounds for something that moves.
const PATIENCE_SECONDS: [f32; 2] = [0.25, 5.0];
/// How far before the end of a walk it looks at what follows, for the default body. It can still stop.
const NOTICE: f32 = 2.0;
/// The shortest tick that is rehearsed.
const FINEST_DT: f32 = 1.0 / 240.0;

/// What stands between a follower and the first stretch of its route.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gate {
    pub is_open: bool,
    /// Whether the second stretch works with no stop before it, once that is known.
    pub is_next_open: Option<bool>,
    waited: f32,
    /// When it last looked, by that clock.
    looked: Option<f32>,
}

impl Gate {
    /// The one for the next stretch.
    pub(super) fn next(&self) -> Self {
        Self { is_open: self.is_next_open == Some(true), ..Self::default() }
    }

    /// Counts `dt` seconds of waiting for a `stretch`, and returns whether there is still hope.
    pub(super) fn wait(&mut self, stretch: &Stretch, fleet: &Fleet, dt: f32) -> bool {
        self.waited += dt;
        let near = Bounds::between(stretch.from.feet, stretch.to.feet).inflated(1.0);
        let patience = match stretch.input_plan.is_timed || stretch.is_unsure() {
            true => {
                2.0 * fleet.passing(near).map(|it| it.1.period).fold(0.0, f32::max)
                    + PATIENCE_SECONDS[1]
            }
            false => PATIENCE_SECONDS[0],
        };
        self.looked.is_none_or(|looked| looked < patience)
    }
}

impl Follower {
    /// Opens its gate if it can. Only a wait for a platform is put off for lack of a budget.
    pub(super) fn look_ahead(&mut self, actor: Actor, has_budget: bool, stage: &mut Stage) {
        let Some(first) = self.route.front().copied() else { return };
        let is_due =
            self.gate.looked.is_none_or(|looked| self.gate.waited - looked >= LEEWAY_SECONDS);
        let is_shut = first.needs_check() && !self.gate.is_open;
        let comes_to_leap = self.gate.is_next_open.is_none()
            && first.input_plan.link_kind.is_stride()
            && self.leads_on()
            && self.route[1].needs_check()
            && first.end.distance(actor.feet) < stage.agent.sized(NOTICE);
        let can_look = is_due && (has_budget || !first.input_plan.is_timed);
        let looks = if is_shut { can_look } else { comes_to_leap };
        if !looks {
            return;
        }
        stage.set(View::Later(0.0), actor.feet, None);
        stage.dt = self.rehearsal_dt();
        if is_shut {
            self.gate.looked = Some(self.gate.waited);
            self.gate.is_open = if first.input_plan.is_timed {
                // Most moments are wrong, and long ticks show that cheaply.
                let mut ticks =
                    [stage.dt.max(DT)].into_iter().chain(Some(stage.dt).filter(|&dt| dt < DT));
                ticks.all(|dt| is_the_moment(&first, actor, dt, stage))
            } else {
                self.works(0, actor, stage)
            };
        } else {
            // The walk is rehearsed as it would go with the way open.
            self.gate.is_next_open = Some(true);
            let attempt = self.attempt_at(&first, stage.agent, actor.feet);
            let walk = stage.play_on(attempt, &first.input_plan, actor, f32::MIN, |_| false);
            self.gate.is_next_open =
                Some(walk.ending == Ending::Done && self.works(1, walk.actor, stage));
        }
        stage.dt = DT;
    }

    /// The length of the ticks in which it rehearses what it is about to do.
    pub(super) fn rehearsal_dt(&self) -> f32 {
        self.dt.max(FINEST_DT)
    }

    /// Whether one stretch of its route would work for an `actor` that is at its start.
    fn works(&self, index: usize, actor: Actor, stage: &mut Stage) -> bool {
        let stretch = &self.route[index];
        // Once on the first of a row of frail things, there is no waiting for the others.
        let mut row = self
            .route
            .range(index..)
            .map_while(|it| if let Base::Frail(id, _) = it.to.base { Some(id) } else { None });
        if !row.all(|id| stage.world.collider_state(id).is_some()) {
            return false;
        }
        let Some((outcome, has_ended)) = rehearse(stretch, actor, stage) else { return false };
        // To hang from the lip that it was to land on will do. So will any safe landing, if nothing better was found.
        let (agent, short) = (stage.agent, stretch.end - outcome.actor.feet);
        let is_nearly_there = short.length() < stretch.end.distance(actor.feet) / 2.0
            && short.dot(agent.up) < 1.2 * agent.tuning.body().crown;
        has_ended || is_nearly_there || self.failed.contains(&stretch.ends)
    }
}

/// Whether now is the time to board a platform, to leave one or to cross its path, in ticks of `dt`.
fn is_the_moment(stretch: &Stretch, actor: Actor, dt: f32, stage: &mut Stage) -> bool {
    stage.dt = dt;
    // An earlier rehearsal has left the platforms where they will be.
    stage.world.show(View::Later(0.0));
    let site = stage.site_of(&actor);
    let heading =
        stage.world.motion(site.deck()).shift.rotation.conjugate() * actor.character.heading();
    actor.character.own_velocity().length() < stage.agent.sized(0.6)
        && [-LEEWAY_SECONDS, 0.0, LEEWAY_SECONDS].into_iter().all(|seconds| {
            stage.world.show(View::Later(seconds.into()));
            // At another moment it is put down afresh, because its memory of the platform is of this one.
            let actor = if seconds == 0.0 { Some(actor) } else { stage.put(&site, heading) };
            actor
                .and_then(|actor| rehearse(stretch, actor, stage))
                .is_some_and(|(outcome, has_ended)| has_ended && is_clean(stretch, &outcome, stage))
        })
}

/// The outcome of a `stretch` if it ends safely, and whether that is where it should.
fn rehearse(stretch: &Stretch, actor: Actor, stage: &mut Stage) -> Option<(Outcome, bool)> {
    let (agent, height) = (stage.agent, |it: Vec3| it.dot(stage.agent.up));
    let lowest = height(actor.feet).min(height(stretch.end)) - 2.0 * agent.tuning.body().crown;
    let outcome = stage.play(&stretch.input_plan, actor, lowest, |_| false);
    let (actor, site) = (outcome.actor, stage.site_of(&outcome.actor));
    let has_ended = site.deck() == stretch.to.deck()
        && stretch.has_ended(agent, &actor.character, site.feet - stretch.to.feet);
    let is_safe = outcome.ending == Ending::Done
        && (has_ended || !site.is_frail())
        && (stretch.is_casual() || stage.can_stop(&actor));
    is_safe.then_some((outcome, has_ended))
}

/// To scramble on is no way to board what can be jumped onto a moment later. Nor is a slip off a moving rim,
/// where a millimetre decides the rest.
fn is_clean(stretch: &Stretch, outcome: &Outcome, stage: &mut Stage) -> bool {
    let (up, step) = (stage.agent.up, stage.agent.tuning.body().step_height);
    stage.world.turn_to(outcome.actor.seconds);
    let floor = stage.probes().solid_ray(outcome.actor.feet + up * step, -up, 2.0 * step);
    let is_on_a_rim =
        outcome.actor.character.is_grounded() && floor.is_none_or(|it| it.distance < step / 2.0);
    stretch.input_plan.link_kind == LinkKind::Walk
        || (!is_on_a_rim
            && !outcome.has_slipped
            && outcome.happened.is_none_or(|it| it == stretch.input_plan.name()))
}
