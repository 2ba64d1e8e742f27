//! Every edge of a scene, with what a character can do there.

mod fingerprint;

use std::time::Duration;

pub(crate) use fingerprint::{Bakery, fingerprint, fingerprint_with_scripts};
use fyrox::scene::collider::InteractionGroups;
use fyrox_adapter::engine::world_scale;
use fyrox_adapter::nav_core::ledges::LedgeSurvey;
pub use fyrox_adapter::nav_core::ledges::{Approach, Climber, Piece, Stop, Verdict};
use fyrox_adapter::{Settings, scenery_of, triangles_of};

use crate::prelude::*;

/// The character that a map is made for.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub(crate) climber: Climber,
    body: Handle<Node>,
    /// Its collision and solver groups. The world reads them itself; a change must restart the map.
    groups: Option<[InteractionGroups; 2]>,
}

impl Subject {
    /// The character on `body`, or one with the default settings if there is none.
    pub fn of(graph: &Graph, body: Handle<Node>) -> Self {
        let Ok(character) = graph.try_get_script_of::<Character>(body) else {
            return Self {
                climber: Climber::new(&Settings::default(), 1.0, Vec3::Y),
                body: Handle::NONE,
                groups: None,
            };
        };
        let (scale, collider) =
            (world_scale(graph, body).y.abs(), character.find_collider(graph, body).ok());
        Self {
            climber: Climber::new(&character.effective_settings(), scale, (*character.up).into()),
            body,
            groups: collider.map(|it| [graph[it].collision_groups(), graph[it].solver_groups()]),
        }
    }
}

/// The colliders under `root` that physics has, other than characters'.
fn colliders(
    graph: &Graph,
    root: Handle<Node>,
) -> impl Iterator<Item = (Handle<Collider>, &Collider)> {
    let is_scenery =
        |body: &RigidBody| !body.has_script::<Character>() && !body.has_script::<FloatingBody>();
    let all = descendants(graph, root)
        .filter_map(|(handle, node)| Some((handle.transmute(), node.component_ref::<Collider>()?)));
    all.filter(move |(_, collider)| {
        collider.is_globally_enabled()
            && graph.try_get_of_type(collider.parent()).is_ok_and(is_scenery)
    })
}

/// A map that is worked out a slice at a time: first the edges of every collider, then their verdicts.
#[derive(Debug)]
pub struct LedgeMap {
    subject: Subject,
    /// Those that have yet to be read.
    colliders: Vec<Handle<Collider>>,
    all_colliders: usize,
    survey: LedgeSurvey,
}

impl LedgeMap {
    /// How long the editor works on a map in one update. It may update twice for one frame.
    pub const SLICE: Duration = Duration::from_millis(12);

    /// Starts a map of what is under `root`. Physics must have seen those nodes for two steps.
    pub fn new(graph: &Graph, root: Handle<Node>, subject: Subject) -> Self {
        let solids = colliders(graph, root).filter(|(_, collider)| !collider.is_sensor());
        let colliders = Vec::from_iter(solids.map(|(handle, _)| handle));
        Self {
            survey: LedgeSurvey::new(subject.climber.clone()),
            subject,
            all_colliders: colliders.len(),
            colliders,
        }
    }

    /// Works for as long as `has_time` allows. It is asked after every few hundred microseconds.
    pub fn work(&mut self, graph: &Graph, mut has_time: impl FnMut() -> bool) {
        while !self.is_done() {
            match self.colliders.pop_if(|_| !self.survey.is_reading()) {
                Some(collider) => self.survey.add(triangles_of(graph, collider)),
                None => self.survey.work(&mut scenery_of(graph, self.subject.body)),
            }
            if !has_time() {
                break;
            }
        }
    }

    /// Whether every edge has been judged.
    pub fn is_done(&self) -> bool {
        self.colliders.is_empty() && self.survey.is_done()
    }

    /// How far it has got, from 0 to 1.
    pub fn progress(&self) -> f32 {
        const READING_SHARE: f32 = 0.1;
        let share = |[done, all]: [usize; 2]| if all == 0 { 1.0 } else { done as f32 / all as f32 };
        if self.survey.is_reading() || !self.colliders.is_empty() {
            READING_SHARE * share([self.all_colliders - self.colliders.len(), self.all_colliders])
        } else {
            READING_SHARE + (1.0 - READING_SHARE) * share(self.survey.progress())
        }
    }

    /// The pieces judged so far.
    pub fn pieces(&self) -> &[Piece] {
        self.survey.pieces()
    }

    /// The places found so far at which a shimmy cannot go on.
    pub fn stops(&self) -> &[Stop] {
        self.survey.stops()
    }

    /// The character that it is for.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }
}
