//! A tile from above with four sides to click, the socket of one, and what may stand beside it.

use std::collections::BTreeSet;
use std::sync::Arc;

use chunkwright_core::project::{Hand, Orientation, Project, Side, Tile, TileId, TileRef, TileSocket};
use chunkwright_core::tiles::Rules;
use egui::epaint::TextShape;
use egui::{Button, Color32, Rect, Sense, StrokeKind, TextStyle, TextWrapMode, Ui, Vec2, WidgetText, vec2};

use super::Open;
use super::pictures::{self, BUTTON, Pictures};
use super::solving::Solving;
use crate::edit::tiles::edit::toggle_pair;
use crate::edit::tiles::sockets::Profiles;
use crate::tasks::{Memo, Same};
use crate::theme::{self, GAP_SMALL, RADIUS, ROW_HEIGHT, icons};
use crate::widgets::{self, row};
use crate::workbench::Workbench;

const PICTURE: f32 = 112.0;
/// More would bury the rest of the inspector.
const LISTED_SOCKETS: usize = 24;

const HANDS: [(Hand, &str); 3] =
    [(Hand::Symmetric, "Symmetric"), (Hand::Left, "Left-handed <"), (Hand::Right, "Right-handed >")];

/// The tile whose sides are shown.
pub struct Subject<'a> {
    pub open: &'a Open,
    pub id: &'a TileId,
    pub tile: &'a Tile,
}

#[derive(Default)]
pub struct SideEditor {
    /// By the project and the revision of its models.
    profiles: Memo<(Same<Project>, u64), Profiles>,
    shows_unfit: bool,
}

/// Gives those tiles the sockets that their edges suggest.
pub fn suggest(workbench: &mut Workbench, open: &Open, tiles: &[TileId]) {
    let profiles = Profiles::new(&open.set, &workbench.project(), &workbench.assets, &workbench.figures);
    open.edit(workbench, "Suggest sockets", |set| profiles.apply(set, tiles));
}

impl SideEditor {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        subject: &Subject,
        selected: &mut Option<Side>,
        solving: &Solving,
        pictures: &mut Pictures,
    ) {
        diagram(ui, workbench, subject, selected, pictures);
        let Some(side) = *selected else {
            widgets::hint(ui, "Click a side to set its socket, and to see what may stand there.");
            let tip = "Give all four sides the sockets that their shapes suggest";
            if widgets::button(ui, icons::ICON_WAND_STARS, "Suggest sockets", tip).clicked() {
                suggest(workbench, subject.open, std::slice::from_ref(subject.id));
            }
            return;
        };
        widgets::section(ui, &format!("The {side} side"), |ui| {
            self.socket(ui, workbench, subject, side);
            if let Some((snapshot, rules)) =
                solving.snapshot().and_then(|snapshot| Some((snapshot, snapshot.rules.as_ref()?)))
            {
                let clicked = self.neighbours(ui, workbench, rules, subject.id, side, pictures);
                if let Some((own, other)) = clicked.filter(|_| Arc::ptr_eq(&snapshot.set, &subject.open.set)) {
                    let label = if rules.fits(own, side, other) { "Forbid a pair" } else { "Allow a pair" };
                    subject.open.edit(workbench, label, |set| toggle_pair(set, rules, own, side, other));
                }
            }
        });
    }

    /// Measuring takes too long for each step of a drag, which gets the suggestion from before it.
    fn suggestion(
        &mut self,
        workbench: &Workbench,
        Subject { open, id, .. }: &Subject,
        side: Side,
    ) -> Option<TileSocket> {
        let (project, Workbench { assets, figures, .. }) = (workbench.project(), workbench);
        if workbench.ctx.dragged_id().is_none() {
            let measure = || Profiles::new(&open.set, &project, assets, figures);
            self.profiles.get((Same(project.clone()), assets.revision()), measure);
        }
        self.profiles.latest()?.suggest(&open.set, id, side)
    }

    fn socket(&mut self, ui: &mut Ui, workbench: &mut Workbench, subject: &Subject, side: Side) {
        let Subject { open, id, tile } = *subject;
        let mut socket = tile.sockets[side].clone();
        row(ui, "Socket", "Sides fit where their sockets have one name. Type a new one, or click one below.", |ui| {
            let text = socket.as_ref().map(ToString::to_string).unwrap_or_default();
            let (field, typed) = widgets::drafted(ui, &text, "None", None);
            if let Some(typed) = typed {
                socket = Some(TileSocket::from(typed)).filter(|socket| !socket.name.as_str().is_empty());
            }
            field
        });
        let sockets = open.set.tiles.values().flat_map(|tile| tile.sockets.iter());
        let known: BTreeSet<&TileSocket> = sockets.map(|(_, socket)| socket).collect();
        let suggested =
            self.suggestion(workbench, subject, side).filter(|suggested| Some(suggested) != socket.as_ref());
        ui.horizontal_wrapped(|ui| {
            for known in known.into_iter().take(LISTED_SOCKETS) {
                let chip = Button::new(WidgetText::from(known.to_string()).color(theme::ON_SWATCH))
                    .fill(theme::socket_color(&known.name));
                if widgets::named(ui.add(chip.small()), &format!("Socket {known}"))
                    .on_hover_text("Use this socket")
                    .clicked()
                {
                    socket = Some(known.clone());
                }
            }
        });
        if let Some(suggested) = suggested {
            let tip = "The socket of the first other side with this shape, or a new one if there is none";
            if widgets::button(ui, icons::ICON_WAND_STARS, &format!("Its shape suggests “{suggested}”"), tip).clicked()
            {
                socket = Some(suggested);
            }
        }
        if let Some(socket) = &mut socket {
            let tip = "A symmetric side fits its like. A lopsided one is handed, and fits only the other hand.";
            row(ui, "Shape", tip, |ui| widgets::choice_of(ui, &mut socket.hand, &HANDS));
        }
        let mut is_walkable = tile.walkable.contains(&side);
        let tip = "Whether one can walk into the tile here. A connected grid joins all such tiles.";
        if row(ui, "Walkable", tip, |ui| widgets::tick(ui, &mut is_walkable)) || socket != tile.sockets[side] {
            let mut edited = tile.clone();
            edited.sockets[side] = socket;
            edited.walkable = Side::ALL
                .into_iter()
                .filter(|other| if *other == side { is_walkable } else { tile.walkable.contains(other) })
                .collect();
            open.edit(workbench, format!("Edit the {side} side of {id}"), |set| set.tiles.insert(id.clone(), edited));
        }
    }

    /// Returns the unturned tile's variant and the one that was clicked.
    fn neighbours(
        &mut self,
        ui: &mut Ui,
        workbench: &Workbench,
        rules: &Rules,
        id: &TileId,
        side: Side,
        pictures: &mut Pictures,
    ) -> Option<(usize, usize)> {
        let own = *rules
            .named(&TileRef { tile: id.clone(), orientation: Some(Orientation::default()) })
            .iter()
            .find(|&&piece| !rules.variants()[piece].goes_on(side))?;
        let mut listed: Vec<usize> = rules.neighbours(own, side).collect();
        if listed.is_empty() {
            widgets::banner(ui, icons::ICON_WARNING, theme::palette(ui).warning, "Nothing may stand on this side.");
        } else {
            let variants = widgets::counted(listed.len(), "variant");
            widgets::hint(ui, format!("{variants} may stand there. Click one to forbid it."));
        }
        ui.checkbox(&mut self.shows_unfit, "Also show what does not fit")
            .on_hover_text("Click one of those to allow it anyway");
        if self.shows_unfit {
            listed = (0..rules.variants().len())
                .filter(|&other| !rules.variants()[other].goes_on(side.opposite()))
                .collect();
        }
        let across = (((ui.available_width() + GAP_SMALL) / (BUTTON + GAP_SMALL)) as usize).max(1);
        let mut clicked = None;
        ui.spacing_mut().item_spacing = Vec2::splat(GAP_SMALL);
        for line in listed.chunks(across) {
            if !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, Vec2::splat(BUTTON))) {
                ui.add_space(BUTTON + GAP_SMALL);
                continue;
            }
            ui.horizontal(|ui| {
                for &other in line {
                    let (variant, fits) = (&rules.variants()[other], rules.fits(own, side, other));
                    let name = format!("{} {variant}", if fits { "Forbid" } else { "Allow" });
                    let picture = pictures.of_variant(workbench, variant, rules.cell_size());
                    let button = pictures::button(ui, picture, variant, &name, !fits);
                    if button.on_hover_text(format!("{name} on this side, in every turn of the pair")).clicked() {
                        clicked = Some((own, other));
                    }
                }
            });
        }
        clicked
    }
}

