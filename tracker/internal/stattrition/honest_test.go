package stattrition

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/gametest"
	"gavel/tracker/internal/notation"
	"gavel/tracker/view"
)

// realTable plays with real pieces, and tells the engine as much or as little
// of the truth as chance has it.
type realTable struct {
	*testing.T
	*rand.Rand
	s      *state
	file   string
	supply []piece
	rows   [2][4][]piece
	// hit is the removal that the last attack or card makes, once it is allowed.
	hit   removal
	named bool
	// fallen is what could still be shown.
	fallen []removal
}

type removal struct {
	at     spot
	pieces []piece
}

// Whatever the table knows, forgets or works out, it never refuses the truth,
// and a tap always has the meaning that it was meant to.
func TestTheTruthIsNeverRefused(t *testing.T) {
	for seed := range 600 {
		r := &realTable{T: t, Rand: rand.New(rand.NewPCG(uint64(seed), 3)), file: header}
		if seed%2 == 1 {
			r.file = strings.Replace(header, "players", "rules: start=mixed\nplayers", 1)
		}
		r.s = gametest.Play(t, Game, r.file).State.(*state)
		r.layOut()
		for r.s.end == nil {
			r.step()
		}
	}
}

func (r *realTable) layOut() {
	for i := range 32 {
		r.supply = append(r.supply, piece{
			value: values[min(i/10, 2)], tag: fmt.Sprintf("04AA00%02X", i), faceUp: i >= 20 && !r.s.mixed,
		})
	}
	shuffled := r.supply[:20]
	if r.s.mixed {
		shuffled = r.supply
	}
	r.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	for i := range 12 {
		bar := &r.rows[i%2][row(i/6).bar()]
		*bar = append(*bar, r.fromSupply())
	}
}

func (r *realTable) fromSupply() piece {
	p := r.supply[len(r.supply)-1]
	r.supply = r.supply[:len(r.supply)-1]
	return p
}

// name is a piece's value, with or without its tag.
func (r *realTable) name(p piece) view.Key {
	if r.IntN(3) == 0 {
		return p.value.key()
	}
	return p.value.key() + "@" + view.Key(p.tag)
}

func (r *realTable) take(at spot, p piece) {
	pile := &r.rows[at.seat][at.place]
	*pile = without(*pile, slices.Index(*pile, p))
}

// some is n pieces of a place: a bar's newest, or any of a pool's.
func (r *realTable) some(at spot, n int) []piece {
	pieces := slices.Clone(r.rows[at.seat][at.place])
	slices.Reverse(pieces)
	if !at.place.isBar() {
		r.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
	}
	return pieces[:min(n, len(pieces))]
}

// means checks that tapping a piece could begin a move.
func (r *realTable) means(p piece, move game.Move, begun view.Key) {
	uses, refused := r.s.Tapped(game.PieceTap{Tag: view.Key(p.tag), Seat: game.Anyone, Begun: game.Move{Action: begun}})
	if !slices.ContainsFunc(uses, func(u game.Use) bool {
		return u.Move.Seat == move.Seat && u.Move.Action == move.Action &&
			slices.Equal(u.Move.Answers, move.Answers[:len(u.Move.Answers)])
	}) {
		r.Fatalf("%s\na tap of %s cannot mean %v, but only %v (%v)", r.file, p.tag, move, uses, refused)
	}
}

func (r *realTable) play(move game.Move) {
	result := r.s.Play(move)
	r.file += notation.Format(move, r.s.players) + "\n"
	if result.Next == nil {
		r.Fatalf("%sis refused: %v %v", r.file, result.Refusal, result.Question)
	}
	r.s = result.Next.(*state)
	checkSums(r.T, r.s)
}

