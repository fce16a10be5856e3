package simulate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/notation"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

const (
	// interruptOdds is one in how many moves is made out of turn, when one can
	// be. Every seat has such moves, so an even draw would swamp the turns.
	interruptOdds = 12
	// maxGuesses is how often a move is tried with fresh answers while they
	// misstate something hidden, as a guess at one's own secret may.
	maxGuesses = 100
)

// givingUp is the actions that random players never take.
var givingUp = []view.Key{"concede", "breach"}

// action is what the simulator knows of an action.
type action struct {
	card      int // its index among the cards from 1, or 0
	interrupt bool
	shunned   bool
}

type actions struct {
	byKey map[view.Key]action
	cards []view.Key
}

func newActions(g game.Game, deck game.Deck, start game.State) actions {
	known := actions{byKey: map[view.Key]action{}}
	for _, card := range deck.Reference().Cards {
		if card.Pile != view.MiscPile {
			known.cards = append(known.cards, card.Key)
			known.byKey[card.Key] = action{card: len(known.cards)}
		}
	}
	for _, offer := range start.Offers() {
		if offer.Group == game.InterruptGroup {
			known.byKey[offer.Action] = action{card: known.byKey[offer.Action].card, interrupt: true}
		}
	}
	// With nobody drawn to start, the first seat does, so wins by seat show
	// what starting is worth.
	for _, key := range append([]view.Key{g.StartAction}, givingUp...) {
		known.byKey[key] = action{shunned: true}
	}
	return known
}

// player plays every seat of one match after another.
type player struct {
	plan    Plan
	actions actions
	start   game.State
	tally   *tally

	rng                      *rand.Rand
	moves                    []game.Move
	legal, turns, interrupts []game.Move
}

func (p *player) playMatch(number int) error {
	p.rng, p.moves = rand.New(rand.NewPCG(p.plan.Seed, uint64(number))), p.moves[:0]
	users := make([]uint, len(p.actions.cards)) // a bit for each seat
	state := p.start
	for len(p.moves) < p.plan.MaxMoves {
		move, result := p.move(state)
		if result.Next == nil {
			break
		}
		state, p.moves = result.Next, append(p.moves, move)
		for _, key := range slices.Compact([]view.Key{move.Action, result.Card}) {
			if card := p.actions.byKey[key].card - 1; card >= 0 {
				p.tally.cards[card].Plays++
				users[card] |= 1 << move.Seat
			}
		}
	}
	winner, err := p.finish(number, state)
	for card, seats := range users {
		for seat := range p.plan.Setup.Players {
			if use := &p.tally.cards[card]; seats&(1<<seat) != 0 {
				use.Users++
				if seat == winner {
					use.Wins++
				}
			}
		}
	}
	return err
}

// finish counts how a match ended, or writes it out if it did not.
func (p *player) finish(number int, state game.State) (winner int, err error) {
	p.tally.moves += len(p.moves)
	result := state.Board(phrase.Printed).Result
	if result == nil {
		p.tally.unfinished[number], err = p.plan.Unfinished(number, p.matchFile(number))
		return view.NoSeat, err
	}
	p.tally.lengths[len(p.moves)]++
	p.tally.endings[result.Ending]++
	if result.Winner != view.NoSeat {
		p.tally.wins[result.Winner]++
	}
	return result.Winner, nil
}

// move makes a random move. Its result has no next state if there is none.
func (p *player) move(state game.State) (game.Move, game.Result) {
	p.turns, p.interrupts = p.turns[:0], p.interrupts[:0]
	p.legal = state.Legal(p.legal)
	for _, move := range p.legal {
		a := p.actions.byKey[move.Action]
		if a.card > 0 {
			p.tally.playable[a.card-1] = true
		}
		if a.interrupt {
			p.interrupts = append(p.interrupts, move)
		} else if !a.shunned {
			p.turns = append(p.turns, move)
		}
	}
	for len(p.turns)+len(p.interrupts) > 0 {
		from := &p.turns
		if len(p.turns) == 0 || len(p.interrupts) > 0 && p.rng.IntN(interruptOdds) == 0 {
			from = &p.interrupts
		}
		i := p.rng.IntN(len(*from))
		for range maxGuesses {
			if move, result := game.Complete(state, (*from)[i], p.answer); result.Next != nil {
				return move, result
			}
		}
		*from = slices.Delete(*from, i, i+1)
	}
	return game.Move{}, game.Result{}
}

func (p *player) answer(q *game.Question) view.Key { return game.RandomAnswer(q, p.rng) }

func (p *player) matchFile(number int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# Match %d of seed %d had not ended after %d moves.\n", number, p.plan.Seed, len(p.moves))
	text.WriteString(notation.FormatHeader(p.plan.Setup) + "\n")
	for _, move := range p.moves {
		text.WriteString(notation.Format(move, p.plan.Setup.Players) + "\n")
	}
	return text.String()
}
