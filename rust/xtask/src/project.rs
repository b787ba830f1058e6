//! Godot projects that use the addon.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::addon::{self, Build};
use crate::godot::{Godot, Run};
use crate::system::{self, repository};

/// The lines of `project.godot` that enable the plugin which runs tests in the editor.
pub const TEST_PLUGIN: &str = "[editor_plugins]\n\nenabled=PackedStringArray(\"res://tests/editor/plugin.cfg\")";

pub struct Project(PathBuf);

impl Project {
    /// The demo, with a fresh library, and with the tests and benchmarks linked in.
    pub fn demo(godot: &Godot, build: Build) -> Result<Self> {
        addon::assemble(build, godot.precision())?;
        let demo = Self(repository().join("godot_project"));
        demo.link("addons")?;
        demo.link("tests")?;
        demo.import(godot)?;
        Ok(demo)
    }

    /// A new project with these lines in its `project.godot`, and nothing else.
    pub fn empty(name: &str, settings: &str) -> Result<Self> {
        let path = system::scratch().join(name);
        system::empty_folder(&path)?;
        fs::write(path.join("project.godot"), format!("config_version=5\n\n{settings}\n"))?;
        Ok(Self(path))
    }

    /// A new project that has the addon and the tests.
    pub fn with_tests(godot: &Godot, name: &str, settings: &str) -> Result<Self> {
        let project = Self::empty(name, settings)?;
        project.link("addons")?;
        project.link("tests")?;
        project.import(godot)?;
        Ok(project)
    }

    /// A copy of the demo as a user would have it, with the addon from `zip`. `settings` are added to its own.
    pub fn demo_with_zip(name: &str, zip: &Path, settings: &str) -> Result<Self> {
        let own = fs::read_to_string(repository().join("godot_project/project.godot"))?;
        let project = Self::empty(name, &format!("{own}\n{settings}"))?;
        project.copy_demo()?;
        project.unpack(zip)?;
        Ok(project)
    }

    /// Copies the demo's own files, without its settings.
    pub fn copy_demo(&self) -> Result<()> {
        let demo = repository().join("godot_project");
        let copy = |file: &PathBuf| system::copy_file(file, &self.0.join(file.strip_prefix(&demo)?));
        demo_files()?.iter().filter(|file| !file.ends_with("project.godot")).try_for_each(copy)
    }

    pub fn unpack(&self, zip: &Path) -> Result<()> {
        let file = File::open(zip).with_context(|| format!("could not open {}", zip.display()))?;
        Ok(zip::ZipArchive::new(file)?.extract(&self.0)?)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Shows one of the repository's top folders under the same name.
    pub fn link(&self, folder: &str) -> Result<()> {
        system::link_folder(&repository().join(folder), &self.0.join(folder))
    }

    pub fn import(&self, godot: &Godot) -> Result<()> {
        // A first headless import can abort if it has to discover the extension itself:
        // https://github.com/godotengine/godot/issues/111048
        fs::create_dir_all(self.0.join(".godot"))?;
        fs::write(
            self.0.join(".godot/extension_list.cfg"),
            format!("res://{}/sky_director.gdextension\n", addon::FOLDER),
        )?;
        Run::start("import", godot.headless(self).arg("--import"))?.finish().map(drop)
    }
}

/// Without the addon and the tests, which are linked into it.
pub fn demo_files() -> Result<Vec<PathBuf>> {
    let demo = repository().join("godot_project");
    let mut files = system::files_below(&demo)?;
    files.retain(|file| !file.starts_with(demo.join("addons")) && !file.starts_with(demo.join("tests")));
    Ok(files)
}

impl AsRef<Path> for Project {
    fn as_ref(&self) -> &Path {
        self.path()
    }
}
