//! Puts the frames of an animated PNG together, as a viewer shows them.

use std::vec;

use png::{BlendOp, DisposeOp, FrameControl};

use super::aseprite::over;
use super::decoded::{Decoded, Sample, shown_for};

/// Replaces each frame of `picture`, which holds only the part that `controls` names, by the whole.
pub(super) fn compose(picture: &mut Decoded, controls: &[FrameControl]) {
    let mixes = |(part, control): (&std::vec::Vec<Sample>, &FrameControl)| {
        control.blend_op == BlendOp::Over && part.iter().any(|it| !matches!(it[3], 0 | 255))
    };
    if picture.frames.iter().zip(controls).skip(1).any(mixes) {
        picture.expand_indices();
    }
    let pitch = usize::from(picture.size.width);
    let mut screen = vec![Sample::default(); picture.size.area()];
    for (frame, control) in picture.frames.iter_mut().zip(controls) {
        // The decoder has checked that the part lies inside the picture.
        let (left, top) = (control.x_offset as usize, control.y_offset as usize);
        let (width, height) = (control.width as usize, control.height as usize);
        let mut shown = screen.clone();
        for (row, part) in shown.chunks_mut(pitch).skip(top).zip(frame.chunks(width)) {
            for (below, &above) in row[left..].iter_mut().zip(part) {
                *below =
                    if control.blend_op == BlendOp::Over { over(*below, above) } else { above };
            }
        }
        if control.dispose_op != DisposeOp::Previous {
            screen.copy_from_slice(&shown);
        }
        if control.dispose_op == DisposeOp::Background {
            let rows = screen.chunks_mut(pitch).skip(top).take(height);
            rows.for_each(|row| row[left..left + width].fill(Sample::default()));
        }
        *frame = shown;
    }
}

pub(super) fn duration_ms(control: &FrameControl) -> u32 {
    let per_second = if control.delay_den == 0 { 100 } else { u32::from(control.delay_den) };
    let delay = 1000 * u32::from(control.delay_num);
    shown_for(((delay + per_second / 2) / per_second).max(delay.min(1)))
}
