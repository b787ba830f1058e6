//! The project's commands. Each one sets up what it needs.

mod addon;
mod bench;
mod browser;
mod cross;
mod export;
mod gallery;
mod godot;
mod install;
mod layers;
mod lint;
mod notice;
mod package;
mod platform;
mod ports;
mod project;
mod review;
mod system;
mod test;
mod web_demo;

use std::process::ExitCode;

use addon::Build;
use anyhow::Result;
use clap::Parser;
use godot::Godot;
use platform::Platform;
use project::Project;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, runs, tests and packages Sky Director")]
enum Task {
    /// Opens the demo
    Run {
        /// Passed to Godot, after `--`
        #[arg(last = true)]
        godot_args: Vec<String>,
    },
    /// Exports the demo for the web, into dist/web
    WebDemo {
        /// Then serves it to this machine's browsers
        #[arg(long)]
        serve: bool,
    },
    /// Runs every test, or those of one suite
    Test {
        suite: Option<test::Suite>,
        /// Runs only the tests whose name contains this
        #[arg(requires = "suite")]
        filter: Option<String>,
    },
    /// Checks the layers, and runs rustfmt, clippy, gdlint and Godot's type check
    Lint,
    /// Times the addon beside a baseline
    Bench(bench::Options),
    /// Renders the pictures in docs/images
    Gallery {
        /// Renders only the pictures whose name matches this regular expression
        filter: Option<String>,
    },
    /// Captures the demo in the review matrix, into dist/review.html
    Review {
        #[arg(long, default_value = "gl_compatibility", value_parser = godot::RENDERERS)]
        renderer: String,
        /// Passed to the review, after `--`
        #[arg(last = true)]
        arguments: Vec<String>,
    },
    /// Writes dist/sky_director.zip
    Package(package::Options),
    /// Builds release libraries into dist/libraries, for `package --libraries`
    Library {
        #[arg(required = true)]
        platforms: Vec<Platform>,
    },
}

fn main() -> ExitCode {
    match perform(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(task: Task) -> Result<()> {
    match task {
        Task::Run { godot_args } => {
            let godot = Godot::get()?;
            let demo = Project::demo(&godot, Build::Debug)?;
            let mut command =
                if godot_args.iter().any(|arg| arg == "--headless") { godot.plain() } else { godot.windowed()? };
            system::run(command.arg("--path").arg(demo.path()).args(godot_args))
        }
        Task::Test { suite, filter } => test::run(suite, filter.as_deref().unwrap_or_default()),
        Task::WebDemo { serve } => web_demo::run(serve),
        Task::Lint => lint::run(),
        Task::Bench(options) => bench::run(&options),
        Task::Gallery { filter } => gallery::run(filter.as_deref().unwrap_or_default()),
        Task::Review { renderer, arguments } => review::run(&renderer, &arguments),
        Task::Package(options) => package::run(&options),
        Task::Library { platforms } => {
            cross::check_tools(&platforms)?;
            let godot = Godot::get()?;
            for platform in platforms {
                println!("Wrote {}", cross::build(platform, godot.precision())?.display());
            }
            Ok(())
        }
    }
}
