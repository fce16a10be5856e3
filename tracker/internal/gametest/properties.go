package gametest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/notation"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// awkwardNames need quoting, or look like something else.
var awkwardNames = []view.Key{"Ann", `Bo "B", Jr.`, "players", "Zoë → #1", "Referee", "Win", "a:b>c", "Timer"}

const (
	// maxMoves bounds a random match, which need not end.
	maxMoves = 150
	// maxAnswers is far more than any move asks for.
	maxAnswers = 200
)

// Properties plays seeded random matches, with random house rules and numbers
// of players, and checks what must hold in any game. house is a card file, or
// empty. check, which may be nil, sees each position.
func Properties(t *testing.T, g game.Game, house string, matches int, check func(*testing.T, game.State)) {
	for seed := range matches {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := newRandomMatch(t, g, house, uint64(seed))
			defer func() {
				if t.Failed() {
					t.Log("the match:\n" + m.private)
				}
			}()
			for moves := 0; moves < maxMoves && !m.state.Turn().Over; moves++ {
				m.step()
				if check != nil {
					check(t, m.state)
				}
			}
			m.checkExports()
		})
	}
}

type randomMatch struct {
	*testing.T
	rng       *rand.Rand
	setup     game.Setup
	reference view.Reference
	state     game.State
	// The match as it is exported, with and without its secrets.
	private, public string
}

func newRandomMatch(t *testing.T, g game.Game, house string, seed uint64) *randomMatch {
	rng := rand.New(rand.NewPCG(seed, 0))
	setup := game.Setup{
		Game: g, House: house, Rules: map[view.Key]view.Key{},
		Players: awkwardNames[:g.MinPlayers+rng.IntN(g.MaxPlayers-g.MinPlayers+1)],
	}
	for _, rule := range g.HouseRules {
		setup.Rules[rule.Name] = rule.Values[rng.IntN(len(rule.Values))].Value
	}
	deck, state, err := setup.Begin()
	if err != nil {
		t.Fatal(err)
	}
	header := notation.FormatHeader(setup)
	return &randomMatch{
		T: t, rng: rng, setup: setup, reference: deck.Reference(), state: state, private: header, public: header,
	}
}

// step checks the position, and tries one random move in it.
func (m *randomMatch) step() {
	board, numbers := m.state.Board(phrase.Printed), m.state.Numbers()
	m.checkNumbers(numbers)
	if !reflect.DeepEqual(board, m.state.Public().Board(phrase.Printed)) {
		m.Fatal("the board shows something that a spectator does not know")
	}
	move, result := m.answerAtRandom(m.pick(m.checkOffers()))
	if !reflect.DeepEqual(board, m.state.Board(phrase.Printed)) || !reflect.DeepEqual(numbers, m.state.Numbers()) {
		m.Fatalf("trying moves, the last of them %v, changed the position that they were tried in", move)
	}
	if result.Next == nil {
		return
	}
	told := game.Tell(result.Events, m.setup.Players)
	m.checkParts(told, result.Next)
	lines := game.ShowLines(told, phrase.Printed)
	if !slices.ContainsFunc(lines, func(l view.Line) bool { return l.Kind == view.Play }) {
		m.Fatalf("%v has no headline", move)
	}
	for _, line := range lines {
		if line.Text == "" || line.Ruling != "" && m.reference.Ruling(line.Ruling) == nil {
			m.Fatalf("%v tells a line with no text or an unknown ruling: %+v", move, line)
		}
	}
	m.state = result.Next
	m.private += notation.Format(move, m.setup.Players) + "\n"
	m.public += notation.Format(result.Public, m.setup.Players) + "\n"
}

func (m *randomMatch) checkNumbers(numbers view.State) {
	for _, p := range numbers.Players {
		if p.LawsNumbers != nil && min(p.Health, p.Fatigue, p.Mana, p.Skips) < 0 ||
			p.StattritionNumbers != nil && min(p.Top.Bar, p.Top.Pool, p.Bottom.Bar, p.Bottom.Pool, p.Cards) < 0 {
			m.Fatalf("%s has a negative number", p.Name)
		}
	}
}

