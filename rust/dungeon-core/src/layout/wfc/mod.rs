//! Overlapping wave function collapse: floor in which every small square is one from a sample.

mod blocks;
mod patterns;
mod rules;
mod wave;
mod zoom;

use super::Layout;
use super::freeform::{self, Digging};
use crate::grid::Mask;
use crate::plan::Plan;
use crate::random::{Streams, System};
use crate::settings::{Algorithm, Settings, SettingsError, WfcStyle, read_sample};
use patterns::Patterns;
use rules::Rules;
use zoom::Zoom;

/// What is learned from the sample.
pub(crate) struct Model {
    rules: Rules,
    zoom: Zoom,
}

impl Model {
    /// None for other algorithms.
    pub fn learn(settings: &Settings) -> Result<Option<Self>, SettingsError> {
        if settings.algorithm != Algorithm::Wfc {
            return Ok(None);
        }
        let sample =
            read_sample(&settings.wfc_sample.0)?.unwrap_or_else(|| built_in(settings.wfc_style));
        let rules = Rules::new(Patterns::collect(&sample, settings)?);
        Ok(Some(Self { rules, zoom: Zoom::to_fit(&sample, settings) }))
    }
}

pub(super) fn lay_out(plan: &Plan, streams: Streams) -> Layout {
    let Model { rules, zoom } = plan.wfc.as_deref().expect("the plan of wfc has a model");
    let interior = plan.interior();
    let size = zoom.cells_that_fit(interior);
    let floor = blocks::collapse(rules, size, &mut streams.open(System::Layout));
    freeform::lay_out(&zoom.apply(&floor, plan.bounds, interior), Digging::Straight, plan, streams)
}

fn built_in(style: WfcStyle) -> Mask {
    let text = match style {
        WfcStyle::Halls => include_str!("samples/halls.txt"),
        WfcStyle::Keep => include_str!("samples/keep.txt"),
        WfcStyle::Catacombs => include_str!("samples/catacombs.txt"),
        WfcStyle::Temple => include_str!("samples/temple.txt"),
        WfcStyle::Maze => include_str!("samples/maze.txt"),
        WfcStyle::Warren => include_str!("samples/warren.txt"),
    };
    read_sample(text).ok().flatten().expect("the built-in samples are valid")
}
