package touchtest

import "strings"

// BlockMatch is a match of stattrition in which A and B stand for the players.
// deck is the lines of a deck file.
func BlockMatch(names []string, deck []string, moves ...string) string {
	match := "game: stattrition\n"
	if deck != nil {
		match += "cards: game = \"stattrition\"\ncards: " + strings.Join(deck, "\ncards: ") + "\n"
	}
	return match + "players: " + strings.Join(names[:2], ", ") + "\n" + strings.Join(Named(names, moves...), "\n")
}

// Named puts names in place of the A, B or C that each move begins with.
func Named(names []string, moves ...string) (lines []string) {
	for _, move := range moves {
		lines = append(lines, names[move[0]-'A']+move[1:])
	}
	return lines
}

var (
	// ShortNames are eight everyday names.
	ShortNames = []string{"Ann", "Bo", "Cy", "Di", "Eli", "Flo", "Gus", "Hal"}
	// LongNames have 20 letters each, with and without a place to break.
	LongNames = []string{
		"Maximiliana Woodward", "Wolfeschlegelsteinha", "Bartholomew Humphrey", "Ångström-Müller Émma",
		"Mohammed Abdurrahman", "Gwendolyn Montgomery", "Ramachandran Swamina", "Wilhelmina Hammersmi",
	}
)

// LawsMatch is a match of Laws and Stuff that has just begun.
func LawsMatch(names []string) string {
	return "game: Laws and Stuff\nplayers: " + strings.Join(names, ", ") + "\n"
}

// Crowded is a match in which the first player is to play, and has many effects.
func Crowded(names []string) string {
	match := LawsMatch(names)
	for _, card := range []string{
		"Take over the Land", "Hunting > $", "Bleeding > $", "Become Terrorist", "Allergic Reaction > $",
		"Shielding", "Protection > $", "Bears > $", "Bomb! > $",
	} {
		for seat, name := range names {
			play := "Charging"
			if aimed := strings.Contains(card, "$"); aimed && seat == len(names)-1 || !aimed && seat == 0 {
				play = strings.ReplaceAll(card, "$", names[0])
			}
			match += name + ": " + play + "\n"
		}
	}
	return match
}

// ThreePlayers is a match of Laws and Stuff between Ann, Bo and Cy.
var ThreePlayers = LawsMatch(ShortNames[:3])

// TwoPlayers is a match of Laws and Stuff between Ann and Bo.
var TwoPlayers = LawsMatch(ShortNames[:2])