func (r *realTable) step() {
	if len(r.fallen) > 0 && r.IntN(2) == 0 {
		r.show()
		return
	}
	legal := r.s.Legal(nil)
	move := legal[r.IntN(len(legal))]
	at := spot{move.Seat, place(r.IntN(4))}
	open := func(answer view.Key) bool { return r.s.Play(move.With(answer)).Refusal == nil }
	denied := r.s.pending != nil && r.s.pending.denied != (move.Action != allowKey)
	switch a := r.s.action(move.Action); {
	case a.key == concedeKey:
		return
	case a.key == checkKey:
		move = move.With(r.name(r.fromSupply()))
	case a.key == gainKey && open(placeKeys[at.place]):
		p := r.fromSupply()
		r.rows[at.seat][at.place], move = append(r.rows[at.seat][at.place], p), move.With(placeKeys[at.place])
		r.means(p, move, "")
		if r.IntN(4) > 0 {
			move = move.With(r.name(p))
		}
	case a.key == buyKey && open(placeKeys[at.place]):
		i := slices.IndexFunc(r.rows[at.seat][at.place], func(p piece) bool { return p.value == cross })
		if i < 0 {
			return
		}
		x, pay := r.rows[at.seat][at.place][i], game.Move{Seat: move.Seat, Action: payKey}.With(placeKeys[at.place])
		r.means(x, pay, "")
		r.take(at, x)
		if r.IntN(2) == 0 {
			move = pay.With(r.name(x))
		} else {
			move = move.With(placeKeys[at.place])
		}
	case a.key == gainKey || a.key == buyKey:
		return
	case a.key == refillKey:
		move = r.refill(move)
	case a.key == attackKey || a.card != nil && !a.card.denies:
		var ok bool
		move, ok = r.aim(move, a, at)
		if !ok {
			return
		}
	}
	if move.Action != doneKey {
		r.fallen = nil
	}
	r.play(move)
	if r.s.pending == nil {
		r.land(denied)
	}
}

func (r *realTable) aim(move game.Move, a *action, from spot) (game.Move, bool) {
	c, begun := plainAttack, view.Key("")
	if a.card != nil {
		c, begun = a.card, a.key
	}
	at := spot{other(move.Seat), row(r.IntN(2)).bar()}
	if c.pay {
		paid := r.some(from, 1)
		if from.place.isBar() || len(paid) == 0 || paid[0].value == cross {
			return move, false
		}
		at.place = r.s.rowOf(paid[0].value).pool()
		if r.IntN(3) == 0 || len(r.rows[at.seat][at.place]) == 0 {
			at.place = at.place.row().bar()
		}
		move = move.With(placeKeys[from.place]).With(r.name(paid[0])).With(at.place.part())
		r.means(paid[0], move, begun)
		r.take(from, paid[0])
	} else {
		move = move.With(rowKeys[at.place.row()])
	}
	r.hit, r.named = removal{at, r.some(at, c.steps[0].count)}, r.IntN(3) == 0
	for _, p := range r.hit.pieces {
		if r.named {
			move = move.With(r.name(p))
		}
	}
	return move, true
}

// land takes the pieces that were hit off the real table.
func (r *realTable) land(denied bool) {
	for _, p := range r.hit.pieces {
		if denied {
			break
		}
		r.take(r.hit.at, p)
		if !r.named && !p.faceUp {
			r.fallen = append(r.fallen, removal{r.hit.at, []piece{p}})
		}
	}
	r.hit = removal{}
}

func (r *realTable) show() {
	i := r.IntN(len(r.fallen))
	at, p := r.fallen[i].at, r.fallen[i].pieces[0]
	r.fallen = slices.Delete(r.fallen, i, i+1)
	move := game.Move{Seat: at.seat, Action: showKey, Answers: []view.Key{placeKeys[at.place], r.name(p)}}
	r.means(p, move, "")
	r.play(move)
}

func (r *realTable) refill(move game.Move) game.Move {
	bar := r.s.emptyBars(move.Seat).first()
	pool := spot{move.Seat, bar.row().pool()}
	moved := r.some(pool, 1+r.IntN(2))
	move = move.With(view.Key(strconv.Itoa(len(moved))))
	r.means(moved[0], move, "")
	named := r.IntN(len(moved) + 1)
	for i, p := range moved {
		r.take(pool, p)
		r.rows[move.Seat][bar] = append(r.rows[move.Seat][bar], p)
		if i < named {
			move = move.With(r.name(p))
		} else if named > 0 {
			move = move.With(game.Hidden)
		}
	}
	return move
}
