//! What was found for one place, as text and as JSON.

use fyrox_adapter::nav_core;
use serde::Serialize;

use crate::prelude::*;

#[derive(Serialize)]
pub(super) struct Finding {
    pub name: String,
    pub place: [f32; 3],
    pub reachable: bool,
    /// Why not.
    pub reason: Option<String>,
    /// What must be done before the route is open.
    pub needs: Vec<String>,
    /// If it is not reachable, this leads as near as there is a way back from.
    pub route: Vec<Leg>,
}

#[derive(Serialize)]
pub(super) struct Leg {
    #[serde(rename = "deed")]
    link_kind: String,
    /// It first waits for a platform.
    waits: bool,
    pub end: [f32; 3],
}

impl Leg {
    pub(super) fn new(leg: nav_core::Leg, agent: &nav_core::Agent) -> Self {
        Self {
            link_kind: agent.name_of(leg.link_kind).to_owned(),
            waits: leg.waits,
            end: leg.end.into(),
        }
    }
}

impl Finding {
    /// Where its route ends, if it has one.
    pub(super) fn end(&self) -> Option<Vec3> {
        self.route.last().map(|leg| leg.end.into())
    }
}

impl std::fmt::Display for Finding {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} at {:.1}: ", self.name, Vec3::from(self.place))?;
        if let Some(reason) = &self.reason {
            write!(formatter, "{reason}")?;
            return self
                .end()
                .map_or(Ok(()), |end| write!(formatter, "; it gets as near as {end:.1}"));
        }
        let mut words = Vec::from_iter(
            self.route
                .iter()
                .flat_map(|leg| leg.waits.then_some("wait").into_iter().chain([&*leg.link_kind])),
        );
        words.dedup();
        match self.needs.is_empty() {
            true => write!(formatter, "reachable by {}", words.join(", ")),
            false => write!(
                formatter,
                "reachable once {}, by {}",
                self.needs.join(" and "),
                words.join(", ")
            ),
        }
    }
}
