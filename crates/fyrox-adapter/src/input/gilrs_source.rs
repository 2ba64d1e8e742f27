//! The connected gamepads, read through gilrs.

use std::cell::RefCell;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, EventType, Filter, Gilrs, GilrsBuilder};
use glam::Vec2;

use super::{Gamepad, PadButton, PadChoice};

const BUTTONS: [(Button, PadButton); PadButton::COUNT - 1] = [
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::LeftTrigger, PadButton::LeftBumper),
    (Button::RightTrigger, PadButton::RightBumper),
    (Button::LeftTrigger2, PadButton::LeftTrigger),
    (Button::RightTrigger2, PadButton::RightTrigger),
    (Button::LeftThumb, PadButton::LeftStick),
    (Button::RightThumb, PadButton::RightStick),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
    (Button::Start, PadButton::Start),
    (Button::Select, PadButton::Select),
];

/// An analogue trigger is down from the first share of its travel, until it is back at the second.
const TRIGGER_TRAVEL: [f32; 2] = [0.25, 0.15];

thread_local! {
    /// Gilrs has one event queue and cannot cross threads everywhere, so scripts share it here.
    static SOURCE: RefCell<(Option<Gilrs>, Pads)> = RefCell::new((connect(), Pads::default()));
}

fn connect() -> Option<Gilrs> {
    // The default filters have a dead zone, which would add to ours.
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
    let built = builder.set_axis_to_btn(TRIGGER_TRAVEL[0], TRIGGER_TRAVEL[1]).build();
    built
        .inspect_err(|error| {
            crate::report::warning(format_args!("Gamepads are not available: {error}."))
        })
        .ok()
}

/// A reading, and whether there is such a pad.
pub(super) fn poll(choice: PadChoice) -> (Gamepad, bool) {
    SOURCE.with_borrow_mut(|(gilrs, pads)| {
        let Some(gilrs) = gilrs else { return Default::default() };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            let id = event.id.into();
            match event.event {
                EventType::ButtonPressed(button, _) => pads.set_button(id, button, true),
                EventType::ButtonReleased(button, _) => pads.set_button(id, button, false),
                EventType::Disconnected => pads.unplug(id),
                _ => {}
            }
        }
        for (id, pad) in gilrs.gamepads() {
            let stick = |x, y| Vec2::new(pad.value(x), pad.value(y));
            pads.of(id.into()).set_sticks(
                stick(Axis::LeftStickX, Axis::LeftStickY),
                stick(Axis::RightStickX, Axis::RightStickY),
            );
        }
        pads.read(choice)
    })
}

/// A seat for each pad that there has been at one time. One that is empty keeps its reading, at rest, so that no count of presses drops.
#[derive(Default)]
struct Pads(Vec<Seat>);

#[derive(Default)]
struct Seat {
    id: usize,
    is_taken: bool,
    reading: Gamepad,
}

impl Pads {
    /// A pad that is new takes the seat that it last had, or else the first that is free.
    fn of(&mut self, id: usize) -> &mut Gamepad {
        let own = self.0.iter().position(|it| it.id == id);
        let place = own.or(self.0.iter().position(|it| !it.is_taken)).unwrap_or(self.0.len());
        self.0.resize_with(self.0.len().max(place + 1), Seat::default);
        let seat = &mut self.0[place];
        (seat.id, seat.is_taken) = (id, true);
        &mut seat.reading
    }

    fn set_button(&mut self, id: usize, button: Button, down: bool) {
        if let Some(&(_, ours)) = BUTTONS.iter().find(|(theirs, _)| *theirs == button) {
            self.of(id).set_button(ours, down);
        }
    }

    fn unplug(&mut self, id: usize) {
        let pad = self.of(id);
        pad.set_sticks(Vec2::ZERO, Vec2::ZERO);
        for &(_, button) in &BUTTONS {
            pad.set_button(button, false);
        }
        for it in &mut self.0 {
            it.is_taken &= it.id != id;
        }
    }

    fn read(&self, choice: PadChoice) -> (Gamepad, bool) {
        let seats =
            self.0.iter().enumerate().filter(|it| {
                choice == PadChoice::All || PadChoice::EACH.get(it.0) == Some(&choice)
            });
        seats.fold(Default::default(), |(all, any): (Gamepad, bool), (_, it)| {
            (all.with(it.reading), any || it.is_taken)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unplugging_one_pad_leaves_the_other_as_it_is() {
        let mut pads = Pads::default();
        for (id, button, stick) in [(0, Button::South, Vec2::X), (1, Button::East, Vec2::Y)] {
            pads.set_button(id, button, true);
            pads.of(id).set_sticks(stick, Vec2::ZERO);
        }
        let before = pads.read(PadChoice::All).0;
        pads.unplug(1);
        let after = pads.read(PadChoice::All).0;
        assert!(after.is_down(PadButton::South) && !after.is_down(PadButton::East));
        assert_eq!(after.left_stick(), Vec2::X);
        assert_eq!(after.presses_since(&before, PadButton::East), 0);
    }

    #[test]
    fn a_pad_keeps_its_player_while_others_come_and_go() {
        let mut pads = Pads::default();
        let lean = |pads: &mut Pads, id, stick| pads.of(id).set_sticks(stick, Vec2::ZERO);
        let sticks = |pads: &Pads| {
            [PadChoice::First, PadChoice::Second, PadChoice::NoPad]
                .map(|it| Some(pads.read(it)).filter(|it| it.1).map(|it| it.0.left_stick()))
        };
        lean(&mut pads, 7, Vec2::X);
        lean(&mut pads, 3, Vec2::Y);
        pads.unplug(7);
        assert_eq!(sticks(&pads), [None, Some(Vec2::Y), None]);
        pads.unplug(3);
        lean(&mut pads, 3, Vec2::NEG_Y);
        lean(&mut pads, 9, Vec2::NEG_X);
        assert_eq!(sticks(&pads), [Some(Vec2::NEG_X), Some(Vec2::NEG_Y), None]);
    }

    #[test]
    fn resting_sticks_do_not_add_up_to_a_push() {
        let mut pads = Pads::default();
        (0..4).for_each(|id| pads.of(id).set_sticks(Vec2::X * 0.1, Vec2::ZERO));
        assert_eq!(pads.read(PadChoice::All).0.left_stick(), Vec2::ZERO);
    }
}
