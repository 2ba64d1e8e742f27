//! Cameras that follow a character.

use bevy::camera::visibility::VisibilityRange;
use camera_core::{Lens, Orbit, OrbitSettings, Shot, Side, SideSettings, Subject};

use crate::prelude::*;
use crate::{Character, Level};

/// Bevy dithers a mesh by its distance, in so many steps. Over a range this long, a camera's own distance counts for nothing.
const FADE_STEPS: f32 = 16.0;
const FADE_RANGE: f32 = 1e4;

/// A third-person camera that keeps its target in sight by itself. It derefs to the core's [`Orbit`], which can be aimed and shaken. It must have no parent.
#[derive(Component, Reflect, Clone, Debug, Deref, DerefMut)]
#[reflect(Component)]
#[require(Camera3d, Projection = usual_lens(), Between)]
pub struct OrbitCamera {
    /// The character to follow.
    #[entities]
    pub target: Entity,
    /// An entity to keep in the picture together with that.
    #[entities]
    pub lock_on: Option<Entity>,
    /// A shot of the game's own, such as the shoulder view. It comes before a lock-on and any zone.
    #[reflect(ignore)]
    pub own_shot: Option<Shot>,
    /// Its vertical field of view before any zoom, in degrees.
    pub fov: f32,
    /// The player's wish for no motion that they did not ask for. It holds whatever the settings or a preset say.
    pub reduce_motion: bool,
    /// How it behaves.
    #[reflect(ignore)]
    pub settings: OrbitSettings,
    #[deref]
    #[reflect(ignore)]
    core: Orbit,
}

fn usual_lens() -> Projection {
    Projection::Perspective(PerspectiveProjection {
        fov: Lens::default().fov.to_radians(),
        ..default()
    })
}

impl OrbitCamera {
    /// One that follows a `target`.
    pub fn new(target: Entity) -> Self {
        Self {
            target,
            lock_on: None,
            own_shot: None,
            fov: Lens::default().fov,
            reduce_motion: false,
            settings: default(),
            core: default(),
        }
    }

    /// The settings in force.
    pub fn effective_settings(&self) -> OrbitSettings {
        let mut settings = self.settings;
        settings.reduce_motion |= self.reduce_motion;
        settings
    }
}

/// A camera from the side, for a character that is held to a lane. It must have no parent.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component)]
#[require(Camera3d, Between)]
pub struct SideCamera {
    /// The character to follow.
    #[entities]
    pub target: Entity,
    /// How it behaves.
    #[reflect(ignore)]
    pub settings: SideSettings,
    #[reflect(ignore)]
    core: Side,
}

impl SideCamera {
    /// One that follows a `target`.
    pub fn new(target: Entity) -> Self {
        Self { target, settings: default(), core: default() }
    }
}

/// Changes the view of an [`OrbitCamera`] while its character is in this sensor.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
#[require(Sensor)]
pub struct CameraZone {
    /// What is shown.
    pub view: ZoneView,
    /// The entity that gives the place and the direction, for each view but a distance.
    #[entities]
    pub viewpoint: Option<Entity>,
    /// Where zones overlap, the highest wins.
    pub priority: i32,
}

/// What a zone shows.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum ZoneView {
    /// The character, from the viewpoint.
    Tracking,
    /// What lies ahead of the viewpoint.
    Fixed,
    /// The character, as seen along the viewpoint's way from this distance.
    Angle(f32),
    /// The usual view, from this distance.
    Distance(f32),
}

impl CameraZone {
    fn shot(&self, places: &Query<&GlobalTransform>) -> Option<Shot> {
        let view = match self.view {
            ZoneView::Tracking => camera_core::ZoneView::Tracking,
            ZoneView::Fixed => camera_core::ZoneView::Fixed,
            ZoneView::Angle(distance) => camera_core::ZoneView::Angle(distance),
            ZoneView::Distance(distance) => camera_core::ZoneView::Distance(distance),
        };
        view.shot(self.viewpoint.and_then(|it| places.get(it).ok()).map(outlook))
    }
}

/// A camera's pose after each of the last two ticks.
#[derive(Component, Default)]
pub(crate) struct Between(Option<[Pose; 2]>);

impl Between {
    fn push(&mut self, pose: Pose, is_cut: bool) {
        self.0 = Some([self.0.filter(|_| !is_cut).map_or(pose, |it| it[1]), pose]);
    }
}

