use rlyeh_game::{Game, Outcome};
use rlyeh_render::{Format, export};

use crate::games::{read_one, text};

/// West resigns with more points than North ends with, since Cthulhu eats North's sectarian and then South's pawn.
const ON_POINTS: &str = "[Rules \"rounds=2\"] 1. e4 resign-w h12 l8 @h12 2. d4 d12 n7l7 @e4";

fn places(game: &str) -> [Option<u8>; 4] {
    Outcome::of(&read_one(game)).places()
}

#[test]
fn armies_that_lasted_come_first_and_then_the_fallen_in_their_order() {
    assert_eq!(places("h4 resign-n"), [None, None, Some(4), None]);
    assert_eq!(places("resign-n resign-s resign-e"), [3, 1, 4, 2].map(Some));
    assert_eq!(places("resign-n draw"), [1, 1, 4, 1].map(Some));
    assert_eq!(places("[Players \"2\"] flag-s"), [Some(2), None, Some(1), None]);
    assert_eq!(places("[Rules \"teams\"] h4 resign-w"), [1, 3, 1, 3].map(Some));
    assert_eq!(places(ON_POINTS), [2, 4, 3, 1].map(Some));
}

#[test]
fn only_the_armies_that_were_counted_have_points() {
    let game = read_one(ON_POINTS);
    assert_eq!(Outcome::of(&game).points(), [Some(48), None, Some(47), Some(49)]);
    assert_eq!(Outcome::of(&read_one("[Rules \"rounds=2\"] draw")).points(), [None; 4]);
    assert_eq!(text(&game, Format::Svg).matches("r=\"62\" fill").count(), 3);
    let html = text(&game, Format::Html);
    assert!(
        html.contains("<dd>South 48, North 47, East 49</dd>") && html.contains("1. East, 2. South, 3. North, 4. West")
    );
    let json: String = text(&game, Format::Json).split_whitespace().collect();
    assert!(json.contains(r#""places":[2,4,3,1],"points":[48,null,47,49]"#));
}

#[test]
fn the_gif_shows_the_points_as_they_change() {
    let last_corners = |game: &Game| {
        let bytes = export(game, Format::Gif).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let (mut decoder, mut is_white) = (options.read_info(&bytes[..]).unwrap(), [false; 4]);
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            // Inside each army's disc, above its number.
            for (army, [x, y]) in [[64, 638], [64, 118], [584, 118], [584, 638]].into_iter().enumerate() {
                if (frame.left..frame.left + frame.width).contains(&x)
                    && (frame.top..frame.top + frame.height).contains(&y)
                {
                    let at = usize::from(y - frame.top) * usize::from(frame.width) + usize::from(x - frame.left);
                    let pixel = &frame.buffer[4 * at..][..4];
                    is_white[army] = if pixel[3] == 0 { is_white[army] } else { pixel[2] > 245 };
                }
            }
        }
        is_white
    };
    assert_eq!(last_corners(&read_one(ON_POINTS)), [true, false, true, true]);
    assert_eq!(last_corners(&read_one("h4")), [false; 4]);
}

#[test]
fn a_typed_result_is_kept_until_its_game_changes() {
    for (typed, result) in [
        ("1. e4 e12 @h8 2. d4 0-1", "0-1"),
        ("1. e4 e12\n½–½", "1/2-1/2"),
        ("1. e4 e12 @h8\nGana Norte", "North wins"),
        ("1. e4 e12 @h8\nResult: Ana, by a mile", "Ana, by a mile"),
        ("[Result \"South wins\"] [Termination \"late\"] 1. e4 e12 1-0", "South wins"),
    ] {
        let mut game = read_one(format!("[Players \"2\"]\n{typed}"));
        game.truncate(game.plies.len());
        for format in [Format::Pgn, Format::Json] {
            assert_eq!(Outcome::of(&read_one(text(&game, format))).result().as_deref(), Some(result));
        }
        assert!(text(&game, Format::Html).contains(&format!("<dd>{result}</dd>")));
        game.truncate(1);
        let pgn = text(&game, Format::Pgn);
        assert!(pgn.contains("[Result \"*\"]") && pgn.ends_with("*\n") && !pgn.contains("Termination"), "{pgn}");
    }
    assert!(text(&read_one("[Players \"2\"] resign-n 0-1"), Format::Pgn).contains("[Result \"South wins\"]"));
}
