//! A name over a character's head.

use godot::builtin::Side;
use godot::classes::node::{AutoTranslateMode, PhysicsInterpolationMode};
use godot::classes::notify::Node3DNotification;
use godot::classes::{INode3D, Label, StyleBoxFlat};
use godot::prelude::*;
use sky_core::world::look::Telegraph;

use super::Following;
use crate::director::SkyDirector;
use crate::engine::convert::srgb;
use crate::engine::parts::add_part;
use crate::engine::shipped::built_in_world;
use crate::registry::followers::{self, Follower, Interest, Shown};
use crate::registry::frame_tasks::{self, FrameTask};

/// A name that no light, fog or weather can hide, in the world's telegraph colours.
///
/// It is drawn in 2D just above this node, at the same size at any distance, and in front of the scene.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct SkyNameplate {
    /// Shown as it is, with no markup or translation.
    #[export]
    #[var(get, set)]
    text: PhantomVar<GString>,
    /// Gives it the telegraph's fill colour, for an enemy.
    #[export]
    #[var(get, set)]
    hostile: PhantomVar<bool>,
    /// It is hidden beyond this distance from the camera.
    #[export(range = (1.0, 500.0, 0.1, or_greater, suffix = "m"))]
    #[var(get, set)]
    max_distance: PhantomVar<f32>,
    /// Empty finds the nearest one above this node, or else the one that drives its world.
    #[export]
    #[var(get, set)]
    director: PhantomVar<Option<Gd<SkyDirector>>>,

    following: Following<Plate>,
    base: Base<Node3D>,
}

/// Only the main thread may change a `Label`, so what is set here shows when the frame's task runs.
struct Plate {
    content: Content,
    max_distance: f32,
    /// From the first time that it enters the tree.
    nodes: Option<(Gd<Node3D>, Gd<Label>)>,
    shown: Option<Content>,
}

#[derive(Clone, PartialEq)]
struct Content {
    text: GString,
    is_hostile: bool,
    colors: Telegraph,
}

#[godot_api]
impl INode3D for SkyNameplate {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => self.enter(),
            Node3DNotification::EXIT_TREE => {
                followers::leave(self.base().instance_id());
                frame_tasks::remove(self.base().instance_id());
            }
            _ => {}
        }
    }
}

#[godot_api]
impl SkyNameplate {
    #[func]
    fn get_director(&self) -> Option<Gd<SkyDirector>> {
        self.following.director()
    }

    #[func]
    fn set_director(&mut self, director: Option<Gd<SkyDirector>>) {
        self.following.set_director(director);
        self.following.join(&self.base().clone().upcast(), Interest::Shown);
    }

    #[func]
    fn get_text(&self) -> GString {
        self.following.state.lock().content.text.clone()
    }

    #[func]
    fn set_text(&self, text: GString) {
        self.following.state.lock().content.text = text;
    }

    #[func]
    fn get_hostile(&self) -> bool {
        self.following.state.lock().content.is_hostile
    }

    #[func]
    fn set_hostile(&self, hostile: bool) {
        self.following.state.lock().content.is_hostile = hostile;
    }

    #[func]
    fn get_max_distance(&self) -> f32 {
        self.following.state.lock().max_distance
    }

    #[func]
    fn set_max_distance(&self, metres: f32) {
        self.following.state.lock().max_distance = metres;
    }
}

impl SkyNameplate {
    fn enter(&mut self) {
        let node = self.base().clone();
        if self.following.state.lock().nodes.is_none() {
            let mut label = Label::new_alloc();
            label.set_auto_translate_mode(AutoTranslateMode::DISABLED);
            label.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            label.set_theme_type_variation("SkyNameplate");
            // Under the game's own interface.
            label.set_z_index(-1);
            label.hide();
            self.following.state.lock().nodes = Some((node.clone(), label.clone()));
            add_part(&mut self.base_mut(), &label.upcast());
        }
        frame_tasks::add(node.instance_id(), self.following.state.clone());
        self.following.join(&node.upcast(), Interest::Shown);
    }
}

impl Default for Plate {
    fn default() -> Self {
        let content = Content { text: GString::new(), is_hostile: false, colors: built_in_world().look.telegraph };
        Self { content, max_distance: 60.0, nodes: None, shown: None }
    }
}

impl Follower for Plate {
    fn follow(&mut self, _director: Option<InstanceId>, shown: Option<Shown>) {
        self.content.colors = shown.map_or_else(|| built_in_world().look.telegraph, |shown| shown.telegraph);
    }
}

impl FrameTask for Plate {
    fn run(&mut self) {
        let Some((node, label)) = self.nodes.as_mut().filter(|(_, label)| label.is_instance_valid()) else {
            return;
        };
        if self.shown.as_ref() != Some(&self.content) {
            self.shown.insert(self.content.clone()).write_to(label);
        }
        let position = node.get_global_transform_interpolated().origin;
        let camera = node.get_viewport().and_then(|viewport| viewport.get_camera_3d()).filter(|camera| {
            !camera.is_position_behind(position)
                && camera.get_global_position().distance_to(position) <= self.max_distance as real
        });
        label.set_visible(camera.is_some() && node.is_visible_in_tree() && !self.content.text.is_empty());
        if let Some(camera) = camera {
            let foot = label.get_size() * Vector2::new(0.5, 1.0);
            label.set_position((camera.unproject_position(position) - foot).round());
        }
    }
}

impl Content {
    fn write_to(&self, label: &mut Label) {
        let mut plate = StyleBoxFlat::new_gd();
        plate.set_bg_color(srgb(self.colors.edge_dark));
        plate.set_border_color(srgb(if self.is_hostile { self.colors.fill } else { self.colors.edge_light }));
        plate.set_border_width_all(2);
        plate.set_corner_radius_all(5);
        plate.set_content_margin_all(2.0);
        [Side::LEFT, Side::RIGHT].into_iter().for_each(|side| plate.set_content_margin(side, 9.0));
        label.add_theme_stylebox_override("normal", &plate);
        label.add_theme_color_override("font_color", srgb(self.colors.edge_light));
        label.set_text(&self.text);
        label.reset_size();
    }
}
