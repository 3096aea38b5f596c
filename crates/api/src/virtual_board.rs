use std::collections::BTreeMap;

use rlyeh_host::{Gesture, HostCommand};
use rlyeh_protocol::Site;
use rlyeh_rules::Square;
use rlyeh_table::view::hex_colour;
use rlyeh_wording::{fault, message};
use serde::Deserialize;

use crate::call::{Answer, Call, json, parse};
use crate::game::promotion;

#[derive(Deserialize)]
struct Switch {
    square: Option<String>,
    /// In place of a square. It may be a corner's button too.
    site: Option<String>,
    closed: bool,
}

pub(crate) async fn switch(mut call: Call) -> Answer {
    let Switch { square, site, closed } = call.json().await?;
    let site = match (square, site.unwrap_or_default()) {
        (Some(square), _) => parse::<Square>(message!("input.the-square"), &square)?.into(),
        (None, name) => Site::from_name(&name).ok_or_else(|| fault!(BadInput, "input.site", text = name))?,
    };
    call.submit(HostCommand::SetSwitch { site, closed }).await
}

pub(crate) async fn leds(call: Call) -> Answer {
    let frame = call.look(|host| host.virtual_board().map(|board| board.leds().clone())).await??;
    let lit = Square::all().map(|square| (square, frame.at(square.into()))).filter(|&(_, colour)| colour != [0; 3]);
    json(lit.map(|(square, colour)| (square.to_string(), hex_colour(colour))).collect::<BTreeMap<_, _>>())
}

#[derive(Deserialize)]
struct Place {
    square: String,
    promotion: Option<String>,
}

pub(crate) async fn lift(mut call: Call) -> Answer {
    let place: Place = call.json().await?;
    call.submit(HostCommand::Hands(Gesture::Lift(parse(message!("input.the-square"), &place.square)?))).await
}

pub(crate) async fn set_down(mut call: Call) -> Answer {
    let place: Place = call.json().await?;
    let promotion = place.promotion.as_deref().map(promotion).transpose()?;
    call.submit(HostCommand::Hands(Gesture::SetDown {
        to: parse(message!("input.the-square"), &place.square)?,
        promotion,
    }))
    .await
}

pub(crate) async fn tidy(call: Call) -> Answer {
    call.submit(HostCommand::Hands(Gesture::Tidy)).await
}

#[derive(Deserialize)]
struct Press {
    site: String,
    #[serde(default)]
    long: bool,
}

pub(crate) async fn press(mut call: Call) -> Answer {
    let press: Press = call.json().await?;
    let site = Site::from_name(&press.site).filter(|site| site.button().is_some());
    let site = site.ok_or_else(|| fault!(BadInput, "input.button"))?;
    call.submit(HostCommand::Hands(if press.long { Gesture::Hold(site) } else { Gesture::Press(site) })).await
}
