macro_rules! habits {
    ($($(#[$group_doc:meta])* $group:ident { $($(#[$doc:meta])* $habit:ident,)* })*) => {
        /// Something that people, magnets or switches do at a board.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Habit { $($($(#[$doc])* $habit,)*)* }

        impl Habit {
            $($(#[$group_doc])* pub const $group: &[Self] = &[$(Self::$habit),*];)*
        }
    };
}

habits! {
    /// The switches hold enough to give the right game.
    EVERYDAY {
        Tidy,
        Bounce,
        /// Switches anywhere drop out for up to 25 ms.
        Noise,
        Blitz,
        Slide,
        /// A piece with one capture takes its victim's place in one motion.
        Swap,
        /// The next player lifts before the last piece is down, and summonses come an action late.
        Overlap,
        /// A piece closes its new switch before its old one opens, and a new queen stands before the pawn is off.
        ArrivesFirst,
        Adjust,
        Hesitate,
        /// A piece is put on a wrong square, and then moved on or back.
        Illegal,
        Takeback,
        /// Two to four moves are taken back.
        Rewind,
        Knock,
        RookFirst,
        TableDice,
    }
    /// The right game, or a clear request to mend the board, is the most that can be asked.
    AWKWARD {
        /// Any action is taken back, with two hands and in any order, and often played again.
        DisorderlyTakeback,
        AnsweredIllegalMove,
        OutOfTurn,
        ForgottenRoll,
        ForgottenChore,
        WrongLanding,
        MisplacedRook,
        UnseenOfSeveral,
        PushedVictim,
        ParkedVictim,
        Fidget,
        KnockDuringMove,
        ReplyFirst,
        LongHold,
        WeakMagnet,
        Straddle,
        CarryLow,
        Bump,
        UntouchedCthulhu,
        ClearedRuins,
        ShownLine,
    }
    /// These last all night, or need people who mind the lights.
    TROUBLES {
        DeadSwitch,
        StuckSwitch,
        /// One switch says the wrong thing for up to 0.6 s or up to 2 s, a few times in every turn.
        FlickeringSwitch,
        /// In every fourth turn, some piece drops out for up to 2 s.
        WeakMagnets,
        /// A piece is missed where it lands, until it is needed or the round ends.
        OffCentre,
        /// Up to three victims are left on pillars or the edge.
        ParkedVictims,
        /// A player resigns, topples his king or packs all his pieces away.
        PackedRuins,
        /// One or two players move before the one whose turn it is, who then catches up.
        SkippedPlayer,
        /// An illegal move is answered, and then both are taken back, or only its maker mends it.
        MendedIllegalMove,
        /// Moves are undone on the page, and put back by hand.
        Undone,
    }
    /// These change how the pieces are set down, or how the night ends.
    MANNERS {
        /// A piece may stand anywhere inside its square. It takes reeds to show that.
        Careless,
        /// The game is given up, the pieces are tidied, and another is played.
        SecondGame,
    }
}
