//! Finding or getting Godot, and starting it with or without a display.

mod debian;
mod official;
mod run;
mod xvfb;

use std::cell::OnceCell;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
pub use run::{Run, count_passes, judge, log_path, passes_in};
use xvfb::Xvfb;

use crate::addon::Precision;
use crate::platform::Platform;
use crate::system;

const OLDEST: (u32, u32) = (4, 6);

pub const RENDERERS: [&str; 3] = ["forward_plus", "mobile", "gl_compatibility"];

/// Which of a platform's two export templates to use.
#[derive(Clone, Copy)]
pub enum Profile {
    /// Reports a script's error, where the other may crash.
    Debug,
    Release,
}

impl Profile {
    pub fn name(self) -> &'static str {
        match self {
            Self::Debug => "debug",
            Self::Release => "release",
        }
    }
}

pub struct Godot {
    program: PathBuf,
    precision: Precision,
    xvfb: OnceCell<Xvfb>,
}

impl Godot {
    /// `GODOT_BIN`, else a new enough Godot on PATH, else one in the cache.
    pub fn get() -> Result<Self> {
        let with_version = |program: PathBuf| check_version(&program).map(|version| (program, version));
        let on_path = || ["godot", "godot4"].iter().flat_map(which::which).flat_map(with_version).next();
        let (program, version) = if let Some(named) = env::var_os("GODOT_BIN").filter(|named| !named.is_empty()) {
            with_version(named.clone().into()).with_context(|| format!("GODOT_BIN is {}", named.display()))?
        } else if let Some(found) = on_path() {
            found
        } else {
            with_version(if debian::applies() { debian::get()? } else { official::get()? })?
        };
        Ok(Self { precision: precision_of(&program, &version)?, program, xvfb: OnceCell::new() })
    }

    pub fn precision(&self) -> &Precision {
        &self.precision
    }

    pub fn plain(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.env("GODOT_SILENCE_ROOT_WARNING", "1");
        command
    }

    /// On the user's display, or on Xvfb if there is none.
    pub fn windowed(&self) -> Result<Command> {
        self.with_display(self.plain())
    }

    pub fn editor(&self, project: impl AsRef<Path>) -> Result<Command> {
        let mut command = self.rendering(project, "gl_compatibility")?;
        command.args(["--editor", "--single-window", "--resolution", "1500x1000"]);
        Ok(command)
    }

    /// The export template that its variable names, else one in the cache.
    pub fn template(&self, platform: Platform, profile: Profile) -> Result<PathBuf> {
        let variable = match platform {
            _ if platform == Platform::host()? => "GODOT_TEMPLATE",
            Platform::Web => "GODOT_WEB_TEMPLATE",
            Platform::WebThreads => "GODOT_WEB_THREADS_TEMPLATE",
            _ => "GODOT_WINDOWS_TEMPLATE",
        };
        let template = match env::var_os(variable) {
            Some(named) => named.into(),
            None if platform == Platform::Linux && debian::applies() => debian::template(profile)?,
            None => official::template(platform, profile)
                .with_context(|| format!("could not get the export templates; set {variable} to use your own"))?,
        };
        ensure!(template.is_file(), "there is no export template at {}; set {variable}", template.display());
        Ok(template)
    }

    /// Readies `command`, which starts a game that was exported with [`Godot::template`].
    pub fn exported(&self, mut command: Command) -> Result<Command> {
        // A game looks in its working folder for any file that its pack lacks, and the repository has them all.
        isolate(command.current_dir(system::scratch().join("exports")).env("GODOT_SILENCE_ROOT_WARNING", "1"));
        if debian::applies() {
            command.envs(debian::drivers()?);
        }
        self.with_display(command)
    }

    fn with_display(&self, mut command: Command) -> Result<Command> {
        let has_display =
            ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some_and(|it| !it.is_empty()));
        if cfg!(target_os = "linux") && !has_display {
            let xvfb = match self.xvfb.get() {
                Some(running) => running,
                None => Xvfb::start().map(|started| self.xvfb.get_or_init(|| started))?,
            };
            command.env("DISPLAY", xvfb.display()).args(["--audio-driver", "Dummy"]);
        }
        Ok(command)
    }

    pub fn headless(&self, project: impl AsRef<Path>) -> Command {
        let mut command = self.plain();
        isolate(command.args(["--headless", "--path"]).arg(project.as_ref()));
        command
    }

    pub fn rendering(&self, project: impl AsRef<Path>, renderer: &str) -> Result<Command> {
        let mut command = self.windowed()?;
        isolate(command.args(["--rendering-method", renderer, "--disable-vsync", "--path"]).arg(project.as_ref()));
        Ok(command)
    }
}

/// Keeps an unattended run away from the user's own editor settings and saves.
fn isolate(command: &mut Command) {
    give_home(command, "home");
}

/// Runs that overlap each need a `name` of their own.
pub fn give_home(command: &mut Command, name: &str) {
    let home = system::scratch().join(name);
    let variables: &[&str] = match env::consts::OS {
        "windows" => &["APPDATA", "LOCALAPPDATA"],
        "macos" => &["HOME"],
        _ => &["XDG_CONFIG_HOME", "XDG_DATA_HOME"],
    };
    command.envs(variables.iter().map(|name| (name, &home)));
}

fn precision_of(program: &Path, version: &str) -> Result<Precision> {
    if !version.split('.').any(|part| part == "double") {
        return Ok(Precision::Single);
    }
    let folder = system::scratch().join(version);
    std::fs::create_dir_all(&folder)?;
    let program = std::path::absolute(which::which(program)?)?;
    system::output(Command::new(program).current_dir(&folder).args(["--headless", "--dump-extension-api"]))?;
    Ok(Precision::Double(folder.join("extension_api.json")))
}

/// Returns the version, such as "4.6.3.stable.double.custom_build".
fn check_version(program: &Path) -> Result<String> {
    let printed = system::output(Command::new(program).env("GODOT_SILENCE_ROOT_WARNING", "1").arg("--version"))?;
    let version = printed.lines().last().unwrap_or_default();
    let mut numbers = version.split('.').map_while(|part| part.parse().ok());
    let found = numbers.next().zip(numbers.next());
    ensure!(found >= Some(OLDEST), "it is version {version:?}, and Godot {}.{} or newer is needed", OLDEST.0, OLDEST.1);
    Ok(version.trim().to_owned())
}
