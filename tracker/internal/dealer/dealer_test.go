package dealer

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/gametest"
	"gavel/tracker/internal/laws"
	"gavel/tracker/internal/notation"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/internal/stattrition"
	"gavel/tracker/view"
)

var (
	matches = flag.Int("matches", 40, "how many matches of each deck to deal")
	keep    = flag.String("keep", "", "a folder to write the dealt matches to")
)

// cramped is a deck in which players often have no move, and must pass.
const cramped = `game = "stattrition"
board = { bar = 2, pool = 1, buy = 8 }
pieces = { filled = 3, blank = 3, x = 24 }
`

// table is a dealt match under way.
type table struct {
	testing.TB
	setup game.Setup
	seed  []byte
	start game.State
	state game.State
	deal  Deal
	// moves are as stored, and public as shown.
	moves, public []game.Move
}

func newTable(t testing.TB, house string, mixed bool) table {
	setup := game.Setup{Game: stattrition.Game, House: house, Players: []view.Key{"Ann", "Bo"}}
	if mixed {
		setup.Rules = map[view.Key]view.Key{"start": "mixed"}
	}
	_, start, err := setup.Begin()
	if err != nil {
		t.Fatal(err)
	}
	return table{TB: t, setup: setup, start: start}
}

// dealt is the table at the start of the match with this seed.
func (t table) dealt(seed int) *table {
	t.seed = fmt.Append(nil, seed)
	t.state, t.deal = t.start, New(t.seed, t.start)
	return &t
}

func (t *table) text(moves []game.Move) string {
	lines := []string{notation.FormatHeader(t.setup)}
	for _, move := range moves {
		lines = append(lines, notation.Format(move, t.setup.Players))
	}
	return strings.Join(lines, "\n") + "\n"
}

func (t *table) play(seat int, action view.Key, answers ...view.Key) {
	t.Helper()
	move := game.Move{Seat: seat, Action: action, Answers: answers}
	played := t.deal.Play(t.state, move)
	if played.Next == nil || played.Question != nil && played.Question.Kind == view.AskPiece {
		t.Fatalf("%s%v gives %v, %+v", t.text(t.moves), move, played.Refusal, played.Question)
	}
	t.state, t.deal = played.Next, played.Deal
	t.moves, t.public = append(slices.Clip(t.moves), played.Move), append(slices.Clip(t.public), played.Public)
}

// randomMove is drafted on what its player sees.
func (t *table) randomMove(rng *rand.Rand) game.Move {
	if move, ok := t.deal.Automatic(t.state); ok {
		return move
	}
	if rng.IntN(20) == 0 {
		return t.deal.Forced(t.state)
	}
	own := t.deal.SeenBy(t.state, t.state.Board(phrase.Printed).ToPlay)
	moves := playable(own)
	if len(moves) == 0 {
		t.Fatalf("%shas stalled", t.text(t.moves))
	}
	for move := moves[rng.IntN(len(moves))]; ; {
		result := own.Play(move)
		switch {
		case result.Refusal != nil:
			t.Fatalf("%s%v took only open options: %v", t.text(t.moves), move, result.Refusal)
		case result.Question == nil, result.Next != nil && rng.IntN(3) == 0:
			return move
		}
		move = move.With(game.RandomAnswer(result.Question, rng))
	}
}

// eachMatch plays random matches of several decks, and calls check after each move.
func eachMatch(t *testing.T, each int, check func(*table, *rand.Rand)) {
	house, err := os.ReadFile("../stattrition/testdata/house.toml")
	if err != nil {
		t.Fatal(err)
	}
	for name, deck := range map[string]string{"built-in": "", "house": string(house), "cramped": cramped} {
		for _, mixed := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " mixed=", mixed), func(t *testing.T) {
				empty := newTable(t, deck, mixed)
				for seed := range each {
					m, rng := empty.dealt(seed), rand.New(rand.NewPCG(uint64(seed), 1))
					for !m.state.Turn().Over {
						move := m.randomMove(rng)
						m.play(move.Seat, move.Action, move.Answers...)
						check(m, rng)
					}
				}
			})
		}
	}
}

func TestDealtMatchesEndAndReplay(t *testing.T) {
	eachMatch(t, *matches, func(m *table, _ *rand.Rand) {
		m.checkNothingIsMadeOrLost()
		if m.state.Turn().Over {
			m.checkReplays()
		}
	})
}

