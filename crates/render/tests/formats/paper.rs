//! The set to print, read as somebody with scissors and a pencil would read it.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rlyeh_render::paper_set_html;
use rlyeh_rules::{Action, Army, Kind, Piece, Position, Square, Temple, Turn};
use rlyeh_wording::Language;

use crate::games::read_one;

/// Each text that stands between these two.
fn between<'a>(html: &'a str, before: &str, after: &str) -> Vec<&'a str> {
    html.split(before).skip(1).map(|rest| rest.split_once(after).unwrap().0).collect()
}

#[test]
fn it_has_every_square_once_and_every_piece_with_its_spares() {
    let (html, start) = (paper_set_html(Language::English), Position::four_players());
    let tiles = between(&html, "<svg class=\"tile\"", "</svg>").concat();
    assert!(Square::all().all(|square| tiles.matches(&format!(">{square}</text>")).count() == 1));
    assert_eq!(tiles.matches("class=\"square\"").count(), Square::all().count());

    let mut counters = between(&html, "data-piece=\"", "\"");
    let spares = Army::ALL.into_iter().flat_map(|army| Kind::PROMOTIONS.map(|kind| Piece::Soldier(army, kind)));
    let standing = start.occupied().into_iter().filter_map(|square| start.piece_at(square));
    for piece in standing.chain(spares).chain(Temple::ALL.map(Piece::Destroyer)) {
        let place = counters.iter().position(|&text| text == piece.to_string());
        counters.swap_remove(place.unwrap_or_else(|| panic!("a {piece} is missing")));
    }
}

/// The rows of a random game, written as the sheet says, and its actions. It ends with a resignation.
fn filled_rows(mut position: Position, language: Language, seed: u64) -> (Vec<[String; 7]>, Vec<Action>) {
    let (mut random, mut rows, mut actions) = (StdRng::seed_from_u64(seed), Vec::<[String; 7]>::new(), Vec::new());
    let letters = rlyeh_wording::message!("written.letters").say(language);
    while !position.is_over() {
        rows.resize_with(position.round() as usize, Default::default);
        let (row, mut legal) = (rows.last_mut().unwrap(), Vec::new());
        row[0] = position.round().to_string();
        position.for_each_action(|action| legal.push(action));
        let promotion = legal.iter().rfind(|action| matches!(action, Action::Move { promotion: Some(_), .. }));
        let action = match (position.turn(), *promotion.or(legal.choose(&mut random)).unwrap()) {
            (Turn::Army(army), _) if position.round() > 25 + army.index() as u32 => {
                row[1 + army.index()] = ["resigns", "abandona"][language as usize].into();
                Action::Resign(army)
            }
            (Turn::Army(army), action @ Action::Move { from, to, promotion }) => {
                let letter = |kind: Kind| format!("={}", &letters["KQRBNPMSCD".find(kind.letter()).unwrap()..][..1]);
                row[1 + army.index()] = format!("{from}-{to}{}", promotion.map(letter).unwrap_or_default());
                action
            }
            (_, action @ Action::Landing(square)) => {
                let dice = [square.rank(), square.file()].map(|sum| format!("{} {}", sum / 2, sum.div_ceil(2)));
                [row[5], row[6]] = [square.to_string(), dice.join(" ")];
                action
            }
            other => panic!("{other:?}"),
        };
        position = position.play_unchecked(action);
        actions.push(action);
    }
    (rows, actions)
}

#[test]
fn its_score_sheet_is_imported_once_it_is_typed_in() {
    for (language, seed) in Language::ALL.into_iter().flat_map(|language| (0..12).map(move |seed| (language, seed))) {
        let html = paper_set_html(language);
        let sheet = html.split_once("<div class=\"tags\">").unwrap().1;
        let [rules, letters] = between(sheet, "<p>", "</p>")[..] else { panic!("it has two lines above its table") };
        let (separator, house) = ([",", ";", "\t"][seed as usize % 3], ["", "truce"][seed as usize / 6]);
        let armies = rlyeh_notation::read_seats(["4", "2", "3"][seed as usize / 2 % 3]).unwrap();
        let start = Position::start(armies, house.parse().unwrap_or_default()).unwrap();
        let (rows, actions) = filled_rows(start, language, seed);
        let mut headings: Vec<String> = between(sheet, "<th>", "</th>").into_iter().map(String::from).collect();
        headings[1] += ["", " (Ana)"][seed as usize % 2];
        // A spreadsheet fills every line up to the table's width.
        let padding = separator.repeat(6);
        let above = [format!("{rules} {house}{padding}"), format!("{letters}{padding}"), headings.join(separator)];
        let typed =
            above.into_iter().chain(rows.iter().map(|row| row.join(separator))).collect::<Vec<_>>().join("\r\n");
        let game = read_one(&typed);
        assert_eq!((game.start, game.actions().collect::<Vec<_>>()), (start, actions), "{typed}");
    }
}
