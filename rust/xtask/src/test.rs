//! The test suites.

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::addon::Build;
use crate::godot::{Godot, RENDERERS, Run};
use crate::package;
use crate::project::Project;
use crate::system::{self, repository};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Suite {
    /// The crates' own tests
    Rust,
    /// Nodes and signals, in Godot without a display
    Headless,
    /// Servers and clients on loopback, in real time
    Network,
    /// Pixels, on each renderer
    Rendered,
    /// What the engine mixes, recorded in real time
    Audio,
    /// The dock and saving, in the real editor
    Editor,
    /// The packaged zip, in an empty project on each renderer
    Install,
}

pub fn run(only: Option<Suite>, filter: &str) -> Result<()> {
    let wanted = |suite| only.is_none_or(|only| only == suite);
    if wanted(Suite::Rust) {
        system::run(system::cargo().args(["test", "--package", "sky-core", "--package", "xtask", filter]))?;
    }
    if only == Some(Suite::Rust) {
        return Ok(());
    }

    let godot = Godot::get()?;
    let demo = Project::demo(&godot, Build::Debug)?;
    let runner = |folder| {
        let pace = if ["network", "audio"].contains(&folder) { "--max-fps" } else { "--fixed-fps" };
        [pace, "60", "--script", "res://tests/runner.gd", "--", folder, filter]
    };
    let mut passed = 0;
    if wanted(Suite::Headless) {
        passed += count_passes("headless", godot.headless(&demo).args(runner("headless")))?;
    }
    if wanted(Suite::Network) {
        let example = system::build("udp_server", ["--package=sky-core", "--package=xtask", "--example=udp_server"])?;
        passed +=
            count_passes("network", godot.headless(&demo).env("SKY_UDP_SERVER", example).args(runner("network")))?;
    }
    for renderer in RENDERERS.iter().filter(|_| wanted(Suite::Rendered)) {
        let mut command = godot.rendering(&demo, renderer)?;
        passed += count_passes(
            &format!("rendered {renderer}"),
            command.args(["--resolution", "640x480"]).args(runner("rendered")),
        )?;
    }
    if wanted(Suite::Audio) {
        let mut command = godot.rendering(&demo, "gl_compatibility")?;
        passed += count_passes("audio", command.args(["--resolution", "64x64"]).args(runner("audio")))?;
    }
    if wanted(Suite::Editor) {
        passed += editor(&godot, filter)?;
    }
    if wanted(Suite::Install) {
        passed += install(&godot)?;
    }
    println!("godot: {passed} passed, 0 failed");
    Ok(())
}

/// Runs a suite, which must end by printing `N passed, 0 failed`.
fn count_passes(name: &str, command: &mut Command) -> Result<u32> {
    let log = Run::start(name, command)?.finish()?;
    for line in log.lines().filter(|line| line.starts_with("ok ") || line.starts_with("measured ")) {
        println!("[{name}] {line}");
    }
    let closing = log.lines().find_map(|line| line.strip_suffix(" passed, 0 failed")?.parse().ok());
    let passed = closing.with_context(|| format!("{name} ended without its closing line:\n{log}"))?;
    ensure!(passed > 0, "{name} ran no test");
    Ok(passed)
}

fn editor(godot: &Godot, filter: &str) -> Result<u32> {
    let project =
        Project::empty("editor", "[editor_plugins]\n\nenabled=PackedStringArray(\"res://tests/editor/plugin.cfg\")")?;
    project.link("addons")?;
    project.link("tests")?;
    project.import(godot)?;
    let mut command = godot.rendering(&project, "gl_compatibility")?;
    count_passes("editor", command.args(["--editor", "--resolution", "1400x900", "--", "--run-tests", filter]))
}

/// Does only what a user does: unpack, open the editor, add the node, press Play.
fn install(godot: &Godot) -> Result<u32> {
    let zip = package::write()?;
    let project = Project::empty("install", "")?;
    zip::ZipArchive::new(File::open(zip)?)?.extract(project.path())?;
    fs::write(project.path().join("main.tscn"), "[gd_scene format=3]\n\n[node name=\"Sky\" type=\"SkyDirector\"]\n")?;
    fs::copy(repository().join("tests/install/first_run.gd"), project.path().join("first_run.gd"))?;
    let mut editor = godot.rendering(&project, "gl_compatibility")?;
    Run::start(
        "install editor",
        editor.args(["--editor", "--resolution", "800x600", "--quit-after", "120", "main.tscn"]),
    )?
    .finish()?;

    let mut passed = 0;
    for renderer in RENDERERS {
        let mut command = godot.rendering(&project, renderer)?;
        passed += count_passes(
            &format!("install {renderer}"),
            command.args(["--resolution", "320x180", "--script", "first_run.gd"]),
        )?;
    }
    Ok(passed)
}
