//! `--players`: several players on one machine, each with a part of the screen.

use fyrox_adapter::input::PadChoice;
use fyrox_adapter::{DebugOverlay, PlayerInput, engine};

use crate::Failure;
use crate::dye::dye;
use crate::prelude::*;

const NUDGE: f32 = 0.1;

/// Copies the player on `first` until there are so many `players`, and returns all of their bodies.
/// The first has the keys, and so takes the last pad.
pub(super) fn seat(
    graph: &mut Graph,
    first: Handle<Node>,
    players: usize,
) -> Result<Vec<Handle<Node>>, Failure> {
    if players == 1 {
        return Ok(vec![first]);
    }
    if graph.try_get_script_of::<PlayerInput>(first).is_err() {
        return Err(Failure::Usage("the level has no player to make more of".to_owned()));
    }
    let mut bodies = vec![first];
    for number in 1..players {
        let body = engine::duplicate(graph, first).unwrap_or(first);
        engine::remove_scripts::<DebugOverlay>(&mut graph[body]);
        // With this start, they step apart sideways.
        let aside = graph[body].local_transform().rotation().transform_vector(&Vector3::x());
        graph[body].local_transform_mut().offset(aside * -NUDGE * number as f32);
        dye(graph, body, number as u8);
        bodies.push(body);
    }
    for (index, &body) in bodies.iter().enumerate() {
        let input = graph.try_get_script_of_mut::<PlayerInput>(body)?;
        (*input.uses_keys, *input.gamepad) =
            (index == 0, PadChoice::EACH[(index + players - 1) % players]);
    }
    Ok(bodies)
}

#[cfg(test)]
mod tests {
    use fyrox_adapter::PlayerBuilder;

    use super::*;
    use crate::level::Level;
    use crate::pilot::{Pilot, Session};

    #[rstest::rstest]
    fn each_has_a_camera_and_no_device_is_shared(#[values(2, 3, 4)] players: usize) {
        let graph = &mut Graph::new();
        PlayerBuilder::new().build(graph);
        let mut session = Session::new(Pilot::Person, None);
        session.begin(graph, Level::Playground).unwrap();
        let bodies = seat(graph, session.player, players).unwrap();
        let inputs = Vec::from_iter(
            bodies.iter().map(|&it| graph.try_get_script_of::<PlayerInput>(it).unwrap()),
        );
        assert!(inputs.iter().map(|it| graph[*it.camera].parent()).eq(bodies));
        assert_eq!(inputs.iter().filter(|it| *it.uses_keys).count(), 1);
        for pad in &PadChoice::EACH[..players] {
            assert_eq!(inputs.iter().filter(|it| *it.gamepad == *pad).count(), 1);
        }
    }
}
