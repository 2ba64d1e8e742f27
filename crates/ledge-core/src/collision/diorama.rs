//! A part of a scene as it was at one moment, so that a tick can be taken again in an engine that cannot go back.

use glam::Vec3;
use parry3d::shape::SharedShape;

use super::geometry::{Geometry, Kind};
use super::scene::{Scene, SceneCollider};
use crate::{
    BodyKind, Bounds, Bulk, ColliderId, ColliderState, Polyline, Pose, Rail, Surface, Volume,
};

/// An engine may not list a collider that reaches less than this far into a box, in metres.
const SLACK: f32 = 0.05;
/// There is room for this many colliders from the start.
const USUAL_COUNT: usize = 16;

/// All that a [`Scene`] told of the colliders in one region. It shares their shapes, and keeps those after they have gone.
#[derive(Clone, Debug, Default)]
pub struct Diorama {
    region: Option<Bounds>,
    exhibits: Vec<Exhibit>,
}

/// A collider of a [`Diorama`].
#[derive(Clone, Debug)]
pub struct Exhibit {
    /// Without one, it is a box.
    shape: Option<SharedShape>,
    half_extents: Vec3,
    pose: Pose,
    bounds: Bounds,
    is_sensor: bool,
    surface: Surface,
    state: Option<ColliderState>,
    bulk: Option<Bulk>,
    volume: Option<Volume>,
    /// The points of a rail, and all else of it.
    rail: Option<(Vec<Vec3>, Rail<'static>)>,
}

impl Exhibit {
    fn of<S: Scene>(scene: &S, collider: &S::Collider) -> Self {
        let (shape, half_extents) = match collider.geometry().0 {
            Kind::Other(shape) => (Some(shape.clone()), Vec3::ZERO),
            Kind::Block(half_extents) => (None, half_extents),
            Kind::Triangles(_) => (None, Vec3::ZERO),
        };
        let (id, surface, is_sensor) =
            (collider.id(), scene.surface(collider), collider.is_sensor());
        let own = |Rail { line, by_hands, is_slack }: Rail| {
            (
                line.points.to_vec(),
                Rail { line: Polyline::new(&[], line.is_loop), by_hands, is_slack },
            )
        };
        Self {
            shape,
            half_extents,
            pose: collider.pose(),
            bounds: collider.bounds(),
            is_sensor,
            surface,
            state: scene.state(collider),
            bulk: (surface.body_kind == BodyKind::Dynamic).then(|| scene.bulk(id)).flatten(),
            volume: is_sensor.then(|| scene.volume(id)).flatten(),
            rail: is_sensor.then(|| scene.rail(id).map(own)).flatten(),
        }
    }

    fn moved(mut self, by: &Pose) -> Self {
        (self.pose, self.bounds) = (by.place(&self.pose), self.bounds.transformed(by));
        if let Some(it) = &mut self.state {
            it.pose = self.pose;
        }
        if let Some(it) = &mut self.bulk {
            it.pose = by.place(&it.pose);
        }
        self
    }
}

impl Diorama {
    /// Forgets what it held, and takes in all that the `scene` has in a `region`.
    pub fn record(&mut self, scene: &impl Scene, region: Bounds) {
        self.exhibits.clear();
        self.exhibits.reserve(USUAL_COUNT);
        self.region = Some(region);
        scene.colliders_in(&region, |collider| self.exhibits.push(Exhibit::of(scene, &collider)));
    }

    /// Puts each of its loose bodies where the `scene` now has that, moved `by` a pose.
    pub fn refresh_loose_bodies(&mut self, scene: &impl Scene, by: &Pose) {
        for exhibit in
            self.exhibits.iter_mut().filter(|it| it.surface.body_kind == BodyKind::Dynamic)
        {
            if let Some(collider) = scene.collider(exhibit.surface.collider) {
                *exhibit = Exhibit::of(scene, &collider).moved(by);
            }
        }
    }

