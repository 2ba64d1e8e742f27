//! The character script: its fields, and what game code can ask of it.

mod anchor;
mod cutscene;
mod drawing;
mod driver;
mod extend;
mod falls;
mod filter;
mod home;
mod orders;
mod saved;
mod skin;
mod step;
mod update;

use std::collections::VecDeque;

pub(crate) use driver::Driven;
#[cfg(feature = "net")]
pub(crate) use driver::Driver;

use filter::SolidFilter;
use fyrox::scene::rigidbody::RigidBodyType;
use gameplay_core::props::Fall;
use home::Home;
use ledge_core::{Ground, Refusal, Touch};
use player_fsm::{Command, Controller, Event, GameButton, Input, Settings, State, Tuning};
use saved::{Core, Orders, Presence};
use skin::SkinPose;

use crate::engine::WarmUp;
use crate::prelude::*;
use crate::report::Once;
use crate::saved::Saved;
use crate::settings::CharacterSettings;

use crate::{Missing, MoveFields, PresetResource, SetupError, collider_of, engine, rig};

/// A character that walks, jumps, hangs and climbs.
///
/// Put it on a rigid body whose origin is at the soles, with a collider and a model as children.
/// The script sets up the body and sizes the collider. The body's yaw is the first heading.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d4c81a6e-2f93-4b50-a7d8-5e36b90f1c01")]
#[visit(optional)]
pub struct Character {
    /// The child node that holds the model. It is turned to the heading, with +Z as its front.
    pub skin: InheritableVariable<Handle<Node>>,
    /// The collider to size. If unset, it is the body's first solid one.
    #[component(include)]
    pub collider: InheritableVariable<Handle<Collider>>,
    /// A file of settings shared with other characters. While it is set, it replaces those below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// How the character is built and how it moves.
    pub settings: CharacterSettings,
    /// The moves that are not built in, your own among them. A preset replaces only those that it lists.
    pub moves: MoveFields,
    /// Against gravity, in the world. It may change while the game runs.
    pub up: InheritableVariable<Vector3<f32>>,
    /// Moves the model during a hang, to fit a clip to the lip (m; +Z is toward the wall).
    pub hang_offset: InheritableVariable<Vector3<f32>>,
    /// Moves the model during a climb (m; +Z is toward the wall).
    pub climb_offset: InheritableVariable<Vector3<f32>>,
    /// Leaves the model at the ledge during a climb, for a clip that carries its own motion.
    pub skin_stays_behind: InheritableVariable<bool>,
    /// It respawns once it has fallen this far below every solid (m). At 0 it falls for ever.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 10.0)]
    pub void_depth: InheritableVariable<f32>,
    /// Makes the body kinematic. That is quicker beside fine meshes, but physics no longer pushes it, and Fyrox's own
    /// sensors do not see it.
    pub kinematic: InheritableVariable<bool>,
    #[reflect(hidden)]
    saved: Core,
    #[reflect(hidden)]
    orders: Saved<Orders>,
    #[reflect(hidden)]
    presence: Saved<Presence>,
    #[reflect(hidden)]
    fall: Saved<Fall>,
    /// The node that it last ran on.
    #[reflect(hidden)]
    body: Handle<Node>,
    #[reflect(hidden)]
    skin_pose: SkinPose,
    #[reflect(hidden)]
    anchor: Handle<Node>,
    #[reflect(hidden)]
    filter: SolidFilter,
    #[reflect(hidden)]
    home: Home,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Live,
    #[component(include)]
    #[reflect(hidden)]
    #[visit(skip)]
    controlled: rig::Controlled,
}

