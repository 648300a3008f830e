//! Shows what each model will become, and imports them all in one undo step.

use chunkwright_core::check::{Element, Item};
use chunkwright_core::project::{ChunkId, Kind, Project, Tag, TileSetId};
use egui::{Align, Checkbox, ComboBox, Key, Label, Layout, RichText, ScrollArea, Sense, Ui, Vec2};

use super::{picture, size_text};
use crate::edit::tiles::edit::make_tiles;
use crate::kit::{self, Imported, Kit, Options, Piece, Role};
use crate::models::{self, Up};
use crate::scene::Subject;
use crate::storage;
use crate::theme::{self, GAP, Icon, icons};
use crate::widgets::{self, Number, Unit, counted};
use crate::workbench::{Destination, Workbench, WorkspaceId};

const ROW: f32 = 44.0;
const PORTRAIT: f32 = 132.0;

/// What the open workspace wants of an import.
#[derive(Clone, PartialEq)]
pub enum Target {
    /// With the chunk that a model can become a part of.
    Track(Option<ChunkId>),
    /// `None`: a new set.
    Tiles(Option<TileSetId>),
}

pub(super) struct ImportDialog {
    target: Target,
    kit: Kit,
    options: Options,
    /// Until the designer sets the scale, it follows what the models become.
    is_scale_set: bool,
}

impl ImportDialog {
    pub fn new(mut kit: Kit, tag: Option<Tag>, target: Target, project: &Project) -> Self {
        let host = if let Target::Track(host) = &target { host.clone() } else { None };
        let is_kit = kit.pieces.len() > 1;
        if let [only] = &mut kit.pieces[..]
            && only.role != Role::Road
        {
            only.role = Role::Prop(Kind::Obstacle);
        }
        if matches!(target, Target::Tiles(_)) {
            kit.pieces.iter_mut().for_each(|piece| piece.role = Role::Road);
        }
        kit.pieces.sort_by_key(|piece| piece.role != Role::Road);
        let is_blank = storage::open_preset("blank")
            .is_ok_and(|blank| blank.project.chunks == project.chunks && blank.project.registry == project.registry);
        let has_straight =
            kit.is_pictures() || kit.with_role(Role::Road).flat_map(Piece::routes).any(|route| !route.turns());
        let options = Options {
            scale: 1.0,
            tag,
            host,
            register: true,
            replace_entries: is_blank && has_straight,
            gameplay: is_kit,
            scenery: true,
        };
        let mut dialog = Self { target, kit, options, is_scale_set: false };
        dialog.suggest_scale(project);
        dialog
    }

    /// A piece of a kit that the project uses already gets that kit's scale.
    fn suggest_scale(&mut self, project: &Project) {
        let folder = |path: &str| path.rsplit_once('/').map(|(folder, _)| folder.to_owned());
        let own = folder(self.kit.pieces[0].path.as_str());
        let mut parts = project.chunks.values().flat_map(|chunk| &chunk.parts);
        let sibling = parts.find(|part| part.asset_paths().any(|path| folder(path.as_str()) == own));
        let is_scenic = !matches!(self.kit.pieces[0].role, Role::Prop(kind) if kind != Kind::Scenery);
        let shared = sibling
            .map(|part| part.scale.y.abs())
            .filter(|scale| is_scenic && scale.is_normal() && !self.kit.is_pictures());
        self.options.scale = shared.unwrap_or_else(|| self.kit.suggested_scale(&project.runner));
    }

