//! The notice for the crates that the library links.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde_json::Value;

use crate::platform::Platform;
use crate::system;

const OPENING: &str = "\
Sky Director's library links the Rust standard library (MIT OR Apache-2.0) and the crates below.
On Windows it also links parts of the mingw-w64 runtime (public domain and ZPL-2.1) and of LLVM's libunwind
(Apache-2.0 WITH LLVM-exception).
Ship this file with your game, or paste it into its credits.

The godot crates (godot-rust) are under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/.
They are unmodified, and their source is at https://github.com/godot-rust/gdext. That licence asks
nothing of your game's own code.
";

pub fn text() -> Result<String> {
    let tree = ["tree", "--package", "sky-godot", "--edges", "normal,no-proc-macro", "--prefix", "none"];
    let targets = || Platform::value_variants().iter().flat_map(|platform| platform.targets());
    let tree = system::output(system::cargo().args(tree).args(targets().map(|it| format!("--target={it}"))))?;
    let linked: BTreeSet<Vec<&str>> = tree.lines().map(|line| line.split(' ').take(2).collect()).collect();
    let mut metadata = system::cargo();
    metadata.args(["metadata", "--format-version=1"]).args(targets().map(|it| format!("--filter-platform={it}")));
    let metadata: Value = serde_json::from_str(&system::output(&mut metadata)?)?;

    let mut notice = format!("{OPENING}\n");
    let mut users_by_licence: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let (name, version) = (field("name"), format!("v{}", field("version")));
        if package["source"].is_null() || !linked.contains(&vec![name, &version]) {
            continue;
        }
        writeln!(notice, "{name} {version}, {}, {}", field("license"), field("repository"))?;
        for licence in licence_texts(Path::new(field("manifest_path")))? {
            users_by_licence.entry(licence).or_default().push(name);
        }
    }
    for (licence, users) in users_by_licence {
        writeln!(notice, "\n{}\n{}\n\n{licence}", "-".repeat(80), users.join(", "))?;
    }
    Ok(notice)
}

fn licence_texts(manifest: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(manifest.with_file_name(""))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.path().is_file() && ["LICEN", "COPY", "NOTICE"].iter().any(|start| name.starts_with(start)) {
            texts.push(fs::read_to_string(entry.path())?.trim().replace('\r', ""));
        }
    }
    Ok(texts)
}
