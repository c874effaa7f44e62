//! Several run folders as one: the shards of an experiment, or experiments under the same limits.

use super::{Manifest, Run, lock, puzzles, refuse_unless_unused};
use crate::{Corpus, Error, cross_check};
use std::collections::HashSet;
use std::path::Path;

/// The settings that must agree for times and counts to go into one table.
const LIMITS: [&str; 6] = ["limit", "timeout", "cpu_time", "work", "memory", "threads"];

impl Run {
    /// Reads run folders as one run. Of rows with the same [`crate::Record::key`], the first stays.
    pub fn merge(folders: &[impl AsRef<Path>]) -> Result<Run, Error> {
        let Some((first, others)) = folders.split_first() else {
            return Err(Error::Refused("name at least one run folder".to_owned()));
        };
        let mut run = Run::read_as_stored(first.as_ref())?;
        for folder in others.iter().map(AsRef::as_ref) {
            let other = Run::read_as_stored(folder)?;
            run.absorb(other).map_err(|cause| {
                let folder = folder.display();
                Error::Refused(format!(
                    "{folder} cannot be merged with the folders before it: {cause}. To set two \
                     runs side by side, use --against"
                ))
            })?;
        }
        run.drop_repeated_rows();
        cross_check::refute_unsolvable(&mut run.records);
        Ok(run)
    }

    /// Stores a merged run, with the puzzles of the folders that it came from.
    /// An earlier merge is replaced only if this one has all its rows.
    pub fn save_merged(&self, sources: &[impl AsRef<Path>], folder: &Path) -> Result<(), Error> {
        if !self.can_replace(folder) {
            refuse_unless_unused(folder)?;
        }
        let _lock = lock(folder)?;
        let mut corpora: Vec<Corpus> = Vec::new();
        for source in sources.iter().map(AsRef::as_ref) {
            // A report needs no puzzles, so a folder may have been passed on without them.
            if corpora.len() < self.manifest.corpora.len() && source.join(puzzles::FILE).exists() {
                let mut found = Run::read_corpora(source)?;
                found.retain(|new| corpora.iter().all(|known| known.name != new.name));
                corpora.extend(found);
            }
        }
        if corpora.len() == self.manifest.corpora.len() {
            let listed = &self.manifest.corpora;
            corpora.sort_by_cached_key(|it| listed.iter().position(|entry| entry.name == *it.name));
            puzzles::write(folder, &corpora)?;
        }
        let mut manifest = self.manifest.clone();
        manifest.merged = true;
        manifest.write(folder)?;
        self.write_rows(folder)
    }

    fn can_replace(&self, folder: &Path) -> bool {
        let is_part = |old: Run| {
            let mut lost: HashSet<_> =
                old.records.iter().map(|row| (row.key(), row.seconds.to_bits())).collect();
            for row in &self.records {
                lost.remove(&(row.key(), row.seconds.to_bits()));
            }
            lost.is_empty()
        };
        Manifest::read(folder).is_ok_and(|old| old.merged)
            && Run::read_as_stored(folder).is_ok_and(is_part)
    }

    fn absorb(&mut self, other: Run) -> Result<(), String> {
        let ours = &mut self.manifest;
        let theirs = other.manifest;
        for [name, here, there] in ours.settings.differences(&theirs.settings) {
            if LIMITS.contains(&name.as_str()) {
                return Err(format!("its {name} is {there}, and theirs is {here}"));
            }
            if ["shuffle", "warm_up", "jobs", "spare"].contains(&name.as_str()) {
                let warning = format!("The merged runs differ in {name}: {here} and {there}.");
                add_new(&mut self.warnings, vec![warning]);
            }
        }
        for corpus in theirs.corpora {
            match ours.corpus(&corpus.name) {
                None => ours.corpora.push(corpus),
                Some(known) if known.sha256 == corpus.sha256 => {}
                Some(_) => return Err(format!("its corpus {} holds other puzzles", corpus.name)),
            }
        }
        match (ours.shards.first(), theirs.shards.first()) {
            (Some(here), Some(there)) if here.count() != there.count() => {
                return Err(format!("it is shard {there}, and they have shard {here}"));
            }
            (Some(_), Some(_)) => _ = add_new(&mut ours.shards, theirs.shards),
            _ => ours.shards.clear(),
        }
        ours.shards.sort();
        ours.format_version = ours.format_version.max(theirs.format_version);
        ours.started = theirs.started.min(ours.started.clone());
        add_new(&mut ours.programs, theirs.programs);
        add_new(&mut ours.machines, theirs.machines);
        add_new(&mut ours.settings.strategies, theirs.settings.strategies);
        add_new(&mut ours.settings.seeds, theirs.settings.seeds);
        self.warnings.extend(other.warnings);
        self.records.extend(other.records);
        Ok(())
    }

    fn drop_repeated_rows(&mut self) {
        let mut seen = HashSet::with_capacity(self.records.len());
        let is_first: Vec<bool> = self.records.iter().map(|row| seen.insert(row.key())).collect();
        let repeated = self.records.len() - seen.len();
        drop(seen);
        if repeated > 0 {
            let mut is_first = is_first.into_iter();
            self.records.retain(|_| is_first.next() == Some(true));
            self.warnings.push(format!(
                "{repeated} rows repeat the corpus, id, strategy and seed of an earlier row, and \
                 were left out."
            ));
        }
    }
}

/// Appends the items that `known` lacks, and says whether there were any.
pub(super) fn add_new<T: PartialEq>(known: &mut Vec<T>, mut items: Vec<T>) -> bool {
    items.retain(|item| !known.contains(item));
    let any = !items.is_empty();
    known.extend(items);
    any
}
