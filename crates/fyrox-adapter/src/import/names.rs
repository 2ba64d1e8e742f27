//! What the names of a model's nodes mean, and making them unique.

use std::collections::{HashMap, HashSet};

use gameplay_core::Collision;

use crate::prelude::*;

/// What a node's tag, a property's name or else its own name says.
pub(crate) fn collision_of(node: &Node) -> Option<Collision> {
    let properties = node.properties.iter().map(|it| it.name.as_str());
    [node.tag()].into_iter().chain(properties).chain([node.name()]).find_map(Collision::said_by)
}

/// Hides the nodes under `root` whose names say that they are only for collision.
pub(crate) fn hide_collision_meshes(graph: &mut Graph, root: Handle<Node>) {
    let is_unseen = |node: &Node| Collision::said_by(node.name()) == Some(Collision::Only);
    let unseen = graph.traverse_iter(root).filter(|(_, node)| node.visibility() && is_unseen(node));
    for node in Vec::from_iter(unseen.map(|it| it.0)) {
        graph[node].set_visibility(false);
    }
}

/// Fyrox finds an instance's nodes in their file by name, so no two may share one.
///
/// Every node of a shared name gets a number, the first too. A scene that was saved with the shared
/// name then matches none of them by name, and so keeps the place in the file that it knew.
///
/// Fyrox takes two names for one if their weak hashes agree, as those of `Object_19` and `Object_94` do.
/// The later of such a pair is numbered too.
pub(super) fn unique(names: &[String], reserved: &[&str]) -> Vec<String> {
    let all = || reserved.iter().copied().chain([""]).chain(names.iter().map(String::as_str));
    let (mut uses, mut owners) = (HashMap::<&str, usize>::new(), HashMap::new());
    for name in all() {
        *uses.entry(name).or_default() += 1;
        owners.entry(identity(name)).or_insert(name);
    }
    let (mut numbers, mut made) = (HashMap::<&str, usize>::new(), HashSet::new());
    let rename = |name| {
        if uses[name] == 1 && owners[&identity(name)] == name {
            return name.to_owned();
        }
        let (number, stem) =
            (numbers.entry(name).or_default(), if name.is_empty() { "Node" } else { name });
        loop {
            *number += 1;
            let numbered = format!("{stem} #{number}");
            if !owners.contains_key(&identity(&numbered)) && made.insert(identity(&numbered)) {
                return numbered;
            }
        }
    };
    names.iter().map(String::as_str).map(rename).collect()
}

/// What Fyrox knows a name by.
pub(super) fn identity(name: &str) -> usize {
    fyrox::fxhash::hash(name)
}

#[cfg(test)]
mod tests {
    use fyrox::scene::base::BaseBuilder;
    use fyrox::scene::pivot::PivotBuilder;
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(&["A", "B"], &["A", "B"])]
    #[case(&["A", "B", "A"], &["A #1", "B", "A #2"])]
    #[case(&["A", "A", "A #1"], &["A #2", "A #3", "A #1"])]
    #[case(&["", "Node", "Node"], &["Node #1", "Node #2", "Node #3"])]
    #[case(&["Root"], &["Root #1"])]
    #[case(&["Object_19", "Object_94"], &["Object_19", "Object_94 #1"])]
    fn only_shared_names_are_numbered(#[case] names: &[&str], #[case] wanted: &[&str]) {
        let names = Vec::from_iter(names.iter().map(|&name| name.to_owned()));
        assert_eq!(unique(&names, &["Root"]), wanted);
    }

    #[rstest]
    fn fyrox_can_tell_a_thousand_names_apart(
        #[values("Object_%", "Wall (%)", "Crate", "")] pattern: &str,
    ) {
        let names = Vec::from_iter((0..1000).map(|it| pattern.replace('%', &it.to_string())));
        let kept: HashSet<_> =
            unique(&names, &[]).into_iter().map(fyrox::core::ImmutableString::new).collect();
        assert_eq!(kept.len(), 1000);
    }

    #[rstest]
    #[case("Ramp-colonly", Some(Collision::Only))]
    #[case("Ramp_ColOnly.003", Some(Collision::Only))]
    #[case("Ramp$convcolonly #2", Some(Collision::Only))]
    #[case("UCX_Ramp_01", Some(Collision::Only))]
    #[case("Grass-nocol", Some(Collision::None))]
    #[case("Grass_NoCollision", Some(Collision::None))]
    #[case("Wall-col", None)]
    #[case("Monocol", None)]
    fn a_name_tells_of_collision(#[case] name: &str, #[case] wanted: Option<Collision>) {
        let node = PivotBuilder::new(BaseBuilder::new().with_name(name)).build_node();
        assert_eq!(collision_of(&node), wanted);
    }
}
