//! Touch controls: a stick under the left thumb, a few buttons under the right, and a drag to look.

use arrayvec::ArrayVec;
use glam::{Vec2, vec2};
use player_fsm::{Controller, GameButton, State};

use super::{Action, Reading};

/// The controls are laid out in units of this share of the screen's shorter side, but of no more than so many points.
const UNIT: [f32; 2] = [0.125, 56.0];
/// The radii of the stick's travel, of the first button and of the others. A touch counts this much further out.
const STICK_RADIUS: f32 = 1.1;
const BUTTON_RADII: [f32; 2] = [0.85, 0.65];
const SLACK: f32 = 1.2;
/// Where the stick rests, from the bottom left corner.
const STICK_HOME: Vec2 = vec2(1.8, -1.8);
/// A thumb does nothing within the first of these shares of that travel, and runs past the second. The stick is then dragged along.
const DEAD_ZONE: f32 = 0.12;
const RUNNING: f32 = 1.5;
/// The place of each button from the bottom right corner, with the actions that take turns there. So none moves under a thumb.
const PLACES: [(Vec2, &[Action]); 5] = [
    (vec2(-1.4, -1.4), &[Action::Jump]),
    (vec2(-3.2, -1.0), &[Action::Glide, Action::Crouch]),
    (vec2(-1.0, -3.2), &[Action::Throw, Action::Dash]),
    (vec2(-2.7, -2.7), &[Action::Spin, Action::Carry]),
    (vec2(-4.4, -2.2), &[Action::Release, Action::Stomp]),
];
/// The game's own buttons go in rows of this many, from this place and this far apart.
const GAME_ROW: (u8, Vec2, f32) = (3, vec2(-1.0, -4.8), 1.5);
const MOST_FINGERS: usize = 10;
const MOST_BUTTONS: usize = PLACES.len() + GameButton::COUNT as usize;

/// What a button on the screen does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// One of Clamber's actions.
    Action(Action),
    /// One of the game's own buttons.
    Game(GameButton),
}

/// A round button or stick, in pixels from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    /// Its middle.
    pub centre: Vec2,
    /// Half its width.
    pub radius: f32,
}

#[derive(Clone, Copy, Debug)]
enum Finger {
    /// It is this far from the middle of the stick.
    Stick(Vec2),
    Button(Control),
    Look,
}

/// The fingers on a screen, and what they mean. It shows only the buttons that are of use just now.
#[derive(Clone, Debug, Default)]
pub struct Touchpad {
    size: Vec2,
    unit: f32,
    buttons: ArrayVec<(Control, Disc), MOST_BUTTONS>,
    /// Each with its id and its place.
    fingers: ArrayVec<(u64, Vec2, Finger), MOST_FINGERS>,
    look: Vec2,
}

impl Touchpad {
    /// Lays it out on a screen of this `size` in pixels, with `density` of those to a point.
    pub fn lay_out(
        &mut self,
        size: Vec2,
        density: f32,
        controller: &Controller,
        game_buttons: impl Iterator<Item = GameButton>,
    ) {
        (self.size, self.unit) =
            (size.max(Vec2::ONE), (UNIT[0] * size.min_element()).min(UNIT[1] * density).max(1.0));
        let disc = |place: Vec2, radius: f32| Disc {
            centre: self.size + place * self.unit,
            radius: radius * self.unit,
        };
        let own = PLACES.iter().filter_map(|&(place, actions)| {
            let held = actions.iter().find(|&&it| self.is_held(Control::Action(it)));
            let action = *held.or(actions.iter().find(|&&it| is_of_use(it, controller)))?;
            Some((
                Control::Action(action),
                disc(place, BUTTON_RADII[usize::from(action != Action::Jump)]),
            ))
        });
        let (row, first, gap) = GAME_ROW;
        let game = (0..GameButton::COUNT).zip(game_buttons).map(|(index, button)| {
            (
                Control::Game(button),
                disc(
                    first - gap * vec2((index % row).into(), (index / row).into()),
                    BUTTON_RADII[1],
                ),
            )
        });
        self.buttons = own.chain(game).collect();
    }

    /// Notes a finger that has come down, and returns any button that it has pressed.
    pub fn touch(&mut self, id: u64, place: Vec2) -> Option<Control> {
        self.lift(id);
        let nearness = |it: &&(Control, Disc)| it.1.centre.distance(place) / it.1.radius;
        let nearest = self.buttons.iter().min_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        let button = nearest.filter(|it| nearness(it) < SLACK).map(|it| it.0);
        let finger = match button {
            Some(control) => Finger::Button(control),
            None if place.x < self.size.x / 2.0 && self.thumb().is_none() => {
                Finger::Stick(Vec2::ZERO)
            }
            None => Finger::Look,
        };
        place.is_finite().then(|| self.fingers.try_push((id, place, finger)).ok())?.and(button)
    }

