//! A world file as an object that the inspector can edit.

use godot::classes::{FileAccess, IRefCounted};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use serde_json::{Value, json};
use sky_core::base::problem::Problem;
use sky_core::load::document::{Document, Field, Form, rounded};
use sky_core::load::is_climate;
use sky_worlds::SHIPPED;

use crate::director::Runtime;
use crate::files;
use crate::registry::directors;
use crate::simulation::named_files::Named;

const SCHEMA: &str = "res://addons/sky_director/data/world.schema.json";

/// A world file that is open in the editor. The Sky dock makes these.
///
/// Each field of the file is a property. Directors in the editor show an edit at once, and saving
/// changes only what was edited.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct SkyWorld {
    path: GString,
    document: Option<Document>,
    fields: Vec<Field>,
    /// What is wrong with the file as it is on disk, or else with the edited world.
    problems: Vec<Problem>,
    on_disk: Option<PackedByteArray>,
    base: Base<RefCounted>,
}

#[godot_api]
impl IRefCounted for SkyWorld {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        self.fields.iter().map(|field| property(field, self.value(field).is_null())).collect()
    }

    fn on_get(&self, name: StringName) -> Option<Variant> {
        self.field(&name).map(|field| to_variant(&field.form, self.value(field)))
    }

    fn on_set(&mut self, name: StringName, value: Variant) -> bool {
        let Some((field, document)) = self.field(&name).cloned().zip(self.document.as_mut()) else {
            return false;
        };
        if let Some(value) = from_variant(&field.form, &value) {
            document.set(&field.path, value, &field.default);
            self.take_stock(field.form == Form::Section);
        }
        true
    }
}

#[godot_api]
impl SkyWorld {
    /// The names that a world file may extend.
    #[func]
    fn get_shipped_worlds() -> PackedStringArray {
        SHIPPED.iter().map(|&(name, _)| GString::from(name)).collect()
    }

    /// Whether the file is a climate, or a world that loads, if need be with a climate.
    #[func]
    fn is_sky_file(path: GString) -> bool {
        let is_world =
            |bytes| sky_core::World::load("", bytes, SHIPPED).err().is_none_or(|it| files::needs_only_a_climate(&it));
        let bytes = files::read_saved(&path).unwrap_or_default();
        is_climate(bytes.as_slice()) || is_world(bytes.as_slice())
    }

    /// Opens a file. If it cannot be read, [method get_problems] says why.
    #[func]
    fn open(path: GString) -> Gd<Self> {
        let mut world = Self::new_gd();
        world.bind_mut().path = files::shown_path(&path).as_str().into();
        world.bind_mut().refresh();
        world
    }

    /// Its `res://` path.
    #[func]
    fn get_path(&self) -> GString {
        self.path.clone()
    }

