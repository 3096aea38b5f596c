//! A score sheet whose lines and headings import reads, once they are typed in.

use rlyeh_rules::Army;
use rlyeh_wording::{Argument, Language, message};

use crate::draw::escape;

const ROUNDS: u32 = 28;

pub fn sheet(language: Language) -> String {
    let [round, cthulhu, dice] =
        [message!("print.score.round"), message!("army.@"), message!("print.score.dice")].map(|it| it.say(language));
    let armies = Army::ALL.map(|army| format!("<th>{}</th>", Argument::from(army).say(language))).concat();
    let row = |number| format!("<tr><td>{number}</td>{}</tr>\n", "<td></td>".repeat(Army::ALL.len() + 2));
    format!(
        "<div class=\"tags\"><p>{}:</p><p>{}</p></div>\n<table class=\"score\">\n\
         <tr><th>{round}</th>{armies}<th>{cthulhu}</th><th>{dice}</th></tr>\n{}</table>\n<p class=\"help\">{}</p>",
        message!("print.score.rules").say(language),
        message!("print.score.letters").say(language),
        (1..=ROUNDS).map(row).collect::<String>(),
        escape(&message!("print.score.how").say(language))
    )
}
