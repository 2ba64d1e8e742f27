//! The bodies of a session's players, which come and go.

use std::collections::BTreeMap;

use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::camera::Camera;
use fyrox::scene::sound::listener::Listener;

use net_core::PlayerId;

use super::session::{Session, Shared};
use crate::prelude::*;
use crate::{Character, DebugOverlay, Follower, PlayerInput, engine, rig};

#[derive(Debug)]
pub(super) struct Cast {
    /// The scene's own player, until a dedicated host gives that away, and who that is.
    own: Handle<Node>,
    own_id: Option<PlayerId>,
    is_dedicated: bool,
    /// What other players are made of: a prefab, or else the only child of a graph's root.
    prefab: Option<ModelResource>,
    pattern: Box<Graph>,
    start: ledge_core::Pose,
    members: BTreeMap<PlayerId, Member>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    body: Handle<Node>,
    /// What to remove when the player goes. A character of the level's own has nothing.
    root: Handle<Node>,
    /// It is hidden until it has been where its player is.
    is_shown: bool,
}

/// Takes off a `body` all that is only for the player at this machine.
fn strip(graph: &mut Graph, body: Handle<Node>) {
    let is_sense = |it: &Node| it.has_component::<Camera>() || it.has_component::<Listener>();
    while let Some((sense, _)) = graph.find(body, &mut |it| is_sense(it)) {
        graph.remove_node(sense);
    }
    engine::remove_scripts::<PlayerInput>(&mut graph[body]);
    engine::remove_scripts::<Follower>(&mut graph[body]);
    engine::remove_scripts::<DebugOverlay>(&mut graph[body]);
}

impl Cast {
    pub(super) fn new(
        graph: &Graph,
        own: Handle<Node>,
        prefab: Option<ModelResource>,
        is_dedicated: bool,
    ) -> Self {
        let (mut pattern, start) = (Box::new(Graph::new()), engine::world_pose(graph, own));
        if graph.is_valid_handle(own) {
            let body = engine::copy_to(graph, own, &mut pattern);
            strip(&mut pattern, body);
            if let Ok(character) = pattern.try_get_script_of_mut::<Character>(body) {
                character.resume();
                character.set_time_scale(1.0);
            }
            pattern[body].set_scale(engine::world_scale(graph, own).into());
        }
        Self { own, own_id: None, is_dedicated, prefab, pattern, start, members: BTreeMap::new() }
    }

    pub(super) fn players(&self) -> impl Iterator<Item = (PlayerId, Handle<Node>)> {
        let others =
            self.members.iter().filter(|it| it.1.root.is_some()).map(|(&id, it)| (id, it.body));
        self.own_id.map(|it| (it, self.own)).into_iter().chain(others)
    }

    pub(super) fn bodies(&self) -> impl Iterator<Item = Handle<Node>> {
        self.members.values().map(|it| it.body).chain([self.own])
    }

    /// Whether a character is one of the level's own.
    pub(super) fn is_extra(&self, body: Handle<Node>) -> bool {
        body != self.own && self.players().all(|it| it.1 != body)
    }

    /// The player that a host has made of such a character.
    pub(super) fn player_of(&self, body: Handle<Node>) -> Option<PlayerId> {
        self.members.iter().find(|it| it.1.body == body).map(|it| *it.0)
    }

    /// Has one of the level's characters be a `player`.
    pub(super) fn enlist(
        &mut self,
        graph: &mut Graph,
        session: &Shared,
        player: PlayerId,
        body: Handle<Node>,
    ) {
        let stand_in =
            self.members.insert(player, Member { body, root: Handle::NONE, is_shown: true });
        if let Some(it) = stand_in.filter(|it| it.body != body) {
            it.remove(graph, session);
        }
    }