    /// Returns whether it has closed.
    pub fn ui(&mut self, workbench: &mut Workbench) -> bool {
        let (ctx, project) = (workbench.ctx.clone(), workbench.project());
        let title = match &self.kit.pieces[..] {
            [only] => format!("Import {}", only.name),
            all => format!("Import {}", counted(all.len(), if self.kit.is_pictures() { "picture" } else { "model" })),
        };
        let roles: Vec<Role> = self.kit.pieces.iter().map(|piece| piece.role).collect();
        let enter = ctx.memory(|memory| memory.focused().is_none()) && ctx.input(|input| input.key_pressed(Key::Enter));
        let (mut accepted, mut cancelled) = (false, false);
        let dismissed = widgets::modal(&ctx, &title, |ui| {
            if roles.len() == 1 {
                self.portrait(ui, workbench)
            } else {
                self.list(ui, workbench)
            }
            self.warnings(ui);
            ui.add_space(GAP);
            self.settings(ui, &project);
            widgets::modal_buttons(ui, |ui| {
                let any = roles.iter().any(|role| *role != Role::Skipped);
                let import =
                    |ui: &mut Ui| widgets::primary_button(ui, icons::ICON_DOWNLOAD, "Import", "Import (Enter)");
                accepted = ui.add_enabled(any, import).clicked() || any && enter;
                cancelled = widgets::cancel_button(ui).clicked();
            });
        });
        if !self.is_scale_set && self.kit.pieces.iter().map(|piece| piece.role).ne(roles) {
            self.suggest_scale(&project);
        }
        if let (true, Target::Tiles(set)) = (accepted, &self.target) {
            let Workbench { assets, figures, document, .. } = workbench;
            let (set, _) = document.edit(title, |project| {
                let chunks = Vec::from_iter(
                    kit::import_tiles(project, &self.kit, &self.options).into_iter().map(Subject::Chunk),
                );
                make_tiles(project, set.clone(), chunks.iter(), assets, figures)
            });
            workbench.go_to(Destination::Item(Item::TileSet(set), None));
        } else if accepted {
            self.options.host.take_if(|_| self.kit.with_role(Role::Part).next().is_none());
            let imported = workbench.document.edit(title, |project| kit::import(project, &self.kit, &self.options));
            self.show_result(&imported, workbench);
        }
        accepted || cancelled || dismissed
    }

    fn portrait(&mut self, ui: &mut Ui, workbench: &Workbench) {
        let (up, piece, target) = (self.kit.up(), &mut self.kit.pieces[0], &self.target);
        ui.horizontal_top(|ui| {
            thumbnail(ui, PORTRAIT, piece, up, workbench);
            ui.vertical(|ui| {
                for role in roles(target).into_iter().filter(|role| *role != Role::Skipped) {
                    let (_, label, tip) = describe(role, target);
                    ui.radio_value(&mut piece.role, role, label).on_hover_text(tip);
                }
            });
        });
        ui.add(Label::new(RichText::new(details(piece, self.options.scale)).weak()).wrap());
    }

