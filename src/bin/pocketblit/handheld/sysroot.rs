//! Linking with a firmware's own SDL2, and so with its C library.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use object::LittleEndian as Le;
use object::elf::{EM_ARM, EM_MIPS, FileHeader32};
use object::read::elf::FileHeader;
use serde_json::{Value, json};

use super::catalog::{Cpu, Instructions};
use super::{executable, files};

/// The name of a C library's dynamic loader, and what Rust calls that library.
const LOADERS: [(&str, &str); 7] = [
    ("ld-uClibc.so.0", "uclibc"),
    ("ld-musl-mipsel.so.1", "musl"),
    ("ld-musl-mipsel-sf.so.1", "musl"),
    ("ld-musl-armhf.so.1", "musl"),
    ("ld-musl-arm.so.1", "musl"),
    ("ld.so.1", "gnu"),
    ("ld-linux-armhf.so.3", "gnu"),
];

/// Writes, beside the device's static `spec`, one that links dynamically with the libraries under
/// `sysroot`, and returns its path.
pub fn adapt_spec(spec: &Path, sysroot: &Path, cpu: Cpu) -> Result<PathBuf> {
    let attempt = || -> Result<PathBuf> {
        let mut fields: Value = serde_json::from_slice(&std::fs::read(spec)?)?;
        let libc = Libraries::list(sysroot)?.adapt(&mut fields, cpu)?;
        let name = spec.file_stem().unwrap_or_default().to_string_lossy();
        let path =
            spec.with_file_name(format!("{}{libc}-sdl2.json", name.trim_end_matches("musl")));
        files::update(&path, &serde_json::to_vec_pretty(&fields)?)?;
        Ok(path)
    };
    attempt().with_context(|| format!("cannot use the sysroot {}", sysroot.display()))
}

struct Libraries {
    root: PathBuf,
    files: Vec<PathBuf>,
}

impl Libraries {
    fn list(root: &Path) -> Result<Self> {
        let root = root.canonicalize()?;
        // Debian keeps libgcc three folders down.
        let walks = ["lib", "usr/lib"].map(|folder| walkdir::WalkDir::new(root.join(folder)));
        let entries = walks.into_iter().flat_map(|walk| walk.max_depth(4).sort_by_file_name());
        Ok(Self { files: entries.flatten().map(walkdir::DirEntry::into_path).collect(), root })
    }

    fn find(&self, name: &str) -> Result<&Path> {
        let found = self.files.iter().find(|path| path.ends_with(name));
        found.map(PathBuf::as_path).with_context(|| {
            format!("lib/ and usr/lib/ hold no {name}; name the sysroot of an SDK that has SDL2")
        })
    }

    fn adapt(&self, spec: &mut Value, cpu: Cpu) -> Result<&'static str> {
        let sdl = self.find("libSDL2.so")?;
        check_cpu(sdl, cpu.instructions).with_context(|| sdl.display().to_string())?;
        let Some(&(loader, libc)) = LOADERS.iter().find(|(name, _)| self.find(name).is_ok()) else {
            bail!("it holds no dynamic loader of uClibc, musl or glibc");
        };
        let text = |name| self.find(name).map(|path| path.display().to_string());
        let mut before = vec![
            format!("--sysroot={}", self.root.display()),
            format!("--dynamic-linker=/lib/{loader}"),
            text("crt1.o")?,
            text("crti.o")?,
        ];
        for library in ["libSDL2.so", "libc.so", "libgcc_s.so", "libgcc_s.so.1"] {
            before.push(format!("-L{}", self.find(library)?.with_file_name("").display()));
        }
        // Shared libraries on MIPS are called through a table of addresses.
        let features = spec["features"].as_str().unwrap_or_default().replace(",+noabicalls", "");
        spec["features"] = features.into();
        spec["relocation-model"] = "pic".into();
        spec["env"] = libc.into();
        spec["crt-static-default"] = false.into();
        // Zig would bring a C library of its own.
        spec["linker"] = "rust-lld".into();
        spec["linker-flavor"] = "gnu-lld".into();
        spec["pre-link-args"] = json!({ "gnu-lld": before });
        let mut after = vec![text("crtn.o")?];
        // GCC's start-up files for MIPS ask for this, because old kernels emulate floats on the stack.
        after.extend((spec["arch"] == "mips").then(|| "-zexecstack".into()));
        spec["post-link-args"] = json!({ "gnu-lld": after });
        Ok(libc)
    }
}

/// The linker mixes MIPS32r1 and r2 without a word, and the program would die on the device.
fn check_cpu(library: &Path, instructions: Instructions) -> Result<()> {
    let bytes = std::fs::read(library)?;
    let machine = if matches!(instructions, Instructions::Arm { .. }) { EM_ARM } else { EM_MIPS };
    let header = FileHeader32::<Le>::parse(&*bytes).ok();
    let header = header.filter(|header| header.e_machine(Le) == machine);
    let header = header.context("it is built for another kind of CPU")?;
    if let Instructions::Mips { release, .. } = instructions
        && let Some(newer) = executable::newer_mips(header, release)
    {
        bail!("it is built for {newer}, and this device's CPU is {instructions}");
    }
    Ok(())
}
