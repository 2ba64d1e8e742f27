//! The world with its platforms where they will be. A query of a platform is moved to where physics
//! has that now, and its answer is moved back.

use std::cell::Cell;

use glam::Vec3;
use ledge_core::{
    BodyId, BodyKind, Bounds, Capsule, ColliderId, ColliderState, Filter, Hit, Marks, Pose, Rail,
    Surface, Volume, World,
};

use crate::platform::{Deck, Fleet, Motion, Platform, PlatformId};

/// What is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum View {
    /// All but the platforms.
    Scenery,
    /// Nothing but one platform, at rest at home.
    Alone(PlatformId),
    /// Everything, from this many seconds after now.
    Later(f64),
}

impl View {
    /// The same one, some `seconds` later.
    pub(crate) fn delayed(self, seconds: f32) -> Self {
        if let Self::Later(start) = self { Self::Later(start + f64::from(seconds)) } else { self }
    }

    /// The one in which the places of a `deck` hold at all times.
    pub(crate) fn of(deck: Deck) -> Self {
        deck.map_or(Self::Scenery, Self::Alone)
    }
}

pub(crate) struct Forecast<'a> {
    world: &'a mut dyn World,
    pub fleet: &'a Fleet,
    view: View,
    near: Vec<Near<'a>>,
    /// What the character carries, which is never in its way.
    pub load: Option<BodyId>,
    /// How many queries have been made.
    pub queries: Cell<u32>,
}

/// A platform that a rehearsal may meet.
#[derive(Clone, Copy)]
pub(crate) struct Near<'a> {
    pub id: PlatformId,
    pub platform: &'a Platform,
    /// From home to where physics has it.
    actual: Pose,
    motion: Motion,
    /// From where it is shown to where physics has it.
    back: Pose,
    bounds: Bounds,
}

impl Near<'_> {
    fn put(&mut self, motion: Motion) {
        (self.motion, self.back) = (motion, self.back_from(&motion.shift));
        self.bounds = self.platform.bounds.transformed(&motion.shift).inflated(0.1);
    }

    /// From where it is at `shift` to where physics has it.
    pub(crate) fn back_from(&self, shift: &Pose) -> Pose {
        self.actual.place(&shift.inverse())
    }

    fn forth(&self, mut hit: Hit) -> Hit {
        (hit.point, hit.normal) =
            (self.back.to_local(hit.point), self.back.rotation.conjugate() * hit.normal);
        hit
    }
}

pub(crate) fn moved(capsule: Capsule, by: &Pose) -> Capsule {
    Capsule { spine: capsule.spine.map(|end| by.to_world(end)), ..capsule }
}

impl<'a> Forecast<'a> {
    pub(crate) fn new(world: &'a mut dyn World, fleet: &'a Fleet) -> Self {
        Self {
            world,
            fleet,
            view: View::Scenery,
            near: Vec::new(),
            load: None,
            queries: Cell::new(0),
        }
    }

    /// Takes notice of the platforms that ever come into `bounds`, and of no others.
    pub(crate) fn attend_to(&mut self, bounds: Bounds) {
        self.near.clear();
        for (id, platform) in self.fleet.passing(bounds) {
            let seen = self
                .world
                .collider_state(platform.colliders[0])
                .map(|it| platform.shift_to(&it.pose));
            let actual = seen.unwrap_or_else(|| platform.shift_at(platform.clock));
            self.near.push(Near {
                id,
                platform,
                actual,
                motion: Motion::default(),
                back: actual,
                bounds,
            });
        }
        self.show(self.view);
    }

    pub(crate) fn show(&mut self, view: View) {
        self.view = view;
        self.turn_to(0.0);
    }

    /// Goes to some `seconds` after the start of the view.
    pub(crate) fn turn_to(&mut self, seconds: f32) {
        for near in &mut self.near {
            match self.view {
                View::Later(start) => near
                    .put(near.platform.motion_at(near.platform.clock + start + f64::from(seconds))),
                View::Alone(id) if id == near.id => near.put(Motion::default()),
                _ => {}
            }
        }
    }

    pub(crate) fn view(&self) -> View {
        self.view
    }

    pub(crate) fn near(&self) -> &[Near<'a>] {
        &self.near
    }

    /// The world as it is now.
    pub(crate) fn actual(&self) -> &dyn World {
        self.world
    }

    pub(crate) fn motion(&self, deck: Deck) -> Motion {
        self.shown().find(|it| Some(it.id) == deck).map_or_else(Motion::default, |it| it.motion)
    }

    pub(crate) fn deck_of(&self, surface: &Surface) -> Deck {
        self.fleet.deck_of(surface.body).filter(|_| surface.body_kind != BodyKind::Fixed)
    }

