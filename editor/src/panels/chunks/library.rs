//! The list of chunks and props, with pictures, search and tags.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use chunkwright_core::project::{ChunkId, Kind, Part, Project, Tag};
use egui::accesskit::Role;
use egui::{Popup, Rect, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::Chunks;

use crate::edit::chunks::create::Template;
use crate::edit::chunks::elements::file_name;
use crate::edit::chunks::{Prefab, patterns};
use crate::edit::references;
use crate::tasks::Memo;
use crate::theme::{self, GAP, GAP_SMALL, Icon, icons};
use crate::views::assets::{self, AssetBrowser};
use crate::views::picker::subject;
use crate::widgets;
use crate::workbench::{Command, Workbench};

const ROW: f32 = 56.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Shelf {
    #[default]
    Chunks,
    Props,
    Assets,
}

/// The shelf, the search and the tags.
type Filter = (Shelf, String, BTreeSet<Tag>);

#[derive(Default)]
pub struct Listing {
    /// Those that match the search, and then those that use something which does.
    pub prefabs: Vec<Prefab>,
    matches: usize,
}

#[derive(Default)]
pub struct Library {
    shelf: Shelf,
    assets: AssetBrowser,
    query: String,
    /// A chunk is listed if it has all of these.
    tags: BTreeSet<Tag>,
    /// These two are by the document's revision.
    known_tags: Memo<u64, BTreeSet<Tag>>,
    listing: Memo<(u64, Filter), Rc<Listing>>,
    scroll_to: Option<Prefab>,
    /// Whether the last click that chose something was in this list.
    pub was_clicked_last: bool,
}

impl Library {
    pub fn reveal(&mut self, prefab: &Prefab) {
        self.shelf = if prefab.chunk_id().is_some() { Shelf::Chunks } else { Shelf::Props };
        self.scroll_to = Some(prefab.clone());
    }

    pub fn listed(&mut self, project: &Project, revision: u64) -> Rc<Listing> {
        let (mut listing, filter) =
            (std::mem::take(&mut self.listing), (self.shelf, self.query.clone(), self.tags.clone()));
        let listed = listing
            .get((revision, filter), || {
                let mut prefabs = self.matching(project);
                let (matches, known): (_, HashSet<Prefab>) = (prefabs.len(), prefabs.iter().cloned().collect());
                prefabs.extend(self.users(project).into_iter().filter(|user| !known.contains(user)));
                Rc::new(Listing { prefabs, matches })
            })
            .clone();
        self.listing = listing;
        listed
    }

    fn matching(&self, project: &Project) -> Vec<Prefab> {
        let query = self.query.to_lowercase();
        let matches = |words: &mut dyn Iterator<Item = &str>| {
            query.is_empty() || {
                let text = words.collect::<Vec<_>>().join(" ").to_lowercase();
                query.split_whitespace().all(|word| text.contains(word))
            }
        };
        match self.shelf {
            Shelf::Assets => Vec::new(),
            Shelf::Chunks => {
                let chunks = project.chunks.iter().filter(|(id, chunk)| {
                    self.tags.iter().all(|tag| chunk.tags.contains(tag))
                        && matches(&mut chunk.tags.iter().map(Tag::as_str).chain([id.as_str(), &chunk.notes]))
                });
                chunks.map(|(id, _)| Prefab::Chunk(id.clone())).collect()
            }
            Shelf::Props => {
                let props = project.props.iter();
                let props = props
                    .filter(|(id, prop)| matches(&mut [id.as_str(), &prop.kind.to_string(), &prop.notes].into_iter()));
                props.map(|(id, _)| Prefab::Prop(id.clone())).collect()
            }
        }
    }

    /// Those on the shelf that show a model, a prop or a chunk whose name has the search in it.
    fn users(&self, project: &Project) -> Vec<Prefab> {
        let query = self.query.trim().to_lowercase();
        if query.is_empty() {
            return Vec::new();
        }
        let is_meant = |name: &str| name.to_lowercase().contains(&query);
        let has_file = |parts: &[Part]| parts.iter().flat_map(Part::asset_paths).any(|path| is_meant(file_name(path)));
        let props =
            project.props.iter().filter(|(id, prop)| is_meant(id.as_str()) || has_file(&prop.parts)).map(|(id, _)| id);
        if self.shelf == Shelf::Props {
            return props.cloned().map(Prefab::Prop).collect();
        }
        let chunks = project.chunks.iter().filter(|(id, chunk)| is_meant(id.as_str()) || has_file(&chunk.parts));
        let chunks: HashSet<&ChunkId> = chunks.map(|(id, _)| id).collect();
        let users = references::chunks_showing(project, &props.collect(), &chunks);
        let listed = project.chunks.iter().filter(|(id, chunk)| {
            (users.contains(id) || chunks.contains(id)) && self.tags.iter().all(|tag| chunk.tags.contains(tag))
        });
        listed.map(|(id, _)| Prefab::Chunk(id.clone())).collect()
    }

    fn tag_filter(&mut self, ui: &mut Ui, project: &Project, revision: u64) {
        let known = self.known_tags.get(revision, || {
            let distinct: HashSet<&Tag> = project.chunks.values().flat_map(|chunk| &chunk.tags).collect();
            distinct.into_iter().cloned().collect()
        });
        self.tags.retain(|tag| known.contains(tag));
        if self.shelf != Shelf::Chunks || known.is_empty() {
            return;
        }
        ScrollArea::vertical().id_salt("tags").max_height(3.0 * theme::ROW_HEIGHT).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = GAP_SMALL;
                for tag in known {
                    let chip = egui::Button::new(tag.as_str()).selected(self.tags.contains(tag)).corner_radius(11);
                    if ui.add(chip).on_hover_text("List only the chunks with this tag").clicked()
                        && !self.tags.remove(tag)
                    {
                        self.tags.insert(tag.clone());
                    }
                }
            });
        });
    }
}

