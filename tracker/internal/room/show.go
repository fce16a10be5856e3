package room

import (
	"cmp"
	"errors"
	"slices"

	"gavel/tracker/internal/draft"
	"gavel/tracker/internal/game"
	"gavel/tracker/internal/press"
	"gavel/tracker/internal/rename"
	"gavel/tracker/internal/store"
	"gavel/tracker/view"
)

// recentEntries is how much of the log a view carries.
const recentEntries = 20

// publicView is what every actor's view begins as. Of the match it reads only
// the public state and the public half of the log.
func (r *Room) publicView() view.View {
	v := view.View{State: view.State{Players: []view.Player{}}, Stored: r.stored, Readers: r.readers}
	if r.event != nil {
		v.Event = new(*r.event)
		v.Event.Round = r.event.Round.AsOf(r.timer.watch.At())
	}
	m := r.match
	if m == nil {
		return v
	}
	public := m.Now().State.Public()
	v.State = public.Numbers()
	v.Line = m.LastLine()
	v.Match = &view.Match{
		Board: public.Board(),
		ID:    m.Record.ID, Game: m.Setup.Game.ID, Title: m.Setup.Game.Title,
		HouseRules: m.Setup.RulesInForce(),
		Clock:      r.timer.watch.Show(m.Clock, m.Setup.Timer),
		Recent:     m.Entries(len(m.Log.Entries)-recentEntries+1, recentEntries),
		LogLength:  len(m.Log.Entries),
		Played:     m.Reference.Card(m.Now().Card),
	}
	return v
}

// viewer adds what is one actor's own to the public view.
type viewer struct{ *Actor }

func (a viewer) view(v view.View) view.View {
	r := a.room
	v.Notice, v.Cue = a.notice, a.cue
	v.Locked = r.pin.Check() != nil
	v.Enrolment = a.Desk.Show()
	if r.disputed != nil && a.role == Shared {
		v.Dispute = a.dispute()
	}
	if v.Match == nil {
		return rename.Apply(r.names.Names, v)
	}
	if seat, seated := a.seat(); seated {
		v.Own = new(r.match.Now().State.Known(seat))
	}
	v.Match = new(*v.Match)
	v.Match.Controls = a.controls()
	v.Match.Waiting = a.waiting()
	d := a.facing.draft
	if d == nil {
		return rename.Apply(r.names.Names, v)
	}
	v.Match.Draft = a.draft(d)
	if d.Mends != nil {
		v.Match.Board = d.From().State.Board()
	}
	v = rename.Apply(r.names.Names, v)
	if r.names.Names != nil {
		a.renameDraft(v.Match.Draft, d)
	}
	return v
}

func (a viewer) dispute() *view.Dispute {
	return &view.Dispute{
		Text: "The match under way no longer replays as it was played, because the rules have changed. " +
			a.room.disputed.difference,
		Choices: []view.Choice{
			a.step.Choice("Replay it by today's rules", press.Rejudge),
			a.step.Choice("Go back to before that move", press.CutBack),
			a.step.Choice("Leave it in the history as it is", press.Shelve),
		},
	}
}

// draft shows its question only to the one who must answer it.
func (a viewer) draft(d *draft.Draft) *view.Draft {
	if a.facing.answerer != a.Actor {
		return a.forRole(d.Outline(a.step), d)
	}
	return a.forRole(d.Show(a.step), d)
}

// forRole takes out of a draft's buttons what a seat may not press.
func (a viewer) forRole(shown *view.Draft, d *draft.Draft) *view.Draft {
	if a.role == Shared {
		return shown
	}
	shown.Cancel.Barred, _ = errors.AsType[*view.Refusal](a.mayDrop(d))
	if !a.actsFor(d.Move.Seat) {
		shown.Back = nil
	}
	if q := shown.Question; q != nil && q.Kind == view.AskCoin {
		q.Options = slices.DeleteFunc(q.Options, func(c view.Choice) bool { return c.Press.Verb != press.Flip })
	}
	return shown
}

