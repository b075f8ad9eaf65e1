//! The programs, as a user runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

use pocketblit::model::{Figure, Material};
use pocketblit::{Clx, Palette, Rgb};
use tempfile::TempDir;

use crate::writer::Iqm;

const TOOL: &str = env!("CARGO_BIN_EXE_pocketblit");
const PLAYER: &str = env!("CARGO_BIN_EXE_pocketblit-player");

/// A folder that holds `arm.iqm`.
fn workshop(model: &Iqm) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("arm.iqm"), model.bytes()).unwrap();
    folder
}

fn paint(folder: &TempDir, name: &str, side: u32, color: [u8; 3]) {
    image::RgbImage::from_pixel(side, side, color.into()).save(folder.path().join(name)).unwrap();
}

/// Standard output and standard error, as an error if the program failed.
fn run(program: &str, folder: &TempDir, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(program);
    command.current_dir(folder).args(arguments.split(' ')).env("HOME", folder.path());
    command.envs([
        ("POCKETBLIT_BACKEND", "headless"),
        ("POCKETBLIT_FRAMES", "12"),
        ("POCKETBLIT_CRC", "1"),
    ]);
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.code().is_some_and(|code| code <= 2), "{text}");
    if output.status.success() { Ok(text) } else { Err(text) }
}

/// The colour of the first pixel of a texture that `convert` wrote.
fn texture_color(folder: &Path, name: &str) -> Rgb {
    let palette =
        Palette::from_bytes(fs::read(folder.join("arm.pal")).unwrap().as_array().unwrap());
    palette[Clx::new(&fs::read(folder.join(name)).unwrap())
        .unwrap()
        .sprite(0)
        .pixels()
        .next()
        .unwrap()
        .1]
}

#[test]
fn convert_finds_each_kind_of_picture_however_the_model_names_it() {
    let materials = ["C:\\art\\Coat.TGA", "models/hero/face", "boots.png", "unknown"];
    let meshes =
        (0..).zip(materials).map(|(first, material)| ("twin".into(), material.into(), first, 1));
    let folder = workshop(&Iqm { meshes: meshes.collect(), ..Iqm::arm() });
    paint(&folder, "coat.tga", 3, [200, 0, 0]);
    paint(&folder, "Face.png", 300, [0, 200, 0]);
    paint(&folder, "boots.jpg", 8, [0, 0, 0]);
    assert!(
        run(TOOL, &folder, "convert arm.iqm --out out")
            .unwrap()
            .contains("no picture is called 'unknown'")
    );
    let out = folder.path().join("out");
    let figure = Figure::load(out.join("arm.iqm")).unwrap();
    let side = |material: &Material| {
        if let Material::Texture(texture) = material { texture.size().width } else { 1 }
    };
    assert_eq!(figure.materials.iter().map(side).collect::<Vec<_>>(), [4, 256, 8, 1]);
    assert_eq!(texture_color(&out, "arm.coat.clx"), Rgb::new(200, 0, 0));
    assert_eq!(texture_color(&out, "arm.Face.clx"), Rgb::new(0, 200, 0));
}

#[test]
fn convert_follows_skins_and_a_given_palette_and_harms_no_input() {
    let folder = workshop(&Iqm::arm());
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("arm.skin", b"BODY,red.png\r\n");
    write("arm_bare.skin", b"body,nodraw\n");
    write("greys.pal", &Palette::default().to_bytes());
    assert!(
        run(TOOL, &folder, "convert arm.iqm --out out")
            .unwrap_err()
            .contains("arm.skin: cannot find 'red.png'")
    );
    write("red.png", b"junk");
    assert!(run(TOOL, &folder, "convert arm.iqm --out out").unwrap_err().contains("red.png"));
    let out = folder.path().join("out");
    assert!(!out.exists());

    paint(&folder, "red.png", 2, [210, 0, 0]);
    assert!(
        run(TOOL, &folder, "convert arm.iqm --out .").unwrap_err().contains("would be overwritten")
    );
    run(TOOL, &folder, "convert arm.iqm --out out --palette greys.pal").unwrap();
    assert_eq!(texture_color(&out, "arm.red.clx"), Rgb::new(70, 70, 70));
    assert_eq!(fs::read_to_string(out.join("arm_bare.skin")).unwrap(), "body,*off\n");
}

#[test]
fn info_describes_a_model_and_says_what_it_lacks() {
    let text = run(TOOL, &workshop(&Iqm::arm()), "info arm.iqm").unwrap();
    for line in [
        "vertices   4\n",
        "\"left\": 2 frames from 0, 10.00 a second, loops",
        "1 \"joint1\": child of 0",
    ] {
        assert!(text.contains(line), "{text}");
    }
    let still = workshop(&Iqm::still(&[[1.0, -2.0, 0.5]], &[]));
    assert!(run(TOOL, &still, "info arm.iqm").unwrap().contains("no animation"));
    assert_eq!(
        run(TOOL, &still, "info arm.iqm --pose 2.5").unwrap(),
        "v 1.000000 -2.000000 0.500000\n"
    );
    assert!(run(TOOL, &still, "info arm.iqm --pose nan").is_err());
    paint(&still, "hide.png", 2, [90, 160, 30]);
    assert!(
        run(TOOL, &still, "bake arm.iqm --animation walk")
            .unwrap_err()
            .contains("has no animation")
    );
    assert!(
        run(TOOL, &workshop(&Iqm::default()), "info arm.iqm")
            .unwrap_err()
            .contains("arm.iqm: the file has no vertices")
    );
}

#[test]
fn bake_writes_a_sheet_and_its_palette() {
    let folder = workshop(&Iqm::arm());
    assert!(run(TOOL, &folder, "bake arm.iqm").unwrap_err().contains("cannot find 'hide.png'"));
    fs::write(folder.path().join("arm.skin"), "body,*plain").unwrap();
    let lengths = |name: &str| {
        let bytes = fs::read(folder.path().join(name)).unwrap();
        Clx::new(&bytes).unwrap().lists().map(|list| list.len()).collect::<Vec<_>>()
    };
    assert!(
        run(TOOL, &folder, "bake arm.iqm --directions 8 --height 16")
            .unwrap()
            .contains("2 to 3: right")
    );
    assert_eq!(lengths("arm.clx"), [4; 8]);
    assert!(folder.path().join("arm.pal").exists());
    run(
        TOOL,
        &folder,
        "bake arm.iqm --directions 3 --height 16 --animation right --step 2 --out a/b.clx",
    )
    .unwrap();
    assert_eq!(lengths("a/b.clx"), [1; 3]);
    assert!(
        run(TOOL, &folder, "bake arm.iqm --animation up")
            .unwrap_err()
            .contains("the model has: left, right")
    );
}

#[test]
fn the_viewer_and_the_player_animate_a_converted_model() {
    let folder = workshop(&Iqm::arm());
    paint(&folder, "hide.png", 2, [90, 160, 30]);
    assert!(run(PLAYER, &folder, "arm.iqm --headless").unwrap_err().contains("pocketblit convert"));
    run(TOOL, &folder, "convert arm.iqm --out out").unwrap();
    for (program, arguments, count) in [
        (PLAYER, "out/arm.iqm --crc --passes 2", 32),
        (PLAYER, "arm.iqm --crc --skin-only", 16),
        (TOOL, "play out/arm.iqm --animation right", 12),
    ] {
        let text = run(program, &folder, arguments).unwrap();
        let sums: Vec<_> = text.lines().filter(|line| line.len() == 8).collect();
        assert!(sums.len() == count && sums[0] != sums[1], "{text}");
    }
}
