//! From a pose to pixels: project each vertex, cull and clip each triangle, find its spans, and
//! colour them.

mod camera;
mod clip;
mod draw;
mod light;
mod list;
mod look;
mod outline;
mod project;
mod projected;
mod stage;

pub use camera::Camera;
pub(super) use draw::Pass;
pub use light::Light;
pub use look::{Look, Material, Shading, Texture};
pub(super) use project::Projection;
pub(super) use projected::Projected;
pub use stage::Stage;
