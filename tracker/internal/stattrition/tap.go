package stattrition

import (
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// whereabouts is where a tapped tag may lie, as far as the moves tell.
type whereabouts struct {
	trace
	// unread says that the table has never met the tag. It may then be any piece
	// whose tag is not known: one of the supply, say, or a bar's first X.
	unread bool
}

func (s *state) locate(tag string) whereabouts {
	if t, known := s.trace(tag); known {
		return whereabouts{trace: t}
	}
	return whereabouts{trace{tag: tag, in: [2]places{s.holding(0, ""), s.holding(1, "")}}, true}
}

func (s *state) Tapped(tap game.PieceTap) ([]game.Use, *game.Refusal) {
	now, actor := s.now()
	w := s.locate(string(tap.Tag))
	switch {
	case now == over:
		return nil, matchOver
	case now == checking && tap.Begun.Action == checkKey && tap.Begun.Seat >= 0:
		tap.Seat = tap.Begun.Seat
		fallthrough
	case now == checking:
		return []game.Use{{
			Word: phrase.Words("Check"), Title: phrase.Words("Check this piece, to see who starts"),
			Move: game.Move{Seat: tap.Seat, Action: checkKey},
		}}, nil
	case tap.Seat != game.Anyone && tap.Seat != actor:
		if uses := s.showUses(w); uses != nil {
			return uses, nil
		}
		return nil, s.mustAct[actor]
	}
	// A move that has been begun takes the piece or refuses it.
	if a := s.takerOfPieces(tap.Begun); a != nil {
		if use, ok := s.use(a, w, actor, tap.Begun.Answers); ok {
			return []game.Use{use}, nil
		}
		return nil, s.misplaced(w, actor,
			game.Refuse(knowsRuling, "That piece does not lie where %s could use it", a.label))
	}
	var uses []game.Use
	for _, key := range []view.Key{refillKey, gainKey, attackKey, buyKey} {
		if use, ok := s.use(s.action(key), w, actor, nil); ok {
			uses = append(uses, use)
		}
	}
	uses = append(uses, s.showUses(w)...)
	if uses == nil {
		return nil, s.misplaced(w, actor, s.noUse(w, now, actor))
	}
	return uses, nil
}

// takerOfPieces is the action of a player's move, if a piece has a part in it.
func (s *state) takerOfPieces(move game.Move) *action {
	a := s.action(move.Action)
	takers := []view.Key{gainKey, attackKey, buyKey, refillKey}
	if a != nil && (a.card != nil && a.card.pay || slices.Contains(takers, a.key)) {
		return a
	}
	return nil
}

var useBriefs = map[view.Key]phrase.Phrase{
	gainKey:   phrase.Words("It is from the supply"),
	attackKey: phrase.Words("It is from a pool"),
	buyKey:    phrase.Words("It is an X that pays"),
	refillKey: phrase.Words("It moves to the bar"),
}

// use is an action done with the tapped piece, if it can be. given is the
// answers that the player has already touched.
func (s *state) use(a *action, w whereabouts, seat int, given []view.Key) (game.Use, bool) {
	if now, actor := s.now(); s.barred(a, seat, now, actor) != nil {
		return game.Use{}, false
	}
	use := game.Use{Word: a.label, Brief: useBriefs[a.key], Move: game.Move{Seat: seat, Action: a.key}}
	name, from := s.names[seat], w.in[seat]&pools
	use.Title = phrase.Of("%s attacks with this piece", name)
	switch {
	case a.key == gainKey:
		use.Title = phrase.Of("%s gains this piece", name)
		return use, w.unread
	case a.key == refillKey:
		pool := s.emptyBars(seat).first().row().pool()
		use.Title = phrase.Of("%s refills, this piece first", name)
		if min(s.count(seat, pool), s.barSize) == 1 {
			use.Move.Answers = []view.Key{"1"}
		}
		return use, from.has(pool)
	case a.key == buyKey:
		if !s.mixed && w.unread {
			from = bars
		}
		use.Title = phrase.Of("%s pays for cards with this piece", name)
		use.Move.Action, from = payKey, from&s.canPayFrom(seat)
	case a.card != nil:
		use.Title = phrase.Of("%s plays %s with this piece", name, a.card.name)
	}
	if len(given) > 0 {
		if said := where(func(at place) bool { return placeKeys[at] == given[0] }); from&said != 0 {
			from = said
		}
	}
	if from.count() == 1 {
		use.Move.Answers = []view.Key{placeKeys[from.first()]}
	}
	return use, from != 0
}

// showUses lists the removals, just made, that the tapped piece may be from.
func (s *state) showUses(w whereabouts) (uses []game.Use) {
	var sure []game.Use
	for seat := range s.sides {
		for at, pile := range s.sides[seat].piles {
			from := spot{seat, place(at)}
			if pile.fall == nil {
				continue
			}
			use := game.Use{
				Word:  phrase.Words("Removed"),
				Brief: phrase.Of("It has just left a %s", from.place.part()),
				Title: phrase.Of("This piece has just left %s", from.name(s.names)),
				Move:  game.Move{Seat: seat, Action: showKey, Answers: []view.Key{placeKeys[at]}},
			}
			if hasTag(pile.fall.suspects, w.tag) {
				sure = append(sure, use)
			} else if hasTag(pile.fall.suspects, "") && (w.unread || pile.fall.mayHold(w.tag)) {
				uses = append(uses, use)
			}
		}
	}
	if sure != nil {
		return sure
	}
	for i := range uses {
		if move := uses[i].Move; len(uses) > 1 {
			uses[i].Word = phrase.Of("Left %s's %s", s.names[move.Seat], move.Answers[0])
		}
	}
	return uses
}

// misplaced refuses a piece for where it lies, or else as given.
func (s *state) misplaced(w whereabouts, seat int, otherwise *game.Refusal) *game.Refusal {
	switch {
	case w.unread:
		return otherwise
	case w.firstTurn:
		return game.Refuse(setUpRuling, "That is the first-turn piece, which only breaks ties")
	case w.in == [2]places{}:
		return game.Refuse(knowsRuling, "That piece is already discarded")
	case w.in[seat] == 0:
		return game.Refuse(knowsRuling,
			"That piece is %s's, and it is %s who must act now", s.names[other(seat)], s.names[seat])
	case w.in[seat]&pools == 0:
		return game.Refuse(buyRuling, "That piece lies in a bar, where only the opponent can remove it")
	}
	return otherwise
}

// noUse says why a piece that may be the player's has no part in this moment.
func (s *state) noUse(w whereabouts, now moment, seat int) *game.Refusal {
	switch {
	case now == refilling:
		return game.Refuse(refillRuling, "The refill must come from the pool beside the empty bar")
	case now == choosing && w.unread:
		return noRoom
	case now == choosing:
		return onlyXLeft
	case now == attacking && w.in[seat]&pools == 0:
		return game.Refuse(attackRuling,
			"That piece is not in one of %s's pools: attack with one that is, or say done", s.names[seat])
	}
	return outOfTime[now]
}
