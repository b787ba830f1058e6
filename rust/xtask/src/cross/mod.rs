//! Builds the release library for any platform, in a form that loads on the oldest systems that Godot runs on.

mod tools;

use std::path::PathBuf;

use anyhow::Result;
pub use tools::check as check_tools;

use crate::addon::{self, Precision};
use crate::platform::Platform;
use crate::system::{self, repository};

const OLDEST_GLIBC: &str = "2.28";
const OLDEST_MACOS: &str = "11.0";
const OLDEST_IOS: &str = "14.0";

/// Returns the library, which it puts in `dist/libraries`. Call [`check_tools`] first.
pub fn build(platform: Platform, precision: &Precision) -> Result<PathBuf> {
    let subcommand = if tools::links_with_zig(platform) { "zigbuild" } else { "build" };
    let features = if platform == Platform::Web { "web-without-threads" } else { "threads" };
    let mut cargo = addon::cargo(subcommand, precision, features);
    let target_folder = repository().join("target/platforms");
    let target = if platform == Platform::Macos { "universal2-apple-darwin" } else { platform.targets()[0] };
    let glibc = if matches!(platform, Platform::Linux | Platform::LinuxArm64) { OLDEST_GLIBC } else { "" };
    let profile = if platform == Platform::WebThreads { "web-threads" } else { "release" };
    cargo.args(["--profile", profile, "--target", format!("{target}.{glibc}").trim_end_matches('.')]);
    cargo.arg("--target-dir").arg(&target_folder);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", rust_flags(platform)?.join("\x1f"));
    cargo.env("MACOSX_DEPLOYMENT_TARGET", OLDEST_MACOS).env("IPHONEOS_DEPLOYMENT_TARGET", OLDEST_IOS);
    if platform.is_web() {
        // Rust's own copy of std uses exceptions, which Godot's templates lack. Building another is not yet stable.
        cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_abort");
    }
    system::run(&mut cargo)?;

    let name = platform.library_name();
    let (start, extension) = (name.split('.').next().unwrap_or_default(), name.rsplit('.').next().unwrap_or_default());
    let library = repository().join("dist/libraries").join(name);
    system::copy_file(&target_folder.join(target).join(profile).join(start).with_extension(extension), &library)?;
    Ok(library)
}

fn rust_flags(platform: Platform) -> Result<Vec<String>> {
    let link = |argument: &str| format!("-Clink-arg={argument}");
    let web = ["-Cpanic=abort", "-Zdefault-visibility=hidden", "-Zlink-native-libraries=no"].map(String::from);
    let mut flags = match platform {
        Platform::Linux | Platform::LinuxArm64 | Platform::Windows => Vec::new(),
        // Otherwise it would need libunwind.dll.
        Platform::WindowsArm64 => vec!["-Ctarget-feature=+crt-static".to_owned()],
        // The padding is room for the signature that Godot's exporter adds.
        Platform::Macos | Platform::Ios => vec![
            link(&format!("-Wl,-install_name,@rpath/{}", platform.library_name())),
            link("-Wl,-headerpad_max_install_names"),
        ],
        // Godot's templates need SIMD, so the library may use it too.
        Platform::Web => [&web[..], &[link("-sSIDE_MODULE=2"), "-Ctarget-feature=+simd128".to_owned()]].concat(),
        Platform::WebThreads => {
            let features = "-Ctarget-feature=+simd128,+atomics".to_owned();
            [&web[..], &[link("-sSIDE_MODULE=2"), link("-pthread"), features]].concat()
        }
        // Google Play requires libraries that load with 16 KB pages.
        Platform::Android | Platform::AndroidX86_64 => {
            vec![format!("-Clinker={}", tools::android_linker(platform)?.display()), link("-Wl,-z,max-page-size=16384")]
        }
    };
    // Panic messages hold source paths, which should not name the builder's folders.
    let folders = dirs::home_dir().into_iter().chain([system::sysroot()?, repository().to_owned()]);
    flags.extend(folders.map(|folder| format!("--remap-path-prefix={}=", folder.display())));
    Ok(flags)
}
