package main

import "github.com/alecthomas/kong"

// helpTexts are those that are too long for a struct tag, which cannot be broken.
var helpTexts = kong.Vars{
	"dataHelp":       "Folder for matches, tags and settings",
	"cardsHelp":      "Card file to use, in place of the data folder's own. Repeatable, once for each game.",
	"namesHelp":      "CSV file of display names for cards, in place of the data folder's names.csv.",
	"tableHelp":      "Open the table, and resume the match under way. This is what gavel does with no command.",
	"doctorHelp":     "Check buses, permissions, readers and storage, say how to mend each, and measure the readers.",
	"cardsCheckHelp": "Name the line and the remedy for each mistake in a card file, or say what the file changes.",
	"printCardHelp":  "Print only this card, token (\"seat 2\", undo) or block (\"x block\"). Repeatable.",
	"playersHelp":    "How many players, or a level for each, such as hard,easy",
	"maxMovesHelp":   "Give a match up as endless after this many moves",
	"unfinishedHelp": "Folder for the match files of matches that do not end",

	"doctorReaderHelp": "Reader to check, in place of those chosen in the menu, such as pn532:spi:SPI0.0. Repeatable.",
	"doctorReportHelp": "Also write a file to attach to a bug report: versions, board, buses and each reader's first " +
		"exchanges, with no names or secrets. With - it is all that is written, to standard output.",
}
