//! Every query of a [`World`](crate::World), for a back end that only names the shapes in a box.

use std::cell::OnceCell;
use std::sync::MutexGuard;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::answers::{Answers, Question};
use super::cache::{Kept, MOST_COLLIDERS};
use super::convex::{Impact, Probe};
use super::geometry::{Geometry, Kind};
use super::placement::Placement;
use super::sweep::Sweep;
use super::target::Target;
use super::{BroadPhase, NearbyCollider, QueryCache, Solid};
use crate::{Bounds, Capsule, Filter, Hit, Marks, Rail, Surface, Volume};

/// Open space among triangles is sought to this share of the core's least width.
const ROOM_SHARE: f32 = 0.1;

/// Answers queries from the shapes that `broad_phase` names.
pub struct NarrowPhase<'a, B: BroadPhase> {
    /// The back end.
    pub broad_phase: B,
    /// The bounds within which `nearby` is complete.
    focus: Option<Bounds>,
    nearby: ArrayVec<Listed<B::Collider>, MOST_COLLIDERS>,
    /// Whether any of them is a sensor.
    has_sensors: bool,
    cache: Option<&'a QueryCache>,
    /// Its content, from the first time that a mesh is in the focus.
    kept: Option<MutexGuard<'a, Kept>>,
    /// Whether the cache has had this very focus before.
    is_still: bool,
}

struct Listed<C> {
    collider: C,
    /// A box that holds what there is of it in the focus.
    bounds: Bounds,
    /// The index of its patch in the cache.
    patch: Option<u8>,
    /// About half are never asked anything.
    placed: OnceCell<(Placement, Surface)>,
}

impl<C: NearbyCollider> Listed<C> {
    #[inline]
    fn new(collider: C) -> Self {
        Self { bounds: *collider.bounds(), collider, patch: None, placed: OnceCell::new() }
    }

    /// Takes a patch that covers the `focus`, and returns whether there is one.
    #[inline(always)]
    fn find_patch(&mut self, kept: &mut Kept, focus: &Bounds, is_still: bool) -> bool {
        let (shape, pose) = (self.collider.shared_shape(), self.collider.pose());
        let placement = Placement::new(&pose);
        self.patch = shape
            .and_then(|shape| kept.find(shape, &placement.touched(focus)))
            .map(|index| index as u8);
        let Some(index) = self.patch else { return false };
        let patch = &mut kept.patches[usize::from(index)];
        patch.answers.keep_if(is_still, pose);
        // What is in a sensor's box may count, though it is far from any triangle.
        if let Some(triangles) = patch.triangles.as_ref().filter(|_| !self.collider.is_sensor()) {
            self.bounds = placement.touching(&triangles.bounds);
        }
        true
    }
}

impl<'a, B: BroadPhase> NarrowPhase<'a, B> {
    /// One with no focus.
    #[inline(always)]
    pub fn new(broad_phase: B, cache: Option<&'a QueryCache>) -> Self {
        Self {
            broad_phase,
            focus: None,
            nearby: ArrayVec::new(),
            has_sensors: false,
            cache,
            kept: None,
            is_still: false,
        }
    }

    /// The colliders in the focus, or some of them.
    pub fn nearby(&self) -> impl Iterator<Item = &B::Collider> {
        self.nearby.iter().map(|listed| &listed.collider)
    }

