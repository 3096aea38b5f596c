//! Times one perft for `benches/perft.rs`, which builds this both as usual and for the native processor.
//! It takes `shakmaty DEPTH`, `cozy-chess DEPTH` or `rlyeh DEPTH POSITION...`, and prints the leaves and the
//! thread's processor time in seconds.

use std::hint::black_box;

use cpu_time::ThreadTime;
use rlyeh_rules::Position;

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut leaves = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            leaves += moves.len() as u64;
            false
        });
    } else {
        board.generate_moves(|moves| {
            for chess_move in moves {
                let mut next = board.clone();
                next.play_unchecked(chess_move);
                leaves += cozy_perft(&next, depth - 1);
            }
            false
        });
    }
    leaves
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [library, depth, positions @ ..] = &arguments[..] else { return Err("give a library and a depth".into()) };
    let depth = depth.parse()?;
    let positions = positions.iter().map(|text| text.parse()).collect::<Result<Vec<Position>, _>>()?;
    let start = ThreadTime::now();
    let leaves = match library.as_str() {
        "rlyeh" => positions.iter().map(|position| position.perft(depth)).sum(),
        "shakmaty" => shakmaty::perft(&black_box(shakmaty::Chess::default()), depth),
        "cozy-chess" => cozy_perft(&black_box(cozy_chess::Board::default()), depth),
        other => return Err(format!("{other} is none of rlyeh, shakmaty and cozy-chess").into()),
    };
    println!("{leaves} {}", start.elapsed().as_secs_f64());
    Ok(())
}
