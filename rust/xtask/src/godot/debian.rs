//! Godot from Debian's own packages, with software Vulkan and OpenGL.
//!
//! Debian 12 and 13 package only Godot 3, so these come from a newer suite of the same mirror. They
//! are unpacked into a private folder with their own libc; no system package changes suite.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::Profile;
use crate::system;

const SUITE: &str = "forky";
const PACKAGES: [&str; 9] = [
    "godot",
    "godot-template-debug",
    "godot-template-release",
    "mesa-vulkan-drivers",
    "libvulkan1",
    "libgl1-mesa-dri",
    "libglx-mesa0",
    "libgl1",
    "libegl1",
];
const LIBRARIES: &str = "usr/lib/x86_64-linux-gnu";

fn os_release(key: &str) -> Option<String> {
    let text = fs::read_to_string("/etc/os-release").ok()?;
    text.lines().find_map(|line| Some(line.strip_prefix(key)?.strip_prefix('=')?.trim_matches('"').to_owned()))
}

pub fn applies() -> bool {
    cfg!(target_arch = "x86_64") && os_release("ID").is_some_and(|id| id == "debian")
}

pub fn get() -> Result<PathBuf> {
    let folder = system::cache()?.join("godot-debian");
    // Written last, so that an interrupted set-up starts again.
    let launcher = folder.join("godot");
    if !launcher.exists() {
        system::require("patchelf", "patchelf")?;
        eprintln!("Unpacking Debian's Godot into {}", folder.display());
        system::empty_folder(&folder)?;
        let root = folder.join("root");
        download(&folder.join("apt"), &root)
            .context("could not get Godot from Debian; set GODOT_BIN to use your own")?;
        relink(&root)?;
        write_launcher(&launcher)?;
    }
    Ok(launcher)
}

pub fn template(profile: Profile) -> Result<PathBuf> {
    Ok(get()?.with_file_name(format!("root/usr/bin/godot-template-{}", profile.name())))
}

/// What the launcher sets, for a program that does not go through it.
pub fn drivers() -> Result<[(&'static str, PathBuf); 2]> {
    let root = get()?.with_file_name("root");
    Ok([
        ("VK_DRIVER_FILES", root.join("usr/share/vulkan/icd.d")),
        ("LIBGL_DRIVERS_PATH", root.join(LIBRARIES).join("dri")),
    ])
}

fn download(apt: &Path, root: &Path) -> Result<()> {
    let release = format!("Release: {}", os_release("VERSION_CODENAME").unwrap_or(SUITE.to_owned()));
    let mirrors = system::output(Command::new("apt-get").args([
        "indextargets",
        "--no-release-info",
        "--format",
        "$(REPO_URI)",
        &release,
    ]))?;
    let mirror = mirrors.lines().next().context("apt has no Debian mirror configured")?;
    let suite = std::env::var("GODOT_DEBIAN_SUITE").unwrap_or(SUITE.to_owned());
    for folder in ["lists/partial", "archives/partial", "none"] {
        fs::create_dir_all(apt.join(folder))?;
    }
    fs::write(apt.join("status"), "")?;
    fs::write(apt.join("sources.list"), format!("deb {mirror} {suite} main\n"))?;

    let user = system::output(Command::new("id").arg("-un"))?;
    let private_apt = || {
        let mut command = Command::new("apt-get");
        command.args(["-qq", "-oDebug::NoLocking=1", &format!("-oAPT::Sandbox::User={}", user.trim())]);
        let places = [
            ("Etc::SourceList", "sources.list"),
            ("Etc::SourceParts", "none"),
            ("State::Lists", "lists"),
            ("State::status", "status"),
            ("Cache", ""),
            ("Cache::archives", "archives"),
        ];
        command.args(places.map(|(option, place)| format!("-oDir::{option}={}", apt.join(place).display())));
        command
    };
    system::run(private_apt().arg("update"))?;
    system::run(private_apt().args(["install", "-y", "--download-only", "--no-install-recommends"]).args(PACKAGES))?;
    for package in named(&apt.join("archives"), |name| name.ends_with(".deb"))? {
        system::run(Command::new("dpkg").arg("-x").arg(package).arg(root))?;
    }
    Ok(fs::remove_dir_all(apt)?)
}

fn relink(root: &Path) -> Result<()> {
    let libraries = root.join(LIBRARIES);
    // A library's own RUNPATH would hide the executable's RPATH from its dependencies.
    for library in named(&libraries, |name| name.starts_with("libLLVM.so.") || name.starts_with("libpulse"))? {
        system::run(Command::new("patchelf").arg("--remove-rpath").arg(library))?;
    }
    for program in named(&root.join("usr/bin"), |name| name.starts_with("godot"))? {
        let mut patchelf = Command::new("patchelf");
        patchelf.arg("--set-interpreter").arg(libraries.join("ld-linux-x86-64.so.2"));
        patchelf.args(["--force-rpath", "--set-rpath", &format!("{0}:{0}/pulseaudio", libraries.display())]);
        system::run(patchelf.arg(program))?;
    }
    Ok(())
}

fn write_launcher(launcher: &Path) -> Result<()> {
    // Every Mesa driver is offered, so a desktop gets its GPU and a server gets software rendering.
    let script = format!(
        r#"#!/bin/sh
root=$(dirname "$0")/root
export VK_DRIVER_FILES="${{VK_DRIVER_FILES:-$root/usr/share/vulkan/icd.d}}"
export LIBGL_DRIVERS_PATH="$root/{LIBRARIES}/dri"
exec "$root/usr/bin/godot" "$@"
"#
    );
    let staged = launcher.with_extension("new");
    fs::write(&staged, script)?;
    system::run(Command::new("chmod").arg("+x").arg(&staged))?;
    Ok(fs::rename(staged, launcher)?)
}

/// The plain files directly in `folder` whose name is `wanted`.
fn named(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?.into_iter();
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    Ok(files.filter(|entry| wanted(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect())
}
