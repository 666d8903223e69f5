//! `embed`.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use whyclust::{Corpus, Text};

use crate::terminal::{counted, notes};
use crate::{args, progress};

pub fn run(args: args::Embed) -> Result<()> {
    let output = &args.output;
    if output
        .canonicalize()
        .is_ok_and(|output| args.reading.input.canonicalize().is_ok_and(|input| input == output))
    {
        bail!("the vectors would overwrite their own input; give -o another file");
    }
    let table = whyclust_corpus::read(&args.reading.source(), &args.reading.options())?;
    let blank = table.rows.iter().filter(|row| row.text.is_err()).count();
    if blank == table.rows.len() {
        return Err(whyclust::Error::NoTexts.into());
    }
    let unwritable = |cause: std::io::Error| anyhow!("cannot write {}: {cause}", output.display());
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let file = tempfile::Builder::new()
        .make_in(folder, |path| std::fs::File::create_new(path))
        .map_err(unwritable)?;
    notes(&table.notes);

    let corpus =
        Corpus::new(table.rows.iter().map(|row| Some(Text::new(row.text.as_deref().unwrap_or("")))))?;
    let context = progress::context();
    let vectors = whyclust::embed(&corpus, &args.embedding, &context)?;
    let fill = |row, out: &mut [f32]| {
        corpus.text_of(row).iter().for_each(|&text| vectors.row(text).add_to(1.0, (&mut *out).into()))
    };
    let mut writer = BufWriter::new(file.as_file());
    whyclust_run::write_npy(&mut writer, (corpus.rows(), vectors.features()), fill)
        .and_then(|()| writer.flush())
        .map_err(unwritable)?;
    drop(writer);
    file.persist(output).map_err(|failure| unwritable(failure.error))?;

    let mut said = context.notes();
    drop(context);
    said.extend(
        (blank > 0)
            .then(|| format!("{} without text got the vector of the empty text.", counted(blank, "row"))),
    );
    said.push(format!(
        "Wrote {} of {} numbers to {}.",
        counted(corpus.rows(), "vector"),
        vectors.features(),
        output.display()
    ));
    notes(&said);
    Ok(())
}
