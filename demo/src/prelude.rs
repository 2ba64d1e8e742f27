//! What nearly every file of the game needs. Fyrox's derives use unqualified names.

pub use fyrox::core::algebra::{Vector2, Vector3};
pub use fyrox::core::color::Color;
pub use fyrox::core::pool::Handle;
pub use fyrox::core::reflect::prelude::*;
pub use fyrox::core::type_traits::prelude::*;
pub use fyrox::core::visitor::prelude::*;
pub use fyrox::graph::SceneGraphNode;
pub use fyrox::graph::prelude::*;
pub use fyrox::plugin::error::GameResult;
pub use fyrox::scene::base::BaseBuilder;
pub use fyrox::scene::graph::Graph;
pub use fyrox::scene::node::Node;
pub use fyrox::script::{ScriptContext, ScriptTrait};
pub use fyrox_adapter::engine::{step_seconds, world_pose, world_position};
pub use fyrox_adapter::{Character, Event, Input, State};
pub use glam::{Quat, Vec3, vec3};
