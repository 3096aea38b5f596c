//! What each oddity costs a reading. Four points stand for a factor of e in likelihood.
//!
//! The numbers are data. `costs.txt` has a row for each [`Term`], and the example `fit` of rlyeh-people writes it.

#[cfg(feature = "study")]
pub(crate) mod account;
mod table;
mod term;

pub(crate) use table::{Bill, Cost};
pub use table::{Costs, CostsError, Item};
pub use term::Term;
