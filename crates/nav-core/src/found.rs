//! What a search ends with, and taking the grid's zigzags out of that.

use glam::Vec3;

use crate::deed::Deed;
use crate::graph::{Graph, Link, SpotId};
use crate::recipe::Recipe;
use crate::rehearsal::{Ending, Stage};

/// The most links that one straight walk replaces.
const LONGEST_SHORTCUT: usize = 32;
/// A follower cuts its corners, so a shortcut must work this far to each side, for the default body.
const LEEWAY: f32 = 0.12;

/// Why a follower cannot get to its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoWay {
    /// That is no proof that a player could not.
    #[error("no route was found")]
    NotFound,
    /// See [`Map::MOST_PLACES`](crate::Map::MOST_PLACES).
    #[error("the map has reached its limit of {} places", crate::graph::MOST_SPOTS)]
    MapIsFull,
    /// The routes that were found did not work.
    #[error("it has failed too often on the way")]
    Stuck,
}

#[derive(Clone, Debug)]
pub(crate) struct Found {
    /// Each with the spot that it leaves.
    pub links: Vec<(SpotId, Link)>,
    pub no_way: Option<NoWay>,
    /// How many of the links are as straight as they get.
    straightened: usize,
    /// How many of the next ones a straight walk is known to replace, and known not to.
    replaces: usize,
    too_many: Option<usize>,
}

impl Found {
    pub(crate) fn new(links: Vec<(SpotId, Link)>, no_way: Option<NoWay>) -> Self {
        Self { links, no_way, straightened: 0, replaces: 1, too_many: None }
    }

    pub(crate) fn is_straight(&self) -> bool {
        self.straightened >= self.links.len()
    }

    /// Takes one step of a search by halves for the longest straight walk.
    pub(crate) fn straighten(&mut self, graph: &Graph, stage: &mut Stage) {
        let first = self.straightened;
        let walks = || {
            self.links[first..]
                .iter()
                .take(LONGEST_SHORTCUT)
                .take_while(|it| it.1.recipe.deed == Deed::Walk)
                .count()
        };
        let count = self.too_many.map_or_else(walks, |too_many| too_many.midpoint(self.replaces));
        if count > self.replaces {
            match works(&self.joined(graph, stage, count), stage) {
                true => self.replaces = count,
                false => self.too_many = Some(count),
            }
            return;
        }
        if self.replaces > 1 {
            let joined = (self.links[first].0, self.joined(graph, stage, self.replaces));
            self.links.splice(first..first + self.replaces, [joined]);
        }
        (self.straightened, self.replaces, self.too_many) = (first + 1, 1, None);
    }

    /// One walk in place of the next `count`.
    fn joined(&self, graph: &Graph, stage: &Stage, count: usize) -> Link {
        let walks = &self.links[self.straightened..][..count];
        let (start, last) = (graph.spots[walks[0].0].feet, walks[count - 1].1);
        Link {
            recipe: Recipe::new(Deed::Walk, start, last.recipe.aim, stage.agent),
            seconds: walks.iter().map(|it| it.1.seconds).sum(),
            ..last
        }
    }
}

fn works(walk: &Link, stage: &mut Stage) -> bool {
    let agent = stage.agent;
    [-LEEWAY, LEEWAY].into_iter().all(|aside| {
        let [from, to] = [walk.recipe.take_off, walk.recipe.aim].map(|mut place: Vec3| {
            agent
                .probes(stage.world)
                .slide_level(&mut place, agent.up.cross(walk.recipe.way) * agent.sized(aside));
            place
        });
        let (_, outcome) = stage.stride(Deed::Walk, from, to);
        outcome.ending == Ending::Done
            && outcome.feet.distance(to) < agent.cell()
            && outcome.seconds < 1.1 * walk.seconds + 0.3
    })
}
