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
use crate::{package, system};

/// The runner is the main scene, as official templates ignore `--script`. A Mac exports for itself only with ETC2 on.
const SETTINGS: &str = "[application]\n\nrun/main_scene=\"res://tests/ports/main.tscn\"\n\n\
                        [rendering]\n\nrenderer/rendering_method=\"gl_compatibility\"\n\
                        textures/vram_compression/import_etc2_astc=true";
/// Scripts stay text, so that the runner finds them by their names.
const PRESET: &str = "export_filter=\"all_resources\"\ninclude_filter=\"*.json,*.reference\"\n\
                      exclude_filter=\"\"\nscript_export_mode=0";
const FIXED_PACE: [&str; 2] = ["--fixed-fps", "60"];
const REAL_PACE: [&str; 2] = ["--max-fps", "60"];

enum Launcher {
    Wine(PathBuf),
    Browser(Browser),
}

/// The demo and the tests with the addon's zip, exported for this machine and for another platform.
pub struct Port<'a> {
    godot: &'a Godot,
    platform: Platform,
    launcher: Launcher,
    project: Project,
    host_game: PathBuf,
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
        let project = Project::demo_with_zip("port", &package::zip_for(godot, platform)?, SETTINGS)?;
        project.link("tests")?;
        project.import(godot)?;
        let host_game = export(
            godot,
            &project,
            (Platform::host()?, Profile::Debug),
            PRESET,
            &system::scratch().join("exports/host"),
        )?;
        Ok(Self { godot, platform, launcher, project, host_game })
    }

    fn export(&self) -> Result<PathBuf> {
        export(
            self.godot,
            &self.project,
            (self.platform, Profile::Debug),
            PRESET,
            &system::scratch().join("exports/port"),
        )
    }

    /// The runner's arguments are a folder of tests, a filter, and any for those tests.
    fn on_host(&self, pace: [&str; 2], runner: &[&str]) -> Result<Command> {
        let mut command = self.godot.exported(Command::new(&self.host_game))?;
        command.args(arguments(pace, runner));
        Ok(command)
    }

    /// Returns the log.
    fn run(&self, game: &Path, name: &str, pace: [&str; 2], runner: &[&str]) -> Result<String> {
        match &self.launcher {
            Launcher::Browser(browser) => browser.run(name, game, &arguments(pace, runner)),
            Launcher::Wine(program) => {
                let mut wine = Command::new(program);
                wine.arg(game).env("WINEPREFIX", system::cache()?.join("wine")).env("WINEDEBUG", "-all");
                // Or Wine offers to download .NET and a browser.
                wine.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
                Run::start(name, self.godot.exported(wine)?.args(arguments(pace, runner)))?.finish()
            }
        }
    }

    /// Runs the parts whose name starts with what `filter` has before a `/`, and in them the tests that match the rest.
    pub fn test(&self, filter: &str) -> Result<u32> {
        let (part, filter) = filter.split_once('/').unwrap_or((filter, ""));
        let wanted = |name: &str| name.starts_with(part);
        let mut passed = 0;
        if wanted("agreement") {
            let reference = self.project.path().join("host.reference").display().to_string();
            passed +=
                count_passes("host reference", &mut self.on_host(FIXED_PACE, &["ports", "reference:", &reference])?)?;
        }
        let game = self.export()?;
        let run = |name: &str, pace, runner: &[&str]| {
            let name = format!("{:?} {name}", self.platform).to_lowercase();
            passes_in(&name, &self.run(&game, &name, pace, runner)?)
        };
        if wanted("agreement") {
            passed += run("agreement", FIXED_PACE, &["ports", "agreement:"])?;
        }
        if wanted("client") {
            let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port().to_string();
            let transport = if self.platform.is_web() { "websocket" } else { "enet" };
            let server = Run::start("server", &mut self.on_host(REAL_PACE, &["ports", "server:", transport, &port])?)?;
            passed += run("client", REAL_PACE, &["ports", "client:", transport, &port])?;
            passed += passes_in("host server", &server.finish()?)?;
        }
        if wanted("browser") && self.platform.is_web() {
            passed += run("browser", REAL_PACE, &["ports", "browser:"])?;
        }
        for folder in ["headless", "physics", "rendered"].into_iter().filter(|folder| wanted(folder)) {
            passed += run(folder, FIXED_PACE, &[folder, filter])?;
        }
        ensure!(passed > 0, "no part is named {part}");
        Ok(passed)
    }

    /// Prints the longest frame that adding a director causes, here and on the other platform.
    pub fn time_adding(&self) -> Result<()> {
        let game = self.export()?;
        println!("### Adding a director\n| Platform | When | The call, ms | Longest frame, ms |\n|---|---|---|---|");
        for seconds in ["0", "1", "5"] {
            let runner = ["ports", "adding:", seconds];
            let host = Run::start("bench adding", &mut self.on_host(REAL_PACE, &runner)?)?.finish()?;
            let port = self.run(&game, "bench adding", REAL_PACE, &runner)?;
            host.lines().chain(port.lines()).filter(|line| line.starts_with('|')).for_each(|line| println!("{line}"));
        }
        Ok(())
    }
}

fn arguments<'a>(pace: [&'a str; 2], runner: &[&'a str]) -> Vec<&'a str> {
    [&pace, &["--resolution", "640x480", "--disable-vsync", "--"][..], runner].concat()
}
