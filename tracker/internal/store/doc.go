// Package store keeps matches, tags and settings in the data folder. It owns
// the files below, and knows no rules: what a move did is text to it.
//
//	gavel.db       SQLite. Each write is synced before it returns
//	gavel.witness  a copy of the database's tally, written after each write
//	gavel.clock    the running clock
//	table.lock     held by the one table that has the folder
//	backups/       the last few copies of the database that were found whole
//
// A match's log is only ever added to. An undo is one more entry, so nothing
// that was played is erased.
//
// Three things make damage known. Every row carries a checksum, and those of a
// log are chained, which finds a changed row. The tally counts the rows, which
// finds a missing one. The witness finds a database that has fallen back to an
// earlier state, as SQLite's does, without a word, if its write-ahead log is damaged.
//
// A table begins with [Lock] and [Claim.Open], and answers [ErrDamaged] with
// [Salvage]. Other commands use [Open] or [OpenToRead].
package store
