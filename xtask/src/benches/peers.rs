//! The peers' figures, and the README's chart of them beside ours.

use std::fmt::Write;

use anyhow::{Result, bail, ensure};

use crate::job::Job;

const CHART: &str = "docs/frames.svg";

/// A scene of the corpus, and the peers' modelled cycles for a frame of it.
pub struct Scene {
    pub name: String,
    pub devilutionx_drawing: i64,
    pub devilutionx_whole: i64,
    sdl_whole: Option<i64>,
}

pub fn scenes(job: &Job) -> Result<Vec<Scene>> {
    let text = job.sh.read_file("benches/peers.tsv")?;
    let scene = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
        [name, drawing, whole, _, sdl] => Ok(Scene {
            name: name.into(),
            devilutionx_drawing: drawing.parse()?,
            devilutionx_whole: whole.parse()?,
            sdl_whole: (sdl != "-").then(|| sdl.parse()).transpose()?,
        }),
        _ => bail!("benches/peers.tsv: {line:?} has not five columns"),
    };
    text.lines().filter(|line| !line.starts_with('#')).map(scene).collect()
}

/// Recording draws the chart anew.
pub fn check_chart(job: &Job) -> Result<()> {
    let chart = chart(job)?;
    if job.is_recording {
        job.sh.write_file(CHART, &chart)?;
    }
    ensure!(job.sh.read_file(CHART)? == chart, "{CHART} does not show the recorded figures");
    Ok(())
}

fn chart(job: &Job) -> Result<String> {
    const BARS: [(&str, &str); 3] =
        [("Pocketblit", "#1b7f5c"), ("DevilutionX", "#8a8f98"), ("SDL 1.2", "#d9a441")];
    const CYCLES_A_PIXEL: i64 = 5200;
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 392" width="640" font-family="sans-serif" font-size="13" fill="#222">
<rect width="640" height="392" fill="#fff"/>
<text x="12" y="22" font-weight="bold">A whole frame, in millions of modelled cycles. Shorter is faster; 60 FPS allows 6.</text>
"##,
    );
    for (x, (name, color)) in (84..).step_by(110).zip(BARS) {
        write!(svg, r#"<rect x="{x}" y="34" width="12" height="12" fill="{color}"/>"#)?;
        writeln!(svg, r#"<text x="{}" y="45">{name}</text>"#, x + 17)?;
    }
    for (top, scene) in (62..).step_by(54).zip(scenes(job)?) {
        writeln!(svg, r#"<text x="12" y="{}">{}</text>"#, top + 19, scene.name)?;
        let ours = job.table("sprites").recorded(&format!("{}-frame", scene.name))?;
        let figures = [Some(ours), Some(scene.devilutionx_whole), scene.sdl_whole];
        for ((y, cycles), (_, color)) in (top..).step_by(15).zip(figures).zip(BARS) {
            let Some(cycles) = cycles else { continue };
            let (width, millions) = (cycles / CYCLES_A_PIXEL, cycles as f64 / 1e6);
            write!(svg, r#"<rect x="84" y="{y}" width="{width}" height="13" fill="{color}"/>"#)?;
            let (x, y) = (89 + width, y + 11);
            writeln!(svg, r#"<text x="{x}" y="{y}" font-size="11">{millions:.2}</text>"#)?;
        }
    }
    Ok(svg + "</svg>\n")
}
