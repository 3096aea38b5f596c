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

use crate::{browser, storage};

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
    Think {
        position: String,
        level: String,
        millis: u32,
        spares_armies: bool,
    },
    Job(Job),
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
    Task::Job(job).hand_over(lane, file).await
}

pub(crate) fn analysed(id: GameId) -> Option<Vec<String>> {
    browser::progress_of(&analysis_lane(id))
}

impl Task {
    /// How the keys of the stored texts that it reads end.
    fn reads(&self) -> Option<String> {
        match self {
            Self::Job(Job::Import | Job::Backup) => Some(String::new()),
            Self::Job(job) => job.game().map(|id| id.to_string()),
            Self::Think { .. } => None,
        }
    }

    /// It takes the place of any other task in its lane.
    async fn hand_over(self, lane: Option<String>, input: Vec<u8>) -> Result<Vec<u8>, Fault> {
        // A handler must be `Send`, which JavaScript's promises are not.
        let (done, outcome) = oneshot::channel();
        wasm_bindgen_futures::spawn_local(async move {
            let worked = browser::work(lane.as_deref(), &json(&self), &input, self.reads().as_deref()).await;
            let fault =
                |why: JsValue| serde_json::from_str(&why.as_string().unwrap_or_default()).unwrap_or_else(failed);
            let bytes = |made: JsValue| made.dyn_into::<Uint8Array>().map_err(|_| fault!(Disk, "journal.no-room"));
            drop(done.send(worked.map_err(fault).and_then(bytes).map(|made| made.to_vec())));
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
            Self::Job(job) => job.run(&storage::library(), input, &Page(progress)),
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
