//! The places that have been found, and the links between them.

use std::collections::BTreeMap;

use glam::{IVec3, Vec3};
use ledge_core::Bounds;
use player_fsm::Character;

use crate::agent::Agent;
use crate::recipe::Recipe;
use crate::survey::Task;

pub(crate) type SpotId = usize;

pub(crate) const MOST_SPOTS: usize = 400_000;

/// Where a character can stand, swim or hang.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub feet: Vec3,
    /// The character as it hangs there.
    pub hanging: Option<Box<Character>>,
    pub links: Vec<Link>,
    /// The spots that have, or had, a link to it.
    pub sources: Vec<SpotId>,
    /// What is still to be tried from it, last first.
    pub tasks: Vec<Task>,
    /// Holds all that its rehearsals came near.
    pub extent: Bounds,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub to: SpotId,
    pub recipe: Recipe,
    pub seconds: f32,
}

/// A column of the grid, and for a hang, the nearest of four facings.
type Column = (i32, i32, Option<u8>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub spots: Vec<Spot>,
    /// A hash map would stall a slice each time that it grew.
    columns: BTreeMap<Column, Vec<SpotId>>,
}

pub(crate) fn cell_of(agent: &Agent, feet: Vec3) -> IVec3 {
    let [x, z] = agent.axes();
    (Vec3::new(feet.dot(x), 0.0, feet.dot(z)) / agent.cell()).round().as_ivec3()
}

fn column(agent: &Agent, feet: Vec3, hanging: Option<&Character>) -> Column {
    let (cell, [x, z]) = (cell_of(agent, feet), agent.axes());
    // The quarters begin off the axes and the diagonals, along which walls are built.
    let facing = hanging.map(|it| {
        (it.heading().dot(x).atan2(it.heading().dot(z)) / std::f32::consts::FRAC_PI_2 + 4.3) as u8
            % 4
    });
    (cell.x, cell.z, facing)
}

impl Graph {
    /// The spot that stands for this place, if one is known.
    pub(crate) fn find(
        &self,
        agent: &Agent,
        feet: Vec3,
        hanging: Option<&Character>,
    ) -> Option<SpotId> {
        let slack = if hanging.is_some() {
            agent.sized(0.3)
        } else {
            agent.tuning.body().step_height.max(1.2 * agent.cell())
        };
        let off = |id: &SpotId| (self.spots[*id].feet - feet).dot(agent.up).abs();
        let known = self.columns.get(&column(agent, feet, hanging))?.iter().copied();
        known.filter(|id| off(id) < slack).min_by(|a, b| off(a).total_cmp(&off(b)))
    }

    pub(crate) fn find_or_add(
        &mut self,
        agent: &Agent,
        feet: Vec3,
        hanging: Option<&Character>,
    ) -> SpotId {
        self.find(agent, feet, hanging).unwrap_or_else(|| {
            self.columns.entry(column(agent, feet, hanging)).or_default().push(self.spots.len());
            let (tasks, extent) = (Task::first(hanging.is_some()), Bounds::between(feet, feet));
            self.spots.push(Spot {
                feet,
                hanging: hanging.map(|it| Box::new(*it)),
                links: Vec::new(),
                sources: Vec::new(),
                tasks,
                extent,
            });
            self.spots.len() - 1
        })
    }

    /// Keeps the quicker of two links between the same spots.
    pub(crate) fn link(&mut self, from: SpotId, link: Link) {
        let links = &mut self.spots[from].links;
        match links.iter_mut().find(|known| known.to == link.to) {
            Some(known) if link.seconds < known.seconds => *known = link,
            None if link.to != from => {
                links.push(link);
                let sources = &mut self.spots[link.to].sources;
                if !sources.contains(&from) {
                    sources.push(from);
                }
            }
            _ => {}
        }
    }

    /// Has all that came near `changed` tried again, and finds the places in it afresh.
    pub(crate) fn forget(&mut self, changed: &Bounds) {
        let spots = &mut self.spots;
        for spot in spots.iter_mut().filter(|spot| spot.extent.meets(changed)) {
            (spot.links, spot.tasks) = (Vec::new(), Task::first(spot.hanging.is_some()));
            spot.extent = Bounds::between(spot.feet, spot.feet);
        }
        let is_in =
            |id: &SpotId| changed.contains(&Bounds::between(spots[*id].feet, spots[*id].feet));
        self.columns.values_mut().for_each(|column| column.retain(|id| !is_in(id)));
    }
}
