//! The scene tests in an exported game: for Windows under Wine, and for the web in a browser.

use std::env;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::browser::Browser;
use crate::export::export;
use crate::godot::{Godot, Profile, Run, count_passes, passes_in};
use crate::platform::Platform;
use crate::project::Project;
use crate::{install, package, system};

/// The runner is the main scene, as official templates ignore `--script`.
const SETTINGS: &str = "[application]\n\nrun/main_scene=\"res://tests/ports/main.tscn\"\n\n\
                        [rendering]\n\nrenderer/rendering_method=\"gl_compatibility\"";
/// Scripts stay text, so that the runner finds them by their names.
const PRESET: &str = "include_filter=\"*.json,*.reference\"\nscript_export_mode=0";
const FIXED_PACE: [&str; 2] = ["--fixed-fps", "60"];
const REAL_PACE: [&str; 2] = ["--max-fps", "60"];

enum Launcher {
    Wine(PathBuf),
    Browser(Browser),
}

/// The demo and the tests with the addon's zip, to export for this machine and for another platform.
pub struct Port<'a> {
    godot: &'a Godot,
    platform: Platform,
    launcher: Launcher,
    zip: PathBuf,
    project: Project,
}

impl<'a> Port<'a> {
    pub fn windows(godot: &'a Godot) -> Result<Self> {
        let wine = which::which(env::var_os("WINE").unwrap_or("wine".into()))
            .context("Wine is missing; install version 10 or newer, or set WINE")?;
        Self::new(godot, Platform::Windows, Launcher::Wine(wine))
    }

    pub fn web(godot: &'a Godot, platform: Platform) -> Result<Self> {
        Self::new(godot, platform, Launcher::Browser(Browser::find()?))
    }

    fn new(godot: &'a Godot, platform: Platform, launcher: Launcher) -> Result<Self> {
        godot.template(platform, Profile::Debug)?;
        let zip = package::zip_for(godot, platform)?;
        let project = Project::demo_with_zip("port", &zip, SETTINGS)?;
        project.link("tests")?;
        project.import(godot)?;
        Ok(Self { godot, platform, launcher, zip, project })
    }

    fn export(&self, project: &Project, platform: Platform) -> Result<PathBuf> {
        let folder = system::scratch().join(format!("exports/{platform:?}"));
        export(self.godot, project, (platform, Profile::Debug), PRESET, &folder)
    }

    fn on_host(&self, game: &Path, arguments: &[&str]) -> Result<Command> {
        let mut command = self.godot.exported(Command::new(game))?;
        command.args(arguments);
        Ok(command)
    }

    /// Returns the log.
    fn run(&self, game: &Path, name: &str, arguments: &[&str]) -> Result<String> {
        match &self.launcher {
            Launcher::Browser(browser) => browser.run(name, game, arguments),
            Launcher::Wine(program) => {
                let mut wine = Command::new(program);
                wine.arg(game).env("WINEPREFIX", system::cache()?.join("wine")).env("WINEDEBUG", "-all");
                // Or Wine offers to download .NET and a browser.
                wine.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
                Run::start(name, self.godot.exported(wine)?.args(arguments))?.finish()
            }
        }
    }

    fn count_passes(&self, game: &Path, part: &str, arguments: &[&str]) -> Result<u32> {
        let name = format!("{:?} {part}", self.platform).to_lowercase();
        passes_in(&name, &self.run(game, &name, arguments)?)
    }

    /// Runs the parts whose name starts with what `filter` has before a `/`, and in them the tests that match the rest.
    pub fn test(&self, filter: &str) -> Result<u32> {
        let (part, filter) = filter.split_once('/').unwrap_or((filter, ""));
        let wanted = |name: &str| name.starts_with(part);
        let mut passed = 0;
        if wanted("install") {
            let project = install::finished_project(&self.zip, self.platform)?;
            project.import(self.godot)?;
            passed += self.count_passes(&self.export(&project, self.platform)?, "install", &install::CHECK)?;
        }
        let host_game = self.export(&self.project, Platform::host()?)?;
        if wanted("agreement") {
            let reference = self.project.path().join("host.reference").display().to_string();
            let arguments = runner(FIXED_PACE, &["ports", "reference:", &reference]);
            passed += count_passes("host reference", &mut self.on_host(&host_game, &arguments)?)?;
        }
        let game = self.export(&self.project, self.platform)?;
        if wanted("agreement") {
            passed += self.count_passes(&game, "agreement", &runner(FIXED_PACE, &["ports", "agreement:"]))?;
        }
        if wanted("client") {
            let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port().to_string();
            let transport = if self.platform.is_web() { "websocket" } else { "enet" };
            let linked = |side| runner(REAL_PACE, &["ports", side, transport, &port]);
            let server = Run::start("server", &mut self.on_host(&host_game, &linked("server:"))?)?;
            passed += self.count_passes(&game, "client", &linked("client:"))?;
            passed += passes_in("host server", &server.finish()?)?;
        }
        if wanted("browser") && self.platform.is_web() {
            passed += self.count_passes(&game, "browser", &runner(REAL_PACE, &["ports", "browser:"]))?;
        }
        for folder in ["headless", "physics", "rendered"].into_iter().filter(|folder| wanted(folder)) {
            passed += self.count_passes(&game, folder, &runner(FIXED_PACE, &[folder, filter]))?;
        }
        ensure!(passed > 0, "no part is named {part}");
        Ok(passed)
    }

    /// Prints the longest frame that adding a director causes, here and on the other platform.
    pub fn time_adding(&self) -> Result<()> {
        const ROUNDS: usize = 3;
        let host_game = self.export(&self.project, Platform::host()?)?;
        let game = self.export(&self.project, self.platform)?;
        println!("### Adding a director: the longest frame in ms, as the median of {ROUNDS} runs");
        println!(
            "| World | Seconds after the start | This machine | {:?} | Ratio |\n|---|---|---|---|---|",
            self.platform
        );
        for (world, seconds) in [("earth", "0"), ("earth", "1"), ("earth", "5"), ("mars", "5")] {
            let arguments = runner(REAL_PACE, &["ports", "adding:", world, seconds]);
            let median = |run: &dyn Fn() -> Result<String>| -> Result<f64> {
                let longest = |log: String| {
                    let found = log.lines().find_map(|line| line.strip_prefix("measured ms: ")?.parse().ok());
                    found.context("the benchmark printed no time")
                };
                let mut times = (0..ROUNDS).map(|_| longest(run()?)).collect::<Result<Vec<f64>>>()?;
                times.sort_by(f64::total_cmp);
                Ok(times[ROUNDS / 2])
            };
            let host = median(&|| Run::start("bench adding", &mut self.on_host(&host_game, &arguments)?)?.finish())?;
            let port = median(&|| self.run(&game, "bench adding", &arguments))?;
            println!("| {world} | {seconds} | {host:.0} | {port:.0} | {:.1} |", port / host);
        }
        Ok(())
    }
}

/// The game's arguments. `tests` is a folder, a filter, and any arguments for those tests.
fn runner<'a>(pace: [&'a str; 2], tests: &[&'a str]) -> Vec<&'a str> {
    [&pace, &["--resolution", "640x480", "--disable-vsync", "--"][..], tests].concat()
}
