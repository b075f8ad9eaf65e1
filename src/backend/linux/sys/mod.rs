//! The system calls that only Linux's displays, buttons, sound and console need.
#![allow(unsafe_code)]

pub mod drm;
pub mod frame_buffer;
mod ioctl;
pub mod keyboard;
pub mod oss;
mod process;

pub use ioctl::{Call, Setting};
pub use process::{detach, environ, pipe, run};

use crate::system::{Errno, File, Result, call};
