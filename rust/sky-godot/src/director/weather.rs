//! Weather as players meet it: the ground, shelter and lightning.

use godot::prelude::*;
use sky_core::Command;
use sky_core::weather::Lightning;

use super::SkyDirector;
use super::signals::Announcement;
use crate::convert::{srgb, vec3, vector3};
use crate::rays::Rays;

#[godot_api(secondary)]
impl SkyDirector {
    /// An area's `wetness`, `puddles` and `snow_depth`, each from 0 to 1. They come from the last 40
    /// minutes of its weather, so every player has the same.
    #[func]
    fn get_ground(&self, #[opt(default = "")] area: StringName) -> VarDictionary {
        let ground = self.find_area("get_ground", &area).map(|area| self.conditions().ground(area)).unwrap_or_default();
        vdict! { "wetness" => ground.wetness, "puddles" => ground.puddles, "snow_depth" => ground.snow_depth }
    }

    /// From 0 under a roof or in a [SkyInterior] to 1 under open sky. It asks the scene's colliders, so
    /// it works on a headless server.
    #[func]
    fn get_sky_openness(&mut self, position: Vector3) -> f32 {
        if !position.is_finite() {
            godot_warn!("get_sky_openness: {position} is not a place; give metres");
            return 1.0;
        }
        if self.display.viewer.map(&self.authority.world().rules).is_indoors(vec3(position)) {
            return 0.0;
        }
        Rays::new(&self.base(), position, self.shelter_collision_mask).map_or(1.0, |mut rays| rays.openness())
    }

    /// Has the shelter map drawn again, as after a roof has moved. That also happens by itself, within ten seconds.
    #[func]
    fn refresh_shelter(&mut self) {
        self.display.stage.effects.refresh_shelter();
    }

    /// How many times the shelter map has been drawn, for a profiler.
    #[func]
    fn get_shelter_refreshes(&self) -> i64 {
        self.display.stage.effects.shelter_refreshes()
    }

    /// Calls lightning down on a global position, for every player. It is a command.
    #[func]
    fn strike_lightning(&mut self, position: Vector3) {
        self.submit(Ok(Command::Strike(vec3(position))));
    }

    /// The heaviest state that the area's automatic weather allows, for performance scenes.
    #[func]
    fn get_heaviest_weather(&self, #[opt(default = "")] area: StringName) -> StringName {
        let area = self.find_area("get_heaviest_weather", &area);
        self.weather_name(area.and_then(|area| self.authority.world().heaviest_weather(area)))
    }

    /// Each `phase` and `weather` in which the area is reviewed: its signature phase, and then the world's matrix.
    #[func]
    fn get_review_states(&self, #[opt(default = "")] area: StringName) -> Array<VarDictionary> {
        let world = self.authority.world();
        let states = self.find_area("get_review_states", &area).into_iter().flat_map(|area| world.review_states(area));
        let entries = states.map(|(phase, weather)| {
            vdict! { "phase" => &StringName::from(world.rules.phases.id(phase)), "weather" => &self.weather_name(weather) }
        });
        entries.collect()
    }

    /// The world's telegraph colours `fill`, `edge_light` and `edge_dark`, and the `min_contrast` that they must reach.
    #[func]
    fn get_telegraph_style(&self) -> VarDictionary {
        let style = self.authority.world().look.telegraph;
        vdict! {
            "fill" => srgb(style.fill),
            "edge_light" => srgb(style.edge_light),
            "edge_dark" => srgb(style.edge_dark),
            "min_contrast" => style.min_contrast,
        }
    }
}

impl SkyDirector {
    /// The signal follows the shared weather where the viewer is, and the bolt follows what is shown.
    pub(super) fn notice_lightning(&mut self) {
        let (conditions, display) = (self.authority.conditions(self.now), &mut self.display);
        self.lightning.poll(&conditions, self.now, |lightning| {
            let (is_shared, is_shown) = match lightning {
                Lightning::Called(_) => (true, true),
                Lightning::Spark(spark) => {
                    let area = display.viewer.areas_now(conditions.rules).inside;
                    let is_shared = spark.strikes_in(&conditions, area, &Default::default());
                    let previewed = display.view.preview_weather;
                    (is_shared, previewed.map_or(is_shared, |_| spark.strikes_in(&conditions, area, &display.view)))
                }
            };
            if !is_shared && !is_shown {
                return;
            }
            let viewer = display.viewer.pose().map(|pose| vec3(pose.origin)).unwrap_or_default();
            let strike = match lightning {
                Lightning::Called(strike) => Some(strike),
                Lightning::Spark(spark) => spark.seen_from(viewer),
            };
            let shared = strike.filter(|_| is_shared);
            self.announcements.extend(shared.map(|strike| Announcement::Lightning(vector3(strike.position))));
            if let Some((presenter, strike)) = display.presenter.as_mut().zip(strike.filter(|_| is_shown)) {
                presenter.strike(strike, viewer);
            }
        });
    }
}
