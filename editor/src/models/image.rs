//! Images, of which only the header is read until their pixels are wanted.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, Cursor, Seek, SeekFrom};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, Weak};

use chunkwright_core::limits::{IMAGE_PIXELS, MODEL_BYTES};
use glam::Vec3;
use image::{ImageFormat, ImageReader, Rgba, RgbaImage, imageops};
use imagesize::ImageType;

use super::location::{Location, real_path};

const DAMAGED: &str = "the image is damaged or cut short";

/// Equal images are one `Arc`, so a kit of 200 models holds its atlas once.
#[derive(Debug)]
pub struct Image {
    /// Without a folder or an extension.
    pub name: String,
    pub size: [u32; 2],
    source: Source,
    pixels: OnceLock<Result<RgbaImage, String>>,
    /// Known once it has been decoded, whether or not the pixels were kept.
    is_opaque: OnceLock<Result<bool, String>>,
    png: OnceLock<Result<Vec<u8>, String>>,
    is_wanted: AtomicBool,
}

#[derive(Debug)]
enum Source {
    File(Location, ImageFormat),
    Bytes(Vec<u8>, ImageFormat),
    Drawn(RgbaImage),
    /// An image, or white, in which some channels are replaced by the grey or the opacity of others.
    Packed(Option<Arc<Image>>, Vec<(usize, Arc<Image>)>),
    /// Normals as they are or, if it is grey, worked out from heights.
    Bumps(Arc<Image>),
}

impl Image {
    fn new(name: &str, size: [u32; 2], source: Source) -> Self {
        let (pixels, is_opaque, png, is_wanted) = Default::default();
        Self { name: name.into(), size, source, pixels, is_opaque, png, is_wanted }
    }

    fn shared(key: impl Hash, make: impl FnOnce() -> Result<Self, String>) -> Result<Arc<Self>, String> {
        static IN_USE: LazyLock<Mutex<HashMap<u64, Weak<Image>>>> = LazyLock::new(Mutex::default);
        let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        if let Some(known) = in_use().get(&hasher.finish()).and_then(Weak::upgrade) {
            return Ok(known);
        }
        let (image, mut in_use) = (Arc::new(make()?), in_use());
        in_use.retain(|_, image| image.strong_count() > 0);
        in_use.insert(hasher.finish(), Arc::downgrade(&image));
        Ok(image)
    }

    pub(super) fn in_file(file: &Location) -> Result<Arc<Self>, String> {
        let real = if let Location::Disk(path) = file { Location::Disk(real_path(path)) } else { file.clone() };
        Self::shared((real, file.stamp()), || {
            let mut bytes = file.open(MODEL_BYTES).map_err(|error| error.to_string())?;
            let (format, size) = header(&mut bytes)?;
            let mut name = file.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
            // As a PNG it must not take the name of one that lies beside it.
            name.extend(
                (![ImageFormat::Png, ImageFormat::Jpeg].contains(&format))
                    .then(|| format!("-{}", format.extensions_str()[0])),
            );
            let image = Self::new(&name, size, Source::File(file.clone(), format));
            // A file that lacks its last marker is most likely cut short, which only decoding can tell.
            if !ends_well(bytes, format) {
                image.is_opaque()?;
            }
            Ok(image)
        })
    }

    pub(super) fn embedded(name: &str, bytes: &[u8]) -> Result<Arc<Self>, String> {
        Self::shared(bytes, || {
            let (format, size) = header(Cursor::new(bytes))?;
            Ok(Self::new(name, size, Source::Bytes(bytes.to_vec(), format)))
        })
    }

    pub fn drawn(name: &str, pixels: RgbaImage) -> Arc<Self> {
        Arc::new(Self::new(name, pixels.dimensions().into(), Source::Drawn(pixels)))
    }

    /// `base`, with each of those channels taken from another image.
    pub(super) fn packed(base: Option<Arc<Self>>, others: &[(usize, Option<Arc<Self>>)]) -> Option<Arc<Self>> {
        let others = others.iter().filter_map(|(channel, image)| Some((*channel, image.clone()?)));
        let others =
            Vec::from_iter(others.filter(|(_, image)| base.as_ref().is_none_or(|base| !Arc::ptr_eq(base, image))));
        let Some(first) = others.first().map(|(_, first)| base.as_ref().unwrap_or(first).clone()) else { return base };
        let key =
            (base.as_ref().map(Arc::as_ptr), Vec::from_iter(others.iter().map(|(at, it)| (*at, Arc::as_ptr(it)))));
        Self::shared(key, || Ok(Self::new(&format!("{}-packed", first.name), first.size, Source::Packed(base, others))))
            .ok()
    }

