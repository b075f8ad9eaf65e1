use pocketblit::Bitmap;
use pocketblit::scene::{Scene, SceneError, SpriteForm};

use crate::common::{assert_picture, blank, clx, pixels};

fn parse(text: &str) -> Result<Scene, SceneError> {
    let mut files = |name: &str| match name {
        "art.clx" => Ok(clx(&[pixels(&["ab", "cd"]), pixels(&["/-\\", "|.|", "L_7"])])),
        "six.raw" => Ok(b"uvwxyz".into()),
        _ => Ok((0..=255_u8).map(|index| index.to_ascii_uppercase()).collect()),
    };
    let text = format!("sprites art art.clx\ntrn upper upper.trn\nframe\n{text}");
    Scene::parse(text.as_bytes(), &mut files, SpriteForm::Fast)
}

#[track_caller]
fn assert_scene(text: &str, expected: &[&str]) {
    let scene = parse(text).unwrap();
    let mut screen: Bitmap = blank(expected[0].len() as u16, expected.len() as u16);
    let counts = allocation_counter::measure(|| scene.draw_frame(0, &mut screen.canvas()));
    assert_eq!(counts.count_total, 0);
    assert_picture(&screen, expected);
}

#[test]
fn draw_turns_and_scales_about_the_centre() {
    let scene = "draw art 0 0 0 angle=90
        draw art 0 0 2 ANGLE=-270.25 flip-x trn=upper
        draw art 0 4 1 scale=200
        draw art 0 4 1 scale=0
        draw art 1 8 0 angle=180 flip-x part=0,-1,2,3";
    assert_scene(scene, &["ca.aabb..|", "db.aabb.-\\", "DB.ccdd...", "CA.ccdd..."]);
}

#[test]
fn shapes_have_commands() {
    let scene = "rect 0 0 3 3 35 hollow
        circle 5 1 1 111 hollow
        ellipse 8 0 2 1 101
        polygon 0 3 4 3 0 5 112
        polygon 5 3 7 3 7 4 104 hollow
        pixels 8 2 49 50";
    assert_scene(scene, &["###.ooo.ee", "#.#.o.o...", "###.ooo.12", "pppp.hhh..", "pp.....h.."]);
}

#[test]
fn panels_floors_and_keyed_bitmaps_have_commands() {
    let scene = "panel art 1 0 0 5 4 middle=1,1,1,1
        bitmap six six.raw 3 2
        copy six 1 1 transparent=118 trn=upper
        floor art 0 6 0 2 1 eye=1,1 height=0.25 angle=-90 once";
    assert_scene(scene, &["/---\\.ab", "|U.W|...", "|XYZ|...", "L___7..."]);
}

#[test]
fn recolouring_and_darkness_have_commands() {
    let scene = "fill 0 0 8 3 120
        remap 1 0 2 1 trn=upper
        remap-under art 1 4 0 trn=upper flip-x";
    assert_scene(scene, &["xXXxXXXx", "xxxxXxXx", "xxxxXXXx"]);
    // Half of the grey `z` is the grey `=`.
    let scene = "fill 0 0 8 2 122
        darken 0 0 7 2 1 darkest=2 light=1,1,1,1 light=5,1,1,1";
    assert_scene(scene, &["zz==zz=z", "zz==zz=z"]);
}

#[test]
fn mistakes_name_their_line_and_cause() {
    for (text, cause) in [
        ("draw art 0 0 0 angle=1.x", "angle must be a number, such as 30 or -22.5, not `1.x`"),
        ("draw art 0 0 0 scale=", "scale must be a number"),
        ("remap 0 0 1 1", "trn=NAME is missing"),
        ("darken 0 0 1 1 2 light=1,2", "light takes 4 values"),
        ("polygon 1 2 3 4", "INDEX is missing"),
        ("circle 1 2 -3 4", "RADIUS must be"),
    ] {
        let message = parse(text).unwrap_err().to_string();
        assert!(message.contains('4') && message.contains(cause), "{message}");
    }
}
