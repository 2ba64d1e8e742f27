//! What a game's plugin calls: telling Fyrox about the scripts, and looking after them.

use std::fmt::Debug;
use std::str::FromStr;

use fyrox::asset::manager::ResourceManager;
use fyrox::engine::GraphicsContext;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::gui::inspector::editors::collection::{
    CollectionItem, VecCollectionPropertyEditorDefinition,
};
use fyrox::gui::inspector::editors::enumeration::{EnumPropertyEditorDefinition, InspectableEnum};
use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditorDefinition;
use fyrox::gui::inspector::editors::inspectable::InspectablePropertyEditorDefinition;
use fyrox::plugin::{PluginContext, PluginRegistrationContext};
use fyrox::script::constructor::ScriptConstructorContainer;

use crate::input::{Binding, Bindings, MouseButton, PadButton};
use crate::prelude::*;
use crate::preset::PresetLoader;
use crate::settings::{self, Auto};
use crate::*;

const WRONG_LOADER: &str = "Fyrox's own loader will crash when it reloads a game that uses Clamber. \
    In the executor, call `fyrox_adapter::add_reloading_plugin` in place of `add_dynamic_plugin`, \
    and run the editor without its `dylib` feature.";

/// Registers every script, and the loaders of presets and of models. Call it
/// from your plugin's `register`; a second call changes nothing.
pub fn register(context: &PluginRegistrationContext) {
    // Clamber's own loader has registered them already.
    if register_resources(context.resource_manager) && cfg!(feature = "dylib-engine") {
        report::error(WRONG_LOADER);
    }
    let scripts = &context.serialization_context.script_constructors;
    if scripts.map().contains_key(&Character::type_uuid()) {
        return;
    }
    add::<Character>(scripts, "Character");
    add::<FloatingBody>(scripts, "Floating Body");
    add::<PlayerInput>(scripts, "Player Input");
    add::<OrbitCamera>(scripts, "Orbit Camera");
    add::<FirstPersonCamera>(scripts, "First-Person Camera");
    add::<PlatformMover>(scripts, "Platform Mover");
    add::<SurfaceMarker>(scripts, "Surface Marker");
    add::<Animator>(scripts, "Animator");
    add::<LimbIk>(scripts, "Limb IK");
    add::<Humanoid>(scripts, "Humanoid");
    add::<DebugOverlay>(scripts, "Debug Overlay");
    add::<SideScroller>(scripts, "Side Scroller");
    add::<SideCamera>(scripts, "Side Camera");
    add::<CameraZone>(scripts, "Camera Zone");
    add::<Volume>(scripts, "Volume");
    add::<Rail>(scripts, "Rail");
    add::<Rope>(scripts, "Rope");
    add::<RouteLink>(scripts, "Route Link");
    add::<Checkpoint>(scripts, "Checkpoint");
    add::<Hazard>(scripts, "Hazard");
    add::<Spring>(scripts, "Spring");
    add::<FallingPlatform>(scripts, "Falling Platform");
    add::<Teleporter>(scripts, "Teleporter");
    add::<Trigger>(scripts, "Trigger");
    add::<Footsteps>(scripts, "Footsteps");
    add::<RootMotion>(scripts, "Root Motion");
    add::<Follower>(scripts, "Follower");
    add::<Solid>(scripts, "Solid");
    #[cfg(feature = "net")]
    add::<Network>(scripts, "Network");
    // A running game adds these itself, and a saved one has them.
    add::<upkeep::Upkeep>(scripts, "(automatic) Upkeep");
    add::<piece::Piece>(scripts, "(automatic) Piece");
    add::<engine::Fitted>(scripts, "(automatic) Fitted");
}

/// Returns `false` if that has been done before.
pub(crate) fn register_resources(resources: &ResourceManager) -> bool {
    if resources
        .state()
        .constructors_container
        .map
        .lock()
        .contains_key(&<Preset as TypeUuidProvider>::type_uuid())
    {
        return false;
    }
    import::install(resources);
    resources.add_loader(PresetLoader::default());
    resources.state().constructors_container.add::<Preset>();
    true
}