func (t *table) checkNothingIsMadeOrLost() {
	stock, layout := t.deal.stock, t.state.(game.Dealable).Layout()
	// The dealer names every piece that leaves, so all that are unseen are in play.
	var unseen [4]int
	for _, v := range stock.supply[stock.gained[0] : len(stock.supply)-stock.gained[1]] {
		unseen[v]++
	}
	unplayed := make([]int, len(layout.Cards))
	for _, card := range stock.deck[stock.drawn[0] : len(stock.deck)-stock.drawn[1]] {
		unplayed[card]++
	}
	var hands [2]int
	for seat, piles := range layout.Piles {
		for at, shown := range piles {
			pile := stock.piles[seat][at]
			if int(pile.n) != len(shown) {
				t.Fatalf("%sthe dealer has %d pieces where the engine has %d", t.text(t.moves), pile.n, len(shown))
			}
			for i, v := range shown {
				if v == game.Unknown {
					unseen[pile.values[i]]++
				}
			}
		}
		for card := range unplayed {
			unplayed[card] += int(stock.hands[seat][card]) + int(stock.discarded[seat][card])
			hands[seat] += int(stock.hands[seat][card])
		}
	}
	if unseen != layout.Unseen || hands != layout.Hands || !slices.Equal(unplayed, layout.Unplayed) {
		t.Fatalf("%sthe dealer has pieces %v, hands %v and cards %v, and the engine %+v",
			t.text(t.moves), unseen, hands, unplayed, layout)
	}
}

