//! Probes and numbers on screen, with pause, single step and slow motion.

use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::event::Event;
use fyrox::gui::border::BorderBuilder;
use fyrox::gui::brush::Brush;
use fyrox::gui::key::KeyBinding;
use fyrox::gui::message::KeyCode;
use fyrox::gui::text::{Text, TextBuilder, TextMessage};
use fyrox::gui::widget::WidgetBuilder;
use fyrox::gui::{Thickness, UiContainer, UserInterface};
use fyrox::scene::Scene;
use fyrox::script::{ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload};
use gameplay_core::overlay;
use serde::{Deserialize, Serialize};

use super::Sketch;
use crate::engine::AfterUpdates;
use crate::input::devices;
use crate::prelude::*;
use crate::report::Once;
use crate::saved::{Saved, Seat};
use crate::{Character, Follower, OrbitCamera, collider_of, engine, upkeep};

/// Shows a character's probes, state, velocity and last refusal, and controls the scene's time.
///
/// Put it on any node. While it is shown, it clears the scene's debug lines on every update.
/// Pause and slow motion act on physics, which Clamber's scripts follow; make your own follow it
/// with [`engine::step_seconds`].
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "52a8e1f3-c96d-47b4-8f20-d7b3064e9a09")]
#[visit(optional)]
pub struct DebugOverlay {
    /// The character. If unset, it is the one on or above this node.
    pub character: InheritableVariable<Handle<Node>>,
    /// Whether it is shown. The time keys work only then.
    pub shown: InheritableVariable<bool>,
    /// Shows and hides it.
    pub toggle_key: InheritableVariable<KeyBinding>,
    /// Pauses and resumes.
    pub pause_key: InheritableVariable<KeyBinding>,
    /// Pauses, or takes one tick while paused.
    pub step_key: InheritableVariable<KeyBinding>,
    /// Switches slow motion.
    pub slow_key: InheritableVariable<KeyBinding>,
    /// The speed of slow motion, as a share of full speed.
    #[reflect(min_value = 0.01, max_value = 1.0, step = 0.05)]
    pub slow_factor: InheritableVariable<f32>,
    #[reflect(hidden)]
    live: Saved<Live>,
    #[reflect(hidden)]
    seat: Seat,
}

