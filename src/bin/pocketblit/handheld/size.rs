//! `pocketblit size`

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol};
use serde::{Deserialize, Serialize};

use super::executable::{self, Executable};
use super::project::Purpose;
use super::report::{self, Report, print_line, print_table};
use super::{build, embedded};

/// How many of the symbols of a program that is not a crate are listed.
const LARGEST: usize = 20;

/// Show where the bytes of the program for a device go
#[derive(clap::Args)]
#[group(id = "size")]
pub struct Args {
    #[command(flatten)]
    build: build::Args,
    #[command(flatten)]
    prebuilt: executable::Choice,
    /// Fail if the stripped program is larger: bytes, or such as 200KiB
    #[arg(long, value_name = "SIZE")]
    budget: Option<Budget>,
    /// Print a report, to save for --against
    #[arg(long)]
    json: bool,
    /// Show the change since a saved report
    #[arg(long, value_name = "REPORT", conflicts_with = "json")]
    against: Option<PathBuf>,
}

/// A number of bytes.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "serde_json::Value")]
pub struct Budget(u64);

/// Sections add up to `bytes`, and so do crates.
#[derive(Serialize, Deserialize)]
struct Sizes {
    program: String,
    device: String,
    bytes: u64,
    sections: Parts,
    crates: Parts,
    /// The files that a crate embeds.
    #[serde(default)]
    assets: Parts,
    /// The largest functions and tables of any other program.
    #[serde(default)]
    symbols: Parts,
}

type Parts = BTreeMap<String, u64>;

pub fn run(args: Args) -> Result<()> {
    let before: Option<Sizes> = args.against.as_deref().map(report::load).transpose()?;
    let (sizes, usual_budget) = measure(&args)?;
    let bytes = sizes.bytes;
    let printed = match before {
        Some(before) => report::print_change(&before, &sizes),
        None if args.json => report::print_json(&sizes),
        None => sizes.print(),
    };
    if let Some(Budget(budget)) = args.budget.or(usual_budget) {
        let (program, excess) = (sizes.program, bytes.saturating_sub(budget));
        ensure!(excess == 0, "{program} has {bytes} bytes, {excess} over its budget of {budget}");
    }
    printed
}

fn measure(args: &Args) -> Result<(Sizes, Option<Budget>)> {
    let device = args.build.device()?;
    if let Some(path) = &args.prebuilt.program {
        let Executable { name, linked, stripped } = Executable::load(path, device)?;
        let mut sizes = Sizes::of(name, device.name, &linked, &stripped)?;
        let all = by_symbol(&linked, |name| format!("{:#}", rustc_demangle::demangle(name)))?;
        sizes.symbols = largest_first(&all).take(LARGEST).map(|(it, n)| (it.into(), n)).collect();
        return Ok((sizes, None));
    }
    let built = args.build.build_here(Purpose::Build)?;
    let assets = embedded::list(&built);
    let sizes = Sizes::of(built.program.name, device.name, &built.linked, &built.stripped)?;
    Ok((Sizes { assets, ..sizes }, built.program.settings.size_budget))
}

fn sections(executable: &[u8]) -> Result<Parts> {
    let mut parts = Parts::new();
    for section in object::File::parse(executable)?.sections() {
        if let Some((_, size @ 1..)) = section.file_range() {
            *parts.entry(section.name()?.into()).or_default() += size;
        }
    }
    Ok(parts)
}

/// Adds up the symbols that have the same `group`. Inlined code counts for its caller.
fn by_symbol(executable: &[u8], group: fn(&str) -> String) -> Result<Parts> {
    let file = object::File::parse(executable)?;
    let stored = |index| file.section_by_index(index).is_ok_and(|it| it.file_range().is_some());
    let symbols =
        file.symbols().filter(|it| it.size() > 0 && it.section_index().is_some_and(stored));
    // The compiler names some constants, but not after their crate.
    let symbols = symbols.filter(|it| it.name().is_ok_and(|name| !name.starts_with(['$', '.'])));
    // Functions that compile to the same code share an address.
    let by_address: BTreeMap<_, _> = symbols.map(|symbol| (symbol.address(), symbol)).collect();
    let mut parts = Parts::new();
    for symbol in by_address.values() {
        *parts.entry(group(symbol.name()?)).or_default() += symbol.size();
    }
    Ok(parts)
}

