//! What the fields of the format share: defaults that are left out on saving, and whole numbers.

use serde::de::{Error, IntoDeserializer};
use serde::{Deserialize, Deserializer};

/// Starts a parse error that is about a number's value, not the file's syntax.
pub(crate) const BAD_NUMBER: &str = "this must be a whole number";

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    is_left_out(value, T::default())
}

pub(super) fn is_left_out<T: PartialEq>(value: &T, default: T) -> bool {
    #[cfg(feature = "schema")]
    if super::schema::IS_DESCRIBING.get() {
        return false;
    }
    *value == default
}

/// Declares a default as a module: `get` makes it and `is` recognises it.
macro_rules! defaults {
    ($($name:ident: $type:ty = $value:expr;)*) => {$(
        mod $name {
            #[allow(unused_imports, reason = "only some defaults name a type")]
            use super::*;

            pub fn get() -> $type {
                $value
            }

            pub fn is(value: &$type) -> bool {
                $crate::project::field::is_left_out(value, get())
            }
        }
    )*};
}
pub(super) use defaults;

/// Reads a count, also when it is written `2.0`. One too large saturates, for `check` to report.
pub(super) fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let value = f64::deserialize(deserializer)?;
    if value >= 0.0 && value.fract() == 0.0 {
        Ok(value as u32)
    } else {
        Err(D::Error::custom(format_args!("{BAD_NUMBER} from 0 up, not {value}")))
    }
}

/// As [`whole`], for a number that may be left out.
pub(super) fn optional_whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    Option::<f64>::deserialize(deserializer)?.map(|value| whole(value.into_deserializer())).transpose()
}

/// Gives a type with `yaw`, `pitch` and `roll` fields the methods that treat them as one rotation.
macro_rules! has_angles {
    ($type:ty) => {
        impl $type {
            /// The rotation that `yaw`, `pitch` and `roll` describe.
            pub fn rotation(&self) -> glam::DQuat {
                $crate::math::Angles { yaw: self.yaw, pitch: self.pitch, roll: self.roll }.rotation()
            }

            /// Sets `yaw`, `pitch` and `roll` to describe that rotation.
            #[cfg_attr(feature = "editor", visibility::make(pub))]
            pub(crate) fn set_rotation(&mut self, rotation: glam::DQuat) {
                let angles = $crate::math::Angles::from_rotation(rotation);
                (self.yaw, self.pitch, self.roll) = (angles.yaw, angles.pitch, angles.roll);
            }
        }
    };
}
pub(super) use has_angles;
