use core::time::Duration;

use super::{Animation, Frame};

/// How far an [`Animation`] has played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Animator {
    animation: Animation,
    /// The passes that are over. For an endless animation, only whether that is odd counts.
    pass: u32,
    /// The frames of this pass that are over.
    step: usize,
    /// How long this frame has shown. Only the last of all outlasts its duration.
    micros: u64,
}

impl Animator {
    /// At the start of `animation`.
    pub const fn new(animation: Animation) -> Self {
        Self { animation, pass: 0, step: 0, micros: 0 }
    }

    /// Changes to the start of `animation`, unless that is the one it has. So a game can say what
    /// should play in every tick. To start again, make a new one.
    pub fn play(&mut self, animation: Animation) {
        if self.animation != animation {
            *self = Self::new(animation);
        }
    }

    /// What is playing.
    pub const fn animation(&self) -> Animation {
        self.animation
    }

    /// Lets `time` pass, rounded up to a microsecond, so that six ticks of 1/60 s end a frame of
    /// 100 ms. However long that is, it steps through the frames at most six times.
    pub fn advance(&mut self, time: Duration) {
        let whole = time.as_secs().min(u32::MAX.into()) * 1_000_000;
        self.micros += whole + u64::from(time.subsec_nanos().div_ceil(1000));
        let Animation { frames, repeat, .. } = self.animation;
        while self.micros >= self.frame().micros() {
            if self.step + 1 < frames.len() {
                self.micros -= self.frame().micros();
                self.step += 1;
            } else if frames.is_empty() || self.pass.saturating_add(1) == repeat {
                self.micros = self.frame().micros();
                break;
            } else {
                self.micros -= self.frame().micros();
                self.start_next_pass();
            }
        }
    }

    /// The frame to show. A finished animation stays on its last.
    pub fn frame(&self) -> Frame {
        let Animation { frames, reverse, ping_pong, .. } = self.animation;
        let backwards = reverse != (ping_pong && self.pass % 2 == 1);
        let index = if backwards { frames.len().wrapping_sub(self.step + 1) } else { self.step };
        frames.get(index).copied().unwrap_or(Frame::new(u16::MAX, 0))
    }

    /// Whether the last frame of the last pass has had its time.
    pub fn is_finished(&self) -> bool {
        self.animation.frames.is_empty() || self.micros >= self.frame().micros()
    }

    /// Also skips whole pairs of passes that the time left covers.
    fn start_next_pass(&mut self) {
        let Animation { frames, ping_pong, repeat, .. } = self.animation;
        let mut pair = 2 * frames.iter().map(|frame| frame.micros()).sum::<u64>();
        self.step = 0;
        if let (true, [first, .., last]) = (ping_pong, frames) {
            pair -= first.micros() + last.micros();
            self.step = 1;
        }
        let pairs = self.micros.checked_div(pair).unwrap_or(0);
        if repeat == 0 {
            self.pass ^= 1;
            self.micros -= pairs * pair;
        } else {
            let pairs = pairs.min(((repeat - self.pass - 2) / 2).into());
            self.pass += 1 + 2 * pairs as u32;
            self.micros -= pairs * pair;
        }
    }
}
