//! What sound costs, in cycles and bytes. Real songs are held against libxmp's cycles and
//! libopenmpt's sound.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::cargo::PLAYER;
use crate::emulator::{Counts, Run, symbols};
use crate::figures::mean_thousandths;
use crate::job::{Job, all_output, refuse, regex, same_lines, size};

const THEME: &str = "src/bin/pocketblit-demo/sound/files/theme.music";
const PROBE: &str = "--features device --example sound_probe";
/// What a game with no sound must not link.
const SOUND_CODE: &str = "pocketblit::(sound|machine::mix|device::alsa|platform::audio|game::sound::(live|headless|knob)|backend::linux::alsa|backend::audio|runtime::sound)";

struct Players {
    mips: Run,
    host: PathBuf,
}

pub fn measure(job: &Job) -> Result<()> {
    let (sh, scratch, table, cargo) = (&job.sh, &job.scratch, job.table("sound"), job.cargo()?);
    let tool = cargo.host("pocketblit")?;
    let players =
        Players { mips: Run::new(cargo.mips(PLAYER)?), host: cargo.host("pocketblit-player")? };
    let silent = cargo.mips(PROBE)?;
    let audible = {
        let _with_sound = sh.push_env("AUDIBLE", "1");
        cargo.mips(PROBE)?
    };
    drop(cargo);
    job.go_on(weigh(job, &silent, &audible));

    let stream = scratch.join("stream.music");
    cmd!(sh, "{tool} render {THEME} --seconds 3 --out {scratch}/recorded.wav").run()?;
    all_output(cmd!(sh, "{tool} convert {scratch}/recorded.wav --out {stream}"))?;
    table.cost("theme-cycles", players.a_second(job, THEME.as_ref(), &[], 20)?);
    table.cost("theme-cubic-cycles", players.a_second(job, THEME.as_ref(), &["--cubic"], 20)?);
    table.cost("stream-cycles", players.a_second(job, &stream, &[], 4)?);

    let Some(corpus) = job.corpus("real songs, beside libxmp and libopenmpt") else {
        return Ok(());
    };
    job.need("openmpt123")?;
    let mut ratios = Vec::new();
    for line in sh.read_file("benches/sound-libxmp.tsv")?.lines() {
        let (name, libxmp) = line.split_once('\t').context("a song lacks libxmp's cycles")?;
        let (song, music) =
            (corpus.join("sound").join(name), scratch.join(format!("{name}.music")));
        all_output(cmd!(sh, "{tool} convert {song} --out {music}"))?;
        let counts = players.a_second(job, &music, &[], 30)?;
        table.cost(&format!("{name}-cycles"), counts);
        table.count(&format!("{name}-bytes"), size(&music)?);
        ratios.push((counts.cycles, libxmp.parse()?));

        let [ours, right] = ["ours", "right"].map(|it| scratch.join(format!("{name}-{it}.wav")));
        cmd!(sh, "{tool} render {music} --seconds 60 --out {ours}").quiet().run()?;
        let options = "--batch -q --samplerate 22050 --no-float --end-time 61 --force".split(' ');
        all_output(cmd!(sh, "openmpt123 {options...} -o {right} {song}"))?;
        let score = cmd!(sh, "python3 {corpus}/../tools/sound_match.py {ours} {right}").read()?;
        let mismatch = 1000.5 - 1000.0 * score.parse::<f64>()?;
        ensure!(mismatch.is_finite(), "{name} has the score {score}");
        table.count(&format!("{name}-mismatch"), mismatch as i64);
    }
    table.ratio("thousandths-of-libxmp", mean_thousandths(&ratios).round() as i64);
    Ok(())
}

impl Players {
    /// The mean of `seconds` after the first, which has the loading. It fails if the host mixes
    /// other frames.
    fn a_second(&self, job: &Job, music: &Path, options: &[&str], seconds: i64) -> Result<Counts> {
        let (host, length) = (&self.host, seconds.to_string());
        let playing = |seconds: i64| {
            self.mips.arg(music).args(options).flags(&format!("--headless --seconds {seconds}"))
        };
        let on_host = cmd!(job.sh, "{host} {music} {options...} --headless --seconds {length}");
        let subject = format!("{} on MIPS", music.display());
        same_lines(&subject, &playing(seconds).output()?, &on_host.read()?)?;
        Ok((playing(seconds + 1).count()? - playing(1).count()?) / seconds)
    }
}

fn weigh(job: &Job, silent: &Path, audible: &Path) -> Result<()> {
    // The code and data that a program loads.
    let weight = |program: &Path| -> Result<i64> {
        let table = cmd!(job.sh, "mipsel-linux-gnu-size {program}").read()?;
        let sizes = table.lines().nth(1).unwrap_or_default().split_whitespace().take(2);
        sizes.map(|size| Ok(size.parse::<i64>()?)).sum()
    };
    job.table("sound").count("added-bytes", weight(audible)? - weight(silent)?);
    let has_mixer = symbols(audible)?.contains("pocketblit::sound::voice");
    ensure!(has_mixer, "the probe with sound links no mixer");
    let (linked, of_sound) = (symbols(silent)?, regex(SOUND_CODE));
    refuse("a game with no sound links", linked.lines().filter(|line| of_sound.is_match(line)))
}
