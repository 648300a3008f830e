//! The materials in a `.mtl` file.

use glam::Vec2;

use super::statements;
use crate::file::decode;
use crate::mesh::Alpha;

/// A material of a library.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// As the library gives it.
    pub name: String,
    /// The linear red, green and blue that it gives off.
    pub emission: [f32; 3],
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0 to 1.
    pub roughness: f32,
    /// `map_Kd`. Its scale and offset are worked into the mesh.
    pub color_map: Option<Map>,
    /// `map_d`.
    pub opacity_map: Option<Map>,
    /// `map_Ke`.
    pub emission_map: Option<Map>,
    /// Normals or, if it is grey, heights.
    pub bump_map: Option<Map>,
    /// `map_Pr`.
    pub roughness_map: Option<Map>,
    /// `map_Pm`.
    pub metallic_map: Option<Map>,
    color: [f32; 4],
}

/// An image of a material, with its options.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// As the library gives it. See [`exported_path`](super::exported_path).
    pub path: String,
    /// Whether its edges stretch outward, instead of repeating.
    pub clamps: bool,
    /// The factor on its bumps.
    pub strength: f32,
    scale: Vec2,
    offset: Vec2,
}

impl Material {
    fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            emission: [0.0; 3],
            metallic: 0.0,
            roughness: 1.0,
            color_map: None,
            opacity_map: None,
            emission_map: None,
            bump_map: None,
            roughness_map: None,
            metallic_map: None,
            color: [1.0; 4],
        }
    }

    /// Linear red, green, blue and opacity, given whether its colour map could be read.
    pub fn color(&self, has_image: bool) -> [f32; 4] {
        // Beside an image, exporters leave whatever colour the material had before, often black.
        if has_image { [1.0, 1.0, 1.0, self.color[3]] } else { self.color }
    }

    /// What it does with its opacity. The clear texels of its images are holes.
    pub fn alpha(&self) -> Alpha {
        match self.color_map.as_ref().or(self.opacity_map.as_ref()) {
            _ if self.color[3] < 1.0 => Alpha::Blend,
            Some(_) => Alpha::Mask(0.5),
            None => Alpha::Opaque,
        }
    }

    /// A file's texture coordinates as a mesh holds them: those of the first map, and those of the first that lies
    /// otherwise, if any does.
    pub(super) fn placed(&self, uv: Vec2) -> (Vec2, Option<Vec2>) {
        let place =
            |map: Option<&Map>| map.map_or(uv, |map| uv * map.scale + map.offset) * Vec2::new(1.0, -1.0) + Vec2::Y;
        let other = self.maps().find(|map| self.takes_second_uvs(map));
        (place(self.maps().next()), other.map(|map| place(Some(map))))
    }

    /// Whether one of its maps lies on a mesh's second texture coordinates.
    pub fn takes_second_uvs(&self, map: &Map) -> bool {
        self.maps().next().is_some_and(|first| (first.scale, first.offset) != (map.scale, map.offset))
    }

    fn maps(&self) -> impl Iterator<Item = &Map> {
        let all = [
            &self.color_map,
            &self.opacity_map,
            &self.emission_map,
            &self.bump_map,
            &self.roughness_map,
            &self.metallic_map,
        ];
        all.into_iter().flatten()
    }
}

/// The materials of a library. Lines that make no sense are skipped.
pub fn materials(library: &[u8]) -> Vec<Material> {
    let text = decode(library);
    let lines: Vec<(String, &str)> = statements(&text).map(|(key, rest)| (key.to_lowercase(), rest)).collect();
    let blocks = lines.chunk_by(|_, (next, _)| next != "newmtl").filter(|block| block[0].0 == "newmtl");
    blocks.map(material).collect()
}

