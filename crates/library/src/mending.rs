//! Mends a journal that has lost its end, from a backup.

use rlyeh_game::{Game, Ledger, Ply, Record, Throw};
use rlyeh_log::GameId;
use rlyeh_wording::{Fault, fault};

fn is_bare(ply: &Ply) -> bool {
    *ply == Ply { throw: ply.throw.filter(|&throw| throw == Throw::PLACED), ..Ply::new(ply.action) }
}

/// The later actions of the backup, and its notes on those of which nothing is known any more.
fn lost(stored: &Ledger, backup: &Game) -> Vec<Record> {
    let (game, length) = (stored.game(), stored.game().plies.len());
    // What the players took back, or played in its place, is their own doing.
    let goes_on = backup.start == game.start && game.actions().eq(backup.actions().take(length));
    if !goes_on || stored.problem().is_none() || !stored.redo().is_empty() {
        return Vec::new();
    }
    let bare = (0..length).filter(|&index| is_bare(&game.plies[index]) && game.plies[index] != backup.plies[index]);
    let later = (backup.plies.len() > length).then(|| Record::of_plies(backup, length, stored.log().length()));
    bare.map(|index| Record::note(index, &backup.plies[index])).chain(later.into_iter().flatten()).collect()
}

pub(crate) fn records(id: GameId, stored: &Ledger, backup: &Game) -> Result<Vec<Record>, Fault> {
    let records = if stored.state().has_begun() { lost(stored, backup) } else { Record::of_game(id, backup) };
    if records.is_empty() {
        return Err(fault!(Refused, "stored.nothing-to-mend"));
    }
    stored.check(&records).map(|()| records).map_err(|why| fault!(BadInput, "refused.other", cause = why.to_string()))
}
