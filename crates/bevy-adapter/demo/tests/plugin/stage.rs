//! An app with a hero, and the ways to look at it.

use std::path::{Path, PathBuf};

pub use avian3d::prelude::*;
pub use bevy::prelude::*;
pub use bevy_adapter::player_fsm::{Event, Input, Settings, State};
pub use bevy_adapter::*;
pub use bevy_demo::headless;
pub use rstest::rstest;

pub const HZ: f32 = 60.0;
pub const WALK_SPEED: f32 = 5.0;

#[track_caller]
pub fn near(got: f32, wanted: f32, tolerance: f32) {
    assert!((got - wanted).abs() <= tolerance, "{got} is not within {tolerance} of {wanted}");
}

#[track_caller]
pub fn at(got: Vec3, wanted: Vec3, tolerance: f32) {
    assert!(got.distance(wanted) <= tolerance, "{got} is not within {tolerance} of {wanted}");
}

/// A file of the Fyrox demo.
pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../demo/data").join(name)
}

/// A box between two corners.
pub fn block(from: [f32; 3], to: [f32; 3]) -> (Transform, Collider) {
    let (from, to) = (Vec3::from(from), Vec3::from(to));
    (Transform::from_translation(from.midpoint(to)), Cuboid::from_corners(from, to).into())
}

/// All events of one type that were triggered.
#[derive(Resource)]
struct Heard<E>(Vec<E>);

pub struct Stage {
    pub app: App,
    pub hero: Entity,
}

impl Stage {
    /// The hero is at the origin and faces -Z, unless its `parts` say otherwise. There is no floor.
    pub fn in_app(mut app: App, parts: impl Bundle) -> Self {
        let hero = app.world_mut().spawn(parts).insert_if_new(Character::default()).id();
        let mut stage = Self { app, hero };
        stage.listen::<CharacterEvent>();
        stage
    }

    pub fn bare(parts: impl Bundle) -> Self {
        Self::in_app(headless::app(HZ.into()), parts)
    }

    /// The floor reaches 40 m each way.
    pub fn on_floor(parts: impl Bundle) -> Self {
        let mut stage = Self::bare(parts);
        stage.wall([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]);
        stage
    }

    pub fn spawn(&mut self, parts: impl Bundle) -> Entity {
        self.app.world_mut().spawn(parts).id()
    }

    pub fn wall(&mut self, from: [f32; 3], to: [f32; 3]) -> Entity {
        self.spawn((RigidBody::Static, block(from, to)))
    }

    pub fn add(&mut self, entity: Entity, parts: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(parts);
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    pub fn character(&self) -> &Character {
        self.get(self.hero)
    }

    pub fn input(&mut self) -> &mut Input {
        &mut self.edit::<CharacterInput>(self.hero).into_inner().0
    }

    pub fn walk(&mut self, way: Vec3) {
        self.input().movement = way.to_core();
    }

    pub fn place(&self, body: Entity) -> Vec3 {
        self.get::<Position>(body).0
    }

    pub fn feet(&self) -> Vec3 {
        self.place(self.hero)
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds * HZ).round() as u32).for_each(|_| self.app.update());
    }

    /// Runs for at most so many `seconds`.
    #[track_caller]
    pub fn until(&mut self, seconds: f32, mut is_done: impl FnMut(&Self) -> bool) {
        let is_reached = (0..(seconds * HZ) as u32).any(|_| {
            self.app.update();
            is_done(self)
        });
        assert!(
            is_reached,
            "the hero is left in {:?} at {}",
            self.character().state(),
            self.feet()
        );
    }

    #[track_caller]
    pub fn until_state(&mut self, seconds: f32, state: State) {
        self.until(seconds, |it| it.character().state() == state);
    }

    pub fn listen<E: bevy::ecs::event::Event + Clone>(&mut self) {
        self.app.insert_resource(Heard::<E>(Vec::new())).add_observer(
            |it: On<E>, mut heard: ResMut<Heard<E>>| heard.0.push(it.event().clone()),
        );
    }

    pub fn heard<E: bevy::ecs::event::Event>(&self) -> &[E] {
        &self.app.world().resource::<Heard<E>>().0
    }

    pub fn count(&self, event: Event) -> usize {
        self.heard::<CharacterEvent>()
            .iter()
            .filter(|it| it.entity == self.hero && it.event == event)
            .count()
    }
}
