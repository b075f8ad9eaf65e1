use std::time::Duration;

use fastrand::Rng;
use pocketblit::animation::{Animation, Animator, Frame};
use pocketblit::{ClxBuf, Flip, Ink, Point};

use crate::common::{assert_picture, blank, clx, pixels};
use crate::{cases, drawn};

const WALK: Animation = Animation::new(&[Frame::new(0, 100), Frame::new(1, 0), Frame::new(2, 50)]);

/// The frame after each of `ticks` ticks of 1/60 s. A finished one is a letter.
fn played(animation: Animation, ticks: usize) -> String {
    let mut animator = Animator::new(animation);
    let tick = |_| {
        animator.advance(Duration::from_secs(1) / 60);
        char::from(
            animator.frame().sprite.frame as u8 + if animator.is_finished() { b'a' } else { b'0' },
        )
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn tags_play_as_in_the_editor() {
    assert_eq!(played(WALK, 18), "000001111112220000");
    assert_eq!(played(WALK.repeat(1), 18), "00000111111222cccc");
    assert_eq!(played(WALK.reversed().repeat(1), 18), "22111111000000aaaa");
    assert_eq!(played(WALK.ping_pong().repeat(2), 28), "00000111111222111111000000aa");
}

#[test]
fn any_steps_of_time_reach_the_frame_of_an_unrolled_list() {
    let mut rng = Rng::with_seed(1);
    for _ in cases(1000) {
        let frames =
            (0..rng.u16(1..5)).map(|i| Frame::new(i, rng.u32(1..9))).collect::<Vec<_>>().leak();
        let (reverse, ping_pong, repeat) = (rng.bool(), rng.bool(), rng.u32(..9));
        let mut animation = Animation::new(frames).repeat(repeat);
        let (mut pass, mut timeline) = (frames.to_vec(), Vec::new());
        if reverse {
            (animation, _) = (animation.reversed(), pass.reverse());
        }
        for number in 0..if repeat == 0 { 400 } else { repeat } {
            let shown = pass.iter().skip(usize::from(ping_pong && number > 0 && pass.len() > 1));
            timeline.extend(shown.flat_map(|frame| vec![*frame; frame.duration_ms as usize]));
            if ping_pong {
                (animation, _) = (animation.ping_pong(), pass.reverse());
            }
        }
        let (mut animator, mut now) = (Animator::new(animation), 0);
        for _ in 0..6 {
            let step = rng.usize(..60) >> rng.u32(..5);
            animator.play(animation);
            animator.advance(Duration::from_millis(step as u64));
            now += step;
            assert_eq!(
                animator.frame(),
                timeline[now.min(timeline.len() - 1)],
                "{animator:?} at {now}"
            );
            assert_eq!(animator.is_finished(), now >= timeline.len());
        }
        animator.advance(Duration::MAX);
        assert_eq!(animator.is_finished(), repeat != 0);
        animator.play(WALK);
        assert_eq!(animator, Animator::new(WALK));
    }
}

#[test]
fn an_animation_without_frames_is_finished_and_draws_nothing() {
    let (mut animator, art) = (Animator::default(), ClxBuf::new(&clx(&[pixels(&["a"])])).unwrap());
    animator.advance(Duration::MAX);
    let mut screen = blank(1, 1);
    screen.canvas().animate(art.view(), &animator, Point::ZERO, Ink::PLAIN, Flip::None);
    assert!(animator.is_finished());
    assert_picture(&screen, &["."]);
}

#[test]
fn a_flip_mirrors_about_the_pivot() {
    const STAND: Animation =
        Animation::new(&[Frame::new(0, 1).pivot(Point::new(1, 1)).origin(Point::new(0, 1))]);
    let art = ClxBuf::new(&clx(&[pixels(&["abc"])])).unwrap();
    let (art, mut screen) = (art.view(), blank(6, 4));
    let rows = [
        (STAND, Flip::None),
        (STAND, Flip::Horizontal),
        (WALK, Flip::None),
        (WALK, Flip::Horizontal),
    ];
    for ((animation, flip), y) in rows.into_iter().zip(0..) {
        let (animator, at) = (Animator::new(animation), Point::new(3, y));
        screen.canvas().animate(art, &animator, at, Ink::PLAIN, flip);
        drawn!(&mut Rng::with_seed(2), animate(art, &animator, at, Ink::PLAIN, flip));
    }
    assert_picture(&screen, &["..abc.", ".cba..", "...abc", "...cba"]);
}
