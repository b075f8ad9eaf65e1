//! Debian's MIPS kernel, and a file system for it, which the tests boot in QEMU.

pub mod ingenic;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::cmd;

use crate::job::{Job, files_in};

const KERNEL: &str = "linux-image-4kc-malta";
const MODULES: &str = "bochs evdev loop squashfs virtio_pci virtio_blk vfat nls_cp437 nls_ascii snd_ens1370 snd_pcm_oss";

/// Makes the folder `guest` in the check's own, with `vmlinuz` and a `root` that starts `init`.
pub fn prepare(job: &Job, init: &str) -> Result<PathBuf> {
    job.need("qemu-system-mips cpio kmod make")?;
    let (sh, fetched) = (&job.sh, crate::root().join("target/kernel-test"));
    let lock = File::create(fetched.with_extension("lock"))?;
    lock.lock()?;
    if sh.read_file(fetched.join("modules")).ok().as_deref() != Some(MODULES) {
        fetch(job, &fetched)?;
    }
    let guest = job.scratch.join("guest");
    let root = sh.create_dir(guest.join("root"))?;
    cmd!(sh, "cp -r {fetched}/root/bin {fetched}/root/lib {root}").run()?;
    sh.copy_file(fetched.join("vmlinuz"), &guest)?;
    sh.copy_file(init, root.join("init"))?;
    Ok(guest)
}

/// Packs the guest's `root` as its `initrd`.
pub fn pack(job: &Job, guest: &Path) -> Result<()> {
    let sh = &job.sh;
    let _in_root = sh.push_dir(guest.join("root"));
    let names = cmd!(sh, "find .").read()?;
    Ok(cmd!(sh, "cpio --quiet -o -H newc -R 0:0 -O ../initrd").stdin(names + "\n").run()?)
}

/// The options of an apt for mipsel that keeps its lists in `folder`, so that the system's stay as
/// they are. It needs sources that carry mipsel, as Debian 12's do.
fn own_apt(job: &Job, folder: &Path) -> Result<Vec<String>> {
    let sh = &job.sh;
    for part in ["apt/lists/partial", "apt/archives/partial"] {
        sh.create_dir(folder.join(part))?;
    }
    let settings = [
        format!("Dir::State::Lists={}/apt/lists", folder.display()),
        format!("Dir::Cache={}/apt", folder.display()),
        format!("APT::Sandbox::User={}", cmd!(sh, "id -un").read()?),
        "Dir::State::status=/dev/null".into(),
        "APT::Architecture=mipsel".into(),
        "APT::Architectures=mipsel".into(),
        "Acquire::Languages=none".into(),
    ];
    let own: Vec<_> = settings.into_iter().flat_map(|setting| ["-o".into(), setting]).collect();
    cmd!(sh, "apt-get").args(&own).args(["update", "-qq"]).run()?;
    Ok(own)
}

/// Unpacks the packages that lie in `folder` into its `all`.
fn extract_packages(job: &Job, folder: &Path) -> Result<()> {
    for package in files_in(folder, "deb")? {
        cmd!(job.sh, "dpkg-deb --extract {package} {folder}/all").run()?;
        job.sh.remove_path(package)?;
    }
    Ok(())
}

fn fetch(job: &Job, folder: &Path) -> Result<()> {
    let sh = &job.sh;
    sh.remove_path(folder)?;
    sh.create_dir(folder.join("root/bin"))?;
    let _in_folder = sh.push_dir(folder);
    let _with_sbin = sh.push_env("PATH", sh.var("PATH")? + ":/sbin");
    let own = &own_apt(job, folder)?;
    let depends = cmd!(sh, "apt-cache {own...} depends {KERNEL}").ignore_status().read()?;
    let version =
        depends.lines().find_map(|line| line.trim().strip_prefix("Depends: linux-image-"));
    let version =
        version.with_context(|| format!("the apt sources have no {KERNEL} for mipsel"))?;
    cmd!(sh, "apt-get {own...} download -qq busybox-static linux-image-{version}").run()?;
    extract_packages(job, folder)?;

    cmd!(sh, "depmod --basedir all {version}").run()?;
    let modprobe = cmd!(sh, "modprobe --dirname all --set-version {version} --config /dev/null");
    let needed = modprobe.args(["--show-depends", "--all"]).args(MODULES.split(' ')).read()?;
    let paths = needed.split_whitespace().filter_map(|word| word.split_once("all/lib/modules/"));
    for path in paths.map(|(_, path)| path).collect::<BTreeSet<_>>() {
        let bytes = sh.read_binary_file(format!("all/lib/modules/{path}"))?;
        sh.write_file(format!("root/lib/modules/{path}"), bytes)?;
    }
    sh.copy_file("all/bin/busybox", "root/bin")?;
    cmd!(sh, "mv all/boot/vmlinuz-{version} vmlinuz").run()?;
    // Last, because it shows that the rest is there.
    sh.write_file("modules", MODULES)?;
    Ok(["all", "apt"].into_iter().try_for_each(|part| sh.remove_path(part))?)
}
