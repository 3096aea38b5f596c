//! Internal to rlyeh. Every route, once, for the daemon and the browser alike. `docs/api.md` describes each.
//!
//! [`ROUTES`] says who may call each. Handlers only translate: a request into a command or a [`Job`], and the outcome
//! into JSON. What differs between the places where a host runs is a [`Platform`].

mod access;
mod advice;
mod analysis;
mod backup;
mod board;
mod bring_up;
mod call;
mod companion;
mod dice;
mod download;
mod field;
mod game;
mod job;
mod layout;
mod library;
mod notes;
mod pairing;
mod reader;
mod references;
mod review;
mod routes;
mod seats;
mod study;
#[cfg(test)]
mod typescript;
mod virtual_board;

pub use access::{Access, Caller};
pub use call::{Ability, Answer, Asker, Call, Host, OwnRoute, Platform, Worked, json, no_such_route, refusal};
pub use dice::throw_command;
pub use job::Job;
pub use pairing::{DeviceView, PairingView};
pub use reader::Reader;
pub use routes::{ROUTES, Route, router};
pub use seats::{InvitationView, InvitationsView};
