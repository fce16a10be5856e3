package view

// Known is what one seat knows beyond the public view. Nobody else is sent it.
type Known struct {
	Seat int `json:"seat"`
	// Secrets are the seat's written laws, oldest first.
	Secrets []Secret `json:"secrets,omitempty"`
	// Contracts are those that bind the seat.
	Contracts []Contract `json:"contracts,omitempty"`
	// Rows are the seat's own rows in stattrition. A piece is FaceDown only if
	// the seat has not seen it, or the table was never told its value.
	Rows []Row `json:"rows,omitempty"`
	// Hand is the seat's cards, in printed order, and Discarded those that it has
	// put away unseen. Only a match that Gavel deals has them.
	Hand      []Key `json:"hand,omitempty"`
	Discarded []Key `json:"discarded,omitempty"`
}

// Secret is a law that a player has written down.
type Secret struct {
	// Card is empty if the table was never told, as in an imported public export.
	Card Key `json:"card,omitempty"`
	// Under is the card that lies on the field for it.
	Under Key `json:"under"`
	// Ready says that it can be revealed now. If not, Reason and Ruling say why.
	Ready  bool     `json:"ready"`
	Reason string   `json:"reason,omitempty"`
	Ruling RulingID `json:"ruling,omitempty"`
}
