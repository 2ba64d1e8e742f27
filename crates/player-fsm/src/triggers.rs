//! Telling which triggers a character is in. Its collider floats, so physics misses the low ones.

use arrayvec::ArrayVec;
use ledge_core::{ColliderId, Probes, World};

use crate::command::Command;
use crate::event::Event;
use crate::input::Moment;
use crate::settings::Tuning;

/// The most triggers that a character is in at once. A further one is entered when another is left.
const MOST_TRIGGERS: usize = 32;

type Sensors = ArrayVec<ColliderId, MOST_TRIGGERS>;

/// The sensors that one character is in, from its soles to its crown.
///
/// They never change how it moves, so they are no part of its state. Keep one beside each character
/// that should set triggers off, and [update](Triggers::update) it after each tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triggers(Sensors);

/// Restores a [list](Triggers::as_slice) that was saved, so that its sensors are not entered again.
impl FromIterator<ColliderId> for Triggers {
    fn from_iter<T: IntoIterator<Item = ColliderId>>(sensors: T) -> Self {
        Self(sensors.into_iter().take(MOST_TRIGGERS).collect())
    }
}

impl Triggers {
    /// The sensors, oldest first.
    pub fn as_slice(&self) -> &[ColliderId] {
        &self.0
    }

    /// Adds an event to the `command` of the tick just taken, for each sensor that the character
    /// has entered or left. One that finds no room there waits a tick, so they come in pairs.
    #[inline]
    pub fn update(
        &mut self,
        moment: &Moment,
        tuning: &Tuning,
        world: &dyn World,
        command: &mut Command,
    ) {
        let mut body = *tuning.body();
        body.crown = command.capsule.crown();
        let (mut near, mut entered) = (Sensors::new(), Sensors::new());
        // It takes more of a gap to leave than to enter, so that resting at an edge does not flicker.
        Probes::new(world, &body, command.up).triggers(moment.feet, 2.0 * body.margin(), |hit| {
            let (sensor, is_known) = (hit.surface.collider, self.0.contains(&hit.surface.collider));
            let list = if is_known { &mut near } else { &mut entered };
            if (is_known || hit.distance < body.margin() / 2.0) && !list.contains(&sensor) {
                list.try_push(sensor).ok();
            }
        });
        if self.0.is_empty() && entered.is_empty() {
            return;
        }
        let mut tell = |event| command.events.try_push(event).is_ok();
        self.0.retain(|&mut sensor| near.contains(&sensor) || !tell(Event::TriggerLeft(sensor)));
        for sensor in entered {
            if !self.0.is_full() && tell(Event::TriggerEntered(sensor)) {
                self.0.push(sensor);
            }
        }
    }
}
