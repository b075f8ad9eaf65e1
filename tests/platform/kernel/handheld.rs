//! What a player does with the emulated machine, and sees on it.

use pocketblit::{Point, Rgb};

use super::machine::Machine;
use crate::programs::{Picture, enlarged, eventually};

/// The RG99 has about this much free. The limit is stricter: it is on address space, video memory
/// included.
const MEMORY_KIB: u32 = 9760;

/// How a display shows a frame.
#[derive(Clone, Copy)]
pub struct Look {
    pub scale: Point,
    /// The bits of red, green and blue that it keeps.
    pub bits: [u8; 3],
}

impl Machine {
    /// Starts the program of a mounted package, as the launcher does.
    pub fn launch(&mut self, settings: &str, program: &str, arguments: &str) {
        let start = format!(
            "cd /opk/{program}; ulimit -v {MEMORY_KIB}; {settings} exec ./{program} {arguments}"
        );
        self.run(&format!(": >/tmp/out; ({start}) </dev/null >/tmp/out 2>&1 & game=$!"));
    }

    /// Waits for the game to end, and returns its exit code and output.
    pub fn finish(&mut self) -> (i32, String) {
        (self.try_run("wait $game").0, self.run("cat /tmp/out"))
    }

    /// Holds Start and Select until the game has ended well.
    pub fn quit_by_keys(&mut self) {
        ["ret", "esc"].into_iter().for_each(|key| self.set_key(key, true));
        assert_eq!(self.try_run("wait $game").0, 0);
        ["ret", "esc"].into_iter().for_each(|key| self.set_key(key, false));
        // Those two were still down when the console came back, and may have repeated into it.
        self.run("stty -icanon <&7; timeout 1 cat <&7; stty icanon <&7");
    }

    #[track_caller]
    pub fn expect_output(&mut self, text: &str) {
        eventually(text, || self.try_run("cat /tmp/out").1.contains(text).then_some(()));
    }

    #[track_caller]
    pub fn expect_picture(&mut self, frame: &Picture, look: Look) {
        self.expect_output("back end");
        eventually("the picture", || self.shows(frame, look).then_some(()));
    }

    pub fn shows(&mut self, frame: &Picture, look: Look) -> bool {
        let [r, g, b] = look.bits.map(|bits| 8 - bits);
        let reduce = |picture: Picture| -> Picture {
            let row = |row: Vec<Rgb>| {
                row.iter().map(|c| Rgb::new(c.r >> r, c.g >> g, c.b >> b)).collect()
            };
            picture.into_iter().map(row).collect()
        };
        reduce(self.screen()) == reduce(enlarged(frame, look.scale))
    }

    /// Writes on the console, and returns how that looks.
    pub fn console(&mut self) -> Picture {
        self.write_on_console();
        let mut last = Picture::new();
        eventually("text on the console", || {
            let before = std::mem::replace(&mut last, self.screen());
            std::thread::sleep(std::time::Duration::from_millis(300));
            let has_text = last.iter().flatten().any(|&color| color != Rgb::default());
            (has_text && before == last).then_some(before)
        })
    }

    fn write_on_console(&mut self) {
        self.run(r"printf '\033[2J\033[HThe \033[31mconsole\033[0m works' >/dev/tty1");
    }

    /// The console shows text as in `before`, and reads what is typed, but none of the game's keys.
    #[track_caller]
    pub fn expect_console(&mut self, before: &Picture) {
        ["o", "k", "ret"].into_iter().for_each(|key| self.tap(key));
        assert_eq!(self.run("read -r line <&7; echo $line"), "ok\n");
        self.write_on_console();
        eventually("the console", || (self.screen() == *before).then_some(()));
    }
}
