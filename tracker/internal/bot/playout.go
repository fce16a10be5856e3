package bot

import (
	"math/bits"
	"math/rand/v2"

	"gavel/tracker/internal/dealer"
	"gavel/tracker/internal/game"
	"gavel/tracker/view"
)

// maxPlayoutMoves ends a playout whose tree has grown down an endless line.
const maxPlayoutMoves = 40

// player makes playouts, on one core. Each begins with a fresh guess at all that is
// hidden, follows the candidate's tree, adds one node to it, goes on by habit for a
// few moves, and is then judged.
type player struct {
	*search
	start, world *world
	sampler      *dealer.Sampler
	source       rand.PCG
	habits       *habits
	lessons      *lessons

	tree *tree
	// at is the playout's node, or offTree.
	at int32
	// habit names the decisions of the move so far.
	habit   uint32
	path    []decision
	actions []game.Action
	keys    []uint16
	index   childIndex
}

// decision is one choice that a playout made.
type decision struct {
	seat  int
	node  int32
	habit uint32
}

func (s *search) newPlayer(habits *habits) *player {
	return &player{
		search: s, start: s.newWorld(), world: s.newWorld(), sampler: s.sampler(),
		habits: habits, lessons: new(lessons),
	}
}

func (p *player) playOut(c *candidate) {
	w := p.world
	w.Reset(p.start.Sandbox)
	if p.sampler != nil {
		*w.stock = *p.sampler.Sample(&p.source)
	}
	p.tree, p.at, p.path, p.habit = &c.tree, c.tree.root(), p.path[:0], 0
	played := c.waits || w.Play(c.action, c.answers, p)
	// Only now, since the candidate may be part of another player's reveal.
	w.Suppose((*guesser)(p))
	moves := 0
	for left := p.horizon; played && left > 0 && moves < maxPlayoutMoves; moves++ {
		if _, over := w.Winner(); over || w.Out(p.seat) {
			break
		}
		played = p.move()
		if p.at == offTree {
			left--
		}
	}
	p.score(p.judge.chances(w), moves)
}

func (p *player) move() bool {
	actor, _ := p.world.Next()
	p.actions, p.keys = p.world.plays(actor, p.actions), p.keys[:0]
	for _, action := range p.actions {
		p.keys = append(p.keys, action.Index)
	}
	p.habit = uint32(actor) + 1
	return len(p.actions) > 0 && p.world.Play(p.actions[p.decide(actor)], nil, p)
}

// Choose answers a question of the playout's move.
func (p *player) Choose(c *game.Choice) int {
	open := options(c)
	p.keys = p.keys[:0]
	for _, answer := range open {
		p.keys = append(p.keys, uint16(answer))
	}
	if c.Kind == view.AskCoin {
		return int(open[p.follow(c.Seat, p.below(len(open)))])
	}
	return int(open[p.decide(c.Seat)])
}

// decide picks one of the keys.
func (p *player) decide(seat int) int {
	switch {
	case len(p.keys) == 1:
		return p.follow(seat, 0)
	case p.at == offTree:
		return p.follow(seat, p.byHabit())
	}
	return p.follow(seat, p.explore())
}

// follow notes that the ith key has been picked, and returns i.
func (p *player) follow(seat, i int) int {
	p.habit = nextHabit(p.habit, p.keys[i])
	made := decision{seat, offTree, p.habit}
	if p.at != offTree {
		made.node = p.tree.child(p.at, p.keys[i])
		p.at = made.node
		if p.tree.nodes[made.node].visits == 0 && len(p.keys) > 1 {
			p.at = offTree
		}
	}
	p.path = append(p.path, made)
	return i
}

// byHabit takes the best of a few random keys, so good ones are likely and any is possible.
func (p *player) byHabit() int {
	best := p.below(len(p.keys))
	bestWorth := p.habits.worth[nextHabit(p.habit, p.keys[best])]
	for range 2 + len(p.keys)/habitShare {
		i := p.below(len(p.keys))
		if worth := p.habits.worth[nextHabit(p.habit, p.keys[i])]; worth > bestWorth {
			best, bestWorth = i, worth
		}
	}
	return best
}

// habitShare is one in how many of the keys byHabit looks at.
const habitShare = 8

func (p *player) below(n int) int {
	high, _ := bits.Mul64(p.source.Uint64(), uint64(n))
	return int(high)
}

// score tells the tree and the lessons how the playout ended.
func (p *player) score(guess chances, moves int) {
	// A little doubt for each move makes a quick win and a slow loss look better.
	even := certain / int64(p.seats)
	for seat := range p.seats {
		guess[seat] += (even - guess[seat]) * int64(moves) / 256
	}
	for _, made := range p.path {
		if made.node != offTree {
			p.tree.nodes[made.node].add(guess[made.seat])
		}
		if playouts := int64(p.tree.playouts()); playouts > 0 {
			p.lessons.note(made.habit, guess[made.seat]-p.tree.sums[made.seat]/playouts)
		}
	}
	p.tree.nodes[0].add(guess[p.seat])
	for seat := range p.seats {
		p.tree.sums[seat] += guess[seat]
	}
}

// guesser answers at random.
type guesser player

func (g *guesser) Choose(c *game.Choice) int { return int(c.Open[(*player)(g).below(len(c.Open))]) }