/// What is not saved.
#[derive(Clone, Debug, Default)]
struct Live {
    /// The type that it last gave the body. A game may have given it another since.
    body_type: Option<RigidBodyType>,
    warm_up: WarmUp,
    /// The engine's time at the last update of the warm-up.
    last_sat_out: f32,
    /// The controller's command is for the step now being taken.
    has_command: bool,
    /// The command before it, whose result is what the next picture shows.
    shown: Option<Command>,
    shift: drawing::Shift,
    /// The velocity that it last gave its body.
    given: Vec3,
    left: cutscene::Left,
    driven: Option<Driven>,
    names: Option<crate::upkeep::SceneNames>,
    ticked: bool,
    cache: ledge_core::collision::QueryCache,
    /// Whether the legs may be meeting triggers. A saved game's may, so it starts as unknown.
    has_legs: Option<bool>,
    events: VecDeque<Event>,

    probes: Option<Vec<ledge_core::Cast>>,
    setup_fault: Once,
    skin_fault: Once,
    preset_fault: Once,
}

impl Live {
    /// What a copy starts with: what the game has lent it, and nothing that came of the original's ticks.
    fn into_copy(self) -> Self {
        Self { probes: self.probes, ..Self::default() }
    }
}

impl Default for Character {
    fn default() -> Self {
        Self {
            skin: Handle::NONE.into(),
            collider: Handle::NONE.into(),
            preset: None.into(),
            settings: CharacterSettings::default(),
            moves: MoveFields::default(),
            up: Vector3::y().into(),
            hang_offset: Vector3::zeros().into(),
            climb_offset: Vector3::zeros().into(),
            skin_stays_behind: false.into(),
            void_depth: Fall::VOID_DEPTH.into(),
            kinematic: false.into(),
            saved: Core::default(),
            orders: Saved::default(),
            presence: Saved::default(),
            fall: Saved::default(),
            body: Handle::NONE,
            skin_pose: SkinPose::default(),
            anchor: Handle::NONE,
            filter: SolidFilter::default(),
            home: Home::default(),

            live: Live::default(),
            controlled: rig::Controlled,
        }
    }
}

impl Character {
    /// A character with `settings` in place of the defaults.
    pub fn new(settings: &Settings) -> Self {
        let mut character = Self { settings: settings.into(), ..Self::default() };
        character.moves.take(&settings.moves);
        character
    }

    /// The character on `node`, or on the nearest node above it that has one.
    pub fn find(graph: &Graph, node: Handle<Node>) -> Option<(Handle<Node>, &Self)> {
        engine::ancestry(graph, node).find_map(|it| Some((it.handle(), it.try_get_script()?)))
    }

    /// The character that a script on `own` serves: the `chosen` one, or else the nearest above.
    pub(crate) fn served(
        graph: &Graph,
        chosen: Handle<Node>,
        own: Handle<Node>,
    ) -> Result<(Handle<Node>, &Self), SetupError> {
        Self::find(graph, if chosen.is_some() { chosen } else { own })
            .ok_or_else(|| SetupError::new(graph, own, Missing::Character))
    }

    /// The input that drives it. It holds until it is changed.
    pub fn input(&self) -> &Input {
        &self.orders.input
    }

    /// The input, to change. A player, an AI and a test all drive a character through this.
    pub fn input_mut(&mut self) -> &mut Input {
        &mut self.orders.input
    }

    /// Sets all of the input but what the hands hold, which is the game's to say.
    pub(crate) fn drive(&mut self, mut input: Input) {
        input.holding = self.orders.input.holding;
        self.orders.input = input;
    }

    /// Whether its latest tick began with a [teleport](Character::teleport) or a [respawn](Character::respawn).
    pub fn was_teleported(&self) -> bool {
        self.presence.was_teleported
    }

    /// Whether its latest tick is its first here, after the start or a teleport.
    pub(crate) fn has_just_appeared(&self) -> bool {
        self.presence.ticks_here < 2
    }

    /// Whether it has come down where it last appeared, or gone on from there.
    pub(crate) fn has_settled(&self) -> bool {
        self.presence.settling.is_over()
    }

