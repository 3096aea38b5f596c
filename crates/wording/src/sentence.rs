//! The catalogue, as `build.rs` has checked and sorted it.

use serde::{Deserialize, Serialize};

static SENTENCES: &[Sentence] = include!(concat!(env!("OUT_DIR"), "/sentences.rs"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    English,
    Spanish,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Spanish];

    /// `en` or `es`.
    pub fn code(self) -> &'static str {
        ["en", "es"][self as usize]
    }
}

pub struct Sentence {
    key: &'static str,
    /// By language.
    texts: [&'static str; 2],
    blanks: &'static [&'static str],
}

/// As `str::cmp`, which constants cannot call.
const fn compare(one: &str, other: &str) -> isize {
    let (one, other, mut at) = (one.as_bytes(), other.as_bytes(), 0);
    while at < one.len() && at < other.len() {
        if one[at] != other[at] {
            return one[at] as isize - other[at] as isize;
        }
        at += 1;
    }
    one.len() as isize - other.len() as isize
}

impl Sentence {
    pub const fn find(key: &str) -> Option<&'static Self> {
        let (mut low, mut high) = (0, SENTENCES.len());
        while low < high {
            let middle = low.midpoint(high);
            match compare(key, SENTENCES[middle].key) {
                0 => return Some(&SENTENCES[middle]),
                ..0 => high = middle,
                _ => low = middle + 1,
            }
        }
        None
    }

    /// The key, if its sentence has exactly these blanks. [`message!`](crate::message!) runs this while compiling.
    pub const fn checked(key: &'static str, given: &[&str]) -> &'static str {
        let mut wanted = Self::find(key).expect("the catalogue has no such sentence").blanks;
        assert!(wanted.len() == given.len(), "the sentence has another number of blanks");
        while let [blank, later @ ..] = wanted {
            let mut at = 0;
            while at < given.len() && compare(given[at], blank) != 0 {
                at += 1;
            }
            assert!(at < given.len(), "the sentence has a blank that is not filled");
            wanted = later;
        }
        key
    }

    pub const fn text(&self, language: Language) -> &'static str {
        self.texts[language as usize]
    }
}
