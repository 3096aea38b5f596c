//! One HTML file that replays the game offline and prints as a score sheet.

use std::collections::BTreeMap;

use rlyeh_game::{Ply, Termination, TimeControl, say_date, say_rules};
use rlyeh_notation::{Step, Story, clock_text};
use rlyeh_rules::{Action, Army, Position};
use rlyeh_wording::{Message, message};

use crate::book::{house_rules_html, summary_html};
use crate::changes::changes;
use crate::draw::{CTHULHU_COLOUR, Diagram, PIECE_SPRITE, army_colour, escape, seen_from};
use crate::narrator::{Audience, Narrator, cause_of};

/// Tags for programs, or whose content is told in other words.
const UNSAID_TAGS: [&str; 4] = ["result", "timecontrol", "diceseed", "boardrolls"];

pub fn write(story: &Story, narrator: &Narrator) -> String {
    let (game, Audience { language, seat }) = (story.game, narrator.audience);
    let armies: Vec<Army> = game.start.living().iter().collect();
    let title = armies.iter().map(|&army| narrator.name(army)).collect::<Vec<_>>().join(" · ");
    let heading = |colour, seat: &str, player: &str| {
        format!(r#"<th scope="col" style="border-color:{colour}">{seat} <small>{}</small></th>"#, escape(player))
    };
    let headings: String =
        armies.iter().map(|&army| heading(army_colour(army), &narrator.say(army), &narrator.player(army))).collect();
    let say = |words: Message| escape(&narrator.say(words));
    format!(
        include_str!("../assets/replay.html"),
        language = language.code(),
        title = escape(&title),
        style = include_str!("../assets/replay.css"),
        script = include_str!("../assets/replay.js"),
        sprite = PIECE_SPRITE,
        facts = facts(story, narrator),
        comment = escape(&game.details.comment),
        board = board(story, narrator),
        plies = game.plies.len(),
        headings = headings + &heading(CTHULHU_COLOUR, "Cthulhu", ""),
        rounds = rounds(story, narrator, &armies),
        house_rules = house_rules_html(game.start.house_rules(), language),
        card = summary_html(language, seat),
        replay = say(message!("format.html")),
        start = say(message!("replay.start")),
        back = say(message!("review.back")),
        play = say(message!("review.play")),
        next = say(message!("review.next")),
        end = say(message!("replay.end")),
        step = say(message!("review.step")),
        sheet = say(message!("moves.title")),
        round = say(message!("edit.round")),
        how = say(message!("replay.how")),
        credit = say(message!("replay.credit")),
    )
}

fn facts(story: &Story, narrator: &Narrator) -> String {
    let (details, outcome, language) = (&story.game.details, &story.outcome, narrator.audience.language);
    let result = match outcome.termination() {
        Some(Termination::Fall(fall)) => format!("{} ({})", narrator.result(&story.end), narrator.say(cause_of(fall))),
        Some(Termination::Points) => {
            format!("{} ({})", narrator.result(&story.end), narrator.say(message!("replay.points")).to_lowercase())
        }
        _ if story.end.is_over() => narrator.result(&story.end),
        _ => outcome.typed().unwrap_or_default().to_owned(),
    };
    let clock = |TimeControl { base_seconds, increment_seconds, delay_seconds }| {
        let delay = (delay_seconds > 0).then(|| narrator.say(message!("replay.delay", seconds = delay_seconds)));
        format!("{} + {increment_seconds} s{}", clock_text(base_seconds * 1000), delay.unwrap_or_default())
    };
    let mut clocks: Vec<String> = details.time_controls.into_iter().flatten().map(clock).collect();
    if clocks.iter().all(|clock| *clock == clocks[0]) {
        clocks.truncate(1);
    }
    let known = [
        (message!("replay.date"), details.date.map(|date| say_date(date, language)).unwrap_or_default()),
        (message!("replay.result"), result),
        (
            message!("replay.places"),
            if story.game.start.living().len() > 2 { narrator.places(outcome) } else { String::new() },
        ),
        (message!("house.title"), say_rules(story.end.house_rules(), language)),
        (message!("replay.points"), narrator.points(&story.end, outcome.points())),
        (message!("replay.clock"), clocks.join(", ")),
    ];
    let tag = |(name, value): &(String, String)| {
        let name = match &*name.to_lowercase() {
            "timecontrol" if clocks.is_empty() => narrator.say(message!("replay.clock")),
            "termination" if story.end.is_over() => return None,
            unsaid if UNSAID_TAGS.contains(&unsaid) => return None,
            "termination" => narrator.say(message!("replay.end")),
            "event" => narrator.say(message!("tag.event")),
            "site" => narrator.say(message!("tag.site")),
            "round" => narrator.say(message!("edit.round")),
            _ => name.clone(),
        };
        Some((name, value.clone()))
    };
    let fact =
        |(name, value): (String, String)| format!("<div><dt>{}</dt><dd>{}</dd></div>", escape(&name), escape(&value));
    let known = known.into_iter().map(|(name, value)| (narrator.say(name), value));
    known
        .chain(details.tags.iter().filter_map(tag))
        .filter(|(_, value)| !["", "?"].contains(&&**value))
        .map(fact)
        .collect()
}

/// The final position, with each square's earlier looks as `ply:look` pairs for the script.
fn board(story: &Story, narrator: &Narrator) -> String {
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
        let ([x, y], history) = (seen_from(narrator.audience.seat, square), history.trim_end());
        markup += &format!("<use x=\"{x}\" y=\"{y}\" href=\"#look-{last}\" data-looks=\"{history}\"/>\n");
    }
    let diagram = Diagram { seat: narrator.audience.seat, ..Diagram::after(story.end, None) };
    diagram.inline_around(&narrator.say(message!("board.label")), &markup)
}

