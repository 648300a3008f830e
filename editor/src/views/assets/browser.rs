//! A searchable grid of the project's models and textures.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use chunkwright_core::project::{AssetPath, Shape};
use egui::{Align2, ColorImage, FontId, Label, Rect, RichText, ScrollArea, Sense, TextureHandle, Ui, vec2};

use super::catalogue::{self, Asset};
use super::relink::Relinker;
use super::{picture, size_text};
use crate::edit::chunks::create::Stamp;
use crate::models::{Image, Up};
use crate::scene::Subject;
use crate::tasks::{Derived, Memo, Same};
use crate::theme::{self, GAP, GAP_SMALL, icons};
use crate::widgets::{self, counted};
use crate::workbench::{Command, Destination, Workbench};

const NARROWEST_TILE: f32 = 72.0;
const CAPTION: f32 = 18.0;
const MOST_TAGS: usize = 6;
const MOST_USERS: usize = 6;

type Swatches = HashMap<AssetPath, Memo<Same<Image>, TextureHandle>>;

#[derive(Default)]
pub struct AssetBrowser {
    /// By the revisions of the document and of the store.
    listing: Derived<(u64, u64), Arc<[Asset]>>,
    query: String,
    tag: Option<String>,
    selected: Option<AssetPath>,
    swatches: Swatches,
    relinker: Relinker,
}

impl AssetBrowser {
    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        self.relinker.tick(workbench);
        let assets = self.list(workbench);
        ui.horizontal(|ui| {
            workbench.commands.icon_button(ui, Command::ImportModels);
            workbench.commands.icon_button(ui, Command::ImportFolder);
            widgets::search(ui, &mut self.query);
        });
        if assets.is_empty() && !self.listing.is_working() {
            let hint = "Drop a glTF, GLB or OBJ file on the window, or the folder of a whole kit.";
            widgets::empty_state(ui, icons::ICON_DEPLOYED_CODE, "No models yet", hint);
            ui.vertical_centered(|ui| workbench.commands.button(ui, Command::ImportFolder));
            return;
        }
        self.tag_chips(ui, &assets);
        if let Some(asset) = assets.iter().find(|asset| Some(&asset.path) == self.selected.as_ref()) {
            let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, GAP as i8));
            let panel = egui::Panel::bottom("asset details").resizable(false).frame(frame);
            panel.show(ui, |ui| details(ui, asset, &mut self.relinker, workbench));
        }
        self.grid(ui, &assets, workbench);
    }

    fn list(&mut self, workbench: &Workbench) -> Arc<[Asset]> {
        let (project, store) = (workbench.project(), workbench.assets.clone());
        let key = (workbench.document.revision(), store.revision());
        let listed = self.listing.get(&workbench.waker, key, move |_, _| catalogue::list(&project, &store).into());
        let assets = listed.cloned().unwrap_or_default();
        self.swatches.retain(|path, _| assets.iter().any(|asset| asset.path == *path));
        assets
    }

    /// The commonest tags that tell some files from others. Searching finds the rest.
    fn tag_chips(&mut self, ui: &mut Ui, assets: &[Asset]) {
        let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
        assets.iter().flat_map(|asset| &asset.tags).for_each(|tag| *counts.entry(tag).or_default() += 1);
        let mut tags: Vec<&String> = counts.keys().copied().filter(|tag| counts[tag] < assets.len()).collect();
        tags.sort_by_key(|tag| (*tag != catalogue::MISSING, Reverse(counts[tag])));
        tags.truncate(MOST_TAGS);
        self.tag.take_if(|tag| !tags.contains(&&*tag));
        if tags.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = GAP_SMALL;
            for tag in tags {
                let is_on = self.tag.as_ref() == Some(tag);
                let chip = egui::Button::new(tag.as_str()).selected(is_on).corner_radius(11);
                if ui.add(chip).on_hover_text("Show only the files with this tag").clicked() {
                    self.tag = (!is_on).then(|| tag.clone());
                }
            }
        });
    }

    fn grid(&mut self, ui: &mut Ui, assets: &[Asset], workbench: &mut Workbench) {
        let query = self.query.to_lowercase();
        let is_shown = |asset: &&Asset| asset.matches(&query) && self.tag.iter().all(|tag| asset.tags.contains(tag));
        let shown: Vec<&Asset> = assets.iter().filter(is_shown).collect();
        if shown.is_empty() && !assets.is_empty() {
            return widgets::empty_state(ui, icons::ICON_SEARCH, "Nothing matches", "Try fewer words, or another tag.");
        }
        ui.spacing_mut().item_spacing = vec2(GAP_SMALL, GAP_SMALL);
        let columns = (((ui.available_width() + GAP_SMALL) / (NARROWEST_TILE + GAP_SMALL)) as usize).max(1);
        let side = widgets::shared_width(ui, columns);
        let rows = shown.len().div_ceil(columns);
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, side + CAPTION, rows, |ui, rows| {
            for row in shown.chunks(columns).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for asset in row {
                        let (rect, response) =
                            ui.allocate_exact_size(vec2(side, side + CAPTION), Sense::click_and_drag());
                        let is_selected = self.selected.as_ref() == Some(&asset.path);
                        let swatch = swatch(&mut self.swatches, asset, workbench);
                        tile(ui, rect, asset, swatch, is_selected || response.hovered(), workbench);
                        let mut hint = "";
                        if can_import(asset) {
                            hint = "\nDrag it into the view, or double-click to make a chunk or a prop of it.";
                            response.dnd_set_drag_payload(Stamp::Part(Shape::Model { path: asset.path.clone() }));
                        }
                        let response = widgets::named(response, asset.name());
                        let response = response.on_hover_text(format!("{}{hint}", asset.name()));
                        if response.double_clicked() && can_import(asset) {
                            workbench.model_to_import = Some(asset.path.clone());
                        } else if response.clicked() {
                            self.selected = Some(asset.path.clone());
                        }
                        response.context_menu(|ui| actions(ui, asset, &mut self.relinker, workbench));
                    }
                });
            }
        });
    }
}

