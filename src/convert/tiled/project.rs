//! The classes of a Tiled project, whose members' defaults a map leaves out.

use std::collections::BTreeMap;
use std::format;
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;

use serde_json::Value;

use super::document::{self, Fault, Node, beside};
use super::properties::Properties;
use crate::convert::Inputs;
use crate::convert::error::{ConvertError, InFile};
use crate::convert::files::extension;
use crate::convert::sorted;

/// In one class, with those of the classes within it.
const MAX_MEMBERS: usize = 4096;

#[derive(Default, PartialEq)]
pub(super) struct Classes(BTreeMap<String, Class>);

#[derive(PartialEq)]
struct Class {
    /// What may have it, such as `tile` or `object`. Anything may, if the project does not say.
    uses: Option<Vec<String>>,
    members: Properties,
}

impl Classes {
    /// Those of the project in the map's folder, or else in the nearest folder above it.
    pub(super) fn for_map(map: &Path, inputs: &Inputs) -> Result<Self, ConvertError> {
        let whole = map.canonicalize().in_file(map)?;
        let mut nearest = whole.ancestors().skip(1).map(projects_in).filter(|it| !it.is_empty());
        let mut found: Option<(PathBuf, Self)> = None;
        for path in nearest.next().unwrap_or_default() {
            let classes = Self::read(&path, inputs)?;
            match &found {
                _ if classes.0.is_empty() => {}
                Some((first, known)) if *known != classes => {
                    let (first, second) = (first.display(), path.display());
                    let cause = format!(
                        "the projects {first} and {second} have different classes; keep one in that folder"
                    );
                    return Err(ConvertError::new(map, cause));
                }
                _ => found = Some((path, classes)),
            }
        }
        Ok(found.map(|(_, classes)| classes).unwrap_or_default())
    }

    fn read(path: &Path, inputs: &Inputs) -> Result<Self, ConvertError> {
        let project = document::parse(&inputs.read(path)?).in_file(path)?;
        // Before Tiled 1.9, the classes of objects had a file of their own.
        let old = match Node(&project).text("objectTypesFile") {
            "" => Value::Null,
            name => {
                let path = beside(path, name);
                document::parse(&inputs.read(&path)?).in_file(&path)?
            }
        };
        let old = old.as_array().into_iter().flatten().map(Node).chain(Node(&old).list("items"));
        let new = Node(&project).list("propertyTypes").filter(|it| it.text("type") == "class");
        Self::of(old.chain(new).collect(), path).in_file(path)
    }

    /// A class is read after those that its members have.
    fn of(mut waiting: Vec<Node<'_>>, path: &Path) -> Result<Self, Fault> {
        fn members(class: Node<'_>) -> impl Iterator<Item = Node<'_>> {
            class.list("members").chain(class.list("properties")).chain(class.list("items"))
        }
        let mut classes = Self::default();
        while let Some(first) = waiting.first() {
            let is_waiting = |name| waiting.iter().any(|class| class.text("name") == name);
            let must_wait = |member: Node<'_>| {
                member.text("type") == "class" && is_waiting(String::from(member.property_type()))
            };
            let Some(next) = waiting.iter().position(|&class| !members(class).any(must_wait))
            else {
                return Err(format!(
                    "the class `{}` has a class that holds itself",
                    first.text("name")
                ));
            };
            let class = waiting.remove(next);
            let (name, mut all) = (class.text("name"), Properties::default());
            for member in members(class) {
                all.set(member.text("name").into(), member, &classes);
                if all.len() > MAX_MEMBERS {
                    return Err(format!(
                        "the class `{name}` is past the limit of {MAX_MEMBERS} members"
                    ));
                }
            }
            let uses = class.has("useAs").then(|| class.list("useAs").map(Node::spelt).collect());
            classes.0.insert(name.into(), Class { uses, members: all.written_in(path) });
        }
        Ok(classes)
    }

    /// The defaults of `class`, if it is for things of the kind `user`.
    pub(super) fn members(&self, class: &str, user: &str) -> Option<&Properties> {
        let class = self.0.get(class)?;
        let is_for = class.uses.as_ref().is_none_or(|uses| uses.iter().any(|it| it == user));
        is_for.then_some(&class.members)
    }

    /// The properties of a map, a layer or a tileset, over its class's.
    pub(super) fn properties(&self, owner: Node<'_>, user: &str) -> Properties {
        Properties::default().and(owner, self).over(self.members(owner.text("class"), user))
    }
}

fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    // Hidden files are other programs' notes on a project.
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = paths
        .filter(|it| extension(it) == "tiled-project" && it.is_file() && !is_hidden(it))
        .collect();
    sorted::sort_by(&mut paths, Ord::cmp);
    paths
}
