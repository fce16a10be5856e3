package board

import (
	"image/color"

	"gavel/tracker/seating"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
	"gavel/ui/touch/internal/screen"
)

// DrawPhone draws a phone, struck through if it has gone quiet, and returns its ink.
func DrawPhone(f *screen.Frame, b kit.Box, quiet bool) color.NRGBA {
	picture, ink := icon.Phone, kit.Green
	if quiet {
		picture, ink = icon.QuietPhone, kit.Amber
	}
	f.Icon(b, picture, ink)
	return ink
}

// PhoneOf reports whether a seat of the match on the table has a phone, and
// whether that has gone quiet.
func PhoneOf(f *screen.Frame, seat int) (held, quiet bool) {
	if f.Phones == nil || f.Phones.Match != screen.MatchID(f.View()) || seat < 0 || seat >= len(f.Phones.Seats) {
		return false, false
	}
	return f.Phones.Seats[seat].Holder == seating.Phone, f.Phones.Seats[seat].Quiet
}

// DrawPhonesBadge shows the room code at the right of b, while phones are on. It
// is the way to the QR code.
func DrawPhonesBadge(f *screen.Frame, b *kit.Box) {
	if f.Phones == nil {
		return
	}
	badge := b.CutRight(60)
	ink := f.Face(badge, kit.Ordinary)
	f.Target(badge, "Phones", f.Links.Phones)
	badge = badge.Pad(2, 7)
	f.Icon(badge.TakeTop(24), icon.Phone, ink)
	f.Text(badge, f.Phones.Code, kit.Bold(13).In(ink).Centred())
}

// DrawInvitation is a panel with the QR code, the address and the room code.
// Phones must be on.
func DrawInvitation(f *screen.Frame, b kit.Box) {
	f.Fill(b, kit.Panel, kit.Corner)
	b = b.Inset(kit.Gap)
	f.Text(b.TakeBottom(36), "Room code "+f.Phones.Code, kit.Bold(26).In(kit.Accent).Centred())
	if len(f.Phones.URLs) == 0 {
		return // they are being looked up
	}
	address := kit.Bold(17).Centred()
	f.Text(b.CutBottom(min(address.Height(f.Phones.URLs[0], b.W), 66)), f.Phones.URLs[0], address)
	if f.Phones.QR != nil {
		kit.DrawQR(f.Frame, b, f.Phones.QR)
		return
	}
	f.Passages(b,
		kit.Say("No phone can reach this", kit.Bold(20).In(kit.Amber).Centred()),
		kit.Say("Connect to Wi-Fi or plug in a cable. An address given with --listen must not be a loopback one.",
			kit.Plain(16).In(kit.Muted).Centred()))
}
