//! Shares out a small computer's memory and time among slow requests. Each kind waits in a lane of its own, so a
//! dice photo is never behind a download or a list, nor a review behind a GIF.

use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::{Body, Bytes};
use rlyeh_api::{Call, Job, Reader, Worked};
use rlyeh_library::{FileKind, Library, Shelf};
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
/// Whatever is made of a journal up to this size takes a moment.
const SMALL_JOURNAL_BYTES: u64 = 8 << 10;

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

/// Where one kind of reply is made, and waits for its readers.
struct Desk {
    worker: Worker,
    /// Held from the making of a reply until there is room to send it.
    turns: Lane,
    unsent_bytes: Lane,
}

/// The game that is being analysed, and its assessments so far.
type Analysed = watch::Sender<Option<(GameId, Vec<String>)>>;

/// A request that waits for its job. Its future is dropped when the caller goes away, and the [`Stop`] with it.
struct Request {
    is_stopped: Arc<AtomicBool>,
    analysed: Analysed,
}

impl Reader for Request {
    fn has_gone(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    fn tell(&self, part: String) {
        self.analysed.send_modify(|analysed| {
            if let Some((_, parts)) = analysed {
                parts.push(part);
            }
        });
    }
}

pub(super) struct Work {
    library: Library,
    /// Bytes of photos that have been received. The rest wait unread.
    pub photo_bytes: Lane,
    imports: Lane,
    analyses: Lane,
    analysed: Analysed,
    /// For the engine's deeper looks. Its first ones wait for none of those.
    searches: Lane,
    pub pairings: Lane,
    /// For what may need half of the memory: decoding a photo, reading an import, or opening a huge journal.
    pub large: Worker,
    /// For short games and pictures, and for replies that take a moment whatever the game.
    quick: Desk,
    downloads: Desk,
    /// For all that takes seconds: long GIFs, and the reading of huge journals.
    slow: Desk,
    lists: Desk,
}

/// Runs a job that needs little memory off the thread that serves everybody.
pub(super) async fn aside<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<T, Fault> {
    tokio::task::spawn_blocking(job).await.map_err(|_| fault!(Failed, "refused.work-failed"))
}

impl Work {
    pub fn start(library: Library) -> std::io::Result<Self> {
        let [imports, analyses, searches, pairings, photo_bytes] = [1, 1, 1, 1, 32 << 20].map(Lane::of);
        let work = Self {
            library,
            analysed: Analysed::default(),
            photo_bytes,
            imports,
            analyses,
            searches,
            pairings,
            large: Worker::spawn("large")?,
            quick: Desk::open("quick", 4 << 20)?,
            downloads: Desk::open("downloads", 12 << 20)?,
            slow: Desk::open("slow", 8 << 20)?,
            lists: Desk::open("lists", 8 << 20)?,
        };
        work.prepare_searches();
        Ok(work)
    }

    /// Reads the catalogue and the games that it lacks, so that the next search need not.
    fn prepare_searches(&self) {
        let library = self.library.clone();
        drop(
            self.lists
                .worker
                .jobs
                .send(Box::new(move || drop(library.list(Shelf::Games).map(|_| library.save_catalogue())))),
        );
    }

    pub async fn run(&self, job: Job, call: &Call) -> Result<Worked, Fault> {
        let bytes = job.game().and_then(|id| self.library.storage().file_size(id, FileKind::Journal));
        let (is_huge, stop) = (bytes > Some(HUGE_JOURNAL_BYTES), Stop::default());
        let (library, request) =
            (self.library.clone(), Request { is_stopped: stop.flag(), analysed: self.analysed.clone() });
        let desk = match job {
            Job::Analyse(id) => {
                let turn = self.analyses.turn().await;
                let analyse = move || {
                    request.analysed.send_replace(Some((id, Vec::new())));
                    let analysis = job.run(&library, &[], &request);
                    request.analysed.send_replace(None);
                    (analysis, turn).0
                };
                return aside(analyse).await?.map(Worked::from);
            }
            Job::Import => {
                call.body_size(MAX_FILE_BYTES)?;
                let (_turn, file) = (self.imports.turn().await, call.bytes(MAX_FILE_BYTES).await?);
                let imported = self.large.run(move || job.run(&library, &file, &request)).await?.result;
                self.prepare_searches();
                return Ok(imported.into());
            }
            Job::Advise(_, ref question) if question.effort > 0 && !is_huge => {
                let turn = self.searches.turn().await;
                return aside(move || (job.run(&library, &[], &request), turn).0).await?.map(Worked::from);
            }
            Job::List { .. } => &self.lists,
            Job::Backup => &self.slow,
            Job::File(_, FileKind::Trace) => &self.downloads,
            _ if is_huge => &self.slow,
            Job::Formats { .. } | Job::FileStem(..) | Job::KeptAnalysis(_) | Job::Advise(..) => &self.quick,
            _ if bytes <= Some(SMALL_JOURNAL_BYTES) && !job.is_animation() => &self.quick,
            _ if bytes > Some(SMALL_JOURNAL_BYTES) && job.is_animation() => &self.slow,
            _ => &self.downloads,
        };
        let (_turn, worker) = (desk.turns.turn().await, if is_huge { &self.large } else { &desk.worker });
        let made = worker.run(move || job.run(&library, &[], &request)).await?.result;
        Ok(desk.send(made).await)
    }

    pub fn analysed(&self, id: GameId) -> Option<Vec<String>> {
        self.analysed.borrow().as_ref().filter(|(game, _)| *game == id).map(|(_, parts)| parts.clone())
    }
}

impl Desk {
    fn open(name: &str, unsent_bytes: u32) -> std::io::Result<Self> {
        Ok(Self { worker: Worker::spawn(name)?, turns: Lane::of(1), unsent_bytes: Lane::of(unsent_bytes) })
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
