use base64::prelude::{BASE64_STANDARD, Engine};
use rlyeh_api::{Answer, json};
use rlyeh_dice::{Doubt, Sighting};
use rlyeh_wording::fault;
use serde_json::{Value, json};

use super::app::App;

fn die_view(die: &Sighting) -> Value {
    let doubt = die.doubt.map(|doubt| match doubt {
        Doubt::Object => "object",
        Doubt::Edge => "edge",
        Doubt::Face => "face",
        Doubt::Pips => "pips",
    });
    json!({"outline": die.outline, "face": die.face, "doubt": doubt, "old": die.is_old})
}

/// The picture and its dice come in one reply, so that the outlines are never of another frame.
pub(super) async fn sight(app: &App) -> Answer {
    let sight = app.viewfinder.next().await.map_err(|why| fault!(Camera, "photo.no-camera", cause = why))?;
    let kind = if sight.frame.starts_with(b"\x89PNG") { "png" } else { "jpeg" };
    let picture = format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(&sight.frame));
    let dice: Vec<Value> = sight.dice.iter().map(die_view).collect();
    json(json!({"version": 1, "picture": picture, "dice": dice}))
}
