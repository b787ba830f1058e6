//! Worlds, climates and saves.

use godot::prelude::*;
use sky_core::world::Problem;

use super::SkyDirector;
use super::signals::Announcement;
use crate::files::{self, Sources};

#[godot_api(secondary)]
impl SkyDirector {
    /// Changes to another world, keeping the day, the time and any climate files. Returns what is
    /// wrong, in which case nothing changes.
    #[func]
    fn load_world(&mut self, path: GString) -> PackedStringArray {
        files::lines(&self.change_world(path).err().unwrap_or_default())
    }

    /// Gives the world a climate file, or one area if it is named. An empty path takes it away.
    /// Returns what is wrong, in which case nothing changes.
    #[func]
    fn load_climate(&mut self, path: GString, #[opt(default = "")] area: StringName) -> PackedStringArray {
        files::lines(&self.change_climate(path, &area.to_string()).err().unwrap_or_default())
    }

    /// The clock, the speed, the seed, the place and the forced weather, as text for a game's save.
    #[func]
    fn save_state(&self) -> GString {
        GString::from(&self.authority.save(self.now))
    }

    /// Returns nothing if the save is loaded whole. Lines that start with `note:` say what was left
    /// out because the world has changed. Any other line means that the save was refused and nothing
    /// changed. For the authority only.
    #[func]
    fn load_state(&mut self, text: GString) -> PackedStringArray {
        self.catch_up();
        if self.network.client.is_some() {
            return [GString::from("load_state: only the authority may load a save")].into();
        }
        let loaded = self.authority.load(self.now, &text.to_string());
        self.has_jumped |= loaded.is_ok();
        self.settle(0.0);
        match loaded {
            Ok(notes) => notes.iter().map(|note| GString::from(&format!("note: {note}"))).collect(),
            Err(problems) => files::lines(&problems),
        }
    }
}

impl SkyDirector {
    /// Logs what is wrong with a file, and says whether its property should name it all the same:
    /// a scene keeps naming its file while that is broken.
    pub(super) fn keeps_path(&self, loaded: Result<(), Vec<Problem>>) -> bool {
        loaded.as_ref().err().into_iter().flatten().for_each(|problem| godot_error!("{problem}"));
        loaded.is_ok() || !self.is_started() || self.stored_pace.is_some()
    }

    pub(super) fn change_world(&mut self, path: GString) -> Result<(), Vec<Problem>> {
        self.use_sources(self.sources.with_world(&path)?)?;
        self.world_file = path;
        self.settle(0.0);
        Ok(())
    }

    pub(super) fn change_climate(&mut self, path: GString, area: &str) -> Result<(), Vec<Problem>> {
        self.use_sources(self.sources.with_climate(&path, area)?)?;
        if area.is_empty() {
            self.climate_file = path;
        }
        self.settle(0.0);
        Ok(())
    }

    fn use_sources(&mut self, sources: Sources) -> Result<(), Vec<Problem>> {
        let world = sources.world()?;
        if let Some(watcher) = &mut self.watcher {
            watcher.change_world(&self.authority.world().rules, &world.rules);
        }
        self.authority.replace_world(self.now, world);
        if !self.has_jumped && (!self.is_started() || self.stored_pace.is_some()) {
            self.authority.undo_jumps(self.now);
        }
        self.sources = sources;
        self.forget_world();
        self.announcements.push_back(Announcement::World);
        Ok(())
    }
}
