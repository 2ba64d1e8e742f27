//! The questions, and what must hold of each answer.

use std::fmt::Debug;

use glam::{Vec3, Vec3Swizzles, vec3};

use super::TOLERANCE;
use super::oracle::{Oracle, to_segment};
use super::{Fixture, Purpose};
use crate::{Bounds, Capsule, ColliderId, Filter, Hit, World};

const QUESTIONS: u16 = 150;
/// How far from the origin, along each axis, a query starts at most.
const SPREAD: f32 = 2.5;
const RANGE: f32 = 3.0;
const MARGIN: f32 = 0.6;
/// How deep a capsule is sunk into a surface, to ask about what it already touches.
const SUNK: f32 = 0.02;
/// No back end is likely to use this id.
const UNKNOWN_COLLIDER: ColliderId = ColliderId(0x7654_3210_7654_3210);

/// The broken promise, and the evidence.
type Checked = Result<(), (&'static str, String)>;

fn require(holds: bool, promise: &'static str, evidence: impl Debug) -> Checked {
    if holds { Ok(()) } else { Err((promise, format!("{evidence:?}"))) }
}

/// A capsule, or with no radius a ray, and where it goes.
#[derive(Clone, Copy, Debug)]
struct Query {
    capsule: Capsule,
    direction: Vec3,
    layers: u32,
}

impl Query {
    /// Multiples of irrational steps spread evenly, and are the same on every machine.
    fn numbered(number: u16) -> Self {
        let spread = |steps: Vec3| (steps * f32::from(number)).fract() * 2.0 - 1.0;
        let start = spread(vec3(0.819_172, 0.671_044, 0.549_700)) * SPREAD;
        let aim = spread(vec3(0.414_214, 0.732_051, 0.236_068)) - start;
        // Level and upright casts are most of a character's, and are where engines cut corners.
        let direction = [aim, aim.with_y(0.0), aim, aim * Vec3::Y][usize::from(number % 4)];
        let axis = [Vec3::ZERO, Vec3::Y * 0.75, aim.zxy().normalize_or(Vec3::X) * 0.5]
            [usize::from(number % 3)];
        Self {
            capsule: Capsule {
                spine: [start, start + axis],
                radius: if number % 5 < 2 { 0.05 } else { 0.3 },
            },
            direction: direction.normalize_or(Vec3::NEG_Y),
            layers: if number % 7 < 2 { 0b01 } else { u32::MAX },
        }
    }

    fn as_ray(self) -> Self {
        Self { capsule: Capsule::sphere(self.capsule.spine[0], 0.0), ..self }
    }

    fn cast(&self, world: &dyn World) -> Option<Hit> {
        let (Self { capsule, direction, .. }, filter) = (*self, Filter::solids(self.layers));
        if capsule.radius == 0.0 {
            world.cast_ray(capsule.spine[0], direction, RANGE, &filter)
        } else {
            world.cast_capsule(capsule, direction, RANGE, &filter)
        }
    }

    fn contacts(&self, world: &dyn World) -> Vec<Hit> {
        let mut hits = Vec::new();
        world.contacts(self.capsule, MARGIN, &Filter::solids(self.layers), &mut |hit| {
            hits.push(hit)
        });
        hits
    }

    fn answers(&self, world: &dyn World) -> (Option<Hit>, Option<Hit>, Vec<Hit>) {
        (self.as_ray().cast(world), self.cast(world), self.contacts(world))
    }
}

pub(super) struct Examiner<'a> {
    pub fixtures: &'a [Fixture],
}

impl<'a> Examiner<'a> {
    pub(super) fn examine(&self, world: &mut dyn World) -> Checked {
        let state = world.collider_state(UNKNOWN_COLLIDER);
        require(state.is_none(), "an unknown collider must have no state", state)?;
        for query in (1..=QUESTIONS).map(Query::numbered) {
            let solids = self.oracle(Purpose::Solid, query.layers);
            self.check_cast(world, &solids, &query.as_ray())?;
            self.check_cast(world, &solids, &query)?;
            self.check_contacts(&solids, &query, &query.contacts(world))?;
            self.check_sensors(world, &query)?;
            self.check_focus(world, &query)?;
        }
        Ok(())
    }

