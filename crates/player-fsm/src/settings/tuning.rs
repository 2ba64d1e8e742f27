//! Settings, checked once and ready to tick.

use std::sync::Arc;

use float_core::math;
use float_core::{BodySize, FloatingCapsule, Lift};
use ledge_core::{Body, Bulk, Handholds, Reach, Refusal};

use super::moves::TunedMoves;
use super::value::Resolver;
use super::{BodySettings, Settings, resolved};

const SMALLEST_SCALE: f32 = 0.01;
const LARGEST_SCALE: f32 = 100.0;
/// What a weight is divided by to give a mass.
const EARTH_GRAVITY: f32 = 9.81;
/// The share of the body that is under water at most, while it floats.
const DEEPEST_FLOAT_SHARE: f32 = 0.85;

/// [`Settings`] with every value in range and every automatic one worked out. Any number of
/// characters can share one.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    pub(crate) settings: resolved::Settings,
    pub(crate) standing: Posture,
    pub(crate) crouched: Posture,
    pub(crate) reach: Reach,
    pub(crate) lift: Lift,
    moves: Option<Arc<TunedMoves>>,
}

/// One shape of the body, as each core knows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Posture {
    pub capsule: FloatingCapsule,
    pub body: Body,
}

impl Tuning {
    /// Checks `settings`. Each bad one is logged by name and takes the nearest allowed value.
    pub fn new(settings: &Settings) -> Self {
        for error in settings.errors() {
            tracing::warn!("{error}");
        }
        Self::scaled(settings, 1.0)
    }

    /// The same for a character at `scale` times its size: every length, speed and acceleration
    /// grows alike, so it moves as its model does under a magnifying glass.
    ///
    /// A scale may change on every tick, so this logs nothing: ask [`Settings::errors`].
    pub fn scaled(settings: &Settings, scale: f32) -> Self {
        Self::sharing(settings, scale, None)
    }

    /// The same, with what it can take from a `known` one.
    pub(crate) fn sharing(settings: &Settings, scale: f32, known: Option<&Self>) -> Self {
        let scale = if scale.is_nan() { 1.0 } else { scale.clamp(SMALLEST_SCALE, LARGEST_SCALE) };
        let default_height = BodySettings::default().height;
        let mut resolver = Resolver { size: 1.0, scale: 1.0, errors: Vec::new() };
        let size = settings.resolve(&mut resolver).body.height / default_height;
        let moves =
            TunedMoves::new(&settings.moves, size * scale, known.and_then(|it| it.moves.as_ref()));
        let settings = settings.resolve(&mut Resolver { size, scale, errors: Vec::new() });

        let mut body = BodySize::new(settings.body.height, settings.body.radius);
        body.centre_height = Some(settings.body.centre_height);
        body.step_height = Some(settings.body.step_height);
        let standing = Posture::new(body.capsule(), &settings, size * scale);
        let crouched = standing.capsule.lowered_to(settings.crouch.height);
        Self {
            crouched: Posture::new(crouched, &settings, size * scale),
            reach: reach(&standing.body, &settings.hang),
            lift: lift(&settings.lift),
            standing,
            settings,
            moves,
        }
    }

    #[inline]
    pub(crate) fn made_moves(&self) -> Option<&(dyn std::any::Any + Send + Sync)> {
        self.moves.as_ref()?.made.as_deref()
    }

    /// The collider of the standing character.
    pub fn capsule(&self) -> &FloatingCapsule {
        &self.standing.capsule
    }

    /// The standing body, to ask [`Probes`](ledge_core::Probes) what this character would find.
    pub fn body(&self) -> &Body {
        &self.standing.body
    }

    /// What its hands can do.
    pub fn reach(&self) -> &Reach {
        &self.reach
    }

    /// Its lift law.
    pub fn lift(&self) -> &Lift {
        &self.lift
    }

    /// How far below the soles ground is followed.
    pub fn ground_range(&self) -> f32 {
        (self.settings.lift.probe_length - self.standing.capsule.centre).max(self.body().margin())
    }

    /// Its mass in kilograms, which follows from its weight.
    pub fn mass(&self) -> f32 {
        self.settings.contact.weight / EARTH_GRAVITY
    }

    /// Whether `state` is a loose body that is lighter than the character, and so crushes nobody.
    #[inline]
    pub(crate) fn outweighs(&self, state: &ledge_core::ColliderState) -> bool {
        state.mass > 0.0 && state.mass < self.mass()
    }

    /// The walking speed at full input.
    pub fn walk_speed(&self) -> f32 {
        self.settings.walk.speed
    }

    /// The running speed, which is the walking speed for a character that cannot run.
    pub fn run_speed(&self) -> f32 {
        let run = &self.settings.run;
        self.walk_speed() * if run.enabled { run.speed_factor } else { 1.0 }
    }

