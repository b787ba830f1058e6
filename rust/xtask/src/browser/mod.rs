//! Runs a web export in headless Chromium, and reads its console.

mod site;

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
pub use site::Site;

use crate::godot::{judge, log_path};
use crate::system;

/// Software WebGL is slow.
const TIME_LIMIT: Duration = Duration::from_secs(1800);
const EXITED: &str = "The game has exited";
/// Godot 4.6 without threads never frees a group task. It says so after its checks for leaks, and then aborts.
const EXITED_WITHOUT_THREADS: &str = "Pages in use exist at exit in PagedAllocator: N16WorkerThreadPool5GroupE";
/// The browser's own complaints. After the first two, the game is dead.
const FATAL: [&str; 2] = ["Uncaught", "Aborted("];
const WEBGL_COMPLAINTS: [&str; 3] = ["WebGL:", "GL_INVALID", "GL ERROR"];
const FLAGS: [&str; 12] = [
    "--headless",
    "--enable-logging=stderr",
    "--window-size=640,480",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--autoplay-policy=no-user-gesture-required",
    "--mute-audio",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
];

pub struct Browser(PathBuf);

impl Browser {
    pub fn find() -> Result<Self> {
        let usual = ["chromium", "chromium-browser", "google-chrome"].map(Into::into);
        let names = env::var_os("CHROME_BIN").map_or(usual.to_vec(), |named| vec![named]);
        let found = names.into_iter().flat_map(which::which).next();
        found.map(Self).context("Chromium is missing; install it (Debian calls it chromium), or set CHROME_BIN")
    }

    /// Runs the game until it quits, and returns its log if that holds no error, warning or leak.
    pub fn run(&self, name: &str, page: &Path, arguments: &[&str]) -> Result<String> {
        let original = fs::read_to_string(page)?;
        // The canvas is to be the size of the desktop tests' window, whatever the browser's is.
        let config = format!(
            "Object.assign(GODOT_CONFIG, {{args: {}, canvasResizePolicy: 0, onExit: () => console.log({EXITED:?})}});\n\
             Object.assign(document.getElementById('canvas'), {{width: 640, height: 480}});\n",
            serde_json::to_string(arguments)?
        );
        let (before, after) = original.split_once("const engine =").context("the page does not start an engine")?;
        fs::write(page, format!("{before}{config}const engine ={after}"))?;
        let console = self.read_console(&Site::serve(&page.with_file_name(""))?, &log_path(name)?);
        fs::write(page, original)?;

        let log = console?.join("\n");
        let fault = (!log.ends_with(EXITED)).then(|| "the game did not reach its end".to_owned());
        judge(name, log, fault)
    }

    /// Keeps `log` up to date, so that a long run can be followed.
    fn read_console(&self, site: &Site, log: &Path) -> Result<Vec<String>> {
        // A new one each time, as the last browser's helper processes may still be writing to theirs.
        let profile = tempfile::tempdir_in(system::scratch())?;
        let mut command = Command::new(&self.0);
        command.args(FLAGS).arg(format!("--user-data-dir={}", profile.path().display()));
        // Chromium will not start as root with its sandbox.
        command.args(system::is_root()?.then_some("--no-sandbox")).arg(site.url());
        let mut browser = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let printed = BufReader::new(browser.stderr.take().context("Chromium has no output")?);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || printed.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));

        let (mut console, deadline) = (Console::default(), Instant::now() + TIME_LIMIT);
        while !console.has_ended()
            && let Ok(line) = lines.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            console.read(&line);
            fs::write(log, console.lines.join("\n")).ok();
        }
        browser.kill().and_then(|()| browser.wait())?;
        ensure!(!console.lines.is_empty(), "{} logged nothing from {}", self.0.display(), site.url());
        Ok(console.lines)
    }
}

/// The page's messages, from among the browser's own. Each is `[...:CONSOLE...] "TEXT", source: ...`, on one line or more.
#[derive(Default)]
struct Console {
    lines: Vec<String>,
    is_in_message: bool,
}

impl Console {
    fn read(&mut self, line: &str) {
        let start = line.split_once("] \"").filter(|(header, _)| header.contains(":CONSOLE"));
        let Some(text) = start.map(|(_, text)| text).or(self.is_in_message.then_some(line)) else {
            return;
        };
        let end = text.rsplit_once("\", source: ");
        self.is_in_message = end.is_none();
        let text = end.map_or(text, |(text, _)| text);
        let text = if text.contains(EXITED_WITHOUT_THREADS) { EXITED } else { text };
        let is_complaint = FATAL.iter().chain(&WEBGL_COMPLAINTS).any(|sign| text.contains(sign));
        self.lines.push(if is_complaint { format!("ERROR: {text}") } else { text.to_owned() });
    }

    fn has_ended(&self) -> bool {
        let is_last = |line: &String| line == EXITED || FATAL.iter().any(|sign| line.contains(sign));
        self.lines.last().is_some_and(is_last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_console_keeps_the_pages_lines_and_makes_errors_of_webgls() {
        let mut console = Console::default();
        let printed = "[1:1:0101/000000.0:ERROR:dbus/bus.cc:408] Failed to connect\n\
            [1:1:0101/000000.0:INFO:CONSOLE:4] \"FAILED one\n  two\", source: http://127.0.0.1/index.js (4)\n\
            stray\n\
            [1:1:0101/000000.0:INFO:CONSOLE(0)] \"GL_INVALID_OPERATION: Feedback loop\", source:  (0)";
        printed.lines().for_each(|line| console.read(line));
        assert_eq!(console.lines, ["FAILED one", "  two", "ERROR: GL_INVALID_OPERATION: Feedback loop"]);
        assert!(!console.has_ended());
    }
}