    /// See [`World::cast_ray`](crate::World::cast_ray).
    #[inline]
    pub fn cast_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        range: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        let bounds = Bounds::between(origin, origin + direction * range);
        let ray = Sweep::new(Probe::sphere(origin.into(), 0.0), direction, range);
        self.first::<true>(bounds, ray, filter)
    }

    /// See [`World::cast_capsule`](crate::World::cast_capsule).
    #[inline]
    pub fn cast_capsule(
        &self,
        capsule: Capsule,
        direction: Vec3,
        range: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        let bounds = capsule.bounds().swept(direction * range);
        self.first::<false>(bounds, Sweep::new(Probe::of(&capsule), direction, range), filter)
    }

    /// See [`World::contacts`](crate::World::contacts).
    #[inline]
    pub fn contacts(
        &self,
        capsule: Capsule,
        margin: f32,
        filter: &Filter,
        visit: &mut dyn FnMut(Hit),
    ) {
        let probe = Probe::of(&capsule);
        self.each(capsule.inflated(margin).bounds(), false, |listed| {
            let surface = &self.placed(listed).1;
            if !filter.accepts(surface) {
                return;
            }
            let target = self.target(listed);
            let any = || {
                let mut any = None;
                target.contacts(&probe, margin, &mut |gap| any = Some(gap));
                any
            };
            let touches =
                |known: &Answers| known.recall(Question::Contact { probe, margin }, any).is_some();
            if self.answers(listed).is_none_or(touches) {
                target.contacts(&probe, margin, &mut |gap| visit(gap.on(surface)));
            }
        });
    }

    /// See [`World::sensors`](crate::World::sensors).
    #[inline]
    pub fn sensors(&self, capsule: Capsule, margin: f32, visit: &mut dyn FnMut(Hit)) {
        self.each_sensor(capsule.inflated(margin).bounds(), |sensor| {
            sensor.contacts(capsule, margin, visit)
        });
    }

    /// See [`World::volume_marks`](crate::World::volume_marks).
    #[inline]
    pub fn volume_marks(&self, point: Vec3) -> Marks {
        let mut marks = Marks::default();
        self.each_sensor(Bounds::at(point), |sensor| {
            if sensor.surface().marks != Marks::default() && sensor.contains(point) {
                marks = marks.or(sensor.surface().marks);
            }
        });
        marks
    }

    /// See [`World::volumes`](crate::World::volumes).
    #[inline]
    pub fn volumes(
        &self,
        origin: Vec3,
        direction: Vec3,
        length: f32,
        visit: &mut dyn FnMut(&Volume, [f32; 2]),
    ) {
        let end = origin + direction * length;
        self.each_sensor(Bounds::between(origin, end), |sensor| {
            if let Some(volume) = self.broad_phase.volume(sensor.surface().frame)
                && let Some(entry) = sensor.cast_ray(origin, direction, length)
                && let Some(exit) = sensor.cast_ray(end, -direction, length)
            {
                visit(&volume, [entry.distance, length - exit.distance]);
            }
        });
    }

    /// See [`World::rails`](crate::World::rails).
    #[inline]
    pub fn rails(&self, bounds: Bounds, visit: &mut dyn FnMut(&Rail, &Surface)) {
        self.each_sensor(bounds, |sensor| {
            if let Some(rail) = self.broad_phase.rail(sensor.surface().frame) {
                visit(&rail, sensor.surface());
            }
        });
    }

    /// See [`World::focus`](crate::World::focus).
    #[inline]
    pub fn focus(&mut self, bounds: Bounds) {
        self.nearby.clear();
        self.has_sensors = false;
        let (mut is_complete, mut has_meshes) = (true, false);
        self.broad_phase.colliders_in(&bounds, |collider| {
            self.has_sensors |= collider.is_sensor();
            has_meshes |= collider.geometry().is_mesh_or_field();
            is_complete &= self.nearby.try_push(Listed::new(collider)).is_ok();
        });
        self.focus = is_complete.then_some(bounds);
        if is_complete && has_meshes {
            self.consult_cache(&bounds);
        }
    }

    /// Gives each nearby mesh its patch, after filling the cache again if one has none.
    #[inline(never)]
    fn consult_cache(&mut self, focus: &Bounds) {
        self.kept = self.kept.take().or_else(|| self.cache?.try_lock());
        let Some(kept) = &mut self.kept else { return };
        self.is_still = std::mem::replace(&mut kept.last_focus, *focus) == *focus;
        let mut meshes: ArrayVec<_, MOST_COLLIDERS> =
            self.nearby.iter_mut().filter(|it| it.collider.geometry().is_mesh_or_field()).collect();
        if !meshes.iter_mut().all(|mesh| mesh.find_patch(kept, focus, self.is_still)) {
            let region = kept.start_over(focus);
            for mesh in meshes {
                if let Some(shape) = mesh.collider.shared_shape() {
                    kept.add(shape, Placement::new(&mesh.collider.pose()).touched(&region));
                }
                mesh.find_patch(kept, focus, self.is_still);
            }
        }
    }

    /// See [`World::open_space`](crate::World::open_space).
    #[inline]
    pub fn open_space(&self, core: Bounds) -> Option<Bounds> {
        let is_solid = |listed: &&Listed<B::Collider>| !listed.collider.is_sensor();
        self.nearby.iter().filter(is_solid).try_fold(self.focus?, |open, listed| {
            open.short_of(&listed.bounds, &core).or_else(|| self.clear_of(listed, open, &core))
        })
    }

    /// The part of `open` round `core` that is clear of a collider whose box is not.
    #[inline(never)]
    fn clear_of(
        &self,
        listed: &Listed<B::Collider>,
        open: Bounds,
        core: &Bounds,
    ) -> Option<Bounds> {
        let Target { geometry, placement } = self.target(listed);
        let (most, stretch) =
            (ROOM_SHARE * (core.max() - core.min()).min_element(), placement.stretch());
        let clearance = geometry.clearance(&placement.bounds(core), most * stretch)?;
        (clearance > 0.0).then(|| open.within(&core.inflated(clearance / stretch)))?
    }

    /// What a mesh has answered before, if the body is at rest.
    #[inline(always)]
    fn answers(&self, listed: &Listed<B::Collider>) -> Option<&Answers> {
        let patch = listed.patch.filter(|_| self.is_still)?;
        self.kept.as_ref()?.patches[usize::from(patch)].answers.at(&listed.collider.pose())
    }

    #[inline(always)]
    fn placed<'s>(
        &self,
        Listed { collider, placed, .. }: &'s Listed<B::Collider>,
    ) -> &'s (Placement, Surface) {
        placed
            .get_or_init(|| (Placement::new(&collider.pose()), self.broad_phase.surface(collider)))
    }

    #[inline(always)]
    fn target<'s>(&'s self, listed: &'s Listed<B::Collider>) -> Target<'s> {
        let near = listed.patch.and_then(|patch| self.kept.as_ref()?.triangles(patch.into()));
        let geometry =
            near.map_or_else(|| listed.collider.geometry(), |near| Geometry(Kind::Triangles(near)));
        Target { geometry, placement: &self.placed(listed).0 }
    }

    #[inline(always)]
    fn each_sensor(&self, bounds: Bounds, mut visit: impl FnMut(&Solid)) {
        self.each(bounds, true, |listed| {
            let &(placement, surface) = self.placed(listed);
            visit(&Solid { geometry: self.target(listed).geometry, placement, surface });
        });
    }

    /// Visits the sensors, or else the solids, whose boxes meet `bounds`.
    #[inline(always)]
    fn each(&self, bounds: Bounds, sensors: bool, mut visit: impl FnMut(&Listed<B::Collider>)) {
        if !self.has_in_focus(&bounds) {
            return self.each_afar(bounds, sensors, &mut visit);
        }
        if sensors && !self.has_sensors {
            return;
        }
        for listed in &self.nearby {
            if listed.bounds.meets(&bounds) && listed.collider.is_sensor() == sensors {
                visit(listed);
            }
        }
    }

    /// Serves the few queries that miss the focus.
    #[cold]
    fn each_afar(
        &self,
        bounds: Bounds,
        sensors: bool,
        visit: &mut dyn FnMut(&Listed<B::Collider>),
    ) {
        self.broad_phase.colliders_in(&bounds, |collider| {
            if collider.is_sensor() == sensors && collider.bounds().meets(&bounds) {
                visit(&Listed::new(collider));
            }
        });
    }

    /// The first hit of a ray, or else of a capsule, that stays in `bounds`.
    #[inline(always)]
    fn first<const RAY: bool>(
        &self,
        bounds: Bounds,
        mut sweep: Sweep,
        filter: &Filter,
    ) -> Option<Hit> {
        if !self.has_in_focus(&bounds) {
            return self.first_afar::<RAY>(bounds, sweep, filter);
        }
        let mut first = None;
        for listed in &self.nearby {
            if listed.bounds.meets(&bounds)
                && !listed.collider.is_sensor()
                && let Some(impact) = self.cast_at::<RAY>(listed, &sweep, filter)
            {
                (sweep.range, first) = (impact.distance, Some((impact, listed)));
            }
        }
        first.map(|(impact, listed)| impact.on(&self.placed(listed).1))
    }

    #[cold]
    fn first_afar<const RAY: bool>(
        &self,
        bounds: Bounds,
        mut sweep: Sweep,
        filter: &Filter,
    ) -> Option<Hit> {
        let mut first = None;
        self.each_afar(bounds, false, &mut |listed| {
            if let Some(impact) = self.cast_at::<RAY>(listed, &sweep, filter) {
                (sweep.range, first) = (impact.distance, Some(impact.on(&self.placed(listed).1)));
            }
        });
        first
    }

    #[inline(always)]
    fn cast_at<const RAY: bool>(
        &self,
        listed: &Listed<B::Collider>,
        sweep: &Sweep,
        filter: &Filter,
    ) -> Option<Impact> {
        if !filter.accepts(&self.placed(listed).1) {
            return None;
        }
        let target = self.target(listed);
        match self.answers(listed) {
            Some(known) => known.recall(Question::Cast { sweep: *sweep, is_ray: RAY }, || {
                target.cast_at_parts::<RAY>(sweep)
            }),
            None => target.cast::<RAY>(sweep),
        }
    }

    #[inline(always)]
    fn has_in_focus(&self, bounds: &Bounds) -> bool {
        self.focus.as_ref().is_some_and(|focus| focus.contains(bounds))
    }
}

impl<B: BroadPhase> std::fmt::Debug for NarrowPhase<'_, B> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("NarrowPhase").field("focus", &self.focus).finish_non_exhaustive()
    }
}
