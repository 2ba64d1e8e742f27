//! A map of a scene, and the scene as its lookout sees that.

use fyrox::scene::rigidbody::RigidBodyType;
use gameplay_core::Timetable;
use gameplay_core::lookout::{Level, Lookout, Part, Sight};
use ledge_core::{BodyId, Bounds, ColliderId, Pose};
use nav_core::{Agent, Kind, Map, Mark, PlacedLink};
use player_fsm::Tuning;

use crate::piece::Piece;
use crate::prelude::*;
use crate::world::bounds_at;
use crate::{
    Character, FallingPlatform, Hazard, PlatformMover, RouteLink, SideScroller, Spring, Teleporter,
    body_id, collider_id, collider_of, engine, legs, rig,
};

/// The [`Map`] of a scene for one kind of character, with its hazards, springs and platforms. It is for
/// searches of your own, in a [`FyroxWorld`](crate::FyroxWorld) without characters.
#[derive(Clone, Debug)]
pub struct SceneMap {
    /// What has been found so far.
    pub map: Map,
    lookout: Lookout,
}

pub(super) fn kind_of(graph: &Graph, body: Handle<Node>, character: &Character) -> Kind {
    Kind::of(
        character.controller(),
        character.input().holding,
        SideScroller::confines(graph, body, character),
    )
}

/// A character that has yet to run has not taken in its fields.
fn agent_of(graph: &Graph, body: Handle<Node>) -> Option<Agent> {
    let character: &Character = graph.try_get_script_of(body).ok()?;
    let mut controller = character.controller().clone();
    controller.set_profile(player_fsm::Profile::scaled(
        character.unmodified_settings(),
        engine::world_scale(graph, body).y.abs(),
    ));
    controller.set_up((*character.up).into());
    Some(
        Kind::of(
            &controller,
            character.input().holding,
            SideScroller::confines(graph, body, character),
        )
        .agent(&controller),
    )
}

impl SceneMap {
    /// An empty one for the character on `body`, as that is now.
    pub fn new(graph: &Graph, body: Handle<Node>) -> Option<Self> {
        let (map, lookout) = Lookout::begin(agent_of(graph, body)?, &Nodes(graph));
        Some(Self { map, lookout })
    }

    /// Makes it the map of the character on `body`, as that is now, and returns whether it was not. It forgets only
    /// what may go otherwise for that one.
    pub fn retune(&mut self, graph: &Graph, body: Handle<Node>) -> bool {
        let Some(agent) = agent_of(graph, body).filter(|it| !it.is_like(self.map.agent())) else {
            return false;
        };
        self.map.retune(agent);
        true
    }

    /// Keeps up with the scene, `dt` seconds after the last call. It forgets round each collider that
    /// has come, gone or come to rest somewhere new.
    pub fn update(&mut self, graph: &Graph, dt: f32) {
        self.lookout.update(&mut self.map, &Nodes(graph), dt);
    }
}

struct Nodes<'a>(&'a Graph);

fn node_of(body: BodyId) -> Handle<Node> {
    collider_of(ColliderId(body.0)).to_base()
}

impl Nodes<'_> {
    fn mark_of(&self, handle: Handle<Node>, tuning: &Tuning) -> Option<Mark> {
        let node = self.0.try_get_node(handle).ok()?;
        Mark::of(
            node.has_script::<Hazard>() || node.has_script::<Teleporter>(),
            node.try_get_script().map(|it: &Spring| it.velocity(self.0, handle, tuning)),
            node.try_get_script().map(|it: &FallingPlatform| *it.hold_seconds),
        )
    }

    fn mover(&self, body: BodyId) -> Option<&PlatformMover> {
        let node = self.0.try_get_node(node_of(body)).ok().filter(|it| it.is_globally_enabled())?;
        node.try_get_script().filter(|it: &&PlatformMover| *it.running)
    }

    fn colliders(&self, body: BodyId) -> impl Iterator<Item = Part> {
        let children = self.0.try_get_node(node_of(body)).map_or(&[][..], |it| it.children());
        children.iter().filter_map(|&it| {
            let (is_sensor, collider) =
                (self.0[it].component_ref::<Collider>()?.is_sensor(), it.transmute());
            Some(Part {
                slot: it.index(),
                collider: collider_id(collider),
                pose: engine::collider_pose(self.0, collider),
                is_sensor,
            })
        })
    }
}

impl Level for Nodes<'_> {
    fn slots(&self) -> u32 {
        self.0.capacity()
    }

    fn sight(&self, slot: u32, tuning: &Tuning) -> Option<Sight> {
        let (graph, node) = (self.0, self.0.handle_from_index(slot));
        let own = graph.try_get_of_type::<Collider>(node).ok().filter(|it| {
            it.is_globally_enabled() && !legs::are(it) && Character::find(graph, node).is_none()
        })?;
        let (collider, body) = (node.transmute(), graph.try_get_of_type::<RigidBody>(own.parent()));
        let pose = engine::collider_pose(graph, collider);
        Some(Sight {
            collider: collider_id(collider),
            body: body_id(own.parent().transmute()),
            mark: self
                .mark_of(Piece::owner_of(graph, collider).to_base(), tuning)
                .or_else(|| self.mark_of(own.parent(), tuning)),
            bounds: bounds_at(graph, collider, &pose)?,
            rotation: pose.rotation,
            is_placed: !own.is_sensor()
                && body.is_ok_and(|it| {
                    it.body_type() != RigidBodyType::Dynamic && !rig::is_a_character(it)
                }),
        })
    }

    fn link(&self, slot: u32) -> Option<PlacedLink> {
        RouteLink::of(self.0, self.0.handle_from_index(slot))
    }

    fn body(&self, slot: u32) -> BodyId {
        body_id(self.0.handle_from_index(slot).transmute())
    }

    fn clock(&self, body: BodyId) -> Option<f64> {
        Some(self.mover(body)?.platform(self.0, node_of(body)).clock)
    }

    fn timetable(&self, body: BodyId) -> Option<(Timetable, Pose)> {
        self.mover(body).map(|it| (it.timetable(), it.platform(self.0, node_of(body)).start))
    }

    fn free_solid(&self, body: BodyId) -> Option<(ColliderId, Pose)> {
        self.0.try_get_of_type::<RigidBody>(node_of(body)).ok().filter(|it| {
            !matches!(it.body_type(), RigidBodyType::Static | RigidBodyType::Dynamic)
                && it.is_globally_enabled()
                && !it.has_script::<PlatformMover>()
                && !rig::is_a_character(it)
        })?;
        self.colliders(body).find(|it| !it.is_sensor).map(|it| (it.collider, it.pose))
    }

    fn parts(&self, body: BodyId) -> (Pose, Vec<Part>) {
        (engine::world_pose(self.0, node_of(body)), self.colliders(body).collect())
    }

    fn bounds_at(&self, collider: ColliderId, pose: &Pose) -> Option<Bounds> {
        bounds_at(self.0, collider_of(collider), pose)
    }
}