/// Does what no script is there to do: it keeps each scene solid where it is drawn, has it drawn smoothly between ticks, and
/// frees the cursor once the camera that held it is disabled or gone. Call it from your plugin's `update`.
pub fn update(context: &mut PluginContext) {
    for scene in context.scenes.iter_mut() {
        upkeep::attach(&mut scene.graph);
        if matches!(context.graphics_context, GraphicsContext::Initialized(_)) {
            upkeep::note_tick(&mut scene.graph, context.dt, *context.lag);
        }
        #[cfg(feature = "net")]
        Network::pace(&mut scene.graph, context.dt, context.lag);
    }
    camera::cursor::free_if_abandoned(context.graphics_context);
}

fn add<T: ScriptTrait + TypeUuidProvider + Default>(
    scripts: &ScriptConstructorContainer,
    name: &str,
) {
    scripts.add::<T>(&format!("Clamber {name}"));
}

/// Registers the inspector's editors for the scripts' fields. Call it from your plugin's
/// `register_property_editors`; a second call changes nothing.
///
/// The preset field's editor needs FyroxEd, so the editor plugin adds that one.
pub fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    // Fyrox's own `register_*` helpers panic on a second call; `insert` does not.
    settings::register_groups(editors);
    editors.insert(InspectablePropertyEditorDefinition::<MoveFields>::new());
    editors.insert(InspectablePropertyEditorDefinition::<move_fields::MoveGroup>::new());
    editors.insert(InspectablePropertyEditorDefinition::<Look>::new());
    editors.insert(InspectablePropertyEditorDefinition::<Bindings>::new());
    editors.insert(InspectablePropertyEditorDefinition::<Binding>::new());
    editors.insert(InspectablePropertyEditorDefinition::<Bones>::new());
    editors.insert(InspectablePropertyEditorDefinition::<Clips>::new());
    editors.insert(InspectablePropertyEditorDefinition::<ClipChoice>::new());
    editors.insert(InheritablePropertyEditorDefinition::<settings::Mask>::new());
    editors.insert(InheritablePropertyEditorDefinition::<fyrox::gui::key::KeyBinding>::new());
    editors.insert(InheritablePropertyEditorDefinition::<Handle<Collider>>::new());
    editors.insert(InspectablePropertyEditorDefinition::<StepSounds>::new());
    editors.insert(InspectablePropertyEditorDefinition::<ClipAction>::new());
    editors.insert(InspectablePropertyEditorDefinition::<ClipEvent>::new());
    editors.insert(InspectablePropertyEditorDefinition::<Manner>::new());
    add_list::<ClipAction>(editors);
    add_list::<ClipEvent>(editors);
    add_list::<Option<fyrox::resource::model::ModelResource>>(editors);
    add_enum::<BodyPart>(editors);
    add_list::<Vector3<f32>>(editors);
    add_list::<StepSounds>(editors);
    add_list::<Binding>(editors);
    add_list::<Handle<Node>>(editors);
    add_enum::<Auto>(editors);
    add_enum::<Fit>(editors);
    add_enum::<ClipStyle>(editors);
    add_enum::<LedgeRule>(editors);
    add_enum::<Permission>(editors);
    add_enum::<Carrying>(editors);
    add_enum::<PathMode>(editors);
    add_enum::<PadButton>(editors);
    add_enum::<input::PadChoice>(editors);
    add_enum::<MouseButton>(editors);
    add_enum::<Climbing>(editors);
    add_enum::<PickUp>(editors);
    add_enum::<Pull>(editors);
    add_enum::<ZoneView>(editors);
    add_list::<String>(editors);
    editors.insert(InspectablePropertyEditorDefinition::<input::TouchControls>::new());
    add_enum::<TriggerEffect>(editors);
}

fn add_enum<T>(editors: &PropertyEditorDefinitionContainer)
where
    T: InspectableEnum + FieldValue + strum::VariantNames + AsRef<str> + FromStr<Err: Debug>,
{
    editors.insert(EnumPropertyEditorDefinition::<T>::new());
    editors.insert(InheritablePropertyEditorDefinition::<T>::new());
}

fn add_list<T: CollectionItem + PartialEq>(editors: &PropertyEditorDefinitionContainer) {
    editors.insert(VecCollectionPropertyEditorDefinition::<T>::new());
    editors.insert(InheritablePropertyEditorDefinition::<Vec<T>>::new());
}
