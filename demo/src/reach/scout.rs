//! Searching a level for its player, who stays at the start.

use std::io::{self, IsTerminal};

use fyrox_adapter::engine::Headless;
use fyrox_adapter::nav_core::{self, Map, News};
use fyrox_adapter::player_fsm::{self, Moment, Tuning};
use fyrox_adapter::{FyroxWorld, SceneMap, scenery_of};

use super::finding::{Finding, Leg};
use crate::prelude::*;

pub(super) const DT: f32 = 1.0 / 60.0;
/// The ticks that are rehearsed between two reports of progress.
const SLICE: u32 = 20_000;
/// The ticks in which a change comes to rest, and the map hears of it.
const SETTLING_TICKS: u32 = 120;

pub(super) struct Scout {
    pub game: Headless,
    pub can_pick_up: bool,
    body: Handle<Node>,
    start: Vec3,
    scene: SceneMap,
    detour: f32,
}

impl Scout {
    pub(super) fn new(game: Headless, body: Handle<Node>, detour: f32) -> Option<Self> {
        let graph = game.graph();
        let can_pick_up =
            graph.try_get_script_of::<Character>(body).ok()?.effective_settings().carry.enabled;
        let (start, scene) = (world_position(graph, body), SceneMap::new(graph, body)?);
        Some(Self { game, can_pick_up, body, start, scene, detour })
    }

    pub(super) fn tuning(&self) -> &Tuning {
        self.scene.map.agent().tuning()
    }

    /// Lets the level run after a change.
    pub(super) fn settle(&mut self) {
        for _ in 0..SETTLING_TICKS {
            self.game.step(DT);
            self.scene.update(self.game.graph(), DT);
        }
    }

    pub(super) fn search(&mut self, name: &str, place: Vec3) -> Finding {
        let mut world = scenery_of(self.game.graph(), self.body);
        search(&mut self.scene.map, &mut world, name, [self.start, place], self.detour)
    }

    /// Whether a load can be carried between two `places`.
    pub(super) fn can_carry(&self, name: &str, places: [Vec3; 2]) -> bool {
        let mut world = scenery_of(self.game.graph(), self.body);
        let mut map = self.scene.map.clone();
        map.retune(map.agent().clone().laden());
        search(&mut map, &mut world, name, places, self.detour).reachable
    }
}

fn search(
    map: &mut Map,
    world: &mut FyroxWorld,
    name: &str,
    [feet, place]: [Vec3; 2],
    detour: f32,
) -> Finding {
    let (mut standing, mut pilot) =
        (player_fsm::Character::default(), nav_core::Follower::default());
    standing.tick(
        &Moment::new(feet, Vec3::ZERO, map.agent().up(), DT),
        &Input::default(),
        map.agent().tuning(),
        world,
    );
    // No time passes in a search.
    map.expect_change(false);
    pilot.range = feet.distance(place) + detour;
    pilot.go_to(place);
    loop {
        pilot.plan(map, world, &standing, feet, SLICE);
        show_progress(
            pilot.is_planning().then(|| format!("{name}: {} places so far", map.places().len())),
        );
        if !pilot.is_planning() {
            break;
        }
    }
    let reason = match pilot.take_news() {
        Some(News::NoWay(why)) => Some(why.to_string()),
        _ => None,
    };
    let route = Vec::from_iter(pilot.route().map(|leg| Leg::new(leg, map.agent())));
    let reachable = reason.is_none() && !route.is_empty();
    Finding {
        name: name.to_owned(),
        place: place.into(),
        reachable,
        reason,
        needs: Vec::new(),
        route,
    }
}

/// Replaces the last report, for a person who is watching.
fn show_progress(report: Option<String>) {
    if io::stderr().is_terminal() {
        eprint!("\r{:79}\r", report.unwrap_or_default());
    }
}
