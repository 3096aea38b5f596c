//! What a match says about the game itself, when equal players have played it.

use std::fmt;

use rlyeh_engine::sides::captains;
use rlyeh_rules::{Ending, Fall, Kind, Position};

use crate::games::{End, Outcome};
use crate::regression::fit_worth;
use crate::share::Share;

/// Displays who wins, how long games last, how they end, and what the pieces are worth.
pub struct Statistics<'a> {
    start: &'a Position,
    games: &'a [Outcome],
}

impl<'a> Statistics<'a> {
    pub(crate) fn new(start: &'a Position, games: &'a [Outcome]) -> Self {
        Self { start, games }
    }
}

impl fmt::Display for Statistics<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { start, games } = *self;
        let mut row = |name: &str, share| writeln!(f, "{name:<34}{share}");
        for army in captains(start).iter() {
            let partner = start.side(army).without(army).iter().next();
            let name = partner.map_or(format!("{army} wins"), |partner| format!("{army} and {partner} win"));
            row(&name, Share::of(games, |game| game.winners.contains(army)))?;
        }
        let draws =
            [(Ending::Quiet, "the quiet count"), (Ending::Stalemate, "stalemate"), (Ending::BareKings, "bare kings")];
        for (ending, name) in draws {
            row(&format!("drawn by {name}"), Share::of(games, |game| game.end == End::Played(ending)))?;
        }
        if start.rounds_left().is_some() {
            row("drawn on points", Share::of(games, |game| game.end == End::OnPoints && game.is_drawn()))?;
            row("won on points", Share::of(games, |game| game.end == End::OnPoints && !game.is_drawn()))?;
        }
        row("unfinished", Share::of(games, |game| game.end == End::Stopped))?;
        let last_falls = [
            (Fall::Checkmate, "checkmate"),
            (Fall::KingCaptured, "capturing a king"),
            (Fall::KingEaten, "Cthulhu eating a king"),
        ];
        for (fall, name) in last_falls {
            row(
                &format!("won by {name}"),
                Share::of(games, |game| {
                    matches!(game.end, End::Played(Ending::Won(_))) && game.falls.last() == Some(&fall)
                }),
            )?;
        }
        row("Cthulhu eats a king at some time", Share::of(games, |game| game.falls.contains(&Fall::KingEaten)))?;
        row("his meal takes the lead away", Share::of(games, |game| game.cthulhu_turned_it()))?;

        let lengths: [(_, Vec<u32>); 2] = [
            ("rounds", games.iter().map(|game| game.rounds).collect()),
            ("moves and landings", games.iter().map(|game| game.actions).collect()),
        ];
        for (name, mut lengths) in lengths {
            lengths.sort_unstable();
            let [short, median, long] = [1, 5, 9].map(|tenths| lengths.get(games.len() * tenths / 10).unwrap_or(&0));
            writeln!(f, "{name}: median {median}, and eight games in ten last from {short} to {long}")?;
        }
        let meals: u32 = games.iter().map(|game| game.meals).sum();
        writeln!(f, "pieces that Cthulhu removes in a game: {:.1}", f64::from(meals) / games.len().max(1) as f64)?;

        if start.house_rules().teams() {
            return write!(f, "what the pieces are worth is fitted only where each army plays for itself");
        }
        let Some(fit) = fit_worth(games) else { return write!(f, "too few games to tell what the pieces are worth") };
        writeln!(f, "a rook adds {:.2} to the logarithm of an army's odds of winning", fit.rook_log_odds)?;
        write!(f, "worth if a rook is 5 (95% interval):")?;
        let names = Kind::ALL[1..].iter().map(Kind::to_string).chain(["destroyer".to_owned()]);
        names
            .zip(fit.worths)
            .try_for_each(|(name, (worth, margin))| write!(f, "\n  {name:<11}{worth:5.1} ± {margin:.1}"))
    }
}