    /// The scene as it was. Beyond the region, that is the `present` one.
    pub fn within<'a, S: Scene>(&'a self, present: &'a S) -> Past<'a, S> {
        Past { diorama: self, present }
    }

    fn find(&self, id: ColliderId) -> Option<&Exhibit> {
        self.exhibits.iter().find(|it| it.surface.collider == id)
    }

    /// Whether a collider of the present is one that it knows nothing about.
    fn leaves_out(&self, collider: &impl SceneCollider) -> bool {
        self.find(collider.id()).is_none()
            && self.region.is_none_or(|it| !it.inflated(-SLACK).meets(&collider.bounds()))
    }
}

/// The [`Scene`] that a [`Diorama`] makes.
#[derive(Debug)]
pub struct Past<'a, S> {
    diorama: &'a Diorama,
    present: &'a S,
}

/// A collider of the [`Past`].
#[derive(Debug)]
pub enum PastCollider<'a, C> {
    /// One that was recorded.
    Then(&'a Exhibit),
    /// One that is beyond the region.
    Now(C),
}

use PastCollider::{Now, Then};

impl<C: SceneCollider> SceneCollider for PastCollider<'_, C> {
    fn id(&self) -> ColliderId {
        match self {
            Then(it) => it.surface.collider,
            Now(it) => it.id(),
        }
    }

    fn geometry(&self) -> Geometry<'_> {
        match self {
            Then(it) => it.shape.as_ref().map_or(Geometry::block(it.half_extents), Geometry::of),
            Now(it) => it.geometry(),
        }
    }

    fn pose(&self) -> Pose {
        match self {
            Then(it) => it.pose,
            Now(it) => it.pose(),
        }
    }

    fn bounds(&self) -> Bounds {
        match self {
            Then(it) => it.bounds,
            Now(it) => it.bounds(),
        }
    }

    fn is_sensor(&self) -> bool {
        match self {
            Then(it) => it.is_sensor,
            Now(it) => it.is_sensor(),
        }
    }
}

impl<'a, S: Scene> Scene for Past<'a, S> {
    type Collider = PastCollider<'a, S::Collider>;

    fn colliders_in(&self, bounds: &Bounds, mut visit: impl FnMut(Self::Collider)) {
        let Self { diorama, present } = *self;
        diorama.exhibits.iter().filter(|it| it.bounds.meets(bounds)).map(Then).for_each(&mut visit);
        if !diorama.region.is_some_and(|it| it.inflated(-SLACK).contains(bounds)) {
            present.colliders_in(bounds, |it| {
                if diorama.leaves_out(&it) {
                    visit(Now(it))
                }
            });
        }
    }

    fn collider(&self, id: ColliderId) -> Option<Self::Collider> {
        let now = || self.present.collider(id).filter(|it| self.diorama.leaves_out(it));
        self.diorama.find(id).map(Then).or_else(|| now().map(Now))
    }

    fn surface(&self, collider: &Self::Collider) -> Surface {
        match collider {
            Then(it) => it.surface,
            Now(it) => self.present.surface(it),
        }
    }

    fn state(&self, collider: &Self::Collider) -> Option<ColliderState> {
        match collider {
            Then(it) => it.state,
            Now(it) => self.present.state(it),
        }
    }

    fn bulk(&self, id: ColliderId) -> Option<Bulk> {
        self.diorama.find(id).map_or_else(|| self.present.bulk(id), |it| it.bulk)
    }

    fn volume(&self, id: ColliderId) -> Option<Volume> {
        self.diorama.find(id).map_or_else(|| self.present.volume(id), |it| it.volume)
    }

    fn rail(&self, id: ColliderId) -> Option<Rail<'_>> {
        let Some(exhibit) = self.diorama.find(id) else { return self.present.rail(id) };
        let (points, rail) = exhibit.rail.as_ref()?;
        Some(Rail { line: Polyline::new(points, rail.line.is_loop), ..*rail })
    }
}
