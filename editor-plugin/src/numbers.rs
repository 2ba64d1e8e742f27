//! Number fields that do not mistake a refresh for an edit.
//!
//! Fyrox's editor for inheritable fields clones its messages, and a clone forgets that it was only
//! a refresh. So each number that an undo or a new selection changes on screen would come back as
//! a new command, wiping redo and adding undo steps. A clone does keep its flags.

use std::any::TypeId;

use fyrox::gui::inspector::editors::numeric::NumericPropertyEditorDefinition;
use fyrox::gui::inspector::editors::{
    PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorDefinitionContainer,
    PropertyEditorInstance, PropertyEditorMessageContext, PropertyEditorTranslationContext,
};
use fyrox::gui::inspector::{InspectorError, PropertyChanged};
use fyrox::gui::message::UiMessage;
use fyrox::gui::numeric::NumericType;

const REFRESH: u64 = 1 << 47;

/// Replaces the editors of the kinds of number that Clamber's scripts and their bodies have.
pub(crate) fn register(editors: &PropertyEditorDefinitionContainer) {
    editors.insert(NumberEditor::<f32>::default());
    editors.insert(NumberEditor::<u32>::default());
    editors.insert(NumberEditor::<i32>::default());
    editors.insert(NumberEditor::<u16>::default());
    editors.insert(NumberEditor::<u8>::default());
}

#[derive(Debug, Default)]
struct NumberEditor<T: NumericType>(NumericPropertyEditorDefinition<T>);

impl<T: NumericType> PropertyEditorDefinition for NumberEditor<T> {
    fn value_type_id(&self) -> TypeId {
        self.0.value_type_id()
    }

    fn create_instance(
        &self,
        context: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        self.0.create_instance(context)
    }

    fn create_message(
        &self,
        context: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        Ok(self.0.create_message(context)?.map(|message| message.with_flags(REFRESH)))
    }

    fn translate_message(
        &self,
        context: PropertyEditorTranslationContext,
    ) -> Option<PropertyChanged> {
        if context.message.flags == REFRESH { None } else { self.0.translate_message(context) }
    }
}
