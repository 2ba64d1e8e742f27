//! Looking for ways on from where a stride ends: drops, jumps, vaults and ladders.

use glam::Vec3;
use ledge_core::{Bounds, Handholds, Hit};

use super::{Survey, Task};
use crate::input_plan::{InputPlan, NEAR};
use crate::link_kind::LinkKind;
use crate::platform::Deck;

/// For the default body: the longest drop, how far onto a floor a leap aims, and how far from the foot
/// of a fence a leap over it does.
pub(super) const LONGEST_DROP: f32 = 12.0;
const AIM_INSET: f32 = 0.6;
const PAST_A_FENCE: f32 = 1.6;
const MOST_FLOORS: usize = 4;

/// A place to steer to, and what it moves with.
#[derive(Clone, Copy)]
pub(super) struct Aim(pub Vec3, pub Deck);

impl Survey<'_, '_> {
    pub(super) fn look(&mut self, way: Vec3, take_off: Vec3, is_at_wall: bool) {
        let (agent, feet, height) = (self.stage.agent, self.feet, self.height());
        let (crown, step) = (agent.tuning.body().crown, agent.tuning.body().step_height);
        let range = if is_at_wall { agent.sized(NEAR) } else { agent.longest_leap() };
        let start = InputPlan { way, take_off, ..self.input_plan(LinkKind::Jump, feet) };
        // Tasks are done last first, so these come after the plain leaps.
        self.ask_moves(way, take_off, is_at_wall);
        for Aim(aim, deck) in self.floors(take_off, way, range, agent.highest_reach()) {
            let rise = (aim - feet).dot(agent.up);
            // The rays can miss a thin fence, and take the floors on its two sides for one.
            let is_past_fence = is_at_wall && rise.abs() < step;
            let short = (agent.sized(PAST_A_FENCE) - (aim - take_off).dot(way)).max(0.0);
            let aim = aim + way * short * f32::from(is_past_fence);
            let is_near = agent.horizontal(aim - take_off).length() < agent.sized(NEAR);
            let link_kind = match is_at_wall {
                false if is_near && self.when.is_some() && rise.abs() < step => LinkKind::Walk,
                false if is_near && rise < 0.0 => LinkKind::Drop,
                true if rise < crown => LinkKind::Drop,
                _ => LinkKind::Jump,
            };
            self.plan_leap(start, link_kind, Aim(aim, deck));
        }
        let (wall, probes) = (self.wall(take_off, way, range), self.stage.probes());
        let face = match is_at_wall {
            true => wall,
            false => probes.feel_face(
                take_off + way * agent.cell() - agent.up * crown,
                way,
                0.0,
                agent.tuning.reach(),
            ),
        };
        let handholds = face
            .filter(|it| self.is_news(it))
            .and_then(|it| Some((probes.handholds(&it)?, self.stage.world.deck_of(&it.surface))));
        let is_chimney = is_at_wall
            && agent.settings.wall_jump.enabled
            && probes.solid_ray(feet + agent.up * 1.5 * crown, -way, agent.sized(3.5)).is_some();
        match handholds {
            Some((Handholds::Pole, _)) if is_at_wall && self.when.is_none() => {
                self.plan(Task::Pole(way))
            }
            Some((_, deck)) => {
                let ladder =
                    aimed(start, LinkKind::Ladder, Aim(take_off + way * 2.0 * agent.cell(), deck));
                self.plan(Task::Try(ladder, height - 2.0 * agent.sized(LONGEST_DROP)));
            }
            None => {}
        }
        // A lip with no room to stand on is no floor, and is found by jumping at its wall.
        if let Some(wall) = wall.filter(|_| !(is_at_wall && handholds.is_some())) {
            let beyond = self.beyond(&wall, take_off, way);
            self.plan(Task::Try(aimed(start, LinkKind::Jump, beyond), height - 2.0 * crown));
            if is_chimney {
                self.plan(Task::Try(aimed(start, LinkKind::WallJump, beyond), height - crown));
            }
        }
        let beyond = take_off + way * agent.cell();
        let has_drop = || self.stage.probes().sweep(beyond, -agent.up, crown).is_none();
        if !is_at_wall && agent.settings.lower.enabled && self.when.is_none() && has_drop() {
            let lower = InputPlan { link_kind: LinkKind::Lower, aim: beyond, ..start };
            self.plan(Task::Try(lower, height - 2.0 * crown));
        }
    }

