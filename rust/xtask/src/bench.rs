//! Benchmarks. Each reports a ratio to a baseline from the same run, as times vary by machine.

use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use serde_json::json;

use crate::addon::Build;
use crate::godot::{Godot, RENDERERS, Run};
use crate::platform::Platform;
use crate::ports::Port;
use crate::project::Project;
use crate::system;

const HEADLESS: &str = "headless";

#[derive(clap::Args)]
pub struct Options {
    /// Runs just this benchmark. `web` runs only when named
    #[arg(value_parser = ["update", "start", "frame", "views", "hitches", "scale", "growth", "queries", "channels", "dock", "api", "authority", "cli", "web"])]
    only: Option<String>,
    /// Runs on just this renderer
    #[arg(long, value_parser = [HEADLESS, RENDERERS[0], RENDERERS[1], RENDERERS[2]])]
    renderer: Option<String>,
    /// Another sky for `frame` and `update` to time, as a res:// path in godot_project
    #[arg(long)]
    scene: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let godot = Godot::get()?;
    if options.only.as_deref() == Some("web") {
        return Port::web(&godot, Platform::Web)?.time_adding();
    }
    let demo = Project::demo(&godot, Build::Bench)?;
    let everywhere = [&[HEADLESS], &RENDERERS[..]].concat();
    let wanted = |choice: &Option<String>, name: &str| choice.as_deref().is_none_or(|only| only == name);
    for (name, renderers) in [
        ("update", &everywhere[..]),
        ("start", &everywhere[..2]),
        ("frame", &RENDERERS[..]),
        ("views", &RENDERERS[..]),
        ("hitches", &RENDERERS[..]),
        ("scale", &everywhere[..1]),
        ("growth", &everywhere[..1]),
        ("queries", &everywhere[..1]),
        ("channels", &everywhere[..1]),
    ] {
        for &renderer in renderers.iter().filter(|it| wanted(&options.only, name) && wanted(&options.renderer, it)) {
            let mut command =
                if renderer == HEADLESS { godot.headless(&demo) } else { godot.rendering(&demo, renderer)? };
            if name == "views" {
                // Refreshes that go by real time would otherwise fall on more of the slower frames, and count twice.
                command.args(["--fixed-fps", "60"]);
            }
            command.args(["--resolution", "960x540", "--script", &format!("res://tests/bench/{name}.gd"), "--"]);
            print_tables(name, command.args(&options.scene))?;
        }
    }
    if wanted(&options.only, "dock") {
        print_tables(
            "dock",
            godot.editor(&crate::test::editor_project(&godot)?)?.args(["--", "--run-tests", "bench"]),
        )?;
    }
    for name in ["api", "authority"].into_iter().filter(|name| wanted(&options.only, name)) {
        system::run(system::cargo().args(["bench", "--quiet", "--package=sky-core", "--bench", name]))?;
    }
    if wanted(&options.only, "cli") {
        time_cli()?;
    }
    Ok(())
}

fn print_tables(name: &str, command: &mut Command) -> Result<()> {
    let log = Run::start(&format!("bench {name}"), command)?.finish()?;
    log.lines().filter(|line| line.starts_with(['|', '#'])).for_each(|line| println!("{line}"));
    println!();
    Ok(())
}

fn time_cli() -> Result<()> {
    let sky = system::build("sky", system::cargo().args(["build", "--package=sky-cli", "--release"]))?;
    let areas: serde_json::Map<_, _> = (0..10_000).map(|index| (format!("n{index}"), json!({}))).collect();
    std::fs::write(
        system::scratch().join("10000_areas.json"),
        json!({ "extends": "earth", "areas": areas }).to_string(),
    )?;
    println!("### The sky command\n| Arguments | ms |\n|---|---|");
    for arguments in [
        "--version",
        "check earth",
        "check 10000_areas.json",
        "forecast --slots 1",
        "forecast --slots 100000",
        "forecast --slots 100000 --json",
        "schema",
    ] {
        let mut best = f64::MAX;
        for _ in 0..5 {
            let started = Instant::now();
            system::output(Command::new(&sky).current_dir(system::scratch()).args(arguments.split(' ')))?;
            best = best.min(started.elapsed().as_secs_f64() * 1000.0);
        }
        println!("| {arguments} | {best:.1} |");
    }
    Ok(())
}
