package bot

// habits is what the playouts have learnt of each action and answer, wherever it was
// played: by how much it tends to raise its player's chance. This is how the computer
// finds out what cards are good for, without knowing any.
type habits struct {
	worth [habitSlots]int32
	known lessons
}

// habitSlots is enough that two habits seldom share one.
const habitSlots = 1 << 13

// lessons adds up outcomes by habit.
type lessons struct {
	sums   [habitSlots]int64
	counts [habitSlots]int32
}

// nextHabit names a decision, after those that its move has made.
func nextHabit(before uint32, key uint16) uint32 {
	const spread = 0x9e3779b1
	return (before<<10 + uint32(key) + 1) * spread >> 19
}

func (l *lessons) note(habit uint32, gain int64) {
	l.sums[habit] += gain
	l.counts[habit]++
}

// learn takes in some lessons, and empties them.
func (h *habits) learn(l *lessons) {
	const doubt = 4 // playouts' worth of thinking it ordinary
	for i, n := range l.counts[:] {
		if n > 0 {
			h.known.sums[i] += l.sums[i]
			h.known.counts[i] += n
			h.worth[i] = int32(h.known.sums[i] / int64(h.known.counts[i]+doubt))
			l.sums[i], l.counts[i] = 0, 0
		}
	}
}

func (h *habits) best(before uint32, keys []uint16) int64 {
	best := h.worth[nextHabit(before, keys[0])]
	for _, key := range keys[1:] {
		best = max(best, h.worth[nextHabit(before, key)])
	}
	return int64(best)
}
