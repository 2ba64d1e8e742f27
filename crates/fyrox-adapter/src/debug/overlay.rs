//! Probes and numbers on screen, with pause, single step and slow motion.

use std::fmt::Write;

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
use ledge_core::Capsule;
use serde::{Deserialize, Serialize};

use super::Sketch;
use crate::engine::AfterUpdates;
use crate::input::devices;
use crate::prelude::*;
use crate::report::Once;
use crate::saved::{Saved, Seat};
use crate::{Character, OrbitCamera, engine, upkeep};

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
        let (velocity, time) = (character.velocity(), self.live.time);
        let mut text = format!(
            "state  {}\nvelocity  {velocity:.2}   {:.2} m/s\n",
            character.move_name(),
            velocity.length()
        );
        if let Some(ground) = character.ground() {
            let slope = ground.normal.angle_between(character.present_up()).to_degrees();
            let _ = writeln!(text, "ground  gap {:.3} m, slope {slope:.0}°", ground.gap);
        }
        if let Some(parent) = character.parent().and_then(|parent| graph.try_get(parent).ok()) {
            let _ = writeln!(text, "parent  {}", graph[parent.parent()].name());
        }
        if character.water_depth() > 0.0 {
            let head = if character.is_submerged() { ", head under" } else { "" };
            let _ = writeln!(text, "water  {:.2} m deep{head}", character.water_depth());
        }
        if let Some(load) = character.load().and_then(|load| graph.try_get(load).ok()) {
            let _ = writeln!(text, "carrying  {}", graph[load.parent()].name());
        }
        if let Some(refusal) = character.controller().explain_refusal() {
            let _ = writeln!(text, "refused  {refusal}");
        }
        if let Some(camera) = camera_of(graph, self.live.watched) {
            let _ = writeln!(text, "camera  {}", camera.core().reason().describe());
        }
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

fn draw(sketch: &mut Sketch, character: &mut Character, feet: Vec3) {
    for probe in character.record_probes(true) {
        let (start, color) = (
            probe.shape.spine[0],
            if probe.hit.is_some() { Color::ORANGE } else { Color::opaque(120, 200, 255) },
        );
        sketch.line(start, start + probe.motion, color);
        if probe.shape.radius > 0.0 && probe.hit.is_some() {
            sketch.capsule(probe.shape.moved(probe.motion), color);
        }
        if let Some(hit) = probe.hit {
            sketch.line(hit.point, hit.point + hit.normal * 0.15, Color::RED);
        }
    }
    if let Some(command) = character.command() {
        let capsule = Capsule {
            spine: command.capsule.spine(feet, command.up),
            radius: command.capsule.radius,
        };
        sketch.capsule(capsule, Color::GREEN);
        sketch.line(capsule.spine[0], capsule.spine[0] + command.velocity * 0.2, Color::WHITE);
        let pairs = [command.hands, command.braced_feet, command.load.and_then(|load| load.hands)];
        for touch in pairs.into_iter().flatten().flatten().chain(character.contact()) {
            sketch.mark(touch.point, 0.08, Color::GREEN);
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

/// A camera's probes. Seen from there, one that ends at the eye would only be a streak across the picture.
fn draw_sight(sketch: &mut Sketch, camera: &OrbitCamera) {
    let eye = camera.picture().map_or(Vec3::ZERO, |it| it.pose.position);
    for probe in camera
        .core()
        .probes()
        .iter()
        .filter(|it| it.from.distance(eye).min(it.to.distance(eye)) > 1.0)
    {
        let color = if probe.is_blocked {
            Color::opaque(255, 90, 200)
        } else {
            Color::opaque(190, 160, 255)
        };
        sketch.line(probe.from, probe.to, color);
        sketch.mark(probe.to, 0.05, color);
    }
}

/// Every follower's route: a walk is white, and anything else is yellow.
fn draw_routes(sketch: &mut Sketch, graph: &Graph) {
    for (handle, node) in graph.pair_iter() {
        let Some(follower) = node.try_get_script::<crate::Follower>() else { continue };
        let (lift, mut from) = (Vec3::Y * 0.1, engine::world_pose(graph, handle).position);
        for leg in follower.route() {
            let color = if leg.link_kind == nav_core::LinkKind::Walk {
                Color::WHITE
            } else {
                Color::YELLOW
            };
            sketch.line(std::mem::replace(&mut from, leg.end) + lift, leg.end + lift, color);
            sketch.mark(leg.end + lift, 0.08, color);
        }
    }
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
        draw_routes(&mut Sketch(&mut scene.drawing_context), &scene.graph);
        camera_of(&scene.graph, body)
            .inspect(|it| draw_sight(&mut Sketch(&mut scene.drawing_context), it));
        let feet = engine::world_pose(&scene.graph, body).position;
        let character = scene.graph.try_get_script_of_mut(body)?;
        draw(&mut Sketch(&mut scene.drawing_context), character, feet);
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
