//! A run with its runner, as an engine drives it.

use std::sync::Arc;

use chunkwright_core::analysis::{Demo, ReproCode};
use chunkwright_core::glam::{DMat3, DQuat, DVec3};
use chunkwright_core::math;
use chunkwright_core::mesh::Form;
use chunkwright_core::motion::{Clock, Input, Player};
use chunkwright_core::project::{Color, Ending};
use chunkwright_core::track::{LiveChunk, Program, ResumeError, Shot, Track, Walk};

use crate::runner::Runner;
use crate::scene::{Scene, short_handle};
use crate::{Error, Event, Export, Key, Posture, Result, Start, State, Vector};

/// A slower frame than this moves the runner no farther.
const LONGEST_FRAME: f64 = 0.25;
/// The most metres of one step, beyond which its events would fill the memory.
const LONGEST_STEP: f64 = 100_000.0;
/// The seconds in which a revived runner regains its speed.
const RESTART: f64 = 1.5;

pub struct Game {
    pub track: Track,
    /// What it started with, as long as it is at its start.
    program: Option<Program>,
    scene: Scene,
    runner: Runner,
}

impl Game {
    /// `level` names a level or a playlist, or is empty. `flags` is a sum of [`Start`]s.
    pub fn start(export: Arc<Export>, seed: u64, level: &str, flags: u32) -> Result<Self> {
        let (registry, has) = (export.registry.clone(), |flag: Start| flags & flag as u32 != 0);
        let program = export.program(level)?;
        let stops = !level.is_empty() && export.playlist_ending(level).is_none_or(|ending| ending == Ending::Stop);
        let program = if has(Start::Loop) && stops { program.then(Ending::Loop) } else { program };
        let program = if has(Start::NoHeadStart) { program } else { program.at_head_start() };
        let (mut track, mut scene) = (Track::new(registry.clone(), seed), Scene::new(export, !has(Start::StillProps)));
        track.load(program.clone(), |_| {});
        track.report_progress(true);
        track.start(|event| scene.hear(event))?;
        let runner = Runner::new(Player::at(registry.motion(), track.distance(), registry.motion().start_lane()));
        Ok(Self { track, program: Some(program), scene, runner })
    }

    /// A line for the runner, and then the track's own save.
    pub fn save(&self) -> String {
        let Runner { player, clock, is_crashed, .. } = self.runner;
        let runner = serde_json::to_string(&(player, clock, is_crashed)).expect("JSON can hold a runner");
        format!("{runner}\n{}", String::from_utf8_lossy(&self.track.save()))
    }

    /// Also after the export has been patched.
    pub fn resume(export: Arc<Export>, saved: &str) -> Result<Self> {
        let (runner, track) = saved.trim_start_matches('\u{feff}').split_once('\n').ok_or(ResumeError::Damaged)?;
        let (player, clock, is_crashed): (Player, Clock, bool) =
            serde_json::from_str(runner).map_err(|_| ResumeError::Damaged)?;
        let mut scene = Scene::new(export.clone(), true);
        let track = Track::resume_patched(export.registry.clone(), track, |event| scene.hear(event))?;
        let mut runner = Runner::new(fitted(player, &track));
        (runner.clock, runner.is_crashed) = (clock, is_crashed);
        Ok(Self { track, program: None, scene, runner })
    }

    /// Goes on at the same distance under another export. All objects are void, and the next events show new ones.
    pub fn reload(&mut self, export: Arc<Export>) -> Result<()> {
        let mut scene = self.scene.emptied(export.clone());
        self.track = self.track.reloaded(export.registry.clone(), |event| scene.hear(event))?;
        (self.scene, self.program, self.runner.demo) = (scene, None, None);
        self.runner.player = fitted(self.runner.player, &self.track);
        Ok(())
    }

    /// For a game that moves its own player.
    pub fn advance(&mut self, distance: f64) -> Result<Vec<Event>> {
        if distance - self.track.distance() > LONGEST_STEP {
            return Err(Error::bad("over-limit: one step may go 100 km, which is the limit. Take several."));
        }
        let result = self.move_to(distance);
        if self.track.distance() > self.runner.feet(&self.track).z {
            let motion = self.track.registry().motion();
            self.runner.player = Player::at(motion, self.track.distance(), self.runner.player.lane());
        }
        self.hand_over(result)
    }

    /// Lets the runner run for so many seconds.
    pub fn play(&mut self, seconds: f64) -> Result<Vec<Event>> {
        let registry = self.track.registry().clone();
        for _ in 0..self.runner.clock.ticks(seconds.clamp(0.0, LONGEST_FRAME)) {
            if !self.runner.is_stopped(&self.track) {
                self.runner.tick(registry.motion(), &mut self.track, &mut self.scene);
            }
        }
        let result = self.move_to(self.runner.feet(&self.track).z);
        self.hand_over(result)
    }

    pub fn key(&mut self, key: Key, is_down: bool) {
        let (input, is_stopped) = (Input::ALL[key as usize], self.runner.is_stopped(&self.track));
        if is_down && !is_stopped { self.runner.keys.press(input) } else { self.runner.keys.release(input) }
    }