fn diagram(
    ui: &mut Ui,
    workbench: &Workbench,
    subject: &Subject,
    selected: &mut Option<Side>,
    pictures: &mut Pictures,
) {
    let (Subject { open, tile, .. }, palette) = (subject, theme::palette(ui));
    let reach = PICTURE / 2.0 + GAP_SMALL + ROW_HEIGHT / 2.0;
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), 2.0 * (reach + GAP_SMALL) + ROW_HEIGHT));
    let square = Rect::from_center_size(room.center(), Vec2::splat(PICTURE));
    ui.painter().rect_filled(square, 0, palette.sunken);
    if let Some(picture) =
        pictures.of_chunk(workbench, &tile.chunk, tile.centre, open.set.cell_size * f64::from(tile.size.max_element()))
    {
        picture.paint(ui.painter(), square, Color32::WHITE);
    }
    for side in Side::ALL {
        let out = Vec2::from(side.step().as_vec2().to_array());
        let size = if out.x == 0.0 { vec2(PICTURE, ROW_HEIGHT) } else { vec2(ROW_HEIGHT, PICTURE) };
        let rect = Rect::from_center_size(square.center() + out * reach, size);
        let response = ui.interact(rect, ui.scope_id().with(side), Sense::click());
        widgets::describe(&response, &format!("The {side} socket"));
        let (fill, ink, text) = match &tile.sockets[side] {
            Some(socket) => (theme::socket_color(&socket.name), theme::ON_SWATCH, socket.to_string()),
            None => (palette.raised, palette.weak, "none".into()),
        };
        ui.painter().rect_filled(rect, RADIUS, fill);
        if *selected == Some(side) || response.hovered() {
            let color = if *selected == Some(side) { palette.text } else { palette.weak };
            ui.painter().rect_stroke(rect, RADIUS, (2.0, color), StrokeKind::Outside);
        }
        let is_walkable = tile.walkable.contains(&side);
        let text = if is_walkable { format!("{} {text}", icons::ICON_DIRECTIONS_WALK.codepoint) } else { text };
        let galley =
            WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Truncate), PICTURE - 8.0, TextStyle::Body);
        let angle = out.x * std::f32::consts::FRAC_PI_2;
        let corner = rect.center() - egui::emath::Rot2::from_angle(angle) * (galley.size() / 2.0);
        ui.painter().add(TextShape::new(corner, galley, ink).with_angle(angle));
        let tip = format!(
            "The {side} side{}. Click to set its socket.",
            if is_walkable { ", which is walkable" } else { "" }
        );
        if response.on_hover_text(tip).clicked() {
            *selected = Some(side).filter(|_| *selected != Some(side));
        }
    }
}
