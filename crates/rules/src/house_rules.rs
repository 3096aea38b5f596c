//! The house rules that a game names, and their text. They are this project's, not the author's.

use core::{fmt, str::FromStr};

use crate::Army;

/// A choice of house rules. Its text is such as `truce,teams,cleared,rounds=30`, and empty for none.
///
/// ```
/// use rlyeh_rules::{Army, HouseRules, Position};
///
/// let rules: HouseRules = "truce,rounds=30".parse()?;
/// let start = Position::start([Army::West, Army::East].into_iter().collect(), rules)?;
/// assert_eq!((start.rounds_left(), start.points(Army::West)), (Some(30), 49));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct HouseRules(pub(crate) u16);

// Two bytes fit in a position's padding. `TEAMS` is also the distance between partners' seats.
const TRUCE: u16 = 1;
const TEAMS: u16 = 2;
const CLEARED: u16 = 4;
const LIMIT_SHIFT: u32 = 3;
const MOST_ROUNDS: u32 = 999;

/// One of [`HouseRules::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseRule {
    /// As it is written.
    pub name: &'static str,
    /// If it takes a number, as `rounds=30` does, the greatest. The least is 1.
    pub most: Option<u32>,
    bits: u16,
}

/// Why a text is no choice of house rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the variants")]
pub enum ParseHouseRulesError {
    #[error("house rule {0} is none of {names}, which are separated by commas", names = HouseRules::usage())]
    Unknown(usize),
    #[error("the house rule {0} is given twice")]
    Repeated(&'static str),
    #[error("the house rule rounds=N needs a whole number from 1 to 999")]
    RoundLimit,
}

impl HouseRules {
    /// The author's game.
    pub const NONE: Self = Self(0);

    /// Every house rule, in the order in which they are written.
    pub const ALL: &[HouseRule] = &[
        HouseRule { name: "truce", most: None, bits: TRUCE },
        HouseRule { name: "teams", most: None, bits: TEAMS },
        HouseRule { name: "cleared", most: None, bits: CLEARED },
        HouseRule { name: "rounds", most: Some(MOST_ROUNDS), bits: u16::MAX << LIMIT_SHIFT },
    ];

    /// How each rule is written: `truce, teams, cleared, rounds=N`.
    pub fn usage() -> impl fmt::Display {
        fmt::from_fn(|f| {
            let mut rules = Self::ALL.iter().enumerate();
            rules.try_for_each(|(place, rule)| {
                write!(f, "{}{}{}", if place > 0 { ", " } else { "" }, rule.name, rule.most.map_or("", |_| "=N"))
            })
        })
    }

    /// The name of each rule that is on, with its number if it takes one.
    pub fn chosen(self) -> impl Iterator<Item = (&'static str, Option<u32>)> {
        let number = move |rule: &HouseRule| u32::from((self.0 & rule.bits) >> rule.bits.trailing_zeros());
        Self::ALL
            .iter()
            .filter(move |rule| number(rule) > 0)
            .map(move |rule| (rule.name, rule.most.map(|_| number(rule))))
    }

    /// The rules of both, or `None` if they give one rule two numbers.
    pub fn union(self, other: Self) -> Option<Self> {
        let agree = |rule: &HouseRule| {
            let (ours, theirs) = (self.0 & rule.bits, other.0 & rule.bits);
            ours == theirs || ours.min(theirs) == 0
        };
        Self::ALL.iter().all(agree).then_some(Self(self.0 | other.0))
    }

    /// In round 1, no move may capture or leave any king in check.
    #[inline]
    pub const fn truce(self) -> bool {
        self.0 & TRUCE != 0
    }

    /// South and North play against West and East, and partners fall together.
    #[inline]
    pub const fn teams(self) -> bool {
        self.0 & TEAMS != 0
    }

    /// A fallen army's pieces leave the board, unless its fall ends the game.
    #[inline]
    pub const fn cleared(self) -> bool {
        self.0 & CLEARED != 0
    }

    /// The round after which the game ends on points.
    #[inline]
    pub fn round_limit(self) -> Option<u32> {
        Some(u32::from(self.0 >> LIMIT_SHIFT)).filter(|&limit| limit > 0)
    }

    /// These rules, with or without the [`truce`](Self::truce).
    #[must_use]
    pub const fn with_truce(self, on: bool) -> Self {
        self.switched(TRUCE, on)
    }

    /// These rules, with or without [`teams`](Self::teams).
    #[must_use]
    pub const fn with_teams(self, on: bool) -> Self {
        self.switched(TEAMS, on)
    }

    /// These rules, with or without [`cleared`](Self::cleared).
    #[must_use]
    pub const fn with_cleared(self, on: bool) -> Self {
        self.switched(CLEARED, on)
    }

    /// These rules with another [`round_limit`](Self::round_limit), or `None` unless it is from 1 to 999.
    pub const fn with_round_limit(self, limit: Option<u32>) -> Option<Self> {
        let switches = self.0 & (TRUCE | TEAMS | CLEARED);
        match limit {
            None => Some(Self(switches)),
            Some(limit @ 1..=MOST_ROUNDS) => Some(Self(switches | (limit as u16) << LIMIT_SHIFT)),
            Some(_) => None,
        }
    }

    const fn switched(self, rule: u16, on: bool) -> Self {
        Self(if on { self.0 | rule } else { self.0 & !rule })
    }

    /// The army's partner, or with no teams the army itself, which spares the callers a branch.
    #[inline(always)]
    pub(crate) const fn ally(self, army: Army) -> Army {
        Army::ALL[army.index() ^ (self.0 & TEAMS) as usize]
    }

    /// Whether a rule may forbid a move that the author's game allows.
    #[inline(always)]
    pub(crate) const fn restricts_moves(self) -> bool {
        self.0 & (TRUCE | TEAMS | CLEARED) != 0
    }
}

impl FromStr for HouseRules {
    type Err = ParseHouseRulesError;

    /// Reads the rules in any order.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut rules = Self::NONE;
        for (number, word) in (1..).zip(text.split(',').map(str::trim)).filter(|_| !text.trim().is_empty()) {
            let (name, value) = word.split_once('=').map_or((word, ""), |(name, value)| (name.trim(), value.trim()));
            let is_named = |rule: &&HouseRule| rule.name == if rule.most.is_some() { name } else { word };
            let rule = Self::ALL.iter().find(is_named).ok_or(ParseHouseRulesError::Unknown(number))?;
            if rules.0 & rule.bits != 0 {
                return Err(ParseHouseRulesError::Repeated(rule.most.map_or(rule.name, |_| "rounds=N")));
            }
            let within = |most| value.parse().ok().filter(|it| (1..=most).contains(it) && !value.starts_with('+'));
            let setting: u32 = rule.most.map_or(Some(1), within).ok_or(ParseHouseRulesError::RoundLimit)?;
            rules.0 |= (setting as u16) << rule.bits.trailing_zeros();
        }
        Ok(rules)
    }
}

impl fmt::Display for HouseRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chosen().enumerate().try_for_each(|(place, (name, number))| {
            write!(f, "{}{name}", if place > 0 { "," } else { "" })?;
            number.map_or(Ok(()), |number| write!(f, "={number}"))
        })
    }
}

impl fmt::Debug for HouseRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HouseRules({self})")
    }
}
