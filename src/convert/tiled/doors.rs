//! Doors: the properties that name another map.

use std::format;
use std::string::String;

use super::document::beside;
use super::level::Reading;
use super::properties::Properties;
use crate::convert::Kind;
use crate::convert::disk::StoredPath;
use crate::convert::files::extension;
use crate::convert::json::stored_as_array;

#[derive(Clone, Debug)]
pub(in crate::convert) struct Door {
    /// The property's value, which is all that the device has.
    pub text: String,
    /// The file that it means, which may be missing.
    pub target: StoredPath,
    /// Where it is in its map, for a message.
    pub place: String,
}

stored_as_array!(Door { text, target, place });

impl Reading<'_> {
    /// Notes the doors among `properties`. `owner` is empty, or says whose they are and ends in `: `.
    pub(super) fn add_doors(&mut self, properties: &Properties, owner: &str) {
        for (name, text, written_in) in properties.files() {
            let target = beside(written_in.unwrap_or(self.path), text);
            // JSON is known by what it holds. If it is missing, a map in JSON most likely meant another.
            let is_missing = !target.exists();
            let are_json = [&target, self.path].map(extension) == ["json"; 2];
            if Kind::of(&target) == Some(Kind::Map) || is_missing && are_json {
                let place = format!("{owner}property `{name}`");
                let warning = || format!("{place}: there is no map {}", target.display());
                self.shared.warnings.extend(is_missing.then(warning));
                self.level.doors.push(Door {
                    text: text.into(),
                    target: StoredPath(target),
                    place,
                });
            }
        }
    }
}
