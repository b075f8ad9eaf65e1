//! The DRM back end against the fakes. `cargo xtask check ingenic` runs the real driver.

mod fake;

use std::vec::Vec;

use self::fake::{CONSOLE, Driver, F0, F1, Ingenic};
use super::{C8, Pages, RGB565, XRGB8888};
use crate::backend::display::{Display, Presenter};
use crate::backend::error::Cause;
use crate::backend::{self, Buttons, Options};
use crate::{Bands, Palette, Rect, Rgb, Size, Surface};

const SIZE: Size = Size::new(320, 240);
const DRIVERS: [Driver; 2] = [Driver::Mainline, Driver::OpenDingux];

type Frame = Surface<Vec<u8>>;

struct Screen<'a> {
    card: &'a Ingenic,
    pages: Pages<&'a Ingenic>,
    presenter: Presenter,
}

impl backend::Driver for Pages<&Ingenic> {
    fn display(&mut self) -> Option<&mut dyn Display> {
        Some(self)
    }

    fn poll(&mut self) -> Option<Buttons> {
        None
    }
}

impl Screen<'_> {
    fn present(&mut self, frame: &Frame, palette: &Palette) {
        self.submit(frame, palette);
        self.pages.flips(true);
    }

    /// Presents with no wait.
    fn submit(&mut self, frame: &Frame, palette: &Palette) {
        self.presenter.set_palette(&mut self.pages, palette);
        for top in (0..frame.size().height).step_by(25) {
            let rows = frame.region(Rect::new(0, top.into(), 320, 25));
            self.presenter.write(&mut self.pages, rows);
        }
        self.presenter.show(&mut self.pages, "drm").unwrap();
    }

    #[track_caller]
    fn assert_shows(&mut self, frame: &Frame, palette: &Palette, pack: fn(Rgb) -> u32) {
        self.present(frame, palette);
        self.assert_is_latest(frame, palette, pack);
    }

    #[track_caller]
    fn assert_is_latest(&mut self, frame: &Frame, palette: &Palette, pack: fn(Rgb) -> u32) {
        let doubled = frame.rows().flat_map(|row| [row, row]).flatten();
        let expected: Vec<_> = doubled.map(|&index| pack(palette[index])).collect();
        let actual = self.card.state().scan_out(&self.pages.buffers);
        assert!(actual == expected, "the panel shows another picture");
    }
}

