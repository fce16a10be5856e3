package laws

import (
	"slices"

	"gavel/tracker/internal/game"
)

// maxOutlooks bounds a forecaster's work. Past it, a new outlook rules nothing out.
const maxOutlooks = 50_000

// forecaster works out the most harm that outlooks allow, and remembers it.
type forecaster struct {
	*deck
	most    map[outlook]harm
	serving map[hunt]openings
}

// hunt is an outlook, and what it takes to put its victim out.
type hunt struct {
	outlook
	// health is less what the victim's Hunting and allergies can add.
	health int32
	marks  int32
}

// openings is the first plays of a run that could still succeed.
type openings struct {
	// any is false if there is none.
	any    bool
	cards  cardSet
	reveal bool
}

var anyOpening = openings{true, cardSet{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1}, true}

func newForecaster(d *deck) *forecaster {
	return &forecaster{d, map[outlook]harm{}, map[hunt]openings{}}
}

func (f *forecaster) mostHarm(o outlook) harm {
	if o.plays == 0 {
		return harm{}
	}
	most, known := f.most[o]
	if known {
		return most
	}
	if len(f.most) >= maxOutlooks {
		return harm{total: fatal}
	}
	for _, c := range f.mattering {
		most = most.or(f.afterPlaying(o, c))
	}
	most = most.or(f.afterRevealing(o))
	f.most[o] = most
	return most
}

func (f *forecaster) afterPlaying(o outlook, c *card) harm {
	if !c.anyTime && o.turns < 1 {
		return harm{}
	}
	if !c.anyTime {
		o.turns--
	}
	return f.afterUsing(o, c)
}

func (f *forecaster) afterRevealing(o outlook) (most harm) {
	if o.secrets == 0 {
		return harm{}
	}
	change(&o.secrets, -1)
	for _, c := range f.mattering {
		if c.law || o.stuffIsLaw {
			most = most.or(f.afterUsing(o, c))
		}
	}
	o.plays-- // it may be a law that does not matter
	return most.or(f.mostHarm(o))
}

func (f *forecaster) afterUsing(o outlook, c *card) harm {
	if !o.mayUse(c) {
		return harm{}
	}
	try := func(law *card) harm {
		next, h := o, harm{}
		next.use(c, law, &h)
		next.plays--
		return h.then(f.mostHarm(next))
	}
	most := try(nil)
	if c.does(opRepeat) {
		for _, law := range f.mattering {
			if (law.law || o.stuffIsLaw) && o.mayUse(law) {
				most = most.or(try(law))
			}
		}
	}
	return most
}

func (h hunt) succeeds(most harm) bool {
	return int64(most.total)+int64(h.marks)*int64(most.worst) >= int64(h.health)
}

func (f *forecaster) openings(h hunt) (open openings) {
	if !h.succeeds(f.mostHarm(h.outlook)) {
		return openings{}
	}
	open, known := f.serving[h]
	if known {
		return open
	}
	for _, c := range f.cards {
		// The Land may act as any card, and an outlook does not follow which.
		if c.does(opCopyLand) || h.succeeds(f.afterPlaying(h.outlook, c)) {
			open.cards.add(c)
		}
	}
	open.any, open.reveal = true, h.succeeds(f.afterRevealing(h.outlook))
	f.serving[h] = open
	return open
}

// hunt sets a seat's run against one victim. It reports false if an outlook could
// fall short of the rules, as when the victim takes others' losses.
func (s *state) hunt(seat, victim, plays int) (hunt, bool) {
	me, them := &s.players[seat], &s.players[victim]
	h := hunt{health: int32(them.pools[health]), outlook: outlook{
		plays: uint8(plays), fatigue: upToPlenty(me.pools[fatigue]), mana: upToPlenty(me.pools[mana]),
		theirFatigue: upToPlenty(them.pools[fatigue]), theirMana: upToPlenty(them.pools[mana]),
		grudge: upToPlenty(int(them.lastHarm[seat])), stuffIsLaw: !s.land.law,
	}}
	seats := len(s.players)
	comesFirst := (seat-s.rotation+seats)%seats < (victim-s.rotation+seats)%seats
	h.addTurns(s.extraTurns(seat) + bit(comesFirst) + them.skips - me.skips)
	for status := range statusCount {
		h.mine |= uint8(bit(me.is[status])) << status
		h.theirs |= uint8(bit(them.is[status])) << status
	}
	allergy := 0
	for i := range s.effects {
		switch e := &s.effects[i]; {
		case e.op == opProtection && e.by == victim && e.on != victim:
			return h, false
		case e.op == opTemporaryLaw:
			h.stuffIsLaw = true
		case e.op == opSecret && e.on == seat:
			change(&h.secrets, 1)
			h.stuffIsLaw = h.stuffIsLaw || e.stuff != cardSet{}
		case e.op == opLater && e.on == seat && e.step.later.op == opGain:
			change(h.ownPool(e.step.later.pool), e.step.later.n)
		case e.op == opMark && e.on == victim:
			h.marks = int32(capped(int(h.marks) + e.amount))
		case e.op == opHunting && e.on == victim:
			h.health = max(h.health-int32(e.amount), 1) // it needs a loss to add to
		case e.op == opAllergy && e.on == victim:
			allergy = capped(allergy + e.amount)
		}
	}
	h.health = int32(max(int64(h.health)-int64(allergy)*int64(1+h.marks), 0))
	return h, plays <= maxOutlook
}

func (b *sandbox) Attacks(aim game.Aim, room []game.Action) []game.Action {
	s, actions := &b.now.state, room[:0]
	open := anyOpening
	for victim := range s.players {
		if victim == aim.Seat || !s.in(victim) || aim.Victim != game.Anyone && aim.Victim != victim {
			continue
		}
		if h, bounded := s.hunt(aim.Seat, victim, aim.Plays); bounded {
			these := b.forecaster.openings(h)
			open.cards.keep(&these.cards)
			open.any, open.reveal = open.any && these.any, open.reveal && these.reveal
		}
		if !open.any {
			return actions
		}
	}
	if aim.Seat == s.next() {
		actions = b.turnActions(actions)
	}
	return slices.DeleteFunc(s.interrupts(aim.Seat, actions), func(action game.Action) bool {
		if i := int(action.Index); i < len(s.all) {
			return action.Role == game.Talk || !open.cards.has(s.all[i])
		}
		return action.Role == game.Interrupt && !open.reveal
	})
}
