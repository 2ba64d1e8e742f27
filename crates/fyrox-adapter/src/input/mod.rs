//! Keyboard and gamepad input for a character.

mod bindings;
mod gamepad;
#[cfg(feature = "gamepad")]
mod gilrs_source;
mod keys;
mod ladder;
mod latch;
mod ledge;

pub use bindings::{Action, Binding, Bindings, PadButton};
use fyrox::engine::GraphicsContext;
use fyrox::event::{Event, WindowEvent};
use fyrox::gui::message::KeyCode;
use fyrox::keyboard::PhysicalKey;
use fyrox::script::ScriptDeinitContext;
pub use gamepad::Gamepad;
use glam::Vec2;
use keys::{Keys, Source};
use ladder::LadderStick;
use latch::Latch;
use ledge::LedgeStick;
use player_fsm::{Input, State};

use crate::prelude::*;
use crate::report::Once;
use crate::{Character, FirstPersonCamera, engine};

/// The key that an event presses or releases, if it is a fresh one.
pub(crate) fn key_change(event: &Event<()>) -> Option<(KeyCode, bool)> {
    let Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. } = event else {
        return None;
    };
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    (!event.repeat).then(|| (fyrox::utils::translate_key_to_ui(code), event.state.is_pressed()))
}

/// The real gamepads, in a game with a window. Tests and servers must not be steered by them.
pub(crate) fn real_gamepad(context: &ScriptContext) -> Option<Gamepad> {
    matches!(context.graphics_context, GraphicsContext::Initialized(_)).then(Gamepad::poll)
}

/// Drives a character from the keyboard and gamepads, relative to a camera.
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
    /// Which keys and buttons do what.
    pub bindings: Bindings,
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
    latches: [Latch; Action::ALL.len()],
    ledge: LedgeStick,
    ladder: LadderStick,
    uses_gamepad: bool,
    fault: Once,
}

