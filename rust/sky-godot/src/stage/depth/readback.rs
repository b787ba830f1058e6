//! Fetches a small picture from the graphics card.

use godot::classes::image::Format;
use godot::classes::{ClassDb, RenderingServer};
use godot::prelude::*;

use crate::engine::is_editor;

pub enum Readback {
    /// A `StreamPeerBuffer` that the engine fills in a few frames. A closure of ours could be called after the library has gone.
    Awaited(Gd<RefCounted>),
    Fetched(PackedByteArray),
}

impl Readback {
    /// Compatibility can only wait for the card. So does the editor, which may not draw another frame for a long time.
    pub fn start(picture: Rid) -> Self {
        let mut server = RenderingServer::singleton();
        // By name, as a trimmed engine may lack the class.
        let device = server.call("get_rendering_device", &[]).try_to::<Gd<Object>>().ok();
        let Some(mut device) = device.filter(|_| server.is_on_render_thread() && !is_editor()) else {
            return Self::Fetched(server.texture_2d_get(picture).map_or_else(PackedByteArray::new, |mut image| {
                image.convert(Format::RGBA8);
                image.get_data()
            }));
        };
        let buffer: Gd<RefCounted> = ClassDb::singleton().instantiate("StreamPeerBuffer").to();
        let texture = server.texture_get_rd_texture(picture);
        device.call("texture_get_data_async", vslice![texture, 0, buffer.callable("set_data_array")]);
        Self::Awaited(buffer)
    }

    /// RGBA8, once it has arrived.
    pub fn pixels(&self) -> Option<PackedByteArray> {
        match self {
            Self::Awaited(buffer) => Some(buffer.get("data_array").to::<PackedByteArray>()).filter(|it| !it.is_empty()),
            Self::Fetched(pixels) => Some(pixels.clone()),
        }
    }
}
