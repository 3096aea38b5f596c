use rlyeh_rules::HouseRules;
use serde::{Deserialize, Serialize};

/// A house rule that is on, as the views give it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ChosenRule {
    pub(crate) name: String,
    pub(crate) number: Option<u32>,
}

impl ChosenRule {
    pub fn list(rules: HouseRules) -> Vec<Self> {
        rules.chosen().map(|(name, number)| Self { name: name.to_owned(), number }).collect()
    }
}
