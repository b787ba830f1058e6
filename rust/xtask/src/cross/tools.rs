//! The tools that each platform's build needs, and how to get the missing ones.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::platform::Platform;
use crate::system;

/// What Godot 4.6's official templates are built with. Emscripten promises nothing between versions.
const OFFICIAL_EMSCRIPTEN: &str = "4.0.20";
const OLDEST_ANDROID_API: u32 = 24;

/// Names everything that is missing at once, before any long build.
pub fn check(platforms: &[Platform]) -> Result<()> {
    let mut missing = BTreeSet::new();
    for &platform in platforms {
        let mut checks = vec![linker(platform)];
        if platform.is_web() || env::var_os("CARGO_UNSTABLE_BUILD_STD").is_some() {
            checks.push(rust_part("src", "Rust's source", "component add rust-src"));
        } else {
            let std_for = |target: &&str| {
                rust_part(&format!("{target}/lib"), &format!("Rust's target {target}"), &format!("target add {target}"))
            };
            checks.extend(platform.targets().iter().map(std_for));
        }
        if links_with_zig(platform) {
            checks.push(zig());
        }
        missing.extend(checks.into_iter().filter_map(Result::err).map(|error| format!("\n  {error}")));
    }
    ensure!(missing.is_empty(), "the build lacks tools:{}", String::from_iter(missing));
    Ok(())
}

pub fn links_with_zig(platform: Platform) -> bool {
    use Platform::*;
    matches!(platform, Windows | WindowsArm64 | Macos | Linux | LinuxArm64)
}

fn rust_part(folder: &str, what: &str, rustup_arguments: &str) -> Result<()> {
    let is_there = system::sysroot()?.join("lib/rustlib").join(folder).exists();
    ensure!(is_there, "{what} is missing; run `rustup {rustup_arguments}`");
    Ok(())
}

fn linker(platform: Platform) -> Result<()> {
    match platform {
        Platform::Web | Platform::WebThreads => emscripten(),
        Platform::Android | Platform::AndroidX86_64 => android_linker(platform).map(drop),
        Platform::Ios => which::which("xcrun").map(drop).context("`xcrun` is missing; iOS needs a Mac with Xcode"),
        _ => which::which("cargo-zigbuild")
            .map(drop)
            .context("`cargo-zigbuild` is missing; run `cargo install --locked cargo-zigbuild`"),
    }
}

/// cargo-zigbuild takes it from either place.
fn zig() -> Result<()> {
    let from_python = || Command::new("python3").args(["-m", "ziglang", "version"]).output();
    let is_there = which::which("zig").is_ok() || from_python().is_ok_and(|output| output.status.success());
    ensure!(is_there, "`zig` is missing; put it on your PATH, or run `pip install ziglang`");
    Ok(())
}

fn emscripten() -> Result<()> {
    let wanted = env::var("GODOT_EMSCRIPTEN").unwrap_or(OFFICIAL_EMSCRIPTEN.to_owned());
    let remedy = format!("run `emsdk install {wanted}` and `emsdk activate {wanted}`");
    let emcc = which::which("emcc").with_context(|| format!("Emscripten's `emcc` is missing; {remedy}"))?;
    let printed = system::output(Command::new(emcc).arg("-dumpversion"))?;
    let found = printed.trim().trim_end_matches("-git");
    ensure!(
        found == wanted,
        "Emscripten is {found}, but the templates are built with {wanted}; {remedy}, \
         or set GODOT_EMSCRIPTEN to the version of your own templates"
    );
    Ok(())
}

pub fn android_linker(platform: Platform) -> Result<PathBuf> {
    let ndk = env::var_os("ANDROID_NDK_HOME").context("the Android NDK is missing; set ANDROID_NDK_HOME to it")?;
    let host = format!("{}-x86_64", env::consts::OS.replace("macos", "darwin"));
    let folder = PathBuf::from(ndk).join("toolchains/llvm/prebuilt").join(host).join("bin");
    let name = format!("{}{OLDEST_ANDROID_API}-clang", platform.targets()[0]);
    which::which(folder.join(&name)).with_context(|| format!("ANDROID_NDK_HOME has no {name} in {}", folder.display()))
}
