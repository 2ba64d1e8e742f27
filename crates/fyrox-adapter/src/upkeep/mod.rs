//! Keeping a running scene solid where it is drawn.
//!
//! Physics hears of a node only by rules that lose much: it bakes a mesh once, and drops scales, some
//! rotations and small moves. So one script on the scene's root looks over every body after the other
//! scripts have run, and tells physics the rest. It also draws the scene between ticks.

mod baked;
mod body;
mod collider;
mod fit;
mod interpolation;
mod lift;
mod loose;
mod names;
mod watch;

use std::collections::HashSet;

use body::Body;
use collider::{BodyNews, Care};
use fyrox::core::algebra::Vector2;
use fyrox::core::instant::Instant;
use fyrox::engine::GraphicsContext;
use fyrox::event::{Event, WindowEvent};
use fyrox::scene::animation::AnimationPlayer;
use fyrox::scene::camera::Camera;
use fyrox::scene::joint::Joint;
use fyrox::scene::light::BaseLight;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};
use interpolation::Interpolation;
use lift::Lift;
use loose::Loose;
pub(crate) use names::SceneNames;
use watch::Watch;

use crate::engine::{self, AfterUpdates, Direct, Reloads};
use crate::prelude::*;
use crate::{Volume, import, rig, sun, world};

/// Has `graph` looked after from now on.
pub(crate) fn attach(graph: &mut Graph) {
    let Ok(root) = graph.try_get_node_mut(graph.get_root()) else { return };
    let is_off = !root.is_enabled();
    match root.try_get_script_mut::<Upkeep>() {
        // No script runs then, this one included.
        Some(upkeep) => upkeep.live.was_off |= is_off,
        None => root.add_script(Upkeep::default()),
    }
}

/// Says whether a scene is drawn between its last two ticks, as it is by default. That makes motion smooth at any frame
/// rate, and shows it up to one tick later.
pub fn set_interpolation(graph: &mut Graph, is_on: bool) {
    attach(graph);
    if let Ok(upkeep) = graph.try_get_script_of_mut::<Upkeep>(graph.get_root()) {
        upkeep.draws_whole_ticks = !is_on;
    }
}

/// The names of the scene's bodies and colliders.
pub(crate) fn names(graph: &mut Graph) -> SceneNames {
    attach(graph);
    graph
        .try_get_script_of::<Upkeep>(graph.get_root())
        .map(|it| it.names.0.clone())
        .unwrap_or_default()
}

/// The cameras that the scene has had.
pub(crate) fn cameras(graph: &Graph) -> &[Handle<Camera>] {
    graph.try_get_script_of::<Upkeep>(graph.get_root()).map_or(&[], |it| &it.live.cameras)
}

/// Notes where everything is before a tick of `dt`, which the executor takes with this much `lag`.
pub(crate) fn note_tick(graph: &mut Graph, dt: f32, lag: f32) {
    let Ok(upkeep) = graph.try_get_script_of_mut::<Upkeep>(graph.get_root()) else { return };
    let lag = if upkeep.draws_whole_ticks { 0.0 } else { lag };
    let mut interpolation = std::mem::take(&mut upkeep.live.interpolation);
    interpolation.note_tick(graph, dt, lag);
    if let Ok(upkeep) = graph.try_get_script_of_mut::<Upkeep>(graph.get_root()) {
        upkeep.live.interpolation = interpolation;
    }
}

