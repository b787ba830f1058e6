//! Godot from its official release, checked against the release's checksums.

use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};

use super::Profile;
use crate::platform::Platform;
use crate::system;

const RELEASE: &str = "4.6.3-stable";

pub fn get() -> Result<PathBuf> {
    let (platform, program) = match (OS, ARCH) {
        ("linux", "x86_64") => ("linux.x86_64", format!("Godot_v{RELEASE}_linux.x86_64")),
        ("linux", "aarch64") => ("linux.arm64", format!("Godot_v{RELEASE}_linux.arm64")),
        ("windows", "x86_64") => ("win64.exe", format!("Godot_v{RELEASE}_win64_console.exe")),
        ("windows", "aarch64") => ("windows_arm64.exe", format!("Godot_v{RELEASE}_windows_arm64_console.exe")),
        ("macos", _) => ("macos.universal", "Godot.app/Contents/MacOS/Godot".to_owned()),
        _ => bail!("Godot has no official build for {OS} on {ARCH}; set GODOT_BIN to your own"),
    };
    Ok(cached(&format!("{platform}.zip"), "godot")
        .context("could not get Godot; set GODOT_BIN to use your own")?
        .join(program))
}

pub fn template(platform: Platform, profile: Profile) -> Result<PathBuf> {
    let file = match platform {
        Platform::Linux => "linux_release.x86_64",
        Platform::LinuxArm64 => "linux_release.arm64",
        Platform::Windows => "windows_release_x86_64.exe",
        Platform::WindowsArm64 => "windows_release_arm64.exe",
        Platform::Macos => "macos.zip",
        Platform::Web => "web_dlink_nothreads_release.zip",
        Platform::WebThreads => "web_dlink_release.zip",
        _ => bail!("xtask cannot export for {platform:?}"),
    };
    Ok(cached("export_templates.tpz", "templates")?.join("templates").join(file.replace("release", profile.name())))
}

fn cached(archive: &str, name: &str) -> Result<PathBuf> {
    let folder = system::cache()?.join(format!("{name}-{RELEASE}"));
    if !folder.exists() {
        let release = format!("https://github.com/godotengine/godot-builds/releases/download/{RELEASE}");
        unpack(&release, &format!("Godot_v{RELEASE}_{archive}"), &folder)?;
    }
    Ok(folder)
}

/// `folder` comes to exist only if all goes well.
fn unpack(release: &str, archive: &str, folder: &Path) -> Result<()> {
    system::require("curl", "curl")?;
    let staging = folder.with_added_extension("partial");
    system::empty_folder(&staging)?;
    let download = |name: &str| {
        eprintln!("Downloading {release}/{name}");
        let path = staging.join(name);
        let mut curl = Command::new("curl");
        curl.args(["--fail", "--location", "--progress-bar", "--output"]).arg(&path).arg(format!("{release}/{name}"));
        system::run(&mut curl).map(|()| path)
    };
    let sums = fs::read_to_string(download("SHA512-SUMS.txt")?)?;
    let listed = sums.lines().filter_map(|line| line.split_once(' ')).find(|(_, name)| name.trim() == archive);
    let (expected, _) = listed.with_context(|| format!("the release lists no checksum for {archive}"))?;
    let zip = download(archive)?;
    let found = hex::encode(Sha512::digest(fs::read(&zip)?));
    ensure!(found == expected, "{archive} has the checksum {found}, but the release lists {expected}");

    zip::ZipArchive::new(File::open(&zip)?)?.extract(&staging)?;
    fs::remove_file(zip)?;
    Ok(fs::rename(staging, folder)?)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    /// A release in a local folder, whose listed checksum is that of its archive with `tail` added.
    fn unpack_release(folder: &Path, tail: &[u8]) -> Result<()> {
        let mut zip = zip::ZipWriter::new(File::create(folder.join("godot.zip"))?);
        zip.start_file("godot", zip::write::SimpleFileOptions::default())?;
        zip.write_all(b"engine")?;
        zip.finish()?;
        let sum = hex::encode(Sha512::digest([&fs::read(folder.join("godot.zip"))?, tail].concat()));
        fs::write(folder.join("SHA512-SUMS.txt"), format!("00  other.zip\n{sum}  godot.zip\n"))?;
        let path = folder.display().to_string().replace('\\', "/");
        unpack(&format!("file:///{}", path.trim_start_matches('/')), "godot.zip", &folder.join("cached"))
    }

    #[test]
    fn a_download_with_the_listed_checksum_is_unpacked() {
        let folder = tempfile::tempdir().unwrap();
        unpack_release(folder.path(), b"").unwrap();
        assert_eq!(fs::read(folder.path().join("cached/godot")).unwrap(), b"engine");
    }

    #[test]
    fn a_download_with_another_checksum_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let error = unpack_release(folder.path(), b"x").unwrap_err();
        assert!(error.to_string().contains("has the checksum"), "{error}");
        assert!(!folder.path().join("cached").exists());
    }
}