fn rounds(story: &Story, narrator: &Narrator, armies: &[Army]) -> String {
    let mut rounds = BTreeMap::<u32, Vec<String>>::new();
    for (ply, step) in (1..).zip(story.steps()) {
        let army = match (step.ply.action, step.before.turn()) {
            (Action::Draw, rlyeh_rules::Turn::Army(army)) => Some(army),
            _ => step.army(),
        };
        let column = armies.iter().position(|&seated| Some(seated) == army).unwrap_or(armies.len());
        let row = rounds.entry(step.before.round()).or_insert_with(|| vec![String::new(); armies.len() + 1]);
        row[column] += &entry(narrator, ply, &step);
    }
    let row = |(round, cells): (u32, Vec<String>)| {
        format!("<tr><th scope=\"row\">{round}</th><td>{}</td></tr>\n", cells.join("</td><td>"))
    };
    rounds.into_iter().map(row).collect()
}

fn entry(narrator: &Narrator, number: usize, step: &Step) -> String {
    let ply = step.ply;
    let mut notes = Vec::new();
    if let Some(throw) = ply.throw {
        let faces = throw.dice().map(|[a, b, c, d]| format!("{a}+{b}, {c}+{d}. ")).unwrap_or_default();
        notes.push(faces + narrator.way(throw.way));
    }
    notes.extend(ply.replayed.then(|| narrator.say(message!("moves.replayed"))));
    notes.extend(ply.clock_ms.map(|ms| clock_text(ms / 1000 * 1000)));
    notes.extend(narrator.events(step));
    if step.army().is_none() && step.after.rounds_left() > Some(0) {
        notes.push(format!(
            "{}: {}",
            narrator.say(message!("replay.points")),
            narrator.points(&step.after, step.points)
        ));
    }
    notes.push(ply.comment.clone());
    for line in ply.lines(step.before) {
        let (text, afterword) = (variation(narrator, line, step.before), line[0].afterword().to_owned());
        notes.extend([narrator.say(message!("notes.instead", line = text)), afterword]);
    }
    let notes: String =
        notes.iter().filter(|it| !it.is_empty()).map(|it| format!("<small>{}</small>", escape(it))).collect();
    format!(
        "<div><button type=\"button\" id=\"ply-{number}\" value=\"{number}\">{}</button>{notes}</div>",
        narrator.action(step)
    )
}

/// A line as a book prints it, with those that part from it in brackets.
fn variation(narrator: &Narrator, line: &[Ply], start: Position) -> String {
    let (mut words, mut round) = (vec![line[0].preface().to_owned()], None);
    for step in Step::along(line, start) {
        let now = step.before.round();
        words.extend((round.replace(now) != Some(now)).then(|| format!("{now}.")));
        words.extend([narrator.action(&step), step.ply.comment.clone()]);
        for inner in step.ply.lines(step.before) {
            words.extend([format!("({})", variation(narrator, inner, step.before)), inner[0].afterword().to_owned()]);
        }
    }
    words.retain(|word| !word.is_empty());
    words.join(" ")
}
