//! Fyrox removes a script by its index and leaves the slot empty, but lists scripts without the empty slots. So a place in that
//! list is no index.

use crate::prelude::*;

/// Takes each script of type `T` off a `node`.
pub fn remove_scripts<T: ScriptTrait>(node: &mut Node) {
    for index in 0..node.script_count() {
        if node.script(index).is_some_and(|it| it.cast::<T>().is_some()) {
            node.remove_script(index);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Character, PlayerBuilder, PlayerInput};

    #[test]
    fn a_script_after_an_empty_slot_is_found() {
        let graph = &mut Graph::new();
        let body = PlayerBuilder::new().build(graph).body;
        remove_scripts::<PlayerInput>(&mut graph[body]);
        assert!(graph[body].has_script::<Character>());
        remove_scripts::<Character>(&mut graph[body]);
        assert_eq!(graph[body].scripts().count(), 0);
    }
}
