//! The parts of a scene that stay in step beside its players.

use std::collections::{HashMap, HashSet, VecDeque};

use fyrox::scene::rigidbody::RigidBodyType;
use ledge_core::Name;
use net_core::{BodyState, PlayerId, Thing};

use super::cast::Cast;
use super::session::{Session, Shared};
use crate::prelude::*;
use crate::{
    Character, FallingPlatform, PlatformMover, Trigger, TriggerEffect, collider_of, engine,
};

/// A scene is looked through for new things once in this many ticks.
const SEARCH_TICKS: u64 = 30;
/// A session remembers the end of this many of the nodes that were spawned in play, for a machine that spawns one late.
const MOST_GRAVES: usize = 1024;
/// The states of a node.
const ON: u64 = 0;
const OFF: u64 = 1;
const GONE: u64 = 2;
const UNTOUCHED: Thing = Thing::Timer { seconds: 0.0, runs: false };

#[derive(Debug, Default)]
pub(super) struct Things {
    watched: Vec<Watched>,
    /// Their places in that list, by their names.
    places: HashMap<Name, usize>,
    known: HashSet<(Handle<Node>, Aspect)>,
    /// What the host has said of the game's own numbers, until the game has heard that.
    news: HashMap<Name, u64>,
    /// The names of the spawned nodes that have gone, oldest first.
    graves: VecDeque<Name>,
    ticks: u64,
    /// How many names the scene had given at the last tick.
    named: u64,
}

#[derive(Clone, Copy, Debug)]
struct Watched {
    node: Handle<Node>,
    aspect: Aspect,
    name: Name,
    shared: Option<Thing>,
    /// The level did not have it at the start, so a late joiner's does not.
    is_spawned: bool,
}

/// What is shared of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Aspect {
    /// Whether it is on, off or gone.
    Presence,
    Mover,
    Collapse,
    Trigger,
    LooseBody,
    /// Which player a character of the level's own is, counting from 1.
    Extra,
}

impl Things {
    pub(super) fn share_own(&mut self, session: &mut Session, name: &str, number: u64) -> u64 {
        let name = Name(u64::MAX).and_text(name);
        let number = self.news.remove(&name).unwrap_or(number);
        session.share(name, Thing::Number(number));
        number
    }

    /// Shares each at the end of a tick, and puts a client's right.
    pub(super) fn keep_in_step(&mut self, graph: &mut Graph, shared: &Shared, cast: &mut Cast) {
        // A host must tell of a body that takes over a name before a client finds its own, and is told that it has gone.
        let has_more = std::mem::replace(&mut self.named, shared.1.read().count) != self.named;
        let is_urgent = has_more && shared.lock().client().is_none();
        if is_urgent || self.ticks.is_multiple_of(SEARCH_TICKS) {
            self.forget_the_gone(graph, &mut shared.lock());
            self.search(graph, shared, cast);
        }
        self.ticks += 1;
        let bodies = cast
            .bodies()
            .filter_map(|it| graph.try_get_script_of::<Character>(it).ok()?.command()?.load);
        let held = Vec::from_iter(
            bodies.filter_map(|it| Some(graph.try_get(collider_of(it.collider)).ok()?.parent())),
        );
        for watched in &mut self.watched {
            if let Some(thing) =
                watched.read(graph, cast, &held).filter(|&it| Some(it) != watched.shared)
            {
                shared.lock().share(watched.name, thing);
                watched.shared = Some(thing);
                if watched.aspect == Aspect::Extra {
                    watched.serve(graph, shared, cast);
                }
            }
        }
        let corrections = shared.lock().client().map(|it| it.corrections());
        for (name, thing) in corrections.into_iter().flatten() {
            match (self.places.get(&name), thing) {
                (Some(&place), _) => {
                    self.watched[place].shared = Some(thing);
                    self.watched[place].write(graph, shared, cast, thing);
                }
                (None, Thing::Number(number)) => _ = self.news.insert(name, number),
                _ => {}
            }
        }
    }

    fn forget_the_gone(&mut self, graph: &Graph, session: &mut Session) {
        let is_told =
            |it: &Watched| it.aspect != Aspect::Presence || it.shared == Some(Thing::Number(GONE));
        let gone = self.watched.extract_if(.., |it| !graph.is_valid_handle(it.node) && is_told(it));
        let gone = Vec::from_iter(gone);
        if gone.is_empty() {
            return;
        }
        self.places = self.watched.iter().map(|it| it.name).zip(0..).collect();
        let mut forgotten = Vec::new();
        for Watched { node, aspect, name, is_spawned, .. } in gone {
            self.known.remove(&(node, aspect));
            if aspect != Aspect::Presence {
                forgotten.push(name);
            } else if is_spawned {
                self.graves.retain(|&it| it != name);
                self.graves.push_back(name);
            }
        }
        forgotten.extend(self.graves.drain(..self.graves.len().saturating_sub(MOST_GRAVES)));
        // A node that is spawned where another was takes over its name.
        for name in forgotten.into_iter().filter(|it| !self.places.contains_key(it)) {
            session.forget(name);
        }
    }

