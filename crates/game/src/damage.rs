use std::fmt;

/// What the reader of a journal found wrong with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Damage {
    /// Lines whose checksum showed what they had been.
    pub repaired_lines: usize,
    pub unreadable_bytes: usize,
    /// Gone from its end.
    pub cut_bytes: usize,
    /// Lost entries that were worked out from those after them.
    pub rebuilt_entries: usize,
    /// Sound entries that cannot be played, because some before them are lost.
    pub stranded_entries: usize,
}

impl Damage {
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.unreadable_bytes, "byte", "bytes", "cannot be read, and any moves written there may be lost"),
            (self.cut_bytes, "byte", "bytes", "had gone from its end, and any moves written there may be lost"),
            (self.stranded_entries, "later entry", "later entries", "had to be left out"),
            (self.rebuilt_entries, "lost entry", "lost entries", "had to be worked out from later moves"),
            (self.repaired_lines, "line", "lines", "had a wrong bit, which the checksum put right"),
        ];
        f.write_str("the journal is damaged")?;
        for (place, (count, one, many, what)) in parts.into_iter().filter(|&(count, ..)| count > 0).enumerate() {
            write!(f, "{} {count} {} {what}", if place == 0 { ':' } else { ';' }, if count == 1 { one } else { many })?;
        }
        Ok(())
    }
}
