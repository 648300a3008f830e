//! What is being typed: one draft for the whole window, and the order in which input reaches it.
//!
//! A field hands its text over only while it is drawn, so whatever would take it off the screen waits:
//! a press elsewhere is held back until the field has had a pass of its own, and so are commands.

use std::collections::HashSet;

use egui::text::{CCursor, CCursorRange};
use egui::{Color32, Context, Event, Id, Key, LayerId, Order, RawInput, Rect, Response, Ui};

use crate::theme;

/// When a field hands over what is typed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Takes {
    EachKey,
    /// When it is left and, for autosave, in a [trial](is_trial) after each key.
    Draft,
    OnLeaving,
}

/// What a field is to [`field`].
pub(super) struct Spec<'a> {
    pub id: Id,
    pub current: &'a str,
    pub takes: Takes,
    /// Whether it takes the keyboard as the first field of a popup or dialog.
    pub leads: bool,
    pub is_multiline: bool,
}

/// How the typing in a field came to an end.
pub enum Typed {
    Taken,
    Cancelled,
    /// The field left the screen, so its last trial stands for it.
    Vanished,
    /// The text cannot be taken, for that reason, and the field went back to its value.
    Dropped(String),
    /// The text cannot be taken, for that reason, and stays in the field.
    Refused(String),
}

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    /// A press elsewhere, which goes ahead whatever the field holds.
    Away,
    /// Enter, Tab, a command or closing, which text that cannot be taken holds up.
    Confirm,
    Escape,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Pass {
    #[default]
    Plain,
    Trial,
    Ending(Exit),
}

struct Draft {
    id: Id,
    /// A press in here does not leave the field.
    home: Rect,
    original: String,
    text: String,
    fault: Option<String>,
    is_multiline: bool,
    is_edited: bool,
    wants_trial: bool,
    was_shown: bool,
    exit: Option<Exit>,
}

impl Draft {
    fn exit_by(&self, event: &Event) -> Option<Exit> {
        match event {
            Event::Key { key: Key::Escape, pressed: true, .. } => Some(Exit::Escape),
            Event::Key { key: Key::Tab, pressed: true, modifiers, .. } if !modifiers.ctrl => Some(Exit::Confirm),
            Event::Key { key: Key::Enter, pressed: true, .. } if !self.is_multiline => Some(Exit::Confirm),
            Event::PointerButton { pos, pressed: true, .. } if !self.home.contains(*pos) => Some(Exit::Away),
            Event::AccessKitActionRequest(asked) if asked.target_node != self.id.accesskit_id() => Some(Exit::Away),
            _ => None,
        }
    }
}

#[derive(Default)]
struct Typing {
    draft: Option<Draft>,
    pass: Pass,
    ended: Option<Typed>,
    held: Vec<Event>,
    held_files: Vec<egui::DroppedFileHandle>,
    /// The popups and dialogs whose first field has had the keyboard since they opened.
    led: HashSet<LayerId>,
}

impl egui::Plugin for Typing {
    fn debug_name(&self) -> &'static str {
        "typing"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        self.held.append(&mut input.events);
        self.held_files.append(&mut input.dropped_files);
        let count = self.plan(ctx, input.viewport().close_requested());
        input.events = self.held.drain(..count).collect();
        if self.draft.is_none() {
            input.dropped_files = std::mem::take(&mut self.held_files);
        }
    }
}

impl Typing {
    /// Decides what this pass is for. Returns how many of the held events it gets.
    fn plan(&mut self, ctx: &Context, is_closing: bool) -> usize {
        // The pass after an ending shows its result, so that a press meets the controls as they are then.
        let rests = matches!(std::mem::take(&mut self.pass), Pass::Ending(_)) && !is_closing;
        let count = if rests { 0 } else { one_click_step(&self.held) };
        let Some(draft) = &mut self.draft else { return count };
        // Shortcuts are read before any field is drawn, so one waits until the keys before it have reached the field.
        let is_shortcut = |event: &Event| matches!(event, Event::Key { pressed: true, modifiers, .. } if modifiers.command || modifiers.alt);
        let count = self.held[..count].iter().skip(1).position(is_shortcut).map_or(count, |before| before + 1);
        let first = self.held[..count].iter().enumerate().find_map(|(at, event)| Some((at, draft.exit_by(event)?)));
        let dropping = (!self.held_files.is_empty()).then_some(Exit::Away);
        let (pass, count) = match (draft.exit.take().or(dropping), first) {
            _ if is_closing => (Pass::Ending(Exit::Confirm), first.map_or(count, |(at, _)| at)),
            (Some(exit), _) | (None, Some((0, exit @ Exit::Away))) => (Pass::Ending(exit), 0),
            (None, Some((0, Exit::Escape))) => (Pass::Ending(Exit::Escape), 1),
            (None, Some((0, exit))) => {
                draft.exit = Some(exit);
                (Pass::Plain, 1)
            }
            (None, Some((before, _))) => (Pass::Plain, before),
            (None, None) if count == 0 && std::mem::take(&mut draft.wants_trial) => (Pass::Trial, 0),
            (None, None) => (Pass::Plain, count),
        };
        if pass == Pass::Ending(Exit::Away) {
            ctx.memory_mut(|memory| memory.surrender_focus(draft.id));
        }
        self.pass = pass;
        count
    }

