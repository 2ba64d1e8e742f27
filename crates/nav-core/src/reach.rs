//! Everywhere that a character can get to from one place.

use glam::Vec3;
use ledge_core::World;

use crate::follower::Leg;
use crate::forecast::View;
use crate::graph::SpotId;
use crate::map::Map;
use crate::search::Search;

/// All that a character can get to from one place, found a slice at a time and nearest first.
#[derive(Clone, Debug)]
pub struct Reach {
    map: Map,
    start: Vec3,
    range: f32,
    search: Option<Search>,
    is_done: bool,
}

/// A place that was reached.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// Where the soles are. On a platform, that is at its time 0.
    pub feet: Vec3,
    /// Whether it hangs there.
    pub is_hang: bool,
    /// The whole search has found no route from there back to the start.
    pub has_no_way_back: bool,
    id: SpotId,
}

impl Reach {
    /// Starts from a character that stands at `feet`, and goes no further than `range` from there.
    pub fn new(map: Map, feet: Vec3, range: f32) -> Self {
        Self {
            map,
            start: if feet.is_finite() { feet } else { Vec3::ZERO },
            range,
            search: None,
            is_done: false,
        }
    }

    /// Goes on for about `budget` rehearsed ticks, in a world that hides all characters.
    pub fn work(&mut self, world: &mut dyn World, budget: u32) {
        let (graph, mut stage) = self.map.open(world);
        let search = self.search.get_or_insert_with(|| {
            stage.set(View::Later(0.0), self.start, None);
            Search::new(
                graph.find_or_add(stage.agent, stage.site(self.start, None), None),
                None,
                self.range,
            )
        });
        self.is_done = self.is_done || search.work(graph, &mut stage, budget, &[]).is_some();
    }

    /// Whom it is for.
    pub fn agent(&self) -> &crate::Agent {
        &self.map.agent
    }

    /// Whether it has found all that it will.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Whether it stopped at [`Map::MOST_PLACES`], so that there may be more than it has found.
    pub fn is_cut_short(&self) -> bool {
        self.is_done && self.map.places().len() >= Map::MOST_PLACES
    }

    /// What it has found so far.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.search.iter().flat_map(|search| search.reached().map(move |id| (search, id))).map(
            |(search, id)| {
                let site = self.map.graph.spots[id].site;
                Place {
                    feet: site.feet,
                    is_hang: site.facing.is_some(),
                    has_no_way_back: self.is_done && !search.has_way_back(id),
                    id,
                }
            },
        )
    }

    /// The quickest route to one of its own places, a cell at a time.
    pub fn route_to(&self, place: &Place) -> Vec<Leg> {
        let (graph, search) = (&self.map.graph, self.search.as_ref());
        let links = search.map(|it| it.route_to(graph, place.id, None).links).unwrap_or_default();
        links.iter().map(|(_, link)| Leg::new(&link.input_plan, graph.feet(link.to))).collect()
    }
}
