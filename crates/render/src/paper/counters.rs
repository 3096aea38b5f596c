//! The pieces, as counters to cut out. Each army has a border of its own, so that none needs its colour.

use rlyeh_rules::{Army, Kind, Piece, Position, Temple};
use rlyeh_wording::{Argument, Language, message};

use crate::draw::{CTHULHU_COLOUR, DESTROYER_COLOUR, army_colour, symbol};

/// A counter with no piece on it, 100 units square.
pub fn ground(army: Army) -> String {
    let border = match army {
        Army::South => r#"stroke-width="11""#,
        Army::West => r#"stroke-width="11" stroke-dasharray="21 21" stroke-dashoffset="10.5""#,
        Army::North => r#"stroke-width="1.5""#,
        Army::East => r#"stroke-width="8" stroke-dasharray="0 12" stroke-linecap="round""#,
    };
    format!(r##"<path d="M8 8h84v84H8z" fill="#fff" stroke="#000" {border}/>"##)
}

/// `text` is the piece as in position text, and empty for a blank.
fn counter(text: &str, ground: &str, picture: Option<(&str, &str)>, name: &str) -> String {
    let picture = picture.map(|(id, colour)| symbol(&format!("piece-{id}"), colour, [19, 13, 62])).unwrap_or_default();
    format!(
        "<svg class=\"counter\" data-piece=\"{text}\" viewBox=\"0 0 100 100\">{ground}{picture}\
         <text x=\"50\" y=\"82.5\" font-size=\"10.5\" text-anchor=\"middle\">{name}</text></svg>\n"
    )
}

/// Those that it starts with, one of each kind that a pawn can become, a second such queen, and a blank.
fn army(army: Army, language: Language) -> String {
    let start = Position::four_players();
    let mut kinds: Vec<Kind> = (start.pieces_of(army).into_iter())
        .filter_map(|square| if let Some(Piece::Soldier(_, kind)) = start.piece_at(square) { Some(kind) } else { None })
        .collect();
    kinds.sort_by_key(|kind| kind.index());
    let spares = [Kind::Queen].into_iter().chain(Kind::PROMOTIONS);
    let of_kind = |kind: Kind| {
        let (text, name) = (Piece::Soldier(army, kind).to_string(), Argument::from(kind).say(language));
        counter(&text, &ground(army), Some((&kind.letter().to_string(), army_colour(army))), &name)
    };
    let counters: String = kinds.into_iter().map(of_kind).collect();
    let spares: String = spares.map(of_kind).collect();
    format!(
        "<h2>{} <small>{}</small></h2>\n<div class=\"counters\">\n{counters}{}{spares}</div>\n",
        Argument::from(army).say(language),
        message!("print.spares").say(language),
        counter("", &ground(army), None, "")
    )
}

fn nobodys(language: Language) -> String {
    let ground = r##"<circle cx="50" cy="50" r="47" fill="#fff" stroke="#000" stroke-width="3"/>"##;
    let destroyers = Temple::ALL.map(|temple| {
        let (text, name) = (Piece::Destroyer(temple).to_string(), message!("print.destroyer").say(language));
        counter(&text, ground, Some((&text, DESTROYER_COLOUR)), &name)
    });
    format!(
        "<h2>{} <small>{}</small></h2>\n<div class=\"counters\">\n{}{}</div>\n",
        message!("print.nobodys").say(language),
        message!("print.nobodys.how").say(language),
        counter(&Piece::Cthulhu.to_string(), ground, Some(("cthulhu", CTHULHU_COLOUR)), "Cthulhu"),
        destroyers.concat()
    )
}

/// Either sheet is a whole set for two.
pub fn sheet(armies: [Army; 2], language: Language) -> String {
    armies.map(|it| army(it, language)).concat() + &nobodys(language)
}
