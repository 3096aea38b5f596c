//! Every charge to every bill, while the tracker is being studied.

use alloc::vec::Vec;
use core::cell::RefCell;

use super::table::{Bill, Item};

#[derive(Clone, Copy, Debug)]
pub struct Charge {
    pub item: Item,
    pub times: u8,
    pub millis: u32,
    /// The charge before it on its bill, counted from 1.
    earlier: u32,
}

/// Empty unless it has been opened.
#[derive(Default)]
pub(crate) struct Account(Option<RefCell<Vec<Charge>>>);

impl Account {
    pub fn open(&mut self) {
        self.0.get_or_insert_default();
    }

    #[inline]
    pub fn enter(&self, bill: &mut Bill, item: Item, times: usize, millis: u32) {
        if let Some(charges) = self.0.as_ref().filter(|_| times > 0) {
            let mut charges = charges.borrow_mut();
            charges.push(Charge { item, times: times as u8, millis, earlier: bill.latest });
            bill.latest = charges.len() as u32;
        }
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// What some bills, given by their latest charges, have each been charged since they were one. The latest is first.
    pub fn since_parting(&self, latest: impl Iterator<Item = u32>) -> Vec<Vec<Charge>> {
        let mut bills: Vec<_> = latest.map(|latest| (latest, Vec::new())).collect();
        let account = self.0.as_ref().map(RefCell::borrow);
        while let Some(latest) = bills.iter().map(|&(latest, _)| latest).max()
            && bills.iter().any(|&(other, _)| other != latest)
            && let Some(&charge) = account.as_ref().and_then(|charges| charges.get(latest as usize - 1))
        {
            for (next, charges) in bills.iter_mut().filter(|(next, _)| *next == latest) {
                *next = charge.earlier;
                charges.push(charge);
            }
        }
        bills.into_iter().map(|(_, charges)| charges).collect()
    }
}
