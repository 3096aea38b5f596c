use rlyeh_api::{Answer, Call, json};
use rlyeh_dice::{MAX_PHOTO_BYTES, PhotoError, Reading};
use rlyeh_log::DiceWay;
use rlyeh_wording::{Fault, fault};

use super::app::App;

fn unusable(why: PhotoError) -> Fault {
    match why {
        PhotoError::UnknownFormat | PhotoError::Damaged(_) => {
            fault!(BadInput, "photo.unreadable", cause = why.to_string())
        }
        PhotoError::TooManyBytes
        | PhotoError::TooManyPixels { .. }
        | PhotoError::TooMuchMemory(_)
        | PhotoError::TooLong(_) => {
            fault!(BadInput, "photo.too-large", cause = why.to_string())
        }
    }
}

pub(super) async fn photo(app: &App, call: Call) -> Answer {
    let room = app.work.photo_bytes.take(call.body_size(MAX_PHOTO_BYTES)?).await;
    let photo = call.bytes(MAX_PHOTO_BYTES).await?;
    let read = move || {
        let _room = room;
        rlyeh_dice::read_photo(&photo).map_err(unusable)
    };
    let Reading::Faces(faces) = app.work.large.run(read).await?.result else {
        return Err(fault!(Unsure, "photo.unsure"));
    };
    let dice: [u8; 2] = faces[..].try_into().map_err(|_| fault!(DiceCount, "photo.count", count = faces.len()))?;
    call.command(rlyeh_api::throw_command(&call, dice, DiceWay::Camera)?).await?;
    json(serde_json::json!({"dice": dice}))
}
