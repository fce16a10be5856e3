package bot

import (
	"math"
	"math/bits"
)

// tree is what the playouts of one candidate have found. A node is an action or an
// answer, whichever way the hidden things lay when it was played.
type tree struct {
	nodes []node
	// sums adds up each seat's chances over all the playouts.
	sums chances
}

type node struct {
	// sum adds up the chances of the seat that chose the node.
	sum int64
	// offered counts the visits to the parent in which the node could be chosen.
	visits, offered int32
	// Children form a list. The root is nobody's child, so 0 ends it.
	child, sibling int32
	key            uint16
}

const offTree = -1

func (n *node) add(chance int64) {
	n.visits++
	n.sum += chance
}

func (t *tree) clear() { *t = tree{nodes: t.nodes[:0]} }

func (t *tree) root() int32 {
	if len(t.nodes) == 0 {
		t.nodes = append(t.nodes, node{})
	}
	return 0
}

func (t *tree) playouts() int {
	if len(t.nodes) == 0 {
		return 0
	}
	return int(t.nodes[0].visits)
}

func (t *tree) mean() int64 { return t.nodes[0].sum / int64(t.nodes[0].visits) }

// child finds a node's child, or adds it.
func (t *tree) child(parent int32, key uint16) int32 {
	for i := t.nodes[parent].child; i != 0; i = t.nodes[i].sibling {
		if t.nodes[i].key == key {
			return i
		}
	}
	t.nodes = append(t.nodes, node{key: key, offered: 1, sibling: t.nodes[parent].child})
	t.nodes[parent].child = int32(len(t.nodes) - 1)
	return t.nodes[parent].child
}

// childIndex finds one node's children by key. It is all 0 between uses.
type childIndex [512]int32

// exploration weighs what is not known of a node against what is.
const exploration = certain / 8

// explore picks the key with the best upper confidence bound. A key that has not been
// tried is taken to be as good as its habit says.
func (p *player) explore() int {
	nodes := p.tree.nodes
	var sum, visits int64
	for i := nodes[p.at].child; i != 0; i = nodes[i].sibling {
		p.index[nodes[i].key] = i
		sum, visits = sum+nodes[i].sum, visits+int64(nodes[i].visits)
	}
	if visits == 0 {
		p.forgetChildren()
		return p.byHabit()
	}
	// Habits are relative to the usual play, and the tree's mean is of better ones.
	usual := sum/visits - p.habits.best(p.habit, p.keys)/2
	best, bestBound := 0, int64(math.MinInt64)
	for i, key := range p.keys {
		n := &node{offered: int32(visits)}
		if child := p.index[key]; child != 0 {
			n = &nodes[child]
			n.offered++
		}
		weight := float64(n.visits + 1)
		mean := float64(n.sum+usual+int64(p.habits.worth[nextHabit(p.habit, key)])) / weight
		// Division and square roots round alike on every machine. Logarithms may not.
		doubt := math.Sqrt(float64(bits.Len32(uint32(n.offered))) / weight)
		if bound := int64(mean) + int64(exploration*doubt); bound > bestBound {
			best, bestBound = i, bound
		}
	}
	p.forgetChildren()
	return best
}

func (p *player) forgetChildren() {
	for i := p.tree.nodes[p.at].child; i != 0; i = p.tree.nodes[i].sibling {
		p.index[p.tree.nodes[i].key] = 0
	}
}
