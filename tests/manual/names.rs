//! Uses the names in the manual's tables as a game would. Nothing here runs.
#![allow(dead_code, unused_must_use, unused_variables, reason = "it only has to compile")]
#![allow(clippy::no_effect, clippy::unnecessary_operation, reason = "as above")]

use pocketblit::convert::{self, Converter};
use pocketblit::dungeon::{self, Cell, Dungeon, Pieces};
use pocketblit::game::{self, Context, Game, Tick};
use pocketblit::loader::Loader;
use pocketblit::map::{self, Grid, MapObject, Terrain, TileLayer, TileMap};
use pocketblit::math::{Fixed, Hitbox, Random, Vec2};
use pocketblit::model::{self, Light, Look, Pose, Shading, Stage, Transform, Vec3};
use pocketblit::palette::{LightRamp, Modifier};
use pocketblit::sheet::{Region, Sheet, SheetFormat, SheetTexture};
use pocketblit::sound::{Music, Sound};
use pocketblit::text::{Font, TextBuf};
use pocketblit::{
    BlendTable, Canvas, Clx, ClxBuf, DrawList, Flip, Ink, Palette, Point, Rect, Rgb, Size, Sprite,
    SpriteId, Surface, Trn, device, platform,
};

const AT: Point = Point::new(0, 0);

/// What a canvas and a list both offer.
macro_rules! draw_on {
    ($target:ident, $sprite:ident, $ink:ident, $area:ident, $source:ident) => {
        $target.clear(0);
        $target.fill($area, 0);
        $target.copy($source, AT);
        $target.draw($sprite, AT, $ink);
        $target.draw_flipped($sprite, AT, $ink, Flip::default());
        $target.draw_part($sprite, $area, AT, $ink);
        $target.outline($sprite, AT, 0);
        $target.clip($area).region($area).line(AT, AT, 0);
        $target.stroke_rect($area, 0);
        $target.fill_ellipse($area, 0);
        $target.stroke_ellipse($area, 0);
        $target.fill_circle(AT, 1, 0);
        $target.stroke_circle(AT, 1, 0);
        $target.fill_polygon(&[AT], 0);
        $target.stroke_polygon(&[AT], 0);
        $target.nine_slice($sprite, $area, $area, $ink);
        $target.set_pixel(AT, 0);
        $target.set_row(AT, &[0]);
    };
}

fn drawing<'a>(
    list: &mut DrawList<'a>,
    canvas: &mut Canvas,
    (sprite, ink, area): (Sprite<'a>, Ink<'a>, Rect),
    source: Surface<&'a [u8]>,
) {
    draw_on!(list, sprite, ink, area, source);
    draw_on!(canvas, sprite, ink, area, source);
    list.paint(area, |canvas| _ = (canvas.pixel(AT), canvas.row(0)));
}

fn sprites_and_text(art: Clx, owned: ClxBuf, id: SpriteId, font: Font) {
    (art.sprite(id).hits(AT), art.sprite(id).solid_bounds(), font.glyph('a'));
    TextBuf::<8>::new();
}

fn palettes(palette: &Palette, color: Rgb) {
    Trn::between(palette, palette).then(&Trn::player_color(palette, 0..8, color));
    (palette.with_player_color(0..8, color), Palette::from_bytes(&[0; 768]));
    LightRamp::new(palette, 8).ink(1);
    LightRamp::fading_to(palette, 8, color, |index| index == 0);
    (BlendTable::new(palette), Modifier::Fade(color, 1));
}

fn numbers(x: Fixed, v: Vec2, random: &mut Random) {
    [Fixed::new(1), Fixed::ratio(1, 2), Fixed::from_f32(0.5), Fixed::ZERO, Fixed::HALF, Fixed::ONE];
    [x.floor(), x.round(), x.ceil(), x.signum()];
    [x.abs(), x.min(x), x.max(x), x.clamp(x, x), x.sqrt(), x.sin_cos().0, x.atan2(x)];
    [x.lerp(x, x), x.towards(x, x), x.turn_towards(x, x), Fixed::from_bits(x.to_bits())];
    [Vec2::new(v.x, v.y), Vec2::whole(1, 2), Vec2::ZERO, Vec2::from_angle(x), v.normalized()];
    [v.limited(v.length()), v.rotated(v.angle()), v.lerp(v, v.dot(v))];
    (random.between(1, 6), random.chance(50), random.fraction(), random.bits());
    random.pick(&[1, 2]);
    random.shuffle(&mut [1, 2]);
}

fn collisions<'a>(terrain: Terrain<'a>, cells: TileLayer<&'a [u8]>, mut body: Hitbox, mut v: Vec2) {
    terrain.slide(&mut body, &mut v);
    (terrain.block(v), terrain.has(v, "water"), terrain.cell(v));
    terrain.walled().with_tiles(cells);
}

fn maps(map: TileMap, grid: Grid) {
    (map.all_layers(), map.layers(), map.layer("walls"), map.objects());
    (map.tile_properties(0), map.tile_shapes(0));
    let _: Option<map::MapTileset> = map.tilesets().next();
    if let Some(MapObject { area, origin, rotation, tile, shape, .. }) = map.object(1) {}
    [grid.position(AT), grid.center(AT), grid.project(AT), grid.tile_at(AT)];
}

