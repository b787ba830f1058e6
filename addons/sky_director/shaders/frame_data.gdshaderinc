// The row of texels through which each frame's values arrive. `gpu/texels.rs` writes them.
// Directions are in the scene's axes, and colours are linear.

uniform highp sampler2D frame_data : filter_nearest, repeat_disable;

const int DRIFT = 0;        // tiles drifted, a quarter of that, downwind x and z
const int HAZE = 1;         // colour; the sine of the elevation that haze reaches
const int GRADE = 2;        // tint; keep
const int PARTS = 3;        // PART_ bits plus 128 for each moon; cumulus cover; cirrus cover; veil
const int SUN = 4;          // direction; radius
const int SUN_COLOR = 5;    // colour; corona
const int SUN_GLOW = 6;     // three texels: direction and slice; gain; lobe
const int MOON_GLOW = 9;
const int ZENITH = 12;
const int HORIZON = 13;
const int STARS = 14;       // three columns of a rotation; in w, magnitude limit, brightness, Milky Way
const int CLOUD_LIGHT = 17; // direction; darkness
const int CLOUD_LIT = 18;   // colour; the rainbow's brightness
const int CLOUD_SHADE = 19;
const int CIRRUS_COLOR = 20;
const int FLASH = 21;       // direction; brightness
const int AURORA = 22;      // two texels: the low and high colours; in w, its bearing's x and z
const int MOONS = 24;       // four texels each: direction and radius; sun and earthshine; north and variant; colour

const int PART_SUN_GLOW = 1;
const int PART_MOON_GLOW = 2;
const int PART_GRADIENT = 4;
const int PART_STARS = 8;
const int PART_AURORA = 16;
const int PART_RAINBOW = 32;
const int PART_FLASH = 64;

vec4 frame(int texel) {
	return texelFetch(frame_data, ivec2(texel, 0), 0);
}
