//! Mistakes in how Clamber's scripts are set up.

use fyrox::scene::animation::absm::AnimationBlendingStateMachine;
use fyrox::scene::camera::Camera;
use fyrox::scene::sound::Sound;
use fyrox_adapter::engine::world_scale;
use fyrox_adapter::{
    Animator, FirstPersonCamera, Follower, Footsteps, Humanoid, Missing, OrbitCamera, PlayerInput,
    RootMotion, Settings, SetupError, SideCamera, SideScroller, SurfaceMarker,
};

use super::Report;
use super::fix::{Edit, Fix};
use crate::prelude::*;

pub(super) fn check(report: &mut Report, graph: &Graph, node: &Node) {
    let (handle, name) = (node.handle(), node.name());
    if let Some(character) = node.try_get_script::<Character>() {
        floating(
            report,
            node,
            character.find_collider(graph, handle).err(),
            &character.effective_settings(),
        );
        own_character(report, graph, node, character);
    }
    if let Some(body) = node.try_get_script::<FloatingBody>() {
        floating(report, node, body.find_collider(graph, handle).err(), &body.effective_settings());
        if node.has_script::<Character>() {
            report.add(format!("\"{name}\" has both a Character and a Floating Body. A character floats on its own, so remove the Floating Body."), None);
        }
    }
    if node.has_script::<PlatformMover>() && !node.has_component::<RigidBody>() {
        report.add(SetupError::new(graph, handle, Missing::Body), None);
    }
    if node.has_script::<SurfaceMarker>()
        && !node.has_component::<RigidBody>()
        && !node.has_component::<Collider>()
    {
        report.add(format!("The Surface Marker on \"{name}\" marks nothing. Move it to a collider, or to a rigid body."), None);
    }
    if let Some(input) = node.try_get_script::<PlayerInput>() {
        if Character::find(graph, if input.character.is_some() { *input.character } else { handle })
            .is_none()
        {
            report.add(SetupError::new(graph, handle, Missing::Character), None);
        }
        if !graph.is_valid_handle(*input.camera) {
            report.add(format!("The Player Input on \"{name}\" has no Camera, so forward is always the world's +Z. Set its Camera field."), None);
        }
    }
    if (node.has_script::<OrbitCamera>()
        || node.has_script::<FirstPersonCamera>()
        || node.has_script::<SideCamera>())
        && !graph.traverse_iter(handle).any(|(_, it)| it.has_component::<Camera>())
    {
        report.add(
            format!(
                "\"{name}\" has a camera script but is no camera. Move the script to a Camera node."
            ),
            None,
        );
    }
    let serves = node.has_script::<SideScroller>()
        || node.has_script::<Follower>()
        || node.has_script::<Footsteps>()
        || node.has_script::<RootMotion>();
    if serves && Character::find(graph, handle).is_none() {
        report.add(
            format!(
                "\"{name}\" finds no character. Move its Clamber script onto a character's body."
            ),
            None,
        );
    }
    for sounds in node.try_get_script::<Footsteps>().iter().flat_map(|it| it.sounds.iter()) {
        if graph.try_get_of_type::<Sound>(sounds.step).is_err() {
            report.add(
                format!(
                    "The Footsteps on \"{name}\" have no step for \"{}\". Set it to a Sound node.",
                    sounds.material
                ),
                None,
            );
        }
    }
    if let Some(humanoid) = node.try_get_script::<Humanoid>() {
        own_humanoid(report, graph, node, humanoid);
    }
    if let Some(animator) = node.try_get_script::<Animator>() {
        own_animator(report, graph, node, animator);
    }
}

fn floating(report: &mut Report, node: &Node, fault: Option<SetupError>, settings: &Settings) {
    if let Some(fault) = fault {
        let fix = Fix::new("Add a collider", [Edit::AddCollider(node.handle())])
            .filter(|_| fault.missing == Missing::Collider);
        report.add(fault, fix);
    }
    for error in settings.errors() {
        report.add(format!("On \"{}\", {error}.", node.name()), None);
    }
}

fn own_character(report: &mut Report, graph: &Graph, node: &Node, character: &Character) {
    let (handle, name) = (node.handle(), node.name());
    if let Err(fault) = character.find_skin(graph, handle) {
        let is_model = |child: &&Handle<Node>| {
            !graph[**child].has_component::<Collider>() && !graph[**child].has_component::<Camera>()
        };
        let models: Vec<_> = node.children().iter().filter(is_model).collect();
        report.add(
            fault,
            if let [&only] = models[..] {
                Fix::new("Use its child as the skin", [Edit::Skin(handle, only)])
            } else {
                None
            },
        );
    }
    if character.preset.as_ref().is_some_and(|preset| preset.is_failed_to_load()) {
        report.add(format!("The preset of \"{name}\" could not be read, so its own settings are used. The log names the line."), None);
    }
    let scale = world_scale(graph, handle);
    if scale.max_element() - scale.min_element() > 0.01 * scale.y.abs() {
        report.add(format!("\"{name}\" is scaled unevenly, and its capsule follows only the Y scale. Scale it evenly, or set its Radius."), None);
    }
    if let Some((_, body)) = graph
        .is_valid_handle(node.parent())
        .then(|| graph.find_component_up::<RigidBody>(node.parent()))
        .flatten()
    {
        let body = body.name();
        report.add(format!("\"{name}\" is under the body \"{body}\", which would drag it through walls. Move it out: it rides platforms on its own."), None);
    }
}

fn own_animator(report: &mut Report, graph: &Graph, node: &Node, animator: &Animator) {
    match animator.find_machine(graph, node.handle()) {
        Err(fault) => report.add(fault, None),
        Ok(machine) => {
            if let Ok(machine) = &graph.try_get_of_type::<AnimationBlendingStateMachine>(machine) {
                for name in animator.unread_names(machine.machine()) {
                    report.add(format!("Nothing in \"{}\" reads the parameter \"{name}\". Mend the name in the Animator, or clear it.", machine.name()), None);
                }
            }
        }
    }
}

fn own_humanoid(report: &mut Report, graph: &Graph, node: &Node, humanoid: &Humanoid) {
    let (handle, name) = (node.handle(), node.name());
    let guessed = humanoid
        .with_guesses(graph, handle)
        .ok()
        .filter(|it| it.bones != humanoid.bones || it.clips != humanoid.clips);
    let fix = guessed
        .and_then(|it| Fix::new("Fill in its guesses", [Edit::Humanoid(handle, Box::new(it))]));
    let faults = humanoid.faults(graph, handle);
    if faults.is_empty() && fix.is_some() {
        report.add(
            format!(
                "The Humanoid on \"{name}\" will guess bones or clips that its fields do not show."
            ),
            fix.clone(),
        );
    }
    for fault in faults {
        report.add(fault, fix.clone());
    }
}
