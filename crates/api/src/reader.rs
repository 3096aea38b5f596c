//! Whoever waits for a job.

/// A job asks after its reader now and then, so that it does not run on for nobody.
pub trait Reader {
    fn has_gone(&self) -> bool {
        false
    }

    /// Takes the JSON of a part that is ready before the whole.
    fn tell(&self, _part: String) {}
}

/// One that waits to the end, and wants no parts.
impl Reader for () {}