    /// Plans a leap that has failed once it is well under both of its ends.
    pub(super) fn plan_leap(&mut self, start: InputPlan, link_kind: LinkKind, aim: Aim) {
        let agent = self.stage.agent;
        let lowest = aim.0.dot(agent.up).min(self.height()) - 1.3 * agent.tuning.body().crown;
        self.plan(Task::Try(aimed(start, link_kind, aim), lowest));
    }

    /// At a set moment, only what is on another deck is worth a try.
    fn is_news(&self, hit: &Hit) -> bool {
        self.when.is_none() || self.stage.world.deck_of(&hit.surface) != self.site.deck()
    }

    /// The first thing along `way` that is at about the height of the hands.
    pub(super) fn wall(&self, from: Vec3, way: Vec3, range: f32) -> Option<Hit> {
        let (crown, probes) =
            (self.stage.agent.up * self.stage.agent.tuning.body().crown, self.stage.probes());
        [0.6, 1.3, 1.8].into_iter().find_map(|share| {
            probes.solid_ray(from + crown * share, way, range).filter(|it| self.is_news(it))
        })
    }

    /// A place inside a `wall`, and as high as any lip.
    pub(super) fn beyond(&self, wall: &Hit, from: Vec3, way: Vec3) -> Aim {
        let agent = self.stage.agent;
        Aim(
            from + way * (wall.distance + agent.cell()) + agent.up * agent.highest_reach(),
            self.stage.world.deck_of(&wall.surface),
        )
    }

    /// A place on each of the nearest floors that lie along `way`, up to `high` above `from`.
    pub(super) fn floors(&mut self, from: Vec3, way: Vec3, range: f32, high: f32) -> Vec<Aim> {
        let (agent, body) = (self.stage.agent, self.stage.agent.tuning.body());
        let (probes, spacing, low) =
            (agent.probes(&self.stage.world), agent.cell() * 0.8, 0.9 * body.crown);
        let range = probes
            .solid_ray(from + agent.up * high, way, range)
            .map_or(range, |wall| wall.distance.max(body.crown).min(range));
        let count = (range / spacing) as u16;
        self.stage.extent = self.stage.extent.joined(
            &Bounds::at(from)
                .swept(way * range)
                .swept(agent.up * high)
                .swept(-agent.up * agent.sized(LONGEST_DROP)),
        );
        // Each with the last point that was found on it.
        let mut floors: Vec<(Aim, Vec3)> = Vec::new();
        for (top, depth) in [(low, low + agent.sized(LONGEST_DROP)), (high, high - low)] {
            let mut first = None;
            for over in
                (1..=count).map(|step| from + way * spacing * f32::from(step) + agent.up * top)
            {
                let hit = probes
                    .solid_ray(over, -agent.up, depth)
                    .or_else(|| self.stage.water_under(over, depth))
                    .filter(|it| {
                        it.distance > 0.0
                            && it.normal.dot(agent.up) >= body.slope_cosine
                            && self.is_news(it)
                    });
                match (hit, first, floors.last_mut()) {
                    (Some(hit), Some(first), Some((aim, last)))
                        if (hit.point - *last).dot(agent.up).abs() < body.step_height =>
                    {
                        *last = hit.point;
                        // The aim goes inward for as long as the floor does, up to the inset.
                        if last.distance(first) < agent.sized(AIM_INSET) {
                            aim.0 = hit.point;
                        }
                    }
                    (Some(hit), ..) => {
                        floors.push((
                            Aim(hit.point, self.stage.world.deck_of(&hit.surface)),
                            hit.point,
                        ));
                        first = Some(hit.point);
                    }
                    (None, ..) => first = None,
                }
            }
        }
        let is_own = |Aim(aim, deck): &Aim| {
            *deck == self.site.deck()
                && (*aim - from).dot(agent.up).abs() < body.step_height
                && aim.distance(from) < 1.5 * spacing
        };
        let mut aims =
            Vec::from_iter(floors.into_iter().map(|floor| floor.0).filter(|aim| !is_own(aim)));
        aims.sort_by(|a, b| a.0.dot(way).total_cmp(&b.0.dot(way)));
        aims.truncate(MOST_FLOORS);
        aims
    }
}

pub(super) fn aimed(start: InputPlan, link_kind: LinkKind, Aim(aim, deck): Aim) -> InputPlan {
    InputPlan { link_kind, aim, decks: [start.decks[0], deck], ..start }
}
