use rlyeh_game::Game;
use rlyeh_wording::{Message, message};

use crate::error::{MAX_BRACKETS, MAX_FILE_BYTES};
use crate::{json, pgn, tags, text};

/// Reads PGN, an action list or JSON. There is at least one game: a blank file is an action list with no actions.
pub fn read_games(bytes: &[u8]) -> Result<Vec<Game>, Message> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(message!("file.too-large", mib = MAX_FILE_BYTES >> 20));
    }
    let text = text::decode_text(bytes);
    if text.contains('\0') {
        return Err(message!("file.not-text"));
    }
    let text = text::without_mail_quotes(&text);
    let json = json::extract(&text);
    if text.matches(if json.is_some() { '[' } else { '(' }).count() > MAX_BRACKETS {
        return Err(message!("file.too-many-brackets", most = MAX_BRACKETS));
    }
    let mut games = json.map_or_else(|| pgn::read(&text), |json| json::read(&json))?;
    for game in &mut games {
        tags::take_choices(game);
        // The moves decide the result. In an unfinished game it is a person's word, and is kept.
        if game.details.has_result() && game.final_position().is_ok_and(|end| end.is_over()) {
            game.details.forget_result();
        }
    }
    Ok(games)
}
