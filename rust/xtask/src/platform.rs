//! The platforms that the library is built for.

use std::env::consts::{ARCH, OS};

use anyhow::{Result, bail};
use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Platform {
    Windows,
    WindowsArm64,
    Macos,
    Linux,
    LinuxArm64,
    Web,
    WebThreads,
    Android,
    AndroidX86_64,
    Ios,
}

impl Platform {
    /// Those that one Linux machine builds, with no vendor's SDK.
    pub const CROSS_BUILT: [Self; 6] =
        [Self::Windows, Self::Macos, Self::Linux, Self::LinuxArm64, Self::Web, Self::WebThreads];

    pub fn host() -> Result<Self> {
        Ok(match (OS, ARCH) {
            ("windows", "x86_64") => Self::Windows,
            ("windows", "aarch64") => Self::WindowsArm64,
            ("macos", _) => Self::Macos,
            ("linux", "x86_64") => Self::Linux,
            ("linux", "aarch64") => Self::LinuxArm64,
            _ => bail!("the addon has no library for {OS} on {ARCH}"),
        })
    }

    /// In the addon's `bin`, as `sky_director.gdextension` has it.
    pub fn library_name(self) -> &'static str {
        match self {
            Self::Windows => "sky_director.windows.x86_64.dll",
            Self::WindowsArm64 => "sky_director.windows.arm64.dll",
            Self::Macos => "libsky_director.macos.dylib",
            Self::Linux => "libsky_director.linux.x86_64.so",
            Self::LinuxArm64 => "libsky_director.linux.arm64.so",
            Self::Web => "sky_director.web.wasm32.nothreads.wasm",
            Self::WebThreads => "sky_director.web.wasm32.threads.wasm",
            Self::Android => "libsky_director.android.arm64.so",
            Self::AndroidX86_64 => "libsky_director.android.x86_64.so",
            Self::Ios => "libsky_director.ios.arm64.dylib",
        }
    }

    /// Rust's names for it. macOS has two, which go into one file.
    pub fn targets(self) -> &'static [&'static str] {
        match self {
            Self::Windows => &["x86_64-pc-windows-gnu"],
            Self::WindowsArm64 => &["aarch64-pc-windows-gnullvm"],
            Self::Macos => &["aarch64-apple-darwin", "x86_64-apple-darwin"],
            Self::Linux => &["x86_64-unknown-linux-gnu"],
            Self::LinuxArm64 => &["aarch64-unknown-linux-gnu"],
            Self::Web | Self::WebThreads => &["wasm32-unknown-emscripten"],
            Self::Android => &["aarch64-linux-android"],
            Self::AndroidX86_64 => &["x86_64-linux-android"],
            Self::Ios => &["aarch64-apple-ios"],
        }
    }

    pub fn is_web(self) -> bool {
        matches!(self, Self::Web | Self::WebThreads)
    }
}
