//! The mixer, its files, their converters and its outputs.

mod effects;
mod files;
