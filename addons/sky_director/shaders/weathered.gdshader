// The ready material for ground and solid things.
shader_type spatial;

#include "weathered.gdshaderinc"
