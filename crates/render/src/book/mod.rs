//! The rule book, made from the Markdown in `docs/`, and the cards.

mod card;
mod figures;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use rlyeh_rules::{Army, HouseRules};
use rlyeh_wording::Language;

pub use card::reference_card_html;
pub(crate) use card::{captioned, new_things};
pub(crate) use figures::figure;

use crate::draw::{CELL, CTHULHU_COLOUR, DESTROYER_COLOUR, PIECE_SPRITE, army_colour, escape, symbol};

fn markdown(language: Language) -> &'static str {
    [include_str!("../../../../docs/rules.md"), include_str!("../../../../docs/reglas.md")][language as usize]
}

/// An `<article class="rule-book">` whose headings start at `<h2>`. It needs no sprite, script or inline style.
pub fn rule_book_html(language: Language) -> String {
    let [before, _, after] = split_at_section(markdown(language), "docs only");
    let body = PIECE_SPRITE.to_owned() + &to_html(&[before, after].concat(), Army::South);
    // The page has the sprite too, and ids must be unique.
    let body = body.replace("<symbol id=\"", "<symbol id=\"book-").replace("<use href=\"#", "<use href=\"#book-");
    format!("<article class=\"rule-book\" lang=\"{}\">\n{body}</article>\n", language.code())
}

/// How the pieces move and a round goes, for a page that holds the sprite.
pub(crate) fn summary_html(language: Language, army: Army) -> String {
    to_html(split_at_section(markdown(language), "card")[1], army)
}

/// The card's lines on those house rules that a game has, under a heading; or nothing.
pub(crate) fn house_rules_html(rules: HouseRules, language: Language) -> String {
    let chosen = [rules.truce(), rules.teams(), rules.cleared(), rules.round_limit().is_some()];
    let lines = split_at_section(markdown(language), "house card")[1].lines().filter(|line| line.starts_with("- "));
    let list: String =
        lines.zip(chosen).filter(|&(_, is_chosen)| is_chosen).map(|(line, _)| format!("{line}\n")).collect();
    if list.is_empty() {
        list
    } else {
        to_html(&format!("# {}\n{list}", rlyeh_wording::message!("replay.house").say(language)), Army::South)
    }
}

/// What comes before, within and after `<!-- name -->` … `<!-- end -->`.
fn split_at_section<'a>(markdown: &'a str, name: &str) -> [&'a str; 3] {
    let (before, rest) = markdown.split_once(&format!("<!-- {name} -->")).expect("the book has this section");
    let (within, after) = rest.split_once("<!-- end -->").expect("every section has an end");
    [before, within, after]
}

fn to_html(markdown: &str, army: Army) -> String {
    let lower = |level: HeadingLevel| HeadingLevel::try_from(level as usize + 1).unwrap_or(level);
    let mut parser = Parser::new_ext(markdown, Options::ENABLE_TABLES);
    let events = std::iter::from_fn(|| {
        Some(match parser.next()? {
            Event::Start(Tag::Heading { level, .. }) => Event::Html(format!("<{}>", lower(level)).into()),
            Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lower(level))),
            Event::Start(Tag::Image { dest_url, .. }) => {
                let inner = parser.by_ref().take_while(|event| *event != Event::End(TagEnd::Image));
                let caption: String = inner
                    .filter_map(|event| if let Event::Text(text) = event { Some(text.into_string()) } else { None })
                    .collect();
                Event::InlineHtml(inline_picture(picture_name(&dest_url), &caption, army).into())
            }
            event => event,
        })
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

fn picture_name(link: &str) -> &str {
    link.trim_start_matches("diagrams/").trim_end_matches(".svg")
}

fn inline_picture(name: &str, caption: &str, army: Army) -> String {
    match figures::figure(name) {
        Some(diagram) => {
            let picture = diagram.inline_around(caption, &diagram.squares());
            format!(
                "<span class=\"diagram\">{picture}<br><small aria-hidden=\"true\">{}</small><br></span>",
                escape(caption)
            )
        }
        None => format!(
            r#"<svg class="icon" viewBox="0 0 {CELL} {CELL}" width="36" height="36" role="img" aria-label="{}">{}</svg>"#,
            escape(caption),
            icon(name, army)
        ),
    }
}

fn icon(id: &str, army: Army) -> String {
    let colour = match id {
        "piece-cthulhu" => CTHULHU_COLOUR,
        _ if id.starts_with("piece-D") => DESTROYER_COLOUR,
        _ => army_colour(army),
    };
    symbol(id, colour, [0, 0, CELL])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::svg_document;
    use crate::generated::assert_current;

    fn pictures(language: Language) -> Vec<String> {
        let links = Parser::new(markdown(language)).filter_map(|event| match event {
            Event::Start(Tag::Image { dest_url, .. }) => Some(picture_name(&dest_url).to_owned()),
            _ => None,
        });
        links.collect()
    }

    #[test]
    fn the_committed_diagrams_are_current() {
        for name in pictures(Language::English) {
            let svg = figures::figure(&name).map(|diagram| diagram.document(&name)).unwrap_or_else(|| {
                assert!(PIECE_SPRITE.contains(&format!("id=\"{name}\"")), "{name} is neither a figure nor a piece");
                svg_document([0, 0, CELL, CELL], &name, &icon(&name, Army::South))
            });
            assert_current(&format!("docs/diagrams/{name}.svg"), &svg);
        }
    }

    #[test]
    fn the_committed_cards_are_current() {
        for language in Language::ALL {
            for army in Army::ALL {
                let path = format!("docs/cards/{}-{}.html", language.code(), army.to_string().to_lowercase());
                assert_current(&path, &reference_card_html(language, army));
            }
        }
    }

    #[test]
    fn both_languages_have_the_credit_the_rulings_and_the_same_pictures() {
        assert_eq!(pictures(Language::English), pictures(Language::Spanish));
        for (language, mark) in [(Language::English, "Our ruling"), (Language::Spanish, "Decisión nuestra")] {
            let html = rule_book_html(language);
            assert!(html.contains("Ángel Monteagudo Gavilán") && html.contains("CC BY 4.0"));
            assert!((1..=11).all(|number| html.contains(&format!("<strong>{mark} {number}.</strong>"))));
            assert_eq!(html.matches("role=\"img\"").count(), pictures(language).len());
            assert!(!html.contains(".md\"") && !html.contains("<img") && !html.contains("\"#piece-"));
        }
    }

    #[test]
    fn the_dice_table_agrees_with_the_rules() {
        let squares =
            (2..=12u8).map(|sum| rlyeh_rules::Roll::new([sum / 2, sum.div_ceil(2), sum / 2, sum.div_ceil(2)]));
        let names: Vec<String> = squares.map(|roll| roll.unwrap().square().to_string()).collect();
        let (files, ranks): (Vec<_>, Vec<_>) = names.iter().map(|name| name.split_at(1)).unzip();
        for text in Language::ALL.map(|language| markdown(language).replace('†', "")) {
            assert!(text.contains(&files.join(" | ")) && text.contains(&ranks.join(" | ")));
        }
    }
}
