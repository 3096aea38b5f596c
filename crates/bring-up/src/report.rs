//! Where a bring-up stands, and at its end the report that is saved. `docs/bring-up.md` describes the format.

use std::collections::BTreeMap;

use rlyeh_protocol::Site;
use serde::Serialize;

use crate::edges::Measure;
use crate::finding::Finding;
use crate::step::Request;
use crate::stories::Recording;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StepView {
    pub number: usize,
    pub of: usize,
    #[serde(flatten)]
    pub request: Request,
    pub seen: Vec<String>,
    /// If the step is asked for again, the squares that were not as it asked.
    pub unmet: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Go,
    Change,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TrialView {
    /// `None` until the end.
    pub verdict: Option<Verdict>,
    pub reach_mm: BTreeMap<String, Option<u8>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Results {
    pub findings: Vec<Finding>,
    pub switches: BTreeMap<String, Measure>,
    /// How often edges were lost on the way, so that a step may have been misjudged.
    pub gaps: u32,
    pub traces: Vec<Recording>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    pub format: &'static str,
    pub version: u32,
    pub release: &'static str,
    pub firmware: String,
    pub tiles: Vec<&'static str>,
    pub trial: Option<TrialView>,
    /// `None` once all are done.
    pub step: Option<StepView>,
    #[serde(flatten)]
    pub results: Results,
}

impl Results {
    pub(crate) fn add(&mut self, found: impl IntoIterator<Item = Finding>) {
        for finding in found {
            if !self.findings.iter().any(|earlier| finding.repeats(earlier)) {
                self.findings.push(finding);
            }
        }
    }

    pub(crate) fn keep(&mut self, measured: &[(Site, Measure)]) {
        self.switches.extend(measured.iter().map(|(site, measure)| (site.to_string(), *measure)));
    }
}
