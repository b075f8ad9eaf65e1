//! A kernel like the RG99's, with its display's driver, built from Debian's source.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::cmd;

use crate::job::{Job, refuse};

const OURS: &str = "tests/kernel/ingenic";
const SOURCE: &str = "linux-source-6.1";
/// Each file that goes into the kernel's tree, its place, and the line that another file gains for it.
const ADDITIONS: [(&str, &str, &str, &str); 2] = [
    ("stand-in.c", "drivers/gpu/drm/ingenic", "Makefile", "obj-y += stand-in.o\n"),
    ("board.dtsi", "arch/mips/boot/dts/mti", "malta.dts", "#include \"board.dtsi\"\n"),
];

/// Malta times its CPU by polling a clock chip, which takes minutes on a busy host or under `-icount`.
const TIMING: [&str; 3] = [
    "arch/mips/mti-malta/malta-time.c",
    "\testimate_frequencies();",
    "\tmips_hpt_frequency = 166666667;",
];

/// Makes the folder `guest` in the check's own. The kernel's tree is kept, so it is built once.
pub fn prepare(job: &Job) -> Result<PathBuf> {
    job.need(&format!("qemu-system-mips cpio {SOURCE} gcc-mipsel-linux-gnu make flex bison bc"))?;
    let (sh, kept) = (&job.sh, job.sh.create_dir("target/kernel-ingenic")?);
    let (guest, ours) = (job.scratch.join("guest"), crate::root().join(OURS));
    let root = sh.create_dir(guest.join("root"))?;
    sh.copy_file(build(job, &kept.join("linux"), &ours)?, guest.join("vmlinuz"))?;
    if !kept.join("all/usr/lib/klibc/bin/sh").exists() {
        let (own, _in_kept) = (super::own_apt(job, &kept)?, sh.push_dir(&kept));
        cmd!(sh, "apt-get {own...} download -qq klibc-utils libklibc").run()?;
        super::extract_packages(job, &kept)?;
    }
    cmd!(sh, "cp -r {kept}/all/lib {kept}/all/usr/lib/klibc/bin {ours}/init {root}").run()?;
    Ok(guest)
}

fn build(job: &Job, tree: &Path, ours: &Path) -> Result<PathBuf> {
    let sh = &job.sh;
    if !tree.exists() {
        let draft = sh.create_dir(tree.with_extension("new"))?;
        cmd!(sh, "tar -xf /usr/src/{SOURCE}.tar.xz --strip-components=1 -C {draft}").run()?;
        fs::rename(draft, tree)?;
    }
    let _in_tree = sh.push_dir(tree);
    for (name, place, list, line) in ADDITIONS {
        cmd!(sh, "cp -p {ours}/{name} {place}").run()?;
        let (list, text) =
            (Path::new(place).join(list), sh.read_file(Path::new(place).join(list))?);
        if !text.ends_with(line) {
            sh.write_file(list, text + line)?;
        }
    }
    let [file, polled, fixed] = TIMING;
    let text = sh.read_file(file)?;
    if text.contains(polled) {
        sh.write_file(file, text.replace(polled, fixed))?;
    }
    let jobs = std::thread::available_parallelism()?.to_string();
    let make = || cmd!(sh, "make -s -j{jobs} ARCH=mips CROSS_COMPILE=mipsel-linux-gnu-");
    let wanted = sh.read_file(ours.join("config"))?;
    let lacking = || {
        let config = sh.read_file(".config").unwrap_or_default();
        let settings = wanted.lines().filter(|line| line.contains("CONFIG_"));
        settings.filter(|&line| !config.lines().any(|set| set == line)).collect::<Vec<_>>()
    };
    if !lacking().is_empty() {
        make().arg("tinyconfig").run()?;
        sh.write_file(".config", sh.read_file(".config")? + &wanted)?;
        make().arg("olddefconfig").run()?;
        refuse("the kernel's configuration did not take", lacking())?;
    }
    make().arg("vmlinux").run()?;
    Ok(tree.join("vmlinux"))
}
