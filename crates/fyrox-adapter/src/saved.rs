//! What a running script puts into a saved game, and how it tells that it has been copied.

use std::ops::{Deref, DerefMut};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::prelude::*;
use crate::report;

/// A value that is stored as JSON. The default, which is all that an editor's scene has, is no text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Saved<T>(pub T);

impl<T: Default + Serialize + DeserializeOwned> Visit for Saved<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let json = |value: &T| {
            serde_json::to_string(value).map_err(|error| VisitError::User(error.to_string()))
        };
        let mut text = json(&self.0)?;
        if text == json(&T::default())? {
            text.clear();
        }
        text.visit(name, visitor)?;
        if visitor.is_reading() && !text.is_empty() {
            let tell = |error: &_| {
                report::error(format_args!("A saved script loses its \"{name}\": {error}."))
            };
            self.0 = serde_json::from_str(&text).inspect_err(tell).unwrap_or_default();
        }
        Ok(())
    }
}

impl<T> Deref for Saved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Saved<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// The node that a script last ran on.
///
/// A saved game and a clone of a whole scene keep every handle, and go on as they were. Any other copy has
/// new ones, and Fyrox does not remap those that a script hides.
#[derive(Clone, Copy, Debug, Default, Visit)]
pub(crate) struct Seat(Handle<Node>);

impl Seat {
    /// Whether the script, now on `own`, has been copied there since the last call.
    pub(crate) fn is_new(&mut self, own: Handle<Node>) -> bool {
        let before = std::mem::replace(&mut self.0, own);
        before.is_some() && before != own
    }
}
