//! The user's crate, and its `[package.metadata.pocketblit]`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use cargo_metadata::{DependencyKind, MetadataCommand, Package, Target};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::size::Budget;
use super::{source, tools};

/// Which of a crate's programs to use.
#[derive(clap::Args, Clone, Default)]
pub struct Choice {
    /// The program, if the crate has several
    #[arg(long, value_name = "NAME", conflicts_with = "example")]
    pub bin: Option<String>,
    /// An example, instead of a program
    #[arg(long, value_name = "NAME")]
    pub example: Option<String>,
    /// More features to turn on, separated by commas
    #[arg(long, value_delimiter = ',')]
    pub features: Vec<String>,
}

/// Decides which program is meant when the command line names none.
#[derive(Clone, Copy)]
pub enum Purpose {
    Build,
    Package,
}

/// The table's keys for one program. Paths are relative to `Cargo.toml`.
#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub title: Option<String>,
    pub comment: Option<String>,
    pub category: Option<String>,
    pub icon: Option<PathBuf>,
    pub manual: Option<PathBuf>,
    pub keymap: Option<PathBuf>,
    pub assets: Option<PathBuf>,
    #[serde(default)]
    pub data: Vec<PathBuf>,
    #[serde(default)]
    pub arguments: Vec<String>,
    pub size_budget: Option<Budget>,
    features: Option<Vec<String>>,
    std: Option<bool>,
}

impl Settings {
    /// If not, the program gets neither a back end nor the default features: they imply `std`.
    pub fn uses_std(&self) -> bool {
        self.std.unwrap_or(true)
    }
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "kebab-case")]
struct Table {
    default_build: Option<String>,
    default_package: Option<String>,
    programs: std::collections::BTreeMap<String, Map<String, Value>>,
    #[serde(flatten)]
    shared: Map<String, Value>,
}

/// One executable of a crate.
pub struct Program {
    pub name: String,
    pub is_example: bool,
    pub package: Package,
    pub settings: Settings,
    /// The folder that holds `Cargo.toml`.
    pub root: PathBuf,
    pub target_folder: PathBuf,
    /// Turned on whatever the back end.
    features: BTreeSet<String>,
}

impl Program {
    /// Looks in the crate that holds `folder`.
    pub fn find(folder: &Path, choice: &Choice, purpose: Purpose) -> Result<Self> {
        tools::CARGO.require()?;
        let metadata = MetadataCommand::new().current_dir(folder).no_deps().exec();
        let metadata = metadata.context("found no crate here; `pocketblit new NAME` makes one, and --program takes a built program")?;
        let members = metadata.workspace_default_packages();
        let [package] = members[..] else {
            bail!("this workspace has several crates: go to the folder of one");
        };
        Self::in_package(package, metadata.target_directory.as_std_path(), choice, purpose)
            .with_context(|| package.manifest_path.to_string())
    }

    fn in_package(
        package: &Package,
        target_folder: &Path,
        choice: &Choice,
        purpose: Purpose,
    ) -> Result<Self> {
        const TABLE: &str = "in [package.metadata.pocketblit]";
        let table = package.metadata.get("pocketblit").map(Table::deserialize).transpose();
        let mut table = table.context(TABLE)?.unwrap_or_default();
        let usual = match purpose {
            Purpose::Build => &table.default_build,
            Purpose::Package => &table.default_package,
        };
        let named = [&choice.example, &choice.bin, usual, &package.default_run];
        let is_example = choice.example.is_some();
        let target = target(package, named.into_iter().flatten().next(), is_example)?;

        for name in table.programs.keys() {
            let is_known = package.targets.iter().any(|target| target.name == *name);
            if !is_known {
                log::warn!("{TABLE}: the crate has no program or example `{name}`");
            }
        }
        table.shared.extend(table.programs.remove(&target.name).unwrap_or_default());
        let mut settings: Settings = serde_json::from_value(table.shared.into()).context(TABLE)?;
        settings.comment = settings.comment.or(package.description.clone());
        let default = package.features.get("default").filter(|_| settings.uses_std());
        let usual = settings.features.as_ref().or(default);
        let usual = usual.into_iter().flatten().filter(|&name| name != "sdl" && name != "device");
        let features = usual.chain(&target.required_features).chain(&choice.features);
        Ok(Self {
            name: target.name.clone(),
            is_example,
            features: features.cloned().collect(),
            settings,
            root: package.manifest_path.with_file_name("").into(),
            target_folder: target_folder.into(),
            package: package.clone(),
        })
    }

    /// Adds the arguments that make cargo build this program, with the feature `backend` if the
    /// crate has it and the program uses `std`.
    pub fn select(&self, cargo: &mut Command, backend: &str) {
        let is_wanted = self.settings.uses_std() && self.package.features.contains_key(backend);
        let backend = is_wanted.then_some(backend);
        let features: Vec<_> = self.features.iter().map(String::as_str).chain(backend).collect();
        cargo.current_dir(&self.root);
        cargo.args([if self.is_example { "--example" } else { "--bin" }, &self.name]);
        cargo.args(["--no-default-features", "--features", &features.join(",")]);
    }

    /// Whether its build script gets the converter as the templates' do.
    pub fn builds_converter(&self) -> bool {
        let mut dependencies = self.package.dependencies.iter();
        dependencies.any(|it| it.kind == DependencyKind::Build && it.name == source::CONVERTER)
    }

    /// Where cargo leaves the program, given the profile's folder: in full, or under `target`.
    pub fn executable(&self, profile: impl AsRef<Path>) -> PathBuf {
        let folder = self.target_folder.join(profile);
        folder.join(if self.is_example { "examples" } else { "" }).join(&self.name)
    }

    pub fn assets_folder(&self) -> Option<PathBuf> {
        self.settings.assets.as_ref().map(|assets| self.root.join(assets))
    }
}

/// The files of a folder of assets, each with its place beside the program.
pub fn list_assets(folder: Option<&Path>) -> Result<Vec<(PathBuf, PathBuf)>> {
    let Some(folder) = folder else { return Ok(Vec::new()) };
    anyhow::ensure!(folder.is_dir(), "{}: there is no such folder of assets", folder.display());
    super::files::list_folder(folder, Path::new("assets"))
}

fn target<'a>(package: &'a Package, name: Option<&String>, is_example: bool) -> Result<&'a Target> {
    let of_kind = |target: &&Target| if is_example { target.is_example() } else { target.is_bin() };
    let targets: Vec<_> = package.targets.iter().filter(of_kind).collect();
    let names = targets.iter().map(|target| target.name.as_str()).collect::<Vec<_>>().join(", ");
    let kind = if is_example { "example" } else { "program" };
    match (name, &targets[..]) {
        (_, []) => bail!("the crate has no {kind}"),
        (None, [only]) => Ok(only),
        (None, _) => bail!("choose a program with --bin: {names}"),
        (Some(name), _) => (targets.iter().copied().find(|target| target.name == *name))
            .with_context(|| format!("the crate has no {kind} `{name}`; it has {names}")),
    }
}
