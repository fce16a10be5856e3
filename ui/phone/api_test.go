package phone_test

import (
	"net/http"
	"strings"
	"testing"

	"gavel/tracker/view"
	"gavel/ui/phone"
)

var annAndBo = []view.Key{"Ann", "Bo"}

func TestAProgramPlaysASeat(t *testing.T) {
	runRig(t, phone.Options{}, annAndBo, func(r *rig) {
		ann, bo := r.sit(0), r.sit(1)
		r.wants(ann.send("Ann: Striking > Bo\r\n"), http.StatusOK, `"name":"Bo","health":19`)
		r.wants(ann.send("Ann: Striking > Bo"), http.StatusUnprocessableEntity, `"ruling":"3.1"`)
		r.wants(ann.send("Bo: Striking > Ann"), http.StatusUnprocessableEntity, "only make the moves of Ann")

		bo.move("striking", "cancel", "\ufeffSecret Law", "Pain")
		if own := bo.state().Own; len(own.Secrets) != 1 || own.Secrets[0].Card != "Law of Pain" {
			t.Errorf("Bo knows %+v", own)
		}
		if own := ann.state().Own; own.Secrets != nil {
			t.Errorf("Ann knows %+v", own)
		}

		r.wants(ann.call(http.MethodPost, "/api/seat/leave", nil), http.StatusNoContent, "")
		r.wants(ann.get(), http.StatusUnauthorized, "join again")
	})
}

func TestALineStopsAtAnotherSeatsQuestion(t *testing.T) {
	runRig(t, phone.Options{}, annAndBo, func(r *rig) {
		ann, bo := r.sit(0), r.sit(1)
		const offer = `Ann: Contract > Bo > "No bombs"`
		r.wants(ann.send(offer+" > signed"), http.StatusUnprocessableEntity, "That question is for Bo")
		r.wants(ann.send(offer), http.StatusOK, "Waiting for Bo")
		r.wants(ann.send("signed"), http.StatusUnprocessableEntity, "Bo")
		if q := bo.state().Match.Draft.Question; q.Seat != 1 || len(q.Options) != 2 {
			t.Fatalf("Bo is asked %+v", q)
		}
		bo.move("signed")
		if contracts := ann.state().Own.Contracts; len(contracts) != 1 || contracts[0].Terms != "No bombs" {
			t.Errorf("Ann's contracts are %v", contracts)
		}
	})
}

func TestSeatsAgreeToAnUndoAndADraw(t *testing.T) {
	runRig(t, phone.Options{}, annAndBo, func(r *rig) {
		ann, bo := r.sit(0), r.sit(1)
		ann.move("Ann: Striking > Bo", "undo")
		r.wants(ann.send("agree"), http.StatusUnprocessableEntity, "Nothing waits")
		if request := bo.state().Match.Request; request.Seat != 0 || request.Agree == nil {
			t.Fatalf("Bo is asked %+v", request)
		}
		r.wants(bo.send("Agree"), http.StatusOK, `"name":"Bo","health":20`)

		bo.move("draw")
		ann.move("decline", "draw")
		r.wants(bo.send("agree"), http.StatusOK, `"draw":true`)
	})
}

func TestTheTableFlipsASeatsCoin(t *testing.T) {
	runRig(t, phone.Options{}, annAndBo, func(r *rig) {
		ann := r.sit(0)
		r.wants(ann.send("Ann: Luck > Bo > heads"), http.StatusUnprocessableEntity, "flips the coin")
		r.wants(ann.send("Ann: Luck > Bo"), http.StatusOK, `"next":"Bo"`)
	})
}

func TestWhatASeatMayNotSend(t *testing.T) {
	runRig(t, phone.Options{}, annAndBo, func(r *rig) {
		ann := r.sit(0)
		before := r.table.View().Match.LogLength
		for _, body := range []string{
			"", " \n", "# nothing", "Ann: Striking > Bo\nAnn: concede", "\xff\x00", "nonsense", "pause", "redo",
			"referee: set > Bo > health > 1 > mine", "game: stattrition", "players: Cy, Di",
			"agree", "decline", "play", "back", "flip", "cancel",
		} {
			answer := ann.send(body)
			if answer.Code/100 != 4 || !strings.Contains(answer.Body.String(), `"error":"`) {
				t.Errorf("%q gives %d %.200s", body, answer.Code, answer.Body)
			}
		}
		if m := r.table.View().Match; m.ID != 1 || m.LogLength != before {
			t.Errorf("the log has become %v", m.Recent)
		}
	})
}

func TestAPlayerMayBeCalledLikeAButton(t *testing.T) {
	runRig(t, phone.Options{}, []view.Key{"Ann", "Cancel"}, func(r *rig) {
		ann := r.sit(0)
		ann.move("Striking")
		r.wants(ann.send("cancel"), http.StatusOK, `"name":"Cancel","health":19`)
	})
}

func TestJoiningIsRefusedWithItsReason(t *testing.T) {
	runRig(t, phone.Options{}, annAndBo, func(r *rig) {
		r.sit(0)
		stranger := caller{rig: r}
		r.wants(stranger.join("code=ABCE&seat=1"), http.StatusForbidden, "room code")
		r.wants(stranger.join("seat=1"), http.StatusForbidden, "room code")
		r.wants(stranger.join("code=abcd&seat=0"), http.StatusConflict, "is taken")
		r.wants(stranger.join("code=ABCD&seat=2"), http.StatusUnprocessableEntity, "0 to 1")
		r.wants(stranger.join("code=ABCD&seat=Bo"), http.StatusBadRequest, "seat=N")
		r.wants(stranger.join("code=ABCD"), http.StatusBadRequest, "seat=N")
		r.wants(stranger.call(http.MethodGet, "/api/seat/join?code=ABCD&seat=1", nil), http.StatusMethodNotAllowed, "")
		r.wants(stranger.get(), http.StatusUnauthorized, "Bearer")
		r.wants(caller{rig: r, token: "ABCD"}.send("Bo: concede"), http.StatusUnauthorized, "not known")
	})
}

func TestAProgramWaitsInTheLobby(t *testing.T) {
	runRig(t, phone.Options{}, nil, func(r *rig) {
		answer := caller{rig: r}.join("code=ABCD&name=Bo")
		bo := caller{rig: r, token: strings.Split(answer.Body.String(), `"`)[3]}
		r.wants(bo.get(), http.StatusForbidden, "no seat")
		r.wants(bo.send("undo"), http.StatusForbidden, "no seat")
		r.ok(r.table.Start(view.Setup{Game: view.Laws, Players: annAndBo}))
		if you := bo.state().You; you.Seat != 1 || you.Host {
			t.Errorf("the program is %+v", you)
		}
	})
}

func TestThePageIsServedWithRelativeAddresses(t *testing.T) {
	others := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTeapot) })
	runRig(t, phone.Options{Others: others}, nil, func(r *rig) {
		browser := caller{rig: r}
		page := browser.call(http.MethodGet, "/play?code=ABCD", nil)
		r.wants(page, http.StatusOK, "<title>")
		if policy := page.Header().Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") {
			t.Errorf("the policy is %q", policy)
		}
		moved := browser.call(http.MethodGet, "/play/?code=ABCD", nil)
		if to := moved.Header().Get("Location"); to != "../play?code=ABCD" {
			t.Errorf("with a slash, it leads to %q", to)
		}
		r.wants(browser.call(http.MethodGet, "/play/missing.js", nil), http.StatusNotFound, "")
		r.wants(browser.call(http.MethodGet, "/api/state", nil), http.StatusTeapot, "")
	})
}
