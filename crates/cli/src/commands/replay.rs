//! `rlyeh replay`: a sensor trace in, and the actions that the board's own code reads in it out.

use std::path::{Path, PathBuf};

use anyhow::Context;
use rlyeh_protocol::Sites;
use rlyeh_tracker::Costs;
use rlyeh_virtual_board::{MAX_TRACE_BYTES, Trace, VirtualBoard, explained_replay, replay};

use crate::input::{self, Start};
use crate::output::print_lines;

#[derive(clap::Args)]
pub struct Replay {
    /// A sensor trace, or - for standard input
    trace: PathBuf,
    /// First say, in lines that begin with #, which readings competed and why one won
    #[arg(long)]
    explain: bool,
    /// Read by a table of costs that has been fitted, in place of the board's own
    #[arg(long, value_name = "FILE")]
    costs: Option<PathBuf>,
}

fn read(path: &Path) -> anyhow::Result<String> {
    Ok(rlyeh_notation::decode_text(&input::read(path, MAX_TRACE_BYTES)?))
}

impl Replay {
    pub fn run(self, start: &Start) -> anyhow::Result<()> {
        let trace = Trace::read(&read(&self.trace)?, start.position()?)
            .with_context(|| format!("{} is no sensor trace", self.trace.display()))?;
        let costs = match &self.costs {
            Some(path) => {
                Costs::parse(&read(path)?).with_context(|| format!("{} is no table of costs", path.display()))?
            }
            None => Costs::FITTED,
        };
        if self.explain {
            let (actions, explanation) = explained_replay(&trace, &costs)?;
            return print_lines(explanation.lines().map(String::from).chain(actions.iter().map(ToString::to_string)));
        }
        let mut board = VirtualBoard::new(Sites::EMPTY);
        board.tracker_mut().set_costs(costs);
        print_lines(replay(board, &trace)?)
    }
}
