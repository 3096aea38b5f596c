use std::fmt;

/// So many out of so many. It displays with its 95% Wilson interval.
pub struct Share(pub usize, pub usize);

impl Share {
    pub(crate) fn of<T>(all: &[T], counts: impl Fn(&T) -> bool) -> Self {
        Self(all.iter().filter(|one| counts(one)).count(), all.len())
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const Z: f64 = 1.96;
        let (count, total) = (self.0 as f64, self.1.max(1) as f64);
        let centre = (count + Z * Z / 2.0) / (total + Z * Z);
        let spread = Z * (count * (total - count) / total + Z * Z / 4.0).sqrt() / (total + Z * Z);
        let [share, low, high] = [count / total, centre - spread, centre + spread].map(|x| 100.0 * x.clamp(0.0, 1.0));
        write!(f, "{:>5}  {share:5.1}%  ({low:.1} to {high:.1})", self.0)
    }
}
