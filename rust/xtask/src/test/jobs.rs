//! Runs the tests as jobs, one on each core, and reports on them.

use std::fmt::Debug;
use std::num::NonZero;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use anyhow::{Result, anyhow};

use crate::engine::Engine;

/// The limit on parallel jobs. A software renderer uses several cores itself, and each Godot takes a gigabyte.
const MAX_WORKERS: usize = 6;

/// How many of the slowest tests and jobs are named.
const SLOWEST: usize = 5;

/// A job's function. It returns a log in which each passed test has a line that begins with "ok ".
type Work = Box<dyn FnOnce(&Engine) -> Result<String> + Send>;

/// Tests that can run at the same time as any others.
pub struct Job {
    name: String,
    work: Work,
}

impl Job {
    pub fn new(name: impl Into<String>, work: impl FnOnce(&Engine) -> Result<String> + Send + 'static) -> Self {
        Self { name: name.into(), work: Box::new(work) }
    }

    /// A job that counts as one test.
    pub fn single(name: impl Into<String>, work: impl FnOnce(&Engine) -> Result<()> + Send + 'static) -> Self {
        Self::new(name, |engine| work(engine).map(|()| PASSED.into()))
    }

    pub fn run(self, engine: &Engine) -> Result<String> {
        (self.work)(engine)
    }
}

/// The log of one test that has passed.
pub const PASSED: &str = "ok \n";

/// The result of one job of a test part.
pub struct Outcome<TestPart> {
    pub part: TestPart,
    name: String,
    seconds: f32,
    log: Result<String>,
}

impl<TestPart> Outcome<TestPart> {
    /// How many tests have passed.
    pub fn count(&self) -> usize {
        self.log.iter().flat_map(|log| log.lines()).filter(|line| line.starts_with("ok ")).count()
    }

    pub fn has_failed(&self) -> bool {
        self.log.is_err()
    }

    fn print(&self) {
        match &self.log {
            Ok(_) => println!("{}: {} ok, in {:.0} s", self.name, self.count(), self.seconds),
            Err(error) => println!("{} FAILED: {error:#}", self.name),
        }
    }

    /// The seconds and the name of each test, from lines such as "ok test_time.gd test_pause (1.25 s)".
    fn test_times(&self) -> impl Iterator<Item = (f32, String)> {
        self.log.iter().flat_map(|log| log.lines()).filter_map(|line| {
            let (test, seconds) = line.strip_prefix("ok ")?.strip_suffix(" s)")?.rsplit_once(" (")?;
            Some((seconds.parse().ok()?, format!("{test}, in {}", self.name)))
        })
    }
}

/// Runs `jobs` in their order, several at a time. Each worker has a fork of `engine`.
pub fn run_all<TestPart: Debug + Send>(engine: &Engine, jobs: Vec<(TestPart, Job)>) -> Result<Vec<Outcome<TestPart>>> {
    let queue = Mutex::new(jobs.into_iter());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = || -> Result<Vec<Outcome<TestPart>>> {
        let engine = engine.fork()?;
        let run = |(part, job): (TestPart, Job)| {
            let (name, started) = (format!("{part:?} {}", job.name).trim_end().to_owned(), Instant::now());
            Outcome { part, name, log: job.run(&engine), seconds: started.elapsed().as_secs_f32() }
        };
        Ok(std::iter::from_fn(next).map(run).inspect(Outcome::print).collect())
    };
    thread::scope(|scope| {
        let count = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_WORKERS);
        let mut outcomes = Vec::new();
        for worker in Vec::from_iter((0..count).map(|_| scope.spawn(worker))) {
            outcomes.extend(worker.join().map_err(|_| anyhow!("a job panicked"))??);
        }
        Ok(outcomes)
    })
}

/// Names the slowest tests and jobs, and each job that has failed.
pub fn summarize<TestPart>(outcomes: &[Outcome<TestPart>]) {
    let tests: Vec<_> = outcomes.iter().flat_map(Outcome::test_times).collect();
    let jobs = outcomes.iter().map(|outcome| (outcome.seconds, outcome.name.clone())).collect();
    for (kind, mut times) in [("tests", tests), ("jobs", jobs)].into_iter().filter(|(_, times)| times.len() > 1) {
        times.sort_by(|one, other| other.0.total_cmp(&one.0));
        println!("The slowest {kind}:");
        times.iter().take(SLOWEST).for_each(|(seconds, name)| println!("{seconds:7.1} s  {name}"));
    }
    let failed: Vec<_> = outcomes.iter().filter(|outcome| outcome.has_failed()).collect();
    failed.iter().for_each(|outcome| outcome.print());
    println!("{} tests passed, {} jobs failed", outcomes.iter().map(Outcome::count).sum::<usize>(), failed.len());
}
