//! Running a source on background threads.

use super::{ChunkSource, NewChunk, SourceError};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::{io, thread};
use tilewright_grid::ChunkPos;

/// The most chunks that are made ahead of time.
const MAX_AHEAD: usize = 512;

/// Runs clones of a source on threads of its own, ahead of the viewers. Chunks still enter the
/// map only at a commit.
#[derive(Debug)]
pub struct Workers<S> {
    /// Makes a chunk on the calling thread, if it is needed before any worker has begun it.
    source: S,
    queue: Arc<JobQueue>,
    threads: Vec<thread::JoinHandle<()>>,
}

/// The jobs that the workers and their owner share.
#[derive(Debug, Default)]
struct JobQueue {
    jobs: Mutex<Jobs>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Jobs {
    waiting: VecDeque<NewChunk>,
    running: BTreeSet<ChunkPos>,
    done: BTreeMap<ChunkPos, Result<NewChunk, SourceError>>,
    is_closed: bool,
}

impl JobQueue {
    fn jobs(&self) -> MutexGuard<'_, Jobs> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_until(&self, mut condition: impl FnMut(&Jobs) -> bool) -> MutexGuard<'_, Jobs> {
        self.changed
            .wait_while(self.jobs(), |jobs| !condition(jobs))
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// The next chunk to make, or `None` once the workers are dropped.
    fn next_job(&self) -> Option<NewChunk> {
        let mut jobs = self.wait_until(|jobs| jobs.is_closed || !jobs.waiting.is_empty());
        let chunk = jobs.waiting.pop_front().filter(|_| !jobs.is_closed)?;
        jobs.running.insert(chunk.position());
        Some(chunk)
    }

    fn work(&self, mut source: impl ChunkSource) {
        while let Some(mut chunk) = self.next_job() {
            let (position, outcome) = (chunk.position(), generate(&mut source, &mut chunk));
            let mut jobs = self.jobs();
            jobs.running.remove(&position);
            jobs.done.insert(position, outcome.map(|()| chunk));
            self.changed.notify_all();
        }
    }
}

/// Runs a source, and turns a panic into an error for that chunk, whichever thread it runs on.
fn generate(source: &mut impl ChunkSource, chunk: &mut NewChunk) -> Result<(), SourceError> {
    panic::catch_unwind(AssertUnwindSafe(|| source.generate(chunk))).unwrap_or_else(|panic| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(format!("the source panicked: {}", message.unwrap_or("without a message")).into())
    })
}

impl<S: ChunkSource + Clone + Send + 'static> Workers<S> {
    /// Starts the threads. They end when this is dropped.
    pub fn new(source: S, threads: NonZeroUsize) -> io::Result<Workers<S>> {
        let mut workers = Workers { source, queue: Arc::default(), threads: Vec::new() };
        for _ in 0..threads.get() {
            let (queue, source) = (workers.queue.clone(), workers.source.clone());
            let thread = thread::Builder::new().name("tilewright-worker".to_owned());
            workers.threads.push(thread.spawn(move || queue.work(source))?);
        }
        Ok(workers)
    }
}

impl<S: ChunkSource> ChunkSource for Workers<S> {
    fn generate(&mut self, chunk: &mut NewChunk) -> Result<(), SourceError> {
        let position = chunk.position();
        let mut jobs = self.queue.wait_until(|jobs| !jobs.running.contains(&position));
        jobs.waiting.retain(|waiting| waiting.position() != position);
        // A chunk that was made with another seed belongs to a world that the game has left.
        let has_this_seed = |done: &Result<NewChunk, _>| {
            done.as_ref().map_or(true, |done| done.seed() == chunk.seed())
        };
        let done = jobs.done.remove(&position).filter(has_this_seed);
        drop(jobs);
        match done {
            Some(done) => done.map(|done| *chunk = done),
            None => generate(&mut self.source, chunk),
        }
    }

    fn prepare(&mut self, upcoming: &mut dyn Iterator<Item = NewChunk>) {
        let mut wanted = BTreeSet::new();
        let mut waiting: VecDeque<_> =
            upcoming.filter(|chunk| wanted.insert(chunk.position())).take(MAX_AHEAD).collect();
        let mut jobs = self.queue.jobs();
        jobs.done.retain(|position, _| wanted.contains(position));
        waiting.retain(|chunk| {
            !jobs.running.contains(&chunk.position()) && !jobs.done.contains_key(&chunk.position())
        });
        jobs.waiting = waiting;
        self.queue.changed.notify_all();
    }

    fn is_ready(&mut self, chunk: ChunkPos) -> bool {
        self.queue.jobs().done.contains_key(&chunk)
    }
}

impl<S> Drop for Workers<S> {
    fn drop(&mut self) {
        self.queue.jobs().is_closed = true;
        self.queue.changed.notify_all();
        // A source's panics are caught, so a thread has nothing to report.
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }
}
