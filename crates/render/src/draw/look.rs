//! One square and what stands on it.

use rlyeh_rules::{Army, Piece, Position, Square, Temple};

use super::colours::{CTHULHU_COLOUR, DESTROYER_COLOUR, RUIN_COLOUR, army_colour};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ground {
    Light,
    Dark,
    Centre,
    Pillar,
    Temple(Temple),
}

/// All that decides how a square is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    ground: Ground,
    lit: bool,
    piece: Option<Piece>,
    /// None for a ruin or an idle destroyer.
    commander: Option<Army>,
}

impl Look {
    pub fn of(position: &Position, square: Square, lit: bool) -> Self {
        let ground = match Temple::at(square) {
            Some(temple) => Ground::Temple(temple),
            None if square.is_pillar() => Ground::Pillar,
            None if square == Square::CENTRE => Ground::Centre,
            None if (square.file() + square.rank()).is_multiple_of(2) => Ground::Dark,
            None => Ground::Light,
        };
        Self { ground, lit, piece: position.piece_at(square), commander: position.commander(square) }
    }

    #[must_use]
    pub fn without_piece(self) -> Self {
        Self { piece: None, commander: None, ..self }
    }

    /// SVG for a square whose top left corner is the origin.
    pub fn markup(self) -> String {
        let (fill, ornament) = match self.ground {
            Ground::Light => ("#e0d9bf", String::new()),
            Ground::Dark => ("#a7b296", String::new()),
            Ground::Centre => ("#a7b296", r##"<circle cx="50" cy="50" r="42" fill="none" stroke="#587a6c" stroke-width="5" stroke-dasharray="14 8"/>"##.into()),
            Ground::Pillar => ("#3a4744", r##"<path d="M24 18h52M24 82h52M34 27v46M50 27v46M66 27v46" stroke="#7d8c86" stroke-width="9"/>"##.into()),
            // Under a piece, the symbol moves to the corner so that it still shows.
            Ground::Temple(temple) => {
                let place = if self.piece.is_some() { [0, 0, 32] } else { [12, 12, 76] };
                ("#bfa6dd", symbol(&format!("temple-{}", temple.number()), "#4b2f78", place))
            }
        };
        let mut markup = format!(r#"<path d="M0 0h100v100H0z" fill="{fill}" shape-rendering="crispEdges"/>"#);
        if self.lit {
            markup += r##"<path d="M0 0h100v100H0z" fill="#ffe23d" fill-opacity=".55"/>"##;
        }
        markup + &ornament + &self.piece_markup()
    }

    fn piece_markup(self) -> String {
        const WHOLE: [i32; 3] = [0, 0, 100];
        let colour = self.commander.map(army_colour);
        match self.piece {
            None => String::new(),
            Some(Piece::Cthulhu) => symbol("piece-cthulhu", CTHULHU_COLOUR, WHOLE),
            Some(Piece::Soldier(_, kind)) => {
                symbol(&format!("piece-{}", kind.letter()), colour.unwrap_or(RUIN_COLOUR), WHOLE)
            }
            Some(Piece::Destroyer(temple)) => {
                let halo = colour.map(|colour| {
                    format!(r##"<circle cx="50" cy="50" r="47" fill="{colour}" stroke="#16181c" stroke-width="2"/>"##)
                });
                halo.unwrap_or_default() + &symbol(&format!("piece-D{}", temple.number()), DESTROYER_COLOUR, WHOLE)
            }
        }
    }
}

pub fn symbol(id: &str, colour: &str, [x, y, side]: [i32; 3]) -> String {
    format!(r##"<use href="#{id}" color="{colour}" x="{x}" y="{y}" width="{side}" height="{side}"/>"##)
}
