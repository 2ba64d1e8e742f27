//! Loading files from any folder.

use std::path::Path;

use bevy::asset::{AssetMetaCheck, AssetPath, UnapprovedPathMode};
use bevy::prelude::*;

use crate::Failure;

/// An asset plugin that takes whole paths. A `.meta` file beside a model may be another engine's.
pub fn asset_plugin() -> AssetPlugin {
    AssetPlugin {
        file_path: String::new(),
        unapproved_path_mode: UnapprovedPathMode::Allow,
        meta_check: AssetMetaCheck::Never,
        ..default()
    }
}

/// The path by which to load the file that a user has `named`.
///
/// # Errors
/// If there is none.
pub fn find(named: &Path) -> Result<AssetPath<'static>, Failure> {
    named
        .canonicalize()
        .map(AssetPath::from_path_buf)
        .map_err(|it| Failure::BadFile(named.to_owned(), it.to_string()))
}
