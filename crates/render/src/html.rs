//! One HTML file that replays the game offline and prints as a score sheet.

use std::collections::BTreeMap;

use rlyeh_notation::{Step, Story, clock_text, marks_text, points_text, write_variation};
use rlyeh_rules::{Action, Army};
use rlyeh_wording::Language;

use crate::book::{house_rules_html, summary_html};
use crate::changes::changes;
use crate::draw::{CTHULHU_COLOUR, Diagram, PIECE_SPRITE, army_colour, escape, top_left};

pub fn write(story: &Story) -> String {
    let game = story.game;
    let armies: Vec<Army> = game.start.living().iter().collect();
    let name = |army: &Army| Some(game.details.players[army.index()].clone()).filter(|name| !name.is_empty());
    let title = armies.iter().map(|army| name(army).unwrap_or(army.to_string())).collect::<Vec<_>>().join(" · ");
    let heading = |colour, seat: &str, player: &str| {
        format!(r#"<th scope="col" style="border-color:{colour}">{seat} <small>{}</small></th>"#, escape(player))
    };
    let headings: String = armies
        .iter()
        .map(|&army| heading(army_colour(army), &army.to_string(), &game.details.players[army.index()]))
        .collect();
    format!(
        include_str!("../assets/replay.html"),
        title = escape(&title),
        style = include_str!("../assets/replay.css"),
        script = include_str!("../assets/replay.js"),
        sprite = PIECE_SPRITE,
        facts = facts(story),
        comment = escape(&game.details.comment),
        board = board(story),
        plies = game.plies.len(),
        headings = headings + &heading(CTHULHU_COLOUR, "Cthulhu", ""),
        rounds = rounds(story, &armies),
        house_rules = house_rules_html(game.start.house_rules()),
        card = summary_html(Language::English, Army::South),
    )
}

fn facts(story: &Story) -> String {
    let ending = story.termination().map(|how| format!(" ({how})")).unwrap_or_default();
    let known = [
        ("Date", story.game.details.date.map(|date| date.to_string())),
        ("Result", story.outcome.result().map(|result| result + &ending)),
        ("Places", Some(places(story)).filter(|_| story.game.start.living().len() > 2)),
        ("House rules", Some(story.end.house_rules().to_string().replace(',', ", "))),
        ("Points", Some(points_text(&story.end, story.outcome.points()))),
    ];
    let known =
        known.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value.filter(|it| !it.is_empty())?)));
    let fact =
        |(name, value): (String, String)| format!("<div><dt>{}</dt><dd>{}</dd></div>", escape(&name), escape(&value));
    let tags = story.tags().into_iter().filter(|(name, _)| !name.eq_ignore_ascii_case("Result"));
    known.chain(tags).map(fact).collect()
}

/// `1. North, 2. South, 3. West`.
fn places(story: &Story) -> String {
    let places = story.outcome.places();
    let mut placed: Vec<_> = Army::ALL.into_iter().filter_map(|army| Some((places[army.index()]?, army))).collect();
    placed.sort_by_key(|&(place, _)| place);
    placed.iter().map(|(place, army)| format!("{place}. {army}")).collect::<Vec<_>>().join(", ")
}

/// The final position, with each square's earlier looks as `ply:look` pairs for the script.
fn board(story: &Story) -> String {
    let mut looks = BTreeMap::new();
    let mut squares = BTreeMap::<_, (String, usize)>::new();
    for (ply, change) in changes(story).into_iter().enumerate() {
        for (square, look) in change {
            let next = looks.len();
            let (history, last) = squares.entry(square).or_default();
            *last = *looks.entry(look).or_insert(next);
            *history += &format!("{ply}:{last} ");
        }
    }
    let mut markup = String::from("<defs>");
    markup.extend(looks.iter().map(|(look, id)| format!("<g id=\"look-{id}\">{}</g>\n", look.markup())));
    markup.push_str("</defs>");
    for (square, (history, last)) in squares {
        let ([x, y], history) = (top_left(square), history.trim_end());
        markup += &format!("<use x=\"{x}\" y=\"{y}\" href=\"#look-{last}\" data-looks=\"{history}\"/>\n");
    }
    Diagram::after(story.end, None).inline_around("The board", &markup)
}

fn rounds(story: &Story, armies: &[Army]) -> String {
    let mut rounds = BTreeMap::<u32, Vec<String>>::new();
    for (ply, step) in (1..).zip(story.steps()) {
        let army = match (step.ply.action, step.before.turn()) {
            (Action::Draw, rlyeh_rules::Turn::Army(army)) => Some(army),
            _ => step.army(),
        };
        let column = armies.iter().position(|&seated| Some(seated) == army).unwrap_or(armies.len());
        let row = rounds.entry(step.before.round()).or_insert_with(|| vec![String::new(); armies.len() + 1]);
        row[column] += &entry(ply, &step);
    }
    let row = |(round, cells): (u32, Vec<String>)| {
        format!("<tr><th scope=\"row\">{round}</th><td>{}</td></tr>\n", cells.join("</td><td>"))
    };
    rounds.into_iter().map(row).collect()
}

fn entry(number: usize, step: &Step) -> String {
    let ply = step.ply;
    let mut notes = Vec::new();
    if let Some(throw) = ply.throw {
        let faces = throw.dice().map(|[a, b, c, d]| format!("{a}+{b}, {c}+{d} ")).unwrap_or_default();
        notes.push(faces + throw.way.name());
    }
    notes.extend(ply.replayed.then(|| "replayed after a takeback".to_owned()));
    notes.extend(ply.clock_ms.map(|ms| clock_text(ms / 1000 * 1000)));
    notes.extend(step.consequences().map(|(keyword, details)| format!("{keyword}: {details}")));
    let counts_points = step.army().is_none() && step.after.rounds_left() > Some(0);
    notes.extend(counts_points.then(|| format!("points: {}", points_text(&step.after, step.points))));
    notes.extend((!ply.comment.is_empty()).then(|| ply.comment.clone()));
    notes.extend(ply.lines(step.before).map(|line| format!("or {}", write_variation(line, step.before))));
    let notes: String = notes.iter().map(|note| format!("<small>{}</small>", escape(note))).collect();
    format!(
        "<div><button type=\"button\" id=\"ply-{number}\" value=\"{number}\">{}</button>{notes}</div>",
        step.notation() + &marks_text(&ply.marks)
    )
}
