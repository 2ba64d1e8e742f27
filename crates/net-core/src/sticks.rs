//! Input as it is sent: in whole numbers, and as the changes from one tick to the one before.

use arrayvec::ArrayVec;
use glam::Vec3;
use player_fsm::Input;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The steps of a stick from its middle to its end.
const STEPS: f32 = 4096.0;
/// The longest that a tape can be, and the most that one of its entries can take, in bytes.
const LONGEST_TAPE: usize = 512;
const LONGEST_ENTRY: usize = 32;

/// The numbers of an input. Those that change most often come first, so that a list of which have changed is one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sticks([i32; 9]);

/// The inputs of some ticks, the newest first.
pub(crate) type Tape = ArrayVec<u8, LONGEST_TAPE>;

fn buttons(input: &mut Input) -> [&mut bool; 12] {
    let Input {
        jump,
        climb,
        release,
        run,
        crouch,
        spin,
        dash,
        holding,
        glide,
        stomp,
        carry,
        throw,
        ..
    } = input;
    [jump, run, climb, release, crouch, dash, spin, holding, glide, stomp, carry, throw]
}

impl From<&Input> for Sticks {
    fn from(input: &Input) -> Self {
        let steps = |lean: f32| (lean.clamp(-1.0, 1.0) * STEPS).round() as i32;
        let [x, y, z] = input.movement.clamp_length_max(1.0).to_array().map(steps);
        let face = input.face.unwrap_or_default().normalize_or_zero().to_array().map(steps);
        let down = buttons(&mut { *input })
            .iter()
            .rev()
            .fold(input.game_buttons.into(), |bits: i32, it| bits << 1 | i32::from(**it));
        Self([x, z, down, steps(input.shimmy), steps(input.ascend), face[0], face[2], y, face[1]])
    }
}

/// Whatever the numbers, no stick leans further than a real one can.
impl From<Sticks> for Input {
    fn from(Sticks(numbers): Sticks) -> Self {
        let [x, z, _, shimmy, ascend, face_x, face_z, y, face_y] =
            numbers.map(|it| (it as f32 / STEPS).clamp(-1.0, 1.0));
        let (mut input, down) =
            (Self::moving(Vec3::new(x, y, z).clamp_length_max(1.0)), numbers[2]);
        (input.face, input.shimmy, input.ascend) =
            (Vec3::new(face_x, face_y, face_z).try_normalize(), shimmy, ascend);
        let all = buttons(&mut input);
        let count = all.len();
        for (button, bit) in all.into_iter().zip(0..) {
            *button = down >> bit & 1 == 1;
        }
        input.game_buttons = (down >> count) as u16;
        input
    }
}

fn put(tape: &mut Tape, value: impl Serialize) {
    _ = postcard::to_slice(&value, &mut [0; 5]).map(|bytes| tape.try_extend_from_slice(bytes));
}

fn take<T: DeserializeOwned>(tape: &mut &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(tape).ok()?;
    *tape = rest;
    Some(value)
}

/// Records some `inputs`, which come newest first. It leaves out those after the `least` many that would take it past `enough` bytes.
pub(crate) fn record(inputs: impl Iterator<Item = Sticks>, least: usize, enough: usize) -> Tape {
    let (mut tape, mut last, mut inputs) =
        (Tape::new(), Sticks::default(), inputs.enumerate().peekable());
    while let Some((index, sticks)) = inputs.next() {
        if tape.remaining_capacity() < LONGEST_ENTRY || (index >= least && tape.len() >= enough) {
            break;
        }
        let changes: [i32; 9] = std::array::from_fn(|it| sticks.0[it].wrapping_sub(last.0[it]));
        let changed = changes.iter().rev().fold(0, |bits: u16, &it| bits << 1 | u16::from(it != 0));
        put(&mut tape, changed);
        for it in changes.into_iter().filter(|&it| it != 0) {
            put(&mut tape, it);
        }
        if changed == 0 {
            let repeats =
                (0..u8::MAX).take_while(|_| inputs.next_if(|it| it.1 == sticks).is_some()).count();
            put(&mut tape, repeats as u8);
        }
        last = sticks;
    }
    tape
}

/// The inputs on a `tape`, newest first, as far as it makes sense.
pub(crate) fn play(mut tape: &[u8]) -> impl Iterator<Item = Sticks> {
    let (mut sticks, mut repeats) = (Sticks::default(), 0);
    std::iter::from_fn(move || {
        if repeats > 0 {
            repeats -= 1;
            return Some(sticks);
        }
        let changed: u16 = take(&mut tape)?;
        if changed == 0 {
            repeats = take::<u8>(&mut tape)?;
        }
        for (number, _) in sticks.0.iter_mut().zip(0..).filter(|it| changed >> it.1 & 1 == 1) {
            *number = number.wrapping_add(take(&mut tape)?);
        }
        Some(sticks)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_input(rng: &mut fastrand::Rng) -> Input {
        let mut lean = || 2.0 * rng.f32() - 1.0;
        let mut input = Input::moving(Vec3::new(lean(), lean(), lean()) / 2.0);
        (input.face, input.shimmy, input.ascend) =
            ((lean() > 0.0).then_some(Vec3::X), lean(), lean());
        for it in buttons(&mut input) {
            *it = rng.bool();
        }
        input.game_buttons = rng.u16(..);
        input
    }

    #[test]
    fn an_input_keeps_its_buttons_and_moves_by_less_than_a_step() {
        let mut rng = fastrand::Rng::with_seed(1);
        for input in std::iter::repeat_with(|| random_input(&mut rng)).take(1000) {
            let mut sent = Input::from(Sticks::from(&input));
            assert!(sent.movement.abs_diff_eq(input.movement, 1.0 / STEPS));
            assert!(
                (sent.shimmy - input.shimmy).abs().max((sent.ascend - input.ascend).abs())
                    < 1.0 / STEPS
            );
            (sent.movement, sent.shimmy, sent.ascend) =
                (input.movement, input.shimmy, input.ascend);
            assert_eq!(sent, input);
        }
    }

    #[test]
    fn a_tape_plays_what_was_recorded() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..200 {
            let runs = (0..6).flat_map(|_| {
                std::iter::repeat_n(Sticks::from(&random_input(&mut rng)), rng.usize(1..400))
            });
            let inputs = Vec::from_iter(runs);
            assert_eq!(
                Vec::from_iter(play(&record(inputs.iter().copied(), usize::MAX, 0))),
                inputs
            );
        }
    }

    #[test]
    fn no_numbers_lean_a_stick_past_its_end() {
        let input =
            Input::from(Sticks([i32::MAX, i32::MIN, -1, i32::MAX, i32::MIN, 0, 0, i32::MAX, 0]));
        assert!(input.movement.length() < 1.0001 && (input.shimmy, input.ascend) == (1.0, -1.0));
    }
}