    /// Whether it has been loaded or cloned in play, and sits out the update at the engine's time `now`.
    /// Whatever follows it should stay as it was saved, whether that runs before it or after.
    pub(crate) fn is_resuming(&self, now: f32) -> bool {
        self.presence.ticks_here > 0 && self.command().is_none() && self.is_warming_up(now)
    }

    /// Whether queries do not see its scene yet, at the engine's time `now`.
    pub(crate) fn is_warming_up(&self, now: f32) -> bool {
        !self.live.warm_up.is_over() || self.live.last_sat_out == now
    }

    /// The solid that was last told of its arrival.
    pub(crate) fn boarded(&self) -> Option<Handle<Collider>> {
        self.presence.boarded
    }

    /// The axis of its body.
    pub(crate) fn present_up(&self) -> Vec3 {
        self.controller().body_up()
    }

    /// The events since the last call, oldest first. Only the newest 64 are kept.
    pub fn take_events(&mut self) -> impl Iterator<Item = Event> + use<> {
        std::mem::take(&mut self.live.events).into_iter()
    }

    /// The events of the latest tick. Any number of scripts can read these on each update, and
    /// each sees every event once. A plugin runs in a pause too, so it should [take](Self::take_events) them.
    pub fn latest_events(&self) -> &[Event] {
        self.news().map_or(&[], Command::events)
    }

    /// What it is doing.
    pub fn state(&self) -> State {
        self.saved.controller.state()
    }

    /// Its velocity in the world.
    pub fn velocity(&self) -> Vec3 {
        self.saved.controller.character().velocity()
    }

    /// Its velocity without that of what carries it.
    pub fn own_velocity(&self) -> Vec3 {
        self.saved.controller.character().own_velocity()
    }

    /// Where it faces.
    pub fn heading(&self) -> Vec3 {
        self.saved.controller.character().heading()
    }

    /// Whether it stands on walkable ground.
    pub fn is_grounded(&self) -> bool {
        self.saved.controller.character().is_grounded()
    }

    /// The ground that it stands on.
    pub fn ground(&self) -> Option<Ground> {
        self.command()?.ground
    }

    /// The collider that carries it: the one that it stands on or hangs from. Its parent in the
    /// scene graph never changes.
    pub fn parent(&self) -> Option<Handle<Collider>> {
        self.core()?.parent().map(collider_of)
    }

    /// The sensors that it is in, from its soles to its crown: at most 32, oldest first.
    pub fn triggers(&self) -> impl Iterator<Item = Handle<Collider>> {
        self.saved.controller.triggers().iter().map(|&collider| collider_of(collider))
    }

    /// The left and the right hand, while they are on a lip.
    pub fn hands(&self) -> Option<[Touch; 2]> {
        self.command()?.hands
    }

    /// The point of the ladder, wall, pole or rail that it is on.
    pub fn contact(&self) -> Option<Touch> {
        Some(self.core()?.contact()?.transformed(&self.command()?.anchor?.pose))
    }

    /// The collider of the loose body that it carries.
    pub fn load(&self) -> Option<Handle<Collider>> {
        self.core()?.load().map(collider_of)
    }

    /// How far above the soles the surface of the water is, up to the crown. It is 0 on dry land.
    pub fn water_depth(&self) -> f32 {
        self.saved.controller.character().water_depth()
    }

    /// Whether its head is under water.
    pub fn is_submerged(&self) -> bool {
        self.saved.controller.character().is_submerged()
    }

    /// Whether it is pushing at a lip that [`Input::climb`] would mantle now. Player Input raises
    /// that whenever this is true.
    pub fn can_mantle(&self) -> bool {
        self.saved.controller.character().can_mantle()
    }

    /// How fast it was falling at the latest [`Event::Grabbed`], [`Event::Mounted`], [`Event::Climbing`] or
    /// [`Event::Vaulting`].
    pub fn caught_speed(&self) -> f32 {
        self.presence.caught_speed
    }

