//! `sky`: world files for content pipelines, with no engine.

mod forecast;
mod input;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use input::File;
use sky_core::base::names::escaped;
use sky_core::base::problem::Problem;
use sky_core::load::schema;

/// Checks Sky Director's world files, and forecasts their weather
#[derive(Parser)]
#[command(
    name = "sky",
    version,
    after_help = "Exits with 0 on success, 1 for a file with faults, and 2 for bad arguments."
)]
enum Task {
    /// Lists what is wrong with world and climate files
    Check {
        /// A file, the name of a shipped world, or - for standard input
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The world that climate files are for
        #[arg(long, default_value = "earth")]
        world: PathBuf,
    },
    /// Prints the automatic weather that a world will have
    Forecast(forecast::Options),
    /// Prints a JSON Schema, for an editor or a validator
    Schema {
        #[arg(default_value = "world")]
        of: Kind,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    World,
    Climate,
}

enum Failure {
    Faults(Vec<Problem>),
    Argument(String),
    Output(io::Error),
}

impl From<Vec<Problem>> for Failure {
    fn from(problems: Vec<Problem>) -> Self {
        Self::Faults(problems)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let done = perform(Task::parse(), &mut out);
    let flushed = out.flush();
    let (message, code) = match done.and(flushed.map_err(Failure::Output)) {
        Ok(()) => return ExitCode::SUCCESS,
        // As under `head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => (format!("error: the output cannot be written: {error}"), 1),
        Err(Failure::Faults(problems)) => (problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"), 1),
        Err(Failure::Argument(cause)) => (format!("error: {}", escaped(&cause)), 2),
    };
    eprintln!("{message}");
    ExitCode::from(code)
}

fn perform(task: Task, out: &mut impl Write) -> Result<(), Failure> {
    match task {
        Task::Check { files, world } => {
            let mut faults = Vec::new();
            for path in &files {
                let checked = File::read(path).and_then(|file| match sky_core::load::is_climate(&file.bytes) {
                    true => File::read(&world)?.load(Some(&file)),
                    false => file.load(None),
                });
                match checked {
                    // The exit code matters more than a reader who has gone.
                    Ok(_) => _ = writeln!(out, "{}: ok", escaped(&path.display().to_string())),
                    Err(problems) => faults.extend(problems),
                }
            }
            if faults.is_empty() { Ok(()) } else { Err(faults.into()) }
        }
        Task::Forecast(options) => forecast::print(&options, out),
        Task::Schema { of: Kind::World } => Ok(writeln!(out, "{:#}", schema::world())?),
        Task::Schema { of: Kind::Climate } => Ok(writeln!(out, "{:#}", schema::climate())?),
    }
}
