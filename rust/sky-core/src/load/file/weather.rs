//! The world file's weather: how it is picked, and what each state means for gameplay.

use super::{ById, Celsius, ClockTime, Positive, Share, Weight, Within};

pub(crate) type WeightScale = Within<0, 100>;

section! {
    WeatherChangeFile {
        /// The length of a slot, in real minutes at 1x.
        min_hold_minutes: Positive<1_000_000_000> = Positive(10.0),
        /// The real seconds at 1x that a change takes, up to half a slot.
        blend_seconds: Within<0, 1_000_000_000> = Within(60.0),
        /// Relative odds. A state that is left out is never picked; with no weights, all are equally likely.
        weights: ById<Weight> = ById::new(),
        /// The states from lightest to heaviest.
        heaviness: Vec<String> = Vec::new(),
        /// Left out, each slot is picked without regard to the last.
        memory: Option<MemoryFile> = None,
        /// The hours and the temperatures in which each state can be picked, by id.
        conditions: ById<ConditionFile> = ById::new(),
        /// The compass bearing that the prevailing wind blows from, in degrees.
        wind_from: Within<-360, 360> = Within(270.0),
        /// The furthest that the wind wanders from that bearing, in degrees.
        wind_wander: Within<0, 75> = Within(0.0),
    }
}

section! {
    EffectsFile {
        /// In metres a second. It carries the clouds. Unless given, it is 6, or twice the speed of the state's particles.
        wind_speed: Option<Within<0, 1000>> = None,
        /// How fast it wets the ground. Unless given, it is the state's share of particles, if they are water.
        rainfall: Option<Share> = None,
        /// How fast snow settles. Unless given, it is the state's share of particles, if they are snow.
        snowfall: Option<Share> = None,
        /// The lightning that one player sees, in a minute of elapsed time.
        strikes_per_minute: Within<0, 23> = Within(0.0),
        /// How far gusts take the wind from its speed, as a share of it.
        gustiness: Share = Within(0.4),
        /// In °C.
        temperature_offset: Celsius = Within(0.0),
        /// It is never colder than this in such weather, in °C.
        coldest: Celsius = Within(-1000.0),
        /// It is never warmer than this in such weather, in °C.
        warmest: Celsius = Within(1000.0),
        /// Multiplies the speed of traffic.
        traffic_speed: Within<0, 10> = Within(1.0),
        /// Multiplies the light level. Unless given, it follows the state's `keyScale` and `ambientScale`.
        light_scale: Option<Share> = None,
        /// Unless given, it is where the state's `fogDensityAdd` hides 95% of the view.
        visibility_metres: Option<Positive<1_000_000_000>> = None,
    }
}

section! {
    /// Makes weather build and clear through neighbouring states, in spells.
    MemoryFile {
        /// At 2, spells last twice as long.
        steadiness: Positive<100> = Positive(1.0),
        /// The states from calm to stormy. Empty is the order of `heaviness`.
        order: Vec<String> = Vec::new(),
        /// For a state, those that never come straight after it.
        forbid: ById<Vec<String>> = ById::new(),
    }
}

section! {
    /// When automatic weather may pick a state.
    ConditionFile {
        /// The earliest time of day for the middle of its slot.
        from: Option<ClockTime> = None,
        /// The time of day by which the middle of its slot must have come. It may be on the next day.
        until: Option<ClockTime> = None,
        /// It is not picked if it would be colder than this, in °C.
        coldest: Option<Celsius> = None,
        /// It is not picked if it would be warmer than this, in °C.
        warmest: Option<Celsius> = None,
        /// The state to take its place. Unless given, it is the nearest calmer one.
        otherwise: Option<String> = None,
    }
}

section! {
    /// The climate at one latitude. Between two, it is a blend of them.
    ZoneFile {
        /// Degrees from the equator, north or south.
        latitude: Within<0, 90> = Within(0.0),
        /// The mean of the year in fair weather, in °C.
        temperature: Celsius = Within(12.0),
        /// From the middle of winter to the middle of summer, in °C.
        yearly_swing: Within<0, 1000> = Within(24.0),
        /// How far a warm or a cold spell of a few days goes from the mean, in °C.
        spells: Within<0, 100> = Within(0.0),
        /// What each state's weight is multiplied by. One that is left out has 1.
        weight_scales: ById<WeightScale> = ById::new(),
        /// For a season, the scales that replace those one by one.
        seasons: ById<ById<WeightScale>> = ById::new(),
    }
}
