//! Keeping a correction from firing an event twice.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use player_fsm::{Controller, Event};

/// A correction of less than this many metres fires no event again.
pub(crate) const UNNOTICED: f32 = 1e-3;
/// An event that comes again this many seconds after a correction is taken for the same one.
const ECHO_SECONDS: f32 = 0.3;
/// Nothing that was told longer ago than this can be taken back.
const MEMORY_SECONDS: f32 = 4.0;

pub(crate) type Events = ArrayVec<Event, 12>;

/// The events that the game has lately been told of.
#[derive(Clone, Debug, Default)]
pub(crate) struct Told {
    recent: VecDeque<Telling>,
    /// Those that have happened in steps whose events nobody saw.
    pub late: Events,
}

#[derive(Clone, Debug)]
struct Telling {
    name: &'static str,
    age: f32,
    /// For how much longer it may come again, since a correction has gone back past it.
    echo: f32,
}

impl Told {
    /// Notes that the last `seconds` have been played again, and have gone another way.
    pub(crate) fn go_back(&mut self, seconds: f32) {
        for it in self.recent.iter_mut().filter(|it| it.age < seconds + ECHO_SECONDS) {
            it.echo = ECHO_SECONDS;
        }
    }

    /// Gives the latest step, of `dt`, the late events, and takes away those that are only echoes.
    pub(crate) fn amend(&mut self, controller: &mut Controller, dt: f32) {
        self.recent.retain_mut(|it| {
            (it.age, it.echo) = (it.age + dt, it.echo - dt);
            it.age < MEMORY_SECONDS
        });
        let own = controller.command().map_or(&[][..], |it| it.events());
        if own.is_empty() && self.late.is_empty() {
            return;
        }
        let all = self.late.take().into_iter().chain(own.iter().copied());
        let news =
            Events::from_iter(all.filter(|&it| self.is_news(it)).take(Events::new().capacity()));
        controller.retell(news);
    }

    fn is_news(&mut self, event: Event) -> bool {
        // A controller keeps count of its triggers itself.
        if matches!(event, Event::TriggerEntered(_) | Event::TriggerLeft(_)) {
            return true;
        }
        let name = event.name();
        match self.recent.iter_mut().find(|it| it.name == name && it.echo > 0.0) {
            Some(first) => (first.echo, first.age) = (0.0, 0.0),
            None => {
                self.recent.push_back(Telling { name, age: 0.0, echo: 0.0 });
                return true;
            }
        }
        false
    }
}
