//! Benchmarks. Each reports a ratio to a baseline from the same run, as times vary by machine.

use anyhow::Result;

use crate::addon::Build;
use crate::godot::{Godot, RENDERERS, Run};
use crate::project::Project;

#[derive(clap::Args)]
pub struct Options {
    /// Runs just this benchmark
    #[arg(value_parser = ["update"])]
    only: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let wanted = |name: &str| options.only.as_deref().is_none_or(|only| only == name);
    let godot = Godot::get()?;
    let demo = Project::demo(&godot, Build::Bench)?;
    let report = |name: &str, mut command: std::process::Command| -> Result<()> {
        command.args(["--resolution", "960x540", "--script", &format!("res://tests/bench/{name}.gd")]);
        let log = Run::start(&format!("bench {name}"), &mut command)?.finish()?;
        log.lines().filter(|line| line.starts_with(['|', '#'])).for_each(|line| println!("{line}"));
        println!();
        Ok(())
    };
    if wanted("update") {
        report("update", godot.headless(&demo))?;
        for renderer in RENDERERS {
            report("update", godot.rendering(&demo, renderer)?)?;
        }
    }
    Ok(())
}
