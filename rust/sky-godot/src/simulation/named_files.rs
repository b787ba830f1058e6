//! The files that a director's properties name, and what is wrong with them.

use std::sync::Arc;

use godot::prelude::*;
use sky_core::World;
use sky_core::base::problem::Problem;
use sky_core::model::stars::Star;

use crate::engine::{has_debugger, is_editor};
use crate::files::{self, Sources, Watch};

#[derive(Clone, Copy, PartialEq)]
pub enum Named {
    World,
    Climate,
    Stars,
}

impl Named {
    const ALL: [Self; 3] = [Self::World, Self::Climate, Self::Stars];
}

#[derive(Default)]
struct NamedFile {
    path: GString,
    /// In the editor, and in a game that it started.
    watch: Option<Watch>,
    problems: Vec<Problem>,
}

#[derive(Default)]
pub struct NamedFiles {
    files: [NamedFile; Named::ALL.len()],
    /// What the running world was made from.
    sources: Sources,
    stars: Option<Arc<[Star]>>,
}

impl NamedFiles {
    pub fn path(&self, which: Named) -> GString {
        self.files[which as usize].path.clone()
    }

    pub fn problems(&self, which: Named) -> &[Problem] {
        &self.files[which as usize].problems
    }

    pub fn all_problems(&self) -> PackedStringArray {
        files::lines(self.files.iter().flat_map(|file| &file.problems))
    }

    pub fn stars(&self) -> Option<Arc<[Star]>> {
        self.stars.clone()
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Returns the world that results, or `None` for a catalogue. A failure changes nothing.
    pub(super) fn load(&mut self, which: Named, path: &GString) -> Result<Option<Arc<World>>, Vec<Problem>> {
        let (sources, other) = match which {
            Named::World => (self.sources.with_world(path)?, Named::Climate),
            Named::Climate => (self.sources.with_climate(path, "")?, Named::World),
            Named::Stars => {
                self.stars = files::load_stars(path)?;
                self.name(which, path.clone(), Vec::new());
                return Ok(None);
            }
        };
        let world = self.retry_with(other, &sources).map_or_else(|| self.adopt(sources), Ok)?;
        self.name(which, path.clone(), Vec::new());
        Ok(Some(world))
    }

    pub(super) fn load_area_climate(&mut self, path: &GString, area: &str) -> Result<Arc<World>, Vec<Problem>> {
        self.adopt(self.sources.with_climate(path, area)?)
    }

    /// Has a property name a file, whether or not it loads.
    pub(super) fn name(&mut self, which: Named, path: GString, problems: Vec<Problem>) {
        let is_watched = !path.is_empty() && (is_editor() || has_debugger());
        let watch = is_watched.then(|| Watch::new(&path));
        self.files[which as usize] = NamedFile { path, watch, problems };
    }

    pub(super) fn changed_on_disk(&mut self) -> Vec<Named> {
        let has_changed = |which: &Named| {
            let NamedFile { path, watch, .. } = &mut self.files[*which as usize];
            watch.as_mut().is_some_and(|watch| watch.has_changed(path))
        };
        Named::ALL.into_iter().filter(has_changed).collect()
    }

    /// A world and its climate may each have failed for want of the other.
    fn retry_with(&mut self, failed: Named, sources: &Sources) -> Option<Arc<World>> {
        let path = Some(self.path(failed)).filter(|_| !self.problems(failed).is_empty())?;
        let both = if failed == Named::World { sources.with_world(&path) } else { sources.with_climate(&path, "") };
        let world = self.adopt(both.ok()?).ok()?;
        self.name(failed, path, Vec::new());
        Some(world)
    }

    fn adopt(&mut self, sources: Sources) -> Result<Arc<World>, Vec<Problem>> {
        let world = sources.world()?;
        self.sources = sources;
        Ok(world)
    }
}