    /// The speed of a crouched walk.
    pub fn crouch_speed(&self) -> f32 {
        self.walk_speed() * self.settings.crouch.speed_factor
    }

    /// Whether the dash button dashes.
    pub fn dashes(&self) -> bool {
        self.settings.dash.enabled
    }

    /// The acceleration of a fall, outside any volume that changes it.
    pub fn gravity(&self) -> f32 {
        self.settings.air.gravity
    }

    /// The top speed of a swim, in metres per second.
    pub fn swim_speed(&self) -> f32 {
        self.settings.swim.speed
    }

    /// How fast, per second, a swimmer's velocity closes on that of its strokes.
    pub fn swim_drag(&self) -> f32 {
        self.settings.swim.drag
    }

    /// The height of a held jump.
    pub fn jump_height(&self) -> f32 {
        self.settings.jump.height
    }

    /// The height of the soles `seconds` into a held jump.
    pub fn jump_height_at(&self, seconds: f32) -> f32 {
        let speed = self.speed_to_rise(self.settings.jump.height);
        (speed - self.settings.air.gravity * seconds / 2.0) * seconds
    }

    /// How long a held jump on level ground lasts.
    pub fn jump_seconds(&self) -> f32 {
        2.0 * self.speed_to_rise(self.settings.jump.height) / self.settings.air.gravity
    }

    /// The highest lip, above the ground, that one jump can catch.
    pub fn highest_lip(&self) -> f32 {
        self.settings.jump.height + self.body().crown + self.reach.assist
    }

    /// The highest lip, above the water, that a swimmer climbs without a leap. `None` if it cannot swim.
    pub fn highest_bank(&self) -> Option<f32> {
        self.settings.swim.enabled.then_some(self.settings.swim.bank_height)
    }

    /// How far under the surface the soles of a swimmer float. Its head always stays out.
    pub fn floating_depth(&self) -> f32 {
        self.settings.swim.depth.min(DEEPEST_FLOAT_SHARE * self.body().crown)
    }

    /// The crouched body, if a climb may end in it.
    pub fn crawling_body(&self) -> Option<&Body> {
        (self.settings.crawl.enabled && self.settings.crouch.enabled).then_some(&self.crouched.body)
    }

    /// Whether an unmarked loose body of this `bulk` and `mass` is within the limits for a load.
    ///
    /// # Errors
    /// Which limit it is over.
    pub fn can_lift(&self, bulk: &Bulk, mass: f32) -> Result<(), Refusal> {
        let (carry, length) = (&self.settings.carry, 2.0 * bulk.half_extents.max_element());
        if mass > carry.max_mass {
            Err(Refusal::TooHeavy { measured: mass, allowed: carry.max_mass })
        } else if length > carry.max_length {
            Err(Refusal::TooLarge { measured: length, allowed: carry.max_length })
        } else {
            Ok(())
        }
    }

    /// Whether the character takes hold of such handholds.
    pub fn climbs(&self, kind: Handholds) -> bool {
        if kind == Handholds::Pole {
            self.settings.pole.enabled
        } else {
            self.settings.ladder.enabled
        }
    }

    /// The upward speed from which it rises by `height`.
    pub fn speed_to_rise(&self, height: f32) -> f32 {
        (2.0 * self.settings.air.gravity * height).sqrt()
    }

    pub(crate) fn posture(&self, crouched: bool) -> &Posture {
        if crouched { &self.crouched } else { &self.standing }
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::new(&Settings::default())
    }
}

impl Posture {
    fn new(capsule: FloatingCapsule, settings: &resolved::Settings, scale: f32) -> Self {
        let mut body = Body::new(capsule.underside(), capsule.crown(), capsule.radius);
        body.step_height = capsule.step_height;
        // A hair of slack lets a slope built at exactly the limit be walked.
        body.slope_cosine = math::cos((settings.walk.max_slope + 0.05).to_radians());
        body.scale = scale;
        let resolved::LayerSettings { solid, ground, hang, climb } = settings.layers;
        let layers = &mut body.layers;
        (layers.solid, layers.ground, layers.hang, layers.climb) = (solid, ground, hang, climb);
        Self { capsule, body }
    }
}

fn reach(body: &Body, hang: &resolved::HangSettings) -> Reach {
    let mut reach = Reach::of(body);
    reach.distance = hang.reach.max(2.0 * body.margin());
    reach.depth = hang.depth;
    reach.assist = hang.assist;
    reach.hand_spread = hang.hand_spread;
    reach.lip_step = hang.lip_step;
    reach.top_cosine = math::cos((hang.max_top_slope + 0.05).to_radians());
    reach.facing_cosine = math::cos(hang.max_facing_angle.to_radians());
    reach
}

fn lift(lift: &resolved::LiftSettings) -> Lift {
    if lift.use_spring {
        Lift::Spring { frequency: lift.frequency, damping_ratio: lift.damping_ratio }
    } else {
        Lift::Classic { gain: lift.gain }
    }
}