    fn search(&mut self, graph: &Graph, shared: &Shared, cast: &Cast) {
        let is_spawned = self.ticks > 0;
        for (handle, node) in graph.pair_iter() {
            let (body, trigger) =
                (node.component_ref::<RigidBody>(), node.try_get_script::<Trigger>());
            let is_character = body.is_some_and(|it| crate::rig::is_a_character(it));
            if (body.is_none() && trigger.is_none()) || (is_character && !cast.is_extra(handle)) {
                continue;
            }
            let aspects = [
                (handle, Aspect::Presence, body.is_some()),
                (handle, Aspect::Extra, node.has_script::<Character>()),
                (
                    handle,
                    Aspect::LooseBody,
                    !is_character
                        && body.is_some_and(|it| it.body_type() == RigidBodyType::Dynamic),
                ),
                (handle, Aspect::Mover, node.has_script::<PlatformMover>()),
                (handle, Aspect::Collapse, node.has_script::<FallingPlatform>()),
                (handle, Aspect::Trigger, trigger.is_some_and(|it| *it.only_once)),
                (trigger.map_or(handle, |it| *it.target), Aspect::Presence, trigger.is_some()),
            ];
            for (node, aspect, _) in
                aspects.into_iter().filter(|it| it.2 && graph.is_valid_handle(it.0))
            {
                if self.known.insert((node, aspect)) {
                    let name = shared.1.write().name_of(graph, node).and(aspect as u64);
                    self.places.insert(name, self.watched.len());
                    self.watched.push(Watched { node, aspect, name, shared: None, is_spawned });
                }
            }
        }
    }
}

impl Watched {
    fn read(&self, graph: &Graph, cast: &Cast, held: &[Handle<Node>]) -> Option<Thing> {
        let Ok(node) = graph.try_get_node(self.node) else {
            return (self.aspect == Aspect::Presence).then_some(Thing::Number(GONE));
        };
        Some(match self.aspect {
            Aspect::Presence => Thing::Number(if node.is_enabled() { ON } else { OFF }),
            Aspect::Trigger => Thing::Number(node.try_get_script::<Trigger>()?.has_fired.into()),
            Aspect::Extra => {
                Thing::Number(cast.player_of(self.node).map_or(0, |it| u64::from(it.0) + 1))
            }
            Aspect::Mover => node.try_get_script().map(|it: &PlatformMover| Thing::Timer {
                seconds: it.clock(),
                runs: *it.running,
            })?,
            Aspect::Collapse => node
                .try_get_script::<FallingPlatform>()?
                .seconds()
                .map_or(UNTOUCHED, |it| Thing::Timer { seconds: it.into(), runs: true }),
            Aspect::LooseBody => {
                let body = node
                    .component_ref::<RigidBody>()
                    .filter(|it| it.body_type() == RigidBodyType::Dynamic)?;
                let (pose, is_held) =
                    (engine::world_pose(graph, self.node), held.contains(&self.node));
                Thing::Body(BodyState {
                    pose,
                    velocity: body.lin_vel().into(),
                    spin: body.ang_vel().into(),
                    is_held,
                })
            }
        })
    }

    /// On a host, makes a player of a character of the level's own.
    fn serve(&self, graph: &mut Graph, shared: &Shared, cast: &mut Cast) {
        let player = match &mut *shared.lock() {
            Session::Server(server) if cast.player_of(self.node).is_none() => server.add_player(),
            _ => None,
        };
        if let Some(it) = player {
            cast.enlist(graph, shared, it, self.node);
        }
    }

    fn write(
        &self,
        graph: &mut Graph,
        shared: &Shared,
        cast: &mut Cast,
        thing: Thing,
    ) -> Option<()> {
        let node = graph.try_get_node_mut(self.node).ok()?;
        match (self.aspect, thing) {
            (Aspect::Presence, Thing::Number(GONE)) => graph.remove_node(self.node),
            (Aspect::Presence, Thing::Number(ON)) => TriggerEffect::SwitchOn.apply(node),
            (Aspect::Presence, _) => TriggerEffect::SwitchOff.apply(node),
            (Aspect::Trigger, Thing::Number(count)) => {
                node.try_get_script_mut::<Trigger>()?.has_fired = count > 0
            }
            (Aspect::Extra, Thing::Number(number)) => cast.enlist(
                graph,
                shared,
                PlayerId(u8::try_from(number).ok()?.checked_sub(1)?),
                self.node,
            ),
            (Aspect::Mover, Thing::Timer { seconds, runs }) => {
                let mover = node.try_get_script_mut::<PlatformMover>()?;
                *mover.running = runs;
                mover.set_clock(seconds);
            }
            (Aspect::Collapse, Thing::Timer { seconds, runs }) => {
                let mut platform = node.try_get_script::<FallingPlatform>()?.clone();
                platform.set_seconds(graph, self.node, runs.then_some(seconds as f32));
                *graph.try_get_script_of_mut(self.node).ok()? = platform;
            }
            (Aspect::LooseBody, Thing::Body(BodyState { pose, velocity, spin, .. })) => {
                let body = node.component_mut::<RigidBody>()?;
                body.set_lin_vel(velocity.into());
                body.set_ang_vel(spin.into());
                body.wake_up();
                engine::set_world_pose(
                    graph,
                    self.node,
                    &ledge_core::Pose { rotation: engine::ungarbled(pose.rotation), ..pose },
                );
            }
            _ => {}
        }
        Some(())
    }
}
