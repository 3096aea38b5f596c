//! What a corner button has proposed, in words.

use rlyeh_log::{Coded, DiceMode, HintLevel};
use rlyeh_protocol::Proposal;
use rlyeh_rules::{Army, HouseRules};
use rlyeh_wording::{Message, message};

fn hints(level: HintLevel) -> Message {
    match level {
        HintLevel::Off => message!("hints.off"),
        HintLevel::Legal => message!("hints.legal"),
        HintLevel::Coach => message!("hints.coach"),
    }
}

fn dice(mode: DiceMode) -> Message {
    match mode {
        DiceMode::Press => message!("mode.press"),
        DiceMode::Automatic => message!("mode.automatic"),
        DiceMode::Table => message!("mode.table"),
        DiceMode::Camera => message!("mode.camera"),
    }
}

fn house_rules(rules: HouseRules) -> Message {
    let chosen = [
        rules.truce().then(|| message!("house.truce")),
        rules.teams().then(|| message!("house.teams")),
        rules.cleared().then(|| message!("house.cleared")),
        rules.round_limit().map(|count| message!("house.rounds.count", count = count)),
    ];
    let listed = chosen.into_iter().flatten().reduce(|one, other| message!("rules.and", one = one, other = other));
    listed.unwrap_or_else(|| message!("rules.none"))
}

/// The question, and what is told once it has been confirmed.
pub(super) fn words(army: Army, proposal: Proposal) -> [Message; 2] {
    macro_rules! both {
        ($asked:literal, $told:literal $(, $what:expr)?) => {
            [message!($asked, army = army $(, what = $what)?), message!($told, army = army $(, what = $what)?)]
        };
    }
    match proposal {
        Proposal::Resign => both!("propose.resign", "confirmed.resign"),
        Proposal::Draw(true) => both!("propose.draw", "confirmed.draw"),
        Proposal::Draw(false) => both!("propose.no-draw", "confirmed.no-draw"),
        Proposal::Regret => both!("propose.regret", "confirmed.regret"),
        Proposal::Adjourn => both!("propose.adjourn", "confirmed.adjourn"),
        Proposal::Promote(Coded(kind)) => both!("propose.promote", "confirmed.promote", kind),
        Proposal::Hints(level) => both!("propose.hints", "confirmed.hints", hints(level)),
        Proposal::Dice(mode) => both!("propose.dice", "confirmed.dice", dice(mode)),
        Proposal::Brightness(percent) => both!("propose.brightness", "confirmed.brightness", percent),
        Proposal::Computer(true) => both!("propose.computer", "confirmed.computer"),
        Proposal::Computer(false) => both!("propose.person", "confirmed.person"),
        Proposal::Rules(Coded(rules)) => both!("propose.rules", "confirmed.rules", house_rules(rules)),
        Proposal::OlderGame => both!("propose.older", "confirmed.older"),
        Proposal::SelfTest => both!("propose.self-test", "confirmed.self-test"),
    }
}
