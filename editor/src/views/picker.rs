//! A list that pops up to choose props or chunks, with a search and pictures.

use chunkwright_core::project::{Kind, Project, PropId};
use egui::accesskit::Role;
use egui::{Button, Popup, PopupCloseBehavior, Rect, Response, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::assets;
use crate::edit::chunks::Prefab;
use crate::scene::Subject;
use crate::theme::{self, GAP, ROW_HEIGHT, icons};
use crate::widgets;
use crate::workbench::Workbench;

const ROW: f32 = 38.0;
const ROWS_IN_VIEW: f32 = 7.5;
const WIDTH: f32 = 250.0;

/// How many of the things that are being edited have an option.
#[derive(Clone, Copy, PartialEq)]
pub enum Share {
    None,
    Some,
    All,
}

impl Share {
    pub fn icon(self) -> theme::Icon {
        [icons::ICON_CHECK_BOX_OUTLINE_BLANK, icons::ICON_INDETERMINATE_CHECK_BOX, icons::ICON_CHECK_BOX][self as usize]
    }

    pub fn of(mut each: impl Iterator<Item = bool> + Clone) -> Self {
        match (each.clone().any(|has| has), each.all(|has| has)) {
            (false, _) => Self::None,
            (true, false) => Self::Some,
            (true, true) => Self::All,
        }
    }
}

/// What a click does to the list.
#[derive(Clone, Copy, PartialEq)]
pub enum Picks {
    /// It closes.
    One,
    Several,
}

pub fn subject(prefab: &Prefab) -> Subject {
    match prefab {
        Prefab::Chunk(id) => Subject::Chunk(id.clone()),
        Prefab::Prop(id) => Subject::Prop(id.clone()),
    }
}

/// A button that fills its line with names, or says that there are none.
pub fn names_button<'a>(ui: &mut Ui, names: impl IntoIterator<Item = &'a str>, none: &str) -> Response {
    let names: Vec<&str> = names.into_iter().take(12).collect();
    let label = if names.is_empty() { none.to_owned() } else { names.join(", ") };
    let arrow = icons::ICON_ARROW_DROP_DOWN.rich_text().size(16.0);
    let atoms =
        (egui::AtomExt::atom_max_width(label, ui.available_width() - 2.0 * ROW_HEIGHT), egui::Atom::grow(), arrow);
    ui.add(Button::new(atoms).truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT)))
}

pub fn props_of<'a>(project: &'a Project, fits: impl Fn(Kind) -> bool + 'a) -> impl Iterator<Item = Prefab> + 'a {
    project.props.iter().filter(move |(_, prop)| fits(prop.kind)).map(|(id, _)| Prefab::Prop(id.clone()))
}

/// The list that `button` opens, with `head` over it. Returns the option that is clicked, or the first match on Enter.
pub fn menu(
    button: &Response,
    workbench: &Workbench,
    picks: Picks,
    options: impl Iterator<Item = Prefab>,
    share: impl Fn(&Prefab) -> Share,
    head: impl FnOnce(&mut Ui),
) -> Option<Prefab> {
    let mut query: String = button.ctx.data_mut(|data| data.remove_temp(button.id)).unwrap_or_default();
    let content = |ui: &mut Ui| {
        ui.set_width(WIDTH);
        let is_entered =
            widgets::search(ui, &mut query).lost_focus() && ui.input(|it| it.key_pressed(egui::Key::Enter));
        head(ui);
        let (project, wanted) = (workbench.document.project(), query.trim().to_lowercase());
        let matches =
            |option: &Prefab| format!("{} {}", option.name(), about(project, option)).to_lowercase().contains(&wanted);
        let options: Vec<Prefab> = options.filter(matches).collect();
        if options.is_empty() {
            ui.weak(if wanted.is_empty() { "There is none yet. Make one in Chunks." } else { "Nothing matches." });
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().max_height(ROW * ROWS_IN_VIEW).min_scrolled_height(ROW * ROWS_IN_VIEW);
        let rows = |ui: &mut Ui, rows: std::ops::Range<usize>| {
            options[rows]
                .iter()
                .fold(None, |clicked, it| row(ui, workbench, it, picks, share(it)).then(|| it.clone()).or(clicked))
        };
        let clicked = list.show_rows(ui, ROW, options.len(), rows).inner;
        let clicked = clicked.or_else(|| options.first().filter(|_| is_entered && !wanted.is_empty()).cloned());
        if clicked.is_some() && picks == Picks::One {
            ui.close();
        }
        ui.data_mut(|data| data.insert_temp(button.id, query));
        clicked
    };
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| widgets::mixed(ui, false, content))?.inner
}

