//! Each query of a [`World`], as a cast or a visit among the listed colliders.

use glam::Vec3;

use super::SceneWorld;
use super::listed::Listed;
use crate::collision::answers::{Answers, Question};
use crate::collision::convex::Probe;
use crate::collision::scene::{Scene, SceneCollider};
use crate::collision::sweep::Sweep;
use crate::{
    Bounds, Bulk, Capsule, ColliderId, ColliderState, Filter, Hit, Marks, Rail, Surface, Volume,
    World,
};

impl<S: Scene> World for SceneWorld<'_, S> {
    #[inline]
    fn cast_ray(&self, origin: Vec3, direction: Vec3, range: f32, filter: &Filter) -> Option<Hit> {
        let bounds = Bounds::between(origin, origin + direction * range);
        let ray = Sweep::new(Probe::sphere(origin.into(), 0.0), direction, range);
        self.first::<true>(bounds, ray, filter)
    }

    #[inline]
    fn cast_capsule(
        &self,
        capsule: Capsule,
        direction: Vec3,
        range: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        let capsule = capsule.front(direction);
        let bounds = capsule.bounds().swept(direction * range);
        self.first::<false>(bounds, Sweep::new(Probe::of(&capsule), direction, range), filter)
    }

    #[inline]
    fn contacts(&self, capsule: Capsule, margin: f32, filter: &Filter, visit: &mut dyn FnMut(Hit)) {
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

    #[inline]
    fn sensors(&self, capsule: Capsule, margin: f32, visit: &mut dyn FnMut(Hit)) {
        self.each_sensor(capsule.inflated(margin).bounds(), |sensor| {
            sensor.contacts(capsule, margin, visit)
        });
    }

    #[inline]
    fn volume_marks(&self, point: Vec3) -> Marks {
        let mut marks = Marks::default();
        self.each_sensor(Bounds::at(point), |sensor| {
            if sensor.surface().marks != Marks::default() && sensor.contains(point) {
                marks = marks.or(sensor.surface().marks);
            }
        });
        marks
    }

    #[inline]
    fn volumes(
        &self,
        origin: Vec3,
        direction: Vec3,
        length: f32,
        visit: &mut dyn FnMut(&Volume, [f32; 2]),
    ) {
        let end = origin + direction * length;
        self.each_sensor(Bounds::between(origin, end), |sensor| {
            if let Some(mut volume) = self.scene.volume(sensor.surface().collider)
                && let Some(entry) = sensor.cast_ray(origin, direction, length)
                && let Some(exit) = sensor.cast_ray(end, -direction, length)
            {
                let arm = origin - Vec3::from(sensor.placement.origin());
                volume.velocity += volume.angular_velocity.cross(arm);
                visit(&volume, [entry.distance, length - exit.distance]);
            }
        });
    }

    #[inline]
    fn rails(&self, bounds: Bounds, visit: &mut dyn FnMut(&Rail, &Surface)) {
        self.each_sensor(bounds, |sensor| {
            if let Some(rail) = self.scene.rail(sensor.surface().collider) {
                visit(&rail, sensor.surface());
            }
        });
    }

    fn may_have_handholds(&self, bounds: Bounds) -> bool {
        let mut any = false;
        self.scene
            .colliders_in(&bounds, |it| any |= self.scene.surface(&it).marks.handholds.is_some());
        any
    }

    #[inline]
    fn focus(&mut self, bounds: Bounds) {
        self.nearby.clear();
        self.misses.set(0);
        self.has_sensors = false;
        let (mut is_complete, mut has_meshes) = (true, false);
        self.scene.colliders_in(&bounds, |collider| {
            self.has_sensors |= collider.is_sensor();
            has_meshes |= collider.geometry().mesh_or_field().is_some();
            is_complete &= self.nearby.try_push(Listed::new(collider)).is_ok();
        });
        self.focus = is_complete.then_some(bounds);
        if is_complete && has_meshes {
            self.consult_cache(&bounds);
        }
    }

    #[inline]
    fn open_space(&self, core: Bounds) -> Option<Bounds> {
        let is_solid = |listed: &&Listed<S::Collider>| !listed.collider.is_sensor();
        self.nearby.iter().filter(is_solid).try_fold(self.focus?, |open, listed| {
            open.short_of(&listed.bounds, &core).or_else(|| self.clear_of(listed, open, &core))
        })
    }

    #[inline]
    fn collider_state(&self, id: ColliderId) -> Option<ColliderState> {
        match self.nearby.iter().find(|it| it.collider.id() == id) {
            Some(listed) => self.scene.state(&listed.collider),
            None => self.scene.state(&self.scene.collider(id)?),
        }
    }

    fn bulk(&self, id: ColliderId) -> Option<Bulk> {
        self.scene.bulk(id)
    }
}
