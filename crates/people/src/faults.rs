//! Bad switches, weak magnets, and pieces that are left where they do not belong.

use rand::prelude::*;
use rlyeh_rules::{Action, Square, SquareSet};
use rlyeh_virtual_board::{Rig, tidy_changes};

use crate::habit::Habit;
use crate::people::People;

#[derive(Default)]
pub(crate) struct Faults {
    /// The square of each kind of bad switch, once it has gone bad.
    bad: [Option<Square>; 3],
    longest_flicker_millis: u32,
    off_centre: SquareSet,
}

impl Faults {
    pub fn has_all_centred(&self) -> bool {
        self.off_centre.is_empty()
    }

    /// Lets switches go bad, and plans what they and the magnets will do during the next turn.
    pub fn strike<R: Rig>(&mut self, people: &mut People<R>) {
        let kinds =
            [(Habit::DeadSwitch, Some(false)), (Habit::StuckSwitch, Some(true)), (Habit::FlickeringSwitch, None)];
        for (index, (habit, state)) in kinds.into_iter().enumerate() {
            if self.bad[index].is_none() && people.plan.has(habit) {
                let among = if people.rng.random() { people.hands.pieces() } else { Square::all().collect() };
                self.bad[index] = people.any_of(among - self.bad.into_iter().flatten().collect());
                self.bad[index].into_iter().for_each(|square| people.hands.room.hold(square, state));
                self.longest_flicker_millis = if people.rng.random_ratio(1, 3) { 2000 } else { 600 };
            }
        }
        if let Some(square) = self.bad[2].filter(|&square| !people.hands.room.has_plans_for(square)) {
            let mut delay = 0;
            for _ in 0..people.rng.random_range(1..6) {
                let (gap, millis) =
                    (people.rng.random_range(50..4000), people.rng.random_range(5..self.longest_flicker_millis));
                people.hands.room.blip(delay + gap, square, !people.hands.pieces().contains(square), millis);
                delay += gap + millis;
            }
        }
        let dropouts = [
            (Habit::WeakMagnets, 0.25, 50..2000),
            (Habit::WeakMagnet, 0.25, 50..2000),
            (Habit::Fidget, 0.35, 150..1200),
            (Habit::Noise, 0.75, 1..26),
        ];
        for (habit, chance, millis) in dropouts {
            if people.shows(habit, chance)
                && let Some(square) = people.any_of(people.hands.pieces() - people.hands.room.held())
                && !people.hands.room.has_plans_for(square)
            {
                let (delay, millis) = (people.rng.random_range(0..3500), people.rng.random_range(millis));
                people.hands.room.blip(delay, square, false, millis);
            }
        }
    }

    /// A piece that an action needs is centred first, and the action's own may miss its switch.
    pub fn before_action<R: Rig>(&mut self, people: &mut People<R>, action: Action) {
        let changes = tidy_changes(&people.position(), action);
        if changes.iter().any(|&(square, _)| self.off_centre.contains(square)) {
            self.centre_all(people);
        } else if let (Action::Move { to, .. }, 2) = (action, changes.len())
            && !(people.hands.pieces() | people.hands.room.held()).contains(to)
            && self.off_centre.is_empty()
            && people.shows(Habit::OffCentre, 0.05)
        {
            self.off_centre.insert(to);
            people.hands.room.hold(to, Some(false));
        }
    }

    /// Parks a victim now and then.
    pub fn after_capture<R: Rig>(&mut self, people: &mut People<R>) {
        let occupied = people.position().occupied();
        if (people.hands.pieces() - occupied).len() < 3 && people.shows(Habit::ParkedVictims, 0.3) {
            let on_pillar = people.rng.random();
            let is_edge = |square: &Square| square.file().is_multiple_of(14) || square.rank().is_multiple_of(14);
            let places: SquareSet =
                Square::all().filter(|it| if on_pillar { it.is_pillar() } else { is_edge(it) }).collect();
            if let Some(square) = people.any_of(places - people.hands.pieces() - occupied) {
                people.hands.pause(300..2200);
                people.hands.handle(square, true);
            }
        }
    }

    /// Centres each piece that its switch has missed, as the lights ask.
    pub fn centre_all<R: Rig>(&mut self, people: &mut People<R>) {
        let room = &people.hands.room;
        let missed =
            (people.hands.pieces() - room.closed() - room.held()).into_iter().filter(|&it| !room.has_plans_for(it));
        for square in missed.collect::<SquareSet>() | std::mem::take(&mut self.off_centre) {
            people.hands.pause(500..1500);
            if people.hands.pieces().contains(square) {
                people.hands.centre(square);
            }
            people.hands.room.hold(square, None);
            people.hands.pause(800..2000);
        }
    }
}
