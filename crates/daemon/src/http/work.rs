//! Shares out a small computer's memory and time among slow requests. Each kind waits in a lane of its own, so a
//! dice photo is never behind a download or a list.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use axum::body::{Body, Bytes};
use rlyeh_api::{Call, Job, Worked};
use rlyeh_library::{FileKind, Library};
use rlyeh_log::GameId;
use rlyeh_notation::MAX_FILE_BYTES;
use rlyeh_wording::{Fault, fault};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot, watch};

use crate::thinker::Stop;

/// What is copied for a connection at a time.
pub(super) const CHUNK_BYTES: usize = 16 << 10;
/// A download whose reader takes nothing for this long is given up.
const READER_PATIENCE: Duration = Duration::from_secs(20);
/// No played game's journal comes near this, but one with megabytes of comments can.
const HUGE_JOURNAL_BYTES: u64 = 2 << 20;

/// So many of something, such as bytes or turns, for which requests wait in order.
pub(super) struct Lane {
    size: u32,
    free: Arc<Semaphore>,
}

impl Lane {
    fn of(size: u32) -> Self {
        Self { size, free: Arc::new(Semaphore::new(size as usize)) }
    }

    /// More than there is takes all that there is.
    pub async fn take(&self, amount: usize) -> OwnedSemaphorePermit {
        let amount = u32::try_from(amount).unwrap_or(u32::MAX).min(self.size);
        self.free.clone().acquire_many_owned(amount).await.expect("a lane is never closed")
    }

    pub async fn turn(&self) -> OwnedSemaphorePermit {
        self.take(1).await
    }

    pub fn try_turn(&self) -> Option<OwnedSemaphorePermit> {
        self.free.clone().try_acquire_owned().ok()
    }
}

/// A thread for one job at a time. An allocator keeps much of what a thread frees for that thread, so large jobs
/// that took turns on many threads would add up.
pub(super) struct Worker {
    lane: Lane,
    jobs: std::sync::mpsc::Sender<Box<dyn FnOnce() + Send>>,
}

/// A result, which keeps its worker from the next job for as long as it is held.
pub(super) struct Done<T> {
    pub result: T,
    _turn: OwnedSemaphorePermit,
}

impl Worker {
    fn spawn(name: &str) -> std::io::Result<Self> {
        let (jobs, queue) = std::sync::mpsc::channel::<Box<dyn FnOnce() + Send>>();
        // A job that panics fails its own request, and no other.
        let work = move || queue.into_iter().for_each(|job| drop(catch_unwind(AssertUnwindSafe(job))));
        std::thread::Builder::new().name(name.into()).spawn(work).map(|_| Self { lane: Lane::of(1), jobs })
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Fault> + Send + 'static,
    ) -> Result<Done<T>, Fault> {
        let (_turn, (done, outcome)) = (self.lane.turn().await, oneshot::channel());
        drop(self.jobs.send(Box::new(move || drop(done.send(job().map(|result| Done { result, _turn }))))));
        outcome.await.map_err(|_| fault!(Failed, "refused.work-failed"))?
    }
}

pub(super) struct Work {
    library: Library,
    /// Bytes of photos that have been received. The rest wait unread.
    pub photo_bytes: Lane,
    imports: Lane,
    analyses: Lane,
    /// The game that is being analysed, and how many of its actions are done.
    analysed: watch::Sender<Option<(GameId, usize)>>,
    pub pairings: Lane,
    /// For what may need half of the memory: decoding a photo, reading an import, or opening a huge journal.
    pub large: Worker,
    /// Held from the making of a download until there is room to send it.
    download_turns: Lane,
    downloads: Worker,
    lists: Worker,
    /// Bytes of replies that wait for their readers.
    unsent_bytes: Lane,
}

/// Runs a job that needs little memory off the thread that serves everybody.
pub(super) async fn aside<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<T, Fault> {
    tokio::task::spawn_blocking(job).await.map_err(|_| fault!(Failed, "refused.work-failed"))
}

