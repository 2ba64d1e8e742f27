//! Keeping the body's space: getting out of what came into it, and ahead of what is coming.

use glam::Vec3;
use ledge_core::{FrameId, Hit, Hits, Mobility, Probes};
use serde::{Deserialize, Serialize};

use super::Tick;
use crate::{Event, ReleaseCause, moves};

/// Walls up to this fast, in metres per second for the default body, are seen coming.
const FASTEST_WALL: f32 = 8.0;
/// An overlap of this share of the radius, that no push mends, is a crush.
const CRUSH_SHARE: f32 = 0.1;
/// In an overlap of this share of the radius, the body is buried.
const BURIED_SHARE: f32 = 0.9;

/// A point on a nearby collider, watched to learn a motion that physics knows nothing of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Neighbour {
    frame: FrameId,
    local: Vec3,
    seen_at: Vec3,
}

impl Neighbour {
    fn watch(probes: &Probes, hit: &Hit) -> Option<Self> {
        let pose = probes.frame(hit.surface.frame)?.pose;
        let local = pose.to_local(hit.point);
        Some(Self { frame: hit.surface.frame, local, seen_at: pose.to_world(local) })
    }

    fn velocity(&self, probes: &Probes, dt: f32) -> Option<Vec3> {
        let velocity = (probes.frame(self.frame)?.pose.to_world(self.local) - self.seen_at) / dt;
        let believable = velocity.length() < 4.0 * FASTEST_WALL * probes.body().scale;
        (believable && velocity != Vec3::ZERO).then_some(velocity)
    }
}

/// How far around the capsule moving things are looked for.
#[inline]
pub(super) fn lookout(probes: &Probes, dt: f32) -> f32 {
    (FASTEST_WALL * probes.body().scale * dt).min(2.0 * probes.body().radius) + probes.body().skin()
}

/// Moves the body out of whatever has come too near. Returns whether anything had.
#[inline]
pub(super) fn get_free(tick: &mut Tick) -> bool {
    let probes = tick.probes.ignoring(tick.parent_body().filter(|_| tick.parent_is_glitching()));
    let skin = tick.skin();
    let mut contacts = probes.contacts(tick.feet, skin);
    // The solver settles light touches with loose bodies, by their masses.
    contacts.retain(|hit| hit.surface.mobility != Mobility::Loose || hit.distance < -2.0 * skin);
    let nearest = contacts.iter().min_by(|a, b| a.distance.total_cmp(&b.distance));
    let Some(nearest) = nearest.filter(|hit| hit.distance < skin / 2.0) else {
        tick.me.crushed &= tick.me.mode.standing().is_some_and(|standing| standing.gap < -skin);
        return tick.parent_is_glitching();
    };
    if tick.me.neighbour.is_none() && Some(nearest.surface.body) != tick.parent_body() {
        tick.me.neighbour = Neighbour::watch(&probes, nearest);
    }

    let radius = probes.body().radius;
    let was_buried = nearest.distance < -BURIED_SHARE * radius;
    let before = tick.feet;
    probes.slide(&mut tick.feet, probes.push_out(&contacts));
    let left = probes.overlap(tick.feet);
    if was_buried {
        if left > 0.0 {
            tick.feet = probes.escape(before).unwrap_or(before);
        }
        relocate(tick);
    } else if left > CRUSH_SHARE * radius {
        tick.crush();
    }
    true
}

fn relocate(tick: &mut Tick) {
    if tick.me.mode.is_on_ledge() {
        tick.me.mode = moves::hang::let_go(tick, ReleaseCause::Lost);
    }
    tick.command.relocate = true;
    tick.emit(Event::Freed);
}

/// Ends the move clear of where moving walls and other characters will be after the step.
#[inline]
pub(super) fn give_way(tick: &mut Tick, start: Vec3, dt: f32) {
    let probes = tick.probes.ignoring(tick.parent_body());
    let last_dt = tick.me.last.map_or(dt, |last| last.dt);
    let watched = tick.me.neighbour.take();
    let measured =
        watched.and_then(|watched| Some((watched.frame, watched.velocity(&probes, last_dt)?)));
    let margin = lookout(&probes, dt);
    // Fixed colliders are only suspected of moving once one has been seen to.
    let mut near = match measured {
        Some(_) => probes.contacts(tick.feet, margin),
        None => probes.movers(tick.feet, margin),
    };
    let is_measured = |hit: &Hit| measured.is_some_and(|(frame, _)| frame == hit.surface.frame);
    let walls =
        near.iter().filter(|hit| hit.surface.mobility == Mobility::Driven || is_measured(hit));
    tick.me.neighbour = match walls.min_by(|a, b| a.distance.total_cmp(&b.distance)) {
        Some(nearest) => Neighbour::watch(&probes, nearest),
        None => watched.filter(|_| measured.is_none() && touched_just_now(tick, start)),
    };
    if near.is_empty() {
        return;
    }

    let own_motion = tick.feet - start;
    for hit in near.iter_mut() {
        hit.distance -= match (hit.surface.mobility, measured) {
            (_, Some((frame, velocity))) if frame == hit.surface.frame => {
                velocity.dot(hit.normal) * dt
            }
            (Mobility::Driven, _) => known_velocity(&probes, hit).dot(hit.normal) * dt,
            // Each of two characters may close only half of the gap between them.
            (Mobility::Character, _) => {
                let closed = (-own_motion.dot(hit.normal)).max(0.0);
                ((hit.distance - tick.skin() + closed) / 2.0).min(closed).max(0.0)
            }
            _ => 0.0,
        };
    }
    make_room(tick, &probes, near);
}

/// Whether the body began this tick against something, which is then worth watching for a tick.
fn touched_just_now(tick: &Tick, start: Vec3) -> bool {
    !tick.probes.contacts(start, 1.5 * tick.skin()).is_empty()
}

fn known_velocity(probes: &Probes, hit: &Hit) -> Vec3 {
    probes.frame(hit.surface.frame).map_or(Vec3::ZERO, |frame| frame.velocity_at(hit.point))
}

fn make_room(tick: &mut Tick, probes: &Probes, mut coming: Hits) {
    coming.retain(|hit| hit.surface.mobility != Mobility::Loose);
    if coming.iter().all(|hit| hit.distance >= tick.skin() * 0.99) {
        return;
    }
    let before = tick.feet;
    tick.probes.slide(&mut tick.feet, probes.push_out(&coming));
    let moved = tick.feet - before;
    let crushing = -CRUSH_SHARE * probes.body().radius;
    if coming.iter().any(|hit| hit.distance + moved.dot(hit.normal) < crushing) {
        tick.crush();
    }
}

impl Tick<'_> {
    /// Whether the parent or something nearby moves. Without that, a tight spot is no squeeze.
    pub(crate) fn is_among_movers(&self) -> bool {
        let dt = self.me.last.map_or(self.dt, |last| last.dt);
        self.carried_velocity() != Vec3::ZERO
            || self.me.neighbour.is_some_and(|near| near.velocity(&self.probes, dt).is_some())
    }

    pub(crate) fn crush(&mut self) {
        if !std::mem::replace(&mut self.me.crushed, true) {
            self.emit(Event::Crushed);
        }
    }
}
