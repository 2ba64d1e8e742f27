//! A map that is told what the scene's queries cannot tell it.

use std::collections::{BTreeMap, HashMap};

use fyrox::scene::rigidbody::RigidBodyType;
use ledge_core::{Bounds, Pose};
use nav_core::{Map, Mark, Platform};

use super::kind::Kind;
use super::turntable::Turntable;
use super::watch::Watch;
use crate::piece::Piece;

use crate::prelude::*;
use crate::world::bounds_at;
use crate::{
    Character, FallingPlatform, Hazard, PlatformMover, Spring, Teleporter, body_id, collider_id,
    engine, legs, rig,
};

/// No route leads further than this from the origin, in metres.
const FURTHEST: f32 = 1e5;
/// The whole scene is looked through in this time, unless that takes too many nodes in one update.
const REVIEW_SECONDS: f32 = 0.4;
const MOST_NODES: f32 = 256.0;

/// The [`Map`] of a scene for one kind of character, with its hazards, springs and platforms. It is for
/// searches of your own, in a [`FyroxWorld`](crate::FyroxWorld) without characters.
#[derive(Clone, Debug)]
pub struct SceneMap {
    /// What has been found so far.
    pub map: Map,
    /// By the index of a node.
    watches: Vec<Watch>,
    rounds: HashMap<Handle<Node>, Round>,
    /// Each kinematic body that has no Platform Mover.
    turntables: BTreeMap<Handle<Node>, Turntable>,
    /// The index of the next node to look at, and the time.
    next: u32,
    seconds: f64,
}

impl SceneMap {
    /// An empty one for the character on `body`, as that is now.
    pub fn new(graph: &Graph, body: Handle<Node>) -> Option<Self> {
        let character: &Character = graph.try_get_script_of(body).ok()?;
        let agent = Kind::of(graph, body, character).agent(graph, body, character);
        let map = Map::of(agent, Bounds::at(Vec3::ZERO).inflated(FURTHEST));
        let mut new = Self {
            map,
            watches: Vec::new(),
            rounds: HashMap::new(),
            turntables: BTreeMap::new(),
            next: 0,
            seconds: 0.0,
        };
        (0..graph.capacity()).for_each(|index| new.review(graph, index));
        new.watches.iter_mut().for_each(Watch::accept);
        new.set_clocks(graph);
        Some(new)
    }

    /// Makes it the map of the character on `body`, as that is now, and returns whether it was not. It forgets only
    /// what may go otherwise for that one.
    pub fn retune(&mut self, graph: &Graph, body: Handle<Node>) -> bool {
        let character = graph.try_get_script_of::<Character>(body).ok();
        let agent = character.map(|it| Kind::of(graph, body, it).agent(graph, body, it));
        agent.filter(|it| !it.is_like(self.map.agent())).map(|it| self.map.retune(it)).is_some()
    }

    /// Keeps up with the scene, `dt` seconds after the last call. It forgets round each collider that
    /// has come, gone or come to rest somewhere new.
    pub fn update(&mut self, graph: &Graph, dt: f32) {
        self.seconds += f64::from(dt);
        let nodes = graph.capacity().max(self.watches.len() as u32);
        for _ in 0..(nodes as f32 * dt / REVIEW_SECONDS).ceil().min(MOST_NODES) as u32 {
            self.next = (self.next + 1) % nodes;
            self.review(graph, self.next);
        }
        self.set_clocks(graph);
        self.watch_turntables(graph, dt);
    }

    fn watch_turntables(&mut self, graph: &Graph, dt: f32) {
        let mut changed = Vec::new();
        self.turntables.retain(|&body, table| {
            let (id, before) = (body_id(body.transmute()), table.spin);
            if free_solid(graph, body) != Some(table.collider) {
                before.into_iter().for_each(|_| self.map.remove_platform(id));
                return false;
            }
            let pose = engine::collider_pose(graph, table.collider);
            table.watch(pose, dt);
            if table.spin != before {
                self.map.remove_platform(id);
                changed.extend(graph[body].children());
                let back = pose.inverse().place(&engine::world_pose(graph, body));
                let round = table.spin.and_then(|it| {
                    platform(graph, body, it.period(), move |seconds| {
                        it.pose_at(seconds).place(&back)
                    })
                });
                round.into_iter().for_each(|it| self.map.add_platform(it));
            }
            table.spin.into_iter().for_each(|it| self.map.set_clock(id, it.clock(&pose)));
            true
        });
        changed.into_iter().for_each(|it: Handle<Node>| self.review(graph, it.index()));
        // In its first updates, nothing is known of what moves.
        let is_new = self.seconds < f64::from(3.0 * dt) && !self.turntables.is_empty();
        self.map.expect_change(is_new || self.turntables.values().any(Turntable::is_spinning_up));
    }

    fn set_clocks(&mut self, graph: &Graph) {
        self.rounds.retain(|&body, _| {
            let mover = graph
                .try_get_script_of::<PlatformMover>(body)
                .ok()
                .filter(|it| *it.running && graph[body].is_globally_enabled());
            match mover {
                Some(mover) => {
                    self.map.set_clock(body_id(body.transmute()), mover.platform(graph, body).clock)
                }
                None => self.map.remove_platform(body_id(body.transmute())),
            }
            mover.is_some()
        });
    }

