//! The hero's head, rendered in 3D as the game runs.

use pocketblit::game::Result;
use pocketblit::model::{
    Camera, Fixed, Light, Look, Material, Model, Pose, Stage, Texture, Transform, Vec3,
};
use pocketblit::palette::LightRamp;
use pocketblit::{DrawList, Rect, Size, Surface};

use super::actor::Actor;
use super::catalog::interface::PORTRAIT_SIZE;

pub struct Portrait {
    pose: Pose,
    placement: Transform,
    stage: Stage,
    camera: Camera,
    materials: [Material; 1],
}

impl Portrait {
    pub fn load() -> Result<Self> {
        let texels: &[u8] = include_bytes!("../art/portrait.texels");
        let texture = Surface::wrap(texels, Size::new(texels.len() as u16, 1), texels.len())?;
        let view = Camera::orbit(Vec3::new(0, 0, 33), 0, 8, 60);
        let mut stage = Stage::new(PORTRAIT_SIZE);
        stage.set_light(Light::new(Vec3::new(4, -5, 3), Fixed::ratio(1, 3)));
        Ok(Self {
            pose: Pose::new(Model::parse(include_bytes!("../art/portrait.iqm"))?),
            placement: Transform::IDENTITY,
            stage,
            camera: Camera::perspective(view, 122, Fixed::new(30)..Fixed::new(100)),
            materials: [Material::Texture(Texture::new(texture))],
        })
    }

    /// He looks about, flinches when he is hit, and slumps when he dies.
    pub fn follow(&mut self, hero: &Actor, clock: u32) {
        let (moment, lean) = match hero.is_alive() {
            true => ((clock % 512) as i32, i32::from(hero.flashing)),
            false => (0, -i32::from(hero.clock)),
        };
        self.pose.set(self.pose.model().frame(Fixed::ratio(moment, 8)));
        let neck = Vec3::new(0, 0, 22);
        self.placement = Transform::translation(neck)
            * Transform::pitch(2 * lean.max(-20))
            * Transform::translation(neck * -1);
    }

    pub fn record(&mut self, list: &mut DrawList<'_>, area: Rect, lights: &LightRamp) {
        let look = Look::new(&self.materials, lights);
        self.stage.begin(&self.camera, area);
        list.draw_model(&mut self.stage, &mut self.pose, &self.placement, look);
    }
}