/// The list for one prop, of a kind that `fits`.
pub fn prop_menu(
    button: &Response,
    workbench: &Workbench,
    chosen: Option<&PropId>,
    fits: impl Fn(Kind) -> bool,
    head: impl FnOnce(&mut Ui),
) -> Option<PropId> {
    let share = |it: &Prefab| Share::of([Some(it.name()) == chosen.map(PropId::as_str)].into_iter());
    menu(button, workbench, Picks::One, props_of(workbench.document.project(), fits), share, head)
        .map(|it| it.name().into())
}

/// A field for one prop.
pub fn prop(ui: &mut Ui, workbench: &Workbench, chosen: &mut PropId, fits: impl Fn(Kind) -> bool) -> Response {
    let button = names_button(ui, [chosen.as_str()], "");
    let picked = prop_menu(&button, workbench, Some(chosen), fits, |_| {});
    widgets::changed_if(button, picked.map(|picked| *chosen = picked).is_some())
}

/// A field for one prop of a kind, or any.
pub fn prop_or_any(ui: &mut Ui, workbench: &Workbench, chosen: &mut Option<PropId>, kind: Kind) -> Response {
    let (before, any) = (chosen.clone(), format!("Any {}", kind.to_string().to_lowercase()));
    let button = names_button(ui, before.iter().map(PropId::as_str), &any);
    let head = |ui: &mut Ui| {
        if any_line(ui, &any, before.is_none()) {
            *chosen = None;
            ui.close();
        }
    };
    *chosen = prop_menu(&button, workbench, before.as_ref(), |own| own == kind, head).or(chosen.take());
    widgets::changed_if(button, *chosen != before)
}

/// Returns whether it was clicked.
pub fn any_line(ui: &mut Ui, label: &str, is_on: bool) -> bool {
    widgets::tipped_beside(ui.radio(is_on, label), "Draw among all of the kind, but those that spawn only by name")
        .clicked()
}

fn about(project: &Project, option: &Prefab) -> String {
    match option {
        Prefab::Prop(id) => project.props.get(id).map_or("Missing".to_owned(), |prop| {
            format!("{} · {} m long", prop.kind, widgets::number_text(prop.size.z))
        }),
        Prefab::Chunk(id) => project.chunks.get(id).map_or("Missing".to_owned(), |chunk| {
            format!(
                "{} · reaches {} m",
                widgets::counted(chunk.spawn_points.len(), "point"),
                widgets::number_text(chunk.pattern_length())
            )
        }),
    }
}

fn row(ui: &mut Ui, workbench: &Workbench, option: &Prefab, picks: Picks, share: Share) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, share == Share::All, option.name()));
    let (palette, picture) = (theme::palette(ui), Rect::from_min_size(rect.min, Vec2::splat(ROW)).shrink(2.0));
    widgets::row_background(ui, rect, share == Share::All, response.hovered());
    assets::picture(ui, picture, Some(subject(option)), icons::ICON_CATEGORY, workbench);
    let mut text = rect.with_min_x(picture.right() + GAP);
    if picks == Picks::Several {
        text.max.x = widgets::paint_icon(
            ui.painter(),
            rect.right_center() - vec2(2.5 * GAP, 0.0),
            share.icon(),
            17.0,
            palette.text,
        )
        .left();
    }
    widgets::paint_line(ui, text.translate(vec2(0.0, -7.0)), option.name(), 13.5, palette.text);
    widgets::paint_line(
        ui,
        text.translate(vec2(0.0, 9.0)),
        &about(workbench.document.project(), option),
        11.0,
        palette.weak,
    );
    widgets::tipped_beside(response, if picks == Picks::One { "Choose this" } else { "Add this, or take it away" })
        .clicked()
}
