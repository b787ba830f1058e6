//! The one texture that holds every view's shelter maps: a column for each view, with its moving roof in the second row.
//!
//! Materials read this copy. They are drawn into the maps themselves too, and WebGL will not draw into a texture that is being read.

use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{RenderingServer, SubViewport, Texture2D};
use godot::prelude::*;

use crate::engine::parts::add_part;
use crate::stage::depth::resting_viewport;

pub struct ShelterAtlas {
    /// The deeper a viewport is nested, the earlier it is drawn. This puts the atlas before those of a split screen.
    holder: Gd<SubViewport>,
    viewport: Gd<SubViewport>,
    /// Draws the copy. A node would hold a `ViewportTexture`, which a game could pack by mistake.
    canvas_item: Rid,
}

impl ShelterAtlas {
    pub fn new() -> Self {
        let (mut holder, mut viewport) = (resting_viewport(), resting_viewport());
        holder.set_name("ShelterMap");
        viewport.set_disable_3d(true);
        add_part(&mut holder, &viewport.clone().upcast());
        let mut server = RenderingServer::singleton();
        let canvas_item = server.canvas_item_create();
        server.canvas_item_set_parent(canvas_item, viewport.get_world_2d().expect("it is made with one").get_canvas());
        Self { holder, viewport, canvas_item }
    }

    pub fn node(&self) -> &Gd<SubViewport> {
        &self.holder
    }

    /// The parent for the cameras that draw the maps, so that they are copied in the same frame.
    pub fn parent_of_maps(&self) -> Gd<Node> {
        self.viewport.clone().upcast()
    }

    pub fn texture(&self) -> Option<Gd<Texture2D>> {
        self.viewport.get_texture().map(Gd::upcast)
    }

    pub fn arrange(&mut self, columns: &[Option<[Rid; 2]>], texels: i32) {
        self.viewport.set_size(Vector2i::new(columns.len() as i32, 2) * texels);
        let mut server = RenderingServer::singleton();
        server.canvas_item_clear(self.canvas_item);
        for (column, pictures) in (0..).zip(columns) {
            for (row, &picture) in (0..).zip(pictures.iter().flatten()) {
                let tile = Rect2i::new(Vector2i::new(column, row) * texels, Vector2i::splat(texels));
                server.canvas_item_add_texture_rect(self.canvas_item, tile.to_rect2(), picture);
            }
        }
    }

    pub fn copy_maps(&mut self) {
        self.viewport.set_update_mode(UpdateMode::ONCE);
    }
}

impl Drop for ShelterAtlas {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.canvas_item);
    }
}
