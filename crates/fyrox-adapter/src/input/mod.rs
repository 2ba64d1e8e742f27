//! Keyboard, gamepad and touch input for a character.

mod bindings;
pub(crate) mod devices;
mod gamepad;
#[cfg(feature = "gamepad")]
mod gilrs_source;
mod keys;
mod stored;
mod touch;

use bindings::Key;
pub use bindings::{Binding, Bindings, MouseButton, PadButton};
use devices::{key_change, real_gamepad};
use fyrox::event::{Event, TouchPhase, WindowEvent};
use fyrox::gui::message::KeyCode;

use fyrox::script::ScriptDeinitContext;
pub use gamepad::{Gamepad, PadChoice};
pub use gameplay_core::Action;
use gameplay_core::{Control, Controls, Reading, Touchpad};
use glam::Vec2;
use keys::{Keys, Source};
use player_fsm::{GameButton, Input};
use touch::Drawing;
pub use touch::TouchControls;

use crate::prelude::*;
use crate::report::Once;
use crate::{Character, FirstPersonCamera, OrbitCamera, engine};

const UNBOUND: &str = "(unbound)";
const MOST_TOUCHES: usize = 1024;

/// Drives a character from the keyboard, the mouse, gamepads and a touch screen, relative to a camera.
///
/// Put it on the character's body, before the Character script. It leaves
/// [`Input::holding`] to the game.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8a2d71-b5e0-4937-8c6b-e19d3a07f504")]
#[visit(optional)]
pub struct PlayerInput {
    /// Whether it drives the character. Switch it off for a menu, a cutscene or a bot.
    pub enabled: InheritableVariable<bool>,
    /// The character. If unset, it is the one on or above this node.
    pub character: InheritableVariable<Handle<Node>>,
    /// The camera that movement is relative to. If unset, forward is the world's +Z.
    pub camera: InheritableVariable<Handle<Node>>,
    /// How long forward, held since before a grab, waits before it climbs (s).
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub climb_delay_seconds: InheritableVariable<f32>,
    /// Whether it has the keyboard, the mouse and the touch screen. Of several players on one machine, only one should.
    pub uses_keys: InheritableVariable<bool>,
    /// Which gamepad it has. Pads are counted as they are plugged in, and one that comes back has its old place if that is free.
    pub gamepad: InheritableVariable<PadChoice>,
    /// Which keys and buttons do what.
    pub bindings: Bindings,
    /// The controls on a touch screen.
    pub touch: TouchControls,
    /// Whether the character's input is its own, which it must clear when it stops.
    #[reflect(hidden)]
    was_driving: bool,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Live,
}

#[derive(Clone, Debug, Default)]
struct Live {
    keys: Keys,
    /// The engine's clock at the next update, unless some are missed.
    due: Option<f32>,
    pad: Option<Gamepad>,
    /// The game supplies the gamepad.
    is_fed: bool,
    /// The real pad that was last read.
    choice: PadChoice,
    controls: Controls,
    aim: Option<Vec3>,
    touchpad: Touchpad,
    /// The touches that have come since the last update, when the controls are laid out.
    touches: Vec<(u64, TouchPhase, Vec2)>,
    /// How far a finger dragged the view in the latest update.
    dragged: Vec2,
    drawing: Drawing,
    device: Device,
    fault: Once,
}

/// What the player has used most lately.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

impl Default for PlayerInput {
    fn default() -> Self {
        Self {
            enabled: true.into(),
            character: Handle::NONE.into(),
            camera: Handle::NONE.into(),
            climb_delay_seconds: 0.3.into(),
            uses_keys: true.into(),
            gamepad: PadChoice::All.into(),
            bindings: Bindings::default(),
            touch: TouchControls::default(),
            was_driving: false,
            live: Live::default(),
        }
    }
}

impl PlayerInput {
    /// The first character in a scene that a Player Input drives, with its body.
    pub fn find_player(graph: &Graph) -> Option<(Handle<Node>, &Character)> {
        graph.pair_iter().find_map(|(own, node)| {
            Character::served(graph, *node.try_get_script::<Self>()?.character, own).ok()
        })
    }

    /// Has the player aim in a `direction` until further notice. That goes into the input's `face`, and the sine of its
    /// pitch into `ascend`. Unlike what rules do to the input, it is recorded and sent to a host.
    pub fn set_aim(&mut self, direction: Option<Vec3>) {
        self.live.aim = direction;
    }

    /// Takes a key going down or up. The window's keys arrive on their own; this is for tests and
    /// on-screen controls.
    pub fn feed_key(&mut self, key: KeyCode, down: bool) {
        self.take_key(Key::Board(key), down, Source::Game);
    }

