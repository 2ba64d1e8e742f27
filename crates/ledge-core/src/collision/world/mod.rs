//! The colliders that each query meets, for an engine that only lists them.

mod listed;
mod queries;

use std::cell::{Cell, Ref, RefCell};
use std::sync::MutexGuard;

use arrayvec::ArrayVec;
use listed::Listed;

use super::answers::{Answers, Question};
use super::cache::{Kept, MOST_COLLIDERS, QueryCache};
use super::convex::Impact;
use super::geometry::{Geometry, Kind};
use super::placement::Placement;
use super::rank::{self, Rank};
use super::scene::{Scene, SceneCollider};
use super::solid::Solid;
use super::sweep::Sweep;
use super::target::{LONGEST_TIE, Target};
use crate::{Bounds, Filter, Hit, Surface};

/// Queries that miss the focus share one list of colliders, to this share of its least width beyond it.
const OUTSKIRTS_SHARE: f32 = 0.75;
/// That list is made at this miss.
const LISTING_MISS: u8 = 3;
/// Open space among triangles is sought to this share of the core's least width.
const ROOM_SHARE: f32 = 0.1;

/// The [`World`](crate::World) that a [`Scene`] makes. Make one for each character on each tick.
pub struct SceneWorld<'a, S: Scene> {
    scene: S,
    /// The bounds within which `nearby` is complete.
    focus: Option<Bounds>,
    nearby: ArrayVec<Listed<S::Collider>, MOST_COLLIDERS>,
    /// How many queries have missed the focus, and were near it.
    misses: Cell<u8>,
    /// The colliders near the focus, once there have been several of those. It is full if there are too many.
    outskirts: RefCell<ArrayVec<Listed<S::Collider>, MOST_COLLIDERS>>,
    /// Whether any collider in the focus is a sensor.
    has_sensors: bool,
    cache: Option<&'a QueryCache>,
    /// Its content, from the first time that a mesh is in the focus.
    kept: Option<MutexGuard<'a, Kept>>,
    /// Whether the cache has had this very focus before.
    is_still: bool,
}

/// What is left of a cast's `range` once it has an `impact`.
#[inline(always)]
fn nearer(range: f32, impact: &Impact) -> f32 {
    let end = impact.distance + LONGEST_TIE;
    if end < range { end } else { range }
}

impl<'a, S: Scene> SceneWorld<'a, S> {
    /// The world of a `scene`. It is quicker on meshes if it is given the same character's `cache` on each tick.
    #[inline(always)]
    pub fn over(scene: S, cache: Option<&'a QueryCache>) -> Self {
        Self {
            scene,
            focus: None,
            nearby: ArrayVec::new(),
            misses: Cell::new(0),
            outskirts: RefCell::new(ArrayVec::new()),
            has_sensors: false,
            cache,
            kept: None,
            is_still: false,
        }
    }

    /// The scene that it asks.
    pub fn scene(&self) -> &S {
        &self.scene
    }

    /// Gives each nearby mesh its patch, after filling the cache again if one has none.
    #[inline(never)]
    fn consult_cache(&mut self, focus: &Bounds) {
        self.kept = self.kept.take().or_else(|| self.cache?.try_lock());
        let Some(kept) = &mut self.kept else { return };
        self.is_still = std::mem::replace(&mut kept.last_focus, *focus) == *focus;
        if !self.nearby.iter_mut().all(|it| it.find_patch(kept, focus, self.is_still)) {
            let region = kept.start_over(focus);
            for listed in &mut self.nearby {
                if let Some(shape) = listed.collider.geometry().mesh_or_field() {
                    kept.add(shape, Placement::new(&listed.collider.pose()).touched(&region));
                }
                listed.find_patch(kept, focus, self.is_still);
            }
        }
    }

