//! Reads glTF and GLB.
//!
//! The `gltf` crate parses the JSON. Its typed views are not used, because they panic on a bad index
//! and refuse quantized meshes.

mod accessor;
mod animation;
mod compression;
mod material;
mod primitive;
mod scene;

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use base64::Engine;
use gltf::json::{self, Index, Root};
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::assemble::Found;
use super::reader::Reader;
use super::{Dependency, Location};

/// The extensions that are read here, but not by every engine.
const UNUSUAL: [&str; 9] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "KHR_materials_pbrSpecularGlossiness",
    "EXT_texture_webp",
    "EXT_texture_avif",
    "KHR_texture_basisu",
];

const CUT_SHORT: &str = "the file is cut short; copy or export it again";

/// A parsed file with its buffers.
struct Document<'a> {
    root: Root,
    /// The materials, textures and animations. A fault in one of those costs only that.
    rest: Value,

    folder: &'a Location,
    buffers: Vec<Result<Cow<'a, [u8]>, String>>,
    /// For each view that is compressed, its bytes once unpacked; and how many those are together.
    unpacked: Vec<OnceCell<Result<Vec<u8>, String>>>,
    unpacked_bytes: Cell<u64>,
    materials: Vec<OnceCell<material::Painted>>,
}

pub(super) fn read(bytes: &[u8], folder: &Location, reader: &mut Reader) -> Result<Found, String> {
    let (json, binary) = unpack(bytes)?;
    reader.is_unusual |= is_unusual(&json, folder)
        || !(bytes.starts_with(b"glTF") || bytes.trim_ascii_start().starts_with(b"{") && !bytes.contains(&0));
    let (root, rest) = parse(json)?;
    let mut read_buffer = |buffer: &json::Buffer| match &buffer.uri {
        Some(uri) => match data_uri(uri) {
            Some(bytes) => bytes.map(Cow::Owned),
            None => reader
                .bytes(&dependency(uri, folder).source)
                .map_err(|cause| format!("it needs the file {uri}, which cannot be read: {cause}")),
        },
        None => binary.map(Cow::Borrowed).ok_or_else(|| damaged("a buffer has no data")),
    };
    let mut loaded = 0;
    let buffers = root.buffers.iter().map(|buffer| {
        if loaded > chunkwright_core::limits::MODEL_BYTES {
            return Err("its buffers are over the limit of 1 GiB".into());
        }
        read_buffer(buffer).inspect(|bytes| loaded += bytes.len() as u64)
    });
    let buffers = buffers.collect();
    let materials = list(&rest["materials"]).iter().map(|_| OnceCell::new()).collect();
    let unpacked = root.buffer_views.iter().map(|_| OnceCell::new()).collect();
    Document { root, rest, folder, buffers, unpacked, unpacked_bytes: Cell::new(0), materials }.scene(reader)
}

/// Whether it uses one of those extensions, has no scene, or names a file otherwise than by a tidy relative path.
fn is_unusual(json: &Value, folder: &Location) -> bool {
    let mut extensions = ["extensionsUsed", "extensionsRequired"].into_iter().flat_map(|key| list(&json[key]));
    let is_odd = |uri: &str| {
        let decoded = percent_decode_str(uri).decode_utf8_lossy();
        decoded.contains(['#', '?']) || dependency(uri, folder).path.to_str() != Some(decoded.trim_start_matches("./"))
    };
    extensions.any(|name| name.as_str().is_some_and(|name| UNUSUAL.contains(&name)))
        || list(&json["scenes"]).is_empty()
        || uris(json).any(is_odd)
}