    pub(crate) fn holder_of(&self, collider: ColliderId) -> Option<&Near<'a>> {
        self.near.iter().find(|it| it.platform.colliders.contains(&collider))
    }

    fn shown(&self) -> impl Iterator<Item = &Near<'a>> {
        self.near.iter().filter(|it| match self.view {
            View::Scenery => false,
            View::Alone(id) => id == it.id,
            View::Later(_) => true,
        })
    }

    fn shown_in(&self, bounds: Bounds) -> impl Iterator<Item = &Near<'a>> {
        self.shown().filter(move |it| it.bounds.meets(&bounds))
    }

    fn scenery(&self) -> Option<&dyn World> {
        Some(self.actual()).filter(|_| !matches!(self.view, View::Alone(_)))
    }

    /// Counts a query, and returns its filter.
    fn ask(&self, filter: &Filter) -> Filter {
        self.queries.update(|it| it.saturating_add(1));
        filter.carrying(self.load)
    }

    /// The nearest hit of a `cast` within `bounds`, which is given the way to move its arguments.
    fn cast(
        &self,
        bounds: Bounds,
        filter: &Filter,
        cast: impl Fn(&Pose, &Filter) -> Option<Hit>,
    ) -> Option<Hit> {
        let scenery = self.scenery().and_then(|_| match cast(&Pose::default(), filter)? {
            hit if self.deck_of(&hit.surface).is_none() => Some(hit),
            _ => cast(&Pose::default(), &filter.without_kinematic()),
        });
        let platforms = self
            .shown_in(bounds)
            .filter_map(|it| Some(it.forth(cast(&it.back, &filter.within(it.platform.body))?)));
        platforms.chain(scenery).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Visits all that a `query` finds within `margin` of `capsule`.
    fn gather(
        &self,
        capsule: Capsule,
        margin: f32,
        visit: &mut dyn FnMut(Hit),
        query: impl Fn(Capsule, &mut dyn FnMut(Hit)),
    ) {
        if self.scenery().is_some() {
            query(capsule, &mut |hit| {
                if self.deck_of(&hit.surface).is_none() {
                    visit(hit)
                }
            });
        }
        for near in self.shown_in(capsule.bounds().inflated(margin)) {
            query(moved(capsule, &near.back), &mut |hit| {
                if hit.surface.body == near.platform.body {
                    visit(near.forth(hit))
                }
            });
        }
    }
}

impl World for Forecast<'_> {
    fn cast_ray(&self, origin: Vec3, direction: Vec3, range: f32, filter: &Filter) -> Option<Hit> {
        let filter = &self.ask(filter);
        if self.near.is_empty() {
            return self.world.cast_ray(origin, direction, range, filter);
        }
        self.cast(Bounds::at(origin).swept(direction * range), filter, |by, filter| {
            self.world.cast_ray(by.to_world(origin), by.rotation * direction, range, filter)
        })
    }

    fn cast_capsule(
        &self,
        capsule: Capsule,
        direction: Vec3,
        range: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        let filter = &self.ask(filter);
        if self.near.is_empty() {
            return self.world.cast_capsule(capsule, direction, range, filter);
        }
        self.cast(capsule.bounds().swept(direction * range), filter, |by, filter| {
            self.world.cast_capsule(moved(capsule, by), by.rotation * direction, range, filter)
        })
    }

    fn contacts(&self, capsule: Capsule, margin: f32, filter: &Filter, visit: &mut dyn FnMut(Hit)) {
        let filter = &self.ask(filter);
        self.gather(capsule, margin, visit, |capsule, visit| {
            self.world.contacts(capsule, margin, filter, visit)
        });
    }

    fn sensors(&self, capsule: Capsule, margin: f32, visit: &mut dyn FnMut(Hit)) {
        self.gather(capsule, margin, visit, |capsule, visit| {
            self.world.sensors(capsule, margin, visit)
        });
    }

    fn collider_state(&self, id: ColliderId) -> Option<ColliderState> {
        let mut state = self.world.collider_state(id)?;
        if let Some(near) = self.holder_of(id) {
            let forth = near.back.inverse();
            state.velocity = near.motion.velocity_of(near.actual.to_local(state.pose.position));
            (state.pose, state.angular_velocity) = (forth.place(&state.pose), near.motion.spin());
            (state.belt, state.launch) =
                (forth.rotation * state.belt, forth.rotation * state.launch);
        }
        Some(state)
    }

    fn volume_marks(&self, point: Vec3) -> Marks {
        self.scenery().map_or_else(Marks::default, |it| it.volume_marks(point))
    }

    fn volumes(
        &self,
        origin: Vec3,
        direction: Vec3,
        length: f32,
        visit: &mut dyn FnMut(&Volume, [f32; 2]),
    ) {
        if let Some(it) = self.scenery() {
            it.volumes(origin, direction, length, visit);
        }
    }

    fn rails(&self, bounds: Bounds, visit: &mut dyn FnMut(&Rail, &Surface)) {
        if let Some(scenery) = self.scenery() {
            scenery.rails(bounds, &mut |rail, surface| {
                if self.deck_of(surface).is_none() {
                    visit(rail, surface)
                }
            });
        }
    }

    fn focus(&mut self, bounds: Bounds) {
        let alone = self.shown().find(|_| self.scenery().is_none());
        self.world.focus(alone.map_or(bounds, |it| bounds.transformed(&it.back)));
    }

    fn open_space(&self, core: Bounds) -> Option<Bounds> {
        self.shown().try_fold(self.scenery()?.open_space(core)?, |space, it| {
            space.short_of(&it.bounds, &core)
        })
    }
}
