//! Turns the corner switches into presses. Each is given on release, so that a button which is leant on gives none.

use rlyeh_rules::Army;
use rlyeh_wiring::Button;

const HOLD_MILLIS: u32 = 2000;
/// Two buttons need be held for only so long, as no accident times both.
const PAIR_MILLIS: u32 = 1000;
/// Two hands that act together go down, and come up, within this time of each other.
const TOGETHER_MILLIS: u32 = 400;
/// Whatever is down for longer than this is an elbow or a parked piece.
const LEAN_MILLIS: u32 = 3500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    Short(Button),
    Long(Button),
    /// PICK and another of its corner, held together.
    WithPick(Button),
    /// The GO buttons of two corners, held together.
    TwoHands,
}

impl Press {
    pub fn button(self) -> Button {
        match self {
            Self::Short(button) | Self::Long(button) | Self::WithPick(button) => button,
            Self::TwoHands => Button::Go,
        }
    }
}

type Key = (Army, Button);

#[derive(Clone, Copy)]
struct Down {
    since: u32,
    /// How many other buttons have been down with it, leaving out those that were leant on already.
    company: u8,
    /// One that went down together with it.
    partner: Option<Key>,
}

impl Down {
    /// Whether letting go now would be a hold, alone or with its partner.
    fn is_ripe(self, now: u32) -> bool {
        let least = match (self.company, self.partner) {
            (0, _) => HOLD_MILLIS,
            (1, Some(_)) => PAIR_MILLIS,
            _ => return false,
        };
        (least..=LEAN_MILLIS).contains(&now.wrapping_sub(self.since))
    }
}

#[derive(Default)]
pub(crate) struct Buttons {
    /// By army and button.
    down: [[Option<Down>; 4]; 4],
    /// The first of a pair to be let go, and when it was.
    released: Option<(Key, u32)>,
}

impl Buttons {
    pub fn changed(&mut self, army: Army, button: Button, is_down: bool, now: u32) -> Option<Press> {
        if is_down {
            self.push((army, button), now);
            return None;
        }
        let down = self.down[army.index()][button as usize].take()?;
        let Some(partner @ (corner, other)) = down.partner else {
            let is_short = now.wrapping_sub(down.since) < HOLD_MILLIS;
            return down.is_ripe(now).then_some(Press::Long(button)).or(is_short.then_some(Press::Short(button)));
        };
        if !down.is_ripe(now) {
            // Two players may both reach for GO, but a sleeve sweeps a whole corner.
            return (corner != army && now.wrapping_sub(down.since) < PAIR_MILLIS).then_some(Press::Short(button));
        }
        let (first, at) = self.released.replace(((army, button), now))?;
        match (button, other) {
            _ if first != partner || now.wrapping_sub(at) > TOGETHER_MILLIS => None,
            (Button::Go, Button::Go) => Some(Press::TwoHands),
            (Button::Pick, with) | (with, Button::Pick) if corner == army => Some(Press::WithPick(with)),
            _ => None,
        }
    }

    fn push(&mut self, key: Key, now: u32) {
        let mut new = Down { since: now, company: 0, partner: None };
        for (army, corner) in Army::ALL.into_iter().zip(&mut self.down) {
            for (button, down) in Button::ALL.into_iter().zip(corner) {
                let Some(down) = down.as_mut().filter(|down| now.wrapping_sub(down.since) <= LEAN_MILLIS) else {
                    continue;
                };
                (down.company, new.company) = (down.company.saturating_add(1), new.company + 1);
                if now.wrapping_sub(down.since) <= TOGETHER_MILLIS {
                    (down.partner, new.partner) = (Some(key), Some((army, button)));
                }
            }
        }
        self.down[key.0.index()][key.1 as usize] = Some(new);
    }

    /// The buttons that have been held for long enough, by army and button.
    pub fn ripe(&self, now: u32) -> [[bool; 4]; 4] {
        self.down.map(|corner| corner.map(|down| down.is_some_and(|down| down.is_ripe(now))))
    }
}
