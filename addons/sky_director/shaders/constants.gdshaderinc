// Generated from sky-core's `gpu/table.rs`. Edit that, and run:
// cargo run --package sky-core --example write_shader_includes
#ifndef SKY_CONSTANTS
#define SKY_CONSTANTS

// The index of the sun's glow.
const int SKY_SUN_GLOW = 0;
// The index of the brightest moon's glow.
const int SKY_MOON_GLOW = 1;
// The luminance of each linear primary.
const vec3 SKY_LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
// How far the shoulder eases a colour's channels together rather than each alone.
const float SKY_SHOULDER_HUE_SHARE = 0.25;
// The width of the cloud textures.
const float SKY_CLOUD_TILE_KM = 24.0;
// The height of the bottom of the cumulus.
const float SKY_CUMULUS_BASE_KM = 1.5;
// From the bottom of the cumulus to its top.
const float SKY_CUMULUS_THICKNESS_KM = 1.4;
// The height of the cirrus.
const float SKY_CIRRUS_KM = 6.0;
// A closed deck's brightness over that of a cloud in shade.
const float SKY_DECK_GAIN = 1.15;
// The cells along each side of the star map.
const int SKY_STAR_CELLS = 512;
// How far from a star it may be drawn, in radians.
const float SKY_STAR_REACH = 0.006;
// The star list counts magnitudes in steps of this.
const float SKY_MAGNITUDE_STEP = 0.01;
// The sine of the galactic latitude at the top and the bottom of the Milky Way's texture.
const float SKY_MILKY_WAY_REACH = 0.42;
// The width of the pattern of cloud shadows, in metres.
const float SKY_SHADOW_TILE = 1500.0;
// `sky_fog.x` is the fog's density times this.
const float SKY_FOG_DENSITY_SCALE = 128.0;
// `sky_motion.x` wraps at this many real seconds.
const float SKY_CLOCK_WRAP = 100.0;
// The range of heights in a shelter map, in metres, unless its width is more.
const float SKY_SHELTER_DEPTH = 300.0;
// The most moving roofs and interiors that shelter at once.
const int SKY_MOVING_ROOFS = 4;
// The most particle kinds that a world may have.
const int SKY_PARTICLE_KINDS = 20;
// The most lanterns that light the particles.
const int SKY_PARTICLE_LAMPS = 4;
// A telegraph's shape: a circle.
const int SKY_TELEGRAPH_CIRCLE = 0;
// A telegraph's shape: a cone.
const int SKY_TELEGRAPH_CONE = 1;
// A telegraph's shape: a line.
const int SKY_TELEGRAPH_LINE = 2;
#endif