func (a viewer) renameDraft(shown *view.Draft, d *draft.Draft) {
	for i, q := range draft.Asked(d.From().State, d.Public) {
		if q.Kind == view.AskText {
			shown.Given[i] = string(d.Public.Answers[i]) // a player's own words
		}
	}
	// The terminal shows these values, and a suggested text becomes the players' own.
	if q := shown.Question; q != nil && (q.Kind == view.AskWord || q.Kind == view.AskText) {
		for i, option := range q.Options {
			if option.Press.Verb == press.Answer {
				q.Options[i].Press.Value = view.Key(a.room.names.Key(option.Press.Value))
			}
		}
	}
}

// waiting names the seat that a question has gone to, for all but its answerer.
func (a viewer) waiting() *view.Waiting {
	h := a.room.awaited()
	if a.hand.draft != nil && a.hand.answerer() != a.Actor {
		h = &a.hand
	}
	if h == nil || h.answerer() == a.Actor {
		return nil
	}
	seat := h.draft.Question().Seat
	waiting := &view.Waiting{Seat: seat, Text: "Waiting for " + a.room.match.Name(seat)}
	if a.role == Shared {
		waiting.TakeOver = new(a.step.Choice("Answer here", press.TakeOver))
	}
	return waiting
}

func (a viewer) controls() (controls view.Controls) {
	own, seated := a.seat()
	if !seated && a.role != Shared {
		return controls
	}
	groups := map[game.Group]*[]view.Choice{
		game.MainGroup: &controls.Main, game.CardGroup: &controls.Cards,
		game.InterruptGroup: &controls.Interrupts, game.RefereeGroup: &controls.Referee,
	}
	public := a.room.match.Now().Public()
	for _, offer := range public.Offers() {
		// A seat sees every card, with the reason if it is not its to play now.
		if seated && (offer.Seat == game.Anyone || offer.Group == game.CardGroup) {
			offer.Seat = own
		}
		if a.actsFor(offer.Seat) {
			*groups[offer.Group] = append(*groups[offer.Group], a.offer(public.State, offer))
		}
	}
	if a.role == Shared {
		a.addTableControls(&controls)
	}
	return controls
}

func (a viewer) offer(public game.State, offer game.Offer) view.Choice {
	m := a.room.match
	choice := a.step.Choice(cmp.Or(offer.Label, string(offer.Action)), press.Begin)
	choice.Card = m.Reference.Card(offer.Action)
	choice.Press.Seat, choice.Press.Value = offer.Seat, offer.Action
	if offer.Group == game.MainGroup {
		choice.Press.Verb = press.Play
	}
	if offer.Seat != game.Anyone {
		choice.Barred = game.Play(public, game.Move{Seat: offer.Seat, Action: offer.Action}).Refusal
		return choice
	}
	for seat := range m.Setup.Players {
		if game.Play(public, game.Move{Seat: seat, Action: offer.Action}).Refusal == nil {
			return choice
		}
	}
	choice.Barred = draft.NobodyCan(public, offer.Action)
	return choice
}

// addTableControls adds taking back and the pause.
func (a viewer) addTableControls(controls *view.Controls) {
	m := a.room.match
	if keep, ok := m.UndoTo(); ok {
		controls.Undo = new(a.step.Choice("Undo "+moveName(m.Log.Standing[keep]), press.Undo))
	}
	if moves := m.Redoable(); moves != nil {
		controls.Redo = new(a.step.Choice("Redo "+moveName(moves[len(moves)-1]), press.Redo))
	}
	if draft.Mend(m) != nil {
		controls.ChangeTarget = new(a.step.Choice("Change target", press.Mend))
	}
	switch {
	case m.Over():
	case m.Clock.Paused:
		controls.Pause, controls.Paused = new(a.step.Choice("Resume", press.Unpause)), true
	default:
		controls.Pause = new(a.step.Choice("Pause", press.Pause))
	}
}

// moveName is what follows "Undo". Most of the referee's words, such as "set",
// would say nothing there.
func moveName(entry *store.Entry) string {
	action := entry.Move.Action
	if entry.Kind == view.CorrectionEntry && action != game.Draw && !slices.Contains(game.ClockActions, action) {
		return "correction"
	}
	return string(action)
}
