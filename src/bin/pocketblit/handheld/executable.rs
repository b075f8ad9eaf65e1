//! Programs that another compiler built, and whether a device can run them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use object::elf::{self, FileHeader32};
use object::read::elf::{ElfFile32, FileHeader, ProgramHeader};
use object::{Architecture, LittleEndian as Le, Object, ObjectSection, SectionKind};

use super::catalog::{Device, Instructions};
use super::strip;

/// The flags for MIPS16 and microMIPS, which no Ingenic CPU decodes.
const COMPRESSED_CODE: u32 = 0x0600_0000;
const ARM_HARD_FLOAT: u32 = 0x400;

#[derive(clap::Args)]
#[group(id = "prebuilt")]
pub struct Choice {
    /// A program that is already built for the device, such as one in C, instead of a crate
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["bin", "example", "features", "cross", "backend", "sysroot"])]
    pub program: Option<PathBuf>,
}

/// A program that its device can run.
pub struct Executable {
    /// One word, which a launcher file can hold.
    pub name: String,
    /// With its symbols, if it came with any.
    pub linked: Vec<u8>,
    pub stripped: Vec<u8>,
}

impl Executable {
    pub fn load(path: &Path, device: &Device) -> Result<Self> {
        let attempt = || -> Result<Self> {
            let linked = fs::read(path)?;
            check(&linked, device)?;
            let file = object::File::parse(&*linked)?;
            // `strip` and `-s` leave `.pdr`, which only a debugger reads.
            let has_extras =
                file.symbol_table().is_some() || file.section_by_name(".pdr").is_some();
            let stripped = if has_extras { strip::strip(&linked)? } else { linked.clone() };
            Ok(Self { name: name_of(path), linked, stripped })
        };
        attempt().with_context(|| path.display().to_string())
    }
}

fn name_of(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    let is_usual = ["elf", "dge"].iter().any(|usual| extension.eq_ignore_ascii_case(usual));
    let name = if is_usual { path.file_stem() } else { path.file_name() };
    let name = name.unwrap_or_default().to_string_lossy();
    // The menu hides a name that starts with a dot.
    name.trim_start_matches('.').replace(|c: char| c == ' ' || c == '%' || c.is_control(), "-")
}

/// Refuses a program that `device` would not start, or would kill for one of its instructions.
pub fn check(program: &[u8], device: &Device) -> Result<()> {
    let Device { name, cpu, .. } = device;
    let advice = format!("build it with `zig cc {}`, or the firmware's GCC", cpu.zig_flags());
    ensure!(program.starts_with(b"\x7fELF"), "it is not a Linux program (an ELF file); {advice}");
    let file = object::File::parse(program).context("the program is damaged or cut short")?;
    let wanted = match cpu.instructions {
        Instructions::Mips { .. } => Architecture::Mips,
        Instructions::Arm { .. } => Architecture::Arm,
    };
    let has = format!("{name} has a {} ({})", cpu.name, cpu.instructions);
    ensure!(file.architecture() == wanted, "it is built for {}, and {has}; {advice}", kind(&file));
    ensure!(file.is_little_endian(), "it is big-endian, and {name} is little-endian; {advice}");

    let file = ElfFile32::<Le>::parse(program)?;
    let is_linked = [elf::ET_EXEC, elf::ET_DYN].contains(&file.elf_header().e_type(Le));
    let is_library = file.elf_header().e_type(Le) == elf::ET_DYN && !is_position_independent(&file);
    ensure!(is_linked && !is_library, "it is an object file or a library, not a linked program");
    let is_whole = file.elf_program_headers().iter().all(|part| part.data(Le, program).is_ok());
    ensure!(is_whole, "the program is cut short");

    let (release, has_fpu) = match cpu.instructions {
        Instructions::Mips { release, has_fpu } => (release, has_fpu),
        Instructions::Arm { has_fpu, .. } => {
            let needs_fpu = file.elf_header().e_flags(Le).0 & ARM_HARD_FLOAT != 0;
            ensure!(
                has_fpu || !needs_fpu,
                "it is built for hardware floats, and {has} with no FPU; {advice}"
            );
            return Ok(());
        }
    };
    if let Some(newer) = newer_mips(file.elf_header(), release) {
        bail!("it is built for {newer}, and {has}; {advice}");
    }
    if !has_fpu && let Some(floats) = floats(&file)? {
        bail!("{floats}. The {name} has no FPU, and its kernel would kill the program; {advice}");
    }
    Ok(())
}

/// Refuses a program for a handheld, which this computer's shell would take for a script.
pub fn check_for_host(program: &[u8]) -> Result<()> {
    let Ok(file) = object::File::parse(program) else { return Ok(()) };
    let is_foreign = match file.architecture() {
        Architecture::Mips => !cfg!(target_arch = "mips"),
        Architecture::Arm => !cfg!(any(target_arch = "arm", target_arch = "aarch64")),
        _ => false,
    };
    ensure!(
        !is_foreign,
        "it is built for {}, not for this computer: add --emulated or --host",
        kind(&file)
    );
    Ok(())
}

