//! Worlds, climates and saves.

use godot::prelude::*;
use sky_core::base::problem::Problem;

use crate::director::{Handle, SkyDirector};
use crate::files;
use crate::simulation::Simulation;
use crate::simulation::named_files::Named;

#[godot_api(secondary)]
impl SkyDirector {
    /// Changes to another world, keeping the day, the time and any climate files. Returns what is
    /// wrong, in which case nothing changes.
    #[func(gd_self)]
    fn load_world(this: Gd<Self>, path: GString) -> PackedStringArray {
        load(&this, |simulation| simulation.load_file(Named::World, &path))
    }

    /// Gives the world a climate file, or one area if it is named. An empty path takes it away.
    /// Returns what is wrong, in which case nothing changes.
    #[func(gd_self)]
    fn load_climate(this: Gd<Self>, path: GString, #[opt(default = "")] area: StringName) -> PackedStringArray {
        load(&this, |simulation| simulation.load_climate(&path, &area.to_string()))
    }

    /// What is wrong with the files that its properties name. Meanwhile it shows the last world that was right.
    #[func(gd_self)]
    fn get_file_problems(this: Gd<Self>) -> PackedStringArray {
        this.runtime().simulation().files.all_problems()
    }

    /// The clock, the speed, the seed, the place, the forced weather and how far each [SkySchedule] has been paid, as text for a game's save.
    #[func(gd_self)]
    fn save_state(this: Gd<Self>) -> GString {
        GString::from(&this.runtime().simulation().save_state())
    }

    /// Returns nothing if the save is loaded whole. Lines that start with `note:` say what was left
    /// out because the world has changed. Any other line means that the save was refused and nothing
    /// changed. For the authority only.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, text: GString) -> PackedStringArray {
        this.runtime().change(|simulation| simulation.load_state(&text.to_string()))
    }
}

fn load(this: &Gd<SkyDirector>, load: impl FnOnce(&mut Simulation) -> Result<(), Vec<Problem>>) -> PackedStringArray {
    let runtime = this.runtime();
    let loaded = load(&mut runtime.simulation());
    files::lines(&loaded.map(|()| runtime.show_new_files()).err().unwrap_or_default())
}