    /// Why the last move that was tried did not happen.
    pub fn refusal(&self) -> Option<Refusal> {
        self.core()?.refusal()
    }

    /// A node at the foothold or the grip, once the character has started. Do not keep the handle:
    /// the node is made again if a platform that adopted it is deleted.
    pub fn anchor(&self) -> Handle<Node> {
        self.anchor
    }

    /// Everything that the latest tick worked out, for the end of its physics step.
    pub fn command(&self) -> Option<&Command> {
        self.saved.controller.command().filter(|_| self.live.has_command)
    }

    /// The command whose result is being drawn, once this tick's scripts have run.
    pub(crate) fn shown(&self) -> Option<&Command> {
        self.live.shown.as_ref()
    }

    /// The controller that it wires to its nodes.
    pub fn controller(&self) -> &Controller {
        &self.saved.controller
    }

    /// Whether one of the game's own buttons went down on its latest tick.
    pub fn was_pressed(&self, button: GameButton) -> bool {
        self.news().is_some_and(|it| it.was_pressed(button))
    }

    /// The result of the step in its latest update, if that took one. A suspended character has that too.
    pub(crate) fn news(&self) -> Option<&Command> {
        self.saved.controller.command().filter(|_| self.live.ticked)
    }

    /// The core's state after the latest tick.
    pub fn core(&self) -> Option<&player_fsm::Character> {
        self.saved.has_started.then(|| self.saved.controller.character())
    }

    /// The tuning in force.
    pub(crate) fn live_tuning(&self) -> &Tuning {
        self.saved.controller.tuning()
    }

    pub(crate) fn record_probes(&mut self, on: bool) -> &[ledge_core::Cast] {
        self.live.probes = on.then(|| self.live.probes.take().unwrap_or_default());
        self.live.probes.as_deref().unwrap_or_default()
    }

    /// The settings in force: the preset's if one is set and loaded, or else its own, with any
    /// modifiers on.
    pub fn effective_settings(&self) -> Settings {
        let settings = self.unmodified_settings();
        let modifiers = self.saved.controller.modifiers();
        if modifiers.is_empty() { settings } else { modifiers.apply(&settings) }
    }

    pub(crate) fn unmodified_settings(&self) -> Settings {
        let mut settings =
            self.read_preset(Settings::clone).unwrap_or_else(|| (&self.settings).into());
        let listed = std::mem::replace(&mut settings.moves, self.moves.settings().clone());
        for (&kind, values) in listed.iter() {
            settings.moves.insert_values(kind, values.iter().copied());
        }
        settings
    }

    fn read_preset<T>(&self, read: impl FnOnce(&Settings) -> T) -> Option<T> {
        Some(read(self.preset.as_ref()?.state().data_ref()?.settings()))
    }

    /// The tuning that it has on `body`, with that node's scale. This works without ticking.
    pub fn tuning(&self, graph: &Graph, body: Handle<Node>) -> Tuning {
        Tuning::scaled(&self.effective_settings(), engine::world_scale(graph, body).y.abs())
    }

    /// The collider that it sizes on `body`.
    ///
    /// # Errors
    /// If `body` is no rigid body, or has no collider.
    pub fn find_collider(
        &self,
        graph: &Graph,
        body: Handle<Node>,
    ) -> Result<Handle<Collider>, SetupError> {
        rig::find_collider(graph, body, *self.collider)
    }

    /// The model that it turns on `body`.
    ///
    /// # Errors
    /// If the skin is unset, has gone, or is no child of `body`.
    pub fn find_skin(&self, graph: &Graph, body: Handle<Node>) -> Result<Handle<Node>, SetupError> {
        let skin = graph.try_get_node(*self.skin).ok().filter(|skin| skin.parent() == body);
        skin.map(|_| *self.skin).ok_or_else(|| SetupError::new(graph, body, Missing::Skin))
    }
}