    pub(super) fn bumps(self: Arc<Self>) -> Option<Arc<Self>> {
        Self::shared(("bumps", Arc::as_ptr(&self)), || {
            Ok(Self::new(&self.name, self.size, Source::Bumps(self.clone())))
        })
        .ok()
    }

    /// sRGB, top row first. The first call decodes it, which may take seconds.
    pub fn pixels(&self) -> Result<&RgbaImage, String> {
        self.pixels.get_or_init(|| self.decode()).as_ref().map_err(String::clone)
    }

    /// Whether [`pixels`](Self::pixels) returns at once. If not, another thread sets to work on it.
    pub fn is_ready(self: &Arc<Self>) -> bool {
        if self.pixels.get().is_none() && !self.is_wanted.swap(true, Ordering::Relaxed) {
            // Not the pool of the sweeps, behind which it could wait for long.
            static DECODERS: LazyLock<Option<rayon::ThreadPool>> =
                LazyLock::new(|| rayon::ThreadPoolBuilder::new().build().ok());
            let image = self.clone();
            match &*DECODERS {
                Some(pool) => pool.spawn(move || drop(image.pixels())),
                None => drop(image.pixels()),
            }
        }
        self.pixels.get().is_some()
    }

    /// Whether it has no hole, or why it cannot be decoded. This keeps no pixels.
    pub fn is_opaque(&self) -> Result<bool, String> {
        if self.is_opaque.get().is_none() {
            self.decode()?;
        }
        self.is_opaque.get().cloned().unwrap_or(Ok(true))
    }

    /// Why it cannot be decoded, if that has been tried.
    pub fn fault(&self) -> Option<&String> {
        self.is_opaque.get()?.as_ref().err()
    }

    /// As a PNG or JPEG file, which every engine reads: its own bytes where it is one.
    pub fn encoded(&self) -> Result<(Cow<'_, [u8]>, ImageFormat), String> {
        match &self.source {
            Source::File(file, format) if self.is_plain() => Ok((read(file)?, *format)),
            Source::Bytes(bytes, format) if self.is_plain() => Ok((bytes.into(), *format)),
            Source::Bumps(image) if !is_grey(&image.decode()?) => image.encoded(),
            _ => {
                let encode = || {
                    let mut png = Cursor::new(Vec::new());
                    self.decode()?.write_to(&mut png, ImageFormat::Png).map_err(|error| error.to_string())?;
                    Ok(png.into_inner())
                };
                Ok((self.png.get_or_init(encode).as_ref().map_err(String::clone)?.into(), ImageFormat::Png))
            }
        }
    }

    /// Whether it is stored as PNG or JPEG.
    pub fn is_plain(&self) -> bool {
        matches!(self.source, Source::File(_, format) | Source::Bytes(_, format) if matches!(format, ImageFormat::Png | ImageFormat::Jpeg))
    }

    fn decode(&self) -> Result<RgbaImage, String> {
        let mut pixels = match &self.source {
            Source::File(file, format) => read(file).and_then(|bytes| unpacked(&bytes, *format)),
            Source::Bytes(bytes, format) => unpacked(bytes, *format),
            Source::Drawn(pixels) => Ok(pixels.clone()),
            Source::Packed(base, others) => self.pack(base.as_deref(), others),
            Source::Bumps(image) => image.decode().map(|it| if is_grey(&it) { normals_of(&it) } else { it }),
        };
        let is_opaque =
            || Ok(pixels.as_ref().map_err(String::clone)?.as_chunks::<4>().0.iter().all(|it| it[3] == u8::MAX));
        if self.is_opaque.get_or_init(is_opaque) == &Ok(false) {
            pixels.iter_mut().for_each(fill_fringe);
        }
        pixels
    }

