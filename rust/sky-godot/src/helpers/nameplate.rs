//! A name over a character's head.

use godot::builtin::Side;
use godot::classes::node::{AutoTranslateMode, PhysicsInterpolationMode};
use godot::classes::notify::Node3DNotification;
use godot::classes::{INode3D, Label, StyleBoxFlat};
use godot::prelude::*;

use crate::convert::{alive, srgb};
use crate::director::SkyDirector;
use crate::files;
use crate::registry::followers::{self, Follower};
use crate::stage::adopt;

/// A name that no light, fog or weather can hide, in the world's telegraph colours.
///
/// It is drawn in 2D just above this node, at the same size at any distance, and in front of the scene.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct SkyNameplate {
    /// Shown as it is, with no markup or translation.
    #[export]
    #[var(set)]
    text: GString,
    /// Gives it the telegraph's fill colour, for an enemy.
    #[export]
    #[var(set)]
    hostile: bool,
    /// It is hidden beyond this distance from the camera.
    #[export(range = (1.0, 500.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 60.0)]
    max_distance: f32,
    /// Empty finds the one that drives this node's world.
    #[export]
    #[var(get, set)]
    director: Option<Gd<SkyDirector>>,

    label: Option<Gd<Label>>,
    styled: Option<(sky_core::look::Telegraph, bool)>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for SkyNameplate {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => self.enter(),
            Node3DNotification::EXIT_TREE => followers::set_following(self.base().instance_id(), false),
            Node3DNotification::INTERNAL_PROCESS => self.place(),
            _ => {}
        }
    }
}

#[godot_api]
impl SkyNameplate {
    #[func]
    fn get_director(&self) -> Option<Gd<SkyDirector>> {
        alive(&self.director)
    }

    #[func]
    fn set_director(&mut self, director: Option<Gd<SkyDirector>>) {
        self.director = director;
        if self.base().is_inside_tree() {
            self.follow();
        }
    }

    #[func]
    fn set_text(&mut self, text: GString) {
        if let Some(label) = &mut self.label {
            label.set_text(&text);
            label.reset_size();
        }
        self.text = text;
    }

    #[func]
    fn set_hostile(&mut self, hostile: bool) {
        self.hostile = hostile;
        self.follow();
    }
}

impl SkyNameplate {
    fn enter(&mut self) {
        if self.label.is_none() {
            let mut label = Label::new_alloc();
            label.set_auto_translate_mode(AutoTranslateMode::DISABLED);
            label.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            label.set_theme_type_variation("SkyNameplate");
            // Under the game's own interface.
            label.set_z_index(-1);
            label.hide();
            self.label = Some(label.clone());
            let mut node = self.base_mut();
            adopt(&mut node, &label.upcast());
            // After the camera has moved, and while the game is paused too.
            node.set_process_priority(1000);
            node.set_process_mode(godot::classes::node::ProcessMode::ALWAYS);
            node.set_process_internal(true);
        }
        followers::set_following(self.base().instance_id(), true);
        self.follow();
    }

    fn place(&mut self) {
        let mut node = self.base().clone();
        let position = node.get_global_transform_interpolated().origin;
        let camera = node.get_viewport().and_then(|viewport| viewport.get_camera_3d()).filter(|camera| {
            !camera.is_position_behind(position)
                && camera.get_global_position().distance_to(position) <= self.max_distance
        });
        if let Some(label) = &mut self.label {
            label.set_visible(camera.is_some() && node.is_visible_in_tree() && !self.text.is_empty());
            if let Some(camera) = camera {
                let foot = label.get_size() * Vector2::new(0.5, 1.0);
                label.set_position((camera.unproject_position(position) - foot).round());
            }
        }
    }
}

#[godot_dyn]
impl Follower for SkyNameplate {
    fn follow(&mut self) {
        let cues = followers::cues_for(&self.base(), &self.director);
        let colors = cues.map_or_else(|| files::built_in_world().look.telegraph, |cues| cues.telegraph);
        let Some(mut label) = self.label.clone() else {
            return;
        };
        if self.styled.replace((colors, self.hostile)) == Some((colors, self.hostile)) {
            return;
        }
        let mut plate = StyleBoxFlat::new_gd();
        plate.set_bg_color(srgb(colors.edge_dark));
        plate.set_border_color(srgb(if self.hostile { colors.fill } else { colors.edge_light }));
        plate.set_border_width_all(2);
        plate.set_corner_radius_all(5);
        plate.set_content_margin_all(2.0);
        [Side::LEFT, Side::RIGHT].into_iter().for_each(|side| plate.set_content_margin(side, 9.0));
        label.add_theme_stylebox_override("normal", &plate);
        label.add_theme_color_override("font_color", srgb(colors.edge_light));
        self.set_text(self.text.clone());
    }
}