/// Runs `test` on each driver, and then checks that closing leaves the card as it was.
fn on_both(refused: &[u32], vsync: bool, test: impl Fn(&mut Screen<'_>, Driver)) {
    for driver in DRIVERS {
        let (card, output) = Ingenic::new(driver);
        card.state().refused = refused.into();
        let pages = Pages::open(&card, &output, SIZE, vsync).unwrap();
        test(
            &mut Screen { card: &card, pages, presenter: Presenter::new(&Options::default()) },
            driver,
        );
        assert_is_the_console(&card);
    }
}

#[track_caller]
fn assert_is_the_console(card: &Ingenic) {
    let state = card.state();
    assert_eq!(state.shown(), [(F1, CONSOLE)]);
    assert!(state.is_attached(), "the menu would find no screen");
    assert!(!state.has_gamma() && !state.doubles_lines);
    assert!(state.buffers.keys().eq(&[CONSOLE]) && state.blobs.is_empty());
}

fn noise(seed: u64) -> (Frame, Palette) {
    let mut random = fastrand::Rng::with_seed(seed);
    let pixels = (0..SIZE.area()).map(|_| random.u8(..)).collect();
    let colors = core::array::from_fn(|_| Rgb::new(random.u8(..), random.u8(..), random.u8(..)));
    (Surface::wrap(pixels, SIZE, 320).unwrap(), Palette::new(colors))
}

fn rgb565(color: Rgb) -> u32 {
    u32::from(color.r) >> 3 << 11 | u32::from(color.g) >> 2 << 5 | u32::from(color.b) >> 3
}

/// As the kernel fills the hardware palette.
fn rounded565(color: Rgb) -> u32 {
    let level = |level: u8, half: u16| ((u16::from(level) * 257).saturating_add(half) >> 8) as u8;
    rgb565(Rgb::new(level(color.r, 0x400), level(color.g, 0x200), level(color.b, 0x400)))
}

fn xrgb8888(color: Rgb) -> u32 {
    u32::from_be_bytes([0, color.r, color.g, color.b])
}

#[test]
fn c8_goes_on_the_overlay_with_lines_doubled_and_pages_flipped() {
    on_both(&[], true, |screen, driver| {
        let mut shown = Vec::new();
        for seed in 0..4 {
            let (frame, palette) = noise(seed);
            screen.assert_shows(&frame, &palette, rounded565);
            shown.extend(screen.card.state().shown());
        }
        let (first, state) = (shown[0].1, screen.card.state());
        assert_eq!(shown, [first, first + 1, first + 2, first].map(|buffer| (F0, buffer)));
        let lines_written = if driver == Driver::OpenDingux { 240 } else { 480 };
        assert_eq!((state.buffers[&first], state.modesets), ((C8, lines_written), 1));
    });
}

#[test]
fn a_tall_frame_is_not_doubled() {
    let (card, output) = Ingenic::new(Driver::OpenDingux);
    let _pages = Pages::open(&card, &output, Size::new(320, 241), true).unwrap();
    assert!(!card.state().doubles_lines);
}

#[test]
fn the_palette_is_uploaded_only_when_it_changes() {
    on_both(&[], true, |screen, _| {
        let ((frame, palette), (_, other)) = (noise(1), noise(2));
        let before = screen.card.state().palette_uploads;
        for palette in [&palette, &palette, &palette, &other, &other] {
            screen.assert_shows(&frame, palette, rounded565);
        }
        assert_eq!(screen.card.state().palette_uploads - before, 2);
    });
}

#[test]
fn a_refused_format_gives_way_to_the_next_and_frees_its_buffers() {
    let cases =
        [(&[C8][..], RGB565, rgb565 as fn(Rgb) -> u32), (&[C8, RGB565], XRGB8888, xrgb8888)];
    for (refused, format, pack) in cases {
        on_both(refused, true, |screen, _| {
            let (frame, palette) = noise(3);
            screen.assert_shows(&frame, &palette, pack);
            let state = screen.card.state();
            let formats: Vec<_> = state.buffers.values().skip(1).map(|buffer| buffer.0).collect();
            let found = (state.shown()[0].0, formats, state.has_gamma());
            drop(state);
            assert_eq!(found, (F1, [format; 3].into(), false));
        });
    }
}

#[test]
fn a_card_that_refuses_everything_or_is_held_is_left_as_it_was() {
    for (driver, is_held) in DRIVERS.into_iter().zip([false, true]) {
        let (card, output) = Ingenic::new(driver);
        card.state().refused = [C8, RGB565, XRGB8888].into();
        card.state().is_held = is_held;
        let cause = Pages::open(&card, &output, SIZE, true).err().unwrap();
        assert_eq!(cause == Cause::Busy, is_held);
        assert_is_the_console(&card);
    }
}

#[test]
fn colours_of_a_frame_that_was_dropped_come_with_the_next() {
    on_both(&[], true, |screen, _| {
        let (frame, palette) = noise(4);
        screen.card.state().busy = 1;
        screen.submit(&noise(5).0, &palette);
        screen.assert_shows(&frame, &palette, rounded565);
    });
}

#[test]
fn a_frame_during_a_flip_is_queued_with_its_colours_and_nothing_waits() {
    on_both(&[], true, |screen, _| {
        let (first, second) = (noise(1), noise(2));
        screen.submit(&first.0, &first.1);
        assert!(!screen.pages.flips(false).is_full);
        screen.submit(&second.0, &second.1);
        assert!(screen.pages.flips(false).is_full);
        screen.assert_is_latest(&first.0, &first.1, rounded565);
        screen.card.state().refresh();
        let flips = screen.pages.flips(false);
        assert_eq!((flips.is_full, flips.backlog), (false, 1));
        screen.assert_is_latest(&second.0, &second.1, rounded565);
        // Closing frees the colours of a frame that was never shown.
        screen.submit(&first.0, &first.1);
    });
}

#[test]
fn a_timedemo_never_waits_and_never_draws_in_what_the_panel_shows_or_will() {
    on_both(&[], false, |screen, _| {
        let mut random = fastrand::Rng::with_seed(1);
        for seed in 0..24 {
            let back = screen.pages.begin().unwrap().id;
            let (back, state) = (screen.pages.buffers[back as usize].id, screen.card.state());
            assert!(back != state.shown()[0].1 && !(state.is_flipping && back == state.outgoing));
            drop(state);
            let (frame, palette) = noise(seed);
            screen.present(&frame, &palette);
            assert!(screen.card.state().is_flipping);
            if random.bool() {
                screen.card.state().refresh();
                assert!(!screen.pages.flips(false).is_full);
                screen.assert_is_latest(&frame, &palette, rounded565);
            }
        }
    });
}

#[test]
fn presenting_and_fading_allocate_nothing() {
    for refused in [&[][..], &[C8]] {
        on_both(refused, true, |screen, _| {
            let frames = [noise(6), noise(7)];
            let used = allocation_counter::measure(|| {
                frames.iter().for_each(|(frame, palette)| screen.present(frame, palette));
            });
            assert_eq!(used.count_total, 0);
        });
    }
}

#[test]
fn kept_rows_are_right_in_every_page_and_seldom_drawn() {
    for refused in [&[][..], &[C8]] {
        on_both(refused, true, |screen, _| {
            let mut memory = std::vec![0; Bands::bytes_needed(SIZE, 400)];
            let (mut bands, mut drawn_on) =
                (Bands::wrap(&mut memory[..], SIZE).unwrap(), Vec::new());
            for frame in 0..12_u8 {
                // The panel changes on frame 4, and the colours on frame 8.
                let (panel, palette) = (100 + frame.min(4) / 4, noise((frame / 8).into()).1);
                let mut list = bands.list();
                list.clear(frame);
                list.paint(Rect::new(0, 200, 320, 40), |canvas| {
                    canvas.clear(panel);
                    drawn_on.push(frame);
                });
                if frame != 4 {
                    list.keep_rows(200..240);
                }
                screen.presenter.set_palette(&mut screen.pages, &palette);
                screen.presenter.draw(&mut screen.pages, list);
                screen.presenter.show(&mut screen.pages, "drm").unwrap();
                screen.pages.flips(true);
                let pack = if refused.is_empty() { rounded565 } else { rgb565 };
                let row = |y| [pack(palette[if y < 400 { frame } else { panel }]); 320];
                let shown = screen.card.state().scan_out(&screen.pages.buffers);
                assert!(shown.into_iter().eq((0..480).flat_map(row)), "frame {frame}");
            }
            drawn_on.dedup();
            let has_palette = refused.is_empty();
            assert_eq!(drawn_on, [0, 1, 2, 4, 5, 6, 8, 9, 10][..if has_palette { 6 } else { 9 }]);
        });
    }
}
