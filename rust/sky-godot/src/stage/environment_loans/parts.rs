//! The parts of an `Environment` that can each be driven or left to the game.
//!
//! Each has one property that turns it on. A game that sets up its own fog, say, before it switches
//! ours off has seen that property on already, so there it stays on.

use godot::classes::environment::{AmbientSource, BgMode, FogMode};
use godot::classes::{Environment, Sky};
use godot::prelude::*;
use sky_core::base::color::Rgb;
use sky_core::view::frame::{DepthFog, Mist};

use crate::engine::convert::srgb;
use crate::engine::{has_physical_light_units, retired};
use crate::loans::{DrivenValue, Loan};
use crate::stage::sky::SkyDriver;

pub struct AmbientLoans {
    source: Loan<Environment>,
    energy: Loan<Environment>,
    color: DrivenValue<Environment, Rgb>,
}

impl AmbientLoans {
    const REMEDY: &str =
        "To adjust the ambient light, use the director's ambient_scale, or switch off its drive_ambient.";

    pub fn new(environment: &Gd<Environment>) -> Option<Self> {
        let borrow = |property| Loan::new(environment, &[property], Some(Self::REMEDY));
        let mut loans = Self {
            source: borrow("ambient_light_source")?,
            energy: borrow("ambient_light_energy")?,
            color: DrivenValue::new(borrow("ambient_light_color")?),
        };
        loans.source.write(|it| it.set_ambient_source(AmbientSource::COLOR));
        // Godot decodes a colour above 1 by the same curve, so the energy can stay at 1.
        loans.energy.write(|it| it.set_ambient_light_energy(1.0));
        Some(loans)
    }

    pub fn write(&mut self, color: Rgb) {
        self.color.show(color, |it| it.set_ambient_light_color(srgb(color)));
    }

    pub fn reclaim(&mut self) -> bool {
        self.source.reclaim() | self.energy.reclaim() | self.color.loan.reclaim()
    }

    pub fn switch_off(self) {
        if self.color.loan.is_overwritten() {
            self.source.leave_as_it_is();
        }
    }
}

pub struct FogLoans {
    enabled: Loan<Environment>,
    mode: Loan<Environment>,
    form: Loan<Environment>,
    color: DrivenValue<Environment, Rgb>,
    span: DrivenValue<Environment, DepthFog>,
}

impl FogLoans {
    const REMEDY: &str = "To adjust the fog, use the director's fog_scale, or switch off its drive_fog.";

    pub fn new(environment: &Gd<Environment>) -> Option<Self> {
        let borrow = |properties: &[&str]| Loan::new(environment, properties, Some(Self::REMEDY));
        let mut loans = Self {
            enabled: borrow(&["fog_enabled"])?,
            // Setting `fog_mode` overwrites `fog_density`, so it comes first.
            mode: borrow(&["fog_mode", "fog_density"])?,
            form: borrow(&["fog_light_energy", "fog_sky_affect", "fog_depth_curve"])?,
            color: DrivenValue::new(borrow(&["fog_light_color"])?),
            // Each pushes the other out of its way.
            span: DrivenValue::new(borrow(&["fog_depth_begin", "fog_depth_end"])?),
        };
        loans.enabled.write(|it| it.set_fog_enabled(true));
        loans.mode.write(|it| {
            it.set_fog_mode(FogMode::DEPTH);
            it.set_fog_density(1.0);
        });
        loans.form.write(|it| {
            it.set_fog_light_energy(1.0);
            // The sky shader fogs itself, by how much air each ray passes through.
            it.set_fog_sky_affect(0.0);
            it.set_fog_depth_curve(DepthFog::CURVE);
        });
        Some(loans)
    }

    pub fn write(&mut self, color: Rgb, span: DepthFog) {
        self.color.show(color, |it| it.set_fog_light_color(srgb(color)));
        self.span.show(span, |it| {
            it.set_fog_depth_begin(span.begin);
            it.set_fog_depth_end(span.end);
        });
    }

    pub fn reclaim(&mut self) -> bool {
        let loans = [&mut self.enabled, &mut self.mode, &mut self.form, &mut self.color.loan, &mut self.span.loan];
        loans.map(Loan::reclaim).contains(&true)
    }

    pub fn switch_off(self) {
        if [&self.mode, &self.form, &self.color.loan, &self.span.loan].iter().any(|loan| loan.has_been_written()) {
            self.enabled.leave_as_it_is();
        }
        // Only depth fog has a span.
        if self.span.loan.has_been_written() {
            self.mode.leave_as_it_is();
        }
    }
}

/// The height fog, in a world that has mist.
pub struct MistLoan(DrivenValue<Environment, Mist>);

impl MistLoan {
    const REMEDY: &str = "It shows the world's mist. To use it yourself, switch off the director's drive_fog.";

