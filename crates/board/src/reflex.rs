//! The hints of whichever piece is lifted next. It stands apart from the board, so that the scan itself can light
//! them, whatever the board is busy with.

use rlyeh_log::HintLevel;
use rlyeh_protocol::{Scene, Settings};
use rlyeh_rules::{Action, Position, Square, SquareSet, Turn};

use crate::frame::Frame;
use crate::scan::Change;
use crate::show;
use crate::snapshot::Snapshot;

pub struct Reflex {
    position: Position,
    /// What shows before the lift.
    scene: Scene,
    advice: Option<Action>,
    hints: [HintLevel; 4],
    settings: Settings,
    /// Switches whose first edge is not to be believed.
    doubted: SquareSet,
}

impl Reflex {
    fn new(snapshot: &Snapshot, position: Position, scene: Scene, advice: Option<Action>) -> Self {
        let (hints, doubted) = (snapshot.game.options().hints, snapshot.tracker.distrusted());
        Self { position, scene, advice, hints, settings: snapshot.settings, doubted }
    }

    /// For a board that shows `scene`, if a person is to move and has nothing in hand.
    pub(crate) fn at_rest(snapshot: &Snapshot, scene: &Scene) -> Option<Self> {
        let Snapshot { play, tracker, .. } = *snapshot;
        let position = tracker.position();
        let advice = play.advice(position);
        let would_hint = play.is_playing()
            && tracker.awaits_move()
            && advice.is_none_or(|advice| !advice.required)
            && matches!(position.turn(), Turn::Army(_));
        would_hint.then(|| Self::new(snapshot, *position, scene.clone(), advice.map(|advice| advice.action)))
    }

    /// For the position after the piece in hand has come down, while that switch is still settling.
    pub(crate) fn foreseen(snapshot: &Snapshot) -> Option<Self> {
        let hand = snapshot.tracker.hand()?;
        let to = hand.arriving?;
        let action = match hand.position.turn() {
            Turn::Cthulhu if snapshot.game.waiting_roll().is_some_and(|(roll, _)| roll.square() != to) => return None,
            Turn::Cthulhu => Action::Landing(to),
            _ => show::plain_move(hand.position, hand.from, to),
        };
        let position = hand.position.try_play(action).ok()?;
        let scene = show::paint_foreseen(snapshot, &position, (action, hand.from));
        Some(Self::new(snapshot, position, scene, None))
    }

    /// The next player's hints, if he has been quicker than the last move has settled.
    pub(crate) fn early_hints(snapshot: &Snapshot) -> Option<Scene> {
        let lifted = snapshot.tracker.hand()?.next_lifted?;
        Self::foreseen(snapshot)?.scene(lifted)
    }

    fn scene(mut self, lifted: Square) -> Option<Scene> {
        let is_mover = self.position.commander(lifted).is_some_and(|army| self.position.turn() == Turn::Army(army));
        (is_mover && !self.doubted.contains(lifted)).then(|| {
            show::paint_hand(&mut self.scene, &self.position, Some(lifted), self.advice, self.hints);
            self.scene
        })
    }

    /// What the LEDs should show, if the next change is the lift of a piece that may move.
    pub fn frame(self, change: Change) -> Option<Frame> {
        let settings = self.settings;
        let scene = self.scene(change.site.square().filter(|_| !change.closed)?)?;
        Some(Frame::of(&scene, &settings, None, change.millis))
    }
}
