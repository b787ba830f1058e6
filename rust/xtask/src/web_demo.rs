//! The demo as a web page.

use anyhow::Result;

use crate::browser::Site;
use crate::export::export;
use crate::godot::{Godot, Profile};
use crate::package;
use crate::platform::Platform;
use crate::project::Project;
use crate::system::repository;

pub fn run(serve: bool) -> Result<()> {
    let godot = Godot::get()?;
    let project = Project::demo_with_zip("web demo", &package::zip_for(&godot, Platform::Web)?, "")?;
    project.import(&godot)?;
    let folder = repository().join("dist/web");
    export(&godot, &project, (Platform::Web, Profile::Release), "", &folder)?;
    println!("Wrote {}", folder.display());
    if serve {
        let site = Site::serve(&folder)?;
        println!("Open {} in a browser. Ctrl+C stops serving it.", site.url());
        loop {
            std::thread::park();
        }
    }
    Ok(())
}
