//! The pictures in the docs.

use anyhow::Result;

use crate::addon::Build;
use crate::godot::{Godot, Run};
use crate::project::Project;
use crate::system::repository;

pub fn run(filter: &str) -> Result<()> {
    let godot = Godot::get()?;
    let demo = Project::demo(&godot, Build::Debug)?;
    let mut command = godot.rendering(&demo, "forward_plus")?;
    command.args(["--resolution", "1280x720", "--fixed-fps", "12", "--script", "res://gallery.gd", "--"]);
    let log = Run::start("gallery", command.arg(repository().join("docs/images")).arg(filter))?.finish()?;
    log.lines().filter(|line| line.starts_with("Wrote ")).for_each(|line| println!("{line}"));
    Ok(())
}
