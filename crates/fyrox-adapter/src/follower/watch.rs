//! Noticing that a collider is not as a map has it.

use fyrox::scene::rigidbody::RigidBodyType;
use ledge_core::Bounds;
use nav_core::{Map, Mark};

use crate::prelude::*;
use crate::world::bounds_at;
use crate::{collider_id, engine, rig};

/// A smaller move is none, in metres: between two looks, and since it was mapped.
const STILL: f32 = 0.005;
const UNMOVED: f32 = 0.1;
/// What the game has moved bears no route for this many seconds, since it may be about to move again.
const CALM_SECONDS: f64 = 10.0;

/// What is known of the collider at one index of the graph.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watch {
    mapped: Option<Sight>,
    latest: Option<Sight>,
    /// The time until which it is not trusted.
    restless_until: f64,
}

#[derive(Clone, Copy, Debug)]
struct Sight {
    collider: Handle<Collider>,
    mark: Option<Mark>,
    bounds: Bounds,
    rotation: Quat,
    /// It keeps a timetable, so its moves are no news.
    is_scheduled: bool,
}

impl Sight {
    fn is_within(&self, other: &Self, slack: f32) -> bool {
        let (size, [a, b]) =
            (self.bounds.max() - self.bounds.min(), [self, other].map(|it| it.bounds));
        let turned = (self.rotation * other.rotation.conjugate()).xyz().length() * size.length();
        let is_near =
            turned < slack && a.inflated(slack).contains(&b) && b.inflated(slack).contains(&a);
        self.collider == other.collider
            && self.is_scheduled == other.is_scheduled
            && (is_near || self.is_scheduled)
    }
}

fn agree(a: Option<Sight>, b: Option<Sight>, slack: f32) -> bool {
    a.zip(b).map_or(a.is_none() && b.is_none(), |(a, b)| a.is_within(&b, slack))
}

impl Watch {
    /// Takes what it last saw for what the map has.
    pub(super) fn accept(&mut self) {
        self.mapped = self.latest;
    }

    /// Looks at the `collider` that is at its index at the time `now`, and tells `map` of any change.
    pub(super) fn look(
        &mut self,
        graph: &Graph,
        collider: Option<Handle<Collider>>,
        mark: Option<Mark>,
        is_scheduled: bool,
        now: f64,
        map: &mut Map,
    ) {
        let mut sight = collider.and_then(|collider| {
            let pose = engine::collider_pose(graph, collider);
            Some(Sight {
                collider,
                mark,
                bounds: bounds_at(graph, collider, &pose)?,
                rotation: pose.rotation,
                is_scheduled,
            })
        });
        let is_still = agree(sight, self.latest, STILL);
        if let Some((sight, latest)) =
            sight.as_mut().zip(self.latest).filter(|(a, b)| a.collider == b.collider)
        {
            let was_driven = !is_still
                && !is_scheduled
                && !latest.is_scheduled
                && is_kinematic(graph, sight.collider);
            self.restless_until = if was_driven { now + CALM_SECONDS } else { self.restless_until };
            sight.mark =
                mark.or((now < self.restless_until && !is_scheduled).then_some(Mark::Hazard));
        }
        let [before, after] =
            [self.latest, sight].map(|it| it.and_then(|it| Some((it.collider, it.mark?))));
        if before != after {
            before.into_iter().for_each(|(collider, _)| map.mark(collider_id(collider), None));
            after
                .into_iter()
                .for_each(|(collider, mark)| map.mark(collider_id(collider), Some(mark)));
        }
        self.latest = sight;
        // Queries see a new collider a little late, so it too must be seen twice.
        let is_remarked = before.is_some() != after.is_some();
        if is_remarked || (is_still && !agree(sight, self.mapped, UNMOVED)) {
            self.mapped.iter().chain(&sight).for_each(|it| map.forget(&it.bounds));
            self.mapped = if is_still { sight } else { self.mapped };
        }
    }
}

/// Whether it is a solid that the game moves, and not physics.
fn is_kinematic(graph: &Graph, collider: Handle<Collider>) -> bool {
    let body = graph.try_get_of_type::<RigidBody>(graph[collider].parent());
    !graph[collider].is_sensor()
        && body.is_ok_and(|it| it.body_type() != RigidBodyType::Dynamic && !rig::is_a_character(it))
}
