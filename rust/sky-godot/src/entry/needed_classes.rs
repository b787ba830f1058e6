//! Tells whoever trimmed the engine what to put back.

use godot::classes::ClassDb;
use godot::prelude::*;

/// Those that the library makes. It does without physics and networking.
const NEEDED: &[&str] = &[
    "AudioEffectHardLimiter",
    "AudioEffectLowPassFilter",
    "AudioStreamPlayer",
    "AudioStreamWAV",
    "BoxMesh",
    "Camera3D",
    "CameraAttributesPractical",
    "Compositor",
    "DirectionalLight3D",
    "Environment",
    "GPUParticles3D",
    "ImageTexture",
    "ImageTexture3D",
    "ImmediateMesh",
    "Label",
    "MeshInstance3D",
    "QuadMesh",
    "RandomNumberGenerator",
    "Shader",
    "ShaderInclude",
    "ShaderMaterial",
    "Sky",
    "StandardMaterial3D",
    "StreamPeerBuffer",
    "StyleBoxFlat",
    "SubViewport",
    "ViewportTexture",
    "WorldEnvironment",
];

pub fn report_missing() {
    let missing: Vec<_> = NEEDED.iter().copied().filter(|&class| !ClassDb::singleton().class_exists(class)).collect();
    if !missing.is_empty() {
        godot_error!(
            "Sky Director needs classes that this engine was built without: {}. \
             Keep them in its build profile, and build it again.",
            missing.join(", ")
        );
    }
}
