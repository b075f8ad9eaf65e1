//! A MIPS Malta board in QEMU, driven through its serial port, keyboard and screen.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use pocketblit::Rgb;
use serde_json::{Value, json};

use crate::programs::{Picture, Running, eventually};

/// Dropping it cuts the power.
pub struct Machine {
    qemu: Running,
    monitor: BufReader<UnixStream>,
    folder: PathBuf,
    /// How much of the serial port's output has been read.
    seen: usize,
    /// Reads the screen. A display that QEMU does not know needs its own way.
    pub camera: fn(&mut Self) -> Picture,
}

impl Machine {
    /// Boots `guest/vmlinuz` with `guest/initrd`, the disk `folder/card` and this display.
    pub fn boot(guest: &Path, folder: &Path, display: &str, kernel_options: &str) -> Self {
        Self::boot_with(guest, folder, display, kernel_options, &[])
    }

    /// The same, with `more` arguments for QEMU.
    pub fn boot_with(
        guest: &Path,
        folder: &Path,
        display: &str,
        kernel_options: &str,
        more: &[&str],
    ) -> Self {
        let _ = std::fs::remove_file(folder.join("monitor"));
        let options = format!("console=ttyS0 quiet vt.global_cursor_default=0 {kernel_options}");
        let mut qemu = Command::new("qemu-system-mipsel");
        // Debian's kernel needs MIPS32r2. The 24Kc has that, and no FPU.
        qemu.args(["-M", "malta", "-cpu", "24Kc", "-m", "128", "-nodefaults", "-display", "none"]);
        qemu.args(["-serial", "stdio", "-qmp", "unix:monitor,server,nowait", "-device", display]);
        qemu.args(["-drive", "file=card,format=raw,if=virtio", "-append", &options]);
        qemu.arg("-kernel").arg(guest.join("vmlinuz")).arg("-initrd").arg(guest.join("initrd"));
        qemu.args(more)
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(File::create(folder.join("serial")).unwrap());
        let qemu = Running(qemu.spawn().unwrap());
        let monitor = eventually("QEMU", || UnixStream::connect(folder.join("monitor")).ok());
        let mut machine = Self {
            qemu,
            monitor: BufReader::new(monitor),
            folder: folder.into(),
            seen: 0,
            camera: Self::screen_dump,
        };
        machine.tell("qmp_capabilities", json!({}));
        machine.answer("the boot");
        machine
    }

    /// Runs a line in the guest's shell, and returns its exit code and output.
    pub fn try_run(&mut self, line: &str) -> (i32, String) {
        writeln!(self.qemu.0.stdin.as_ref().unwrap(), "{line}").unwrap();
        let (code, output) = self.answer(line);
        // A guest with no `stty` echoes.
        (code, output.strip_prefix(&format!("{line}\n")).unwrap_or(&output).into())
    }

    #[track_caller]
    pub fn run(&mut self, line: &str) -> String {
        let (code, output) = self.try_run(line);
        assert_eq!(code, 0, "{line}\n{output}");
        output
    }

    fn answer(&mut self, what: &str) -> (i32, String) {
        let (code, output, length) = eventually(what, || {
            let bytes = std::fs::read(self.folder.join("serial")).unwrap();
            let text = String::from_utf8_lossy(&bytes[self.seen..]).replace('\r', "");
            let (output, code) = text.strip_suffix('\n')?.rsplit_once("done ")?;
            Some((code.parse().ok()?, output.to_owned(), bytes.len()))
        });
        self.seen = length;
        (code, output)
    }

    /// `key` is QEMU's name for it.
    pub fn set_key(&mut self, key: &str, down: bool) {
        let event =
            json!({"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": key}}});
        self.tell("input-send-event", json!({"events": [event]}));
    }

    pub fn tap(&mut self, key: &str) {
        self.set_key(key, true);
        self.set_key(key, false);
    }

    /// Bytes of the guest's RAM, by physical address.
    pub fn memory(&mut self, address: u32, length: usize) -> Vec<u8> {
        self.tell("pmemsave", json!({"val": address, "size": length, "filename": "memory"}));
        std::fs::read(self.folder.join("memory")).unwrap()
    }

    pub fn screen(&mut self) -> Picture {
        (self.camera)(self)
    }

    fn screen_dump(&mut self) -> Picture {
        self.tell("screendump", json!({"filename": "screen.ppm"}));
        let file = std::fs::read(self.folder.join("screen.ppm")).unwrap();
        let [_, size, _, pixels] = file.splitn(4, |&c| c == b'\n').collect::<Vec<_>>()[..] else {
            panic!("the screen dump is no PPM");
        };
        let width: usize =
            str::from_utf8(size).unwrap().split(' ').next().unwrap().parse().unwrap();
        let row = |bytes: &[u8]| bytes.chunks(3).map(|p| Rgb::new(p[0], p[1], p[2])).collect();
        pixels.chunks(3 * width).map(row).collect()
    }

    fn tell(&mut self, command: &str, arguments: Value) {
        writeln!(self.monitor.get_ref(), "{}", json!({"execute": command, "arguments": arguments}))
            .unwrap();
        let mut lines = (&mut self.monitor).lines().map(Result::unwrap);
        let reply =
            lines.find(|line| line.starts_with(r#"{"return""#) || line.starts_with(r#"{"error""#));
        assert!(reply.as_ref().is_some_and(|reply| reply.starts_with(r#"{"return""#)), "{reply:?}");
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let serial = std::fs::read(self.folder.join("serial")).unwrap_or_default();
            eprintln!("The serial port said:\n{}", String::from_utf8_lossy(&serial));
        }
    }
}
