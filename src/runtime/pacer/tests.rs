//! The pacer with a model of a display of three buffers.

use std::vec::Vec;

use super::*;

const RG99: u64 = 18_000_000;
const MILLISECOND: u64 = 1_000_000;

/// A frame, as it reached the panel.
struct Shown {
    ticks: u32,
    refresh: u64,
    /// The time since its last tick.
    lag: u64,
}

/// Plays 600 frames that take `cost` milliseconds by number, and returns the last 300.
fn play(rate: u16, follows: bool, period: u64, cost: fn(u32) -> u64) -> (Vec<Shown>, Pacer) {
    let mut pacer = Pacer::new(rate, follows);
    pacer.time_flips();
    let (mut now, mut flips, mut shown) = (7 * MILLISECOND, Flips::default(), Vec::<Shown>::new());
    for frame in 0..600 {
        let ticks = loop {
            match pacer.take_ticks(Duration::from_nanos(now), flips) {
                Ok(ticks) => break ticks,
                Err(pause) => now += pause.as_nanos() as u64,
            }
        };
        let start = now;
        now += cost(frame) * MILLISECOND;
        if let Some(&Shown { refresh, .. }) = shown.last() {
            // Interrupts come a little late, and not evenly.
            let time = refresh * period + refresh * 7919 % 50_000;
            flips.backlog = if time > now { flips.backlog + 1 } else { 0 };
            flips.last = Flip { refresh: refresh as u32, nanoseconds: time as u32 };
            now = now.max(time);
        }
        let refresh = now / period + 1;
        shown.push(Shown { ticks, refresh, lag: refresh * period - start });
    }
    (shown.split_off(300), pacer)
}

/// The frames that do not come one tick and `refreshes` after the one before.
fn jerks(shown: &[Shown], refreshes: u64) -> usize {
    let is_even =
        |pair: &[Shown]| pair[1].ticks == 1 && pair[1].refresh - pair[0].refresh == refreshes;
    shown.windows(2).filter(|pair| !is_even(pair)).count()
}

fn per_second(count: u32, shown: &[Shown], period: u64) -> u64 {
    let time = (shown[299].refresh - shown[0].refresh) * period;
    (u64::from(count) * u64::from(SECOND) + time / 2) / time
}

fn ticks_a_second(shown: &[Shown], period: u64) -> u64 {
    per_second(shown[1..].iter().map(|frame| frame.ticks).sum(), shown, period)
}

#[test]
fn sixty_ticks_jerk_on_an_rg99_unless_they_follow_its_refresh() {
    let (shown, pacer) = play(60, false, RG99, |_| 5);
    assert!(jerks(&shown, 1) >= 20 && ticks_a_second(&shown, RG99) == 60);
    assert!(pacer.refresh.unwrap().get().abs_diff(RG99 as u32) < 2000);

    for period in [RG99, 18_180_000, 17_150_000, 16_666_667, 16_000_000] {
        let (shown, _) = play(60, true, period, |_| 5);
        assert_eq!(jerks(&shown, 1), 0, "{period}");
        assert!(shown.iter().all(|frame| frame.lag < period + MILLISECOND), "{period}");
    }
}

#[test]
fn half_the_rate_follows_every_other_refresh() {
    assert_eq!(jerks(&play(30, true, RG99, |_| 25).0, 2), 0);
}

#[test]
fn a_display_that_is_not_close_leaves_the_rate_alone() {
    for (rate, period) in [(60, 20_000_000), (40, RG99), (200, RG99)] {
        assert_eq!(ticks_a_second(&play(rate, true, period, |_| 2).0, period), u64::from(rate));
    }
}

#[test]
fn a_slow_game_loses_frames_by_degrees_and_no_ticks() {
    for (cost, fps) in [((|_| 19) as fn(u32) -> u64, 53), (|_| 25, 40), (|_| 50, 20)] {
        let (shown, _) = play(60, true, RG99, cost);
        assert_eq!((per_second(299, &shown, RG99), ticks_a_second(&shown, RG99)), (fps, 56));
    }
}

#[test]
fn the_third_buffer_hides_a_slow_frame_that_comes_often() {
    let (shown, _) = play(60, true, RG99, |frame| if frame % 10 == 0 { 25 } else { 8 });
    assert_eq!(jerks(&shown, 1), 0);
}

#[test]
fn a_display_that_never_flips_is_waited_for_once_a_frame() {
    let (mut pacer, full) = (Pacer::new(60, true), Flips { is_full: true, ..Flips::default() });
    for seconds in 0..3 {
        let now = Duration::from_secs(seconds);
        assert_eq!([pacer.take_ticks(now, full), pacer.take_ticks(now, full)], [Err(STALL), Ok(1)]);
    }
}
