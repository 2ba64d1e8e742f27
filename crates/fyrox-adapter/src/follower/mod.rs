//! A character that finds its own way.

mod atlas;

mod scene_map;

mod update;

use atlas::{Atlas, Shared};
use fyrox::script::ScriptMessagePayload;

use ledge_core::Bounds;

use nav_core::{Budget, Errands, Leg, News};
pub use scene_map::SceneMap;

use crate::prelude::*;
use crate::report::Once;

/// Takes a character to a node or a point, or round a patrol, by whatever moves it has switched on.
/// It only writes the character's input. Put it on the character's body.
///
/// A point from [`Follower::go_to`] comes first, then the target, the player and the patrol.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6c0f3b9e-52d4-4e17-a8b3-91d7e04c2f65")]
#[visit(optional)]
#[non_exhaustive]
pub struct Follower {
    /// The node to keep up with.
    pub target: InheritableVariable<Handle<Node>>,
    /// Without a target, it keeps up with the first character that has a Player Input.
    pub follows_player: InheritableVariable<bool>,
    /// It stops this far from what it keeps up with (m).
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub distance: InheritableVariable<f32>,
    /// Left behind with no route, or after a fall, it appears just behind what it keeps up with.
    pub catches_up: InheritableVariable<bool>,
    /// Points in the world to go round, for ever.
    pub patrol: InheritableVariable<Vec<Vector3<f32>>>,
    /// How long it waits at each (s).
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub pause_seconds: InheritableVariable<f32>,
    /// It runs where it could walk.
    pub runs: InheritableVariable<bool>,
    /// How far from itself it looks for a route (m). To find that there is none takes all that area.
    #[reflect(min_value = 1.0, max_value = 100000.0, step = 5.0)]
    pub range: InheritableVariable<f32>,
    /// How many ticks all followers of the scene may rehearse in one update. The largest of theirs counts.
    #[reflect(min_value = 1.0, step = 50.0)]
    pub budget: InheritableVariable<u32>,
    #[reflect(hidden)]
    goal: Option<Vector3<f32>>,
    #[reflect(hidden)]
    next_stop: u32,
    /// Whether the input is its own, which it must clear when it has no more to do.
    #[reflect(hidden)]
    is_steering: bool,
    /// What is left of its wait at a stop.
    #[reflect(hidden)]
    pause: f32,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Live,
}

/// What is not saved.
#[derive(Clone, Debug, Default)]
struct Live {
    pilot: nav_core::Follower,
    atlas: Option<Shared<Atlas>>,
    budget: Option<Shared<Budget>>,
    errands: Errands,
    player: Handle<Node>,
    news: Option<News>,
    fault: Once,
}

/// A message from a [`Follower`] to its own node, when it has arrived or has found no way.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct FollowerNews {
    /// Which.
    pub news: News,
}

impl Default for Follower {
    fn default() -> Self {
        Self {
            target: Handle::NONE.into(),
            follows_player: false.into(),
            distance: 2.0.into(),
            catches_up: false.into(),
            patrol: Vec::new().into(),
            pause_seconds: 1.0.into(),
            runs: false.into(),
            range: 50.0.into(),
            budget: 300.into(),
            goal: None,
            next_stop: 0,
            is_steering: false,
            pause: 0.0,
            live: Live::default(),
        }
    }
}

impl Follower {
    /// One that keeps up with the player, wherever that goes.
    pub fn companion() -> Self {
        Self {
            follows_player: true.into(),
            catches_up: true.into(),
            runs: true.into(),
            range: 20.0.into(),
            ..Self::default()
        }
    }

    /// Sends it to the place for its soles. Once it is there, or as near as it gets, it goes back to
    /// its target or its patrol.
    pub fn go_to(&mut self, goal: Vec3) {
        self.goal = goal.is_finite().then_some(goal.into());
        self.live.errands.begin_again();
    }

    /// Forgets the place that it was sent to.
    pub fn stop(&mut self) {
        self.goal = None;
    }

    /// Whether a search is under way.
    pub fn is_planning(&self) -> bool {
        self.live.pilot.is_planning()
    }

    /// What is left of its route.
    pub fn route(&self) -> impl Iterator<Item = Leg> {
        self.live.pilot.route()
    }

    /// What its latest update had to tell.
    pub fn latest_news(&self) -> Option<News> {
        self.live.news
    }

    /// Tells all followers that a part of the scene has `changed` in a way that they do not see for
    /// themselves: a mesh that keeps its bounds, a collision group or a Surface Marker.
    pub fn forget(graph: &Graph, changed: &Bounds) {
        for atlas in atlases(graph) {
            atlas.open().scene.map.forget(changed);
        }
    }
}

fn others(graph: &Graph) -> impl Iterator<Item = &Live> {
    graph.linear_iter().filter_map(|node| Some(&node.try_get_script::<Follower>()?.live))
}

fn atlases(graph: &Graph) -> impl Iterator<Item = &Shared<Atlas>> {
    others(graph).filter_map(|it| it.atlas.as_ref())
}
