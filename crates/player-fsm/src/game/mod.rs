//! What a game adds to a character: moves, vetoes and changes of input.

mod move_set;
mod packing;
mod referee;
mod renaming;
mod rule_set;

mod rules;
mod running;
mod tunable;

pub(crate) use move_set::Member;
pub use move_set::{MoveSet, Order, UnknownMove};

pub(crate) use referee::LentRules;
pub use rule_set::{RuleSet, Vetoes};
pub use rules::Rules;
pub(crate) use running::Running;
