//! One view's sky, fog and ambient light, fitted to the game's render settings.

use godot::classes::environment::ToneMapper;
use godot::classes::{Camera3D, Environment, RenderingServer, Viewport};
use godot::prelude::*;
use sky_core::view::presenter::Lighting;
use sky_core::view::screen::{LateKey, Screen};
use sky_core::view::tonemapper::Tonemapper;

use super::environment_loans::EnvironmentLoans;
use super::exposure::{ExposureDriver, attributes_in_force};
use super::plan::Plan;
use super::sight::ShownView;
use super::sky::SkyDriver;
use crate::engine::{LastWritten, has_physical_light_units, is_compatibility};

/// Mobile's buffer holds light up to this, unless the viewport has HDR 2D.
const BRIGHTEST_ON_MOBILE: f32 = 2.0;

#[derive(Default)]
pub struct Backdrop {
    pub sky: Option<SkyDriver>,
    exposure: ExposureDriver,
    drives_exposure: bool,
    has_physical_units: bool,
    is_compatibility: bool,
    screen: Screen,
    /// Whether Compatibility tonemaps each light by itself, as it does without post-processing.
    tonemaps_each_light: bool,
    tonemapper_mode: LastWritten<ToneMapper>,
    /// What the last lighting was fitted to.
    fitted_to: LastWritten<Screen>,
}

impl Backdrop {
    pub fn configure(&mut self, plan: &Plan, has_environment: bool) {
        if has_environment && plan.settings.switches.sky {
            self.sky.get_or_insert_with(SkyDriver::new).configure(plan);
        } else {
            self.sky = None;
        }
        self.has_physical_units = has_physical_light_units();
        self.is_compatibility = is_compatibility();
        self.drives_exposure = plan.settings.switches.exposure && plan.led_space.is_some();
        self.tonemapper_mode = LastWritten::default();
    }

    /// Gives the camera its own exposure back, until the next write.
    pub fn release_exposure(&mut self) {
        self.exposure = ExposureDriver::default();
    }

    /// Reads the render settings, of which Godot announces no change.
    pub fn read_settings(&mut self, environment: Option<&Gd<Environment>>, camera: Option<Gd<Camera3D>>) {
        let viewport = camera.as_ref().and_then(|camera| camera.get_viewport());
        self.screen.tonemapper = environment.and_then(|environment| tonemapper(environment, viewport.as_ref()));
        self.tonemaps_each_light = viewport.is_none_or(|viewport| viewport.get_scaling_3d_scale() == 1.0)
            && environment
                .is_none_or(|it| !(it.is_glow_enabled() || it.is_ssao_enabled() || it.is_adjustment_enabled()));
        if !self.has_physical_units {
            let attributes = camera.as_ref().and_then(attributes_in_force);
            self.screen.exposure = attributes.map_or(1.0, |it| it.get_exposure_multiplier());
        }
    }

    /// `lighting` is the view's, with the key light that all views share. Returns what the engine is to be given, if that has changed.
    pub fn write(
        &mut self,
        view: &ShownView,
        lighting: &Lighting,
        mut loans: Option<&mut EnvironmentLoans>,
        late_key: Option<LateKey>,
    ) -> Option<Lighting> {
        if let Some(environment) = loans.as_ref().filter(|_| view.sight.is_some()).map(|loans| loans.environment())
            && self.tonemapper_mode.changes_to(environment.get_tonemapper())
        {
            self.read_settings(Some(environment), view.camera());
        }
        if self.has_physical_units
            && let Some(camera) = view.camera()
        {
            self.screen.exposure = self.exposure.write(&camera, lighting.exposure, self.drives_exposure);
        }
        self.screen.late_key = late_key.map(|it| LateKey { is_tonemapped: self.tonemaps_each_light, ..it });
        let is_screen_new = self.fitted_to.changes_to(self.screen);
        if let Some(sky) = &mut self.sky {
            sky.write(view.presenter, view.changes, self.screen.tonemapper.as_ref());
        }
        if let Some(loans) = &mut loans {
            loans.suit_projection(view.sight.and_then(|sight| sight.eye).is_some_and(|eye| eye.is_orthographic()));
        }
        let fitted = (view.changes.frame || is_screen_new).then(|| self.screen.fit(*lighting))?;
        loans.into_iter().for_each(|loans| loans.write(&fitted, self.screen.sky_nits(&fitted, self.is_compatibility)));
        Some(fitted)
    }
}

fn tonemapper(environment: &Environment, viewport: Option<&Gd<Viewport>>) -> Option<Tonemapper> {
    if environment.get_tonemapper() == ToneMapper::LINEAR {
        return None;
    }
    let is_limited = RenderingServer::singleton().get_current_rendering_method() == "mobile"
        && viewport.is_none_or(|viewport| !viewport.is_using_hdr_2d());
    let white = environment.get_tonemap_white();
    let tonemapper = match environment.get_tonemapper() {
        ToneMapper::REINHARDT => Tonemapper::reinhard(white),
        ToneMapper::FILMIC => Tonemapper::filmic(white),
        ToneMapper::ACES => Tonemapper::aces(white),
        ToneMapper::AGX if is_limited => Tonemapper::agx(BRIGHTEST_ON_MOBILE, environment.get_tonemap_agx_contrast()),
        ToneMapper::AGX => Tonemapper::agx(environment.get_tonemap_agx_white(), environment.get_tonemap_agx_contrast()),
        _ => return None,
    };
    Some(if is_limited { tonemapper.for_light_up_to(BRIGHTEST_ON_MOBILE) } else { tonemapper })
}
