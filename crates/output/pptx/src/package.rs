//! The parts of the file, and how they refer to each other.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use minijinja::{Value, context};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::chart::{Chart, ChartData};
use crate::layouts::{CONTENT, FOOTNOTE, LAYOUTS, NUMBER, Placeholder, TITLE};
use crate::slide::{Content, Paragraph, Slide};
use crate::templates::render;

/// The part that has the hash of all others, after this mark.
const PROPERTIES: &str = "docProps/core.xml";
const MARK: &str = "whyclust-";
/// No file of ours holds more bytes than this.
const MOST_BYTES: u64 = 16 << 20;

/// Why the file could not be made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Error {
    #[error("cannot write a slide: {0}")]
    Template(#[from] minijinja::Error),
    #[error("cannot write a chart's data: {0}")]
    Workbook(#[from] rust_xlsxwriter::XlsxError),
    #[error("cannot pack the slides: {0}")]
    Zip(#[from] zip::result::ZipError),
    #[error("cannot pack the slides: {0}")]
    Io(#[from] std::io::Error),
}

type Result<T> = std::result::Result<T, Error>;

/// The type of a relationship, and the part that it leads to. Its id is its place in a list, from 1.
type Link = (&'static str, String);

#[derive(Default)]
struct Package {
    parts: BTreeMap<String, Vec<u8>>,
    charts: usize,
}

fn text_shape(placeholder: &Placeholder, paragraphs: Vec<Paragraph>) -> Value {
    context! { placeholder, text => placeholder.fit(paragraphs) }
}

impl Package {
    fn add(&mut self, path: &str, template: &str, values: Value, links: &[Link]) -> Result<()> {
        self.parts.insert(path.into(), render(template, values)?);
        if let Some((folder, file)) = path.rsplit_once('/').filter(|_| !links.is_empty()) {
            self.add(&format!("{folder}/_rels/{file}.rels"), "relationships", context! { links }, &[])?;
        }
        Ok(())
    }

    fn add_design(&mut self) -> Result<()> {
        let mut links = Vec::new();
        for layout in &LAYOUTS {
            let path = format!("slideLayouts/slideLayout{}.xml", layout.number);
            let master = ("slideMaster", "../slideMasters/slideMaster1.xml".into());
            let values = context! { layout, footnote => FOOTNOTE, number => NUMBER };
            self.add(&format!("ppt/{path}"), "layout", values, &[master])?;
            links.push(("slideLayout", format!("../{path}")));
        }
        links.push(("theme", "../theme/theme1.xml".into()));
        let values = context! { layouts => LAYOUTS, title => TITLE, content => CONTENT, number => NUMBER };
        self.add("ppt/slideMasters/slideMaster1.xml", "master", values, &links)?;
        self.add("ppt/theme/theme1.xml", "theme", context! {}, &[])
    }

    fn add_chart(&mut self, chart: &Chart) -> Result<Link> {
        self.charts += 1;
        let data = ChartData::new(chart);
        let workbook = format!("embeddings/chart{}.xlsx", self.charts);
        self.parts.insert(format!("ppt/{workbook}"), data.workbook()?);
        let path = format!("charts/chart{}.xml", self.charts);
        let link = ("package", format!("../{workbook}"));
        self.add(&format!("ppt/{path}"), "chart", Value::from_serialize(&data), &[link])?;
        Ok(("chart", format!("../{path}")))
    }

    fn add_slide(&mut self, page: usize, slide: &Slide) -> Result<Link> {
        let (layout, contents) = slide.body.laid_out();
        let mut links = vec![("slideLayout", format!("../slideLayouts/slideLayout{}.xml", layout.number))];
        let mut shapes = vec![text_shape(&layout.title, vec![Paragraph::bullet(&slide.title)])];
        for (placeholder, content) in layout.contents.iter().zip(contents) {
            match content {
                Content::Text(paragraphs) => shapes.push(text_shape(placeholder, paragraphs)),
                Content::Chart(chart) => {
                    links.push(self.add_chart(&chart)?);
                    shapes.push(context! { placeholder, link => links.len(), description => chart.title });
                }
            }
        }
        if !slide.footnote.is_empty() {
            shapes.push(text_shape(&FOOTNOTE, vec![Paragraph::bullet(&slide.footnote)]));
        }
        let path = format!("slides/slide{page}.xml");
        self.add(&format!("ppt/{path}"), "slide", context! { shapes, page, number => NUMBER }, &links)?;
        Ok(("slide", path))
    }
}

fn mark_of(parts: &BTreeMap<String, Vec<u8>>) -> String {
    let mut hasher = blake3::Hasher::new();
    for (path, bytes) in parts {
        hasher.update(path.as_bytes()).update(bytes);
    }
    format!("{MARK}{}", hasher.finalize())
}

/// The file of some slides. It takes its title from the first.
pub fn write(slides: &[Slide]) -> Result<Vec<u8>> {
    let mut package = Package::default();
    package.add_design()?;
    let mut links = vec![("slideMaster", "slideMasters/slideMaster1.xml".into())];
    for (page, slide) in (1..).zip(slides) {
        links.push(package.add_slide(page, slide)?);
    }
    links.push(("theme", "theme/theme1.xml".into()));
    // PowerPoint may offer to repair a file that lacks these.
    for (part, element) in [("presProps", "presentationPr"), ("viewProps", "viewPr")] {
        package.add(&format!("ppt/{part}.xml"), "settings", context! { element }, &[])?;
        links.push((part, format!("{part}.xml")));
    }
    let counts = context! { slides => slides.len(), layouts => LAYOUTS.len(), charts => package.charts };
    package.add("ppt/presentation.xml", "presentation", counts.clone(), &links)?;
    package.add("[Content_Types].xml", "content_types", counts, &[])?;
    let roots = [("officeDocument", "ppt/presentation.xml"), ("core-properties", PROPERTIES)];
    package.add("_rels/.rels", "relationships", context! { links => roots }, &[])?;
    let title = slides.first().map_or("", |slide| &slide.title);
    package.add(PROPERTIES, "properties", context! { title, mark => mark_of(&package.parts) }, &[])?;

    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in &package.parts {
        archive
            .start_file(path, SimpleFileOptions::default().last_modified_time(zip::DateTime::default()))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Who made a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// It is as [`write`] made it.
    Written,
    /// Somebody has changed such a file.
    Changed,
    /// It is any other file.
    Other,
}

fn unpack(archive: &mut ZipArchive<Cursor<&[u8]>>, path: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    archive.by_name(path).ok()?.take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// Tells who made a file.
pub fn origin(file: &[u8]) -> Origin {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(file)) else { return Origin::Other };
    let properties =
        String::from_utf8(unpack(&mut archive, PROPERTIES).unwrap_or_default()).unwrap_or_default();
    if !properties.contains(&format!("identifier>{MARK}")) {
        return Origin::Other;
    }
    let mut parts = BTreeMap::new();
    let paths: Vec<String> = archive.file_names().flatten().map(String::from).collect();
    for path in paths.into_iter().filter(|path| path != PROPERTIES) {
        let bytes = unpack(&mut archive, &path).unwrap_or_default();
        parts.insert(path, bytes);
    }
    if properties.contains(&mark_of(&parts)) { Origin::Written } else { Origin::Changed }
}
