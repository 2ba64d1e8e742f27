//! A suite that holds a back end to the promises of [`World`].
//!
//! Build each case's fixtures in your engine, and hand it the world that a character would get.
//! Its answers are compared with plain geometry, which owes nothing to any physics engine.
//!
//! ```
//! # use ledge_core::{World, conformance};
//! # fn run<W: World>(build_scene: impl Fn(&[conformance::Fixture]) -> W) -> Result<(), conformance::Violation> {
//! for case in conformance::cases() {
//!     case.check(&mut build_scene(case.fixtures()))?;
//! }
//! # Ok(())
//! # }
//! ```
//!
//! Skip the cases whose shapes your engine lacks.

mod checks;
mod fixture;
mod oracle;
mod scenes;

use checks::Examiner;
pub use fixture::{Fixture, Purpose, Shape};

use crate::World;

/// How far off an answer may be, in metres: a fifth of the gap that a body keeps from solids.
const TOLERANCE: f32 = 0.002;

/// One small scene, and the questions that are asked of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    name: &'static str,
    fixtures: Vec<Fixture>,
}

/// A promise that a back end broke.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in the case \"{case}\", {promise}: {evidence}")]
#[non_exhaustive]
pub struct Violation {
    /// The name of the case.
    pub case: &'static str,
    /// What must hold.
    pub promise: &'static str,
    /// The query, its answer and the right one.
    pub evidence: String,
}

/// Every case. They are the same on each call, and later versions may add more.
pub fn cases() -> Vec<Case> {
    let case = |(name, fixtures)| Case { name, fixtures };
    scenes::all().into_iter().map(case).collect()
}

impl Case {
    /// What it is about.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The colliders to build. None of them moves.
    pub fn fixtures(&self) -> &[Fixture] {
        &self.fixtures
    }

    /// Puts about 2,500 queries to a `world` that holds the fixtures and nothing else.
    ///
    /// # Errors
    /// The first promise that it breaks.
    pub fn check(&self, world: &mut dyn World) -> Result<(), Violation> {
        let outcome = Examiner { fixtures: &self.fixtures }.examine(world);
        outcome.map_err(|(promise, evidence)| Violation { case: self.name, promise, evidence })
    }
}
