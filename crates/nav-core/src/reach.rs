//! Everywhere that a character can get to from one place.

use glam::Vec3;
use ledge_core::World;

use crate::follower::Leg;
use crate::graph::SpotId;
use crate::map::Map;
use crate::search::Search;

/// All that a character can get to from one place, found a slice at a time and nearest first.
#[derive(Clone, Debug)]
pub struct Reach {
    map: Map,
    search: Search,
    is_done: bool,
}

/// A place that was reached.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// Where the soles are.
    pub feet: Vec3,
    /// Whether it hangs there.
    pub is_hang: bool,
    /// The whole search has found no route from there back to the start.
    pub has_no_way_back: bool,
    id: SpotId,
}

impl Reach {
    /// Starts from a character that stands at `feet`, and goes no further than `range` from there.
    pub fn new(mut map: Map, feet: Vec3, range: f32) -> Self {
        let start = map.graph.find_or_add(
            &map.agent,
            if feet.is_finite() { feet } else { Vec3::ZERO },
            None,
        );
        Self { map, search: Search::new(start, None, range), is_done: false }
    }

    /// Goes on for about `budget` rehearsed ticks, in a world that hides all characters.
    pub fn work(&mut self, world: &mut dyn World, budget: u32) {
        let (graph, mut stage) = self.map.open(world);
        self.is_done = self.is_done || self.search.work(graph, &mut stage, budget, &[]).is_some();
    }

    /// Whether it has found all that it will.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// What it has found so far.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.search.reached().map(|id| {
            let spot = &self.map.graph.spots[id];
            Place {
                feet: spot.feet,
                is_hang: spot.hanging.is_some(),
                has_no_way_back: self.is_done && !self.search.has_way_back(id),
                id,
            }
        })
    }

    /// The quickest route to one of its own places, a cell at a time.
    pub fn route_to(&self, place: &Place) -> Vec<Leg> {
        let (graph, is_own) = (&self.map.graph, self.search.reached().any(|id| id == place.id));
        let links =
            if is_own { self.search.route_to(graph, place.id, None).links } else { Vec::new() };
        links
            .iter()
            .map(|(_, link)| Leg { deed: link.recipe.name(), end: graph.spots[link.to].feet })
            .collect()
    }
}
