//! Work that would freeze the page, and so is done in a worker: both ends of that.

use std::time::Duration;

use futures_channel::oneshot;
use js_sys::{Function, Uint8Array};
use rlyeh_api::{Job, Reader};
use rlyeh_engine::{Level, Limit};
use rlyeh_log::GameId;
use rlyeh_rules::Action;
use rlyeh_table::Search;
use rlyeh_wording::{Fault, fault};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::browser;
use crate::storage::{self, BrowserStorage, Texts};

const THINKING_LANE: &str = "thinking";
const ADVICE_LANE: &str = "advice";

/// The page, which ends a worker whose job it no longer wants.
struct Page<'a>(&'a Function);

impl Reader for Page<'_> {
    fn tell(&self, part: String) {
        drop(self.0.call1(&JsValue::NULL, &part.into()));
    }
}

#[derive(Serialize, Deserialize)]
enum Task {
    /// Gives an action's text.
    Think { position: String, level: String, millis: u32, spares_armies: bool },
    /// A worker cannot reach the storage, so it gets a copy of what the job reads. It gives a line of JSON with what
    /// the job has stored, and then what the job has made.
    Job(Job, Texts),
}

fn failed<Cause>(_: Cause) -> Fault {
    fault!(Failed, "refused.work-failed")
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

fn analysis_lane(id: GameId) -> String {
    format!("analysis of {id}")
}

pub(crate) async fn think(&Search { position, level, millis, spares_armies }: &Search) -> Option<Action> {
    let task = Task::Think { position: position.to_string(), level: level.to_string(), millis, spares_armies };
    str::from_utf8(&task.hand_over(Some(THINKING_LANE.to_owned()), Vec::new()).await.ok()?).ok()?.parse().ok()
}

pub(crate) fn stop_thinking() {
    browser::stop(THINKING_LANE);
}

pub(crate) async fn run(job: Job, file: Vec<u8>) -> Result<Vec<u8>, Fault> {
    let lane = match job {
        Job::Analyse(id) => Some(analysis_lane(id)),
        Job::Advise(..) => Some(ADVICE_LANE.to_owned()),
        _ => None,
    };
    let is_import = matches!(job, Job::Import);
    let texts =
        if is_import { storage::copy_of_games() } else { job.game().map(storage::copy_of_game).unwrap_or_default() };
    let mut made = Task::Job(job, texts).hand_over(lane, file).await?;
    let line: Vec<u8> = made.drain(..made.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1)).collect();
    // An analysis can be worked out again, so it is no failure if there is no room for one.
    let is_kept = storage::write_all_or_none(&serde_json::from_slice(&line).map_err(failed)?);
    if is_import && !is_kept { Err(fault!(Disk, "journal.no-room")) } else { Ok(made) }
}

pub(crate) fn analysed(id: GameId) -> Option<Vec<String>> {
    browser::progress_of(&analysis_lane(id))
}

impl Task {
    /// It takes the place of any other task in its lane.
    async fn hand_over(self, lane: Option<String>, input: Vec<u8>) -> Result<Vec<u8>, Fault> {
        // A handler must be `Send`, which JavaScript's promises are not.
        let (done, outcome) = oneshot::channel();
        wasm_bindgen_futures::spawn_local(async move {
            let worked = browser::work(lane.as_deref(), &json(&self), &input).await;
            let fault =
                |why: JsValue| serde_json::from_str(&why.as_string().unwrap_or_default()).unwrap_or_else(failed);
            drop(done.send(worked.map(|bytes| Uint8Array::from(bytes).to_vec()).map_err(fault)));
        });
        outcome.await.map_err(failed)?
    }

    fn work(self, input: &[u8], progress: &Function) -> Result<Vec<u8>, Fault> {
        match self {
            Self::Think { position, level, millis, spares_armies } => {
                let choose = if spares_armies { Level::choose_sparingly } else { Level::choose };
                let clock = || Duration::from_secs_f64(browser::now() / 1000.0);
                let limit = Limit::time(Duration::from_millis(millis.into()), &clock);
                let action =
                    choose(level.parse().map_err(failed)?, &position.parse().map_err(failed)?, limit, rand::random());
                Ok(action.ok_or_else(|| failed(()))?.to_string().into())
            }
            Self::Job(job, texts) => {
                let storage = BrowserStorage::copy_of(texts.clone());
                let made = job.run(&storage.clone().into_library(), input, &Page(progress))?;
                Ok([json(&storage.added_to(&texts)).as_bytes(), b"\n", &made].concat())
            }
        }
    }
}

/// A worker's one entry. It throws the JSON of a fault.
#[wasm_bindgen(js_name = doJob)]
pub fn do_job(task: &str, input: &[u8], progress: &Function) -> Result<Vec<u8>, String> {
    serde_json::from_str(task)
        .map_err(failed)
        .and_then(|task: Task| task.work(input, progress))
        .map_err(|why| json(&why))
}
