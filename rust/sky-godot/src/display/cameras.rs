//! Which cameras are views.

use godot::classes::{Camera3D, EditorInterface, Viewport};
use godot::prelude::*;

use crate::engine::convert::alive;
use crate::engine::is_editor;
use crate::registry::{self, Space, scene_nodes, sky_views};
use crate::stage::{MOST_VIEWS, MOST_WEATHER_VIEWS};

/// The nodes that make one view.
#[derive(Clone)]
pub struct Subject {
    pub camera: Option<Gd<Camera3D>>,
    /// The director's `viewer`, if that is no camera.
    pub viewer: Option<Gd<Node3D>>,
    pub focus: Option<InstanceId>,
    pub shows_weather: bool,
}

impl Subject {
    fn new(camera: Option<Gd<Camera3D>>) -> Self {
        let setting = camera.as_ref().filter(|_| !is_editor()).and_then(|it| sky_views::on_camera(it.instance_id()));
        let (focus, shows_weather) = setting.map_or((None, true), |it| (it.focus, it.shows_weather));
        Self { camera, viewer: None, focus, shows_weather }
    }
}

#[derive(Default)]
pub struct Cameras {
    /// The director's `viewer`.
    pub chosen: Option<Gd<Node3D>>,
    viewport: Option<Gd<Viewport>>,
    space: Option<Space>,
    /// The first is the director's own view, which it has even without a camera.
    subjects: Vec<Subject>,
    /// `None` if they must be listed again.
    listed_for: Option<Listing>,
    /// Whether the list depends on other viewports.
    has_searched: bool,
}

/// What the list of views depends on, as far as that is quick to tell.
#[derive(Clone, Copy, PartialEq)]
struct Listing {
    chosen: Option<InstanceId>,
    own_camera: Option<InstanceId>,
    epoch: u64,
}

impl Cameras {
    /// `director` is `None` once it has left the tree.
    pub fn attach(&mut self, director: Option<&Gd<Node>>) {
        self.space = director.and_then(|node| Space::of(node));
        self.viewport = match director {
            Some(_) if is_editor() => EditorInterface::singleton().get_editor_viewport_3d().map(Gd::upcast),
            director => director.and_then(|node| node.get_viewport()),
        };
        self.listed_for = None;
    }

    /// Call it a few times a second, since a camera in another viewport becomes current with no notice.
    pub fn poll(&mut self) {
        if self.has_searched || self.viewport.as_ref().is_some_and(|it| it.is_3d_disabled()) {
            self.listed_for = None;
        }
    }

    /// As they were last found.
    pub fn subjects(&self) -> &[Subject] {
        &self.subjects
    }

    /// Only for the main thread. There is always a first.
    pub fn find(&mut self) -> &[Subject] {
        let chosen = alive(&self.chosen).filter(|node| node.is_inside_tree());
        let own_camera = self.viewport.as_ref().and_then(|viewport| viewport.get_camera_3d());
        let listing = Listing {
            chosen: chosen.as_ref().map(Gd::instance_id_unchecked),
            own_camera: own_camera.as_ref().map(Gd::instance_id_unchecked),
            epoch: registry::CAMERAS.get(),
        };
        let is_still_a_view = |camera: &Gd<Camera3D>| {
            let id = Some(camera.instance_id_unchecked());
            id == listing.own_camera || id == listing.chosen || camera.is_instance_valid() && camera.is_current()
        };
        if self.listed_for != Some(listing) || !self.subjects.iter().flat_map(|it| &it.camera).all(is_still_a_view) {
            self.listed_for = Some(listing);
            self.subjects = self.list(chosen, own_camera);
        }
        &self.subjects
    }

    fn list(&mut self, chosen: Option<Gd<Node3D>>, own_camera: Option<Gd<Camera3D>>) -> Vec<Subject> {
        let draws_itself = own_camera.is_some() && self.viewport.as_ref().is_some_and(|it| !it.is_3d_disabled());
        let takes_all = !draws_itself && chosen.is_none();
        let searched = self.space.filter(|_| !(is_editor() || draws_itself && sky_views::is_empty()));
        self.has_searched = searched.is_some();
        let mut others = searched.map_or_else(Vec::new, scene_nodes::drawing_cameras);

        let (named_camera, viewer) = match chosen.map(Gd::try_cast::<Camera3D>) {
            Some(Ok(camera)) => (Some(camera), None),
            Some(Err(viewer)) => (None, Some(viewer)),
            None => (None, None),
        };
        let first_with_weather = others.iter().find(|&it| Subject::new(Some(it.clone())).shows_weather).cloned();
        let first = named_camera.or(own_camera.clone().filter(|_| draws_itself)).or(first_with_weather).or(own_camera);
        others.retain(|camera| Some(camera) != first.as_ref());
        others.retain(|camera| takes_all || sky_views::on_camera(camera.instance_id()).is_some());

        let mut subjects = vec![Subject { viewer, ..Subject::new(first) }];
        let others = others.into_iter().map(|camera| Subject::new(Some(camera)));
        let (with_weather, clear): (Vec<_>, Vec<_>) = others.partition(|subject| subject.shows_weather);
        subjects.extend(with_weather.into_iter().take(MOST_WEATHER_VIEWS - 1).chain(clear).take(MOST_VIEWS - 1));
        subjects
    }
}