func (t *table) checkReplays() {
	state, deal := t.start, New(t.seed, t.start)
	for _, move := range t.moves {
		played, err := deal.Replay(state, move)
		if err != nil || played.Next == nil {
			t.Fatalf("%s%v does not replay: %v %v", t.text(t.moves), move, err, played.Refusal)
		}
		state, deal = played.Next, played.Deal
	}
	if !reflect.DeepEqual(deal, t.deal) {
		t.Fatalf("%sreplays to another deal", t.text(t.moves))
	}
	for name, moves := range map[string][]game.Move{"private": t.moves, "public": t.public} {
		text := t.text(moves)
		again := gametest.Play(t, stattrition.Game, text).State
		if !reflect.DeepEqual(again.Numbers(), t.state.Numbers()) {
			t.Fatalf("%sreads back as another match", text)
		}
		if name == "private" && !reflect.DeepEqual(again.(game.Dealable).Layout(), t.state.(game.Dealable).Layout()) {
			t.Fatalf("%sreads back with other pieces", text)
		}
		if *keep != "" {
			file := fmt.Sprintf("%s %s %s.match", filepath.Base(t.Name()), t.seed, name)
			if err := os.WriteFile(filepath.Join(*keep, file), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// A twin is a deal that differs in all that a seat has not seen.
func TestTwinsLookTheSameToASeat(t *testing.T) {
	differed := 0
	eachMatch(t, max(*matches/10, 1), func(m *table, rng *rand.Rand) {
		seat := rng.IntN(2)
		known := m.deal.Known(m.state, seat, phrase.Printed)
		twin := Deal{NewSampler(m.state.Public().(game.Dealable), known).Sample(rng)}
		if twin.stock.hands != m.deal.stock.hands {
			differed++
		}
		look := func(d Deal) []any {
			automatic, ok := d.Automatic(m.state)
			own := d.SeenBy(m.state, seat)
			all := []any{
				automatic, ok, d.Known(m.state, seat, phrase.Printed), own.Known(0, phrase.Printed),
				own.Known(1, phrase.Printed), own.Legal(nil),
			}
			for _, move := range m.state.Legal(nil) {
				for _, s := range []game.State{own, own.SeenBy(1 - seat), d.Public(m.state)} {
					_, result := game.Complete(s, move, game.FirstAnswer)
					all = append(all, s.Play(move).Question, result)
				}
			}
			return all
		}
		if !reflect.DeepEqual(look(m.deal), look(twin)) {
			m.Fatalf("%sseat %d can tell the twins apart", m.text(m.moves), seat)
		}
	})
	if differed == 0 {
		t.Error("the twins never differed")
	}
}

// begun is a match in which Ann starts, and each has a piece in the top pool.
func begun(t *testing.T, mixed bool, fits func(*table) bool) *table {
	empty := newTable(t, "", mixed)
	for seed := range 1000 {
		m := empty.dealt(seed)
		m.play(0, "check")
		if m.state.Turn().Seat == 0 {
			m.play(0, "gain", "top pool")
			m.play(1, "gain", "top pool")
			if fits == nil || fits(m) {
				return m
			}
		}
	}
	t.Fatal("no seed gives such a match")
	return nil
}

func (t *table) known(seat int) view.Known { return t.deal.Known(t.state, seat, phrase.Printed) }

// bothBuy gives each a hand, and reports whether the hands are these.
func bothBuy(ann, bo []view.Key) func(*table) bool {
	return func(m *table) bool {
		m.play(0, "buy", "top bar")
		m.play(1, "buy", "top bar")
		return slices.Equal(m.known(0).Hand, ann) && (bo == nil || slices.Equal(m.known(1).Hand, bo))
	}
}

const swap1, swap2, double, deny view.Key = "Swap Bar 1", "Swap Bar 2", "×2 Turn", "Deny Card Action"

func TestWhatIsNotHeldIsRefusedInOneWay(t *testing.T) {
	m := begun(t, false, bothBuy([]view.Key{swap1, deny}, nil))
	lacked := map[view.Face]view.Key{view.Filled: "blank", view.Blank: "filled"}[m.known(0).Rows[0].Pool.Pieces[0]]
	for _, move := range []game.Move{
		{Action: swap2, Answers: []view.Key{"top"}},
		{Action: "attack", Answers: []view.Key{"top pool", lacked, "bar"}},
		{Action: "attack", Answers: []view.Key{"top pool", game.Hidden, "bar"}},
	} {
		if played := m.deal.Play(m.state, move); played.Refusal != notHeld || !played.Contradicts {
			t.Errorf("%v gives %v", move, played.Refusal)
		}
	}
	// Until the move is whole, nothing tells whether the card is held.
	if played := m.deal.Play(m.state, game.Move{Action: swap2}); played.Question == nil {
		t.Errorf("half a move gives %v", played.Refusal)
	}
}

func TestNobodyAnswersForTheDealer(t *testing.T) {
	m := begun(t, false, nil)
	reasons := map[string]bool{}
	for _, value := range []view.Key{"filled", "blank"} {
		played := m.deal.Play(m.state, game.Move{Action: "gain", Answers: []view.Key{"top pool", value}})
		if played.Refusal == nil {
			t.Fatalf("Ann chose to gain a %s piece", value)
		}
		reasons[played.Refusal.Error()] = true
	}
	if len(reasons) != 1 {
		t.Errorf("the refusals tell the next piece: %v", slices.Collect(maps.Keys(reasons)))
	}
	tagged := view.Key(m.known(0).Rows[0].Pool.Pieces[0]) + "@04A1B2C3"
	for _, move := range []game.Move{
		{Action: "pay", Answers: []view.Key{"top bar", "x"}},
		{Seat: game.Referee, Action: "set hand", Answers: []view.Key{"Ann", "3"}},
		{Seat: game.Referee, Action: "move piece", Answers: []view.Key{"supply", "top pool", "Ann"}},
		{Action: "attack", Answers: []view.Key{"top pool", tagged, "bar"}},
	} {
		if game.Play(m.state, move).Next == nil || m.deal.Play(m.state, move).Refusal == nil {
			t.Errorf("%v should be for real pieces only", move)
		}
	}
}

func TestPlayingDifferentlyChoosesNoDraw(t *testing.T) {
	for seed := range 50 {
		checked := newTable(t, "", false).dealt(seed)
		one, other := *checked, *checked
		one.play(0, "check")
		other.play(1, "check")
		first := one.state.Turn().Seat
		if other.state.Turn().Seat != first {
			t.Fatal("who checks chooses who starts")
		}
		for _, m := range []*table{&one, &other} {
			m.play(first, "gain", "top pool")
			m.play(1-first, "gain", "top pool")
		}
		// In one the second player draws after the first has, and in the other before.
		one.play(first, "gain", "top pool")
		one.play(1-first, "gain", "top pool")
		one.play(first, "buy", "top bar")
		one.play(1-first, "buy", "top bar")
		other.play(first, "buy", "top bar")
		other.play(1-first, "buy", "top bar")
		other.play(first, "buy", "bottom bar")
		other.play(1-first, "gain", "top pool")
		if !reflect.DeepEqual(one.known(1-first), other.known(1-first)) {
			t.Fatalf("seed %d: the first player's moves changed the second's draws", seed)
		}
	}
}

func TestADrawCountsAsShown(t *testing.T) {
	m := begun(t, false, nil)
	for _, action := range [][2]view.Key{{"gain", "top pool"}, {"buy", "top bar"}} {
		if !m.deal.Play(m.state, game.Move{Action: action[0], Answers: action[1:]}).Reveals {
			t.Errorf("%s reveals nothing", action[0])
		}
	}
}

func TestAPlayerWithNoDenyIsStillAsked(t *testing.T) {
	m := begun(t, false, bothBuy([]view.Key{swap1, swap2}, []view.Key{swap1, double}))
	m.play(0, swap2, "top")
	if move, ok := m.deal.Automatic(m.state); ok {
		t.Fatalf("%v is made for Bo, which shows that he holds no Deny", move)
	}
	m.play(1, "allow")
	move, ok := m.deal.Automatic(m.state)
	if want := (game.Move{Seat: 1, Action: "refill", Answers: []view.Key{"1"}}); !ok || !reflect.DeepEqual(move, want) {
		t.Errorf("with one piece in the pool, the automatic move is %v, %t", move, ok)
	}
}

func TestTheMixedStartsBarsAreNotSeen(t *testing.T) {
	m := begun(t, true, nil)
	row := m.known(0).Rows[0]
	if !slices.Equal(row.Bar.Pieces, []view.Face{"?", "?", "?"}) || row.Pool.Pieces[0] == view.FaceDown {
		t.Errorf("Ann sees %+v", row)
	}
}

func TestThePlayerChoosesTheDiscard(t *testing.T) {
	chosen := 0
	eachMatch(t, 20, func(m *table, _ *rand.Rand) {
		seat := m.state.Board(phrase.Printed).ToPlay
		if seat == view.NoSeat {
			return
		}
		before := m.known(seat)
		for _, card := range before.Hand {
			played := m.deal.Play(m.state, game.Move{Seat: seat, Action: "discard", Answers: []view.Key{card}})
			if played.Next == nil {
				continue
			}
			chosen++
			after := played.Deal.Known(played.Next, seat, phrase.Printed)
			i := slices.Index(before.Hand, card)
			rest := slices.Concat(before.Hand[:i], before.Hand[i+1:])
			if !slices.Equal(after.Hand, rest) || !slices.Contains(after.Discarded, card) {
				m.Fatalf("discarding %s from %v leaves %v", card, before.Hand, after.Hand)
			}
			if !reflect.DeepEqual(played.Public, game.Move{Seat: seat, Action: "discard", Answers: []view.Key{}}) {
				m.Fatalf("the discard is shown as %#v", played.Public)
			}
		}
	})
	if chosen == 0 {
		t.Error("nobody discarded")
	}
}

func TestAMoveOfAnotherDealDoesNotReplay(t *testing.T) {
	m := begun(t, false, nil)
	fits := 0
	for _, value := range []view.Key{"filled", "blank"} {
		_, err := m.deal.Replay(m.state, game.Move{Action: "gain", Answers: []view.Key{"top pool", value}})
		if err == nil {
			fits++
		} else if !errors.Is(err, ErrOtherDeal) {
			t.Error(err)
		}
	}
	if fits != 1 {
		t.Errorf("%d values fit the next piece", fits)
	}
}

func TestDrawsAreFair(t *testing.T) {
	const deals = 4000
	empty := newTable(t, "", false)
	var filledFirst, denies, lotsAlike int
	for seed := range deals {
		stock := *empty.dealt(seed).deal.stock
		if stock.first == game.Filled {
			filledFirst++
		}
		stock.Draw(seed%2, 1)
		denies += int(stock.hands[seed%2][3])
		first, second := stock.lot(0, 2), stock.lot(0, 2)
		if first == second {
			lotsAlike++
		}
	}
	// Each is within four standard deviations, which is at most 127.
	for _, c := range [][2]int{{filledFirst, deals / 2}, {denies, deals * 8 / 24}, {lotsAlike, deals / 2}} {
		if got, want := c[0], c[1]; got < want-127 || got > want+127 {
			t.Errorf("%d of %d, want about %d", got, deals, want)
		}
	}
}

// A stored match has only its seed, so a seed's deal is part of the format.
func TestASeedKeepsItsDeal(t *testing.T) {
	stock := newTable(t, "", false).dealt(1).deal.stock
	got := fmt.Sprintf("%d %d %d %d %d", stock.first, stock.supply, stock.deck, stock.lot(0, 1000), stock.lot(1, 1000))
	const want = "2 [1 1 2 2 1 2 1 1 1 1 1 1 2 2 2 2 2 1 2] [0 3 2 0 0 1 3 0 0 3 0 3 3 2 3 0 2 2 1 3 2 3 0 2] 12 989"
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestLawsAndStuffHasNothingToDeal(t *testing.T) {
	state := gametest.Play(t, laws.Game, "game: laws\nplayers: Ann, Bo\nAnn: Secret Law > Striking\n").State
	deal := New([]byte("seed"), state)
	played := deal.Play(state, game.Move{Action: "reveal", Answers: []view.Key{"Law of Striking", "Bo"}})
	if deal.Dealt() || CanDeal(state) || len(deal.Known(state, 0, phrase.Printed).Secrets) != 1 ||
		played.Next.Numbers().Players[1].Health != 19 {
		t.Errorf("the zero deal gets in the way: %+v", played)
	}
}