    fn oracle(&self, purpose: Purpose, layers: u32) -> Oracle<'a> {
        Oracle::of(
            self.fixtures.iter().filter(|it| it.purpose == purpose && it.layers & layers != 0),
        )
    }

    fn check_cast(&self, world: &dyn World, solids: &Oracle, query: &Query) -> Checked {
        let (Query { capsule, direction, .. }, slack) = (*query, TOLERANCE);
        let (hit, gap) = (query.cast(world), solids.gap(capsule));
        let distance = hit.map_or(f32::INFINITY, |hit| hit.distance);
        if gap < 2.0 * slack {
            let is_buried_ray = capsule.radius == 0.0 && gap < -slack;
            let promise = "a ray that starts inside a solid must hit it at distance 0";
            return require(!is_buried_ray || distance == 0.0, promise, (query, hit));
        }
        // A cast that grazes an edge may hit or miss, so it is bracketed by casts beside it.
        let (a, b) = direction.any_orthonormal_pair();
        let beside =
            |side: Vec3| solids.travel(capsule.moved(side * slack), direction, RANGE - slack);
        let latest = [a, b, -a, -b].map(beside).into_iter().fold(0.0, f32::max) + slack;
        let earliest = solids.travel(capsule.inflated(slack), direction, RANGE + slack);
        require(
            (earliest..=latest).contains(&distance) && hit.is_none_or(|hit| hit.distance <= RANGE),
            "a cast must stop at the first solid that its filter accepts, within its range",
            (query, hit, earliest..=latest),
        )?;
        let Some(hit) = hit else { return Ok(()) };
        self.check_touch(solids, capsule.moved(direction * distance), &hit, query)?;
        self.check_surface(world, &hit)?;
        self.check_sunk(world, query, &hit)
    }

    /// Checks the point and the normal of a `hit` that `capsule` just touches.
    fn check_touch(&self, solids: &Oracle, capsule: Capsule, hit: &Hit, query: &Query) -> Checked {
        let is_on_surface = solids.distance(hit.point).abs() <= TOLERANCE;
        require(is_on_surface, "a hit's point must be on the surface", (query, hit))?;
        let is_right = if capsule.radius == 0.0 {
            hit.normal.dot(query.direction) <= 0.0
                && solids.leads_away(hit.point, hit.normal, TOLERANCE)
        } else {
            let centre = hit.point + hit.normal * capsule.radius;
            to_segment(centre, capsule.spine[0], capsule.spine[1]) <= 3.0 * TOLERANCE
        };
        let promise = "a hit's normal must have length 1 and lead out of the surface, to the spine";
        require(is_right && (hit.normal.length() - 1.0).abs() < 0.005, promise, (query, hit))
    }

    fn check_surface(&self, world: &dyn World, hit: &Hit) -> Checked {
        let is_there =
            |it: &&Fixture| Oracle::of([*it].into_iter()).distance(hit.point).abs() <= TOLERANCE;
        let has_layers =
            self.fixtures.iter().filter(is_there).any(|it| it.layers == hit.surface.layers);
        require(has_layers, "a hit must carry its collider's layers", hit)?;
        let state = world.collider_state(hit.surface.collider);
        let is_still = state
            .is_some_and(|it| it.usable().is_some() && it.velocity_at(hit.point) == Vec3::ZERO);
        require(is_still, "a fixed collider that was hit must have a state, at rest", (hit, state))
    }

    /// Pushes a capsule a little way into what it `hit`, and casts it in and out.
    fn check_sunk(&self, world: &dyn World, query: &Query, hit: &Hit) -> Checked {
        let depth = SUNK.max(3.0 * TOLERANCE);
        if query.capsule.radius <= 2.0 * depth {
            return Ok(());
        }
        let capsule = query.capsule.moved(query.direction * hit.distance - hit.normal * depth);
        let cast = |direction| {
            world.cast_capsule(capsule, direction, depth / 4.0, &Filter::solids(query.layers))
        };
        let (inward, outward) = (cast(-hit.normal), cast(hit.normal));
        let promise = "what a capsule already touches must stop a move into it, at distance 0";
        require(
            inward.is_some_and(|hit| hit.distance == 0.0),
            promise,
            (capsule, -hit.normal, inward),
        )?;
        let promise = "what a capsule already touches must not stop a move away from it";
        require(
            outward.is_none_or(|other| other.normal.dot(hit.normal) < 0.0),
            promise,
            (capsule, hit.normal, outward),
        )
    }

    fn check_contacts(&self, oracle: &Oracle, query: &Query, hits: &[Hit]) -> Checked {
        let (Query { capsule, .. }, slack) = (*query, TOLERANCE);
        let nearest = hits.iter().min_by(|a, b| a.distance.total_cmp(&b.distance));
        let (gap, found) = (oracle.gap(capsule), nearest.map_or(MARGIN, |hit| hit.distance));
        // Once the spine is inside, engines measure the depth in ways of their own.
        if gap < slack - capsule.radius {
            let promise =
                "a capsule whose spine is in a solid must overlap it by its radius or more";
            return require(found < 2.0 * slack - capsule.radius, promise, (query, nearest));
        }
        require(
            (found - gap.min(MARGIN)).abs() <= slack
                && hits.iter().all(|hit| hit.distance <= MARGIN + slack),
            "contacts must give the gap to the nearest surface, and none beyond the margin",
            (query, hits, gap),
        )?;
        nearest.map_or(Ok(()), |hit| {
            self.check_touch(oracle, capsule.inflated(hit.distance), hit, query)
        })
    }

    /// A back end need not tell of sensors, but what it tells must be right.
    fn check_sensors(&self, world: &dyn World, query: &Query) -> Checked {
        let mut hits = Vec::new();
        world.sensors(query.capsule, MARGIN, &mut |hit| hits.push(hit));
        if hits.is_empty() {
            return Ok(());
        }
        self.check_contacts(&self.oracle(Purpose::Sensor, u32::MAX), query, &hits).map_err(
            |(_, evidence)| ("`sensors` must measure the sensors, and nothing else", evidence),
        )
    }

    fn check_focus(&self, world: &mut dyn World, query: &Query) -> Checked {
        let core = query.capsule.bounds();
        world.focus(core.moved(Vec3::Y * 1000.0));
        let unfocused = query.answers(world);
        for margin in [0.2, 1.0, RANGE + 1.0] {
            world.focus(core.inflated(margin));
            let focused = query.answers(world);
            require(
                focused == unfocused,
                "a focus must change no answer",
                (query, &unfocused, &focused),
            )?;
            world.open_space(core).map_or(Ok(()), |open| self.check_open(&open))?;
        }
        Ok(())
    }

    /// Looks at the box's corners, edges, faces and middle.
    fn check_open(&self, open: &Bounds) -> Checked {
        let (solids, size) = (self.oracle(Purpose::Solid, u32::MAX), open.max() - open.min());
        let share =
            |number: u8| Vec3::from([number % 3, number / 3 % 3, number / 9].map(f32::from)) / 2.0;
        let to_side = |point: Vec3| (point - open.min()).min(open.max() - point).min_element();
        let mut points = (0..27).map(|number| open.min() + size * share(number));
        let taken = points.find(|&point| solids.distance(point) < to_side(point) - TOLERANCE);
        require(taken.is_none(), "open space must hold no solid", (open, taken))
    }
}
