//! Keys by their place on the keyboard, and trackpads.

use std::collections::HashSet;

use egui::{Context, Event, Id, Key, MouseWheelUnit};

/// The keys that fly, by the names that their places have on a US keyboard.
const MOVEMENT: [Key; 6] = [Key::W, Key::A, Key::S, Key::D, Key::Q, Key::E];

#[derive(Clone, Default)]
struct Seen {
    held: HashSet<Key>,
    /// The last frame in which a camera would have flown.
    flying: Option<u64>,
    is_trackpad: bool,
}

fn seen<R>(ctx: &Context, work: impl FnOnce(&mut Seen) -> R) -> R {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::NULL)))
}

/// Call it first in each frame.
pub fn follow(ctx: &Context) {
    let events = ctx.input(|input| input.events.clone());
    seen(ctx, |seen| {
        for event in events {
            match event {
                Event::Key { key, physical_key, pressed: true, .. } => {
                    _ = seen.held.insert(physical_key.unwrap_or(key))
                }
                Event::Key { key, physical_key, .. } => _ = seen.held.remove(&physical_key.unwrap_or(key)),
                Event::WindowFocused(false) => seen.held.clear(),
                Event::MouseWheel { unit, .. } => seen.is_trackpad = unit == MouseWheelUnit::Point,
                _ => {}
            }
        }
    });
}

/// Whether the key in that place is down.
pub fn is_held(ctx: &Context, place: Key) -> bool {
    seen(ctx, |seen| seen.held.contains(&place))
}

/// Keeps the keys that fly from giving commands, for as long as it is called in each frame.
pub fn claim_movement(ctx: &Context) {
    let frame = ctx.cumulative_frame_nr();
    seen(ctx, |seen| seen.flying = Some(frame));
}

/// The places that are claimed.
pub fn claimed(ctx: &Context) -> &'static [Key] {
    let frame = ctx.cumulative_frame_nr();
    if seen(ctx, |seen| seen.flying).is_some_and(|flying| flying + 1 >= frame) { &MOVEMENT } else { &[] }
}

/// The digit that the key in that place stands for, whatever it types.
pub fn digit(place: Option<Key>) -> Option<Key> {
    place.filter(|key| matches!(key.name().as_bytes(), [b'0'..=b'9']))
}

/// Whether the latest scrolling was by two fingers, and not by the notches of a wheel.
pub fn is_trackpad(ctx: &Context) -> bool {
    seen(ctx, |seen| seen.is_trackpad)
}

/// A hint that says Ctrl, as this platform has it.
pub fn hint(ctx: &Context, text: &str) -> String {
    if ctx.os().is_mac() { text.replace("Ctrl", "Cmd") } else { text.to_owned() }
}
