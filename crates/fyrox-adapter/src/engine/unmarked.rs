//! Changing what physics has of a collider without marking its node as edited. Fyrox's setters do
//! both, so they would cut the property off from its prefab, and it would be saved.

use fyrox::core::reflect::ReflectInheritableVariable;
use fyrox::core::variable::VariableFlags;
use fyrox::scene::collider::InteractionGroups;

use crate::prelude::*;

fn with_property(
    collider: &mut Collider,
    name: &str,
    mut change: impl FnMut(&mut dyn ReflectInheritableVariable),
) {
    collider.field_mut(name, &mut |field| {
        if let Some(field) = field {
            field.as_inheritable_variable_mut(&mut |variable| {
                variable.into_iter().for_each(&mut change)
            });
        }
    });
}

fn resend(collider: &mut Collider, name: &str) {
    with_property(collider, name, |it| it.set_flags(it.flags() | VariableFlags::NEED_SYNC));
}

/// Has physics make the collider's shape again in its next step.
pub(crate) fn resend_shape(collider: &mut Collider) {
    resend(collider, "shape");
}

/// Has physics take the node's collision groups in its next step.
pub(crate) fn resend_groups(collider: &mut Collider) {
    resend(collider, "collision_groups");
}

/// Changes the node's collision groups, and leaves physics with what it has.
pub(crate) fn show_groups(collider: &mut Collider, groups: InteractionGroups) {
    with_property(collider, "collision_groups", |it| {
        _ = it.inner_value_mut().set(Box::new(groups))
    });
}