    fn is_behind(&self) -> bool {
        let is_due = |draft: &Draft| draft.exit.is_some() || draft.wants_trial;
        self.pass != Pass::Plain || !self.held.is_empty() || self.draft.as_ref().is_some_and(is_due)
    }
}

/// How many events one pass may have, so that even the quickest click is seen with its button down first.
/// The rest of a double click stays together, where slow frames cannot stretch it.
fn one_click_step(events: &[Event]) -> usize {
    let mut buttons = events.iter().enumerate().filter_map(|(at, event)| match event {
        Event::PointerButton { pos, pressed, .. } => Some((at + 1, *pos, *pressed)),
        _ => None,
    });
    match buttons.next() {
        None => events.len(),
        Some((end, _, true)) => end,
        Some((end, place, false)) => {
            buttons.take_while(|(_, other, _)| *other == place).last().map_or(end, |(end, ..)| end)
        }
    }
}

fn with<R>(ctx: &Context, action: impl FnOnce(&mut Typing) -> R) -> R {
    action(&mut ctx.plugin_or_default::<Typing>().lock())
}

/// Whether a field holds text that has not been confirmed.
pub fn is_typing(ctx: &Context) -> bool {
    with(ctx, |typing| typing.draft.as_ref().is_some_and(|draft| draft.is_edited))
}

/// Whether input is held back, or a field is about to hand its text over.
pub fn is_input_pending(ctx: &Context) -> bool {
    with(ctx, |typing| typing.is_behind())
}

/// Whether a field hands its text over only to show what it would do. Edits of the document are then
/// kept aside, and nothing else may change.
pub fn is_trial(ctx: &Context) -> bool {
    with(ctx, |typing| typing.pass == Pass::Trial)
}

/// Has the next pass take what is typed. The field keeps the keyboard.
pub fn confirm_typing(ctx: &Context) {
    with(ctx, |typing| typing.draft.iter_mut().for_each(|draft| draft.exit = Some(Exit::Confirm)));
    ctx.request_repaint();
}

/// Call it in each pass, after the last field. Returns how the typing ended, if it did in this pass.
pub fn finish_typing(ctx: &Context) -> Option<Typed> {
    let (focused, open) = ctx.memory(|memory| (memory.focused(), memory.areas().visible_layer_ids()));
    let (ended, is_trial, is_behind) = with(ctx, |typing| {
        typing.led.retain(|layer| open.contains(layer));
        let gone = typing.draft.take_if(|draft| !std::mem::take(&mut draft.was_shown));
        if let Some(draft) = typing.draft.as_mut().filter(|draft| Some(draft.id) != focused) {
            draft.exit.get_or_insert(Exit::Away);
        }
        let vanished = gone.map(|draft| match draft.fault {
            _ if typing.pass == Pass::Ending(Exit::Escape) => Typed::Cancelled,
            Some(fault) => Typed::Dropped(fault),
            None => Typed::Vanished,
        });
        (typing.ended.take().or(vanished), typing.pass == Pass::Trial, typing.is_behind())
    });
    if is_trial {
        ctx.request_discard("a field's text was only tried");
    }
    if is_behind {
        ctx.request_repaint();
    }
    ended
}

/// Whether that field must be drawn as text: it has the keyboard, or has yet to hand its text over.
pub(super) fn is_open(ui: &Ui, id: Id) -> bool {
    ui.memory(|memory| memory.has_focus(id))
        || with(ui.ctx(), |typing| typing.draft.as_ref().is_some_and(|draft| draft.id == id))
}

