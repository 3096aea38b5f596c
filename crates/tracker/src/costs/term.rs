//! Everything that a reading can be charged for. Each term is a row of `costs.txt`.

/// What the columns of a term's row stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// The row is one number.
    Once,
    /// Under 25 ms, under 50 ms and so on by doubling; then 12.8 s or more; and last, any time once GO is pressed.
    Time,
    /// 0, 1, 2 to 3 and so on by doubling, up to 32 or more.
    Count,
}

macro_rules! terms {
    ($($name:ident $scale:ident $meaning:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Term { $(#[doc = $meaning] $name,)* }

        impl Term {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name),)* }
            }

            pub const fn meaning(self) -> &'static str {
                match self { $(Self::$name => $meaning,)* }
            }

            pub(crate) const fn scale(self) -> Scale {
                match self { $(Self::$name => Scale::$scale,)* }
            }
        }
    };
}

// A *guess* is a step of which no switch saw the arrival.
terms! {
    // A piece is lifted. The time is from the last step, or from the mover's lift.
    LiftsReply Time "the next player lifts a piece",
    LiftsReplyToGuess Time "the next player lifts a piece after an unseen arrival",
    LiftsAgain Time "the piece that has just moved is lifted again",
    LiftsSpared Time "a piece that the last mover could have taken is lifted",
    LiftsSparedByGuess Time "a piece that an unseen capture could have taken is lifted, and may not move",
    RepliesWithSpared Time "the next player lifts a piece that an unseen capture could have taken",
    LiftsOther Time "a piece that may not move is lifted",
    LiftsOtherAfterGuess Time "a piece that may not move is lifted after an unseen arrival",
    LiftsVictim Time "a piece that the mover can take is lifted",
    LiftsSecond Time "the mover lifts a second piece",
    LiftsDuringMove Time "another piece is lifted during a move",

    // A piece is back where it stood. The time is how long its switch was open.
    Looked Time "the player to move lifts a piece and puts it back",
    Adjusted Time "the piece that has just moved is set straight",
    AdjustedAmid Time "the piece that has just moved is away while other switches change",
    VictimBlinked Time "the victim of an unseen capture blinks",
    GuessTouched Time "the square of an earlier unseen capture is touched",
    SparedBlinked Time "a piece that the last mover could have taken drops out",
    SparedByGuessBlinked Time "a piece that an unseen capture could have taken drops out",
    LookedAtSpared Time "the player to move lifts a piece that the last mover could have taken, and puts it back",
    VictimDropped Time "a piece that the mover can take drops out, and is not taken",
    BlinkedByMover Time "a piece beside the mover's way blinks",
    BlinkedBeyondGuess Time "the piece behind the victim of an unseen capture blinks",
    BlinkedAfterMove Time "a piece beside the last move blinks",
    DroppedDuringMove Time "a piece drops out during a move",
    Fidgeted Time "a piece that may not move drops out or is lifted",
    StoodUp Time "a piece that was knocked over is stood up",
    RuinBack Once "a ruin is put back",

    // A switch has closed and opened again. The time is how long it was closed.
    TrailOfMover Time "the piece in the hand passes over a square",
    OffTrail Time "a square closes that is out of line with the piece in the hand",
    TrailOfGuess Time "a square closes on the way to an unseen capture",
    TrailShortBy Count "so many squares before that capture",
    VictimPushed Time "the victim of an unseen capture is pushed on to the next square",
    BesideGuess Time "a square closes beside an unseen capture",
    BesideMove Time "a square closes beside the last move",
    BrushedHome Time "the piece in the hand touches its own square",
    BrushedOrigin Time "the square that the last mover left closes for a moment",
    Flickered Time "an empty square closes for no reason",
    SinceGuess Time "so long after the last sign of that capture",
    SinceMove Time "so long after that move",

    // What this switch and this table have lately done.
    BlippedBefore Count "that switch has lately changed by itself so often",
    SinceNoise Count "so many actions since a switch last blinked by itself",
    SinceDropout Count "so many actions since a piece last dropped out",
    SinceFidget Count "so many actions since a piece was last held for no reason",
    SinceUnsensed Count "so many actions since a piece was last missed where it landed",
    SwapsBefore Count "so many captures here have hardly opened a switch",
    SilentBefore Count "so many captures here have opened no switch",
    CapturesBefore Count "so many captures here have been plain to see",

    // A wrong square is put right.
    ChoreDone Time "a chore is done, so long after its step",
    Restored Time "a square that play had gone past is put right",

    // A step: where its piece came from.
    FromPair Once "the mover left together with another piece",
    FromKnock Once "the mover was one of several that were knocked over",
    FromStanding Once "the mover had long been missing",
    FromOwed Once "the mover was still to be put on its square",
    FromNumb Once "the mover left a distrusted switch unseen",
    FromStuck Once "the mover left a sound switch unseen",
    FromLost Time "a piece that was lost on its way turns up",
    Overtaken Time "a piece that was lifted after the mover is still in the air",
    SparesLifted Once "the mover passes over a victim that has been lifted",
    GuessSparesLifted Once "an unseen capture passes over a victim that has been lifted",

    // A step: how it arrived.
    Arrives Time "a piece arrives on an empty square, so long after its lift",
    ArrivesFromFar Time "a piece arrives from far, so long after its lift",
    ArrivesBriefly Time "a piece arrives, and is lifted again after so long",
    Captures Time "a piece takes its victim's place, so long after both were lifted",
    CapturesFromFar Time "a piece from far takes its victim's place, so long after both were lifted",
    CapturesByBlink Time "a piece takes its victim's place in a blink",
    VictimFirst Time "the victim was lifted so long before the mover",
    VictimSecond Time "the victim was lifted so long after the mover",
    ArrivesEarly Time "the piece arrives so long before its old square opens",
    PromotesEarly Time "the new piece stands so long before the pawn is taken off",
    CapturesEarly Time "the victim's square closes so long before the mover's opens",
    OntoKnocked Once "the victim had been knocked over",
    OntoOwed Once "the victim was still to be put on its square",
    OntoMissing Once "the victim had long been missing",
    CapturesPackedRuin Time "a piece takes the place of a ruin that was packed away, so long after its lift",
    CapturesUnseen Once "a piece takes its victim's place with no sign on that switch",
    OntoNumb Once "a piece arrives on a distrusted switch",
    OntoUnsteady Once "a piece arrives on a switch that is heard late",
    CapturesOnUnsteady Once "a piece captures on a switch whose blinks are not heard",
    OntoStray Once "a piece arrives on a switch that was closed already",
    OntoParked Once "a piece arrives on a switch at the edge that was closed already",
    OntoOpen Once "a piece takes a victim's place and is not sensed there",
    OntoPackedRuin Once "a piece takes the place of a ruin that was packed away, and is not sensed",
    LandsUnseen Once "Cthulhu is not seen to land",
    EatsUnseen Once "Cthulhu takes his meal's place with no sign on that switch",
    LandsUnrolled Once "Cthulhu lands before the electronic dice are rolled",
    Stays Time "Cthulhu is lifted for so long, and set down on his own square",
    StaysUntouched Once "play goes on with Cthulhu untouched",

    // A step: where it stands in the game.
    Illegal Once "a move is illegal",
    IllegalCapture Once "an illegal move captures a piece that it does not attack",
    IllegalAfterSkip Once "a move seems illegal after a skipped turn",
    Skips Once "a turn is skipped",
    SkipsLanding Once "Cthulhu's turn is skipped",
    LosesPiece Time "play goes on past a piece that left so long ago and was not seen to arrive",
    CatchesUp Count "a skipped turn is made up, so many steps late",
    LandsLate Once "a skipped landing is made up when another is due",
    ForgetsLost Once "another piece moves in the turn of one that was lost",
    RolledPastLost Once "the dice are rolled with a piece lost on its way",
    MovesOn Time "the last mover goes on to another square, after resting so long",
    MovesInstead Once "another piece moves in place of the last mover",
    Castles Once "a rook's move turns out to be half of a castling",
    EarlyChore Once "a piece was put on before the step that calls for it",
    EarlyRemoval Once "a piece was taken off before the step that calls for it",
    HidesChore Once "a square that play had gone past happens to fit a chore",
    PlayedPast Once "play goes on past a wrong square",

    // A takeback.
    TakesBack Time "a step is taken back, so long after it was made",
    TakesBackMore Count "so many more steps go with it",
    TakesBackGuess Once "an unseen arrival is taken back",
    TakesBackRoll Once "a takeback goes past a roll",
    MendsMistake Once "an illegal move is taken back after others have replied",
    LostPieceBack Once "a piece that seemed lost is back on its own square",

    // The strain: counted for as long as it lasts.
    IllegalStands Time "an illegal move stands",
    SkipStands Time "a turn stands skipped",
    LostStands Time "a piece stands lost",
    PlaysOnFlawed Count "so many steps have followed a mistake",
    InHand Time "the mover is in the hand",
    HeldStill Time "nothing has stirred for so long, with the mover in the hand",
    VictimInAir Time "a piece that the mover can take is in the air",
    LastMoverInAir Time "the piece that has just moved is in the air",
    ReplacedInAir Time "a piece that has to be replaced is in the air",
    FirstInAir Time "one piece that may not move is in the air",
    Missing Time "a further piece is missing",
    KnockedOver Time "a piece lies knocked over",
    RuinsGone Time "the first ruins are missing",
    Stray Time "a stray piece stands on the board",
    Straddles Time "a switch is closed beside the last arrival",
    Parked Time "a victim is parked on a pillar or the edge",
    ParkedBefore Once "another was parked before it",
    Misplaced Time "a piece is missing here, and a stray stands there",
    Owed Time "a chore waits",
    OwedSquares Count "so many squares wait",
    Unreplaced Time "a captured piece is still to be put back in its taker's place",
    GoEarly Once "GO is pressed before the round is over",
    HoldEarly Once "GO is held before the round is over",
    DiceEarly Once "dice are thrown before the round is over",

    Contradicted Once "the players have said otherwise",
}
