//! Putting a model on when its files have loaded, and again when they change.

use std::f32::consts::PI;
use std::sync::{Arc, Weak};

use bevy::platform::collections::HashMap;
use pose_core::Poser;

use super::study::{Files, Study, nodes_under, scene_of};
use super::{Figure, Humanoid, Worn};
use crate::Character;
use crate::prelude::*;

pub(super) fn dress(
    (mut commands, server, files): (Commands, Res<AssetServer>, Files),
    mut events: MessageReader<AssetEvent<Gltf>>,
    mut wearers: Query<(Entity, &mut Humanoid, &mut Character)>,
    children: Query<&Children>,
    mut studies: Local<HashMap<Vec<AssetId<Gltf>>, Weak<Study>>>,
) {
    let reloaded = Vec::from_iter(
        events
            .read()
            .filter_map(|it| if let AssetEvent::Modified { id } = it { Some(*id) } else { None }),
    );
    studies.retain(|key, study| {
        study.strong_count() > 0 && !key.iter().any(|it| reloaded.contains(it))
    });
    for (entity, mut humanoid, mut character) in &mut wearers {
        let Humanoid { model, clip_files, worn, .. } = &mut *humanoid;
        let wanted = || [&*model].into_iter().chain(&*clip_files).map(Handle::id);
        if let Some(old) = worn.take_if(|it| {
            !wanted().eq(it.files.iter().copied()) || wanted().any(|it| reloaded.contains(&it))
        }) {
            old.take_off(&mut commands, &mut character);
        }
        match worn {
            Some(Worn { root, figure: Some(figure), .. }) if figure.bones.is_empty() => {
                let roots = children.get(*root).into_iter().flatten().copied();
                figure.bones = nodes_under(roots, |it| children.get(it).ok())
                    .into_iter()
                    .map(|it| it.0)
                    .collect();
            }
            None if !wanted().any(|it| server.load_state(it).is_loading()) => {
                let Some(scene) = files.gltfs.get(&*model).and_then(scene_of) else { continue };
                let key = Vec::from_iter(wanted());
                let study = studies
                    .get(&key)
                    .and_then(Weak::upgrade)
                    .or_else(|| study(&files, &server, &key));
                studies.extend(study.as_ref().map(|it| (key.clone(), Arc::downgrade(it))));
                // A glTF model faces along +Z. A figure is hidden until it has been posed.
                let visibility =
                    if study.is_some() { Visibility::Hidden } else { Visibility::Inherited };
                let root = (
                    WorldAssetRoot(scene.clone()),
                    Transform::from_rotation(Quat::from_rotation_y(PI)),
                    visibility,
                    ChildOf(entity),
                );
                let figure = study.map(|study| Figure {
                    poser: Poser::new(Arc::clone(&study.repertoire)),
                    study,
                    move_clip: default(),
                    bones: default(),
                    poses: default(),
                    shown: default(),
                });
                *worn = Some(Worn { files: key, root: commands.spawn(root).id(), figure });
            }
            _ => {}
        }
    }
}

/// The study of the first of some files, with the clips of the others.
fn study(files: &Files, server: &AssetServer, ids: &[AssetId<Gltf>]) -> Option<Arc<Study>> {
    let rig = |&id: &AssetId<Gltf>, outcome: &str| {
        let name = server.get_path(id).map_or("A model".to_owned(), |it| it.to_string());
        files
            .rig(files.gltfs.get(id)?)
            .inspect_err(|cause| warn!("{name} is no humanoid, since {cause}. {outcome}"))
            .ok()
    };
    let (model, libraries) = ids.split_first()?;
    let libraries =
        Vec::from_iter(libraries.iter().filter_map(|it| rig(it, "Its clips are left out.")));
    Some(Arc::new(files.study(&rig(model, "It is carried as it is.")?, &libraries)))
}

pub(super) fn undress(
    gone: On<Discard, Humanoid>,
    mut commands: Commands,
    mut wearers: Query<(&mut Humanoid, &mut Character)>,
) {
    if let Ok((mut humanoid, mut character)) = wearers.get_mut(gone.entity)
        && let Some(worn) = humanoid.worn.take()
    {
        worn.take_off(&mut commands, &mut character);
    }
}

impl Worn {
    /// A character must not be left limp by a figure that has gone.
    fn take_off(self, commands: &mut Commands, character: &mut Character) {
        if let Some(mut figure) = self.figure {
            figure.poser.release(character.moves_mut());
        }
        commands.entity(self.root).try_despawn();
    }
}
