//! Transcripts, mailboxes, SPSS files and literature exports, read as they are meant.
