use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use rlyeh_game::Game;
use rlyeh_journal::{FileGames, MAX_JOURNAL_BYTES};
use rlyeh_render::{Audience, Format};
use rlyeh_rules::Army;
use rlyeh_wording::Language;

use crate::input::{self, Start};

#[derive(clap::Args)]
pub struct Export {
    /// A PGN file, a journal, an action list or a JSON game, told apart by content; - for standard input
    #[arg(value_name = "GAME")]
    file: PathBuf,
    /// actions, pgn, json, svg, png, gif or html. The pictures svg and png show the last position
    #[arg(long, default_value = "pgn")]
    format: Format,
    /// The language of a replay, a picture or a GIF: en or es
    #[arg(long, default_value = "en")]
    lang: Language,
    /// The seat from which those show the board: s, w, n or e
    #[arg(long, default_value = "s", value_parser = seat)]
    seat: Army,
    /// Which game of a file that holds several, from 1. PGN can take them all
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Stop after so many actions
    #[arg(long, value_name = "N")]
    until: Option<usize>,
    /// Write to this file instead of standard output. It must not exist yet
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn seat(text: &str) -> Result<Army, &'static str> {
    let is_named =
        |army: &Army| [army.letter().to_string(), army.to_string()].iter().any(|it| it.eq_ignore_ascii_case(text));
    Army::ALL.into_iter().find(is_named).ok_or("the seats are s, w, n and e")
}

impl Export {
    pub fn run(self, start: &Start) -> anyhow::Result<()> {
        let mut bytes = input::read(&self.file, MAX_JOURNAL_BYTES as usize)?;
        let read = |bytes: &[u8]| {
            rlyeh_journal::read_any(bytes).with_context(|| format!("cannot read {}", self.file.display()))
        };
        let start = start.is_given().then(|| start.position()).transpose()?;
        // The flags give the start to a bare list of actions. A file that names its own must agree with them.
        if let Some(start) =
            start.filter(|&start| !read(&bytes).is_ok_and(|file| file.games.iter().all(|game| game.start == start)))
        {
            bytes = format!("position {start}\n{}", rlyeh_notation::decode_text(&bytes)).into_bytes();
            read(&bytes).context("the file does not fit the start that --position or --players gives")?;
        }
        let FileGames { games, warning } = read(&bytes)?;
        warning.iter().for_each(|warning| log::warn!("{warning}"));

        let mut output = Vec::new();
        for mut game in self.choose(games)? {
            game.truncate(self.until.unwrap_or(usize::MAX));
            output.extend((!output.is_empty()).then_some(b'\n'));
            output.extend(rlyeh_render::export_for(
                Audience { language: self.lang, seat: self.seat },
                &game,
                self.format,
                &|| false,
            )?);
        }
        self.write(&output)
    }

    fn choose(&self, mut games: Vec<Game>) -> anyhow::Result<Vec<Game>> {
        match self.game {
            Some(number) if (1..=games.len()).contains(&number) => Ok(vec![games.swap_remove(number - 1)]),
            Some(number) => bail!("there is no game {number}: the file holds {}", games.len()),
            None if games.len() == 1 || self.format == Format::Pgn => Ok(games),
            None => bail!("the file holds {} games, and this format holds one; choose it with --game N", games.len()),
        }
    }

    fn write(&self, output: &[u8]) -> anyhow::Result<()> {
        if let Some(path) = &self.output {
            let written = std::fs::File::create_new(path).and_then(|mut file| file.write_all(output));
            return written.with_context(|| format!("cannot write {}", path.display()));
        }
        let is_binary = matches!(self.format, Format::Png | Format::Gif);
        ensure!(!is_binary || !std::io::stdout().is_terminal(), "a picture cannot be shown here; give --output FILE");
        let mut out = std::io::stdout().lock();
        Ok(out.write_all(output).and_then(|()| out.flush())?)
    }
}
