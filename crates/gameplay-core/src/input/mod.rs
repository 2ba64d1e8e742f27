//! Input mapping: from sticks and buttons, as the player sees the screen, to what the character is to do.

mod action;
mod bearing;
mod ladder;
mod latch;
mod ledge;
mod strafe;
mod touchpad;

pub use action::Action;
use bearing::Bearing;
use camera_core::{Orbit, Shot};
use glam::{Quat, Vec2, Vec3};
use ladder::LadderStick;
use latch::Latch;
use ledge::LedgeStick;
use player_fsm::{Controller, GameButton, Input, State};
use strafe::Strafe;
pub use touchpad::{Control, Disc, Touchpad};

/// The controls and the view, as they are on one tick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The stick that moves, with +Y pushed away. The four directional actions are added to it.
    pub stick: Vec2,
    /// The rotation of the camera, which looks along its +Z.
    pub camera: Quat,
    /// How many degrees that has [turned by itself](Orbit::own_turn), in all. A stick that is held keeps its meaning through those.
    pub own_turn: f32,
    /// The point that the camera is locked on to. Forward goes to it, and sideways goes round it.
    pub target: Option<Vec3>,
    /// The character faces where the camera looks.
    pub is_first_person: bool,
    /// The direction in which the game has the player aim. It goes into [`Input::face`], and the sine of its pitch into [`Input::ascend`],
    /// unless the character hangs, climbs or swims.
    pub aim: Option<Vec3>,
    /// How long forward, held since before a grab, waits before it climbs, in seconds.
    pub climb_delay: f32,
    held: [bool; Action::ALL.len()],
    held_of_game: [bool; GameButton::COUNT as usize],
}

impl Reading {
    /// Nothing held, as seen from a `camera` with this rotation.
    pub fn new(camera: Quat) -> Self {
        let (held, held_of_game) = Default::default();
        Self {
            stick: Vec2::ZERO,
            camera,
            own_turn: 0.0,
            target: None,
            is_first_person: false,
            aim: None,
            climb_delay: 0.3,
            held,
            held_of_game,
        }
    }

    /// Nothing held, as seen through a third-person `camera`.
    pub fn through(camera: &Orbit) -> Self {
        let rotation = camera.picture().map_or(Quat::IDENTITY, |it| it.pose.rotation);
        Self {
            own_turn: camera.own_turn(),
            target: if let Shot::LockOn(target) = camera.shot { Some(target) } else { None },
            is_first_person: camera.shot.is_aimed(),
            ..Self::new(rotation)
        }
    }

    /// Notes whether a key or a button of `action` is held.
    pub fn hold(&mut self, action: Action, is_held: bool) {
        self.held[action as usize] = is_held;
    }

    /// The same for one of the game's own buttons.
    pub fn hold_game_button(&mut self, button: GameButton, is_held: bool) {
        if let Some(it) = self.held_of_game.get_mut(usize::from(button.0)) {
            *it = is_held;
        }
    }
}

/// One player's controls. It makes a stick relative to the camera, and gives it its meaning on a ledge or a ladder.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    latches: [Latch; Action::ALL.len()],
    game_latches: [Latch; GameButton::COUNT as usize],
    bearing: Bearing,
    strafe: Strafe,
    ledge: LedgeStick,
    ladder: LadderStick,
}

impl Controls {
    /// Notes that `action` was pressed some `times` since the last tick, so that no short tap is lost.
    pub fn press(&mut self, action: Action, times: u8) {
        self.latches[action as usize].press(times);
    }

    /// The same for one of the game's own buttons.
    pub fn press_game_button(&mut self, button: GameButton, times: u8) {
        if let Some(it) = self.game_latches.get_mut(usize::from(button.0)) {
            it.press(times);
        }
    }

    /// Forgets the presses that no tick has seen, as when they were meant for a menu.
    pub fn forget_presses(&mut self) {
        (self.latches, self.game_latches) = Default::default();
    }

