//! A host on a data folder, with a virtual board and its simulated hands.

use rlyeh_game::Seen;
use rlyeh_host::{Board, Cable, Host, HostCommand, Output};
use rlyeh_journal::Folder;
use rlyeh_protocol::Phase;
use rlyeh_rules::Position;
use rlyeh_table::{Reply, Role, Sender};
use rlyeh_wording::Fault;
use tempfile::TempDir;

use crate::common::{first_action, seeded};

const STEP_MILLIS: u32 = 20;

pub struct VirtualTable {
    pub host: Host<()>,
    data: TempDir,
    reply: Option<Result<Reply, Fault>>,
}

fn open(data: &TempDir, seed: u64) -> Host<()> {
    let (library, dice) = seeded(Folder::new(data.path()), seed);
    Host::open(library, dice, Board::Virtual(Cable::Direct), &Position::two_players())
}

impl VirtualTable {
    pub fn new(seed: u64) -> Self {
        let data = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
        Self { host: open(&data, seed), data, reply: None }
    }

    pub fn restart(&mut self, seed: u64) {
        self.host.table_mut().save_clocks();
        self.host = open(&self.data, seed);
    }

    pub fn pass(&mut self, millis: u32) {
        self.host.pass_time(millis);
        for output in self.host.poll() {
            match output {
                Output::Reply((), reply) => self.reply = Some(reply),
                Output::Think(search) => self.host.table_mut().thought(&search, first_action(&search.position)),
                _ => {}
            }
        }
    }

    #[track_caller]
    pub fn wait_until(&mut self, mut done: impl FnMut(&Self) -> bool) {
        self.pass(0);
        for _ in 0..10_000 {
            if done(self) {
                return;
            }
            self.pass(STEP_MILLIS);
        }
        panic!("it never happened: {:?}", self.host.live_view().table.board);
    }

    pub fn ask(&mut self, command: impl Into<HostCommand>, seen: Option<Seen>) -> Result<Reply, Fault> {
        self.host.submit(command.into(), Sender { role: Role::Player, seen }, ());
        self.wait_until(|table| table.reply.is_some());
        self.reply.take().unwrap()
    }

    /// Waits until the hands and the computer have nothing left to do.
    pub fn settle(&mut self) {
        let mut quiet_steps = 0;
        self.wait_until(|Self { host, .. }| {
            let (table, live) = (host.table(), host.live_view());
            let is_still = table.status_in_step().is_some_and(|status| match status.phase {
                Phase::Playing if table.ledger().position().is_over() => true,
                Phase::Playing => {
                    status.at_rest && (!table.is_computers_turn() || live.table.held && table.advice().is_none())
                }
                phase => matches!(phase, Phase::Paused | Phase::Closed),
            });
            let is_quiet = is_still
                && host.patience() > STEP_MILLIS
                && table.is_ready()
                && table.is_idle()
                && !live.hand.unwrap().chores;
            quiet_steps = if is_quiet { quiet_steps + 1 } else { 0 };
            quiet_steps > 2
        });
    }
}
