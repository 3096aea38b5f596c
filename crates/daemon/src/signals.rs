use rlyeh_api::Host;
use rlyeh_log::DiceMode;
use rlyeh_protocol::LinkState;
use rlyeh_rules::Turn;
use rlyeh_table::Topic;

/// What the pumps around the host watch for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Signals {
    /// The open port should be given up.
    pub unanswered: bool,
    pub in_step: bool,
    pub trouble: bool,
    pub cthulhus_turn: bool,
    /// Changes with each action that leaves the army to move in check.
    pub check: Option<u64>,
    /// The round, while its roll waits for the landing.
    pub rolled: Option<u32>,
    pub tries_buzzer: bool,
    pub camera_runs: bool,
    pub camera_looks: bool,
    /// The number of the pairing request that the players have let in.
    pub admitted: Option<u16>,
}

impl Signals {
    pub fn of(host: &Host) -> Self {
        let (table, link) = (host.table(), host.table().board().link().state());
        let (ledger, position) = (table.ledger(), table.ledger().position());
        let camera_runs = ledger.game().options.dice == DiceMode::Camera && !position.is_over();
        let (cthulhus_turn, has_roll) = (position.turn() == Turn::Cthulhu, ledger.waiting_roll().is_some());
        Self {
            unanswered: table.board().port().is_some() && table.board().link().is_unanswered(),
            in_step: table.status_in_step().is_some(),
            trouble: matches!(link, LinkState::OtherVersion(_))
                || table.notices().iter().any(|notice| notice.code == Topic::Disk.code()),
            cthulhus_turn,
            check: matches!(position.turn(), Turn::Army(army) if position.is_in_check(army))
                .then(|| position.fingerprint()),
            rolled: has_roll.then(|| position.round()),
            tries_buzzer: host.wants_beeps(),
            camera_runs,
            camera_looks: camera_runs && cthulhus_turn && !has_roll,
            admitted: host.pairing().admitted(),
        }
    }
}