fn material(block: &[(String, &str)]) -> Material {
    let line = |keys: &[&str]| block.iter().rev().find(|(key, _)| keys.contains(&key.as_str())).map(|(_, rest)| *rest);
    let numbers =
        |key: &str| -> Vec<f32> { line(&[key]).unwrap_or_default().split_whitespace().map_while(number).collect() };
    let share = |key: &str| numbers(key).first().map(|share| share.clamp(0.0, 1.0));
    let color = |key: &str| match numbers(key)[..] {
        [red, green, blue, ..] => Some([red, green, blue].map(|channel| channel.max(0.0))),
        [grey] => Some([grey.max(0.0); 3]),
        _ => None,
    };
    let map = |keys: &[&str]| line(keys).map(Map::new).filter(|map| !map.path.is_empty());
    let mut new = Material::new(block[0].1);
    (new.color_map, new.opacity_map, new.emission_map) = (map(&["map_kd"]), map(&["map_d"]), map(&["map_ke"]));
    new.bump_map = map(&["norm", "map_kn"]).or_else(|| map(&["bump", "map_bump"]));
    (new.roughness_map, new.metallic_map) = (map(&["map_pr"]), map(&["map_pm"]));
    new.color[..3].copy_from_slice(&color("kd").unwrap_or([1.0; 3]));
    // Some exporters write 0 for a material that is not transparent at all.
    new.color[3] = share("d").filter(|&opacity| opacity > 0.0).unwrap_or(1.0);
    new.emission = if new.emission_map.is_some() {
        color("ke").filter(|it| *it != [0.0; 3]).unwrap_or([1.0; 3])
    } else {
        color("ke").unwrap_or_default()
    };
    let exponent = numbers("ns").first().copied().filter(|_| color("ks").is_some_and(|it| it != [0.0; 3]));
    let roughness = share("pr").or(exponent.map(|exponent| 1.0 - (exponent / 1000.0).clamp(0.0, 1.0).sqrt()));
    new.roughness = roughness.filter(|_| new.roughness_map.is_none()).unwrap_or(1.0);
    new.metallic = if new.metallic_map.is_some() { 1.0 } else { share("pm").unwrap_or(0.0) };
    new
}

/// Every image that a library names, also those that no [`Material`] uses.
#[cfg(feature = "editor")]
pub fn images(library: &[u8]) -> Vec<String> {
    let is_map = |key: &str| key.starts_with("map_") || ["bump", "disp", "decal", "norm", "refl"].contains(&key);
    statements(&decode(library))
        .filter(|(key, _)| is_map(&key.to_lowercase()))
        .map(|(_, rest)| Map::new(rest).path)
        .collect()
}

fn number(word: &str) -> Option<f32> {
    word.parse().ok().filter(|number: &f32| number.is_finite())
}

impl Map {
    /// Options such as `-s 2 2 1` may stand before and after the name, which may have spaces.
    fn new(line: &str) -> Self {
        let mut map = Self { path: String::new(), clamps: false, strength: 1.0, scale: Vec2::ONE, offset: Vec2::ZERO };
        let mut words = line.split_inclusive(char::is_whitespace).peekable();
        while let Some(word) = words.next() {
            let most = match word.trim() {
                "-s" | "-o" | "-t" => 3,
                "-mm" => 2,
                "-bm" | "-boost" | "-texres" | "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" => 1,
                _ => {
                    map.path += word;
                    continue;
                }
            };
            let mut values = Vec::new();
            while let Some(next) = words.next_if(|next| {
                values.len() < most && (values.is_empty() || next.trim().is_empty() || number(next.trim()).is_some())
            }) {
                values.extend(Some(next.trim()).filter(|value| !value.is_empty()));
            }
            let value = |position: usize, absent: f32| values.get(position).and_then(|it| number(it)).unwrap_or(absent);
            match word.trim() {
                "-s" => map.scale = Vec2::new(value(0, 1.0), value(1, 1.0)),
                "-o" => map.offset = Vec2::new(value(0, 0.0), value(1, 0.0)),
                "-bm" => map.strength = value(0, 1.0),
                "-clamp" => map.clamps = values == ["on"],
                _ => {}
            }
        }
        Self { path: map.path.trim().trim_matches('"').into(), ..map }
    }
}
