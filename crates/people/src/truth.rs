//! What the pieces really said at each time, for the fit to hold the readings against.

use rlyeh_rules::Action;
use rlyeh_tracker::Step;

/// A turn as hands took it, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Played(Action),
    /// No switch saw the piece arrive, and none could have.
    Unsensed(Action),
    Skipped,
}

/// How well a reading's line fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Wrong,
    /// It does not say where an unsensed piece went.
    Vague,
    Right,
}

struct Span {
    from: u32,
    to: u32,
    line: Vec<Deed>,
}

/// While hands are on their way from one line to another, both are true. At some times none is known.
#[derive(Default)]
pub(crate) struct Truth {
    spans: Vec<Span>,
    /// The spans from this one on have not ended.
    open: usize,
}

fn squares(action: Action) -> Action {
    match action {
        Action::Move { from, to, .. } => Action::Move { from, to, promotion: None },
        other => other,
    }
}

fn fit_of_step(step: Option<Step>, deed: Deed) -> Fit {
    match (step, deed) {
        (Some(Step::Legal(read) | Step::Illegal(read)), Deed::Played(done) | Deed::Unsensed(done))
            if squares(read) == squares(done) =>
        {
            Fit::Right
        }
        (Some(Step::Skipped(None)), Deed::Skipped) => Fit::Right,
        (Some(Step::Skipped(Some(lost))), Deed::Unsensed(Action::Move { from, .. })) if lost == from => Fit::Vague,
        (None, Deed::Unsensed(_)) => Fit::Vague,
        _ => Fit::Wrong,
    }
}

impl Truth {
    /// From now on this line is true too.
    pub fn allow(&mut self, now: u32, line: Vec<Deed>) {
        self.spans.push(Span { from: now, to: u32::MAX, line });
    }

    /// From now on nothing is known.
    pub fn forget(&mut self, now: u32) {
        self.spans[self.open..].iter_mut().for_each(|span| span.to = now);
        self.open = self.spans.len();
    }

    /// The lines that are true at a time.
    pub fn at(&self, time: u32) -> Vec<&[Deed]> {
        let begun = &self.spans[..self.spans.partition_point(|span| span.from <= time)];
        begun.iter().rev().take(32).filter(|span| time <= span.to).map(|span| &span.line[..]).collect()
    }

    /// How well the steps that follow the first `shared` fit a line.
    pub fn fit(line: &[Deed], shared: usize, steps: &[Step]) -> Fit {
        let Some(deeds) = line.get(shared..).filter(|deeds| deeds.len() >= steps.len()) else { return Fit::Wrong };
        let fits = deeds.iter().enumerate().map(|(index, &deed)| fit_of_step(steps.get(index).copied(), deed));
        fits.min().unwrap_or(Fit::Right)
    }
}