    /// The same for a mouse button.
    pub fn feed_mouse_button(&mut self, button: MouseButton, down: bool) {
        self.take_key(Key::Mouse(button), down, Source::Game);
    }

    fn take_key(&mut self, key: Key, down: bool, source: Source) {
        let is_fresh = down && !self.live.keys.is_down(key);
        self.live.keys.set(key, down, source);
        // A system may send a click with each touch.
        if matches!(key, Key::Board(_)) || !self.uses_touch() {
            self.live.device = Device::Keyboard;
        }
        self.press(|binding| u8::from(is_fresh && binding.keys().any(|bound| bound == key)));
    }

    /// Notes how many `times` each binding has been pressed.
    fn press(&mut self, times: impl Fn(&Binding) -> u8) {
        for &action in Action::ALL {
            self.live.controls.press(action, times(self.bindings.of(action)));
        }
        for (button, binding) in self.bindings.game_buttons() {
            self.live.controls.press_game_button(button, times(binding));
        }
    }

    /// Takes a reading of a gamepad that the game reads itself. Its right stick turns the cameras that follow this node.
    /// Until this is first called, the [chosen](Self::gamepad) real one is read while there is a window.
    pub fn feed_gamepad(&mut self, pad: Gamepad) {
        if !std::mem::replace(&mut self.live.is_fed, true) {
            // The real pads' counts of presses say nothing of this one's.
            self.live.pad = None;
        }
        self.take_gamepad(pad);
    }

    /// The latest reading, unless it has all the real pads.
    pub(crate) fn own_gamepad(&self) -> Option<Gamepad> {
        (self.live.is_fed || *self.gamepad != PadChoice::All)
            .then(|| self.live.pad.unwrap_or_default())
    }

    fn take_gamepad(&mut self, pad: Gamepad) {
        // Presses from before the first reading belong to whatever came before this scene.
        let earlier = self.live.pad.replace(pad).unwrap_or(pad);
        if pad != earlier {
            self.live.device = Device::Gamepad;
        }
        self.press(|binding| pad.presses_since(&earlier, *binding.button));
    }

    /// Takes a touch of the finger with this `id`, at a `place` in pixels. The window's touches arrive on their own.
    pub fn feed_touch(&mut self, id: u64, phase: TouchPhase, place: Vec2) {
        // A script that is not updated must not hoard them.
        if *self.touch.enabled && self.live.touches.len() < MOST_TOUCHES {
            self.live.touches.push((id, phase, place));
            self.live.device = Device::Touch;
        }
    }

    fn take_touches(&mut self) {
        let Live { touches, touchpad, controls, dragged, .. } = &mut self.live;
        for (id, phase, place) in touches.drain(..) {
            match phase {
                TouchPhase::Started => match touchpad.touch(id, place) {
                    Some(Control::Action(action)) => controls.press(action, 1),
                    Some(Control::Game(button)) => controls.press_game_button(button, 1),
                    None => {}
                },
                TouchPhase::Moved => touchpad.drag(id, place),
                TouchPhase::Ended | TouchPhase::Cancelled => touchpad.lift(id),
            }
        }
        *dragged = touchpad.take_look();
    }

    pub(crate) fn dragged(&self) -> Vec2 {
        self.live.dragged
    }

    /// Whether a gamepad was used more lately than any other device.
    pub fn uses_gamepad(&self) -> bool {
        self.live.device == Device::Gamepad || !*self.uses_keys
    }

    /// The same for a touch screen, whose controls then show.
    pub fn uses_touch(&self) -> bool {
        self.live.device == Device::Touch && *self.touch.enabled
    }

    /// What to call the key or button of `action` in a hint, on the device in use.
    pub fn label(&self, action: Action) -> String {
        let binding = self.bindings.of(action);
        let on_pad = match action {
            Action::Forward => "Stick up",
            Action::Back => "Stick down",
            Action::Left => "Stick left",
            Action::Right => "Stick right",
            _ => binding.button.label(),
        };
        self.label_in_use(binding, on_pad, Control::Action(action)).unwrap_or_else(|| {
            if action == Action::Climb { self.label(Action::Forward) } else { UNBOUND.to_owned() }
        })
    }

    /// The same for one of the game's own buttons.
    pub fn game_button_label(&self, button: GameButton) -> String {
        let binding = self.bindings.game.get(usize::from(button.0));
        binding
            .and_then(|it| self.label_in_use(it, it.button.label(), Control::Game(button)))
            .unwrap_or_else(|| UNBOUND.to_owned())
    }