fn template_look(template: Template) -> (Icon, &'static str) {
    match template {
        Template::Straight => (icons::ICON_STRAIGHT, "Straight"),
        Template::LeftTurn => (icons::ICON_TURN_LEFT, "Left turn"),
        Template::RightTurn => (icons::ICON_TURN_RIGHT, "Right turn"),
        Template::Climb => (icons::ICON_TRENDING_UP, "Climb"),
        Template::Fork => (icons::ICON_CALL_SPLIT, "Fork"),
        Template::Empty => (icons::ICON_CHECK_BOX_OUTLINE_BLANK, "Anchors only"),
    }
}

/// The icon that stands in for a picture, and a line about it.
fn summary(project: &Project, prefab: &Prefab) -> (Icon, String) {
    match prefab {
        Prefab::Prop(id) => {
            let kind = project.props.get(id).map_or(Kind::Scenery, |prop| prop.kind);
            (theme::kind_icon(kind), kind.to_string())
        }
        Prefab::Chunk(id) => match project.chunks.get(id).and_then(|chunk| Some(project.way(chunk, 0)?.line)) {
            None if project.chunks.get(id).is_some_and(|chunk| patterns::is_pattern(chunk)) => (
                icons::ICON_PATTERN,
                match patterns::entries_with(project, id).count() {
                    0 => "Pattern · in no entry".to_owned(),
                    1 => "Pattern · 1 entry".to_owned(),
                    count => format!("Pattern · {count} entries"),
                },
            ),
            None => (icons::ICON_WORKSPACES, "Group".to_owned()),
            Some(line) => {
                let role = if references::entries_of(project, id).is_empty() { "not registered" } else { "registered" };
                (icons::ICON_DEPLOYED_CODE, format!("{} m · {role}", widgets::number_text(line.length())))
            }
        },
    }
}

impl Chunks {
    pub(super) fn library_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let (project, revision) = (workbench.project(), workbench.document.revision());
        let shelves = [
            (Shelf::Chunks, "Chunks", "The pieces that a track is made of"),
            (Shelf::Props, "Props", "What spawn points spawn"),
            (Shelf::Assets, "Assets", "The files of models and textures"),
        ];
        widgets::tabs(ui, &mut self.library.shelf, &shelves);
        if self.library.shelf == Shelf::Assets {
            return self.library.assets.ui(ui, workbench);
        }
        widgets::from_the_right(ui, |ui| {
            let new = widgets::button(ui, icons::ICON_ADD, "New", "Make a chunk or a prop");
            Popup::menu(&new).show(|ui| self.new_menu(ui, workbench));
            widgets::search(ui, &mut self.library.query);
        });
        self.library.tag_filter(ui, &project, revision);

