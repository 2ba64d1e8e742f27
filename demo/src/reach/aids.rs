//! What a player can do to a level to open a way: work a switch, start a platform or move a crate.

use fyrox::scene::collider::Collider;
use fyrox_adapter::engine::set_world_pose;
use fyrox_adapter::ledge_core::{Bounds, Bulk, World};
use fyrox_adapter::{
    PickUp, PlatformMover, Pose, SurfaceMarker, Trigger, TriggerEffect, collider_id, scenery_of,
    triangles_of,
};

use super::finding::Finding;
use super::name_of;
use super::scout::Scout;
use crate::prelude::*;
use crate::scripts::nodes_with;

/// What a route comes within this many metres of, it uses.
const NEAR: f32 = 1.0;

#[derive(Clone, Copy)]
enum Aid {
    Switch {
        trigger: Handle<Node>,
        target: Handle<Node>,
        effect: TriggerEffect,
    },
    /// One that no trigger starts, and so the game's code does.
    Platform(Handle<Node>),
    Crate(Handle<Node>),
}

pub(super) struct Aids {
    unused: Vec<Aid>,
    /// What has been done, after all that it needed, and where it changed the level.
    done: Vec<(Vec<String>, Bounds)>,
}

struct Done {
    words: String,
    bounds: Bounds,
    way_there: Option<Finding>,
}

impl Aids {
    pub(super) fn of(scout: &Scout) -> Self {
        let graph = scout.game.graph();
        let switches = nodes_with::<Trigger>(graph).filter(|(_, it)| {
            *it.effect != TriggerEffect::OnlyMessage && graph.is_valid_handle(*it.target)
        });
        let mut unused = Vec::from_iter(switches.map(|(trigger, it)| Aid::Switch {
            trigger,
            target: *it.target,
            effect: *it.effect,
        }));
        let has_switch = |platform| {
            nodes_with::<Trigger>(graph)
                .any(|(_, it)| *it.target == platform && *it.effect == TriggerEffect::StartPlatform)
        };
        let stopped = nodes_with::<PlatformMover>(graph)
            .filter(|&(node, it)| !*it.running && !has_switch(node));
        unused.extend(stopped.map(|it| Aid::Platform(it.0)));
        unused.extend(
            graph
                .pair_iter()
                .filter(|it| portable(scout, it.0).is_some())
                .map(|it| Aid::Crate(it.0)),
        );
        Self { unused, done: Vec::new() }
    }

    /// Does what it can until the place of `finding` is reached, and says what the route then uses.
    pub(super) fn help(&mut self, scout: &mut Scout, finding: &mut Finding) {
        if finding.reachable {
            return;
        }
        let mut is_stale = !self.done.is_empty();
        while !finding.reachable && (std::mem::take(&mut is_stale) || self.use_next(scout, finding))
        {
            *finding = scout.search(&finding.name, finding.place.into());
        }
        finding.needs = self.used_by(finding);
    }

    /// What has been done that the route of `finding` uses, each after what it needed in turn.
    fn used_by(&self, finding: &Finding) -> Vec<String> {
        let ends = Vec::from_iter(finding.route.iter().map(|it| Vec3::from(it.end)));
        let is_used = |bounds: &Bounds| {
            ends.windows(2).any(|it| Bounds::between(it[0], it[1]).inflated(NEAR).meets(bounds))
        };
        let mut needs = Vec::new();
        for need in self.done.iter().filter(|it| is_used(&it.1)).flat_map(|it| &it.0) {
            if !needs.contains(need) {
                needs.push(need.clone());
            }
        }
        needs
    }

    /// Returns whether there was any that the player can get to.
    fn use_next(&mut self, scout: &mut Scout, finding: &Finding) -> bool {
        let used = self
            .unused
            .iter()
            .enumerate()
            .find_map(|(index, aid)| Some((index, aid.apply(scout, finding)?)));
        let Some((index, Done { words, bounds, way_there })) = used else { return false };
        self.unused.remove(index);
        let earlier = way_there.map(|it| self.used_by(&it)).unwrap_or_default();
        self.done.push((earlier.into_iter().chain([words]).collect(), bounds));
        scout.settle();
        true
    }
}

