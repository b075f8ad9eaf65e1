//! `deploy --host` and `bench --host`, against the dropbear that `handheld.sh` starts on loopback.

use std::io::{self, Read};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use tempfile::{TempDir, tempdir};

use crate::tool::*;

const LOOPBACK: &str = "127.0.0.1";

struct Handheld {
    folder: TempDir,
    port: u16,
    namespaces: Child,
}

impl Handheld {
    fn start() -> Self {
        let folder = tempdir().unwrap();
        let port = TcpListener::bind((LOOPBACK, 0)).unwrap().local_addr().unwrap().port();
        let mut unshare = Command::new("unshare");
        unshare.args(["--mount", "--pid", "--mount-proc", "--kill-child"]);
        unshare.arg(format!("{CHECKOUT}/tests/handheld/handheld.sh")).arg(folder.path());
        let namespaces = unshare.arg(port.to_string()).stdin(Stdio::null()).spawn().unwrap();
        let handheld = Self { folder, port, namespaces };
        wait_until(|| handheld.here("pid").exists());
        handheld
    }

    fn here(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A path as the handheld sees it.
    fn there(&self, path: &str) -> PathBuf {
        format!("/proc/{}/root{path}", self.namespaces.id()).into()
    }

    fn through(&self, port: u16, arguments: &[&str]) -> Command {
        let mut command = tool(&self.folder, arguments);
        command.arg(format!("--host=od@{LOOPBACK}")).arg(format!("--port={port}"));
        command.arg("--identity").arg(self.here("key")).stdin(Stdio::null());
        let known_hosts = format!("UserKnownHostsFile={}", self.here("known").display());
        for option in
            [&known_hosts, "StrictHostKeyChecking=no", "BatchMode=yes", "IdentityAgent=none"]
        {
            command.args(["--ssh-option", option]);
        }
        command
    }

    fn tool(&self, arguments: &[&str]) -> Command {
        self.through(self.port, arguments)
    }

    /// A port that leads to the handheld until `bytes` have been sent to it.
    fn cable_cut_after(&self, bytes: u64) -> u16 {
        let (listener, port) = (TcpListener::bind((LOOPBACK, 0)).unwrap(), self.port);
        let near_port = listener.local_addr().unwrap().port();
        thread::spawn(move || {
            let (near, far) =
                (listener.accept().unwrap().0, TcpStream::connect((LOOPBACK, port)).unwrap());
            thread::scope(|scope| {
                scope.spawn(|| io::copy(&mut &far, &mut &near));
                io::copy(&mut (&near).take(bytes), &mut &far).unwrap();
                far.shutdown(Shutdown::Both).unwrap();
            });
        });
        near_port
    }

    fn assert_only_old_package(&self) {
        wait_until(|| names_in(self.there("/media/data/apps")) == ["game.opk"]);
        assert_eq!(fs::read(self.there("/media/data/apps/game.opk")).unwrap(), b"old");
    }
}

impl Drop for Handheld {
    fn drop(&mut self) {
        self.namespaces.kill().and_then(|()| self.namespaces.wait()).unwrap();
    }
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let pause = || thread::sleep(Duration::from_millis(50));
    assert!(std::iter::repeat_with(pause).take(600).any(|()| condition()));
}

#[test]
#[ignore = "needs root, dropbear and BusyBox"]
fn names_with_spaces_and_quotes_arrive_as_they_are() {
    let handheld = Handheld::start();
    let (name, card) = (format!("{AWKWARD}.opk"), format!("/media/data/{AWKWARD}"));
    let package = write_package(handheld.here(&name), "rs90", 500_000);
    fs::create_dir(handheld.there(&card)).unwrap();
    handheld.tool(&["deploy", &format!("./{name}"), "--to", &card]).succeeds();
    let apps = handheld.there(&card).join("apps");
    assert_eq!(names_in(&apps), [&*name]);
    assert!(fs::read(apps.join(name)).unwrap() == package);
    assert_eq!(names_in(handheld.here("home")), [".ssh"]);
}

#[test]
#[ignore = "needs root, dropbear and BusyBox"]
fn a_cut_cable_leaves_the_old_package_and_the_next_try_works() {
    let handheld = Handheld::start();
    write(handheld.there("/media/data/apps/game.opk"), "old");
    let package = write_package(handheld.here("game.opk"), "rs90", 3_000_000);
    for bytes in [100_000, 1_500_000, 2_990_000] {
        let port = handheld.cable_cut_after(bytes);
        handheld.through(port, &["deploy", "game.opk"]).fails_with("still works");
        handheld.assert_only_old_package();
    }
    handheld.tool(&["deploy", "game.opk"]).succeeds();
    assert!(fs::read(handheld.there("/media/data/apps/game.opk")).unwrap() == package);
}

#[test]
#[ignore = "needs root, dropbear and BusyBox"]
fn a_full_card_a_locked_card_and_another_device_are_refused() {
    let handheld = Handheld::start();
    write(handheld.there("/media/data/apps/game.opk"), "old");
    write_package(handheld.here("game.opk"), "rs90", 5_000_000);
    handheld
        .tool(&["deploy", "game.opk"])
        .fails_with("has 4092 KiB free, and the package needs 4884");
    handheld.tool(&["deploy", "game.opk", "--to=/media/locked"]).fails_with("read-only");
    handheld
        .tool(&["deploy", "game.opk", "--to=/media/absent"])
        .fails_with("one of: /media/data /media/locked");

    // The card fills up after the check.
    fs::remove_file(handheld.here("bin/df")).unwrap();
    write_script(handheld.here("bin/df"), "printf 'title\\ncard 9999 0 9999 0%% /media/data\\n'");
    handheld.tool(&["deploy", "game.opk"]).fails_with("is the card full?");

    write_package(handheld.here("game.opk"), "lepus", 10);
    handheld.tool(&["deploy", "game.opk", "--device=lepus"]).fails_with("this device takes rs90");
    handheld.assert_only_old_package();
}

#[test]
#[ignore = "needs root, dropbear and BusyBox"]
fn a_refused_login_points_to_the_password_entry() {
    let handheld = Handheld::start();
    write_package(handheld.here("game.opk"), "rs90", 10);
    fs::remove_file(handheld.here("home/.ssh/authorized_keys")).unwrap();
    handheld.tool(&["deploy", "game.opk"]).fails_with("until Password has been run");
}

/// The game is told to use a back end that it lacks, so it drops back to the menu at once.
#[test]
#[ignore = "needs root, dropbear, BusyBox and the MIPS toolchain"]
fn run_closes_the_menu_and_shows_the_log_that_stays_on_the_device() {
    let handheld = Handheld::start();
    let mut deploy = handheld.tool(&["deploy", "--run", "--example=first_game"]);
    let streamed = deploy.current_dir(CHECKOUT).succeeds();
    let log = fs::read_to_string(handheld.here("home/.local/share/square/log.txt")).unwrap();
    assert!(
        log.contains("no display") && streamed.contains(log.lines().last().unwrap()),
        "{streamed}"
    );
    assert!(handheld.here("menu-closed").exists());
}

#[test]
#[ignore = "needs root, dropbear, BusyBox and the MIPS toolchain"]
fn bench_sends_the_player_and_the_scene_and_times_them_there() {
    let handheld = Handheld::start();
    let scene = write_scene(handheld.folder.path());
    let qemu = which::which("qemu-mipsel").unwrap();
    let runner = format!("--runner={} -cpu 4Kc", qemu.display());
    let mut bench =
        handheld.tool(&["bench", scene.to_str().unwrap(), &runner, "--runs=2", "--json"]);
    let report = bench.current_dir(CHECKOUT).arg("--backend=headless-rgb565").json();
    assert_eq!([&report["device"], &report["backend"]], ["rg99", "headless-rgb565"]);
    assert_eq!([&report["runs"], &report["frames"]], [2, 20]);
    assert!(report["figures"]["present_median_us"]["min"].as_f64() > Some(0.0));
}

#[test]
#[ignore = "needs root, dropbear, BusyBox and the MIPS toolchain"]
fn bench_calibrates_there() {
    let handheld = Handheld::start();
    let runner = format!("--runner={} -cpu 4Kc", which::which("qemu-mipsel").unwrap().display());
    let mut bench = handheld.tool(&["bench", "--calibrate", &runner]);
    bench.env("CARGO_TARGET_DIR", shared_target_folder());
    bench.env("XDG_CACHE_HOME", shared_target_folder().join("cycles/cache"));
    let file = bench.args(["--", "--no-display"]).succeeds();
    assert!(file.starts_with("pocketblit-calibration 1\n"), "{file}");
    assert_eq!(file.lines().filter(|line| !line.starts_with('#')).count(), 12, "{file}");
}
