//! Reads the fields of a JSON object, with errors that name them.

use std::vec::Vec;

use serde_json::Value;

use crate::format::FormatError;
use crate::format::error::refuse;

/// A whole number that fits `T`, or `None` if the field is absent. It may be written `8.0` or `"8"`.
pub(super) fn optional<T: TryFrom<i64>>(
    object: &Value,
    key: &str,
) -> Result<Option<T>, FormatError> {
    let value = &object[key];
    match whole(value) {
        None if !value.is_null() => {
            refuse!("`{key}` must be a whole number in range, not {value:.40}")
        }
        number => Ok(number),
    }
}

pub(super) fn required<T: TryFrom<i64>>(object: &Value, key: &str) -> Result<T, FormatError> {
    optional(object, key)?.ok_or_else(|| FormatError::new(format_args!("`{key}` is missing")))
}

pub(super) fn whole<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0)
}

/// What `read` makes of the field, or `None` if that is absent.
pub(super) fn part<T>(
    object: &Value,
    key: &str,
    read: impl FnOnce(&Value) -> Result<T, FormatError>,
) -> Result<Option<T>, FormatError> {
    let value = object.get(key).filter(|value| !value.is_null());
    value.map(read).transpose().map_err(|error| FormatError::new(format_args!("`{key}`: {error}")))
}

/// What `read` makes of each item of an array. An absent array is empty.
pub(super) fn items<T>(
    object: &Value,
    key: &str,
    read: impl Fn(&Value) -> Result<T, FormatError>,
) -> Result<Vec<T>, FormatError> {
    let item = |(index, item)| {
        read(item).map_err(|error| FormatError::new(format_args!("`{key}[{index}]`: {error}")))
    };
    match &object[key] {
        Value::Array(items) => items.iter().enumerate().map(item).collect(),
        Value::Null => Ok(Vec::new()),
        _ => refuse!("`{key}` must be an array"),
    }
}
