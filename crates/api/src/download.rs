//! The routes that give a file to take away.

use axum::http::header;
use axum::response::IntoResponse;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rlyeh_library::FileKind;
use rlyeh_log::GameId;
use rlyeh_render::Format;
use rlyeh_rules::{Army, Position};
use rlyeh_wording::{Fault, Language, fault, message};

use crate::call::{Answer, Call, parse};
use crate::job::{Export, Job, Subject, export_format};

pub(crate) async fn formats(call: Call) -> Answer {
    call.report(Job::Formats { id: call.game_id()?, with_trace: call.check_is_player().is_ok() }).await
}

/// The stored files hold all that was ever removed or taken back, which is for players only.
fn stored_file(call: &Call, id: GameId, kind: FileKind) -> Result<Job, Fault> {
    match call.check_is_player() {
        Err(_) if kind == FileKind::Journal => Ok(Job::FreshJournal(id)),
        allowed => allowed.map(|()| Job::File(id, kind)),
    }
}

fn language(call: &Call) -> Result<Language, Fault> {
    call.query("lang")
        .map_or(Ok(Language::English), str::parse)
        .map_err(|why| rlyeh_wording::Code::BadInput.because(why))
}

fn export_of(call: &Call, subject: Subject) -> Result<Job, Fault> {
    let seat = call.query("seat").unwrap_or("s").parse().ok().filter(|&letter| Army::from_letter(letter).is_some());
    let (seat, format) = (seat.ok_or_else(|| fault!(BadInput, "syntax.army"))?, call.part("format").to_owned());
    Ok(Job::Export(Export { subject, format, language: language(call)?, seat }))
}

/// The name has only letters, digits, hyphens and its dot. Programs that know no `filename*` get its ASCII.
async fn attach(call: &Call, job: Job, name: &str, media_type: &'static str) -> Answer {
    let plain: String = rlyeh_library::without_accents(name).chars().filter(char::is_ascii).collect();
    let mut disposition = format!("attachment; filename=\"{plain}\"");
    if plain != name {
        disposition += &format!("; filename*=UTF-8''{}", utf8_percent_encode(name, NON_ALPHANUMERIC));
    }
    Ok(([(header::CONTENT_DISPOSITION, disposition)], call.work(job).await?.respond(media_type)).into_response())
}

pub(crate) async fn export(call: Call) -> Answer {
    let (id, name, plies) = (call.game_id()?, call.part("format"), call.count("actions")?);
    let (job, extension, media_type) = match [FileKind::Journal, FileKind::Trace].iter().find(|it| it.name() == name) {
        Some(&kind) => (stored_file(&call, id, kind)?, kind.name(), "text/plain; charset=utf-8"),
        None => {
            let format = export_format(name)?;
            (export_of(&call, Subject::Game(id, plies))?, format.extension(), format.media_type())
        }
    };
    let stem = axum::body::to_bytes(call.work(Job::FileStem(id, language(&call)?)).await?.body, usize::MAX).await;
    let cut = plies.map(|plies| format!("-{plies}")).unwrap_or_default();
    let name = format!("{}{cut}.{extension}", String::from_utf8_lossy(&stem.unwrap_or_default()));
    attach(&call, job, &name, media_type).await
}

pub(crate) async fn backup(call: Call) -> Answer {
    let day = call.look(|host| host.library().today()).await?.map(|day| format!("-{day}")).unwrap_or_default();
    attach(&call, Job::Backup, &format!("rlyeh-backup{day}.pgn"), Format::Pgn.media_type()).await
}

/// Of a position that belongs to no game.
pub(crate) async fn picture(call: Call) -> Answer {
    let format = export_format(call.part("format")).ok().filter(|format| [Format::Png, Format::Svg].contains(format));
    let format = format.ok_or_else(|| fault!(BadInput, "input.format", formats = "svg, png"))?;
    let position: Position = parse(message!("input.the-position"), call.query("position").unwrap_or_default())?;
    let job = export_of(&call, Subject::Position(position.to_string()))?;
    attach(
        &call,
        job,
        &format!("rlyeh-{}.{format}", message!("export.position").say(language(&call)?)),
        format.media_type(),
    )
    .await
}