/// Gives that field the keyboard, with its text selected.
pub(super) fn focus(ui: &Ui, id: Id) {
    let mut state = egui::text_edit::TextEditState::default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(usize::MAX))));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}

/// Gives that field the keyboard if it is the first of a popup or dialog that has just opened.
pub fn lead(ui: &Ui, id: Id) {
    // The click that opens a popup would take the keyboard away again, and a first pass only measures.
    let is_ready = ui.is_enabled() && !ui.is_sizing_pass() && !ui.input(|input| input.pointer.any_click());
    let layer = ui.layer_id();
    let is_shown = ui.memory(|memory| memory.areas().visible_last_frame(&layer) && memory.allows_interaction(layer));
    if layer.order == Order::Foreground && is_ready && is_shown && with(ui.ctx(), |typing| typing.led.insert(layer)) {
        focus(ui, id);
    }
}

/// Makes a list of suggestions a part of that field. Where one `is_picked`, what was typed is forgotten.
pub(super) fn suggest(field: &Response, list: Rect, is_picked: bool) {
    with(&field.ctx, |typing| {
        if typing.draft.take_if(|draft| draft.id == field.id && is_picked).is_some() {
            typing.ended = Some(Typed::Taken);
        }
        typing.draft.iter_mut().filter(|draft| draft.id == field.id).for_each(|draft| draft.home |= list);
    });
}

/// Every field. `show` draws its text, in that colour if any; `read` gives the text's value, or says in a
/// sentence why it has none. Returns the value when it is to be stored.
pub(super) fn field<T>(
    ui: &mut Ui,
    Spec { id, current, takes, leads, is_multiline }: Spec,
    read: impl Fn(&str) -> Result<T, String>,
    show: impl FnOnce(&mut Ui, &mut String, Option<Color32>) -> Response,
) -> (Response, Option<T>) {
    if leads {
        lead(ui, id);
    }
    let (own, pass) = with(ui.ctx(), |typing| (typing.draft.take_if(|draft| draft.id == id), typing.pass));
    let (pass, exit) = own.as_ref().map_or((Pass::Plain, None), |draft| (pass, draft.exit));
    let mut draft = own.filter(|draft| draft.is_edited).unwrap_or_else(|| Draft {
        id,
        home: Rect::NOTHING,
        original: current.to_owned(),
        text: current.to_owned(),
        fault: None,
        is_multiline,
        is_edited: false,
        wants_trial: false,
        was_shown: true,
        exit,
    });
    let color = draft.fault.is_some().then(|| theme::palette(ui).error);
    let mut response = show(ui, &mut draft.text, color);
    let is_changed = response.changed();
    if is_changed {
        (draft.is_edited, draft.wants_trial) = (true, takes == Takes::Draft);
        draft.fault = read(&draft.text).err().filter(|_| draft.text != draft.original);
    }
    let is_live = takes == Takes::EachKey;
    let undone = (is_live && draft.is_edited).then_some(&draft.original);
    let new = Some(&draft.text).filter(|text| !is_live && **text != draft.original);
    let each_key = (is_live && is_changed).then_some(&draft.text);
    let (stored, ended) = match (pass, draft.fault.clone()) {
        (Pass::Plain, _) => (each_key, None),
        (Pass::Trial, _) => (new, None),
        (Pass::Ending(Exit::Escape), _) if draft.is_edited => (undone, Some(Typed::Cancelled)),
        (Pass::Ending(Exit::Confirm), Some(fault)) => (None, Some(Typed::Refused(fault))),
        (Pass::Ending(_), Some(fault)) => (undone, Some(Typed::Dropped(fault))),
        (Pass::Ending(_), None) => (new.or(each_key), Some(Typed::Taken)),
    };
    let value = stored.and_then(|text| read(text).ok());
    response.flags.set(egui::response::Flags::CHANGED, value.is_some());

    let is_refused = matches!(ended, Some(Typed::Refused(_)));
    if is_refused {
        response.request_focus();
        draft.exit = None;
    }
    let is_open = draft.is_edited || ui.memory(|memory| memory.has_focus(id));
    (draft.home, draft.was_shown) = (response.interact_rect, true);
    with(ui.ctx(), |typing| {
        if is_open && (ended.is_none() || is_refused) {
            typing.draft.get_or_insert(draft);
        }
        typing.ended = ended.or(typing.ended.take());
    });
    (response, value)
}
