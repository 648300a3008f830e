//! A run and its runner.

use std::ffi::c_char;
use std::sync::{Mutex, PoisonError};

use super::{answer, call, export, handles, list, place, text};
use crate::{Event, Game, Pose, Result, State, Vector};

pub(super) fn with<T>(run: i32, work: impl FnOnce(&mut Game) -> Result<T>) -> Result<T> {
    work(&mut handles::get::<Mutex<Game>>(run, "run")?.lock().unwrap_or_else(PoisonError::into_inner))
}

fn act(run: i32, work: impl FnOnce(&mut Game) -> Result<()>) -> i32 {
    call(|| with(run, work).map(|()| 0))
}

/// Starts a run, and returns its handle. `level` names a level or a playlist, and is null for the endless run.
/// `flags` is a sum of `CwStart`s. Its first events come with its first frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_run_start(export_handle: i32, seed: u64, level: *const c_char, flags: u32) -> i32 {
    // SAFETY: it is null or valid.
    call(|| handles::add(Mutex::new(Game::start(export::find(export_handle)?, seed, unsafe { text(level) }?, flags)?)))
}

/// A frame of a game that moves its own player, to that distance. Gives all events since the last frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_run_advance(run: i32, distance: f64, events: *mut *const Event) -> i32 {
    // SAFETY: it is null or valid.
    call(|| unsafe { list(events, || with(run, |game| game.advance(distance))) })
}

/// A frame in which the proof's own runner runs for so many seconds. Gives all events since the last frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_run_play(run: i32, seconds: f64, events: *mut *const Event) -> i32 {
    // SAFETY: it is null or valid.
    call(|| unsafe { list(events, || with(run, |game| game.play(seconds))) })
}

/// Gives the runner, the camera and the look as they are now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_run_state(run: i32, state: *mut State) -> i32 {
    // SAFETY: it is null or valid.
    act(run, |game| unsafe { place(state) }.map(|out| _ = out.write(game.state())))
}

/// Gives the path at a distance, relative to the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_run_pose(run: i32, distance: f64, pose: *mut Pose) -> i32 {
    // SAFETY: it is null or valid.
    act(run, |game| unsafe { place(pose) }.map(|out| _ = out.write(game.track.scene_pose_at(distance).into())))
}

/// Gives three points for each dark triangle of a chunk's pits, in its space. One that is gone has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_run_pits(run: i32, chunk: u32, points: *mut *const Vector) -> i32 {
    // SAFETY: it is null or valid.
    call(|| unsafe { list(points, || with(run, |game| Ok(game.pits(chunk)))) })
}

/// A `CwKey` goes down, or comes up if `is_down` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn cw_run_key(run: i32, key: u32, is_down: u32) -> i32 {
    act(run, |game| key.try_into().map(|key| game.key(key, is_down != 0)))
}

/// Takes that exit at the next fork. It fails where there is none, or where it is too late.
#[unsafe(no_mangle)]
pub extern "C" fn cw_run_turn(run: i32, exit: u32) -> i32 {
    act(run, |game| Ok(game.track.turn(exit as usize)?))
}

/// Places that entry at the next exit that it fits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_run_request(run: i32, entry: *const c_char) -> i32 {
    // SAFETY: it is null or valid.
    act(run, |game| Ok(game.track.request(unsafe { text(entry) }?)?))
}

/// Goes on with that level or playlist, or for null with the endless run, at the next exit that fits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_run_join(run: i32, level: *const c_char) -> i32 {
    // SAFETY: it is null or valid.
    act(run, |game| game.join(unsafe { text(level) }?))
}

/// Uses that difficulty, from 0 to 10, for what spawns from now on. A negative one goes back to the bands'.
#[unsafe(no_mangle)]
pub extern "C" fn cw_run_override(run: i32, difficulty: f64) -> i32 {
    act(run, |game| {
        game.track.set_difficulty_override((difficulty >= 0.0).then_some(difficulty));
        Ok(())
    })
}

/// Takes a prop away, by an event's `chunk` and `number`. Returns 1, or 0 if it had been taken before.
#[unsafe(no_mangle)]
pub extern "C" fn cw_run_take(run: i32, chunk: u32, number: u32) -> i32 {
    call(|| with(run, |game| game.take(chunk, number)).map(usize::from))
}

/// Clears the hazards of the next seconds, stands the runner up, and lets it set off slowly.
#[unsafe(no_mangle)]
pub extern "C" fn cw_run_revive(run: i32, seconds: f64) -> i32 {
    act(run, |game| {
        game.revive(seconds);
        Ok(())
    })
}

/// Lets the runner go so many times as fast, for so many seconds.
#[unsafe(no_mangle)]
pub extern "C" fn cw_run_boost(run: i32, factor: f64, seconds: f64) -> i32 {
    act(run, |game| {
        game.clock().boost(factor, seconds);
        Ok(())
    })
}

/// Slows the runner to that share of its speed, which it regains over so many seconds.
#[unsafe(no_mangle)]
pub extern "C" fn cw_run_stumble(run: i32, factor: f64, seconds: f64) -> i32 {
    act(run, |game| {
        game.clock().stumble(factor, seconds);
        Ok(())
    })
}

/// Lets the runner follow the proved route for so many metres. Call it before the first frame.
#[unsafe(no_mangle)]
pub extern "C" fn cw_run_demo(run: i32, metres: f64) -> i32 {
    act(run, |game| game.demo(metres))
}

/// Gives the run and its runner as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_run_save(run: i32, saved: *mut *const c_char) -> i32 {
    // SAFETY: it is null or valid.
    call(|| unsafe { answer(saved, || with(run, |game| Ok(game.save()))) })
}

/// Goes on from a save, also where the export has changed since. Returns a new run's handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_run_resume(export_handle: i32, saved: *const c_char) -> i32 {
    // SAFETY: it is null or valid.
    call(|| handles::add(Mutex::new(Game::resume(export::find(export_handle)?, unsafe { text(saved) }?)?)))
}

/// Goes on at the same distance under another export. Drop all objects: the next frame shows new ones.
#[unsafe(no_mangle)]
pub extern "C" fn cw_run_reload(run: i32, export_handle: i32) -> i32 {
    act(run, |game| game.reload(export::find(export_handle)?))
}

/// Gives the code with which the editor opens this spot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_run_repro_code(run: i32, code: *mut *const c_char) -> i32 {
    // SAFETY: it is null or valid.
    call(|| unsafe { answer(code, || with(run, |game| game.repro_code())) })
}
