//! Which keys and buttons do what.

use fyrox::gui::key::KeyBinding;
use fyrox::gui::message::KeyCode;
use gameplay_core::Action;
use player_fsm::GameButton;
use serde::{Deserialize, Serialize};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::prelude::*;

/// A gamepad button, by its place.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
    Serialize,
    Deserialize,
)]
#[type_uuid(id = "c85f1e09-7a24-4b6d-a0e3-4d92b7f36c18")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say where they are")]
pub enum PadButton {
    #[default]
    Unbound,
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
    Start,
    Select,
}

impl PadButton {
    pub(super) const COUNT: usize = <Self as strum::VariantNames>::VARIANTS.len();

    /// Its name on the commonest layout.
    pub fn label(self) -> &'static str {
        const LABELS: [&str; PadButton::COUNT] = [
            "",
            "A",
            "B",
            "X",
            "Y",
            "LB",
            "RB",
            "LT",
            "RT",
            "L3",
            "R3",
            "D-pad up",
            "D-pad down",
            "D-pad left",
            "D-pad right",
            "Start",
            "Select",
        ];
        LABELS[self as usize]
    }
}

/// A mouse button.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
    Serialize,
    Deserialize,
)]
#[type_uuid(id = "5e0c7b52-93d1-4f68-b7a4-1c8e2f6d9a37")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say where they are")]
pub enum MouseButton {
    #[default]
    Unbound,
    Left,
    Right,
    Middle,
    Back,
    Forward,
}

impl MouseButton {
    /// The one that a window's event names, as for a menu that rebinds.
    pub fn of(button: fyrox::event::MouseButton) -> Self {
        use fyrox::event::MouseButton::*;
        match button {
            Left => Self::Left,
            Right => Self::Right,
            Middle => Self::Middle,
            Back => Self::Back,
            Forward => Self::Forward,
            Other(_) => Self::Unbound,
        }
    }
}

/// A key of the keyboard, or a button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Key {
    Board(KeyCode),
    Mouse(MouseButton),
}

/// The keys and the buttons of one action.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "9b4f6a1e-27c8-4d35-8e90-d3a75c0b1f64")]
#[visit(optional)]
#[non_exhaustive]
pub struct Binding {
    /// A key, by its place on a US keyboard.
    pub key: InheritableVariable<KeyBinding>,
    /// A second key.
    pub other_key: InheritableVariable<KeyBinding>,
    /// A gamepad button.
    pub button: InheritableVariable<PadButton>,
    /// A mouse button.
    pub mouse: InheritableVariable<MouseButton>,
}

impl Binding {
    /// Up to two keys, and a button.
    pub fn new(keys: &[KeyCode], button: PadButton) -> Self {
        let key = |index: usize| {
            keys.get(index).map_or(KeyBinding::NotSet, |&key| KeyBinding::Some(key)).into()
        };
        Self { key: key(0), other_key: key(1), button: button.into(), ..Self::default() }
    }

    /// The same, with a mouse button too.
    #[must_use]
    pub fn with_mouse(self, button: MouseButton) -> Self {
        Self { mouse: button.into(), ..self }
    }

    /// No page can keep Ctrl+W from closing its tab, so in a browser Ctrl is never an action's second key.
    pub(super) fn keys(&self) -> impl Iterator<Item = Key> {
        let is_control = matches!(
            *self.other_key,
            KeyBinding::Some(KeyCode::ControlLeft | KeyCode::ControlRight)
        );
        let is_unsafe =
            cfg!(target_arch = "wasm32") && is_control && *self.key != KeyBinding::NotSet;
        let bindings = [&self.key, &self.other_key].into_iter().take(if is_unsafe { 1 } else { 2 });
        let keys = bindings.filter_map(|binding| match **binding {
            KeyBinding::Some(key) => Some(Key::Board(key)),
            KeyBinding::NotSet => None,
        });
        keys.chain((*self.mouse != MouseButton::Unbound).then_some(Key::Mouse(*self.mouse)))
    }

