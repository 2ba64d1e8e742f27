//! FyroxEd tools for Clamber: a create menu, Make Solid, Make Playable, gizmos, a ledge map and a
//! scene check.
//!
//! Add one line to your editor's `main`, after your game plugin has been added:
//!
//! ```no_run
//! # let mut editor = fyroxed_base::Editor::new(None);
//! editor.add_editor_plugin(editor_plugin::ClamberPlugin::default());
//! ```

pub mod check;
mod create;
mod files;
mod gizmos;
pub mod ledge_map;
mod make_playable;
mod make_solid;
mod numbers;
mod panels;
mod plugin;
mod selection;
mod stop;
mod view;

pub use create::Rig;
pub use plugin::ClamberPlugin;

mod prelude {
    pub(crate) use fyrox::core::color::Color;
    pub(crate) use fyrox::core::pool::Handle;
    pub(crate) use fyrox::graph::{SceneGraph, SceneGraphNode};
    pub(crate) use fyrox::scene::collider::{Collider, ColliderShape};
    pub(crate) use fyrox::scene::graph::Graph;
    pub(crate) use fyrox::scene::node::Node;
    pub(crate) use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
    pub(crate) use fyrox_adapter::engine::world_pose;
    pub(crate) use fyrox_adapter::{Character, FloatingBody, PlatformMover, Tuning};
    pub(crate) use glam::{Quat, Vec3};

    /// A node and everything under it.
    pub(crate) fn descendants(
        graph: &Graph,
        root: Handle<Node>,
    ) -> impl Iterator<Item = (Handle<Node>, &Node)> {
        graph.is_valid_handle(root).then(|| graph.traverse_iter(root)).into_iter().flatten()
    }
}
