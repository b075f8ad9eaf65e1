//! What building does for a user's crate: its features, its C, its assets and its second build.

use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use tempfile::tempdir;

use crate::tool::*;

fn append(path: impl AsRef<Path>, text: &str) {
    write(&path, fs::read_to_string(&path).unwrap() + text);
}

#[test]
#[ignore = "needs the MIPS toolchain"]
fn a_program_without_std_gets_no_feature_that_implies_it() {
    let folder = tempdir().unwrap();
    for (settings, on) in
        [("", "true true false"), ("std = false\nfeatures = ['bare']", "false false true")]
    {
        write_crate(folder.path(), settings);
        let features = "\n[features]\ndefault = ['sdl', 'usual']\nsdl = []\ndevice = []\nusual = []\nbare = []";
        append(folder.path().join("Cargo.toml"), features);
        let cfgs = r#"cfg!(feature = "device"), cfg!(feature = "usual"), cfg!(feature = "bare")"#;
        write(
            folder.path().join("src/main.rs"),
            format!("fn main() {{ print!(\"{{}} {{}} {{}}\", {cfgs}) }}"),
        );
        in_shared_target(&folder, &["build"]).succeeds();
        assert_eq!(on_rg99(folder.path().join("dist/rg99/tiny")).succeeds(), on);
    }
}

#[test]
#[ignore = "needs the MIPS toolchain, and the registry"]
fn a_build_script_compiles_c_and_cpp_for_the_device() {
    let folder = tempdir().unwrap();
    let at = |name| folder.path().join(name);
    write_crate(folder.path(), "[build-dependencies]\ncc = '1'");
    write(at("scale.c"), "int scale(int x) { return x * 2.5; }");
    write(
        at("twice.cpp"),
        "template <int N> int by(int x) { return N * x; }\nextern \"C\" int twice(int x) { return by<2>(x); }",
    );
    write(
        at("build.rs"),
        r#"fn main() {
            cc::Build::new().file("scale.c").compile("scale");
            cc::Build::new().cpp(true).cpp_link_stdlib(None).file("twice.cpp").compile("twice");
        }"#,
    );
    write(
        at("src/main.rs"),
        r#"unsafe extern "C" { safe fn scale(x: i32) -> i32; safe fn twice(x: i32) -> i32; }
        fn main() { print!("{}", twice(scale(10))) }"#,
    );
    in_shared_target(&folder, &["build"]).succeeds();
    assert_eq!(on_rg99(at("dist/rg99/tiny")).succeeds(), "50");
    tool(&folder, &["size", "--program=dist/rg99/tiny"]).succeeds();
}

#[test]
#[ignore = "needs the MIPS toolchain"]
fn size_names_the_files_that_are_embedded_and_no_others() {
    let folder = tempdir().unwrap();
    let at = |name| folder.path().join(name);
    write_crate(folder.path(), "");
    write(at("my art/a tune.bin"), "tune".repeat(500));
    write(at("my art/unused.bin"), "unused".repeat(100));
    write(at("my art/source.bin"), "copy".repeat(30));
    write(
        at("build.rs"),
        r#"fn main() {
            println!("cargo::rerun-if-changed=my art/source.bin");
            std::fs::copy("my art/source.bin", std::env::var("OUT_DIR").unwrap() + "/made.clx").unwrap();
        }"#,
    );
    write(
        at("src/main.rs"),
        r#"fn main() {
            let _ = include_bytes!("../my art/unused.bin");
            std::hint::black_box(include_bytes!("../my art/a tune.bin"));
            std::hint::black_box(include_bytes!(concat!(env!("OUT_DIR"), "/made.clx")));
        }"#,
    );
    let report = in_shared_target(&folder, &["size", "--json"]).json();
    assert_eq!(report["assets"], serde_json::json!({ "made.clx": 120, "my art/a tune.bin": 2000 }));
}

#[test]
#[ignore = "needs the MIPS toolchain"]
fn a_second_game_compiles_only_itself_and_then_nothing() {
    let folder = tempdir().unwrap();
    let at = |name| folder.path().join(name);
    let compiled = |game: &str, target_folder: &Path| {
        let mut build = tool(folder.path().join(game), &["build"]);
        build.env("CARGO_TARGET_DIR", target_folder).env("CARGO_TERM_COLOR", "never");
        // Zig would follow XDG_CACHE_HOME too, and compile its C library again.
        let zig = std::env::home_dir().unwrap().join(".cache/zig");
        let said =
            build.env("XDG_CACHE_HOME", at("cache")).env("ZIG_GLOBAL_CACHE_DIR", zig).warns();
        let crates = said.lines().filter_map(|line| line.trim().strip_prefix("Compiling "));
        crates.map(|line| line.split(' ').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    write_crate(&at("first"), "");
    compiled("first", shared_target_folder());

    // It has the same name, and looks older than what was built.
    write_crate(&at("second"), "");
    write(at("second/src/main.rs"), "fn main() { print!(\"second\") }");
    File::open(at("second/src/main.rs")).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(compiled("second", &at("target")), ["tiny"]);
    assert_eq!(on_rg99(at("second/dist/rg99/tiny")).succeeds(), "second");
    assert_eq!(compiled("second", &at("target")), [""; 0]);
}
