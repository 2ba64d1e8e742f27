//! `clamber-bevy`: the playground, or a level of the user's, in a window.

use std::path::{Path, PathBuf};

use avian3d::prelude::*;
use bevy::asset::AssetPath;
use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use bevy_adapter::pose_core::BodyPart;
use bevy_adapter::*;

use crate::{Failure, files, playground};

const SKY: Color = Color::srgb(0.55, 0.72, 0.92);
const ATTACK: u8 = 0;
/// The files that the Fyrox demo has too.
const BUILT_IN: [(&str, &[u8]); 3] = [
    ("figure.glb", include_bytes!("../../../../demo/data/figure.glb")),
    ("swordplay.glb", include_bytes!("../../../../demo/data/swordplay.glb")),
    ("acrobat.clamber", include_bytes!("../../../../demo/data/acrobat.clamber")),
];

/// What to play.
#[derive(Clone, Debug, clap::Args)]
pub struct Flags {
    /// Play the level in a .glb or .gltf file
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// Be the character in one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Use the clips in one, whatever humanoid they were made for
    #[arg(long, value_name = "FILE")]
    clips: Option<PathBuf>,
    /// Play this clip on the J key
    #[arg(long, value_name = "CLIP", default_value = "Slash")]
    play: String,
    /// Take the settings of a .clamber file
    #[arg(long, value_name = "FILE")]
    preset: Option<PathBuf>,
    /// Bring a companion, which finds its own way after you
    #[arg(long)]
    companion: bool,
}

/// Opens a window, and plays until that is closed.
///
/// # Errors
/// If a file is missing or damaged, or there is no display.
pub fn run(flags: Flags) -> Result<(), Failure> {
    let find = |named: &Option<PathBuf>, own: &str| {
        named.as_deref().map_or(Ok(format!("embedded://{own}").into()), files::find)
    };
    let (model, clips, preset) = (
        find(&flags.model, BUILT_IN[0].0)?,
        find(&flags.clips, BUILT_IN[1].0)?,
        find(&flags.preset, BUILT_IN[2].0)?,
    );
    let level = flags.level.as_deref().map(files::find).transpose()?;
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none() {
        return Err(Failure::NoDisplay);
    }
    let window = WindowPlugin {
        primary_window: Some(Window { title: "Clamber".into(), ..default() }),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((
        DefaultPlugins.set(files::asset_plugin()).set(window),
        PhysicsPlugins::default(),
        ClamberPlugin::default(),
    ));
    for (name, bytes) in BUILT_IN {
        app.world().resource::<EmbeddedAssetRegistry>().insert_asset(
            PathBuf::new(),
            Path::new(name),
            bytes,
        );
    }
    if level.is_none() {
        app.add_systems(Startup, playground::spawn);
    }
    let spawn = move |mut commands: Commands, assets: Res<AssetServer>| {
        let level = level.clone().map(|it: AssetPath| {
            commands.spawn((Solid, WorldAssetRoot(assets.load(it.with_label("Scene0"))))).id()
        });
        let body = || {
            (
                Humanoid::new(assets.load(&model)).with_clips(assets.load(&clips)),
                UsePreset(assets.load(&preset)),
            )
        };
        let mut input = PlayerInput::default();
        input.game_bindings.push((ATTACK, Binding::Key(KeyCode::KeyJ)));
        let hero = commands
            .spawn((input, body(), DebugOverlay::default()))
            .insert_if(FindStart, || level.is_some())
            .id();
        commands.spawn((OrbitCamera::new(hero), Msaa::Off));
        if flags.companion {
            commands
                .spawn((Follower::companion(hero), body(), Transform::from_xyz(1.0, 0.0, 0.0)))
                .insert_if(FindStart, || level.is_some());
        }
        let (sun, shadows) = (
            Transform::from_xyz(2.0, 4.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y),
            CascadeShadowConfigBuilder {
                num_cascades: 2,
                maximum_distance: 50.0,
                first_cascade_far_bound: 12.0,
                ..default()
            },
        );
        commands.spawn((
            DirectionalLight { shadow_maps_enabled: true, illuminance: 5000.0, ..default() },
            shadows.build(),
            sun,
        ));
        // Light from the other side gives a shape to what is in the shade.
        let sky = Transform::from_xyz(-3.0, 2.0, -1.5).looking_at(Vec3::ZERO, Vec3::Y);
        commands.spawn((DirectionalLight { color: SKY, illuminance: 1800.0, ..default() }, sky));
    };
    let attack = move |mut heroes: Query<(&Character, &mut Humanoid)>| {
        for (character, mut humanoid) in &mut heroes {
            if character.command().is_some_and(|it| it.was_pressed(player_fsm::GameButton(ATTACK)))
                && let Some(mut action) = humanoid.action(&flags.play)
            {
                action.part = BodyPart::UpperBody;
                humanoid.play(action);
            }
        }
    };
    let exit = app
        .insert_resource(ClearColor(SKY))
        .insert_resource(GlobalAmbientLight { brightness: 300.0, ..default() })
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, attack)
        .add_systems(
            Update,
            (stop_on_failure::<Gltf>, stop_on_failure::<WorldAsset>, stop_on_failure::<Preset>),
        )
        .run();
    if exit.is_success() { Ok(()) } else { Err(Failure::Stopped) }
}

/// Bevy has logged the cause.
fn stop_on_failure<A: Asset>(
    failures: MessageReader<bevy::asset::AssetLoadFailedEvent<A>>,
    mut exit: MessageWriter<AppExit>,
) {
    if !failures.is_empty() {
        exit.write(AppExit::error());
    }
}
