//! Running programs, and getting the ones that are missing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("xtask is two folders deep")
}

/// A folder for what the commands make along the way.
pub fn scratch() -> PathBuf {
    repository().join("target").join("xtask")
}

/// A folder that outlives the checkout, for what was downloaded.
pub fn cache() -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("this user has no cache folder; set HOME")?.join("sky-director");
    fs::create_dir_all(&cache)?;
    Ok(cache)
}

pub fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(repository());
    // `cargo run` sets these for xtask, and build scripts that watch them would run again.
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_PKG_")) {
        command.env_remove(name);
    }
    command
}

/// Where the Rust toolchain is installed.
pub fn sysroot() -> Result<PathBuf> {
    Ok(output(Command::new("rustc").current_dir(repository()).args(["--print", "sysroot"]))?.trim().into())
}

/// Runs a `cargo build`, and returns the file that it made for `target`.
pub fn build(target: &str, cargo_build: &mut Command) -> Result<PathBuf> {
    let messages = output(cargo_build.arg("--message-format=json-render-diagnostics"))?;
    let mut messages = messages.lines().flat_map(serde_json::from_str::<serde_json::Value>);
    let artifact =
        messages.find(|message| message["reason"] == "compiler-artifact" && message["target"]["name"] == target);
    let file = artifact.and_then(|artifact| artifact["filenames"][0].as_str().map(PathBuf::from));
    file.with_context(|| format!("cargo did not build {target}"))
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("could not start {}", command.get_program().display()))?;
    ensure!(status.success(), "{command:?} failed ({status})");
    Ok(())
}

pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("could not start {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{command:?} failed ({})", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Makes sure that `program` is on PATH, installing Debian's `package` if this user may.
pub fn require(program: &str, package: &str) -> Result<()> {
    // Two package managers cannot run at once.
    static INSTALLING: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _alone = INSTALLING.lock();
    if which::which(program).is_err() {
        install(package).with_context(|| format!("`{program}` is missing"))?;
    }
    Ok(())
}

pub fn install(package: &str) -> Result<()> {
    if which::which("apt-get").is_err() {
        bail!("install it with your system's package manager (Debian calls it {package})");
    }
    ensure!(is_root()?, "install it with: sudo apt-get install {package}");
    eprintln!("Installing {package}");
    output(Command::new("apt-get").args(["-qq", "update"]))?;
    let mut install = Command::new("apt-get");
    install.env("DEBIAN_FRONTEND", "noninteractive").args(["-qq", "install", "-y", "--no-install-recommends", package]);
    output(&mut install).map(drop)
}

pub fn is_root() -> Result<bool> {
    Ok(cfg!(unix) && output(Command::new("id").arg("-u"))?.trim() == "0")
}

pub fn empty_folder(path: &Path) -> Result<()> {
    if path.exists() {
        fs::remove_dir_all(path)?;
    }
    Ok(fs::create_dir_all(path)?)
}

/// Makes the folders that `to` needs.
pub fn copy_file(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.with_file_name(""))?;
    fs::copy(from, to).map(drop).with_context(|| format!("could not copy {}", from.display()))
}

/// Makes `link` show the folder `target`.
pub fn link_folder(target: &Path, link: &Path) -> Result<()> {
    if link.canonicalize().ok() == Some(target.canonicalize()?) {
        return Ok(());
    }
    // One left from before the checkout moved. `remove_dir` takes a junction, and spares real files.
    if link.symlink_metadata().is_ok() {
        fs::remove_file(link)
            .or_else(|_| fs::remove_dir(link))
            .with_context(|| format!("{} is in the way", link.display()))?;
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(target, link)?;
    #[cfg(windows)]
    junction::create(target, link)?;
    Ok(())
}

/// The files below `folder`, through links, in a stable order and without hidden ones.
pub fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let entries =
        walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'));
    let entries = entries.collect::<Result<Vec<_>, _>>()?;
    Ok(entries.into_iter().filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect())
}