    pub fn clock(&mut self) -> &mut Clock {
        &mut self.runner.clock
    }

    /// Clears the next seconds, stands the runner up, and lets it set off slowly.
    pub fn revive(&mut self, seconds: f64) {
        self.track.clear_ahead(seconds, |event| self.scene.hear(event));
        let (motion, player) = (self.track.registry().motion(), self.runner.player);
        self.runner = Runner::new(Player::at(motion, player.distance(motion), player.lane()));
        self.runner.clock.restart(RESTART);
    }

    /// Lets the runner follow the proved route for so many metres. Only at the start of a run.
    pub fn demo(&mut self, metres: f64) -> Result<()> {
        let program = self.program.clone().ok_or_else(|| Error::bad("a demo begins with its run. Start a new one."))?;
        let walk = Walk::new(self.track.registry().clone(), self.track.seed()).with_program(program);
        self.runner.demo = Some(Demo::new(walk, metres)?);
        Ok(())
    }

    /// No name stands for the endless run.
    pub fn join(&mut self, level: &str) -> Result<()> {
        self.scene.export.program(level).map(|program| self.track.join(program))
    }

    /// False if it had been taken before.
    pub fn take(&mut self, chunk: u32, number: u32) -> Result<bool> {
        let found = self.chunk(chunk).filter(|found| found.spawn(number as usize).is_some()).map(LiveChunk::handle);
        let missing = || Error::bad(format_args!("chunk {chunk} is gone, or has no prop {number}. Use an event's."));
        Ok(self.track.take(found.ok_or_else(missing)?, number as usize, |event| self.scene.hear(event)))
    }

    /// Three points for each dark triangle, in the chunk's space. None once the chunk is gone.
    pub fn pits(&self, chunk: u32) -> Vec<Vector> {
        let parts = self.chunk(chunk).map(LiveChunk::pits).unwrap_or_default();
        let meshes = parts.iter().filter_map(|part| if let Form::Swept(mesh) = &part.form { Some(mesh) } else { None });
        meshes.flat_map(|mesh| mesh.triangles()).flatten().map(Vector::from).collect()
    }

    pub fn repro_code(&self) -> Result<String> {
        Ok(ReproCode::of(&self.track)?.to_string())
    }

    pub fn state(&self) -> State {
        let (track, feet, posture) = (&self.track, self.runner.feet(&self.track), self.runner.posture(&self.track));
        let (path, look) = (track.scene_pose_at(track.distance()), track.look_at(track.distance()));
        let (runner, shot) = (track.registry().motion().runner(), Shot::of_game(track, feet.x, self.runner.level));
        let forward = (shot.target - shot.eye).normalize_or(DVec3::Z);
        let left = shot.up.cross(forward).normalize_or(DVec3::X);
        let rotation = DQuat::from_mat3(&DMat3::from_cols(left, forward.cross(left), forward));
        let covered = 2.0 * shot.eye.distance(shot.target) * (shot.field_of_view / 2.0).to_radians().tan();
        let sun =
            DQuat::from_rotation_y(look.sun_yaw.to_radians()) * DQuat::from_rotation_x(-look.sun_pitch.to_radians());
        let number = |Color([red, green, blue, _])| u32::from_be_bytes([0, red, green, blue]);
        State {
            distance: track.distance(),
            pace: self.runner.clock.pace(),
            origin: track.origin().into(),
            player: math::Pose::new(path.transform_point(feet.with_z(0.0)), path.rotation).into(),
            height: if posture == Posture::Sliding { runner.slide_height } else { runner.height },
            camera: math::Pose::new(shot.eye - track.origin(), rotation).into(),
            field_of_view: shot.field_of_view,
            flat_height: if shot.is_flat { covered } else { 0.0 },
            view_distance: look.view_distance,
            ground_height: look.ground_height - track.origin().y,
            sun: (sun * DVec3::Z).into(),
            sky: number(look.sky),
            horizon: number(look.horizon),
            ground: look
                .ground
                .filter(|_| !track.registry().project().terrain.lies_under_run())
                .map_or(-1, |ground| number(ground) as i32),
            posture,
        }
    }

    fn chunk(&self, chunk: u32) -> Option<LiveChunk<'_>> {
        self.track.chunks().find(|&own| short_handle(own) == chunk)
    }

    fn move_to(&mut self, distance: f64) -> Result<()> {
        self.program.take_if(|_| distance > self.track.distance());
        self.track.advance_to(distance, |event| self.scene.hear(event))?;
        self.scene.move_props(&self.track);
        Ok(())
    }

    /// An error waits until the events before it have been handed over. The next step meets it again.
    fn hand_over(&mut self, result: Result<()>) -> Result<Vec<Event>> {
        match result {
            Err(error) if self.scene.events.is_empty() => Err(error),
            _ => Ok(std::mem::take(&mut self.scene.events)),
        }
    }
}

/// The player as it is, if it belongs on that track, and else upright at the track's distance.
fn fitted(player: Player, track: &Track) -> Player {
    let motion = track.registry().motion();
    let upright = Player::at(motion, track.distance(), player.lane());
    if player.tick().abs_diff(upright.tick()) <= 1 && player.suits(motion) { player } else { upright }
}
