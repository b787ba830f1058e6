//! Benchmarks. Each reports a ratio to a baseline from the same run, as times vary by machine.

use anyhow::Result;

use crate::addon::Build;
use crate::godot::{Godot, RENDERERS, Run};
use crate::project::Project;
use crate::system;

const HEADLESS: &str = "headless";

#[derive(clap::Args)]
pub struct Options {
    /// Runs just this benchmark
    #[arg(value_parser = ["update", "start", "frame", "queries", "channels", "authority"])]
    only: Option<String>,
    /// Runs on just this renderer
    #[arg(long, value_parser = [HEADLESS, RENDERERS[0], RENDERERS[1], RENDERERS[2]])]
    renderer: Option<String>,
    /// Another sky for `frame` to time, as a res:// path in godot_project
    #[arg(long)]
    scene: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let godot = Godot::get()?;
    let demo = Project::demo(&godot, Build::Bench)?;
    let everywhere = [&[HEADLESS], &RENDERERS[..]].concat();
    let wanted = |choice: &Option<String>, name: &str| choice.as_deref().is_none_or(|only| only == name);
    for (name, renderers) in [
        ("update", &everywhere[..]),
        ("start", &everywhere[..2]),
        ("frame", &RENDERERS[..]),
        ("queries", &everywhere[..1]),
        ("channels", &everywhere[..1]),
    ] {
        for &renderer in renderers.iter().filter(|it| wanted(&options.only, name) && wanted(&options.renderer, it)) {
            let mut command =
                if renderer == HEADLESS { godot.headless(&demo) } else { godot.rendering(&demo, renderer)? };
            command.args(["--resolution", "960x540", "--script", &format!("res://tests/bench/{name}.gd"), "--"]);
            let log = Run::start(&format!("bench {name}"), command.args(&options.scene))?.finish()?;
            log.lines().filter(|line| line.starts_with(['|', '#'])).for_each(|line| println!("{line}"));
            println!();
        }
    }
    if wanted(&options.only, "authority") {
        system::run(system::cargo().args(["bench", "--quiet", "--package=sky-core", "--bench=authority"]))?;
    }
    Ok(())
}
