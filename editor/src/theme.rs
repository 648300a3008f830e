//! The one look: a spacing scale, a dark and a light palette, and the colours that stand for things.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use chunkwright_core::project::{Color, Entry, EntryId, Kind, Project, Socket, Table};
use egui::{Color32, CornerRadius, FontId, Frame, Id, Margin, Shadow, Stroke, TextStyle, Theme, Ui, vec2};
pub use egui_material_icons::{MaterialIcon as Icon, icons};

use serde::{Deserialize, Serialize};

pub const GAP_SMALL: f32 = 4.0;
pub const GAP: f32 = 8.0;
pub const GAP_LARGE: f32 = 16.0;
/// The height of a button, a field or a row of a list.
pub const ROW_HEIGHT: f32 = 22.0;
pub const RADIUS: u8 = 4;
/// The width at which an inspector starts.
pub const INSPECTOR_WIDTH: f32 = 300.0;

/// The colours of the interface.
pub struct Palette {
    /// Behind the menu bar, plots and text fields.
    pub sunken: Color32,
    pub panel: Color32,
    /// Buttons and section headers.
    pub raised: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Text on the accent colour.
    pub on_accent: Color32,
    pub ok: Color32,
    pub warning: Color32,
    pub error: Color32,
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const DARK: Palette = Palette {
    sunken: hex(0x14161c),
    panel: hex(0x1e2129),
    raised: hex(0x2c303c),
    hovered: hex(0x3b4151),
    line: hex(0x343947),
    text: hex(0xe9ecf3),
    weak: hex(0xa3abbd),
    accent: hex(0x62a8ff),
    on_accent: hex(0x06101f),
    ok: hex(0x4fd68a),
    warning: hex(0xffc24b),
    error: hex(0xff7575),
};

const LIGHT: Palette = Palette {
    sunken: hex(0xffffff),
    panel: hex(0xf1f3f7),
    raised: hex(0xe0e4ec),
    hovered: hex(0xcfd5e1),
    line: hex(0xcdd2dd),
    text: hex(0x12151c),
    weak: hex(0x525b6e),
    accent: hex(0x1560d0),
    on_accent: hex(0xffffff),
    ok: hex(0x14804a),
    warning: hex(0x9a6100),
    error: hex(0xc62828),
};

/// The gizmo where chunks spawn.
pub const SPAWN: Color32 = hex(0x16e060);
/// The gizmo where chunks despawn.
pub const DESPAWN: Color32 = hex(0xff2a3c);
/// X, Y and Z.
pub const AXES: [Color32; 3] = [hex(0xf0565c), hex(0x62c554), hex(0x4c8dff)];
/// Text on any of the colours that stand for things.
pub const ON_SWATCH: Color32 = hex(0x10131a);

const SWATCHES: [Color32; 12] = [
    hex(0x5b9cf0),
    hex(0xf2994a),
    hex(0x4fc99a),
    hex(0xe879b9),
    hex(0xe8cf4f),
    hex(0xa18bf5),
    hex(0x52cbe0),
    hex(0xef7468),
    hex(0xa3cc52),
    hex(0xc49a78),
    hex(0x93a5c4),
    hex(0xd08bea),
];

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

/// The colour with that number. Neighbours differ.
pub fn numbered_color(number: usize) -> Color32 {
    let shade = [Color32::TRANSPARENT, Color32::from_white_alpha(90), Color32::from_black_alpha(70)];
    SWATCHES[number % SWATCHES.len()].blend(shade[number / SWATCHES.len() % shade.len()])
}

/// The number of each entry's colour, which it keeps while others come and go.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntryColors(Arc<HashMap<EntryId, usize>>);

impl EntryColors {
    /// Those of the open project.
    pub fn shown(ui: &Ui) -> Self {
        ui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub fn show(&self, ctx: &egui::Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self.clone()));
    }

    /// A new entry gets the lowest number that is free, and a renamed one keeps its own.
    pub fn follow(&mut self, before: &Table<EntryId, Entry>, now: &Table<EntryId, Entry>) {
        if now.len() == self.0.len() && now.keys().all(|id| self.0.contains_key(id)) {
            return;
        }
        let known = |(position, id): (usize, &EntryId)| {
            let renamed = || before.at(position).map(|(old, _)| old).filter(|old| !now.contains(*old));
            self.0.get(id).or_else(|| self.0.get(renamed()?)).copied()
        };
        let known: Vec<Option<usize>> = now.keys().enumerate().map(known).collect();
        let taken: HashSet<usize> = known.iter().flatten().copied().collect();
        let mut free = (0..).filter(|number| !taken.contains(number));
        let numbers = known.into_iter().map(|number| number.or_else(|| free.next()).unwrap_or_default());
        self.0 = Arc::new(now.keys().cloned().zip(numbers).collect());
    }

    pub fn of(&self, id: &EntryId) -> Color32 {
        self.0.get(id).map_or(Color32::GRAY, |&number| numbered_color(number))
    }

