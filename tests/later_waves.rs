//! A wave is read as the run was, and changes no old row unless it names it.