    /// The input for a tick of `dt` seconds.
    pub fn read(&mut self, reading: &Reading, controller: &Controller, dt: f32) -> Input {
        let buttons: [bool; Action::ALL.len()] =
            std::array::from_fn(|index| self.latches[index].tick(reading.held[index]));
        let down = |action: Action| buttons[action as usize];
        let axis = |less, more| f32::from(down(more)) - f32::from(down(less));
        let keys =
            Vec2::new(axis(Action::Left, Action::Right), axis(Action::Back, Action::Forward));
        let stick = if reading.stick.is_finite() { keys + reading.stick } else { keys };

        let mut input = self.steer(stick.clamp_length_max(1.0), reading, controller, dt);
        if let Some(aim) = reading.aim.and_then(Vec3::try_normalize) {
            input.face = Some(aim);
            // There `ascend` climbs or dives.
            if !matches!(
                controller.state(),
                State::Hang | State::Ladder | State::Pole | State::Swim
            ) {
                input.ascend = aim.dot(controller.body_up());
            }
        }
        input.climb |= down(Action::Climb) || controller.character().can_mantle();
        (input.glide, input.stomp) = (down(Action::Glide), down(Action::Stomp));
        (input.carry, input.throw) = (down(Action::Carry), down(Action::Throw));
        (input.jump, input.release, input.run) =
            (down(Action::Jump), down(Action::Release), down(Action::Run));
        (input.crouch, input.spin, input.dash) =
            (down(Action::Crouch), down(Action::Spin), down(Action::Dash));
        for (number, (latch, is_held)) in
            (0..).zip(self.game_latches.iter_mut().zip(reading.held_of_game))
        {
            input.set(GameButton(number), latch.tick(is_held));
        }
        input
    }

    /// What `stick` means in the character's state, as seen from the camera.
    fn steer(
        &mut self,
        mut stick: Vec2,
        reading: &Reading,
        controller: &Controller,
        dt: f32,
    ) -> Input {
        let (up, state, heading) =
            (controller.body_up(), controller.state(), controller.character().heading());
        let right = (reading.camera * Vec3::NEG_X).reject_from_normalized(up).normalize_or_zero();
        let (forward, is_hanging, is_side_on) =
            (up.cross(right), state == State::Hang, controller.lane().is_some());
        // On a wall the stick goes by the screen, and what it meant before no longer counts.
        let walking = if is_hanging || LadderStick::is_for(state) { Vec2::ZERO } else { stick };
        let seen = |it: Vec3| Vec2::new(it.dot(right), it.dot(forward));
        let way = match reading.target {
            Some(target) => {
                self.bearing = Bearing::default();
                self.strafe.read(walking, target, controller, seen, dt)
            }
            None => {
                self.strafe = Strafe::default();
                self.bearing.read(walking, reading.own_turn, dt)
            }
        } + (stick - walking);
        let mut input = Input::moving(right * way.x + forward * way.y);
        if is_side_on {
            input.movement = right * (stick.x * std::f32::consts::SQRT_2).clamp(-1.0, 1.0);
            // Seen from the side, a push at the wall is what forward is from behind.
            let at_wall = input.movement.dot(heading);
            if is_hanging && at_wall.abs() > 0.5 {
                stick = Vec2::Y * at_wall;
            }
        }
        stick = self.ladder.read(stick, state);
        input.face = reading.is_first_person.then_some(forward);
        let holds_on = is_hanging || state == State::Hop || LadderStick::is_for(state);
        input.shimmy = self.ledge.shimmy(stick, holds_on, right, heading.cross(up));
        input.climb = self.ledge.climb(stick, is_hanging, reading.climb_delay, dt);
        match state {
            State::Hang => {
                (input.movement, input.ascend) = (heading * stick.y, -f32::from(stick.y < -0.5))
            }
            State::Ladder | State::Pole => input.ascend = stick.y,
            State::Swim if is_side_on => input.ascend = stick.y,
            _ => {}
        }
        input
    }
}

/// A gamepad's `stick` without its dead zone, of length 1 at most.
pub fn without_dead_zone(stick: Vec2) -> Vec2 {
    /// A stick nearer to its centre than this is at rest.
    const DEAD_ZONE: f32 = 0.15;
    let lean = (stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE);
    if lean > 0.0 { stick.normalize_or_zero() * lean.min(1.0) } else { Vec2::ZERO }
}
