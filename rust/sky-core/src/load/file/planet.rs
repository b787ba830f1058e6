//! The `planet` section of the world file.

use super::{ById, Channels, Hex, Positive, Share, Within};

section! {
    PlanetFile {
        /// Left out, the sun is where Earth's really is.
        orbit: Option<OrbitFile> = None,
        /// The sun's size and light.
        sun: SunFile = SunFile::default(),
        /// The moons, by id.
        moons: ById<MoonFile> = ById::new(),
        /// Left out, the planet is airless.
        atmosphere: Option<AtmosphereFile> = None,
        /// A game's own identifiers, passed on in the render payload and never loaded.
        textures: ById<String> = ById::new(),
    }
}

section! {
    OrbitFile {
        /// In degrees.
        axial_tilt: Within<0, 90> = Within(23.44),
        /// In the planet's own days.
        year_days: Within<1, 1_000_000_000> = Within(365.2422),
    }
}

section! {
    SunFile {
        /// In degrees.
        angular_diameter: Positive<30> = Positive(0.533),
        /// In lux, above the air.
        illuminance: Within<1, 10_000_000> = Within(133_000.0),
    }
}

section! {
    MoonFile {
        /// Left out, the moon is where Earth's really is.
        orbit: Option<MoonOrbitFile> = None,
        /// In degrees.
        angular_diameter: Positive<60> = Positive(0.518),
        /// The share of light that it reflects.
        albedo: Share = Within(0.12),
        /// Its colour.
        color: Hex = Hex::default(),
    }
}

section! {
    MoonOrbitFile {
        /// The time that it takes to go round against the stars, in the planet's days.
        period_days: Positive<1_000_000_000> = Positive(27.32),
        /// Degrees to the planet's own orbit. Above 90 it runs backward.
        inclination: Within<0, 180> = Within(5.0),
        /// Degrees from the March equinox to where it crosses the planet's orbit northward.
        node: Within<-360, 360> = Within(0.0),
        /// At the start of day 0: 0 is new, 0.25 the first quarter and 0.5 full.
        phase: Share = Within(0.5),
    }
}

/// Millionths per metre, at the ground.
type Coefficient = Channels<0, 1000>;

section! {
    /// The defaults are Earth's on a very clear day.
    AtmosphereFile {
        /// In kilometres.
        planet_radius_km: Within<100, 100_000> = Within(6360.0),
        /// Of the air, in kilometres.
        depth_km: Within<1, 1000> = Within(100.0),
        /// Scattering by molecules, in millionths per metre: one number, or red, green and blue.
        rayleigh_coefficient: Coefficient = Channels([5.802, 13.558, 33.1]),
        /// The height over which molecules thin by a factor of e.
        rayleigh_scale_km: Positive<1000> = Positive(8.0),
        /// Scattering by dust and haze, in millionths per metre.
        mie_coefficient: Coefficient = Channels([3.996; 3]),
        /// Absorption by dust and haze, in millionths per metre.
        mie_absorption: Coefficient = Channels([0.444; 3]),
        /// The height over which dust and haze thin by a factor of e.
        mie_scale_km: Positive<1000> = Positive(1.2),
        /// How strongly aerosols scatter forward. Above 0.95 counts as 0.95.
        mie_anisotropy: Channels<0, 1> = Channels([0.8; 3]),
        /// At the peak of the ozone layer, in millionths per metre.
        ozone_absorption: Coefficient = Channels([0.65, 1.881, 0.085]),
        /// The height of that peak.
        ozone_peak_km: Within<0, 1000> = Within(25.0),
        /// From the peak to where the layer ends.
        ozone_half_width_km: Positive<1000> = Positive(15.0),
        /// The share of light that the ground reflects.
        ground_albedo: Share = Within(0.3),
    }
}
