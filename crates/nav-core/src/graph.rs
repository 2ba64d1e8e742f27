//! The places that have been found, and the links between them.

use std::collections::BTreeMap;

use glam::{IVec3, Vec3};
use ledge_core::Bounds;
use player_fsm::Character;

use crate::agent::Agent;
use crate::input_plan::InputPlan;
use crate::job::{Job, When};
use crate::link_kind::LinkKind;
use crate::platform::Deck;
use crate::site::Site;
use crate::usage::Usage;

pub(crate) type SpotId = usize;

pub(crate) const MOST_SPOTS: usize = 400_000;
const MOST_SHORTCUTS: usize = 100_000;

/// Where a character can stand, swim or hang.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub site: Site,
    /// The character as it hangs there, unless that is on a platform.
    pub hanging: Option<Box<Character>>,
    pub links: Vec<Link>,
    /// The spots that have, or had, a link to it.
    pub sources: Vec<SpotId>,
    /// What is still to be tried from it, last first.
    pub jobs: Vec<Job>,
    /// All is known of it, and it is a plain walk to each cell round it.
    pub is_open: bool,
    /// Holds all that its rehearsals came near.
    pub extent: Bounds,
    pub usage: Usage,
}

impl Spot {
    /// Has all be tried from it again.
    fn reopen(&mut self) {
        (self.links, self.jobs, self.extent) =
            (Vec::new(), Job::first(&self.site), Bounds::at(self.site.feet));
        (self.is_open, self.usage) = Default::default();
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub to: SpotId,
    pub input_plan: InputPlan,
    pub seconds: f32,
    /// When it was proved, if it works only at some times.
    pub when: Option<When>,
}

impl Link {
    /// Whether it is a walk at full speed.
    pub(crate) fn is_brisk(&self, agent: &Agent) -> bool {
        self.input_plan.link_kind == LinkKind::Walk
            && self.seconds * agent.speed(false)
                < 1.05 * self.input_plan.take_off.distance(self.input_plan.aim)
    }
}

/// A column of the grid, and for a hang, the nearest of four facings.
type Column = (i32, i32, Option<u8>, Deck);

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub spots: Vec<Spot>,
    /// That of all spots.
    pub usage: Usage,
    /// A hash map would stall a slice each time that it grew.
    columns: BTreeMap<Column, Vec<SpotId>>,
    /// Whether a straight walk works between two spots, where that has been rehearsed.
    shortcuts: BTreeMap<[SpotId; 2], bool>,
}

pub(crate) fn cell_of(agent: &Agent, feet: Vec3) -> IVec3 {
    let [x, z] = agent.axes();
    (Vec3::new(feet.dot(x), 0.0, feet.dot(z)) / agent.cell()).round().as_ivec3()
}

fn column(agent: &Agent, site: &Site) -> Column {
    let (cell, [x, z]) = (cell_of(agent, site.feet), agent.axes());
    // The quarters begin off the axes and the diagonals, along which walls are built.
    let facing = site
        .facing
        .map(|it| (it.dot(x).atan2(it.dot(z)) / std::f32::consts::FRAC_PI_2 + 4.3) as u8 % 4);
    (cell.x, cell.z, facing, site.deck())
}

impl Graph {
    pub(crate) fn feet(&self, id: SpotId) -> Vec3 {
        self.spots[id].site.feet
    }

    /// The spot that stands for this site, if one is known.
    pub(crate) fn find(&self, agent: &Agent, site: &Site) -> Option<SpotId> {
        let slack = if site.facing.is_some() {
            agent.sized(0.3)
        } else {
            agent.tuning.body().step_height.max(1.2 * agent.cell())
        };
        let off = |id: &SpotId| (self.feet(*id) - site.feet).dot(agent.up).abs();
        let known = self.columns.get(&column(agent, site))?.iter().copied();
        known.filter(|id| off(id) < slack).min_by(|a, b| off(a).total_cmp(&off(b)))
    }

    pub(crate) fn find_or_add(
        &mut self,
        agent: &Agent,
        site: Site,
        hanging: Option<&Character>,
    ) -> SpotId {
        self.find(agent, &site).unwrap_or_else(|| {
            self.columns.entry(column(agent, &site)).or_default().push(self.spots.len());
            self.spots.push(Spot {
                site,
                hanging: hanging.filter(|_| site.deck().is_none()).map(|it| Box::new(*it)),
                links: Vec::new(),
                sources: Vec::new(),
                jobs: Job::first(&site),
                extent: Bounds::at(site.feet),
                is_open: false,
                usage: Usage::default(),
            });
            self.spots.len() - 1
        })
    }

    /// Whether a straight walk works between two spots, as was found before or else as `rehearse` finds.
    pub(crate) fn is_shortcut(
        &mut self,
        ends: [SpotId; 2],
        rehearse: impl FnOnce(&Self) -> bool,
    ) -> bool {
        if self.shortcuts.len() > MOST_SHORTCUTS {
            self.shortcuts.pop_first();
        }
        if let Some(&known) = self.shortcuts.get(&ends) {
            return known;
        }
        let works = rehearse(self);
        self.shortcuts.insert(ends, works);
        works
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

    /// Has all that went through any of `changed` tried again.
    pub(crate) fn forget_usage(&mut self, changed: Usage) {
        if self.usage.meets(changed) {
            self.spots.iter_mut().filter(|it| it.usage.meets(changed)).for_each(Spot::reopen);
        }
    }

    /// Has all that came near `changed` tried again, and finds the places in it afresh. Returns whether
    /// there was any such thing.
    pub(crate) fn forget(&mut self, agent: &Agent, changed: &Bounds) -> bool {
        let (mut has_forgotten, reach) = (false, agent.up * 1.2 * agent.tuning.body().crown);
        for (id, spot) in self.spots.iter_mut().enumerate().filter(|it| it.1.extent.meets(changed))
        {
            let site = spot.site;
            spot.reopen();
            if changed.meets(&spot.extent.swept(reach)) {
                self.columns.entry(column(agent, &site)).or_default().retain(|&other| other != id);
            }
            has_forgotten = true;
        }
        if has_forgotten {
            self.shortcuts.clear();
        }
        has_forgotten
    }
}
