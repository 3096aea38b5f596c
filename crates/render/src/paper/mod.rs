//! The set to print at home: one HTML document, each of whose sheets fits both A4 and Letter.

mod counters;
mod rule_sheet;
mod score_sheet;
mod tiles;

use rlyeh_rules::{Army, Position};
use rlyeh_wording::{Language, Message, message};

use crate::book::captioned;
use crate::draw::{Diagram, PIECE_SPRITE, escape};

fn first_sheet(language: Language) -> String {
    let say = |message: Message| escape(&message.say(language));
    let steps = [
        message!("print.step.print", side = tiles::SQUARE_MM as u32),
        message!("print.step.board"),
        message!("print.step.pieces"),
        message!("print.step.play"),
    ];
    let start = |position, name, how| captioned(&Diagram::after(position, None), name, how, language);
    format!(
        "<ol>{}</ol>\n<div class=\"plan\">{}<p class=\"ruler\">{}</p></div>\n<h2>{}</h2>\n<div class=\"starts\">{}{}</div>",
        steps.map(|step| format!("<li>{}</li>", say(step))).concat(),
        tiles::plan(),
        say(message!("print.ruler")),
        say(message!("print.start")),
        start(Position::four_players(), message!("print.start.four"), message!("print.start.four.how")),
        start(Position::two_players(), message!("print.start.two"), message!("print.start.two.how")),
    )
}

/// A whole HTML document, with its own page breaks.
pub fn paper_set_html(language: Language) -> String {
    let mut sheets = vec![(message!("print.title"), first_sheet(language))];
    sheets.extend(tiles::sheets(language));
    for [one, other] in [[Army::South, Army::North], [Army::West, Army::East]] {
        sheets.push((message!("print.pieces", one = one, other = other), counters::sheet([one, other], language)));
    }
    sheets.push((message!("nav.rules"), rule_sheet::sheet(language)));
    sheets.push((message!("print.score"), score_sheet::sheet(language)));

    let (count, credit) = (sheets.len(), message!("print.credit").say(language));
    let framed = (1..).zip(sheets).map(|(number, (title, body)): (usize, _)| {
        format!(
            "<section class=\"sheet\">\n<h1>{} <i lang=\"es\">Los 4 Ejércitos del R'Lyeh</i></h1>\n{body}\n\
             <footer><span>{credit}</span><span>{number}/{count}</span></footer>\n</section>\n",
            title.say(language)
        )
    });
    format!(
        include_str!("../../assets/print.html"),
        language = language.code(),
        title = message!("print.title").say(language),
        style = include_str!("../../assets/print.css"),
        sprite = PIECE_SPRITE,
        sheets = framed.collect::<String>(),
    )
}