    fn review(&mut self, graph: &Graph, index: u32) {
        let handle = graph.handle_from_index(index);
        self.schedule(graph, handle);
        self.map.place_link(index.into(), crate::RouteLink::of(graph, handle));
        if let Some(solid) = free_solid(graph, handle) {
            self.turntables
                .entry(handle)
                .or_insert_with(|| Turntable::new(solid, engine::collider_pose(graph, solid)));
        }
        let collider = graph.try_get_of_type::<Collider>(handle).ok().filter(|it| {
            it.is_globally_enabled() && !legs::are(it) && Character::find(graph, handle).is_none()
        });
        let mark = collider.and_then(|it| {
            let owner = Piece::owner_of(graph, handle.transmute());
            self.mark_of(graph, owner.to_base()).or_else(|| self.mark_of(graph, it.parent()))
        });
        let is_scheduled = collider.map(|it| it.parent()).is_some_and(|body| {
            round_of(graph, body).is_some()
                || self.turntables.get(&body).is_some_and(|it| it.spin.is_some())
        });
        self.watches.resize_with(self.watches.len().max(index as usize + 1), Watch::default);
        let collider = collider.map(|_| handle.transmute());
        self.watches[index as usize].look(
            graph,
            collider,
            mark,
            is_scheduled,
            self.seconds,
            &mut self.map,
        );
    }

    fn mark_of(&self, graph: &Graph, handle: Handle<Node>) -> Option<Mark> {
        let node = graph.try_get_node(handle).ok()?;
        let thrown = |spring: &Spring| {
            Mark::Spring(spring.velocity(graph, handle, self.map.agent().tuning()))
        };
        (node.has_script::<Hazard>() || node.has_script::<Teleporter>())
            .then_some(Mark::Hazard)
            .or_else(|| node.try_get_script().map(thrown))
            .or_else(|| {
                node.try_get_script().map(|it: &FallingPlatform| Mark::Frail(*it.hold_seconds))
            })
    }

    /// Tells the map of a body's timetable, if that is new.
    fn schedule(&mut self, graph: &Graph, body: Handle<Node>) {
        let round = round_of(graph, body);
        if round.as_ref() == self.rounds.get(&body) {
            return;
        }
        self.map.remove_platform(body_id(body.transmute()));
        self.rounds.remove(&body);
        if let Some(round) = round {
            let own = round.clone();
            platform(graph, body, round.seconds, move |seconds| {
                own.timetable.pose_at(&own.start, seconds)
            })
            .into_iter()
            .for_each(|it| self.map.add_platform(it));
            self.rounds.insert(body, round);
        }
    }
}

/// All that a platform will do, for as long as its fields stay as they are.
#[derive(Clone, Debug, PartialEq)]
struct Round {
    seconds: f32,
    timetable: gameplay_core::Timetable,
    start: Pose,
}

fn round_of(graph: &Graph, body: Handle<Node>) -> Option<Round> {
    let mover = graph.try_get_script_of::<PlatformMover>(body).ok()?;
    let (timetable, start) = (mover.timetable(), mover.platform(graph, body).start);
    let seconds =
        timetable.period().filter(|_| *mover.running && graph[body].is_globally_enabled())?;
    Some(Round { seconds, timetable, start })
}

/// The first solid of `body`, if that is kinematic and has no Platform Mover.
fn free_solid(graph: &Graph, body: Handle<Node>) -> Option<Handle<Collider>> {
    let body = graph.try_get_of_type::<RigidBody>(body).ok().filter(|it| {
        !matches!(it.body_type(), RigidBodyType::Static | RigidBodyType::Dynamic)
            && it.is_globally_enabled()
            && !it.has_script::<PlatformMover>()
            && !rig::is_a_character(it)
    })?;
    body.children()
        .iter()
        .find(|&&it| graph[it].cast::<Collider>().is_some_and(|it| !it.is_sensor()))
        .map(|it| it.transmute())
}

/// A `body` that has each pose of `pose_at` once in a `period`.
fn platform(
    graph: &Graph,
    body: Handle<Node>,
    period: f32,
    pose_at: impl Fn(f64) -> Pose + Send + Sync + 'static,
) -> Option<Platform> {
    let (back, home) = (engine::world_pose(graph, body).inverse(), pose_at(0.0));
    let mut colliders = Vec::from_iter(
        graph[body]
            .children()
            .iter()
            .filter(|&&it| graph[it].has_component::<Collider>())
            .map(|it| it.transmute::<Collider>()),
    );
    // Queries tell the pose of a solid, and not of a sensor.
    colliders.sort_by_key(|&it| graph[it].is_sensor());
    let local = |collider| back.place(&engine::collider_pose(graph, collider));
    let bounds = colliders
        .iter()
        .filter_map(|&it| bounds_at(graph, it, &home.place(&local(it))))
        .reduce(|all, it| all.joined(&it))?;
    let first = local(colliders[0]);
    let timetable = move |seconds| pose_at(seconds).place(&first);
    Platform::new(
        body_id(body.transmute()),
        colliders.into_iter().map(collider_id).collect(),
        bounds,
        period,
        timetable,
    )
    .ok()
}
