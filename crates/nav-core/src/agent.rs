//! The kind of character that a map is for.

use glam::{Quat, Vec3};
use ledge_core::{Probes, World};
use player_fsm::{CustomState, MoveSet, Routing, RuleSet, Settings, Tuning};

use crate::{Confines, LinkKind};

/// The side of a cell, for the default body. The whole grid is searched, so a finer one costs more.
const CELL: f32 = 0.5;

/// It counts on this share of its brakes.
const BRAKING_SHARE: f32 = 0.7;

/// A kind of character, as far as its routes go.
#[derive(Clone, Debug, PartialEq)]
pub struct Agent {
    pub(crate) settings: Settings,
    pub(crate) scale: f32,
    pub(crate) tuning: Tuning,
    pub(crate) up: Vec3,
    pub(crate) has_full_hands: bool,
    pub(crate) confines: Confines,
    pub(crate) moves: MoveSet,
    pub(crate) rules: RuleSet,
}

impl Agent {
    /// One with `settings` at `scale`, whose hands are empty and that is free to go anywhere.
    pub fn new(settings: &Settings, scale: f32, up: Vec3) -> Self {
        let tuning = Tuning::scaled(settings, scale);
        Self {
            settings: settings.clone(),
            scale,
            moves: tuning.moves().clone(),
            rules: RuleSet::default(),
            tuning,
            up: up.normalize_or(Vec3::Y),
            has_full_hands: false,
            confines: Confines::Free,
        }
    }

    /// The same one, `holding` something or not.
    #[must_use]
    pub fn holding(self, holding: bool) -> Self {
        Self { has_full_hands: holding, ..self }
    }

    /// The same one with a [load](player_fsm::Character::load), which slows it too.
    #[must_use]
    pub fn laden(mut self) -> Self {
        let Settings { walk, carry, .. } = &mut self.settings;
        (walk.speed, walk.turn_speed) =
            (walk.speed * carry.speed_factor, walk.turn_speed.min(carry.turn_speed));
        Self { tuning: Tuning::scaled(&self.settings, self.scale), ..self.holding(true) }
    }

    /// The same one, held to `confines`.
    #[must_use]
    pub fn confined(self, confines: Confines) -> Self {
        Self { confines, ..self }
    }

    /// The same one with those of a game's `moves` that have [routing](player_fsm::Move::routing), and under the vetoes of its `rules`.
    #[must_use]
    pub fn extended(self, moves: &MoveSet, rules: &RuleSet) -> Self {
        Self { moves: moves.rehearsed(&self.tuning), rules: rules.clone(), ..self }
    }

    /// The name of a kind of link, which for a move of the game's own is that move's.
    pub fn name_of(&self, link_kind: LinkKind) -> &str {
        self.moves
            .routings()
            .find(|it| LinkKind::Custom(it.0) == link_kind)
            .map_or(link_kind.name(), |it| it.1)
    }

    pub(crate) fn routing(&self, state: CustomState) -> Option<&dyn Routing> {
        self.moves.routings().find(|it| it.0 == state).map(|it| it.2)
    }

    /// Which way is up for it.
    pub fn up(&self) -> Vec3 {
        self.up
    }

    /// Its settings, made ready.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// Whether it has the same routes as the `other`.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.up, self.has_full_hands) == (other.up, other.has_full_hands)
            && self.tuning == other.tuning
            && (&self.moves, &self.rules) == (&other.moves, &other.rules)
            && self.confines.are_like(&other.confines, self.up)
    }

    /// How hard it can count on braking on ground with this `grip`, in metres per second squared.
    pub(crate) fn braking(&self, grip: f32) -> f32 {
        let own = self.tuning.walk_speed().max(1.0)
            / self.settings.walk.braking_seconds.max(f32::EPSILON);
        (BRAKING_SHARE * grip * own).min(self.gravity())
    }

    pub(crate) fn probes<'a>(&'a self, world: &'a dyn World) -> Probes<'a> {
        Probes::new(world, self.tuning.body(), self.up)
    }

    /// A length that is written for the default body, for this one.
    pub(crate) fn sized(&self, length: f32) -> f32 {
        length * self.tuning.body().scale
    }

    pub(crate) fn cell(&self) -> f32 {
        self.sized(CELL)
    }

    pub(crate) fn horizontal(&self, vector: Vec3) -> Vec3 {
        vector.reject_from_normalized(self.up)
    }

    /// A level `way` after a `turn`, made level again.
    pub(crate) fn turned(&self, way: Vec3, turn: Quat) -> Vec3 {
        self.horizontal(turn * way).normalize_or(way)
    }

    /// The grid's two level axes.
    pub(crate) fn axes(&self) -> [Vec3; 2] {
        let across = self.horizontal(Vec3::X).normalize_or(Vec3::Z);
        [across, across.cross(self.up)]
    }

    pub(crate) fn gravity(&self) -> f32 {
        self.tuning.gravity()
    }

    pub(crate) fn speed(&self, runs: bool) -> f32 {
        let factor = if runs && self.settings.run.enabled {
            self.settings.run.speed_factor.max(1.0)
        } else {
            1.0
        };
        (self.tuning.walk_speed() * factor).max(f32::EPSILON)
    }

    fn air_moves(&self) -> f32 {
        let Settings { air_jump, spin, .. } = &self.settings;
        f32::from(air_jump.enabled) * air_jump.count as f32
            + f32::from(spin.enabled) * spin.count as f32
    }

    /// No lip is caught that is higher above the ground than this.
    pub(crate) fn highest_reach(&self) -> f32 {
        self.tuning.highest_lip() + self.air_moves().min(4.0) * self.sized(1.3)
    }

    /// How far a leap is worth looking for something to land on.
    pub(crate) fn longest_leap(&self) -> f32 {
        let flight =
            self.speed(true) * self.tuning.jump_seconds() * (1.4 + 0.8 * self.air_moves().min(4.0));
        let aids = 3.0 * f32::from(self.settings.dash.enabled)
            + 25.0 * f32::from(self.settings.glide.enabled);
        (flight + self.sized(aids)).min(self.sized(40.0))
    }
}

/// Eight level ways, from the `first`.
pub(crate) fn all_round(first: Vec3, up: Vec3) -> impl Iterator<Item = Vec3> {
    (0..8u8).map(move |it| {
        glam::Quat::from_axis_angle(up, f32::from(it) * std::f32::consts::FRAC_PI_4) * first
    })
}
