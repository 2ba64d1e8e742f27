//! Taking the grid's zigzags out of a route.

use glam::Vec3;

use crate::agent::Agent;
use crate::forecast::View;
use crate::graph::{Graph, Link, SpotId, cell_of};
use crate::input_plan::InputPlan;
use crate::link_kind::LinkKind;
use crate::rehearsal::{Ending, Stage};
use crate::site::Site;

/// The most links that one straight walk replaces.
const LONGEST: usize = 32;
/// Where the map shows a clear line for this many links, nothing is rehearsed to cut closer to a wall.
const LONG_ENOUGH: usize = 4;
/// A follower cuts its corners, so a shortcut must work this far to each side, for the default body.
const LEEWAY: f32 = 0.12;

/// Links, each with the spot that it leaves.
type Links = [(SpotId, Link)];

/// The work on one route, a rehearsal at a time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shortcuts {
    /// How many of the links are as straight as they get.
    done: usize,
    /// How many of the next ones a straight walk is known to replace, and known not to.
    known: Option<[usize; 2]>,
}

/// What the map shows of a straight line.
struct Line {
    /// The ends of each part that comes by a wall or an edge, or is not known.
    doubts: Vec<[Vec3; 2]>,
    is_charted: bool,
}

impl Shortcuts {
    pub(crate) fn are_taken(&self, links: &Links) -> bool {
        self.done >= links.len()
    }

    /// Takes one step of a search by halves for the longest straight walk.
    pub(crate) fn work(
        &mut self,
        links: &mut Vec<(SpotId, Link)>,
        graph: &mut Graph,
        stage: &mut Stage,
    ) {
        let walks = walks(&links[self.done..], graph);
        stage.ticks += 4;
        let [mut good, mut bad] =
            self.known.unwrap_or_else(|| first_guess(walks, graph, stage.agent));
        if good + 1 < bad {
            let count = if self.known.is_none() { bad - 1 } else { good.midpoint(bad) };
            *if works(&walks[..count], graph, stage) { &mut good } else { &mut bad } = count;
            self.known = Some([good, bad]);
            return;
        }
        if good > 1 {
            let walk = (walks[0].0, joined(&walks[..good], stage.agent));
            links.splice(self.done..self.done + good, [walk]);
        }
        *self = Self { done: self.done + 1, known: None };
    }
}

/// The walks on one base that `links` begin with.
fn walks<'a>(links: &'a Links, graph: &Graph) -> &'a Links {
    let Site { base, slip, .. } = graph.spots[links[0].0].site;
    let is_plain = |link: &Link| {
        link.input_plan.link_kind == LinkKind::Walk
            && !link.input_plan.is_timed
            && graph.spots[link.to].site.base == base
            && graph.spots[link.to].site.slip == slip
    };
    &links[..links.iter().take(LONGEST).take_while(|it| is_plain(&it.1)).count()]
}

/// How many `walks` the map alone shows one to replace, and the fewest that are not worth a rehearsal.
fn first_guess(walks: &Links, graph: &Graph, agent: &Agent) -> [usize; 2] {
    let in_line = walks
        .iter()
        .take_while(|it| it.1.input_plan.way.dot(walks[0].1.input_plan.way) > 0.9999)
        .count();
    let ([mut good, mut bad], mut is_charted) = ([in_line.max(1), walks.len() + 1], true);
    while good + 1 < bad {
        let count = if bad > walks.len() { walks.len() } else { good.midpoint(bad) };
        let line = line(&walks[..count], graph, agent);
        is_charted &= line.is_charted;
        *if line.doubts.is_empty() { &mut good } else { &mut bad } = count;
    }
    [good, if is_charted && good >= LONG_ENOUGH { bad } else { walks.len() + 1 }]
}

