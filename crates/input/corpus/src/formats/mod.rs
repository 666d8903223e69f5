//! One module a format. Each gives records, and knows nothing of text columns.

pub(crate) mod archive;
mod captions;
mod delimited;
pub(crate) mod detect;
mod dialect;
mod escapes;
pub(crate) mod folder;
mod foreign;
mod json;
mod json_rows;
pub(crate) mod json_values;
mod literature;
mod messages;
mod number_format;
pub(crate) mod parquet;
mod parquet_cells;
mod parts;
mod plain;
mod spss;
mod workbook;
mod zones;