impl Default for PlayerInput {
    fn default() -> Self {
        Self {
            enabled: true.into(),
            character: Handle::NONE.into(),
            camera: Handle::NONE.into(),
            climb_delay_seconds: 0.3.into(),
            bindings: Bindings::default(),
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

    /// Takes a key going down or up. The window's keys arrive on their own; this is for tests and
    /// on-screen controls.
    pub fn feed_key(&mut self, key: KeyCode, down: bool) {
        self.take_key(key, down, Source::Game);
    }

    fn take_key(&mut self, key: KeyCode, down: bool, source: Source) {
        let is_fresh = down && !self.live.keys.is_down(key);
        self.live.keys.set(key, down, source);
        self.live.uses_gamepad = false;
        for &action in Action::ALL {
            let is_bound = self.bindings.of(action).keys().any(|bound| bound == key);
            self.live.latches[action as usize].press(u8::from(is_fresh && is_bound));
        }
    }

    /// Takes a reading of a gamepad, as for one player of several. Its right stick turns the
    /// cameras that follow this node. Until this is first called, all the real gamepads are read as
    /// one while there is a window.
    pub fn feed_gamepad(&mut self, pad: Gamepad) {
        if !std::mem::replace(&mut self.live.is_fed, true) {
            // The real pads' counts of presses say nothing of this one's.
            self.live.pad = None;
        }
        self.take_gamepad(pad);
    }

    /// The latest reading, if the game supplies them.
    pub(crate) fn fed_gamepad(&self) -> Option<Gamepad> {
        self.live.pad.filter(|_| self.live.is_fed)
    }

    fn take_gamepad(&mut self, pad: Gamepad) {
        // Presses from before the first reading belong to whatever came before this scene.
        let earlier = self.live.pad.replace(pad).unwrap_or(pad);
        self.live.uses_gamepad |= pad != earlier;
        for &action in Action::ALL {
            self.live.latches[action as usize]
                .press(pad.presses_since(&earlier, *self.bindings.of(action).button));
        }
    }

    /// Whether a gamepad was touched more lately than the keyboard.
    pub fn uses_gamepad(&self) -> bool {
        self.live.uses_gamepad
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
        let label = if self.uses_gamepad() {
            (!on_pad.is_empty()).then(|| on_pad.to_owned())
        } else {
            binding.key_label()
        };
        label.unwrap_or_else(|| {
            if action == Action::Climb {
                self.label(Action::Forward)
            } else {
                "(unbound)".to_owned()
            }
        })
    }

    /// Which actions are down on this tick.
    fn tick_buttons(&mut self) -> [bool; Action::ALL.len()] {
        std::array::from_fn(|index| {
            let (binding, live) = (self.bindings.of(Action::ALL[index]), &mut self.live);
            let on_pad = live.pad.is_some_and(|pad| pad.is_down(*binding.button));
            live.latches[index].tick(on_pad || binding.keys().any(|key| live.keys.is_down(key)))
        })
    }

    /// What `stick` means in the character's state, as seen from the camera.
    fn steer(&mut self, graph: &Graph, character: &Character, mut stick: Vec2, dt: f32) -> Input {
        let (up, state) = (character.present_up(), character.state());
        let right = (engine::world_pose(graph, *self.camera).rotation * Vec3::NEG_X)
            .reject_from_normalized(up)
            .normalize_or_zero();
        let (forward, heading, is_hanging) =
            (up.cross(right), character.heading(), state == State::Hang);
        let mut input = Input::moving(right * stick.x + forward * stick.y);
        if character.lane().is_some() {
            input.movement = right * (stick.x * std::f32::consts::SQRT_2).clamp(-1.0, 1.0);
            // Seen from the side, a push at the wall is what forward is from behind.
            let at_wall = input.movement.dot(heading);
            if is_hanging && at_wall.abs() > 0.5 {
                stick = Vec2::Y * at_wall;
            }
        }
        stick = self.live.ladder.read(stick, state);
        let is_first_person = graph
            .try_get_node(*self.camera)
            .is_ok_and(|camera| camera.has_script::<FirstPersonCamera>());
        input.face = is_first_person.then_some(forward);
        let holds_on = is_hanging || state == State::Hop || LadderStick::is_for(state);
        input.shimmy = self.live.ledge.shimmy(stick, holds_on, right, heading.cross(up));
        input.climb = self.live.ledge.climb(stick, is_hanging, *self.climb_delay_seconds, dt);
        match state {
            State::Hang => {
                (input.movement, input.ascend) = (heading * stick.y, -f32::from(stick.y < -0.5))
            }
            State::Ladder | State::Pole => input.ascend = stick.y,
            State::Swim if character.lane().is_some() => input.ascend = stick.y,
            _ => {}
        }
        input
    }

    fn read(&mut self, graph: &Graph, character: &Character, dt: f32) -> Input {
        let buttons = self.tick_buttons();
        let down = |action: Action| buttons[action as usize];
        let axis = |less, more| f32::from(down(more)) - f32::from(down(less));
        let keys =
            Vec2::new(axis(Action::Left, Action::Right), axis(Action::Back, Action::Forward));
        let stick = (keys + self.live.pad.unwrap_or_default().left_stick()).clamp_length_max(1.0);

        let mut input = self.steer(graph, character, stick, dt);
        input.climb |= down(Action::Climb) || character.can_mantle();
        (input.glide, input.stomp) = (down(Action::Glide), down(Action::Stomp));
        (input.carry, input.throw) = (down(Action::Carry), down(Action::Throw));
        (input.jump, input.release, input.run) =
            (down(Action::Jump), down(Action::Release), down(Action::Run));
        (input.crouch, input.spin, input.dash) =
            (down(Action::Crouch), down(Action::Spin), down(Action::Dash));
        input
    }
}

impl ScriptTrait for PlayerInput {
    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        if let Some((key, down)) = key_change(event) {
            self.take_key(key, down, Source::Window);
        } else if let Event::WindowEvent { event: WindowEvent::Focused(false), .. } = event {
            // Keys let go of in another window are never reported.
            self.live.keys.release_all();
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        if !self.live.is_fed
            && let Some(pad) = real_gamepad(context)
        {
            self.take_gamepad(pad);
        }
        self.live.keys.agree_with(context.input_state);
        let due = self.live.due.replace(context.elapsed_time + context.dt);
        if due.is_some_and(|due| context.elapsed_time > due) {
            // What was pressed while this script was disabled was meant for a menu.
            self.live.latches = Default::default();
        }
        let graph = &mut context.scene.graph;
        let found = Character::served(graph, *self.character, context.handle);
        let Some((body, character)) = self.live.fault.check(found) else { return Ok(()) };
        let dt = engine::step_seconds(graph, context.dt);
        let mut input = Input::default();
        if !*self.enabled {
            self.live.latches = Default::default();
            if !std::mem::take(&mut self.was_driving) {
                return Ok(());
            }
        } else if dt > 0.0 {
            (input, self.was_driving) = (self.read(graph, character, dt), true);
        } else {
            return Ok(());
        }
        graph.try_get_script_of_mut::<Character>(body)?.drive(input);
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let found = Character::served(graph, *self.character, context.node_handle).ok();
        if let Some((body, _)) = found.filter(|_| self.was_driving) {
            graph.try_get_script_of_mut::<Character>(body)?.drive(Input::default());
        }
        Ok(())
    }
}
