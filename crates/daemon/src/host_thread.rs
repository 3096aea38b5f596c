//! Runs the host on a thread of its own, where it may wait for the disk, and does what its outputs ask.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use futures_channel::oneshot;
use rlyeh_api::Host;
use rlyeh_host::{HostCommand, Output, TraceWriter};
use rlyeh_table::{Command, Reply, Role, Topic};
use rlyeh_wording::{Fault, fault};
use tokio::sync::watch;

use crate::publisher::{Published, Publisher};
use crate::signals::Signals;
use crate::thinker::Thinker;

type Job = Box<dyn FnOnce(&mut Driver) + Send>;
/// Takes bytes for one end of a serial port.
pub(crate) type PortWriter = tokio::sync::mpsc::Sender<Vec<u8>>;

/// All that the thread holds.
struct Driver {
    host: Host,
    publisher: Publisher,
    thinker: Thinker,
    trace: TraceWriter,
    port: Option<PortWriter>,
    /// The virtual board's end of its port.
    far_end: Option<PortWriter>,
}

impl Driver {
    fn poll(&mut self) {
        if let Some((search, action)) = self.thinker.result() {
            self.host.table_mut().thought(&search, action);
        }
        let mut replies = Vec::new();
        // An end that has stopped reading loses these, and the link sends them again.
        let write = |port: &Option<PortWriter>, bytes| drop(port.as_ref().map(|port| port.try_send(bytes)));
        for output in self.host.poll() {
            match output {
                Output::Reply(asker, reply) => replies.push((asker, reply)),
                Output::ToBoard(bytes) => write(&self.port, bytes),
                Output::FromVirtualBoard(bytes) => write(&self.far_end, bytes),
                Output::Think(search) => self.thinker.start(*search),
                Output::StopThinking => self.thinker.stop(),
                Output::Trace(news) => self.trace.take(news),
            }
        }
        self.publisher.publish(&self.host);
        // Nobody need be waiting any more.
        replies.into_iter().for_each(|(asker, reply)| drop(asker.send(reply)));
    }
}

fn stopping<Cause>(_: Cause) -> Fault {
    fault!(Stopping, "refused.stopping")
}

#[derive(Clone)]
pub(crate) struct HostThread {
    jobs: mpsc::Sender<Job>,
    views: watch::Receiver<Published>,
    signals: watch::Receiver<Signals>,
}

impl HostThread {
    /// A virtual board cannot change threads, so the host is opened on its own.
    pub fn spawn(open: impl FnOnce() -> Host + Send + 'static) -> std::io::Result<Self> {
        let ((jobs, queue), publisher) = (mpsc::channel::<Job>(), Publisher::default());
        let ((views, signals), waker) = (publisher.subscribe(), jobs.clone());
        let thinker = Thinker::new(move || drop(waker.send(Box::new(|_| ()))));
        thread::Builder::new().name("host".into()).spawn(move || {
            let host = open();
            let trace = TraceWriter::new(host.library().clone());
            let mut driver = Driver { host, publisher, thinker, trace, port: None, far_end: None };
            let (started, mut reached, mut wall_clock) = (Instant::now(), 0, SystemTime::now());
            loop {
                driver.poll();
                let job = queue.recv_timeout(Duration::from_millis(driver.host.patience().into()));
                let now = started.elapsed().as_millis();
                let passed = now - std::mem::replace(&mut reached, now);
                // While a laptop sleeps, only the wall clock goes on.
                let before = std::mem::replace(&mut wall_clock, SystemTime::now());
                let slept = wall_clock.duration_since(before).unwrap_or_default().as_millis().saturating_sub(passed);
                let [passed, slept] = [passed, slept].map(|millis| millis.try_into().unwrap_or(u32::MAX));
                driver.host.pass_real_time(passed, slept);
                job.into_iter().for_each(|job| job(&mut driver));
            }
        })?;
        Ok(Self { jobs, views, signals })
    }

    pub fn views(&self) -> watch::Receiver<Published> {
        self.views.clone()
    }

    pub fn signals(&self) -> watch::Receiver<Signals> {
        self.signals.clone()
    }

    fn send(&self, job: impl FnOnce(&mut Driver) + Send + 'static) {
        // If the thread has gone, the daemon is stopping.
        let _ = self.jobs.send(Box::new(job));
    }

    /// Runs a job on the thread, and does not wait for it.
    pub fn tell(&self, job: impl FnOnce(&mut Host) + Send + 'static) {
        self.send(|driver| job(&mut driver.host));
    }

    /// Runs a job on the thread. It returns only once the views show what the job did.
    pub async fn with<T: Send + 'static>(&self, job: impl FnOnce(&mut Host) -> T + Send + 'static) -> Result<T, Fault> {
        let (done, result) = oneshot::channel();
        self.send(move |driver| {
            let result = job(&mut driver.host);
            driver.poll();
            drop(done.send(result));
        });
        result.await.map_err(stopping)
    }

    /// Gives the table a command whose outcome the notices tell, if it matters.
    pub fn order(&self, command: Command, role: Role) {
        self.tell(move |host| host.submit(HostCommand::Table(command), role.into(), oneshot::channel().0));
    }

    pub async fn ask(&self, command: HostCommand) -> Result<Reply, Fault> {
        let (asker, reply) = oneshot::channel();
        self.tell(move |host| host.submit(command, Role::Host.into(), asker));
        reply.await.map_err(stopping)?
    }

    pub fn raise(&self, topic: Topic, message: String) {
        self.tell(move |host| host.table_mut().notices_mut().raise(topic, message));
    }

    pub fn clear(&self, topic: Topic) {
        self.tell(move |host| host.table_mut().notices_mut().clear(topic));
    }

    /// Tells which serial device is now open, if any is.
    pub fn set_port(&self, port: Option<(String, PortWriter)>) {
        self.send(move |driver| {
            let name;
            (name, driver.port) = port.unzip();
            driver.host.table_mut().board_mut().set_port(name);
        });
    }

    #[cfg(unix)]
    pub fn set_far_end(&self, far_end: PortWriter) {
        self.send(move |driver| driver.far_end = Some(far_end));
    }
}