    pub fn new(environment: &Gd<Environment>) -> Option<Self> {
        let loan = Loan::new(environment, &["fog_height", "fog_height_density"], Some(Self::REMEDY))?;
        Some(Self(DrivenValue::new(loan)))
    }

    pub fn write(&mut self, mist: Mist) {
        self.0.show(mist, |it| {
            it.set_fog_height(mist.top);
            it.set_fog_height_density(mist.density);
        });
    }

    pub fn reclaim(&mut self) -> bool {
        self.0.loan.reclaim()
    }
}

/// Volumetric fog, while the game has it on.
pub struct VolumetricLoans {
    sky_light: Loan<Environment>,
    density: DrivenValue<Environment, f32>,
}

impl VolumetricLoans {
    pub fn new(environment: &Gd<Environment>) -> Option<Self> {
        let borrow = |property| Loan::new(environment, &[property], Some(FogLoans::REMEDY));
        let mut sky_light = borrow("volumetric_fog_ambient_inject")?;
        // Without it the fog is black wherever the key light is dim.
        sky_light.write(|it| it.set_volumetric_fog_ambient_inject(1.0));
        Some(Self { sky_light, density: DrivenValue::new(borrow("volumetric_fog_density")?) })
    }

    pub fn write(&mut self, density: f32) {
        self.density.show(density, |it| it.set_volumetric_fog_density(density));
    }

    pub fn reclaim(&mut self) -> bool {
        self.sky_light.reclaim() | self.density.loan.reclaim()
    }
}

pub struct BackgroundLoans {
    /// Of our own `Sky`, which a game that sets `environment.sky.sky_material` takes for its own.
    material: Loan<Sky>,
    mode: Loan<Environment>,
    sky: Loan<Environment>,
    /// While the camera is orthographic.
    field_of_view: Option<Loan<Environment>>,
    /// With physical light units.
    nits: Option<DrivenValue<Environment, f32>>,
    // Last, as it needs the others to have been given back.
    _games_material: GamesMaterial,
}

impl BackgroundLoans {
    const REMEDY: &str = "To show a sky of your own, switch off the director's drive_sky.";

    pub fn new(environment: &Gd<Environment>, driver: &SkyDriver) -> Option<Self> {
        let mut loans = Self {
            mode: Loan::new(environment, &["background_mode"], Some(Self::REMEDY))?,
            sky: Loan::new(environment, &["sky", "sky_rotation"], Some(Self::REMEDY))?,
            material: Loan::new(driver.sky(), &["sky_material"], Some(Self::REMEDY))?,
            field_of_view: None,
            nits: has_physical_light_units()
                .then(|| Loan::new(environment, &["background_intensity"], Some(Self::REMEDY)).map(DrivenValue::new))
                .flatten(),
            _games_material: GamesMaterial { environment: environment.clone(), our_sky: driver.sky().clone() },
        };
        loans.material.write(|sky| sky.set_material(driver.material()));
        loans.mode.write(|it| it.set_background(BgMode::SKY));
        loans.sky.write(|it| {
            it.set_sky(driver.sky());
            it.set_sky_rotation(Vector3::ZERO);
        });
        Some(loans)
    }

    pub fn reclaim(&mut self) -> bool {
        self.mode.reclaim()
            | self.sky.reclaim()
            | self.material.reclaim()
            | self.nits.as_mut().is_some_and(|nits| nits.loan.reclaim())
    }

    /// An orthographic camera's rays all meet the sky at one point, so it is drawn as a lens would see it. The game's own choice of lens stands.
    pub fn suit_projection(&mut self, is_orthographic: bool) {
        const DEGREES: f32 = 60.0;
        if !is_orthographic {
            self.field_of_view = None;
        } else if self.field_of_view.is_none() && self.mode.object().get_sky_custom_fov() == 0.0 {
            self.field_of_view = Loan::new(self.mode.object(), &["sky_custom_fov"], None);
            self.field_of_view.iter_mut().for_each(|loan| loan.write(|it| it.set_sky_custom_fov(DEGREES)));
        }
    }

    pub fn write_nits(&mut self, nits: f32) {
        self.nits.iter_mut().for_each(|driven| driven.show(nits, |it| it.set_bg_intensity(nits)));
    }

    pub fn switch_off(self) {
        if self.sky.has_been_written() || self.material.has_been_written() {
            self.mode.leave_as_it_is();
        }
    }
}

/// When dropped, moves a material that the game put in our `Sky` to the environment's own.
struct GamesMaterial {
    environment: Gd<Environment>,
    our_sky: Gd<Sky>,
}

impl Drop for GamesMaterial {
    fn drop(&mut self) {
        if let Some(material) = self.our_sky.get_material() {
            self.our_sky.set_material(Gd::null_arg());
            let mut own = self.environment.get_sky().unwrap_or_else(Sky::new_gd);
            own.set_material(&material);
            self.environment.set_sky(&own);
            retired::retire(own);
        }
    }
}