    fn label_in_use(&self, binding: &Binding, on_pad: &str, control: Control) -> Option<String> {
        let label = match self.live.device {
            Device::Keyboard if *self.uses_keys => return binding.key_label(),
            Device::Keyboard | Device::Gamepad => on_pad,
            Device::Touch => self.touch.label(control),
        };
        (!label.is_empty()).then(|| label.to_owned())
    }

    fn read(&mut self, graph: &Graph, character: &Character, dt: f32) -> Input {
        let (keys, pad) = (&self.live.keys, self.live.pad.unwrap_or_default());
        let is_held =
            |it: &Binding| pad.is_down(*it.button) || it.keys().any(|key| keys.is_down(key));
        let camera = graph.try_get_node(*self.camera).ok();
        let orbit = camera.and_then(|it| it.try_get_script()).map(OrbitCamera::core);
        let mut reading = orbit.map_or(Reading::new(glam::Quat::IDENTITY), Reading::through);
        reading.camera = engine::world_pose(graph, *self.camera).rotation;
        reading.is_first_person |= camera.is_some_and(|it| it.has_script::<FirstPersonCamera>());
        reading.aim = self.live.aim;
        (reading.stick, reading.climb_delay) = (pad.left_stick(), *self.climb_delay_seconds);
        for &action in Action::ALL {
            reading.hold(action, is_held(self.bindings.of(action)));
        }
        for (button, binding) in self.bindings.game_buttons() {
            reading.hold_game_button(button, is_held(binding));
        }
        self.live.touchpad.add_to(&mut reading);
        self.live.controls.read(&reading, character.controller(), dt)
    }
}

impl ScriptTrait for PlayerInput {
    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        if !*self.uses_keys {
            self.live.keys.release_all();
        } else if let Some((key, down)) = key_change(event) {
            self.take_key(Key::Board(key), down, Source::Window);
        } else if let Event::WindowEvent {
            event: WindowEvent::MouseInput { button, state, .. },
            ..
        } = event
        {
            self.take_key(Key::Mouse(MouseButton::of(*button)), state.is_pressed(), Source::Window);
        } else if let Event::WindowEvent { event: WindowEvent::Touch(touch), .. } = event {
            self.feed_touch(
                touch.id,
                touch.phase,
                Vec2::new(touch.location.x as f32, touch.location.y as f32),
            );
        } else if let Event::WindowEvent { event: WindowEvent::Focused(false), .. } = event {
            // Keys let go of in another window are never reported.
            self.live.keys.release_all();
            self.live.touchpad.lift_all();
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        if !self.live.is_fed
            && let Some(pad) = real_gamepad(context, *self.gamepad)
        {
            if std::mem::replace(&mut self.live.choice, *self.gamepad) != *self.gamepad {
                self.live.pad = None;
            }
            self.take_gamepad(pad);
        }
        self.live.keys.agree_with(context.input_state);
        let due = self.live.due.replace(context.elapsed_time + context.dt);
        if due.is_some_and(|due| context.elapsed_time > due) {
            // What was pressed while this script was disabled was meant for a menu.
            self.live.controls.forget_presses();
            self.live.keys.release_mouse();
            self.live.touchpad.lift_all();
        }
        let graph = &mut context.scene.graph;
        let found = Character::served(graph, *self.character, context.handle);
        let Some((body, character)) = self.live.fault.check(found) else { return Ok(()) };
        if self.uses_touch() && *self.enabled {
            self.touch.lay_out(
                &mut self.live.touchpad,
                context.graphics_context,
                character.controller(),
            );
            self.take_touches();
            self.live.drawing.show(context.user_interfaces, &self.touch, &self.live.touchpad);
        } else {
            self.live.touchpad.lift_all();
            (self.live.touches, self.live.dragged) = Default::default();
            self.live.drawing.hide(context.user_interfaces);
        }
        let dt = engine::step_seconds(graph, context.dt);
        let mut input = Input::default();
        if !*self.enabled {
            self.live.controls.forget_presses();
            if !std::mem::take(&mut self.was_driving) {
                return Ok(());
            }
        } else if dt > 0.0 {
            (input, self.was_driving) = (self.read(graph, character, dt), true);
        } else {
            self.live.controls.forget_presses();
            return Ok(());
        }
        graph.try_get_script_of_mut::<Character>(body)?.drive(input);
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.live.drawing.hide(context.user_interfaces);
        let graph = &mut context.scene.graph;
        let found = Character::served(graph, *self.character, context.node_handle).ok();
        if let Some((body, _)) = found.filter(|_| self.was_driving) {
            graph.try_get_script_of_mut::<Character>(body)?.drive(Input::default());
        }
        Ok(())
    }
}
