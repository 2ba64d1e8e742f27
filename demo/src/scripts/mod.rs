//! The game's own scripts. They use Clamber as any game would.

mod dust;
mod ember;

mod landing_mark;
mod markers;
mod patrol;
mod referee;
mod released;
mod sounds;
mod sparring;
mod stride;

pub use dust::Dust;
pub use ember::{Ember, Fate};
use fyrox::engine::SerializationContext;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::gui::inspector::editors::enumeration::EnumPropertyEditorDefinition;

pub use landing_mark::LandingMark;
pub use markers::{Checkpoint, Gem, Hint};
pub use patrol::Patrol;
pub use referee::{News, Referee, Run};
pub use released::{Crumble, Ladder, Planet, Puncher};
pub use sounds::Sounds;
pub use sparring::Sparring;
pub use stride::Stride;

use crate::pilot::{Deed, Waypoint};
use crate::prelude::*;

/// Registers the game's scripts.
pub fn register(types: &SerializationContext) {
    types
        .script_constructors
        .add::<Referee>("Demo Referee")
        .add::<Checkpoint>("Demo Checkpoint")
        .add::<Gem>("Demo Gem")
        .add::<Hint>("Demo Hint")
        .add::<Planet>("Demo Planet")
        .add::<Puncher>("Demo Puncher")
        .add::<Crumble>("Demo Crumble")
        .add::<Ember>("Demo Ember")
        .add::<Ladder>("Demo Ladder")
        .add::<Patrol>("Demo Patrol")
        .add::<Dust>("Demo Dust")
        .add::<LandingMark>("Demo Landing Mark")
        .add::<Sounds>("Demo Sounds")
        .add::<Sparring>("Demo Sparring")
        .add::<Stride>("Demo Stride")
        .add::<Waypoint>("Demo Waypoint");
}

/// Registers the inspector's editors for their fields.
pub fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.insert(EnumPropertyEditorDefinition::<Deed>::new());
}

/// The nodes that have a script of type `T`.
pub fn nodes_with<T: ScriptTrait>(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, &T)> {
    graph.pair_iter().filter_map(|(handle, node)| Some((handle, node.try_get_script::<T>()?)))
}

/// The player's body, remembered in `known` so that it is sought only once.
fn player(graph: &Graph, known: &mut Handle<Node>) -> Option<Handle<Node>> {
    if !graph.is_valid_handle(*known) {
        *known = nodes_with::<Referee>(graph).next()?.0;
    }
    Some(*known)
}

/// Whether the player on `body` is at this machine. Each machine has its own gems, flags and sounds.
fn is_local(graph: &Graph, body: Handle<Node>) -> bool {
    graph.try_get_script_of::<fyrox_adapter::PlayerInput>(body).is_ok()
}
