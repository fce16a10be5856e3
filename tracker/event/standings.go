package event

import (
	"cmp"
	"slices"

	"gavel/tracker/event/internal/roster"
	"gavel/tracker/internal/game"
	"gavel/tracker/view"
)

// The scoring. A loss scores nothing.
const (
	winPoints  = 3
	drawPoints = 1
)

// Standing is one player's line in the standings.
type Standing struct {
	// Rank is shared by players who are level on points, wins and losses.
	Rank   int      `json:"rank"`
	Name   view.Key `json:"name"`
	Points int      `json:"points"`
	Won    int      `json:"won"`
	Drawn  int      `json:"drawn"`
	Lost   int      `json:"lost"`
	// Unlisted says that the event has a roster, and the name is not on it.
	Unlisted bool `json:"unlisted,omitempty"`
}

// Standings ranks the roster and everyone else who has finished a match, over
// both games: by points, 3 for a win and 1 for a draw, then by most wins,
// then by fewest losses.
func (h *Hub) Standings() []Standing { return rank(h.Roster(), h.Matches()) }

func rank(listed []view.Key, matches []Match) []Standing {
	var list []Standing
	places := map[string]int{}
	find := func(name view.Key, unlisted bool) *Standing {
		folded := game.FoldName(string(name))
		if _, known := places[folded]; !known {
			places[folded], list = len(list), append(list, Standing{Name: name, Unlisted: unlisted})
		}
		return &list[places[folded]]
	}
	for _, name := range listed {
		find(name, false)
	}
	for _, m := range matches {
		if m.Summary.Result == nil || m.Struck {
			continue
		}
		for seat, name := range m.Summary.Players {
			s := find(name, len(listed) > 0)
			outcome, points := score(m.Summary.Result, seat)
			s.Points += points
			switch outcome {
			case won:
				s.Won++
			case drawn:
				s.Drawn++
			default:
				s.Lost++
			}
		}
	}
	merit := func(a, b Standing) int { return cmp.Or(b.Points-a.Points, b.Won-a.Won, a.Lost-b.Lost) }
	order := roster.ByName()
	slices.SortFunc(list, func(a, b Standing) int { return cmp.Or(merit(a, b), order(a.Name, b.Name)) })
	for i := range list {
		list[i].Rank = i + 1
		if i > 0 && merit(list[i-1], list[i]) == 0 {
			list[i].Rank = list[i-1].Rank
		}
	}
	return list
}

// The outcomes, as the results' CSV spells them.
const (
	won, drawn, lost = "won", "drawn", "lost"
)

func score(result *view.Result, seat int) (outcome string, points int) {
	switch result.Winner {
	case seat:
		return won, winPoints
	case view.NoSeat:
		return drawn, drawPoints
	}
	return lost, 0
}
