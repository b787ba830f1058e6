//! Changes values in JSON text, and leaves every other byte alone.

use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::Value;

use super::Path;
use crate::base::names::same_id;
use crate::load::patch::{Keys, keys_of};

/// `base` is the world that the text extends, or null.
pub fn apply(text: &str, base: &Value, edits: &[(Path, Value)]) -> String {
    let Ok(root) = CstRootNode::parse(text, &Default::default()) else {
        return text.to_owned();
    };
    for (path, value) in edits {
        set_in(&root.object_value_or_set(), base, path, 0, value);
    }
    root.to_string()
}

/// `object` and `base` are those at the first `depth` keys of `path`.
///
/// In a patch, a null takes away what the base has, and a list replaces the base's whole.
fn set_in(object: &CstObject, base: &Value, path: &[String], depth: usize, value: &Value) -> Option<()> {
    let (key, rest) = path[depth..].split_first()?;
    let (key, base) = written_key_and_base(object, base, Keys::at(&path[..depth]), key);
    let (key, member) = (key.as_str(), object.get(&key));
    let present = member.as_ref().and_then(|member| member.value());
    if let ([id, ..], true) = (rest, present.as_ref().map_or(base.is_array(), |it| it.as_array().is_some())) {
        let items = member.unwrap_or_else(|| object.append(key, input(base))).array_value()?.elements();
        let id_of = |item: &CstObject| item.get("id")?.value()?.as_string_lit()?.decoded_value().ok();
        let item = items
            .iter()
            .filter_map(CstNode::as_object)
            .find(|item| id_of(item).is_some_and(|own| same_id(&own, id)))?;
        return set_in(&item, &Value::Null, path, depth + 2, value);
    }
    let section = present.as_ref().and_then(CstNode::as_object);
    match (rest, member) {
        ([], member) if value.is_null() && base.is_null() => member?.remove(),
        // An object switches a section on, so one that is on stays as it is.
        ([], _) if value.is_object() && section.is_some() => {}
        ([], Some(member)) => member.set_value(input(value)),
        ([], None) => _ = object.append(key, input(value)),
        _ if section.is_none() && value.is_null() && (base.is_null() || present.is_some()) => {}
        (_, member) => {
            // What the patch had taken away stays away.
            if let (Some(member), None, Some(hidden)) = (member, section, base.as_object()) {
                member.set_value(CstInputValue::Object(
                    hidden.keys().map(|key| (key.clone(), CstInputValue::Null)).collect(),
                ));
            }
            set_in(&object.object_value_or_set(key), base, path, depth + 1, value);
        }
    }
    Some(())
}

/// How the text spells `key`, and the base's member that the loader would merge it with.
fn written_key_and_base<'a>(object: &CstObject, base: &'a Value, keys: Keys, key: &String) -> (String, &'a Value) {
    let written: Vec<String> = object.properties().iter().filter_map(|it| it.name()?.decoded_value().ok()).collect();
    let key = keys.find(key, written.iter()).unwrap_or(key);
    let in_base = keys.find(key, keys_of(base)).filter(|own| *own == key || !written.contains(own));
    (key.clone(), in_base.map_or(&Value::Null, |own| &base[own]))
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(value) => CstInputValue::Bool(*value),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(members) => {
            CstInputValue::Object(members.iter().map(|(key, it)| (key.clone(), input(it))).collect())
        }
    }
}
