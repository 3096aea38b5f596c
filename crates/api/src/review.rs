//! The engine's routes for a stored game.

use rlyeh_wording::{Fault, fault};

use crate::advice::{Question, is_allowed};
use crate::call::{Answer, Call, Worked};
use crate::job::Job;

pub(crate) async fn analysis(call: Call) -> Answer {
    let id = call.game_id()?;
    match call.work(Job::KeptAnalysis(id)).await? {
        kept if kept.length > 0 => Ok(kept.respond("application/json")),
        _ => call.report(Job::Analyse(id)).await,
    }
}

async fn offers_engine(call: &Call) -> Result<bool, Fault> {
    let id = call.game_id()?;
    call.look(move |host| host.table().ledger().id() != id || is_allowed(host.table().ledger())).await
}

/// Starts nothing.
pub(crate) async fn progress(call: Call) -> Answer {
    let (id, from, engine) = (call.game_id()?, call.count("from")?, offers_engine(&call).await?);
    let ready = call.platform.analysed(id);
    let kept = ready.is_none() && call.work(Job::KeptAnalysis(id)).await?.length > 0;
    let done = serde_json::json!(ready.as_ref().map(Vec::len));
    let parts = ready.as_ref().and_then(|ready| ready.get(from?..)).unwrap_or_default().join(",");
    let json = format!(r#"{{"done":{done},"kept":{kept},"engine":{engine},"assessments":[{parts}]}}"#);
    Ok(Worked::from(json.into_bytes()).respond("application/json"))
}

pub(crate) async fn engine(call: Call) -> Answer {
    let (after, effort) = (call.count("after")?, call.count("effort")?.unwrap_or_default());
    if !offers_engine(&call).await? {
        return Err(fault!(Refused, "refused.engine-in-play"));
    }
    let actions = call.query("actions").unwrap_or_default().to_owned();
    call.report(Job::Advise(call.game_id()?, Question { after, actions, effort })).await
}