// checkOffers checks that an offer is refused exactly when it is not legal,
// and returns the open corrections.
func (m *randomMatch) checkOffers() (corrections []game.Move) {
	legal := m.state.Legal(nil)
	for _, offer := range m.state.Offers() {
		m.checkMarked(offer.Label)
		seats := []int{offer.Seat}
		if offer.Seat == game.Anyone {
			seats = m.rng.Perm(len(m.setup.Players))
		}
		for _, seat := range seats {
			move := game.Move{Seat: seat, Action: offer.Action}
			tried := game.Play(m.state, move)
			refusal := tried.Refusal
			m.checkRefusal(move, refusal)
			isLegal := slices.ContainsFunc(legal, func(l game.Move) bool {
				return l.Seat == seat && l.Action == move.Action
			})
			switch {
			case seat == game.Referee && refusal == nil:
				corrections = append(corrections, move)
			case isLegal != (refusal == nil || tried.Contradicts):
				m.Fatalf("%v: listed as legal: %t; refusal: %v", move, isLegal, refusal)
			}
		}
	}
	return corrections
}

func (m *randomMatch) checkRefusal(move game.Move, refusal *game.Refusal) {
	if refusal != nil && (refusal.Error() == "" || m.reference.Ruling(refusal.Ruling) == nil) {
		m.Fatalf("%v is refused without a reason or a known ruling: %+v", move, *refusal)
	}
	if refusal != nil {
		m.checkMarked(refusal.Reason, refusal.Brief)
	}
}

// pick draws a move. Those that end matches early are made rare.
func (m *randomMatch) pick(corrections []game.Move) game.Move {
	legal := m.state.Legal(nil)
	if len(legal) == 0 {
		m.Fatal("the match is not over, and nobody has a move")
	}
	if m.rng.IntN(30) == 0 {
		legal = append(corrections, legal...)
	}
	for {
		move := legal[m.rng.IntN(len(legal))]
		if move.Action != "concede" && move.Action != "breach" && move.Action != "draw" || m.rng.IntN(20) == 0 {
			return move
		}
	}
}

// answerAtRandom completes a move, and checks each question on the way: open
// options are accepted, unless they misstate a hidden value, and barred ones
// are refused.
func (m *randomMatch) answerAtRandom(move game.Move) (game.Move, game.Result) {
	public := m.state.Public()
	for range maxAnswers {
		result := game.Play(m.state, move)
		switch q := result.Question; {
		case result.Contradicts:
			m.checkRefusal(move, result.Refusal)
			return move, result
		case result.Refusal != nil:
			m.Fatalf("%v took only open options, and is refused: %v", move, result.Refusal)
		case result.Next != nil && (q == nil || m.rng.IntN(2) == 0):
			return move, result
		case !q.Optional && !reflect.DeepEqual(q, game.Play(public, move).Question):
			m.Fatalf("after %v, the question rests on something hidden: %+v", move, q)
		}
		m.checkMarked(result.Question.Prompt, result.Question.Help)
		for _, option := range result.Question.Options {
			m.checkMarked(result.Question.Label(option))
			tried := game.Play(m.state, move.With(option.Value))
			m.checkRefusal(move.With(option.Value), option.Barred)
			if !tried.Contradicts && (option.Barred == nil) != (tried.Refusal == nil) {
				m.Fatalf("%v: barred: %v; refusal: %v", move.With(option.Value), option.Barred, tried.Refusal)
			}
		}
		move = move.With(game.RandomAnswer(result.Question, m.rng))
	}
	m.Fatalf("%v never stops asking", move)
	return move, game.Result{}
}

// checkExports reads the written match back.
func (m *randomMatch) checkExports() {
	again := Play(m, m.setup.Game, m.private).State
	if !reflect.DeepEqual(again.Board(phrase.Printed), m.state.Board(phrase.Printed)) ||
		!reflect.DeepEqual(again.Numbers(), m.state.Numbers()) {
		m.Error("writing the match and reading it back gives another position")
	}
	public, want := Play(m, m.setup.Game, m.public).State.Numbers(), m.state.Numbers()
	if !reflect.DeepEqual(public.Players, want.Players) || !reflect.DeepEqual(public.Winner, want.Winner) {
		m.Error("the public export gives other numbers")
	}
}
