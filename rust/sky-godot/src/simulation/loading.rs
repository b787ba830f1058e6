//! Taking up worlds, climates and saves.

use std::sync::Arc;

use godot::prelude::*;
use sky_core::World;
use sky_core::base::problem::Problem;

use super::named_files::Named;
use super::starting::Source;
use super::{Announcement, Simulation};
use crate::files;

const SAVE_KEY: &str = "save";
const CLIMATES_KEY: &str = "area_climates";

impl Simulation {
    /// A failure changes nothing.
    pub fn load_file(&mut self, which: Named, path: &GString) -> Result<(), Vec<Problem>> {
        if let Some(world) = self.files.load(which, path)? {
            self.replace_world(world);
        }
        Ok(())
    }

    pub fn load_climate(&mut self, path: &GString, area: &str) -> Result<(), Vec<Problem>> {
        if area.is_empty() {
            return self.load_file(Named::Climate, path);
        }
        self.files.load_area_climate(path, area).map(|world| self.replace_world(world))
    }

    /// Sets a property that names a file. Returns whether there was anything to do.
    pub fn name_file(&mut self, which: Named, path: GString) -> bool {
        let is_unchanged = path == self.files.path(which) && self.files.problems(which).is_empty();
        if !is_unchanged {
            self.load_or_report(which, path);
        }
        !is_unchanged
    }

    /// Returns whether any had changed.
    pub fn reload_changed_files(&mut self) -> bool {
        let changed = self.files.changed_on_disk();
        changed.iter().for_each(|&which| self.load_or_report(which, self.files.path(which)));
        !changed.is_empty()
    }

    pub fn save_state(&mut self) -> String {
        self.signals.schedules.save(&self.authority, self.time.now())
    }

    /// Returns notes on what was left out, or why the save was refused.
    pub fn load_state(&mut self, text: &str) -> PackedStringArray {
        self.catch_up();
        if self.network.client.is_some() {
            return [GString::from("load_state: only the authority may load a save")].into();
        }
        match self.restore(text, Source::Save) {
            Ok(notes) => notes.iter().map(|note| GString::from(&format!("note: {note}"))).collect(),
            Err(problems) => files::lines(&problems),
        }
    }

    /// What a scene that is packed or duplicated while it runs must hold beside the properties. Otherwise empty.
    pub fn running_state(&mut self) -> VarDictionary {
        if self.is_in_editor() {
            return self.stored_running_state.clone();
        }
        if !self.is_started() && !self.starting.has_save() {
            return VarDictionary::new();
        }
        let climates = self.files.sources().area_climates();
        let climates: VarDictionary = climates.map(|(area, path)| (area.to_variant(), path.to_variant())).collect();
        vdict! { CLIMATES_KEY => &climates, SAVE_KEY => self.save_state() }
    }

    pub fn set_running_state(&mut self, state: VarDictionary) {
        if self.is_in_editor() {
            self.stored_running_state = state;
            return;
        }
        let Some(save) = state.get(SAVE_KEY).filter(|_| self.network.client.is_none()) else {
            return;
        };
        let climates = state.get(CLIMATES_KEY).and_then(|it| it.try_to::<VarDictionary>().ok()).unwrap_or_default();
        let mut problems = Vec::new();
        for (area, path) in climates.iter_shared() {
            problems.extend(self.load_climate(&path.stringify(), &area.to_string()).err().unwrap_or_default());
        }
        problems.extend(self.restore(&save.to_string(), Source::RunningScene).err().unwrap_or_default());
        self.report_problems(&problems);
    }

    /// At `ready`, when no climate is still to be named.
    pub(super) fn report_postponed_problems(&mut self) {
        let problems = self.files.problems(Named::World).to_vec();
        if files::needs_only_a_climate(&problems) {
            self.report_problems(&problems);
        }
    }

    fn restore(&mut self, text: &str, source: Source) -> Result<Vec<String>, Vec<Problem>> {
        let notes = self.signals.schedules.load(&mut self.authority, self.time.now(), text)?;
        self.signals.hold_dues();
        self.starting.note_jump();
        if !self.is_started() {
            self.starting.note_save(source);
        }
        self.settle();
        Ok(notes)
    }

    /// A scene keeps naming its file while that is broken, and so does a file that breaks later.
    fn load_or_report(&mut self, which: Named, path: GString) {
        let Err(problems) = self.load_file(which, &path) else {
            return;
        };
        // A scene sets `climate_file` after `world_file`.
        if self.is_started() || which != Named::World || !files::needs_only_a_climate(&problems) {
            self.report_problems(&problems);
        }
        if !self.is_started() || self.is_in_editor() || path == self.files.path(which) {
            self.files.name(which, path, problems);
        }
    }

    fn report_problems(&mut self, problems: &[Problem]) {
        problems.iter().for_each(|problem| self.signals.push(Announcement::Error(problem.to_string())));
    }

    fn replace_world(&mut self, world: Arc<World>) {
        self.signals.change_world(&self.authority.world().rules, &world.rules);
        self.authority.replace_world(self.time.now(), world);
        if !self.starting.has_jumped() && (!self.is_started() || self.is_in_editor()) {
            self.authority.undo_jumps(self.time.now());
        }
        self.settle();
    }
}