impl Aid {
    fn apply(self, scout: &mut Scout, finding: &Finding) -> Option<Done> {
        let graph = scout.game.graph();
        let mut way_there = None;
        let (words, target, effect) = match self {
            Self::Switch { trigger, target, effect } => {
                let (name, place) = (name_of(graph, trigger), world_position(graph, trigger));
                way_there.insert(scout.search(&name, place)).reachable.then_some(())?;
                (format!("the switch \"{name}\" is worked"), target, effect)
            }
            Self::Platform(node) => (
                format!("the platform \"{}\" is started", graph[node].name()),
                node,
                TriggerEffect::StartPlatform,
            ),
            Self::Crate(body) => return fetch(scout, body, finding),
        };
        let bounds = travels(scout.game.graph(), target);
        effect.apply(&mut scout.game.graph_mut()[target]);
        Some(Done { words, bounds, way_there })
    }
}

/// Puts a crate where the route of `finding` ends, if it is under its place and the crate can be carried there.
fn fetch(scout: &mut Scout, body: Handle<Node>, finding: &Finding) -> Option<Done> {
    let (bulk, name) = (portable(scout, body)?, name_of(scout.game.graph(), body));
    let (place, end) = (Vec3::from(finding.place), finding.end()?);
    let (top, width) = (Vec3::Y * bulk.extent(Vec3::Y), bulk.half_extents.max_element());
    (place.y > end.y + top.y).then_some(())?;
    // It is got to as a place to stand on is, and lifted from beside that.
    let way_there = scout.search(&name, bulk.pose.position - top);
    let beside = way_there.end()?;
    (beside.distance(bulk.pose.position) < 2.0 * width + NEAR
        && scout.can_carry(&name, [beside, end]))
    .then_some(())?;

    let back = (end - place).with_y(0.0).normalize_or_zero() * width / 2.0;
    let (graph, shift) = (scout.game.graph_mut(), end + back + top - bulk.pose.position);
    let pose = world_pose(graph, body);
    set_world_pose(graph, body, &Pose { position: pose.position + shift, ..pose });
    graph[body].as_rigid_body_mut().wake_up();
    let words = format!("\"{name}\" is carried to {end:.1}");
    Some(Done { words, bounds: Bounds::at(end + top).inflated(width), way_there: Some(way_there) })
}

/// The size of `body`, if the player can pick it up.
fn portable(scout: &Scout, body: Handle<Node>) -> Option<Bulk> {
    let graph = scout.game.graph();
    let collider =
        *graph[body].children().iter().find(|&&it| graph[it].has_component::<Collider>())?;
    let (world, id) = (scenery_of(graph, Handle::NONE), collider_id(collider.transmute()));
    let (bulk, mass) = (world.bulk(id)?, world.collider_state(id)?.mass);
    let marker =
        [collider, body].into_iter().find_map(|it| graph[it].try_get_script::<SurfaceMarker>());
    let is_portable = match marker.map_or(PickUp::default(), |it| *it.pick_up) {
        PickUp::ByMassAndSize => scout.tuning().can_lift(&bulk, mass).is_ok(),
        other => other == PickUp::Always,
    };
    (scout.can_pick_up && is_portable).then_some(bulk)
}

/// All that the solids under `node` ever fill.
fn travels(graph: &Graph, node: Handle<Node>) -> Bounds {
    let colliders = graph.traverse_iter(node).filter(|it| it.1.has_component::<Collider>());
    let corners = colliders.flat_map(|it| triangles_of(graph, it.0.transmute())).flatten();
    let here = corners
        .fold(Bounds::at(world_position(graph, node)), |all, it| all.joined(&Bounds::at(it)));
    let stops = graph[node].try_get_script().map(PlatformMover::stops).unwrap_or_default();
    stops.into_iter().fold(here, |all, stop| all.joined(&here.swept(stop)))
}
