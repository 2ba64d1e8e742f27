//! The plugin, and the order of a tick.

use avian3d::physics_transform::PhysicsTransformSystems;
use player_fsm::settings::MoveKind;

use crate::prelude::*;
use crate::{
    ClamberSystems, camera, character, clock, follower, input, level, media, preset, props, start,
};

/// Adds all of Clamber. It needs Avian's `PhysicsPlugins`, in their default schedule.
#[derive(Debug)]
pub struct ClamberPlugin {
    moves: Vec<MoveKind>,
}

impl Default for ClamberPlugin {
    fn default() -> Self {
        Self { moves: parkour_moves::ALL.into() }
    }
}

impl ClamberPlugin {
    /// Lets presets have a table for a move of the game's own.
    #[must_use]
    pub fn with_move(mut self, kind: MoveKind) -> Self {
        self.moves.push(kind);
        self
    }
}

impl Plugin for ClamberPlugin {
    fn build(&self, app: &mut App) {
        use ClamberSystems::*;
        app.register_required_components::<Collider, level::Outline>()
            .add_message::<crate::CharacterEvent>()
            .init_resource::<crate::Routes>()
            .configure_sets(
                FixedPostUpdate,
                (
                    Step.before(PhysicsSystems::First).run_if(clock::is_running),
                    Present.after(PhysicsSystems::Last),
                ),
            )
            .configure_sets(PostUpdate, Draw.before(TransformSystems::Propagate))
            .add_systems(
                RunFixedMainLoop,
                input::listen.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
            )
            .add_systems(
                FixedPreUpdate,
                (input::drive, follower::drive).chain().in_set(Input).run_if(clock::is_running),
            )
            .add_systems(
                FixedPostUpdate,
                (
                    (
                        level::fit_lines,
                        props::move_platforms,
                        props::collapse,
                        start::find,
                        character::step,
                        character::apply,
                        media::sense.pipe(media::apply),
                        character::tell,
                        props::strike,
                        props::watch_falls,
                    )
                        .chain()
                        .in_set(Step),
                    level::take_small_turns
                        .in_set(PhysicsSystems::Prepare)
                        .after(PhysicsTransformSystems::TransformToPosition),
                    (level::outline, character::undo_braking).in_set(PhysicsSystems::Last),
                    (camera::orbit, camera::follow_side_on).in_set(Present),
                ),
            )
            .add_systems(PostUpdate, (camera::show, camera::fade).in_set(Draw))
            .add_observer(props::on_arrival)
            .add_observer(input::let_go::<input::PlayerInput>)
            .add_observer(input::let_go::<follower::Follower>);
    }

    /// A server may have no assets, and no gizmos.
    fn finish(&self, app: &mut App) {
        if app.world().contains_resource::<AssetServer>() {
            preset::add(app, self.moves.clone());
        }
        #[cfg(feature = "models")]
        if app.world().contains_resource::<Assets<Mesh>>() {
            crate::solid::add(app);
        }
        #[cfg(feature = "models")]
        if app.is_plugin_added::<bevy::gltf::GltfPlugin>() {
            crate::humanoid::add(app);
        }
        #[cfg(feature = "gizmos")]
        if app.is_plugin_added::<bevy::gizmos::GizmoPlugin>() {
            crate::gizmos::add(app);
        }
    }
}
