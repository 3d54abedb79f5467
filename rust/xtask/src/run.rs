//! One run of a program, judged by its log: Godot exits with 0 after a script error.

use std::ffi::OsStr;
use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Result, bail};
use tempfile::NamedTempFile;
use wait_timeout::ChildExt;

const FAULTS: [&str; 6] = ["ERROR", "WARNING", "panic", "leaked", "handle_crash", "not supported yet"];

/// Messages that are not faults: a virtual display has no V-Sync, and on the web emscripten's own `dlopen` blocks while
/// it waits for threads.
const HARMLESS: [&str; 2] = ["Could not set V-Sync", "Blocking on the main thread is very dangerous"];

/// What the runner of the engine tests prints before a test's name, as the test begins.
const TEST_START: &str = "testing ";

/// A child process that is killed when this value is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Run {
    command: Command,
    log: NamedTempFile,
    pub limit: Duration,
    /// Faults that this run is meant to log.
    expected: &'static [&'static str],
}

impl Run {
    pub fn new(command: Command) -> Result<Self> {
        Ok(Self { command, log: NamedTempFile::new()?, limit: Duration::from_secs(900), expected: &[] })
    }

    pub fn args(&mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> &mut Self {
        self.command.args(arguments);
        self
    }

    pub fn expect(&mut self, faults: &'static [&'static str]) -> &mut Self {
        self.expected = faults;
        self
    }

    pub fn start(&mut self) -> Result<Process> {
        let log = self.log.as_file();
        Ok(Process(self.command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?).spawn()?))
    }

    pub fn log(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&fs::read(self.log.path())?).into())
    }

    /// Runs the program to its end, and returns its log.
    /// Fails unless it succeeds in time, logs no fault and prints `closing`.
    pub fn finish(&mut self, closing: &str) -> Result<String> {
        let status = self.start()?.0.wait_timeout(self.limit)?;
        let log = self.log()?;
        let is_expected = |line: &str| HARMLESS.iter().chain(self.expected).any(|text| line.contains(text));
        // An indented line belongs to the message above it, and a test's name may hold any word.
        let mut messages = log
            .lines()
            .filter(|line| !line.starts_with(' ') && !line.starts_with("ok ") && !line.starts_with(TEST_START));
        let fault = messages.find(|line| FAULTS.iter().any(|text| line.contains(text)) && !is_expected(line));
        let failed: Vec<_> = log.lines().filter_map(|line| line.strip_prefix("FAIL ")?.split(':').next()).collect();
        let cause = match (status, fault) {
            (None, _) => format!("Godot did not end within {:?}{}", self.limit, last_test(&log)),
            (_, Some(line)) => format!("Godot logged: {line}"),
            _ if !failed.is_empty() => format!("these tests failed: {}", failed.join(", ")),
            (Some(status), _) if !status.success() => format!("Godot ended with {status}{}", last_test(&log)),
            _ if !log.contains(closing) => format!("Godot never printed \"{closing}\""),
            _ => return Ok(log),
        };
        // An expected message is left out with its indented backtrace.
        let mut shown = true;
        for line in log.lines() {
            shown = if line.starts_with(' ') { shown } else { !is_expected(line) };
            if shown && !line.starts_with(TEST_START) {
                eprintln!("{line}");
            }
        }
        bail!(cause)
    }
}

/// Names the test that was running when a run hung or crashed, as the end of an error message.
fn last_test(log: &str) -> String {
    let name = log.lines().rev().find_map(|line| line.strip_prefix(TEST_START));
    name.map(|name| format!(", in {name}")).unwrap_or_default()
}