    fn list(&mut self, ui: &mut Ui, workbench: &Workbench) {
        let height = (ui.ctx().content_rect().height() - 430.0).clamp(2.0 * ROW, 10.0 * ROW);
        let (up, target) = (self.kit.up(), &self.target);
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
        area.show_rows(ui, ROW, self.kit.pieces.len(), |ui, rows| {
            for (index, piece) in rows.clone().zip(&mut self.kit.pieces[rows]) {
                let size = Vec2::new(ui.available_width() - GAP, ROW);
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    thumbnail(ui, ROW, piece, up, workbench);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        role_list(ui, index, piece, target);
                        ui.with_layout(Layout::top_down(Align::Min), |ui| {
                            ui.add_space(2.0);
                            ui.add(Label::new(&piece.name).truncate());
                            ui.add(Label::new(RichText::new(details(piece, self.options.scale)).weak()).truncate());
                        });
                    });
                });
            }
        });
    }

    fn warnings(&self, ui: &mut Ui) {
        let of_piece =
            |piece: &Piece| piece.model.warnings.first().map(|warning| format!("{}: {warning}.", piece.name));
        let all: Vec<String> =
            self.kit.failures.iter().cloned().chain(self.kit.pieces.iter().filter_map(of_piece)).collect();
        let text = match &all[..] {
            [] => return,
            [only] => only.clone(),
            [first, rest @ ..] => format!("{first} And {} more.", rest.len()),
        };
        let banner = widgets::banner(ui, icons::ICON_WARNING, theme::palette(ui).warning, &text);
        banner.on_hover_text(all[..all.len().min(20)].join("\n"));
    }

    fn basis(&mut self, ui: &mut Ui, project: &Project) {
        let mut up = self.kit.up();
        let tip = "The axis that points up in the files. Try the other if the pictures lie on their backs.";
        if widgets::row(ui, "Up axis", tip, |ui| widgets::choice_of(ui, &mut up, &[(Up::Y, "Y"), (Up::Z, "Z")])) {
            let roles: Vec<Role> = self.kit.pieces.iter().map(|piece| piece.role).collect();
            self.kit.set_up(up);
            // Guesses are for the pieces of a track's kit.
            let keeps = |role| {
                matches!(self.target, Target::Tiles(_)) || !matches!(role, Role::Road | Role::Prop(Kind::Scenery))
            };
            self.kit
                .pieces
                .iter_mut()
                .zip(roles)
                .filter(|(_, role)| keeps(*role))
                .for_each(|(piece, role)| piece.role = role);
            if !self.is_scale_set {
                self.suggest_scale(project);
            }
        }
        let names = [
            (models::Unit::Metre, "Metres"),
            (models::Unit::Centimetre, "Centimetres"),
            (models::Unit::Millimetre, "Millimetres"),
            (models::Unit::Inch, "Inches"),
        ];
        let mut units = Vec::from(names.map(|(unit, name)| (unit.metres(), name)));
        units.extend(
            units
                .iter()
                .all(|(metres, _)| *metres != self.options.scale)
                .then_some((self.options.scale, "As scaled below")),
        );
        let tip = "What the files' lengths are in. It sets the scale.";
        self.is_scale_set |=
            widgets::row(ui, "Unit", tip, |ui| widgets::choice_of(ui, &mut self.options.scale, &units));
    }

    fn settings(&mut self, ui: &mut Ui, project: &Project) {
        if !self.kit.is_pictures() {
            self.basis(ui, project);
        }
        let options = &mut self.options;
        let speed = options.scale / 200.0;
        let lanes = format!("The lanes need {} m", project.runner.track_width());
        let road = self.kit.usual_end().map(|end| format!("The road is {:.1} m wide", end.width * options.scale));
        self.is_scale_set |= widgets::row(ui, "Scale", "How many times their own size the models are drawn", |ui| {
            let number = Number::new(&mut options.scale).unit(Unit::Times).range(1e-6..=1e6).speed(speed);
            let response = ui.add(number.width(80.0));
            road.as_ref().map(|road| ui.weak(road).on_hover_text(lanes));
            response
        });
        let has_ground = self.kit.is_pictures() && self.kit.with_role(Role::Road).next().is_some();
        if road.is_none() && !has_ground || matches!(self.target, Target::Tiles(_)) {
            return;
        }
        let tip = "Give each chunk a registry entry, with straights common and forks rare";
        ui.checkbox(&mut options.register, "Add to the run").on_hover_text(tip);
        if !project.registry.is_empty() {
            let tip = "Remove the registry's other entries. Their chunks stay in the library.";
            let label =
                if has_ground { "Replace the run with a flat, side-on game" } else { "Replace what is in the run now" };
            let only = Checkbox::new(&mut options.replace_entries, label);
            ui.add_enabled(options.register, only).on_hover_text(tip);
        }
        let tip = "Arcs that match the jump, with an obstacle point under each, and lines of coins in turns";
        ui.checkbox(&mut options.gameplay, "Lay coins and obstacle points").on_hover_text(tip);
        if self.kit.with_role(Role::Prop(Kind::Scenery)).next().is_some() {
            let tip = "Whole tiles stand beside the road pieces, and small things on their verges";
            ui.checkbox(&mut options.scenery, "Line the road with the scenery").on_hover_text(tip);
        }
    }

    /// A kit is shown running; anything else is opened for editing.
    fn show_result(&self, imported: &Imported, workbench: &mut Workbench) {
        let project = workbench.project();
        let host = self.options.host.as_ref();
        if let Some(socket) = &imported.socket {
            workbench.notices.info(format!("The run has another kit, so this one has the socket “{socket}”. “{socket}-in” and “{socket}-out” lead from one to the other."));
        }
        let last_part =
            |id| project.chunks.get(id).and_then(|chunk| chunk.parts.len().checked_sub(1)).map(Element::Part);
        let destination = match (imported.chunks.first(), imported.props.first(), host) {
            _ if imported.entries > 0 && self.kit.pieces.len() > 1 => Destination::Workspace(WorkspaceId::Run),
            (Some(chunk), ..) => Destination::Item(Item::Chunk(chunk.clone()), None),
            (_, _, Some(host)) => Destination::Item(Item::Chunk(host.clone()), last_part(host)),
            (_, Some(prop), _) => Destination::Item(Item::Prop(prop.clone()), None),
            _ => Destination::Item(Item::Runner, None),
        };
        workbench.go_to(destination);
        let made = [(imported.chunks.len(), "chunk"), (imported.props.len(), "prop")];
        if made[0].0 + made[1].0 > 1 {
            let made: Vec<String> =
                made.iter().filter(|made| made.0 > 0).map(|&(count, noun)| counted(count, noun)).collect();
            workbench.notices.info(format!("Made {}.", made.join(" and ")));
        }
    }
}

