//! Presets as assets.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AsyncReadExt, LoadContext};
use gameplay_core::preset;
use player_fsm::settings::MoveKind;

use crate::prelude::*;
use crate::{Character, OrbitCamera};

/// The settings in a `.clamber` file.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct Preset(pub preset::Preset);

/// Gives the [`Character`] or the [`OrbitCamera`] on its entity the settings of a preset, and again whenever that is reloaded.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
pub struct UsePreset(pub Handle<Preset>);

#[derive(TypePath)]
struct Loader(Vec<MoveKind>);

impl AssetLoader for Loader {
    type Asset = Preset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<Preset> {
        let mut bytes = Vec::new();
        reader.take(preset::MOST_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
        Ok(Preset(preset::Preset::parse_with(&bytes, &self.0)?))
    }

    fn extensions(&self) -> &[&str] {
        &["clamber"]
    }
}

pub(crate) fn add(app: &mut App, moves: Vec<MoveKind>) {
    app.init_asset::<Preset>()
        .register_asset_loader(Loader(moves))
        .add_systems(PreUpdate, apply.after(bevy::asset::AssetTrackingSystems));
}

fn apply(
    presets: Res<Assets<Preset>>,
    mut events: MessageReader<AssetEvent<Preset>>,
    mut users: Query<(Ref<UsePreset>, AnyOf<(&mut Character, &mut OrbitCamera)>)>,
) {
    let events = Vec::from_iter(events.read());
    for (user, (character, camera)) in &mut users {
        let is_new = user.is_changed()
            || events.iter().any(|it| it.is_added(&user.0) || it.is_modified(&user.0));
        let Some(preset) = presets.get(&user.0).filter(|_| is_new) else { continue };
        if let Some(mut character) = character {
            character.set_settings(preset.settings.clone());
        }
        if let Some((mut camera, settings)) = camera.zip(preset.camera) {
            camera.settings = settings;
        }
    }
}