    /// Of the entry at that position in the project.
    pub fn at(&self, project: &Project, position: usize) -> Color32 {
        project.registry.at(position).map_or(Color32::GRAY, |(id, _)| self.of(id))
    }
}

/// The entry's colour, wherever it is shown.
pub fn entry_color(ui: &Ui, id: &EntryId) -> Color32 {
    EntryColors::shown(ui).of(id)
}

/// The colour of the theme at that position in the project.
pub fn theme_color(position: usize) -> Color32 {
    SWATCHES[(position * 5 + 9) % SWATCHES.len()]
}

/// A socket's colour depends on its name alone.
pub fn socket_color(socket: &Socket) -> Color32 {
    if *socket == Socket::default() {
        return SWATCHES[0];
    }
    let hash = socket.as_str().bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    SWATCHES[1 + hash as usize % (SWATCHES.len() - 1)]
}

/// From blue at difficulty 0, through yellow, to magenta at 10.
pub fn difficulty_color(difficulty: f64) -> Color32 {
    let stops = [hex(0x5b9cf0), hex(0x6fd3c7), hex(0xf0d95c), hex(0xf2894a), hex(0xe0559c)];
    let along = (difficulty.clamp(0.0, 10.0) / 2.5) as f32;
    let stop = (along as usize).min(stops.len() - 2);
    stops[stop].lerp_to_gamma(stops[stop + 1], along - stop as f32)
}

pub fn opaque(Color([red, green, blue, _]): Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn kind_color(kind: Kind) -> Color32 {
    opaque(kind.color())
}

pub fn kind_icon(kind: Kind) -> Icon {
    match kind {
        Kind::Obstacle => icons::ICON_FENCE,
        Kind::Collectible => icons::ICON_PAID,
        Kind::Enemy => icons::ICON_SKULL,
        _ => icons::ICON_PARK,
    }
}

/// A colour of the interface, for a 3D scene.
pub fn scene_color(color: Color32) -> Color {
    Color(color.to_srgba_unmultiplied())
}

/// The frame of a side or bottom panel.
pub fn panel_frame(ui: &Ui) -> Frame {
    Frame::new().fill(palette(ui).panel).inner_margin(GAP)
}

/// The frame of a toolbar above or below a view.
pub fn bar_frame(ui: &Ui) -> Frame {
    panel_frame(ui).inner_margin(vec2(GAP, GAP_SMALL))
}

/// The frame of controls that float over a viewport.
pub fn overlay_frame(ui: &Ui) -> Frame {
    Frame::new().fill(palette(ui).panel.gamma_multiply(0.92)).corner_radius(RADIUS + 2).inner_margin(GAP_SMALL)
}

/// Sets fonts and both styles. The fonts are there from the next pass on.
pub fn install(ctx: &egui::Context) {
    egui_material_icons::initialize(ctx);
    ctx.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
}

fn apply(style: &mut egui::Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(13.5)),
        (TextStyle::Button, FontId::proportional(13.5)),
        (TextStyle::Heading, FontId::proportional(17.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.resize_grab_radius_side = 6.0;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP_SMALL + 2.0, GAP_SMALL);
    spacing.button_padding = vec2(GAP - 2.0, 2.0);
    spacing.interact_size = vec2(ROW_HEIGHT, ROW_HEIGHT);
    spacing.window_margin = Margin::same(GAP_LARGE as i8);
    spacing.menu_margin = Margin::same(GAP as i8 - 2);
    spacing.tooltip_width = 340.0;
    spacing.combo_height = 360.0;
    spacing.icon_width = 16.0;
    spacing.icon_width_inner = 9.0;
    // A list that ends on a whole row would otherwise look complete.
    spacing.scroll.dormant_handle_opacity = 0.35;

    let visuals = &mut style.visuals;
    let line = Stroke::new(1.0, palette.line);
    let shadow = Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 40 });
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, palette.line.lerp_to_gamma(palette.weak, 0.35));
    visuals.window_corner_radius = CornerRadius::same(2 * RADIUS);
    visuals.menu_corner_radius = CornerRadius::same(RADIUS + 2);
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: shadow };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.extreme_bg_color = palette.sunken;
    visuals.faint_bg_color = palette.panel.lerp_to_gamma(palette.raised, 0.35);
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = palette.panel.lerp_to_gamma(palette.accent, 0.3);
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;

    let widgets = &mut visuals.widgets;
    for (state, fill, outline) in [
        (&mut widgets.noninteractive, palette.panel, line),
        (&mut widgets.inactive, palette.raised, Stroke::NONE),
        (&mut widgets.hovered, palette.hovered, Stroke::new(1.0, palette.hovered)),
        (&mut widgets.active, palette.hovered, Stroke::new(1.0, palette.accent)),
        (&mut widgets.open, palette.hovered, line),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = outline;
        state.fg_stroke = Stroke::new(1.3, palette.text);
        state.corner_radius = CornerRadius::same(RADIUS);
        state.expansion = 0.0;
    }
}
