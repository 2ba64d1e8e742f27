//! Set-up mistakes in a scene, in plain words, with a cure where one is clear.

mod baked;
mod fix;
mod parkour;
mod props;
mod scale;
mod scripts;
mod shapes;

pub use fix::Fix;

use crate::prelude::*;

/// One mistake.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The node that has it.
    pub node: Handle<Node>,
    /// What is wrong, and what to do.
    pub message: String,
    /// The cure.
    pub fix: Option<Fix>,
}

/// The findings so far, and the node being looked at.
#[derive(Default)]
struct Report {
    findings: Vec<Finding>,
    node: Handle<Node>,
}

impl Report {
    fn add(&mut self, message: impl ToString, fix: Option<Fix>) {
        self.findings.push(Finding { node: self.node, message: message.to_string(), fix });
    }
}

/// Checks everything under `root`.
pub fn findings(graph: &Graph, root: Handle<Node>) -> Vec<Finding> {
    let mut report = Report::default();
    for (handle, node) in descendants(graph, root) {
        report.node = handle;
        scripts::check(&mut report, graph, node);
        props::check(&mut report, graph, node);
        parkour::check(&mut report, graph, node);
        shapes::check(&mut report, graph, node);
    }
    report.findings
}
