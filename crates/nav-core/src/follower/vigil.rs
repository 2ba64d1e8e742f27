//! Noticing that a route is no longer what it was: the map, the character or the world itself has changed.

use glam::Vec3;
use ledge_core::Bounds;

use super::{Follower, Stretch};
use crate::forecast::View;
use crate::map::Map;
use crate::rehearsal::{Actor, DT, Ending, Stage};

/// How far beyond where it could stop a walker looks for a floor, for the default body.
const LOOKOUT: f32 = 0.35;
/// How long a walk that was rehearsed is trusted over a crack, and for how long it is rehearsed, in seconds.
const TRUST_SECONDS: f32 = 0.1;
const FORESIGHT_SECONDS: f32 = 0.5;

impl Follower {
    /// Plans again if the map has forgotten anything along the route.
    pub(super) fn watch_map(&mut self, map: &Map, feet: Vec3) {
        let is_void = |edition: u32| {
            map.edition.wrapping_sub(edition) > map.edition.wrapping_sub(map.first_edition)
        };
        self.needs_plan |= self.search.take_if(|search| is_void(search.1)).is_some();
        let edition = std::mem::replace(&mut self.edition, map.edition);
        if edition == map.edition {
            return;
        }
        let starts = [feet].into_iter().chain(self.route.iter().map(|it| it.end));
        let crown = map.agent.tuning.body().crown;
        let is_touched = |(start, stretch): (Vec3, &Stretch)| {
            map.has_changed(
                edition,
                &Bounds::between(start, stretch.end).swept(map.agent.up * crown),
            )
        };
        if let Some(index) = starts.zip(&self.route).position(is_touched) {
            self.needs_plan |= self.search.is_none();
            self.is_in_doubt |= index < 2;
        }
    }

    /// Gives up a first stretch that would now end badly. Returns where the world is not as the map has it.
    pub(super) fn watch_way(&mut self, actor: Actor, stage: &mut Stage) -> Option<Bounds> {
        let is_in_doubt = std::mem::take(&mut self.is_in_doubt);
        let first = *self.route.front()?;
        if is_in_doubt {
            self.gate.is_next_open = None;
            self.gate.is_open &= self.attempt.seconds > 0.0;
        }
        let is_under_way = !first.needs_check() || self.gate.is_open;
        let hole = self.hole_ahead(&first, &actor, stage);
        if !is_under_way || !(is_in_doubt || hole.is_some()) {
            return None;
        }
        self.trust = TRUST_SECONDS;
        if self.ends_well(&first, actor, stage) {
            return None;
        }
        self.fail(&first);
        hole.map(|it| Bounds::at(it).inflated(stage.agent.cell()))
    }

    /// The place where a walker would come to rest, if that seems to have no floor.
    fn hole_ahead(&self, first: &Stretch, actor: &Actor, stage: &Stage) -> Option<Vec3> {
        let (agent, character) = (stage.agent, &actor.character);
        if !(first.is_casual() && character.is_grounded()) || self.trust > 0.0 {
            return None;
        }
        let speed = character.own_velocity().length();
        let range = speed * (self.dt + speed / (2.0 * agent.braking(1.0 - first.slip())))
            + agent.sized(LOOKOUT);
        let mut place = actor.feet.move_towards(first.end, range);
        if let Some(next) = self.route.get(1).filter(|it| it.is_casual()) {
            place = place.move_towards(next.end, range - place.distance(actor.feet));
        }
        let (probes, slack) =
            (agent.probes(stage.world.actual()), agent.tuning.body().step_height + range / 2.0);
        probes
            .solid_ray(place + agent.up * slack, -agent.up, 2.0 * slack)
            .is_none()
            .then_some(place)
    }

    /// Whether what it is doing is still safe: a leap to its end, and a walk for a while.
    fn ends_well(&self, first: &Stretch, actor: Actor, stage: &mut Stage) -> bool {
        let (agent, is_casual) = (stage.agent, first.is_casual());
        let lowest =
            actor.feet.dot(agent.up).min(first.end.dot(agent.up)) - 2.0 * agent.tuning.body().crown;
        stage.set(View::Later(0.0), actor.feet, None);
        stage.dt = self.rehearsal_dt();
        let attempt = self.attempt_at(first, agent, actor.feet);
        let foresight = FORESIGHT_SECONDS / (1.0 - attempt.slip);
        let outcome = stage.play_on(attempt, &first.input_plan, actor, lowest, |it| {
            is_casual && it.seconds > foresight && super::recovery::has_footing(&it.character)
        });
        stage.dt = DT;
        let has_ended =
            first.has_ended(agent, &outcome.actor.character, first.end - outcome.actor.feet);
        !outcome.is_lost() && (is_casual || (outcome.ending == Ending::Done && has_ended))
    }
}
