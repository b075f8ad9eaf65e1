//! `build --cross`, with the real `cross` and the fake engine in `engine.sh`.

use tempfile::tempdir;

use crate::tool::{CHECKOUT, Outcome, on_rg99, shared_target_folder, tool, write_crate};

#[test]
#[ignore = "needs cross and the MIPS toolchain"]
fn cross_builds_with_the_linker_that_the_image_sets_up() {
    let folder = tempdir().unwrap();
    write_crate(folder.path(), "");
    let mut build = tool(&folder, &["build", "--cross"]);
    build.env("CROSS_CONTAINER_ENGINE", format!("{CHECKOUT}/tests/handheld/engine.sh"));
    // If cross tries to update the toolchain, the test fails instead.
    build.env("RUSTUP_DIST_SERVER", "file:///nowhere");
    build.env("IMAGE", folder.path().join("image"));
    build.env("CARGO_TARGET_DIR", shared_target_folder().join("cross")).succeeds();
    assert!(folder.path().join("image/bin/zig-cc").exists());
    assert_eq!(on_rg99(folder.path().join("dist/rg99/tiny")).succeeds(), "tiny\n");
}
