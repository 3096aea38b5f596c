use std::str::FromStr;

use rlyeh_wording::{Fault, Message, fault};

/// Parses one field, and names it if it is wrong.
pub(crate) fn parse<T: FromStr<Err: Into<Message>>>(field: Message, text: &str) -> Result<T, Fault> {
    text.parse().map_err(|why: T::Err| fault!(BadInput, "input.field", field = field, why = why.into()))
}
