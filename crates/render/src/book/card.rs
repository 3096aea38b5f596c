//! A seat's card, which prints on the two sides of a sheet of A4 or Letter: what is new, and the lights and buttons.

use rlyeh_protocol::{Light, Meaning, Tint};
use rlyeh_rules::{Army, Position};
use rlyeh_wording::{Argument, Language, Message, message};

use super::figures::figure;
use crate::draw::{Diagram, PIECE_SPRITE, army_colour, escape};

/// What a chess player has to learn: each a figure of the book, its name and a sentence.
pub fn new_things() -> [(&'static str, Message, Message); 5] {
    [
        ("mage", message!("card.mage"), message!("card.mage.how")),
        ("sectarian", message!("card.sectarian"), message!("card.sectarian.how")),
        ("castigator", message!("card.castigator"), message!("card.castigator.how")),
        ("destroyer", message!("card.temple"), message!("card.temple.how")),
        ("landings", message!("army.@"), message!("card.cthulhu.how")),
    ]
}

/// A `<figure>`, for a page that holds the sprite.
pub fn captioned(diagram: &Diagram, name: Message, how: Message, language: Language) -> String {
    let (name, how) = (name.say(language), escape(&how.say(language)));
    let picture = diagram.inline_around(&name, &diagram.squares());
    format!("<figure>{picture}<figcaption><b>{name}.</b> {how}</figcaption></figure>\n")
}

fn front(language: Language, army: Army) -> String {
    let start = Diagram { seat: army, ..Diagram::after(Position::four_players(), None) };
    let start = captioned(&start, message!("card.start"), message!("card.start.how"), language);
    let figures = new_things()
        .map(|(id, name, how)| captioned(&figure(id).expect("the book has this figure"), name, how, language));
    let chess = message!("card.chess").say(language);
    format!("<p>{chess}</p>\n<div class=\"figures\">\n{start}{}</div>\n", figures.concat())
}

fn signed(sign: &str, words: &str) -> String {
    format!(
        "<p class=\"signed\"><svg viewBox=\"0 0 100 100\" aria-hidden=\"true\">{sign}</svg><span>{words}</span></p>\n"
    )
}

fn back(language: Language) -> String {
    let say = |message: Message| escape(&message.say(language));
    let lights = [
        (Light::tinted(Meaning::Put, Tint::GO), message!("colour.green"), message!("look.green")),
        (Meaning::TakeOff.into(), message!("colour.red"), message!("look.red")),
        (Meaning::Put.into(), message!("colour.yellow"), message!("look.yellow")),
        (Meaning::Doubt.into(), message!("colour.white"), message!("look.white")),
        (Meaning::Landing.into(), message!("colour.cyan"), message!("look.cyan")),
    ];
    let lights = lights.map(|(light, colour, words)| {
        let [red, green, blue] = if light.meaning() == Meaning::Doubt { [255; 3] } else { light.colour() };
        let led = format!(r#"<rect width="100" height="100" rx="14"/><circle cx="50" cy="50" r="32" fill="rgb({red},{green},{blue})"/>"#);
        signed(&led, &format!("<b>{}.</b> {}", say(colour), say(words)))
    });
    let buttons = [
        ("go", "GO", message!("card.go")),
        ("pick", "PICK", message!("card.pick")),
        ("pause", "PAUSE", message!("card.pause")),
        ("flag", "FLAG", message!("card.flag")),
    ];
    let cap = |id: &str| {
        format!(
            r##"<circle cx="50" cy="50" r="46" fill="#fff" stroke="#000" stroke-width="4"/><use href="#button-{id}"/>"##
        )
    };
    let buttons = buttons.map(|(id, name, words)| signed(&cap(id), &format!("<b>{name}</b> {}", say(words))));
    let both = [0, 50].map(|shift| format!(r#"<g transform="translate({shift} 25) scale(.5)">{}</g>"#, cap("go")));
    format!(
        "<h2>{}</h2>\n<p>{}</p>\n{}<h2>{}</h2>\n{}{}",
        say(message!("lights.title")),
        say(message!("card.pulse")),
        lights.concat(),
        say(message!("corner.title")),
        buttons.concat(),
        signed(&both.concat(), &say(message!("card.confirm")))
    )
}

/// A whole HTML document.
pub fn reference_card_html(language: Language, army: Army) -> String {
    format!(
        include_str!("../../assets/card.html"),
        language = language.code(),
        seat = Argument::from(army).say(language),
        colour = army_colour(army),
        style = include_str!("../../assets/card.css"),
        sprite = PIECE_SPRITE,
        front = front(language, army),
        credit = message!("card.credit").say(language),
        back = back(language),
    )
}
