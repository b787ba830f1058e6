//! Reads the picture that a depth camera draws. `shelter.gdshaderinc` has the code that it is in.

/// For each RGBA8 pixel in which something was seen, its share of the way from the camera to the far plane. The nearest is first.
pub fn distances(pixels: &[u8]) -> Vec<f32> {
    let digit = |byte: u8| ((f32::from(byte) - 64.0) / 6.0).round();
    let steps = pixels.chunks_exact(4).map(|pixel| digit(pixel[0]) * 1024.0 + digit(pixel[1]) * 32.0 + digit(pixel[2]));
    let mut distances: Vec<_> = steps.filter(|&steps| steps > 0.0).map(|steps| 1.0 - steps / 32767.0).collect();
    distances.sort_unstable_by_key(|distance| distance.to_bits());
    distances
}
