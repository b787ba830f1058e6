//! Builds this machine's library into the addon's folder.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::platform::Platform;
use crate::system::{self, repository};

pub const FOLDER: &str = "addons/sky_director";

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    /// Quick to build, and with all of gdext's checks and the editor's help.
    Debug,
    /// Optimised, with the allocation probe.
    Bench,
    /// What users get.
    Release,
}

/// That of the engine's vectors, which the library must share.
pub enum Precision {
    Single,
    /// With the engine's `extension_api.json`.
    Double(PathBuf),
}

/// A cargo subcommand that builds the library with just these features.
pub fn cargo(subcommand: &str, precision: &Precision, features: &str) -> Command {
    let mut cargo = system::cargo();
    cargo.args([subcommand, "--package=sky-godot", "--no-default-features", "--features", features]);
    match precision {
        Precision::Single => cargo.arg("--features=single-precision"),
        Precision::Double(api) => cargo.arg("--features=double-precision").env("GDRUST_GODOT_API_JSON", api),
    };
    cargo
}

/// Returns where cargo left the library.
pub fn compile(build: Build, precision: &Precision) -> Result<PathBuf> {
    let features = match build {
        Build::Debug => "threads,help",
        Build::Bench => "threads,probe",
        Build::Release => "threads",
    };
    let release = (build != Build::Debug).then_some("--release");
    system::build("sky_director", cargo("build", precision, features).args(release))
}

/// Makes the addon's folder in the checkout a working addon.
pub fn assemble(build: Build, precision: &Precision) -> Result<()> {
    let built = compile(build, precision)?;
    let addon = repository().join(FOLDER);
    system::link_folder(&repository().join("data"), &addon.join("data"))?;
    fs::create_dir_all(addon.join("bin"))?;
    // Renamed into place, as writing over a library crashes an editor that has it loaded.
    let staged = addon.join("bin/.new");
    fs::copy(built, &staged)?;
    fs::rename(staged, addon.join("bin").join(Platform::host()?.library_name()))
        .context("could not replace the library; close Godot and try again")
}
