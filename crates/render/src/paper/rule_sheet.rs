//! The rules on one sheet.

use rlyeh_wording::{Language, Message, message};

use super::tiles::roll_of;
use crate::book::{captioned, figure, new_things};
use crate::draw::escape;

fn dice_table(language: Language) -> String {
    let row = |heading: Message, cell: &dyn Fn(u8, String) -> String| {
        let cells: String =
            (2..=12).map(|sum| format!("<td>{}</td>", cell(sum, roll_of(sum).square().to_string()))).collect();
        format!("<tr><th>{}</th>{cells}</tr>\n", heading.say(language))
    };
    format!(
        "<table class=\"dice\">\n{}{}{}</table>\n",
        row(message!("print.dice.sum"), &|sum, _| sum.to_string()),
        row(message!("print.dice.rank"), &|_, square| square[1..].to_owned()),
        // The author's table has a misprint for 10.
        row(message!("print.dice.file"), &|sum, square| square[..1].to_owned() + if sum == 10 { "†" } else { "" }),
    )
}

pub fn sheet(language: Language) -> String {
    let paragraph = |(name, how): (Message, Message)| {
        format!("<p><b>{}.</b> {}</p>\n", name.say(language), escape(&how.say(language)))
    };
    let more = [
        ("meal", message!("print.meal"), message!("print.meal.how")),
        ("promotion", message!("print.promotion"), message!("print.promotion.how")),
        ("castling", message!("print.castling"), message!("print.castling.how")),
        ("en-passant", message!("print.en-passant"), message!("print.en-passant.how")),
    ];
    let figures = new_things().into_iter().chain(more);
    let figures =
        figures.map(|(id, name, how)| captioned(&figure(id).expect("the book has this figure"), name, how, language));
    let rest = [
        (message!("print.details"), message!("print.details.how")),
        (message!("print.falling"), message!("print.falling.how")),
        (message!("print.draws"), message!("print.draws.how")),
    ];
    format!(
        "<div class=\"rules\">\n{}<div class=\"figures\">\n{}</div>\n{}{}<p>{}</p>\n</div>",
        paragraph((message!("card.start"), message!("print.round.how"))),
        figures.collect::<String>(),
        dice_table(language),
        rest.map(paragraph).concat(),
        message!("print.rulings").say(language)
    )
}