impl Work {
    pub fn start(library: Library) -> std::io::Result<Self> {
        let [imports, analyses, pairings, download_turns, photo_bytes, unsent_bytes] =
            [1, 1, 1, 1, 32 << 20, 24 << 20].map(Lane::of);
        let (large, downloads, lists) = (Worker::spawn("large")?, Worker::spawn("downloads")?, Worker::spawn("lists")?);
        let analysed = watch::Sender::default();
        Ok(Self {
            library,
            analysed,
            photo_bytes,
            imports,
            analyses,
            pairings,
            large,
            download_turns,
            downloads,
            lists,
            unsent_bytes,
        })
    }

    pub async fn run(&self, job: Job, call: &Call) -> Result<Worked, Fault> {
        let bytes = job.game().and_then(|id| self.library.storage().file_size(id, FileKind::Journal));
        let reader = if bytes > Some(HUGE_JOURNAL_BYTES) { &self.large } else { &self.downloads };
        let (worker, turn, file) = match job {
            Job::Analyse(id) => return self.analyse(id).await.map(Worked::from),
            Job::List { .. } => (&self.lists, None, Vec::new()),
            Job::Import => {
                call.body_size(MAX_FILE_BYTES)?;
                (&self.large, Some(self.imports.turn().await), call.bytes(MAX_FILE_BYTES).await?)
            }
            Job::Formats { .. } | Job::KeptAnalysis(_) => (reader, None, Vec::new()),
            Job::Review(..) | Job::Export { .. } | Job::File(..) | Job::FreshJournal(_) => {
                (reader, Some(self.download_turns.turn().await), Vec::new())
            }
        };
        let library = self.library.clone();
        let Done { result, _turn: worker_turn } =
            worker.run(move || job.run(&library, &file, &mut |_| ControlFlow::Continue(()))).await?;
        // A job with no turn of its own keeps its worker until there is room to send.
        let _worker_turn = turn.is_none().then_some(worker_turn);
        Ok(self.send(result).await)
    }

    /// One runs at a time, and stops when its caller goes away.
    async fn analyse(&self, id: GameId) -> Result<Vec<u8>, Fault> {
        let turn = self.analyses.try_turn().ok_or_else(|| fault!(Busy, "refused.analysing"))?;
        let (stop, library, analysed) = (Stop::default(), self.library.clone(), self.analysed.clone());
        let stopped = stop.flag();
        let run = move || {
            let _turn = turn;
            let analysis = Job::Analyse(id).run(&library, &[], &mut |done| {
                analysed.send_replace(Some((id, done)));
                if stopped.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            analysed.send_replace(None);
            analysis
        };
        aside(run).await?
    }

    pub fn analysed(&self, id: GameId) -> Option<usize> {
        self.analysed.borrow().filter(|&(game, _)| game == id).map(|(_, done)| done)
    }

    /// Sends a long reply. It waits for room first, so hold the turn in which it was made until this returns.
    async fn send(&self, mut bytes: Vec<u8>) -> Worked {
        bytes.shrink_to_fit();
        let length = bytes.len();
        if length <= 4 * CHUNK_BYTES {
            return bytes.into();
        }
        let (room, (chunks, mut sent)) = (self.unsent_bytes.take(bytes.len()).await, mpsc::channel(1));
        tokio::spawn(async move {
            let _room = room;
            for chunk in bytes.chunks(CHUNK_BYTES) {
                if chunks
                    .send_timeout(Ok::<_, Infallible>(Bytes::copy_from_slice(chunk)), READER_PATIENCE)
                    .await
                    .is_err()
                {
                    return;
                }
            }
        });
        Worked {
            body: Body::from_stream(futures_util::stream::poll_fn(move |context| sent.poll_recv(context))),
            length,
        }
    }
}
