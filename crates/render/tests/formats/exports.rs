use resvg::tiny_skia::Pixmap;
use rlyeh_game::{Game, Ply, Record};
use rlyeh_journal::{read_any, write_journal};
use rlyeh_log::GameId;
use rlyeh_render::{Audience, ExportError, Format, MAX_ANIMATED_PLIES, PIECE_SPRITE, export, export_for};
use rlyeh_rules::{Army, Position};
use rlyeh_wording::Language;

use crate::games::{random_game, read_one, text};

#[test]
fn games_come_back_whole() {
    for seed in 0..60 {
        let game = random_game(seed, seed as usize * 12);
        assert_eq!(read_one(text(&game, Format::Pgn)), game, "seed {seed}");
        assert_eq!(read_one(text(&game, Format::Json)), game, "seed {seed}");
        let stored = read_any(write_journal(&Record::of_game(GameId(seed), &game)).as_bytes()).unwrap();
        assert_eq!((&stored.games[..], stored.warning), (std::slice::from_ref(&game), None), "seed {seed}");
        let listed = read_one(text(&game, Format::Actions));
        assert_eq!((listed.start, listed.positions()), (game.start, game.positions()), "seed {seed}");
    }
}

#[test]
fn a_kept_tag_cannot_pass_for_the_start_or_a_player() {
    let mut game = Game::new(Position::four_players());
    game.details.tags = ["Position", "south", "Players", "a\"]\n[b"].map(|name| (name.into(), "2".into())).into();
    let read = read_one(text(&game, Format::Pgn));
    assert_eq!((read.start, read.details.players, read.details.tags.len()), (game.start, game.details.players, 4));
}

#[test]
fn users_text_stays_text_in_html() {
    let mut game = read_one("h2h4 {</small><script>\"]}");
    let attack = || "</title><script>\"]".to_owned();
    (game.details.players[0], game.details.comment, game.details.tags) =
        (attack(), attack(), vec![(attack(), attack())]);
    let html = text(&game, Format::Html);
    assert_eq!(html.matches("<script").count(), 1);
    assert_eq!(html.matches("&lt;script&gt;&quot;]").count(), 7);
    assert!(!html.contains("src=") && !html.contains("https:"));
}

#[test]
fn the_png_shows_the_final_position() {
    let png = Pixmap::decode_png(&export(&read_one("c2c4"), Format::Png).unwrap()).unwrap();
    // The pawn's head, in file c.
    let is_orange = |rank: u32| {
        let pixel = png.pixel(38 + 2 * 64 + 32, 112 + 38 + (15 - rank) * 64 + 28).unwrap();
        (pixel.red(), pixel.green(), pixel.blue()) == (0xf5, 0x8a, 0x1f)
    };
    assert!(is_orange(4) && !is_orange(2));
}

const WEST_IN_SPANISH: Audience = Audience { language: Language::Spanish, seat: Army::West };

/// The board after all the frames, and their number.
fn play_gif(game: &Game) -> (Vec<[u8; 3]>, usize) {
    let bytes = export_for(WEST_IN_SPANISH, game, Format::Gif, &|| false).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&bytes[..]).unwrap();
    let side = usize::from(decoder.width());
    let (mut screen, mut frames) = (vec![[0; 3]; side * usize::from(decoder.height())], 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            screen[(top + at / width) * side + left + at % width].copy_from_slice(&pixel[..3]);
        }
        frames += 1;
    }
    (screen[90 * side..718 * side].to_vec(), frames)
}

#[test]
fn the_gif_has_a_frame_for_each_action_and_ends_on_the_final_position() {
    let mut game = random_game(2, 60);
    game.plies.push(Ply::new("resign-w".parse().unwrap()));
    let (animated, frames) = play_gif(&game);
    assert_eq!(frames, 62);
    let differences = |position| {
        let still = play_gif(&Game::new(position)).0;
        still.iter().zip(&animated).filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 80)).count()
    };
    assert!(differences(game.final_position().unwrap()) < 20);
    assert!(differences(game.start) > 1000);
}

#[test]
fn illegal_and_overlong_games_are_refused() {
    let mut game = read_one("h2h4");
    game.plies.push(game.plies[0].clone());
    for format in Format::ALL {
        assert_eq!(format.name().to_uppercase().parse(), Ok(format));
        let error = export(&game, format).unwrap_err().to_string();
        assert_eq!(error, "round 1: h2h4 cannot be played: nothing stands on h2");
    }
    game.plies.resize(MAX_ANIMATED_PLIES + 1, game.plies[0].clone());
    assert!(matches!(export(&game, Format::Gif), Err(ExportError::TooLong(_))));
}

#[test]
fn the_sprite_has_every_symbol() {
    let pieces = "K Q R B N P M S C D1 D2 D3 D4 cthulhu".split(' ').map(|name| format!("piece-{name}"));
    for id in pieces.chain((1..=4).map(|number| format!("temple-{number}"))) {
        assert!(PIECE_SPRITE.contains(&format!("<symbol id=\"{id}\" viewBox=\"0 0 100 100\">")), "{id}");
    }
}

#[test]
fn a_gif_stops_when_it_is_no_longer_wanted() {
    assert_eq!(export_for(Audience::default(), &read_one("h2h4"), Format::Gif, &|| true), Err(ExportError::Stopped));
}

#[test]
fn a_spanish_replay_and_picture_tell_the_game_in_sentences() {
    let game = read_one(
        "[Players \"2\"] [Date \"2026.03.01\"] [South \"Ana\"] [NorthComputer \"club\"] [Event \"Liga\"] \
         k1j3 ({Mejor} g2g4 {quizá}) {y ahora} h14h12 @j3 resign-n",
    );
    let told = |format| String::from_utf8(export_for(WEST_IN_SPANISH, &game, format, &|| false).unwrap()).unwrap();
    let html = told(Format::Html);
    for words in [
        "<html lang=\"es\">",
        "1 de marzo de 2026",
        "Gana Ana (abandono)",
        "<dt>Evento</dt><dd>Liga</dd>",
        "Ordenador: de club",
        ">Ck1-j3<",
        "En su lugar: Mejor 1. Sg2-g4 quizá</small><small>y ahora",
        "Cthulhu devora: caballo del Sur, en j3.",
        ">abandona<",
    ] {
        assert!(html.contains(words), "{words}");
    }
    let shown = html.split("<body>").nth(1).unwrap().split("<script").next().unwrap();
    for code in ["resign-n", "meal:", "NorthComputer", "Round", "South", ">Back<"] {
        assert!(!shown.contains(code), "{code}");
    }
    assert!(told(Format::Svg).contains("Sur · Ana\nNorte · Ordenador: de club\nRonda 2 · Gana Ana\nNorte: abandona"));
}
