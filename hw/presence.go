package hw

import (
	"maps"
	"slices"
	"time"

	"gavel/hw/internal/nfc"
)

const (
	// A tag is gone once it has been missed by several clean scans and for some
	// time. Either alone would make a second tap of a dropout or a stall.
	goneMisses = 3
	goneAfter  = 300 * time.Millisecond
	// Phones answer only now and then.
	foreignGoneAfter = time.Second
	// settleScans is how many clean scans find out what lay there at the start.
	settleScans = 3
)

// foreign stands for every phone and bank card, since their UIDs keep changing.
const foreign UID = "foreign"

// identify gives the name under which a tag's presence is tracked.
func identify(tag nfc.Tag) UID {
	if tag.Foreign() {
		return foreign
	}
	return uidOf(tag.UID)
}

// presence turns one reader's scans into one arrival for each placement.
type presence struct {
	lying map[UID]sighting
	scans int // clean ones, counted until it has settled

	reads, dropouts int
}

type sighting struct {
	at     time.Time
	misses int // clean scans since
}

func (p *presence) settled() bool { return p.scans >= settleScans }

func (p *presence) has(uid UID) bool {
	_, ok := p.lying[uid]
	return ok
}

// observe takes in a scan that began at now, and returns the tags that are
// new. Only a clean scan is evidence that a tag is not there.
func (p *presence) observe(now time.Time, seen []UID, clean bool) (arrived []UID) {
	for uid, last := range p.lying {
		if clean && !slices.Contains(seen, uid) {
			p.lying[uid] = sighting{last.at, last.misses + 1}
		}
	}
	maps.DeleteFunc(p.lying, func(uid UID, last sighting) bool {
		wait := goneAfter
		if uid == foreign {
			wait = foreignGoneAfter
		}
		return last.misses >= goneMisses && now.Sub(last.at) >= wait
	})
	for _, uid := range seen {
		if p.settled() && !p.has(uid) {
			arrived = append(arrived, uid)
		}
		if uid != foreign {
			p.reads++
			p.dropouts += p.lying[uid].misses
		}
		p.lying[uid] = sighting{at: now}
	}
	if clean && !p.settled() {
		p.scans++
	}
	return arrived
}

// restarted follows a chip's restart. A tag that is missed on both sides of one
// has been away for longer than any dropout, so one more miss is enough.
func (p *presence) restarted() {
	for uid, last := range p.lying {
		if last.misses > 0 {
			p.lying[uid] = sighting{last.at, max(last.misses, goneMisses-1)}
		}
	}
}

// resume follows an outage, which says nothing about the tags: each gets its
// full time again to show that it is still there.
func (p *presence) resume(now time.Time) {
	for uid := range p.lying {
		p.lying[uid] = sighting{at: now}
	}
}
