package laws

import (
	"slices"
	"strconv"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

const termsHelp phrase.Words = "Terms may promise only actions. " +
	"They can never hand over health, fatigue, mana or turns."

var (
	commonTerms = []game.Option{
		{Value: "No attacks on each other"},
		{Value: "No attacks on each other for 3 turns"},
		{Value: "No Bombs on each other"},
		{Value: "No skips on each other"},
	}
	signatures      = []view.Key{"signed", "declined"}
	signatureLabels = []phrase.Phrase{phrase.Words("Sign"), phrase.Words("Decline")}
)

func (r *resolver) offerContract(user, other int) {
	terms, ok := r.ask.Text(game.Question{
		Seat: user, Prompt: phrase.Words("What are the terms?"), Help: termsHelp,
		StopsClock: true, Options: commonTerms,
	})
	if !ok {
		return
	}
	tell(r, termsEvent{user, terms})
	q := game.Question{Seat: other, Help: termsHelp, StopsClock: true}
	q.Prompt = r.prompt(func() phrase.Phrase { return phrase.Of("Does %s sign?", r.names[other]) })
	label := func(i int) phrase.Phrase { return signatureLabels[i] }
	i, ok := r.chooseLabelled(q, signatures, label, func(i int) *game.Refusal {
		if i == 0 && len(r.contracts) >= maxWaiting {
			return game.Refuse("6.contract", "The table keeps at most %d contracts at once", maxWaiting)
		}
		return nil
	})
	switch {
	case !ok:
	case i == 0:
		r.signed++
		r.contracts = append(slices.Clip(r.contracts), contract{r.signed, [2]int{user, other}, terms})
		tell(r, signatureEvent{other, r.signed})
	default:
		tell(r, signatureEvent{seat: other})
	}
}

func (s *state) underContract(seat int) bool {
	return slices.ContainsFunc(s.contracts, func(c contract) bool { return c.binds(seat) })
}

func (r *resolver) breach(seat int) {
	if !r.underContract(seat) {
		r.refuse("6.contract", "No contract binds %s", r.names[seat])
		return
	}
	barred := func(c contract) *game.Refusal { return r.partyRefusal(c, seat) }
	c, ok := r.chooseContract(seat, phrase.Words("Which contract was broken?"), barred)
	if ok {
		tell(r, breachEvent{seat, c})
		r.putOut(seat)
	}
}

// partyRefusal is nil for a party to the contract.
func (s *state) partyRefusal(c contract, seat int) *game.Refusal {
	if c.binds(seat) {
		return nil
	}
	return game.Refuse("6.contract", "Contract %d is between %s and %s, not %s",
		c.number, s.names[c.parties[0]], s.names[c.parties[1]], s.names[seat])
}

func (r *resolver) chooseContract(
	asked int, prompt phrase.Phrase, barred func(contract) *game.Refusal,
) (contract, bool) {
	numbers := make([]view.Key, len(r.contracts))
	for i, c := range r.contracts {
		numbers[i] = view.Key(strconv.Itoa(c.number))
	}
	label := func(i int) phrase.Phrase {
		c := r.contracts[i]
		return phrase.Of("%d. %s and %s: “%s”",
			c.number, r.names[c.parties[0]], r.names[c.parties[1]], phrase.Own(c.terms))
	}
	q := game.Question{Seat: asked, Prompt: prompt, StopsClock: true}
	i, ok := r.chooseLabelled(q, numbers, label, func(i int) *game.Refusal { return barred(r.contracts[i]) })
	if !ok {
		return contract{}, false
	}
	return r.contracts[i], true
}

func (r *resolver) endContracts(ends func(contract) bool) {
	if !slices.ContainsFunc(r.contracts, ends) {
		return
	}
	var kept []contract
	for _, c := range r.contracts {
		if ends(c) {
			tell(r, contractEndEvent{c})
		} else {
			kept = append(kept, c)
		}
	}
	r.contracts = kept
}
