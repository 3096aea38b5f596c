//! The tracker alone, with no board around it.

mod costs;
mod magnets;
mod mending;
mod order;
mod switches;
mod table;
mod tidying;
