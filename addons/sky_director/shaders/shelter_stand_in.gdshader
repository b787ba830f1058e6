// Puts glass, water or a moving roof into a shelter map, which holds only what writes depth.
shader_type spatial;
render_mode unshaded, cull_disabled;
