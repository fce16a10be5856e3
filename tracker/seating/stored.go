package seating

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"gavel/tracker/internal/guard"
	"gavel/tracker/view"
)

const (
	setting = "seating"
	// saveHeardEvery is how stale the stored time of hearing from a guest may get.
	saveHeardEvery = 30 * time.Minute
)

// stored is the setting's JSON.
type stored struct {
	Code   guard.Code `json:"code"`
	Guests []record   `json:"guests"`
}

// record is what is kept of a guest.
type record struct {
	Token guard.TokenHash `json:"token"`
	Name  view.Key        `json:"name"`
	// Joined says that the guest gave its name, and did not just take a seat.
	Joined bool `json:"joined,omitempty"`
	// Claim outlasts another match's time on the table.
	Claim claim     `json:"claim,omitzero"`
	Host  bool      `json:"host,omitempty"`
	Heard time.Time `json:"heard"`
}

// claim is the right to one seat of one match. Its zero value is none.
type claim struct {
	Match int64 `json:"match"`
	// Started tells the match from one that has its ID after a salvage.
	Started int64 `json:"started"`
	Seat    int   `json:"seat"`
}

func (r *roster) load() error {
	s := r.seating
	text, err := s.table.Data().Setting(setting)
	if err != nil {
		return err
	}
	var kept stored
	if json.Unmarshal([]byte(text), &kept) != nil {
		kept = stored{} // there is none yet, or it is damaged: people can join again
	}
	for _, record := range kept.Guests {
		g := newGuest(s, record)
		r.guests = append(r.guests, g)
		if record.Host && s.options.Hosted {
			r.host = g
		}
	}
	r.code, err = guard.NewCode(s.options.Code)
	inUse := slices.ContainsFunc(r.guests, func(g *Guest) bool { return g.unheard() < goneAfter })
	if err == nil && inUse && (s.options.Code == "" || r.code.Letters == kept.Code.Letters) {
		r.code = cmp.Or(kept.Code, r.code)
	}
	return err
}

// save writes the roster down. If that fails, each later change tries again.
func (r *roster) save() error {
	kept := stored{Code: r.code}
	for _, g := range r.guests {
		g.record.Heard, g.record.Host = *g.heard.Load(), g == r.host
		kept.Guests = append(kept.Guests, g.record)
	}
	text, err := json.Marshal(kept)
	if err == nil {
		err = r.seating.table.Data().SetSetting(setting, string(text))
	}
	r.unsaved = err != nil
	return err
}

// due reports whether there is something to save.
func (r *roster) due() bool {
	return r.unsaved || slices.ContainsFunc(r.guests, func(g *Guest) bool {
		return g.heard.Load().Sub(g.record.Heard) > saveHeardEvery
	})
}
