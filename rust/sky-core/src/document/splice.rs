//! Changes one value in JSON text, and leaves every other byte alone.

use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use serde_json::Value;

/// `merged` is what the text means once `extends` is followed.
pub fn set(text: &str, merged: &Value, path: &[String], value: &Value) -> String {
    let Ok(root) = CstRootNode::parse(text, &Default::default()) else {
        return text.to_owned();
    };
    let object = root.object_value_or_set();
    let is_patch = object.get("extends").is_some();
    set_in(&object, merged, path, value, is_patch);
    root.to_string()
}

/// In a patch, a field is removed by a null, and a list replaces the base's whole.
fn set_in(object: &CstObject, merged: &Value, path: &[String], value: &Value, is_patch: bool) -> Option<()> {
    match (path, object.get(path.first()?)) {
        ([_], Some(member)) if value.is_null() && !is_patch => member.remove(),
        ([_], Some(member)) => member.set_value(input(value)),
        ([key], None) => _ = object.append(key, input(value)),
        ([key, index, rest @ ..], member) if merged[key].is_array() => {
            let list = member.unwrap_or_else(|| object.append(key, input(&merged[key]))).array_value()?;
            let index: usize = index.parse().ok()?;
            set_in(&list.elements().get(index)?.as_object()?, &merged[key][index], rest, value, false);
        }
        ([key, rest @ ..], _) => _ = set_in(&object.object_value_or_set(key), &merged[key], rest, value, is_patch),
        ([], _) => {}
    }
    Some(())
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