fn kind(file: &object::File<'_>) -> String {
    match file.architecture() {
        Architecture::X86_64 => "x86-64".into(),
        Architecture::I386 => "x86".into(),
        Architecture::Aarch64 => "64-bit ARM".into(),
        Architecture::Arm => "ARM".into(),
        Architecture::Mips => "MIPS".into(),
        Architecture::Mips64 | Architecture::Mips64_N32 => "64-bit MIPS".into(),
        other => format!("another CPU ({other:?})"),
    }
}

/// Such a program has a library's type. Only it names a loader, or has no library to load.
fn is_position_independent(file: &ElfFile32<'_, Le>) -> bool {
    let needs_nothing = || file.imports().is_ok_and(|mut imports| imports.next().is_none());
    has_loader(file) || (file.entry() != 0 && needs_nothing())
}

fn has_loader(file: &ElfFile32<'_, Le>) -> bool {
    file.elf_program_headers().iter().any(|part| part.p_type(Le) == elf::PT_INTERP)
}

/// The instruction set that the header asks for, if a CPU of this MIPS32 `release` lacks it.
pub fn newer_mips(header: &FileHeader32<Le>, release: u8) -> Option<&'static str> {
    match header.e_flags(Le).mips_arch() {
        _ if header.e_flags(Le).0 & COMPRESSED_CODE != 0 => Some("MIPS16 or microMIPS"),
        elf::EF_MIPS_ARCH_1 | elf::EF_MIPS_ARCH_2 | elf::EF_MIPS_ARCH_32 => None,
        elf::EF_MIPS_ARCH_32R2 => (release < 2).then_some("MIPS32r2"),
        elf::EF_MIPS_ARCH_32R6 => Some("MIPS32r6"),
        _ => Some("64-bit MIPS"),
    }
}

/// How the program uses the FPU, if it does. Its tags are not enough: they say "soft" in spite of
/// assembly, or of an object file that has none.
fn floats(file: &ElfFile32<'_, Le>) -> Result<Option<String>> {
    let code = code(file)?;
    let words = code.iter().flat_map(|&(start, bytes)| {
        (start..).step_by(4).zip(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes))
    });
    let mut found = words.filter(|&(_, word)| is_float(word)).map(|(address, _)| address);
    if let Some(first) = found.next() {
        let symbols = file.symbol_map();
        let function = symbols.containing(first).map(|it| format!(", in `{}`", it.name()));
        let (count, function) = (1 + found.count(), function.unwrap_or_default());
        let plural = if count == 1 { "" } else { "s" };
        return Ok(Some(format!(
            "it has {count} float instruction{plural}, from {first:#x}{function}"
        )));
    }
    let has_unseen_code = code.is_empty() || has_loader(file);
    let is_unsafe = has_unseen_code && is_tagged_hard_float(file);
    Ok(is_unsafe.then(|| "it is built for hardware floats".into()))
}

/// Each stretch of the program that holds only instructions, with its address.
fn code<'a>(file: &ElfFile32<'a, Le>) -> Result<Vec<(u64, &'a [u8])>> {
    let sections = file.sections().filter(|section| section.kind() == SectionKind::Text);
    sections.map(|section| Ok((section.address(), section.data()?))).collect()
}

fn is_tagged_hard_float(file: &ElfFile32<'_, Le>) -> bool {
    const FP_ABI: usize = 7;
    const ANY: u8 = 0;
    const SOFT: u8 = 3;
    let tags = file.elf_program_headers().iter().find(|it| it.p_type(Le) == elf::PT_MIPS_ABIFLAGS);
    let floats = tags.and_then(|tags| tags.data(Le, file.data()).ok()?.get(FP_ABI));
    floats.is_some_and(|floats| ![ANY, SOFT].contains(floats))
}

fn is_float(instruction: u32) -> bool {
    match instruction >> 26 {
        // COP1, COP1X, lwc1, ldc1, swc1, sdc1.
        0x11 | 0x13 | 0x31 | 0x35 | 0x39 | 0x3d => true,
        // movf and movt read the FPU's flags.
        0 => instruction & 0x0002_07ff == 1,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_suit_a_launcher() {
        let names = ["out/doom", "Doom.ELF", "my game 100%.dge", "game-1.2", ".hidden"];
        let expected = ["doom", "Doom", "my-game-100-", "game-1.2", "hidden"];
        assert_eq!(names.map(|name| name_of(Path::new(name))), expected);
    }

    #[test]
    fn float_instructions_are_told_from_the_rest() {
        // add.s, mfc1, lwc1, sdc1, movt
        assert!(
            [0x460e_6000, 0x4402_0000, 0xc480_0000, 0xf7b4_0010, 0x0081_1001].map(is_float)
                == [true; 5]
        );
        // nop, lw, ll, pref, mul, rdhwr
        assert!(
            [0, 0x8c82_0000, 0xc082_0000, 0xcc80_0000, 0x7085_1002, 0x7c03_e83b].map(is_float)
                == [false; 6]
        );
    }
}
