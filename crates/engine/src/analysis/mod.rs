//! The engine as a teacher: the analysis of a whole game, and advice on one position.

mod advice;
mod assessment;
mod blunder;
mod explanation;
mod game;
mod line;
mod moments;
mod outlook;

pub use self::advice::{Advice, meals};
pub use self::assessment::{Assessment, Swing, TurningPoint};
pub use self::explanation::{Cost, Explanation};
pub use self::game::analyse_within;
pub use self::moments::key_moments;
