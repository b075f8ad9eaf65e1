//! What sliding and sorting cost in a wood, and that neither can panic or allocate.

use std::fmt::Write;

use anyhow::Result;
use xshell::cmd;

use crate::art::Random;
use crate::emulator::Run;
use crate::job::Job;
use crate::reach;

const TREES: usize = 160;

pub fn measure(job: &Job) -> Result<()> {
    let (table, cargo) = (job.table("top-down"), job.cargo()?);
    let tool = cargo.host("pocketblit")?;
    let program = cargo.mips("--features std,model --example top_down")?;
    drop(cargo);
    job.link("tree.png", crate::root().join("packaging/platformer/icon.png"))?;
    let source = job.write("wood.tmx", wood()?)?;
    let map = source.with_extension("map");
    cmd!(job.sh, "{tool} convert {source} --out {map}").run()?;

    let run = |work| Run::new(&program).arg(&map).flags(work);
    table.cost("slide-12-actors", run("slide 12").per_frame(64)?);
    table.cost("sort-12-actors", run("sort 12").per_frame(1)?);
    table.cost("sort-400-actors", run("sort 400").per_frame(1)?);
    table.cost("make-obstacles", run("obstacles 0").per_frame(1)?);
    let roots = ["^top_down::(slide|sort|talk)", "queue::run_job", "Font>::with_fallback::"];
    reach::follow(&program, &roots).map(drop)
}

fn wood() -> Result<String> {
    let mut text = String::from(
        r#"<map orientation="orthogonal" width="48" height="36" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="trees" tilewidth="32" tileheight="32">"#,
    );
    for (id, shape) in ["", "<ellipse/>"].into_iter().enumerate() {
        let trunk = format!(r#"<object x="6" y="20" width="20" height="11">{shape}</object>"#);
        let image = r#"<image source="tree.png"/>"#;
        write!(text, r#"<tile id="{id}">{image}<objectgroup>{trunk}</objectgroup></tile>"#)?;
    }
    text += r#"</tileset><objectgroup name="props">"#;
    let mut random = Random::default();
    for tree in 0..TREES {
        let (x, y) = (random.below(736), 32 + random.below(544));
        write!(text, r#"<object gid="{}" x="{x}" y="{y}"/>"#, 1 + tree % 2)?;
    }
    Ok(text + "</objectgroup></map>")
}
