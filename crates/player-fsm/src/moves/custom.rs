//! States of a game's own.

use glam::Vec3;
use ledge_core::Footing;

use super::contract::{Entry, Move};
use crate::event::{Event, ReleaseCause};
use crate::motor::air::{self, Flight};
use crate::motor::{FASTEST_LAUNCH, Motor, Outcome, Standing, Support, Timer, grip, ground};
use crate::rules::CustomStep;
use crate::state::{CustomState, State};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Custom {
    pub state: CustomState,
    /// How it stands, after a step that kept to the ground.
    pub standing: Option<Standing>,
}

#[inline]
pub(crate) fn start(motor: &mut Motor) -> Option<Entry<Custom>> {
    if motor.rules.is_none() || matches!(motor.state, State::Custom(_)) {
        return None;
    }
    let state = motor.ask(|rules, now| rules.enter(now))?;
    grip::let_go(motor, ReleaseCause::Interrupted);
    let entry = Entry::new(Custom { state, standing: None }).releasing(ReleaseCause::Interrupted);
    Some(entry.firing(Event::Entered(state)).stopping(&[Timer::Coyote]))
}

impl Move for Custom {
    fn state(&self) -> State {
        State::Custom(self.state)
    }

    fn support(&self) -> Support {
        self.standing.map_or(Support::Air, Support::Ground)
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        // A press that the game has seen is not also a built-in jump.
        motor.memory.timers[Timer::JumpBuffer] = 0.0;
        let CustomStep { velocity, heading, keeps_to_ground } =
            motor.ask(|rules, now| rules.step(self.state, now));
        let velocity = Some(velocity.clamp_length_max(FASTEST_LAUNCH))
            .filter(|it| it.is_finite())
            .unwrap_or_default();
        if let Some(heading) = heading {
            motor.memory.heading = motor.probes.level(heading).normalize_or(motor.memory.heading);
        }
        match (heading, self.standing) {
            (Some(_), _) if keeps_to_ground => {
                self.go_over_ground(motor, motor.probes.level(velocity))
            }
            (None, Some(standing)) if velocity.dot(motor.up) <= 0.0 => {
                motor.memory.velocity = motor.probes.level(velocity);
                let stride = motor.memory.velocity * motor.dt;
                return ground::travel(motor, standing, stride)
                    .map_or(Outcome::Airborne, Outcome::Stood);
            }
            (None, Some(_)) => {
                motor.leave_parent();
                motor.memory.velocity = velocity;
                return Outcome::Yielded;
            }
            (_, _) => {
                // The velocity is then one in the world.
                (motor.memory.parent, motor.memory.drift) = (None, Vec3::ZERO);
                (motor.memory.velocity, motor.memory.drifts_aboard, self.standing) =
                    (velocity, false, None);
                motor.frame = ledge_core::Frame::default();
                if heading.is_none() {
                    return Outcome::Yielded;
                }
                motor.probes.slide(&mut motor.feet, velocity * motor.dt);
            }
        }
        Outcome::Continued
    }
}

impl Custom {
    fn go_over_ground(&mut self, motor: &mut Motor, velocity: Vec3) {
        let (stride, rising) = (velocity * motor.dt, motor.rising_speed());
        motor.memory.velocity = velocity;
        let is_on_ground =
            || matches!(motor.probes.ground(motor.feet, 2.0 * motor.skin()), Footing::Walkable(_));
        if self.standing.is_none()
            && rising <= 0.0
            && (motor.memory.parent.is_some() || is_on_ground())
            && let Outcome::Stood(standing) = ground::step_off_path(motor, velocity)
        {
            self.standing = Some(standing);
        }
        self.standing = match self.standing {
            Some(standing) => ground::travel(motor, standing, stride),
            None => {
                motor.set_rising_speed(rising);
                match air::fly(motor, stride, Flight { catches: false, ..Flight::free(motor) }) {
                    Some(Outcome::Landed(floor)) => {
                        let (standing, landed) = ground::touch_down(motor, floor);
                        motor.emit(landed);
                        Some(standing)
                    }
                    _ => None,
                }
            }
        };
    }
}
