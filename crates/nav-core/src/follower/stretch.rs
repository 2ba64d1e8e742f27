//! One link of a route, as a follower keeps it.

use glam::Vec3;
use player_fsm::{Character, State};

use crate::agent::Agent;
use crate::graph::{Link, SpotId};
use crate::input_plan::InputPlan;
use crate::link_kind::LinkKind;
use crate::map::Map;
use crate::site::{Base, Site};
use crate::survey::SCATTER;

/// One part of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// What the character does.
    pub link_kind: LinkKind,
    /// Where that takes the soles.
    pub end: Vec3,
    /// It first waits for a platform to come, or to go.
    pub waits: bool,
}

impl Leg {
    /// What it does, in lower case: `wait` if it does, and the name of its kind of link.
    pub fn words<'a>(&self, agent: &'a Agent) -> impl Iterator<Item = &'a str> + use<'a> {
        self.waits.then_some("wait").into_iter().chain([agent.name_of(self.link_kind)])
    }

    pub(crate) fn new(input_plan: &InputPlan, end: Vec3) -> Self {
        Self { link_kind: input_plan.name(), end, waits: input_plan.is_timed }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub ends: [SpotId; 2],
    pub input_plan: InputPlan,
    pub from: Site,
    pub to: Site,
    /// Where `to` is now.
    pub end: Vec3,
    pub seconds: f32,
    /// It only brings a body that had no route to a footing, and any footing will do.
    pub is_recovery: bool,
}

impl Stretch {
    pub(super) fn of(map: &Map, from: SpotId, link: &Link) -> Self {
        let ends = [from, link.to];
        let ([from, mut to], input_plan) =
            (ends.map(|id| map.graph.spots[id].site), link.input_plan);
        if input_plan.link_kind.is_stride() && !input_plan.is_timed {
            to.feet = input_plan.aim;
        }
        Self {
            ends,
            input_plan,
            from,
            to,
            end: to.feet_now(&map.fleet),
            seconds: link.seconds,
            is_recovery: false,
        }
    }

    /// A walk that is no link of the map, from `feet` in the world to a `site`.
    pub(super) fn stride(map: &Map, link_kind: LinkKind, feet: Vec3, to: Site) -> Self {
        let shift = map.fleet.motion_now(to.deck()).shift;
        let from = Site { feet: shift.to_local(feet), ..to };
        let input_plan = InputPlan {
            decks: [to.deck(); 2],
            ..InputPlan::new(link_kind, from.feet, to.feet, &map.agent)
        };
        let seconds = from.feet.distance(to.feet) / map.agent.speed(false);
        Self {
            ends: [SpotId::MAX; 2],
            input_plan,
            from,
            to,
            end: shift.to_world(to.feet),
            seconds,
            is_recovery: false,
        }
    }

    /// Whether it can be given up at any moment.
    pub(super) fn is_casual(&self) -> bool {
        (self.input_plan.link_kind.is_stride() || self.input_plan.link_kind == LinkKind::Shimmy)
            && !self.input_plan.is_timed
            && !self.is_recovery
    }

    /// Whether it is rehearsed once more before it is begun: it is a leap, or what it leads to may not be there.
    pub(super) fn needs_check(&self) -> bool {
        let is_leap = !self.is_casual()
            && !matches!(
                self.input_plan.link_kind,
                LinkKind::Climb
                    | LinkKind::Lower
                    | LinkKind::Ladder
                    | LinkKind::Pole
                    | LinkKind::Rail
            );
        self.input_plan.is_timed || (is_leap && self.from.deck().is_none()) || self.is_unsure()
    }

    /// How much of the usual grip its ground lacks, at worst.
    pub(super) fn slip(&self) -> f32 {
        self.from.slip.max(self.to.slip)
    }

    pub(super) fn is_unsure(&self) -> bool {
        matches!(self.to.base, Base::Movable | Base::Frail(..)) && self.to.base != self.from.base
    }

    /// Whether a `character` whose soles are `offset` from the end has got there.
    pub(super) fn has_ended(&self, agent: &Agent, character: &Character, offset: Vec3) -> bool {
        if self.is_recovery {
            return true;
        }
        let slack = if character.state() == State::Swim {
            2.0 * agent.tuning.body().crown
        } else {
            1.5 * agent.cell()
        };
        (character.state() == State::Hang) == self.to.facing.is_some()
            && offset.dot(agent.up).abs() < slack
            && agent.horizontal(offset).length() < 1.5 * agent.sized(SCATTER)
    }
}
