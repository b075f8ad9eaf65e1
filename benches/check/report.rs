//! The report: a calibration file, whose comments hold all that is logged.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pocketblit::game::Result;

const HEADING: &str = "pocketblit-calibration 1\n# pocketblit-check 1\n";
/// The model reads lines of up to 255 bytes.
const LONGEST_LINE: usize = 250;

/// The files that describe a machine, and how their lines of interest start.
const FACTS: [(&str, &[&str]); 4] = [
    ("/proc/version", &["Linux"]),
    ("/etc/os-release", &["PRETTY_NAME", "VERSION"]),
    ("/proc/cpuinfo", &["system type", "machine", "cpu model", "model name", "Hardware"]),
    ("/proc/meminfo", &["MemTotal", "MemFree", "MemAvailable", "CmaTotal"]),
];

/// The text so far. It is written between the parts, since a write would stall a timed run.
struct Lines(Mutex<String>);

impl Lines {
    fn text(&self) -> MutexGuard<'_, String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl log::Log for Lines {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        for line in record.args().to_string().lines() {
            *self.text() += &format!("# {}\n", &line[..line.floor_char_boundary(LONGEST_LINE)]);
        }
    }

    fn flush(&self) {}
}

pub struct Report {
    pub path: PathBuf,
    file: File,
    lines: &'static Lines,
}

impl Report {
    /// Takes over the log, and saves what the system says of itself.
    pub fn start() -> Result<Self> {
        let home = std::env::home_dir().ok_or("there is no home folder to save in")?;
        // An earlier report may be of another clock rate, so it stays.
        let numbered = (2..).map(|number| format!("pocketblit-check-{number}.txt"));
        let names = std::iter::once("pocketblit-check.txt".into()).chain(numbered);
        let path = names.map(|name| home.join(name)).find(|it| !it.exists()).unwrap_or_default();
        let file =
            File::create_new(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        let lines: &Lines = Box::leak(Box::new(Lines(Mutex::new(HEADING.into()))));
        log::set_logger(lines).map_err(|error| error.to_string())?;
        log::set_max_level(log::LevelFilter::Info);

        log::info!("Pocketblit {}", env!("CARGO_PKG_VERSION"));
        for (name, starts) in FACTS {
            let text = fs::read_to_string(name).unwrap_or_default();
            for line in text.lines().filter(|line| starts.iter().any(|it| line.starts_with(it))) {
                log::info!("{}", line.split_whitespace().collect::<Vec<_>>().join(" "));
            }
        }
        let report = Self { path, file, lines };
        report.save().map(|()| report)
    }

    pub fn add_constants(&self, lines: &str) {
        self.lines.text().push_str(lines);
    }

    /// Adds the new lines to the file, so that a part that hangs loses only its own.
    pub fn save(&self) -> Result<()> {
        let (mut file, text) = (&self.file, self.lines.text());
        let mut append = || {
            let saved = file.metadata()?.len() as usize;
            file.write_all(text.as_bytes().get(saved..).unwrap_or_default())?;
            file.sync_all()
        };
        Ok(append().map_err(|error| format!("{}: {error}", self.path.display()))?)
    }

    /// The lines that an owner may like to see.
    pub fn results(&self) -> String {
        let text = self.lines.text();
        let comments = text.lines().filter_map(|line| line.strip_prefix("# "));
        let is_result =
            |line: &&str| ["Refresh", "Paced", "Unpaced"].iter().any(|it| line.starts_with(it));
        comments.filter(is_result).flat_map(|line| [line, "\n\n"]).collect()
    }
}