        let listing = self.library.listed(&project, revision);
        let listed = &listing.prefabs;
        if listed.is_empty() {
            let is_filtered = !self.library.query.is_empty() || !self.library.tags.is_empty();
            let (title, hint) =
                if is_filtered { ("No match", "Try other words or tags.") } else { ("None yet", "Make one with New.") };
            return widgets::empty_state(ui, icons::ICON_CATEGORY, title, hint);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let wanted = self.library.scroll_to.take_if(|wanted| wanted.contents(&project).is_some());
        let wanted = wanted.and_then(|wanted| listed.iter().position(|prefab| *prefab == wanted));
        let list = ScrollArea::vertical().id_salt(self.library.shelf as u8).auto_shrink(false);
        list.show_rows(ui, ROW, listed.len(), |ui, rows| {
            widgets::scroll_to_row(ui, wanted, &rows, ROW);
            rows.for_each(|row| self.library_row(ui, workbench, &project, &listing, row));
        });
    }

    fn new_menu(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        ui.weak("Chunk");
        for template in Template::ALL {
            let (icon, label) = template_look(template);
            if widgets::menu_item(ui, icon, label, "Add such a chunk, and open it").clicked() {
                self.new_chunk(workbench, template);
            }
        }
        workbench.commands.menu_item(ui, Command::NewPattern);
        ui.separator();
        ui.weak("Prop");
        for kind in Kind::ALL {
            if widgets::menu_item(ui, theme::kind_icon(kind), &format!("{kind} prop"), "Add such a prop, and open it")
                .clicked()
            {
                self.new_prop(workbench, kind);
            }
        }
        ui.separator();
        for command in [Command::ImportModels, Command::ImportFolder] {
            workbench.commands.menu_item(ui, command);
        }
    }

    fn library_row(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        project: &Project,
        listing: &Listing,
        row: usize,
    ) {
        let prefab = &listing.prefabs[row];
        let (palette, is_open) = (theme::palette(ui), self.chosen.contains(prefab));
        let (id, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, prefab.named()));
        widgets::row_background(ui, rect, is_open, response.hovered());

        let (icon, about) = summary(project, prefab);
        let about = if row < listing.matches { about } else { format!("Uses “{}”", self.library.query.trim()) };
        let picture = Rect::from_min_size(rect.min, egui::Vec2::splat(ROW)).shrink(3.0);
        assets::picture(ui, picture, Some(subject(prefab)), icon, workbench);
        let item = prefab.item();
        let worst = workbench.problems().filter(|problem| problem.item == item).min_by_key(|problem| problem.severity);
        let mut text = rect.with_min_x(picture.right() + GAP);
        if let Some(problem) = worst {
            let (icon, color) = super::inspector::severity_look(ui, problem);
            let at = rect.right_center() - vec2(GAP_SMALL + 8.0, 0.0);
            text.max.x = widgets::paint_icon(ui.painter(), at, icon, 16.0, color).left();
        }
        widgets::paint_line(ui, text.translate(vec2(0.0, -8.0)), prefab.name(), 13.5, palette.text);
        widgets::paint_line(ui, text.translate(vec2(0.0, 10.0)), &about, 11.0, palette.weak);

        response.dnd_set_drag_payload(prefab.clone());
        if response.clicked() || response.secondary_clicked() {
            match response.clicked() {
                true => self.chosen.click(prefab.clone(), ui.input(|input| input.modifiers), &listing.prefabs),
                false => self.chosen.point_at(prefab.clone()),
            }
            self.chosen.retain(|other| other.chunk_id().is_some() == prefab.chunk_id().is_some());
            self.open_active();
            self.library.was_clicked_last = true;
        }
        if response.double_clicked() {
            workbench.commands.send(Command::Rename);
        }
        response.context_menu(|ui| {
            let of_chunks = [Command::RegisterChunk, Command::MirrorChunk, Command::ReverseChunk];
            let of_chunks = of_chunks.into_iter().filter(|_| prefab.chunk_id().is_some());
            for command in [Command::Rename, Command::Duplicate].into_iter().chain(of_chunks).chain([Command::Delete]) {
                workbench.commands.menu_item(ui, command);
            }
        });
        let hint = crate::input::hint(
            &response.ctx,
            "Click to edit it, with Shift or Ctrl for several, or drag it into the view.",
        );
        response.on_hover_text(format!("{}\n{hint}", prefab.name()));
    }
}
