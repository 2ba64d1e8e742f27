//! `clamber-bevy replay`: plays a course without a window, and prints its trace.

use std::io::Write;
use std::path::PathBuf;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_adapter::{
    Character, CharacterInput, Follower, FollowerNews, Humanoid, OrbitCamera, Routes, ToBevy,
    ToCore, entity_of,
};
use course_core::{Course, Line};

use crate::{Failure, headless, solids};

/// A model's scene is spawned within so many updates of its loading.
const DRESSING_UPDATES: u8 = 4;

/// What to play, and how.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Flags {
    /// The course file
    pub course: PathBuf,
    /// Give the character a kinematic body in place of a dynamic one
    #[arg(long)]
    pub kinematic: bool,
    /// Add the view of a third-person camera that nobody turns to each line
    #[arg(long)]
    pub camera: bool,
    /// Wear the humanoid in a .glb or .gltf file, and add its joints to each line
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
}

#[derive(Resource, Default)]
struct News(Vec<&'static str>);

/// Plays a course, and writes one line of JSON for each tick to `trace`.
///
/// # Errors
/// If the course or the model is bad, or the trace cannot be written.
pub fn run(flags: &Flags, trace: &mut impl Write) -> Result<(), Failure> {
    let course = Course::read(&flags.course)
        .map_err(|it| Failure::BadFile(flags.course.clone(), it.to_string()))?;
    let mut app = headless::app(course.hz);
    let hero = spawn_hero(&mut app, &course, flags)?;
    let world = app.world_mut();
    let camera = flags.camera.then(|| world.spawn(OrbitCamera::new(hero)).id());
    let mut changing =
        Vec::from_iter(course.solids.iter().map(|it| (solids::spawn(world, it), it)));
    changing.retain(|it| it.1.drive().is_some() || it.1.until.is_some());
    // Loose bodies fall in that tick too, as they do in the other engine.
    app.update();
    let step = |app: &mut App, tick: u64| {
        for &(entity, solid) in &changing {
            if let Ok(entity) = app.world_mut().get_entity_mut(entity) {
                solids::advance(entity, solid, &course, tick);
            }
        }
        if let Some(mut input) = app.world_mut().get_mut::<CharacterInput>(hero) {
            course.press(tick, &mut input);
        }
        app.update();
    };
    step(&mut app, 0);
    for tick in 1..=course.ticks() {
        let news = std::mem::take(&mut app.world_mut().resource_mut::<News>().0);
        let world = app.world();
        let place_of = |entity| world.get::<Position>(entity).map(|it| it.0.to_core());
        let (character, feet) =
            world.get::<Character>(hero).zip(place_of(hero)).ok_or(Failure::Stopped)?;
        let mut line =
            Line::new(tick as f64 / course.hz, feet, character, |it| place_of(entity_of(it)));
        line.events.extend(news);
        if let Some(picture) = camera.and_then(|it| world.get::<OrbitCamera>(it)?.picture()) {
            line.add_camera(picture);
        }
        // An update that ends on a tick draws the tick before.
        step(&mut app, tick);
        if let Some(humanoid) = app.world().get::<Humanoid>(hero) {
            line.add_joints(|it| {
                Some(
                    app.world().get::<GlobalTransform>(humanoid.bone(it)?)?.translation().to_core(),
                )
            });
        }
        line.write(trace)?;
    }
    Ok(trace.flush()?)
}

fn spawn_hero(app: &mut App, course: &Course, flags: &Flags) -> Result<Entity, Failure> {
    let model = flags.model.as_ref().map(|it| headless::load(app, it)).transpose()?;
    let (player, mut character) = (&course.player, Character::new(course.player.settings()));
    // A trace is of the moves alone, so nothing puts it back.
    character.void_depth = 0.0;
    character.set_lane(player.lane());
    let place = Transform::from_translation(player.feet.into())
        .looking_to(player.heading().to_bevy(), Vec3::Y);
    // A whole search fits in one tick, so the course's clock waits for it.
    app.init_resource::<News>().world_mut().resource_mut::<Routes>().budget = u32::MAX;
    let mut hero = app.world_mut().spawn((
        character,
        place,
        if flags.kinematic { RigidBody::Kinematic } else { RigidBody::Dynamic },
    ));
    if let Some(goal) = player.goal {
        let mut follower = Follower::default();
        follower.range = f32::INFINITY;
        follower.go_to(Vec3::from(goal));
        hero.insert(follower)
            .observe(|it: On<FollowerNews>, mut news: ResMut<News>| news.0.push(it.news.name()));
    }
    if let Some(model) = model {
        hero.insert(Humanoid::new(model));
    }
    let (hero, mut updates) = (hero.id(), 0..DRESSING_UPDATES);
    headless::wait(app, |_| updates.next().is_none());
    Ok(hero)
}