fn subject_of((character, position): (&Character, &Position), clock: &Clock) -> Option<Subject> {
    let mut subject = Subject::of(character, 1.0);
    (subject.feet, subject.is_paused) =
        (position.0.to_core() + character.visual_offset(), clock.dt() == 0.0);
    character.has_started().then_some(subject)
}

pub(crate) fn orbit(
    (level, clock): (Level, Clock),
    mut cameras: Query<(&mut OrbitCamera, &mut Between, &mut Projection, &Camera)>,
    characters: Query<(&Character, &Position)>,
    zones: Query<&CameraZone>,
    places: Query<&GlobalTransform>,
) {
    for (mut camera, mut between, mut projection, output) in &mut cameras {
        let Ok(target) = characters.get(camera.target) else { continue };
        let (Some(subject), Projection::Perspective(perspective)) =
            (subject_of(target, &clock), &*projection)
        else {
            continue;
        };
        let locked = camera.lock_on.and_then(|it| match characters.get(it) {
            Ok((other, place)) => Some(Shot::lock_on(place.0.to_core(), Some(other))),
            Err(_) => places.get(it).ok().map(|it| Shot::lock_on(it.translation().to_core(), None)),
        });
        let zones = target.0.triggers().iter().filter_map(|&it| zones.get(entity_of(it)).ok());
        let zones = zones.filter_map(|it| Some((it.priority, it.shot(&places)?)));
        let aspect =
            output.logical_viewport_size().map_or(Lens::default().aspect, |it| it.x / it.y);
        let settings = camera.effective_settings();
        let OrbitCamera { target, own_shot, fov, core, .. } = &mut *camera;
        core.shot = Shot::choose(*own_shot, locked, zones);
        let (lens, shown_fov) =
            (Lens { fov: *fov, aspect, near: perspective.near }, perspective.fov);
        let Some(picture) = core.update(
            &settings,
            &lens,
            &subject,
            &level.scenery(*target, None),
            clock.fixed.delta_secs(),
        ) else {
            continue;
        };
        between.push(picture.pose, picture.is_cut);
        if shown_fov != picture.fov.to_radians()
            && let Projection::Perspective(perspective) = &mut *projection
        {
            perspective.fov = picture.fov.to_radians();
        }
    }
}

pub(crate) fn follow_side_on(
    clock: Clock,
    mut cameras: Query<(&mut SideCamera, &mut Between)>,
    characters: Query<(&Character, &Position)>,
) {
    for (mut camera, mut between) in &mut cameras {
        let SideCamera { target, settings, core } = &mut *camera;
        let subject = characters.get(*target).ok().and_then(|it| subject_of(it, &clock));
        if let Some(pose) =
            subject.and_then(|it| core.update(settings, &it, clock.fixed.delta_secs()))
        {
            between.push(pose, false);
        }
    }
}

pub(crate) fn show(
    time: Res<Time<Fixed>>,
    mut cameras: Query<(&Between, &mut Transform), Or<(With<OrbitCamera>, With<SideCamera>)>>,
) {
    for (between, mut transform) in &mut cameras {
        let (Some([from, to]), share) = (between.0, time.overstep_fraction()) else { continue };
        transform.translation = from.position.lerp(to.position, share).to_bevy();
        transform.rotation = turned(from.rotation.slerp(to.rotation, share)).to_bevy();
    }
}

/// Fades a character's meshes as its camera comes close. They keep a range when they are whole, or their shader would be compiled at the worst moment.
pub(crate) fn fade(
    mut commands: Commands,
    cameras: Query<&OrbitCamera>,
    children: Query<&Children>,
    meshes: Query<Option<&VisibilityRange>, With<Mesh3d>>,
) {
    for camera in &cameras {
        let opacity =
            (camera.picture().map_or(1.0, |it| it.opacity) * FADE_STEPS).round() / FADE_STEPS;
        let range = VisibilityRange {
            start_margin: -opacity * FADE_RANGE..(1.0 - opacity) * FADE_RANGE,
            end_margin: FADE_RANGE..2.0 * FADE_RANGE,
            use_aabb: false,
        };
        for mesh in children
            .iter_descendants(camera.target)
            .filter(|&it| meshes.get(it).is_ok_and(|own| own != Some(&range)))
        {
            commands.entity(mesh).try_insert(range.clone());
        }
    }
}
