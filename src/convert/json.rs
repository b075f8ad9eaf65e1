//! JSON: our own records, and the files that lie among art.

use std::format;
use std::string::String;

use serde_json::Value;

/// Stores a struct as the array of these fields. A derive would add its compiler to every game's build.
/// A field after a semicolon is left out, and reads as its default.
macro_rules! stored_as_array {
    ($type:ty { $($field:ident),+ $(; $unstored:ident)? }) => {
        impl serde_core::Serialize for $type {
            fn serialize<S: serde_core::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                serde_core::Serialize::serialize(&($(&self.$field,)+), to)
            }
        }

        impl<'a> serde_core::Deserialize<'a> for $type {
            fn deserialize<D: serde_core::Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
                let ($($field,)+) = serde_core::Deserialize::deserialize(from)?;
                Ok(Self { $($field,)+ $($unstored: Default::default())? })
            }
        }
    };
}
pub(super) use stored_as_array;

/// Reads UTF-8, or UTF-16 with a byte-order mark.
pub(super) fn parse(bytes: &[u8]) -> Result<Value, String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    serde_json::from_str(&text).map_err(|error| format!("the JSON is malformed: {error}"))
}
