//! The forms that `--to` names.
