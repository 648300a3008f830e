//! What an export holds. `table` is a `CwTable`.

use std::ffi::c_char;
use std::sync::Arc;

use chunkwright_core::project::Value;

use super::{answer, call, handles, keep, keep_text, list};
use crate::{Error, Export, Pose, Result, Shape, Vector};

#[repr(u32)]
pub enum PropertyKind {
    /// `integer` is 0 or 1.
    Bool,
    Integer,
    Number,
    Text,
    /// `integer` is 0xRRGGBBAA in sRGB.
    Color,
}

/// One of the designer's own values.
#[repr(C)]
pub struct Property {
    pub integer: i64,
    pub number: f64,
    pub name: *const c_char,
    pub text: *const c_char,
    pub kind: PropertyKind,
}

/// A part of a chunk or a prop, in that one's space, with its collision shape.
#[repr(C)]
pub struct PartShape {
    pub pose: Pose,
    pub size: Vector,
    pub name: *const c_char,
    pub model: *const c_char,
    pub points: *const Vector,
    pub point_count: u32,
    pub shape: Shape,
}

pub(super) fn find(export: i32) -> Result<Arc<Export>> {
    handles::get(export, "export")
}

/// Reads an export, in RON or JSON. Returns its handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_export_open(bytes: *const u8, length: u32) -> i32 {
    call(|| {
        if bytes.is_null() {
            return Err(Error::bad("the pointer to the export is null. Pass the bytes of its file."));
        }
        // SAFETY: it is valid for that length.
        handles::add(Export::open(unsafe { std::slice::from_raw_parts(bytes, length as usize) })?)
    })
}

/// Returns how many items a table has.
#[unsafe(no_mangle)]
pub extern "C" fn cw_export_count(handle: i32, table: u32) -> i32 {
    call(|| Ok(find(handle)?.items(table.try_into()?).len()))
}

/// Gives an item's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_export_name(handle: i32, table: u32, index: u32, name: *mut *const c_char) -> i32 {
    // SAFETY: it is null or valid.
    call(|| unsafe { answer(name, || Ok(find(handle)?.item(table.try_into()?, index)?.0.clone())) })
}

/// Gives the designer's own values on an item.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_export_properties(handle: i32, table: u32, index: u32, out: *mut *const Property) -> i32 {
    let property = |(name, value): (&str, &Value)| {
        let (kind, integer, number, text) = match value {
            &Value::Bool(value) => (PropertyKind::Bool, value.into(), 0.0, ""),
            &Value::Integer(value) => (PropertyKind::Integer, value, value as f64, ""),
            &Value::Number(value) => (PropertyKind::Number, 0, value, ""),
            Value::Text(value) => (PropertyKind::Text, 0, 0.0, value.as_str()),
            Value::Color(value) => (PropertyKind::Color, u32::from_be_bytes(value.0).into(), 0.0, ""),
            _ => return None,
        };
        Some(Property { integer, number, name: keep_text(name), text: keep_text(text), kind })
    };
    let all = || Ok(find(handle)?.item(table.try_into()?, index)?.1.iter().filter_map(property).collect());
    // SAFETY: it is null or valid.
    call(|| unsafe { list(out, all) })
}

/// Gives the parts of a chunk or a prop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_export_parts(handle: i32, table: u32, index: u32, out: *mut *const PartShape) -> i32 {
    let shape = |crate::Part { name, shape, pose, size, points, model }| {
        let (name, model, point_count) = (keep_text(&name), keep_text(&model), points.len() as u32);
        PartShape { pose, size, name, model, points: keep(points), point_count, shape }
    };
    let all = || Ok(find(handle)?.parts(table.try_into()?, index)?.into_iter().map(shape).collect());
    // SAFETY: it is null or valid.
    call(|| unsafe { list(out, all) })
}

/// Returns the most objects of a chunk or a prop that an endless run can need.
#[unsafe(no_mangle)]
pub extern "C" fn cw_export_pool_bound(handle: i32, table: u32, index: u32) -> i32 {
    call(|| Ok(find(handle)?.pool_bound(table.try_into()?, index)? as usize))
}

/// Returns a prop's `CwPropKind`.
#[unsafe(no_mangle)]
pub extern "C" fn cw_export_prop_kind(handle: i32, prop: u32) -> i32 {
    call(|| Ok(find(handle)?.prop_kind(prop)? as usize))
}
