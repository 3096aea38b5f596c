//! Measures the board on simulated people, as `docs/recognition.md` describes.

use std::path::PathBuf;

use anyhow::Context;
use clap::Parser;
use rlyeh_people::fit::{for_seeds, session};
use rlyeh_people::{Habit, Interruption, Loss, Night, Plan};
use rlyeh_tracker::Costs;

const COUNTED: [Interruption; 6] = {
    use Interruption::*;
    [Question, NeedlessQuestion, SlowMove, Hold, Pick, Correction]
};

#[derive(Parser)]
struct Arguments {
    first: u64,
    /// With a count of 1, the night's trace is printed
    count: u64,
    /// `stories`; or `reeds` or `ideal` with any habits, as in `reeds+Slide+Careless`. The default is a table of many
    kinds: Vec<String>,
    /// Read by these costs, in place of the board's own
    #[arg(long)]
    costs: Option<PathBuf>,
}

fn plan(kind: &str, seed: u64) -> Option<Plan> {
    let (sensing, names) = kind.split_once('+').unwrap_or((kind, ""));
    let all = [Habit::EVERYDAY, Habit::AWKWARD, Habit::TROUBLES, Habit::MANNERS].concat();
    let habit = |name| all.iter().copied().find(|habit| format!("{habit:?}") == name);
    let habits: Vec<Habit> = names.split_terminator('+').map(habit).collect::<Option<_>>()?;
    match sensing {
        "reeds" => Some(Plan::night(seed, &habits)),
        "ideal" => Some(Plan::evening(seed, &habits)),
        "lessons" => Some(Plan::lesson(seed)),
        "stories" => Some(Plan::story(seed)),
        _ => None,
    }
}

fn usual_kinds() -> Vec<String> {
    let manners =
        ["", "+CarryLow", "+Slide", "+CarryLow+Careless", "+SecondGame"].map(|habits| format!("reeds{habits}"));
    let troubles = Habit::TROUBLES.iter().map(|trouble| format!("reeds+{trouble:?}"));
    manners.into_iter().chain(troubles).chain(["ideal".to_owned()]).collect()
}

fn main() -> anyhow::Result<()> {
    let Arguments { first, count, kinds, costs } = Arguments::parse();
    let costs = costs.map_or(Ok(Costs::FITTED), |path| anyhow::Ok(Costs::parse(&std::fs::read_to_string(path)?)?))?;
    println!("# {:28} smooth helped unlit   lit  lost   questions needless slow holds picks corrections", "kind");
    for kind in if kinds.is_empty() { usual_kinds() } else { kinds } {
        plan(&kind, 0).with_context(|| format!("{kind} is no kind of night"))?;
        let nights = for_seeds(first..first + count, |seed| {
            let plan = plan(&kind, seed).expect("it was checked above");
            let night = Night::play(&mut session(&costs), &plan);
            let same = night.played.iter().zip(&night.recorded).take_while(|(played, read)| played == read).count();
            if let Some(loss) = night.loss {
                let [read, played] = [&night.recorded, &night.played].map(|it| it.get(same).map(ToString::to_string));
                eprintln!("{seed} {:?} {loss:?}: action {same} is {read:?}, not {played:?}", plan.habits);
            } else if !night.is_smooth() && count <= 100 {
                eprintln!(
                    "{seed} {:?}",
                    night.interruptions.iter().filter(|(_, it)| *it != Interruption::Question).collect::<Vec<_>>()
                );
            }
            if count == 1 {
                let played: Vec<String> = night.played.iter().map(ToString::to_string).collect();
                println!("# played {}\n{}", played.join(" "), night.trace);
            }
            (night.is_smooth(), night.has_missed_mistake, night.loss, COUNTED.map(|it| night.count(it)))
        });
        let number = |is_it: &dyn Fn(bool, bool, Option<Loss>) -> bool| {
            nights.iter().filter(|it| is_it(it.0, it.1, it.2)).count()
        };
        let (smooth, helped) = (number(&|smooth, _, _| smooth), number(&|smooth, _, loss| !smooth && loss.is_none()));
        let (unlit, lit) = (number(&|_, missed, _| missed), number(&|_, _, loss| loss == Some(Loss::WrongAndLit)));
        let lost = nights.len() - smooth - helped - lit;
        let [questions, needless, slow, holds, picks, corrections] =
            std::array::from_fn(|index| nights.iter().map(|night| night.3[index]).sum::<usize>() as f64 / count as f64);
        println!(
            "# {kind:28} {smooth:6} {helped:6} {unlit:5} {lit:5} {lost:5}   {questions:9.2} {needless:8.2} {slow:4.2} {holds:5.2} {picks:5.2} {corrections:11.2}"
        );
    }
    Ok(())
}