fn thumbnail(ui: &mut Ui, size: f32, piece: &Piece, up: Up, workbench: &Workbench) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    picture(ui, rect, Some(Subject::File(piece.path.clone(), up)), icons::ICON_DEPLOYED_CODE, workbench);
}

fn role_list(ui: &mut Ui, index: usize, piece: &mut Piece, target: &Target) {
    let text = |role| {
        let (icon, label, _) = describe(role, target);
        format!("{} {}", icon.codepoint, if role == Role::Part { "Part" } else { &label })
    };
    let list = ComboBox::from_id_salt(("role", index)).width(116.0).selected_text(text(piece.role));
    let shown = list.show_ui(ui, |ui| {
        for role in roles(target) {
            let (_, label, tip) = describe(role, target);
            widgets::named(ui.selectable_value(&mut piece.role, role, text(role)), &label).on_hover_text(tip);
        }
    });
    widgets::named(shown.response, &format!("Role of {}", piece.name)).on_hover_text("What this model becomes");
}

fn roles(target: &Target) -> Vec<Role> {
    let Target::Track(host) = target else { return vec![Role::Road, Role::Skipped] };
    let part = host.as_ref().map(|_| Role::Part);
    [Role::Road]
        .into_iter()
        .chain(part)
        .chain(Kind::ALL.map(Role::Prop))
        .chain([Role::Character, Role::Skipped])
        .collect()
}

/// A role's icon, label and tooltip.
fn describe(role: Role, target: &Target) -> (Icon, String, &'static str) {
    let host = if let Target::Track(host) = target { host.as_ref() } else { None };
    match role {
        Role::Road if matches!(target, Target::Tiles(_)) => {
            (icons::ICON_GRID_VIEW, "Tile".into(), "A tile of the open set")
        }
        Role::Character => (icons::ICON_DIRECTIONS_RUN, "Character".into(), "What is drawn as the runner"),
        Role::Road => {
            (icons::ICON_ROAD, "Chunk".into(), "A chunk for each way through it, with anchors where its road ends")
        }
        Role::Part => {
            let label = host.map_or("Part".into(), |host| format!("Part of “{host}”"));
            (icons::ICON_EXTENSION, label, "A part in the middle of the open chunk")
        }
        Role::Prop(kind) => (theme::kind_icon(kind), kind.to_string(), "A prop, with a hit box fitted to the model"),
        Role::Skipped => (icons::ICON_BLOCK, "Skip".into(), "Leave it out"),
    }
}

fn details(piece: &Piece, scale: f64) -> String {
    let size = size_text(piece.bounds().size() * scale);
    if piece.turned.is_none() && piece.part.texture.is_some() {
        let size = piece.bounds().size() * scale;
        return format!("{}{:.2} × {:.2} m", if piece.role == Role::Road { "Ground · " } else { "" }, size.z, size.y);
    }
    let routes = if piece.role == Role::Road { piece.routes() } else { return size };
    let shape = match routes.first() {
        None => "No road found",
        Some(route) if route.is_fork() => "Fork",
        Some(route) if route.turns() => "Turn",
        Some(route) if route.is_level() => "Straight",
        Some(_) => "Hill",
    };
    format!("{shape} · {size}")
}
