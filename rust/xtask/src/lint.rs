//! Layers, formatting, lints and types.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::addon::{self, Build};
use crate::godot::{Godot, Run};
use crate::layers;
use crate::project::{self, Project};
use crate::system::{self, repository};

const GDTOOLKIT: &str = "gdtoolkit==4.5.0";
const STRICT: &str = "[debug]\n\ngdscript/warnings/untyped_declaration=2\ngdscript/warnings/directory_rules={}";

pub fn run() -> Result<()> {
    layers::check()?;
    for component in ["rustfmt", "clippy"] {
        let subcommand = component.trim_start_matches("rust");
        if !system::cargo().args([subcommand, "--version"]).output()?.status.success() {
            system::run(Command::new("rustup").args(["component", "add", component]))?;
        }
    }
    system::run(system::cargo().args(["fmt", "--all", "--check"]))?;
    clippy(&["--workspace", "--all-targets", "--features=sky-godot/probe,sky-godot/help"])?;
    // Each alone, as cargo would otherwise give them the display half that the rest of the workspace asks for.
    clippy(&["--package=sky-core", "--no-default-features", "--lib", "--example=udp_server"])?;
    clippy(&["--package=sky-cli"])?;

    let mut scripts = [
        system::files_below(&repository().join("addons"))?,
        system::files_below(&repository().join("tests"))?,
        project::demo_files()?,
    ]
    .concat();
    scripts.retain(|file| file.extension().is_some_and(|extension| extension == "gd"));
    system::run(Command::new(gdlint()?).current_dir(repository()).args(&scripts))?;

    // The addon and the demo alone, in a project that makes an untyped declaration an error.
    let godot = Godot::get()?;
    addon::assemble(Build::Debug, godot.precision())?;
    let project = Project::empty("typed", STRICT)?;
    project.link("addons")?;
    project.copy_demo()?;
    project.import(&godot)?;
    let check =
        |script: &str| Run::start("type check", godot.headless(&project).args(["--check-only", "--script", script]));
    let mut checked = 0;
    for script in
        system::files_below(project.path())?.iter().filter(|file| file.extension().is_some_and(|it| it == "gd"))
    {
        check(&script.strip_prefix(project.path())?.to_string_lossy())?.finish()?;
        checked += 1;
    }
    // Godot renames these settings now and then, and would then pass everything.
    fs::write(project.path().join("untyped.gd"), "extends Node\nvar untyped = 1\n")?;
    let canary = godot.headless(&project).args(["--check-only", "--script", "untyped.gd"]).output()?;
    ensure!(
        String::from_utf8_lossy(&canary.stderr).contains("has no static type"),
        "Godot's check let an untyped variable pass"
    );
    println!("{checked} scripts are statically typed");
    Ok(())
}

fn clippy(targets: &[&str]) -> Result<()> {
    system::run(system::cargo().arg("clippy").args(targets).args(["--", "-D", "warnings"]))
}

/// From a virtual environment in the cache, so that its version is the same for everyone.
fn gdlint() -> Result<PathBuf> {
    let environment = system::cache()?.join(GDTOOLKIT.replace("==", "-"));
    let (python, programs) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let gdlint = environment.join(programs).join("gdlint").with_extension(std::env::consts::EXE_EXTENSION);
    if !gdlint.exists() {
        system::require(python, "python3")?;
        if !Command::new(python).args(["-c", "import ensurepip"]).output()?.status.success() {
            system::install("python3-venv")?;
        }
        system::run(Command::new(python).args(["-m", "venv"]).arg(&environment))?;
        system::run(Command::new(environment.join(programs).join("pip")).args(["install", "--quiet", GDTOOLKIT]))?;
    }
    Ok(gdlint)
}