    /// Makes and removes bodies to suit the session.
    pub(super) fn update(&mut self, scene: &mut Scene, session: &Shared) {
        let present = match &*session.lock() {
            Session::Server(server) => Vec::from_iter(server.players()),
            Session::Client(client) => Vec::from_iter(client.others()),
        };
        self.members.retain(|player, member| {
            let is_lost = member.root.is_none() && !scene.graph.is_valid_handle(member.body);
            if is_lost && let Session::Server(server) = &mut *session.lock() {
                server.remove_player(*player);
            }
            let stays = member.root.is_none() || present.contains(player);
            if !stays {
                member.remove(&mut scene.graph, session);
            }
            stays && (!is_lost || present.contains(player))
        });
        self.seat(&mut scene.graph, session);
        for player in present.into_iter().filter(|&it| Some(it) != self.own_id) {
            if !self.members.contains_key(&player)
                && let Some(member) = self.spawn(scene)
            {
                name(&scene.graph, session, member.body, player);
                self.members.insert(player, member);
            }
        }
    }

    fn spawn(&self, scene: &mut Scene) -> Option<Member> {
        let root = match self.prefab.as_ref() {
            Some(prefab) => prefab.is_ok().then(|| prefab.instantiate(scene))?,
            None => engine::copy_to(
                &self.pattern,
                *self.pattern[self.pattern.get_root()].children().first()?,
                &mut scene.graph,
            ),
        };
        let graph = &mut scene.graph;
        engine::set_world_pose(graph, root, &self.start);
        graph[root].set_visibility(false);
        let body = graph
            .traverse_iter(root)
            .find(|it| it.1.has_script::<Character>())
            .map_or(root, |it| it.0);
        Some(Member { body, root, is_shown: false })
    }

    /// Has each character step through the session. Fyrox begins a new script afresh, so this is done on every tick.
    pub(super) fn seat(&mut self, graph: &mut Graph, session: &Shared) {
        let (own_id, is_client) = match &mut *session.lock() {
            Session::Client(client) => (client.player(), true),
            Session::Server(server) if self.is_dedicated => (
                server.players().find(|it| self.members.get(it).is_none_or(|it| it.root.is_some())),
                false,
            ),
            Session::Server(_) if !graph.is_valid_handle(self.own) => (self.own_id, false),
            Session::Server(server) => (self.own_id.or_else(|| server.add_player()), false),
        };
        if own_id != self.own_id && graph.is_valid_handle(self.own) {
            if let Some(it) = own_id {
                name(graph, session, self.own, it);
            }
            self.own_id = own_id;
        }
        if self.is_dedicated
            && !is_client
            && let Some(player) = self.own_id.take()
        {
            let body = std::mem::take(&mut self.own);
            self.members.insert(player, Member { body, root: body, is_shown: true });
        }
        let own = (is_client || self.own_id.is_some())
            .then_some((self.own_id.filter(|_| !is_client), self.own));
        for (player, body) in self.members.iter().map(|(&id, it)| (Some(id), it.body)).chain(own) {
            if let Ok(character) = graph.try_get_script_of_mut::<Character>(body) {
                character.driver_mut().get_or_insert_with(|| session.driver(player));
            }
        }
        for member in self.members.values_mut().filter(|it| !it.is_shown) {
            member.is_shown = graph.try_get_script_of::<Character>(member.body).is_ok_and(|it| {
                it.shown().is_some() || (it.is_suspended() && it.controller().command().is_some())
            });
            if let Ok(it) = graph.try_get_node_mut(member.root) {
                it.set_visibility(member.is_shown);
            }
        }
    }

    /// Removes the other players, and leaves the level's own characters to themselves.
    pub(super) fn dismiss(self, graph: &mut Graph, session: &Shared) {
        let own = Member { body: self.own, root: Handle::NONE, is_shown: true };
        for it in self.members.values().chain([&own]) {
            it.remove(graph, session);
        }
    }
}

impl Member {
    fn remove(&self, graph: &mut Graph, session: &Shared) {
        if let Ok(it) = graph.try_get_script_of_mut::<Character>(self.body) {
            *it.driver_mut() = None;
        }
        if graph.is_valid_handle(self.root) {
            for it in graph.traverse_handle_iter(self.root) {
                session.1.write().forget(it);
            }
            graph.remove_node(self.root);
        }
    }
}

/// Players are made in another order on each machine, so they go by their ids.
fn name(graph: &Graph, session: &Shared, body: Handle<Node>, player: PlayerId) {
    for node in [body].into_iter().chain(rig::capsule_of(graph, body).map(|it| it.to_base())) {
        session.1.write().set(&graph[node], player.name());
    }
}
