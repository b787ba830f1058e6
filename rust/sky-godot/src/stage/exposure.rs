//! Exposes a view's picture, where the game uses physical light units.
//!
//! It goes through the server, so the game's camera attributes keep their values, and there is nothing to save.

use godot::classes::{
    Camera3D, CameraAttributes, CameraAttributesPhysical, CameraAttributesPractical, RenderingServer, World3D,
};
use godot::prelude::*;

#[derive(Default)]
pub struct ExposureDriver {
    driven: Option<Gd<CameraAttributes>>,
    /// For a world that has no attributes, with that world.
    lent: Option<(Gd<CameraAttributes>, Gd<World3D>)>,
}

impl ExposureDriver {
    /// `wanted` is what the frame has multiplied cd/m² by. Returns what the camera multiplies them by, over that.
    /// Call it in every frame, as any change to the attributes undoes it.
    pub fn write(&mut self, camera: &Gd<Camera3D>, wanted: f32, may_drive: bool) -> f32 {
        let own = attributes_in_force(camera);
        if !may_drive || own.as_ref().is_some_and(|it| it.is_auto_exposure_enabled()) {
            *self = Self::default();
            return own.map_or(1.0, |it| it.get_exposure_multiplier() * normalization(it)) / wanted;
        }
        let Some(attributes) = own.or_else(|| self.lend(camera)) else {
            return 1.0;
        };
        if self.driven.as_ref() != Some(&attributes) {
            self.driven.replace(attributes.clone()).iter_mut().for_each(give_back);
        }
        // It is left to the game, as exposure compensation.
        let multiplier = attributes.get_exposure_multiplier();
        RenderingServer::singleton().camera_attributes_set_exposure(attributes.get_rid(), multiplier, wanted);
        multiplier
    }

    fn lend(&mut self, camera: &Gd<Camera3D>) -> Option<Gd<CameraAttributes>> {
        let world = camera.get_world_3d()?;
        let (attributes, _) =
            self.lent.get_or_insert_with(|| (CameraAttributesPractical::new_gd().upcast(), world.clone()));
        RenderingServer::singleton().scenario_set_camera_attributes(world.get_scenario(), attributes.get_rid());
        Some(attributes.clone())
    }
}

impl Drop for ExposureDriver {
    fn drop(&mut self) {
        self.driven.iter_mut().for_each(give_back);
        if let Some((_, world)) = &self.lent {
            let own = world.get_camera_attributes().map_or(Rid::Invalid, |it| it.get_rid());
            RenderingServer::singleton().scenario_set_camera_attributes(world.get_scenario(), own);
        }
    }
}

pub fn attributes_in_force(camera: &Gd<Camera3D>) -> Option<Gd<CameraAttributes>> {
    camera.get_attributes().or_else(|| camera.get_world_3d()?.get_camera_attributes())
}

fn give_back(attributes: &mut Gd<CameraAttributes>) {
    let (multiplier, own) = (attributes.get_exposure_multiplier(), normalization(attributes.clone()));
    RenderingServer::singleton().camera_attributes_set_exposure(attributes.get_rid(), multiplier, own);
}

/// What the attributes' own settings multiply cd/m² by, as Godot works it out.
fn normalization(attributes: Gd<CameraAttributes>) -> f32 {
    let speed = attributes.get_exposure_sensitivity() / 100.0;
    // Practical attributes are those of a camera at f/16 and a hundredth of a second.
    let physical = attributes.try_cast::<CameraAttributesPhysical>();
    let (aperture, shutter) = physical.map_or((16.0, 100.0), |it| (it.get_aperture(), it.get_shutter_speed()));
    speed / (aperture * aperture * shutter * 1.2)
}