    /// The part of `open` round `core` that is clear of a collider whose box is not.
    #[inline(never)]
    fn clear_of(
        &self,
        listed: &Listed<S::Collider>,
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
    fn answers(&self, listed: &Listed<S::Collider>) -> Option<&Answers> {
        let patch = listed.patch.filter(|_| self.is_still)?;
        self.kept.as_ref()?.patches[usize::from(patch)].answers.at(&listed.collider.pose())
    }

    #[inline(always)]
    fn placed<'s>(
        &self,
        Listed { collider, placed, .. }: &'s Listed<S::Collider>,
    ) -> &'s (Placement, Surface) {
        placed.get_or_init(|| (Placement::new(&collider.pose()), self.scene.surface(collider)))
    }

    #[inline(always)]
    fn target<'s>(&'s self, listed: &'s Listed<S::Collider>) -> Target<'s> {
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

    /// Visits the sensors, or else the solids, whose boxes meet `bounds`, in the order of their ranks.
    #[inline(always)]
    fn each(&self, bounds: Bounds, sensors: bool, mut visit: impl FnMut(&Listed<S::Collider>)) {
        if !self.has_in_focus(&bounds) {
            return self.each_afar(bounds, sensors, &mut visit);
        }
        if sensors && !self.has_sensors {
            return;
        }
        Self::each_of(&self.nearby, &bounds, sensors, visit);
    }

    #[inline(always)]
    fn each_of(
        all: &[Listed<S::Collider>],
        bounds: &Bounds,
        sensors: bool,
        mut visit: impl FnMut(&Listed<S::Collider>),
    ) {
        let mut met = ArrayVec::<_, MOST_COLLIDERS>::new();
        for listed in all {
            if listed.bounds.meets(bounds) && listed.collider.is_sensor() == sensors {
                _ = met.try_push(listed);
            }
        }
        if met.len() > 1 {
            met.sort_unstable_by(|a, b| Rank::compare(&a.collider, &b.collider));
        }
        for it in &met {
            visit(it);
        }
    }

    /// Serves the few queries that miss the focus.
    #[cold]
    fn each_afar(
        &self,
        bounds: Bounds,
        sensors: bool,
        visit: &mut dyn FnMut(&Listed<S::Collider>),
    ) {
        if let Some(outskirts) = self.outskirts_round(&bounds) {
            return Self::each_of(&outskirts, &bounds, sensors, visit);
        }
        rank::in_order(|take| self.list(&bounds, sensors, take), |it| visit(&Listed::new(it)));
    }

    fn list(&self, bounds: &Bounds, sensors: bool, visit: &mut dyn FnMut(S::Collider)) {
        self.scene.colliders_in(bounds, |collider| {
            if collider.is_sensor() == sensors && collider.bounds().meets(bounds) {
                visit(collider);
            }
        });
    }

    /// A list of colliders that is complete within `bounds`, if those are near the focus. A probe that misses the focus, as at
    /// a corner, does so many times, and some engines are slow to list colliders.
    fn outskirts_round(&self, bounds: &Bounds) -> Option<Ref<'_, [Listed<S::Collider>]>> {
        let focus = self.focus?;
        let wider =
            Some(focus.inflated(OUTSKIRTS_SHARE * (focus.max() - focus.min()).min_element()))
                .filter(|it| it.contains(bounds))?;
        self.misses.set(self.misses.get().saturating_add(1));
        if self.misses.get() == LISTING_MISS {
            let mut all = self.outskirts.borrow_mut();
            all.clear();
            self.scene.colliders_in(&wider, |it| _ = all.try_push(Listed::new(it)));
        }
        let all = self.outskirts.borrow();
        (self.misses.get() >= LISTING_MISS && !all.is_full())
            .then(|| Ref::map(all, |it| it.as_slice()))
    }

    /// The first hit of a ray, or else of a capsule, that stays in `bounds`.
    #[inline(always)]
    fn first<const RAY: bool>(&self, bounds: Bounds, sweep: Sweep, filter: &Filter) -> Option<Hit> {
        if !self.has_in_focus(&bounds) {
            return self.first_afar::<RAY>(bounds, sweep, filter);
        }
        self.first_of::<RAY>(&self.nearby, &bounds, sweep, filter)
    }

    #[inline(always)]
    fn first_of<const RAY: bool>(
        &self,
        all: &[Listed<S::Collider>],
        bounds: &Bounds,
        mut sweep: Sweep,
        filter: &Filter,
    ) -> Option<Hit> {
        let mut first: Option<(Impact, &Listed<_>)> = None;
        for listed in all {
            if listed.bounds.meets(bounds)
                && !listed.collider.is_sensor()
                && let Some(impact) = self.cast_at::<RAY>(listed, &sweep, filter)
                && first
                    .as_ref()
                    .is_none_or(|it| listed.comes_before(&impact, (&it.0, it.1), &sweep))
            {
                (sweep.range, first) = (nearer(sweep.range, &impact), Some((impact, listed)));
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
        if let Some(outskirts) = self.outskirts_round(&bounds) {
            return self.first_of::<RAY>(&outskirts, &bounds, sweep, filter);
        }
        let mut first: Option<(Impact, Listed<_>)> = None;
        self.list(&bounds, false, &mut |collider| {
            let listed = Listed::new(collider);
            if let Some(impact) = self.cast_at::<RAY>(&listed, &sweep, filter)
                && first
                    .as_ref()
                    .is_none_or(|it| listed.comes_before(&impact, (&it.0, &it.1), &sweep))
            {
                (sweep.range, first) = (nearer(sweep.range, &impact), Some((impact, listed)));
            }
        });
        first.map(|(impact, listed)| impact.on(&self.placed(&listed).1))
    }

    #[inline(always)]
    fn cast_at<const RAY: bool>(
        &self,
        listed: &Listed<S::Collider>,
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

impl<S: Scene> std::fmt::Debug for SceneWorld<'_, S> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("SceneWorld").field("focus", &self.focus).finish_non_exhaustive()
    }
}
