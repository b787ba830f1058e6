//! Builds the library into the addon's folder.

use std::env::consts::{ARCH, DLL_EXTENSION, DLL_PREFIX, OS};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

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

/// The library's path within the addon, as `sky_director.gdextension` has it.
pub fn library_path() -> String {
    let arch = match (OS, ARCH) {
        ("macos", _) => String::new(),
        (_, "aarch64") => ".arm64".to_owned(),
        _ => format!(".{ARCH}"),
    };
    format!("bin/{DLL_PREFIX}sky_director.{OS}{arch}.{DLL_EXTENSION}")
}

/// Returns where cargo left the library.
pub fn compile(build: Build) -> Result<PathBuf> {
    let release = (build != Build::Debug).then_some("--release");
    let features = match build {
        Build::Debug => Some("--features=help"),
        Build::Bench => Some("--features=probe"),
        Build::Release => None,
    };
    system::build("sky_director", ["--package=sky-godot"].into_iter().chain(release).chain(features))
}

/// Makes the addon's folder in the checkout a working addon.
pub fn assemble(build: Build) -> Result<()> {
    let built = compile(build)?;
    let addon = repository().join(FOLDER);
    link_data()?;
    fs::create_dir_all(addon.join("bin"))?;
    // Renamed into place, as writing over a library crashes an editor that has it loaded.
    let staged = addon.join("bin/.new");
    fs::copy(built, &staged)?;
    fs::rename(staged, addon.join(library_path())).context("could not replace the library; close Godot and try again")
}

fn link_data() -> Result<()> {
    system::link_folder(&repository().join("data"), &repository().join(FOLDER).join("data"))
}
