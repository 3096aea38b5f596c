//! Files of every version must stay readable, however an editor or a mailer saved them.

use rlyeh_game::{Game, Throw};
use rlyeh_log::DiceWay;
use rlyeh_render::Format;
use rlyeh_rules::Roll;

use crate::games::{read_one, text};

const SAMPLES: [(Format, &str); 3] = [
    (Format::Pgn, include_str!("../../../../tests/samples/pgn-v1.pgn")),
    (Format::Json, include_str!("../../../../tests/samples/json-v1.json")),
    (Format::Actions, include_str!("../../../../tests/samples/actions-v1.txt")),
];

/// Without the fields that are only derived, and that the samples' releases did not write.
fn as_released(game: &Game, format: Format) -> String {
    let text = text(game, format);
    let derived = text.find("  \"places\"").zip(text.find("  \"position\""));
    derived.map_or(text.clone(), |(from, to)| text.replace(&text[from..to], ""))
}

#[test]
fn the_samples_hold_one_game_and_differ_from_what_is_written_today_only_in_their_version() {
    let game = read_one(SAMPLES[0].1);
    assert_eq!((&*game.details.players[0], game.details.date), ("Begoña", "2026-10-31".parse().ok()));
    assert_eq!(game.plies[0].clock_ms, Some(598_500));
    assert_eq!(game.plies[2].throw, Some(Throw::of(Roll::new([3, 4, 6, 1]).unwrap(), DiceWay::Electronic)));
    for (format, sample) in SAMPLES {
        let newest = sample.replace("RlyehPgn \"1", "RlyehPgn \"2").replace("\"version\": 1", "\"version\": 2");
        assert_eq!(as_released(&game, format), newest);
    }
    assert!(include_str!("../../../../docs/pgn.md").contains(&text(&game, Format::Pgn)));
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for (_, sample) in SAMPLES {
        let marked = format!("\u{feff}{sample}");
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let saved: [Vec<u8>; 10] = [
            format!("Last night\n```\n{sample}```\n").into(),
            sample.replace(" - ", " – ").into(),
            sample.replace('\n', "\r\n").into(),
            sample.replace('\n', "\r").into(),
            sample.replace(' ', "\u{a0}").into(),
            sample.lines().map(|line| format!("> {line}\n")).collect::<String>().into(),
            encoding_rs::WINDOWS_1252.encode(sample).0.into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            marked.into(),
        ];
        for bytes in saved {
            assert_eq!(read_one(bytes), read_one(sample));
        }
    }
}

#[test]
fn short_files_in_windows_1252_keep_their_names_and_unmarked_utf_16_is_refused() {
    let names = "JOSÉ Íñigo Begoña Ángel Muñoz Raúl Inés Agüero Zoë François João Müller Søren Ñ Mª Núñez";
    for name in names.split(' ') {
        for text in [format!("[South \"{name}\"] h2h4"), format!("[South “{name}”] h2h4 {{¡Qué jugada! ¿No?}}")]
        {
            assert_eq!(read_one(encoding_rs::WINDOWS_1252.encode(&text).0).details.players[0], name, "{text}");
        }
    }
    let unmarked: Vec<u8> = SAMPLES[0].1.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rlyeh_notation::read_games(&unmarked).unwrap_err().reason(), "file.not-text");
}

#[test]
fn rewrapped_lines_change_nothing() {
    for (_, sample) in [SAMPLES[0], SAMPLES[2]] {
        let board = read_one(sample).start.to_string();
        for width in [1, 7, 30, 72] {
            let fields: Vec<String> = board
                .split(' ')
                .map(|field| {
                    field.as_bytes().chunks(width.max(30)).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n")
                })
                .collect();
            assert_eq!(read_one(sample.replace(&board, &fields.join(" "))), read_one(sample));
            let words: Vec<&str> = sample.split_whitespace().collect();
            let wrapped: Vec<String> = words.chunks(width).map(|line| line.join(" ")).collect();
            assert_eq!(read_one(wrapped.join("\n")), read_one(sample));
        }
    }
}

#[test]
fn the_samples_with_house_rules_hold_one_game_and_are_what_is_written_today() {
    let journal = rlyeh_journal::read_any(include_bytes!("../../../../tests/samples/journal-v2.journal")).unwrap();
    let game = &journal.games[0];
    assert_eq!(game.start.house_rules().to_string(), "truce,teams,cleared,rounds=1");
    assert_eq!((&game.plies[0].marks[..], game.unplayed_plies()), (&[1, 14][..], 2));
    for (format, sample) in [
        (Format::Pgn, include_str!("../../../../tests/samples/pgn-v2.pgn")),
        (Format::Json, include_str!("../../../../tests/samples/json-v2.json")),
        (Format::Actions, include_str!("../../../../tests/samples/actions-v2.txt")),
    ] {
        assert_eq!(as_released(game, format), sample);
        assert_eq!(read_one(sample).positions(), game.positions());
    }
}
