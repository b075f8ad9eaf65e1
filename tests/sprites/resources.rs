//! What drawing may use: no heap, and little stack.

use pocketblit::scene::{Scene, SpriteForm};
use pocketblit::{Bands, Bitmap};

use crate::common::corpus_files;

fn scenes() -> Vec<Scene> {
    let own = crate::scenes::parse(
        include_str!("../fuzzed/scene/sprites.scene")
            .replace("-2147483648", "1")
            .replace("2147483647", "9"),
    );
    let real = corpus_files("../scenes", "scene", 7).into_iter();
    real.map(|path| Scene::load(&path, SpriteForm::Fast)).chain([own]).map(Result::unwrap).collect()
}

#[test]
fn frames_are_drawn_on_a_32_kib_stack_and_allocate_nothing() {
    for scene in scenes() {
        let mut screen = Bitmap::new(scene.size());
        // The second fills up.
        let mut lists = [Bands::new(scene.size()), Bands::with_capacity(scene.size(), 100)];
        let blank = screen.checksum();
        let draw = move || {
            let heap = allocation_counter::measure(|| {
                for frame in 0..scene.frame_count() {
                    scene.draw_frame(frame, &mut screen.canvas());
                    let mut list = lists[frame % 2].list();
                    scene.record_frame(frame, &mut list);
                    list.finish(|_| ());
                }
            });
            (heap.count_total, screen.checksum())
        };
        // Unboxed, a debug build copies the closure down the new stack ten times.
        let thread =
            std::thread::Builder::new().stack_size(32 << 10).spawn(Box::new(draw)).unwrap();
        let (allocations, drawn) = thread.join().unwrap();
        assert_eq!(allocations, 0);
        assert_ne!(drawn, blank);
    }
}
