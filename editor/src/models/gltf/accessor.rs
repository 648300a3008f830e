//! Reads numbers of any component type out of buffers, with every range checked.

use gltf::json::Index;
use gltf::json::accessor::{Accessor, ComponentType};
use gltf::json::buffer::View;
use gltf::json::validation::Checked::Valid;

use super::{CUT_SHORT, Document, damaged, item};
use crate::models::assemble::MAX_TRIANGLES;

/// How the elements of an accessor lie in a view.
#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    components: usize,
    normalized: bool,
    offset: u64,
    count: u64,
}

impl Document<'_> {
    pub(super) fn view(&self, index: Index<View>) -> Result<&[u8], String> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let extension = |name| view.extensions.as_ref()?.others.get(name);
        match extension("EXT_meshopt_compression").or(extension("KHR_meshopt_compression")) {
            Some(packed) => {
                self.unpacked[index.value()].get_or_init(|| self.meshopt(packed)).as_deref().map_err(String::clone)
            }
            None => self.slice(view.buffer, view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0),
        }
    }

    pub(super) fn slice(&self, buffer: Index<gltf::json::Buffer>, offset: u64, length: u64) -> Result<&[u8], String> {
        let uri = &item(&self.root.buffers, buffer, "buffer")?.uri;
        let rest = self.buffers[buffer.value()].as_ref().map_err(String::clone)?.get(saturated(offset)..);
        rest.and_then(|rest| rest.get(..saturated(length))).ok_or_else(|| match uri {
            Some(uri) if !uri.starts_with("data:") => format!("its file {uri} is cut short; copy or export it again"),
            _ => CUT_SHORT.into(),
        })
    }

    pub(super) fn count(&self, index: Index<Accessor>) -> Result<u64, String> {
        Ok(item(&self.root.accessors, index, "accessor")?.count.0)
    }

    /// The first `N` components of each element; those that it lacks are 1.
    pub(super) fn floats<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>, String> {
        self.elements(index, |values: [f64; N]| values.map(|value| value as f32))
    }

    pub(super) fn elements<const N: usize, T: Copy>(
        &self,
        index: Index<Accessor>,
        convert: impl Fn([f64; N]) -> T,
    ) -> Result<Vec<T>, String> {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        let (Valid(component), Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(damaged("an accessor has an unknown type"));
        };
        if accessor.count.0.saturating_mul(N as u64) > MAX_TRIANGLES * 6 {
            return Err(damaged("an accessor has too many elements"));
        }
        let layout = Layout {
            component: component.0,
            components: shape.multiplicity(),
            normalized: accessor.normalized,
            offset: accessor.byte_offset.map_or(0, |offset| offset.0),
            count: accessor.count.0,
        };
        let mut elements = match accessor.buffer_view {
            Some(view) => self.unpacked(view, layout)?.map(&convert).collect(),
            None => vec![convert([0.0; N]); layout.count as usize],
        };
        if let Some(sparse) = &accessor.sparse {
            let Valid(component) = sparse.indices.component_type else {
                return Err(damaged("a sparse accessor has an unknown type"));
            };
            let (offset, count) = (sparse.indices.byte_offset.0, sparse.count.0);
            let of_places = Layout { component: component.0, components: 1, normalized: false, offset, count };
            let of_values = Layout { offset: sparse.values.byte_offset.0, count, ..layout };
            let places = self.unpacked(sparse.indices.buffer_view, of_places)?;
            for ([place], value) in places.zip(self.unpacked(sparse.values.buffer_view, of_values)?) {
                *elements.get_mut(place as usize).ok_or_else(|| damaged("a sparse index is too large"))? =
                    convert(value);
            }
        }
        Ok(elements)
    }

    fn unpacked<const N: usize>(
        &self,
        view: Index<View>,
        layout: Layout,
    ) -> Result<impl Iterator<Item = [f64; N]>, String> {
        let bytes = self.view(view)?.get(saturated(layout.offset)..).unwrap_or_default();
        let (size, count) = (layout.component.size(), saturated(layout.count));
        let width = size * layout.components;
        let stride = self.root.buffer_views[view.value()].byte_stride.map_or(0, |stride| stride.0).max(width);
        if count > 0 && (count - 1).saturating_mul(stride).saturating_add(width) > bytes.len() {
            return Err(damaged("an accessor reaches past the end of its data"));
        }
        Ok((0..count).map(move |element| {
            std::array::from_fn(|axis| {
                if axis < layout.components { layout.number(&bytes[element * stride + axis * size..]) } else { 1.0 }
            })
        }))
    }
}

impl Layout {
    fn number(self, bytes: &[u8]) -> f64 {
        let (two, four) = (|| [bytes[0], bytes[1]], || [bytes[0], bytes[1], bytes[2], bytes[3]]);
        let (value, largest): (f64, f64) = match self.component {
            ComponentType::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
            ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
            ComponentType::I16 => (i16::from_le_bytes(two()).into(), i16::MAX.into()),
            ComponentType::U16 => (u16::from_le_bytes(two()).into(), u16::MAX.into()),
            ComponentType::U32 => return u32::from_le_bytes(four()).into(),
            ComponentType::F32 => return f32::from_le_bytes(four()).into(),
        };
        if self.normalized { (value / largest).max(-1.0) } else { value }
    }
}

fn saturated(size: u64) -> usize {
    size.try_into().unwrap_or(usize::MAX)
}