    fn pack(&self, base: Option<&Self>, others: &[(usize, Arc<Self>)]) -> Result<RgbaImage, String> {
        let white = || Ok(RgbaImage::from_pixel(self.size[0], self.size[1], Rgba([u8::MAX; 4])));
        let mut packed = base.map_or_else(white, Self::decode)?;
        for (channel, image) in others {
            let Ok(other) = image.decode() else { continue };
            let other = imageops::resize(&other, packed.width(), packed.height(), imageops::FilterType::Nearest);
            let from = if *channel == 3 && image.is_opaque() == Ok(false) { 3 } else { 1 };
            packed.pixels_mut().zip(other.pixels()).for_each(|(own, other)| own[*channel] = other[from]);
        }
        Ok(packed)
    }
}

fn header(mut bytes: impl BufRead + Seek) -> Result<(ImageFormat, [u32; 2]), String> {
    let unknown = || "it is not a PNG, JPEG, WebP, TGA or BMP image".to_owned();
    let kind = imagesize::reader_type(&mut bytes).map_err(|_| unknown())?;
    let format = match kind {
        ImageType::Png => ImageFormat::Png,
        ImageType::Jpeg => ImageFormat::Jpeg,
        ImageType::Webp => ImageFormat::WebP,
        ImageType::Tga => ImageFormat::Tga,
        ImageType::Bmp => ImageFormat::Bmp,
        _ => return Err(unknown()),
    };
    let size = kind.reader_size(&mut bytes).map_err(|_| DAMAGED)?;
    // A BMP that is stored top row first has a negative height.
    let size = [size.width, size.height].map(|side| (side as i32).unsigned_abs());
    match u64::from(size[0]) * u64::from(size[1]) {
        0 => Err(DAMAGED.into()),
        1..=IMAGE_PIXELS => Ok((format, size)),
        _ => Err(format!("at {} × {} pixels it is over the limit of 16,384 × 16,384", size[0], size[1])),
    }
}

fn ends_well(mut bytes: impl BufRead + Seek, format: ImageFormat) -> bool {
    let (mut tail, marker): (_, &[u8]) = match format {
        ImageFormat::Png => ([0; 8], b"IEND"),
        ImageFormat::Jpeg => ([0; 8], &[0xff, 0xd9]),
        _ => return true,
    };
    bytes.seek(SeekFrom::End(-8)).and_then(|_| bytes.read_exact(&mut tail)).is_ok()
        && tail.windows(marker.len()).any(|it| it == marker)
}

fn read(file: &Location) -> Result<Cow<'static, [u8]>, String> {
    file.read(MODEL_BYTES).map_err(|error| error.to_string())
}

fn unpacked(bytes: &[u8], format: ImageFormat) -> Result<RgbaImage, String> {
    let (mut reader, mut limits) = (ImageReader::with_format(Cursor::new(bytes), format), image::Limits::default());
    limits.max_alloc = Some(8 * IMAGE_PIXELS);
    reader.limits(limits);
    Ok(reader.decode().map_err(|_| DAMAGED)?.into_rgba8())
}

fn is_grey(pixels: &RgbaImage) -> bool {
    pixels.pixels().all(|pixel| pixel[0].abs_diff(pixel[2]) < 8)
}

fn normals_of(heights: &RgbaImage) -> RgbaImage {
    let (width, height) = heights.dimensions();
    let at = |x: u32, y: u32| f32::from(heights[(x % width, y % height)][1]) / 64.0;
    RgbaImage::from_fn(width, height, |x, y| {
        let normal =
            Vec3::new(at(x + width - 1, y) - at(x + 1, y), at(x, y + 1) - at(x, y + height - 1), 1.0).normalize();
        Rgba((normal * 127.5 + 127.5).extend(255.0).to_array().map(|channel| channel as u8))
    })
}

/// Gives empty texels the colour of a neighbour, so that blending puts no dark line round a cut-out.
fn fill_fringe(pixels: &mut RgbaImage) {
    let (width, height) = pixels.dimensions();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        if pixels[(x, y)].0 == [0; 4] {
            let around = (y.saturating_sub(1)..=y + 1).flat_map(|y| (x.saturating_sub(1)..=x + 1).map(move |x| (x, y)));
            let seen = around.filter_map(|(x, y)| pixels.get_pixel_checked(x, y)).find(|pixel| pixel[3] > 0);
            pixels[(x, y)] = seen.map_or(Rgba([0; 4]), |&Rgba([red, green, blue, _])| Rgba([red, green, blue, 0]));
        }
    }
}
