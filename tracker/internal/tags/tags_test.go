package tags

import (
	"slices"
	"strings"
	"testing"

	"gavel/tracker/view"
)

var (
	cards = []view.Key{"Law of Striking", "Bomb!", "×2 Turn", "=Sum, of All"}
	set   = []view.Tag{
		{UID: "04A1B2C3D4E580", Kind: view.CardTag, Name: "Law of Striking"},
		{UID: "DEADBEEF", Kind: view.PieceTag, Name: "filled"},
		{UID: "04000000000001", Kind: view.SeatTag, Name: "2"},
		{UID: "04010203040506070809", Kind: view.UndoTag},
	}
)

const rows = "04A1B2C3D4E580,card,Law of Striking\nDEADBEEF,piece,filled\n" +
	"04000000000001,seat,2\n04010203040506070809,undo,\n"

func TestListsAsPeopleSaveThem(t *testing.T) {
	const clean = "uid,kind,name\n" + rows
	for name, saved := range map[string]string{
		"clean":             clean,
		"no headings":       rows,
		"semicolons":        strings.ReplaceAll(clean, ",", ";"),
		"semicolons, bare":  strings.ReplaceAll(rows, ",", ";"),
		"tabs":              strings.ReplaceAll(clean, ",", "\t"),
		"Excel's sep line":  "sep=;\r\n" + strings.ReplaceAll(clean, ",", ";"),
		"title rows":        "Our \"best\" deck, 2026,\n,,\n" + clean,
		"a title, and bare": "Our deck\n\n" + rows,
		"empty rows":        strings.ReplaceAll(clean, "\n", ",,\n,,,,\n\n"),
		"pasted twice":      clean + clean,
		"spaces and capital": "UID , Kind , Name\n 04:a1:b2:c3:d4:e5:80 , Card , striking \n" +
			"de ad be ef,PIECE,Filled\n0x4 0x0 0x0 0x0 0x0 0x0 0x1,seat,2.0\n" +
			"04-01-02-03-04-05-06-07-08-09,undo\n",
		"kept as text": "uid,kind,name\n'04A1B2C3D4E580,card,\"Law of Striking\"\n" +
			"0xDEADBEEF,piece,filled\n\"=\"\"04000000000001\"\"\",seat,\"2,0\"\n" +
			"=\"04010203040506070809\",undo,undo\n",
		"other columns": "#,name,note,kind,uid\n1,Striking,\"bent,\nreplace\",card,04A1B2C3D4E580\n" +
			"2,filled,,piece,DEADBEEF\n3,2,,seat,04000000000001\n4,,,undo,04010203040506070809\n",
	} {
		if got, err := Read(strings.NewReader(saved), cards); err != nil || !slices.Equal(got, set) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestMistakesNameTheLineAndTheCause(t *testing.T) {
	for row, want := range map[string]string{
		"4.12346E+12,card,Bomb!":                "a spreadsheet has turned the UID into the number",
		"\"4,12346E+12\",card,Bomb!":            "a spreadsheet has turned the UID into the number",
		"12345678.00,card,Bomb!":                "a spreadsheet has turned the UID into the number",
		"\"12,345,678\",card,Bomb!":             "a spreadsheet has turned the UID into the number",
		"4123456789012,card,Bomb!":              "dropped a leading zero",
		"04A1B2,card,Bomb!":                     "has 6 hex digits",
		"04A1B2G3,card,Bomb!":                   "not hexadecimal",
		",card,Bomb!":                           "the UID is missing",
		"08123456,card,Bomb!":                   "a phone's or a bank card's",
		"04A1B2C3,card,Coffee":                  "If it is a house card",
		"04A1B2C3,crad,Bomb!":                   "the kind is card, piece, seat or undo",
		"04A1B2C3,card,Strikng":                 "did you mean Law of Striking?",
		"04A1B2C3,card,":                        "the card's name is missing",
		"UID,kind,title":                        "a column is missing",
		"04A1B2C3,piece,full":                   "a piece is filled, blank or x",
		"04A1B2C3,seat,9":                       "a seat is a number from 1 to 8",
		"04A1B2C3,seat,0":                       "a seat is a number from 1 to 8",
		"de:ad:be:ef,piece,blank":               "already means something else, on line 2",
		"04A1B2C3,undo,\"oops\n04A1B2C4,undo,,": "a quote is opened and never closed",
	} {
		got, err := Read(strings.NewReader("uid,kind,name\nDEADBEEF,piece,filled\n"+row+"\n"), cards)
		if got != nil || err == nil || !strings.HasPrefix(err.Error(), "line 3: ") ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want line 3: …%s", row, got, err, want)
		}
	}
}

func TestABadFirstRowIsNotTakenForATitle(t *testing.T) {
	_, err := Read(strings.NewReader("04A1B2C3,crad,Bomb!\n"+rows), cards)
	if err == nil || !strings.HasPrefix(err.Error(), "line 1: the kind is") {
		t.Errorf("got %v", err)
	}
}

func TestAnExportIsSafeAndReadsBack(t *testing.T) {
	list := append([]view.Tag{{UID: "04A1B2C3", Kind: view.CardTag, Name: "=Sum, of All"}}, set...)
	var file strings.Builder
	if err := Write(&file, list); err != nil {
		t.Fatal(err)
	}
	if want := "uid,kind,name\n04A1B2C3,card,\"'=Sum, of All\"\n" + rows; file.String() != want {
		t.Errorf("got:\n%s\nwant:\n%s", &file, want)
	}
	if got, err := Read(strings.NewReader(file.String()), cards); err != nil || !slices.Equal(got, list) {
		t.Errorf("read back %v, %v", got, err)
	}
}