    /// The first key's name as players know it, or nothing.
    pub(super) fn key_label(&self) -> Option<String> {
        let key = match self.keys().next()? {
            Key::Board(key) => key,
            Key::Mouse(button) => return Some(format!("{} mouse button", button.as_ref())),
        };
        let name = key.as_ref().trim_start_matches("Key").trim_start_matches("Digit");
        Some(match name.strip_prefix("Arrow") {
            Some(way) => format!("{way} arrow"),
            None => name.trim_end_matches("Left").replace("Control", "Ctrl"),
        })
    }
}

/// The binding of every action. The left stick always moves, and the right one looks.
#[derive(Clone, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Bindings {
    /// Moves away from the camera. On a ledge it climbs.
    pub forward: Binding,
    /// Moves toward the camera. On a ledge it aims a hop backward.
    pub back: Binding,
    /// Moves or shimmies to the left of the screen.
    pub left: Binding,
    /// Moves or shimmies to the right of the screen.
    pub right: Binding,
    /// Jumps, or hops from a ledge.
    pub jump: Binding,
    /// Climbs at once. Forward climbs too, so this may stay unbound.
    pub climb: Binding,
    /// Lets go of a ledge, or lowers into a hang.
    pub release: Binding,
    /// Runs while held.
    pub run: Binding,
    /// Crouches or dives while held.
    pub crouch: Binding,
    /// Spins in the air.
    pub spin: Binding,
    /// Dashes.
    pub dash: Binding,
    /// Glides while held.
    pub glide: Binding,
    /// Pounds the ground, from the air.
    pub stomp: Binding,
    /// Picks up a loose body, or puts it down.
    pub carry: Binding,
    /// Throws it.
    pub throw: Binding,
    /// The game's own buttons, by their numbers from 0 to 15.
    pub game: InheritableVariable<Vec<Binding>>,
}

/// A reference to each action's binding, of the kind that `$bindings` is. It does not compile if one is missing.
macro_rules! by_action {
    ($bindings:expr) => {{
        let Bindings {
            forward,
            back,
            left,
            right,
            jump,
            climb,
            release,
            run,
            crouch,
            spin,
            dash,
            glide,
            stomp,
            carry,
            throw,
            ..
        } = $bindings;
        let all: [_; Action::ALL.len()] = [
            forward, back, left, right, jump, climb, release, run, crouch, spin, dash, glide,
            stomp, carry, throw,
        ];
        all
    }};
}

impl Bindings {
    pub(super) fn game_buttons(&self) -> impl Iterator<Item = (GameButton, &Binding)> {
        (0..GameButton::COUNT).map(GameButton).zip(self.game.iter())
    }

    /// The binding of `action`.
    pub fn of(&self, action: Action) -> &Binding {
        by_action!(self)[action as usize]
    }

    /// The binding of `action`, to change.
    pub fn of_mut(&mut self, action: Action) -> &mut Binding {
        by_action!(self)[action as usize]
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self {
            forward: Binding::new(&[KeyCode::KeyW, KeyCode::ArrowUp], PadButton::Up),
            back: Binding::new(&[KeyCode::KeyS, KeyCode::ArrowDown], PadButton::Down),
            left: Binding::new(&[KeyCode::KeyA, KeyCode::ArrowLeft], PadButton::Left),
            right: Binding::new(&[KeyCode::KeyD, KeyCode::ArrowRight], PadButton::Right),
            jump: Binding::new(&[KeyCode::Space], PadButton::South),
            climb: Binding::default(),
            release: Binding::new(&[KeyCode::KeyQ], PadButton::East),
            run: Binding::new(&[KeyCode::ShiftLeft], PadButton::RightTrigger),
            crouch: Binding::new(&[KeyCode::KeyC, KeyCode::ControlLeft], PadButton::LeftTrigger),
            spin: Binding::new(&[KeyCode::KeyR], PadButton::LeftBumper),
            dash: Binding::new(&[KeyCode::KeyF], PadButton::West),
            glide: Binding::new(&[KeyCode::KeyG], PadButton::RightBumper),
            stomp: Binding::new(&[KeyCode::KeyX], PadButton::LeftTrigger),
            carry: Binding::new(&[KeyCode::KeyE], PadButton::North),
            throw: Binding::new(&[KeyCode::KeyT], PadButton::RightBumper),
            game: Vec::new().into(),
        }
    }
}