fn list(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn position(json: &Value) -> Option<usize> {
    json.as_u64()?.try_into().ok()
}

fn uris(json: &Value) -> impl Iterator<Item = &str> {
    let items = ["buffers", "images"].into_iter().flat_map(|key| list(&json[key]));
    items.filter_map(|item| item["uri"].as_str()).filter(|uri| !uri.starts_with("data:"))
}

pub(super) fn dependencies(bytes: &[u8], folder: &Location) -> Vec<Dependency> {
    let Ok((json, _)) = unpack(bytes) else { return Vec::new() };
    uris(&json).map(|uri| dependency(uri, folder)).collect()
}

/// The JSON of either kind of file, and a GLB's binary chunk.
fn unpack(bytes: &[u8]) -> Result<(Value, Option<&[u8]>), String> {
    let (text, binary) = if bytes.starts_with(b"glTF") { glb_chunks(bytes)? } else { (bytes, None) };
    let text = chunkwright_core::file::decode(text);
    let json = serde_json::from_str(text.trim_end_matches('\0')).map_err(|error| match error.classify() {
        serde_json::error::Category::Eof => CUT_SHORT.to_owned(),
        _ => format!("it is not a glTF or GLB file ({error})"),
    })?;
    Ok((json, binary))
}

fn glb_chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let chunk = |at: usize| bytes.get(at + 8..)?.get(..number(at)?);
    if number(4).ok_or(CUT_SHORT)? != 2 {
        return Err("it is not glTF 2.0; export it again in that version".into());
    }
    if number(8).ok_or(CUT_SHORT)? > bytes.len() {
        return Err(CUT_SHORT.into());
    }
    let json = chunk(12).ok_or(CUT_SHORT)?;
    Ok((json, chunk(20 + json.len())))
}

fn parse(mut json: Value) -> Result<(Root, Value), String> {
    match json.pointer("/asset/version").and_then(Value::as_str) {
        Some(version) if version.starts_with('2') => {}
        Some(version) => return Err(format!("it is glTF {version}; export it again as glTF 2.0")),
        None => return Err("it is JSON, but not a glTF file".into()),
    }
    let required = json.get("extensionsRequired").and_then(Value::as_array).into_iter().flatten();
    let unsupported: Vec<&str> = required.filter_map(Value::as_str).filter(|name| !is_supported(name)).collect();
    if !unsupported.is_empty() {
        let names = unsupported.join(" and ");
        return Err(format!("it needs the extension {names}, which is not supported; export it again without"));
    }
    let apart = ["materials", "textures", "images", "samplers", "animations", "cameras", "extensions", "extras"];
    let rest = apart.into_iter().filter_map(|key| json.as_object_mut()?.remove_entry(key)).collect();
    let scenes = json.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
    for scene in scenes.filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    Ok((serde_json::from_value(json).map_err(damaged)?, Value::Object(rest)))
}

/// Those that are read, and those without which only an image, a light or a refinement of shading is lost.
fn is_supported(extension: &str) -> bool {
    extension.starts_with("KHR_materials_")
        || UNUSUAL.iter().chain(&["KHR_texture_transform", "KHR_lights_punctual"]).any(|known| *known == extension)
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the file is damaged ({cause}); export it again")
}

fn item<'a, T>(list: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T, String> {
    list.get(index.value()).ok_or_else(|| damaged(format_args!("it has no {kind} {}", index.value())))
}

/// Some exporters do not escape names, so a `%` may also stand for itself.
fn dependency(uri: &str, folder: &Location) -> Dependency {
    let uri = uri.strip_prefix("file://").unwrap_or(uri);
    let decoded = Dependency::named(&percent_decode_str(uri).decode_utf8_lossy(), folder);
    let literal = Dependency::named(uri, folder);
    if decoded.source.find().is_none() && literal.source.find().is_some() { literal } else { decoded }
}

fn data_uri(uri: &str) -> Option<Result<Vec<u8>, String>> {
    use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
    const ANY_PADDING: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    let (kind, data) = uri.strip_prefix("data:")?.split_once(',')?;
    let data = Cow::from(percent_decode_str(data));
    Some(if kind.ends_with("base64") { ANY_PADDING.decode(data).map_err(damaged) } else { Ok(data.into_owned()) })
}
