//! The LCD controller's side: its registers, the driver's descriptors, and what
//! `tests/kernel/ingenic/stand-in.c` records.

use pocketblit::Rgb;

use super::Machine;
use crate::programs::Picture;

const REGISTERS: u32 = 0x100_0000;
const CONTROL: u32 = REGISTERS + 0x30;
const RECORD: u32 = REGISTERS + 0x1000;
const KEPT_REFRESHES: usize = 1024;
const PLANE_F0: u32 = 1 << 3;
const PLANE_F1: u32 = 1 << 4;
const EIGHT_BITS: u32 = 3;
const IS_PALETTE: u32 = 1 << 28;

fn words<const N: usize>(machine: &mut Machine, address: u32) -> [u32; N] {
    bytemuck::pod_collect_to_vec(&machine.memory(address, 4 * N)).try_into().unwrap()
}

/// Follows the descriptor at `address`, and returns the next one's address, its flags and its data.
fn transfer(machine: &mut Machine, address: u32) -> (u32, u32, Vec<u8>) {
    let [next, data, _id, command] = words(machine, address);
    (next, command, machine.memory(data, 4 * (command as usize & 0xff_ffff)))
}

/// What the panel gets: C8 on `f0`, or the console's XRGB8888 on `f1`.
pub fn picture(machine: &mut Machine) -> Picture {
    let [planes, first] = words(machine, RECORD);
    let pixels: Vec<_> = match planes {
        PLANE_F0 if words::<1>(machine, CONTROL)[0] & 7 == EIGHT_BITS => {
            // The driver may start the controller at either of the chain's two descriptors.
            let [second, _, _, command] = words(machine, first);
            let first = if command & IS_PALETTE != 0 { first } else { second };
            let (next, command, table) = transfer(machine, first);
            assert!(command & IS_PALETTE != 0 && table.len() == 512, "the chain has no palette");
            let table: Vec<u16> = bytemuck::pod_collect_to_vec(&table);
            let color =
                |c: u16| Rgb::new((c >> 11 << 3) as u8, (c >> 5 << 2) as u8, (c << 3) as u8);
            let (after, _, indices) = transfer(machine, next);
            // While the driver switches planes, the chain is neither one's.
            let is_closed = after == first;
            indices.iter().filter(|_| is_closed).map(|&it| color(table[usize::from(it)])).collect()
        }
        PLANE_F1 => {
            transfer(machine, first).2.chunks(4).map(|p| Rgb::new(p[2], p[1], p[0])).collect()
        }
        _ => Vec::new(),
    };
    pixels.chunks(320).map(Vec::from).collect()
}

/// A picture in the colours that the kernel rounds it to.
pub fn rounded(picture: &Picture) -> Picture {
    let level = |level: u8, half: u16| ((u16::from(level) * 257).saturating_add(half) >> 8) as u8;
    let color = |c: &Rgb| Rgb::new(level(c.r, 0x400), level(c.g, 0x200), level(c.b, 0x400));
    picture.iter().map(|row| row.iter().map(color).collect()).collect()
}

/// How often the panel has shown other planes than the driver thought, for lack of a restart.
pub fn stale_refreshes(machine: &mut Machine) -> u32 {
    words::<3>(machine, RECORD)[2]
}

#[derive(Clone, Copy, Debug)]
pub struct Refresh {
    pub buffer: u32,
    /// The first pixel, and its colour in RGB565.
    pub index: u8,
    pub color: u16,
    /// Whether the buffer changed while it was being sent.
    pub is_torn: bool,
}

/// The refreshes of `f0` during `work`.
pub fn refreshes(machine: &mut Machine, work: impl FnOnce(&mut Machine)) -> Vec<Refresh> {
    let before = words::<4>(machine, RECORD)[3] as usize;
    work(machine);
    let after = words::<4>(machine, RECORD)[3] as usize;
    assert!(after - before <= KEPT_REFRESHES);
    let kept: Vec<[u32; 4]> =
        bytemuck::pod_collect_to_vec(&machine.memory(RECORD + 16, 16 * KEPT_REFRESHES));
    let refresh = |[buffer, index, color, torn]: [u32; 4]| Refresh {
        buffer,
        index: index as u8,
        color: color as u16,
        is_torn: torn != 0,
    };
    (before..after).map(|count| refresh(kept[count % KEPT_REFRESHES])).collect()
}
