//! Godot projects that use the addon.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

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

impl AsRef<Path> for Project {
    fn as_ref(&self) -> &Path {
        self.path()
    }
}
