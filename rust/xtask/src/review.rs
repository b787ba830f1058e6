//! The review matrix, run on the demo.

use anyhow::Result;

use crate::addon::Build;
use crate::godot::Godot;
use crate::project::Project;
use crate::system::{self, repository};

pub fn run(renderer: &str, arguments: &[String]) -> Result<()> {
    let godot = Godot::get()?;
    let demo = Project::demo(&godot, Build::Debug)?;
    std::fs::create_dir_all(repository().join("dist"))?;
    let mut command = godot.rendering(&demo, renderer)?;
    command.args(["--resolution", "960x540", "res://addons/sky_director/review/review.tscn", "--"]);
    command.args(["--scene", "res://main.tscn", "--character", "res://arena/figure.tscn", "--out"]);
    system::run(command.arg(repository().join("dist/review.html")).args(arguments))
}
