//! Natural caves: choose sites for caverns, and let a cellular automaton grow them out of noise.

mod automaton;
mod sites;

use super::Layout;
use super::freeform::{self, Digging};
use crate::plan::Plan;
use crate::random::{Streams, System};

pub(super) fn lay_out(plan: &Plan, streams: Streams) -> Layout {
    let mut random = streams.open(System::Layout);
    let caverns = automaton::grow(&sites::scatter(plan, &mut random), plan, &mut random);
    freeform::lay_out(&caverns, Digging::Natural, plan, streams)
}