/// The first segment of the first path: in `<&[T] as core::fmt::Debug>::fmt`, that is `core`.
fn crate_of(symbol: &str) -> String {
    if symbol.starts_with("pocketblit_") {
        return "pocketblit".into();
    }
    let Ok(name) = rustc_demangle::try_demangle(symbol) else { return "(C and builtins)".into() };
    let name = format!("{name:#}");
    let in_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut heads = name.split("::").filter_map(|before| before.rsplit(|c| !in_name(c)).next());
    // Only `core` can add methods to a primitive type, as in `<[T]>::len`.
    heads.next().filter(|head| !head.is_empty()).unwrap_or("core").into()
}

impl Sizes {
    fn of(program: String, device: &str, linked: &[u8], stripped: &[u8]) -> Result<Self> {
        let bytes = stripped.len() as u64;
        let with_rest = |mut parts: Parts, rest: &str| {
            parts.insert(rest.into(), bytes.saturating_sub(parts.values().sum()));
            parts
        };
        Ok(Self {
            program,
            device: device.into(),
            bytes,
            sections: with_rest(sections(stripped)?, "(headers and padding)"),
            crates: with_rest(by_symbol(linked, crate_of)?, "(strings, tables and headers)"),
            assets: Parts::new(),
            symbols: Parts::new(),
        })
    }

    fn tables(&self) -> impl Iterator<Item = (&str, &Parts)> {
        let all = [
            ("Section", &self.sections),
            ("Crate", &self.crates),
            ("Asset", &self.assets),
            ("Symbol", &self.symbols),
        ];
        all.into_iter().filter(|(_, parts)| !parts.is_empty())
    }

    fn print(&self) -> Result<()> {
        print_line(&format!("{} for {}: {} bytes", self.program, self.device, self.bytes))?;
        for (title, parts) in self.tables() {
            let rows = largest_first(parts).map(|(name, bytes)| {
                let share = 100.0 * bytes as f64 / self.bytes as f64;
                [name.into(), bytes.to_string(), format!("{share:.1}%")]
            });
            print_line("")?;
            print_table([title, "Bytes", "Share"], rows)?;
        }
        Ok(())
    }
}

fn largest_first(parts: &Parts) -> impl Iterator<Item = (&str, u64)> {
    let mut parts: Vec<_> = parts.iter().map(|(name, &bytes)| (name.as_str(), bytes)).collect();
    parts.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
    parts.into_iter()
}

impl Report for Sizes {
    const COMMAND: &str = "size";

    fn figures(&self) -> Vec<(String, f64)> {
        let mut figures = vec![("total bytes".into(), self.bytes as f64)];
        for (title, parts) in self.tables() {
            let kind = title.to_lowercase();
            figures
                .extend(largest_first(parts).map(|(name, n)| (format!("{kind} {name}"), n as f64)));
        }
        figures
    }
}

impl FromStr for Budget {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let unit = match &*unit.trim().to_lowercase() {
            "" | "b" => Some(1.0),
            "k" | "kib" => Some(1024.0),
            "m" | "mib" => Some(1024.0 * 1024.0),
            _ => None,
        };
        let number = number.trim().parse::<f64>().ok().filter(|&number| number >= 0.0);
        let bytes = number.zip(unit).map(|(number, unit)| Self((number * unit) as u64));
        bytes.with_context(|| format!("`{text}` is not a size, as 204800, 200KiB and 1.5MiB are"))
    }
}

impl TryFrom<serde_json::Value> for Budget {
    type Error = anyhow::Error;

    fn try_from(value: serde_json::Value) -> Result<Self> {
        value.as_str().unwrap_or(&value.to_string()).parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_belong_to_their_crates() {
        assert_eq!(crate_of("_ZN10pocketblit4draw4fill17h0123456789abcdefE"), "pocketblit");
        assert_eq!(crate_of("_ZN42_$LT$$RF$T$u20$as$u20$core..fmt..Debug$GT$3fmtE"), "core");
        assert_eq!(crate_of("_RNvNtCs1234_3std2rt5start"), "std");
        assert_eq!(crate_of("pocketblit_copy_rows"), "pocketblit");
        assert_eq!(crate_of("memcpy"), "(C and builtins)");
    }

    #[test]
    fn budgets_take_units() {
        let bytes = |text: &str| text.parse().ok().map(|Budget(bytes)| bytes);
        assert_eq!(
            ["1000", "200KiB", "200 k", "1.5MiB"].map(bytes),
            [1000, 204_800, 204_800, 1_572_864].map(Some)
        );
        assert_eq!(["", "-1", "big", "3 feet"].map(bytes), [None; 4]);
    }
}
