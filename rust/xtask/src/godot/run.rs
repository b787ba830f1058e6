//! An unattended run of Godot, judged by its log: it exits with 0 even after a script error.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wait_timeout::ChildExt;

use crate::system;

const TIME_LIMIT: Duration = Duration::from_secs(2400);
const COMPLAINTS: [&str; 5] = ["ERROR:", "WARNING:", "SCRIPT ERROR:", "SHADER ERROR:", "SCRIPT WARNING:"];
/// What Godot says about a virtual display, whatever project it runs.
const HARMLESS: [&str; 1] = ["Could not set V-Sync mode"];
/// The test runner prints this before each complaint that a test provoked and checked.
const EXPECTED: &str = "expected: ";

pub struct Run {
    name: String,
    child: Child,
    log: PathBuf,
}

impl Run {
    pub fn start(name: &str, command: &mut Command) -> Result<Self> {
        let log = log_path(name)?;
        let file = File::create(&log)?;
        let child = command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file).spawn();
        Ok(Self { name: name.to_owned(), child: child.context("could not start Godot")?, log })
    }

    /// Waits for the end, and returns the log if it holds no error, warning or leak.
    pub fn finish(mut self) -> Result<String> {
        let status = self.child.wait_timeout(TIME_LIMIT)?;
        let log = String::from_utf8_lossy(&fs::read(&self.log)?).into_owned();
        let fault = match status {
            None => Some(format!("it was still running after {} s", TIME_LIMIT.as_secs())),
            Some(status) => (!status.success()).then(|| status.to_string()),
        };
        judge(&self.name, log, fault)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

pub fn log_path(name: &str) -> Result<PathBuf> {
    let logs = system::scratch().join("logs");
    fs::create_dir_all(&logs)?;
    Ok(logs.join(name.replace(' ', "-")).with_extension("log"))
}

/// Returns the log, unless there is a `fault` in how the run ended or a complaint in the log.
pub fn judge(name: &str, log: String, fault: Option<String>) -> Result<String> {
    let Some(fault) = fault.as_deref().or_else(|| complaint(&log)) else {
        return Ok(log);
    };
    eprintln!("{log}");
    bail!("{name} failed: {fault}")
}

/// The first error or warning that no test has claimed.
fn complaint(log: &str) -> Option<&str> {
    let mut expected: Vec<&str> = log.lines().filter_map(|line| line.strip_prefix(EXPECTED)).collect();
    let complaints = log.lines().filter(|line| COMPLAINTS.iter().any(|start| line.starts_with(start)));
    complaints.filter(|line| !HARMLESS.iter().any(|harmless| line.contains(harmless))).find(|line| {
        let claim = expected.iter().position(|message| line.contains(message));
        claim.map(|claim| expected.swap_remove(claim)).is_none()
    })
}

/// Runs a suite, which must end by printing `N passed, 0 failed`.
pub fn count_passes(name: &str, command: &mut Command) -> Result<u32> {
    passes_in(name, &Run::start(name, command)?.finish()?)
}

pub fn passes_in(name: &str, log: &str) -> Result<u32> {
    for line in log.lines().filter(|line| ["ok ", "measured ", "left out "].iter().any(|it| line.starts_with(it))) {
        println!("[{name}] {line}");
    }
    let closing = log.lines().find_map(|line| line.strip_suffix(" passed, 0 failed")?.parse().ok());
    let passed = closing.with_context(|| format!("{name} ended without its closing line:\n{log}"))?;
    ensure!(passed > 0, "{name} ran no test");
    Ok(passed)
}

#[cfg(test)]
mod tests {
    use super::complaint;

    #[test]
    fn a_leak_at_exit_fails_the_run() {
        let log = "3 passed, 0 failed\nWARNING: ObjectDB instances leaked at exit";
        assert_eq!(complaint(log), Some("WARNING: ObjectDB instances leaked at exit"));
    }

    #[test]
    fn a_claim_excuses_one_complaint() {
        assert_eq!(complaint("WARNING: bad speed\nexpected: bad speed"), None);
        assert_eq!(complaint("WARNING: bad speed\nERROR: bad speed\nexpected: bad speed"), Some("ERROR: bad speed"));
    }
}