fn can_import(asset: &Asset) -> bool {
    !asset.is_texture && asset.fault.is_none()
}

fn swatch<'a>(swatches: &'a mut Swatches, asset: &Asset, workbench: &Workbench) -> Option<&'a TextureHandle> {
    let texture = asset.is_texture.then(|| workbench.assets.texture(&asset.path).ok())??;
    if !texture.is_ready() {
        workbench.ctx.request_repaint_after(std::time::Duration::from_millis(50));
        return None;
    }
    let pixels = texture.pixels().ok()?;
    Some(swatches.entry(asset.path.clone()).or_default().get(Same(texture.clone()), || {
        let small = image::imageops::resize(pixels, 96, 96, image::imageops::FilterType::Nearest);
        workbench.ctx.load_texture("swatch", ColorImage::from_rgba_unmultiplied([96, 96], &small), Default::default())
    }))
}

fn tile(ui: &Ui, rect: Rect, asset: &Asset, swatch: Option<&TextureHandle>, is_lit: bool, workbench: &Workbench) {
    let palette = theme::palette(ui);
    let square = rect.with_max_y(rect.bottom() - CAPTION);
    let icon = if asset.fault.is_some() { icons::ICON_LINK_OFF } else { icons::ICON_DEPLOYED_CODE };
    picture(ui, square, can_import(asset).then(|| Subject::File(asset.path.clone(), Up::Y)), icon, workbench);
    if let Some(swatch) = swatch {
        egui::Image::new(swatch).paint_at(ui, square.shrink(GAP_SMALL));
    }
    if is_lit {
        ui.painter().rect_stroke(square, theme::RADIUS, (1.5, palette.accent), egui::StrokeKind::Inside);
    }
    let color = match asset {
        Asset { fault: Some(_), .. } => palette.warning,
        _ if asset.users.is_empty() => palette.weak,
        _ => palette.text,
    };
    let stem = asset.name().rsplit_once('.').map_or(asset.name(), |(stem, _)| stem);
    let mut job = egui::text::LayoutJob::simple_singleline(stem.into(), FontId::proportional(11.5), color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width());
    let caption = ui.painter().layout_job(job);
    let at = Align2::CENTER_CENTER.anchor_size(rect.center_bottom() - vec2(0.0, CAPTION / 2.0), caption.size());
    ui.painter().galley(at.min, caption, color);
}

fn details(ui: &mut Ui, asset: &Asset, relinker: &mut Relinker, workbench: &mut Workbench) {
    ui.add(Label::new(asset.name()).truncate()).on_hover_text(workbench.assets.locate(&asset.path).to_string());
    let described = if asset.is_texture {
        let size = |image: Arc<Image>| format!("{} × {} pixels", image.size[0], image.size[1]);
        workbench.assets.texture(&asset.path).map(|texture| (size(texture), None))
    } else {
        workbench.assets.model(&asset.path).map(|model| {
            let size = size_text(model.bounds.map(|bounds| bounds.size()).unwrap_or_default());
            (
                format!("{}, {size}", counted(model.geometry.triangles().len(), "triangle")),
                model.warnings.first().cloned(),
            )
        })
    };
    let (facts, warning) =
        described.unwrap_or_else(|cause| (asset.path.to_string(), Some(format!("Not read: {cause}"))));
    ui.add(Label::new(RichText::new(facts).weak()).wrap());
    if let Some(warning) = warning {
        widgets::banner(ui, icons::ICON_WARNING, theme::palette(ui).warning, &warning);
    }
    ui.horizontal_wrapped(|ui| {
        ui.weak(if asset.users.is_empty() { "Not used yet" } else { "Used by" });
        for user in asset.users.iter().take(MOST_USERS) {
            let Some(name) = catalogue::user_name(user) else { continue };
            if ui.link(name).on_hover_text(format!("Open {user}")).clicked() {
                workbench.go_to(Destination::Item(user.clone(), None));
            }
        }
        if asset.users.len() > MOST_USERS {
            let rest: Vec<&str> =
                asset.users.iter().skip(MOST_USERS).take(40).filter_map(catalogue::user_name).collect();
            ui.weak(format!("and {} more", asset.users.len() - MOST_USERS)).on_hover_text(rest.join(", "));
        }
    });
    ui.horizontal_wrapped(|ui| actions(ui, asset, relinker, workbench));
}

fn actions(ui: &mut Ui, asset: &Asset, relinker: &mut Relinker, workbench: &mut Workbench) {
    let tip = "Make a chunk, a part or a prop of it";
    if can_import(asset) && widgets::button(ui, icons::ICON_ADD, "Use…", tip).clicked() {
        workbench.model_to_import = Some(asset.path.clone());
    }
    let tip = "Choose the file that takes its place everywhere. Other missing files are looked for beside that.";
    let button = if asset.fault.is_some() { widgets::primary_button } else { widgets::button };
    if !asset.users.is_empty() && button(ui, icons::ICON_LINK, "Relink…", tip).clicked() {
        relinker.ask_for_file(&asset.path, workbench);
    }
}