    /// Notes a finger that has moved.
    pub fn drag(&mut self, id: u64, place: Vec2) {
        let Some((_, last, finger)) =
            self.fingers.iter_mut().find(|it| it.0 == id && place.is_finite())
        else {
            return;
        };
        let travel = place - std::mem::replace(last, place);
        match finger {
            Finger::Stick(lean) => {
                *lean =
                    (*lean + travel).clamp_length_max(SLACK * RUNNING * STICK_RADIUS * self.unit)
            }
            Finger::Look => self.look += travel / self.size.min_element(),
            Finger::Button(_) => {}
        }
    }

    /// Notes a finger that has left.
    pub fn lift(&mut self, id: u64) {
        self.fingers.retain(|it| it.0 != id);
    }

    /// Forgets every finger, as when the window loses its focus.
    pub fn lift_all(&mut self) {
        (self.fingers, self.look) = Default::default();
    }

    /// Adds what the fingers hold to a `reading`.
    pub fn add_to(&self, reading: &mut Reading) {
        let lean = self
            .thumb()
            .map_or(Vec2::ZERO, |it| it.1 * vec2(1.0, -1.0) / (STICK_RADIUS * self.unit));
        let (way, far) = lean.normalize_and_length();
        reading.stick += way * ((far - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
        let held = self
            .fingers
            .iter()
            .filter_map(|it| if let Finger::Button(control) = it.2 { Some(control) } else { None });
        for control in held.chain((far > RUNNING).then_some(Control::Action(Action::Run))) {
            match control {
                Control::Action(action) => reading.hold(action, true),
                Control::Game(button) => reading.hold_game_button(button, true),
            }
        }
    }

    /// How far a finger has dragged the view since the last call, in lengths of the screen's shorter side. +Y is down.
    pub fn take_look(&mut self) -> Vec2 {
        std::mem::take(&mut self.look)
    }

    /// The buttons to draw.
    pub fn buttons(&self) -> &[(Control, Disc)] {
        &self.buttons
    }

    /// Whether a finger is on a button.
    pub fn is_held(&self, control: Control) -> bool {
        self.fingers.iter().any(|it| matches!(it.2, Finger::Button(own) if own == control))
    }

    /// The ring of the stick and its knob, to draw.
    pub fn stick(&self) -> [Disc; 2] {
        let home = (Vec2::Y * self.size.y + STICK_HOME * self.unit, Vec2::ZERO);
        let ((knob, lean), radius) = (self.thumb().unwrap_or(home), STICK_RADIUS * self.unit);
        [Disc { centre: knob - lean, radius }, Disc { centre: knob, radius: radius / 2.0 }]
    }

    /// The place of the finger on the stick, and how far that is from its middle.
    fn thumb(&self) -> Option<(Vec2, Vec2)> {
        self.fingers
            .iter()
            .find_map(|it| if let Finger::Stick(lean) = it.2 { Some((it.1, lean)) } else { None })
    }
}

/// Whether a press of `action` could do anything for the character as it is now.
fn is_of_use(action: Action, controller: &Controller) -> bool {
    let (settings, character, is_swimming) = (
        controller.profile().settings(),
        controller.character(),
        controller.state() == State::Swim,
    );
    let (is_grounded, holds_on) = (character.is_grounded(), character.is_holding_on());
    let is_airborne = !(is_grounded || holds_on || is_swimming);
    let own = controller.moves().buttons(controller.state());
    match action {
        Action::Crouch if own.crouch => true,
        Action::Dash if own.dash => true,
        Action::Carry
            if own.carry && (is_grounded || matches!(controller.state(), State::Custom(_))) =>
        {
            true
        }
        Action::Release => holds_on || (settings.lower.enabled && is_grounded),
        Action::Crouch => is_swimming || (settings.crouch.enabled && !holds_on),
        Action::Glide => settings.glide.enabled && is_airborne,
        Action::Spin => settings.spin.enabled && is_airborne,
        Action::Stomp => settings.stomp.enabled && is_airborne,
        Action::Dash => settings.dash.enabled && (is_grounded || is_airborne),
        Action::Carry => settings.carry.enabled && is_grounded,
        Action::Throw => character.load().is_some(),
        _ => true,
    }
}
