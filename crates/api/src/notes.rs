//! Comments, marks and variations, anywhere in a stored game's tree of lines.

use rlyeh_game::MAX_VARIATION_DEPTH;
use rlyeh_library::{Annotation, Edit, Variation};
use rlyeh_rules::Action;
use rlyeh_wording::{Fault, fault, message};
use serde::Deserialize;

use crate::call::{Answer, Call, parse};
use crate::library::edit;

/// From an action of the game, each step goes into a variation by its number, and to an index there.
type Path = Vec<(usize, usize)>;

async fn annotate(call: &Call, index: usize, path: Path, annotation: Annotation) -> Answer {
    if path.len() > MAX_VARIATION_DEPTH {
        return Err(fault!(BadInput, "stored.too-deep", most = MAX_VARIATION_DEPTH));
    }
    let wrap = |inner, (variation, index)| Annotation::Inside { variation, index, annotation: Box::new(inner) };
    edit(call, Edit::Annotate { game: call.game_id()?, index, annotation: path.into_iter().rfold(annotation, wrap) })
        .await
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Part {
    Preface,
    Afterword,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Comment {
    index: usize,
    #[serde(default)]
    path: Path,
    part: Option<Part>,
    text: String,
}

pub(crate) async fn comment(mut call: Call) -> Answer {
    let Comment { index, path, part, text } = call.json().await?;
    let annotation = match part {
        None => Annotation::Comment(text),
        Some(Part::Preface) => Annotation::Preface(text),
        Some(Part::Afterword) => Annotation::Afterword(text),
    };
    annotate(&call, index, path, annotation).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Marks {
    index: usize,
    #[serde(default)]
    path: Path,
    marks: Vec<u8>,
}

pub(crate) async fn marks(mut call: Call) -> Answer {
    let Marks { index, path, marks } = call.json().await?;
    annotate(&call, index, path, Annotation::Marks(marks)).await
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a variation's actions, or its number")]
enum Named {
    Number(usize),
    Actions(Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    index: usize,
    #[serde(default)]
    path: Path,
    add: Option<Vec<String>>,
    remove: Option<Named>,
    promote: Option<Named>,
}

fn actions(words: &[String]) -> Result<Vec<Action>, Fault> {
    words.iter().map(|action| parse(message!("input.the-action"), action)).collect()
}

pub(crate) async fn variation(mut call: Call) -> Answer {
    let Change { index, path, add, remove, promote } = call.json().await?;
    let which = |named| match named {
        Named::Number(number) => Ok(Variation::Number(number)),
        Named::Actions(words) => actions(&words).map(Variation::Actions),
    };
    let annotation = match (add, remove, promote) {
        (Some(words), None, None) => Annotation::AddVariation(actions(&words)?),
        (None, Some(named), None) => Annotation::RemoveVariation(which(named)?),
        (None, None, Some(named)) => Annotation::PromoteVariation(which(named)?),
        _ => return Err(fault!(BadInput, "input.either", one = "add, remove", other = "promote")),
    };
    annotate(&call, index, path, annotation).await
}