fn line(walks: &Links, graph: &Graph, agent: &Agent) -> Line {
    let (mut site, last) = (graph.spots[walks[0].0].site, walks[walks.len() - 1].1);
    let (start, offset) = (site.feet, agent.horizontal(last.input_plan.aim - site.feet));
    let (mut cell, last_cell) = (cell_of(agent, start), cell_of(agent, last.input_plan.aim));
    let steps = (2.0 * offset.length() / agent.cell()).ceil();
    let mut line = Line { doubts: Vec::new(), is_charted: true };
    let (mut open_place, mut is_in_doubt) = (start, false);
    for place in (1..=steps as u16).map(|step| start + offset * f32::from(step) / steps) {
        if std::mem::replace(&mut cell, cell_of(agent, place)) == cell {
            continue;
        }
        let at_height_of = |site: Site| place + agent.up * (site.feet - place).dot(agent.up);
        let Some(id) = graph.find(agent, &Site { feet: at_height_of(site), ..site }) else { break };
        if cell == last_cell {
            if id == last.to && !is_in_doubt {
                return line;
            }
            break;
        }
        let spot = &graph.spots[id];
        (site, line.is_charted) = (spot.site, line.is_charted && spot.jobs.is_empty());
        if spot.is_open {
            line.doubts.extend(is_in_doubt.then(|| [open_place, at_height_of(site)]));
            open_place = at_height_of(site);
        }
        is_in_doubt = !spot.is_open;
    }
    line.doubts.push([open_place, last.input_plan.aim]);
    line
}

/// One walk in place of several.
fn joined(walks: &Links, agent: &Agent) -> Link {
    let (first, last) = (walks[0].1.input_plan, walks[walks.len() - 1].1);
    Link {
        input_plan: InputPlan {
            decks: first.decks,
            ..InputPlan::new(LinkKind::Walk, first.take_off, last.input_plan.aim, agent)
        },
        seconds: walks.iter().map(|it| it.1.seconds).sum(),
        ..last
    }
}

/// Whether one walk gets where several do, and about as soon.
fn works(walks: &Links, graph: &mut Graph, stage: &mut Stage) -> bool {
    let (agent, site, walk) =
        (stage.agent, graph.spots[walks[0].0].site, joined(walks, stage.agent));
    // A rehearsal of one cell tells little of a slow floor, such as a conveyor.
    let slack = 0.3 + 0.25 * walks.iter().filter(|it| !it.1.is_brisk(agent)).count() as f32;
    let seconds_a_metre =
        1.1 * walk.seconds / walk.input_plan.take_off.distance(walk.input_plan.aim);
    let mut rehearse = |graph: &Graph| {
        stage.set(View::of(site.deck()), site.feet, site.deck());
        if is_walled(&walk.input_plan, stage) {
            return false;
        }
        let aside = agent.up.cross(walk.input_plan.way) * agent.sized(LEEWAY);
        let doubts = line(walks, graph, agent).doubts;
        doubts.into_iter().flat_map(|ends| [(ends, -aside), (ends, aside)]).all(|(ends, aside)| {
            let [from, to] = ends.map(|mut place| {
                stage.probes().slide_horizontally(&mut place, aside);
                place
            });
            let (_, outcome) = stage.stride(LinkKind::Walk, from, to);
            outcome.ending == Ending::Done
                && outcome.actor.feet.distance(to) < agent.cell()
                && outcome.seconds < seconds_a_metre * from.distance(to) + slack
        })
    };
    // The last link of a route ends at the goal, which is no spot that an answer could be kept under.
    match walks[walks.len() - 1].0 == walk.to {
        true => rehearse(graph),
        false => graph.is_shortcut([walks[0].0, walk.to], rehearse),
    }
}

/// Whether a wall is plainly in the way of a `walk`, which spares its rehearsal.
fn is_walled(walk: &InputPlan, stage: &Stage) -> bool {
    let (agent, body) = (stage.agent, stage.agent.tuning.body());
    let (way, length) = (walk.aim - walk.take_off).normalize_and_length();
    let (waist, aside) = (walk.take_off + agent.up * body.crown / 2.0, agent.up.cross(walk.way));
    [-0.5, 0.5].into_iter().any(|share| {
        let hit = stage.probes().solid_ray(waist + aside * share * body.radius, way, length);
        hit.is_some_and(|it| it.normal.dot(agent.up) < body.slope_cosine)
    })
}