    /// What is wrong with it. Meanwhile, directors show the last world that was right.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        files::lines(&self.problems)
    }

    /// Whether saving would change the file.
    #[func]
    fn is_edited(&self) -> bool {
        self.document.as_ref().is_some_and(Document::is_edited)
    }

    /// What one of its properties means.
    #[func]
    fn describe(&self, property: StringName) -> GString {
        self.field(&property).map(|field| GString::from(&field.description)).unwrap_or_default()
    }

    /// Adds an area, or takes away one that was added. One that the file has is never taken away.
    #[func]
    fn set_area(&mut self, id: GString, exists: bool) {
        if let Some(document) = &mut self.document {
            document.set_area(&id.to_string(), exists);
            self.take_stock(true);
        }
    }

    /// Takes in what has changed on disk, and keeps the edits. Returns whether the file can be edited.
    #[func]
    fn refresh(&mut self) -> bool {
        let read = match FileAccess::file_exists(SCHEMA) {
            true => files::read_saved(&self.path),
            false => Err(vec![Problem::unreadable(SCHEMA, "SkyWorld needs it, and an exported game does not have it")]),
        };
        if read.as_ref().ok() != self.on_disk.as_ref() || self.document.is_none() {
            let opened = read.and_then(|bytes| {
                match &mut self.document {
                    Some(document) => document.rebase(bytes.to_vec())?,
                    None => self.document = Some(Document::open(&self.path.to_string(), bytes.to_vec(), SHIPPED)?),
                }
                Ok(bytes)
            });
            self.on_disk = opened.map_err(|problems| self.problems = problems).ok();
            self.take_stock(self.on_disk.is_some());
        }
        self.on_disk.is_some()
    }

    /// Replaces the file in one step. Returns what is wrong, in which case the file and the edits stay as they are.
    #[func]
    fn save(&mut self) -> PackedStringArray {
        self.refresh();
        // Its director may have been given a climate since the last edit.
        self.take_stock(false);
        let Some(document) = self.document.as_ref().filter(|_| self.problems.is_empty()) else {
            return self.get_problems();
        };
        if let Err(cause) = document.is_edited().then(|| files::replace(&self.path, document.bytes())).transpose() {
            return [GString::from(&cause)].into();
        }
        self.refresh();
        PackedStringArray::new()
    }

    #[func]
    fn _get_editor_name(&self) -> GString {
        self.path.get_file()
    }
}

impl SkyWorld {
    fn field(&self, name: &StringName) -> Option<&Field> {
        let name = name.to_string();
        self.fields.iter().find(|field| field.name == name)
    }

    fn value<'a>(&'a self, field: &'a Field) -> &'a Value {
        self.document.as_ref().map(|it| it.get(&field.path)).filter(|value| !value.is_null()).unwrap_or(&field.default)
    }

    fn take_stock(&mut self, has_other_fields: bool) {
        let Some(document) = self.document.as_mut().filter(|_| self.on_disk.is_some()) else {
            return;
        };
        document.set_climate(climate_of(&self.path));
        self.problems = document.load().err().unwrap_or_default();
        if self.problems.is_empty() || !document.is_edited() {
            files::set_draft(&self.path, document.is_edited().then(|| document.bytes()));
        }
        if has_other_fields {
            let schema = serde_json::from_slice(FileAccess::get_file_as_bytes(SCHEMA).as_slice()).unwrap_or_default();
            self.fields = document.fields(&schema);
            self.base_mut().notify_property_list_changed();
        }
        let _unborrowed = self.base_mut();
        directors::all().iter().for_each(|director| director.reload_changed_files());
    }
}

impl Drop for SkyWorld {
    fn drop(&mut self) {
        if self.is_edited() {
            files::set_draft(&self.path, None);
        }
    }
}

/// The name and the bytes of the climate file that a director uses with this world, if one does.
fn climate_of(world: &GString) -> Option<(String, Vec<u8>)> {
    let mut paths = Runtime::all().into_iter().map(|runtime| {
        let files = &runtime.simulation().files;
        (files.path(Named::World), files.path(Named::Climate))
    });
    let (_, climate) =
        paths.find(|(its_world, climate)| !climate.is_empty() && *world == files::shown_path(its_world).as_str())?;
    Some((files::shown_path(&climate), files::read_saved(&climate).ok()?.to_vec()))
}

