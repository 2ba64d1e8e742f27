//! Which keys and buttons do what.

use fyrox::gui::key::KeyBinding;
use fyrox::gui::message::KeyCode;
use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::prelude::*;

/// Something that a player can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the field of `Bindings` with the same name")]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Climb,
    Release,
    Run,
    Crouch,
    Spin,
    Dash,
    Glide,
    Stomp,
    Carry,
    Throw,
}

impl Action {
    /// Every action. Later versions only append.
    pub const ALL: &[Self] = &[
        Self::Forward,
        Self::Back,
        Self::Left,
        Self::Right,
        Self::Jump,
        Self::Climb,
        Self::Release,
        Self::Run,
        Self::Crouch,
        Self::Spin,
        Self::Dash,
        Self::Glide,
        Self::Stomp,
        Self::Carry,
        Self::Throw,
    ];
}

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

/// The keys and the button of one action.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Binding {
    /// A key, by its place on a US keyboard.
    pub key: InheritableVariable<KeyBinding>,
    /// A second key.
    pub other_key: InheritableVariable<KeyBinding>,
    /// A gamepad button.
    pub button: InheritableVariable<PadButton>,
}

impl Binding {
    /// Up to two keys, and a button.
    pub fn new(keys: &[KeyCode], button: PadButton) -> Self {
        let key = |index: usize| {
            keys.get(index).map_or(KeyBinding::NotSet, |&key| KeyBinding::Some(key)).into()
        };
        Self { key: key(0), other_key: key(1), button: button.into() }
    }

    /// No page can keep Ctrl+W from closing its tab, so in a browser Ctrl is never an action's second key.
    pub(super) fn keys(&self) -> impl Iterator<Item = KeyCode> {
        let is_control = matches!(
            *self.other_key,
            KeyBinding::Some(KeyCode::ControlLeft | KeyCode::ControlRight)
        );
        let is_unsafe =
            cfg!(target_arch = "wasm32") && is_control && *self.key != KeyBinding::NotSet;
        let bindings = [&self.key, &self.other_key].into_iter().take(if is_unsafe { 1 } else { 2 });
        bindings.filter_map(|binding| match **binding {
            KeyBinding::Some(key) => Some(key),
            KeyBinding::NotSet => None,
        })
    }

    /// The first key's name as players know it, or nothing.
    pub(super) fn key_label(&self) -> Option<String> {
        let key = self.keys().next()?;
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
}

impl Bindings {
    /// The binding of `action`.
    pub fn of(&self, action: Action) -> &Binding {
        match action {
            Action::Forward => &self.forward,
            Action::Back => &self.back,
            Action::Left => &self.left,
            Action::Right => &self.right,
            Action::Jump => &self.jump,
            Action::Climb => &self.climb,
            Action::Release => &self.release,
            Action::Run => &self.run,
            Action::Crouch => &self.crouch,
            Action::Spin => &self.spin,
            Action::Dash => &self.dash,
            Action::Glide => &self.glide,
            Action::Stomp => &self.stomp,
            Action::Carry => &self.carry,
            Action::Throw => &self.throw,
        }
    }

    /// The binding of `action`, to change.
    pub fn of_mut(&mut self, action: Action) -> &mut Binding {
        match action {
            Action::Forward => &mut self.forward,
            Action::Back => &mut self.back,
            Action::Left => &mut self.left,
            Action::Right => &mut self.right,
            Action::Jump => &mut self.jump,
            Action::Climb => &mut self.climb,
            Action::Release => &mut self.release,
            Action::Run => &mut self.run,
            Action::Crouch => &mut self.crouch,
            Action::Spin => &mut self.spin,
            Action::Dash => &mut self.dash,
            Action::Glide => &mut self.glide,
            Action::Stomp => &mut self.stomp,
            Action::Carry => &mut self.carry,
            Action::Throw => &mut self.throw,
        }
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
        }
    }
}
