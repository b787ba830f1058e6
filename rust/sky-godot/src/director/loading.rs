//! Worlds, climates and saves.

use godot::prelude::*;
use sky_core::world::Problem;

use super::SkyDirector;
use super::signals::Announcement;
use crate::files::{self, Sources};

#[derive(Clone, Copy)]
pub enum Named {
    World,
    Climate,
    Stars,
}

#[derive(Default)]
pub struct NamedFile {
    watch: Option<files::Watch>,
    problems: Vec<Problem>,
}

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

    /// What is wrong with the files that its properties name. Meanwhile it shows the last world that was right.
    #[func]
    pub(super) fn get_file_problems(&self) -> PackedStringArray {
        files::lines(self.named_files.iter().flat_map(|file| &file.problems))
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
    /// Sets a property that names a file. A scene keeps naming its file while that is broken, and so does a file that breaks later.
    pub(super) fn name_file(&mut self, which: Named, path: GString) {
        let loaded = match which {
            Named::World => self.change_world(path.clone()),
            Named::Climate => self.change_climate(path.clone(), ""),
            Named::Stars => files::load_stars(&path).map(|stars| self.display.stars = stars).map(|()| self.restage()),
        };
        loaded.as_ref().err().into_iter().flatten().for_each(|problem| godot_error!("{problem}"));
        if loaded.is_ok() || !self.is_started() || self.stored_pace.is_some() || *self.path_of(which) == path {
            *self.path_of(which) = path;
            let is_right = loaded.is_ok();
            self.note_file(which, loaded);
            // A world and its climate may each have failed for want of the other.
            let failed = |&other: &Named| is_right && !self.named_files[other as usize].problems.is_empty();
            match [Named::World, Named::Climate].into_iter().find(failed) {
                Some(Named::World) => _ = self.change_world(self.world_file.clone()),
                Some(_) => _ = self.change_climate(self.climate_file.clone(), ""),
                None => {}
            }
        }
    }

    /// In the editor, and in a game that it started.
    pub(crate) fn reload_changed_files(&mut self) {
        for which in [Named::World, Named::Climate, Named::Stars] {
            let path = self.path_of(which).clone();
            if self.named_files[which as usize].watch.as_mut().is_some_and(|watch| watch.has_changed(&path)) {
                self.name_file(which, path);
            }
        }
    }

    fn path_of(&mut self, which: Named) -> &mut GString {
        match which {
            Named::World => &mut self.world_file,
            Named::Climate => &mut self.climate_file,
            Named::Stars => &mut self.star_catalogue,
        }
    }

    fn note_file(&mut self, which: Named, loaded: Result<(), Vec<Problem>>) {
        let (is_live, path) =
            (self.stored_pace.is_some() || crate::editor::remote::is_attached(), self.path_of(which).clone());
        let mut watch = (is_live && !path.is_empty()).then(files::Watch::default);
        watch.iter_mut().for_each(|watch| _ = watch.has_changed(&path));
        self.named_files[which as usize] = NamedFile { watch, problems: loaded.err().unwrap_or_default() };
    }

    fn change_world(&mut self, path: GString) -> Result<(), Vec<Problem>> {
        self.use_sources(self.sources.with_world(&path)?)?;
        self.world_file = path;
        self.note_file(Named::World, Ok(()));
        self.settle(0.0);
        Ok(())
    }

    fn change_climate(&mut self, path: GString, area: &str) -> Result<(), Vec<Problem>> {
        self.use_sources(self.sources.with_climate(&path, area)?)?;
        if area.is_empty() {
            self.climate_file = path;
            self.note_file(Named::Climate, Ok(()));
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
        self.relist();
        self.announcements.push_back(Announcement::World);
        Ok(())
    }
}
