package stattrition

import (
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

var (
	notInPool   = game.Refuse(hiddenRuling, "The pool holds no such piece")
	notInHand   = game.Refuse(hiddenRuling, "That card is not in the hand")
	nothingReal = game.Refuse(knowsRuling,
		"Gavel deals this match, so it has no real pieces or cards to read or put right")

	// forRealPieces are the actions that a dealt match has no use for.
	forRealPieces = []view.Key{payKey, showKey, "move piece", "set hand"}
)

// realPieces is the keeper when the players move the pieces and cards
// themselves. They may hold anything.
type realPieces struct{}

func (realPieces) HasPiece(game.Spot, game.Value) bool { return true }
func (realPieces) HasCard(_, _ int) bool               { return true }
func (realPieces) Gain(game.Spot)                      {}
func (realPieces) Pay(game.Spot, game.Value)           {}
func (realPieces) Remove(game.Spot, int)               {}
func (realPieces) Refill(_, _ game.Spot, _ game.Value) {}
func (realPieces) SwapBars(int)                        {}
func (realPieces) Draw(_, _ int)                       {}
func (realPieces) PlayCard(_, _ int)                   {}
func (realPieces) Discard(_, _ int)                    {}

func (at spot) dealt() game.Spot { return game.Spot{Seat: at.seat, Pile: game.Pile(at.place)} }

func (s *state) Layout() game.Layout {
	layout := game.Layout{Supply: s.supply, Checking: s.setUp == 0, Cards: s.cardKeys, Deck: s.undrawn}
	for seat := range s.sides {
		layout.Hands[seat] = s.sides[seat].hand
		for at, pile := range s.sides[seat].piles {
			for _, p := range pile.pieces {
				layout.Piles[seat][at] = append(layout.Piles[seat][at], game.Value(p.shown()))
			}
		}
	}
	for _, v := range values {
		layout.Unseen[v] = s.unseen(v)
	}
	for _, c := range s.cards {
		layout.Unplayed = append(layout.Unplayed, c.Copies-s.played[c.index])
	}
	return layout
}

func (s *state) PlayDealt(move game.Move, keeper game.Keeper) game.Result {
	if slices.Contains(forRealPieces, move.Action) {
		return game.Result{Refusal: nothingReal}
	}
	dealt := *s
	dealt.dealt = true
	if keeper != nil {
		dealt.keeper = keeper
	}
	result := dealt.Play(move)
	if next, whole := result.Next.(*state); whole {
		next.keeper, next.dealt = realPieces{}, false
	}
	return result
}

// askChecked asks for the piece that decides who starts, unless a dealer draws it.
func (p *play) askChecked() (piece, bool) {
	if p.dealt {
		return piece{}, true
	}
	return p.askPiece(game.Question{Prompt: phrase.Words("Turn a supply piece over. What is it?")}, p.showable)
}

// askDiscard asks which card is discarded, if a dealer keeps the hand. With
// real cards the table need not know.
func (p *play) askDiscard() int {
	if !p.dealt {
		return game.AnyCard
	}
	q := game.Question{
		Kind: view.AskCard, Seat: p.seat, Prompt: phrase.Words("Which card is discarded?"), Secret: true,
		Optional: true,
	}
	card, ok := p.ask.Choose(q, p.cardKeys, func(card int) *game.Refusal {
		return unless(p.keeper.HasCard(p.seat, card), notInHand)
	})
	if !ok {
		return game.AnyCard
	}
	p.unshown++
	return card
}

// askRefilled asks which piece moves from a pool. It is the player's choice,
// also in a dealt match.
func (p *play) askRefilled(pool spot, optional bool) (piece, bool) {
	q := game.Question{
		Prompt: phrase.Words("What is the value of the piece that moves?"), Secret: true, Optional: optional,
	}
	return p.askPiece(q, func(v value) *game.Refusal { return unless(p.mayHold(pool, v), notInPool) })
}

// hasHiddenPlay reports whether a dealer knows of an attack or a card that the
// seat could play, which the others cannot know.
func (s *state) hasHiddenPlay(seat int) bool {
	if _, blind := s.keeper.(realPieces); blind {
		return false
	}
	playable := func(c *card) bool { return !c.denies && c.barred(s, seat) == nil }
	return s.attackBarred(seat) == nil || slices.ContainsFunc(s.cards, playable)
}
