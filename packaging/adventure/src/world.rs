//! The rules: walking, fighting, talking and going through doors.

use pocketblit::game::{Button, Tick};
use pocketblit::map::MapObject;
use pocketblit::math::{Camera, Fixed, Random};
use pocketblit::{DrawList, Light, Point, Size};

use crate::actor::{Actor, Inks, Kind};
use crate::art::actors::{THINGS, chest, hero::CHEER, shrine, things};
use crate::art::sounds;
use crate::hero::{HEARTS, Hero};
use crate::place::Place;
use crate::progress::{Progress, Quest};

/// What interrupts play.
pub enum Event {
    Talk { name: &'static str, words: &'static str },
    Door(Progress),
    Fainted,
}

pub struct World {
    pub place: &'static Place,
    pub hero: Hero,
    pub quest: Quest,
    pub camera: Camera,
    others: Vec<Actor>,
    lights: Vec<Light>,
    random: Random,
    ticks: u32,
}

impl World {
    pub fn new(places: &'static [Place], progress: Progress, screen: Size, seed: u64) -> Self {
        let place = places.iter().find(|it| it.file == progress.map).unwrap_or(&places[0]);
        let camera = Camera::new(screen).within(place.map.bounds()).slack(Size::new(24, 16));
        let mut world = Self {
            place,
            hero: Hero::new(progress.at, progress.hearts),
            quest: progress.quest,
            camera: camera.pace(Fixed::ratio(1, 2)),
            others: place.actors.clone(),
            lights: Vec::with_capacity(place.lamps.len() + 1),
            random: Random::new(seed),
            ticks: 0,
        };
        world.camera.jump_to(progress.at.into());
        world.reach(progress.quest);
        world
    }

    pub fn progress(&self) -> Progress {
        let Actor { body, health, .. } = self.hero.actor;
        Progress {
            map: self.place.file,
            at: body.rect().center(),
            hearts: health,
            quest: self.quest,
        }
    }

    /// Lets time pass while everyone stands still.
    pub fn animate(&mut self, tick: &Tick<'_>) {
        self.ticks += 1;
        self.others.iter_mut().for_each(|actor| actor.animator.advance(tick.duration()));
    }

    /// Moves everyone but the hero.
    pub fn idle(&mut self, tick: &Tick<'_>) {
        self.ticks += 1;
        for actor in &mut self.others {
            actor.roam(self.hero.actor.body.center(), &mut self.random);
            actor.advance(tick, &self.place.obstacles);
        }
        self.others.retain(|actor| actor.health > 0 && !actor.animator.is_finished());
    }

    pub fn play(&mut self, tick: &mut Tick<'_>) -> Option<Event> {
        self.hero.steer(tick);
        if tick.pressed(Button::A) && !self.hero.is_swinging() {
            let reach = self.hero.reach(14);
            if let Some(speaker) = self.place.speakers.iter().find(|it| reach.overlaps(it.area)) {
                self.hero.stand();
                return Some(self.talk(speaker, tick));
            }
            self.hero.swing();
            tick.sound().play(sounds::SWING);
        }
        self.hero.actor.advance(tick, &self.place.obstacles);
        self.idle(tick);
        self.fight(tick);
        let Actor { body, health, .. } = self.hero.actor;
        self.camera.follow(body.center());
        if health == 0 {
            return Some(Event::Fainted);
        }
        let door = self.place.doors.iter().find(|door| body.overlaps(door.area))?;
        Some(Event::Door(Progress { map: door.to, at: door.arrival, ..self.progress() }))
    }

    pub fn record<'a>(&'a mut self, inks: &'a Inks, list: &mut DrawList<'a>) {
        let (view, hero) = (self.camera.view(), &self.hero.actor);
        let actor = |index| self.others.get(index).unwrap_or(hero);
        let feet = (0..=self.others.len()).map(|index| actor(index).body.rect().bottom());
        list.map_with_actors(
            &self.place.map,
            view,
            self.ticks * 17,
            "props",
            feet,
            |list, index| {
                actor(index).record(&self.camera, inks, list);
            },
        );
        if self.place.is_dark {
            let flicker = [0, 1, 2, 1, 0, 2][self.ticks as usize / 7 % 6];
            let lantern = (hero.body.rect().center() - Point::new(0, 6), 74);
            // A light's soft edge is what takes time.
            let light = |(center, radius): (Point, u16)| {
                Light::new(center - view.at, radius + flicker).core(radius - radius / 3)
            };
            self.lights.clear();
            self.lights.extend(self.place.lamps.iter().copied().chain([lantern]).map(light));
            list.darken(view.size.into(), &inks.shades, 4, &self.lights[..]);
        }
    }

    fn fight(&mut self, tick: &mut Tick<'_>) {
        let blade = self.hero.is_swinging().then(|| self.hero.reach(26));
        let hero = &mut self.hero.actor;
        for other in &mut self.others {
            let touches = other.body.overlaps(hero.body);
            if other.kind == Kind::Heart && touches {
                (other.health, hero.health) = (0, HEARTS.min(hero.health + 1));
                tick.sound().play(sounds::CHIME.effect().pitch(1200));
            } else if !other.is_monster() {
            } else if blade.is_some_and(|it| it.overlaps(other.body)) && other.take_hit(hero.body) {
                tick.sound().play(sounds::HIT);
            } else if touches && other.hurt == 0 && hero.take_hit(other.body) {
                tick.sound().play(sounds::HURT);
            }
            if other.is_monster() && other.health == 0 {
                *other = match hero.health < HEARTS && self.random.chance(60) {
                    true => Actor::new(Kind::Heart, THINGS, things::HEART, other.body),
                    false => Actor::new(Kind::Puff, THINGS, things::PUFF, other.body),
                };
            }
        }
    }

    fn talk(&mut self, speaker: &MapObject<'static>, tick: &mut Tick<'_>) -> Event {
        let is_guarded = self.others.iter().any(|actor| actor.kind == Kind::King);
        let quest = match (speaker.class, self.quest) {
            ("chest", Quest::Seeking) if !is_guarded => Quest::Carrying,
            ("shrine", Quest::Carrying) => Quest::Done,
            (_, unchanged) => unchanged,
        };
        // The words are in the first of these properties that the object has.
        let names: &[&str] = match quest {
            _ if quest != self.quest => &["rewards"],
            Quest::Seeking => &["says"],
            Quest::Carrying => &["says later", "says"],
            Quest::Done => &["says at last", "says later", "says"],
        };
        if quest != self.quest {
            tick.sound().play(sounds::CHIME);
            self.reach(quest);
        }
        if speaker.class == "chest" && names == ["rewards"] {
            self.hero.actor.animator.play(CHEER);
        }
        let words = names.iter().find_map(|name| speaker.properties.get(name));
        Event::Talk { name: speaker.name, words: words.unwrap_or_default() }
    }

    /// Makes the place as it is at a stage of the quest.
    fn reach(&mut self, quest: Quest) {
        self.quest = quest;
        for actor in &mut self.others {
            match (actor.kind, quest) {
                (_, Quest::Seeking) => {}
                (Kind::King, _) => actor.health = 0,
                (Kind::Chest, _) => actor.animator.play(chest::OPEN),
                (Kind::Shrine, Quest::Done) => actor.animator.play(shrine::LIT),
                _ => {}
            }
        }
        self.others.retain(|actor| actor.health > 0);
    }
}