/// What it has done to physics is saved, so that it can be undone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Live {
    time: Time,
    /// While it holds physics paused: whether the game itself had it running.
    game_runs: Option<bool>,
    /// While it slows physics: the scene's own step length.
    own_dt: Option<OwnStep>,
    /// The length of the latest update. An OS event comes with the executor's nominal one.
    #[serde(skip)]
    dt: f32,
    steps: u8,
    /// The body of the character that it shows.
    #[serde(skip)]
    watched: Handle<Node>,
    #[serde(skip)]
    panel: Option<(Handle<UserInterface>, Handle<Text>)>,
    #[serde(skip)]
    fault: Once,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Time {
    paused: bool,
    slow: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct OwnStep {
    seconds: Option<f32>,
}

impl Default for DebugOverlay {
    fn default() -> Self {
        Self {
            character: Handle::NONE.into(),
            shown: false.into(),
            toggle_key: KeyBinding::Some(KeyCode::F3).into(),
            pause_key: KeyBinding::Some(KeyCode::F5).into(),
            step_key: KeyBinding::Some(KeyCode::F6).into(),
            slow_key: KeyBinding::Some(KeyCode::F7).into(),
            slow_factor: 0.2.into(),
            live: Saved::default(),
            seat: Seat::default(),
        }
    }
}

impl DebugOverlay {
    /// Takes a key press. The window's keys arrive on their own; this is for tests and consoles.
    pub fn feed_key(&mut self, key: KeyCode) {
        let (key, time) = (KeyBinding::Some(key), &mut self.live.0.time);
        if key == *self.toggle_key {
            self.shown.set_value_silent(!*self.shown);
        } else if key == *self.pause_key {
            time.paused ^= true;
        } else if key == *self.slow_key {
            time.slow ^= true;
        } else if key == *self.step_key {
            self.live.0.steps = self
                .live
                .0
                .steps
                .saturating_add(u8::from(std::mem::replace(&mut time.paused, true)));
        }
    }

    /// Switches physics between the scripts' updates and its step. A pause then holds back a step
    /// that has been commanded, and resuming takes it, so commands and steps stay paired.
    fn govern_pause(&mut self, graph: &mut Graph) {
        let live = &mut *self.live;
        if !*self.shown {
            (live.time.paused, live.steps) = (false, 0);
        }
        let takes_step = live.game_runs.is_some() && live.steps > 0;
        live.steps -= u8::from(takes_step);
        let enabled = graph.physics.enabled.get_value_mut_silent();
        if live.time.paused && !takes_step {
            *live.game_runs.get_or_insert(false) |= std::mem::take(enabled);
        } else if let Some(runs) = live.game_runs.take() {
            *enabled |= runs;
        }
    }

    fn govern_speed(&mut self, graph: &mut Graph) {
        let live = &mut *self.live;
        live.time.slow &= *self.shown;
        let step = &mut graph.physics.integration_parameters.get_value_mut_silent().dt;
        if !live.time.slow {
            *step = live.own_dt.take().map_or(*step, |own| own.seconds);
        } else if live.own_dt.is_none() && live.dt > 0.0 {
            let factor =
                if self.slow_factor.is_nan() { 1.0 } else { self.slow_factor.clamp(0.01, 1.0) };
            live.own_dt = Some(OwnStep { seconds: step.replace(step.unwrap_or(live.dt) * factor) });
        }
    }

    /// The panel's text.
    pub fn describe(&self, graph: &Graph, character: &Character) -> String {
        let name_of = |it| Some(graph[graph.try_get(collider_of(it)).ok()?.parent()].name_owned());
        let (camera, time) =
            (camera_of(graph, self.live.watched).map(OrbitCamera::core), self.live.time);
        let text = overlay::describe(character.controller(), camera, name_of);
        let on = |on| if on { " (on)" } else { "" };
        let (pause, step, slow) = (&*self.pause_key, &*self.step_key, &*self.slow_key);
        text + &format!(
            "{pause} pause{}   {step} step   {slow} slow motion{}",
            on(time.paused),
            on(time.slow)
        )
    }

    fn show_panel(&mut self, interfaces: &mut UiContainer, text: String) {
        let (ui, label) = *self.live.panel.get_or_insert_with(|| {
            let mut ui = UserInterface::new(Vector2::new(100.0, 100.0));
            let context = &mut ui.build_ctx();
            let label = WidgetBuilder::new()
                .with_margin(Thickness::uniform(8.0))
                .with_foreground(Brush::Solid(Color::WHITE).into());
            let label = TextBuilder::new(label).with_font_size(16.0.into()).build(context);
            let panel = WidgetBuilder::new()
                .with_desired_position(Vector2::new(12.0, 64.0))
                .with_child(label);
            BorderBuilder::new(
                panel.with_background(Brush::Solid(Color::from_rgba(10, 12, 20, 200)).into()),
            )
            .build(context);
            (interfaces.add(ui), label)
        });
        if let Ok(ui) = interfaces.try_get_mut(ui) {
            ui.send(label, TextMessage::Text(text));
            while ui.poll_message().is_some() {}
        }
    }

    /// Takes away the panel and the lines, and stops the noting of probes.
    fn hide(&mut self, scene: &mut Scene, interfaces: &mut UiContainer) {
        let Some((ui, _)) = self.live.panel.take() else { return };
        if interfaces.is_valid_handle(ui) {
            interfaces.remove(ui);
        }
        scene.drawing_context.clear_lines();
        if let Ok(character) = scene.graph.try_get_script_of_mut::<Character>(self.live.watched) {
            character.record_probes(false);
        }
    }
}

/// The Orbit Camera that follows `body`.
fn camera_of(graph: &Graph, body: Handle<Node>) -> Option<&OrbitCamera> {
    upkeep::cameras(graph).iter().find_map(|&handle| {
        let node = graph.try_get_node(handle.to_base()).ok()?;
        node.try_get_script::<OrbitCamera>()
            .filter(|it| body == if it.target.is_some() { *it.target } else { node.parent() })
    })
}

impl ScriptTrait for DebugOverlay {
    /// A scene's clone needs a panel of its own.
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        (self.live.panel, self.live.watched) = Default::default();
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: &mut ScriptContext) -> GameResult {
        if let Some((key, true)) = devices::key_change(event) {
            self.feed_key(key);
            self.govern_speed(&mut context.scene.graph);
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        // A copy leaves the scene's time to the original.
        if self.seat.is_new(context.handle) {
            self.live = Saved::default();
        }
        self.live.dt = context.dt;
        AfterUpdates::request::<Self>(context);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        if !AfterUpdates::is_for::<Self>(message) {
            return Ok(());
        }
        let scene = &mut *context.scene;
        self.govern_pause(&mut scene.graph);
        self.govern_speed(&mut scene.graph);
        let found = Character::served(&scene.graph, *self.character, context.handle);
        let Some((body, character)) = self.live.fault.check(found).filter(|_| *self.shown) else {
            self.hide(scene, context.user_interfaces);
            return Ok(());
        };
        self.live.watched = body;
        self.show_panel(context.user_interfaces, self.describe(&scene.graph, character));
        scene.drawing_context.clear_lines();
        let (graph, pen) = (&mut scene.graph, &mut Sketch(&mut scene.drawing_context));
        for (handle, node) in graph.pair_iter() {
            if let Some(it) = node.try_get_script::<Follower>() {
                overlay::draw_route(pen, engine::world_position(graph, handle), it.route());
            }
        }
        if let Some(it) = camera_of(graph, body) {
            overlay::draw_sight(pen, it.core());
        }
        let (feet, character) =
            (engine::world_position(graph, body), graph.try_get_script_of_mut::<Character>(body)?);
        let casts = character.record_probes(true).to_vec();
        overlay::draw_character(pen, character.controller(), feet, &casts);
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.hide(context.scene, context.user_interfaces);
        self.shown.set_value_silent(false);
        self.govern_pause(&mut context.scene.graph);
        self.govern_speed(&mut context.scene.graph);
        Ok(())
    }
}