fn property(field: &Field, is_absent: bool) -> PropertyInfo {
    let (variant_type, hint, hint_string) = match &field.form {
        Form::Section | Form::Switch => (VariantType::BOOL, PropertyHint::NONE, String::new()),
        &Form::Number { least, most, is_whole } => {
            // The limits are generous, so the slider covers the part that is of use.
            let (useful, step) = match field.name.rsplit('/').next().unwrap_or_default() {
                name if name.contains("ogDensity") && !name.ends_with("Scale") => (0.1, 0.000_01),
                _ if is_whole => (100.0, 1.0),
                _ if (most - 100.0).abs() < 1.0 => (4.0, 0.001),
                _ => (if most <= 360.0 { most } else { 100.0 }, 0.001),
            };
            let (from, to) = (least.max(-360.0), most.min(useful));
            let beyond =
                [(from > least, ",or_less"), (to < most, ",or_greater")].map(|(is, word)| if is { word } else { "" });
            let kind = if is_whole { VariantType::INT } else { VariantType::FLOAT };
            (kind, PropertyHint::RANGE, format!("{from},{},{step}{}", to.max(from + step), beyond.concat()))
        }
        Form::Triple => (VariantType::VECTOR3, PropertyHint::NONE, String::new()),
        Form::Color => (VariantType::COLOR, PropertyHint::COLOR_NO_ALPHA, String::new()),
        Form::Text => (VariantType::STRING, PropertyHint::NONE, String::new()),
        Form::Choice(choices) => (VariantType::STRING, PropertyHint::ENUM, choices.join(",")),
        Form::Counts => (VariantType::PACKED_INT32_ARRAY, PropertyHint::NONE, String::new()),
        Form::Texts => (VariantType::PACKED_STRING_ARRAY, PropertyHint::NONE, String::new()),
    };
    let mut usage = PropertyUsageFlags::EDITOR;
    if field.default.is_null() && field.form != Form::Section {
        usage |= PropertyUsageFlags::CHECKABLE
            | if is_absent { PropertyUsageFlags::NONE } else { PropertyUsageFlags::CHECKED };
    }
    let hint_info = PropertyHintInfo { hint, hint_string: GString::from(&hint_string) };
    PropertyInfo { variant_type, hint_info, usage, ..PropertyInfo::new_var::<i64>(&field.name) }
}

fn to_variant(form: &Form, value: &Value) -> Variant {
    let text = |value: &Value| GString::from(value.as_str().unwrap_or_default().trim());
    let number = |value: &Value| value.as_f64().unwrap_or_default();
    match form {
        Form::Section => (!value.is_null()).to_variant(),
        _ if value.is_null() => Variant::nil(),
        Form::Switch => (value == true).to_variant(),
        Form::Number { is_whole: true, .. } => (number(value) as i64).to_variant(),
        Form::Number { .. } => number(value).to_variant(),
        Form::Triple => {
            Vector3::from_array([0, 1, 2].map(|at| number(value.get(at).unwrap_or(value)) as real)).to_variant()
        }
        Form::Color => Color::from_html(&text(value)).unwrap_or(Color::WHITE).to_variant(),
        Form::Text | Form::Choice(_) => text(value).to_variant(),
        Form::Counts => value
            .as_array()
            .into_iter()
            .flatten()
            .map(|count| number(count) as i32)
            .collect::<PackedInt32Array>()
            .to_variant(),
        Form::Texts => value.as_array().into_iter().flatten().map(text).collect::<PackedStringArray>().to_variant(),
    }
}

/// `None` for a value of another type.
fn from_variant(form: &Form, value: &Variant) -> Option<Value> {
    Some(match form {
        _ if value.is_nil() => Value::Null,
        Form::Section if value.booleanize() => json!({}),
        Form::Section => Value::Null,
        Form::Switch => value.booleanize().into(),
        Form::Number { least, most, .. } => rounded(value.try_to_relaxed::<f64>().ok()?.clamp(*least, *most)),
        Form::Triple => value.try_to::<Vector3>().ok()?.to_array().map(|it| rounded(it.into())).to_vec().into(),
        Form::Color => format!("#{}", value.try_to::<Color>().ok()?.to_html_without_alpha()).into(),
        Form::Choice(choices) if value.to_string().is_empty() => choices.first()?.clone().into(),
        Form::Text | Form::Choice(_) => value.to_string().into(),
        // The inspector adds an entry as 0, which no count may be.
        Form::Counts => {
            value.try_to_relaxed::<PackedInt32Array>().ok()?.as_slice().iter().map(|&count| count.max(1)).collect()
        }
        Form::Texts => {
            value.try_to_relaxed::<PackedStringArray>().ok()?.as_slice().iter().map(GString::to_string).collect()
        }
    })
}
