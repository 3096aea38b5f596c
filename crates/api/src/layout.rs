//! What never changes: the board's shape, the corner buttons, the legend, the levels and the house rules.

use rlyeh_game::Level;
use rlyeh_protocol::{Light, Meaning, Palette, Site, Tint};
use rlyeh_render::{CTHULHU_COLOUR, DESTROYER_COLOUR, RUIN_COLOUR, army_colour};
use rlyeh_rules::{Army, HouseRules, Kind, Square, Temple};
use rlyeh_table::view::{LightView, VERSION};
use rlyeh_wiring::Button;
use serde::Serialize;

use crate::call::{Ability, Answer, Call, json};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Layout"))]
pub(crate) struct LayoutView {
    version: u32,
    release: &'static str,
    abilities: Vec<Ability>,
    squares: Vec<String>,
    pillars: Vec<String>,
    temples: Vec<String>,
    centre: String,
    buttons: Vec<CornerButton>,
    promotions: Vec<char>,
    levels: Vec<&'static str>,
    house_rules: Vec<OfferedRule>,
    colours: Colours,
    legend: Vec<LightView>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CornerButton {
    site: String,
    army: char,
    button: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OfferedRule {
    name: &'static str,
    /// If it takes a number, the greatest.
    most: Option<u32>,
}

/// Those of the pieces in every drawing.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Colours {
    armies: [&'static str; 4],
    cthulhu: &'static str,
    destroyer: &'static str,
    ruin: &'static str,
}

fn names(squares: impl Iterator<Item = Square>) -> Vec<String> {
    squares.map(|square| square.to_string()).collect()
}

pub(crate) async fn layout(call: Call) -> Answer {
    json(LayoutView::of(call.platform.abilities()))
}

impl LayoutView {
    fn of(abilities: Vec<Ability>) -> Self {
        let corner = |army: Army| {
            Button::ALL.map(|button| CornerButton {
                site: Site::of_button(army, button).to_string(),
                army: army.letter(),
                button: format!("{button:?}").to_lowercase(),
            })
        };
        let example = |&meaning: &Meaning| {
            let tint = match meaning {
                Meaning::Odds => Tint::heat(7),
                Meaning::Put => Tint::GO,
                Meaning::Held | Meaning::LastMove | Meaning::Ended | Meaning::Lamp => Army::South.into(),
                _ => Tint::USUAL,
            };
            LightView::of(Light::tinted(meaning, tint), Palette::Standard)
        };
        Self {
            version: VERSION,
            release: env!("CARGO_PKG_VERSION"),
            abilities,
            squares: names(Square::all()),
            pillars: names(Square::all().filter(|square| square.is_pillar())),
            temples: names(Temple::ALL.into_iter().map(Temple::square)),
            centre: Square::CENTRE.to_string(),
            buttons: Army::ALL.into_iter().flat_map(corner).collect(),
            promotions: Kind::PROMOTIONS.map(Kind::letter).into(),
            levels: Level::ALL.map(Level::name).into(),
            house_rules: HouseRules::ALL.iter().map(|rule| OfferedRule { name: rule.name, most: rule.most }).collect(),
            colours: Colours {
                armies: Army::ALL.map(army_colour),
                cthulhu: CTHULHU_COLOUR,
                destroyer: DESTROYER_COLOUR,
                ruin: RUIN_COLOUR,
            },
            legend: Meaning::ALL[1..].iter().map(example).collect(),
        }
    }
}
