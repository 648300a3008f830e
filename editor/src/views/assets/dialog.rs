//! Shows what each model will become, and imports them all in one undo step.

use chunkwright_core::check::{Element, Item};
use chunkwright_core::project::{ChunkId, Kind, Project, Tag};
use egui::{Align, Checkbox, ComboBox, Key, Label, Layout, RichText, ScrollArea, Sense, Ui, Vec2};

use super::{picture, size_text};
use crate::kit::{self, Imported, Kit, Options, Piece, Role};
use crate::scene::Subject;
use crate::storage;
use crate::theme::{self, GAP, Icon, icons};
use crate::widgets::{self, Number, Unit, counted};
use crate::workbench::{Destination, Workbench, WorkspaceId};

const ROW: f32 = 44.0;
const PORTRAIT: f32 = 132.0;

pub(super) struct ImportDialog {
    kit: Kit,
    options: Options,
    /// Until the designer sets the scale, it follows what the models become.
    is_scale_set: bool,
}

impl ImportDialog {
    pub fn new(mut kit: Kit, tag: Option<Tag>, host: Option<ChunkId>, project: &Project) -> Self {
        let is_kit = kit.pieces.len() > 1;
        if let [only] = &mut kit.pieces[..]
            && only.role != Role::Road
        {
            only.role = Role::Prop(Kind::Obstacle);
        }
        kit.pieces.sort_by_key(|piece| piece.role != Role::Road);
        let is_blank = storage::open_preset("blank")
            .is_ok_and(|blank| blank.project.chunks == project.chunks && blank.project.registry == project.registry);
        let has_straight = kit.with_role(Role::Road).flat_map(Piece::routes).any(|route| !route.turns());
        let options = Options {
            scale: 1.0,
            tag,
            host,
            register: true,
            replace_entries: is_blank && has_straight,
            gameplay: is_kit,
            scenery: true,
        };
        let mut dialog = Self { kit, options, is_scale_set: false };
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
        let shared = sibling.map(|part| part.scale.y.abs()).filter(|scale| is_scenic && scale.is_normal());
        self.options.scale = shared.unwrap_or_else(|| self.kit.suggested_scale(&project.runner));
    }

    /// Returns whether it has closed.
    pub fn ui(&mut self, workbench: &mut Workbench) -> bool {
        let (ctx, project) = (workbench.ctx.clone(), workbench.project());
        let title = match &self.kit.pieces[..] {
            [only] => format!("Import {}", only.name),
            all => format!("Import {}", counted(all.len(), "model")),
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
        if accepted {
            self.options.host.take_if(|_| self.kit.with_role(Role::Part).next().is_none());
            let imported = workbench.document.edit(title, |project| kit::import(project, &self.kit, &self.options));
            self.show_result(&imported, workbench);
        }
        accepted || cancelled || dismissed
    }

    fn portrait(&mut self, ui: &mut Ui, workbench: &Workbench) {
        let (piece, host) = (&mut self.kit.pieces[0], self.options.host.as_ref());
        ui.horizontal_top(|ui| {
            thumbnail(ui, PORTRAIT, piece, workbench);
            ui.vertical(|ui| {
                for role in roles(host).filter(|role| *role != Role::Skipped) {
                    let (_, label, tip) = describe(role, host);
                    ui.radio_value(&mut piece.role, role, label).on_hover_text(tip);
                }
            });
        });
        ui.add(Label::new(RichText::new(details(piece, self.options.scale)).weak()).wrap());
    }

    fn list(&mut self, ui: &mut Ui, workbench: &Workbench) {
        let height = (ui.ctx().content_rect().height() - 370.0).clamp(2.0 * ROW, 10.0 * ROW);
        let host = self.options.host.as_ref();
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
        area.show_rows(ui, ROW, self.kit.pieces.len(), |ui, rows| {
            for (index, piece) in rows.clone().zip(&mut self.kit.pieces[rows]) {
                let size = Vec2::new(ui.available_width() - GAP, ROW);
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    thumbnail(ui, ROW, piece, workbench);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        role_list(ui, index, piece, host);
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

    fn settings(&mut self, ui: &mut Ui, project: &Project) {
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
        if road.is_none() {
            return;
        }
        let tip = "Give each chunk a registry entry, with straights common and forks rare";
        ui.checkbox(&mut options.register, "Add to the run").on_hover_text(tip);
        if !project.registry.is_empty() {
            let tip = "Remove the registry's other entries. Their chunks stay in the library.";
            let only = Checkbox::new(&mut options.replace_entries, "Replace what is in the run now");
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
        let last_part =
            |id| project.chunks.get(id).and_then(|chunk| chunk.parts.len().checked_sub(1)).map(Element::Part);
        let destination = match (imported.chunks.first(), imported.props.first(), host) {
            _ if imported.entries > 0 && self.kit.pieces.len() > 1 => Destination::Workspace(WorkspaceId::Run),
            (Some(chunk), ..) => Destination::Item(Item::Chunk(chunk.clone()), None),
            (_, _, Some(host)) => Destination::Item(Item::Chunk(host.clone()), last_part(host)),
            (_, Some(prop), _) => Destination::Item(Item::Prop(prop.clone()), None),
            _ => return,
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

fn thumbnail(ui: &mut Ui, size: f32, piece: &Piece, workbench: &Workbench) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    picture(ui, rect, Some(Subject::Model(piece.path.clone())), icons::ICON_DEPLOYED_CODE, workbench);
}

fn role_list(ui: &mut Ui, index: usize, piece: &mut Piece, host: Option<&ChunkId>) {
    let text = |role| {
        let (icon, label, _) = describe(role, None);
        format!("{} {label}", icon.codepoint)
    };
    let list = ComboBox::from_id_salt(("role", index)).width(116.0).selected_text(text(piece.role));
    let shown = list.show_ui(ui, |ui| {
        for role in roles(host) {
            let (_, label, tip) = describe(role, host);
            widgets::named(ui.selectable_value(&mut piece.role, role, text(role)), &label).on_hover_text(tip);
        }
    });
    widgets::named(shown.response, &format!("Role of {}", piece.name)).on_hover_text("What this model becomes");
}

fn roles(host: Option<&ChunkId>) -> impl Iterator<Item = Role> + use<> {
    let part = host.map(|_| Role::Part);
    [Role::Road].into_iter().chain(part).chain(Kind::ALL.map(Role::Prop)).chain([Role::Skipped])
}

/// A role's icon, label and tooltip.
fn describe(role: Role, host: Option<&ChunkId>) -> (Icon, String, &'static str) {
    match role {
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
