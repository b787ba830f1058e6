// The ready material for leaves and cloth: seen from both sides, and cut out by the albedo's alpha.
shader_type spatial;
render_mode cull_disabled;

#define THIN
#include "weathered.gdshaderinc"