fn dungeons(dungeon: &Dungeon, pieces: &Pieces, cell: Cell) {}

fn converting() {
    let converter = Converter::new().font_size(12).font_size_of("a.ttf", 8).characters('a'..='z');
    (converter.load_map("a.tmx"), map::import_tiled("a.tmx", None), convert::build("art"));
}

fn fonts(font: Font, pages: &dyn pocketblit::text::Pages) {
    Converter::new().font_style("Bold").font_style_of("a.ttf", "Bold");
    (font.baseline(), font.line_height(), font.has('a'), font.wrap("a", 8).count(), pages.page(0));
    font.with_spacing(0).with_line_height(8).with_pages(pages);
}

fn map_parts(
    map: TileMap,
    kind: map::LayerKind,
    imported: map::ImportedMap,
    shape: map::ObjectShape,
) {
    (map.background(), map.extent(), map.version(), |corners: map::Corners| corners.iter().count());
}

fn model_parts(
    model: &pocketblit::model::Model,
    pose: &mut Pose,
    bounds: pocketblit::model::Bounds,
) {
    use pocketblit::model::{Animation, Frame, Joint, Mesh};
    let (mesh, joint): (&Mesh, &Joint) = (&model.meshes()[0], &model.joints()[0]);
    let walk: &Animation = &model.animations()[0];
    (model.frame_count(), model.vertices().len(), model.triangles(), model.bounds_of(0..1));
    (mesh.name(), mesh.material(), joint.parent(), walk.frames(), walk.rate(), walk.loops());
    (walk.position(std::time::Duration::ZERO), Frame::BASE);
    pose.skin();
    (Vec3::ZERO.dot(bounds.center()), bounds.size().length(), Vec3::ZERO.normalized().to_f32());
    bounds.union(&bounds).corners();
    (Transform::IDENTITY * Transform::scale(2) * Transform::pitch(1) * Transform::roll(1))
        .apply(Vec3::ZERO);
}

fn loading(loader: &mut Loader<u8, Size>) {
    (loader.request(0), loader.is_ready(), loader.poll(), loader.wait());
    loader.discard(Size::new(1, 1));
}

fn sheets(canvas: &mut Canvas, sheet: &Sheet, region: Region, ink: Ink) {
    [SheetFormat::Indexed { transparent: 0 }, SheetFormat::Rgba];
    canvas.draw_from_sheet(sheet, region, AT, ink);
}

fn textures(sheet: &mut SheetTexture, window: &mut sdl2::render::WindowCanvas) {
    sheet.texture();
    sheet.release();
    sheet.recover(window);
}

fn models(canvas: &mut Canvas, stage: &mut Stage, pose: &mut Pose, place: &Transform, look: Look) {
    (Light::new(Vec3::default(), Fixed::HALF), Shading::Flat);
    canvas.outline_model(stage, pose, place, look, 0);
}

fn scenery(stage: &mut Stage, bounds: &model::Bounds, light: Light, texture: model::Texture) {
    stage.set_light(light);
    (model::Camera::framing(bounds, 0, 0, 1), model::Material::Texture(texture));
}

fn sound(tick: &mut Tick, sound: Sound<'static>, music: Music<'static>) {
    let mixer = tick.sound();
    let handle = mixer.play(sound.effect().volume(1).pan(-1).pitch(-1).looping().priority(1));
    mixer.set_volume(handle, 1);
    mixer.set_pan(handle, -1);
    mixer.set_pitch(handle, -1);
    mixer.stop(handle);
    mixer.play_music(music.once());
    mixer.fade_to_music(music, 500);
    mixer.pause_music();
    mixer.resume_music();
    mixer.fade_out_music(500);
    mixer.stop_music();
    mixer.set_effects_volume(1);
    mixer.set_music_volume(1);
}

struct Sample(Palette);

impl Game for Sample {
    fn update(&mut self, tick: &mut Tick<'_>) {
        tick.sync(|| Some(()));
        tick.fail("it is over");
        tick.quit();
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {}

    fn draw(&mut self, canvas: &mut Canvas<'_>) {}

    fn palette(&self) -> &Palette {
        &self.0
    }

    fn on_quit(&mut self, context: &Context) -> game::Result<()> {
        Ok(())
    }
}

fn without_std(error: device::Error) -> ! {
    device::Error::exit(&error)
}

fn other_machines(machine: &mut dyn platform::Platform, config: game::Config, game: [Sample; 2]) {
    let [first, second] = game;
    game::run_on(machine, config.clone(), |_| Ok(first));
    game::try_run(config, |_| Ok(second));
    let mut audio = platform::Audio::default();
    audio.start(platform::Backend::Sdl);
    audio.with_mixer(|mixer| mixer.stop_music());
    platform::WavWriter::new(std::io::Cursor::new(Vec::new()));
    device::Panel::new(Size::new(1, 1));
}

fn levels(pieces: &mut dungeon::Pieces, bytes: &[u8], spot: dungeon::Spot<'_, '_>) {
    pieces.add_diablo(bytes, bytes, bytes);
    dungeon::PieceGrid::from_dun(bytes, bytes);
    dungeon::Cell::EMPTY.with_arch(0).occupied(true);
    spot.shading();
    let _ = dungeon::Pieces::add_layer;
}