/// All that a Volume does is to have its sensors act on dynamic bodies in this tick.
impl ScriptTrait for Volume {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        attach(graph);
        if let Ok(upkeep) = graph.try_get_script_of_mut::<Upkeep>(graph.get_root()) {
            upkeep.live.loose.volumes.push(context.handle);
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f3a86c01-5d47-4b92-8e6a-29c7b4d1e075")]
#[visit(optional)]
pub(crate) struct Upkeep {
    /// The game has switched interpolation off.
    #[reflect(hidden)]
    draws_whole_ticks: bool,
    #[reflect(hidden)]
    names: names::Kept,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Live,
}

/// It all follows from the scene, so a copy and a saved game begin without it.
#[derive(Default)]
struct Live {
    /// The node that was last seen at each index.
    nodes: Vec<Handle<Node>>,
    bodies: Vec<Tended>,
    tools: Tools,
    /// The nodes that have just gained a child from a model file.
    grown: Vec<Handle<Node>>,
    reloads: Option<Reloads>,
    cameras: Vec<Handle<Camera>>,
    lifts: Vec<Lift>,
    loose: Loose,
    interpolation: Interpolation,
    /// Whether any character is switched off.
    has_sleepers: bool,
    /// Whether the root has been switched off since the last update.
    was_off: bool,
}

struct Tended {
    handle: Handle<RigidBody>,
    body: Body,
    colliders: Vec<(Handle<Collider>, Care)>,
    /// Its children, when they were last looked through for colliders.
    children: Vec<Handle<Node>>,
    /// Whether it is a character that has been switched off, and has not run since.
    is_off: bool,
}

#[derive(Default)]
struct Tools {
    watch: Watch,
    direct: Direct,
    /// The colliders that physics is about to bake.
    unbaked: Vec<Handle<Collider>>,
}

impl Clone for Live {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl std::fmt::Debug for Live {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Live").finish_non_exhaustive()
    }
}

impl ScriptTrait for Upkeep {
    /// Scripts hear of each event just before the executor acts on it, so this sees both a frame and a tick coming.
    fn on_os_event(&mut self, event: &Event<()>, context: &mut ScriptContext) -> GameResult {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else {
            return Ok(());
        };
        let target = context.scene.rendering_options.render_target.as_ref();

        let (width, height) = graphics.renderer.get_frame_size();
        let size = interpolation::target_size(target).unwrap_or(Vector2::new(width, height).cast());
        let (graph, interpolation) = (&mut context.scene.graph, &mut self.live.interpolation);
        interpolation.put_back(graph, size);
        match event {
            Event::AboutToWait => interpolation.note_loop(Instant::now()),
            Event::WindowEvent { event: WindowEvent::RedrawRequested, .. } => {
                interpolation.show(graph, size)
            }
            _ => {}
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        // A saved game may be used as a prefab.
        if context.handle != context.scene.graph.get_root() {
            return Ok(());
        }
        let reloads =
            self.live.reloads.get_or_insert_with(|| Reloads::new(context.resource_manager));
        if reloads.take() || self.live.nodes.is_empty() {
            import::match_files(context.scene);
        }
        let dt = engine::step_seconds(&context.scene.graph, context.dt);
        self.live.wake(&mut context.scene.graph, &self.names.0, dt);
        AfterUpdates::request::<Self>(context);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        if AfterUpdates::is_for::<Self>(message) {
            let (graph, live) = (&mut context.scene.graph, &mut self.live);
            live.update(graph, &self.names.0);
            let dt = engine::step_seconds(graph, context.dt);
            live.loose.update(graph, live.bodies.iter().map(|it| it.handle.to_base()), dt);
        }
        Ok(())
    }
}

impl Live {
    /// Physics loses what is switched off, and has its colliders back only two steps after it is on again.
    /// Scripts run after one, so a character would find no floor.
    fn wake(&mut self, graph: &mut Graph, names: &SceneNames, dt: f32) {
        let was_off_itself =
            std::mem::take(&mut self.was_off) && graph[graph.get_root()].is_enabled();
        let is_waking = |it: &mut Tended| {
            let is_on = graph.try_get(it.handle).is_ok_and(|it| it.is_globally_enabled());
            is_on && std::mem::take(&mut it.is_off)
        };
        let has_woken = self.has_sleepers
            && self.bodies.iter_mut().map(is_waking).fold(false, |any, it| any | it);
        if was_off_itself {
            self.tools.watch.note_off(graph.get_root());
        }
        if has_woken || was_off_itself {
            engine::catch_up(graph, dt);
            // It has made them from their nodes, and must be told the rest again.
            self.update(graph, names);
            engine::catch_up(graph, dt);
        }
    }

    fn update(&mut self, graph: &mut Graph, names: &SceneNames) {
        let is_first = self.nodes.is_empty();
        self.find_new_nodes(graph, names);
        self.lifts.retain(|lift| lift.waits(graph));
        let tools = &mut self.tools;
        tools.watch.begin_tick(graph);
        self.has_sleepers = false;
        self.loose.begin_tick();
        // In a large scene, each further pass would miss the processor's cache for every node again.
        self.bodies.retain_mut(|tended| {
            let Ok(body) = graph.try_get(tended.handle) else { return false };
            // Those size themselves, and only a cutscene moves them by their nodes.
            if rig::is_a_character(body) {
                tended.is_off |= !engine::ancestry(graph, body.handle()).all(|it| it.is_enabled());
                self.has_sleepers |= tended.is_off;
                self.loose.note_character(graph, body);
                if body.body_type() == RigidBodyType::Static {
                    let change = tools.watch.line(graph, tended.handle.to_base());
                    tended.body.update(graph, &mut tools.direct, tended.handle, change);
                }
            } else {
                tended.update(graph, tools, &self.grown);
            }
            true
        });
        world::bake_ahead(graph, &std::mem::take(&mut tools.unbaked));
        // Physics can be told an offset only once it has the collider, which must be before anyone moves.
        if is_first && self.bodies.iter().flat_map(|it| &it.colliders).any(|it| it.1.has_news()) {
            engine::catch_up(graph, 0.0);
        }
    }

    fn find_new_nodes(&mut self, graph: &mut Graph, names: &SceneNames) {
        self.nodes.resize(graph.capacity() as usize, Handle::NONE);
        let indices = 0..graph.capacity();
        let is_new = |it: &Handle<Node>| {
            self.nodes[it.index() as usize] != *it && graph.is_valid_handle(*it)
        };
        let new = Vec::from_iter(indices.map(|it| graph.handle_from_index(it)).filter(is_new));
        let is_known = |it: Handle<Node>| self.nodes.get(it.index() as usize) == Some(&it);
        let is_from_a_file =
            |node: &&Node| node.resource().is_some() && !node.is_resource_instance_root();
        let parents = new.iter().map(|&it| &graph[it]).filter(is_from_a_file).map(|it| it.parent());
        self.grown = parents.filter(|&it| is_known(it)).collect();
        let mut players = Vec::new();
        let mut has_lights = false;
        if !new.is_empty() {
            names.write().forget_the_gone(graph);
        }
        for node in new {
            self.nodes[node.index() as usize] = node;
            let Ok(new) = graph.try_get_node(node) else { continue };
            if new.has_component::<RigidBody>() || new.has_component::<Collider>() {
                names.write().name_of(graph, node);
            }
            if new.has_component::<RigidBody>() {
                self.bodies.push(Tended::new(node.transmute()));
            } else if new.has_component::<AnimationPlayer>() {
                players.push(node.transmute());
            } else if new.has_component::<Joint>() {
                self.loose.joints.push(node.transmute());
            } else if new.has_component::<Camera>() {
                self.cameras.retain(|&it| graph.is_valid_handle(it));
                self.cameras.push(node.transmute());
            } else if new.has_component::<BaseLight>() {
                has_lights = true;
            }
        }
        if has_lights {
            sun::give_way(graph);
        }
        if !players.is_empty() {
            self.lifts.extend(Lift::all(graph, &players, self.bodies.iter().map(|it| it.handle)));
        }
    }
}

impl Tended {
    fn new(handle: Handle<RigidBody>) -> Self {
        Self {
            handle,
            body: Body::default(),
            colliders: Vec::new(),
            children: Vec::new(),
            is_off: false,
        }
    }

    fn update(&mut self, graph: &mut Graph, tools: &mut Tools, grown: &[Handle<Node>]) {
        let change = tools.watch.line(graph, self.handle.to_base());
        let is_rescaled = self.body.update(graph, &mut tools.direct, self.handle, change);
        let body: Handle<Node> = self.handle.to_base();
        let mut are_plain = true;
        // A short loop lets the processor fetch several nodes at once.
        self.colliders.retain(|(collider, care)| {
            let own = graph.try_get(*collider).ok().filter(|it| it.parent() == body);
            are_plain &= own.is_some_and(|it| care.is_idle(it, &mut tools.watch));
            own.is_some()
        });
        let is_quiet = are_plain && !is_rescaled && !change.is_enabled_again;
        // Each turn may add pieces, which get theirs in this tick too.
        let mut next = if is_quiet { self.colliders.len() } else { 0 };
        loop {
            if next == self.colliders.len() && !self.take_in_colliders(graph) {
                return;
            }
            let (collider, care) = &mut self.colliders[next];
            if graph.is_valid_handle(*collider) {
                care.refresh_level(graph, &mut tools.watch, *collider, grown);
                care.update(graph, tools, *collider, BodyNews { change, is_rescaled });
            }
            next += 1;
        }
    }

    /// Returns whether the body has any new ones.
    fn take_in_colliders(&mut self, graph: &Graph) -> bool {
        let children = graph[self.handle].children();
        if self.children == children {
            return false;
        }
        children.clone_into(&mut self.children);
        let known: HashSet<Handle<Node>> = self.colliders.iter().map(|it| it.0.to_base()).collect();
        let new = children
            .iter()
            .filter(|&it| graph[*it].has_component::<Collider>() && !known.contains(it));
        self.colliders.extend(new.map(|it| (it.transmute(), Care::default())));
        self.colliders.len() > known.len()
    }
}
