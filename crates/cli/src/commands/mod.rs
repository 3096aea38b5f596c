mod dice;
mod doctor;
mod export;
mod games;
mod pair;
mod play_match;
mod pull;
mod replay;
mod rules;
mod serve;
mod simulate;

use crate::input::Start;
use crate::output::print_lines;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run the daemon and its page, with a real board or a virtual one
    Serve(serve::Serve),
    /// Watch computers play on the virtual board
    Demo(serve::Demo),
    /// Check the port, permissions, firmware, switches, camera and disk, and say how to mend each
    Doctor(doctor::Doctor),
    /// Show the link and QR code that pair a phone with the daemon on this computer
    Pair(pair::Pair),
    /// List the stored games
    Games(games::Games),
    /// Copy every new game from a daemon into a folder
    Pull(pull::Pull),
    /// Write a PGN file, a journal, an action list or a JSON game in another format
    Export(export::Export),
    /// Write the paper set as HTML, to print from a browser
    Print {
        /// en or es
        #[arg(long, default_value = "en")]
        lang: rlyeh_wording::Language,
    },
    /// Roll Cthulhu's dice, or read dice from a photo
    #[command(subcommand)]
    Dice(dice::Dice),
    /// Print the position text after some actions
    Position(rules::Actions),
    /// Print the legal actions after some actions
    Moves(rules::Actions),
    /// Count the sequences of actions of one length
    Perft {
        #[arg(value_parser = clap::value_parser!(u32).range(..=64))]
        depth: u32,
    },
    /// Print the move that a computer player picks
    Best(rules::Best),
    /// Play seeded games between computer players, and report the score
    Match(play_match::Match),
    /// Join the board's code to a table in virtual time, fed by trace lines on standard input
    Simulate(simulate::Simulate),
    /// Print the actions that the board's own code recognises in a sensor trace
    Replay(replay::Replay),
}

pub fn run(command: Option<Command>, start: &Start) -> anyhow::Result<()> {
    let Some(command) = command else { return serve::play(start) };
    match command {
        Command::Serve(serve) => serve.run(start),
        Command::Demo(demo) => demo.run(start),
        Command::Doctor(doctor) => doctor.run(),
        Command::Pair(pair) => pair.run(),
        Command::Games(games) => games.run(),
        Command::Pull(pull) => pull.run(),
        Command::Export(export) => export.run(start),
        Command::Print { lang } => print_lines([rlyeh_render::paper_set_html(lang)]),
        Command::Dice(dice) => dice.run(),
        Command::Position(actions) => actions.print_position(start),
        Command::Moves(actions) => actions.print_moves(start),
        Command::Perft { depth } => print_lines([start.position()?.perft(depth)]),
        Command::Best(best) => best.run(start),
        Command::Match(games) => games.run(start),
        Command::Simulate(simulate) => simulate.run(start),
        Command::Replay(replay) => replay.run(start),
    }
}
