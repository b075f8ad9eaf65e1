//! Leaving a static library with no global name but the interface's.
//!
//! As rustc writes it, it also exports the compiler's own routines, which would take the place of
//! those of a C library, and clash with those of any other library in Rust.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use object::elf::{EF_MIPS_CPIC, EM_MIPS, FileHeader32};
use object::{LittleEndian as Le, Object, ObjectSymbol, pod};

use crate::handheld::{carried, tools};

/// Joins what `archive` needs of itself into one object, in an archive of its own. `root` is the
/// crate that it came from, and `zig` the script that reaches Zig, if it is for a device.
pub fn seal(archive: &Path, root: &Path, zig: Option<&Path>, is_pic: bool) -> Result<Vec<u8>> {
    let scratch = tempfile::tempdir_in(root)?;
    let (object, sealed) = (scratch.path().join("pocketblit.o"), scratch.path().join("sealed.a"));

    // Nothing reads these, and `.pdr` names every function, used or not.
    let (mut trim, trimmed) =
        (tools::of_rustc(root, "rust-objcopy")?, scratch.path().join("trimmed.a"));
    trim.args(["--remove-section=.llvmbc", "--remove-section=.llvmcmd", "--remove-section=*.pdr"]);
    tools::run(trim.arg("--strip-debug").arg(archive).arg(&trimmed))?;

    let mut link = tools::of_rustc(root, "rust-lld")?;
    link.args(["-flavor", "gnu", "--relocatable", "--gc-sections", "--force-group-allocation"]);
    // Each function keeps its section, so that a program's linker can drop the unused ones.
    link.arg("--unique").args(functions().map(|name| format!("--undefined={name}")));
    tools::run(link.arg(trimmed).arg("-o").arg(&object))?;

    let mut hide = tools::of_rustc(root, "rust-objcopy")?;
    if is_pic {
        hide.args(renamings(&fs::read(&object)?)?);
    } else {
        hide.args(["--wildcard", "--keep-global-symbol=pb_*"]);
    }
    tools::run(hide.arg(&object))?;
    mark_as_abicalls(&object).with_context(|| object.display().to_string())?;

    let mut pack = zig.map_or_else(|| tools::AR.require(), |zig| Ok(Command::new(zig)))?;
    tools::run(pack.args(zig.map(|_| "--zig=ar")).arg("rcsD").arg(&sealed).arg(&object))?;
    Ok(fs::read(sealed)?)
}

/// The names of the functions that the header declares.
fn functions() -> impl Iterator<Item = &'static str> {
    let lines = carried::text("packaging/sdk/pocketblit.h").lines();
    let heads = lines.filter_map(|line| line.split("//").next()?.split_once('('));
    heads.filter_map(|(head, _)| head.rsplit([' ', '*']).next()).filter(|it| it.starts_with("pb_"))
}

/// In MIPS's PIC, a relocation means something else once its symbol is local. So these stay global,
/// under our prefix.
fn renamings(object: &[u8]) -> Result<Vec<String>> {
    let file = object::File::parse(object)?;
    let defined = file.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined());
    let names = defined.flat_map(|symbol| symbol.name()).filter(|name| !name.starts_with("pb_"));
    let options = |name| {
        [
            format!("--set-symbol-visibility={name}=hidden"),
            format!("--redefine-sym={name}=pb_inner_{name}"),
        ]
    };
    Ok(names.flat_map(options).collect())
}

/// The code calls pointers through `$25` and needs no `$gp`, as GCC's does with `-mabicalls -mplt`.
/// Without the mark, linkers warn of mixing it with a C library.
fn mark_as_abicalls(object: &Path) -> Result<()> {
    let mut bytes = fs::read(object)?;
    if let Ok((header, _)) = pod::from_bytes_mut::<FileHeader32<Le>>(&mut bytes)
        && header.e_machine.get(Le) == EM_MIPS
    {
        header.e_flags.set(Le, header.e_flags.get(Le) | EF_MIPS_CPIC);
    }
    Ok(fs::write(object, bytes)?)
}
