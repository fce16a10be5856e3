package laws

import (
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

func (s *state) Known(seat int, v phrase.Voice) view.Known {
	known := view.Known{Seat: seat}
	for i := range s.effects {
		if e := &s.effects[i]; e.op == opSecret && e.on == seat {
			known.Secrets = append(known.Secrets, s.ownSecret(i, v))
		}
	}
	for _, c := range s.contracts {
		if c.binds(seat) && !s.over() {
			known.Contracts = append(known.Contracts, c.view())
		}
	}
	return known
}

// ownSecret is the secret at an index, as its owner knows it.
func (s *state) ownSecret(index int, v phrase.Voice) view.Secret {
	e := &s.effects[index]
	secret := view.Secret{Under: e.holder.key}
	if e.chosen != nil {
		secret.Card = e.chosen.key
	}
	// The engine's own answer, so that Ready can never disagree with it.
	reveal := game.Move{Seat: e.on, Action: revealAction}
	if e.chosen != nil && s.mayReveal(e.on) {
		reveal = reveal.With(e.chosen.key)
	}
	refused := s.SeenBy(e.on).Play(reveal).Refusal
	if refused == nil {
		secret.Ready = true
	} else {
		secret.Reason, secret.Ruling = v.Say(refused.Reason), v.Ruling(refused.Ruling)
	}
	return secret
}

func (s *state) SeenBy(seat int) game.State {
	seen := *s
	seen.effects = slices.Clone(s.effects)
	for i := range seen.effects {
		if e := &seen.effects[i]; e.op == opSecret && e.on != seat {
			e.chosen = nil
		}
	}
	seen.sighted = [maxPlayers]bool{}
	seen.sighted[seat] = true
	return &seen
}

// knownNotWritten reports whether the state may use the seat's secrets to
// judge its options, and the secret at this index is not c.
func (s *state) knownNotWritten(index int, c *card) bool {
	e := &s.effects[index]
	return s.sighted[e.on] && e.chosen != nil && e.chosen != c
}
